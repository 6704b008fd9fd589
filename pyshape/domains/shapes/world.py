"""Worlds and their objects, as immutable values."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np
from msgspec import Struct, structs

from pyshape.domains.shapes.arrays import (
    OBJECT,
    RGB_BITS,
    UNKNOWN,
    UNSHAPED,
    Batch,
    Floats,
    Ints,
    box_records,
    object_records,
    positions,
    record,
)
from pyshape.domains.shapes.color_names import standard_hex
from pyshape.domains.shapes.words import BUILT_IN, LATER_VALUES
from pyshape.errors import InputError
from pyshape.files import located
from pyshape.scene.domain import MAX_EVALUATED, Domain, Scene, domain_named
from pyshape.scene.given import Given
from pyshape.scene.vocabulary import Vocabulary

FORMAT_VERSION = 3  # 2 added boxes; 3 outlines, more colours and shapes, and what pictures need
MAX_BOXES = 50
MAX_STORED_OBJECTS = 2000  # to read, draw or cluster
_SHOWN_IN_NOTEBOOK = 100
_ROUNDING = 1e-6
_ASPECTS = 0.01, 100.0
_NOTHING_GIVEN = Given()
_WORDS = OBJECT.itemsize // 4
_PAINT_AT = _WORDS - 1  # among the 32-bit words of a record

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
        fields = structs.asdict(self).items()
        return {name: value for name, value in fields if value or name not in ("outlined", "rgb")}

    def __repr__(self) -> str:
        return f"Object({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"


class Box(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """An upright container, by its centre and size. It holds what has its centre in it."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True, init=False, repr=False)
class World(Scene):
    """Objects in the unit square, back to front. Any boxes are numbered after them.

    A frame whose `aspect`, its height over its width, is not 1 lies in the middle of that square.
    """

    objects: tuple[Object, ...]
    background: str
    vocabulary: Vocabulary = field(compare=False, repr=False)
    boxes: tuple[Box, ...]
    given: Given  # the attributes and relations that the user's vocabulary adds
    aspect: float
    # Its objects and boxes as the bytes of an array, so that a batch of worlds is one join.
    _records: bytes = field(init=False, compare=False, repr=False)

    def __init__(
        self,
        objects: Iterable[Object] = (),
        background: str = "black",
        *,
        vocabulary: Vocabulary | None = None,
        boxes: Iterable[Box] = (),
        given: Given = _NOTHING_GIVEN,
        aspect: float = 1.0,
    ) -> None:
        vocabulary = vocabulary or BUILT_IN
        checked = tuple(objects)
        if len(checked) > MAX_STORED_OBJECTS:
            limits = f"{MAX_STORED_OBJECTS:,} to draw or cluster, and {MAX_EVALUATED} otherwise"
            raise InputError(f"the world has {len(checked):,} objects; the limit is {limits}")
        records = _standard_records(checked, vocabulary)
        if records is None:
            checked = tuple(_completed(*entry, vocabulary) for entry in enumerate(checked))
            records = object_records(checked, vocabulary)
        if background not in vocabulary.values["color"]:
            background = checked_field("background", background, vocabulary)
        boxes = _checked_boxes(list(boxes)) if boxes else ()
        object.__setattr__(self, "objects", checked)
        object.__setattr__(self, "background", background)
        object.__setattr__(self, "vocabulary", vocabulary)
        object.__setattr__(self, "boxes", boxes)
        object.__setattr__(self, "given", given)
        object.__setattr__(
            self, "aspect", 1.0 if aspect == 1 else checked_field("aspect", aspect, vocabulary)
        )
        object.__setattr__(self, "_records", records + box_records(boxes) if boxes else records)

    if not TYPE_CHECKING:  # which would then allow any attribute

        def __getattr__(self, name):
            """A packed world makes its objects when they are first asked for."""
            if name != "objects":
                return object.__getattribute__(self, name)
            objects = to_objects(np.frombuffer(self._records, OBJECT), self.vocabulary)
            object.__setattr__(self, name, tuple(objects))
            return self.objects

    def __repr__(self) -> str:
        boxes = f", boxes={self.boxes!r}" if self.boxes else ""
        return f"World(objects={self.objects!r}, background={self.background!r}{boxes})"

    @property
    def domain(self) -> Domain:
        domain: Any = domain_named("boxes" if self.boxes else "shapes")
        is_painted = any(memoryview(self._records).cast("I")[_PAINT_AT::_WORDS])
        return cast(Domain, domain.with_doubts if is_painted else domain)

    @property
    def size(self) -> int:
        """The number of objects and boxes."""
        return len(self._records) // OBJECT.itemsize

    def to_dict(self) -> dict[str, Any]:
        """The world in the oldest file format that can hold it, with every field."""
        objects = [item.to_dict() for item in self.objects]
        for fields, values in zip(objects, self.given.objects, strict=False):
            fields.update(values)
        data = {"version": 1, "background": self.background, "objects": objects}
        if self.boxes:
            data |= {"version": 2, "boxes": list(map(structs.asdict, self.boxes))}
        if self.aspect != 1:
            data |= {"version": 3, "aspect": self.aspect}
        if self._needs_version_3():
            data["version"] = 3
        return data | self.given.relations_as_json()

    def _needs_version_3(self) -> bool:
        names = {self.background, *(name for o in self.objects for name in (o.shape, o.color))}
        is_later = (o.outlined or o.rgb or o.color[0] == "#" for o in self.objects)
        later_names = (not self.vocabulary.words[name].is_own for name in names & LATER_VALUES)
        return any(is_later) or any(later_names) or UNKNOWN in names

    def _repr_png_(self) -> bytes | None:
        return Worlds([self])._repr_png_()


