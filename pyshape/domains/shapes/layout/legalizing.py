"""Makes many worlds legal at once, by nudging the objects that do not fit.

Each world places its objects one after another. An object stays as it is if it fits; if not,
it tries new rotations and ever larger steps. Shapes and colours never change, so settling
favours none of them.
"""

from collections.abc import Mapping

import numpy as np
from numpy.random import Generator

from pyshape.domains.shapes.batch import Batch, Bools, Floats, Ints, present
from pyshape.domains.shapes.drawing.visibility import Visibility
from pyshape.domains.shapes.geometry.extents import bounds
from pyshape.domains.shapes.geometry.gaps import closer_than
from pyshape.domains.shapes.geometry.legality import (
    EPSILON,
    MAX_HIDDEN,
    MAX_OUTSIDE,
    badly_framed,
    close_pairs,
    low_contrast,
    outside_share,
    overlap_share,
)
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.geometry.overlap import bounding_radius, intersection_areas
from pyshape.domains.shapes.layout import sampling
from pyshape.domains.shapes.layout.style import SHAPEWORLD, Style
from pyshape.domains.shapes.layout.style_options import conform

_MAX_TRIES = 400
_MAX_TRIES_BESIDE_PARTNER = 64  # most that have not fitted by then never do
_STEP = 0.012  # how much farther each try may move
_RESIZE_AFTER = 60
_RESIZE_PARTNER_AFTER = 16
_PROPOSALS_PER_ROUND = 256  # when few worlds are left, each makes several tries at once
_SLACK = 0.002  # so that a finer measurement of the curves agrees
_SEGMENTS = 32
_REACH_OF_CURVES = 1.01  # polygons of _SEGMENTS sides, this much larger, contain their curves


def settle(
    batch: Batch,
    visibility: Visibility,
    rng: Generator,
    partners: Ints | None = None,
    overlap: float = 0.0,
    pinned: Mapping[str, Bools] | None = None,
    style: Style = SHAPEWORLD,
    nests: Ints | None = None,
) -> Bools:
    """Change the batch in place, and say which worlds became legal.

    `partners[world, e]` is an earlier slot that e must share more than `overlap` with, or -1.
    `pinned[field][world, e]` says that this field of e must stay.
    Where the style allows only some `contact`, partners may meet, and so may e and the slot
    `nests[world, e]` that it lies in; in a world with neither, the pairs that meet already.
    """
    if not batch.size:
        return np.ones(len(batch), bool)
    return _Settler(batch, visibility, rng, partners, overlap, pinned or {}, style, nests).run()


