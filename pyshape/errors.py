"""The ways in which a call can fail."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from numbers import Integral
from typing import Any


class PyshapeError(Exception):
    """The base of every error that pyshape raises on purpose."""


class InputError(PyshapeError, ValueError):
    """Input that is malformed, unknown or past a limit. The message begins with its place."""

    def at(self, place: object) -> "InputError":
        """Put a wider place, such as a file and line, in front of the message."""
        self.args = (f"{place}: {self}",)
        return self


class CaptionError(InputError):
    """Text outside the language.

    `position` is the offset of the mistake, `expected` what could have stood there, and
    `suggestion` the nearest of those phrases, if one is near.
    """

    def __init__(
        self,
        message: str,
        position: int = 0,
        expected: Sequence[str] = (),
        suggestion: str | None = None,
    ) -> None:
        super().__init__(message)
        self.position = position
        self.expected = tuple(expected)
        self.suggestion = suggestion


class Impossible(PyshapeError):
    """Proved to have no solution. `conflict` lists requirements that cannot all be met."""

    def __init__(self, message: str, conflict: Sequence[str] = ()) -> None:
        super().__init__("\n  ".join([message, *conflict]))
        self.conflict = tuple(conflict)


class GaveUp(PyshapeError):
    """A search reached its limit, which proves nothing. `worlds` holds what it had found."""

    def __init__(self, message: str, worlds: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.worlds = worlds


def nearest(word: str, known: Iterable[str], cutoff: float = 0.65) -> str | None:
    from difflib import get_close_matches

    matches = get_close_matches(word[:100].lower(), list(known), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def unknown(kind: str, word: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones."""
    choices = list(known)
    guess = nearest(word, choices)
    hint = f"did you mean {guess!r}?" if guess else f"choose from {', '.join(choices)}"
    return InputError(f"unknown {kind} {word[:60]!r}; {hint}")


def require_whole(name: str, value: object, low: int, high: int) -> None:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name}: expected a whole number from {low} to {high:,}, got {value!r}")


def optional_module(name: str, extra: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise InputError(f"this needs {name}; install pyshape with its extra [{extra}]") from None
