"""Which way an object points, and how its height compares with its width.

Arrays are [object, world].
"""

import numpy as np

from pyshape.domains.shapes.batch import Floats
from pyshape.domains.shapes.geometry.boxes import is_box
from pyshape.domains.shapes.measuring.appearance import degrees_off, lengths, long_axes, orders_of
from pyshape.domains.shapes.measuring.grades import Grades, at_least, at_most
from pyshape.domains.shapes.measuring.places import extremes
from pyshape.domains.shapes.measuring.ruler import Ruler

HEADINGS = {"up": 0, "right": 90, "down": 180, "left": 270}
# The least ratios that surely pass, and that roughly do.
PLAINLY, BARELY, _THIN = (1.35, 1.2), (1.05, 1.02), (2.5, 2.0)
_SURELY_OFF, _ROUGHLY_OFF = 1.12, 1.22  # the factor by which a stated ratio may be missed


def _aimed(angles: Floats, ruler: Ruler) -> Grades:
    """Whether the angle is none, for a shape with a tip. More tips leave each less room."""
    orders = ruler.once(orders_of)
    period = 360 / np.maximum(orders, 1)
    sure = np.minimum(ruler.margins.slant * (1 + (orders == 1)), period / 10)
    off = degrees_off(angles, period)
    rough = at_most(off, np.minimum(period / 5, 45), 0).surely
    return Grades(at_most(off, sure, 0).surely, rough).where(orders % 2 == 1)


def _headings(ruler: Ruler) -> dict[str, Grades]:
    tips = np.array([shape.tip for shape in ruler.vocabulary.values["shape"].values()])
    angles = ruler.values("rotation") + tips[ruler.batch["shape"].T]
    return {name: _aimed(angles - heading, ruler) for name, heading in HEADINGS.items()}


def pointing(direction: str, ruler: Ruler) -> Grades:
    """Undecided of a shape with two like ends, such as a diamond, if it lies that way."""
    headings, orders = ruler.once(_headings), ruler.once(orders_of)
    surely, roughly = headings[direction]
    is_settled = np.any([each.surely for each in headings.values()], axis=0)
    off = degrees_off(long_axes(ruler) + 90 - HEADINGS[direction], 180)
    has_two_ends = (orders == 2) & (off <= ruler.margins.slant)
    return Grades(surely, surely | roughly & ~is_settled | has_two_ends)


def upside_down(ruler: Ruler) -> Grades:
    return _aimed(ruler.values("rotation") - 180, ruler)


def _by_ratio(ratios: Floats, limits: tuple[float, float], ruler: Ruler) -> Grades:
    """Undecided of a box, since "a tall tower" speaks of what it holds."""
    boxes = is_box(ruler.batch).T
    surely, roughly = (at_least(ratios, limit, 0).surely for limit in limits)
    return Grades(surely & ~boxes, roughly | boxes)


def _height_by_width(ruler: Ruler) -> Floats:
    sides = ruler.once(extremes)
    return np.asarray((sides["bottom"] - sides["top"]) / (sides["right"] - sides["left"]))


def tall(limits: tuple[float, float], ruler: Ruler) -> Grades:
    return _by_ratio(ruler.once(_height_by_width), limits, ruler)


def wide(limits: tuple[float, float], ruler: Ruler) -> Grades:
    return _by_ratio(1 / ruler.once(_height_by_width), limits, ruler)


def proportioned(height_by_width: float, ruler: Ruler) -> Grades:
    ratios = ruler.once(_height_by_width) / height_by_width
    return _by_ratio(np.minimum(ratios, 1 / ratios), (1 / _SURELY_OFF, 1 / _ROUGHLY_OFF), ruler)


def thin(ruler: Ruler) -> Grades:
    breadths = np.minimum(ruler.values("width"), ruler.values("height"))
    return _by_ratio(ruler.once(lengths) / breadths, _THIN, ruler)
