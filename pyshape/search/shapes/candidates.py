"""Post-processes candidate worlds: randomises free labels, fixes overlaps, and judges again."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from pyshape.domains.shapes.batch import EMPTY, Batch, Bools, Floats, Ints, empty_batch, widened
from pyshape.domains.shapes.geometry.extents import bounds
from pyshape.domains.shapes.geometry.legality import legal, low_contrast
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.layout.legalizing import settle
from pyshape.domains.shapes.layout.sampling import (
    BORDER,
    DECIMALS,
    INNER_WIDTHS,
    OUTER_WIDTHS,
    beside,
    draw_worlds,
    plant_groups,
    rescale,
    reshape,
    resize,
    uniform,
)
from pyshape.domains.shapes.layout.style import Need, Style
from pyshape.domains.shapes.layout.style_options import conform
from pyshape.scene.vocabulary import Vocabulary
from pyshape.search.shapes.given_objects import impose, pinned_fields, placed
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.shapes.separating import Keeps, tidy
from pyshape.search.shapes.style_needs import needs_of
from pyshape.search.shapes.visibility_checks import require_clear_colors
from pyshape.search.solving import Deadline


@dataclass
class Drafts:
    query: WorldQuery
    batch: Batch
    partners: Ints  # the earlier slot that each object must keep overlapping, or -1
    pins: Batch
    needs: Ints  # [world]: what its caption needs of the style, as the bits of a Need
    nests: Ints  # like partners, but the slot that each object was put inside

    @classmethod
    def of(cls, query: WorldQuery, batch: Batch, dimensions: Collection[str] = ()) -> "Drafts":
        """These worlds, with nothing pinned or paired, for a caption that measures these."""
        needs = np.full(len(batch), int(needs_of(dimensions)))
        pins = np.broadcast_to(EMPTY, batch.shape)
        return cls(query, batch, np.full(batch.shape, -1), pins, needs, np.full(batch.shape, -1))

    @classmethod
    def arranged(
        cls, query: WorldQuery, batch: Batch, dimensions: Collection[str], rng: Generator
    ) -> "Drafts":
        """Newly sampled worlds, in the style, and in groups if those are measured."""
        style = query.style.granting(needs_of(dimensions))
        rescale(batch, style)
        if "groups" in dimensions:
            plant_groups(batch, rng, style)
        query.visibility.fit(batch, rng)
        conform(batch, style, query.visibility)
        if not style.clipping:
            _draw_in(batch, style.inset, query.vocabulary)
        return cls.of(query, batch, dimensions)

    @classmethod
    def draw(cls, query: WorldQuery, counts: Ints, rng: Generator) -> "Drafts":
        """Random worlds around the given objects. Those come first, unless depth matters."""
        require_clear_colors(query)
        batch = draw_worlds(counts, query.most, query.palettes.drawn, rng)
        drafts = cls.arranged(query, batch, query.facts.dimensions(), rng)
        if len(query.given):
            has_depth = query.depends_on("z") or "inside" in query.facts.dimensions()
            drafts.pin(counts.min() if has_depth else len(query.given), query.granted, rng)
        return drafts

    def pin(self, among: int, style: Style, rng: Generator) -> None:
        """Put the given objects in some of the first `among` slots."""
        query, batch = self.query, self.batch
        self.pins = pins = placed(query.given, len(batch), batch.shape[1], among, rng)
        shapes = np.where(pins["shape"] >= 0, pins["shape"], batch["shape"])
        reshape(batch, shapes, query.vocabulary, rng)
        impose(pins, batch)
        query.visibility.fit(batch, rng, ~np.isnan(pins["shade"]))
        conform(batch, style, query.visibility, pinned_fields(pins))

    def plant_overlaps(
        self, partners: Ints, rng: Generator, apart: float = 0.3, headings: Floats | None = None
    ) -> None:
        """Move each object that has a partner onto it, unless its place is pinned."""
        batch = self.batch
        self.partners = np.where(np.isnan(self.pins["x"]) & np.isnan(self.pins["y"]), partners, -1)
        for slot in np.flatnonzero((self.partners >= 0).any(axis=0)).tolist():  # they may chain
            at = (rows := np.flatnonzero(self.partners[:, slot] >= 0)), slot
            heading = rng.uniform(0, 2 * np.pi, len(rows)) if headings is None else headings[rows]
            places = beside(batch[rows, partners[at]], batch[at], apart, heading)
            batch["x"][at], batch["y"][at] = places.clip(0, 1).round(DECIMALS)

    def plant_nests(self, partners: Ints, rng: Generator, is_placed: bool = False) -> None:
        """Put each object that has a partner in the middle of it, sized so that both show."""
        rows, slots = np.nonzero(partners >= 0)
        inner, outer = (rows, slots), (rows, partners[rows, slots])
        sizes = self.query.style.sizes
        widths = [(size, size) for size in sizes] if sizes else [INNER_WIDTHS, OUTER_WIDTHS]
        for at, (low, high) in zip((inner, outer), widths, strict=True):
            objects = self.batch[at]
            resize(objects, uniform(rng, low, high, rows.shape))
            for axis in () if is_placed else ("x", "y"):
                objects[axis] = (0.5 + (objects[axis] - 0.5) * (1 - high)).round(DECIMALS)
            self.batch[at] = objects
        self.plant_overlaps(partners, rng, apart=0.03)
        # Of partners, settling would ask for a share of the larger one's area.
        self.nests, self.partners = self.partners, np.full(partners.shape, -1)

    def __getitem__(self, rows: Bools | Ints) -> "Drafts":
        return Drafts(
            self.query,
            self.batch.take(np.arange(len(self.batch))[rows], axis=0),  # quicker than indexing
            self.partners[rows],
            self.pins[rows],
            self.needs[rows],
            self.nests[rows],
        )

    @classmethod
    def joined(cls, parts: Sequence["Drafts"], slots: int) -> "Drafts":
        """Drafts as one batch with that many slots."""
        ends = np.cumsum([len(part.batch) for part in parts])
        whole = cls.of(parts[0].query, empty_batch(ends[-1], slots))
        for part, end in zip(parts, ends, strict=True):
            at = np.s_[end - len(part.batch) : end, : part.batch.shape[1]]
            whole.batch[at], whole.partners[at] = part.batch, part.partners
            whole.nests[at] = part.nests
        if len(whole.query.given):
            whole.pins = np.concatenate([widened(part.pins, slots) for part in parts])
        whole.needs = np.concatenate([part.needs for part in parts])
        return whole

    def settle(self, rng: Generator) -> Bools:
        query, settled = self.query, np.ones(len(self.batch), bool)
        overlap = query.plain_semantics.margins.overlap
        for style, rows in self._by_style():
            batch, partners = self.batch[rows], self.partners[rows]
            pinned = pinned_fields(self.pins[rows]) if len(query.given) else None
            settled[rows] = settle(
                batch, query.visibility, rng, partners, overlap, pinned, style, self.nests[rows]
            )
            self.batch[rows] = batch
        return settled

    def legal(self) -> Bools:
        """Which worlds are legal, in the style that their captions are granted."""
        found = np.ones(len(self.batch), bool)
        for style, rows in self._by_style():
            found[rows] = legal(self.batch[rows], self.query.vocabulary, style)
        return found

    def tidy(self, keeps: Keeps, rng: Generator) -> None:
        """In settled worlds, part the objects whose contact or cut the caption does not need."""
        style = self.query.style
        leave = Need.OVERLAP * (not style.overlap) | (Need.CLIPPING | Need.WALL) * (
            not style.clipping
        )
        if (chosen := self.needs & int(leave & style.on_demand) > 0).any():
            movable = chosen[:, None] & np.isnan(self.pins["x"]) & np.isnan(self.pins["y"])
            tidy(self.batch, movable, style, self.query.vocabulary, keeps, rng)

    def _by_style(self) -> Iterator[tuple[Style, Bools]]:
        alike: dict[Style, list[int]] = {}
        for needs in np.unique(self.needs).tolist():
            alike.setdefault(self.query.style.granting(needs), []).append(needs)
        return ((style, np.isin(self.needs, needs)) for style, needs in alike.items())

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
            self._redraw("color", self.query.palettes.drawn.colors, worlds, slots, rng)

    def _redraw(self, field: str, options: Ints, worlds: Ints, slots: Ints, rng: Generator) -> None:
        rows, labels = np.repeat(worlds, len(options)), np.tile(options, len(worlds))
        trials, partners = self.batch[rows], self.partners[rows]
        at = (np.arange(len(rows)), np.repeat(slots, len(options)))
        before, pins = trials[at], self.pins[rows, at[1]]
        kind = "reshape" if field == "shape" else "recolor"
        self.query.layout(rng).edit(trials, kind, at[1], labels, labels)
        changed = trials[at]
        self.query.visibility.fit(changed, rng)
        impose(pins, changed)
        trials[at] = np.where(before[field] == labels, before, changed)
        blending = (partners >= 0) & low_contrast(trials, np.take_along_axis(trials, partners, 1))
        valid = self.query.holds(trials) & ~blending.any(axis=1)
        valid = (valid & ~self.query.palettes.unclear(trials[at], pins)).reshape(len(worlds), -1)
        picks = (valid * (1 + rng.random(valid.shape))).argmax(axis=1)
        picked = trials[np.arange(len(worlds)) * len(options) + picks]
        self.batch[worlds[valid.any(axis=1)]] = picked[valid.any(axis=1)]

    def finish(self, rng: Generator) -> Batch:
        """The worlds that are legal and have their verdicts, once their objects have settled."""
        query, unsettled = self.query, self.batch.copy()
        is_settled = self.settle(rng)
        kept = self[is_settled & ~query.palettes.unclear(self.batch, self.pins).any(axis=1)]
        kept = kept[query.holds(kept.batch)]
        kept.tidy(lambda trials, _: query.holds(trials), rng)
        batch = kept.batch
        batch = batch[legal(query.visibility.as_shown(batch), query.vocabulary, query.granted)]
        batch = query.completable(batch[query.shows(batch)])
        if len(batch) or query.legal_only:
            return batch
        return query.completable(unsettled[query.holds(unsettled)])


def _draw_in(batch: Batch, inset: float, vocabulary: Vocabulary) -> None:
    """Spread centres evenly over the places at which each object is whole."""
    left, right, top, bottom = bounds(batch, outlines_of(vocabulary))
    for axis, low, high in (("x", left, right), ("y", top, bottom)):
        share = (batch[axis] - BORDER) / (1 - 2 * BORDER)
        room = 1 - 2 * inset - (high - low)
        batch[axis] = (inset + batch[axis] - low + share * room).round(DECIMALS)
