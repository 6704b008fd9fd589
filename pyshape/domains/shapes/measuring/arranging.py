"""The tests that arrangements rest on, and how two objects lie in the picture."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from pyshape.domains.shapes.batch import Floats
from pyshape.domains.shapes.geometry.legality import EPSILON
from pyshape.domains.shapes.measuring.appearance import lengths
from pyshape.domains.shapes.measuring.comparisons import others
from pyshape.domains.shapes.measuring.grades import Grades, at_least, at_most
from pyshape.domains.shapes.measuring.places import on_side
from pyshape.domains.shapes.measuring.ruler import Ruler, Test

_AXES = (("left", "right"), ("top", "bottom"))


def with_ends(ruler: Ruler, each: Iterable[Grades]) -> Grades:
    """Triples are measured for one object at a time, which saves memory."""
    worlds, slots = ruler.batch.shape
    found = np.empty((2, slots, slots, slots, worlds), bool)
    for e, grades in enumerate(each):
        found[:, e] = grades.where(others(ruler))
    return Grades(*found)


def in_line(ruler: Ruler) -> Grades:
    """[e, a, b, world]: whether e's centre is near the segment from a's to b's."""
    across, down, margins = ruler.gaps("x"), ruler.gaps("y"), ruler.margins
    squares, length = np.maximum(across**2 + down**2, EPSILON**2), ruler.once(lengths)

    def near_segment(x: Floats, y: Floats, own_length: Floats) -> Grades:
        along = np.clip((x * across + y * down) / squares, 0, 1)
        offsets = np.hypot(x - along * across, y - along * down)
        mean_lengths = (own_length + length[:, None] + length[None, :]) / 3
        return at_most(offsets, margins.straight * mean_lengths, 2 * margins.slack)

    return with_ends(ruler, map(near_segment, across, down, length))


def amid(ruler: Ruler) -> Grades:
    """[e, a, b, world]: whether e is no farther from a or b than they are from each other."""
    distances = ruler.distances()
    farthest = (np.maximum(own[:, None], own[None, :]) for own in distances)
    return with_ends(ruler, (at_most(each, distances, 0) for each in farthest))


def slanting(ruler: Ruler) -> Grades:
    """The line through the two centres is well off both axes."""
    across, down = np.abs(ruler.gaps("x")), np.abs(ruler.gaps("y"))
    degrees = np.degrees(np.arctan2(np.minimum(across, down), np.maximum(across, down)))
    return at_least(degrees, min(2 * ruler.margins.slant, 45), ruler.margins.doubt)


def sloping(sign: int, ruler: Ruler) -> Grades:
    """Slanting down to the right, or with -1 up."""
    return slanting(ruler).where(sign * ruler.gaps("x") * ruler.gaps("y") > 0)


def gathered(ruler: Ruler) -> Grades:
    margins = ruler.margins
    return at_most(ruler.distances(), margins.spread, margins.doubt).where(others(ruler))


def apart(ruler: Ruler) -> Grades:
    return at_least(ruler.distances(), ruler.margins.spread, ruler.margins.doubt)


def concentric(ruler: Ruler) -> Grades:
    """They share a centre, and one is visibly longer."""
    length, margins = ruler.once(lengths), ruler.margins
    limits = margins.even * np.minimum(length[:, None], length[None, :])
    differ = at_least(np.abs(length[:, None] - length[None, :]), margins.contact, margins.slack)
    return at_most(ruler.distances(), limits, margins.slack) & differ


def _on_sides(ruler: Ruler, own: str, other: str) -> Grades:
    """[e, o, world]: e is on one side of the picture, and o on another or the same."""
    first, second = on_side(own, ruler), on_side(other, ruler)
    return Grades(*(e[:, None] & o[None, :] for e, o in zip(first, second, strict=True)))


def _opposite(ruler: Ruler) -> list[Grades]:
    return [_on_sides(ruler, low, high) | _on_sides(ruler, high, low) for low, high in _AXES]


def same_corner(ruler: Ruler) -> Grades:
    x, y = (_on_sides(ruler, low, low) | _on_sides(ruler, high, high) for low, high in _AXES)
    return (x & y).where(others(ruler))


def opposite_corner(ruler: Ruler) -> Grades:
    x, y = _opposite(ruler)
    return x & y


def opposite_side(ruler: Ruler) -> Grades:
    x, y = _opposite(ruler)
    return x | y


_CENTRE, _SIZE = ("x", "y"), ("width", "height")
TESTS = {
    "same_corner": Test(2, _CENTRE, same_corner),
    "opposite_corner": Test(2, _CENTRE, opposite_corner),
    "opposite_side": Test(2, _CENTRE, opposite_side),
    "slanting": Test(2, _CENTRE, slanting),
    "falling": Test(2, _CENTRE, partial(sloping, 1)),
    "rising": Test(2, _CENTRE, partial(sloping, -1)),
    "gathered": Test(2, _CENTRE, gathered),
    "apart": Test(2, _CENTRE, apart),
    "concentric": Test(2, (*_CENTRE, *_SIZE), concentric),
    "in_line": Test(3, (*_CENTRE, *_SIZE), in_line),
    "amid": Test(3, _CENTRE, amid),
}
