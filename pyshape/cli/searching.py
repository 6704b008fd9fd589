"""generate and enumerate."""

import re
import sys
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, get_args

import click
from click.core import ParameterSource

import pyshape
from pyshape.cli import options
from pyshape.cli.output import Picture, note, print_json, print_world, progress
from pyshape.domains.boxes.sampling import LayoutName
from pyshape.domains.loading import world_from_dict
from pyshape.domains.shapes.drawing.figure import Figure
from pyshape.domains.shapes.drawing.pictures import ON_SHEET
from pyshape.domains.shapes.nlvr_format import KEY as NLVR_KEY
from pyshape.domains.shapes.picture_folder import require_folder, save_folder
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import Verdict
from pyshape.errors import GaveUp, Impossible, InputError
from pyshape.evaluation.arguments import semantics_of
from pyshape.files import display_name, located, read_records
from pyshape.scene.domain import Scene
from pyshape.scene.vocabulary import Vocabulary
from pyshape.search.arguments import deadline_after, has_geometry
from pyshape.search.bounds import objects_needed
from pyshape.search.enumeration import USUAL_OBJECTS
from pyshape.search.query import Query
from pyshape.search.shapes.counterexamples import STRICT_READING, only_everyday_allows
from pyshape.search.shapes.given_objects import read_pins, split_listed
from pyshape.search.shapes.query import WorldQuery


def _sizes(_context: object, _option: object, text: str | None) -> list[float] | None:
    try:
        return None if text is None else [float(end) for end in re.split(r"-|,|\.\.", text)]
    except ValueError:
        raise InputError(f"--sizes: expected a range such as 0.1-0.25, got {text!r}") from None


_given = click.option(
    "--given", metavar="FILE", help="A world whose objects, or some of their fields, stay."
)


def _switch(name: str, what: str) -> Callable[[options.Command], options.Command]:
    return click.option(f"--{name}/--no-{name}", default=None, help=f"Whether {what}.")


@click.command("generate")
@options.world_constraints(objects="3-10")
@click.option(
    "--only",
    is_flag=True,
    help="Draw what the text names and nothing else, tidily, in the everyday reading.",
)
@click.option("-n", default=1, show_default=True, help="How many worlds.")
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="A folder for the worlds and their pictures, or one .png or .svg.",
)
@_given
@click.option(
    "--layout",
    type=click.Choice(get_args(LayoutName), case_sensitive=False),
    help="Scatter the objects in boxes, or pile them into towers.",
)
@click.option(
    "--boxes", type=int, metavar="N", help="How many boxes, from 1 to 6; 3 if they will do."
)
@options.style
@click.option("--background", metavar="COLOR", help="The colour behind the objects.")
@click.option(
    "--sizes", callback=_sizes, metavar="LOW-HIGH", help="The widths, as shares of the picture."
)
@_switch("rotation", "objects are turned")
@_switch("shading", "colours come in shades")
@_switch("overlap", "objects may touch and overlap")
@_switch("clipping", "the frame may cut objects")
@options.seed
@options.time_limit
@options.size
@options.overwrite
@options.semantics
def generate_command(
    output: str | None, given: str | None, size: int, overwrite: bool, as_json: bool, **request: Any
) -> None:
    """Make worlds in which the captions are true, false or ambiguous.

    Without --time-limit, it gives up after 30 seconds with no new world.

    \b
    Example:
      pyshape generate --only "a triangle on top of a square" -o house.png
      pyshape generate "most squares are red" --false "there is a circle" -n 9 -o out/squares
    """
    picture = None
    if output is not None and output.lower().endswith((".png", ".svg")):
        picture = Picture(output, size, overwrite)
        has_geometry(semantics_of(request["vocabulary"]), picture=picture)
        if request["n"] > ON_SHEET:
            raise InputError(f"-n: one picture shows up to {ON_SHEET} worlds; give -o a folder")
    elif output is not None:
        require_folder(output, size, overwrite)
    request = _as_typed(request, given)
    if not _is_default("size"):
        has_geometry(semantics_of(request["vocabulary"]), size=size)
    found: list[Any] = []

    def take(world: Scene) -> None:
        found.append(world)
        if as_json or output is None:
            _print(world, len(found) - 1, as_json)
        update(len(found))

    def keep() -> None:
        if output is not None and found:
            if picture:
                picture.save([Figure(world) for world in found])
            else:
                with progress("pictures", len(found)) as drawn:
                    save_folder(found, output, size, overwrite, drawn)
            note(f"wrote {len(found):,} of {request['n']:,} worlds to {output}")

    try:
        with progress("worlds", request["n"]) as update:
            pyshape.generate(**request, on_world=take)
    except (GaveUp, KeyboardInterrupt):
        keep()
        raise
    except Impossible as error:
        keep()
        _note_undefined_words(error.conflict, request["vocabulary"] or BUILT_IN)
        raise
    keep()


