"""The layout of boxes: objects stay inside them and apart, and towers keep standing."""

from dataclasses import dataclass

import numpy as np

from pyshape.domains.boxes.sampling import (
    GAP,
    PLACES,
    ROUNDING,
    USUAL_SPACING,
    LayoutName,
    Spacing,
    draw_counts,
    draw_objects,
    draw_scenes,
    extents,
    holds_centre,
    is_object,
    meet,
    scatter,
    side_of,
)
from pyshape.domains.shapes.arrays import OUTLINE_FIELDS
from pyshape.domains.shapes.batch import Batch, Bools, Floats, Ints
from pyshape.domains.shapes.geometry.boxes import homes, is_box
from pyshape.domains.shapes.layout import sampling
from pyshape.domains.shapes.layout.layout import Labels, Layout, any_of

_STAYING = 0.6  # the share of moves that stay in the same box
_BESIDE = 0.3


@dataclass(frozen=True, kw_only=True)
class BoxLayout(Layout):
    piles: Bools  # [slot]: the boxes whose objects rest on each other
    boxes: int = 3  # in a sample
    least: int = 1  # objects in each of those
    block_changes: tuple[str, ...] = ()  # which of reshape and resize may be done to a pile
    gap: float = GAP
    contact: float = GAP  # the widest gap at which an object still rests
    spacing: Spacing = USUAL_SPACING

    def sample(self, counts: Ints, slots: int) -> Batch:
        kind: LayoutName = "towers" if self.piles.all() else "boxes"
        shared = draw_counts(self.rng, kind, counts, self.boxes, self.least)
        return draw_scenes(self.rng, self.palette, kind, shared, slots, self.gap, self.spacing)

    def illegal(self, worlds: Batch) -> Ints:
        return np.zeros(len(worlds), np.intp)  # `tidy` keeps objects whole and apart

    def edit(
        self, worlds: Batch, kind: str, slots: Ints, shapes: Labels = -1, colors: Labels = -1
    ) -> None:
        if kind == "add":
            return self._add(worlds, slots)
        if kind in ("recolor", "reshade", "remove"):
            return super().edit(worlds, kind, slots, shapes, colors)
        held = homes(worlds)[np.arange(len(worlds)), slots]
        if kind == "move":
            return self._place(worlds, slots, self._boxes(worlds, held))
        can = ~(self.piles[held] & (held >= 0)) | (kind in self.block_changes)
        some, slots, held = worlds[can], slots[can], held[can]
        if kind == "resize":
            rows = np.arange(len(some))
            objects, sides = some[rows, slots], side_of(some[rows, held])
            sampling.resize(objects, self.rng.choice(self.spacing.sizes, len(some)) * sides)
            some[rows, slots] = objects
        else:
            super().edit(some, kind, slots)
        worlds[can] = some

    def _boxes(self, worlds: Batch, held: Ints) -> Ints:
        """For each world that box, or now and then any."""
        stays = (self.rng.random(len(worlds)) < _STAYING) & (held >= 0)
        return np.where(stays, held, any_of(is_box(worlds), self.rng))

    def _add(self, worlds: Batch, slots: Ints) -> None:
        """Mostly in the box of another object. A new block is like that one."""
        rows, beside = np.arange(len(worlds)), any_of(is_object(worlds), self.rng)
        boxes = self._boxes(worlds, homes(worlds)[rows, beside])
        frames, models, is_block = worlds[rows, boxes], worlds[rows, beside], self.piles[boxes]
        objects = draw_objects(self.rng, self.palette, frames, is_block, self.spacing)
        is_like = is_block & is_object(models) & holds_centre(frames, models)
        for field in ("shape", "width", "height"):
            objects[field] = np.where(is_like, models[field], objects[field])
        worlds[rows, slots] = objects
        self.edit(worlds, "recolor", slots)
        self._place(worlds, slots, boxes)

    def _place(self, worlds: Batch, slots: Ints, boxes: Ints) -> None:
        """In a pile, only the height matters: it decides the rank."""
        rows, rng = np.arange(len(worlds)), self.rng
        objects, frames = worlds[rows, slots], worlds[rows, boxes]
        is_mate = homes(worlds) == boxes[:, None]
        is_mate[rows, slots] = False
        mates = np.where(is_mate.any(axis=1), worlds[rows, any_of(is_mate, rng)], frames)
        scatter(rng, objects, frames, mates, self.palette.vocabulary, _BESIDE, self.spacing.inset)
        objects["x"] = np.where(self.piles[boxes], mates["x"], objects["x"])
        worlds[rows, slots] = objects

    def tidy(self, worlds: Batch, before: Batch) -> Bools:
        """Let piles settle. Then, whether all that changed lies wholly in a box and apart."""
        held, vocabulary = homes(worlds), self.palette.vocabulary
        self._settle(worlds, held)
        is_item = is_object(worlds)
        outline = list(OUTLINE_FIELDS)
        rows, slots = at = np.nonzero(is_item & (worlds[outline] != before[outline]))
        sides = extents(worlds, vocabulary)
        own, walls = sides[:, rows, slots], sides[:, rows, held[at]]
        is_loose, side = ~self.piles[held[at]], side_of(worlds[rows, held[at]])
        inset = self.spacing.inset * is_loose * side - ROUNDING
        is_inside = (held[at] >= 0) & (own[::2] >= walls[::2] + inset).all(axis=0)
        is_inside &= (own[1::2] <= walls[1::2] - inset).all(axis=0)
        clearance = np.maximum(self.gap / 2, self.spacing.apart * is_loose) * side
        crowding = meet(own[..., None], sides[:, rows], clearance[:, None]) & is_item[rows]
        crowding[np.arange(len(rows)), slots] = False
        is_tidy = np.ones(len(worlds), bool)
        is_tidy[rows[~is_inside | crowding.any(axis=1)]] = False
        return is_tidy

    def _settle(self, worlds: Batch, held: Ints) -> None:
        """From the floor up, set down each object of a pile that does not rest on the last."""
        is_piled = self.piles[held] & (held >= 0)
        if not is_piled.any():
            return
        sides = extents(worlds, self.palette.vocabulary)
        supports: Floats = sides[[0, 1, 3]].copy()  # for each box: left, right and height
        gaps = np.zeros(worlds.shape)
        order = np.argsort(np.where(is_piled, -worlds["y"], np.inf), axis=1, kind="stable")
        for column in order.T[: is_piled.sum(axis=1).max()]:
            rows = np.flatnonzero(is_piled[np.arange(len(worlds)), column])
            at, box = (rows, column[rows]), (rows, held[rows, column[rows]])
            (left, right, height), own = supports[:, *box], sides[:, *at]
            x, side = worlds["x"][at], side_of(worlds[box])
            drop = height - own[3]
            rests = (drop >= -ROUNDING) & (drop <= self.contact * side + ROUNDING)
            drop = np.where(rests, 0, drop - gaps[box])
            shift = np.where((left <= x) & (x <= right), 0, (left + right) / 2 - x)
            for axis, step in (("x", shift), ("y", drop)):
                places = worlds[axis][at]
                worlds[axis][at] = np.where(step == 0, places, (places + step).round(PLACES))
            supports[:, *box] = own[0] + shift, own[1] + shift, own[2] + drop
            gaps[box] = self.gap * side
