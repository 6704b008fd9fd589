"""Worlds for Generate to offer, with as many objects as the captions need."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pyshape
from pyshape import logic
from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import Semantics
from pyshape.english import Caption
from pyshape.errors import GaveUp, Impossible
from pyshape.playground.payloads import MAX_OBJECTS, keywords
from pyshape.playground.sight import unseen

_OFFERED = 6
# Every number of objects, from the easiest to take in at a glance.
_COUNTS = ((3, 7), (1, 2), (8, 14), (0, 0), (15, MAX_OBJECTS))


class Wishes(NamedTuple):
    true: Sequence[Caption]
    false: Sequence[Caption]
    ambiguous: Sequence[Caption]

    @property
    def captions(self) -> list[Caption]:
        return [*self.true, *self.false, *self.ambiguous]


def candidates(
    wishes: Wishes, layout: str | None, seed: int, seconds: float, semantics: Semantics
) -> Sequence[World]:
    """From the first range of counts that has any. It is impossible only if each range is."""
    search = partial(
        pyshape.generate,
        wishes.true,
        false=wishes.false,
        ambiguous=wishes.ambiguous,
        layout=layout,
        seed=seed,
        style="shapeworld" if wishes.ambiguous else "clear",  # which avoids close calls
        **keywords(semantics),
    )
    attempts = [partial(search, objects=c, n=_OFFERED if c[1] else 1) for c in _COUNTS]
    if layout or any(logic.speaks_of_boxes(c.root, semantics.vocabulary) for c in wishes.captions):
        attempts = [partial(search, n=_OFFERED)]  # scenes of boxes grow by themselves
    end, proofs = time.monotonic() + seconds, list[Impossible]()
    for attempt in attempts:
        share = (end - time.monotonic()) / (1 if attempt is attempts[-1] else 2)
        if share <= 0:
            break
        try:
            return attempt(time_limit=share)
        except Impossible as proof:
            proofs.append(proof)
        except GaveUp as limit:
            if limit.worlds:
                return limit.worlds
    if len(proofs) < len(attempts):
        raise GaveUp(f"gave up after {seconds:g} seconds; such a world may still exist")
    if len(proofs) == 1:
        raise proofs[0]
    try:  # one proof for all counts can name fewer causes
        return search(objects=(0, MAX_OBJECTS), time_limit=share / 2)
    except Impossible as proof:
        proofs = [proof]
    except GaveUp:
        pass
    causes = (cause for proof in proofs for cause in proof.conflict if "--objects" not in cause)
    message = f"no world of up to {MAX_OBJECTS} objects meets all of these:"
    raise Impossible(message, list(dict.fromkeys(causes)))


def named_only(
    texts: Sequence[str], wishes: Wishes, seed: int, seconds: float, semantics: Semantics
) -> Sequence[World]:
    """Of just what the true captions name. Their texts are needed too, for a refusal to quote."""
    try:
        return pyshape.generate(
            texts,
            false=wishes.false,
            ambiguous=wishes.ambiguous,
            only=True,
            n=_OFFERED,
            seed=seed,
            time_limit=seconds,
            **keywords(semantics),
        )
    except GaveUp as limit:
        if not limit.worlds:
            raise
        return limit.worlds


def repainted(world: World, background: str, wishes: Wishes, semantics: Semantics) -> World:
    """On this background, unless that would hide an object or change a verdict."""
    other = replace(world, background=background)
    before, after = pyshape.evaluate_all(wishes.captions, [world, other], **keywords(semantics)).T
    return other if (before == after).all() and not unseen(other) else world
