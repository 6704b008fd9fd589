"""Describe: say what the picture shows. scoring/describing.py has the reward."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, groupby, islice
from typing import Any, ClassVar

from pyshape import logic
from pyshape.datasets.making.groups import Example
from pyshape.datasets.recipe import Recipe
from pyshape.datasets.tasks.base import Case, Row, Task
from pyshape.datasets.tasks.settings import settings_of, settings_text
from pyshape.domains.shapes.batch import Batch
from pyshape.domains.shapes.domain import judge_of
from pyshape.domains.shapes.formats import decode_world
from pyshape.domains.shapes.objects import to_objects
from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import Semantics
from pyshape.english import Caption
from pyshape.errors import InputError
from pyshape.files import located
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring import judging
from pyshape.scoring.describing import Parts, parts_of
from pyshape.scoring.descriptions import Description, described
from pyshape.scoring.reply_text import enclosed, spoken

MAX_CHARACTERS = 4000
_PLACES: tuple[str, ...] = (
    "top_left",
    "top_right",
    "bottom_left",
    "bottom_right",
    "center",
    "on_left",
    "on_right",
)
_PLACES += ("at_top", "at_bottom", "left_half", "right_half", "top_half", "bottom_half")


class Describe(Task):
    """Each world is made for a caption, so a config's constructs say what pictures show."""

    columns: ClassVar[Mapping[str, Any]] = {"description": "string", "settings": "string"}
    part_names = Parts._fields

    def fields(self, example: Example, recipe: Recipe, boxes: list[list[float]]) -> dict[str, Any]:
        return {
            "description": _description(example.objects, recipe),
            "settings": settings_text(recipe),
        }

    def meaning(self, text: str, vocabulary: Vocabulary) -> Any:
        return described(text, vocabulary)

    def check(self, cases: Sequence[Case], semantics: Semantics) -> Sequence[int | None]:
        read, worlds = [case.meaning for case in cases], [case.world for case in cases]
        judged = judging.judge(read, worlds, semantics._replace(reading="everyday"))
        pairs = zip(read, judged, strict=True)
        return [(1 if each.quality == 1 else -1) if text.splits else None for text, each in pairs]

    def prompt(self, row: Row) -> str:
        return (
            "Describe the picture in a few plain sentences. Name the color and the shape of every "
            "object, and say where it is. Do not guess, and do not repeat yourself."
        )

    def solution(self, row: Row) -> str:
        return self.text(row)

    def judge(self, row: Row, text: str, semantics: Semantics) -> float | None:
        (parts,) = self.parts([(row, text)], semantics)
        return parts and parts["reward"]

    def parts(self, replies: Sequence[tuple[Row, str]], semantics: Semantics) -> list[Any]:
        found: list[Any] = []
        for own, some in groupby(replies, lambda reply: settings_of(reply[0]).semantics):
            rows, texts = zip(*some, strict=True)
            with located("world"):
                worlds = [decode_world(row.get("world"), vocabulary=own.vocabulary) for row in rows]
            read = [described(_said(text), own.vocabulary) for text in texts]
            found += _parts(read, worlds, own._replace(reading="everyday"))
        return found


def _said(text: str) -> str:
    said = spoken(text)
    said = "\n".join(enclosed(said)) or said
    return said if len(said) <= MAX_CHARACTERS else ""  # to cut it would free the rest to be false


def _parts(read: list[Description], worlds: list[World], semantics: Semantics) -> list[Any]:
    """None for a description that claims nothing, or is past a limit of the engine."""
    try:
        judged = zip(read, judging.judge(read, worlds, semantics), worlds, strict=True)
        return [
            parts_of(text, each, world, semantics)._asdict() if text.splits else None
            for text, each, world in judged
        ]
    except InputError:
        pairs = zip(read, worlds, strict=True) if len(read) > 1 else ()
        return [_parts([text], [world], semantics)[0] for text, world in pairs] or [None]


def _places(objects: Batch, recipe: Recipe) -> Iterator[logic.Sentence]:
    """For each object, the first of _PLACES in which it surely is."""
    semantics = recipe.semantics._replace(reading="everyday")
    judge = judge_of(objects[None], semantics, recipe.query.background)
    places = [logic.Property(name) for name in _PLACES if name in recipe.vocabulary.properties]
    holds = [judge.agreement(place)[0][0] for place in places]
    for at, item in enumerate(to_objects(objects, recipe.vocabulary)):
        for place in islice(compress(places, (each[at] for each in holds)), 1):
            yield logic.Existential(_noun(item.color, item.shape), place)


def _noun(color: str, shape: str) -> logic.Predicate:
    return logic.AllOf((logic.Attribute(color), logic.Attribute(shape)))


def _description(objects: Batch, recipe: Recipe) -> str:
    """How many there are of each kind that has several, and where each object is."""
    kinds = Counter((item.color, item.shape) for item in to_objects(objects, recipe.vocabulary))
    places = dict.fromkeys(_places(objects, recipe))
    placed = {each.children()[0] for each in places}
    counts = (
        logic.Count("exactly", count, _noun(*kind))
        for kind, count in kinds.items()
        if count > 1 or _noun(*kind) not in placed
    )
    texts = (str(Caption(root, recipe.vocabulary)) for root in (*counts, *places))
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in texts)
