"""The fields of a row that are read, and those that scoring writes."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple, get_args

from pyshape.engine.semantics import Reading
from pyshape.errors import InputError
from pyshape.scene.domain import Scene
from pyshape.scoring.nlvr import is_nlvr

Row = dict[str, Any]

QUESTION = "question"  # the column that a file of questions has in the place of "caption"
MEASURES = ("precision", "coverage", "quality")
UNPARSED, INVALID = "unparsed", "invalid"  # a row's verdicts beside the three of a caption
_VERDICT_FIELDS = ("verdict", "differs", "error", "sentences")
_CLAIM_FIELDS: tuple[str, ...] = (
    "claims",
    "unread",
    "corrections",
    "explanation",
    "invented",
    "omitted",
)
_CLAIM_FIELDS += MEASURES
_READINGS = get_args(Reading)


class Columns(NamedTuple):
    """The keys under which a row has each field that is read."""

    caption: str = "caption"
    world: str = "world"
    label: str = "label"

    @classmethod
    def named(cls, caption: str | None, world: str | None, label: str | None) -> "Columns":
        given = {"caption": caption, "world": world, "label": label}
        for field, key in given.items():
            if key is not None and not (isinstance(key, str) and key.strip()):
                raise InputError(f"{field} column: expected a column's name, got {key!r:.40}")
        columns = cls(**{field: key for field, key in given.items() if key is not None})
        if len(set(map(_name, columns))) < len(columns):
            raise InputError(f"the caption, world and label need a column each, not {columns[:]}")
        return columns

    @property
    def needed(self) -> dict[str, str]:
        """Each with the option that names another. A label is optional, unless it was named."""
        fields = self._fields[: 2 if self.label == "label" else 3]
        return {getattr(self, field): f"--{field}-column" for field in fields}


def key_in(keys: Collection[Any], column: str) -> Any:
    """A row's key for a column, in any letter case, or None. The exact spelling wins."""
    found = [column] if column in keys else [key for key in keys if _name(key) == _name(column)]
    if len(found) > 1:
        raise InputError(f"the field {column!r} is given twice")
    return found[0] if found else None


def stored(scene: Scene | Path) -> object:
    """What a row says of a scene that was found for it: its name, or else all of it."""
    if isinstance(scene, Path):
        return scene.name
    return scene.names[0] if scene.names else scene.to_dict()


def named_reading(row: Mapping[str, Any]) -> Any:
    """The reading that a row names, or None."""
    name = row.get("reading")
    return name if isinstance(name, str) and name in _READINGS else None


class Layout:
    """Where the rows that have the same keys have each field, and which keys they keep."""

    def __init__(self, row: Mapping[Any, Any], columns: Columns) -> None:
        self.is_nlvr, self.keys, self.error = is_nlvr(row), columns, ""
        try:
            self.keys = Columns(*(key_in(row, column) or column for column in columns))
        except InputError as error:
            self.error = str(error)
        self.missing = [key for key in self.keys if key not in row]
        read = set(map(_name, columns))
        names = set(map(_name, row)) - read
        stale = {*_VERDICT_FIELDS, *(_CLAIM_FIELDS if names >= {"claims", "unread"} else ())}
        stale = set() if names.isdisjoint(("verdict", "differs")) else stale - read
        self._kept = [key for key in row if _name(key) not in stale]
        self._written = row.keys() & {"reading", *_CLAIM_FIELDS, *(read & {*_VERDICT_FIELDS})}
        self.is_plain = not stale and not self._written

    def without_results(self, row: Mapping[Any, Any]) -> Row:
        """A row that was never scored keeps its own fields, a `quality` as `input_quality`.

        So does any row with the columns that are read.
        """
        if self.is_plain:
            return dict(row)
        written = self._written - {"reading"} if named_reading(row) else self._written
        return {f"input_{key}" if key in written else key: row[key] for key in self._kept}


def _name(key: object) -> str:
    return str(key).strip().lower()


def measures(row: Mapping[str, Any]) -> str:
    """Those of a row or of a summary, in words."""
    return ", ".join(
        f"{name} {'none' if row[name] is None else f'{row[name]:.2f}'}" for name in MEASURES
    )
