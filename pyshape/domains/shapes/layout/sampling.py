"""Random objects, drawn with no regard to each other."""

from __future__ import annotations  # so that commands which sample nothing skip numpy.random

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from pyshape.domains.shapes.batch import EMPTY, OBJECT, Batch, Floats, Ints, present
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.layout.style import SHAPEWORLD, Style
from pyshape.scene.vocabulary import Vocabulary

MIN_WIDTH, MAX_WIDTH = 0.1, 0.25
# Few objects of the usual widths can lie wholly on another and leave enough of it seen.
INNER_WIDTHS, OUTER_WIDTHS = (MIN_WIDTH, 0.12), (MAX_WIDTH, 0.4)
MAX_SHADE = 0.4
BORDER = 0.03  # nearer the edge than this, hardly any centre is legal
DECIMALS = 4
_GROUP_PLACES = np.array(
    [(x, y) for x in (0.18, 0.5, 0.82) for y in (0.18, 0.5, 0.82) if (x, y) != (0.5, 0.5)]
)
_OF_ANY_PROPORTION = ("rectangle", "ellipse", "triangle", "diamond")
_ASPECTS = (0.3, 0.5, 2.0, 3.0)
_ROOMY = 18  # more objects than this need smaller widths to fit
_ROOMY_APART = 12  # the same, for objects that keep a gap
_CLEAR_WIDTHS = (0.12, MAX_WIDTH)


@dataclass(frozen=True)
class Palette:
    """The shapes and colours to draw from, as positions in the vocabulary."""

    vocabulary: Vocabulary
    shapes: Ints
    colors: Ints
    outlines: bool = False  # whether half of the objects are outlined

    @classmethod
    def of(
        cls, vocabulary: Vocabulary, shapes: Collection[str], colors: Collection[str]
    ) -> Palette:
        return cls(
            vocabulary,
            np.flatnonzero([name in shapes for name in vocabulary.values["shape"]]),
            np.flatnonzero([name in colors for name in vocabulary.values["color"]]),
        )


def width_range(counts: Ints, style: Style = SHAPEWORLD) -> tuple[Floats, Floats]:
    """The widths to draw from in worlds of these many objects."""
    if style.sizes:
        return np.full(counts.shape, style.sizes[0]), np.full(counts.shape, style.sizes[1])
    if style.plain_margins or not (style.overlap and style.clipping):
        least, most = _CLEAR_WIDTHS if style.plain_margins else (MIN_WIDTH, MAX_WIDTH)
        # The gaps do not shrink with the objects, so these shrink faster than their room.
        scale = (_ROOMY_APART / np.maximum(counts, _ROOMY_APART)) ** 0.6
        return least * scale, most * scale
    mean = (MIN_WIDTH + MAX_WIDTH) / 2 * np.sqrt(_ROOMY / np.maximum(counts, _ROOMY))
    high = np.maximum(2 * mean - MIN_WIDTH, 1.05 * mean)
    return 2 * mean - high, high


def uniform(
    rng: np.random.Generator, low: float | Floats, high: float | Floats, size: tuple[int, ...]
) -> Floats:
    return np.asarray(low + (high - low) * rng.random(size)).round(DECIMALS)


def draw_worlds(counts: Ints, slots: int, palette: Palette, rng: np.random.Generator) -> Batch:
    """Worlds with these many objects each. They are not yet legal."""
    size = (len(counts), slots)
    shapes, colors = rng.choice(palette.shapes, size), rng.choice(palette.colors, size)
    batch = draw_labelled(shapes, colors, palette.vocabulary, rng, counts)
    if palette.outlines:
        batch["outlined"] += rng.integers(2, size=size)
    return batch


