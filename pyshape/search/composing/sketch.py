"""What a picture is to hold, before it has any geometry."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from numpy.random import Generator

from pyshape import logic
from pyshape.domains.shapes.batch import Bools

T = TypeVar("T")
Roles = tuple[int, ...]


@dataclass(eq=False)
class Role:
    """One object, and what is said of it."""

    labels: Bools  # [shape, colour]: those that it may have
    kind: int  # roles that were cast together look alike
    said: set[logic.Predicate] = field(default_factory=set)
    traits: set[str] = field(default_factory=set)


class Tie(NamedTuple):
    """Each subject has this relation to each reference."""

    name: str
    subjects: Roles
    references: Roles


class Group(NamedTuple):
    """An arrangement, or a relation that the members have to each other."""

    name: str
    members: Roles
    columns: int = 0  # of a grid
    around: Roles = ()  # the middle of a ring


class Rank(NamedTuple):
    """Where a role comes among others, along x (0) or y (1). Negative places count from the end."""

    role: int
    among: Roles
    axis: int
    place: int


@dataclass
class Sketch:
    roles: list[Role] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    ranks: list[Rank] = field(default_factory=list)
    background: str | None = None

    def pairs(self, *names: str) -> list[tuple[int, int]]:
        """Each subject and reference that have one of these relations."""
        ties = (tie for tie in self.ties if tie.name in names)
        return [(a, b) for tie in ties for a in tie.subjects for b in tie.references if a != b]

    def having(self, *traits: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if not role.traits.isdisjoint(traits)]


class Choices(NamedTuple):
    """Takes the usual choice, or with the chance `daring` any other, as later attempts must."""

    rng: Generator
    daring: float = 0.0

    def dares(self) -> bool:
        return bool(self.daring and self.rng.random() < self.daring)

    def any_of(self, options: Sequence[T]) -> T:
        return options[int(self.rng.integers(len(options)))]

    def first_of(self, options: Sequence[T]) -> T:
        return self.any_of(options) if self.dares() else options[0]

    def in_order(self, items: Sequence[T]) -> list[T]:
        return [items[i] for i in self.rng.permutation(len(items))] if self.dares() else list(items)


class Stuck(Exception):
    """This attempt has led nowhere, which says nothing of the next."""
