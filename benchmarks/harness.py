"""What every benchmark is given, how it measures, and what it reports."""

import resource
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")

HEADER = "| Task | pyshape | ShapeWorld | Ratio | Target | Notes |\n|---|--:|--:|--:|--:|---|"


class Setting(NamedTuple):
    shapeworld: Path
    corpus: Path
    quick: bool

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


def speedup(task: str, ours: float, peer: float, target: int, note: str = "") -> Figure:
    """A row that compares two rates."""
    return Figure(
        task, f"{ours:,.0f}/s", f"{peer:,.0f}/s", f"{ours / peer:,.1f}", f"≥ {target}", note
    )


def row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result, and the seconds of CPU time that it took."""
    start = time.process_time()
    result = work()
    return result, time.process_time() - start


def peak_megabytes() -> float:
    """The most memory that this process has held."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
