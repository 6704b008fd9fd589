"""One `pyshape eval` as a whole process, beside importing the libraries that it needs."""

import json
import os
import random
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec import structs

from benchmarks import corpus
from benchmarks.harness import Figure, Setting
from pyshape import World, save_worlds

CAPTION = "a red square is to the left of a circle"
RUNS = 20
CROWDS = (30, 125)
DISTANCES = (
    "a square is closer to a circle than a triangle",
    "a shape is closer to a shape than a shape",  # no triple of objects can be left out
)
_PYSHAPE = str(Path(sys.executable).with_name("pyshape"))


def one_eval(setting: Setting) -> list[Figure]:
    ours, floor = process_seconds(setting)
    note = f"against {floor:.2f} s to import numpy, clingo and lark"
    return [Figure("One `eval` process", f"{ours:.2f} s", "", f"{ours / floor:.2f}", "≤ 2", note)]


def distances_in_a_large_world(setting: Setting) -> list[Figure]:
    """The objects are those of the published worlds, made small enough to be seen."""
    _, worlds = corpus.read(setting.corpus, "published")
    objects = [structs.replace(o, width=0.05, height=None) for w in worlds for o in w.objects]
    objects = random.Random(0).sample(objects, max(CROWDS))
    figures = []
    with TemporaryDirectory() as folder:
        for count in CROWDS:
            save_worlds(World(objects[:count]), Path(folder, f"{count}.json"))
        for caption in DISTANCES:
            commands = ([_PYSHAPE, "eval", f"{folder}/{count}.json", caption] for count in CROWDS)
            few, many = (min(cpu_seconds(c, dict(os.environ)) for _ in range(3)) for c in commands)
            task = f'`eval` of "{caption}" on {CROWDS[1]} objects'
            note = f"against {few:.2f} s on {CROWDS[0]}"
            figures.append(Figure(task, f"{many:.2f} s", "", f"{many / few:.1f}", "≤ 10", note))
    return figures


def process_seconds(setting: Setting) -> tuple[float, float]:
    """The median times of an `eval` and of the imports."""
    _, worlds = corpus.read(setting.corpus, "published")
    world = next(world for world in worlds if len(world.objects) == 10)
    with TemporaryDirectory() as folder:
        path = Path(folder, "world.json")
        path.write_text(json.dumps(world.to_dict()))
        evaluate = [_PYSHAPE, "eval", str(path), CAPTION]
        imports = [sys.executable, "-c", "import numpy, clingo, lark"]
        # Both get cached bytecode, as after an installation, whatever the shell says.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [
            (cpu_seconds(evaluate, environment), cpu_seconds(imports, environment))
            for _ in range(1 + setting.scaled(RUNS))
        ]
    ours, floor = map(median, zip(*runs[1:], strict=True))  # the first run fills the caches
    return ours, floor


def cold_seconds(command: list[str]) -> float:
    with TemporaryDirectory() as folder:
        return cpu_seconds(command, os.environ | {"XDG_CACHE_HOME": folder})


def cpu_seconds(command: list[str], environment: dict[str, str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
