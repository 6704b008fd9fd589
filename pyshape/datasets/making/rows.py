"""The numbered rows of a config and a seed, with their fields and pictures."""

import math
import warnings
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from pyshape.datasets.config import HeldOutSplits
from pyshape.datasets.making.groups import Example
from pyshape.datasets.recipe import Recipe
from pyshape.datasets.tasks import task_named
from pyshape.datasets.words import require_box_words
from pyshape.domains.shapes.arrays import concatenated
from pyshape.domains.shapes.batch import Batch, Floats, to_worlds, worlds_of
from pyshape.domains.shapes.drawing.raster import Pixels, frontmost, rasterize
from pyshape.domains.shapes.geometry.boxes import is_box
from pyshape.domains.shapes.geometry.extents import bounds
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.world import World
from pyshape.engine.collector import collector_paused
from pyshape.english.tags import tags
from pyshape.errors import GaveUp, InputError, InputWarning
from pyshape.search.arguments import seeded

_ROWS_PER_BLOCK = 128  # times the groups that one search serves
_FIRST_PARTS = (2, 16, 128)  # in groups
_SERIES = 20  # a config that passed its trial in one series must not fail a long run by bad luck
_BLOCKS, _NOISE, _TRIAL, _EVALUATION = range(4)  # separate streams of random numbers


class Row(NamedTuple):
    number: int
    group: int
    search: int  # the first of the groups that are variants of one search
    split: str
    construct: str
    example: Example


