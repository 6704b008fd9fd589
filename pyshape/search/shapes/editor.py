"""Edits to one world, tried many at a time with random amounts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from pyshape.domains.boxes.sampling import is_object
from pyshape.domains.shapes.batch import (
    EMPTY,
    Batch,
    Bools,
    Floats,
    Ints,
    present,
    to_batch,
    to_worlds,
)
from pyshape.domains.shapes.drawing.visibility import Visibility
from pyshape.domains.shapes.geometry.boxes import is_box
from pyshape.domains.shapes.geometry.legality import pictured_breaches
from pyshape.domains.shapes.layout.layout import CHANGES, Labels
from pyshape.domains.shapes.layout.sampling import MAX_SHADE
from pyshape.domains.shapes.objects import to_objects
from pyshape.domains.shapes.world import World
from pyshape.scene.domain import MAX_OBJECTS
from pyshape.search.edits import Edit
from pyshape.search.exact.choices import renumbered
from pyshape.search.exact.completing import relisted
from pyshape.search.shapes.box_layouts import layout_around, useful_kinds, with_few_labels
from pyshape.search.shapes.given_objects import FIELDS
from pyshape.search.shapes.local_search import LocalSearch
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline

# Each kind of edit, gentlest first, with the fields that it changes. "z" is the list position,
# and "repaint" changes the background.
KINDS = {**CHANGES, "reorder": ("z",), "remove": (), "add": (), "repaint": ()}
# How often to try each kind as a single edit, on each object; "add" is tried on a spare slot.
_TRIES = {
    "recolor": 32,
    "move": 96,
    "rotate": 32,
    "reshape": 32,
    "resize": 16,
    "reshade": 16,
    "reorder": 16,
    "remove": 1,
    "add": 1024,
}
_MOST_AT_ONCE = 1024
_PAIRS_AT_ONCE = 1_000_000
_CLIMBERS = 6
_RELISTED = 6  # of the best trials, how many get the fewest edits to their values and pairs
_PARTS = (["color"], ["x", "y"], ["shape", "width", "height"], ["rotation"], ["shade"])
_OWN_BREACHES = 3  # unclear, outside and hidden come before the columns for other objects


class Edited(NamedTuple):
    world: World
    edits: tuple[Edit, ...]


class Step(NamedTuple):
    """An edit whose amounts are still open. A label of -1 is open too."""

    kind: str
    slot: int
    shape: int = -1
    color: int = -1


@dataclass
class Trials:
    """Edited worlds. Each object keeps its slot; `depths` says where it stands in the list."""

    objects: Batch
    depths: Floats

    def __getitem__(self, rows: Any) -> "Trials":
        return Trials(self.objects[rows], self.depths[rows])

    def order(self) -> Ints:
        return np.argsort(np.where(present(self.objects), self.depths, np.inf), kind="stable")

    def listed(self) -> Batch:
        return np.take_along_axis(self.objects, self.order(), axis=1)


class Editor:
    """The world's objects take the first slots, then its boxes, and then `spare` are left empty.
    Among boxes, new labels are the world's own and blocks stay blocks, unless it `is_liberal`."""

    def __init__(
        self,
        world: World,
        spare: int,
        query: WorldQuery,
        kinds: Sequence[str],
        rng: Generator,
        is_liberal: bool = False,
    ) -> None:
        self.query, self.kinds, self.rng, self.count = query, kinds, rng, len(world.objects)
        self._plain = query.plainly()
        self.original = to_batch([world], query.vocabulary, world.size + spare)
        self.listed = renumbered(world.given, range(self.count))
        # The background and the world's own colours decide which colours an edit can bring in.
        self.pictured = pictured = replace(query, given=self.original[0, : self.count])
        # Shades go beyond the usual range too: nothing within it is clearly lighter than 0.3.
        self._layout = replace(pictured.layout(rng), shades=(MAX_SHADE, 1.75 * MAX_SHADE))
        self._useful = [k for k in kinds if k in KINDS and self.can_matter(k)]
        if world.boxes:
            if world.objects and not is_liberal:
                shapes, colors = zip(*((o.shape, o.color) for o in world.objects), strict=True)
                pictured = with_few_labels(pictured, shapes, colors)
            may_reshape = is_liberal and bool(query.mentioned[0] or "add" not in kinds)
            self._layout = layout_around(self.original, pictured, may_reshape, rng)
            usual = [*useful_kinds(query), *["reorder"] * self.can_matter("reorder")]
            self._useful = [k for k in kinds if k in usual] or self._useful
        self._layout = replace(self._layout, first_spare=world.size)
        before = replace(self.pictured, given_background=world.background).visibility
        self._old_breaches = self._breaches(self.original, before)
        old = self._old_breaches[0]
        self.has_clear_colors = not (old[:, 0].any() or old[:, _OWN_BREACHES:].any())
        # Few enough trials that the deadline is checked often, however large the world.
        self._at_once = min(_MOST_AT_ONCE, _PAIRS_AT_ONCE // max(1, self.original.size) ** 2)

    def unchanged(self, copies: int) -> Trials:
        return self._trials(np.repeat(self.original, copies, axis=0))

    def _trials(self, objects: Batch) -> Trials:
        """In the order of their slots, with the boxes last."""
        return Trials(objects, np.arange(objects.shape[1]) + MAX_OBJECTS * 1.0 * is_box(objects))

    def keeping(self, slots: list[int]) -> Trials:
        """One trial, with all other objects removed."""
        trial = self.unchanged(1)
        trial.objects[0, np.setdiff1d(np.arange(self.count), slots).astype(np.intp)] = EMPTY
        return trial

    def can_matter(self, kind: str) -> bool:
        """Whether the captions look at anything that such an edit changes."""
        return not KINDS[kind] or self.query.depends_on(*KINDS[kind])

    def single_edits(self) -> list[Iterator[Trials]]:
        """For each kind, batches of trials with one edit each."""
        return list(map(self._single_edits, self._useful))

    def _single_edits(self, kind: str) -> Iterator[Trials]:
        spare = np.flatnonzero(~present(self.original[0]))[:1]
        targets = np.tile(spare if kind == "add" else np.arange(self.count), _TRIES[kind])
        for start in range(0, len(targets), self._at_once):
            slots = targets[start : start + self._at_once]
            self.apply(trials := self.unchanged(len(slots)), kind, slots)
            yield self.tidied(trials)

    def apply(
        self, trials: Trials, kind: str, slots: Ints, shapes: Labels = -1, colors: Labels = -1
    ) -> None:
        """Make one edit in each trial."""
        if kind != "reorder":
            self._layout.edit(trials.objects, kind, slots, shapes, colors)
        if kind == "reorder" or (kind == "add" and self.query.depends_on("z")):
            at = (np.arange(len(slots)), slots)
            trials.depths[at] = self.rng.uniform(-1, self.count, len(slots))

    def tidied(self, trials: Trials) -> Trials:
        """Those that the layout allows, once any blocks have fallen."""
        before = np.repeat(self.original, len(trials.objects), axis=0)
        return trials[self._layout.tidy(trials.objects, before) & self._allows(trials.objects)]

    def _allows(self, batch: Batch, _rows: Ints | None = None) -> Bools:
        """A block may fall only where moves are allowed, and no object may become unclear."""
        original, looks, place = self.original, ["color", "shade"], ["x", "y"]
        is_faulty = self.pictured.visibility.unclear(batch) & (batch[looks] != original[looks])
        if "move" not in self.kinds:
            is_faulty |= present(original) & (batch[place] != original[place])
        return np.logical_not((is_faulty & is_object(batch)).any(axis=1))

    def climbed(self, patience: int, deadline: Deadline) -> Iterator[Trials]:
        """What a local search finds, without the changes that were not needed."""
        if kinds := [kind for kind in self._useful if kind != "reorder"]:
            faults = int(self._layout.illegal(self.original)[0])
            search = LocalSearch(self._plain, self._layout, kinds, self._allows, deadline, faults)
            worlds = self.unchanged(_CLIMBERS).objects
            for world in worlds[search.climb(worlds, patience, enough=_CLIMBERS // 2)]:
                yield self._trials(self._pruned(world[None], deadline))

    def _pruned(self, world: Batch, deadline: Deadline) -> Batch:
        """Take back an object's changes, or one of them, for as long as the verdict stays."""
        while True:
            deadline.check()
            trials = []
            for slot in np.flatnonzero(self._changes(world)):
                stays = present(world[0, slot]) and present(self.original[0, slot])
                for fields in (list(FIELDS), *_PARTS * int(stays)):
                    trials.append(world.copy())
                    trials[-1][fields][0, slot] = self.original[fields][0, slot]
            batch = self.tidied(self._trials(np.concatenate([world[:0], *trials]))).objects
            batch = batch[self._changes(batch).sum(axis=1) < self._changes(world).sum()]
            batch = batch[self._layout.illegal(batch) <= self._layout.illegal(world)]
            if not len(batch := batch[self._plain.holds(batch)]):
                return world
            world = batch[[self._changes(batch).sum(axis=1).argmin()]]

    def _changes(self, batch: Batch) -> Ints:
        """[world, slot]: how many edits lead to it."""
        original, parts = self.original, (["color"], ["x", "y"], ["shape"], ["width"], *_PARTS[3:])
        changed = sum((batch[fields] != original[fields]).astype(int) for fields in parts)
        both = present(batch) & present(original)
        return np.where(both, changed, present(batch) != present(original))

    def following(self, plan: Sequence[Step]) -> Trials:
        """Trials of a plan. Some choose their own labels, in case the plan's do not fit."""
        copies = self._at_once
        trials = self.unchanged(copies)
        loose = np.arange(copies) % 4 == 3
        for kind, slot, shape, color in sorted(plan, key=lambda step: step.kind == "move"):
            shapes, colors = np.where(loose, -1, shape), np.where(loose, -1, color)
            self.apply(trials, kind, np.full(copies, slot), shapes, colors)
        return trials

    def _breaches(self, batch: Batch, visibility: Visibility) -> Bools:
        objects = np.where(is_box(batch), EMPTY, batch)
        return pictured_breaches(objects, visibility, self.query.granted)

    def harmless(self, trials: Trials) -> Bools:
        """Which trials have no breach of legality that the original did not have."""
        found = self._breaches(trials.listed(), self.pictured.visibility)
        positions = np.argsort(trials.order())
        own = np.tile(np.arange(_OWN_BREACHES), (len(positions), 1))
        columns = np.hstack([own, positions + _OWN_BREACHES])
        by_slot = found[
            np.arange(len(found))[:, None, None], positions[:, :, None], columns[:, None]
        ]
        new = by_slot & ~self._old_breaches
        # An object that was unclear may stay as it is, but not become unclear in another way.
        looks = ["color", "shade"]
        new[:, :, 0] |= by_slot[:, :, 0] & (trials.objects[looks] != self.original[looks])
        return np.logical_not(new.any(axis=(1, 2)))

    def would_blend(self) -> Bools:
        """[e, o]: whether giving the two one colour would be a new breach."""
        alike = self.original.copy()
        alike["color"][present(alike)] = 0
        found = pictured_breaches(alike, self.pictured.visibility) & ~self._old_breaches
        return found[0, :, _OWN_BREACHES:]

    def best(self, trials: Trials) -> Edited | None:
        """The trial that flips the verdict harmlessly, with the fewest and smallest changes."""
        trials = trials[self.query.holds(trials.listed())]
        changes = self._changes(trials.objects).sum(axis=1)
        shows = self.pictured.shows(trials.listed())
        if self._plain is not self.query:
            shows &= self._plain.holds(trials.listed())
        is_unedited = (changes == 0) & (np.diff(trials.depths[:, : self.count]) > 0).all(axis=1)
        trials, changes = trials[shows | is_unedited], changes[shows | is_unedited]
        moved = sum((trials.objects[f] - self.original[f]) ** 2 for f in ("x", "y", "width"))
        if has_given := self.query.vocabulary.has_given:
            orders = zip(
                trials.order().tolist(), is_object(trials.objects).sum(axis=1), strict=True
            )
            listed = [renumbered(self.listed, order[:count]) for order, count in orders]
            changes += ~self.query.holds(trials.listed(), listed)
        ranking = np.lexsort([np.nansum(moved, axis=1), changes])
        for rows in np.split(ranking, [32, 256]):
            if len(rows) and (harmless := self.harmless(trials[rows])).any():
                rows = rows[harmless][: _RELISTED if has_given else 1]
                found = filter(None, (self._edited(trials[[row]]) for row in rows))
                return min(found, key=lambda edited: len(edited.edits), default=None)
        return None

    def _edited(self, trial: Trials) -> Edited | None:
        """With the fewest edits to its values and pairs that it still needs, if any will do."""
        query, edits = self.query, tuple(self.edits(trial))
        (world,) = to_worlds(trial.listed(), query.vocabulary, query.background)
        if not query.vocabulary.has_given:
            return Edited(world, edits)
        slots = trial.order()[0, : len(world.objects)].tolist()
        if not (found := relisted(query, world, slots, self.listed, self.kinds)):
            return None
        world = replace(world, given=found[0])
        return Edited(world, edits + found[1]) if query.is_met_by(world) else None

    def edits(self, trial: Trials) -> Iterator[Edit]:
        """How one trial differs from the original."""
        reordered = self._reordered(trial)
        for slot, position in enumerate(np.argsort(trial.order())[0].tolist()):
            before, after = self._fields(self.original, slot), self._fields(trial.objects, slot)
            if before and after:
                changed = {name for name in before if before[name] != after[name]} - {"height"}
                changed |= {"z"} if reordered[slot] else set()
                sides = before | {"z": slot}, after | {"z": position}
                for kind, fields in KINDS.items():
                    if changed.intersection(fields):
                        yield Edit(kind, slot, *({f: side[f] for f in fields} for side in sides))
            elif before:
                yield Edit("remove", slot, before, {})
            elif after:
                yield Edit("add", position, {}, after)

    def _fields(self, world: Batch, slot: int) -> dict[str, Any]:
        """Empty where the slot is."""
        objects = to_objects(world[0, [slot]], self.query.vocabulary)
        return objects[0].to_dict() if objects else {}

    def _reordered(self, trial: Trials) -> Bools:
        """Which objects were taken past another. Additions and removals only shift positions."""
        depths, slots = trial.depths[0, : self.count], np.arange(self.count)
        passed = (depths[:, None] < depths) != (slots[:, None] < slots)
        passed &= present(trial.objects)[0, : self.count]
        return (depths != slots) & passed.any(axis=1)
