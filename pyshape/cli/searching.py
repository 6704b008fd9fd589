"""generate."""

import sys
from typing import Any

import click

import pyshape
from pyshape.cli import options
from pyshape.cli.output import note, print_json, print_world, progress
from pyshape.errors import GaveUp
from pyshape.world.folder import require_folder, save_folder
from pyshape.world.model import World


@click.command("generate")
@options.world_constraints(objects="3-10")
@click.option("-n", default=1, show_default=True, help="How many worlds.")
@click.option("-o", "--output", metavar="DIR", help="Write the worlds and their pictures here.")
@options.seed
@options.time_limit
@options.size
@options.overwrite
@options.semantics
def generate_command(
    output: str | None, size: int, overwrite: bool, as_json: bool, **request: Any
) -> None:
    """Make worlds in which the captions are true, false or ambiguous.

    Without --time-limit, it gives up after 30 seconds with no new world.

    \b
    Example:
      pyshape generate "most squares are red" --false "there is a circle" -n 9 -o out/squares
    """
    if output is not None:
        require_folder(output, size, overwrite)
    found: list[World] = []

    def take(world: World) -> None:
        found.append(world)
        if as_json:
            print_json(world.to_dict())
        elif output is None:
            print_world(world, f"world {len(found) - 1}")
        sys.stdout.flush()
        update(len(found))

    def keep() -> None:
        if output is not None and found:
            with progress("pictures", len(found)) as drawn:
                save_folder(found, output, size, overwrite, drawn)
            note(f"wrote {len(found):,} of {request['n']:,} worlds to {output}")

    try:
        with progress("worlds", request["n"]) as update:
            pyshape.generate(**request, on_world=take)
    except (GaveUp, KeyboardInterrupt):
        keep()
        raise
    keep()
