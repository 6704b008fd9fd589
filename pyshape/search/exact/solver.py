"""Draws, lists and counts the complete scenes of a user's own domain."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from clingo import Control
from numpy.random import Generator

from pyshape.domains.listed import ListedScene
from pyshape.domains.loading import world_from_dict
from pyshape.engine.semantics import Semantics
from pyshape.errors import GaveUp, Impossible, PyshapeError
from pyshape.evaluation.arguments import Captions
from pyshape.files import located
from pyshape.scene.domain import Scene, require_evaluable
from pyshape.scene.given import Given
from pyshape.scene.given_measurements import random_given
from pyshape.search.arguments import ObjectCounts
from pyshape.search.exact.choices import SHOW, Choices, choices_of
from pyshape.search.proof import MAX_SIZE, Prover
from pyshape.search.query import Query
from pyshape.search.solving import (
    Deadline,
    closest,
    doubled,
    each_model,
    exhaust,
    forbid,
    literals,
    require_consistent,
)

_SCENES = """{ object(E) } :- slot(E).
label_bit(Label, E) :- labelled(E, Label).
#project object/1. #project labelled/2.
"""


def scene_query(
    semantics: Semantics,
    verdicts: Sequence[Captions],
    objects: ObjectCounts | None,
    given: Any,
    usual: ObjectCounts,
) -> Query:
    """Without `objects`, scenes have as many as the given one, or else the `usual` numbers."""
    if given is None:
        return Query.of(semantics, verdicts, usual if objects is None else objects)
    with located("given"):
        data = given.to_dict() if isinstance(given, Scene) else given
        data = {"objects": list(data)} if isinstance(data, (list, tuple)) else data
        scene = world_from_dict(data, vocabulary=semantics.vocabulary)
        require_evaluable(scene.size)
    query = Query.of(semantics, verdicts, scene.size if objects is None else objects)
    return replace(query, listed=scene.given, notes=scene.notes)


def confirmed(query: Query, given: Given, slots: Sequence[int]) -> ListedScene:
    """The scene that the solver found in these slots, once the engine agrees."""
    notes = tuple(query.notes[slot] if slot < len(query.notes) else {} for slot in slots)
    scene = ListedScene(given, query.vocabulary, notes)
    if not query.is_met_by(scene):
        raise PyshapeError(f"the solver and the engine disagree about {scene!r}; please report it")
    return scene


def wishes(choices: Choices, picks: Sequence[int], wanted: Given, rng: Generator) -> list[int]:
    """Literals that would make a scene like this, wherever the given one is silent. Values come
    first, so that a requirement is met by a pair before it skews them."""
    liked, start = set(choices_of(wanted)), choices.start
    fixed = {choice[:2] for choice in choices.had}
    values, pairs = [], []
    for choice, literal in zip(choices.all, picks, strict=True):
        if len(choice.objects) == 1 and choice in liked and choice[:2] not in fixed:
            values.append(literal)
        elif len(choice.objects) > 1 and choice.name not in start.relations:
            pairs.append(literal if choice in liked else -literal)
    return [int(literal) for some in (values, pairs) for literal in rng.permutation(some)]


def picks_in(control: Control) -> list[int]:
    """The literal of each choice."""
    found = literals(control, "picked")
    return [found[str(number)] for number in range(len(found))]


class SceneSolver(Prover):
    """Its models are the scenes themselves, so finding one is as sure as finding none."""

    # Where a wish fails, no value is the usual one to fall back on.
    options: Sequence[str] = ("--sign-def=rnd",)

    @cached_property
    def picks(self) -> list[int]:
        return picks_in(self.control)

    def scenes(self) -> str:
        facts = f"label_bits({len(self.choices.labels)}).\n"
        facts += "keeps_order.\n" * self.query.vocabulary.rules.reads_order
        return self.query.program(self.slots) + self.choices.program() + _SCENES + SHOW + facts

    def require_affordable(self) -> None:
        if not self.is_affordable:
            rules = f"about {self.size():,} rules; the limit is {MAX_SIZE:,}"
            raise GaveUp(f"gave up, as scenes of {self.slots} objects need {rules}")

    def _scene(self, model: list[int], count: int) -> ListedScene:
        return confirmed(self.query, self.choices.given(model, range(count)), range(count))

    def random(
        self, rng: Generator, deadline: Deadline, blame: bool = True, smallest: bool = False
    ) -> Iterator[ListedScene | None]:
        """Different scenes until none is left, or Impossible. None marks a try that settled
        nothing. The `smallest` have as few objects and pairs as they can."""
        self.require_affordable()
        while not self.has_model:
            if self.try_harder(deadline):
                raise self.blame(deadline) if blame else Impossible("no such world")
            yield None
        counts, possible = self.query.counts.tolist(), set[int]()
        while counts:
            counts.append(count := counts.pop(0 if smallest else rng.integers(len(counts))))
            premises = self.sized(count)
            refuted = count not in possible and self.refutes(self.conflicts, deadline, premises)
            if refuted is None:
                self.conflicts = doubled(self.conflicts)
                continue
            possible.add(count)
            wanted = random_given(count, self.query.vocabulary, rng)
            wanted = Given(wanted.objects) if smallest else wanted
            hopes = wishes(self.choices, self.picks, wanted, rng)
            model = None if refuted else closest(self.control, premises, hopes, deadline)
            if model is None:
                counts.pop()
                continue
            yield self._scene(model, count)
            picked = {-1 - number for number in model}
            same = [pick if number in picked else -pick for number, pick in enumerate(self.picks)]
            forbid(self.control, premises + same)

    def each(self, deadline: Deadline) -> Iterator[ListedScene]:
        """Every scene, the smallest first."""
        self._prepare(deadline)
        return (
            self._scene(model, count)
            for count in self.query.counts.tolist()
            for model in each_model(
                self.control, deadline, [*self.sized(count), -self.orders["kind"]]
            )
        )

    def _prepare(self, deadline: Deadline) -> None:
        self.require_affordable()
        with deadline.enforced():
            require_consistent(self.control, deadline)
        self.control.configuration.solve.models = 0  # type: ignore[union-attr]


class SceneCounter(SceneSolver):
    """Lists the ways to give sorted objects their merged values, and weighs each."""

    options = ()

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.query, self.slots, merged=True)

    @cached_property
    def statements(self) -> list[Any]:
        return []  # so that slots are sorted by their values alone

    def count(self, deadline: Deadline) -> int:
        self._prepare(deadline)
        is_open = self.choices.arities.keys() - self.choices.start.relations.keys()
        pairs = SceneCounter(self.query) if is_open else None
        if pairs:
            pairs._prepare(deadline)
            self.control.configuration.solve.project = "project"  # type: ignore[union-attr]
        total = 0
        for count in self.query.counts.tolist():
            sorting = [*self.sized(count), self.orders["kind"]]
            for model in each_model(self.control, deadline, sorting):
                ways = pairs._completions(model, count, deadline) if pairs else 1
                total += ways * self.choices.weight(model, count) * self._orders(model, count)
        return total

    def _completions(self, model: list[int], count: int, deadline: Deadline) -> int:
        """In how many ways objects with the model's values can be related."""
        values = [self.picks[-1 - n] for n in model if len(self.choices.all[-1 - n].objects) == 1]
        premises = [*self.sized(count), -self.orders["kind"], *values]
        return exhaust(self.control, deadline, None, premises)

    def _orders(self, model: list[int], count: int) -> int:
        """In how many ways the objects that are not given can be listed."""
        if self.query.vocabulary.rules.reads_order:
            return 1
        free = self.choices.given(model, range(count)).objects[self.query.given_count :]
        repeats = Counter(tuple(values.items()) for values in free).values()
        return math.factorial(len(free)) // math.prod(map(math.factorial, repeats))
