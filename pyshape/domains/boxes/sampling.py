"""Random scenes of boxes, whose objects are scattered in them or piled into towers.

Lengths are shares of a box's side. The boxes take the last slots, as they do in a World.
"""

from __future__ import annotations  # so that commands which sample nothing skip numpy.random

from typing import Literal, NamedTuple

import numpy as np

from pyshape.domains.shapes.arrays import SQUARE, box_array, concatenated
from pyshape.domains.shapes.batch import Batch, Bools, Floats, Ints, empty_batch, present
from pyshape.domains.shapes.geometry.boxes import arranged, homes, is_box
from pyshape.domains.shapes.geometry.extents import bounds
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.layout.sampling import Palette, reshape
from pyshape.domains.shapes.layout.style import Style
from pyshape.scene.vocabulary import Vocabulary

LayoutName = Literal["boxes", "towers"]

CAPACITY: dict[LayoutName, int] = {"boxes": 30, "towers": 4}  # objects in one box
SIZES = (0.1, 0.2, 0.3)
BLOCK = 0.2
GAP = 0.01  # between neighbours, so that two of one colour do not look like one
PLACES = 6  # decimals
ROUNDING = 10.0**-PLACES
_AT_WALL = 0.22  # how often an object is put against a wall, along each axis
_BESIDE = 0.15
_TRIES_PER_SIZE = 8
_TRIES = 200
_PLAIN_SIZES = (0.14, 0.2, 0.3)
_STYLE_SCALE = 2  # a box is small, so a style's gaps take a greater share of it than of the frame


class Spacing(NamedTuple):
    """How scattered objects are sized and kept apart. Towers are built alike in every style."""

    sizes: tuple[float, ...] = SIZES
    apart: float = 0.0  # where it is more than the least that shows
    inset: float = 0.0  # from the walls

    @classmethod
    def of(cls, style: Style) -> Spacing:
        sizes = _PLAIN_SIZES if style.plain_margins else SIZES
        return cls(
            (style.sizes[0], sum(style.sizes) / 2, style.sizes[1]) if style.sizes else sizes,
            0.0 if style.overlap or style.contact else _STYLE_SCALE * style.gap,
            0.0 if style.clipping else _STYLE_SCALE * style.inset,
        )


USUAL_SPACING = Spacing()


def draw_counts(
    rng: np.random.Generator, layout: LayoutName, totals: Ints, boxes: int, least: int = 1
) -> Ints:
    """[world, box]: each total shared out unevenly, with at least `least` in each box."""
    size = (len(totals), boxes, CAPACITY[layout])
    turns = rng.standard_exponential(size).cumsum(axis=2) * rng.uniform(1, 3, (*size[:2], 1))
    turns[:, :, :least] = 0
    ranks = turns.reshape(len(totals), -1).argsort(axis=1, kind="stable").argsort(axis=1)
    return np.asarray((ranks < totals[:, None]).reshape(size).sum(axis=2))


def draw_scenes(
    rng: np.random.Generator,
    palette: Palette,
    layout: LayoutName,
    counts: Ints,
    slots: int | None = None,
    gap: float = GAP,
    spacing: Spacing = USUAL_SPACING,
    labels: tuple[Ints, Ints] | None = None,
) -> Batch:
    """Scenes with `counts[world, box]` upright, unshaded objects, wholly in their boxes and apart.

    A scene whose objects find no room is left out. `labels` are the shapes and the colours of each
    [world, slot], where they are not to be drawn.
    """
    worlds, boxes = counts.shape
    ends = counts.cumsum(axis=1)
    batch = empty_batch(worlds, int(ends.max(initial=0)) + boxes if slots is None else slots)
    first_box = batch.shape[1] - boxes
    batch[:, first_box:] = box_array(arranged(boxes))
    rows, columns = at = np.nonzero(np.arange(first_box) < ends[:, -1:])
    numbers = (ends[rows] <= columns[:, None]).sum(axis=1)
    frames = batch[rows, first_box + numbers]
    objects = draw_objects(rng, palette, frames, np.full(len(rows), layout == "towers"), spacing)
    if labels:
        objects["color"] = labels[1][at]
        reshape(objects, labels[0][at], palette.vocabulary, rng)
    if layout == "towers":
        below = columns - (ends - counts)[rows, numbers]
        rise = BLOCK / 2 + below * (BLOCK + gap)
        objects["y"] = (frames["y"] + frames["height"] * (0.5 - rise)).round(PLACES)
    batch[at] = objects
    if layout == "towers":
        return batch
    has_room = np.ones(worlds, bool)
    taken = np.full((4, worlds, first_box), np.nan)
    for slot in np.unique(columns).tolist():
        chosen = columns == slot
        crowded = _find_room(
            rng, batch, taken, rows[chosen], slot, frames[chosen], palette, spacing
        )
        has_room[crowded] = False
    return batch[has_room]


