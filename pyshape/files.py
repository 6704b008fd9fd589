"""Reading text and JSON with the place of each mistake, and writing all or nothing."""

import gzip
import io
import json
import os
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pyshape.errors import InputError

PathLike = str | os.PathLike[str]
T = TypeVar("T")

_PACKAGE = Path(__file__).parent
# A wheel carries semantics.lp and grammar/ inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE if (_PACKAGE / "semantics.lp").exists() else _PACKAGE.parent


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


def read_records(path: PathLike) -> Iterator[tuple[str, Any]]:
    """The values in a JSON or JSON Lines file, each after its place.

    A list gives its items. A line that is not JSON gives an InputError as its value, so that
    the rest can still be read.
    """
    return _json_records(display_name(path), read_lines(path))


def _json_records(name: str, text: Iterable[str]) -> Iterator[tuple[str, Any]]:
    lines = enumerate(text, 1)
    start, first = next(((n, line) for n, line in lines if line.strip()), (0, ""))
    if not first:
        return
    by_line = ".jsonl" in name.lower() and first.strip() not in ("{", "[")
    if by_line or not isinstance(_decode(first, name, start), InputError):
        for number, line in chain([(start, first)], lines):
            if line.strip():
                yield from _items(f"{name}:{number}", _decode(line, name, number))
    else:
        yield from _items(name, _decode(first + "".join(line for _, line in lines), name, start))


def _decode(text: str, name: str, first_line: int) -> Any:
    try:
        return json.loads(require_text(text.rstrip()))
    except json.JSONDecodeError as error:
        cause = "it is cut off" if error.pos >= len(error.doc) else error.msg
        line = first_line + error.lineno - 1
        return InputError(f"{name}:{line}:{error.colno}: not valid JSON: {cause}")
    except RecursionError:
        return InputError(f"{name}:{first_line}: the JSON is nested too deeply")
    except ValueError as error:
        return InputError(f"{name}:{first_line}: {error}")


def _items(place: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _items(f"{place}[{index}]", item)
    else:
        yield place, value


def read_table(path: PathLike) -> Iterator[tuple[str, dict[str, Any]]]:
    """The rows of a JSON, JSON Lines or CSV file, each after its place."""
    name, text = display_name(path), read_text(path)
    is_json = ".json" in Path(name).name.lower() or text.lstrip()[:1] in "[{"
    for place, record in _json_records(name, io.StringIO(text)) if is_json else _csv(name, text):
        if isinstance(record, InputError):
            raise record
        if not isinstance(record, dict):
            raise InputError(f"{place}: expected a row with named fields, got {record!r:.40}")
        yield place, record


def _csv(name: str, text: str) -> Iterator[tuple[str, Any]]:
    rows = csv_rows(name, text)
    place, header = next(rows, ("", []))
    if len(set(header)) < len(header):
        raise InputError(f"{place}: a column is named twice")
    for place, cells in rows:
        yield place, dict(zip(header, cells, strict=True))


def csv_rows(name: str, text: str) -> Iterator[tuple[str, list[str]]]:
    """The rows that are not blank, all of one length. The first line decides the separator."""
    import csv

    separator = max(",;\t|", key=text.lstrip("\n ").partition("\n")[0].count)
    reader, width = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 0
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                if len(cells) != (width := width or len(cells)):
                    raise csv.Error(f"{len(cells)} cells, where the first row has {width}")
                yield f"{name}:{reader.line_num}", cells
    except csv.Error as error:
        raise InputError(f"{name}:{reader.line_num}: {error}") from None


def optional_module(name: str, extra: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise InputError(f"this needs {name}; install pyshape with its extra [{extra}]") from None


def convert(data: Any, kind: type[T]) -> T:
    """Check decoded data against a type; a mismatch names its key."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        cause, _, key = str(error).replace("`", "'").partition(" - at '$")
        cause = cause.replace("Object contains ", "").replace("Object missing", "missing")
        key = key.strip(".'")
        raise InputError(f"{key}: {cause}" if key else cause) from None


def read_toml(path: PathLike) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{display_name(path)}: not valid TOML: {error}") from None


def require_version(found: object, newest: int, what: str) -> None:
    if type(found) is not int or not 1 <= found <= newest:
        raise InputError(
            f"version: this pyshape reads {what} up to version {newest}, not {found!r}"
        )


def require_free(path: PathLike, overwrite: bool) -> None:
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path}: it already exists; use --overwrite to replace it")


@contextmanager
def staged(path: PathLike, overwrite: bool = False) -> Iterator[Path]:
    """A hidden name to write a file or folder under, which becomes `path` once it is whole."""
    require_free(path, overwrite)
    target = Path(os.path.realpath(path))
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise InputError(f"{path}: cannot write it: not a regular file")
    draft = target.parent / f".{target.name}.{os.getpid()}.partial"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(target)
        finally:
            if draft.is_dir():
                shutil.rmtree(draft)
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror or error}") from None


def write_file(path: PathLike, content: bytes, overwrite: bool = False) -> None:
    with staged(path, overwrite) as draft:
        draft.write_bytes(content)
