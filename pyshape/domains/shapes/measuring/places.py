"""Where one object lies in its box, or else in the picture. Arrays are [object, world]."""

import numpy as np

from pyshape.domains.shapes.batch import Floats
from pyshape.domains.shapes.geometry.extents import bounds
from pyshape.domains.shapes.geometry.legality import EPSILON
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.measuring.grades import Grades, at_least, at_most
from pyshape.domains.shapes.measuring.ruler import Ruler

SIDES = {"left": ("x", -1), "right": ("x", 1), "top": ("y", -1), "bottom": ("y", 1)}


def extremes(ruler: Ruler) -> dict[str, Floats]:
    """How far each outline reaches to each side."""
    sides = bounds(np.ascontiguousarray(ruler.batch.T), outlines_of(ruler.vocabulary))
    return dict(zip(SIDES, sides, strict=True))


def _towards(side: str, ruler: Ruler) -> Floats:
    axis, sign = SIDES[side]
    return sign * (ruler.in_frame(axis) - 0.5)


def on_side(side: str, ruler: Ruler) -> Grades:
    return at_least(_towards(side, ruler), ruler.margins.side, ruler.margins.slack)


def in_half(side: str, ruler: Ruler) -> Grades:
    beyond, band = _towards(side, ruler), ruler.margins.side * min(ruler.margins.doubt, 1)
    least = max(band - EPSILON, EPSILON)
    return Grades(beyond > least, beyond >= -least)


def midway(axis: str, ruler: Ruler) -> Grades:
    return at_most(np.abs(ruler.in_frame(axis) - 0.5), ruler.margins.middle, ruler.margins.doubt)


def near_center(ruler: Ruler) -> Grades:
    """Within the circle around the square that is midway along both axes."""
    distances = np.hypot(ruler.in_frame("x") - 0.5, ruler.in_frame("y") - 0.5)
    return at_most(distances / np.sqrt(2), ruler.margins.middle, ruler.margins.doubt)


def in_corner(ruler: Ruler) -> Grades:
    nearer_middle = np.minimum(*(np.abs(ruler.in_frame(axis) - 0.5) for axis in "xy"))
    return at_most(0.5 - nearer_middle, ruler.margins.corner, ruler.margins.doubt)


def _clearance(sides: tuple[str, ...], ruler: Ruler) -> Floats:
    """From each outline to the nearest of these sides of the frame; negative if it crosses."""
    reached = (ruler.in_frame(SIDES[side][0], ruler.once(extremes)[side]) for side in sides)
    return np.asarray(
        np.min([0.5 - SIDES[s][1] * (at - 0.5) for s, at in zip(sides, reached, strict=True)], 0)
    )


def at_wall(sides: tuple[str, ...], ruler: Ruler) -> Grades:
    return at_most(_clearance(sides, ruler), ruler.margins.wall, ruler.margins.doubt)


def at_two_walls(ruler: Ruler) -> Grades:
    return at_wall(("left", "right"), ruler) & at_wall(("top", "bottom"), ruler)


def near_edge(sides: tuple[str, ...], ruler: Ruler) -> Grades:
    return at_most(_clearance(sides, ruler), ruler.margins.edge, ruler.margins.doubt)


def cut_off(ruler: Ruler) -> Grades:
    # A lost tip shows sooner than a gap does, and any loss at all leaves the matter open.
    return at_least(-_clearance(tuple(SIDES), ruler), ruler.margins.contact / 2, 1)


def filling(ruler: Ruler) -> Grades:
    """It has more than half of the frame's area. Somewhat less may look so too."""
    return at_least(ruler.values("area"), 0.5, 2 * ruler.margins.doubt)
