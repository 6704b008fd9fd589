"""CLEVR's scene files."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from pyshape.domains.listed import ListedScene
from pyshape.errors import InputError
from pyshape.files import convert
from pyshape.scene.domain import Records, require_evaluable
from pyshape.scene.given import Edge, Given, read_given, scene_of_row, standard_keys
from pyshape.scene.vocabulary import Vocabulary

# On the ground, as the camera sees it; then in the picture, with the distance from the camera.
NUMBERS = ("across", "forward", "column", "row", "distance")

_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Vector = tuple[_Number, _Number, _Number]
_OWN_KEYS = {"relationships", "directions", "3d_coords", "pixel_coords"}
_OPPOSITES = {"right": "left", "front": "behind"}


class _Object(Struct):
    ground: _Vector | None = msgspec.field(default=None, name="3d_coords")
    pixel_coords: _Vector | None = None


class _Scene(Struct):
    objects: list[_Object]
    directions: dict[str, _Vector] = {}
    relationships: dict[str, list[list[int]]] = {}


@dataclass(frozen=True, repr=False)
class ClevrScene(ListedScene):
    source: Mapping[str, Any] = field(default_factory=dict, compare=False)

    @property
    def names(self) -> tuple[object, ...]:
        keys = ("image_index", "image_filename")
        return tuple(self.source[key] for key in keys if key in self.source)

    def to_dict(self) -> dict[str, Any]:
        return dict(self.source)


def is_clevr(data: Any) -> bool:
    """A scene, or a file of them. One with no coordinates is known by its shapes and materials."""
    match data:
        case {"scenes": [first, *_]}:
            return is_clevr(first)
        case {"objects": [{"shape": "cube" | "sphere" | "cylinder", "material": _}, *_]}:
            return True
        case {"objects": [*objects]}:
            return any(isinstance(e, dict) and _OWN_KEYS & e.keys() for e in (data, *objects[:1]))
    return False


def unpacked(records: Records) -> Records:
    for place, record in records:
        if isinstance(record, dict) and isinstance(scenes := record.get("scenes"), list):
            yield from ((f"{place}: scenes[{at}]", scene) for at, scene in enumerate(scenes))
        else:
            yield place, record


def decode_scene(data: Any, vocabulary: Vocabulary) -> ClevrScene:
    if not isinstance(data, dict):
        raise InputError(f'expected a scene such as {{"objects": [...]}}, got {data!r:.40}')
    if "objects" not in (data := standard_keys(data)):
        if inner := scene_of_row(data):
            return decode_scene(inner, vocabulary)
        if isinstance(scenes := data.get("scenes"), list):
            if len(scenes) != 1:
                raise InputError(f"expected one scene, found {len(scenes)}; see load_worlds")
            return decode_scene(scenes[0], vocabulary)
    given, notes = read_given(data, vocabulary)
    require_evaluable(len(notes))
    scene = convert(data | {"objects": list(map(standard_keys, notes))}, _Scene)
    edges = {way: found for way in _OPPOSITES if (found := _edges(scene, way)) is not None}
    given = Given(given.objects, {**given.relations, **edges})
    return ClevrScene(given, vocabulary, tuple(notes), tuple(_numbers(scene)), data)


def _edges(scene: _Scene, way: str) -> tuple[Edge, ...] | None:
    """Each object with those that it lies that way from, if the scene lists them."""
    count, found = len(scene.objects), []
    for name, order in ((way, 1), (_OPPOSITES[way], -1)):
        if (lists := scene.relationships.get(name)) is None:
            continue
        if len(lists) != count:
            raise InputError(f"relationships.{name}: expected a list for each of {count} objects")
        pairs = [(other, own) for own, others in enumerate(lists) for other in others]
        for other, own in pairs:
            if other == own or not 0 <= other < count:
                raise InputError(f"relationships.{name}[{own}]: {other} is no other object")
        found.append(tuple((pair[::order][0], pair[::order][1]) for pair in pairs))
    return found[0] if found else None


def _numbers(scene: _Scene) -> Iterator[tuple[float, ...]]:
    unknown = (math.nan,) * 3
    axes = [scene.directions.get(way, unknown) for way in _OPPOSITES]
    for each in scene.objects:
        x, y, _ = each.ground or unknown
        yield (*(x * dx + y * dy for dx, dy, _ in axes), *(each.pixel_coords or unknown))
