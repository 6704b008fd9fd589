"""Fits the blocks in the picture: each at its stated place or else centred, at a good size."""

from collections.abc import Iterable
from itertools import combinations, product

import numpy as np

from pyshape.domains.shapes.batch import Floats, Ints
from pyshape.domains.shapes.margins import Margins
from pyshape.search.composing import words
from pyshape.search.composing.blocks import Blocks
from pyshape.search.composing.gathering import gather
from pyshape.search.composing.sketch import Choices, Sketch, Stuck
from pyshape.search.composing.words import Place

_INSET = 0.07
_APART = 0.04
_SHRINK, _MOST_SHRINKS = 0.94, 50
_ALONE, _AMONG_OTHERS, _AT_A_PLACE, _LONGEST, _FILLING = 0.45, 0.32, 0.24, 0.62, 0.94
_SPOTS = sorted(product((0.5, 0.75, 0.25), repeat=2), key=lambda spot: -spot.count(0.5))


def frame(sketch: Sketch, blocks: Blocks, margins: Margins, choices: Choices) -> None:
    everything = list(range(len(sketch.roles)))
    at_place: dict[Place | None, list[int]] = {}
    for at in blocks.distinct(everything):
        places = _places(sketch, blocks.whole([at]))
        at_place.setdefault(_common(places.values()) if places else None, []).append(at)
    for place, some in at_place.items():
        is_strip = place and (place.x is None) != (place.y is None)
        across = ((0, 1) if place and place.y is None else (1, 0)) if is_strip else None
        gather(blocks, choices, some, across)
    wholes = [blocks.whole(some) for some in at_place.values()]
    wholes.sort(key=lambda whole: not _places(sketch, whole))
    blocks.scale(everything, _largest_scale(sketch, blocks, margins, choices))
    inset = _INSET * choices.rng.uniform(0.8, 1.3) * (0.3 if choices.dares() else 1)
    for _ in range(_MOST_SHRINKS):
        if _set_down(sketch, blocks, wholes, inset):
            return
        blocks.scale(everything, _SHRINK)
    raise Stuck


def _places(sketch: Sketch, some: Ints) -> dict[int, Place]:
    traits = {at: sorted(sketch.roles[at].traits & words.PLACES.keys()) for at in some.tolist()}
    return {at: _common(words.PLACES[n] for n in names) for at, names in traits.items() if names}


def _common(places: Iterable[Place]) -> Place:
    xs, ys, insets = zip(*places, strict=True)
    stated = ([value for value in axis if value is not None] for axis in (xs, ys))
    x, y = (round(float(np.mean(values)), 3) if values else None for values in stated)
    return Place(x, y, min(insets))


def _largest_scale(sketch: Sketch, blocks: Blocks, margins: Margins, choices: Choices) -> float:
    count = len(sketch.roles)
    lengths, large, small = (
        blocks.lengths(range(count)),
        sketch.having("large"),
        sketch.having("small"),
    )
    if sketch.having("filling"):
        return _FILLING / float(lengths.max())
    is_placed = any(p[:2] != (0.5, 0.5) for p in _places(sketch, np.arange(count)).values())
    usual = _AT_A_PLACE if is_placed else _ALONE if count == 1 else _AMONG_OTHERS
    usual *= 2 if sketch.having(*words.BOXES) else 1
    limits = [_LONGEST / lengths.max(), usual * (1.4 if large else 1) / lengths.min()]
    for group in sketch.groups:
        if group.name == "cluster" and len(group.members) > 1:
            places = blocks.places(group.members)
            limits.append(margins.spread / np.linalg.norm(places[:, None] - places, axis=2).max())
    if small:
        limits.append(0.95 * margins.small / lengths[small].max())
    if large and (plain := np.setdiff1d(range(count), large)).size:  # so that these are not large
        limits.append(max(0.88 * margins.large / lengths[plain].max(), 0.3 / lengths[large].min()))
    return float(min(limits) * choices.rng.uniform(0.6 if choices.dares() else 0.87, 1))


def _set_down(sketch: Sketch, blocks: Blocks, wholes: list[Ints], inset: float) -> bool:
    """Whether all fit at their present size."""
    for turn, whole in enumerate(wholes):
        if places := _places(sketch, whole):
            if not _pin(blocks, whole, places):
                return False
            continue
        for spot in _SPOTS if turn else _SPOTS[:1]:
            blocks.move(whole[:1].tolist(), spot - blocks.box(whole).mean(axis=1))
            is_whole = np.abs(blocks.box(whole) - 0.5).max() <= 0.5 - inset
            if is_whole and not any(_collide(blocks, whole, other) for other in wholes[:turn]):
                break
        else:
            return False
    return not any(_collide(blocks, *pair) for pair in combinations(wholes, 2))


def _pin(blocks: Blocks, whole: Ints, places: dict[int, Place]) -> bool:
    """Whether the block fits with its placed objects about where they belong."""
    wanted = np.array([place[:2] for place in places.values()], float)  # NaN where it is open
    common, box = _common(places.values()), blocks.box(whole)
    offset = 0.5 - box.mean(axis=1)
    for axis, target in enumerate(common[:2]):
        if target is not None:
            stated = [at for at, place in places.items() if place[axis] is not None]
            offset[axis] = target - blocks.centre(stated)[axis]
    least, most = common.inset - box[:, 0], 1 - common.inset - box[:, 1]
    blocks.move(whole[:1].tolist(), np.clip(offset, least, most))
    found: Floats = blocks.places(list(places)) - 0.5
    is_astray = np.where(wanted == 0.5, np.abs(found) > 0.14, found * np.sign(wanted - 0.5) < 0.15)
    is_off_centre = (np.array(common[:2]) == 0.5) & ((offset < least) | (offset > most))
    is_torn = len(set(places.values())) > 1  # and so cannot have each at its own place
    return bool(
        (least <= most).all() and not is_off_centre.any() and (is_torn or not is_astray.any())
    )


def _collide(blocks: Blocks, some: Ints, others: Ints) -> bool:
    first, second = blocks.boxes(some)[:, None], blocks.boxes(others)[None]
    gaps = np.maximum(first[..., 0] - second[..., 1], second[..., 0] - first[..., 1])
    return bool((gaps.max(axis=-1) < _APART).any())
