"""Hill climbing over a layout, for generate and flip, with boxes or without.

It finds what neither sampling nor a choice among samples does: a circle inside a square, or ten
things at once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pyshape.domains.boxes.sampling import is_object
from pyshape.domains.shapes.batch import Batch, Bools, Floats, Ints, present
from pyshape.domains.shapes.layout.layout import Layout, any_of
from pyshape.search.shapes.heuristic import shortfalls
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline

_TRIALS = 48  # of each world, in each step
_EXAMINED = 4  # of those, how many of the best are checked for legality
_BREACH = 0.3  # below a word's shortfall, so that an object may first land, and then be made to fit
_NAMED_WEIGHT = 3


@dataclass(frozen=True)
class LocalSearch:
    query: WorldQuery
    layout: Layout
    kinds: Sequence[str]  # of edit, each as often as it should be tried
    allows: Callable[[Batch, Ints], Bools]  # from trials, and the row that each started in
    deadline: Deadline
    tolerated: int = 0  # how many objects may stay illegal

    def climb(self, batch: Batch, patience: int, enough: int) -> Bools:
        """Edit the worlds one object at a time, keeping each edit that leaves them no further from
        their verdicts, and say which got there. One is dropped after so many steps without gain."""
        rows, idle = np.arange(len(batch)), np.zeros(len(batch), np.intp)
        costs = shortfalls(self.query, batch) + self._illegality(batch)
        while (rows := rows[(costs[rows] > 0) & (idle[rows] < patience)]).size:
            if (costs == 0).sum() >= enough:
                break
            self.deadline.check()
            trials, scores = self._best_trials(batch, rows)
            gains = (costs[rows] - scores).round(6)
            idle[rows] = np.where(gains > 0, 0, idle[rows] + 1)
            kept = gains >= 0
            batch[rows[kept]], costs[rows[kept]] = trials[kept], scores[kept]
        return np.asarray(costs == 0)

    def _best_trials(self, batch: Batch, rows: Ints) -> tuple[Batch, Floats]:
        """One for each of these worlds, and its cost."""
        starts, each = np.repeat(rows, _TRIALS), np.arange(len(rows))
        trials, scores = self._edited(batch[starts]), np.full(len(starts), np.inf)
        is_valid = self.layout.tidy(trials, batch[starts]) & self.allows(trials, starts)
        if is_valid.any():
            scores[is_valid] = shortfalls(self.query, trials[is_valid])
        noisy = scores + self.layout.rng.random(len(scores)) / 1000
        best = noisy.reshape(-1, _TRIALS).argsort(axis=1)[:, :_EXAMINED] + _TRIALS * each[:, None]
        scores[best.ravel()] += self._illegality(trials[best.ravel()])
        chosen = best[each, scores[best].argmin(axis=1)]
        return trials[chosen], scores[chosen]

    def _illegality(self, batch: Batch) -> Floats:
        return _BREACH * np.maximum(self.layout.illegal(batch) - self.tolerated, 0)

    def _edited(self, batch: Batch) -> Batch:
        """Each world with one object changed, more often one that the captions name."""
        layout, named = self.layout, self.query.palettes.named
        is_named = np.isin(batch["shape"], named.shapes) | np.isin(batch["color"], named.colors)
        weights = is_object(batch) * np.where(is_named, _NAMED_WEIGHT, 1)
        slots, others = any_of(weights, layout.rng), any_of(weights, layout.rng)
        drawn = layout.rng.choice(self.kinds, (2, len(batch)))
        drawn[1, ::2] = drawn[0, ::2]  # the other half change it in two ways
        for kind in dict.fromkeys(self.kinds):
            is_open = is_object(batch)
            if kind == "add":
                is_open = ~present(batch) & (np.arange(batch.shape[1]) >= layout.first_spare)
            at = is_open.argmax(axis=1) if kind == "add" else slots
            rows = np.flatnonzero((drawn == kind).any(axis=0) & is_open[np.arange(len(at)), at])
            worlds = batch[rows]
            if kind == "reorder":
                layout.exchange(worlds, kind, slots[rows], others[rows])
            else:
                layout.edit(worlds, kind, at[rows])
            batch[rows] = worlds
        return batch
