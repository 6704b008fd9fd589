"""Objects that have been put together, and from then on move as one."""

from collections.abc import Sequence

import numpy as np

from pyshape.domains.shapes.batch import Batch, Floats, Ints
from pyshape.domains.shapes.geometry.extents import bounds
from pyshape.domains.shapes.geometry.gaps import closer_than
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.geometry.overlap import shared_areas
from pyshape.scene.vocabulary import Vocabulary
from pyshape.search.composing.words import Vector

_HAIR = 0.004  # between outlines that touch, in lengths
_SAMPLES = 16


class Blocks:
    """Each object starts as a block of its own. Any of a block's objects stands for it."""

    def __init__(self, objects: Batch, vocabulary: Vocabulary, gap: float) -> None:
        """The usual gap is a share of the objects' length."""
        self.objects, self.gap, self._vocabulary = objects, gap, vocabulary
        self._block = np.arange(len(objects))
        self._reach = bounds(objects, outlines_of(vocabulary)).T.reshape(-1, 2, 2)

    def whole(self, some: Sequence[int]) -> Ints:
        """All the objects of these ones' blocks."""
        return np.flatnonzero(np.isin(self._block, self._block[list(some)]))

    def distinct(self, some: Sequence[int]) -> list[int]:
        """The first of these from each block."""
        firsts: dict[int, int] = {}
        for at in some:
            firsts.setdefault(self._block[at], at)
        return list(firsts.values())

    def are_joined(self, some: Sequence[int], others: Sequence[int]) -> bool:
        return bool(np.isin(self._block[list(some)], self._block[list(others)]).any())

    def join(self, some: Sequence[int]) -> None:
        self._block[self.whole(some)] = self._block[some[0]]

    def places(self, some: Sequence[int] | Ints) -> Floats:
        """[object, axis]"""
        return np.stack([self.objects[axis][list(some)] for axis in "xy"], axis=1)

    def boxes(self, some: Sequence[int] | Ints) -> Floats:
        """[object, axis, low or high]"""
        return np.asarray(self.places(some)[:, :, None] + self._reach[list(some)])

    def box(self, some: Sequence[int] | Ints) -> Floats:
        """[axis, low or high], around them all."""
        boxes = self.boxes(some)
        return np.stack([boxes[:, :, 0].min(axis=0), boxes[:, :, 1].max(axis=0)], axis=1)

    def centre(self, some: Sequence[int] | Ints) -> Floats:
        return self.places(some)[0] if len(some) == 1 else self.box(some).mean(axis=1)

    def lengths(self, some: Sequence[int] | Ints) -> Floats:
        return np.maximum(self.objects["width"], self.objects["height"])[list(some)]

    def move(self, some: Sequence[int], offset: Floats) -> None:
        moved = self.whole(some)
        self.objects["x"][moved] += offset[0]
        self.objects["y"][moved] += offset[1]

    def scale(self, some: Sequence[int], factor: float) -> None:
        scaled = self.whole(some)
        for field in ("x", "y", "width", "height"):
            self.objects[field][scaled] *= factor
        self._reach[scaled] *= factor

    def set_on(self, members: Sequence[int], points: Floats, gaps: float = 1.0) -> None:
        """Put the members' blocks on a pattern, at the least scale at which they keep apart."""
        for at in members:
            self.move([at], -self.places([at])[0])
        wholes = [self.whole([at]) for at in members]
        boxes = np.array([self.box(whole) for whole in wholes])
        gap = gaps * self.gap * float(np.median(self.lengths(members)))
        pitch = _parting(boxes[:, None], boxes[None], points[:, None] - points[None], gap)
        for at, point in zip(members, points, strict=True):
            self.move([at], point * pitch)
        self.join(members)

    def distance(
        self, some: Sequence[int], others: Sequence[int], way: Vector, gaps: float
    ) -> float:
        """How far to go that way from the others' centre, to be clear of all their block."""
        moving, fixed = (
            np.concatenate([self.boxes(self.whole(each)), self.box(each)[None]])
            - self.centre(each)[:, None]
            for each in (some, others)
        )
        length = (self.lengths(some).mean() + self.lengths(others).mean()) / 2
        return _parting(moving[:, None], fixed[None], np.array(way), gaps * self.gap * length)

    def contact(
        self, some: Sequence[int], others: Sequence[int], way: Vector, share: float
    ) -> float:
        """The distance that way from the others' centre at which the outlines meet, or at which
        this share of the smaller one is covered."""
        pairs = np.array([(a, b) for a in some for b in others])
        start = self.centre(others) - self.centre(some)
        hair = _HAIR * float(self.lengths(others).mean())
        low, high = 0.0, self.distance(some, others, way, 0.1)
        for _ in range(3):
            tried = np.linspace(low, high, _SAMPLES)
            moving, fixed = (np.tile(self.objects[side], _SAMPLES) for side in pairs.T)
            for axis, field in enumerate("xy"):
                moving[field] += start[axis] + way[axis] * tried.repeat(len(pairs))
            if share:
                meets = self._covered(moving, fixed) >= share
            else:
                meets = closer_than(moving, fixed, hair, self._vocabulary)
            meets = meets.reshape(_SAMPLES, -1)
            last = min(int(np.flatnonzero(meets.any(axis=1)).max(initial=0)), _SAMPLES - 2)
            low, high = tried[last], tried[last + 1]
        return float(high)

    def _covered(self, some: Batch, others: Batch) -> Floats:
        outlines = outlines_of(self._vocabulary)
        shared = shared_areas(np.stack([some, others], axis=1), outlines)[:, 0, 1]
        return np.asarray(shared / np.minimum(outlines.area(some), outlines.area(others)))

    def attach(
        self, some: Sequence[int], others: Sequence[int], way: Vector, distance: float
    ) -> None:
        self.move(some, self.centre(others) - self.centre(some) + np.array(way) * distance)
        self.join([*others, *some])

    def room_in(self, at: int) -> tuple[Floats, float]:
        """The centre of an object's area, and the distance from there to its outline.

        In a ring it is less, so that the contents lie in the hole.
        """
        (corners,) = outlines_of(self._vocabulary).corners(self.objects[[at]])
        following = np.roll(corners, -1, axis=0)
        swept = corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]
        centre = ((corners + following) * swept[:, None]).sum(axis=0) / (3 * swept.sum())
        edges = following - corners
        along = ((centre - corners) * edges).sum(axis=1) / np.maximum((edges**2).sum(axis=1), 1e-12)
        nearest = corners + along.clip(0, 1)[:, None] * edges
        return centre, float(np.hypot(*(nearest - centre).T).min()) * (1.25 * self.hole(at) or 1)

    def hole(self, at: int) -> float:
        """Its width, as a share of the object's."""
        shapes = list(self._vocabulary.values["shape"].values())
        return float(shapes[self.objects["shape"][at]].hole)

    def fills_its_box(self, at: int) -> bool:
        area = outlines_of(self._vocabulary).area(self.objects[[at]])[0]
        return bool(area > 0.99 * np.ptp(self.box([at]), axis=1).prod())

    def radius(self, some: Ints, centre: Floats) -> float:
        corners = np.concatenate(outlines_of(self._vocabulary).corners(self.objects[some]))
        return float(np.hypot(*(corners - centre).T).max())


def _parting(moving: Floats, fixed: Floats, ways: Floats, gap: float) -> float:
    """The least multiple of the ways by which boxes must move, for no two to be within the gap."""
    ahead = fixed[..., 1] + gap - moving[..., 0]
    behind = moving[..., 1] + gap - fixed[..., 0]
    is_still = np.abs(ways) < 1e-9
    needed = np.where(ways > 0, ahead, behind) / np.where(is_still, 1, np.abs(ways))
    needed = np.where(is_still, np.where((ahead > 0) & (behind > 0), np.inf, 0), needed).min(
        axis=-1
    )
    return float(needed[np.isfinite(needed)].max(initial=0))
