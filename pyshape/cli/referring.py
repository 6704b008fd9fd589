"""groups, perspectives, refer and resolve."""

from dataclasses import asdict
from typing import Any

import click

import pyshape
from pyshape.cli import options
from pyshape.cli.inputs import good_worlds, one_world
from pyshape.cli.output import Picture, Problems, note, one_line, print_json
from pyshape.domains.shapes.drawing.figure import figure_of, marked
from pyshape.domains.shapes.world import require_shapes
from pyshape.errors import InputError
from pyshape.grouping.gatt import METHODS
from pyshape.referring.referring import METHODS as REFERRING_METHODS
from pyshape.referring.shape_groups import DIMENSIONS, grouped_figure
from pyshape.referring.shapes_wording import KINDS
from pyshape.referring.wordnet import INSTALL, installed_wordnet
from pyshape.scene.vocabulary import Vocabulary

_similarity = click.option(
    "--similarity",
    metavar="SOURCE",
    help='"wordnet", a WordNet folder, Lin\'s thesaurus or a CSV table.',
)


@click.command("groups")
@click.argument("path", metavar="WORLD")
@options.only_world
@click.option(
    "--method",
    type=click.Choice([*METHODS, "gaps"], case_sensitive=False),
    help="[default: refined for positions, else published]",
)
@click.option(
    "--dimensions",
    default="x,y",
    show_default=True,
    callback=options.comma_list,
    metavar="A,B",
    help=f"Any of {', '.join(DIMENSIONS)}.",
)
@options.picture
@options.vocabulary
@options.as_json
def groups_command(
    path: str,
    only: int | None,
    picture: Picture | None,
    vocabulary: Vocabulary | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Find the groups that the objects of each world form.

    \b
    Example:
      pyshape groups examples/groups.json --picture out/groups.png
    """
    problems, figures = Problems(), []
    for index, world in good_worlds(path, only, vocabulary, problems):
        require_shapes(world, "be grouped")
        if world.boxes:
            problems.report(f"world {index}: groups cannot take a world with boxes")
            continue
        found = pyshape.groups(world, **how)
        if as_json:
            print_json({"world": index} | asdict(found))
        else:
            print(f"world {index}:", *(list(group) for group in found.groups))
        if picture:
            figures.append(grouped_figure(world, found))
    if picture:
        picture.save(figures)
    problems.exit_if_any()


@click.command("perspectives")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@_similarity
@options.as_json
def perspectives_command(words: tuple[str, ...], similarity: str | None, as_json: bool) -> None:
    """Cluster words by their Lin similarity.

    \b
    Example:
      pyshape perspectives red blue green square circle triangle
    """
    found = pyshape.perspectives(words, similarity=similarity)
    _name_unknown(found.unknown, similarity)
    if as_json:
        print_json(asdict(found))
    else:
        for group in found.groups:
            print(one_line(", ".join(group)))


def _name_unknown(words: tuple[str, ...], similarity: str | None) -> None:
    if words:
        hint = "" if similarity or installed_wordnet() else f". To know more words, {INSTALL}"
        note(one_line(f"no similarity is known for {', '.join(words)}; each stays alone{hint}"))


@click.command("refer", context_settings={"ignore_unknown_options": True})
@click.argument("path", metavar="WORLD")
@click.argument("targets", metavar="INDEX...", nargs=-1, required=True)
@options.only_world
@click.option("--table", is_flag=True, help="The file is a table of entities, as a .csv always is.")
@click.option(
    "--method",
    type=click.Choice(REFERRING_METHODS, case_sensitive=False),
    default="shortest",
    show_default=True,
    help="The fewest words, or Dale and Reiter's algorithm, which is closer to what people say.",
)
@click.option("--noun", metavar="COLUMN", help="A table's nouns. [default: type, kind or noun]")
@click.option("--alternatives", default=0, metavar="N", help="Also list up to N other phrases.")
@click.option(
    "--prefer",
    default="",
    callback=options.comma_list,
    metavar="A,B",
    help=f"Attributes to try first: {', '.join(KINDS)}; your own; or a table's columns.",
)
@click.option("--used", multiple=True, metavar="PHRASE", help="Keep its perspective. Repeatable.")
@_similarity
@options.time_limit
@options.picture
@options.semantics
def refer_command(
    path: str,
    targets: tuple[str, ...],
    only: int | None,
    table: bool,
    picture: Picture | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Give a phrase that picks out these objects, or these entities of a table.

    \b
    Example:
      pyshape refer examples/groups.json 0 --alternatives 3
    """
    if table or path.lower().endswith((".csv", ".tsv")):
        if picture:
            raise InputError("--picture: a table has no picture")
        found = pyshape.refer(targets, path, **how)
    else:
        world = _one_scene(path, only, picture, how["vocabulary"])
        indices: list[Any] = [int(t) if t.isdecimal() and len(t) < 10 else t for t in targets]
        found = pyshape.refer(indices, world, **how)
        if picture:
            picture.save([marked(world, indices)])
    _name_unknown(found.unknown, how["similarity"])
    if not found.minimal and how["method"] == "shortest":
        note("the search ended at a limit, so a shorter phrase may exist")
    if as_json:
        print_json({key: value for key, value in asdict(found).items() if key != "unknown"})
    else:
        print(*map(one_line, (found.phrase, *found.alternatives)), sep="\n")


@click.command("resolve")
@click.argument("path", metavar="WORLD")
@click.argument("phrase")
@options.only_world
@options.picture
@options.semantics
def resolve_command(
    path: str, phrase: str, only: int | None, picture: Picture | None, as_json: bool, **how: Any
) -> None:
    """List the objects that a phrase picks, and those that it leaves undecided.

    \b
    Example:
      pyshape resolve examples/groups.json "the red square in the group in the top left corner"
    """
    world = _one_scene(path, only, picture, how["vocabulary"])
    found = pyshape.resolve(phrase, world, **how)
    if as_json:
        print_json(asdict(found))
    else:
        print("objects:", ", ".join(map(str, found.objects)) or "none")
        if found.undecided:
            print("undecided:", ", ".join(map(str, found.undecided)))
            print(*(f"  ? {reason}" for reason in found.reasons), sep="\n")
    if picture:
        picture.save([marked(world, found.objects, found.undecided)])


def _one_scene(path: str, only: int | None, picture: Picture | None, vocabulary: Any) -> Any:
    scene = one_world(path, only, vocabulary)
    if picture and not figure_of(scene):
        raise InputError("--picture: this scene has no places, so it cannot be drawn")
    return scene
