"""Noun phrases that pick targets and nothing else, shortest first, as clingo finds them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pyshape import logic
from pyshape.domains.shapes.word_groups import DIRECTIONS
from pyshape.engine.facts import CaptionFacts
from pyshape.engine.grounding import expecting
from pyshape.logic import is_box_kind
from pyshape.referring.options import NOUNS, PHRASES, Description, Option
from pyshape.referring.wording import Wording
from pyshape.search.solving import Deadline, each_model, literals

MAX_WORDS = 24

_RULES = Path(__file__).with_name("describer.lp").read_text(encoding="utf-8")
_AT_ONCE = 200
_RULES_PER_FACT = 10


class Limits(NamedTuple):
    """What a new description must keep to."""

    kinds: Collection[str]  # it uses no others
    known: Sequence[Description]  # it does not add words to one of these and pick no more
    settled: Collection[frozenset[int]]  # what it picks lies within none of these


class Describer:
    """Chooses among some of a wording's options."""

    def __init__(self, wording: Wording, options: Sequence[Option], deadline: Deadline) -> None:
        self._options = options
        self._numbers = {option: str(number) for number, option in enumerate(options)}
        self._kinds = {kind: n for n, kind in enumerate(dict.fromkeys(o.kind for o in options))}
        nouns = sorted({option.noun for option in options})
        gaps = [each[noun] for noun in nouns for each in (NOUNS, PHRASES)]
        facts = CaptionFacts([*gaps, *(option.node for option in options)], wording.semantics)
        numbers, slots = facts.numbers, dict[tuple[str, str], int]()
        lines = [facts.text, wording.scene_facts(options), _RULES, f"longest({MAX_WORDS})."]
        lines += [
            f"noun({x},{numbers[NOUNS[x]]}). phrase({x},{numbers[PHRASES[x]]})." for x in nouns
        ]
        lines += [f"target({target})." for target in wording.targets]
        for number, option in enumerate(options):
            role = "determiner" if option.role == "determiner" else "modifier"
            lines.append(f"option({number},{self._kinds[option.kind]},{option.length}).")
            lines.append(f"{role}({number},{option.noun},{numbers[option.node]}).")
            for slot in option.slots:
                lines.append(f"slot({number},{slots.setdefault((option.noun, slot), len(slots))}).")
            if option.role == "head" and is_box_kind(option.node, wording.vocabulary):
                lines.append(f"container({number},{option.noun}).")
            if option.refers:
                lines.append(f"refers({number}).")
            if isinstance(option.node, logic.Relation) and option.node.name in DIRECTIONS:
                lines.append(f"vague({number}).")
        text = "\n".join(lines)
        size = _RULES_PER_FACT * (text.count(".") + len(options) * len(wording.names))
        with deadline.enforced(), expecting(size):
            self._control = facts.ground(text, ["--models=0"])
        names = ("chosen", "picked", "length", "barred")
        self._literals = {name: literals(self._control, name) for name in names}

    def of_length(self, length: int, limits: Limits, deadline: Deadline) -> list[Description]:
        """Those of that many words. If they are many, some for each set that can be picked."""
        found: list[Description] = []
        while True:
            batch = self._solve(length, limits, _AT_ONCE, deadline)
            found += batch
            if len(batch) < _AT_ONCE:
                return found
            limits = limits._replace(settled={*limits.settled, *(d.picked for d in batch)})

    def has_any(self, limits: Limits, deadline: Deadline) -> bool:
        """Of whatever length. One such proof is far quicker than one for each length."""
        return bool(self._solve(None, limits, 1, deadline))

    def _solve(
        self, length: int | None, limits: Limits, most: int, deadline: Deadline
    ) -> list[Description]:
        deadline.check()
        lengths, barred = self._literals["length"], self._literals["barred"]
        with self._control.backend() as backend:
            active = backend.add_atom()
            backend.add_rule([active], choice=True)
            for body in self._forbidden(limits):
                backend.add_rule([], [active, *body])
        wanted = {barred[str(n)] for kind, n in self._kinds.items() if kind not in limits.kinds}
        if length is not None:
            wanted.add(lengths[str(length)])
        switches = [s if s in wanted else -s for s in (*lengths.values(), *barred.values())]
        models = list(islice(each_model(self._control, deadline, [active, *switches]), most))
        with self._control.backend() as backend:
            backend.add_rule([], [active])
        return [
            Description(
                frozenset(-number - 1 for number in model if number < 0),
                tuple(self._options[number - 1] for number in sorted(model) if number > 0),
            )
            for model in models
        ]

    def _forbidden(self, limits: Limits) -> Iterable[list[int]]:
        """Lists of literals that must not all hold."""
        chosen = self._literals["chosen"]
        for description in limits.known:
            # A word more can pick another target: "the leftmost shape", "the leftmost red shape".
            options = [chosen[self._numbers[option]] for option in description.options]
            yield options + self._within(description.picked)
        yield from map(self._within, limits.settled)

    def _within(self, targets: frozenset[int]) -> list[int]:
        picked = self._literals["picked"].items()
        return [-literal for target, literal in picked if literal and int(target) not in targets]
