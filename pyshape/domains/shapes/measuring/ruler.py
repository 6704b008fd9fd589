"""The numbers of many worlds, as measurements compare them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pyshape.domains.shapes.arrays import positions
from pyshape.domains.shapes.batch import Batch, Bools, Floats, Ints, present
from pyshape.domains.shapes.geometry.boxes import homes, is_box, mean_sides
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.margins import Margins
from pyshape.engine.deadline import check_time
from pyshape.grouping.gatt import refined
from pyshape.scene.given import Given
from pyshape.scene.given_measurements import GivenArrays
from pyshape.scene.vocabulary import Vocabulary

T = TypeVar("T")
Backgrounds = Ints | str  # each world's, as a position in the vocabulary; or the name of all

_PAIRS_AT_ONCE = 100_000


def background_numbers(backgrounds: Backgrounds, worlds: int, vocabulary: Vocabulary) -> Ints:
    if isinstance(backgrounds, str):
        return np.full(worlds, positions(vocabulary)[1][backgrounds])
    return backgrounds


class Ruler:
    """The numbers that measurements compare. In each array, the last axis runs over worlds."""

    def __init__(
        self,
        batch: Batch,
        vocabulary: Vocabulary,
        margins: Margins,
        backgrounds: Backgrounds = "black",
        given: Sequence[Given] = (),
        aspects: Floats | None = None,
    ):
        self._aspects = aspects
        self.batch, self._given = batch, given
        self.has_boxes = bool(np.count_nonzero(is_box(batch)))
        self._zoom: Floats | float = 1.0
        if self.has_boxes:  # lengths are then shares of a box's side
            self.batch, self._zoom = batch.copy(), 1 / mean_sides(batch)[:, None]
            for field in ("x", "y", "width", "height"):
                self.batch[field] *= self._zoom
        self.vocabulary, self.margins = vocabulary, margins
        self.backgrounds = background_numbers(backgrounds, len(batch), self.vocabulary)
        self._results: dict[object, Any] = {}

    def once(self, function: Callable[["Ruler"], T]) -> T:
        """What several measurements share, computed when it is first asked for."""
        if function not in self._results:
            self._results[function] = function(self)
        return self._results[function]

    def values(self, dimension: str) -> Floats:
        """A field, the area or z. Callers share the array, so they must not change it."""
        if dimension not in self._results:
            if dimension == "area":
                values = outlines_of(self.vocabulary).area(self.batch)
            elif dimension == "z":
                values = np.where(present(self.batch), np.arange(self.batch.shape[1]), np.nan)
            else:
                values = self.batch[dimension]
            self._results[dimension] = np.ascontiguousarray(values.T)
        return self._results[dimension]

    @cached_property
    def given(self) -> GivenArrays:
        """What the worlds list by name. Boxes have none of it."""
        worlds = self._given or [Given()] * len(self.batch)
        return GivenArrays(worlds, (present(self.batch) & ~is_box(self.batch)).T)

    @cached_property
    def homes(self) -> Ints:
        """The slot of each object's box, or -1."""
        return np.ascontiguousarray(homes(self.batch).T)

    def in_frame(self, axis: str, places: Floats | None = None) -> Floats:
        """Centres, or other places of each object, from 0 to 1 across its box or the picture."""
        places = self.values(axis) if places is None else places
        if self._aspects is not None and not self.has_boxes:
            return 0.5 + (places - 0.5) / np.minimum(self._aspects ** (1 if axis == "y" else -1), 1)
        if not self.has_boxes:
            return places
        frames, is_held = np.take_along_axis(self.batch.T, self.homes, axis=0), self.homes >= 0
        whole = np.transpose(self._zoom)
        size = np.where(is_held, frames["width" if axis == "x" else "height"], whole)
        return np.asarray(0.5 + (places - np.where(is_held, frames[axis], whole / 2)) / size)

    def gaps(self, dimension: str) -> Floats:
        values = self.values(dimension)
        return values[:, None] - values[None, :]

    def margin(self, dimension: str) -> float:
        name = "axis" if dimension in ("x", "y") else dimension
        return float(getattr(self.margins, name, 0))

    def distances(self) -> Floats:
        """Not kept, since touching new memory costs more than computing them again."""
        across, down = self.gaps("x"), self.gaps("y")
        across *= across
        down *= down
        across += down
        return np.sqrt(across, out=across)

    @cached_property
    def together(self) -> Bools:
        """Who is in one group with whom; an object is not together with itself."""
        distances = self.distances().transpose(2, 0, 1)
        if self.has_boxes:
            boxes = is_box(self.batch)
            distances = np.where(boxes[:, None] | boxes[:, :, None], np.nan, distances)
        step, found = max(1, _PAIRS_AT_ONCE // max(1, distances[0].size)), []
        for start in range(0, len(distances), step):
            check_time()
            found.append(refined(distances[start : start + step]).labels)
        groups = np.concatenate(found).T
        together = (groups[:, None] == groups[None]) & ~np.eye(len(groups), dtype=bool)[:, :, None]
        if self.has_boxes:
            together &= self.homes[:, None] == self.homes[None]
        return np.asarray(together)

    def centroids(self, axis: str) -> Floats:
        """The centre of each object's group along an axis; NaN if it is in none."""
        values, mates = self.in_frame(axis), self.together.sum(axis=1)
        sums = values + np.where(self.together, values[None], 0).sum(axis=1)
        return np.where(mates > 0, sums / (mates + 1), np.nan)


class Test(NamedTuple):
    """`grades` gives where it holds surely and where roughly, each as [object, ..., world]."""

    arity: int
    fields: tuple[str, ...]  # the fields that it depends on; "z" is the place in the list
    grades: Callable[[Ruler], tuple[Bools, Bools]]
    is_local: bool = True  # whether no other object bears on it
