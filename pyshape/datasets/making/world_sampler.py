"""Samples worlds for one caption, with many objects of the kinds that it mentions."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from pyshape import logic
from pyshape.datasets.making import foils, towers
from pyshape.datasets.making.ablations import ablations
from pyshape.datasets.making.labels import BOXES, LABEL_DIMENSIONS
from pyshape.datasets.making.mentions import (
    Kind,
    asserts_presence,
    count_of,
    kinds,
    row_keys,
    words_of,
)
from pyshape.datasets.making.shortcuts import ANY_SHAPE, shortcuts
from pyshape.datasets.recipe import SplitRecipe
from pyshape.domains.boxes import sampling as box_layouts
from pyshape.domains.shapes.arrays import SQUARE
from pyshape.domains.shapes.batch import Batch, Bools, Floats, Ints
from pyshape.domains.shapes.layout.layout import Layout
from pyshape.domains.shapes.layout.sampling import Palette, draw_labelled
from pyshape.domains.shapes.layout.style import Need
from pyshape.domains.shapes.word_groups import TOWER_WORDS
from pyshape.engine.facts import dimensions_of
from pyshape.english import Caption
from pyshape.english.tags import tags
from pyshape.search.shapes.candidates import Drafts
from pyshape.search.shapes.query import mentioned_labels
from pyshape.search.shapes.style_needs import NEARNESS, OVERLAPS, needs_of

_STANDS_OUT = Need.OVERLAP | Need.CLIPPING | Need.WALL
_WILD = 0.2  # the share of worlds that ignore presuppositions, to show that each word matters
_VARIED = 0.4  # the share of worlds with foils whose other objects may be of any kind
_LAYOUTS_PER_CAST = 4  # worlds with the same shapes and colours differ in nothing but geometry
_CASTS_PER_LEANING = 4  # worlds are drawn in multiples of this times the last


def can_bar_shortcuts(construct: str, split: SplitRecipe) -> bool:
    """Foils need four shades, and a style with plain ones has three."""
    return not (split.query.style.plain_shades and construct in ("darker", "lighter"))


class WorldSampler:
    """Draws worlds for one caption, in which `construct` is to decide the label."""

    def __init__(
        self,
        caption: Caption,
        split: SplitRecipe,
        rng: Generator,
        construct: str = "",
        bars_shortcuts: bool = True,
    ) -> None:
        self.caption, self.split, self.rng = caption, split, rng
        self.construct = "" if split.is_lenient or split.featured_captions else construct
        self._bars_shortcuts = bars_shortcuts and can_bar_shortcuts(construct, split)
        self.ablations = self.ablations_of(caption.root) + self._decoys() + self._idle_clauses()
        self.kinds, self.words = kinds(caption), words_of(caption)
        if self.construct == "bound":  # its false worlds have another total
            self.kinds = [
                Kind(kind.pairs, max(1, kind.least - 1), False) if kind.exact else kind
                for kind in self.kinds
            ]
        self.is_about_presence = asserts_presence(caption)
        self.dimensions = dimensions_of(caption.root, split.query.semantics)
        self.has_geometry = not self.dimensions <= LABEL_DIMENSIONS
        self.style = split.query.style.granting(needs_of(self.dimensions))
        has_room = not (split.layout or len(split.query.given)) and split.counts[-1] >= foils.ROLES
        has_roles = self.construct in foils.RELATIONS and len(self.kinds) == 2
        self.has_foils = self._bars_shortcuts and has_room and has_roles and self._can_cast_foils()
        if self.has_foils and self.construct in foils.CONTACTS:  # as many touch in every world
            meets = logic.Relation(self.construct, ANY_SHAPE)
            self.ablations += [logic.Count("at_least", n, ANY_SHAPE, meets) for n in (2, 4)]

    def _can_cast_foils(self) -> bool:
        masks = (*(kind.pairs for kind in self.kinds), self._unmentioned())
        return all((mask & self.split.pairs).any() for mask in masks)

    def _unmentioned(self) -> Bools:
        return np.asarray(~np.any([kind.pairs for kind in self.kinds], axis=0))

    def ablations_of(self, root: logic.Node) -> list[logic.Node]:
        blunted = ablations(root, self.construct, self.split.query.vocabulary)
        cut = shortcuts(root, self.construct) if self._bars_shortcuts else {}
        return [*blunted.values(), *cut.values()]

    def _idle_clauses(self) -> list[logic.Node]:
        """All but one, so that reading a single clause gains as little as logic allows."""
        root = self.caption.root
        if not isinstance(root, logic.Connective) or self.construct not in ("and", "or"):
            return []
        deciding = self.rng.integers(len(root.clauses))
        return [clause for at, clause in enumerate(root.clauses) if at != deciding]

    def _decoys(self) -> list[logic.Node]:
        """Such as "a shape touches a shape", for "a cross touches a square".

        Each has one verdict in all the worlds of a group, so that overlap or cropping, which
        stands out in a clear picture, does not predict the label.
        """
        split, verbs = self.split, list[logic.Predicate]()
        if split.is_lenient or split.layout or split.featured_captions or split.own_captions:
            return []
        for node in self.caption.root.walk():
            if isinstance(node, (logic.Relation, logic.QuantifiedRelation)):
                verbs.append(logic.Relation(node.name, ANY_SHAPE))
            elif isinstance(node, logic.Property):
                verbs.append(node)
        return [
            logic.Existential(ANY_SHAPE, verb)
            for verb in dict.fromkeys(verbs)
            if needs_of(dimensions_of(verb, split.query.semantics)) & _STANDS_OUT
        ]

    def layout(self) -> Layout:
        """Makes near misses. It favours the shapes and colours that the caption names."""
        query = self.split.query
        named = mentioned_labels(self.caption.root.walk(), query.vocabulary)
        shapes, colors = (np.flatnonzero(self.split.pairs.any(axis=axis)) for axis in (1, 0))
        palette = Palette(query.vocabulary, shapes, colors)
        favoured = Palette.of(query.vocabulary, *named)
        beside = 0.0 if NEARNESS.isdisjoint(self.dimensions) else 0.5
        layout = Layout(palette, favoured, query.visibility, self.rng, beside)
        return layout.styled(self.style, self.split.counts[-1])

    def is_expressible(self) -> bool:
        """Whether the split has objects of every kind that the caption mentions."""
        pairs, pins = self.split.pairs.copy(), self.split.query.given
        for shape, color in pins[["shape", "color"]].tolist():
            pairs[shape if shape >= 0 else slice(None), color if color >= 0 else slice(None)] = True
        return all((kind.pairs & pairs).any() for kind in self.kinds)

    def object_count(self, least: int = 0) -> int:
        """One of the split's that has room for so many, or else for the caption's kinds."""
        needed = least or sum(kind.least for kind in self.kinds) + len(self.split.query.given)
        needed = max(needed, foils.ROLES * self.has_foils)
        counts = [count for count in self.split.counts if count >= needed]
        return counts[self.rng.integers(len(counts))] if counts else self.split.counts[-1]

    def draw(self, worlds: int, objects: int) -> Drafts:
        rng, query, dimensions = self.rng, self.split.query, self.dimensions
        repeats = _LAYOUTS_PER_CAST if self.has_geometry or self.split.layout else 1
        cast = self.labels(worlds // repeats, objects).repeat(repeats, axis=0)
        # The first slots are the pins', and get the last labels, which are the least needed.
        turns = rng.random(cast.shape)
        turns[:, objects - len(query.given) :] = -1
        planted = foils.Foils(self.construct, len(cast), rng) if self.has_foils else None
        if planted:
            self._cast_foils(planted, cast, turns)
        order = turns.argsort(axis=1)
        slots = order.argsort(axis=1)
        shapes, colors = np.divmod(np.take_along_axis(cast, order, 1), self.split.pairs.shape[1])
        if self.split.layout:
            return Drafts.of(query, self._scenes(shapes, colors), dimensions)
        batch = draw_labelled(shapes, colors, query.vocabulary, rng)
        drafts = Drafts.arranged(query, batch, dimensions, rng)
        if len(query.given):
            drafts.pin(len(query.given), self.style, rng)
        if planted:
            planted.put_in_order(drafts.batch, slots[:, : foils.ROLES], query.visibility)
            return planted.bring_together(drafts, slots[:, : foils.ROLES])
        if not NEARNESS.isdisjoint(dimensions) and objects > 1:
            self._pair_up(drafts, slots[:, :2])
        return drafts

    def _cast_foils(self, planted: foils.Foils, cast: Ints, turns: Floats) -> None:
        """One object of each kind and two foils. Most worlds have no more of either kind."""
        pick, (subject, reference) = self.picker(len(cast)), self.kinds
        others = pick(self._unmentioned(), cast.shape[1] - 2)
        own = pick(self._sparing(subject.pairs & self.split.pairs, subject), 1)
        other = pick(self._sparing(reference.pairs & self.split.pairs, reference), 1)
        roles, is_varied = np.s_[:, : foils.ROLES], self.rng.random((len(cast), 1)) < _VARIED
        is_kept = is_varied & (np.arange(cast.shape[1]) >= foils.ROLES)
        cast[:] = np.where(is_kept, cast, np.hstack([own, other, others]))
        cast[roles] = planted.comparable(cast[roles], reference.pairs)
        turns[roles] = planted.turns(turns[roles])

    def _pair_up(self, drafts: Drafts, first_two: Ints) -> None:
        """Put an object or two on or beside others; often those of the caption's first kinds."""
        rng, (worlds, objects) = self.rng, drafts.batch.shape
        anywhere = rng.random((2, worlds, objects)).argsort(axis=2)[:, :, :2]
        theirs = np.where(rng.random((worlds, 1)) < 0.7, first_two, anywhere[0])
        partners = np.full((worlds, objects), -1)
        for pair in [theirs] if objects < 4 else [anywhere[1], theirs]:
            partners[np.arange(worlds), pair.max(axis=1)] = pair.min(axis=1)
        if "inside" in self.dimensions:
            drafts.plant_nests(partners, rng)
        elif not OVERLAPS.isdisjoint(self.dimensions) or "touching" in self.dimensions:
            drafts.plant_overlaps(partners, rng)

    def _scenes(self, shapes: Ints, colors: Ints) -> Batch:
        rng, split = self.rng, self.split
        in_towers = split.layout == "towers" or (
            split.layout == "mixed" and not TOWER_WORDS.isdisjoint(tags(self.caption))
        )
        layout: box_layouts.LayoutName = "towers" if in_towers else "boxes"
        counts = box_layouts.draw_counts(rng, layout, np.full(len(shapes), shapes.shape[1]), BOXES)
        scenes = box_layouts.draw_scenes(
            rng,
            split.query.palette,
            layout,
            counts,
            spacing=box_layouts.Spacing.of(self.style),
            labels=(np.full_like(shapes, SQUARE) if in_towers else shapes, colors),
        )
        if in_towers:
            towers.deal_to(split, scenes, rng)
        return scenes

    def labels(self, worlds: int, objects: int) -> Ints:
        """[world, object]: flat (shape, colour) indices, the mentioned kinds first."""
        rng, split, pick = self.rng, self.split, self.picker(worlds)
        wild = rng.random((worlds, 1)) < _WILD
        drawable = [kind for kind in self.kinds if (kind.pairs & split.pairs).any()]
        planted = [kind for kind in drawable for _ in range(kind.least)]
        if split.featured_pairs.any():
            planted.append(Kind(split.featured_pairs, 1, False))

        unplanted = pick(self._sparing(split.pairs, None), objects)
        labels = unplanted.copy()
        for slot, kind in enumerate(planted[:objects]):
            skipped = rng.random(worlds) < (0.45 if self.is_about_presence else 0.03)
            chosen = pick(self._sparing(kind.pairs & split.pairs, kind), 1)[:, 0]
            labels[:, slot] = np.where(skipped, labels[:, slot], chosen)
        replaced = wild & (rng.random(labels.shape) < 0.5)
        has_exact = any(kind.exact for kind in self.kinds)
        return np.where(replaced, pick(split.pairs, objects) if has_exact else unplanted, labels)

    def picker(self, worlds: int = _CASTS_PER_LEANING) -> Callable[[Bools, int], Ints]:
        """A function that gives [world, slot]: so many labels from a mask, by `_weights`."""
        allowed = np.flatnonzero(self.split.pairs)
        weights = self._weights(worlds // _CASTS_PER_LEANING, allowed)

        def pick(mask: Bools, slots: int) -> Ints:
            among = mask.ravel()[allowed]
            options = allowed[among]
            if len(options) == 1:
                return np.full((worlds, slots), options[0])
            sums = weights[:, among].cumsum(axis=1)
            # One sorted row for all worlds, so that one search serves them all.
            offsets = np.arange(len(weights))[:, None]
            draws = self.rng.random((len(weights), _CASTS_PER_LEANING * slots)) + offsets
            found = np.searchsorted((sums / sums[:, -1:] + offsets).ravel(), draws)
            return options[found.reshape(worlds, slots) % len(options)]

        return pick

    def _sparing(self, pairs: Bools, own: Kind | None) -> Bools:
        """The pairs without those that would upset another kind's exact number, if any remain."""
        for kind in self.kinds:
            if kind.exact and kind is not own and (pairs & ~kind.pairs).any():
                pairs = pairs & ~kind.pairs
        return pairs

    def _weights(self, worlds: int, allowed: Ints) -> Floats:
        """Each world has its own leanings: to some shapes, some colours and some of the words."""
        rng, (shapes, colors) = self.rng, self.split.pairs.shape
        fits = np.array([word.ravel()[allowed] for word in self.words], bool).reshape(
            -1, len(allowed)
        )
        keys, cell, sizes = np.unique(row_keys(fits.T), return_inverse=True, return_counts=True)
        is_kind = np.zeros(len(sizes), bool)
        for kind in self.kinds:
            is_kind[cell[kind.pairs.ravel()[allowed]]] = True
        pull = np.where(is_kind, 0.5, 0.1) + 2.5 * sizes / len(allowed)
        pull *= np.where(keys == 0, 1 - 0.9 * self.split.closeness, 1 + self.split.closeness)
        weights = (rng.gamma(pull, size=(worlds, len(sizes))) / sizes)[:, cell]
        shape, color = np.divmod(allowed, colors)
        leanings = rng.standard_exponential((worlds, shapes + colors))
        return weights * leanings[:, shape] * leanings[:, shapes + color] + 1e-12

    def features(self, batch: Batch) -> Bools:
        """Which worlds have a pair that is held out for this split; all, if none is."""
        featured = self.split.featured_pairs
        return count_of(featured, batch) > 0 if featured.any() else np.ones(len(batch), bool)
