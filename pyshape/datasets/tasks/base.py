"""The interface of a task: its rows, their fields, their check and their grading."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from numpy.random import Generator

from pyshape.datasets.config import Config
from pyshape.datasets.estimates import Tally
from pyshape.datasets.making.groups import Example, Group, GroupMaker, Wanted
from pyshape.datasets.making.variants import VariantMaker
from pyshape.datasets.recipe import Recipe
from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import Semantics
from pyshape.english import Caption
from pyshape.english.tags import tags
from pyshape.errors import CaptionError, InputError
from pyshape.evaluation.parsing import parse
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.reply_text import text_of

Row = Mapping[str, Any]


class Case(NamedTuple):
    """A stored row, decoded."""

    place: str
    row: Row
    world: World
    text: str
    meaning: Any  # the task's reading of the text, or None if it does not parse
    faults: tuple[str, ...] = ()

    @property
    def is_true(self) -> bool:
        return bool(self.row.get("label", 1) == 1)

    @property
    def answer(self) -> str:
        return str(self.row["answer"])

    @property
    def caption(self) -> Caption | None:
        return self.meaning if isinstance(self.meaning, Caption) else None

    @property
    def constructs(self) -> Sequence[str]:
        return tags(self.caption) if self.caption else self.row.get("tags", ())

    @property
    def tested(self) -> Sequence[str]:
        """A row that does not say what it tests, as ShapeWorld's do not, tests all that it uses."""
        return [str(self.row["construct"])] if self.row.get("construct") else self.constructs


class Mark(NamedTuple):
    """What `grade` makes of one prediction."""

    reward: float | None  # None if it is unreadable
    score: float = math.nan  # how true the model takes the caption to be, where it has a label


class Task(ABC):
    columns: ClassVar[Mapping[str, Any]]  # its own fields, with their types; the first is the text
    maker: ClassVar[type[GroupMaker]] = GroupMaker
    refused_keys: ClassVar[tuple[str, ...]] = ()  # of a config
    why_refused: ClassVar[str] = ""
    has_labels: ClassVar[bool] = False  # whether each row is a caption that is true or false
    has_whole_groups: ClassVar[bool] = True  # whether a part of a group is of no use
    shows_picture: ClassVar[bool] = True  # whether the picture goes with the prompt
    part_names: ClassVar[tuple[str, ...]] = ("reward",)  # the keys of what `parts` gives

    # ---- Rows ----

    def rows_per_group(self, config: Config) -> int:
        return 1

    def groups_per_search(self, recipe: Recipe) -> int:
        """A block of rows is so many times as long."""
        return 1

    def require_config(self, config: Config) -> None:
        if config.true_share != 0.5:
            raise InputError(f"true_share: it is always 0.5 in the task {config.task}")
        for key in self.refused_keys:
            if getattr(config, key):
                raise InputError(f"{key}: {self.why_refused}")

    def groups(
        self, recipe: Recipe, rng: Generator, wanted: Sequence[Wanted], series: int
    ) -> list[Group]:
        """It raises GaveUp after so many series of attempts at one group."""
        maker = self.maker if self.groups_per_search(recipe) == 1 else VariantMaker
        return maker(recipe, rng, series).groups(wanted)

    # ---- Fields ----

    @abstractmethod
    def fields(self, example: Example, recipe: Recipe, boxes: list[list[float]]) -> dict[str, Any]:
        """A value for each column. `boxes` are those around the objects, in pixels."""

    def arrays(self, example: Example, item: Row) -> dict[str, Any]:
        """For a live item: the fields that must change, so that all rows have one shape."""
        return {}

    def recognises(self, row: Row) -> bool:
        return all(name in row for name in self.columns)

    def text(self, row: Row) -> str:
        return str(row[next(iter(self.columns))])

    # ---- Checks ----

    def meaning(self, text: str, vocabulary: Vocabulary) -> Any:
        """Of a row's text. It raises a CaptionError if that is not understood."""
        return parse(text, vocabulary=vocabulary)

    @abstractmethod
    def check(self, cases: Sequence[Case], semantics: Semantics) -> Sequence[int | None]:
        """1 where a row is right, -1 where it is wrong, 0 if ambiguous; None if it says nothing."""

    # ---- Grading ----

    @abstractmethod
    def prompt(self, row: Row) -> str:
        """What a model is asked."""

    @abstractmethod
    def solution(self, row: Row) -> str:
        """A reply that scores 1."""

    @abstractmethod
    def judge(self, row: Row, text: str, semantics: Semantics) -> float | None:
        """From 0 to 1, or None where the reply has no answer in it."""

    def parts(self, replies: Sequence[tuple[Row, str]], semantics: Semantics) -> list[Any]:
        """For each, a dict of its `reward` and what that is made of; None if it is unreadable."""
        rewards = (self.judge(row, text, semantics) for row, text in replies)
        return [None if each is None else {"reward": each} for each in rewards]

    @staticmethod
    def text_in(reply: object) -> str:
        """A reply may come as chat messages, an API's response, or a value decoded already."""
        return text_of(reply)

    def reply_to(self, row: Row, reply: object) -> str:
        """Its text without the prompt, which a text generator gives back before its own words."""
        text = self.text_in(reply)
        return text.partition(self.prompt(row))[2].strip() or text

    def for_replies(self, replies: Iterable[object], config: Config) -> "Task":
        """The task, set to read one model's replies by the habits that they show as a whole."""
        return self

    def mark(self, row: Row, prediction: object, semantics: Semantics, threshold: float) -> Mark:
        return Mark(self.judge(row, self.reply_to(row, prediction), semantics))

    def group_outcomes(self, marked: Iterable[tuple[Row, Mark]]) -> dict[str, Tally]:
        """Further scores, which compare the predictions within each group."""
        return {}


@lru_cache(maxsize=32_768)
def meaning_in(text: str, task: Task, vocabulary: Vocabulary) -> Any:
    """None where the text is not understood."""
    try:
        return task.meaning(text, vocabulary)
    except CaptionError:
        return None
