"""The parse tree of everyday text."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class Phrase(NamedTuple):
    """A rule or a terminal, over the words from `start` up to `end`."""

    kind: str
    start: int
    end: int
    parts: tuple["Phrase", ...] = ()
    meaning: Any = None

    def all(self, *kinds: str) -> list["Phrase"]:
        return [part for part in self.parts if part.kind in kinds]

    def first(self, *kinds: str) -> "Phrase | None":
        return next((part for part in self.parts if part.kind in kinds), None)

    def has(self, *kinds: str) -> bool:
        return self.first(*kinds) is not None

    def holds(self, *kinds: str) -> bool:
        """Whether it is of one of these kinds, or has such a phrase at any depth."""
        return any(part.kind in kinds for part in self.walk())

    def meanings(self, *kinds: str) -> list[Any]:
        return [part.meaning for part in self.all(*kinds)]

    def walk(self) -> Iterator["Phrase"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def replaced(self, old: "Phrase", new: "Phrase") -> "Phrase":
        if self is old:
            return new
        if not self.start <= old.start <= self.end:
            return self
        return self._replace(parts=tuple(part.replaced(old, new) for part in self.parts))
