"""parse, eval and render."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from textwrap import indent
from typing import Any

import click

import pyshape
from pyshape.cli import options
from pyshape.cli.inputs import good_worlds, with_their_words
from pyshape.cli.output import Picture, Problems, one_line, print_json, world_heading
from pyshape.domains.shapes.drawing.figure import marked
from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import VERDICTS, Verdict
from pyshape.english import Caption
from pyshape.errors import InputError
from pyshape.files import display_name, located, numbered_lines, require_text
from pyshape.scene.vocabulary import Vocabulary

_VERDICTS_AT_ONCE = 2_000_000


@click.command("parse")
@click.argument("text", metavar="CAPTION")
@click.option("--facts", is_flag=True, help="Print the caption's facts for clingo.")
@options.vocabulary
@options.as_json
def parse_command(text: str, facts: bool, vocabulary: Vocabulary | None, as_json: bool) -> None:
    """Show a caption's canonical English and its tree.

    \b
    Example:
      pyshape parse "every grey thing is left of the largest circle"
    """
    caption = pyshape.parse(text, vocabulary=vocabulary)
    if as_json:
        row = {"caption": str(caption), "tree": caption.to_dict()}
        print_json(row | {"facts": pyshape.facts(caption)} if facts else row)
    elif facts:
        print(f"% {caption}\n{pyshape.facts(caption)}", end="")
    else:
        print(caption, *_outline(caption.to_dict(), "  "), sep="\n")


def _outline(node: dict[str, Any], margin: str, role: str = "") -> Iterator[str]:
    values = [str(value) for value in node.values() if isinstance(value, (str, int))]
    yield f"{margin}{role}{' '.join(values)}"
    for name, value in node.items():
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, dict):
                yield from _outline(child, margin + "  ", f"{name.removesuffix('s')}: ")


@click.command("eval")
@click.argument("path", metavar="WORLD")
@click.argument("texts", metavar="[CAPTION]...", nargs=-1)
@click.option("--captions", "caption_file", metavar="FILE", help="Read captions, one on each line.")
@options.only_world
@click.option("--explain", is_flag=True, help="Say why, in one sentence and part by part.")
@click.option("--facts", is_flag=True, help="Print the facts of captions and world for clingo.")
@options.picture
@options.semantics
def eval_command(
    path: str,
    texts: tuple[str, ...],
    caption_file: str | None,
    only: int | None,
    explain: bool,
    facts: bool,
    picture: Picture | None,
    vocabulary: Vocabulary | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Say whether each caption is true, false or ambiguous of each world in a file.

    \b
    Example:
      pyshape eval examples/world.json "a red square is to the left of a circle" --explain
    """
    problems = Problems()
    vocabulary, worlds = with_their_words(good_worlds(path, only, vocabulary, problems), vocabulary)
    if not vocabulary:  # without a scene, its words are not known
        problems.exit_if_any()
    captions = _captions(texts, caption_file, vocabulary, problems)
    parsed = [caption for _, caption in captions]
    if facts and not as_json:
        _print_facts(parsed, [world for _, world in islice(worlds, 2)], how)
    figures = []
    results = _verdicts(parsed, worlds, how, display_name(path), problems)
    for index, world, is_one_of_several, verdicts in results:
        for (text, caption), verdict in zip(captions, verdicts, strict=True):
            if verdict is None:
                continue
            row: dict[str, Any] = {"caption": text, "world": index, "verdict": verdict}
            if how["reading"] == "everyday":
                row["reading"] = how["reading"]
            why = pyshape.explain(caption, world, **how) if explain or picture else None
            if why and picture:
                figures.append(marked(world, why.witnesses, why.undecided))
            if as_json:
                row |= {"facts": pyshape.facts(caption, world, **how)} if facts else {}
                print_json(row | {"explanation": why.to_dict()} if why and explain else row)
            else:
                heading = world_heading(index, world) if is_one_of_several else ""
                print(f"{heading}{verdict:<9}  {one_line(text)}")
                if explain:
                    print(indent(str(why), "  "))
    if picture:
        picture.save(figures)
    problems.exit_if_any()


def _verdicts(
    captions: list[Caption],
    worlds: Iterator[tuple[int, World]],
    how: dict[str, Any],
    source: str,
    problems: Problems,
) -> Iterator[tuple[int, World, bool, list[Verdict | None]]]:
    """Each world's verdicts, a batch at a time. One that is past a limit is reported, and None."""

    def alone(caption: Caption, index: int, world: World) -> Verdict | None:
        try:
            return VERDICTS[pyshape.evaluate_all(caption, world, **how)[0, 0]]
        except InputError as error:
            problems.report(error.at(f"{source}: world {index}"))
            return None

    at_once = min(32_768, max(2, _VERDICTS_AT_ONCE // max(1, len(captions))))
    if captions and captions[0].vocabulary.base != "shapes":  # such scenes take far more memory
        at_once = min(at_once, 4096)
    while chunk := list(islice(worlds, at_once)):
        columns: list[list[Verdict | None]]
        try:
            truths = pyshape.evaluate_all(captions, [world for _, world in chunk], **how)
            columns = [[VERDICTS[truth] for truth in column] for column in truths.T.tolist()]
        except InputError:
            columns = [[alone(caption, *entry) for caption in captions] for entry in chunk]
        for (index, world), column in zip(chunk, columns, strict=True):
            yield index, world, len(chunk) > 1 or index > 0, column


def _print_facts(captions: list[Caption], worlds: list[World], how: dict[str, Any]) -> None:
    if len(worlds) > 1:
        raise InputError("--facts describes one world; choose it with --world, or add --json")
    for world in worlds:
        for index, caption in enumerate(captions):
            print(f"% caption {index}: {caption}")
        print(pyshape.facts(captions, world, **how), end="")


def _captions(
    texts: tuple[str, ...], path: str | None, vocabulary: Vocabulary | None, problems: Problems
) -> list[tuple[str, Caption]]:
    """Each good caption, as it was typed and as it was parsed."""
    lines = [(f"caption {number}", text) for number, text in enumerate(texts, 1)]
    lines += [] if path is None else numbered_lines(path)
    if not lines:
        raise InputError("give at least one caption, as an argument or with --captions")
    captions = []
    for place, text in lines:
        try:
            with located(place):
                captions.append((text, pyshape.parse(require_text(text), vocabulary=vocabulary)))
        except InputError as error:
            problems.report(error)
    return captions


@click.command("render")
@click.argument("path", metavar="WORLD")
@click.option("-o", "--output", required=True, metavar="FILE", help="A .png or .svg to write.")
@options.only_world
@options.size
@options.images
@options.overwrite
@options.vocabulary
def render_command(
    path: str,
    output: str,
    only: int | None,
    size: int,
    images: Path | None,
    overwrite: bool,
    vocabulary: Vocabulary | None,
) -> None:
    """Draw a world, or a contact sheet of all the worlds in a file.

    \b
    Example:
      pyshape render examples/world.json -o out/world.png --size 512
    """
    picture = Picture(output, size, overwrite, images)
    problems = Problems()
    picture.save([marked(world) for _, world in good_worlds(path, only, vocabulary, problems)])
    problems.exit_if_any()
