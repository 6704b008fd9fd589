"""The objects and boxes of a world, and the checks of their fields."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from msgspec import Struct, structs

from pyshape.domains.shapes.arrays import (
    RGB_BITS,
    UNKNOWN,
    UNSHAPED,
    Batch,
    positions,
    record,
)
from pyshape.domains.shapes.color_names import standard_hex
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.errors import InputError
from pyshape.files import located
from pyshape.scene.vocabulary import Vocabulary

MAX_BOXES = 50


_ROUNDING = 1e-6


_ASPECTS = 0.01, 100.0


# A centre may lie off the frame, but not so far that it was surely given in pixels.
FIELD_RANGES = {
    "x": (-1.0, 2.0),
    "y": (-1.0, 2.0),
    "width": (1e-6, 4.0),
    "height": (1e-6, 4.0),
    "rotation": (-1e6, 1e6),
    "shade": (-1.0, 1.0),
}


class Object(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """One shape. Its colour is a name or "#rrggbb". Its world fills in a missing height.

    A named colour may be drawn as `rgb`, a "#rrggbb". The shape may be "unknown".
    """

    shape: str
    color: str
    x: float
    y: float
    width: float = 0.15
    height: float | None = None
    rotation: float = 0.0
    shade: float = 0.0
    outlined: bool | None = False  # a table gives None where only other objects have it
    rgb: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Its fields, without `outlined` and `rgb` unless it has them."""
        fields = structs.asdict(self)
        for name in ("outlined", "rgb"):
            if not fields[name]:
                del fields[name]
        return fields

    def __repr__(self) -> str:
        return f"Object({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"


class Box(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """An upright container, by its centre and size. It holds what has its centre in it."""

    x: float
    y: float
    width: float
    height: float


def to_objects(row: Batch, vocabulary: Vocabulary) -> list[Object]:
    shapes, colors = list(vocabulary.values["shape"]), list(vocabulary.values["color"])
    return objects_from(row.tolist(), shapes, colors)


def objects_from(records: Iterable[Any], shapes: list[str], colors: list[str]) -> list[Object]:
    """From the elements of an array as tuples. Boxes and empty slots are left out."""
    return [
        Object(
            UNKNOWN if outlined == UNSHAPED else shapes[shape],
            f"#{paint & RGB_BITS:06x}" if paint >> 24 == color + 1 else colors[color],
            x,
            y,
            width,
            height,
            rotation,
            shade,
            outlined == 1,
        )
        for shape, color, x, y, width, height, rotation, shade, outlined, paint in records
        if color >= 0
    ]


def checked_field(name: str, value: Any, vocabulary: Vocabulary) -> Any:
    """A field's value in its standard form, or an error that names the field."""
    try:
        if name == "shape":
            return UNKNOWN if value == UNKNOWN else vocabulary.value_named("shape", str(value))
        if name == "rgb" and value is None:
            return None
        if name == "rgb" or (name == "color" and str(value).strip().startswith("#")):
            if not (code := standard_hex(str(value))):
                raise InputError(f'{value!r:.40} is not a colour; write "#ff6347" or a name')
            return code
        if name == "outlined":
            if not isinstance(value, bool | np.bool_ | None):
                raise InputError(f"expected true or false, got {value!r:.40}")
            return bool(value)
        if name in ("color", "background"):
            return vocabulary.value_named("color", str(value))
        low, high = _ASPECTS if name == "aspect" else FIELD_RANGES[name]
        if not isinstance(value, (int, float, np.integer, np.floating)) or isinstance(value, bool):
            raise InputError(f"expected a number, got {value!r:.40}")
        if not low <= value <= high:
            if isinstance(value, float) and not math.isfinite(value):
                raise InputError(f"expected a finite number, got {value}")
            wanted = f"above 0 and at most {high:g}" if low > 0 else f"from {low:g} to {high:g}"
            raise InputError(f"expected a number {wanted}, got {value!r:.40}")
        return float(value)
    except InputError as error:
        raise error.at(name) from None


def checked_boxes(boxes: list[Box]) -> tuple[Box, ...]:
    if len(boxes) > MAX_BOXES:
        raise InputError(f"the world has {len(boxes):,} boxes; the limit is {MAX_BOXES}")
    checked: list[Box] = []
    for index, given in enumerate(boxes):
        with located(f"boxes[{index}]"):
            if not isinstance(given, Box):
                raise InputError(f"expected a pyshape.Box, got {type(given).__name__}")
            fields = structs.asdict(given).items()
            box = Box(*(checked_field(name, value, BUILT_IN) for name, value in fields))
            for number, other in enumerate(checked):
                across = (box.width + other.width) / 2 - abs(box.x - other.x)
                down = (box.height + other.height) / 2 - abs(box.y - other.y)
                if min(across, down) > _ROUNDING:
                    raise InputError(f"it overlaps boxes[{number}]; x and y give a box's centre")
        checked.append(box)
    return tuple(checked)


def checked_object(index: int, item: Object, vocabulary: Vocabulary) -> Object:
    if standard_records([item], vocabulary):
        return item
    with located(f"objects[{index}]"):
        if not isinstance(item, Object):
            raise InputError(f"expected a pyshape.Object, got {type(item).__name__}")
        given = structs.asdict(item)
        if item.height is None:
            del given["height"]
        fields = {name: checked_field(name, value, vocabulary) for name, value in given.items()}
    shape = vocabulary.values["shape"].get(fields["shape"])
    fields.setdefault("height", fields["width"] * (shape.aspect if shape else 1))
    return Object(**fields)


def standard_records(objects: Iterable[Object], vocabulary: Vocabulary) -> bytes | None:
    """If all pass a quick, stricter test than `checked_field`, as they nearly always do."""
    (shapes, colors), found = positions(vocabulary), []
    for item in objects:
        if type(item) is not Object:
            return None
        shape, color, x, y, width, height, turn, shade, outlined, rgb = structs.astuple(item)
        if not (
            type(x) is type(y) is type(width) is type(height) is type(turn) is type(shade) is float
            and type(outlined) is bool
            and rgb is None
            and shape in shapes
            and color in colors
            and 0.0 <= x <= 1.0
            and 0.0 <= y <= 1.0
            and 0.001 <= width <= 1.0
            and 0.001 <= height <= 1.0
            and 0.0 <= turn <= 360.0
            and -1.0 <= shade <= 1.0
        ):
            return None
        found.append(
            record(shapes[shape], colors[color], x, y, width, height, turn, shade, outlined, 0)
        )
    return b"".join(found)
