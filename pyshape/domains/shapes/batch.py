"""Many worlds as one array: a row for each world, a column for each slot, back to front.

An empty slot has -1 for its shape and colour and NaN elsewhere, so every comparison with it fails.
A box takes a slot too.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from pyshape.domains.shapes.arrays import BOX, NUMBERS
from pyshape.domains.shapes.arrays import OBJECT as OBJECT
from pyshape.domains.shapes.arrays import Batch as Batch
from pyshape.domains.shapes.arrays import Bools as Bools
from pyshape.domains.shapes.arrays import Floats as Floats
from pyshape.domains.shapes.arrays import Ints as Ints
from pyshape.domains.shapes.arrays import positions as positions
from pyshape.domains.shapes.objects import Box, objects_from
from pyshape.domains.shapes.world import Table, World, records_of
from pyshape.scene.vocabulary import Vocabulary

EMPTY = np.array((-1, -1, *(np.nan for _ in NUMBERS), np.nan, 0), OBJECT)
_EMPTY_RECORD = EMPTY.tobytes()


def empty_batch(worlds: int, slots: int) -> Batch:
    return EMPTY.repeat(worlds * slots).reshape(worlds, slots)


def present(objects: Batch) -> Bools:
    return objects["shape"] >= 0


def to_batch(worlds: Sequence[World], vocabulary: Vocabulary, slots: int | None = None) -> Batch:
    records = records_of(worlds, vocabulary)
    if slots is None:
        slots = max(map(len, records), default=0) // OBJECT.itemsize
    padded = [each + _EMPTY_RECORD * (slots - len(each) // OBJECT.itemsize) for each in records]
    return np.frombuffer(bytearray().join(padded), OBJECT).reshape(len(records), slots)


def batch_from(table: Table, worlds: Ints, slots: int) -> Batch:
    if not len(table.objects):
        return empty_batch(len(worlds), slots)
    batch = table.objects.take(table.starts[worlds, None] + np.arange(slots), mode="clip")
    batch.put(np.flatnonzero(np.arange(slots) >= table.sizes[worlds, None]), EMPTY)
    return batch


def to_worlds(batch: Batch, vocabulary: Vocabulary, background: str = "black") -> list[World]:
    sizes = [batch.shape[1]] * len(batch)
    return list(worlds_of(batch.ravel(), sizes, vocabulary, background))


def worlds_of(
    slots: Batch, sizes: Iterable[int], vocabulary: Vocabulary, background: str
) -> Iterator[World]:
    """From the slots of all worlds in one row, and how many each has."""
    shapes, colors, rest = (
        list(vocabulary.values["shape"]),
        list(vocabulary.values["color"]),
        iter(slots.tolist()),
    )
    for size in sizes:
        own = list(islice(rest, size))
        objects = objects_from(own, shapes, colors)
        boxes = [Box(*each[2:6]) for each in own if each[1] == BOX]
        yield World(objects, background, vocabulary=vocabulary, boxes=boxes)


def widened(batch: Batch, slots: int) -> Batch:
    """The batch with empty slots added, up to that many."""
    if batch.shape[1] == slots:
        return batch
    wide = empty_batch(len(batch), slots)
    wide[:, : batch.shape[1]] = batch
    return wide
