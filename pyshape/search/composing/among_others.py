"""Composed arrangements among random objects: one more source of ordinary worlds."""

import numpy as np
from numpy.random import Generator

from pyshape import logic
from pyshape.domains.shapes.arrays import NUMBERS
from pyshape.domains.shapes.batch import Batch, Bools, empty_batch, present, widened
from pyshape.domains.shapes.geometry.extents import bounds
from pyshape.domains.shapes.geometry.legality import close_pairs, legal
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.layout.sampling import DECIMALS, MAX_WIDTH, OUTER_WIDTHS
from pyshape.engine.semantics import Verdict
from pyshape.search.composing.composer import Composer
from pyshape.search.composing.sketch import Choices
from pyshape.search.shapes.candidates import Drafts
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline

_ATTEMPTS = 8
_TRIALS = 24
_STEP = (0.15, 0.35)  # how far a near miss moves an object
_UNEVEN = 0.03  # how far an object may stray, in its widths


def has_arrangement(query: WorldQuery) -> bool:
    """Whether it asks for one, which random worlds seldom have."""
    return bool(_arrangements(query))


def _arrangements(query: WorldQuery) -> set[str]:
    roots = (each.caption.root for each in query.requirements if Verdict.TRUE in each.verdicts)
    return {
        node.name for root in roots for node in root.walk() if isinstance(node, logic.Arrangement)
    }


def composed_worlds(query: WorldQuery, rng: Generator, deadline: Deadline, each: int = 1) -> Batch:
    """Some legal worlds with the verdicts, or none: up to `each` of every arrangement tried."""
    composer, found = Composer(query, tidy=False), [empty_batch(0, query.most)]
    for turn in range(0 if len(query.given) else _ATTEMPTS):
        deadline.check()
        attempt = composer.attempt(Choices(rng, daring=0.3 * (turn % 2)))
        if attempt and 0 < len(attempt[0]) <= query.most:
            trials = widened(_loosened(attempt[0], query, rng), query.most)
            found.append(trials)
    trials, attempts = np.concatenate(found), np.arange(len(found)).repeat(list(map(len, found)))
    passing = np.flatnonzero(_passes(trials, query)) if len(trials) else attempts
    ranks = np.arange(len(passing)) - np.searchsorted(attempts[passing], attempts[passing])
    return query.completable(_filled_up(trials[passing[ranks < each]], query, rng))


def near_misses(worlds: Batch, query: WorldQuery, rng: Generator) -> Batch:
    """Legal copies of the worlds, in each of which two objects have stepped in opposite ways.

    So the objects' centre stays where it was. No more of them meet than did before.
    """
    owners = np.arange(len(worlds)).repeat(2 * _trials_for(len(worlds)))
    trials, rows = worlds[owners], np.arange(len(owners))[:, None]
    at = rows, (rng.random(trials.shape) * present(trials)).argsort(axis=1)[:, -2:]
    steps = rng.uniform(*_STEP, rows.shape) * np.exp(2j * np.pi * rng.random(rows.shape)) * (1, -1)
    for axis, step in (("x", steps.real), ("y", steps.imag)):
        trials[axis][at] = (trials[axis][at] + step).round(DECIMALS)
    before, after = (
        close_pairs(each, query.vocabulary, query.style.gap).sum(axis=(1, 2))
        for each in (worlds, trials)
    )
    trials = trials[after <= before[owners]]
    return trials[legal(trials, query.vocabulary, query.granted)]


def _passes(batch: Batch, query: WorldQuery) -> Bools:
    passes = query.holds(batch) & ~query.visibility.unclear(batch).any(axis=1)
    for name in ("shape", "color"):
        allowed = np.isin(batch[name], getattr(query.palettes.drawn, f"{name}s"))
        passes &= (allowed | ~present(batch)).all(axis=1)
    if passes.any():
        shown = query.visibility.as_shown(batch[passes])
        passes[passes] = legal(shown, query.vocabulary, query.granted) & query.shows(batch[passes])
    return passes


def _loosened(objects: Batch, query: WorldQuery, rng: Generator) -> Batch:
    """Versions in the query's style, at other sizes and places. The later ones change less."""
    trials, style = np.tile(objects, (_TRIALS, 1)), query.granted
    random = Drafts.draw(query, np.full(_TRIALS, len(objects)), rng).batch[:, : len(objects)]
    turn = np.arange(_TRIALS)[:, None] / _TRIALS
    for name, share in (("shade", 0.6), ("rotation", 0.3)):
        trials[name] = np.where((turn < share) & (trials[name] == 0), random[name], trials[name])
    query.visibility.fit(trials, rng, trials["shade"] == objects["shade"])
    least, most = style.sizes or (
        0,
        OUTER_WIDTHS[1] if "concentric" in _arrangements(query) else MAX_WIDTH,
    )
    largest = min(most / objects["width"].max(), 1)
    smallest = min(max(least / objects["width"].min(), 0.65 * largest), largest)
    scale = np.where(
        (turn < 0.9) | bool(style.sizes), rng.uniform(smallest, largest, turn.shape), 1
    )
    trials["width"] *= scale
    trials["height"] *= scale
    sides = bounds(objects, outlines_of(query.vocabulary)).reshape(2, 2, -1)
    for axis, own in zip("xy", sides, strict=True):
        room = np.maximum(0.5 - style.inset - scale * np.abs(own - 0.5).max(), 0)
        shift = room * rng.uniform(-1, 1, turn.shape) * (rng.random(turn.shape) > turn)
        stray = _UNEVEN * trials["width"] * rng.uniform(-1, 1, trials.shape) * (turn < 0.5)
        trials[axis] = 0.5 + scale * (trials[axis] - 0.5) + shift + stray
    for name in NUMBERS:
        trials[name] = trials[name].round(DECIMALS)
    return trials[(trials["width"] >= least).all(axis=1)] if style.sizes else trials


def _filled_up(worlds: Batch, query: WorldQuery, rng: Generator) -> Batch:
    """With random objects that spoil nothing, up to one of the query's counts."""
    counts = present(worlds).sum(axis=1)
    wanted = np.array([rng.choice(query.counts[query.counts >= count]) for count in counts], int)
    for slot in range(query.most):
        if len(rows := np.flatnonzero((counts == slot) & (slot < wanted))):
            owners = rows.repeat(_trials_for(len(rows)))
            trials = worlds[owners]
            trials[:, slot] = Drafts.draw(query, np.full(len(owners), query.most), rng).batch[:, 0]
            passes = _passes(trials, query)
            grown, first = np.unique(owners[passes], return_index=True)
            worlds[grown], counts[grown] = trials[passes][first], slot + 1
    return worlds[counts >= query.fewest]


def _trials_for(worlds: int) -> int:
    return max(_TRIALS // 3, min(_TRIALS, _ATTEMPTS * _TRIALS // worlds))
