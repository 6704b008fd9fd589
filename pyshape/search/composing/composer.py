"""One attempt after another at a picture of the captions. None of them has been judged."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from pyshape.domains.shapes.arrays import BOX, NUMBERS
from pyshape.domains.shapes.batch import Batch, empty_batch
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.layout.sampling import DECIMALS
from pyshape.engine.semantics import Verdict
from pyshape.search.composing import words
from pyshape.search.composing.blocks import Blocks
from pyshape.search.composing.casting import cast
from pyshape.search.composing.descriptions import Descriptions
from pyshape.search.composing.framing import frame
from pyshape.search.composing.hints import NO_HINTS, Hints
from pyshape.search.composing.placing import Placing
from pyshape.search.composing.sizing import resize
from pyshape.search.composing.sketch import Choices, Sketch, Stuck
from pyshape.search.composing.statements import require_few_enough
from pyshape.search.composing.styling import heights, styled
from pyshape.search.shapes.query import WorldQuery

_FILLED, _LEGALLY_FILLED = 0.62, 0.45


class Composer:
    def __init__(self, query: WorldQuery, hints: Hints = NO_HINTS, tidy: bool = True) -> None:
        """Unless it is `tidy`, open labels are random, and containers stay as visible as legal
        worlds need."""
        self._query, self._hints, self._tidy = query, hints, tidy
        self._known = Descriptions(query.vocabulary)
        self._roots = [r.caption.root for r in query.requirements if r.verdicts == (Verdict.TRUE,)]
        for root in self._roots if tidy else ():
            require_few_enough(root)

    def attempt(self, choices: Choices) -> tuple[Batch, WorldQuery] | None:
        """The objects, from back to front, and the query on the background that they are for."""
        with suppress(Stuck):
            sketch = cast(self._roots, self._known, choices, self._hints)
            query = self._query
            if sketch.background in query.vocabulary.values["color"] and not query.given_background:
                query = replace(query, given_background=sketch.background)
            return self._drawn(sketch, query, choices), query
        return None

    def _drawn(self, sketch: Sketch, query: WorldQuery, choices: Choices) -> Batch:
        if not sketch.roles:
            return empty_batch(1, 0)[0]
        objects = styled(sketch, query, choices if self._tidy else choices._replace(daring=1))
        resize(objects, sketch, outlines_of(query.vocabulary))
        gap = choices.rng.uniform(0.08, 0.6) if choices.dares() else choices.rng.uniform(0.28, 0.42)
        blocks = Blocks(objects, query.vocabulary, gap)
        Placing(sketch, blocks, choices, _FILLED if self._tidy else _LEGALLY_FILLED).arrange()
        frame(sketch, blocks, query.margins, choices)
        _face_mirror(objects, sketch)
        objects["color"][sketch.having(*words.BOXES)] = BOX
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