def _is_default(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.DEFAULT


def _as_typed(request: dict[str, Any], given: str | None) -> dict[str, Any]:
    """Without the defaults that --help shows, since those depend on the domain."""
    shown = request.keys() & {"objects", "grid", "sizes", "shades"}
    request = request | {option: None for option in shown if _is_default(option)}
    if given is not None:
        request["given"] = _read_given(given, request["vocabulary"] or BUILT_IN)
    return request


def _note_undefined_words(conflict: Sequence[str], vocabulary: Vocabulary) -> None:
    """Words such as "arrow" are read, so that a model's use of them is false, but name nothing."""
    said = set(re.findall(r"\w+", " ".join(conflict)))
    for name, word in vocabulary.words.items():
        if not word.options and not said.isdisjoint(word.phrases + word.plurals):
            note(f"warning: {name!r} fits no object, unless a --vocabulary defines it")


def _print(world: Scene, index: int, as_json: bool) -> None:
    if as_json:
        print_json(world.to_dict())
    else:
        print_world(world, f"world {index}")
    sys.stdout.flush()


def _read_given(path: str, vocabulary: Vocabulary) -> Any:
    """One world, or the objects of one as a list or as lines."""
    records = [record for _, record in read_records(path)]
    for record in records:
        if isinstance(record, InputError):
            raise record
    with located(display_name(path)):
        if not records:
            raise InputError("it holds no world")
        worlds = [
            r
            for r in records
            if isinstance(r, dict) and {"objects", "entities", NLVR_KEY} & set(map(str.lower, r))
        ]
        if worlds and len(records) > 1:
            raise InputError("it holds several worlds; --given takes one")
        given = worlds[0] if worlds else records
        if not has_geometry(semantics_of(vocabulary)):
            return world_from_dict(given if worlds else {"objects": given}, vocabulary=vocabulary)
        read_pins(
            split_listed(given, vocabulary)[0], vocabulary
        )  # so that a mistake names the file
    return given


def _grid(_context: object, _option: object, text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX\u00d7]\s*([0-9]{1,9})\s*", text)
    if not sides:
        raise InputError(f"--grid: expected COLSxROWS, such as 3x2, got {text!r}")
    return int(sides[1]), int(sides[2])


def _numbers(_context: object, option: click.Parameter, text: str) -> list[float]:
    try:
        return [float(item) for item in text.split(",")]
    except ValueError:
        raise InputError(
            f"--{option.name}: expected numbers such as 0.1,0.2, got {text!r}"
        ) from None


@click.command("enumerate")
@options.world_constraints(objects="0-3")
@click.option(
    "--grid",
    default="3x3",
    show_default=True,
    callback=_grid,
    metavar="COLSxROWS",
    help="Objects stand at the centres of these cells.",
)
@click.option(
    "--sizes",
    default="0.15",
    show_default=True,
    callback=_numbers,
    metavar="A,B",
    help="The widths allowed.",
)
@click.option(
    "--shades",
    default="0",
    show_default=True,
    callback=_numbers,
    metavar="A,B",
    help="The shades allowed.",
)
@_given
@click.option("--count", is_flag=True, help="Print only how many worlds there are.")
@click.option("--limit", type=int, help="Stop after this many worlds.")
@options.time_limit
@options.picture
@options.semantics
def enumerate_command(
    count: bool,
    limit: int | None,
    given: str | None,
    picture: Picture | None,
    as_json: bool,
    **request: Any,
) -> None:
    """List or count every world in which the captions have these verdicts.

    Shapes stand on a grid, and --picture draws a contact sheet of the first 100.

    \b
    Example:
      pyshape enumerate "a square is above a circle" --grid 2x2 --objects 2 --colors red --count
    """
    request = _as_typed(request, given)
    has_geometry(semantics_of(request["vocabulary"]), picture=picture)
    if count:
        if limit is not None or picture is not None:
            raise InputError("--count counts all worlds, so it takes no --limit or --picture")
        total = pyshape.count_worlds(**request)
        digits = f"{Decimal(total):f}"  # an int refuses to print thousands of them
        print(f'{{"count": {digits}}}' if as_json else digits)
        if not total:
            _note_why_none(request)
        return
    first: list[World] = []
    try:
        with progress("worlds", limit) as update:
            for index, world in enumerate(pyshape.enumerate_worlds(**request, limit=limit)):
                _print(world, index, as_json)
                first += [world] if index < ON_SHEET else []
                update(index + 1)
    finally:
        if picture:
            picture.save([Figure(world) for world in first])
    if not first and limit != 0:
        _note_why_none(request)


def _note_why_none(request: dict[str, Any]) -> None:
    verdicts = [request[verdict] for verdict in Verdict]
    semantics = semantics_of(request["vocabulary"], request["margins"], request["reading"])
    kind = WorldQuery if has_geometry(semantics) else Query
    query = kind.of(semantics, verdicts, request["objects"] or USUAL_OBJECTS)
    reason = "no world of this domain has these verdicts"
    deadline = deadline_after(request["time_limit"])
    if isinstance(query, WorldQuery) and only_everyday_allows(query, deadline):
        reason += f": {STRICT_READING}"
    elif "given" not in request and objects_needed(query) > query.most:
        reason += f"; the captions may need more than {query.restrictions()['objects']}"
    note(reason)
