"""Few-shot episodes: worlds where a caption is true, each with a false one a change away."""

from pyshape.datasets.config import Config
from pyshape.datasets.making.groups import Example, GroupMaker
from pyshape.datasets.making.near_misses import near_misses
from pyshape.datasets.making.world_sampler import WorldSampler
from pyshape.datasets.tasks.agreement import Agreement


class _Maker(GroupMaker):
    attempts_against_shortcuts = 0  # a world that is one change away cannot bar them all

    def worlds_wanted(self) -> tuple[int, int]:
        """Some have no near miss."""
        return 1 + self.recipe.config.shots * 3 // 2, 0

    def completed(self, sampler: WorldSampler, examples: list[Example]) -> list[Example]:
        pairs = []
        for caption, _, world, *_ in examples:
            batch, _, rows = near_misses(world, sampler, 32)
            if len(rows):
                pairs += [Example(caption, 1, world), Example(caption, 0, batch[rows[0]].copy())]
            if len(pairs) == 2 * self.recipe.config.shots:
                return pairs
        return []


class FewShot(Agreement):
    has_whole_groups = True
    maker = _Maker

    def rows_per_group(self, config: Config) -> int:
        return 2 * config.shots
