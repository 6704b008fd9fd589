"""Sets blocks side by side: in one line, or in rows where the text leaves their places open."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from pyshape.search.composing import patterns
from pyshape.search.composing.blocks import Blocks
from pyshape.search.composing.sketch import Choices
from pyshape.search.composing.words import Vector

RIGHT, DOWN = (1.0, 0.0), (0.0, 1.0)
_LONGEST_ROW = 6


def line_up(blocks: Blocks, members: list[int], way: Vector, contact: float | None = None) -> None:
    if contact is None and _are_alike(blocks, members):
        blocks.set_on(members, patterns.line(len(members), way))
        return
    gap = np.median(blocks.lengths(members))
    for last, at in pairwise(members):
        if contact is None:
            gaps = float(gap / blocks.lengths([last, at]).mean())
            distance = blocks.distance([at], [last], way, gaps)
        else:
            distance = blocks.contact([at], [last], way, contact)
        blocks.attach([at], [last], way, distance)


def _are_alike(blocks: Blocks, members: Sequence[int]) -> bool:
    spans = [np.ptp(blocks.box(blocks.whole([at])), axis=1).max() for at in members]
    return bool(max(spans) < 1.5 * min(spans))


def by_looks(blocks: Blocks, members: Sequence[int]) -> list[list[int]]:
    kinds: dict[object, list[int]] = {}
    for at in members:
        kinds.setdefault(blocks.objects[["shape", "color", "width"]][at].item(), []).append(at)
    return list(kinds.values())


def gather(
    blocks: Blocks, choices: Choices, some: Sequence[int], across: Vector | None = None
) -> None:
    """Set blocks side by side, in rows if there are many."""
    members = blocks.distinct(some)
    if len(members) < 2:
        return
    members = choices.in_order(members)
    if across and len(members) <= (_LONGEST_ROW if across == RIGHT else 4):
        line_up(blocks, members, across)
        return
    members, lengths = _in_rows(blocks, members)
    if all(len(blocks.whole([at])) == 1 for at in members) and _are_alike(blocks, members):
        blocks.set_on(members, patterns.rows(lengths))
        return
    rows = [members[start:end] for start, end in pairwise([0, *accumulate(lengths)])]
    for parts, way in (*((row, RIGHT) for row in rows), ([row[0] for row in rows], DOWN)):
        for last, at in pairwise([blocks.whole([at]).tolist() for at in parts]):
            blocks.attach(at, last, way, blocks.distance(at, last, way, 1.3))


def _in_rows(blocks: Blocks, members: list[int]) -> tuple[list[int], list[int]]:
    """A row for each kind if that is compact, and else the rows that fill a square best."""
    count = len(members)
    kinds = by_looks(blocks, members)
    sizes = list(map(len, kinds))
    if count > 4 and 1 < len(sizes) <= 4 and 1 < max(sizes) <= 5:
        return [at for kind in kinds for at in kind], sizes
    spans = [np.ptp(blocks.box(blocks.whole([at])), axis=1) for at in members]
    width, height = np.mean(spans, axis=0)
    height = max(height, min(width, float(blocks.lengths(members).mean())))

    def extent(columns: int) -> float:
        longer = max(columns * width, math.ceil(count / columns) * height)
        return float(longer * (0.7 if columns == count <= 3 else 1.2 if count % columns else 1))

    return members, patterns.row_lengths(count, min(range(count, 0, -1), key=extent))
