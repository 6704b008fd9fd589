"""Makes groups of rows that share a caption, a block at a time, so that their worlds can be settled
and checked together.

A group keeps its construct until it succeeds. Only its caption is drawn again, so a hard
construct is never replaced by an easy one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from pyshape import logic
from pyshape.datasets.making.labels import Labeller, prepare, slots_of, viewers
from pyshape.datasets.making.matching import Match, Pairer, matched, most_alike_first
from pyshape.datasets.making.sentences import Captioner
from pyshape.datasets.making.world_sampler import WorldSampler
from pyshape.datasets.recipe import OwnCaption, Recipe, SplitRecipe
from pyshape.domains.shapes.batch import Batch, Bools, Ints, present
from pyshape.domains.shapes.domain import world_batch
from pyshape.engine.circuits.judge import Truths
from pyshape.engine.circuits.pairs import PairedJudge
from pyshape.engine.semantics import Verdict
from pyshape.english import Caption
from pyshape.english.tags import tags
from pyshape.errors import GaveUp, Impossible
from pyshape.search.composing.among_others import composed_worlds, near_misses
from pyshape.search.query import Requirement
from pyshape.search.shapes.candidates import Drafts
from pyshape.search.shapes.methods import rounds
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline

_DRAFTS = 128
_ATTEMPTS = 75  # in one series
_SAMPLED_ATTEMPTS = 60  # in the rest of a series, a search adds to the drafts
_SEARCH_ROUNDS = 3
_OF_ONE_ARRANGEMENT = 6  # worlds, which differ in its size and place and in their other objects
_SEARCH_SECONDS = 600.0  # a safeguard: the number of rounds ends the search long before

Wanted = tuple[str, str | None]  # a group's split, and its construct unless that is to be drawn


class Example(NamedTuple):
    """A row, before it is numbered and drawn."""

    caption: Caption  # what the row rests on, and takes its tags from
    label: int
    objects: Batch  # and then any boxes
    targets: tuple[int, ...] = ()  # what a phrase picks
    details: Any = None  # whatever else its task needs


@dataclass(eq=False)
class Group:
    """Rows that belong together, and stay in one split."""

    split: SplitRecipe
    construct: str
    wanted: tuple[int, int]  # true and false worlds
    attempts: int = 0
    examples: list[Example] = field(default_factory=list)
    search: int | None = None  # where groups share a search, the position of the first of them


class Offer(NamedTuple):
    """A caption for one group, with the verdicts that settling must not change."""

    group: Group
    caption: Caption
    sampler: WorldSampler
    ablated: Sequence[tuple[logic.Node, int]] = ()  # the same in all its worlds
    luck: tuple[float, ...] = ()  # for a question, the chance that each shortcut is right


class Proposal(NamedTuple):
    """Worlds that are not yet legal. Its offers take their shares of them, in order."""

    offers: list[Offer]
    shares: list[int]
    drafts: Drafts
    truths: Truths  # [world]


class GroupMaker:
    captioner = Captioner
    drafts_at_once = _DRAFTS
    attempts_against_shortcuts = 16  # few objects or wide margins may leave no room to bar them
    wish = (
        "caption with {construct!r} for {split} that is true of some worlds, false of others like "
        "them, and free of idle words"
    )

    def __init__(self, recipe: Recipe, rng: Generator, series: int = 1) -> None:
        """It gives up on a group after so many series of attempts."""
        self.recipe, self.rng = recipe, rng
        self.query, self.splits = recipe.query, recipe.splits
        self._lenient_splits = {n: replace(s, is_lenient=True) for n, s in self.splits.items()}
        self.pairer = Pairer()
        self.most_attempts = series * _ATTEMPTS
        self.random = Random(int(rng.integers(2**63)))
        self.captioners = {
            s: self.captioner(split, self.random) for s, split in self.splits.items()
        }

    def worlds_wanted(self) -> tuple[int, int]:
        """How many true and false worlds a group starts from."""
        return 1, 0

    def completed(self, sampler: WorldSampler, examples: list[Example]) -> list[Example]:
        """The rows of a group, from those worlds; none if it has to be tried again."""
        return examples

    def groups(self, wanted: Sequence[Wanted]) -> list[Group]:
        groups, spare = [self.start(*each) for each in wanted], 0
        while pending := [group for group in groups if not group.examples]:
            spare += 1
            for offer, examples in self.finished(pending, spare):
                self.keep(offer, self.completed(offer.sampler, examples))
        return groups

    def start(self, split: str, construct: str | None) -> Group:
        wanted = self.worlds_wanted()
        construct = construct or self.captioners[split].focus()
        splits = self._lenient_splits if (split, construct) in self.recipe.lenient else self.splits
        return Group(splits[split], construct, wanted)

    def next_caption(self, group: Group) -> Caption | None:
        if group.split.featured_captions:
            return self.random.choice(group.split.featured_captions)
        if not (caption := self.captioners[group.split.name].caption(group.construct)):
            group.attempts = self.most_attempts  # hundreds of draws gave none
        return caption

    def _caption(self, group: Group) -> Caption:
        """The caption for the group's next attempt."""
        while group.attempts < self.most_attempts:
            group.attempts += 1
            if caption := self.next_caption(group):
                return caption
        if group.construct in group.split.own_captions:
            raise GaveUp(
                f"found no world in which {group.construct!r} is plainly true, together with "
                "one like it in which it is plainly false"
            )
        raise GaveUp(
            "found no " + self.wish.format(construct=group.construct, split=group.split.name)
        )

    def _propose(self, group: Group, caption: Caption, spare: int) -> Proposal:
        """This caption or a later one, and worlds that have its verdicts but are not yet legal."""
        while not (proposal := self.proposal(group, caption, spare)):
            caption = self._caption(group)
        return proposal

    def proposal(self, group: Group, caption: Caption, spare: int) -> Proposal | None:
        split, is_patient = group.split, group.attempts <= self.attempts_against_shortcuts
        sampler = WorldSampler(caption, split, self.rng, group.construct, is_patient)
        if not sampler.is_expressible():
            return None
        drafts = self.drafts(group, caption, sampler)
        labeller = Labeller(drafts.batch, split)
        truths, ablated = labeller.truths(caption.root), labeller.ablated(sampler.ablations)
        match = matched(sampler, drafts.batch, truths, ablated, group.wanted)
        is_given = split.featured_captions or isinstance(caption, OwnCaption)
        if not match or not (is_given or labeller.each_word_matters(caption.root)):
            return None
        verdicts = list(zip(sampler.ablations, ablated[match.true[0]].tolist(), strict=True))
        return self.narrowed(Offer(group, caption, sampler, verdicts), drafts, truths, match, spare)

    def narrowed(
        self, offer: Offer, drafts: Drafts, truths: Truths, match: Match, spare: int
    ) -> Proposal:
        """The matched worlds that are worth settling."""
        group, sampler = offer.group, offer.sampler
        # Settling moves objects, which can cost a world its verdict if that rests on geometry.
        copies = spare + 1 if sampler.has_geometry and not group.split.layout else spare
        if group.wanted == (1, 1):
            chosen = self.pairer.pairs(match, drafts.batch, copies, sampler).ravel()
        else:
            match = most_alike_first(match, drafts.batch, max(group.wanted), sampler)
            sides = zip(match, group.wanted, strict=True)
            chosen = np.concatenate([found[: wanted * copies] for found, wanted in sides])
        return Proposal([offer], [len(chosen)], drafts[chosen], truths[chosen])

    def drafts(self, group: Group, caption: Caption, sampler: WorldSampler) -> Drafts:
        worlds = _DRAFTS * max(*group.wanted, min(4, 1 + group.attempts // 3))
        objects = sampler.object_count()
        drafts = sampler.draw(max(worlds, self.drafts_at_once), objects)
        is_arranged = any(
            isinstance(node, logic.Arrangement) or node.construct() == "resting_on"
            for node in caption.root.walk()
        )
        if (group.attempts - 1) % _ATTEMPTS < _SAMPLED_ATTEMPTS and not is_arranged:
            return drafts
        if isinstance(caption.root, logic.Predicate) or group.split.layout:
            return drafts  # a phrase has no verdict to search for, and the search makes no boxes
        found = self._composed(sampler, objects) if is_arranged else []
        if (group.attempts - 1) % _ATTEMPTS >= _SAMPLED_ATTEMPTS:
            found += self._searched(sampler, objects)
        # Rows are chosen among the first, and random worlds look unlike arranged ones.
        batch = np.concatenate([*found, drafts.batch])
        searched = Drafts.of(self.query, batch, sampler.dimensions)
        searched.pins = np.broadcast_to(drafts.pins[0], searched.batch.shape)
        return searched

    def _composed(self, sampler: WorldSampler, objects: int) -> list[Batch]:
        """Random worlds seldom have an arrangement, so some are built, and then disturbed."""
        query = _query_for(sampler, objects, Verdict.TRUE).plainly()
        built = composed_worlds(
            query, self.rng, Deadline(_SEARCH_SECONDS), each=_OF_ONE_ARRANGEMENT
        )
        if not len(built):
            return []
        return [self.rng.permutation(np.concatenate([built, near_misses(built, query, self.rng)]))]

    def _searched(self, sampler: WorldSampler, objects: int) -> list[Batch]:
        found: list[Batch] = []
        for verdict in (Verdict.TRUE, Verdict.FALSE):
            query = _query_for(sampler, objects, verdict)
            search = rounds(query, self.rng, Deadline(_SEARCH_SECONDS), blame=False)
            try:
                found += islice(search, _SEARCH_ROUNDS)
            except Impossible:
                return []
        return found

    def finished(self, pending: list[Group], spare: int) -> list[tuple[Offer, list[Example]]]:
        """One more try for each group: the offers whose worlds have become legal, with those."""
        captions = [self._caption(group) for group in pending]
        prepare([caption.root for caption in captions], pending[0].split)
        proposals = [self._propose(*each, spare) for each in zip(pending, captions, strict=True)]
        offers = [offer for proposal in proposals for offer in proposal.offers]
        shares = [share for proposal in proposals for share in proposal.shares]
        slots = max(map(slots_of, self.splits.values()))
        drafts = Drafts.joined([proposal.drafts for proposal in proposals], slots)
        owners = np.arange(len(offers)).repeat(shares)
        truths = np.concatenate([proposal.truths for proposal in proposals])
        kept = self.legalize(drafts) & self.keeps(offers, owners, truths, drafts.batch)
        drafts, owners, truths = drafts[kept], owners[kept], truths[kept]
        if not self.recipe.config.layout:
            has_foils = np.array([offer.sampler.has_foils for offer in offers])
            drafts.needs[has_foils[owners]] = 0  # their contacts are all meant
            drafts.tidy(lambda some, of: self.keeps(offers, owners[of], truths[of], some), self.rng)
        return list(_with_examples(offers, drafts.batch, owners, truths))

    def legalize(self, drafts: Drafts) -> Bools | bool:
        """Moves objects apart, and says which worlds are then legal. Boxes are drawn legal."""
        return bool(self.recipe.config.layout) or drafts.settle(self.rng) & drafts.legal()

    def keeps(self, offers: list[Offer], owners: Ints, truths: Truths, batch: Batch) -> Bools:
        """Which worlds, whose objects have moved, still have the verdicts of their offers."""
        checks: dict[WorldSampler, list[tuple[int, logic.Node, int]]] = defaultdict(list)
        ablated: list[tuple[int, logic.Node, int]] = []
        for row, (owner, truth) in enumerate(zip(owners.tolist(), truths.tolist(), strict=True)):
            _, caption, sampler, verdicts, _ = offers[owner]
            if sampler.has_geometry:
                checks[sampler].append((row, caption.root, truth))
                ablated += [(row, root, verdict) for root, verdict in verdicts]
        by_viewer = defaultdict(list, {self.query.semantics: ablated})
        for sampler, some in checks.items():
            for semantics in viewers(sampler.caption.root, sampler.split):
                by_viewer[semantics] += some
        kept = self.query.holds(batch)
        for semantics, some in by_viewer.items():
            if some:
                rows, roots, wanted = zip(*some, strict=True)
                at = np.array(rows)
                worlds = world_batch(batch, semantics.vocabulary, self.query.background)
                found = PairedJudge(worlds, semantics).truths(roots, at)
                kept[at[found != wanted]] = False
        return kept

    def keep(self, offer: Offer, examples: list[Example]) -> None:
        group, caption = offer.group, offer.caption
        self.random.shuffle(examples)  # so that a row's position says nothing of its label
        group.examples = examples
        if examples and isinstance(caption, OwnCaption):
            group.construct = "own"
        elif examples and group.split.featured_captions:  # each brings its own construct
            used = tags(caption)
            group.construct = group.construct if group.construct in used else used[0]


def _query_for(sampler: WorldSampler, objects: int, verdict: Verdict) -> WorldQuery:
    query = sampler.split.query
    query = replace(query, fewest=objects, most=objects, given_background=query.background)
    return query.requiring([Requirement(sampler.caption, (verdict,))])


def _with_examples(
    offers: list[Offer], batch: Batch, owners: Ints, truths: Truths
) -> Iterator[tuple[Offer, list[Example]]]:
    """The offers that own as many of these worlds as their groups want."""
    objects = batch.compress(present(batch).ravel())
    ends = accumulate(present(batch).sum(axis=1).tolist())
    found: list[tuple[list[Batch], list[Batch]]] = [([], []) for _ in offers]
    for owner, truth, world in zip(owners, truths, np.split(objects, list(ends)), strict=False):
        found[owner][int(truth != 1)].append(world)
    for offer, sides in zip(offers, found, strict=True):
        examples = [
            Example(offer.caption, label, world)
            for label, worlds, wanted in zip((1, 0), sides, offer.group.wanted, strict=True)
            for world in worlds[:wanted]
        ]
        if len(examples) == sum(offer.group.wanted):
            yield offer, examples
