"""The parse tree of everyday text."""

from functools import partial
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
        for part in self.parts:
            if part.kind in kinds:
                return part
        return None

    def has(self, *kinds: str) -> bool:
        for part in self.parts:  # noqa: SIM110 - `any` would double the time of the commonest call
            if part.kind in kinds:
                return True
        return False

    def holds(self, *kinds: str) -> bool:
        """Whether it is of one of these kinds, or has such a phrase at any depth."""
        pending = [self]
        for part in pending:
            if part.kind in kinds:
                return True
            pending += part.parts
        return False

    def meanings(self, *kinds: str) -> list[Any]:
        return [part.meaning for part in self.parts if part.kind in kinds]

    def walk(self) -> list["Phrase"]:
        """It and all below it, parents first."""
        found = [self]
        for part in self.parts:
            found += part.walk() if part.parts else (part,)
        return found

    def leaves(self) -> list["Phrase"]:
        return [part for part in self.walk() if not part.parts]

    def replaced(self, old: "Phrase", new: "Phrase") -> "Phrase":
        if self is old:
            return new
        if not self.start <= old.start <= self.end:
            return self
        return self._replace(parts=tuple(part.replaced(old, new) for part in self.parts))


new_phrase = partial(tuple.__new__, Phrase)  # from all its fields, in a third of the time