class _Settler:
    def __init__(
        self,
        batch: Batch,
        visibility: Visibility,
        rng: Generator,
        partners: Ints | None,
        overlap: float,
        pinned: Mapping[str, Bools],
        style: Style,
        nests: Ints | None,
    ) -> None:
        self.batch, self.vocabulary, self.rng = batch, visibility.vocabulary, rng
        self.visibility, self.style = visibility, style
        self.outlines = outlines_of(self.vocabulary, _SEGMENTS)
        self.partners = np.full(batch.shape, -1) if partners is None else partners
        self.overlap = overlap
        self.pinned = {name: np.broadcast_to(mask, batch.shape) for name, mask in pinned.items()}
        visibility.fit(batch, rng, self.pinned.get("shade", False))
        conform(batch, style, visibility, self.pinned)
        nests = nests if nests is not None and style.contact else np.full(batch.shape, -1)
        inside = nests[:, :, None] == np.arange(batch.shape[1])
        self.is_nested = inside.any(axis=1) | inside.any(axis=2)
        self.may_meet = self.permitted_contacts(inside)
        self.waiting = present(batch)
        self.widths = sampling.width_range(self.waiting.sum(axis=1), style)
        self.areas = self.outlines.area(batch)
        self.hidden = np.zeros(batch.shape)
        # NaN until an object is placed, so that nothing collides with it before.
        self.radius = np.full(batch.shape, np.nan)
        self.x, self.y = batch["x"].copy(), batch["y"].copy()

    def permitted_contacts(self, inside: Bools) -> Bools:
        """[world, e, o]: the pairs that need keep no gap."""
        slots = self.batch.shape[1]
        if not self.style.contact:
            return np.broadcast_to(False, (*self.batch.shape, slots))
        pairs = inside | (self.partners[:, :, None] == np.arange(slots))
        unpaired = ~pairs.any(axis=(1, 2))
        pairs[unpaired] = close_pairs(self.batch[unpaired], self.vocabulary, self.style.gap)
        return np.asarray(pairs | pairs.transpose(0, 2, 1))

    def objects_at(self, worlds: Ints, slots: Ints) -> Batch:
        """On records, `take` and `compress` are ten times as fast as indexing."""
        return self.batch.take(worlds * self.batch.shape[1] + slots)

    def run(self) -> Bools:
        tries = np.zeros(len(self.batch), np.intp)
        # Objects that cannot move, or had better not, go first; the others make way for them.
        fixed = self.pinned.get("x", False) & self.pinned.get("y", False)
        urgency = 1 + self.is_nested + 2 * fixed
        while (worlds := np.flatnonzero(self.waiting.any(axis=1) & (tries < _MAX_TRIES))).size:
            slots = (self.waiting * urgency)[worlds].argmax(axis=1)
            most = max(1, _PROPOSALS_PER_ROUND // len(worlds))
            repeats = np.minimum(tries[worlds] * 2 + min(most, 3), min(most + 2, 32))
            owner = np.repeat(np.arange(len(worlds)), repeats)
            attempt = np.arange(len(owner)) - (np.cumsum(repeats) - repeats - tries[worlds])[owner]
            placed = self.place(worlds[owner], slots[owner], attempt)
            tries[worlds] += repeats
            tries[placed] = 0
            is_paired = self.partners[worlds, slots] >= 0
            tries[worlds[is_paired & (tries[worlds] > _MAX_TRIES_BESIDE_PARTNER)]] = _MAX_TRIES
        return np.asarray(~self.waiting.any(axis=1))

    def place(self, worlds: Ints, slots: Ints, attempt: Ints) -> Ints:
        """Keep the first proposal that fits in each world; return those worlds."""
        proposals = self.propose(worlds, slots, attempt)
        if not self.style.overlap:
            apart = self.keeps_gaps(worlds, slots, proposals)
            worlds, slots, proposals = worlds[apart], slots[apart], proposals.compress(apart)
        areas = self.outlines.area(proposals)
        shared = self.shared_with_placed(worlds, proposals)
        in_front = np.arange(self.batch.shape[1]) > slots[:, None]
        own_hidden = (shared * in_front).sum(axis=1)
        hidden = self.hidden[worlds] + shared * ~in_front
        shares = overlap_share(shared, areas[:, None], self.areas[worlds])
        fits = own_hidden <= (MAX_HIDDEN - _SLACK) * areas
        fits &= ~(hidden > (MAX_HIDDEN - _SLACK) * self.areas[worlds]).any(axis=1)
        proposal, other = np.nonzero(shares > EPSILON / 2)
        blending = low_contrast(proposals.take(proposal), self.objects_at(worlds[proposal], other))
        fits[proposal[blending]] = False
        partner = self.partners[worlds, slots]
        with_partner = shares[np.arange(len(worlds)), partner]
        fits &= (partner < 0) | (with_partner > self.overlap + _SLACK)
        fits[fits] = (
            outside_share(proposals.compress(fits), self.vocabulary) <= MAX_OUTSIDE - _SLACK
        )
        fits &= ~badly_framed(proposals, self.vocabulary, self.style)

        done, first = np.unique(worlds[fits], return_index=True)
        chosen = np.flatnonzero(fits)[first]
        at, kept = (done, slots[chosen]), proposals.take(chosen)
        self.batch.put(done * self.batch.shape[1] + slots[chosen], kept)
        self.areas[at], self.waiting[at] = areas[chosen], False
        self.x[at], self.y[at], self.radius[at] = kept["x"], kept["y"], bounding_radius(kept)
        self.hidden[done] = hidden[chosen]
        self.hidden[at] = own_hidden[chosen]
        return done

    def keeps_gaps(self, worlds: Ints, slots: Ints, proposals: Batch) -> Bools:
        gap = self.style.gap
        dx, dy = self.x[worlds] - proposals["x"][:, None], self.y[worlds] - proposals["y"][:, None]
        reach = self.radius[worlds] + bounding_radius(proposals)[:, None] + gap
        near = (dx * dx + dy * dy < reach * reach) & ~self.may_meet[worlds, slots]
        proposal, other = np.nonzero(near)
        placed = self.objects_at(worlds[proposal], other)
        apart = np.ones(len(worlds), bool)
        apart[proposal[closer_than(proposals.take(proposal), placed, gap, self.vocabulary)]] = False
        return apart

    def pull_in(self, proposals: Batch) -> None:
        """Bring outlines inside the frame, by a random bit more so that they do not line it."""
        left, right, top, bottom = bounds(proposals, outlines_of(self.vocabulary))
        inset = self.style.inset
        for axis, low, high in (("x", left, right), ("y", top, bottom)):
            shift = np.maximum(inset - low, 0) - np.maximum(high - 1 + inset, 0)
            extra = 10.0**-sampling.DECIMALS + self.rng.uniform(0, 4 * inset, len(shift))
            moved = proposals[axis] + shift + np.sign(shift) * extra
            proposals[axis] = np.where(shift == 0, proposals[axis], moved.round(sampling.DECIMALS))

    def shared_with_placed(self, worlds: Ints, proposals: Batch) -> Floats:
        dx, dy = self.x[worlds] - proposals["x"][:, None], self.y[worlds] - proposals["y"][:, None]
        reach = self.radius[worlds] + bounding_radius(proposals)[:, None]
        proposal, other = np.nonzero(dx * dx + dy * dy < reach * reach)
        movers, placed = proposals.take(proposal), self.objects_at(worlds[proposal], other)
        both_curved = self.outlines.curved[movers["shape"]] & self.outlines.curved[placed["shape"]]
        for objects in (movers, placed):
            for field in ("width", "height"):
                objects[field] *= np.where(both_curved, _REACH_OF_CURVES, 1)
        shared = np.zeros(dx.shape)
        shared[proposal, other] = intersection_areas(movers, placed, self.outlines)
        return shared

    def propose(self, worlds: Ints, slots: Ints, attempt: Ints) -> Batch:
        rng, size = self.rng, (len(worlds),)
        original, proposals = self.objects_at(worlds, slots), self.objects_at(worlds, slots)
        partner = self.partners[worlds, slots]
        paired = partner >= 0

        anew = attempt > np.where(paired, _RESIZE_PARTNER_AFTER, _RESIZE_AFTER)
        if anew.any():
            low, high = self.widths[0][worlds], self.widths[1][worlds]
            resized = anew.copy()
            for field in self.pinned.keys() & {"width", "height"}:
                resized &= ~self.pinned[field][worlds, slots]
            sampling.resize(proposals, sampling.uniform(rng, low, high, size))
            proposals[~resized] = original[~resized]
            shades = sampling.uniform(rng, -sampling.MAX_SHADE, sampling.MAX_SHADE, size)
            proposals["shade"] = np.where(anew, shades, original["shade"])
            self.visibility.fit(proposals, rng)

        centre = np.array([original["x"], original["y"]])
        centre += rng.normal(size=(2, *size)) * _STEP * attempt * (1 + attempt / 8)
        if paired.any():
            # The step from the partner keeps its direction at first, which the caption may need.
            target = self.objects_at(worlds, partner % self.batch.shape[1])
            heading = np.arctan2(centre[1] - target["y"], centre[0] - target["x"])
            beside = sampling.beside(target, proposals, rng.uniform(0.15, 0.5, size), heading)
            centre = np.where(paired, beside, centre)
        span = 1 - 2 * sampling.BORDER
        folded = sampling.BORDER + np.abs((centre - sampling.BORDER + span) % (2 * span) - span)
        proposals["x"], proposals["y"] = folded.round(sampling.DECIMALS)
        proposals["rotation"] = sampling.draw_rotations(rng, size)
        conform(proposals, self.style, self.visibility)
        if not self.style.clipping:
            self.pull_in(proposals)

        for field, mask in self.pinned.items():
            proposals[field] = np.where(mask[worlds, slots], original[field], proposals[field])
        np.putmask(proposals, attempt == 0, original)
        return proposals
