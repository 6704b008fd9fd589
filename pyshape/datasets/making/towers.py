"""Shares the worlds of towers out among the splits. They are so few that draws would recur."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from pyshape.datasets.recipe import SplitRecipe
from pyshape.domains.boxes.sampling import is_object
from pyshape.domains.shapes.batch import Batch, Bools

_SHUFFLES = 8
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def belong(batch: Batch, split: SplitRecipe) -> Bools:
    """By a hash of where the blocks stand and of which have one colour, but not of its name."""
    low, high = split.tower_range
    if not split.layout or split.layout == "boxes" or high - low >= 1:
        return np.ones(len(batch), bool)
    is_block = is_object(batch)
    cells = ((batch["x"] * 1000).round() * 1009 + (batch["y"] * 1000).round()) * is_block
    cells = _mixed(np.nan_to_num(cells).astype(np.uint64))
    is_alike = batch["color"][:, :, None] == batch["color"][:, None]
    of_color = _mixed((cells[:, None] * (is_alike & is_block[:, None])).sum(axis=2))
    share = (_mixed((of_color * is_block).sum(axis=1)) >> np.uint64(11)) / 2**53
    return np.asarray(~_are_towers(batch) | ((low <= share) & (share < high)))


def deal_to(split: SplitRecipe, batch: Batch, rng: Generator) -> None:
    """Shuffles the colours of the worlds that are another split's, which saves most of them."""
    strays, blocks = np.arange(len(batch)), int(is_object(batch[0]).sum())
    for _ in range(_SHUFFLES):
        strays = strays[~belong(batch[strays], split)]
        batch["color"][strays, :blocks] = rng.permuted(batch["color"][strays, :blocks], axis=1)


def _are_towers(batch: Batch) -> Bools:
    """Whether every object stands in the middle of a box, from left to right."""
    middles = np.where(is_object(batch), np.nan, batch["x"])
    is_centred = np.isclose(batch["x"][:, :, None], middles[:, None], atol=1e-5).any(axis=2)
    return np.asarray((is_centred | ~is_object(batch)).all(axis=1))


def _mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    numbers = (numbers ^ numbers >> np.uint64(29)) * _MIXER
    return np.asarray(numbers ^ numbers >> np.uint64(32))
