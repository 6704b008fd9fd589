"""`generate --only` as a whole process, beside one that makes a random world."""

import os
import sys
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.harness import Figure, Setting
from benchmarks.startup import cpu_seconds

PROMPTS = (
    "a triangle on top of a square",
    "a small red circle inside a large blue square, and three green triangles in a row",
    "25 circles",
    "a 5 by 5 grid of red squares",
    "a ring of 24 circles around a star",
)
RUNS = 5
_GENERATE = [sys.executable, "-m", "pyshape", "generate"]


def against_one_random_world(setting: Setting) -> list[Figure]:
    figures, commands = [], [_GENERATE, *([*_GENERATE, "--only", text] for text in PROMPTS)]
    with TemporaryDirectory() as folder:
        # All get cached bytecode, as after an installation, whatever the shell says.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        environment["XDG_CACHE_HOME"] = folder
        first, *rounds = (
            [cpu_seconds([*command, "--seed", str(seed)], environment) for command in commands]
            for seed in range(1 + max(setting.scaled(RUNS), 1))
        )
    floor, *times = map(median, zip(*rounds, strict=True))
    for text, seconds, cold in zip(PROMPTS, times, first[1:], strict=True):
        note = f"against {floor:.2f} s for a random world; {cold:.1f} s to fill the caches"
        row = (f"{seconds:.2f} s", "", f"{seconds / floor:.1f}", "≤ 5", note)
        figures.append(Figure(f'`generate --only` of "{text}"', *row))
    return figures
