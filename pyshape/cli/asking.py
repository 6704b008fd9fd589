"""ask."""

from itertools import chain, islice
from typing import Any

import click

from pyshape.asking.answering import Inquiry
from pyshape.asking.question import Question
from pyshape.asking.reading import read_question
from pyshape.cli import options
from pyshape.cli.inputs import good_worlds
from pyshape.cli.output import Problems, one_line, print_json, world_heading
from pyshape.errors import InputError
from pyshape.evaluation.arguments import semantics_of
from pyshape.files import display_name, located, require_text
from pyshape.scene.vocabulary import Vocabulary


@click.command("ask")
@click.argument("path", metavar="WORLD")
@click.argument("texts", metavar="QUESTION...", nargs=-1, required=True)
@options.only_world
@options.everyday_semantics
def ask_command(
    path: str,
    texts: tuple[str, ...],
    only: int | None,
    vocabulary: Vocabulary | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Answer yes-or-no, how-many, what, who and where questions about each world.

    \b
    Example:
      pyshape ask examples/world.json "how many circles are there?" "where is the square?"
    """
    problems = Problems()
    worlds = good_worlds(path, only, vocabulary, problems)
    first = list(islice(worlds, 2))
    if not first:  # without a scene, its words are not known
        problems.exit_if_any()
    reading = how["reading"] or "everyday"
    semantics = semantics_of(vocabulary, how["margins"], reading, [w for _, w in first])
    questions = _questions(texts, semantics.vocabulary, problems)
    for index, world in chain(first, worlds):
        for text, question in questions:
            inquiry = Inquiry(question, world, semantics)
            try:
                answer = inquiry.answer()
                reason = None if answer else inquiry.reason()
            except InputError as error:
                problems.report(error.at(f"{display_name(path)}: world {index}"))
                continue
            if as_json:
                row = {"question": text, "world": index, "answer": answer, "reason": reason}
                print_json(row | {"reading": semantics.reading})
            else:
                heading = world_heading(index, world) if len(first) > 1 or index else ""
                print(f"{heading}{answer or 'ambiguous':<12}  {one_line(text)}")
                if reason:
                    print(f"  {reason}")
    problems.exit_if_any()


def _questions(
    texts: tuple[str, ...], vocabulary: Vocabulary, problems: Problems
) -> list[tuple[str, Question]]:
    """Each good question, as it was typed and as it was read."""
    questions = []
    for number, text in enumerate(texts, 1):
        try:
            with located(f"question {number}"):
                questions.append((text, read_question(require_text(text), vocabulary)))
        except InputError as error:
            problems.report(error)
    return questions
