"""Whether a world can be seen properly: nothing much hidden, out of frame or blending in."""

from functools import lru_cache

import numpy as np

from pyshape.domains.shapes.batch import OBJECT, Batch, Bools, Floats, present
from pyshape.domains.shapes.drawing.visibility import Visibility
from pyshape.domains.shapes.geometry.extents import bounds
from pyshape.domains.shapes.geometry.gaps import closer_than
from pyshape.domains.shapes.geometry.outlines import Outlines, outlines_of
from pyshape.domains.shapes.geometry.overlap import (
    bounding_radius,
    intersection_areas,
    shared_areas,
)
from pyshape.domains.shapes.layout.style import SHAPEWORLD, Style
from pyshape.scene.vocabulary import Vocabulary

EPSILON = 1e-9
MAX_HIDDEN = 0.25
MAX_OUTSIDE = 0.25
MIN_CONTRAST = 0.5


@lru_cache(maxsize=16)
def _frame(vocabulary: Vocabulary) -> Batch:
    square = list(vocabulary.values["shape"]).index("square")
    return np.array([(square, 0, 0.5, 0.5, 1, 1, 0, 0, 0, 0)], OBJECT)


def outside_share(objects: Batch, vocabulary: Vocabulary) -> Floats:
    """The share of each object's area that lies outside the frame."""
    outlines = outlines_of(vocabulary)
    from_centre = np.maximum(np.abs(objects["x"] - 0.5), np.abs(objects["y"] - 0.5))
    at_edge = from_centre + bounding_radius(objects) > 0.5
    chosen = objects.compress(at_edge.ravel())
    inside = intersection_areas(chosen, np.repeat(_frame(vocabulary), len(chosen)), outlines)
    share = np.zeros(objects.shape)
    share[at_edge] = 1 - inside / outlines.area(chosen)
    return share


def overlap_share(shared: Floats, areas: Floats, other_areas: Floats) -> Floats:
    return shared / np.maximum(areas, other_areas)


def pair_shares(batch: Batch, outlines: Outlines) -> Floats:
    """[world, e, o]: the area that they share over the larger of their areas; NaN if absent."""
    areas = outlines.area(batch)
    return overlap_share(shared_areas(batch, outlines), areas[:, :, None], areas[:, None, :])


def low_contrast(objects: Batch, others: Batch) -> Bools:
    """Whether the two would blend into one if they overlapped."""
    contrast = np.abs(objects["shade"] - others["shade"])
    return (objects["color"] == others["color"]) & (contrast < MIN_CONTRAST - EPSILON)


def at_frame(objects: Batch, vocabulary: Vocabulary, inset: float) -> Bools:
    """Which outlines cross the frame, or come nearer to it than that."""
    sides = bounds(np.ascontiguousarray(objects), outlines_of(vocabulary))
    return np.asarray((np.abs(sides - 0.5) > 0.5 - inset + EPSILON).any(axis=0))


def badly_framed(objects: Batch, vocabulary: Vocabulary, style: Style) -> Bools:
    """Which objects the style wants farther inside the frame, or else more plainly cut."""
    if style.clipping and not style.least_cut:
        return np.zeros(objects.shape, bool)
    found = at_frame(objects, vocabulary, style.inset)
    return found & ~at_frame(objects, vocabulary, -style.least_cut) if style.clipping else found


def close_pairs(batch: Batch, vocabulary: Vocabulary, gap: float) -> Bools:
    """[world, e, o]: whether the two outlines overlap, or are less than that apart."""
    radii = bounding_radius(batch)
    apart = np.hypot(*(batch[axis][:, :, None] - batch[axis][:, None] for axis in "xy"))
    close = np.triu(apart < radii[:, :, None] + radii[:, None] + gap, 1)
    world, first, second = at = np.nonzero(close)
    close[at] = closer_than(batch[world, first], batch[world, second], gap, vocabulary)
    return np.asarray(close | close.transpose(0, 2, 1))


def breaches(batch: Batch, vocabulary: Vocabulary, style: Style = SHAPEWORLD) -> Bools:
    """[world, e, k]: whether e is outside (k = 0), is hidden (1), or blends with object k - 2.

    In a style without clipping or overlap, it is enough to come near the frame or the other.
    """
    outlines = outlines_of(vocabulary)
    shared, areas = shared_areas(batch, outlines), outlines.area(batch)
    touching = overlap_share(shared, areas[:, :, None], areas[:, None, :]) > EPSILON
    covering = np.triu(shared, 1) / areas[:, :, None]
    hidden = covering.sum(axis=2) > MAX_HIDDEN + EPSILON
    # The sum counts twice what two objects both cover, so it can only be too high.
    unsure = hidden & (covering.max(axis=2, initial=0) <= MAX_HIDDEN + EPSILON)
    for world, slot in zip(*np.nonzero(unsure), strict=True):
        covers = batch[world, slot + 1 :][touching[world, slot, slot + 1 :]]
        hidden[world, slot] = hidden_share(batch[world, [slot]], covers, outlines) > MAX_HIDDEN
    outside = present(batch) & (outside_share(batch, vocabulary) > MAX_OUTSIDE + EPSILON)
    blending = touching & low_contrast(batch[:, :, None], batch[:, None, :])
    outside |= badly_framed(batch, vocabulary, style)
    if not style.overlap:
        close = close_pairs(batch, vocabulary, style.gap)
        blending |= close & (not style.contact or low_contrast(batch[:, :, None], batch[:, None]))
    return np.concatenate([outside[:, :, None], hidden[:, :, None], blending], axis=2)


def legal(batch: Batch, vocabulary: Vocabulary, style: Style = SHAPEWORLD) -> Bools:
    return np.logical_not(breaches(batch, vocabulary, style).any(axis=(1, 2)))


def pictured_breaches(batch: Batch, visibility: Visibility, style: Style = SHAPEWORLD) -> Bools:
    """The breaches by the shades that show, after one more column: whether e is unclear."""
    found = breaches(visibility.as_shown(batch), visibility.vocabulary, style)
    return np.concatenate([visibility.unclear(batch)[:, :, None], found], axis=2)


def hidden_share(back: Batch, covers: Batch, outlines: Outlines) -> float:
    import shapely

    outline, *fronts = map(shapely.Polygon, outlines.corners(np.concatenate([back, covers])))
    return float(outline.intersection(shapely.union_all(fronts)).area / outline.area)
