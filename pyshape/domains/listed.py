"""Scenes whose files list their objects' attributes by name, and perhaps where they are."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyshape.domains.shapes.measuring.grades import Grades
from pyshape.engine.explaining.narrator import Narrator, Traced
from pyshape.files import NearMisses
from pyshape.scene.domain import (
    GRADES,
    Batch,
    Bools,
    Domain,
    E,
    Ints,
    Measurement,
    Scene,
    Stack,
    domain_named,
)
from pyshape.scene.given import Edge, Given
from pyshape.scene.given_measurements import GivenArrays, given_labels, given_tests, random_given
from pyshape.scene.terms import Hole, term
from pyshape.scene.vocabulary import Vocabulary

Floats = NDArray[np.float64]

_OBJECT = Measurement(term("object", E), (), lambda meter: meter.filled)


@dataclass(frozen=True)
class ListedScene(Scene):
    """`notes` has each object's other keys, such as an id, which no caption can speak of.

    `numbers` has what its domain measures of each object, with NaN for what is not known.
    """

    given: Given
    vocabulary: Vocabulary = field(compare=False)
    notes: tuple[Mapping[str, Any], ...] = field(default=(), compare=False)
    numbers: tuple[tuple[float, ...], ...] = ()

    def __repr__(self) -> str:
        return f"Scene({self.to_dict()!r})"

    @property
    def domain(self) -> Domain:
        return domain_named(self.vocabulary.base)

    @property
    def size(self) -> int:
        return len(self.given.objects)

    @property
    def objects(self) -> list[dict[str, Any]]:
        notes: Sequence[Mapping[str, Any]] = self.notes or [{}] * self.size
        return [
            {**values, **other} for values, other in zip(self.given.objects, notes, strict=True)
        ]

    @property
    def relations(self) -> dict[str, tuple[Edge, ...]]:
        return dict(self.given.relations)

    def to_dict(self) -> dict[str, Any]:
        return {"objects": self.objects} | self.given.relations_as_json()


class Meter(GivenArrays):
    """What measurements read. Each array is [slot, ..., scene]."""

    def __init__(self, batch: "ListedBatch", margins: Any) -> None:
        slots = batch.most_objects()
        super().__init__(batch.givens, np.arange(slots)[:, None] < batch.sizes)
        self._batch, self.margins = batch, margins

    @cached_property
    def numbers(self) -> dict[str, Floats]:
        columns = np.ascontiguousarray(self._batch.numbers[:, : len(self.filled)].T)
        return dict(zip(self._batch.domain.numbers, columns, strict=True))

    def gaps(self, name: str) -> Floats:
        """[e, o, scene]: how much more e has than o."""
        return self.numbers[name][:, None] - self.numbers[name][None, :]


class Test(NamedTuple):
    """It is undecided of an object that lacks one of the numbers that it reads."""

    arity: int
    reads: tuple[str, ...]
    grades: Callable[[Meter], Grades]

    def holds(self, grade: str, meter: Meter) -> Bools:
        with np.errstate(invalid="ignore", divide="ignore"):
            found: Bools = getattr(self.grades(meter), grade)
        lacking = np.isnan(sum((meter.numbers[name] for name in self.reads), np.zeros(1)))
        is_open, is_there = np.zeros((), bool), np.ones((), bool)
        for place in range(self.arity):
            others = tuple(axis for axis in range(self.arity) if axis != place)
            is_open = is_open | np.expand_dims(meter.filled & lacking, others)
            is_there = is_there & np.expand_dims(meter.filled, others)
        return is_there & (found | is_open if grade == "roughly" else found & ~is_open)


class ListedBatch(Batch):
    domain: "ListedDomain"

    def __init__(self, domain: "ListedDomain", givens: Sequence[Given], numbers: Floats) -> None:
        """`numbers` is [scene, slot, number]."""
        self.domain, self.givens, self.numbers = domain, givens, numbers
        self.slots, self.sizes = numbers.shape[1], [len(each.objects) for each in givens]

    def __len__(self) -> int:
        return len(self.givens)

    def most_objects(self) -> int:
        return max(self.sizes, default=0)

    def take(self, rows: Ints | slice) -> Batch:
        givens = [self.givens[row] for row in np.arange(len(self))[rows].tolist()]
        return ListedBatch(self.domain, givens, self.numbers[rows])

    def meter(self, vocabulary: Vocabulary, margins: Any) -> Meter:
        return self.domain.meter(self, margins)


class ListedNarrator(Narrator):
    def doubt(self, instance: Traced, cause: str, objects: Sequence[int]) -> str | None:
        trace = instance.trace
        if trace.scene.numbers and np.isnan([trace.scene.numbers[at] for at in objects]).any():
            return f"the scene does not give all the coordinates of {trace.names[objects[0]]}"
        return None


class ListedDomain(Domain):
    """One that measures its scenes names the `numbers` of an object, and its `tests` of them."""

    numbers: ClassVar[tuple[str, ...]] = ()
    tests: ClassVar[Mapping[str, Test]] = {}
    meter: ClassVar[type[Meter]] = Meter

    def narrator(self) -> Narrator:
        return ListedNarrator()

    def labels(self, vocabulary: Vocabulary) -> tuple[Measurement, ...]:
        return _labels(vocabulary)

    def measurements(self, vocabulary: Vocabulary) -> Mapping[str, tuple[Measurement, ...]]:
        return _measurements(self, vocabulary)

    def batch(self, scenes: Sequence[ListedScene], vocabulary: Vocabulary, slots: int) -> Batch:
        scenes = [self._read_with(vocabulary, scene) for scene in scenes]
        slots = max([slots, *(scene.size for scene in scenes)])
        numbers = np.full((len(scenes), slots, len(self.numbers)), np.nan)
        for row, scene in enumerate(scenes):
            if scene.numbers:
                numbers[row, : scene.size] = scene.numbers
        return ListedBatch(self, [scene.given for scene in scenes], numbers)

    def stack(self, scenes: Sequence[ListedScene], vocabulary: Vocabulary) -> Stack:
        return super().stack([self._read_with(vocabulary, each) for each in scenes], vocabulary)

    def sample(self, sizes: Ints, vocabulary: Vocabulary, rng: np.random.Generator) -> ListedBatch:
        givens = [random_given(size, vocabulary, rng) for size in sizes]
        numbers = rng.random((len(sizes), int(sizes.max()), len(self.numbers)))
        numbers[np.arange(numbers.shape[1]) >= sizes[:, None]] = np.nan
        return ListedBatch(self, givens, numbers)

    def _read_with(self, vocabulary: Vocabulary, scene: ListedScene) -> Any:
        """Under another vocabulary, its keys and values may mean other things, or nothing."""
        if scene.vocabulary is vocabulary:
            return scene
        return self.decode(scene.to_dict(), vocabulary, NearMisses(), "")


@lru_cache(maxsize=16)
def _labels(vocabulary: Vocabulary) -> tuple[Measurement, ...]:
    return (_OBJECT, *given_labels(vocabulary, lambda meter: meter))


@lru_cache(maxsize=16)
def _measurements(
    domain: ListedDomain, vocabulary: Vocabulary
) -> dict[str, tuple[Measurement, ...]]:
    def graded(name: str, test: Test) -> Iterator[Measurement]:
        for grade in GRADES:
            atom = term("holds", name, grade, *map(Hole, range(test.arity)))
            yield Measurement(atom, test.reads, partial(test.holds, grade))

    measured = {name: tuple(graded(name, test)) for name, test in domain.tests.items()}
    return measured | given_tests(vocabulary, lambda meter: meter)
