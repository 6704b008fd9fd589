"""Captions that seldom hold by chance, for tasks in which the model makes the world."""

from functools import cached_property

import numpy as np

from pyshape.datasets.making.groups import Group, GroupMaker, Proposal
from pyshape.domains.shapes.domain import judge_of
from pyshape.domains.shapes.layout.sampling import draw_worlds
from pyshape.engine.circuits.judge import Judge
from pyshape.english import Caption

_STOCK_WORLDS = 256
_MOST_BY_CHANCE = 0.2
_CHOOSY_ATTEMPTS = 20  # some constructs, such as "if", are true of most worlds


class UnlikelyMaker(GroupMaker):
    @cached_property
    def _stock(self) -> Judge:
        allowed = [count for split in self.splits.values() for count in split.counts]
        rng = np.random.default_rng(0)
        counts = rng.integers(min(allowed), max(allowed) + 1, _STOCK_WORLDS)
        worlds = draw_worlds(counts, max(allowed), self.query.palette, rng)
        return judge_of(worlds, self.recipe.semantics, self.query.background)

    def is_likely(self, group: Group, caption: Caption) -> bool:
        """A caption that holds by chance would reward a model that always makes one world."""
        is_choosy = group.attempts <= _CHOOSY_ATTEMPTS and not group.split.featured_captions
        return is_choosy and (self._stock.truths(caption.root) == 1).mean() > _MOST_BY_CHANCE

    def proposal(self, group: Group, caption: Caption, spare: int) -> Proposal | None:
        return None if self.is_likely(group, caption) else super().proposal(group, caption, spare)
