"""Reading text, with the place of each mistake."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pyshape.errors import InputError

PathLike = str | os.PathLike[str]


def display_name(path: PathLike) -> str:
    return "<stdin>" if str(path) == "-" else str(path)


def read_lines(path: PathLike) -> Iterator[str]:
    """The lines of a file, of a .gz file, or of standard input for "-".

    Bytes that are not UTF-8 are kept, so that `require_text` can refuse just their line.
    """
    try:
        opener: Any = gzip.open if str(path).lower().endswith(".gz") else open
        binary = sys.stdin.buffer if str(path) == "-" else opener(path, "rb")
        with io.TextIOWrapper(binary, encoding="utf-8-sig", errors="surrogateescape") as text:
            text._CHUNK_SIZE = 65_536  # type: ignore[attr-defined]  # nearly twice as fast
            yield from text
    except (OSError, EOFError, ValueError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{display_name(path)}: cannot read it: {cause}") from None


def require_text(text: str) -> str:
    if "\0" in text or (not text.isascii() and text.encode(errors="replace").decode() != text):
        raise InputError("this is not UTF-8 text; save the file as UTF-8")
    return text


@contextmanager
def located(place: object) -> Iterator[None]:
    """Name the place in any input error raised inside."""
    try:
        yield
    except InputError as error:
        raise error.at(place) from None


def read_text(path: PathLike) -> str:
    text = "".join(read_lines(path))
    with located(display_name(path)):
        return require_text(text)


def numbered_lines(path: PathLike) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, after its place."""
    name = display_name(path)
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            yield f"{name}:{number}", line.strip()
