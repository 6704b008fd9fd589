"""Random captions and worlds, with boxes and without, and the plain evaluator's verdicts."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from plain import Reading
from plain_boxes import BoxReading
from random_captions import BoxCaptions, TangledCaptions, random_captions
from random_worlds import random_boxed_worlds, random_worlds
from support import caption_of


@dataclass(frozen=True, eq=False)
class Cases:
    captions: list
    worlds: list
    evaluator: type

    def table(self, captions, worlds, reading, margins=None):
        readings = [self.evaluator(world, margins, reading=reading) for world in worlds]
        return np.array([[each.truth(c.root) for each in readings] for c in captions])


@cache
def expected(cases, reading):
    return cases.table(cases.captions, cases.worlds, reading)


def _without_boxes():
    maker = TangledCaptions(3)
    tangled = [caption_of(maker.sentence(1)) for _ in range(20)]
    captions = random_captions(55, 1, wide=True) + tangled
    return Cases(captions, random_worlds(16, seed=2, wide=True), Reading)


def _with_boxes():
    """The last three worlds have none. Worlds of like size share their circuits, which is quick."""
    maker = BoxCaptions(2, most_names=1)
    captions = [caption_of(maker.sentence(index % 2)) for index in range(24)]
    boxed = [world for world in random_boxed_worlds(120, seed=1) if 6 < world.size <= 8][:12]
    bare = random_worlds(3, seed=1, objects=(7, 8), wide=True)
    return Cases(captions, boxed + bare, BoxReading)


LOOSE, BOXED = _without_boxes(), _with_boxes()
