"""Finds the background, and dissolves the lines that are drawn around shapes."""

from typing import Any, NamedTuple

import cv2
import numpy as np

from pyshape.domains.shapes.reading.regions import FAINT, FRAME, Regions

_SLENDER = 15  # the least length of a line, in its widths
_WIDEST = 0.035  # of the picture


class Fills(NamedTuple):
    regions: Regions
    background: int
    hollow: dict[int, Any]  # the colour of the line around each region that only shows the back


def fills_of(regions: Regions) -> Fills:
    background = regions.borders[FRAME].most_common(1)[0][0]
    alike = [n for n in regions.windows if regions.differ(n, background) <= _faint(regions)]
    outer = (n for n in alike if FRAME in regions.borders[n] and n != background)
    regions = regions.merged(dict.fromkeys(outer, background))
    widths = {n: w for n in regions.windows if n != background and (w := _line_width(regions, n))}
    hollow = {
        inner: regions.colors[line]
        for line in widths
        for inner in regions.borders[line]
        if inner not in (FRAME, background, *widths)
        and _is_hollow(regions, inner, line, background)
    }
    # What shows between several shapes is no shape itself.
    gaps = [
        n
        for n in regions.windows
        if n in alike and n not in (background, *hollow) and not _has_one_neighbour(regions, n)
    ]
    widths = {n: width for n, width in widths.items() if n not in gaps}
    regions = regions.merged(dict.fromkeys(gaps, background))
    labels = regions.labels.copy() if widths else regions.labels
    for line, width in widths.items():
        _dissolve(labels, regions.windows[line], line, width, [FRAME, *widths], background)
    regions = regions.relabelled(labels) if widths else regions
    unseen: dict[int, int] = {}
    for label in regions.windows.keys() - {background, *hollow}:
        others = (n for n, _ in regions.borders[label].most_common() if n != FRAME)
        other = next(others, background)
        is_faint = regions.differ(label, other) <= _faint(regions) and other not in (
            *unseen,
            *hollow,
        )
        is_faint &= _has_one_neighbour(regions, label)
        is_smaller = regions.borders[label].total() < regions.borders[other].total()
        if is_smaller and (is_faint or _is_tiny(regions, label)):
            unseen[label] = other
    regions = regions.merged(unseen)
    return Fills(regions.merged(_fringes(regions, background)), background, hollow)


def _fringes(regions: Regions, background: int) -> dict[int, int]:
    """Blends where shapes meet, and smears of compression; each with the region it is most like."""
    found, deepest = {}, 1.5 if len(regions.quality.reach) <= 3 else 3
    for label, window in regions.windows.items():
        borders = regions.borders[label]
        larger = [n for n in borders if n and regions.borders[n].total() > 2 * borders.total()]
        is_short = max(each.stop - each.start - 2 for each in window) < 0.09 * regions.side
        if is_short and set(larger) - {background}:
            like = min(larger, key=lambda other: regions.differ(label, other))
            depth = cv2.distanceTransform(regions.mask(label), cv2.DIST_L2, 3).max()
            if depth <= deepest and (len(borders) > 1 or regions.differ(label, like) < 60):
                found[label] = like
    return found


def _faint(regions: Regions) -> int:
    return max(FAINT, regions.quality.alike)


def _is_tiny(regions: Regions, label: int) -> bool:
    extent = max(each.stop - each.start - 2 for each in regions.windows[label])
    return extent < max(4, 0.016 * regions.side)


def _has_one_neighbour(regions: Regions, label: int) -> bool:
    borders = regions.borders[label]
    return borders.most_common(1)[0][1] > 0.9 * borders.total()


def _line_width(regions: Regions, label: int) -> float:
    """0 unless the region is a line with different things on its two sides."""
    mask = regions.mask(label)
    length = 0.42 * regions.borders[label].total()  # edges of pixels overstate a slant
    width = cv2.countNonZero(mask) / length
    is_thin = length > _SLENDER * width or width < 1.3
    if not is_thin or width > _WIDEST * regions.side or _has_one_neighbour(regions, label):
        return 0
    deepest = cv2.distanceTransform(mask, cv2.DIST_L2, 3).max()
    return width if deepest <= 0.85 * width + 1.5 else 0


def _is_hollow(regions: Regions, inner: int, line: int, background: int) -> bool:
    """Whether it has the colour of what lies around the line."""
    own, around = regions.windows[inner], regions.windows[line]
    if (
        not _within(own, around)
        or regions.borders[inner][line] < 0.3 * regions.borders[inner].total()
    ):
        return False
    outer = (n for n in regions.borders[line] if n not in (FRAME, inner))
    backs = [n for n in outer if n == background or _within(around, regions.windows[n])]
    return any(regions.differ(inner, back) <= _faint(regions) for back in backs)


def _within(inner: tuple[slice, slice], outer: tuple[slice, slice]) -> bool:
    return all(b.start <= a.start and a.stop <= b.stop for a, b in zip(inner, outer, strict=True))


def _dissolve(
    labels: Any,
    window: tuple[slice, slice],
    line: int,
    width: float,
    others: list[int],
    background: int,
) -> None:
    """Each pixel of the line goes to the nearest fill. The background gets only what is far off."""
    part = labels[window]
    is_line, is_fill = part == line, ~np.isin(part, [*others, background])
    if not is_fill.any():
        part[is_line] = background
        return
    distances, nearest = cv2.distanceTransformWithLabels(
        (~is_fill).view(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    fills = part[is_fill][nearest[is_line] - 1]
    part[is_line] = np.where(distances[is_line] <= 2.5 * width + 1, fills, background)
