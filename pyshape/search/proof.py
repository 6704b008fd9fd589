"""Proves that no scene meets a query, and finds which of its requirements are to blame."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from clingo import Control

from pyshape import logic
from pyshape.engine.grounding import expecting
from pyshape.errors import GaveUp, Impossible
from pyshape.search.bounds import roomy_count
from pyshape.search.exact.choices import Choices
from pyshape.search.query import Query
from pyshape.search.solving import FIRST_CONFLICTS, Deadline, doubled, filling, literals, solve

MAX_SIZE = 1_000_000  # ground rules
_RULES = Path(__file__).with_name("proof.lp").read_text(encoding="utf-8")
_MAX_SPLITS = 4


class Prover(ABC):
    """Grounds nothing until it is first asked."""

    options: Sequence[str] = ()  # clingo's

    def __init__(
        self, query: Query, slots: int | None = None, assumed: Mapping[str, Sequence[str]] = {}
    ) -> None:
        """`assumed` holds further premises, each with the rule bodies that it forbids."""
        self.query, self._assumed = query, assumed
        self.slots = max(query.most, query.given_count) if slots is None else slots
        self.conflicts, self.has_model = FIRST_CONFLICTS, False

    @abstractmethod
    def scenes(self) -> str:
        """The query's program, with rules whose models include every scene of these slots."""

    def size(self) -> int:
        return self.query.ground_size(self.slots)

    @property
    def is_affordable(self) -> bool:
        return self.size() <= MAX_SIZE

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.query, self.slots)

    def restrictions(self) -> dict[str, str]:
        """The text of each `restricts(Name)`."""
        return self.query.restrictions() | {str(i): text for i, text in enumerate(self._assumed)}

    @cached_property
    def statements(self) -> list[logic.Node]:
        """The sentences that quantify. What they count is the first thing that slots sort by."""
        return [
            node
            for node in self.query.facts.numbers
            if isinstance(node, logic.Sentence) and not isinstance(node, logic.Compound)
            if not node.free_names()
        ]

    @cached_property
    def control(self) -> Control:
        query, numbers = self.query, self.query.facts.numbers
        keys = dict.fromkeys(numbers[part] for node in self.statements for part in node.children())
        lines = [f"key({position},{number})." for position, number in enumerate(keys)]
        lines += [f"statement({numbers[node]})." for node in self.statements]
        lines += [f"keys({len(keys)}). fewest({query.fewest}). most({query.most})."]
        lines += [f"given(0..{query.given_count - 1})."]
        lines += [f"{{ restricts({name}) }}." for name in self.restrictions()]
        for number, bodies in enumerate(self._assumed.values()):
            lines += [f":- restricts({number}), {body}." for body in bodies]
        with expecting(self.size()):
            return query.facts.ground(self.scenes() + _RULES + "\n".join(lines), self.options)

    @cached_property
    def premises(self) -> dict[str, int]:
        """The literal of each, by its text."""
        required, restricts = (literals(self.control, name) for name in ("required", "restricts"))
        found = {str(r): required[str(i)] for i, r in enumerate(self.query.requirements)}
        return found | {text: restricts[name] for name, text in self.restrictions().items()}

    def sized(self, count: int) -> list[int]:
        """The premises, and that there are so many objects."""
        return [*self.premises.values(), *filling(self.control, count)]

    @cached_property
    def orders(self) -> dict[str, int]:
        return literals(self.control, "sorted")

    @cached_property
    def _splits(self) -> list[list[int]]:
        """For a few statements whose verdicts are open, a literal for each verdict."""
        cases, numbers = literals(self.control, "case", 2), self.query.facts.numbers
        roots = {r.caption.root for r in self.query.requirements if len(r.verdicts) == 1}
        return [
            [cases[key] for case in range(3) if (key := f"{numbers[node]},{case}") in cases]
            for node in self.statements
            if node not in roots
        ][:_MAX_SPLITS]

    def refutes(
        self,
        conflicts: int,
        deadline: Deadline,
        premises: Sequence[int] | None = None,
        splits: int = 0,
    ) -> bool | None:
        """True if the premises are proved impossible, False if they never can be, else None."""
        premises = list(self.premises.values()) if premises is None else premises
        for order in self.orders.values():
            outcome = solve(self.control, [*premises, order], conflicts, deadline)
            if outcome.model is not None or outcome.core is not None:
                return outcome.model is None
        if splits == len(self._splits):
            return None
        for case in self._splits[splits]:
            refuted = self.refutes(conflicts, deadline, [*premises, case], splits + 1)
            if not refuted:
                return refuted
        return True

    def try_harder(self, deadline: Deadline) -> bool:
        """Whether the query is refuted, with more effort than last time."""
        if self.has_model or not self.is_affordable:
            return False
        refuted = self.refutes(self.conflicts, deadline)
        self.has_model = refuted is False
        self.conflicts = doubled(self.conflicts) if refuted is None else self.conflicts
        return bool(refuted)

    def needed(self, deadline: Deadline, keeping: str = "") -> list[str]:
        """The premises of a refutation, without those that it can do without."""
        kept = list(self.premises)
        with suppress(GaveUp):  # the proof stands; the list may just be longer than it need be
            for text in [text for text in reversed(kept) if text != keeping]:
                rest = [self.premises[other] for other in kept if other != text]
                if self.refutes(self.conflicts, deadline, rest):
                    kept.remove(text)
        return kept

    def blame(self, deadline: Deadline) -> Impossible:
        """The error for a refuted query. It names premises from which none could be dropped."""
        objects, slots = self.query.restrictions()["objects"], self.slots
        kept = self.needed(deadline, keeping=objects)
        wide = type(self)(self.query, roomy_count(self.query))
        with suppress(GaveUp):
            deadline.check()
            if wide.slots <= max(slots + 1, 40) and wide.is_affordable:
                rest = [wide.premises[text] for text in kept if text != objects]
                if wide.refutes(self.conflicts, deadline, rest):
                    kept.remove(objects)
                    slots = wide.slots
        scope = "" if objects in kept else f" of up to {slots} objects"
        return Impossible(f"no world{scope} meets all of these:", kept)
