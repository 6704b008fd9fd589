"""The objects of --given, whose fields are pinned wholly or in part.

Pins are kept like objects, with -1 or NaN in each field that is free.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from msgspec import structs
from numpy.random import Generator

from pyshape.domains.loading import world_from_dict
from pyshape.domains.shapes.arrays import color_fields
from pyshape.domains.shapes.batch import EMPTY, Batch, Bools, empty_batch
from pyshape.domains.shapes.color_names import names_for
from pyshape.domains.shapes.formats import OPTIONAL_KEYS, read_boxes
from pyshape.domains.shapes.nlvr_format import KEY as NLVR_KEY
from pyshape.domains.shapes.objects import Object, checked_field
from pyshape.domains.shapes.world import FORMAT_VERSION, World
from pyshape.errors import InputError, unknown
from pyshape.files import NearMisses, located, require_version
from pyshape.scene.domain import MAX_OBJECTS
from pyshape.scene.given import Given, read_given, standard_keys
from pyshape.scene.vocabulary import Vocabulary

GivenWorld = World | Mapping[str, Any] | Iterable[Object | Mapping[str, Any]] | None

FIELDS = tuple(name for name in Object.__struct_fields__ if name != "rgb")
NO_PINS = empty_batch(1, 0)[0]


def split_listed(given: GivenWorld, vocabulary: Vocabulary) -> tuple[GivenWorld, Given]:
    """The world without what it lists by name, and that."""
    if given is None or not vocabulary.has_given:
        return given, Given()
    data = given.to_dict() if isinstance(given, World) else given
    if not isinstance(data, Mapping):
        data = {"objects": [o.to_dict() if isinstance(o, Object) else o for o in data]}
    if "objects" not in (data := standard_keys(dict(data))):
        return data, Given()
    listed, objects = read_given(data, vocabulary)
    return data | {"objects": objects}, listed


def given_first(pins: Batch, objects: Batch) -> list[int]:
    """A slot for each object: the first ones for those that fit the pins, in their order."""
    slots, fitted = [], 0
    for index in range(len(objects)):
        pinned = objects[[index]]
        if fitted < len(pins):
            impose(pins[[fitted]], pinned)
        fits = fitted < len(pins) and bool(pinned == objects[index])
        slots.append(fitted if fits else len(pins) + index - fitted)
        fitted += fits
    return slots


def read_pins(given: GivenWorld, vocabulary: Vocabulary) -> tuple[Batch, str | None]:
    """The pins, and the background if one is given."""
    background = None
    if isinstance(given, Mapping) and "entities" in standard_keys(dict(given)):
        given = world_from_dict(dict(given), vocabulary=vocabulary)
    if isinstance(given, World):
        given = given.to_dict() | {"objects": list(given.objects)}
    if isinstance(given, Mapping):
        data = standard_keys(dict(given))
        if read_boxes(data) or NLVR_KEY in data:
            raise InputError("this world has boxes, and --given cannot take them")
        NearMisses().check(data, *OPTIONAL_KEYS)
        require_version(data.get("version", FORMAT_VERSION), FORMAT_VERSION, "worlds")
        if "background" in data:
            background = checked_field("background", data["background"], vocabulary)
        given = data.get("objects")
        if not isinstance(given, list):
            raise InputError('expected a world such as {"objects": [{"shape": "square"}]}')
    items = list(given or ())
    if len(items) > MAX_OBJECTS:
        raise InputError(f"{len(items):,} objects are given; the limit is {MAX_OBJECTS}")
    pins = empty_batch(1, len(items))[0]
    for index, item in enumerate(items):
        with located(f"objects[{index}]"):
            for field, value in _fields(item).items():
                value = checked_field(field, value, vocabulary)
                if field == "shape" and value not in vocabulary.values[field]:
                    raise InputError("shape: one that is unknown cannot be given")
                if field == "shape":
                    value = list(vocabulary.values[field]).index(value)
                elif field == "color":
                    _require_one_name(value, vocabulary)
                    value, pins["paint"][index] = color_fields(value, vocabulary)
                pins[field][index] = value
    return pins, background


def _require_one_name(color: str, vocabulary: Vocabulary) -> None:
    """Searches give each object one colour."""
    if color.startswith("#") and len(names := names_for(int(color[1:], 16), vocabulary)) > 1:
        raise InputError(f"color: {color} may be {' or '.join(names)}; give a plainer one")


def _fields(item: object) -> dict[str, Any]:
    fields = structs.asdict(item) if isinstance(item, Object) else standard_keys(item)
    if not isinstance(fields, dict):
        raise InputError(f"expected an object's fields, got {item!r:.40}")
    for field in fields.keys() - {*FIELDS, "rgb"}:
        raise unknown("field", field, FIELDS)
    return {
        field: value for field, value in fields.items() if field in FIELDS and value is not None
    }


def pinned_fields(pins: Batch) -> dict[str, Bools]:
    return {
        field: pins[field] >= 0 if field in ("shape", "color") else ~np.isnan(pins[field])
        for field in FIELDS
    }


def impose(pins: Batch, objects: Batch) -> None:
    """Overwrite the pinned fields. Where only width or height is pinned, the other follows."""
    pinned = {
        name: np.broadcast_to(mask, objects.shape) for name, mask in pinned_fields(pins).items()
    }
    for side, other in (("width", "height"), ("height", "width")):
        scaled = (objects[other] * pins[side] / objects[side]).round(6)
        objects[other] = np.where(pinned[side] & ~pinned[other], scaled, objects[other])
    for field, mask in pinned.items():
        objects[field] = np.where(mask, pins[field], objects[field])
    objects["paint"] = np.where(pinned["color"], pins["paint"], objects["paint"])


def filled_in(pins: Batch) -> Batch:
    """The pins with arbitrary values in their free fields, so that they can be measured."""
    objects = np.full(pins.shape, np.array((0, 0, 0.5, 0.5, 0.1, 0.1, 0, 0, 0, 0), EMPTY.dtype))
    impose(pins, objects)
    return objects


def placed(pins: Batch, worlds: int, slots: int, among: int, rng: Generator) -> Batch:
    """[world, slot]: the pins in their order, spread at random over the first `among` slots."""
    spread = empty_batch(worlds, slots)
    if len(pins):
        chosen = np.sort(rng.random((worlds, among)).argsort(axis=1)[:, : len(pins)], axis=1)
        spread[np.arange(worlds)[:, None], chosen] = pins
    return spread
