"""Works out the shapes that some regions show, from the front to the back."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np

from pyshape.domains.shapes.reading.borders import Fills
from pyshape.domains.shapes.reading.corners import named_by_corners
from pyshape.domains.shapes.reading.fitting import Edge, Fit, best_of, partial_fits, whole_fits
from pyshape.domains.shapes.reading.outlines import Outline, halves, outlines_of
from pyshape.domains.shapes.reading.regions import FAINT, FRAME, PHOTOGRAPH
from pyshape.domains.shapes.reading.templates import Templates
from pyshape.errors import InputError

MAX_SHAPES = 200
_MOST_PARTIAL_FITS = 150  # in one picture; beyond that, what is partly hidden is unknown
_MOST_CUTS = 5  # of one region, one within another
_PHOTOGRAPHS_BLOBS = 12


@dataclass(eq=False)
class Seen:
    """A shape. It has no `fit` if it is like no template."""

    outline: Outline
    color: Any
    fit: Fit | None = None
    is_hollow: bool = False
    hole: float = 0.0  # the share of its width that shows what is behind

    @property
    def area(self) -> float:
        return self.fit.area if self.fit else self.outline.area

    @property
    def is_unknown(self) -> bool:
        return not self.fit and not named_by_corners(self.outline)


class Layers:
    def __init__(self, fills: Fills, templates: Templates, is_framed: bool = False) -> None:
        """With `is_framed`, no shape reaches past the frame."""
        self._regions, self._background, hollow = fills
        self._templates, self._is_framed = templates, is_framed
        self._noise, self._fits_left = self._regions.quality.noise, _MOST_PARTIAL_FITS
        labels = self._regions.windows.keys() - {self._background}
        if len(labels) > MAX_SHAPES:
            raise InputError(f"it has over {MAX_SHAPES} shapes; {PHOTOGRAPH}")
        self.seen = [
            Seen(outline, hollow.get(label, self._regions.colors[label]), None, label in hollow)
            for label in sorted(labels)
            for outline in outlines_of(self._regions, label)
        ]
        self._by_label = {each.outline.label: each for each in self.seen}

    def back_to_front(self) -> list[Seen]:
        outlines = [each.outline for each in self.seen]
        fits = whole_fits(outlines, self._templates, self._noise)
        for seen, fit in zip(self.seen, fits, strict=True):
            seen.fit = fit if fit.is_close else None
        blobs = sum(each.is_unknown for each in self.seen)
        if blobs > 4 * _PHOTOGRAPHS_BLOBS and blobs > 0.6 * len(self.seen):
            raise InputError(PHOTOGRAPH)
        # The more of an outline is surely its own, the more its fit tells of its neighbours'.
        whole = dict(zip(self.seen, fits, strict=True))
        for seen in sorted(self.seen, key=lambda each: (not each.fit, -each.outline.area)):
            if seen in self.seen:
                self._complete(seen, whole[seen])
        self.seen = [each for each in self.seen if not self._is_overlap(each)]
        blobs = sum(each.is_unknown for each in self.seen)
        if blobs > _PHOTOGRAPHS_BLOBS and blobs > len(self.seen) / 2:
            raise InputError(PHOTOGRAPH)
        return self._ordered()

    def _near(self, fit: Fit) -> float:
        return 3 * self._noise + 0.3 + 0.02 * fit.area**0.5

    def _edges(self, outline: Outline) -> Any:
        edges = np.full(len(outline.points), Edge.EITHER)
        for label in np.unique(outline.beyond).tolist():
            shared, other = outline.beyond == label, self._by_label.get(label)
            if label == FRAME:
                edges[shared] = Edge.OWN if self._is_framed else Edge.THEIRS
            elif not other or self._surrounds(other, outline):
                edges[shared] = Edge.OWN
            elif other.fit and shared.sum() > 3:
                misfit = other.fit.distances(outline.points[shared])
                if np.median(misfit) < -self._near(other.fit):  # the other goes on behind it
                    edges[shared] = Edge.OWN
        return edges

    def _surrounds(self, outer: Seen, inner: Outline) -> bool:
        return outer.outline.area > inner.area and outer.outline.holds(complex(inner.points.mean()))

    def _complete(self, seen: Seen, whole: Fit) -> None:
        """Fits what may be hidden in part, or be several shapes of one colour."""
        edges = self._edges(seen.outline)
        is_cut = (edges == Edge.THEIRS).mean() > 0.03
        is_exact = seen.fit and abs(whole.distances(seen.outline.points)).mean() < 1.2 * self._noise
        if (edges == Edge.OWN).all() or (is_exact and not is_cut and self._is_usual(whole)):
            fits = [seen.fit] if seen.fit else []
        else:
            fits = [fit] if (fit := self._partial(seen.outline, edges, seen.fit)) else []
        if not fits and named_by_corners(seen.outline):
            return
        parts = [(seen.outline, fit) for fit in fits] or self._cut(seen.outline, _MOST_CUTS)
        seen.fit = parts[0][1] if parts else None
        self.seen += [Seen(outline, seen.color, fit, seen.is_hollow) for outline, fit in parts[1:]]
        if parts and not (is_exact and seen.fit is whole):
            self.seen = [each for each in self.seen if not self._is_part_of(each, seen)]

    def _is_usual(self, fit: Fit) -> bool:
        return abs(fit.b / fit.a) < 0.04 and fit.template.name != "semicircle"

    def _partial(self, outline: Outline, edges: Any, whole: Fit | None = None) -> Fit | None:
        if self._fits_left <= 0 or (edges == Edge.THEIRS).mean() > 0.75:
            return whole
        self._fits_left -= 1
        fits = partial_fits(outline, edges, self._templates, self._noise)
        fits = [fit._replace(score=fit.score + 60 * self._uncovered(fit)) for fit in fits]
        best = best_of(fits)
        if best.template.name == "semicircle":  # an arc alone is rather a circle's
            discs = [f for f in fits if f.template.name == "circle" and f.score < best.score + 5]
            best = next((f for f in discs if f.is_close and self._is_usual(f)), best)
        if whole and (not best.is_close or whole.score < best.score + 0.5):
            return whole
        return best if best.is_close and self._uncovered(best) < 0.15 else None

    def _uncovered(self, fit: Fit) -> float:
        """Drawn again, the share of its rim that would paint over the background."""
        turn = np.exp(2j * np.pi * np.arange(48) / 48)
        rim = (
            turn / (fit.normals[np.arange(24, 72) % 48 * len(fit.normals) // 48].conj() * turn).real
        )
        points = fit.placed(rim * max(0.5, 1 - (1.2 + 3 * self._noise) / (fit.area / np.pi) ** 0.5))
        labels = self._regions.labels
        rows, columns = (
            np.nan_to_num(values).clip(0, size - 1).round().astype(int)
            for values, size in zip((points.imag, points.real), labels.shape, strict=True)
        )
        return float((labels[rows, columns] == self._background).mean())

    def _cut(self, outline: Outline, cuts: int) -> list[tuple[Outline, Fit]]:
        """None at all, unless each part is a shape."""
        for pair in halves(outline) if cuts and self._fits_left > 0 else ():
            parts = []
            for half in sorted(pair, key=lambda each: each.area):
                fit = self._partial(half, self._edges(half))
                if not (found := [(half, fit)] if fit else self._cut(half, cuts - 1)):
                    break
                parts += found
            else:
                return sorted(parts, key=lambda part: -part[0].area)
        return []

    def _is_part_of(self, piece: Seen, whole: Seen) -> bool:
        """Whether something that lies across the shape has cut this piece off."""
        is_alike = np.abs(piece.color - whole.color).max() <= self._regions.quality.alike + 2
        if piece.outline.label == whole.outline.label or not is_alike or not whole.fit:
            return False
        if whole.outline.holds(complex(piece.outline.points.mean())):
            return False  # as the middle of a target is not
        return bool(
            (whole.fit.distances(piece.outline.points) < self._near(whole.fit)).mean() > 0.9
        )

    def _is_overlap(self, seen: Seen) -> bool:
        """Whether it is where two outlined or translucent shapes cross."""
        outline, explained, count = seen.outline, np.zeros(len(seen.outline.points), bool), 0
        others = (self._by_label.get(label) for label in np.unique(outline.beyond).tolist())
        if (outline.beyond == self._background).mean() > 0.1:
            return False
        for fit in (each.fit for each in others if each and each.fit and each is not seen):
            distances, near = fit.distances(outline.points), self._near(fit)
            near += 0.015 * self._regions.side * seen.is_hollow
            if (distances < near).mean() > 0.9 and (abs(distances) < near).mean() > 0.1:
                explained, count = explained | (abs(distances) < near), count + 1
        return count > 1 and explained.mean() > 0.85

    def _ordered(self) -> list[Seen]:
        """Of two neighbours, the one whose outline runs along their border is in front."""
        by_size = sorted(self.seen, key=lambda each: -each.area)
        behind: dict[Seen, list[Seen]] = {each: [] for each in by_size}
        for seen in by_size:
            for label in np.unique(seen.outline.beyond).tolist():
                if (other := self._by_label.get(label)) not in behind or other is seen:
                    continue
                shared = seen.outline.points[seen.outline.beyond == label]
                own, theirs = (
                    abs(e.fit.distances(shared)).mean() if e.fit else 1 for e in (seen, other)
                )
                if self._surrounds(other, seen.outline) or own < theirs - self._noise:
                    behind[seen].append(other)
        try:
            return list(TopologicalSorter(behind).static_order())
        except CycleError:
            return by_size


def with_holes(shapes: list[Seen], fills: Fills) -> list[Seen]:
    """A shape with a like one in its middle may be one shape, with a thick border or a hole."""
    regions, background, _ = fills
    for outer in list(shapes):
        for inner in (each for each in shapes if outer in shapes and each is not outer):
            if not (share := _share_within(inner, outer)):
                continue
            around = np.bincount(outer.outline.beyond).argmax() or background
            is_hole = np.abs(inner.color - regions.colors[around]).max() <= FAINT
            if is_hole and share > 0.4 and around == background:  # or else it is a target's
                outer.hole = share
            elif share > 0.78 and not inner.is_hollow:
                outer.color = inner.color
            else:
                continue
            shapes = [each for each in shapes if each is not inner]
            break
    return shapes


def _share_within(inner: Seen, outer: Seen) -> float:
    """Of the outer's width, if the inner lies evenly within it."""
    if not (inner.fit and outer.fit) or inner.fit.template.name != outer.fit.template.name:
        return 0
    if inner.area >= outer.area or (inner.outline.beyond == outer.outline.label).mean() < 0.4:
        return 0
    depths = -outer.fit.distances(inner.outline.points[inner.outline.beyond == outer.outline.label])
    is_even = depths.std() < 0.25 * depths.mean() + 0.3
    is_even |= depths.max() < 4  # pixels; so thin a border is never even
    return (inner.area / outer.area) ** 0.5 if is_even else 0
