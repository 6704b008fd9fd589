"""World files: our JSON and JSON Lines, ShapeWorld's world_model.json, and NLVR's rows."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from pyshape.domains.shapes import nlvr_format as nlvr
from pyshape.domains.shapes.fast_decoding import usual_worlds
from pyshape.domains.shapes.objects import FIELD_RANGES, Box, Object
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.domains.shapes.world import FORMAT_VERSION, World
from pyshape.errors import InputError, nearest
from pyshape.files import (
    NearMisses,
    convert,
    require_version,
    warn,
)
from pyshape.scene.given import Given, plain, read_given, scene_of_row, standard_keys
from pyshape.scene.vocabulary import Vocabulary

OPTIONAL_KEYS = ("background", "version")


class _Ours(Struct):
    objects: list[Object]
    background: str = "black"
    aspect: Any = 1.0


class _Boxes(Struct):
    boxes: list[Box] = []


class _Point(Struct):
    x: float
    y: float


class _Shape(Struct):
    name: str
    size: _Point


class _Color(Struct):
    name: str
    shade: float = 0.0


class _Entity(Struct):
    shape: _Shape
    color: _Color
    center: _Point
    rotation: float = 0.0


class _ShapeWorld(Struct):
    entities: list[_Entity]
    color: _Color | None = None


def decode_world(
    data: Any, vocabulary: Vocabulary | None, misses: NearMisses | None = None, place: str = ""
) -> World:
    """`place` is for warnings; errors get theirs from the caller."""
    if not isinstance(data, dict):
        raise InputError(f'expected a world such as {{"objects": [...]}}, got {data!r:.40}')
    usual = usual_worlds(vocabulary := vocabulary or BUILT_IN)
    with suppress(ValueError):  # not only ValidationError: a name may hold a lone surrogate
        return usual.world(msgspec.convert(data, usual.kind), vocabulary)
    data, misses = standard_keys(data), misses or NearMisses()
    if "entities" in data:
        model = convert(data, _ShapeWorld)
        misses.check(data, "color", place=place)
        for entity in (entity for entity in data["entities"] if isinstance(entity, dict)):
            misses.check(entity, "rotation", place=place)
            misses.check(entity["color"], "shade", place=place)
        return _from_shapeworld(model, vocabulary)
    if "objects" not in data and nlvr.KEY in data:
        return nlvr.from_nlvr(data, vocabulary)
    if "objects" not in data:
        if inner := scene_of_row(data):
            return decode_world(inner, vocabulary, misses, place)
        misses.check(data, "objects", place=place)
    misses.check(data, *OPTIONAL_KEYS, place=place)
    like_boxes = {key: data[key] for key in data if key != "objects" and _are_containers(data[key])}
    misses.check(like_boxes, "boxes", place=place)
    require_version(plain(data.get("version", FORMAT_VERSION)), FORMAT_VERSION, "worlds")
    given = Given()
    if vocabulary.has_given:
        misses.check(data, "relations", place=place)
        given, data["objects"] = read_given(data, vocabulary)
        given = given if given.relations or any(given.objects) else Given()
    try:
        ours = convert(data, _Ours)
    except InputError:
        data = _plain_fields(data)
        if not isinstance(data.get("objects"), list):
            raise
        objects = list(map(_plain_fields, data["objects"]))
        try:
            ours = convert(data | {"objects": objects}, _Ours)
        except InputError as error:
            if "unknown field" not in str(error) or "did you mean" in str(error):
                raise
            raise InputError(f"{error}; if a vocabulary of yours adds it, give that") from None
    boxes = read_boxes(data)
    aspect = ours.aspect if data.get("version", 1) >= 3 else 1  # before, it was the user's key
    return World(
        ours.objects,
        ours.background,
        vocabulary=vocabulary,
        boxes=boxes,
        given=given,
        aspect=aspect,
    )


def read_boxes(data: dict[str, Any]) -> list[Box]:
    """The containers of a world whose keys are standard. Before version 2, a "boxes" of another
    form, such as bounds in pixels, is a key of the user's own."""
    if data.get("boxes") is None:
        return []
    boxes = plain(data["boxes"])
    if data.get("version", 1) != 1 or _are_containers(boxes):
        fields = list(map(_plain_fields, boxes)) if isinstance(boxes, list) else boxes
        return convert({"boxes": fields}, _Boxes).boxes
    if isinstance(boxes, list) and any(isinstance(box, dict) and "x" in box for box in boxes):
        warn('the key "boxes" is ignored: a box has just x, y, width and height, from 0 to 1')
    return []


def _are_containers(value: Any) -> bool:
    return isinstance(value, list) and any(map(_is_container, value))


def _is_container(box: Any) -> bool:
    """Whether it is meant as one, even with a slip: it has no fields or units of its own."""
    if not isinstance(box, dict) or not box:
        return False
    values = map(plain, box.values())
    _, widest = FIELD_RANGES["width"]
    in_pixels = any(isinstance(value, (int, float)) and value > widest for value in values)
    return not in_pixels and all(nearest(str(key), Box.__struct_fields__) for key in box)


def _plain_fields(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: plain(value) for key, value in standard_keys(data).items()}


def _from_shapeworld(model: _ShapeWorld, vocabulary: Vocabulary | None) -> World:
    # Its sizes are half extents, its rotation is in turns, and at 0 its shapes point down.
    objects = (
        Object(
            entity.shape.name,
            entity.color.name,
            entity.center.x,
            entity.center.y,
            2 * entity.shape.size.x,
            2 * entity.shape.size.y,
            (360 * entity.rotation + 180) % 360,
            entity.color.shade,
        )
        for entity in model.entities
    )
    return World(objects, model.color.name if model.color else "black", vocabulary=vocabulary)
