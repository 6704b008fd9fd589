"""Runs jobs in this process, on local cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from pyshape.errors import GaveUp, InputError, PyshapeError, optional_module

T = TypeVar("T")

MAX_WORKERS = 1024
_CONNECT_SECONDS = 10
_STALLED_SECONDS = 900


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(
    job: Callable[[int], T], numbers: list[int], workers: int, scheduler: str | None
) -> Generator[tuple[int, T], None, None]:
    """Each number with its result, as they finish. Few are under way at once, so memory is flat."""
    workers = min(workers, len(numbers))
    if not numbers or (scheduler is None and workers == 1):
        yield from ((number, job(number)) for number in numbers)
        return
    with _local(workers) if scheduler is None else _cluster(scheduler) as (executor, capacity):
        waiting: Iterable[int] = iter(numbers)
        running: dict[Future[T], int] = {}
        while True:
            for number in islice(waiting, 2 * capacity - len(running)):
                running[executor.submit(job, number)] = number
            if not running:
                return
            done, _ = wait(running, _STALLED_SECONDS, FIRST_COMPLETED)
            if not done:
                raise GaveUp(
                    f"no worker has answered for {_STALLED_SECONDS} s; run it again to resume"
                )
            for future in done:
                yield running.pop(future), _result(future)


def _result(future: Future[T]) -> T:
    try:
        return future.result()
    except PyshapeError:
        raise
    except Exception as error:
        raise GaveUp(f"a worker failed ({error!r}); run it again to resume") from error


@contextmanager
def _local(workers: int) -> Iterator[tuple[Executor, int]]:
    executor = ProcessPoolExecutor(workers, initializer=_follow_parent)
    try:
        yield executor, workers
    finally:
        executor.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    distributed = optional_module("distributed", extra="dask")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"scheduler: cannot reach {address}: {error}") from None
    with client:
        threads = max(2, sum(client.nthreads().values()))
        yield client.get_executor(pure=False), threads
