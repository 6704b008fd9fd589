"""Construct: write a legal world in which the caption is true. The row's world is one answer."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pyshape.datasets.config import Config
from pyshape.datasets.making.groups import Example
from pyshape.datasets.making.unlikely import UnlikelyMaker
from pyshape.datasets.making.world_sampler import WorldSampler
from pyshape.datasets.recipe import Recipe
from pyshape.datasets.tasks.base import Case, Row, Task, meaning_in
from pyshape.datasets.tasks.construct_rules import SMALLEST, stated, truth_if_legal
from pyshape.datasets.tasks.plain_rows import plain_row
from pyshape.datasets.tasks.settings import read_settings, settings_of, settings_text
from pyshape.domains.shapes.batch import to_worlds
from pyshape.domains.shapes.formats import decode_world
from pyshape.engine.semantics import Semantics
from pyshape.errors import InputError
from pyshape.scene.given import standard_keys
from pyshape.scoring.reply_text import text_or_json
from pyshape.scoring.reply_worlds import world_in


class _Maker(UnlikelyMaker):
    def completed(self, sampler: WorldSampler, examples: list[Example]) -> list[Example]:
        (example,) = examples
        (world,) = to_worlds(example.objects[None], self.query.vocabulary, self.query.background)
        is_answer = (
            truth_if_legal(example.caption, world, read_settings(settings_text(self.recipe))) == 1
        )
        return examples if is_answer else []


class Construct(Task):
    columns: ClassVar[Mapping[str, Any]] = {"caption": "string", "settings": "string"}
    shows_picture = False
    maker = _Maker
    refused_keys = ("layout", "given")
    why_refused = "in the task construct, the model lays out the whole world"

    def require_config(self, config: Config) -> None:
        super().require_config(config)
        if config.sizes and config.sizes[1] < SMALLEST:
            raise InputError(f"sizes: in the task construct, objects are at least {SMALLEST} wide")

    def fields(self, example: Example, recipe: Recipe, boxes: list[list[float]]) -> dict[str, Any]:
        return {"caption": str(example.caption), "settings": settings_text(recipe)}

    def check(self, cases: Sequence[Case], semantics: Semantics) -> Sequence[int | None]:
        return [
            truth_if_legal(c.meaning, c.world, settings_of(c.row)._replace(semantics=semantics))
            for c in cases
        ]

    def prompt(self, row: Row) -> str:
        return (
            f'Make a world of colored shapes in which this statement is true:\n"{self.text(row)}"'
            f"\n\n{stated(settings_of(row))}\n\nEnd your reply with the world's JSON."
        )

    def solution(self, row: Row) -> str:
        world = plain_row(row)["world"]
        return json.dumps({key: world[key] for key in ("background", "objects")})

    text_in = staticmethod(text_or_json)

    def judge(self, row: Row, text: str, semantics: Semantics) -> float | None:
        settings = settings_of(row)
        vocabulary = settings.semantics.vocabulary
        if not (caption := meaning_in(self.text(row), self, vocabulary)):
            raise InputError(f"caption: {self.text(row)!r:.80} does not parse")
        if (data := world_in(text)) is None:
            return None
        try:
            fields = standard_keys(data)
            given = {key: fields[key] for key in ("background", "objects") if key in fields}
            world = decode_world(given, vocabulary=vocabulary)
        except (ValueError, OverflowError, RecursionError):
            return None
        return float(truth_if_legal(caption, world, settings) == 1)
