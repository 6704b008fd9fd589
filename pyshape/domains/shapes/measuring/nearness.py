"""How close two outlines come, from one inside the other to far apart. Arrays are [e, o, world].

Whatever the margins, each of inside, overlapping, touching, next_to and nearby implies the next.
"""

import numpy as np

from pyshape.domains.shapes.batch import Bools, Floats
from pyshape.domains.shapes.geometry.gaps import pair_gaps
from pyshape.domains.shapes.geometry.legality import EPSILON
from pyshape.domains.shapes.geometry.overlap import sharing_more_than
from pyshape.domains.shapes.measuring.appearance import lengths
from pyshape.domains.shapes.measuring.grades import Grades, least_values
from pyshape.domains.shapes.measuring.ruler import Ruler

_CURVE_ERROR = 1e-3  # a share of its area that a curve may lose by being measured as a polygon


def _covering(ruler: Ruler) -> tuple[Grades, Grades]:
    """Whether enough of the smaller one is shared to show, and whether nearly all of it is."""
    margins = ruler.margins
    # A tip that sticks out holds little area, so the doubt reaches much further than the margin.
    outside = max(margins.cover, _CURVE_ERROR)
    nearly_all = (1 - most - EPSILON for most in (outside, max(outside, margins.doubt / 2)))
    limits = (*least_values(margins.cover, margins.slack), *nearly_all)
    found = sharing_more_than(limits, ruler.batch, ruler.vocabulary, of_smaller=True)
    return Grades(*found[:2]), Grades(*found[2:])


def inside(ruler: Ruler) -> Grades:
    areas, (shows, within) = ruler.values("area"), ruler.once(_covering)
    return within.where(areas[:, None] < areas[None, :] * (1 - EPSILON)) & shows


def protruding(ruler: Ruler) -> Grades:
    """It overlaps the other, and some of it lies outside."""
    areas, (shows, within) = ruler.values("area"), ruler.once(_covering)
    return shows.unless(within.where(areas[:, None] <= areas[None, :] * (1 + EPSILON)))


def overlapping(ruler: Ruler) -> Grades:
    return ruler.once(_covering)[0]


def _limits(ruler: Ruler, *shares: float) -> tuple[Floats, Floats]:
    """[pair, world] at each grade: the widest of contact and these shares of the mean length."""
    margins, spans = ruler.margins, max(shares, default=0) * ruler.once(_mean_lengths)
    return (
        np.maximum(spans, margins.contact) + EPSILON,
        np.maximum(spans * (1 + margins.doubt), margins.contact * (1 + margins.slack)) + EPSILON,
    )


def _mean_lengths(ruler: Ruler) -> Floats:
    length, (first, second) = ruler.once(lengths), np.triu_indices(ruler.batch.shape[1], 1)
    return np.asarray((length[first] + length[second]) / 2)


def _both_ways(ruler: Ruler, holds: Bools) -> Bools:
    worlds, slots = ruler.batch.shape
    first, second = np.triu_indices(slots, 1)
    square = np.zeros((slots, slots, worlds), bool)
    square[first, second] = square[second, first] = holds
    return square


def _within(ruler: Ruler, *shares: float) -> Grades:
    sure, rough = _limits(ruler, *shares)
    gaps = pair_gaps(ruler.batch, sure, rough, ruler.vocabulary)
    return Grades(_both_ways(ruler, gaps <= sure), _both_ways(ruler, gaps <= rough))


def touching(ruler: Ruler) -> Grades:
    return _within(ruler)


def next_to(ruler: Ruler) -> Grades:
    return _within(ruler, ruler.margins.beside)


def nearby(ruler: Ruler) -> Grades:
    return _within(ruler, ruler.margins.beside, ruler.margins.near)


def far(ruler: Ruler) -> Grades:
    margins, spans = ruler.margins, ruler.margins.far * ruler.once(_mean_lengths)
    surely_near, roughly_near = _limits(ruler, margins.beside, margins.near)
    sure = np.maximum(spans - EPSILON, roughly_near)
    rough = np.clip(spans * (1 - margins.doubt) + EPSILON, surely_near, sure)
    gaps = pair_gaps(ruler.batch, rough, sure, ruler.vocabulary)
    return Grades(_both_ways(ruler, gaps > sure), _both_ways(ruler, gaps > rough))
