"""How much of an object those in front of it hide. A hollow one hides nothing."""

import numpy as np

from pyshape.domains.shapes.batch import Bools, Floats, present
from pyshape.domains.shapes.geometry.boxes import is_box
from pyshape.domains.shapes.geometry.legality import hidden_share
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.geometry.overlap import shared_areas
from pyshape.domains.shapes.measuring.comparisons import others
from pyshape.domains.shapes.measuring.grades import Grades, at_least
from pyshape.domains.shapes.measuring.ruler import Ruler

# The least shares that surely pass, and that roughly do.
MOSTLY, WHOLLY = (0.55, 0.45), (0.99, 0.9)


def _has_hole(ruler: Ruler) -> Bools:
    holes = np.array([shape.hole > 0 for shape in ruler.vocabulary.values["shape"].values()])
    return np.asarray((holes[ruler.batch["shape"]] & present(ruler.batch)).T)


def _is_solid(ruler: Ruler) -> Bools:
    return np.asarray((ruler.values("outlined") == 0) & ~_has_hole(ruler))


def outlined(ruler: Ruler) -> Grades:
    """Undecided of a ring that is filled, as "filled" is."""
    surely = ruler.values("outlined") == 1
    return Grades(surely, surely | _has_hole(ruler))


def filled(ruler: Ruler) -> Grades:
    return Grades(ruler.once(_is_solid), ruler.values("outlined") <= 0)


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


def _hidden_shares(ruler: Ruler) -> Floats:
    """[object, world]. It is exact only where it may be as much as MOSTLY."""
    batch, outlines = ruler.batch, outlines_of(ruler.vocabulary)
    is_later = np.triu(np.ones((batch.shape[1],) * 2, bool), 1)[:, :, None]
    hides = is_later & (ruler.once(_is_solid) & ~is_box(batch).T)[None]
    covering = np.where(hides, np.nan_to_num(ruler.once(_shares)), 0)
    found = covering.sum(axis=1)
    # The sum counts twice what two objects both cover.
    unsure = (found >= min(MOSTLY)) & ((covering > 0).sum(axis=1) > 1)
    for slot, world in zip(*np.nonzero(unsure), strict=True):
        covers = batch[world][covering[slot, :, world] > 0]
        found[slot, world] = hidden_share(batch[world, [slot]], covers, outlines)
    return np.asarray(found)


def hidden(limits: tuple[float, float], ruler: Ruler) -> Grades:
    return _graded(ruler.once(_hidden_shares), limits)