def draw_objects(
    rng: np.random.Generator, palette: Palette, frames: Batch, is_block: Bools, spacing: Spacing
) -> Batch:
    """One object at the centre of each of these boxes."""
    objects, count = frames.copy(), len(frames)
    objects["color"] = rng.choice(palette.colors, count)
    shares = np.where(is_block, BLOCK, rng.choice(spacing.sizes, count))
    objects["width"] = (shares * side_of(frames)).round(PLACES)
    shapes = np.where(is_block, SQUARE, rng.choice(palette.shapes, count))
    reshape(objects, shapes, palette.vocabulary, rng)
    return objects


def _find_room(
    rng: np.random.Generator,
    batch: Batch,
    taken: Floats,
    rows: Ints,
    slot: int,
    frames: Batch,
    palette: Palette,
    spacing: Spacing,
) -> Ints:
    """Place the objects of one slot clear of the earlier ones. Returns the rows where it fails.

    `taken` has the extents of those, and gets these.
    """
    vocabulary = palette.vocabulary
    for attempt in range(1, _TRIES + 1):
        objects = batch[rows, slot]
        if attempt % _TRIES_PER_SIZE == 0:
            sides = side_of(frames)
            objects["width"] = np.maximum(
                objects["width"] - SIZES[0] * sides, spacing.sizes[0] * sides
            )
            objects["width"] = objects["width"].round(PLACES)
            reshape(objects, objects["shape"], vocabulary, rng)
        neighbours = batch[rows, slot - 1] if slot else frames
        own = scatter(rng, objects, frames, neighbours, vocabulary, inset=spacing.inset)
        batch[rows, slot], taken[:, rows, slot] = objects, own
        clearance = max(GAP / 2, spacing.apart) * side_of(frames)
        failed = meet(own[..., None], taken[:, rows, :slot], clearance[:, None]).any(axis=1)
        rows, frames = rows[failed], frames[failed]
        if not len(rows):
            break
    return rows


def scatter(
    rng: np.random.Generator,
    objects: Batch,
    frames: Batch,
    neighbours: Batch,
    vocabulary: Vocabulary,
    beside: float = _BESIDE,
    inset: float = 0.0,
) -> Floats:
    """Put each object anywhere in its frame: often against a wall, or beside its neighbour.

    Returns their new extents.
    """
    count, both = len(objects), extents(concatenated([objects, neighbours]), vocabulary)
    own, other = both[:, :count], both[:, count:]
    is_beside = (rng.random(count) < beside) & (neighbours["color"] >= 0)
    is_beside &= holds_centre(frames, neighbours)
    towards, gap = rng.integers(4, size=count), GAP * side_of(frames)
    for low, axis, length in ((0, "x", "width"), (2, "y", "height")):
        before, after = objects[axis] - own[low], own[low + 1] - objects[axis]
        first = frames[axis] - frames[length] / 2 + before + inset * side_of(frames)
        last = frames[axis] + frames[length] / 2 - after - inset * side_of(frames)
        shares = np.where(
            rng.random(count) < _AT_WALL, rng.integers(2, size=count), rng.random(count)
        )
        # Steps of a hundredth, so that an object either touches a wall or clearly does not.
        steps = np.round(shares * (last - first) / gap) * gap
        anywhere = np.where(shares == 1, last, first + steps)
        adjoining = np.select(
            [towards == low, towards == low + 1],
            [other[low] - gap - after, other[low + 1] + gap + before],
            neighbours[axis],
        )
        objects[axis] = np.where(is_beside, adjoining, anywhere).clip(first, last).round(PLACES)
        own[low], own[low + 1] = objects[axis] - before, objects[axis] + after
    return own


def side_of(frames: Batch) -> Floats:
    return np.asarray(np.minimum(frames["width"], frames["height"]))


def extents(objects: Batch, vocabulary: Vocabulary) -> Floats:
    """[left, right, top or bottom, ...] of each outline."""
    return bounds(np.ascontiguousarray(objects), outlines_of(vocabulary))


def holds_centre(frames: Batch, objects: Batch) -> Bools:
    across = np.abs(objects["x"] - frames["x"]) <= frames["width"] / 2
    return np.asarray(across & (np.abs(objects["y"] - frames["y"]) <= frames["height"] / 2))


def meet(first: Floats, second: Floats, clearance: Floats | float) -> Bools:
    """Whether two extents come nearer to each other than that along both axes."""
    reach = clearance - ROUNDING
    across = (first[0] < second[1] + reach) & (second[0] < first[1] + reach)
    return np.asarray(across & (first[2] < second[3] + reach) & (second[2] < first[3] + reach))


def is_object(batch: Batch) -> Bools:
    return present(batch) & ~is_box(batch)


def fillings(batch: Batch) -> Ints:
    """[world, slot]: how many objects each box holds."""
    found, held = np.zeros(batch.shape, np.intp), homes(batch)
    np.add.at(found, (np.nonzero(held >= 0)[0], held[held >= 0]), 1)
    return found
