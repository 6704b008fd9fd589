"""The colour in which each object is drawn."""

from functools import lru_cache

import numpy as np

from pyshape.domains.shapes.arrays import BOX, Batch, Floats, has_own_rgb
from pyshape.scene.vocabulary import Vocabulary

LUMA = np.array([0.299, 0.587, 0.114])  # how bright each of red, green and blue looks
BOX_FILL = (0.78, 0.78, 0.78)  # white and gray both show on it


@lru_cache(maxsize=16)
def base_colors(vocabulary: Vocabulary) -> Floats:
    return np.array([color.rgb for color in vocabulary.values["color"].values()])


@lru_cache(maxsize=16)
def _paints(vocabulary: Vocabulary) -> Floats:
    """The last two rows are those of a box and of an empty slot, whose colours are negative."""
    return np.vstack([base_colors(vocabulary), BOX_FILL, BOX_FILL])


def back_to_front(objects: Batch) -> Batch:
    """Boxes lie under all objects."""
    boxes = objects["color"] == BOX
    return np.concatenate([objects[boxes], objects[~boxes]]) if boxes.any() else objects


def shaded(rgb: Floats, shades: Floats) -> Floats:
    """[shade, channel] from 0 to 1, with each share of black or white mixed in."""
    shades = shades[:, None]
    return np.asarray(rgb * (1 - np.abs(shades)) + np.maximum(shades, 0))


def fill_colors(objects: Batch, vocabulary: Vocabulary) -> Floats:
    """Each object's drawn colour, from 0 to 255."""
    rgb = _paints(vocabulary).take(objects["color"], axis=0)
    if objects["paint"].any():
        own = has_own_rgb(objects)
        rgb[own] = (objects["paint"][own, None] >> np.array([16, 8, 0]) & 255) / 255
    return 255 * shaded(rgb, objects["shade"])
