"""Worlds written just as we write them, which msgspec checks with no work in Python.

Anything else is left to the longer way in formats.py, which mends it or says what is wrong.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec

from pyshape.domains.shapes.arrays import positions, record
from pyshape.domains.shapes.objects import FIELD_RANGES, Object
from pyshape.domains.shapes.world import MAX_STORED_OBJECTS, World, packed_world
from pyshape.scene.vocabulary import Vocabulary


class UsualWorlds:
    """`kind` is a type to decode into, alone or as a field. `world` takes what was decoded."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        literal: Any = Literal
        color = literal[tuple(vocabulary.values["color"])]
        kinds = {"shape": literal[tuple(vocabulary.values["shape"])], "color": color}
        for name, (low, high) in FIELD_RANGES.items():
            kinds[name] = Annotated[float, msgspec.Meta(ge=low, le=high)]
        kinds["height"] |= None
        kinds["outlined"] = bool
        fields: list[Any] = [
            (field.name, kinds[field.name], field.default)
            for field in msgspec.structs.fields(Object)
            if field.name in kinds
        ]
        objects: Any = list[_struct(fields)]  # type: ignore[misc]
        self.kind = _struct(
            [
                ("objects", Annotated[objects, msgspec.Meta(max_length=MAX_STORED_OBJECTS)]),
                ("background", color, "black"),
                ("version", Literal[1, 3], 1),
            ]
        )
        self._shapes, self._colors = map(dict, positions(vocabulary))
        self._aspects = {name: shape.aspect for name, shape in vocabulary.values["shape"].items()}
        self.decode: Callable[[str], Any] = msgspec.json.Decoder(self.kind).decode

    def world(self, decoded: Any, vocabulary: Vocabulary) -> World:
        """Equal vocabularies share one of these, and a world keeps the very one it was given."""
        shapes, colors, aspects = self._shapes, self._colors, self._aspects
        records = [
            record(
                shapes[o.shape],
                colors[o.color],
                o.x,
                o.y,
                o.width,
                o.height or o.width * aspects[o.shape],
                o.rotation,
                o.shade,
                o.outlined,
                0,
            )
            for o in decoded.objects
        ]
        return packed_world(b"".join(records), decoded.background, vocabulary)


def _struct(fields: list[Any]) -> Any:
    return msgspec.defstruct("Usual", fields, gc=False, forbid_unknown_fields=True)


usual_worlds = lru_cache(maxsize=16)(UsualWorlds)
