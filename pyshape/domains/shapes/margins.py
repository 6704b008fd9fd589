"""The thresholds that measurements compare with."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import lru_cache
from numbers import Real

from pyshape.errors import InputError, unknown
from pyshape.scene.vocabulary import Vocabulary

_MOST = 2
_MOST_OF = {"tilt": 45, "slant": 45, "bend": 90, "beside": 20, "near": 20, "far": 20}
_MOST_OF |= {"box_beside": 20, "box_near": 20}


@dataclass(frozen=True, kw_only=True)
class Margins:
    """How large a gap must be before a comparison clearly holds.

    The first five are the strict reading's. The rest serve the everyday reading, and the words
    that go by looks. A length is a share of the frame's side, unless its line says otherwise.
    """

    axis: float = 0.1
    distance: float = 0.15
    area: float = 0.005
    shade: float = 0.2
    overlap: float = 0.1

    # Comparisons, which are undecided within a share `slack` of their margin.
    offset: float = 1.0  # between centres, in the two objects' mean half extent
    larger: float = 0.25  # a share of the smaller area
    lighter: float = 0.06  # from black, 0, to white, 1
    farther: float = 0.1  # a share of the shorter distance
    side: float = 0.1  # from the frame's middle line
    contact: float = 0.01  # the widest gap that does not show
    cover: float = 0.01  # the least overlap that shows, as a share of the smaller area
    straight: float = 0.3  # from a centre to a line that it is in, in mean lengths
    even: float = 0.2  # between steps that look equal, as a share of a step
    round: float = 0.12  # from a centre to the ring that it is on, as a share of the radius
    slack: float = 0.5

    # Other words, which are undecided within a share `doubt` of their margin.
    small: float = 0.15  # an object's length
    large: float = 0.2
    tone: float = 0.2  # the share of black or white in a dark or light colour
    tilt: float = 5.0  # degrees from upright
    slant: float = 12.0  # degrees from horizontal, vertical or diagonal
    middle: float = 0.15  # from the frame's middle line
    edge: float = 0.1  # from the outline to the frame
    wall: float = 0.005  # the same, for an object that touches it
    corner: float = 0.25  # from the centre to two sides of the frame
    beside: float = 0.9  # between outlines, in the two objects' mean length
    near: float = 1.1
    far: float = 1.75
    bend: float = 60.0  # degrees by which a path turns at the object between two others
    spread: float = 0.45  # between the outermost centres of a cluster
    doubt: float = 0.2

    # A detector's boxes.
    confident: float = 0.6  # a lower score makes an object doubtful
    detected: float = 0.3  # and one below this drops it
    copy: float = 0.85  # the intersection over union above which two boxes are one object
    box_offset: float = 0.25  # between centres, where boxes that just clear each other have 1
    box_beside: float = 0.75  # between boxes, in their mean length
    box_near: float = 1.25

    def __post_init__(self) -> None:
        for field in fields(self):
            value, most = getattr(self, field.name), _MOST_OF.get(field.name, _MOST)
            if not isinstance(value, Real) or not 0 <= float(value) <= most:
                raise InputError(f"the {field.name} margin must be from 0 to {most}, not {value!r}")


class ShadesWithinColor(Margins):
    """With these, no gap in shade counts between different colours."""


NAMES = [field.name for field in fields(Margins)]


def margins_from(settings: Iterable[tuple[str, float]]) -> Margins:
    """A later setting takes the place of an earlier one."""
    values = dict(settings)
    for name in values:
        if name not in NAMES:
            raise unknown("margin", name, NAMES)
    return Margins(**values)


@lru_cache(maxsize=16)
def usual_margins(vocabulary: Vocabulary) -> Margins:
    return margins_from(vocabulary.margins)
