"""Proofs about shapes, by a relaxation: a program that stands for all worlds, and for more."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator

from pyshape.domains.boxes.domain import BOXES
from pyshape.domains.shapes.batch import Batch, Bools
from pyshape.domains.shapes.measuring.looks import TESTS
from pyshape.domains.shapes.measuring.measurements import BACKGROUND
from pyshape.domains.shapes.measuring.ruler import Ruler
from pyshape.engine.facts import atoms
from pyshape.engine.indexing import slot_variables
from pyshape.scene.domain import Measurement
from pyshape.scene.given import Given
from pyshape.scene.given_measurements import random_given
from pyshape.scene.terms import constant, term
from pyshape.search.exact.choices import SHOW, Choices, unlisted
from pyshape.search.exact.solver import picks_in, wishes
from pyshape.search.proof import Prover
from pyshape.search.shapes.given_objects import filled_in, pinned_fields
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline, closest

_RELAXATION, _LOOKS, _BOXES, _PROOF = (
    Path(__file__).with_name(f"{name}.lp").read_text(encoding="utf-8")
    for name in ("relaxation", "looks", "boxes", "proof")
)
# The dimensions whose laws range over three objects.
_CUBIC = {"x", "y", "area", "shade", "z", "distance", "groups"}
_CUBIC |= {"rightward", "lower", "larger", "lighter", "later", "inside", "remoter", "between"}
_FEW_SLOTS = 10  # up to here, ordering the distances from every object is affordable


class WorldProver(Prover):
    query: WorldQuery

    def size(self) -> int:
        orders = len(_CUBIC.intersection(self.query.facts.dimensions()))
        orders += (
            self.query.semantics.domain.name == BOXES.name
        )  # walls range over two objects and a box
        return super().size() + 5 * orders * self.slots**3

    def restrictions(self) -> dict[str, str]:
        """Without a given background, a proof covers every one."""
        found, name = super().restrictions(), self.query.given_background
        if name and BACKGROUND in self.query.facts.dimensions():
            found[BACKGROUND] = f"the background stays {name}"
        return found

    def scenes(self) -> str:
        query, given = self.query, self.query.given
        lines = [relaxation(query, self.slots, self.choices), _PROOF]
        lines.append(f"given_background({constant(query.background)}).")
        for field in ("shape", "color"):
            lines += [f"own_{field}({slot})." for slot in np.flatnonzero(given[field] >= 0)]
        pinned, filled = pinned_fields(given), filled_in(given)
        for measured in (*unlisted(query.semantics.labels(), query.vocabulary), *query.geometry):
            known = np.ones(len(given), bool)
            for field in measured.fields:
                known &= pinned.get(field, True)
            if known.any() and measured.is_local:
                lines += known_comparisons(measured, filled, known, query, "restricts(given)")
        return "\n".join([*lines, ""])


class Guesser(WorldProver):
    """Takes values and pairs from models of the relaxation. No geometry need bear them out."""

    def scenes(self) -> str:
        return super().scenes() + SHOW

    def guess(self, count: int, rng: Generator, deadline: Deadline) -> Given | None:
        """For so many objects, and as near to random ones as the captions allow."""
        premises = self.sized(count)
        if self.refutes(self.conflicts, deadline, premises) is not False:
            return None
        wanted = random_given(count, self.query.vocabulary, rng)
        hopes = wishes(self.choices, picks_in(self.control), wanted, rng)
        model = closest(self.control, premises, hopes, deadline)
        return None if model is None else self.choices.given(model, range(count))


def relaxation(query: WorldQuery, slots: int, choices: Choices | None = None) -> str:
    # The relaxation chooses a background, in the place of the query's own.
    lines = [query.program(slots).replace(f"\n{term(BACKGROUND, query.background).template}.", "")]
    lines += [_RELAXATION, *query.label_rules]
    lines += [f"shape_allowed({shape})." for shape in query.palette.shapes]
    lines += [f"color_allowed({color})." for color in query.palette.colors]
    if choices and query.vocabulary.has_given:
        lines.append(choices.program())
    if slots <= _FEW_SLOTS:
        lines.append("few_slots.")
    if TESTS.keys() & query.facts.dimensions():
        lines.append(_LOOKS)
    if query.semantics.domain.name == BOXES.name:
        lines.append(_BOXES)
    for measured in query.geometry:
        variables = slot_variables(measured.arity)
        objects = ", ".join(f"object({variable})" for variable in variables)
        lines.append(f"{{ {measured.atom.format(*variables)} }} :- {objects}.")
    return "\n".join([*lines, ""])


def known_comparisons(
    measured: Measurement, objects: Batch, known: Bools, query: WorldQuery, condition: str
) -> Iterator[str]:
    """Constraints that fix a measurement among the known objects, which fill the first slots.

    They apply where `condition` holds; it may use {0}, {1}, ... for the objects compared.
    """
    holds = measured.holds(Ruler(objects[None], query.vocabulary, query.margins))[..., 0]
    among_known = np.zeros(holds.shape, bool)
    among_known[np.ix_(*[known] * measured.arity)] = True
    atom = measured.atom.template
    yield from atoms(f":- not {atom}, {condition}.", holds & among_known)
    yield from atoms(f":- {atom}, {condition}.", ~holds & among_known)