class Rows:
    """The endless sequence of rows of one config and seed. Each block has its own random stream."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        config = recipe.config
        self.task = task_named(config.task)
        self.task.require_config(config)
        seeded(seed)
        self.recipe, self.seed = recipe, seed
        visibility, self.background = recipe.query.visibility, recipe.query.background
        for fault in filter(None, map(visibility.fault, visibility.colors)):
            advice = "list fewer colours, and leave one that is unlike them all for the background"
            raise InputError(f"colors: {fault}; {advice}")
        self.per_group = self.task.rows_per_group(config)
        searched = max(1, _ROWS_PER_BLOCK // self.per_group) * self.per_group
        self.per_block = searched * self.task.groups_per_search(recipe)
        # A shard is held in memory whole, and noise does not compress.
        self.per_shard = searched if config.noise and config.size > 128 else self.per_block

    def require_feasible(self) -> None:
        """Try each construct of each split, so that a hopeless config fails before any work."""
        config, splits = self.recipe.config, list(self.recipe.splits)
        if config.layout:
            require_box_words(self.recipe.vocabulary)
        alike = config.held_out == HeldOutSplits() and not config.unseen_captions
        for same in [splits] if alike else [[split] for split in splits]:
            split = self.recipe.splits[same[0]]
            names = [name for name, weight in split.weights.items() if weight]
            if len(names) == 1 or self._failure(split.name, names):  # together is quicker
                for name in names:
                    self._require_construct(name, same)

    def _require_construct(self, name: str, splits: list[str]) -> None:
        """A config with few words or objects may leave no rows but those with a blind spot."""
        split = self.recipe.splits[splits[0]]
        if not self._failure(split.name, [name]):
            return
        self.recipe.lenient.update((each, name) for each in splits)
        if not (cause := self._failure(split.name, [name])):
            message = (
                f"rows of {name!r} may be passed without that skill, or hold under one reading "
                "only; to close the gap, allow more objects, shapes, colours or words"
            )
            warnings.warn(message, InputWarning, stacklevel=1)
            return
        key = f"held_out.{split.name}.captions" if split.featured_captions else "constructs"
        hint = "allow more objects, shapes, colours, words or constructs"
        if split.own_captions and not split.featured_captions:
            key, hint = "captions", "reword it, or allow more objects, shapes or colours"
        if split.layout == "towers" and len(self.recipe.splits) > 1:
            hint += ", or have one split, since no two splits get the same towers"
        raise InputError(f"{key}: {cause}; {hint}")

    def _failure(self, split: str, constructs: list[str]) -> GaveUp | None:
        wanted = [(split, name) for name in constructs]
        try:
            self.task.groups(self.recipe, seeded(0, _TRIAL), wanted, series=1)
        except GaveUp as cause:
            return cause
        return None

    @collector_paused()
    def block(self, block: int, n: float = math.inf) -> list[Row]:
        """The first is made in growing parts, of which a dataset of n rows takes what it needs."""
        count = self.per_block // self.per_group
        cuts = [cut for cut in _FIRST_PARTS if 2 * cut <= count and not block]
        parts = pairwise([block * count, *cuts, (block + 1) * count])
        needed = (range(*part) for part in parts if part[0] * self.per_group < n)
        return [row for numbers in needed for row in self._groups(numbers)]

    def _groups(self, numbers: range) -> list[Row]:
        wanted = [(self.recipe.schedule.split_of(number), None) for number in numbers]
        stream = _EVALUATION if self.recipe.config.evaluation else _BLOCKS
        groups = self.task.groups(
            self.recipe, seeded(self.seed, stream, numbers[0]), wanted, _SERIES
        )
        rows = []
        for number, group in zip(numbers, groups, strict=True):
            search = number if group.search is None else numbers[group.search]
            rows += [
                Row(index, number, search, group.split.name, group.construct, example)
                for index, example in enumerate(group.examples, number * self.per_group)
            ]
        return rows

    def world(self, row: Row) -> World:
        objects = row.example.objects[None]
        return to_worlds(objects, self.recipe.vocabulary, self.background)[0]

    def fields(self, rows: Sequence[Row]) -> Iterator[dict[str, Any]]:
        """For each row, everything but the pictures, as plain data."""
        objects = concatenated([row.example.objects for row in rows])
        boxes = iter(self._boxes(objects[~is_box(objects)]).tolist())
        sizes = [len(row.example.objects) for row in rows]
        worlds = worlds_of(objects, sizes, self.recipe.vocabulary, self.background)
        for row, world in zip(rows, worlds, strict=True):
            own = list(islice(boxes, len(world.objects)))
            fields = {
                "index": row.number,
                **self.task.fields(row.example, self.recipe, own),
                "group": row.group,
                "search": row.search,
                "construct": row.construct,
                "tags": tags(row.example.caption),
                "world": world.to_dict(),
                "boxes": own,
            }
            yield fields | self._conversation(fields) if self.recipe.config.chat else fields

    def _conversation(self, fields: dict[str, Any]) -> dict[str, Any]:
        """TRL's prompt-completion form. Its trainers put a row's `image` into the prompt."""
        return {
            "prompt": [{"role": "user", "content": self.task.prompt(fields)}],
            "completion": [{"role": "assistant", "content": self.task.solution(fields)}],
        }

    def _boxes(self, objects: Batch) -> Floats:
        """[object, (left, top, right, bottom)] in pixels: tight, and cut off at the frame."""
        sides = bounds(objects, outlines_of(self.recipe.vocabulary))[[0, 2, 1, 3]]
        return (sides.T.clip(0, 1) * self.recipe.config.size).round(2)

    def images(self, rows: Sequence[Row]) -> Iterator[Pixels]:
        config, worlds = self.recipe.config, [row.example.objects for row in rows]
        drawn = rasterize(worlds, self.background, config.size, self.recipe.vocabulary)
        for row, objects, pixels in zip(rows, worlds, drawn, strict=True):
            if config.noise:
                # A world that stands in two rows of a group has the same picture in both.
                rng = seeded(self.seed, _NOISE, row.group, zlib.crc32(objects.tobytes()))
                noisy = pixels + 255 * config.noise * rng.standard_normal(pixels.shape)
                pixels = noisy.round().clip(0, 255).astype(np.uint8)
            yield pixels

    def mask(self, row: Row) -> Pixels:
        """In each pixel, 1 + the index of the frontmost object that covers half of it, or 0.

        Where a row has targets, only they are kept.
        """
        objects = row.example.objects[~is_box(row.example.objects)]
        mask = frontmost(objects, self.recipe.config.size, self.recipe.vocabulary)
        if row.example.targets:
            mask[~np.isin(mask, np.add(row.example.targets, 1))] = 0
        return mask
