"""NLVR's scenes: a list of items for each box, in whole units of which a box has 100."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from pyshape.domains.shapes.geometry.boxes import arranged
from pyshape.domains.shapes.objects import MAX_BOXES, Object
from pyshape.domains.shapes.world import World
from pyshape.files import convert
from pyshape.scene.vocabulary import Vocabulary

KEY = "structured_rep"
_UNITS = 100
_BLUE = "#0099ff"
_Place = Annotated[float, Meta(ge=0, lt=_UNITS)]


class _Item(Struct):
    type: str
    color: str
    x_loc: _Place  # of its top left corner
    y_loc: _Place
    size: Annotated[float, Meta(gt=0, le=_UNITS)]


class _Row(Struct):
    structured_rep: Annotated[list[list[_Item]], Meta(max_length=MAX_BOXES)]


def from_nlvr(row: dict[str, Any], vocabulary: Vocabulary | None) -> World:
    scene = convert(row, _Row).structured_rep
    boxes, objects = arranged(len(scene)), []
    for box, items in zip(boxes, scene, strict=True):
        unit = box.width / _UNITS
        for item in items:
            x = box.x + (item.x_loc + (item.size - _UNITS) / 2) * unit
            y = box.y + (item.y_loc + (item.size - _UNITS) / 2) * unit
            color = "blue" if item.color.lower() == _BLUE else item.color
            x, y, side = (round(value, 9) for value in (x, y, item.size * unit))
            objects.append(Object(item.type, color, x, y, side, side))
    return World(objects, "gray", vocabulary=vocabulary, boxes=boxes)
