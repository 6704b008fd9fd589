"""Which objects of a world overlap, and by how much."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pyshape.domains.shapes.arrays import concatenated
from pyshape.domains.shapes.batch import Batch, Bools, Floats, Ints
from pyshape.domains.shapes.geometry.clipping import POSE, Meetings, areas_of, may_meet, meetings_of
from pyshape.domains.shapes.geometry.outlines import Outlines, outlines_of
from pyshape.scene.vocabulary import Vocabulary

_COARSE_SEGMENTS = 16  # its corners are among the fine curve's, so it lies within that
_COARSE_LOSS = 0.026  # the share of a curve's area that it leaves out
_ROUNDING = 1e-12


def intersection_areas(first: Batch, second: Batch, outlines: Outlines) -> Floats:
    """The area shared by first[i] and second[i], for each i."""
    areas, one = np.zeros(len(first)), np.arange(len(first))
    if len(first):
        shapes, poses = _columns(concatenated([first, second]))
        meetings = meetings_of(shapes, poses, one, one + len(first), outlines)
        close = np.flatnonzero(may_meet(meetings, outlines))
        areas[close] = areas_of(meetings.take(close), outlines)
    return areas


def shared_areas(batch: Batch, outlines: Outlines) -> Floats:
    """[world, e, o]: the area that objects e and o share; 0 for an object with itself."""
    (world, first, second), meetings = _close_pairs(batch, outlines)
    areas = np.zeros((*batch.shape, batch.shape[1]))
    areas[world, first, second] = areas[world, second, first] = areas_of(meetings, outlines)
    return areas


def sharing_more_than(
    limits: Sequence[float], batch: Batch, vocabulary: Vocabulary, of_smaller: bool = False
) -> list[Bools]:
    """For each limit, [e, o, world]: whether the two share more of the larger one's area.

    Coarse curves settle most pairs. Only those near a limit are measured with fine ones.
    """
    coarse, fine = outlines_of(vocabulary, _COARSE_SEGMENTS), outlines_of(vocabulary)
    (world, first, second), meetings = _close_pairs(batch, fine)
    found = [np.zeros((batch.shape[1], batch.shape[1], len(batch)), bool) for _ in limits]
    if not len(world):
        return found
    areas = fine.fill.take([meetings.hosts, meetings.guests]) * meetings.boxes
    whole = areas.min(axis=0) if of_smaller else areas.max(axis=0)
    shares = areas_of(meetings, coarse) / whole

    def measured(pairs: Ints, outlines: Outlines) -> Floats:
        return areas_of(meetings.take(pairs), outlines) / whole[pairs]

    def still_open(pairs: Ints, most: Floats) -> Ints:
        least = shares[pairs]
        return pairs[np.any([(least <= limit) & (limit < most) for limit in limits], axis=0)]

    unsure = np.flatnonzero(fine.curved[meetings.guests])  # then the host is a curve too
    unsure = still_open(unsure, (shares + _COARSE_LOSS * areas[1] / whole)[unsure])
    if len(unsure):
        around = outlines_of(vocabulary, _COARSE_SEGMENTS, around=True)
        unsure = still_open(unsure, measured(unsure, around) + _ROUNDING)
        shares[unsure] = measured(unsure, fine)
    for limit, holds in zip(limits, found, strict=True):
        holds[first, second, world] = holds[second, first, world] = shares > limit
    return found


def _close_pairs(batch: Batch, outlines: Outlines) -> tuple[tuple[Ints, Ints, Ints], Meetings]:
    """The world and slots of each pair that may overlap, and how its two objects lie."""
    worlds, slots = batch.shape
    shapes, poses = _columns(batch.T)
    x, y, radius = poses[0], poses[1], np.ascontiguousarray(bounding_radius(batch).T)
    first, second = _slot_pairs(slots)
    apart = (x[first] - x[second]) ** 2 + (y[first] - y[second]) ** 2
    pair, world = np.divmod(np.flatnonzero(apart < (radius[first] + radius[second]) ** 2), worlds)
    first, second = first[pair], second[pair]
    one, other = first * worlds + world, second * worlds + world
    meetings = meetings_of(shapes.ravel(), poses.reshape(len(POSE), -1), one, other, outlines)
    close = np.flatnonzero(may_meet(meetings, outlines))
    return (world[close], first[close], second[close]), meetings.take(close)


def _columns(objects: Batch) -> tuple[Ints, Floats]:
    return objects["shape"].astype(np.intp, "C"), np.array([objects[field] for field in POSE])


@lru_cache(maxsize=64)
def _slot_pairs(slots: int) -> tuple[Ints, ...]:
    return np.triu_indices(slots, 1)


def bounding_radius(objects: Batch) -> Floats:
    return np.asarray(np.sqrt(objects["width"] ** 2 + objects["height"] ** 2) / 2)
