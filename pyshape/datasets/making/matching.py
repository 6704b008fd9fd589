"""Chooses true and false worlds from one draw, so that only the construct tells them apart."""

from typing import NamedTuple

import numpy as np

from pyshape.datasets.making.mentions import row_keys, signatures
from pyshape.datasets.making.world_sampler import WorldSampler
from pyshape.datasets.recipe import OwnCaption
from pyshape.domains.shapes.batch import Batch, Floats, Ints
from pyshape.engine.circuits.judge import Truths

_ANCHORS = 12  # of so many worlds, the one with the best match is taken
_COMPARED = 60
_COMMON_CUES = 11  # the last rows of `_cues`, which mean the same for every caption
_COUNTS, _COUNTED_UP_TO = 6, 12  # the first of those are counts
_MAKING_UP, _MOST_PUSH = 0.1, 0.9
_SPREADS = {"x": 8, "y": 8, "shade": 8, "width": 30}  # the weight of each spread in matching


class Match(NamedTuple):
    true: Ints
    false: Ints


def matched(
    sampler: WorldSampler, batch: Batch, truths: Truths, ablated: Truths, wanted: tuple[int, int]
) -> Match | None:
    """At least so many true and false worlds. In all of them, each ablation has one verdict,
    and the same kinds are present."""
    true, false = np.flatnonzero(truths == 1), np.flatnonzero(truths == -1)
    # "there is a red square" is false only without one, so false worlds may lack the pair.
    featured = sampler.features(batch)
    true = true[featured[true]]
    false = false[featured[false]] if featured[false].any() else false
    if not len(true) or not len(false):
        return None
    traits, blind = signatures(sampler.kinds, batch), np.hstack([ablated == 1, ablated == -1])
    sides, keys = Match(true, false), row_keys(np.hstack([traits, blind]))
    found = _with_one_key(sides, keys, traits.sum(axis=1), wanted, sampler)
    if not found and (sampler.is_about_presence or isinstance(sampler.caption, OwnCaption)):
        found = _with_one_key(sides, row_keys(blind), np.zeros(len(batch), int), wanted, sampler)
    return found


def _with_one_key(
    sides: Match, keys: Ints, fullness: Ints, wanted: tuple[int, int], sampler: WorldSampler
) -> Match | None:
    """The worlds of one key that enough of each side have: any of those with the most kinds."""
    _, first, keys = np.unique(keys, return_index=True, return_inverse=True)
    counts = np.array([np.bincount(keys[rows], minlength=len(first)) for rows in sides])
    has_enough = (np.maximum(1, wanted) <= counts.T).all(axis=1)
    if not has_enough.any():
        return None
    luck = sampler.rng.random(len(first)) ** (1 / np.maximum(1, counts.min(axis=0)))
    key = np.where(has_enough, fullness[first] + luck, -1).argmax()  # the more pairs, the likelier
    return Match(*(rows[keys[rows] == key] for rows in sides))


def most_alike_first(sides: Match, batch: Batch, needed: int, sampler: WorldSampler) -> Match:
    # The worlds are in random order, so the first few are a fair sample.
    true, false = (rows[: max(_COMPARED, 3 * needed)] for rows in sides)
    rarer, commoner = sorted((true, false), key=len)
    rows = np.concatenate([rarer, commoner])
    cues = _cues(sampler, batch.take(rows, axis=0))
    unlike = np.abs(cues[:, : min(_ANCHORS, len(rarer)), None] - cues[:, None]).sum(axis=0)
    order = unlike[unlike[:, len(rarer) :].min(axis=1).argmin()].argsort(kind="stable")
    is_true = (order < len(rarer)) == (rarer is true)
    return Match(rows[order[is_true]], rows[order[~is_true]])


class Pairer:
    """Pairs true worlds with false ones. What still differs in a pair, later pairs make up for."""

    def __init__(self) -> None:
        # By how much the true worlds so far exceed the false ones.
        self._drift = np.zeros(_COMMON_CUES + _COUNTS * _COUNTED_UP_TO)

    def pairs(self, sides: Match, batch: Batch, most: int, sampler: WorldSampler) -> Ints:
        """[pair, true or false]: up to so many, the most alike first."""
        true, false = (rows[:_COMPARED] for rows in sides)
        cues = _cues(sampler, batch.take(np.concatenate([true, false]), axis=0))
        of_true, of_false = np.split(cues.astype(np.float32), [len(true)], axis=1)
        unlike = np.abs(of_true[:, :, None] - of_false[:, None]).sum(axis=0)
        # A model can learn from each value of a count, and not only from its mean.
        counts, measures = np.split(cues[-_COMMON_CUES:], [_COUNTS])
        has_value = counts.round()[:, None] == np.arange(_COUNTED_UP_TO)[:, None]
        common = np.vstack([*has_value, counts, measures])
        push = (_MAKING_UP * self._drift).clip(-_MOST_PUSH, _MOST_PUSH) @ common
        unlike += push[: len(true), None] - push[len(true) :]
        chosen = []
        for _ in range(min(most, len(true), len(false))):
            first, second = divmod(int(unlike.argmin()), len(false))
            unlike[first] = unlike[:, second] = np.inf
            self._drift += common[:, first] - common[:, len(true) + second]
            chosen.append((true[first], false[second]))
        return np.array(chosen)


def _cues(sampler: WorldSampler, batch: Batch) -> Floats:
    """[feature, world]: what a model could notice without understanding the caption."""
    if sampler.split.layout:
        batch = batch[:, batch["color"][0] >= 0]  # without the boxes
    # With worlds along the last axis, each sum over objects is a few long additions.
    shapes, colors = batch["shape"].T.copy(), batch["color"].T.copy()
    cues = []
    for word in sampler.words:
        count = word[shapes, colors].sum(axis=0)
        # Few words cover many pairs, as "round" does, so a model soon learns to count those.
        is_class = word.sum() > max(word.shape)
        cues += [2 * (count > 0), count * (3 if is_class else 0.5)]
    if sampler.has_geometry and len(sampler.kinds) > 1:
        # The more red squares there are, the likelier it is that the biggest square is red.
        both = sampler.kinds[0].pairs & sampler.kinds[1].pairs
        cues.append(3 * both[shapes, colors].sum(axis=0))
    same_shape, same_color = shapes[:, None] == shapes, colors[:, None] == colors
    copies = np.array([same_shape, same_color, same_shape & same_color]).sum(1, np.uint8)
    cues += [*(1 / copies).sum(axis=1), *copies.max(axis=1)]
    numbers = np.array([batch[field].T * weight for field, weight in _SPREADS.items()])
    return np.array([*cues, *numbers.std(axis=1), batch["width"].mean(axis=1) * 20])
