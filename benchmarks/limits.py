"""How long searches that are too large for their time limit really take."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from benchmarks.harness import Figure, Setting
from pyshape.domains.shapes.objects import Object
from pyshape.domains.shapes.world import World
from pyshape.errors import GaveUp, InputError
from pyshape.referring.referring import refer
from pyshape.search.flipping import flip
from pyshape.search.generation import generate
from pyshape.search.reasoning import entails

TIME_LIMIT = 2
GRACE = 2


def overruns(_setting: Setting) -> list[Figure]:
    rng = random.Random(0)
    shapes = ["cross", *rng.choices(["square", "circle"], k=124)]
    world = World(
        Object(shape, "red", (i % 12 + 0.5) / 12, (i // 12 + 0.5) / 12, 0.05)
        for i, shape in enumerate(shapes)
    )
    table = [{key: f"{key}{rng.randrange(20)}" for key in "abcdefgh"} for _ in range(1000)]
    above, below = "a square is above a circle", "a circle is below a square"
    closer, behind = "a square is closer to the cross than a circle", "a square is behind a circle"
    searches: dict[str, Callable[..., object]] = {
        "entails, 200 objects": partial(entails, above, below, max_objects=200),
        "flip, 125 objects and closer": partial(flip, closer, world),
        "flip, 125 objects and behind": partial(flip, behind, world, to="true"),
        "generate, 200 objects": partial(generate, behind, objects=200),
        "refer, 1,000 entities": partial(refer, 0, table),
    }
    return [_figure(name, search) for name, search in searches.items()]


def _figure(name: str, search: Callable[..., object]) -> Figure:
    start, cpu_start = time.monotonic(), time.process_time()
    with suppress(GaveUp, InputError):  # to refuse a world as too large also keeps the limit
        search(time_limit=TIME_LIMIT)
    seconds, cpu = time.monotonic() - start, time.process_time() - cpu_start
    task, target = f"A limit of {TIME_LIMIT} s: {name}", f"≤ {TIME_LIMIT + GRACE} s"
    return Figure(task, f"{seconds:.1f} s", "", "", target, f"{cpu:.1f} s of CPU time")
