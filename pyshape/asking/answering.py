"""Answers. The rules judge what each possible answer would say, and the true one is given."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pyshape import logic
from pyshape.asking.question import Question, with_number
from pyshape.asking.reading import read_question
from pyshape.domains.shapes.margins import Margins
from pyshape.engine.batching import truths_of_pairs
from pyshape.engine.explaining.naming import joined
from pyshape.engine.semantics import Reading, Semantics
from pyshape.english import Caption
from pyshape.errors import InputError
from pyshape.evaluation.arguments import semantics_of, world_list
from pyshape.evaluation.explanation import explain
from pyshape.evaluation.verdicts import evaluate_all
from pyshape.scene.domain import Scene
from pyshape.scene.vocabulary import Vocabulary

_LONGEST_REASON = 600  # characters


def ask(
    question: str,
    world: Scene,
    *,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
    reading: Reading | None = None,
) -> str | None:
    """The answer, such as "yes", "3", "red", "circle" or "top left"; None if it is ambiguous.

    Args:
        question: one question in English.
        world: the scene that it is about, of any domain.
        vocabulary: the words in force; by default those that the world was read with.
        margins: the thresholds of the measurements.
        reading: "everyday" unless another is given.
    """
    if not isinstance(question, str):
        raise InputError(f"a question must be text, not {type(question).__name__}")
    semantics = semantics_of(vocabulary, margins, reading or "everyday", world_list([world]))
    return Inquiry(read_question(question, semantics.vocabulary), world, semantics).answer()


def answers_of_pairs(
    questions: Sequence[Question], worlds: Sequence[Scene], semantics: Semantics
) -> list[str | None]:
    """For each question in the world at the same position, by circuits."""
    options = [q.statements(world.size) for q, world in zip(questions, worlds, strict=True)]
    roots = [statement for each in options for statement in each.values()]
    repeated = [world for each, world in zip(options, worlds, strict=True) for _ in each]
    truths = iter(truths_of_pairs(roots, repeated, semantics).tolist())
    answers = [
        question.answer_among({answer: next(truths) for answer in each})
        for question, each in zip(questions, options, strict=True)
    ]
    if premises := {at: each.premise for at, each in enumerate(questions) if each.premise}:
        held = truths_of_pairs([*premises.values()], [worlds[at] for at in premises], semantics)
        for at, truth in zip(premises, held.tolist(), strict=True):
            answers[at] = answers[at] if truth == 1 else None
    return answers


class Inquiry(NamedTuple):
    """One question about one world."""

    question: Question
    world: Scene
    semantics: Semantics

    def answer(self) -> str | None:
        if self._failed_premise():
            return None
        if self.question.is_count:
            least, most = self._bounds()
            return str(least) if least == most else None
        return self.question.answer_among(self._options())

    def reason(self) -> str:
        """Why there is no answer."""
        if self.question.refusal:
            return self.question.refusal
        if premise := self._failed_premise():
            reason = self._summary(premise)
        else:
            reason = self._count_reason() if self.question.is_count else self._reason()
        if self.semantics.reading == "strict":
            everyday = self._replace(semantics=self.semantics._replace(reading="everyday"))
            if answer := everyday.answer():
                return f"{reason}; under the everyday reading the answer is {answer}"
        return reason

    def _failed_premise(self) -> logic.Sentence | None:
        premise = self.question.premise
        return premise if premise and not self._holds(premise) else None

    def _bounds(self) -> tuple[int, int]:
        """The greatest number that it surely reaches, and the least that it surely keeps to."""
        claim, numbers = self.question.claim, range(self.world.size + 1)

        def holds(comparator: logic.Comparator, number: int) -> bool:
            return self._holds(with_number(claim, number, comparator))

        least = bisect_left(numbers, True, key=lambda number: not holds("at_least", number)) - 1
        return least, bisect_left(numbers, True, key=lambda number: holds("at_most", number))

    def _count_reason(self) -> str:
        least, most = self._bounds()
        statement = with_number(self.question.claim, max(least, 0))
        if least > most >= 0:
            return f"it may be {most} or {least}, depending on which is meant"
        span = f"it is from {least} to {most}: " if least >= 0 and most <= self.world.size else ""
        return span + self._summary(statement)

    def _reason(self) -> str:
        question, truths = self.question, self._options()
        true, undecided = ([name for name in truths if truths[name] == n] for n in (1, 0))
        if not self._holds(question.claim):
            return self._summary(question.claim)
        if true[1:] and not question.if_none:
            return f"it may be {joined(true, 'or')}"
        if undecided:
            return self._summary(question.options[undecided[0]])
        return f"no one {question.answer_type} is right for all that is asked about"

    def _options(self) -> dict[str, int]:
        options = self.question.options
        return dict(zip(options, self._truths(options.values()), strict=True))

    def _holds(self, statement: logic.Node) -> bool:
        return self._truths([statement]) == [1]

    def _truths(self, statements: Iterable[logic.Node]) -> list[int]:
        vocabulary, margins, reading, *_ = self.semantics
        captions = [Caption(statement, vocabulary) for statement in statements]
        truths = evaluate_all(
            captions, self.world, vocabulary=vocabulary, margins=margins, reading=reading
        )
        return list(map(int, truths[:, 0]))

    def _summary(self, statement: logic.Node) -> str:
        vocabulary, margins, reading, *_ = self.semantics
        caption = Caption(statement, vocabulary)
        summary = explain(caption, self.world, margins=margins, reading=reading).summary
        # Words such as "the odd one out" stand for more logic than anybody could read.
        return summary if len(summary) <= _LONGEST_REASON else "nothing plainly fits the question"
