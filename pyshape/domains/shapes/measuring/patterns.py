"""The tests behind grids, rings, even spacing and symmetry. Triples are [e, a, b, world]."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from pyshape.domains.shapes.batch import Floats
from pyshape.domains.shapes.geometry.legality import EPSILON
from pyshape.domains.shapes.geometry.symmetry import ROUND, symmetry_orders
from pyshape.domains.shapes.measuring.appearance import lengths
from pyshape.domains.shapes.measuring.arranging import with_ends
from pyshape.domains.shapes.measuring.comparisons import others
from pyshape.domains.shapes.measuring.grades import Grades, at_most
from pyshape.domains.shapes.measuring.ruler import Ruler, Test

_CHORDS = (180, 160, 144)  # the degrees that the longest chord spans, with an even number, 9 or 5
_LEAST_CORNER = 45  # degrees between a ring member's two neighbours; a triangle has 60
_WIDEST_OPENING = 135  # degrees between things that surround another; three leave 120
_REACH = 1.5  # how much farther out than the nearest of them one may be, as a share


def _offsets(ruler: Ruler) -> Iterator[tuple[Floats, Floats]]:
    """For each object, [other, world]: how far it lies across and down from each other."""
    return zip(ruler.gaps("x"), ruler.gaps("y"), strict=True)


def _surplus(own: Floats) -> Floats:
    """[a, b, world]: by how much a's value exceeds b's."""
    return own[:, None] - own[None, :]


def midway(ruler: Ruler) -> Grades:
    """E is near the point halfway from a to b."""
    margins = ruler.margins
    limits = margins.even * ruler.distances() / 2
    errors = (np.hypot(x[:, None] + x, y[:, None] + y) / 2 for x, y in _offsets(ruler))
    return with_ends(ruler, (at_most(each, limits, margins.slack) for each in errors))


def axial(ruler: Ruler) -> Grades:
    """[e, o, world]: the step from one to the other runs along an axis, however large they are."""
    across, down, margins = np.abs(ruler.gaps("x")), np.abs(ruler.gaps("y")), ruler.margins
    limits = margins.even * np.maximum(across, down)
    return at_most(np.minimum(across, down), limits, margins.doubt).where(others(ruler))


def _no_farther(ruler: Ruler, share: float, steps: Floats) -> Grades:
    """The step from e to a exceeds that to b by no more than a share of the distance to b."""
    grades = (
        at_most(_surplus(own), share * distances[None], ruler.margins.slack)
        for own, distances in zip(steps, ruler.distances(), strict=True)
    )
    return with_ends(ruler, grades)


def as_near(ruler: Ruler) -> Grades:
    return _no_farther(ruler, ruler.margins.even, ruler.distances())


def as_near_by_gap(ruler: Ruler) -> Grades:
    radii = ruler.once(lengths) / 2
    return _no_farther(ruler, ruler.margins.even, ruler.distances() - radii[:, None] - radii)


def equidistant(ruler: Ruler) -> Grades:
    """Two radii may be off in opposite ways, and the reference off the centre."""
    return _no_farther(ruler, 3 * ruler.margins.round, ruler.distances())


def within_reach(ruler: Ruler) -> Grades:
    return _no_farther(ruler, _REACH, ruler.distances())


def _turns(x: Floats, y: Floats) -> Floats:
    """[a, b, world]: the degrees from the direction of a to that of b, from 0 to 360."""
    return np.asarray(-_surplus(np.degrees(np.arctan2(y, x))) % 360)


def flanked(ruler: Ruler) -> Grades:
    """B is on another side of e than a, and not much farther."""
    margins = ruler.margins

    def beside(x: Floats, y: Floats) -> Grades:
        distances = np.hypot(x, y)
        limits = 2.5 * margins.even * distances[:, None]
        is_across = np.abs(_turns(x, y) - 180) <= 180 - _LEAST_CORNER + EPSILON
        return at_most(-_surplus(distances), limits, margins.slack).where(is_across)

    return with_ends(ruler, (beside(x, y) for x, y in _offsets(ruler)))


def turning(ruler: Ruler) -> Grades:
    """A lies outside e, and seen from e, b comes soon after it clockwise."""
    radii = np.minimum(ruler.values("width"), ruler.values("height")) / 2

    def soon(x: Floats, y: Floats, radius: Floats) -> Grades:
        turns, is_outside = _turns(x, y), np.hypot(x, y) >= radius
        grades = at_most(turns, _WIDEST_OPENING, ruler.margins.doubt / 2)
        return grades.where((turns > EPSILON) & is_outside[:, None])

    return with_ends(ruler, map(soon, ruler.gaps("x"), ruler.gaps("y"), radii))


def on_circle(degrees: float, ruler: Ruler) -> Grades:
    """E is on the circle of which the chord from a to b spans so many degrees."""
    half, margins = np.radians(degrees / 2), ruler.margins
    radii = ruler.distances() / 2 / np.sin(half)
    aside_x, aside_y = (ruler.gaps(axis) / 2 / np.tan(half) for axis in "yx")
    from_centres = (
        np.hypot((x[:, None] + x) / 2 - aside_x, (y[:, None] + y) / 2 + aside_y)
        for x, y in _offsets(ruler)
    )
    limits = margins.round * radii
    return with_ends(
        ruler, (at_most(np.abs(each - radii), limits, margins.slack) for each in from_centres)
    )


def _images(axis: str, ruler: Ruler) -> Grades:
    """[e, o, world]: o has the place and pose of e's mirror image along the axis. It may be e."""
    margins, length = ruler.margins, ruler.once(lengths)
    along, across = ruler.in_frame(axis), ruler.in_frame("y" if axis == "x" else "x")
    errors = np.hypot(along[:, None] + along - 1, _surplus(across))
    placed = at_most(errors, margins.straight * (length[:, None] + length) / 2, 2 * margins.slack)

    orders, rotation = symmetry_orders(ruler.batch, ruler.vocabulary).T, ruler.values("rotation")
    # Only a shape with a half turn looks the same when it lies down with its sides exchanged.
    stands = (orders == 2) & (ruler.values("height") > ruler.values("width"))
    rotation, period = rotation + 90 * stands, 360 / np.maximum(orders, 1)[:, None]
    turns = rotation[:, None] + rotation - (0 if axis == "x" else 180)
    misfit = np.abs(turns - period * np.round(turns / period)) * (orders != ROUND)[:, None]
    return placed & at_most(misfit, margins.slant, margins.doubt)


def mirrored(axis: str, ruler: Ruler) -> Grades:
    return _images(axis, ruler).where(others(ruler))


def self_mirrored(axis: str, ruler: Ruler) -> Grades:
    return Grades(*(each.diagonal().T for each in _images(axis, ruler)))


_CENTRE = ("x", "y")
_EXTENT = (*_CENTRE, "width", "height")
TESTS = {
    **{
        test.__name__: Test(3, _CENTRE, test)
        for test in (midway, as_near, equidistant, within_reach, flanked)
    },
    "axial": Test(2, _CENTRE, axial),
    "as_near_by_gap": Test(3, _EXTENT, as_near_by_gap),
    "turning": Test(3, _EXTENT, turning),
    **{f"on_circle_{each}": Test(3, _CENTRE, partial(on_circle, each)) for each in _CHORDS},
    **{
        f"{test.__name__}_{axis}": Test(arity, (*_EXTENT, "shape", "rotation"), partial(test, axis))
        for arity, test in ((1, self_mirrored), (2, mirrored))
        for axis in "xy"
    },
}
