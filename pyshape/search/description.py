"""Noun phrases that pick targets and nothing else, shortest first, as clingo finds them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pyshape.engine.grounding import ground
from pyshape.search.relaxation import literals
from pyshape.search.solving import Deadline, each_model
from pyshape.vocabulary import Vocabulary

MAIN, OTHER = "main", "other"
MAX_WORDS = 24

_RULES = Path(__file__).with_name("description.lp").read_text(encoding="utf-8")
_AT_EACH_LENGTH = 200


@dataclass(frozen=True)
class Option:
    """Something that a phrase may have."""

    noun: str  # MAIN or OTHER
    predicate: str  # its term in the facts
    kind: str  # the attribute that it belongs to
    length: int  # the words that it adds
    content: str  # its word, as perspectives see it; empty for "the"
    meaning: Any  # for whoever builds the phrase
    slots: tuple[str, ...] = ()  # no two chosen options share one
    is_determiner: bool = False
    refers: bool = False  # to the other noun


class Description(NamedTuple):
    picked: frozenset[int]
    options: tuple[Option, ...]

    @property
    def length(self) -> int:
        return sum(option.length for option in self.options)


class Describer:
    def __init__(
        self,
        facts: str,
        options: Sequence[Option],
        targets: Collection[int],
        vocabulary: Vocabulary,
    ) -> None:
        self._options, self._targets = options, targets
        self._kinds = {kind: n for n, kind in enumerate(dict.fromkeys(o.kind for o in options))}
        slots = {s: n for n, s in enumerate(dict.fromkeys(s for o in options for s in o.slots))}
        lines = [facts, _RULES, f"longest({MAX_WORDS}).", *(f"target({t})." for t in targets)]
        for number, option in enumerate(options):
            role = "determiner" if option.is_determiner else "modifier"
            lines.append(f"option({number},{self._kinds[option.kind]},{option.length}).")
            lines.append(f"{role}({number},{option.noun},{option.predicate}).")
            lines += [f"slot({number},{slots[slot]})." for slot in option.slots]
            lines += [f"slot({number},{option.noun})."] * option.is_determiner
            lines += [f"refers({number})."] * option.refers
        self._control = ground("\n".join(lines), vocabulary, ["--models=0"])
        self._literals = {
            name: literals(self._control, name) for name in ("chosen", "picked", "length", "barred")
        }

    def of_length(
        self, length: int, kinds: Collection[str], known: Sequence[Description], deadline: Deadline
    ) -> Iterator[Description]:
        """Those of that many words that use only these kinds.

        Left out are those that merely add to a known description, and those that pick no more
        than a known one that is two words shorter.
        """
        chosen, picked = self._literals["chosen"], self._literals["picked"]
        with self._control.backend() as backend:
            active = backend.add_atom()
            backend.add_rule([active], choice=True)
            for description in known:
                numbers = (
                    str(self._options.index(o)) for o in description.options if o in self._options
                )
                if len(used := [chosen[number] for number in numbers]) == len(description.options):
                    backend.add_rule([], [active, *used])
            for covered in {d.picked for d in known if d.length <= length - 2}:
                others = [picked[t] for t in picked if int(t) not in covered]
                backend.add_rule([], [active, *(-literal for literal in others if literal)])
        barred = [
            self._literals["barred"][str(n)] for k, n in self._kinds.items() if k not in kinds
        ]
        switches = [*self._literals["length"].values(), *self._literals["barred"].values()]
        wanted = {self._literals["length"][str(length)], *barred}
        assumptions = [active, *(s if s in wanted else -s for s in switches)]
        for model in islice(each_model(self._control, deadline, assumptions), _AT_EACH_LENGTH):
            options = tuple(self._options[number - 1] for number in sorted(model) if number > 0)
            yield Description(frozenset(-number - 1 for number in model if number < 0), options)
        with self._control.backend() as backend:
            backend.add_rule([], [active])
