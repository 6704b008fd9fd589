"""Names, variables and indices as they appear in programs."""

import re
from collections.abc import Iterable

from clingo import String

_CONSTANT = re.compile("[a-z][a-z0-9_]*")


def term(name: str) -> str:
    """A plain word is a constant; any other name is quoted, so that it stays text."""
    return name if _CONSTANT.fullmatch(name) and name != "not" else str(String(name))


def slot_variables(arity: int) -> str:
    """A one-letter variable for each {} of an atom."""
    return "ABCD"[:arity]


def flat_index(variables: Iterable[str], sizes: Iterable[int], first: str = "0") -> str:
    """The term for a position in a flattened array. `first` is its index on a leading axis."""
    index = first
    for variable, size in zip(variables, sizes, strict=True):
        index = f"({index})*{size}+{variable}"
    return index
