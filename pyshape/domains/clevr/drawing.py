"""A flat sketch of a CLEVR scene: squares, discs and upright bars, with a glint on metal."""

import math

from pyshape.domains.clevr.measuring import RADII
from pyshape.domains.clevr.scenes import ClevrScene
from pyshape.domains.shapes.drawing.figure import Figure, box_around
from pyshape.domains.shapes.objects import Object
from pyshape.domains.shapes.world import World

_WIDTH, _TOP_MARGIN = 480, 80  # its pictures are 480 by 320, and the sketch is square
_FOCAL_LENGTH = 1.09  # in widths of the picture
_DRAWN_AS = {"cube": ("square", 1.0), "sphere": ("circle", 1.0), "cylinder": ("rectangle", 0.72)}


def figure(scene: ClevrScene) -> Figure | None:
    """None unless it gives each object's pixels, shape, colour and size."""
    parts, rings = list[tuple[float, Object]](), []
    for values, (*_, column, row, distance) in zip(scene.given.objects, scene.numbers, strict=True):
        if math.isnan(column) or not values.keys() >= {"shape", "color", "size"}:
            return None
        x, y = (min(max(at / _WIDTH, 0), 1) for at in (column, row + _TOP_MARGIN))
        height = 2 * RADII[str(values["size"])] * _FOCAL_LENGTH / max(distance, 2)
        shape, slimness = _DRAWN_AS[str(values["shape"])]
        width = height * slimness
        parts.append((distance, Object(shape, str(values["color"]), x, y, width, height)))
        if values.get("material") == "metal":
            glint = Object("circle", "white", abs(x - width / 5), abs(y - height / 5), height / 4)
            parts.append((distance, glint))
        rings.append(box_around(x, y, width, height))
    parts.sort(key=lambda part: -part[0])
    return Figure(World([each for _, each in parts], "black"), rings=tuple(rings))
