"""The world that a picture shows: its shapes by name, with their places and colours."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

from pyshape.domains.shapes.arrays import UNKNOWN
from pyshape.domains.shapes.color_names import names_for
from pyshape.domains.shapes.layout.sampling import MAX_SHADE
from pyshape.domains.shapes.objects import Object
from pyshape.domains.shapes.reading.borders import fills_of
from pyshape.domains.shapes.reading.corners import named_by_corners
from pyshape.domains.shapes.reading.fitting import Fit
from pyshape.domains.shapes.reading.layers import Layers, Seen, with_holes
from pyshape.domains.shapes.reading.panels import panels_in, with_boxes
from pyshape.domains.shapes.reading.pixels import Pixels
from pyshape.domains.shapes.reading.regions import regions_of
from pyshape.domains.shapes.reading.templates import Templates, templates_of
from pyshape.domains.shapes.world import SeenWorld, World
from pyshape.scene.vocabulary import Vocabulary

_ELONGATED = 1.15  # a longer square is a rectangle, and a longer circle an ellipse
_LINE = 14  # widths in its length; no template fits what is so thin
_BACKDROP = 0.85  # of the picture
_THUMBNAIL = 256


def world_of(pixels: Pixels, vocabulary: Vocabulary, file_name: str = "") -> World:
    height, width, _ = pixels.shape
    if vocabulary.habits.panels == "boxes" and (panels := panels_in(pixels)):
        templates = templates_of(vocabulary, ("circle", "square", "triangle"))
        contents = [_objects(panel, vocabulary, templates, is_framed=True)[0] for panel in panels]
        world = with_boxes(contents, vocabulary)
    else:
        objects, background = _objects(pixels, vocabulary, templates_of(vocabulary))
        world = World(objects, background, vocabulary=vocabulary, aspect=round(height / width, 4))
    step = -(-max(width, height) // _THUMBNAIL)
    size = -(-width // step), -(-height // step)
    return SeenWorld(world, cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), file_name)


def _objects(
    pixels: Pixels, vocabulary: Vocabulary, templates: Templates, is_framed: bool = False
) -> tuple[list[Object], str]:
    height, width, _ = pixels.shape
    fills = fills_of(regions_of(pixels))
    shapes = with_holes(Layers(fills, templates, is_framed).back_to_front(), fills)
    background = fills.regions.colors[fills.background]
    if shapes and shapes[0].outline.area > _BACKDROP * width * height:
        backdrop = shapes.pop(0)
        background = background if backdrop.is_hollow else backdrop.color
    side, middle = max(width, height), complex(width + 1, height + 1) / 2  # labels have a margin
    objects = []
    for seen in _without_text(shapes):
        name, centre, size, turn = _pose(seen, vocabulary)
        centre, size = (centre - middle) / side + (0.5 + 0.5j), size / side
        place = (min(max(each, -1), 2) for each in (centre.real, centre.imag))
        extent = (min(max(each, 0.001), 4) for each in (size.real, size.imag))
        x, y, across, down = (round(float(each), 4) for each in (*place, *extent))
        is_ring = name == "circle" and 0 < seen.hole < 0.8 and "ring" in vocabulary.values["shape"]
        color, shade, rgb = _color(seen.color, vocabulary)
        is_outlined = (seen.is_hollow or seen.hole > 0) and not is_ring and name != UNKNOWN
        rotation = round(float(turn), 1) % 360
        name = "ring" if is_ring else name
        objects.append(Object(name, color, x, y, across, down, rotation, shade, is_outlined, rgb))
    return objects, _color(background, vocabulary)[0]


def _color(rgb: Any, vocabulary: Vocabulary) -> tuple[str, float, str | None]:
    """A name, and its shade if the colour is just that; or else its own RGB."""
    code = int.from_bytes(bytes(round(channel) for channel in rgb))
    likeliest, colors = names_for(code, vocabulary)[0], vocabulary.values["color"]
    for name in (likeliest, *(name for name, each in colors.items() if each.sampled)):
        own = 255 * np.array(colors[name].rgb)
        for way in (-own, 255 - own):
            share = float(np.clip((rgb - own) @ way / max(way @ way, 1), 0, 1))
            is_allowed = share <= (0.7 if name == likeliest else MAX_SHADE + 0.01)
            if is_allowed and np.abs(own + share * way - rgb).max() <= 1.5:
                return name, round(share * float(np.sign(way.sum())), 3) + 0.0, None
    return likeliest, 0.0, f"#{code:06x}"


def _pose(seen: Seen, vocabulary: Vocabulary) -> tuple[str, complex, complex, float]:
    """Its name, its centre, its width + height i, and its turn in degrees."""
    if not seen.fit and (named := named_by_corners(seen.outline)):
        way = np.exp(1j * named[1])
        upright = seen.outline.points / way
        low, high = (complex(f(upright.real), f(upright.imag)) for f in (np.min, np.max))
        return named[0], (low + high) / 2 * way, high - low, np.degrees(named[1])
    (x, y), sides, turn = cv2.minAreaRect(seen.outline.polygon)
    is_line = max(sides) > _LINE * min(sides) and seen.outline.area > 0.85 * sides[0] * sides[1]
    if is_line or not seen.fit:
        sides, turn = (sides, turn) if abs(turn) <= 45 else (sides[::-1], turn - np.sign(turn) * 90)
        return "rectangle" if is_line else UNKNOWN, complex(x, y), complex(*sides), turn
    poses = list(_poses(seen.fit))
    _, name, centre, size, turn = min(poses, key=lambda p: max(p[0], 0.04) + abs(p[4]) / 3e3)
    is_long = max(size.real / size.imag, size.imag / size.real) > _ELONGATED
    if name in ("circle", "square") and is_long:
        name = "ellipse" if name == "circle" else "rectangle"
    elif name in ("circle", "square"):
        size, turn = (size.real * size.imag) ** 0.5 * (1 + 1j), turn * (name == "square")
    is_known = name in vocabulary.values["shape"] and not seen.fit.is_tied
    return name if is_known else UNKNOWN, centre, size, turn


def _poses(fit: Fit) -> Iterator[tuple[float, str, complex, complex, float]]:
    """Each way to say it in our terms, which have no shear, after the shear that is left over."""
    template, name = fit.template, fit.template.name
    low, high = (complex(f(template.corners.real), f(template.corners.imag)) for f in (min, max))
    options = [(name, 2 * np.pi * step / template.turns, 1.0) for step in range(template.turns)]
    if not template.turns:  # a disc, along the axes of its stretch
        axis = np.angle(fit.a * fit.b) / 2
        options = [(name, axis + step * np.pi / 2, 1.0) for step in range(4)]
    if name == "square" and abs((fit.b / np.conj(fit.a)).imag) > 0.04:
        options += [("diamond", (step + 0.5) * np.pi / 2, 2**0.5) for step in range(4)]
    for name, angle, scale in options:
        turn, centre = np.exp(1j * angle), fit.placed(np.exp(1j * angle) * (low + high) / 2)
        across = fit.placed(turn * scale * (high - low).real) - fit.placed(0)
        down = fit.placed(turn * scale * 1j * (high - low).imag) - fit.placed(0)
        slant = down / across * abs(across)
        size = complex(abs(across), max(abs(slant.imag), 1e-6))
        yield (
            abs(slant.real) / abs(slant),
            name,
            complex(centre),
            size,
            float(np.degrees(np.angle(across))),
        )


def _without_text(shapes: list[Seen]) -> list[Seen]:
    """Letters are small, of one colour and close in a line, and most are like no shape."""
    if sum(each.is_unknown for each in shapes) < 2:
        return shapes
    boxes = {each: tuple(cv2.boundingRect(each.outline.polygon)) for each in shapes}
    lines: list[list[Seen]] = []
    for seen in sorted(shapes, key=boxes.__getitem__):
        left, top, _, height = boxes[seen]
        for line in lines:
            before, above, width, _ = boxes[line[-1]]
            tallest = max(height, *(boxes[each][3] for each in line))
            is_level = abs(top - above) < 0.8 * tallest and 4 * boxes[line[0]][3] > tallest
            is_alike = np.abs(seen.color - line[0].color).max() < 90
            if is_level and is_alike and -0.3 * tallest < left - before - width < 0.7 * tallest:
                line.append(seen)
                break
        else:
            lines.append([seen])
    texts = (
        line
        for line in lines
        if len(line) > 2 and 5 * sum(e.is_unknown for e in line) >= 2 * len(line)
    )
    letters = [boxes[each] for line in texts for each in line]

    def is_in_letter(seen: Seen) -> bool:
        x, y, width, height = boxes[seen]
        return any(
            a <= x and b <= y and x + width <= a + w and y + height <= b + h
            for a, b, w, h in letters
        )

    return [each for each in shapes if not is_in_letter(each)]
