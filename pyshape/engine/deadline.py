"""Time limits, and how work deep inside a search learns of them."""

import math
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from time import monotonic
from typing import TypeVar

from pyshape.errors import GaveUp, InputError

T = TypeVar("T")

STEPS_BETWEEN_CHECKS = 2048

_enforced: ContextVar["Deadline | None"] = ContextVar("deadline", default=None)


def default_limit(seconds: float) -> float:
    """So many seconds, times PYSHAPE_PATIENCE if that is set for a slow machine."""
    factor = os.environ.get("PYSHAPE_PATIENCE") or "1"
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", factor) or not float(factor):
        raise InputError(f"PYSHAPE_PATIENCE must be a number above 0, not {factor!r}")
    return seconds * float(factor)


class Deadline:
    def __init__(self, seconds: float) -> None:
        if not isinstance(seconds, (int, float)) or not 0 < seconds < math.inf:
            raise InputError(f"the time limit must be a number of seconds above 0, not {seconds!r}")
        self.seconds = seconds
        self.restart()

    def restart(self) -> None:
        self._end = monotonic() + self.seconds

    def share(self, ways: int) -> "Deadline":
        """A deadline after an equal share of the time that is left."""
        part, now = Deadline(self.seconds), monotonic()
        part._end = now + (self._end - now) / ways
        return part

    def check(self, needed: float = 0) -> None:
        """Give up unless that many seconds are left."""
        if monotonic() + needed > self._end:
            raise GaveUp(f"gave up at the time limit of {self.seconds:g} s")

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Within this, and in this thread alone, grounding and circuits give up in time.

        Do not yield inside it, or the deadline would hold for the caller's own work.
        """
        token = _enforced.set(self)
        try:
            yield
        finally:
            _enforced.reset(token)


def check_time(needed: float = 0) -> None:
    """Check the deadline that is being enforced, if there is one."""
    if deadline := _enforced.get():
        deadline.check(needed)


def in_time(items: Iterable[T]) -> Iterator[T]:
    """The items of a long loop, with a check of the time between runs of them."""
    rest = iter(items)

    def next_run() -> list[T]:
        check_time()
        return list(islice(rest, STEPS_BETWEEN_CHECKS))

    return chain.from_iterable(iter(next_run, []))
