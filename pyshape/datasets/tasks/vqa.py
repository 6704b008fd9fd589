"""Visual questions. A group is one question, with each of its answers in another world."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any, ClassVar

from pyshape.asking.answering import answers_of_pairs
from pyshape.asking.reading import read_question
from pyshape.datasets.config import Config
from pyshape.datasets.making.groups import Example
from pyshape.datasets.making.question_forms import ROWS_PER_GROUP
from pyshape.datasets.making.question_groups import QuestionMaker
from pyshape.datasets.recipe import Recipe
from pyshape.datasets.tasks.base import Case, Row, Task
from pyshape.engine.semantics import Semantics
from pyshape.english.everyday.asked import PLACES
from pyshape.errors import InputError, unknown
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.replies import answer_in

_HOW_TO_ANSWER = {
    "yes_no": "Answer yes or no.",
    "count": "Answer with a number.",
    "color": "Answer with the name of a color.",
    "shape": "Answer with the name of a shape.",
    "place": f"Answer with one of: {', '.join(PLACES)}.",
}


class Vqa(Task):
    columns: ClassVar[Mapping[str, Any]] = {
        "question": "string",
        "answer": "string",
        "answer_type": "string",
        "choices": ["string"],
    }
    maker = QuestionMaker
    refused_keys = ("layout", "given", "captions")
    why_refused = "the task vqa draws its own questions and objects"

    def rows_per_group(self, config: Config) -> int:
        return ROWS_PER_GROUP

    def require_config(self, config: Config) -> None:
        super().require_config(config)
        if config.held_out.validation.captions or config.held_out.test.captions:
            raise InputError(f"held_out: captions: {self.why_refused}")

    def fields(self, example: Example, recipe: Recipe, boxes: list[list[float]]) -> dict[str, Any]:
        return {**example.details._asdict(), "choices": list(example.details.choices)}

    def arrays(self, example: Example, item: Row) -> dict[str, Any]:
        return {"choices": ",".join(item["choices"])}

    def recognises(self, row: Row) -> bool:
        return all(name in row for name in ("question", "answer", "answer_type"))

    def meaning(self, text: str, vocabulary: Vocabulary) -> Any:
        return read_question(text, vocabulary)

    def check(self, cases: Sequence[Case], semantics: Semantics) -> Sequence[int | None]:
        questions, worlds = [case.meaning for case in cases], [case.world for case in cases]
        return list(map(_checked, cases, answers_of_pairs(questions, worlds, semantics)))

    def prompt(self, row: Row) -> str:
        if not (choices := choices_of(row)):
            return f"{row['question']} {_HOW_TO_ANSWER[_answer_type(row)]}"
        options = map("{}. {}".format, ascii_uppercase, choices)
        return "\n".join([row["question"], *options, "Answer with the letter of the right option."])

    def solution(self, row: Row) -> str:
        letters = dict(zip(choices_of(row), ascii_uppercase, strict=False))
        return letters.get(str(row["answer"]), str(row["answer"]))

    def judge(self, row: Row, text: str, semantics: Semantics) -> float | None:
        is_read = answer_in(str(row["answer"]), _answer_type(row), (), semantics.vocabulary)
        if not is_read:
            raise InputError(f"answer: {row['answer']!r:.40} is no known word; pass vocabulary=")
        asked = (_answer_type(row), choices_of(row), semantics.vocabulary, self.text(row))
        answer = answer_in(text, *asked, in_scene=[str(row["answer"]), *_colors_in(row)])
        return None if answer is None else float(answer == str(row["answer"]))


def _colors_in(row: Row) -> list[str]:
    """Those of the row's world, which may be JSON text or be left out."""
    return re.findall(r"""color["']: ?["'](\w+)""", str(row.get("world", "")))


def choices_of(row: Row) -> list[str]:
    """A stored row has a list, and a live item one text."""
    choices = row.get("choices")
    if isinstance(choices, str):
        return choices.split(",") if choices else []
    return [] if choices is None else list(map(str, choices))


def _answer_type(row: Row) -> str:
    if (name := str(row["answer_type"])) not in _HOW_TO_ANSWER:
        raise unknown("answer type", name, _HOW_TO_ANSWER)
    return name


def _checked(case: Case, answer: str | None) -> int:
    if answer is None:
        return 0
    is_offered = answer in (choices_of(case.row) or [answer])
    is_right = answer == case.answer and case.meaning.answer_type == case.row["answer_type"]
    return 1 if is_right and is_offered else -1
