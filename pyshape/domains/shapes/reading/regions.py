"""Cuts a picture into regions of one colour, or of one smooth gradient."""

from collections import Counter
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pyshape.domains.shapes.reading.pixels import Pixels
from pyshape.errors import InputError

MAX_REGIONS = 600
FRAME = 0  # the label of what lies around the picture
FAINT = 14  # of 255; a viewer hardly sees a smaller difference
PHOTOGRAPH = (
    "this looks like a photograph, and only flat shapes are read; "
    "give a detector's boxes instead (docs/reference/detections.md)"
)

_BLOCK = np.ones((2, 2), np.uint8)
_WAYS = np.array([way for way in product((-1, 0, 1), repeat=2) if any(way)])
_STRAY = 45  # a pixel so far from any blend of its neighbours is of a thin line
_MOST_UNEVEN = 0.45  # of the pixels

Labels = NDArray[np.int32]
Window = tuple[slice, slice]


class Quality(NamedTuple):
    step: int  # the most that neighbours within a region differ by
    reach: tuple[int, ...]  # how far from an edge pixel its regions are looked for
    alike: int  # regions that differ by no more are one
    least: float  # pixels in a region
    noise: float  # of an edge's place, in pixels


class Regions:
    """`labels` has a margin of FRAME. `cover` is the share of each pixel that its region has."""

    def __init__(self, labels: Labels, cover: NDArray[np.float32], colors: Any, quality: Quality):
        self.labels, self.cover, self.colors, self.quality = labels, cover, colors, quality
        self.side = max(labels.shape) - 2

    def relabelled(self, labels: Labels) -> "Regions":
        return Regions(labels, self.cover, self.colors, self.quality)

    def merged(self, into: dict[int, int]) -> "Regions":
        table = np.arange(len(self.colors), dtype=np.int32)
        table[list(into)] = list(into.values())
        while (table[table] != table).any():
            table = table[table]
        return self.relabelled(table.take(self.labels)) if into else self

    def differ(self, first: int, second: int) -> float:
        return float(np.abs(self.colors[first] - self.colors[second]).max())

    @cached_property
    def _edges(self) -> tuple[Any, Any]:
        """Where each two neighbouring pixels of different regions are, both ways round."""
        flat, row = self.labels.ravel(), self.labels.shape[1]
        firsts = [np.flatnonzero(flat[:-step] != flat[step:]) for step in (1, row)]
        first, second = np.concatenate(firsts), np.concatenate([firsts[0] + 1, firsts[1] + row])
        return np.concatenate([first, second]), np.concatenate([second, first])

    @cached_property
    def borders(self) -> dict[int, Counter[int]]:
        """For each region, how many edges of pixels it shares with each other one."""
        own, other = (self.labels.ravel()[places].astype(np.int64) for places in self._edges)
        pairs, counts = np.unique(own << 32 | other, return_counts=True)
        found: dict[int, Counter[int]] = {}
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
            found.setdefault(pair >> 32, Counter())[pair & 0xFFFFFFFF] = count
        return found

    @cached_property
    def windows(self) -> dict[int, Window]:
        """The box around each region, and one pixel more."""
        places = self._edges[0]
        own = self.labels.ravel()[places]
        order = own.argsort(kind="stable")
        labels, starts = np.unique(own[order], return_index=True)
        axes = np.divmod(places[order], self.labels.shape[1])
        lows = [(np.minimum.reduceat(axis, starts) - 1).tolist() for axis in axes]
        highs = [(np.maximum.reduceat(axis, starts) + 2).tolist() for axis in axes]
        return {
            label: (slice(top, bottom), slice(left, right))
            for label, top, left, bottom, right in zip(labels.tolist(), *lows, *highs, strict=True)
            if label != FRAME
        }

    def mask(self, label: int) -> NDArray[np.uint8]:
        """Within its window."""
        return np.asarray(self.labels[self.windows[label]] == label).view(np.uint8)


def regions_of(pixels: Pixels) -> Regions:
    spans = _spans(pixels)
    quality = _quality(spans)
    if len(quality.reach) > 3:
        pixels = cv2.bilateralFilter(pixels, 5, 40, 3)  # type: ignore[assignment]
        spans = _spans(pixels)
    seeds, colors = _seeds(pixels, spans, quality)
    labels, cover, strays = _grown(pixels, seeds, quality)
    colors += _add_lines(pixels, labels, strays, len(colors), quality)
    margin = [1] * 4
    regions = Regions(
        cv2.copyMakeBorder(labels, *margin, cv2.BORDER_CONSTANT, value=FRAME),  # type: ignore
        cv2.copyMakeBorder(cover, *margin, cv2.BORDER_CONSTANT, value=1),  # type: ignore
        np.array(colors, float),
        quality,
    )
    return _without_seams(regions)


def _spans(pixels: Pixels) -> Any:
    """How much each block of two by two pixels varies."""
    red, green, blue = cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, _BLOCK))
    return cv2.max(red, cv2.max(green, blue))


def _quality(spans: Any) -> Quality:
    """Compression leaves ripples beside the edges, and a gradient leaves small steps all over."""
    counts = cv2.calcHist([spans], [0], None, [256], [0, 256]).ravel()
    steps, ripples, edges = counts[1:5].sum(), counts[5:25].sum(), counts[25:].sum()
    least = spans.size / 40_000
    if ripples > 0.7 * edges and steps > 0.25 * edges:
        return Quality(7, (1, 2, 4, 6), 24, max(least, 10), 0.3)
    if steps > edges / 2:
        return Quality(4, (1, 2, 3), 6, max(least, 1), 0.15)
    return Quality(1, (1, 2, 3), 2, least, 0.12)


