"""Lets one search serve several groups: each gets worlds of its own, and other shapes and colours.

Finding a caption and worlds that match costs far more than settling and checking those worlds.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, sqrt

import numpy as np
from numpy.random import Generator

from pyshape.datasets.config import HeldOutSplits
from pyshape.datasets.making.groups import Example, Group, GroupMaker, Offer, Proposal, Wanted
from pyshape.datasets.making.matching import Match
from pyshape.datasets.making.permutations import Permutations
from pyshape.datasets.making.world_sampler import WorldSampler
from pyshape.datasets.recipe import Recipe
from pyshape.engine.circuits.judge import Truths
from pyshape.english import Caption
from pyshape.search.shapes.candidates import Drafts

_DRAFTS = 384
_SPARE = 1.2  # for the pairs whose verdicts settling will change


def variants_of(recipe: Recipe) -> int:
    """It is 1 where a config sets some shapes, colours or captions apart from others.

    Rows for evaluation have none either, since independent rows measure best.
    """
    config = recipe.config
    is_even = config.held_out == HeldOutSplits() and config.true_share == 0.5
    is_plain = not (config.unseen_captions or config.captions or config.given or config.evaluation)
    return config.variants if is_even and is_plain and not recipe.vocabulary.rules.program else 1


def _variants_by_split(recipe: Recipe) -> dict[str, int]:
    """Splits share the searches by the roots of their sizes, so that a small one stays varied."""
    roots = {split: sqrt(share) for split, share in recipe.shares.items()}
    scale = recipe.config.variants * sum(roots.values())
    return {split: max(1, round(scale * root)) for split, root in roots.items()}


class VariantMaker(GroupMaker):
    drafts_at_once = _DRAFTS

    def __init__(self, recipe: Recipe, rng: Generator, series: int = 1) -> None:
        super().__init__(recipe, rng, series)
        self._variants = _variants_by_split(recipe)
        self._shares: dict[Group, float] = {}  # how many groups each search is to serve

    def worlds_wanted(self) -> tuple[int, int]:
        return 1, 1

    def groups(self, wanted: Sequence[Wanted]) -> list[Group]:
        """A search's variants lie in one split, and far apart among its groups."""
        sizes = Counter(split for split, _ in wanted)
        constructs = {split: self._constructs(split, size) for split, size in sizes.items()}
        pending = [self.start(split, named or next(constructs[split])) for split, named in wanted]
        firsts: dict[WorldSampler, int] = {}
        for at, sampler in sorted(self._served(pending).items()):
            pending[at].search = firsts.setdefault(sampler, at)
        return pending

    def _constructs(self, split: str, groups: int) -> Iterator[str]:
        """The construct of each search, again and again in a new order."""
        weights, searches = self.splits[split].weights, ceil(groups / self._variants[split])
        ends = np.cumsum(list(weights.values()))
        # Evenly spaced draws, so that each construct comes within one of its share.
        points = (np.arange(searches) + self.rng.random()) * ends[-1] / searches
        drawn = [list(weights)[at] for at in np.searchsorted(ends, points, side="right")]
        while True:
            yield from self.random.sample(drawn, len(drawn))

    def _served(self, pending: list[Group]) -> dict[int, WorldSampler]:
        """Fills the groups, and gives for each position the sampler of its search."""
        waiting: dict[tuple[str, str], list[int]] = defaultdict(list)
        for at, group in enumerate(pending):
            waiting[group.split.name, group.construct].append(at)
        # The first of those that wait together search for them all, and so count the attempts.
        searchers = {kind: list(some) for kind, some in waiting.items()}
        searches = {}
        while any(waiting.values()):
            self._shares = {}
            for (split, construct), some in waiting.items():
                own = searchers[split, construct][: ceil(len(some) / self._variants[split])]
                self._shares |= {pending[at]: len(some) / len(own) for at in own}
            for offer, examples in _in_turns(self.finished(list(self._shares), 1)):
                if some := waiting[offer.group.split.name, offer.group.construct]:
                    searches[at := some.pop(0)] = offer.sampler
                    self.keep(offer._replace(group=pending[at]), examples)
        return searches

    def narrowed(
        self, offer: Offer, drafts: Drafts, truths: Truths, match: Match, spare: int
    ) -> Proposal:
        group, caption, sampler, ablated, _ = offer
        # One more than is wanted, since a pair that is lost would cost another search.
        most = 1 + ceil(self._shares[group] * (_SPARE if sampler.has_geometry else 1))
        pairs = self.pairer.pairs(match, drafts.batch, most, sampler)
        drafts, permutations = drafts[pairs.ravel()], Permutations(sampler, len(pairs))
        permutations.apply(drafts.batch)
        if group.split.layout:  # settling, which boxes go without, would see to it
            self.query.visibility.fit(drafts.batch, self.rng)
        # Only verdicts that rest on geometry are checked again.
        blunted = dict(ablated if sampler.has_geometry else ())
        offers = []
        for number in range(len(pairs)):
            root, *roots = permutations.trees(number, [caption.root, *blunted])
            verdicts = list(zip(roots, blunted.values(), strict=True))
            offers.append(Offer(group, Caption(root, caption.vocabulary), sampler, verdicts))
        return Proposal(offers, [2] * len(offers), drafts, truths[pairs.ravel()])


def _in_turns(finished: list[tuple[Offer, list[Example]]]) -> list[tuple[Offer, list[Example]]]:
    """The first variant of each search, then the second, and so on."""
    turns: dict[WorldSampler, Iterator[int]] = defaultdict(count)
    return sorted(finished, key=lambda each: next(turns[each[0].sampler]))
