"""Minimal pairs: two captions and two worlds, each one change apart, with crossed verdicts."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pyshape.datasets.config import Config
from pyshape.datasets.estimates import Tally
from pyshape.datasets.making.groups import Example, GroupMaker
from pyshape.datasets.making.near_misses import has_verdict, near_misses, rival_captions
from pyshape.datasets.making.world_sampler import WorldSampler
from pyshape.datasets.tasks.agreement import Agreement
from pyshape.datasets.tasks.base import Mark, Row


class _Scored(NamedTuple):
    caption: str
    world: str
    is_true: bool
    score: float


class _Maker(GroupMaker):
    attempts_against_shortcuts = 0  # a world that is one change away cannot bar them all

    def completed(self, sampler: WorldSampler, examples: list[Example]) -> list[Example]:
        ((caption, _, world, *_),) = examples
        batch, labeller, lost = near_misses(world, sampler, 96)
        for rival in rival_captions(caption, sampler.split) if len(lost) else ():
            won = lost[has_verdict(1, rival.root, labeller, sampler)[lost]]
            if (
                len(won)
                and labeller.truths(rival.root)[0] == -1
                and labeller.each_word_matters(rival.root)
            ):
                return [
                    Example(text, int(first == second), objects)
                    for first, text in enumerate((caption, rival))
                    for second, objects in enumerate((world, batch[won[0]].copy()))
                ]
        return []


class MinimalPairs(Agreement):
    has_whole_groups = True
    maker = _Maker

    def rows_per_group(self, config: Config) -> int:
        return 4

    def group_outcomes(self, marked: Iterable[tuple[Row, Mark]]) -> dict[str, Tally]:
        """A pair of rows has one caption or one world. It is right if the true one wins."""
        groups = defaultdict(list)
        for row, mark in marked:
            scored = _Scored(row["caption"], str(row["world"]), row["label"] == 1, mark.score)
            groups[row["group"]].append(scored)
        outcomes = {name: Tally() for name in ("pair", "text", "image", "group")}
        for group, rows in groups.items():
            if len(rows) != 4:
                continue
            pairs = [(t, f) for t in rows if t.is_true for f in rows if not f.is_true]
            by_world = [t.score > f.score for t, f in pairs if t.world == f.world]
            by_caption = [t.score > f.score for t, f in pairs if t.caption == f.caption]
            for is_right in by_world + by_caption:
                outcomes["pair"].add(is_right, group)
            outcomes["text"].add(all(by_world), group)
            outcomes["image"].add(all(by_caption), group)
            outcomes["group"].add(all(by_world + by_caption), group)
        return outcomes
