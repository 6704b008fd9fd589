"""Boxes and their labels, over the photograph if there is one."""

import colorsys
import zlib

from pyshape.domains.detections.labels import KIND
from pyshape.domains.detections.scenes import NUMBERS, Photograph
from pyshape.domains.shapes.drawing.figure import Backdrop, Figure, Label, Line, Ring
from pyshape.domains.shapes.margins import usual_margins
from pyshape.domains.shapes.world import World

_LABEL_HEIGHT = 0.04
_FRAME_COLOR = "#404040"


def figure(scene: Photograph) -> Figure:
    """The picture lies in the middle of the square. Boxes that are dropped are left out."""
    width, height = (
        scene.source.get(side) or max((box[2 + axis] for box in scene.boxes_drawn), default=1) or 1
        for axis, side in enumerate(("width", "height"))
    )
    side, has_size = max(width, height), bool(scene.source.get("width"))
    corner = ((1 - width / side) / 2, (1 - height / side) / 2) if has_size else (0, 0)
    frame = *corner, width / side, height / side

    def outline(left: float, top: float, right: float, bottom: float) -> Ring:
        left, right = (frame[0] + min(max(x, 0), width) / side for x in (left, right))
        top, bottom = (frame[1] + min(max(y, 0), height) / side for y in (top, bottom))
        points = ((left, top), (right, top), (right, bottom), (left, bottom))
        return Ring(points, (left + right) / 2, (top + bottom) / 2)

    rings, margins = [outline(*box) for box in scene.boxes_drawn], usual_margins(scene.vocabulary)
    whole = outline(0, 0, width, height).points
    lines, labels = [Line((*whole, whole[0]), _FRAME_COLOR)] * has_size, []
    for ring, values, numbers in zip(rings, scene.given.objects, scene.numbers, strict=False):
        score, copy = (numbers[NUMBERS.index(name)] for name in ("score", "copy"))
        if score >= margins.detected and copy <= margins.copy:
            kind = scene.vocabulary.written(str(values[KIND]))
            text = kind + "?" * (score < margins.confident)
            lines.append(Line((*ring.points, ring.points[0]), _color(kind)))
            top = min(ring.points[0][1] + 0.7 * _LABEL_HEIGHT, 1 - _LABEL_HEIGHT)
            labels.append(Label(ring.x, top, text, _LABEL_HEIGHT))
    folder, stem = (scene.path.parent, scene.path.stem) if scene.path else (None, "")
    name = str(scene.names[-1]) if scene.names else stem
    backdrop = Backdrop(name, folder, frame if has_size else None, side) if name else None
    return Figure(World([], "black"), tuple(lines), tuple(labels), tuple(rings), backdrop)


def _color(kind: str) -> str:
    """The same for a kind in every picture."""
    rgb = colorsys.hsv_to_rgb(zlib.crc32(kind.encode()) % 360 / 360, 0.7, 1)
    return "#" + bytes(round(255 * channel) for channel in rgb).hex()
