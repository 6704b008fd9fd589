"""Finds any world that meets a query, and tells whether only the strict reading is in the way."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from pyshape.domains.boxes.domain import BOXES
from pyshape.domains.shapes.batch import EMPTY, Batch, present
from pyshape.domains.shapes.layout.sampling import reshape
from pyshape.domains.shapes.world import World
from pyshape.errors import GaveUp, Impossible, InputError
from pyshape.scene.domain import MAX_OBJECTS
from pyshape.scene.given import Given
from pyshape.search.bounds import USUAL_BOUND, objects_needed
from pyshape.search.proof import Prover
from pyshape.search.query import Query
from pyshape.search.shapes.box_generation import Scenes
from pyshape.search.shapes.candidates import Drafts
from pyshape.search.shapes.given_objects import NO_PINS
from pyshape.search.shapes.methods import rounds
from pyshape.search.shapes.proof import WorldProver
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline

STRICT_READING = (
    'the reading is strict; --reading everyday (reading="everyday" in Python) allows such a world'
)
_SHORT_PROOF = 10_000  # conflicts
_SHORT_SEARCH = 4  # batches
_FEW_WORLDS = 256


def counterexamples(
    query: WorldQuery, seed: int, deadline: Deadline, blame: bool
) -> Iterator[World | None]:
    """A small world for each round of the search, or None where it found none."""
    for batch in witnesses(query, seed, deadline, blame):
        least = smallest(batch, query, deadline) if len(batch) else batch
        yield next(query.worlds(least, query.random(seed)), None)


def smallest(found: Batch, query: WorldQuery, deadline: Deadline) -> Batch:
    """One world from which no single object can be removed, or the smallest in the time."""
    while len(found):
        world = found[[present(found).sum(axis=1).argmin()]]
        slots = np.flatnonzero(present(world))
        smaller = np.repeat(world, len(slots), axis=0)
        smaller[np.arange(len(slots)), slots] = EMPTY
        try:
            deadline.check()
            found = query.completable(smaller[query.holds(smaller)], enough=1)
        except GaveUp:
            break
    return world


def witnesses(
    query: WorldQuery, seed: int, deadline: Deadline, blame: bool = False
) -> Iterator[Batch]:
    """Scenes of boxes take turns with plain worlds, whose proof covers both."""
    plain = rounds(query, query.random(seed), deadline, blame)
    if query.most > USUAL_BOUND and not query.legal_only:
        plain = chain(_mostly_named(query, seed), plain)
    if query.semantics.domain.name != BOXES.name or not query.most:
        return plain
    laps = Scenes(query, None, None, (query.most,)).laps(query, query.random(seed), deadline)
    return chain.from_iterable(zip(chain.from_iterable(laps), plain, strict=False))


def _mostly_named(query: WorldQuery, seed: int) -> Iterator[Batch]:
    """Large numbers ask for many objects of the kinds named, which other draws seldom give."""
    rng, named = query.random(seed), query.palettes.named
    counts = rng.choice([*query.counts, *[query.most] * len(query.counts)], _FEW_WORLDS)
    batch = Drafts.draw(query, counts, rng).batch
    for field, labels in (("shape", named.shapes), ("color", named.colors)):
        if len(labels):
            shares = rng.choice([0.5, 0.9, 1.0], (len(batch), 1))
            is_named = present(batch) & (rng.random(batch.shape) < shares)
            chosen = batch[is_named]
            if field == "shape":
                reshape(chosen, rng.choice(labels, chosen.shape), query.vocabulary, rng)
            else:
                chosen[field] = rng.choice(labels, chosen.shape)
            batch[is_named] = chosen
    yield query.completable(batch[query.holds(batch)])


def has_no_world(prover: Prover, deadline: Deadline) -> bool:
    """Whether a short proof shows it."""
    query = prover.query
    with suppress(GaveUp), deadline.enforced():
        is_in_reach = query.most <= MAX_OBJECTS and prover.is_affordable and query.fits(query.most)
        if is_in_reach and not (isinstance(query, WorldQuery) and _is_common(query)):
            return bool(prover.refutes(_SHORT_PROOF, deadline))
    return False


def _is_common(query: WorldQuery) -> bool:
    """Whether one of a few random worlds meets the query, which is quicker than a proof."""
    rng = query.random(0)
    drafts = Drafts.draw(query, rng.choice(query.counts, _FEW_WORLDS), rng)
    return bool(len(query.completable(drafts.batch[query.holds(drafts.batch)], enough=1)))


def everyday_allows(query: Query, deadline: Deadline) -> bool:
    """Whether the query is strict, and a short search meets it under the everyday reading."""
    if query.semantics.reading != "strict" or not isinstance(query, WorldQuery):
        return False
    everyday = replace(query, semantics=query.semantics._replace(reading="everyday"))
    for each in everyday.each_background():
        with suppress(GaveUp, Impossible, InputError), deadline.enforced():
            if any(map(len, islice(witnesses(each, 0, deadline), _SHORT_SEARCH))):
                return True
    return False


def only_everyday_allows(query: WorldQuery, deadline: Deadline) -> bool:
    """Whether some world, of any size, has the verdicts, but under the everyday reading alone."""
    anew = replace(query, given=NO_PINS, listed=Given(), fewest=0, most=0)
    anew = replace(anew, most=max(USUAL_BOUND, objects_needed(anew)))
    return anew.semantics.reading == "strict" and (
        has_no_world(WorldProver(anew), deadline) and everyday_allows(anew, deadline)
    )


def blaming_the_reading(proof: Impossible) -> Impossible:
    heading = str(proof).partition("\n")[0]
    return Impossible(heading, [*proof.conflict, STRICT_READING])
