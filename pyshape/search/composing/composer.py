"""One attempt after another at a picture of the captions. None of them has been judged."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from pyshape.domains.shapes.arrays import NUMBERS
from pyshape.domains.shapes.batch import Batch
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.layout.sampling import DECIMALS
from pyshape.engine.semantics import Verdict
from pyshape.search.composing import words
from pyshape.search.composing.blocks import Blocks
from pyshape.search.composing.casting import cast
from pyshape.search.composing.descriptions import Descriptions
from pyshape.search.composing.framing import frame
from pyshape.search.composing.placing import Placing
from pyshape.search.composing.sizing import resize
from pyshape.search.composing.sketch import Choices, Sketch, Stuck
from pyshape.search.composing.styling import heights, styled
from pyshape.search.shapes.query import WorldQuery


class Composer:
    def __init__(self, query: WorldQuery, vague: bool = False, filled: float = 0.62) -> None:
        """`vague` is as in `cast`, and `filled` as in `Placing`."""
        self._query, self._vague, self._filled = query, vague, filled
        self._known = Descriptions(query.vocabulary)
        self._roots = [r.caption.root for r in query.requirements if r.verdicts == (Verdict.TRUE,)]

    def attempt(self, choices: Choices) -> tuple[Batch, WorldQuery] | None:
        """The objects, from back to front, and the query on the background that they are for."""
        with suppress(Stuck):
            sketch = cast(self._roots, self._known, choices, self._vague)
            query = self._query
            if sketch.background in query.vocabulary.values["color"] and not query.given_background:
                query = replace(query, given_background=sketch.background)
            return self._drawn(sketch, query, choices), query
        return None

    def _drawn(self, sketch: Sketch, query: WorldQuery, choices: Choices) -> Batch:
        objects = styled(sketch, query, choices)
        if not len(objects):
            return objects
        resize(objects, sketch, outlines_of(query.vocabulary))
        gap = choices.rng.uniform(0.08, 0.6) if choices.dares() else choices.rng.uniform(0.28, 0.42)
        blocks = Blocks(objects, query.vocabulary, gap)
        placing = Placing(sketch, blocks, choices, self._filled)
        placing.arrange()
        frame(sketch, blocks, placing, query.margins, choices)
        _face_mirror(objects, sketch)
        for field in NUMBERS:
            objects[field] = objects[field].round(DECIMALS) + 0.0
        in_front = sketch.pairs(*words.IN_FRONT) + [(b, a) for a, b in sketch.pairs(*words.BEHIND)]
        in_front += [(a, b) for a, b in sketch.pairs("overlapping") if (b, a) not in in_front]
        return objects[np.argsort(heights(in_front, len(objects)), kind="stable")]


def _face_mirror(objects: Batch, sketch: Sketch) -> None:
    """Turn what lies beyond a mirror to be the image of what lies before it."""
    for group in sketch.groups:
        for at in group.members:
            own = objects[at]
            if group.name == "symmetric_vertical" and own["x"] > 0.51:
                own["rotation"] = -own["rotation"] % 360
            elif group.name == "symmetric_horizontal" and own["y"] > 0.51:
                own["rotation"] = (180 - own["rotation"]) % 360
            elif group.name == "symmetric_horizontal" and own["y"] > 0.49:
                own["rotation"] = 90
