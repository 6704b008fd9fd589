"""Streams rows of a question and a scene through the circuits, and counts the right answers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby, islice
from typing import Any

from msgspec import Struct

from pyshape import logic
from pyshape.asking.answering import Inquiry, answers_of_pairs
from pyshape.asking.question import Question
from pyshape.asking.reading import read_question
from pyshape.engine.collector import collector_paused
from pyshape.english.lexicon import value_phrases
from pyshape.english.nouns import DEFINITE, conjuncts
from pyshape.english.quantities import SPELLED_NUMBERS
from pyshape.errors import CaptionError, InputError
from pyshape.evaluation.arguments import semantics_of
from pyshape.scene.domain import Records, Scene
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.readings import Choice
from pyshape.scoring.rows import INVALID, QUESTION, Columns, Row, key_in, stored

RIGHT, WRONG, ANSWERED, UNANSWERED = "right", "wrong", "answered", "unanswered"

_ROWS_AT_ONCE = 2000
_YES_OR_NO = {"true": "yes", "false": "no"}


class Answered(Struct, gc=False):
    """A row, with what is needed to show it. An invalid row has no text and no scene."""

    row: Row
    place: str
    text: str = ""
    scene: Any = None
    label: str | None = None
    question: Question | None = None


class Answers:
    """An iterator over rows with their `prediction`. `summary()` covers those taken so far."""

    def __init__(self, records: Records, columns: Columns, asked: Choice) -> None:
        self._columns, self._asked = columns, asked.otherwise(Choice(reading="everyday"))
        self._outcomes: dict[str, Counter[str]] = defaultdict(Counter)  # by kind of question
        self.in_detail = self._answer_all(records)

    def __iter__(self) -> "Answers":
        return self

    def __next__(self) -> Row:
        return next(self.in_detail).row

    def summary(self) -> dict[str, Any]:
        """The `accuracy`, the share `answered` and the `accuracy_of_answered`, also by `kinds`.

        A question with no answer counts as wrong. Rows with no `answer` count only for the share.
        """
        by_size = sorted(self._outcomes.items(), key=lambda item: -item[1]["rows"])
        overall = _rates(sum(self._outcomes.values(), Counter[str]()))
        return overall | {"kinds": {kind: _rates(n) for kind, n in by_size if kind != INVALID}}

    def _answer_all(self, records: Records) -> Iterator[Answered]:
        while True:
            with collector_paused():
                batch = [self._read(*record) for record in islice(records, _ROWS_AT_ONCE)]
                asking = (each for each in batch if each.question)
                for _, alike in groupby(asking, key=lambda each: each.scene.vocabulary):
                    self._answer(list(alike))
            if not batch:
                return
            for each in batch:
                is_labelled = each.label is not None
                counted = ["rows", each.row["outcome"], *["labelled"] * is_labelled]
                self._outcomes[each.row.get("kind", INVALID)].update(counted)
                yield each

    def _read(self, place: str, record: Any) -> Answered:
        try:
            text, scene, label = self._fields(record)
        except InputError as error:
            cause = record if isinstance(record, InputError) else error.at(place)
            return Answered({"outcome": INVALID, "error": str(cause)}, place)
        row = {key: stored(scene) if value is scene else value for key, value in record.items()}
        answered = Answered(row, place, text, scene, label)
        vocabulary = self._asked.vocabulary or scene.vocabulary
        try:
            answered.question = read_question(text, vocabulary)
            row["kind"] = kind_of(answered.question, vocabulary)
            if mended := answered.question.corrections:
                row["corrections"] = [{"text": typed, "meant": meant} for typed, meant in mended]
        except CaptionError as error:
            row["kind"] = "unread"
            _record(answered, None, str(error).partition("\n")[0])
        return answered

    def _fields(self, record: Any) -> tuple[str, Scene, str | None]:
        _, world, label = self._columns
        names = QUESTION, world, "answer" if label == "label" else label
        row = record if isinstance(record, Mapping) else {}
        text, scene, answer = (row.get(key_in(row, name)) for name in names)
        if not isinstance(text, str) or not isinstance(scene, Scene):
            raise InputError('a row needs a "question", which is text, and an "image_index"')
        answer = "" if answer is None else str(answer).strip().lower().removesuffix(".0")
        return text, scene, _standard_answers(scene.vocabulary).get(answer, answer) or None

    def _answer(self, batch: list[Answered]) -> None:
        questions, scenes = [e.question for e in batch if e.question], [e.scene for e in batch]
        semantics = semantics_of(*self._asked, scenes)
        answers = answers_of_pairs(questions, scenes, semantics)
        for each, question, answer in zip(batch, questions, answers, strict=True):
            reason = None if answer else Inquiry(question, each.scene, semantics).reason()
            _record(each, answer, reason)


@lru_cache(maxsize=16)
def _standard_answers(vocabulary: Vocabulary) -> dict[str, str]:
    """Other ways to write an answer, such as "two" and "ball"."""
    words = {
        text: name
        for each in vocabulary.attributes
        for text, name in value_phrases(each, vocabulary).items()
    }
    values = {text: vocabulary.written(name).lower() for text, name in words.items()}
    return values | {text: str(number) for text, number in SPELLED_NUMBERS.items()} | _YES_OR_NO


def _record(answered: Answered, answer: str | None, reason: str | None) -> None:
    typed = (answer or "").lower()
    standard = _standard_answers(answered.scene.vocabulary).get(typed, typed)
    judged = RIGHT if standard == answered.label else WRONG
    outcome = UNANSWERED if answer is None else ANSWERED if answered.label is None else judged
    answered.row.update(prediction=answer, reason=reason, outcome=outcome)


def _rates(counts: Counter[str]) -> dict[str, Any]:
    shares = {
        "accuracy": (counts[RIGHT], counts["labelled"]),
        "answered": (counts[RIGHT] + counts[WRONG] + counts[ANSWERED], counts["rows"]),
        "accuracy_of_answered": (counts[RIGHT], counts[RIGHT] + counts[WRONG]),
    }
    rates = {name: part / whole if whole else None for name, (part, whole) in shares.items()}
    return {name: counts[name] for name in ("rows", RIGHT, WRONG, UNANSWERED, INVALID)} | rates


def kind_of(question: Question, vocabulary: Vocabulary) -> str:
    """CLEVR's five kinds, and others for people's questions."""
    claim = question.claim
    if question.answer_type in vocabulary.attributes:
        return "query attribute"
    if question.answer_type != "yes_no":
        return question.answer_type
    if isinstance(claim, logic.Connective):
        claim = claim.clauses[0]
    if isinstance(claim, (logic.Difference, logic.Multiple)):
        return "compare numbers"
    if isinstance(claim, logic.Existential) and not isinstance(claim.subject, DEFINITE):
        return "exist"
    names = (
        getattr(part, "name", "") for part in conjuncts(getattr(claim, "verb", logic.ANYTHING))
    )
    is_comparing = any(name.startswith(("same_", "other_")) for name in names)
    return "compare attributes" if is_comparing else "other yes or no"
