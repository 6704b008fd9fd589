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


class InputWarning(UserWarning):
    """Input that can be used, but is probably not what was meant."""


def nearest(text: str, known: Iterable[str]) -> str | None:
    """The known name or phrase that the text is a misspelling of, if there is one."""
    typed = text[:100].lower().split()
    slips = {
        choice: [(a, b) for a, b in zip(typed, words, strict=True) if a != b]
        for choice in known
        if len(words := choice.lower().split()) == len(typed)
    }
    for edits in range(3):
        for choice, own in slips.items():
            if all(is_within(a, b, min(edits, _tolerance(a))) for a, b in own):
                return choice
    return None


def _tolerance(word: str) -> int:
    """Any more edits than this would turn a word into another: "taller" into "smaller"."""
    return 0 if len(word) < 3 else 1 if len(word) < 8 else 2


def is_within(typed: str, word: str, edits: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped make one the other."""
    if edits == 0 or abs(len(typed) - len(word)) > edits:
        return typed == word
    a, b = typed, word
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    mended = [(a[1:], b), (a, b[1:]), (a[1:], b[1:]), (a[1:2] + a[:1] + a[2:], b)]
    return any(is_within(*pair, edits - 1) for pair in mended)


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
