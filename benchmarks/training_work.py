"""What a training loop waits for. It uses only public names, so that any release can run it.

Each job prints its seconds and its peak megabytes.
"""

import gzip
import json
import random
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import pyshape

_FIVE = (
    "The biggest shape is a red circle. A square is to the left of a circle. Every triangle is "
    "near another shape. There are more circles than squares. A red cross touches all the ellipses."
)
_SHAPES = ["square", "circle", "triangle", "cross", "pentagon", "ellipse"]
_COLORS = ["red", "blue", "green", "yellow", "cyan", "magenta"]
_PLACES = ["on the left", "on the right", "at the top", "at the bottom", "in the center"]


def _rows(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path) as file:
        return list(map(json.loads, file))


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def paragraph(corpus: Path) -> float:
    """The median over half of the long descriptions, after the other half."""
    rows = [row for row in _rows(corpus / "descriptions.jsonl.gz") if row["kind"] == "long"]
    times = [_seconds(lambda r=r: list(pyshape.score([r], reading="everyday"))) for r in rows]  # type: ignore[misc]
    return median(times[len(times) // 2 :])


def large_world(corpus: Path) -> float:
    """The whole process."""
    rng = random.Random(0)
    objects = [
        {
            "shape": rng.choice(_SHAPES),
            "color": rng.choice(_COLORS),
            "width": rng.uniform(0.02, 0.05),
        }
        | {"x": (at % 15 + 0.5) / 15, "y": (at // 15 + 0.5) / 14}
        for at in range(200)
    ]
    list(pyshape.score([{"caption": _FIVE, "world": {"objects": objects}}], reading="everyday"))
    return time.process_time()


def four_rows(corpus: Path) -> float:
    return _seconds(lambda: list(pyshape.Dataset("boxes", 4)))


def rewards(corpus: Path, calls: str = "100000") -> float:
    """Ever new replies. It also prints the peak memory after each tenth of them."""
    rng, rows = random.Random(0), list(pyshape.Dataset("describe", 64))

    def thing() -> str:
        return f"a {rng.choice(_COLORS)} {rng.choice(_SHAPES)}"

    for call in range(1, int(calls) + 1):
        reply = f"I see {thing()} {rng.choice(_PLACES)}. There is {thing()} above {thing()}."
        pyshape.reward(rng.choice(rows), reply)
        if call % (int(calls) // 10) == 0:
            print(f"{_megabytes():.0f}", end=" ", flush=True)
    return time.process_time() / int(calls)


if __name__ == "__main__":
    name, folder, *arguments = sys.argv[1:]
    print(globals()[name](Path(folder), *arguments), _megabytes())
