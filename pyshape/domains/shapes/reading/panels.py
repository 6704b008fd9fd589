"""NLVR's pictures, whose light panels are boxes."""

import cv2
import numpy as np

from pyshape.domains.shapes.nlvr_format import KEY, from_nlvr
from pyshape.domains.shapes.objects import Object
from pyshape.domains.shapes.reading.pixels import Pixels
from pyshape.domains.shapes.world import World
from pyshape.errors import InputError
from pyshape.scene.vocabulary import Vocabulary

_WALL = 128  # the gray between the panels


def panels_in(pixels: Pixels) -> list[Pixels]:
    """From left to right; none if there are not several."""
    is_panel = (np.abs(pixels.astype(np.int16) - _WALL).max(axis=2) > 30).view(np.uint8)
    _, _, stats, _ = cv2.connectedComponentsWithStats(is_panel)
    boxes = sorted(box for *box, area in stats[1:].tolist() if area > is_panel.size / 50)
    panels = [np.ascontiguousarray(pixels[y : y + h, x : x + w]) for x, y, w, h in boxes]
    return panels if len(panels) > 1 else []


def with_boxes(contents: list[list[Object]], vocabulary: Vocabulary) -> World:
    """As NLVR's own scene of them would be, whose items lie on whole hundredths of a panel."""

    def item(seen: Object) -> dict[str, object]:
        if seen.shape not in ("circle", "square", "triangle"):
            raise InputError("a panel holds something that is no circle, square or triangle")
        size = max(1, round(100 * seen.width))
        x, y = (min(max(round(100 * at - size / 2), 0), 100 - size) for at in (seen.x, seen.y))
        return {"type": seen.shape, "color": seen.color, "x_loc": x, "y_loc": y, "size": size}

    return from_nlvr({KEY: [list(map(item, objects)) for objects in contents]}, vocabulary)
