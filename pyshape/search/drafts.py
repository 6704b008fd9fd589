"""Worlds on their way out: relabelled without bias, made legal, and checked again."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from pyshape.search.query import Query
from pyshape.search.solving import Deadline
from pyshape.world.batch import Batch, Bools, Ints
from pyshape.world.legality import legal, low_contrast
from pyshape.world.sampling import reshape
from pyshape.world.settling import settle


@dataclass
class Drafts:
    query: Query
    batch: Batch
    partners: Ints  # the earlier slot that each object must keep overlapping, or -1

    def relabel(self, chosen: Bools, rng: Generator, deadline: Deadline) -> None:
        """Redraw the marked objects' labels, evenly among all that keep the verdicts.

        A solver has habits: where any of several shapes would do, it takes the same one.
        """
        pending = chosen.copy()
        while (worlds := np.flatnonzero(pending.any(axis=1))).size:
            deadline.check()
            slots = (pending[worlds] * (1 + rng.random(pending[worlds].shape))).argmax(axis=1)
            pending[worlds, slots] = False
            self._redraw("shape", self.query.palette.shapes, worlds, slots, rng)
            self._redraw("color", self.query.palette.colors, worlds, slots, rng)

    def _redraw(self, field: str, options: Ints, worlds: Ints, slots: Ints, rng: Generator) -> None:
        rows, labels = np.repeat(worlds, len(options)), np.tile(options, len(worlds))
        trials, partners = self.batch[rows], self.partners[rows]
        at = (np.arange(len(rows)), np.repeat(slots, len(options)))
        changed = trials[at]
        if field == "shape":
            reshape(changed, labels, self.query.vocabulary, rng)
        else:
            changed[field] = labels
        trials[at] = np.where(trials[at][field] == labels, trials[at], changed)
        blending = (partners >= 0) & low_contrast(trials, np.take_along_axis(trials, partners, 1))
        valid = (self.query.holds(trials) & ~blending.any(axis=1)).reshape(len(worlds), -1)
        picks = (valid * (1 + rng.random(valid.shape))).argmax(axis=1)
        picked = trials[np.arange(len(worlds)) * len(options) + picks]
        self.batch[worlds[valid.any(axis=1)]] = picked[valid.any(axis=1)]

    def finish(self, rng: Generator) -> Batch:
        """The worlds that are legal and have their verdicts, once their objects have settled."""
        query = self.query
        settled = settle(self.batch, query.vocabulary, rng, self.partners, query.margins.overlap)
        batch = self.batch[settled]
        batch = batch[query.holds(batch)]
        return batch[legal(batch, query.vocabulary)]
