"""Reading JSON, CSV and TOML, with the place of each mistake."""

import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pyshape.errors import InputError
from pyshape.files.text import PathLike, display_name, read_lines, read_text, require_text

T = TypeVar("T")


def read_records(path: PathLike) -> Iterator[tuple[str, Any]]:
    """The values in a JSON or JSON Lines file, each after its place.

    A list gives its items. A line that is not JSON gives an InputError as its value, so that
    the rest can still be read.
    """
    return json_records(display_name(path), read_lines(path))


def json_records(name: str, text: Iterable[str]) -> Iterator[tuple[str, Any]]:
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
    for place, record in json_records(name, io.StringIO(text)) if is_json else _csv(name, text):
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
