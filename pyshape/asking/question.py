"""A question's possible answers, and the one that the truths of their statements give."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import replace

from pyshape import logic
from pyshape.engine.explaining.naming import joined
from pyshape.english.everyday.asked import BLANK, Asked


@dataclass(frozen=True)
class Question(Asked):
    corrections: tuple[tuple[str, str], ...] = ()  # words as typed, and as they were read

    @property
    def is_count(self) -> bool:
        return self.answer_type == "count" and not self.options

    def statement(self, answer: str) -> logic.Node | None:
        """What the answer says beyond the premise, if it is one that the question can have."""
        if self.is_count:
            is_number = answer.isascii() and answer.isdecimal() and len(answer) < 4
            return with_number(self.claim, int(answer)) if is_number else None
        return self.options.get(answer)

    def statements(self, objects: int) -> Mapping[str, logic.Node]:
        """Each answer that it can have in a world of so many objects, with its statement."""
        if self.is_count:
            return {str(number): with_number(self.claim, number) for number in range(objects + 1)}
        return self.options

    def answer_among(self, truths: Mapping[str, int]) -> str | None:
        """The answer, given the truth of each one's statement as 1, 0 or -1."""
        true = [answer for answer, truth in truths.items() if truth == 1]
        if self.is_open and 0 in truths.values():
            return None
        if self.if_none:
            return joined(true) or self.if_none
        # One object can be in several places, but in "where is a circle?" they may be two circles'.
        claim = self.claim
        is_vague = isinstance(claim, logic.Existential) and isinstance(claim.subject, logic.AllOf)
        may_overlap = self.answer_type == "place" and not is_vague
        return true[0] if len(true) == 1 or (true and may_overlap) else None


@lru_cache(maxsize=16_384)
def with_number(
    node: logic.Node, number: int, comparator: logic.Comparator = "exactly"
) -> logic.Node:
    """The tree with its BLANK filled in."""
    node = node.mapped(lambda child: with_number(child, number, comparator))
    if isinstance(node, (logic.Count, logic.Difference, logic.Variety)) and node.number == BLANK:
        return replace(node, number=number, comparator=comparator)
    return node
