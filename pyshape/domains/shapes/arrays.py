"""Objects as the elements of an array. Geometry and pixels need no more than this.

Shapes and colours are positions in the vocabulary. A box is a square whose colour is BOX.
An object with a hex colour has the position of its name, and a `paint`: that position plus one,
above 24 bits of RGB. So the paint lapses when a search gives the object another colour.
An object of unknown shape is measured and drawn as a rectangle. Its `outlined` is UNSHAPED, and it
always has a paint, which may be a lapsed one.
"""

import struct
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyshape.domains.shapes.color_names import names_for
from pyshape.errors import unknown
from pyshape.scene.vocabulary import Vocabulary

Batch = NDArray[np.void]
Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

NUMBERS = ("x", "y", "width", "height", "rotation", "shade")
OUTLINE_FIELDS = ("shape", "x", "y", "width", "height", "rotation")
OBJECT = np.dtype(
    [
        *(("shape", np.int32), ("color", np.int32), *((n, np.float64) for n in NUMBERS)),
        *(("outlined", np.float32), ("paint", np.uint32)),  # 1 or 0; 0 for a named colour
    ]
)
RGB_BITS = 0xFFFFFF
record = struct.Struct("=2i6dfI").pack  # the bytes of one OBJECT
UNKNOWN, UNSHAPED = "unknown", -1
BOX = -2
SQUARE = 0  # the first shape of every vocabulary


def concatenated(rows: Iterable[Batch]) -> Batch:
    """Many times quicker than NumPy's own, which compares the fields of every two arrays."""
    return np.frombuffer(bytearray().join([row.tobytes() for row in rows]), OBJECT)


def box_array(boxes: Iterable[Any]) -> Batch:
    return np.frombuffer(bytearray(box_records(boxes)), OBJECT)


def box_records(boxes: Iterable[Any]) -> bytes:
    return b"".join([record(SQUARE, BOX, b.x, b.y, b.width, b.height, 0, 0, 0, 0) for b in boxes])


def to_array(objects: Iterable[Any], vocabulary: Vocabulary) -> Batch:
    return np.frombuffer(bytearray(object_records(objects, vocabulary)), OBJECT)


def object_records(objects: Iterable[Any], vocabulary: Vocabulary) -> bytes:
    (shapes, _), found = positions(vocabulary), []
    for o in objects:
        color, paint = color_fields(o.color, vocabulary)
        numbers = (o.x, o.y, o.width, o.height, o.rotation, o.shade)
        if o.rgb:
            paint = (color + 1) << 24 | int(o.rgb[1:], 16)
        if o.shape == UNKNOWN and UNKNOWN not in shapes:
            found.append(record(SQUARE, color, *numbers, UNSHAPED, paint or 1))
        else:
            found.append(record(shapes[o.shape], color, *numbers, o.outlined, paint))
    return b"".join(found)


def color_fields(color: str, vocabulary: Vocabulary) -> tuple[int, int]:
    """The `color` and the `paint` for a name, or for a hex colour in its standard form."""
    _, colors = positions(vocabulary)
    if not color.startswith("#"):
        return colors[color], 0
    code = int(color[1:], 16)
    position = colors[names_for(code, vocabulary)[0]]
    return position, (position + 1) << 24 | code


def has_own_rgb(objects: Batch) -> Bools:
    return np.asarray((objects["paint"] >> 24 == objects["color"] + 1) & (objects["color"] >= 0))


@lru_cache(maxsize=64)
def positions(vocabulary: Vocabulary) -> tuple["Positions", "Positions"]:
    """Those of the shapes, and of the colours."""
    return Positions("shape", vocabulary.values["shape"]), Positions(
        "color", vocabulary.values["color"]
    )


class Positions(dict[str, int]):
    def __init__(self, kind: str, names: Iterable[str]) -> None:
        super().__init__(zip(names, count()))
        self._kind = kind

    def __missing__(self, name: str) -> int:
        raise unknown(self._kind, name, self)
