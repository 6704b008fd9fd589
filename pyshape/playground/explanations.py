"""An explanation as the page shows it, with the text's claims."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyshape
from pyshape.domains.shapes.drawing.figure import marked
from pyshape.domains.shapes.drawing.pictures import svg
from pyshape.domains.shapes.world import World
from pyshape.engine.explaining.outline import Part
from pyshape.engine.semantics import TRUTH_VALUES, Semantics, Verdict
from pyshape.playground.entries import caption_in
from pyshape.playground.payloads import keywords
from pyshape.scene.domain import Scene
from pyshape.scoring.descriptions import described
from pyshape.scoring.judging import judge
from pyshape.scoring.results import Result


def explained(text: str, world: Any, semantics: Semantics) -> dict[str, Any]:
    """`deciding` are the witnesses, or those of the false clauses if others are not false."""
    vocabulary = semantics.vocabulary
    why = pyshape.explain(caption_in(text, vocabulary), world, **keywords(semantics))
    description = described(text, vocabulary)
    (judgement,) = judge([description], [world], semantics)
    verdicts = {part.verdict for part in why.tree.parts} - {None}
    is_mixed = why.verdict is Verdict.FALSE and Verdict.FALSE in verdicts and len(verdicts) > 1
    deciding = sorted(set(_at_fault(why.tree))) if is_mixed else why.witnesses
    claims = Result(description, judgement.finding, vocabulary).claims
    return why.to_dict() | {
        "note": why.note.replace("with --reading everyday", "under the everyday reading"),
        "deciding": deciding,
        "claims": sorted(claims, key=lambda claim: TRUTH_VALUES[Verdict(claim["verdict"])]),
        "picture": fixed_picture(world, deciding),
    }


def fixed_picture(scene: Scene, deciding: Iterable[int] = ()) -> str | None:
    """The SVG of a scene that the page cannot draw itself."""
    return None if isinstance(scene, World) else svg([marked(scene, deciding)], 600)


def _at_fault(part: Part) -> Iterator[int]:
    yield from part.objects or part.against
    for below in part.parts:
        if below.verdict is Verdict.FALSE:
            yield from _at_fault(below)
