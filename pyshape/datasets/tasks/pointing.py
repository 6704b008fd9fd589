"""Which object of a row a box or a point means."""

import numpy as np
from msgspec import Struct, structs

from pyshape.datasets.tasks.base import Row
from pyshape.domains.shapes.arrays import Floats, to_array
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.objects import Object
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.domains.shapes.world import World
from pyshape.errors import InputError
from pyshape.files import convert, located
from pyshape.scoring.reply_places import THOUSAND, Place, Written

_LEAST_IOU = 0.5
_MOST_OF_PICTURE = 0.9
_NEARLY_THOUSAND = 30  # pixels either way


class _Objects(Struct):
    objects: list[Object]


def boxes_of(row: Row, key: str) -> Floats:
    """Without a live item's padding."""
    with located(key):
        boxes = convert(row.get(key), list[tuple[float, float, float, float]])
        if not (found := [box for box in boxes if any(box)]):
            raise InputError("it holds no box")
    return np.array(found)


def picture_size(row: Row) -> int:
    """A row does not state it, but has its objects both in pixels and in the unit square."""
    boxes = boxes_of(row, "boxes")
    with located("world"):
        objects = convert(row.get("world"), _Objects).objects
        if len(objects) != len(boxes):
            raise InputError(f"it has {len(objects)} objects, but the row has {len(boxes)} boxes")
    known = [n for n, item in enumerate(objects) if item.shape in BUILT_IN.values["shape"]]
    if not known:  # without outlines, the middles of the boxes come close
        return round(float(boxes.sum()) / sum(2 * (item.x + item.y) for item in objects))
    with located("world"):
        completed = World(structs.replace(objects[n], color="red") for n in known)
    plain = to_array(completed.objects, BUILT_IN)
    _, firsts, x, y = outlines_of(BUILT_IN).placed(plain)
    far_sides = np.array([np.maximum.reduceat(axis, firsts) for axis in (x, y)]).clip(0, 1)
    return round(float(boxes[known, 2:].sum() / far_sides.sum()))


def in_pixels(written: Written, boxes: Floats, size: int, usual: int | None) -> set[Place]:
    """None are left if they fit no scale. The scale never depends on where any object is.

    `usual` is the scale of the model's other replies, if that is known.
    """
    scale = written.scale or usual or _open_scale(written, boxes, size)
    if not written.fits(scale) or not any(len(place) in (2, 4) for place in written.places):
        return set()
    return {tuple(number * size / scale for number in place) for place in written.places}


def _open_scale(written: Written, boxes: Floats, size: int) -> float:
    """Pixels or thousandths. Where the two are nearly one, halfway between serves both."""
    if written.is_corners:
        return size if written.fits(size) and _are_tiny(written, boxes, size) else THOUSAND
    may_be_either = all(n.is_integer() and n <= THOUSAND for at in written.places for n in at)
    if abs(size - THOUSAND) <= _NEARLY_THOUSAND and may_be_either:
        return (size + THOUSAND) / 2
    return size if _may_be_pixels(written, boxes, size) else THOUSAND


def _are_tiny(written: Written, boxes: Floats, size: int) -> bool:
    """As thousandths, they are all far too small to be boxes of the picture's objects."""
    least = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1).min() * _LEAST_IOU * (THOUSAND / size) ** 2
    return all(len(at) == 4 and (at[2] - at[0]) * (at[3] - at[1]) < least for at in written.places)


def _may_be_pixels(written: Written, boxes: Floats, size: int) -> bool:
    """They lie within the picture, and are not all far too large to be boxes of its objects."""
    largest = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1).max() / _LEAST_IOU
    are_too_large = all(
        len(place) == 4 and (place[2] - place[0]) * (place[3] - place[1]) > largest
        for place in written.places
    )
    return written.fits(size) and not (are_too_large and size < THOUSAND)


def picked(place: Place, boxes: Floats, size: int) -> int | None:
    """The box that a box matches best, or that has a point nearest its middle."""
    starts, ends = boxes[:, :2], boxes[:, 2:]
    if len(place) == 2:
        offsets = np.abs(2 * np.array(place) - starts - ends) / (ends - starts)
        distances = np.where(offsets.max(axis=1) <= 1, np.hypot(*offsets.T), np.inf)
        return int(distances.argmin()) if np.isfinite(distances.min()) else None
    if len(place) != 4:
        return None
    start, end = np.reshape(place, (2, 2)).clip(0, size)
    area = (end - start).clip(0).prod()
    shared = (np.minimum(end, ends) - np.maximum(start, starts)).clip(0).prod(axis=1)
    ious = shared / (area + (ends - starts).prod(axis=1) - shared)
    is_match = ious.max() >= _LEAST_IOU and area <= _MOST_OF_PICTURE * size**2
    return int(ious.argmax()) if is_match else None
