"""How much of an object those in front of it hide. A hollow one hides nothing."""

import numpy as np

from pyshape.domains.shapes.batch import Bools, Floats, present
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.geometry.overlap import shared_areas
from pyshape.domains.shapes.measuring.comparisons import others
from pyshape.domains.shapes.measuring.grades import Grades, at_least
from pyshape.domains.shapes.measuring.ruler import Ruler

# The least shares that surely pass, and that roughly do.
MOSTLY = (0.55, 0.45)


def _has_hole(ruler: Ruler) -> Bools:
    holes = np.array([shape.hole > 0 for shape in ruler.vocabulary.values["shape"].values()])
    return np.asarray((holes[ruler.batch["shape"]] & present(ruler.batch)).T)


def _is_solid(ruler: Ruler) -> Bools:
    return present(ruler.batch).T & ~_has_hole(ruler)


def opaque(ruler: Ruler) -> Grades:
    """[e, o, world]: whether e would hide what of o lies under it."""
    holds = ruler.once(_is_solid)[:, None] & present(ruler.batch).T[None] & others(ruler)
    return Grades(holds, holds)


def _shares(ruler: Ruler) -> Floats:
    """[e, o, world]: the share of e that lies within o."""
    shared = shared_areas(ruler.batch, outlines_of(ruler.vocabulary)).transpose(1, 2, 0)
    return np.asarray(shared / ruler.values("area")[:, None])


def _graded(shares: Floats, limits: tuple[float, float]) -> Grades:
    return Grades(*(at_least(shares, limit, 0).surely for limit in limits))


def mostly_within(ruler: Ruler) -> Grades:
    return _graded(ruler.once(_shares), MOSTLY)
