"""Worker processes that start quickly, leave Ctrl-C to their parent and end with it."""

import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any

MAX_WORKERS = 1024


_MAX_WINDOWS_WORKERS = 61


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_pool(workers: int) -> Iterator[Executor]:
    """Forking is quickest. Python's other ways run the user's script again, which loky avoids."""
    import loky  # type: ignore[import-untyped]

    chosen = multiprocessing.get_start_method(allow_none=True)
    forks = (chosen or multiprocessing.get_all_start_methods()[0]) == "fork"
    opener = threading.current_thread()
    reader, writer = multiprocessing.Pipe(duplex=False)
    with reader, writer:
        executor = loky.ProcessPoolExecutor(
            min(workers, _MAX_WINDOWS_WORKERS) if sys.platform == "win32" else workers,
            context=multiprocessing.get_context("fork") if forks else None,
            initializer=_follow_parent,
            initargs=(reader, writer),
        )
        try:
            with _ctrl_c_deferred():
                executor.submit(int)  # starts the workers
            yield executor
        finally:
            if threading.current_thread() is opener:
                _stop(executor)
            else:  # a dropped generator may be collected on the pool's own thread, under its locks
                threading.Thread(target=_stop, args=(executor,)).start()


def _stop(executor: Any) -> None:
    # Without psutil or pgrep, loky warns that it cannot look for the workers' children.
    with warnings.catch_warnings(action="ignore"):
        executor.shutdown(kill_workers=True)


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Processes started meanwhile inherit the block, so Ctrl-C cannot break their imports."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if sys.platform == "win32" or not in_main_thread or not signal.getsignal(signal.SIGINT):
        yield
        return
    resource_tracker.ensure_running()  # its start would lift the block
    pressed = threading.Event()  # another thread can still take the signal
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
        if pressed.is_set():
            signal.raise_signal(signal.SIGINT)


def _follow_parent(reader: Connection, writer: Connection) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it: the pipe ends when it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    writer.close()

    def watch() -> None:
        with suppress(EOFError, OSError):
            reader.recv_bytes()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