class SeenWorld(World):
    """One that was read from a picture. `thumbnail` is a small array of that."""

    is_seen = True
    thumbnail: Any
    file_name: str

    def __init__(self, world: World, thumbnail: Any, file_name: str) -> None:
        for name in World.__slots__:
            object.__setattr__(self, name, getattr(world, name))
        object.__setattr__(self, "thumbnail", thumbnail)
        object.__setattr__(self, "file_name", file_name)

    @property
    def names(self) -> tuple[object, ...]:
        return (self.file_name,) if self.file_name else ()

    def __reduce__(self) -> Any:
        own: Any = {"vocabulary": self.vocabulary, "boxes": self.boxes, "aspect": self.aspect}
        return SeenWorld, (
            World(self.objects, self.background, **own),
            self.thumbnail,
            self.file_name,
        )


def packed_world(records: bytes, background: str, vocabulary: Vocabulary) -> World:
    """From the records of objects that have been checked. Evaluating it needs no more."""
    world, assign = object.__new__(World), object.__setattr__
    assign(world, "background", background)
    assign(world, "vocabulary", vocabulary)
    assign(world, "boxes", ())
    assign(world, "given", _NOTHING_GIVEN)
    assign(world, "aspect", 1.0)
    assign(world, "_records", records)
    return world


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


class Table(NamedTuple):
    """Many worlds as arrays."""

    vocabulary: Vocabulary
    objects: Batch  # those of each world and then its boxes, one world after another
    starts: Ints
    sizes: Ints
    backgrounds: Ints
    aspects: Floats


class Worlds(tuple[World, ...]):
    """A sequence of worlds. A notebook shows the first 100 as a contact sheet."""

    _table: Table | None = None

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Worlds(found) if isinstance(index, slice) else found

    def _repr_png_(self) -> bytes | None:
        from pyshape.domains.shapes.drawing.sheets import preview  # Pillow is slow to import

        shown = [
            (world_array(world, world.vocabulary), world.background, world.vocabulary)
            for world in self[:_SHOWN_IN_NOTEBOOK]
        ]
        return preview(shown) if shown else None


def with_table(worlds: Iterable[World], vocabulary: Vocabulary) -> Worlds:
    """Worlds of this vocabulary that keep their table, so that no evaluation visits each one."""
    found = Worlds(worlds)
    found._table = table_of(found, vocabulary)
    return found


def kept_table(worlds: object) -> Table | None:
    return worlds._table if isinstance(worlds, Worlds) else None


def table_of(worlds: Sequence[World], vocabulary: Vocabulary) -> Table:
    if (kept := kept_table(worlds)) and kept.vocabulary is vocabulary:
        return kept
    records, (_, colors) = records_of(worlds, vocabulary), positions(vocabulary)
    sizes = np.fromiter(map(len, records), np.intp, len(records)) // OBJECT.itemsize
    backgrounds = np.array([colors[world.background] for world in worlds], np.intp)
    objects = np.frombuffer(b"".join(records), OBJECT)
    aspects = np.array([world.aspect for world in worlds])
    return Table(vocabulary, objects, sizes.cumsum() - sizes, sizes, backgrounds, aspects)


def records_of(worlds: Iterable[World], vocabulary: Vocabulary) -> list[bytes]:
    """For each world, the bytes of an array of its objects and then its boxes."""
    return [
        world._records
        if world.vocabulary is vocabulary
        else object_records(world.objects, vocabulary) + box_records(world.boxes)
        for world in worlds
    ]


def world_array(world: World, vocabulary: Vocabulary) -> Batch:
    return np.frombuffer(bytearray(records_of([world], vocabulary)[0]), OBJECT)


def require_shapes(scene: object, purpose: str) -> None:
    if not isinstance(scene, World):
        raise InputError(f"only a world of shapes can {purpose}")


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
        if not isinstance(value, int | float | np.integer | np.floating) or isinstance(value, bool):
            raise InputError(f"expected a number, got {value!r:.40}")
        if not low <= value <= high:
            if isinstance(value, float) and not math.isfinite(value):
                raise InputError(f"expected a finite number, got {value}")
            wanted = f"above 0 and at most {high:g}" if low > 0 else f"from {low:g} to {high:g}"
            raise InputError(f"expected a number {wanted}, got {value!r:.40}")
        return float(value)
    except InputError as error:
        raise error.at(name) from None


def _checked_boxes(boxes: list[Box]) -> tuple[Box, ...]:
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


def _completed(index: int, item: Object, vocabulary: Vocabulary) -> Object:
    if _standard_records([item], vocabulary):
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


def _standard_records(objects: Iterable[Object], vocabulary: Vocabulary) -> bytes | None:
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
