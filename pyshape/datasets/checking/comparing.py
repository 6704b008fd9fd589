"""Grades several models on one dataset, beside chance and the best blind baseline."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pyshape.datasets.checking import comparison_page, tables
from pyshape.datasets.checking.grading import THRESHOLD, Grader, graders_for
from pyshape.datasets.checking.predictions import Columns, Predictions
from pyshape.datasets.checking.tables import ALL, Line
from pyshape.datasets.checking.yardsticks import GradedRow, Yardsticks
from pyshape.datasets.estimates import Estimate, Tally, estimates_of_parts, paired_difference
from pyshape.datasets.storing.reading import StoredDataset
from pyshape.errors import InputError
from pyshape.files import PathLike, write_file

_GROUP_SCORES = ("pair", "text", "image", "group")


@dataclass
class Comparison:
    """`results` has, for each model, what `grade` gives and its `model` and `chance`.

    All but the first have `versus`: the paired difference from the first, on the rows of both.
    """

    results: list[dict[str, Any]]
    _lines: list[Line] = field(repr=False)
    _page: comparison_page.Page = field(repr=False)

    def __str__(self) -> str:
        return tables.as_text(self._lines, self._models)

    @property
    def _models(self) -> list[str]:
        return [result["model"] for result in self.results]

    def save_table(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write the table, as the name ends: in .csv, .md or .tex."""
        write_file(path, tables.writer_for(path)(self._lines, self._models).encode(), overwrite)

    def save_html(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write one page with charts, and the pictures that a model got wrong."""
        write_file(path, self._page.written(self._lines), overwrite)


def compare(
    folder: PathLike,
    models: Predictions | Sequence[PathLike] | Mapping[str, Predictions],
    *,
    threshold: float = THRESHOLD,
    split: str | None = None,
    index_column: str | None = None,
    prediction_column: str | None = None,
) -> Comparison:
    """Grade several models. The other arguments are those of `grade`.

    Args:
        folder: one of pyshape's datasets, or a ShapeWorld folder.
        models: a list of files, each named by its stem; a mapping from names to predictions; or
            predictions with a `model` column.
    """
    stored, graders = StoredDataset(folder), dict[str, Grader]()
    for name, predictions in _named(models):
        columns = Columns(index_column, prediction_column)
        found = graders_for(stored, predictions, columns, split, threshold)
        for own, grader in found.items():
            own = own or name or "model"
            own = f"{name}: {own}" if own in graders and name != own else own
            if graders.setdefault(own, grader) is not grader:
                raise InputError(f"{own!r} is given twice")
    results: list[dict[str, Any]] = [
        {"model": name} | grader.graded_result() for name, grader in graders.items()
    ]
    rewards = [{at: own[0] for at, own in each.outcomes.items()} for each in graders.values()]
    yardsticks = Yardsticks(stored, set().union(*rewards))
    parts = _parts(yardsticks.rows, rewards, yardsticks)
    for at, result in enumerate(results):
        _complete(result, at, parts)
    lines = [line._replace(scores=_scores_as_graded(line, results)) for line in parts]
    for name in (name for name in _GROUP_SCORES if all(name in each for each in results)):
        scores = [Estimate(**each[name]) for each in results]
        lines.append(Line(name, "score", scores[0].rows, None, None, scores, [None] * len(scores)))
    return Comparison(results, lines, comparison_page.Page(stored, graders, results))


def _named(models: Any) -> Iterable[tuple[str, Predictions]]:
    if isinstance(models, Mapping):
        return ((str(name), each) for name, each in models.items())
    models = [models] if isinstance(models, (str, os.PathLike)) else models
    if not (isinstance(models, (list, tuple)) and models):
        return [("", models)]
    if not all(isinstance(each, (str, os.PathLike)) for each in models):
        return [("", models)]
    stems = Counter(Path(each).stem for each in models)
    return [(Path(p).stem if stems[Path(p).stem] == 1 else str(p), p) for p in models]


def _parts(
    rows: Sequence[GradedRow], rewards: list[dict[int, float]], yardsticks: Yardsticks
) -> list[Line]:
    """A line for all the rows, and one for each construct, type of answer and size of world."""
    parts: dict[str, dict[str, list[GradedRow]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for kind, name in ((ALL, ALL), *row.parts):
            parts[kind][name].append(row)
    lines = []
    for kind, named in parts.items():
        tallies = ({name: _tally(some, own) for name, some in named.items()} for own in rewards)
        scores = [estimates_of_parts({n: t for n, t in own.items() if t}) for own in tallies]
        for name in sorted(named, key=lambda name: (len(name) * name[0].isdigit(), name)):
            some = named[name]
            differences = (_tally(some, own, rewards[0]) for own in rewards[1:])
            versus = [None, *(paired_difference(each) if each else None for each in differences)]
            chance, blind = yardsticks.chance(some), yardsticks.best_blind(some)
            own = [each.get(name) for each in scores]
            lines.append(Line(name, kind, len(some), chance, blind, own, versus))
    return lines


def _tally(
    rows: Iterable[GradedRow], rewards: dict[int, float], less: dict[int, float] | None = None
) -> Tally:
    tally = Tally()
    for row in rows:
        if row.number in rewards and (less is None or row.number in less):
            tally.add(rewards[row.number] - (less[row.number] if less else 0), row.search)
    return tally


def _complete(result: dict[str, Any], at: int, lines: list[Line]) -> None:
    whole, constructs = lines[0], [line for line in lines if line.kind == "construct"]
    result["chance"] = whole.chance
    result["best_blind"] = whole.blind and whole.blind._asdict()
    result["chance_by_construct"] = {line.name: line.chance for line in constructs}
    if at:
        versus = {line.name: line.versus[at] for line in (whole, *constructs)}
        plain = {name: each and each._asdict() for name, each in versus.items()}
        result["versus"], result["versus_by_construct"] = plain.pop(ALL), plain


def _scores_as_graded(line: Line, results: list[dict[str, Any]]) -> Sequence[Estimate | None]:
    """The interval of all rows is narrower where the constructs have fixed shares."""
    return [Estimate(**each["accuracy"]) for each in results] if line.kind == ALL else line.scores
