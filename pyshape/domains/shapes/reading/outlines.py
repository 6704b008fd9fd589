"""The outline of a region, to a fraction of a pixel. A point is the complex number x + yi."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pyshape.domains.shapes.reading.regions import FRAME, Regions

Points = NDArray[np.complex64]

_ACROSS, _DOWN = np.array([0, -1, 0, 1]), np.array([-1, 0, 1, 0])
_LEAST_NOTCH = 0.06  # of the outline's radius


class Outline(NamedTuple):
    """Its outer points in order, each with the region on its other side."""

    label: int
    points: Points
    beyond: NDArray[np.int32]

    @property
    def polygon(self) -> Any:
        return np.ascontiguousarray(self.points).view(np.float32).reshape(-1, 2)

    @property
    def area(self) -> float:
        return max(float(cv2.contourArea(self.polygon)), 1.0)

    def holds(self, point: complex) -> bool:
        return (
            cv2.pointPolygonTest(self.polygon, (float(point.real), float(point.imag)), False) >= 0
        )


def outlines_of(regions: Regions, label: int) -> list[Outline]:
    """Of each of its parts, which only a dissolved line can have set apart."""
    rows, columns = regions.windows[label]
    contours, _ = cv2.findContours(regions.mask(label), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    outlines, longest = [], max(map(len, contours))
    for contour in (each for each in contours if len(each) >= min(longest, 0.05 * regions.side)):
        x, y = contour[:, 0, 0] + columns.start, contour[:, 0, 1] + rows.start
        others = regions.labels[y[:, None] + _DOWN, x[:, None] + _ACROSS]
        at, way = np.nonzero(others != label)
        x, y, across, down = x[at], y[at], _ACROSS[way], _DOWN[way]
        reach = 0.5 + regions.cover[y, x] - regions.cover[y + down, x + across]
        points = (x + reach * across) + 1j * (y + reach * down)
        outlines.append(Outline(label, points.astype(np.complex64), others[at, way]))
    return outlines


def halves(outline: Outline) -> Iterator[tuple[Outline, Outline]]:
    """Ways to cut it from notch to notch, as two shapes of one colour that overlap would be."""
    polygon, radius = outline.polygon, (outline.area / np.pi) ** 0.5
    hull = np.sort(cv2.convexHull(polygon, returnPoints=False).ravel())
    notches = []
    for start, end in zip(hull, [*hull[1:], hull[0] + len(polygon)], strict=True):
        between = outline.points.take(np.arange(start, end + 1), mode="wrap")
        chord = between[-1] - between[0]
        depths = np.abs(((between - between[0]) * chord.conjugate()).imag) / max(abs(chord), 1e-6)
        if depths.max() > max(1, _LEAST_NOTCH * radius):
            notches.append((depths.max(), (start + depths.argmax()) % len(polygon)))
    places = sorted(at for _, at in sorted(notches, reverse=True)[:12])
    cuts = sorted(
        combinations(places, 2), key=lambda cut: abs(np.subtract(*outline.points[[*cut]]))
    )
    for start, end in cuts[:3]:
        parts = np.r_[start : end + 1], np.r_[end : len(polygon), : start + 1]
        if min(map(len, parts)) > 12:
            first, second = (_closed(outline, part) for part in parts)
            yield first, second


def _closed(outline: Outline, part: Any) -> Outline:
    """The cut is no edge of either half, and neither is the picture's frame."""
    points = outline.points[part]
    cut = np.linspace(
        points[-1], points[0], 2 + int(abs(points[-1] - points[0])), dtype=np.complex64
    )
    beyond = np.concatenate([outline.beyond[part], np.full(len(cut), FRAME, np.int32)])
    return Outline(outline.label, np.concatenate([points, cut]), beyond)
