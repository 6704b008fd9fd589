"""The table that compares models: for a terminal, and as CSV, Markdown or LaTeX."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pyshape.datasets.checking.yardsticks import Blind
from pyshape.datasets.estimates import Estimate
from pyshape.errors import InputError
from pyshape.files import PathLike

ALL = "all"
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
_LATEX |= {sign: f"\\{sign}" for sign in "&%$#_{}"}


class Line(NamedTuple):
    name: str
    kind: str  # "all", "construct", "answer type", "objects" or "score"
    rows: int
    chance: float | None
    blind: Blind | None
    scores: Sequence[Estimate | None]  # for each model
    versus: Sequence[Estimate | None]  # its paired difference from the first

    @property
    def title(self) -> str:
        forms = {"answer type": "{} answers", "objects": "{} objects", "score": "{} score"}
        return forms.get(self.kind, "{}").format(self.name)


def _figures(line: Line) -> list[Estimate | None]:
    return [*line.scores, *line.versus[1:]]


def _figure_names(models: Sequence[str]) -> list[str]:
    models = [" ".join(name.split()) for name in models]
    return [*models, *(f"{name} minus {models[0]}" for name in models[1:])]


def _listed(lines: Sequence[Line]) -> Iterator[Line]:
    return (line for line in lines if line.kind != "objects")  # the page has those


def _cells(lines: Sequence[Line], models: Sequence[str]) -> list[list[str]]:
    def percent(value: float | None) -> str:
        return "" if value is None else f"{100 * value:.1f}"

    def interval(each: Estimate | None, rows: int) -> str:
        if not each:
            return "no rows"
        fewer = f" of {each.rows:,}" if each.rows != rows else ""
        return "{} ({} to {})".format(*map(percent, each[:3])) + fewer

    table = [["accuracy, %", "rows", "chance", "best blind", *_figure_names(models)]]
    for line in _listed(lines):
        yardsticks = percent(line.chance), percent(line.blind.value if line.blind else None)
        table.append(
            [
                line.title,
                f"{line.rows:,}",
                *yardsticks,
                *(interval(each, line.rows) for each in _figures(line)),
            ]
        )
    return table


def as_text(lines: Sequence[Line], models: Sequence[str]) -> str:
    table = _cells(lines, models)
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    padded = ([title.ljust(first), *map(str.rjust, rest, widths)] for title, *rest in table)
    return "\n".join(map("  ".join, padded))


def _as_markdown(lines: Sequence[Line], models: Sequence[str]) -> str:
    def escaped(cell: str) -> str:
        cell = cell.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return re.sub(r"([\\`*_\[\]|~$])", r"\\\1", cell)

    head, *body = (list(map(escaped, row)) for row in _cells(lines, models))
    rule = ["---", *["--:"] * (len(head) - 1)]
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, rule, *body))


def _as_latex(lines: Sequence[Line], models: Sequence[str]) -> str:
    table, escapes = _cells(lines, models), str.maketrans(_LATEX)
    head, *body = (" & ".join(cell.translate(escapes) for cell in row) + r" \\" for row in table)
    opening = rf"\begin{{tabular}}{{l{'r' * (len(table[0]) - 1)}}}"
    return "\n".join([opening, r"\hline", head, r"\hline", *body, r"\hline", "\\end{tabular}\n"])


def _as_csv(lines: Sequence[Line], models: Sequence[str]) -> str:
    def text(cell: str) -> str:
        return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell  # or it is a formula

    is_uneven = any(each and each.rows != line.rows for line in lines for each in line.scores)
    ends = ("", " low", " high", " rows")[: 3 + is_uneven]
    names = [text(name) + end for name in _figure_names(models) for end in ends]
    writer = csv.writer(file := io.StringIO(), lineterminator="\n")
    writer.writerow(["construct", "rows", "chance", "best blind", *names])
    for line in _listed(lines):
        numbers = [line.chance, line.blind.value if line.blind else None]
        for each in _figures(line):
            numbers += [*each[:3], each.rows][: len(ends)] if each else [None] * len(ends)
        writer.writerow([text(line.title), line.rows, *(n and round(n, 4) for n in numbers)])
    return file.getvalue()


def writer_for(path: PathLike) -> Callable[[Sequence[Line], Sequence[str]], str]:
    writers = {".csv": _as_csv, ".md": _as_markdown, ".tex": _as_latex}
    if (suffix := Path(path).suffix.lower()) not in writers:
        raise InputError(f"{path}: a table's name must end in .csv, .md or .tex")
    return writers[suffix]
