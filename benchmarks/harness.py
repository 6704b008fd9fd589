"""What every benchmark is given, how it measures, and what it reports."""

import os
import resource
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar
from unittest.mock import patch

T = TypeVar("T")
Timed = TypeVar("Timed")  # it has `seconds`

CACHED_RUNS = 3
ROUNDS = 5  # of a race in which the two sides take turns, since a machine's speed drifts

HEADER = "| Task | pyshape | ShapeWorld | Ratio | Target | Notes |\n|---|--:|--:|--:|--:|---|"


class Setting(NamedTuple):
    shapeworld: Path
    corpus: Path
    quick: bool
    release: Path | None = None  # a checkout of an earlier one

    def scaled(self, amount: int) -> int:
        return amount // 10 if self.quick else amount


class Figure(NamedTuple):
    """A row of the table."""

    task: str
    ours: str
    peer: str
    ratio: str
    target: str
    note: str = ""


def speedup(task: str, ours: float, peer: float, target: float, note: str = "") -> Figure:
    """A row that compares two rates."""
    ratio = rounded(ours / peer)
    return Figure(task, f"{ours:,.0f}/s", f"{peer:,.0f}/s", ratio, f"≥ {target:,}", note)


def rounded(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 100 else 1 if ratio >= 10 else 2}f}"


def median_round(rounds: Iterable[T], ratio: Callable[[T], float]) -> tuple[T, str]:
    """The round with the median ratio, and a note of the range."""
    ranked = sorted(rounds, key=ratio)
    least, most = rounded(ratio(ranked[0])), rounded(ratio(ranked[-1]))
    return ranked[len(ranked) // 2], f"rounds gave {least} to {most}"


def row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result, and the seconds of CPU time that it took."""
    start = time.process_time()
    result = work()
    return result, time.process_time() - start


def peak_megabytes() -> float:
    """The most memory that this process has held."""
    if (status := Path("/proc/self/status")).exists():  # ru_maxrss would count the parent's too
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def in_new_process(work: Callable[..., T], *arguments: object) -> T:
    """Nothing is left in memory from earlier work, but the cache on disk is."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


@contextmanager
def empty_cache() -> Iterator[None]:
    with TemporaryDirectory() as folder, patch.dict(os.environ, XDG_CACHE_HOME=folder):
        yield


def cold_then_cached(work: Callable[..., Timed], *arguments: object) -> tuple[Timed, Timed]:
    """Each in a new process: with an empty cache on disk, and with what that run left there."""
    with empty_cache():
        cold, *cached = (in_new_process(work, *arguments) for _ in range(1 + CACHED_RUNS))
    return cold, sorted(cached, key=lambda run: run.seconds)[CACHED_RUNS // 2]
