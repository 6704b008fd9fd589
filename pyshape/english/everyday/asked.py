"""What a question means: the statements that its possible answers would make."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pyshape import logic

BLANK = 9973  # the number that stands in a statement for the one that is asked

# A grid of three by three, with each cell's word in the rules. The corners' words reach into the
# cells beside them, so the first that holds is the answer.
PLACES = {
    "center": "center",
    "left": "center_left",
    "right": "center_right",
    "top": "top_center",
    "bottom": "bottom_center",
    "top left": "top_left",
    "top right": "top_right",
    "bottom left": "bottom_left",
    "bottom right": "bottom_right",
}


@dataclass(frozen=True)
class Asked:
    """`claim` is what a yes-or-no question asks about. For a count it has a BLANK, and otherwise
    it says only that the subject is there, and `options` has each answer's statement."""

    answer_type: str  # "yes_no", "count", "place", "size", "choice" or an attribute
    claim: logic.Node
    options: Mapping[str, logic.Node] = field(default_factory=dict)
    is_open: bool = False  # whether several options can hold, so that each has to be decided
    if_none: str = ""  # where the answer lists all that hold
    premise: logic.Sentence | None = None  # there is an answer only where this is true
    refusal: str = ""  # why no scene can answer it


def yes_or_no(claim: logic.Sentence) -> Asked:
    return Asked("yes_no", claim, {"yes": claim, "no": logic.Negation(claim)})
