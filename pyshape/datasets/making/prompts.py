"""Prompts for drawing, each with a tidy world that has just what it names."""

from dataclasses import replace

from pyshape.datasets.making.groups import Example, Group, Offer
from pyshape.datasets.making.unlikely import UnlikelyMaker
from pyshape.datasets.making.world_sampler import WorldSampler
from pyshape.domains.shapes.batch import to_worlds
from pyshape.domains.shapes.drawing.pictures import render
from pyshape.domains.shapes.reading import read_picture
from pyshape.engine.semantics import Verdict
from pyshape.english import Caption
from pyshape.scoring.drawings import drawing_reward
from pyshape.scoring.prompts import for_prompts
from pyshape.search.composing.composer import Composer
from pyshape.search.composing.sketch import Choices
from pyshape.search.query import Requirement

_DARINGS = (0.0, 0.15, 0.15, 0.4)
_PIXELS = 320


class PromptMaker(UnlikelyMaker):
    wish = "prompt with {construct!r} for {split} that can be drawn and read back"

    def finished(self, pending: list[Group], spare: int) -> list[tuple[Offer, list[Example]]]:
        found = []
        for group in pending:
            caption = self._caption(group)
            if not self.is_likely(group, caption) and (example := self._drawn(caption, group)):
                sampler = WorldSampler(caption, group.split, self.rng, group.construct)
                found.append((Offer(group, caption, sampler), [example]))
        return found

    def _drawn(self, caption: Caption, group: Group) -> Example | None:
        """One whose picture earns the whole reward."""
        query = replace(group.split.query, given_background=self.query.background)
        composer = Composer(query.requiring([Requirement(caption, (Verdict.TRUE,))]))
        semantics = for_prompts(query.semantics)
        vocabulary = semantics.vocabulary
        attempts = (composer.attempt(Choices(self.rng, daring)) for daring in _DARINGS)
        for objects, _ in filter(None, attempts):
            if not len(objects) or not group.split.pairs[objects["shape"], objects["color"]].all():
                continue
            (world,) = to_worlds(objects[None], vocabulary, query.background)
            if drawing_reward(str(caption), world, semantics) < 1:
                continue
            seen = read_picture(render(world, _PIXELS), vocabulary)
            if drawing_reward(str(caption), seen, semantics) == 1:
                return Example(caption, 1, objects)
        return None
