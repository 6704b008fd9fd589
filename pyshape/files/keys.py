"""The keys of a row: those that it must have, and near misses of optional ones."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from pyshape.errors import InputWarning, nearest

# The columns that a table must have, each with the option by which the user can name another.
Needed = Mapping[str, str]

_REMEMBERED_KEYS = 1000


class AnyOf(str):
    """A column's usual name, where any of some others will do."""

    names: tuple[str, ...]

    def __new__(cls, *names: str) -> "AnyOf":
        usual = super().__new__(cls, names[0])
        usual.names = names
        return usual


def missing_column(header: Sequence[str], columns: Needed, what: str = "a table") -> str:
    """Why a header lacks some of the columns, in any letter case; empty if it has them all."""
    present = {heading.strip().lower() for heading in header}
    ways = [
        option
        for name, option in columns.items()
        if present.isdisjoint(each.strip().lower() for each in getattr(name, "names", [name]))
    ]
    wanted, found = " and ".join(map(repr, columns)), ", ".join(map(repr, header))
    advice = f"; name the column with {' and '.join(ways)}" if header else ""
    return f"expected {what} with {wanted}, got {found or 'none':.200}{advice}" if ways else ""


class NearMisses:
    """Warns once of each key, however many rows have it. Users' own keys pass quietly."""

    def __init__(self) -> None:
        self._seen: set[tuple[object, str]] = set()

    def check(self, data: Mapping[Any, Any], *wanted: str, place: str = "") -> None:
        """A key that stands beside the right spelling is the user's own."""
        for name in (name for name in wanted if name not in data):
            for key in data:
                if (key, name) in self._seen or len(self._seen) >= _REMEMBERED_KEYS:
                    continue
                self._seen.add((key, name))
                if nearest(str(key), [name]):
                    message = f"the key {key!r} is ignored; did you mean {name!r}?"
                    warn(f"{place}: {message}" if place else message)


def warn(message: str) -> None:
    # From one fixed line, so that Python shows a repeated message once.
    warnings.warn(message, InputWarning, stacklevel=1)
