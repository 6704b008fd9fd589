"""Which of two objects leads in place, size or lightness, and how three objects lie."""

import numpy as np

from pyshape.domains.shapes.batch import Bools, Floats
from pyshape.domains.shapes.geometry.legality import EPSILON
from pyshape.domains.shapes.measuring.appearance import lightness
from pyshape.domains.shapes.measuring.grades import Grades, at_least
from pyshape.domains.shapes.measuring.places import extremes
from pyshape.domains.shapes.measuring.ruler import Ruler

_ENDS = {"x": ("left", "right"), "y": ("top", "bottom")}


def others(ruler: Ruler) -> Bools:
    """[e, o, 1]: whether e is not o."""
    return ~np.eye(ruler.batch.shape[1], dtype=bool)[:, :, None]


def even(ruler: Ruler, gaps: Floats, margin: float | Floats) -> Grades:
    """Neither surely leads. It stays open for as far beyond the margin as a lead does below it."""
    gaps = np.abs(gaps)
    surely = gaps <= np.maximum(margin - EPSILON, EPSILON)
    roughly = surely | (gaps <= margin * (1 + ruler.margins.slack) - EPSILON)
    return Grades(surely, roughly).where(others(ruler))


def _offsets(axis: str, ruler: Ruler) -> Floats:
    """How far apart two centres must be. Each object adds its own part, so leads are transitive."""
    low, high = (ruler.once(extremes)[side] for side in _ENDS[axis])
    parts = ruler.margins.offset * (high - low) / 4
    return parts[:, None] + parts[None, :]


def beyond(axis: str, ruler: Ruler) -> Grades:
    return at_least(ruler.gaps(axis), _offsets(axis, ruler), ruler.margins.slack)


def aligned(axis: str, ruler: Ruler) -> Grades:
    return even(ruler, ruler.gaps(axis), _offsets(axis, ruler))


def _area_gaps(ruler: Ruler) -> Floats:
    logs = np.log(ruler.values("area"))
    return np.asarray(logs[:, None] - logs[None, :])


def larger(ruler: Ruler) -> Grades:
    return at_least(_area_gaps(ruler), np.log1p(ruler.margins.larger), ruler.margins.slack)


def same_size(ruler: Ruler) -> Grades:
    return even(ruler, _area_gaps(ruler), np.log1p(ruler.margins.larger))


def lighter(ruler: Ruler) -> Grades:
    values = lightness(ruler)
    return at_least(values[:, None] - values[None, :], ruler.margins.lighter, ruler.margins.slack)


def later(ruler: Ruler) -> Grades:
    is_later = ruler.gaps("z") > 0
    return Grades(is_later, is_later)


def remoter(ruler: Ruler) -> Grades:
    """[x, e, o, world]: whether e's centre is farther from x's than o's is."""
    distances, margins = ruler.distances(), ruler.margins
    sure = np.maximum(distances * (1 + margins.farther) - EPSILON, distances + EPSILON)
    rough = distances * (1 + margins.farther * max(1 - margins.slack, 0)) + EPSILON
    return Grades(
        *(distances[:, :, None] > least[:, None, :] for least in (sure, np.minimum(sure, rough)))
    )


def between(ruler: Ruler) -> Grades:
    """[e, a, b, world]: whether the path from a through e to b is nearly straight."""
    margins = ruler.margins
    distances = ruler.distances()
    distances[distances <= EPSILON] = np.nan
    across, down = ruler.gaps("x") / distances, ruler.gaps("y") / distances
    bends = (margins.bend, min(margins.bend * (1 + margins.doubt), 90))
    found = np.empty((2, len(distances), *distances.shape), bool)
    for e, (x, y) in enumerate(zip(across, down, strict=True)):
        cosines = x[:, None] * x[None, :] + y[:, None] * y[None, :]
        for grade, bend in enumerate(bends):
            np.less_equal(cosines, EPSILON - np.cos(np.radians(bend)), out=found[grade, e])
    return Grades(*found)