def _seeds(pixels: Pixels, spans: Any, quality: Quality) -> tuple[Labels, list[Any]]:
    """The even parts of the regions, with 0 elsewhere; and the colour for each label."""
    is_even = (spans <= quality.step).view(np.uint8)
    if cv2.countNonZero(is_even) < (1 - _MOST_UNEVEN) * spans.size:
        raise InputError(PHOTOGRAPH)
    count, blocks, stats, _ = cv2.connectedComponentsWithStats(is_even)
    kept = np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= quality.least) + 1
    if not 0 < len(kept) <= MAX_REGIONS:
        raise InputError(f"it has over {MAX_REGIONS} regions; {PHOTOGRAPH}")
    table, colors = np.zeros(count, np.uint16), [np.zeros(3)]
    for label in kept.tolist():
        left, top, width, height, area = stats[label].tolist()
        step = 1 + int((area / 1000) ** 0.5)
        window = np.s_[top : top + height, left : left + width]
        sparse = np.s_[top : top + height : step, left : left + width : step]
        own = pixels[sparse][blocks[sparse] == label]
        own = own if len(own) else pixels[window][blocks[window] == label]
        table[label] = len(colors)
        colors.append(np.sort(own, axis=0)[len(own) // 2])
    # A block is labelled at its bottom right pixel, and its other three belong to it too.
    seeds: Any = table.take(blocks)
    return cv2.dilate(seeds, _BLOCK, anchor=(0, 0)).astype(np.int32), colors


def _grown(pixels: Pixels, seeds: Labels, quality: Quality) -> tuple[Labels, Any, Any]:
    """Each other pixel is taken for a blend of two regions nearby, and joins the nearer in colour.

    It gives the labels, their shares of the pixels, and the pixels that are no such blend.
    """
    (height, width), flat, colors = seeds.shape, seeds.ravel(), pixels.reshape(-1, 3)
    places = np.flatnonzero(flat == 0)
    rows, columns = np.divmod(places[:, None], width)
    down, across = np.concatenate([_WAYS * reach for reach in quality.reach]).T
    near = (rows + down).clip(0, height - 1) * width + (columns + across).clip(0, width - 1)
    labels, own = flat.take(near), colors.take(places, axis=0).astype(np.int16)
    gaps = np.abs(colors.take(near, axis=0) - own[:, None])
    gaps, each = gaps[..., 0] + gaps[..., 1] + gaps[..., 2], np.arange(len(places))
    best = np.where(labels > 0, gaps, 999).argmin(axis=1)
    chosen, first = labels[each, best], colors[near[each, best]].astype(np.float32)
    # The other is the nearest one of another region.
    second = colors[near[each, ((labels > 0) & (labels != chosen[:, None])).argmax(axis=1)]]
    has_other = ((labels > 0) & (labels != chosen[:, None])).any(axis=1)
    way, off = (second - first) * has_other[:, None], own - first
    share = ((off * way).sum(axis=1) / np.maximum((way * way).sum(axis=1), 1)).clip(0, 0.5)
    is_stray = (np.abs(off - share[:, None] * way).max(axis=1) > _STRAY) | (chosen == 0)
    cover, strays = np.ones(seeds.shape, np.float32), np.zeros(seeds.shape, np.uint8)
    flat[places], cover.ravel()[places], strays.ravel()[places] = chosen, 1 - share, is_stray
    return seeds, cover, strays


def _add_lines(
    pixels: Pixels, labels: Labels, strays: Any, first: int, quality: Quality
) -> list[Any]:
    """Labels what is too thin or too steep to have an even part, and gives its colours."""
    if cv2.countNonZero(strays) < 8 and labels.all():
        return []
    count, lines, stats, _ = cv2.connectedComponentsWithStats(strays)
    colors = []
    for line in range(1, count) if count < 20 * MAX_REGIONS else ():
        left, top, width, height, area = stats[line].tolist()
        window = np.s_[top : top + height, left : left + width]
        mask = lines[window] == line
        if area >= max(12, 2 * quality.least) or not labels[window][mask].all():
            own, around = (
                pixels[window][mask].astype(int),
                pixels[max(top - 1, 0), max(left - 1, 0)],
            )
            colors.append(own[np.abs(own - around).sum(axis=1).argsort()[3 * len(own) // 4]])
            labels[window][mask] = first + len(colors) - 1
    if first + len(colors) > MAX_REGIONS or not labels.all():
        raise InputError(PHOTOGRAPH)
    return colors


def _without_seams(regions: Regions) -> Regions:
    """Neighbours of one colour are one region."""
    homes: dict[int, int] = {}

    def home(label: int) -> int:
        while label in homes:
            label = homes[label]
        return label

    borders = regions.borders
    for label in regions.windows:
        for other in (each for each in borders[label] if each > label):
            pair = sorted({home(label), home(other)}, key=lambda each: borders[each].total())
            if len(pair) == 2 and regions.differ(*pair) <= regions.quality.alike:
                homes[pair[0]] = pair[1]
    return regions.merged(homes)
