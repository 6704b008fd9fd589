"""Anti-aliased pixels, which aggdraw fills in from each outline."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import aggdraw
import numpy as np
from numpy.typing import NDArray

from pyshape.domains.shapes.arrays import BOX, Batch, concatenated
from pyshape.domains.shapes.drawing.paints import back_to_front, fill_colors
from pyshape.domains.shapes.drawing.strokes import stroke_points
from pyshape.domains.shapes.geometry.outlines import painted_points
from pyshape.scene.vocabulary import Vocabulary

Pixels = NDArray[np.uint8]

_NO_STROKE = aggdraw.Pen(0, 0)  # without any pen, aggdraw widens an outline by half a pixel


def rasterize(
    worlds: Sequence[Batch], background: str, size: int, vocabulary: Vocabulary
) -> Iterator[Pixels]:
    """Each world's objects as [row, column, channel], which cannot be written to."""
    objects = concatenated(worlds)
    if (objects["color"] == BOX).any():
        objects = concatenated(map(back_to_front, worlds))
    colors = (fill_colors(objects, vocabulary) + 0.5).astype(int).tolist()
    layers, paths = zip(objects.tolist(), colors, strict=True), _paths(vocabulary, size)
    behind = tuple([int(255 * value + 0.5) for value in vocabulary.values["color"][background].rgb])
    canvas = aggdraw.Draw("RGB", (size, size), behind)
    blank = canvas.tobytes()  # copying it back is far quicker than filling a new canvas
    for world in worlds:
        canvas.frombytes(blank)
        for fields, color in islice(layers, len(world)):
            _fill(canvas, size, paths, fields, tuple(color))
        yield np.frombuffer(canvas.tobytes(), np.uint8).reshape(size, size, 3)


def frontmost(objects: Batch, size: int, vocabulary: Vocabulary) -> Pixels:
    """In each pixel, 1 + the index of the last object that covers half of it, or 0."""
    numbers = np.zeros((size, size), np.uint8)
    for number, fields in enumerate(objects.tolist(), 1):
        canvas = aggdraw.Draw("L", (size, size), 0)
        _fill(canvas, size, _paths(vocabulary, size), fields, 255)
        numbers[np.frombuffer(canvas.tobytes(), np.uint8).reshape(size, size) >= 128] = number
    return numbers


def _fill(canvas: Any, size: int, paths: "_Paths", fields: tuple[Any, ...], color: object) -> None:
    shape, _, x, y, width, height, rotation, _, outlined, _ = fields
    path = paths.stroke(shape, width, height) if outlined == 1 else paths.filled[shape]
    cos, sin = size * math.cos(math.radians(rotation)), size * math.sin(math.radians(rotation))
    canvas.settransform((width * cos, -height * sin, x * size, width * sin, height * cos, y * size))
    canvas.polygon(path, aggdraw.Brush(color), _NO_STROKE)


class _Paths:
    """What is painted of each shape in a box of side 1, with curves as fine as the size shows."""

    def __init__(self, vocabulary: Vocabulary, size: int) -> None:
        self._segments = 24 if size <= 64 else 96 if size <= 512 else 256
        self._shapes = list(vocabulary.values["shape"].values())
        outlines = (painted_points(shape, self._segments) for shape in self._shapes)
        self.filled = [aggdraw.Path(points.ravel().tolist()) for points in outlines]

    def stroke(self, shape: int, width: float, height: float) -> Any:
        points = stroke_points(self._shapes[shape], width, height, self._segments)
        return aggdraw.Path(points.ravel().tolist())


_paths = lru_cache(maxsize=64)(_Paths)