def draw_labelled(
    shapes: Ints,
    colors: Ints,
    vocabulary: Vocabulary,
    rng: np.random.Generator,
    counts: Ints | None = None,
) -> Batch:
    """Worlds with these labels, and `counts` objects each or one in every slot."""
    size = shapes.shape
    batch = np.empty(size, OBJECT)
    batch["color"], batch["outlined"], batch["paint"] = colors, 0, 0
    batch["x"], batch["y"] = uniform(rng, BORDER, 1 - BORDER, (2, *size))
    widths = width_range(np.array(size[1]) if counts is None else counts[:, None])
    batch["width"] = uniform(rng, *widths, size)
    batch["rotation"] = draw_rotations(rng, size)
    batch["shade"] = uniform(rng, -MAX_SHADE, MAX_SHADE, size)
    reshape(batch, shapes, vocabulary, rng)
    if counts is not None:
        batch[np.arange(size[1]) >= counts[:, None]] = EMPTY
    return batch


def rescale(batch: Batch, style: Style, counts: Ints | None = None) -> None:
    """Take newly drawn objects from the usual widths to the style's."""
    counts = present(batch).sum(axis=1, keepdims=True) if counts is None else counts[:, None]
    (low, high), (least, most) = width_range(counts), width_range(counts, style)
    if (low != least).any() or (high != most).any():
        resize(batch, least + (most - least) * ((batch["width"] - low) / (high - low)).clip(0, 1))


def plant_groups(batch: Batch, rng: np.random.Generator, style: Style = SHAPEWORLD) -> None:
    """Gather most objects around a few far-apart places. Random layouts are mostly one group."""
    worlds, slots = batch.shape
    rows, counts = np.arange(worlds)[:, None], present(batch).sum(axis=1, keepdims=True)
    places = _GROUP_PLACES[rng.random((worlds, len(_GROUP_PLACES))).argsort(axis=1)]
    places = places + rng.normal(0, 0.04, places.shape)
    groups = rng.integers(1, np.clip(counts // 2, 1, 4) + 1)
    home = rng.integers(groups, size=batch.shape)
    is_single = rng.random(batch.shape) < rng.choice([0, 0.15, 0.35], (worlds, 1))
    home = np.where(is_single, rng.integers(groups, len(_GROUP_PLACES), batch.shape), home)
    centres = (places[rows, home] + rng.normal(0, 0.06, (worlds, slots, 2))).clip(
        BORDER, 1 - BORDER
    )
    for axis, values in zip("xy", np.moveaxis(centres.round(DECIMALS), -1, 0), strict=True):
        batch[axis] = np.where(present(batch), values, np.nan)
    # Small objects can stand close together and still be legal.
    low, _ = width_range(counts, style)
    resize(batch, low + (batch["width"] - low) / 3)


def beside(targets: Batch, movers: Batch, apart: Floats | float, heading: Floats) -> Floats:
    """[x or y, object]: centres that are this share of both widths away from the targets'."""
    distance = apart * (targets["width"] + movers["width"])
    across, down = distance * np.cos(heading), distance * np.sin(heading)
    return np.array([targets["x"] + across, targets["y"] + down])


def draw_rotations(rng: np.random.Generator, size: tuple[int, ...]) -> Floats:
    return rng.integers(3600, size=size) / 10


def reshape(objects: Batch, shapes: Ints, vocabulary: Vocabulary, rng: np.random.Generator) -> None:
    """Give objects these shapes, and the heights that go with them and their widths."""
    low, high = np.moveaxis(outlines_of(vocabulary).elongation[shapes], -1, 0)
    elongation = low + (high - low) * rng.random(objects.shape)
    objects["shape"] = shapes
    objects["height"] = (objects["width"] / elongation).round(DECIMALS + 2)


def stretch(objects: Batch, vocabulary: Vocabulary, rng: np.random.Generator) -> None:
    """Make those that keep their name at any proportion taller or flatter."""
    is_free = np.isin(list(vocabulary.values["shape"]), _OF_ANY_PROPORTION)[objects["shape"]]
    heights = np.minimum(objects["width"] * rng.choice(_ASPECTS, objects.shape), OUTER_WIDTHS[1])
    objects["height"] = np.where(is_free, heights.round(DECIMALS + 2), objects["height"])


def resize(objects: Batch, widths: Floats) -> None:
    """Give objects these widths, and keep their proportions."""
    widths = widths.round(DECIMALS)
    objects["height"] = (objects["height"] * widths / objects["width"]).round(DECIMALS + 2)
    objects["width"] = widths
