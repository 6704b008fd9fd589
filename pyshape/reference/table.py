"""What can be said about the entities of a table with arbitrary properties."""

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from pyshape.errors import InputError, unknown
from pyshape.files import PathLike, read_table
from pyshape.grouping.clustering import cluster, euclidean
from pyshape.reference.similarity import normal
from pyshape.search.description import MAIN, Option
from pyshape.vocabulary import BUILT_IN

TableLike = PathLike | Iterable[Mapping[str, Any]] | Mapping[str, Any]

MAX_ENTITIES = 1000
MAX_PROPERTIES = 300
_ID = "id"


class Table:
    """Each value is a word for the entities that have it. Numbers are clustered into ranges."""

    vocabulary, stages = BUILT_IN, (1,)

    def __init__(self, source: TableLike) -> None:
        rows = _rows(source)
        if not 1 <= len(rows) <= MAX_ENTITIES:
            raise InputError(f"a table has 1 to {MAX_ENTITIES:,} entities, not {len(rows):,}")
        self.names = [str(row.pop(_ID, index)).strip() for index, row in enumerate(rows)]
        if "" in self.names:
            raise InputError(f"entity {self.names.index('')}, counting from 0, has an empty id")
        if len(set(self.names)) < len(rows):
            raise InputError(f"the id {max(self.names, key=self.names.count)!r} is given twice")
        self.kinds = list(dict.fromkeys(column for row in rows for column in row))
        # The same word in two columns is one property, since a listener could not tell them apart.
        self._holders: dict[str, set[int]] = defaultdict(set)
        self._columns: dict[str, str] = {}
        self.words: list[str] = []
        for column in self.kinds:
            cells = [(i, v) for i, row in enumerate(rows) for v in _values(row.get(column), column)]
            is_numeric = self._is_numeric(column, cells)
            for index, word in _ranges(column, cells) if is_numeric else _words(column, cells):
                self._holders[word].add(index)
                self._columns.setdefault(word, column)
                self.words += [word] * (not is_numeric and word not in self.words)
        if len(self._holders) > MAX_PROPERTIES:
            count = len(self._holders)
            raise InputError(f"the table has {count:,} values; the limit is {MAX_PROPERTIES}")

    def _is_numeric(self, column: str, cells: list[tuple[int, Any]]) -> bool:
        """Refuses a stray value among numbers, which would silently turn them all into words."""
        numbers = sum(math.isfinite(_number(str(value).replace(",", "."))) for _, value in cells)
        if 2 * numbers <= len(cells):
            return False
        for index, value in cells:
            if not math.isfinite(_number(value)):
                raise InputError(
                    f"{column} of {self.names[index]!r}: expected a number such as 1.5, as in the "
                    f"rest of the column, or an empty cell; got {value!r:.40}"
                )
        return True

    def index(self, target: int | str) -> int:
        """An entity's position, from its id or from that position."""
        if isinstance(target, str) and target in self.names:
            return self.names.index(target)
        # Where ids are numbers, a mistyped id must not pass for a position.
        is_id = isinstance(target, str) and any(name.isdecimal() for name in self.names)
        if not is_id and str(target) in map(str, range(len(self.names))):
            return int(target)
        raise unknown("entity", str(target), self.names[:50])

    def program(self, _stage: int, is_plural: bool) -> tuple[str, list[Option]]:
        lines = [f"object(0..{len(self.names) - 1})."]
        options = []
        for name in ("unique", "plural")[: 1 + is_plural]:
            lines.append(f"predicate({name}). {name}({name},noun({MAIN})).")
            options.append(Option(MAIN, name, "", 1, "", name, is_determiner=True))
        for number, (word, holders) in enumerate(self._holders.items()):
            lines.append(f"predicate({number}). attribute({number}).")
            lines += [f"agree({number},{holder})." for holder in sorted(holders)]
            length = min(len(word.split()), 6)
            options.append(Option(MAIN, str(number), self._columns[word], length, word, word))
        return "\n".join(lines), options

    def phrase(self, conjuncts: Sequence[Sequence[Option]]) -> str:
        """Arbitrary words cannot be inflected, so a plural is "every ..."."""
        phrases = []
        for determiner, *options in conjuncts:
            words = [option.content for option in reversed(options) if option.content in self.words]
            ranges = [option.content for option in options if option.content not in self.words]
            noun = " ".join(words) or "one"
            phrase = f"the {noun}" if determiner.meaning == "unique" else f"every {noun}"
            phrases.append(f"{phrase} with {' and '.join(ranges)}" if ranges else phrase)
        return " and ".join(phrases)

    def twins(self, target: int, other: int) -> bool:
        """Whether all that is true of the target is true of the other."""
        return all(other in holders for holders in self._holders.values() if target in holders)


def _rows(source: TableLike) -> list[dict[str, Any]]:
    """From rows, or from a mapping of each id to its row or to its list of properties."""
    rows: list[Any]
    if isinstance(source, str | os.PathLike):
        rows = [row for _, row in read_table(source)]
    else:
        rows = [source] if isinstance(source, Mapping) else list(source)
    if not all(isinstance(row, Mapping) for row in rows):
        raise InputError("expected a World, or a table whose rows have named fields")
    if len(rows) == 1 and all(isinstance(value, Mapping | list) for value in rows[0].values()):
        entries = rows[0].items()
        rows = [{_ID: k, **(v if isinstance(v, Mapping) else {"property": v})} for k, v in entries]
    return [_normal_row(row) for row in rows]


def _normal_row(row: Mapping[Any, Any]) -> dict[str, Any]:
    fields = {normal(str(column)): value for column, value in row.items()}
    if len(fields) < len(row):
        raise InputError("a column is named twice; letter case does not tell columns apart")
    # pandas and R write the names of the rows in a column without a heading.
    if label := fields.pop("", None):
        fields.setdefault(_ID, label)
    return fields


def _values(cell: Any, column: str) -> list[Any]:
    values = cell if isinstance(cell, list | tuple) else [cell]
    if any(isinstance(value, Mapping | list) for value in values):
        raise InputError(f"{column}: expected a word, a number or a list of them, got {cell!r:.40}")
    missing = ("", "na", "n/a", "nan")
    return [value for value in values if value is not None and normal(str(value)) not in missing]


def _number(value: Any) -> float:
    try:
        return float(normal(str(value)))
    except ValueError:
        return math.nan


def _words(column: str, cells: list[tuple[int, Any]]) -> Iterator[tuple[int, str]]:
    yes_or_no = {"true": column, "yes": column, "false": f"non-{column}", "no": f"non-{column}"}
    for index, value in cells:
        yield index, yes_or_no.get(normal(str(value)), normal(str(value)))


def _ranges(column: str, cells: list[tuple[int, Any]]) -> Iterator[tuple[int, str]]:
    """Each cluster's range, such as "age 20 to 25", for every entity that lies within it."""
    values = np.array([_number(value) for _, value in cells])
    levels = np.unique(values)
    # The method joins any lone pair, which would leave a column of 0 and 1 with nothing to say.
    groups: Iterable[tuple[int, ...]] = [(level,) for level in range(len(levels))]
    if len(levels) > 2:
        groups = cluster(euclidean(levels[:, None] / np.abs(levels).max())).groups
    for group in groups:
        low, high = levels[group[0]], levels[group[-1]]
        word = f"{column} {low:.15g}" if low == high else f"{column} {low:.15g} to {high:.15g}"
        yield from (
            (index, word) for (index, _), v in zip(cells, values, strict=True) if low <= v <= high
        )
