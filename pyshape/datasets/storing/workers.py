"""Runs jobs in this process, on local cores, or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

from pyshape.datasets.storing.cluster import cluster, lacks_pyshape
from pyshape.errors import GaveUp, PyshapeError
from pyshape.files.processes import local_pool

T = TypeVar("T")

_STALLED_SECONDS = 900


def run_jobs(
    job: Callable[[int], T], numbers: Iterator[int], workers: int, scheduler: str | None
) -> Generator[tuple[int, T], None, None]:
    """Each number with its result, as they finish. Few are under way at once, so memory is flat."""
    first = list(islice(numbers, workers))
    waiting = chain(first, numbers)
    if not first or (scheduler is None and len(first) == 1):
        yield from ((number, job(number)) for number in waiting)
        return
    team = _local(job, len(first)) if scheduler is None else cluster(job, scheduler)
    with team as (start, capacity):
        running: dict[Future[T], int] = {}
        while True:
            with _failures_explained(scheduler):
                for number in islice(waiting, 2 * capacity - len(running)):
                    running[start(number)] = number
            if not running:
                return
            done, _ = wait(running, _STALLED_SECONDS, FIRST_COMPLETED)
            if not done:
                raise GaveUp(
                    f"no worker has answered for {_STALLED_SECONDS} s; run it again to resume"
                )
            for future in done:
                with _failures_explained(scheduler):
                    result = future.result()
                yield running.pop(future), result


@contextmanager
def _failures_explained(scheduler: str | None) -> Iterator[None]:
    try:
        yield
    except PyshapeError:
        raise
    except Exception as error:
        if scheduler is not None and isinstance(error, ImportError):
            raise lacks_pyshape(error) from None
        raise GaveUp(f"a worker failed ({error!r}); run it again to resume") from error


@contextmanager
def _local(
    job: Callable[[int], T], workers: int
) -> Iterator[tuple[Callable[[int], Future[T]], int]]:
    with local_pool(workers) as pool:
        yield (lambda number: pool.submit(job, number)), workers
