"""Work on chunks of a stream in several processes, with the results in order."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pyshape.errors import InputError
from pyshape.files.processes import local_pool

T = TypeVar("T")

_CHUNK = 200


def in_parallel(work: Callable[[list[Any]], T], items: Iterator[Any], workers: int) -> Iterator[T]:
    """Few chunks are under way at once. An error in reading waits for the results before it."""
    running: deque[Any] = deque()
    chunk, failure = [], None
    with local_pool(workers) as executor:
        try:
            for item in items:
                chunk.append(item)
                if len(chunk) == _CHUNK:
                    running.append(executor.submit(work, chunk))
                    chunk = []
                if len(running) > 2 * workers:
                    yield running.popleft().result()
        except InputError as error:
            failure = error
        running += [executor.submit(work, chunk)] if chunk else []
        yield from (each.result() for each in running)
    if failure:
        raise failure
