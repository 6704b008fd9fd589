"""Reading JSON, tables and TOML, with the place of each mistake."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import msgspec.inspect

from pyshape.errors import InputError, nearest
from pyshape.files.delimited import csv_records
from pyshape.files.keys import Needed
from pyshape.files.parquet import is_parquet, parquet_records
from pyshape.files.text import PathLike, display_name, read_lines, read_text, require_text

T = TypeVar("T")


class Line(msgspec.Struct, gc=False):
    """A line that seems to hold one JSON object, for a reader that has a type to decode it into."""

    text: str
    name: str
    number: int

    def typed(self, decode: Callable[[str], T]) -> T | None:
        """None if it does not fit the decoder's type."""
        try:
            return decode(self.text)
        except (RecursionError, ValueError):
            return None

    def value(self) -> Any:
        """An InputError, if it is not JSON."""
        return _decode(self.text, self.name, self.number)


def read_records(
    path: PathLike, as_lines: bool = False, keeps_lists: bool = False
) -> Iterator[tuple[str, Any]]:
    """The values in a JSON, JSON Lines or Parquet file, each after its place.

    A list gives its items, unless it is kept. A line that is not JSON gives an InputError as its
    value, so that the rest can still be read. With `as_lines`, each object of JSON Lines is a Line.
    """
    if is_parquet(path):
        return parquet_records(path, {})
    read = _json_values if keeps_lists else json_records
    return read(display_name(path), read_lines(path), as_lines)


def json_records(
    name: str, text: Iterable[str], as_lines: bool = False
) -> Iterator[tuple[str, Any]]:
    for record in _json_values(name, text, as_lines):
        if type(record[1]) is list:
            yield from items_of(*record)
        else:
            yield record


def _json_values(
    name: str, text: Iterable[str], as_lines: bool = False
) -> Iterator[tuple[str, Any]]:
    head, lines = _peek(text, 1)
    if not head or not head[-1].strip():
        return
    by_line = not isinstance(_decode(head[-1], name, 1), InputError)
    if not by_line and ".jsonl" in name.lower() and head[-1].strip() not in ("{", "["):
        # Either the first row is damaged, or one value is spread over the lines.
        head, lines = _peek(lines, 3)
        by_line = not _begins_one_value(head)
    if by_line:
        for number, line in enumerate(lines, 1):
            if as_lines and line.startswith("{"):
                yield f"{name}:{number}", Line(line, name, number)
            elif line.strip():
                yield f"{name}:{number}", _decode(line, name, number)
    else:
        yield name, _decode(_joined(lines), name, 1)


def _peek(text: Iterable[str], count: int) -> tuple[list[str], Iterator[str]]:
    """The lines up to the `count`th that is not blank, and all the lines."""
    lines, head = iter(text), []
    for line in lines:
        head.append(line)
        if line.strip():
            count -= 1
        if not count:
            break
    return head, chain(head, lines)


def _joined(lines: Iterable[str]) -> str:
    return "".join(line if line.strip() else "\n" for line in lines)


def _begins_one_value(head: list[str]) -> bool:
    """A row that is cut off may run on into one whole row, but never into two."""
    try:
        json.loads(_joined(head))
    except json.JSONDecodeError as error:
        return error.pos >= len(error.doc) and sum(bool(line.strip()) for line in head) > 2
    except (RecursionError, ValueError):
        return False
    return True


def json_value(text: str) -> Any:
    """The value of JSON text that stands in a field."""
    try:
        return json.loads(text)
    except (RecursionError, ValueError) as error:
        python = text.lstrip().startswith("{'")
        cause = "it has Python's quotes; write it with json.dumps" if python else error
        raise InputError(f"not valid JSON: {cause}") from None


def _decode(text: str, name: str, first_line: int) -> Any:
    try:
        return msgspec.json.decode(text)
    except (RecursionError, ValueError):
        pass  # json is four times slower, but reads NaN and gives the place of a mistake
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


def items_of(place: str, value: Any) -> Iterator[tuple[str, Any]]:
    """The value, or all that its lists hold, each after its place."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from items_of(f"{place}[{index}]", item)
    else:
        yield place, value


def read_rows(path: PathLike, columns: Needed, as_lines: bool = False) -> Iterator[tuple[str, Any]]:
    """Like `read_records`, but also for CSV. Its header, or Parquet's, must name `columns`."""
    if is_parquet(path):
        yield from parquet_records(path, columns)
        return
    name, (head, lines) = display_name(path), _peek(read_lines(path), 1)
    if ".json" in Path(name).name.lower() or "".join(head).lstrip()[:1] in "[{":
        yield from json_records(name, lines, as_lines)
    else:
        yield from csv_records(name, lines, columns)


def read_table(path: PathLike) -> Iterator[tuple[str, dict[str, Any]]]:
    """The rows of any file that `read_rows` reads, each after its place. A bad one is raised."""
    for place, record in read_rows(path, {}):
        if isinstance(record, InputError):
            raise record
        if not isinstance(record, dict):
            raise InputError(f"{place}: expected a row with named fields, got {record!r:.40}")
        yield place, record


def convert(data: Any, kind: type[T]) -> T:
    """Check decoded data against a type; a mismatch names its key."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        cause, _, key = str(error).replace("`", "'").partition(" - at '$")
        cause = cause.replace("Object contains ", "").replace("Object missing", "missing")
        key = key.strip(".'")
        if field := re.fullmatch("unknown field '(.*)'", cause):
            meant = nearest(field[1], _field_names(msgspec.inspect.type_info(kind)))
            cause += f"; did you mean {meant!r}?" if meant else ""
        raise InputError(f"{key}: {cause}" if key else cause) from None


def _field_names(kind: Any) -> list[str]:
    """Those of a struct, and of the structs in its lists."""
    inner = getattr(kind, "item_type", None)
    fields = getattr(kind, "fields", ())
    below = [inner] if inner else [field.type for field in fields]
    return [field.encode_name for field in fields] + [n for k in below for n in _field_names(k)]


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
