"""Lets clingo choose and label objects from sampled layouts, for what sampling rarely hits."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from pyshape.domains.shapes.batch import EMPTY, Batch, Bools, Ints, empty_batch
from pyshape.domains.shapes.geometry import legality
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.geometry.overlap import shared_areas
from pyshape.domains.shapes.layout import sampling
from pyshape.domains.shapes.measuring.ruler import Ruler
from pyshape.scene.terms import constant
from pyshape.search.shapes.candidates import Drafts
from pyshape.search.shapes.given_objects import impose, pinned_fields
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.shapes.style_needs import OVERLAPS
from pyshape.search.shapes.switches import Switches
from pyshape.search.shapes.visibility_checks import require_showable
from pyshape.search.solving import Deadline, solve

_RULES = Path(__file__).with_name("pool.lp").read_text(encoding="utf-8")
# Forgetting keeps one layout's choices from steering the next.
_OPTIONS = ["--heuristic=Domain", "--forget-on-step=lemmas,varScores,signs"]
_LABEL_BASE = 1000  # as in pool.lp


class Pool:
    """One grounding for a query, solved once for each pool of candidates.

    A pool is several legal layouts laid over each other. The first is the preferred world.
    """

    def __init__(self, query: WorldQuery, layouts: int, rng: Generator) -> None:
        self.query, self.layouts, self.rng = query, layouts, rng
        self.size = layouts * query.most
        self.dimensions = query.facts.dimensions()
        self.comparisons = query.facts.comparisons()
        self.counts = query.counts
        self._is_showable = False
        self.attempts, self.successes = np.ones(len(self.counts)), np.ones(len(self.counts))
        self.outlines = outlines_of(query.vocabulary)

        size = self.size
        shapes, colors = (len(query.vocabulary.values[field]) for field in ("shape", "color"))
        self.switches = Switches()
        self.switches.add("size({})", [query.most + 1])
        self.switches.add("preferred({})", [size])
        self.switches.add("shape_preferred({},{})", [size, shapes])
        self.switches.add("color_preferred({},{})", [size, colors])
        self.switches.add("shape_barred({},{})", [size, shapes])
        self.switches.add("color_barred({},{})", [size, colors])
        self.switches.add("pinned({})", [size])
        self.switches.add("clash({},{})", [size, size])
        self.switches.add("low_contrast({},{})", [size, size])
        for measured in self.comparisons:
            self.switches.add(measured.atom.template, [size] * measured.arity, guarded=True)
        program = replace(query, requirements=query.loosened).program(size)
        program += f"{self.switches.program()}{_RULES}required(0..{len(query.requirements)})."
        for name, attribute in query.vocabulary.attributes.items():
            program += f"unknown(E,{constant(name)}) :- object(E)." * attribute.is_given
        self.control = query.facts.ground(program, _OPTIONS)
        self.switches.bind(self.control)

    def drafts(self, attempts: int, conflicts: int, deadline: Deadline) -> Drafts:
        """A world for each of that many pools that has one. They may not be legal yet."""
        query, rng = self.query, self.rng
        if not self._is_showable:
            require_showable(query.as_asked(), deadline)
            self._is_showable = True
        pools, pins = self._draw(attempts)
        ruler = Ruler(pools, query.vocabulary, query.margins)
        measured = [comparison.holds(ruler) for comparison in self.comparisons]
        shared, areas = shared_areas(pools, self.outlines), self.outlines.area(pools)
        shares = legality.overlap_share(shared, areas[:, :, None], areas[:, None, :])
        clash = np.triu(shared > legality.MAX_HIDDEN * areas[:, :, None], 1)
        clash |= clash.transpose(0, 2, 1)
        contrast = np.abs(pools["shade"][:, :, None] - pools["shade"][:, None, :])
        low_contrast = (shared > 0) & (contrast < legality.MIN_CONTRAST)
        if not (query.granted.overlap or query.granted.contact):
            clash |= legality.close_pairs(pools, query.vocabulary, query.granted.gap)
        variants, shape_barred = self._variants(pools, pins)
        color_barred = self._barred_colors(pools, pins)
        pinned = np.logical_or.reduce(list(pinned_fields(pins).values()))

        worlds, kept_pins = empty_batch(attempts, query.most), empty_batch(attempts, query.most)
        partners, chosen_labels = np.full(worlds.shape, -1), np.zeros(worlds.shape, bool)
        solved = np.zeros(attempts, bool)
        for row, pool in enumerate(pools):
            # Sizes that work are tried more, but only a hopeless one is tried much less.
            weights = np.minimum(0.25, self.successes / self.attempts)
            pick = rng.choice(len(self.counts), p=weights / weights.sum())
            per_object: list[Bools] = [
                np.arange(self.size) < self.counts[pick],
                pool["shape"][:, None] == np.arange(len(query.vocabulary.values["shape"])),
                pool["color"][:, None] == np.arange(len(query.vocabulary.values["color"])),
                shape_barred[row],
                color_barred[row],
                pinned[row],
            ]
            per_tuple = [clash[row], low_contrast[row], *(holds[..., row] for holds in measured)]
            # The solver changes its last slots first. Shuffle, or those would be the frontmost.
            order = rng.permutation(self.size)
            blocks = [np.arange(query.most + 1) == self.counts[pick]]
            blocks += [block[order] for block in per_object]
            blocks += [block[np.ix_(*[order] * block.ndim)] for block in per_tuple]
            model = solve(self.control, self.switches.assume(blocks), conflicts, deadline).model
            self.attempts[pick] += 1
            if model is None:
                continue
            self.successes[pick] += 1
            kept, shapes, colors = _in_list_order(model, order)
            at = (row, slice(len(kept)))
            worlds[at] = variants[row, kept, shapes]
            worlds["color"][at], kept_pins[at] = colors, pins[row, kept]
            chosen_labels[at] = (shapes != pool["shape"][kept]) | (colors != pool["color"][kept])
            chosen_labels[at] |= kept >= query.most
            if OVERLAPS.intersection(self.dimensions) and len(kept):
                behind = np.tril(shares[row][np.ix_(kept, kept)] > query.margins.overlap, -1)
                partners[at] = np.where(behind.any(axis=1), behind.argmax(axis=1), -1)
            solved[row] = True
        drafts = Drafts.of(query, worlds, self.dimensions)
        drafts = replace(drafts, partners=partners, pins=kept_pins)[solved]
        query.visibility.fit(drafts.batch, rng, ~np.isnan(drafts.pins["shade"]))
        drafts.relabel(chosen_labels[solved], rng, deadline)
        return drafts

    def _draw(self, pools: int) -> tuple[Batch, Batch]:
        """The pools, and the pins of their objects."""
        query, rng = self.query, self.rng
        drafts = Drafts.draw(query, np.full(pools * self.layouts, query.most), rng)
        layouts = drafts.batch
        spare = np.flatnonzero(np.arange(len(layouts)) % self.layouts)
        layouts[spare] = query.layout(rng).sample(np.full(len(spare), query.most), query.most)
        drafts.pins = drafts.pins.copy()
        drafts.pins[spare] = EMPTY
        if OVERLAPS.intersection(self.dimensions):
            drafts.plant_overlaps(_some_partners(len(layouts), query.most, rng), rng)
        drafts.settle(rng)
        return layouts.reshape(pools, self.size), drafts.pins.reshape(pools, self.size)

    def _barred_colors(self, pools: Batch, pins: Batch) -> Bools:
        """[pool, object, colour]: whether the object cannot have that colour."""
        query, colors = self.query, len(self.query.vocabulary.values["color"])
        recolored = np.repeat(pools[:, :, None], colors, axis=2)
        recolored["color"] = np.arange(colors)
        is_pinned = ~np.isnan(pins["shade"])[:, :, None]
        barred = is_pinned & query.palettes.unclear(recolored, pins[:, :, None])
        if query.depends_on("shade"):
            # A shade that does not suit its new colour is drawn again, which may cost the verdict.
            # Keeping all shades is no good for many objects of one colour, so half the pools do.
            barred[::2] |= (~is_pinned & query.visibility.unusable(recolored))[::2]
        return barred | _barred(pins["color"], query.palettes.drawn.colors, colors)

    def _variants(self, pools: Batch, pins: Batch) -> tuple[Batch, Bools]:
        """[pool, object, shape]: the object with that shape, and whether it cannot have it."""
        shapes = np.arange(len(self.query.vocabulary.values["shape"]))
        variants = np.repeat(pools[:, :, None], len(shapes), axis=2)
        sampling.reshape(variants, shapes, self.query.vocabulary, self.rng)
        barred = np.zeros(variants.shape, bool)
        if {"area", "larger", "same_size"}.intersection(self.dimensions):
            # The solver was told the areas, so a new shape must keep its object's area.
            scale = np.sqrt(self.outlines.area(pools)[:, :, None] / self.outlines.area(variants))
            sampling.resize(variants, variants["width"] * scale)
            low, high = sampling.width_range(np.array(self.query.most), self.query.style)
            barred = (variants["width"] < low) | (variants["width"] > high)
        impose(pins[:, :, None], variants)
        own = pools["shape"][:, :, None] == shapes
        variants[own] = pools.ravel()
        return variants, barred & ~own | _barred(
            pins["shape"], self.query.palette.shapes, len(shapes)
        )


def _barred(pinned: Ints, allowed: Ints, labels: int) -> Bools:
    """[pool, object, label]: all but the pinned label or, with none pinned, those not allowed."""
    each, pinned = np.arange(labels), pinned[:, :, None]
    return np.where(pinned >= 0, each != pinned, ~np.isin(each, allowed))


def _some_partners(worlds: int, slots: int, rng: Generator) -> Ints:
    """For some objects, one of the two before them to overlap. More than two cannot cover one."""
    partners = np.arange(slots) - rng.integers(1, 3, (worlds, slots))
    planted = rng.random((worlds, slots)) < rng.uniform(0.2, 0.9, (worlds, 1))
    return np.where(planted & (partners >= 0), partners, -1)


def decode_labels(model: list[int]) -> tuple[Ints, Ints, Ints]:
    """The slots that hold an object, with their shapes and colours."""
    numbers = np.array(model, np.intp)
    slots, shapes = np.divmod(np.sort(numbers[numbers > 0]) - 1, _LABEL_BASE)
    return slots, shapes, (np.sort(-numbers[numbers < 0]) - 1) % _LABEL_BASE


def _in_list_order(model: list[int], order: Ints) -> tuple[Ints, Ints, Ints]:
    """The candidates that exist, back to front, with their shapes and colours."""
    slots, shapes, colors = decode_labels(model)
    by_depth = np.argsort(order[slots])
    return order[slots][by_depth], shapes[by_depth], colors[by_depth]
