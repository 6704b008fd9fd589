"""score."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

import pyshape
from pyshape.cli import options
from pyshape.cli.output import Problems, counted, note, one_line, print_json, progress
from pyshape.english import Caption
from pyshape.errors import InputError
from pyshape.files import require_free, write_file
from pyshape.scoring.lookup import IMAGE_KEYS, world_index
from pyshape.scoring.marks import marked
from pyshape.scoring.nlvr import is_nlvr
from pyshape.scoring.rows import INVALID, UNPARSED, Columns, measures
from pyshape.scoring.scores import Scored, Scores, in_detail
from pyshape.scoring.truth_values import label_verdict

_COLORS = {"false": "red", "ambiguous": "yellow", "unread": "bright_black"}


@click.command("score")
@click.argument("pairs", metavar="PAIRS")
@click.option("-o", "--output", metavar="FILE", help="Write a report as one .html page.")
@click.option(
    "--worlds", metavar="PATH", help="The file of worlds, or folder of pictures, that rows name."
)
@click.option("--caption-column", metavar="NAME", help="The texts' column.  [default: caption]")
@click.option("--world-column", metavar="NAME", help="The worlds' column.  [default: world]")
@click.option("--label-column", metavar="NAME", help="The labels' column.  [default: label]")
@click.option("--explain", is_flag=True, help="Say why each row has its verdict.")
@click.option("--workers", default=1, metavar="N", help="Judge the rows in N processes.")
@options.images
@options.overwrite
@options.everyday_semantics
def score_command(
    pairs: str,
    output: str | None,
    worlds: str | None,
    caption_column: str | None,
    world_column: str | None,
    label_column: str | None,
    explain: bool,
    images: Path | None,
    overwrite: bool,
    as_json: bool,
    **semantics: Any,
) -> None:
    """Check captions and descriptions against their worlds, and end with a summary.

    PAIRS is JSON Lines, CSV, TSV or Parquet whose rows have a "caption" and a "world", inline or
    as a path, and perhaps a "label". With --worlds, a row's "world" is an index such as 2, or the
    picture that generate drew, such as world-2.png. PAIRS may also be a ShapeWorld dataset folder,
    and then the labels that differ are listed.

    CLEVR's scenes and detections are found by "image_index", "image_id" or "file_name". Rows with
    a "question" and no caption are answered, and compared with their "answer".

    Rows that pyshape or ShapeWorld labelled keep their reading, unless --reading is given.
    A file of NLVR is recognised, and ends with its accuracy and consistency.

    \b
    Example:
      pyshape score examples/captions.jsonl -o report.html
    """
    columns, report = Columns.named(caption_column, world_column, label_column), None
    if output is not None:
        from pyshape.scoring.report import Report  # Pillow is slow to import

        if Path(output).suffix.lower() not in (".html", ".htm"):
            raise InputError(f"{output}: a report's name ends in .html; for rows, use --json")
        require_free(output, overwrite)
        report = Report(columns.caption, images)
    scores = pyshape.score(
        pairs,
        worlds=worlds,
        caption_column=caption_column,
        world_column=world_column,
        label_column=label_column,
        **semantics,
    )
    if not isinstance(scores, Scores):
        from pyshape.cli.answering import show_answers  # seldom needed

        show_answers(scores, Path(pairs).name, output, overwrite, as_json)
        return
    needs_worlds = False
    problems, only_differing = Problems(), Path(pairs).is_dir()
    with progress("rows") as update, closing(in_detail(scores)) as rows:
        for done, scored in enumerate(rows, 1):
            row = scored.row
            if row["verdict"] == INVALID:
                problems.report(row["error"])
                needs_worlds |= worlds is None and _names_world_by_index(row, columns)
            if explain and (why := _explanation(scored)):
                row["explanation"] = why
            if report:
                report.add(scored)
            if as_json:
                print_json(row)
            elif row["verdict"] != INVALID and (row.get("differs", True) or not only_differing):
                click.echo("\n".join(_lines(scored)))
            update(done)
    summary = scores.summary()
    note(_summary(summary))
    if needs_worlds:
        note("to name a world by its index or its picture, add --worlds with the file of worlds")
    if report and output:
        page = report.page(Path(pairs).name, summary)
        write_file(output, page, overwrite)
        note(f"wrote {output}")
    problems.exit_if_any()


def _names_world_by_index(row: dict[str, Any], columns: Columns) -> bool:
    names = (value for key, value in row.items() if key.strip().lower() == columns.world.lower())
    is_of_images = not row.keys().isdisjoint(("questions", "annotations", *IMAGE_KEYS))
    return is_of_images or any(world_index(name) is not None for name in names)


def _explanation(scored: Scored) -> str:
    if not (root := scored.description and scored.description.root):
        return ""
    vocabulary, margins, reading, *_ = scored.semantics
    caption = Caption(root, vocabulary)
    return pyshape.explain(caption, scored.world, margins=margins, reading=reading).summary


def _lines(scored: Scored) -> Iterator[str]:
    """A single claim needs no marks and no measures: its verdict says it all."""
    row, description, judgement = scored.row, scored.description, scored.judgement
    assert description and judgement
    is_plain = len(row["claims"]) + len(row["unread"]) <= 1
    pieces = [(description.text, "")] if is_plain else marked(description, judgement)
    line = f"{row['verdict']:<9}  {''.join(_shown(*piece) for piece in pieces).strip()}"
    if row["verdict"] == UNPARSED and is_plain:
        line += f"  [{one_line(row['error'].splitlines()[0])}]"
    elif row.get("differs") is True:
        instance = f"instance {one_line(row['instance'])} is " if "instance" in row else ""
        line += f"  [{instance}labelled {label_verdict(scored.label)}]"
    yield line
    notes = [
        f"{each['text']!r} is read as {each['meant']!r}" for each in row.get("corrections", ())
    ]
    if (len(description.sentences) > 1 or len(row["claims"]) > 2) and not is_nlvr(row):
        notes.append(measures(row))
    notes += [
        f"{key}: {', '.join(row[key])}"
        for key in ("invented", "omitted")
        if judgement.inventory and row[key]
    ]
    if "explanation" in row:
        notes.insert(0, row["explanation"])
    if notes:
        yield f"{'':<9}  {'; '.join(notes)}"


def _shown(text: str, mark: str) -> str:
    text = re.sub(" +", " ", one_line(text))
    return click.style(f"[{mark}: {text}]", fg=_COLORS[mark]) if mark else text


def _summary(counts: dict[str, Any]) -> str:
    rows = counts["rows"]
    kinds = ["parsed", "true", "false", "ambiguous"] + [INVALID] * bool(counts[INVALID])
    shares = [f"{kind} {counts[kind]:,} ({counts[kind] / max(rows, 1):.1%})" for kind in kinds]
    lines = [f"{counted(rows, 'rows')}: {', '.join(shares)}"]
    lines.append(
        f"{counted(counts['sentences'], 'sentences')}: "
        f"grammaticality {counts['grammaticality']:.1%}, "
        f"truthfulness {counts['truthfulness']:.1%}, "
        f"diversity {counted(counts['diversity'], 'constructions')} "
        f"using {counted(len(counts['constructs']), 'constructs')}"
    )
    claims = sum(sum(verdicts.values()) for verdicts in counts["claims"].values())
    lines.append(f"{counted(claims, 'claims')}: mean {measures(counts)}")
    if "invented" in counts:
        lines.append(
            f"invented: {counts['invented']:.1%} of the kinds named, in "
            f"{counts['texts_inventing']:.1%} of the texts; "
            f"omitted: {counts['omitted']:.1%} of the kinds there"
        )
    if readings := counts["readings"]:
        each = (f"{name} for {counted(rows, 'rows')}" for name, rows in readings.items())
        lines.append(f"reading: {', '.join(each if len(readings) > 1 else readings)}")
    if counts["labelled"]:
        lines.append(f"{counts['differing']:,} of {counts['labelled']:,} labels differ")
    if counts["unreadable_labels"]:
        lines.append(f"labels that could not be read: {counts['unreadable_labels']:,}")
    if "consistency" in counts:
        names = ("accuracy", "answered", "accuracy_of_answered", "consistency")
        known = (name for name in names if counts[name] is not None)
        lines.append("NLVR: " + ", ".join(f"{n.replace('_', ' ')} {counts[n]:.1%}" for n in known))
    return "\n".join(lines)
