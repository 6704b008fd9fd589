"""Worlds, as immutable values."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np
from msgspec import structs

from pyshape.domains.shapes.arrays import (
    OBJECT,
    UNKNOWN,
    Batch,
    Floats,
    Ints,
    box_records,
    object_records,
    positions,
)
from pyshape.domains.shapes.objects import (
    Box,
    Object,
    checked_boxes,
    checked_field,
    checked_object,
    standard_records,
    to_objects,
)
from pyshape.domains.shapes.words import BUILT_IN, LATER_VALUES
from pyshape.errors import InputError
from pyshape.scene.domain import MAX_EVALUATED, Domain, Scene, domain_named
from pyshape.scene.given import Given
from pyshape.scene.vocabulary import Vocabulary

FORMAT_VERSION = 3  # 2 added boxes; 3 outlines, more colours and shapes, and what pictures need
MAX_STORED_OBJECTS = 2000  # to read, draw or cluster
_SHOWN_IN_NOTEBOOK = 100
_NOTHING_GIVEN = Given()
_WORDS = OBJECT.itemsize // 4
_PAINT_AT = _WORDS - 1  # among the 32-bit words of a record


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
        records = standard_records(checked, vocabulary)
        if records is None:
            checked = tuple(checked_object(*entry, vocabulary) for entry in enumerate(checked))
            records = object_records(checked, vocabulary)
        if background not in vocabulary.values["color"]:
            background = checked_field("background", background, vocabulary)
        boxes = checked_boxes(list(boxes)) if boxes else ()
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

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A packed world is sent to other processes as it is."""
        try:
            object.__getattribute__(self, "objects")
        except AttributeError:
            return packed_world, (self._records, self.background, self.vocabulary)
        return object.__reduce_ex__(self, protocol)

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
