"""Many worlds as one array: a row for each world, a column for each slot, back to front.

Shapes and colours are positions in the vocabulary. An empty slot has -1 for both and NaN
elsewhere, so every comparison with it fails.
"""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from pyshape.errors import unknown
from pyshape.vocabulary import Vocabulary
from pyshape.world.model import FIELD_RANGES, Object, World

Batch = NDArray[np.void]
Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

OBJECT = np.dtype(
    [("shape", np.int32), ("color", np.int32), *((name, np.float64) for name in FIELD_RANGES)]
)
EMPTY = np.array((-1, -1, *[np.nan] * len(FIELD_RANGES)), OBJECT)


def empty_batch(worlds: int, slots: int) -> Batch:
    return np.full((worlds, slots), EMPTY)


def present(objects: Batch) -> Bools:
    return objects["shape"] >= 0


def to_batch(worlds: Sequence[World], vocabulary: Vocabulary, slots: int | None = None) -> Batch:
    counts = np.fromiter((len(world.objects) for world in worlds), np.intp, len(worlds))
    objects = [item for world in worlds for item in world.objects]
    flat = np.empty(len(objects), OBJECT)
    for field, names in (("shape", vocabulary.shapes), ("color", vocabulary.colors)):
        positions = {name: position for position, name in enumerate(names)}
        try:
            flat[field] = list(map(positions.__getitem__, map(attrgetter(field), objects)))
        except KeyError as error:
            raise unknown(field, error.args[0], names) from None
    for field in FIELD_RANGES:
        flat[field] = np.fromiter(map(attrgetter(field), objects), np.float64, len(objects))
    batch = empty_batch(len(worlds), int(counts.max(initial=0)) if slots is None else slots)
    batch[np.arange(batch.shape[1]) < counts[:, None]] = flat
    return batch


def to_worlds(batch: Batch, vocabulary: Vocabulary, background: str = "black") -> list[World]:
    shapes, colors = list(vocabulary.shapes), list(vocabulary.colors)
    return [
        World(
            [
                Object(shapes[shape], colors[color], *rest)
                for shape, color, *rest in row
                if shape >= 0
            ],
            background,
            vocabulary=vocabulary,
        )
        for row in batch.tolist()
    ]


def widened(batch: Batch, slots: int) -> Batch:
    """The batch with empty slots added, up to that many."""
    if batch.shape[1] == slots:
        return batch
    wide = empty_batch(len(batch), slots)
    wide[:, : batch.shape[1]] = batch
    return wide
