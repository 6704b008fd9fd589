"""Which box each object of a batch is in, and where boxes usually stand."""

import math

import numpy as np

from pyshape.domains.shapes.arrays import BOX, Batch, Bools, Floats, Ints
from pyshape.domains.shapes.objects import Box
from pyshape.domains.shapes.world import World, world_array

_MOST_IN_A_ROW = 3
_FILLED = 0.9  # of a row's width; the rest lies between the boxes


def is_box(objects: Batch) -> Bools:
    return objects["color"] == BOX


def homes(batch: Batch) -> Ints:
    """[world, slot]: the slot of the box that holds each object, or -1."""
    boxes, found = is_box(batch), np.full(batch.shape, -1)
    for slot in np.flatnonzero(boxes.any(axis=0))[::-1]:  # on a shared wall, the first box wins
        box = batch[:, slot, None]
        holds = np.abs(batch["x"] - box["x"]) <= box["width"] / 2
        holds &= np.abs(batch["y"] - box["y"]) <= box["height"] / 2
        found[holds & boxes[:, slot, None] & ~boxes] = slot
    return found


def box_numbers(world: World) -> list[int | None]:
    """The number of each object's box."""
    if not world.boxes:
        return [None] * len(world.objects)
    slots = homes(world_array(world, world.vocabulary)[None])[0, : len(world.objects)]
    return [slot if slot >= 0 else None for slot in slots.tolist()]


def mean_sides(batch: Batch) -> Floats:
    """[world]: the mean side of its boxes, or 1 if it has none."""
    boxes = is_box(batch)
    total = np.where(boxes, batch["width"] + batch["height"], 0).sum(axis=1)
    return np.where(total > 0, total / np.maximum(2 * boxes.sum(axis=1), 1), 1)


def arranged(count: int) -> tuple[Box, ...]:
    """Equal square boxes in reading order: in a row if they are few, and else in a grid."""
    columns = max(count, 1) if count <= _MOST_IN_A_ROW else math.ceil(math.sqrt(count))
    rows, side = math.ceil(count / columns), round(_FILLED / columns, 2)
    pitch = round(side + (1 - columns * side) / (columns + 1), 3)

    def centre(position: int, of: int) -> float:
        return round(0.5 + (position - (of - 1) / 2) * pitch, 4)

    cells = (divmod(index, columns) for index in range(count))
    return tuple(Box(centre(c, columns), centre(r, rows), side, side) for r, c in cells)
