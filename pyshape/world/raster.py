"""Anti-aliased pixels, from the share of each pixel that each outline covers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pyshape.vocabulary import Vocabulary
from pyshape.world.batch import Batch, Floats
from pyshape.world.outlines import outlines_of

Pixels = NDArray[np.uint8]
Window = tuple[slice, slice]

_SCANLINES = 8  # in each row of pixels; across a row, coverage is exact
_PIXELS_AT_ONCE = 1 << 22


def fill_colors(objects: Batch, vocabulary: Vocabulary) -> Floats:
    """Each object's colour from 0 to 255, with its share of black or white mixed in."""
    rgb = np.array([color.rgb for color in vocabulary.colors.values()])[objects["color"]]
    shade = objects["shade"][:, None]
    return np.asarray(255 * (rgb * (1 - np.abs(shade)) + np.maximum(shade, 0)))


def rasterize(objects: Batch, background: str, size: int, vocabulary: Vocabulary) -> Pixels:
    """One world's objects as [row, column, channel]."""
    canvas = np.empty((3, size, size), np.float32)
    canvas[:] = np.multiply(vocabulary.colors[background].rgb, 255)[:, None, None]
    colors = fill_colors(objects, vocabulary).astype(np.float32)[:, :, None, None]
    for color, (window, cover) in zip(colors, coverage(objects, size, vocabulary), strict=True):
        patch = canvas[:, *window]
        patch += (color - patch) * cover
    canvas += 0.5
    return np.stack(tuple(canvas.astype(np.uint8)), axis=2)


def coverage(
    objects: Batch, size: int, vocabulary: Vocabulary
) -> Iterator[tuple[Window, NDArray[np.float32]]]:
    """For each object, the pixels around it and the share of each that it covers."""
    step = max(1, _PIXELS_AT_ONCE // size**2)
    for start in range(0, len(objects), step):
        yield from _coverage(objects[start : start + step], size, vocabulary)


def _coverage(
    objects: Batch, size: int, vocabulary: Vocabulary
) -> Iterator[tuple[Window, NDArray[np.float32]]]:
    """Mark where each edge crosses each scanline, then sum along the rows."""
    owner, firsts, x, y = outlines_of(vocabulary, 48 if size <= 128 else 256).placed(objects)
    x, y = x * size, y * size
    left, top = (np.minimum.reduceat(v, firsts).clip(0, size).astype(np.intp) for v in (x, y))
    right, bottom = (
        np.ceil(np.maximum.reduceat(v, firsts)).clip(0, size).astype(np.intp) for v in (x, y)
    )
    stride = right - left + 2
    ends = np.cumsum(stride * (bottom - top))
    starts = ends - stride * (bottom - top)

    following = np.arange(1, len(x) + 1)
    following[firsts - 1] = np.roll(firsts, 1)
    lines = y * _SCANLINES - 0.5
    first_line = np.ceil(lines).clip(0, size * _SCANLINES).astype(np.intp)
    crossed = first_line[following] - first_line
    counts = np.abs(crossed)
    edge = np.repeat(np.arange(len(x)), counts)
    lowest = np.minimum(first_line, first_line[following])
    line = np.arange(len(edge)) + (lowest - np.cumsum(counts) + counts)[edge]
    slope = (x[following] - x) / np.where(counts, lines[following] - lines, 1)
    at = (x[edge] + (line - lines[edge]) * slope[edge]).clip(0, size)
    whose = owner[edge]
    column = at.astype(np.intp).clip(left[whose], right[whose])
    cell = (starts - top * stride - left)[whose] + line // _SCANLINES * stride[whose] + column
    weight = np.sign(crossed)[edge] / _SCANLINES
    spill = weight * (at - column)
    marks = np.bincount(
        np.concatenate([cell, cell + 1]), np.concatenate([weight - spill, spill]), ends[-1]
    )
    covered = np.abs(np.cumsum(marks)).astype(np.float32)
    for x0, x1, y0, y1, start, end in np.array([left, right, top, bottom, starts, ends]).T.tolist():
        cover = covered[start:end].reshape(y1 - y0, x1 - x0 + 2)[:, :-2]
        yield (slice(y0, y1), slice(x0, x1)), cover
