"""Options that mean the same in every command."""

import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

import pyshape
from pyshape.cli.output import Picture
from pyshape.domains.shapes.margins import NAMES, margins_from
from pyshape.engine.semantics import Reading
from pyshape.errors import InputError, unknown

Command = Callable[..., Any]


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def vocabulary(command: Command) -> Command:
    @click.option(
        "--vocabulary",
        metavar="FILE",
        help='A TOML file of your own words, or a built-in set, such as "nlvr".',
    )
    @click.option("--rules", multiple=True, metavar="FILE", help="A .lp file of your own rules.")
    @wraps(command)
    def with_vocabulary(vocabulary: str | None, rules: tuple[str, ...], **arguments: Any) -> Any:
        is_extended = vocabulary is not None or rules
        loaded = pyshape.load_vocabulary(vocabulary, rules=rules) if is_extended else None
        if settings := arguments.get("margins"):  # they add to the vocabulary's own
            arguments["margins"] = margins_from([*(loaded.margins if loaded else ()), *settings])
        return command(vocabulary=loaded, **arguments)

    return with_vocabulary


def _margins(_context: object, _option: object, settings: tuple[str, ...]) -> Any:
    values = {}
    for setting in settings:
        name, _, value = (part.strip() for part in setting.lower().partition("="))
        if name not in NAMES:
            raise unknown("margin", name, NAMES)
        try:
            values[name] = float(value)
        except ValueError:
            raise InputError(f"--margin: expected {name}=NUMBER, got {setting!r}") from None
    return list(values.items()) or None


def _count_range(_context: object, _option: object, text: str) -> tuple[int, int]:
    ends = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:-|\.\.)\s*([0-9]{1,9})\s*)?", text)
    if not ends:
        raise InputError(f"--objects: expected a count or a range such as 3-10, got {text!r}")
    return int(ends[1]), int(ends[2] or ends[1])


def comma_list(_context: object, _option: object, text: str | None) -> list[str] | None:
    return None if text is None else [item for item in map(str.strip, text.split(",")) if item]


margins = click.option(
    "--margin",
    "margins",
    multiple=True,
    callback=_margins,
    metavar="NAME=VALUE",
    help=f"Set a margin, such as {', '.join(NAMES[:5])}. Repeatable.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")


def _reading(default: str) -> Callable[[Command], Command]:
    return click.option(
        "--reading",
        type=click.Choice(get_args(Reading), case_sensitive=False),
        help=f"Judge by exact margins, or as an ordinary viewer would.  [default: {default}]",
    )


reading = _reading("strict")
everyday_reading = _reading("everyday")  # for text that people and models wrote
semantics = stacked(vocabulary, margins, reading, as_json)
everyday_semantics = stacked(vocabulary, margins, everyday_reading, as_json)
images = click.option(
    "--images",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="The photographs to draw detections over.  [default: beside their file]",
)
overwrite = click.option("--overwrite", is_flag=True, help="Replace output that exists.")
size = click.option(
    "--size", default=256, show_default=True, metavar="PX", help="Pixels across each world."
)
only_world = click.option(
    "--world", "only", type=int, metavar="INDEX", help="Use only this world of the file, from 0."
)
seed = click.option("--seed", default=0, show_default=True, help="The same seed, the same output.")
style = click.option(
    "--style",
    default="shapeworld",
    show_default=True,
    metavar="NAME",
    help='Or "clear": shapes whole and apart, and differences plain to the eye.',
)
time_limit = click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Give up after this long, and exit 4."
)


def picture(command: Command) -> Command:
    """The command gets one argument for these options: a Picture, or None."""

    @click.option("--picture", metavar="FILE", help="Also draw the result, as .png or .svg.")
    @size
    @images
    @overwrite
    @wraps(command)
    def with_picture(
        picture: str | None, size: int, images: Path | None, overwrite: bool, **arguments: Any
    ) -> Any:
        asked = None if picture is None else Picture(picture, size, overwrite, images)
        return command(picture=asked, **arguments)

    return with_picture


def world_constraints(objects: str) -> Callable[[Command], Command]:
    """The verdicts, object counts and labels that the worlds of a search must have."""
    return stacked(
        click.argument("true", metavar="[CAPTION]...", nargs=-1),
        click.option(
            "--false", multiple=True, metavar="CAPTION", help="Must be false. Repeatable."
        ),
        click.option(
            "--ambiguous", multiple=True, metavar="CAPTION", help="Must be ambiguous. Repeatable."
        ),
        click.option(
            "--objects",
            default=objects,
            show_default=True,
            callback=_count_range,
            metavar="LOW-HIGH",
            help="How many objects a world has.",
        ),
        click.option("--shapes", callback=comma_list, metavar="A,B", help="The shapes allowed."),
        click.option("--colors", callback=comma_list, metavar="A,B", help="The colours allowed."),
    )
