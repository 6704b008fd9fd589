"""Work on chunks of a stream in several processes, with the results in order."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pyshape.engine.collector import collector_paused
from pyshape.errors import InputError
from pyshape.files.processes import local_pool

T = TypeVar("T")

# Large chunks are judged more quickly, and small ones keep all the workers busy to the end.
_SMALLEST_CHUNK, _LARGEST_CHUNK = 100, 1000


def in_parallel(work: Callable[[list[Any]], T], items: Iterator[Any], workers: int) -> Iterator[T]:
    """Few chunks are under way at once. An error in reading waits for the results before it."""
    running: deque[Any] = deque()
    chunk, failure = [], None
    with local_pool(workers) as executor:
        try:
            for taken, item in enumerate(items):
                chunk.append(item)
                if len(chunk) >= min(_LARGEST_CHUNK, max(_SMALLEST_CHUNK, taken // (2 * workers))):
                    running.append(executor.submit(_pickled, work, chunk))
                    chunk = []
                if len(running) > 2 * workers:
                    yield _unpickled(running.popleft().result())
        except InputError as error:
            failure = error
        running += [executor.submit(_pickled, work, chunk)] if chunk else []
        yield from (_unpickled(each.result()) for each in running)
    if failure:
        raise failure


# The pool would do this itself, but with the collector running, which doubles the time.
@collector_paused()
def _pickled(work: Callable[[list[Any]], object], chunk: list[Any]) -> bytes:
    return pickle.dumps(work(chunk))


_unpickled = collector_paused()(pickle.loads)
