"""Drafts for captions that random worlds all but never fit, such as those of grids and rings."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from pyshape import logic
from pyshape.datasets.making.world_sampler import WorldSampler
from pyshape.domains.shapes.batch import Batch
from pyshape.domains.shapes.layout.sampling import DECIMALS
from pyshape.engine.semantics import Verdict
from pyshape.search.composing.composer import Composer
from pyshape.search.composing.sketch import Choices
from pyshape.search.query import Requirement
from pyshape.search.shapes.candidates import Drafts

_COPIES = 32
_UNEVENNESS = 0.003
_SHIFTS = (0.22, 0.35)  # how far a near miss moves one object


def needs_composing(root: logic.Node) -> bool:
    return any(
        isinstance(node, logic.Arrangement) or getattr(node, "name", "") == "resting_on"
        for node in root.walk()
    )


def composed_drafts(sampler: WorldSampler, rng: Generator) -> Drafts | None:
    """Copies of one picture of the caption. In half of them, an object or two are out of place."""
    split = sampler.split
    query = replace(split.query, given_background=split.query.background)
    wanted = query.requiring([Requirement(sampler.caption, (Verdict.TRUE,))])
    attempt = Composer(wanted).attempt(Choices(rng, 0.15))
    if attempt is None or not 1 < len(named := attempt[0]) <= split.counts[-1]:
        return None
    count = min(each for each in split.counts if each >= len(named))
    batch = sampler.draw(4 * _COPIES, count).batch[:_COPIES].copy()
    batch[:, : len(named)] = named
    for axis in ("x", "y"):
        batch[axis] += rng.uniform(-_UNEVENNESS, _UNEVENNESS, batch.shape)
    _disturb(batch[_COPIES // 2 :, : len(named)], rng)
    for axis in ("x", "y"):
        batch[axis] = batch[axis].clip(0, 1).round(DECIMALS)
    return Drafts.of(split.query, batch, sampler.dimensions)


def _disturb(worlds: Batch, rng: Generator) -> None:
    """Moves one object of each world, or exchanges the places of two."""
    for objects in worlds:
        two = rng.choice(len(objects), 2, replace=False)
        shift = rng.uniform(*_SHIFTS) * np.exp(2j * np.pi * rng.random())
        exchanges = rng.random() < 0.5
        for axis, step in (("x", shift.real), ("y", shift.imag)):
            places = objects[axis]
            places[two] = places[two[::-1]] if exchanges else places[two] + (step, 0)
