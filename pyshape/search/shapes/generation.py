"""New worlds of shapes with the verdicts asked for, on any background, with boxes or without."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from pyshape import logic
from pyshape.domains.shapes.batch import Batch
from pyshape.domains.shapes.geometry.legality import legal
from pyshape.domains.shapes.layout.style import style_from
from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import Verdict
from pyshape.english import Caption
from pyshape.errors import Impossible, InputError
from pyshape.search.bounds import needed_beyond, too_many, widening
from pyshape.search.composing.among_others import composed_worlds
from pyshape.search.query import Requirement
from pyshape.search.shapes.box_generation import Scenes
from pyshape.search.shapes.counterexamples import blaming_the_reading, everyday_allows
from pyshape.search.shapes.given_objects import pinned_fields
from pyshape.search.shapes.methods import rounds, searches_in_turn
from pyshape.search.shapes.proof import WorldProver
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline


def styled(query: WorldQuery, style: str, **settings: Any) -> WorldQuery:
    """The style's background goes before a given world's."""
    look = style_from(style, **settings)
    background = query.given_background if look.background is None else None
    return replace(query, style=look, given_background=background)


def new_worlds(
    query: WorldQuery,
    n: int,
    layout: str | None,
    boxes: int | None,
    may_widen: bool,
    rng: Generator,
    deadline: Deadline,
) -> Iterator[World]:
    """Impossible never rests on a default bound, and names the reading if that is the cause."""
    scenes, tried = None, query
    if layout is not None or boxes is not None or query.speaks_of_boxes:
        scenes = Scenes.of(query, layout, boxes, grows=may_widen)
        tried = scenes.query
    elif query.most == 0 and n > 1:
        raise InputError("there is only one world without objects")
    _require_legal_pins(query)

    def widened(each: WorldQuery) -> Iterator[World]:
        nonlocal tried
        tried = each
        return _worlds(each, rng, deadline)

    try:
        if scenes:
            yield from _scenes(scenes, query, rng, deadline)
        else:
            yield from widening(query, widened) if may_widen else _worlds(query, rng, deadline)
    except Impossible as proof:
        if may_widen and (needed := needed_beyond(tried, proof)):
            raise too_many(tried, needed) from None
        rests_on_layout = any(cause.startswith(("--layout", "--boxes")) for cause in proof.conflict)
        if not rests_on_layout and everyday_allows(tried, deadline):
            proof = blaming_the_reading(proof)
        raise proof from None


def presences(query: WorldQuery) -> list[Requirement]:
    """That there is something of each kind whose number a true caption compares with another's."""
    roots = (each.caption.root for each in query.requirements if each.verdicts == (Verdict.TRUE,))
    nodes = (node for root in roots for node in root.walk() if not node.free_names())
    claims = (
        logic.Existential(kind, node.verb)
        for node in nodes
        if isinstance(node, (logic.Difference, logic.Multiple))
        for kind in (node.subject, node.other)
    )
    return [Requirement(Caption(claim, query.vocabulary), (Verdict.TRUE,)) for claim in claims]


def style_advice(query: WorldQuery) -> str:
    if refused := query.style.refused(query.needs):
        return f". The captions may need {' and '.join(refused)}, which you turned off"
    if query.style.sizes:
        return ". The captions or the number of objects may need other sizes"
    if query.style.plain_margins:
        return ". The clear style leaves out faint differences and shades that are hard to name"
    return ""


def _worlds(query: WorldQuery, rng: Generator, deadline: Deadline) -> Iterator[World]:
    """The backgrounds take turns, until each is ruled out."""
    searches = {each: rounds(each, rng, deadline) for each in query.each_background()}
    proofs: list[Impossible] = []
    refusals: list[InputError] = []
    while searches:
        for each, search in list(searches.items()):
            try:
                yield from each.worlds(_with_all_named(next(search), each, rng, deadline), rng)
            except Impossible as proof:
                proofs.append(proof)
                del searches[each]
            except InputError as refusal:
                refusals.append(refusal)
                del searches[each]
    if refusals or len(proofs) == 1:
        raise [*refusals, *proofs][0]
    prover = WorldProver(query)  # this one covers every background, and so can name fewer causes
    if prover.try_harder(deadline):
        raise prover.blame(deadline)
    raise Impossible("no picture, on any background, shows all of these:", query.premises())


def _with_all_named(batch: Batch, query: WorldQuery, rng: Generator, deadline: Deadline) -> Batch:
    """ "Three more circles than squares" is easiest with no square, which nobody means by it."""
    if not len(batch) or not (claims := presences(query)):
        return batch
    fuller = query.plainly().requiring(claims)
    found = batch[fuller.holds(batch)]
    found = found if len(found) else composed_worlds(fuller, rng, deadline)
    return found if len(found) else batch


def _scenes(
    scenes: Scenes, plain: WorldQuery, rng: Generator, deadline: Deadline
) -> Iterator[World]:
    """Laps of scenes. Where boxes were not asked for, worlds without any are tried after each."""
    laps = {each: scenes.laps(each, rng, deadline) for each in scenes.backgrounds()}
    boxless = {
        each: searches_in_turn(each.plainly(), rng, deadline) for each in plain.each_background()
    }
    if scenes.layout or scenes.boxes:
        boxless.clear()
    prover, has_found = scenes.prover(), False
    while True:
        deadline.check()
        for each, lap in laps.items():
            for batch in next(lap):
                has_found |= bool(len(batch))
                yield from each.worlds(batch, rng)
        for each, search in list(boxless.items()):
            try:
                while len(batch := next(search)):
                    has_found = True
                    yield from each.worlds(batch, rng)
            except Impossible:  # of plain worlds only
                del boxless[each]
        if not has_found and prover.try_harder(deadline):
            bound = prover.restrictions()["objects"]  # the heading says as much
            heading = f"no world of up to {prover.slots} objects and boxes meets all of these:"
            raise Impossible(heading, [each for each in prover.needed(deadline) if each != bound])


def _require_legal_pins(query: WorldQuery) -> None:
    whole = query.given[np.logical_and.reduce(list(pinned_fields(query.given).values()))]
    if not legal(whole[None], query.vocabulary)[0]:
        conflict = [
            query.restrictions()["given"],
            "no object is much hidden, off the frame or blending in",
        ]
        raise Impossible("no world meets all of these:", conflict)
    if not legal(whole[None], query.vocabulary, query.granted)[0]:
        raise InputError(
            "given: an object touches the frame or another object, which this style forbids; "
            "move it, or allow clipping and overlap"
        )
