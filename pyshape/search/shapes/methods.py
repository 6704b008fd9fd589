"""The ways to find worlds, which take turns: sampling, composing, repairing, solving, proving."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

import numpy as np
from numpy.random import Generator

from pyshape import logic
from pyshape.domains.shapes.batch import EMPTY, Batch, Bools, Ints, present, widened
from pyshape.domains.shapes.layout.layout import CHANGES
from pyshape.domains.shapes.layout.style import Need
from pyshape.domains.shapes.layout.style_options import conform
from pyshape.domains.shapes.measuring.looks import TESTS
from pyshape.engine.grounding import expecting
from pyshape.errors import Impossible
from pyshape.search.composing.among_others import composed_worlds, has_arrangement
from pyshape.search.shapes.candidates import Drafts
from pyshape.search.shapes.given_objects import impose, pinned_fields
from pyshape.search.shapes.local_search import LocalSearch
from pyshape.search.shapes.pool import Pool
from pyshape.search.shapes.proof import Guesser, WorldProver
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.shapes.visibility_checks import require_showable
from pyshape.search.solving import MAX_GROUND_SIZE, Deadline

_LAPS_WITHOUT_POOLS = 2
_MANY_CLAIMS = 5
_ROUNDS_UNSHADED = 4
_SPARE_GROUND_SIZE = 250_000  # a larger pool is not worth more than this


def rounds(
    query: WorldQuery, rng: Generator, deadline: Deadline, blame: bool = True
) -> Iterator[Batch]:
    """Batch after batch of worlds, some empty; or Impossible. Until a first world is found,
    searching and proving take turns, each with more effort than before.

    No choice here depends on the clock, so a seed always gives the same worlds.
    """
    if not len(query.counts):
        named = query.restrictions()
        raise Impossible("no world meets all of these:", [named["given"], named["objects"]])
    prover = WorldProver(query)
    if query.style.refused(query.needs):
        require_showable(query, deadline)
    for batch in _styled_searches(query.plainly(), rng, deadline):
        yield batch
        prover.has_model |= bool(len(batch))
        if prover.try_harder(deadline):
            raise prover.blame(deadline) if blame else Impossible("no such world")


def _styled_searches(query: WorldQuery, rng: Generator, deadline: Deadline) -> Iterator[Batch]:
    """Two objects of one colour can overlap only in different shades, so shading is the last
    thing that a caption about overlap is granted."""
    searches, style = searches_in_turn(query, rng, deadline), query.granted
    if style.shading or Need.OVERLAP not in query.needs or Need.SHADING not in style.on_demand:
        yield from searches
    for batch in islice(searches, _ROUNDS_UNSHADED):
        yield batch
        if len(batch):
            yield from searches
    yield from searches_in_turn(
        replace(query, style=replace(query.style, shading=True)), rng, deadline
    )


def searches_in_turn(query: WorldQuery, rng: Generator, deadline: Deadline) -> Iterator[Batch]:
    """Each method is kept for as long as it yields well."""
    pools: dict[tuple[int, int], Pool] = {}
    room = min(1.0, (15 / max(query.most, 1)) ** 2)  # larger worlds come in smaller batches
    # A pool offers only the geometry that was sampled, and looks or long lists ask much of it.
    claims = sum(isinstance(node, logic.Existential) for node in query.facts.numbers)
    repairs_first = claims >= _MANY_CLAIMS or not TESTS.keys().isdisjoint(query.facts.dimensions())
    guesser = Guesser(query)
    for lap in count():
        yield from _sampled(query, rng, room, deadline)
        while has_arrangement(query) and len(batch := composed_worlds(query, rng, deadline)):
            yield batch
        if query.loosened != query.requirements and query.most and guesser.is_affordable:
            yield from _guessed(guesser, rng, room, lap, deadline)
        if repairs_first or lap:
            yield from _repaired(query, rng, room, lap, deadline)
        if repairs_first and lap < _LAPS_WITHOUT_POOLS:
            continue
        for sized, layouts in _pool_plans(query, rng):
            if (key := (sized.most, layouts)) not in pools:
                deadline.check()
                with expecting(sized.ground_size(layouts * sized.most)):
                    pools[key] = Pool(sized, layouts, rng)
            attempts, conflicts = max(2, int(12 * room)), 300 << min(lap, 8)
            while True:
                batch = pools[key].drafts(attempts, conflicts, deadline).finish(rng)
                yield widened(batch, query.most)
                if len(batch) * 6 < attempts:
                    break
                attempts = min(2 * attempts, max(2, int(48 * room)))


def _guessed(
    guesser: Guesser, rng: Generator, room: float, lap: int, deadline: Deadline
) -> Iterator[Batch]:
    """Values and pairs first, and then geometry to suit. While they are left open, a world that
    its geometry makes ambiguous passes for one that they could settle, and nothing leads on."""
    query = guesser.query
    while given := guesser.guess(size := int(rng.choice(query.counts)), rng, deadline):
        settled = replace(query, fewest=size, most=size, assumed=given)
        batch = next(_repaired(settled, rng, room, lap, deadline), None)
        if batch is None or not len(batch := query.completable(batch)):
            return
        yield widened(batch, query.most)


def _repaired(
    query: WorldQuery, rng: Generator, room: float, lap: int, deadline: Deadline
) -> Iterator[Batch]:
    attempts = max(2, int(24 * room))
    while query.most:
        drafts = Drafts.draw(query, rng.choice(query.counts, attempts), rng)
        finished = _climbed(drafts, 16 << min(lap, 3), rng, deadline).finish(rng)
        yield finished
        if not len(finished):
            return
        attempts = min(2 * attempts, max(2, int(96 * room)))


def _climbed(drafts: Drafts, patience: int, rng: Generator, deadline: Deadline) -> Drafts:
    query = drafts.query
    kinds = [kind for kind, fields in CHANGES.items() if query.depends_on(*fields)]
    if "move" in kinds:
        kinds += ["move", "move"]  # a place is harder to hit than a label
    if query.depends_on("z") or query.is_about_nearness:
        kinds.append("reorder")
    if len(query.counts) > 1:
        kinds += [*kinds, "remove", "add"]  # the two together as often as any other
    is_pinned = np.logical_or.reduce(list(pinned_fields(drafts.pins).values()))

    def allows(trials: Batch, rows: Ints) -> Bools:
        """Once the style and the pins are imposed again."""
        filled = present(trials)
        query.visibility.fit(trials, rng)
        conform(trials, query.granted, query.visibility)
        if len(query.given):
            impose(np.where(filled, drafts.pins[rows], EMPTY), trials)
        return np.isin(filled.sum(axis=1), query.counts) & (filled >= is_pinned[rows]).all(axis=1)

    drafts.settle(rng)
    search = LocalSearch(query, query.layout(rng), kinds, allows, deadline)
    found = drafts[search.climb(drafts.batch, patience, enough=len(drafts.batch))]
    order = np.argsort(~present(found.batch), axis=1, kind="stable")  # closes the gaps
    found.batch, found.pins = (np.take_along_axis(a, order, 1) for a in (found.batch, found.pins))
    return found


def _pool_plans(query: WorldQuery, rng: Generator) -> list[tuple[WorldQuery, int]]:
    """The pools to try, each as its query and its number of layouts."""
    sizes = _pool_sizes(query)
    if not sizes or all(measured.is_local for measured in query.geometry):
        return [(query, layouts) for layouts in sizes]
    # Groups would change if the solver left objects out, so it must take a layout whole.
    counts = rng.permutation(query.counts[query.counts > 0])[:4].tolist()
    return [(replace(query, fewest=count, most=count), 1) for count in counts]


def _sampled(query: WorldQuery, rng: Generator, room: float, deadline: Deadline) -> Iterator[Batch]:
    """Filter random worlds by the circuit, and only then spend time on making them legal."""
    most_kept = max(1, int(32 * room))
    while True:
        deadline.check()
        drafts = Drafts.draw(query, rng.choice(query.counts, max(16, int(4096 * room))), rng)
        finished = drafts[np.flatnonzero(query.holds(drafts.batch))[:most_kept]].finish(rng)
        yield finished
        if len(finished) < min(8, most_kept / 2):
            return
        most_kept = min(2 * most_kept, max(1, int(1024 * room)))


def _pool_sizes(query: WorldQuery) -> list[int]:
    """How many layouts to lay over each other, from few to many."""
    if not query.most or query.ground_size(query.most) > MAX_GROUND_SIZE:
        return []
    wanted = {max(2, 20 // query.most), max(2, 45 // query.most)}
    affordable = range(2, max(wanted) + 1)
    largest = max(
        (k for k in affordable if query.ground_size(k * query.most) <= _SPARE_GROUND_SIZE),
        default=1,
    )
    return sorted({1, *(min(layouts, largest) for layouts in wanted)})
