"""Plants two foils beside a relation's subject and reference, so that neither phrase is idle.

"A square is left of a circle" can be passed by "something is left of a circle", unless its false
worlds have that too. Random worlds seldom do, so the drafts are laid out as foil, circle, square,
foil, or with the two in the middle exchanged. The rules still judge every world.
"""

import numpy as np
from numpy.random import Generator

from pyshape.domains.shapes.batch import Batch, Bools, Floats, Ints
from pyshape.domains.shapes.drawing.visibility import Visibility
from pyshape.domains.shapes.geometry.legality import low_contrast
from pyshape.domains.shapes.layout.sampling import DECIMALS, resize
from pyshape.search.shapes.candidates import Drafts

ROLES = 4  # a world's first labels: the subject, the reference, and the two foils

_PLACES = np.array([0.0, 0.2, 0.42, 0.68])  # by rank, along an axis from 0 to 1
_REACH = 0.25  # from the middle of the picture to the first object of a contact
_FIELDS = {
    **dict.fromkeys(("left", "right", "directly_left", "directly_right"), "x"),
    **dict.fromkeys(("above", "below", "directly_above", "directly_below"), "y"),
    **dict.fromkeys(("smaller", "bigger"), "width"),
    **dict.fromkeys(("darker", "lighter"), "shade"),
}
_DEPTHS = ("behind", "in_front")
_NESTS = {"inside": (1, 0, 1, 0), "containing": (0, 1, 0, 1)}  # the inner ones are drawn later
CONTACTS = ("touching", "overlapping", *_NESTS)
_SHARED = {"width": 0, "shade": 1}  # sizes compare within a shape, and shades within a colour

RELATIONS = frozenset({*_FIELDS, *_DEPTHS, *CONTACTS})


class Foils:
    """For the drafts of one caption. Arrays are by [world, role]."""

    def __init__(self, relation: str, worlds: int, rng: Generator) -> None:
        self._relation, self._rng = relation, rng
        self._is_crossed = rng.random((worlds, 1)) < 0.5
        self._ranks = np.where(self._is_crossed, (2, 1, 0, 3), (1, 2, 0, 3))

    def comparable(self, labels: Ints, reference: Bools) -> Ints:
        """With one shape or one colour, where the relation compares only such objects."""
        if (side := _SHARED.get(_FIELDS.get(self._relation, ""))) is None:
            return labels
        values = np.array(np.unravel_index(labels, reference.shape))
        own, other = values[side, :, 0], values[side, :, 1]
        values[side] = np.where(np.take(reference.any(axis=1 - side), own), own, other)[:, None]
        return np.asarray(np.ravel_multi_index(tuple(values), reference.shape))

    def turns(self, drawn: Floats) -> Floats:
        """When each is drawn, from 0 to 1."""
        if self._relation in _DEPTHS:
            return np.asarray((self._ranks + drawn) / ROLES)
        return (drawn + _NESTS[self._relation]) / 2 if self._relation in _NESTS else drawn

    def put_in_order(self, batch: Batch, slots: Ints, visibility: Visibility) -> None:
        """Along the relation's scale, so far apart that the differences are plain."""
        if not (field := _FIELDS.get(self._relation)):
            return
        objects = batch[at := (np.arange(len(batch))[:, None], slots)]
        low, high = np.quantile(batch[field], (0.01, 0.99))
        shares = (self._ranks + self._rng.uniform(-0.1, 0.1, slots.shape)).clip(0, 3) / 3
        if field == "width":
            aspects = objects["height"][:, :1] / objects["width"][:, :1]
            objects["height"] = objects["width"] * aspects
            middle = self._rng.uniform(0.35, 0.65, (len(slots), 1))
            shares[:, :2] = middle + 0.7 * (shares[:, :2] - 0.5)
            resize(objects, low * (high / low) ** shares)
        elif field == "shade":
            least, most = np.moveaxis(visibility.usable[objects["color"]], -1, 0)
            least, most = np.fmax(least, low), np.fmin(most, high)
            objects[field] = (least + shares * (most - least)).round(DECIMALS)
        else:
            in_line, across = "directly" in self._relation, "y" if field == "x" else "x"
            places, line = shares if in_line else self._places(), objects[across][:, :1]
            objects[field] = (low + places * (high - low)).round(DECIMALS)
            offsets = (objects[across] - line) * (0.02 if in_line else 0.3)
            objects[across] = (line + offsets).round(DECIMALS)
            if in_line:  # so that the four have room
                resize(objects, objects["width"].clip(max=np.median(batch["width"])))
        batch[at] = objects

    def _places(self) -> Floats:
        """The two in the middle lie in one half of the picture, so neither's own place tells."""
        rng, worlds = self._rng, len(self._ranks)
        places = _PLACES[self._ranks] + rng.uniform(-0.02, 0.02, self._ranks.shape)
        places[:, 3] += rng.uniform(0, 0.3, worlds)
        return np.where(rng.random((worlds, 1)) < 0.5, places, 1 - places[:, (1, 0, 3, 2)])

    def bring_together(self, drafts: Drafts, slots: Ints) -> Drafts:
        """Lays the four along one line, so that only those meet that are meant to."""
        if not (pairs := self._pairs(slots)):
            return drafts
        batch, rows = drafts.batch, np.arange(len(slots))
        partners, headings = np.full(batch.shape, -1), self._rng.uniform(0, 2 * np.pi, len(rows))
        for pair in pairs:
            partners[rows, pair.max(axis=1)] = pair.min(axis=1)
        # A chain has one start, and two couples have one each, on either side of the middle.
        for pair, reach in zip(pairs[:: len(pairs) - 1], (-_REACH, _REACH), strict=True):
            for axis, way in (("x", np.cos(headings)), ("y", np.sin(headings))):
                place = 0.5 + reach * way / np.maximum(abs(np.cos(headings)), abs(np.sin(headings)))
                batch[axis][rows, pair.min(axis=1)] = place.round(DECIMALS)
        if self._relation in _NESTS:
            drafts.plant_nests(partners, self._rng, is_placed=True)
        else:
            drafts.plant_overlaps(partners, self._rng, headings=headings if pairs[2:] else None)
        blends = (partners >= 0) & low_contrast(batch, np.take_along_axis(batch, partners, 1))
        distinct = np.flatnonzero(~blends.any(axis=1))
        return drafts[distinct] if len(distinct) else drafts

    def _pairs(self, slots: Ints) -> list[Ints]:
        """The slots of each two that are to meet: in a chain for depth, and else in couples."""
        if self._relation in _DEPTHS:
            chain = np.take_along_axis(slots, self._ranks.argsort(axis=1), 1)
            return [chain[:, at : at + 2] for at in range(ROLES - 1)]
        if self._relation not in CONTACTS:
            return []
        couples = np.where(self._is_crossed, (0, 3, 2, 1), (0, 1, 2, 3))
        return np.split(np.take_along_axis(slots, couples, 1), 2, axis=1)
