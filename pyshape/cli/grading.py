"""grade."""

from typing import Any

import click

import pyshape
from pyshape.cli import options
from pyshape.cli.output import note, print_json
from pyshape.datasets.checking.tables import writer_for
from pyshape.datasets.estimates import Estimate
from pyshape.errors import InputError
from pyshape.files import require_free


@click.command("grade")
@click.argument("folder", metavar="DIR")
@click.argument("predictions", metavar="FILE...", nargs=-1, required=True)
@click.option("--table", metavar="FILE", help="Write the table as .csv, .md or .tex.")
@click.option("-o", "--output", metavar="FILE", help="Write charts and mistakes as an .html page.")
@options.overwrite
@click.option("--threshold", default=0.5, show_default=True, help="A higher score means true.")
@click.option(
    "--split",
    metavar="NAME",
    help='The split whose rows the replies count from 0, or "all" for the dataset\'s own indices.',
)
@click.option("--index-column", metavar="NAME", help="The column with each row's index.")
@click.option("--prediction-column", metavar="NAME", help="The column with what the model said.")
@options.as_json
def grade_command(
    folder: str,
    predictions: tuple[str, ...],
    table: str | None,
    output: str | None,
    overwrite: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Score the replies of one model or several on a dataset.

    Each FILE is JSON Lines or CSV, with each row's "index" or "file_name", and what the model
    said as "prediction", "reply", "response", "output" or "completion". It may also hold the
    results of an OpenAI or Anthropic batch, whose "custom_id" is the index, or of a transformers
    pipeline. Several files, or one with a "model" column, are compared with the first.

    \b
    Example:
      pyshape grade out/relational examples/predictions.csv
    """
    if table:
        writer_for(table)
    if output and not output.lower().endswith((".html", ".htm")):
        raise InputError(f"{output}: a page's name must end in .html")
    for path in filter(None, (table, output)):
        require_free(path, overwrite)
    comparison = pyshape.compare(folder, predictions, **settings)
    if not as_json:
        print(comparison)
    for result in comparison.results:
        if as_json:
            print_json(result)
        else:
            _note_gaps(result)
    for name, save in ((table, comparison.save_table), (output, comparison.save_html)):
        if name:
            save(name, overwrite=overwrite)
            note(f"wrote {name}")


def _note_gaps(result: dict[str, Any]) -> None:
    model, rows = result["model"], result["accuracy"]["rows"]
    if unreadable := result["unreadable"]:
        print(f"{model}: {unreadable:,} of {rows:,} replies are unreadable, and count as wrong")
    if missing := result["missing"]:
        print(
            f"{model}: {missing:,} rows of its splits have no prediction, and are left out; "
            f"with those as wrong, the accuracy is {Estimate(**result['accuracy_of_all'])}"
        )
