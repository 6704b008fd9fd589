"""Reads a file of predictions: which row each is for, and what the model said."""

import csv
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from pyshape.datasets.checking.batch_results import is_batch_result, outcome_of
from pyshape.errors import InputError
from pyshape.files import NearMisses, PathLike, located, read_table
from pyshape.scene.given import standard_keys
from pyshape.scene.vocabulary import standard_name
from pyshape.scoring.truth_values import is_blank

Predictions = PathLike | Iterable[Mapping[str, Any]]

# The first tier that a file has is read. A dataset's own rows may have the names of the last.
_COLUMNS = (
    ("prediction",),
    ("reply", "response", "output", "pred", "generation", "generated_text"),
    ("model_output", "model_response", "model_answer"),
    ("completion",),
    ("answer",),
)
_PIPELINE_KEYS = {"generated_text", "input_text"}
_INDEX = re.compile(r"(\d{1,18})(?:\.0*)?")  # data frames turn 7 into 7.0
_FILE_NAME = re.compile(r"(?:.*[/\\])?(\d{1,18})\.png", re.IGNORECASE)
_LONGEST_CELL = 2**31 - 1


class Columns(NamedTuple):
    """The user's names for them, where they are not the usual ones."""

    number: str | None = None
    prediction: str | None = None


class Prediction(NamedTuple):
    place: str
    number: int | None  # None where only its position in the file says which row it is for
    is_named: bool  # by its picture's file, which leaves no doubt about the row
    value: object
    text: object  # the row's caption, question or phrase, if the file repeats it
    failure: str  # why a batch has no reply to this request
    model: str = ""  # where the file has a column for it


def read_predictions(
    predictions: Predictions, text_key: str, columns: Columns
) -> tuple[str, list[Prediction]]:
    """The name of their column, and each in the file's order. A line without it has None."""
    own_index, own_column = (name and _standard(name) for name in columns)
    wanted = {text_key, own_column, *(name for tier in _COLUMNS for name in tier)}
    lines: list[tuple[Prediction, dict[str, Any]]] = []
    keys: dict[str, None] = {}
    misses = NearMisses()
    with _long_cells():
        for place, record in _records(predictions):
            with located(place):
                row = {_standard(key): value for key, value in standard_keys(record).items()}
                number, is_named = _number(row, own_index)
                if not own_index:
                    misses.check(row, "index", "file_name", place=place)
            failure = ""
            if is_batch_result(row):
                row["response"], failure = outcome_of(row)
            model = "" if is_blank(row.get("model")) else str(row["model"]).strip()
            keys |= dict.fromkeys(row)
            line = Prediction(place, number, is_named, None, row.get(text_key), failure, model)
            lines.append((line, {key: row[key] for key in row if key in wanted}))
    if not lines:
        place = f"{predictions}: " if isinstance(predictions, (str, os.PathLike)) else ""
        raise InputError(f"{place}there are no predictions")
    with located(lines[0][0].place):
        column = _required(own_column, keys) if own_column else _column(keys)
    return column, [line._replace(value=row.get(column)) for line, row in lines]


@lru_cache(maxsize=1024)
def _standard(name: str) -> str:
    return re.sub("[ -]", "_", standard_name(name))


@contextmanager
def _long_cells() -> Iterator[None]:
    """A reply that runs on is longer than the csv module's usual limit."""
    usual = csv.field_size_limit(_LONGEST_CELL)
    try:
        yield
    finally:
        csv.field_size_limit(usual)


def _records(predictions: Predictions) -> Iterator[tuple[str, dict[str, Any]]]:
    if isinstance(predictions, (str, os.PathLike)):
        return read_table(predictions)
    rows: Any = predictions
    rows = rows.to_dict("records") if hasattr(rows, "iterrows") else rows  # a data frame
    places = (f"prediction {number}" for number in count(1))
    return ((place, _record(place, row)) for place, row in zip(places, rows, strict=False))


def _record(place: str, row: Any) -> dict[str, Any]:
    if hasattr(row, "model_dump"):  # as the APIs' client libraries give a batch's results
        return row.model_dump()
    if isinstance(row, list) and len(row) == 1:  # as a pipeline gives each result
        (row,) = row
    try:
        return dict(row)
    except (TypeError, ValueError):
        raise InputError(f"{place}: expected a row with named fields, got {row!r:.40}") from None


def _column(keys: Mapping[str, None]) -> str:
    for tier in _COLUMNS:
        found = [name for name in tier if name in keys]
        if len(found) > 1:
            raise InputError(
                f"any of {_quoted(found)} could be the reply; choose with --prediction-column"
            )
        if found:
            return found[0]
    raise InputError(
        f'expected a "prediction" or a "reply", got {_quoted(keys)}; '
        "name the column with --prediction-column"
    )


def _required(name: str, keys: Collection[str]) -> str:
    if name not in keys:
        raise InputError(f"there is no column {name!r} among {_quoted(keys)}")
    return name


def _quoted(names: Iterable[str]) -> str:
    return f"{', '.join(map(repr, names)):.80}"


def _number(row: Mapping[str, Any], own_index: str | None) -> tuple[int | None, bool]:
    """The number that the line gives its row, and whether that is from a picture's name."""
    if own_index:
        return _number_in(row, _required(own_index, row))
    if "generated_text" in row and row.keys() <= _PIPELINE_KEYS:
        return None, False
    if not (keys := [key for key in ("index", "file_name", "custom_id") if key in row]):
        raise InputError(
            f'expected an "index" or a "file_name", got {_quoted(row)}; '
            "name the column with --index-column"
        )
    key = next((key for key in keys if not is_blank(row[key])), keys[0])
    number, is_named = _number_in(row, key)
    named = _FILE_NAME.fullmatch(str(row.get("file_name")).strip())
    if named and int(named[1]) != number:
        raise InputError(
            f"index {number} and file_name {named[0]!r:.60} name different rows; "
            "if the rows were renumbered, as by pandas' reset_index(), drop the index column"
        )
    return number, is_named or bool(named)


def _number_in(row: Mapping[str, Any], key: str) -> tuple[int, bool]:
    text = str(row[key]).strip()
    if not (match := _INDEX.fullmatch(text) or _FILE_NAME.fullmatch(text)):
        raise InputError(
            f"{key}: {row[key]!r:.40} does not name a row; expected its index, such as 7, "
            "or its picture, such as 00000007.png"
        )
    return int(match[1]), match.re is _FILE_NAME
