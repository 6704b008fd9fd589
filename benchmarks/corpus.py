"""The captions and worlds that the benchmarks run on."""

import gzip
import json
import random
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from msgspec import structs

from pyshape.domains.loading import world_from_dict
from pyshape.domains.shapes.objects import Object
from pyshape.domains.shapes.world import World

_NUDGE = 0.005


def read(corpus: Path, name: str) -> tuple[list[str], list[World]]:
    """The captions of one file, and the world of each."""
    captions, worlds = [], []
    with gzip.open(corpus / f"{name}.jsonl.gz") as lines:
        for row in map(json.loads, lines):
            captions.append(row["caption"])
            worlds.append(world_from_dict(row["world"]))
    return captions, worlds


def moved(worlds: Sequence[World], count: int) -> list[World]:
    """The worlds over and over, with every object moved slightly so that no two are equal."""
    rng = random.Random(0)

    def nudged(item: Object) -> Object:
        dx, dy = rng.uniform(-_NUDGE, _NUDGE), rng.uniform(-_NUDGE, _NUDGE)
        return structs.replace(item, x=item.x + dx, y=item.y + dy)

    return [
        World(map(nudged, world.objects), world.background)
        for world in islice(cycle(worlds), count)
    ]
