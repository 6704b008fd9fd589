"""Scores a model's predictions against a dataset's labels."""

import math
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pyshape.caption import parse
from pyshape.datasets.baselines import Estimate
from pyshape.datasets.config import MINIMAL_PAIRS, REFERENCE
from pyshape.datasets.stored import StoredDataset
from pyshape.datasets.tags import tags
from pyshape.errors import CaptionError, InputError
from pyshape.files import PathLike, located, read_table
from pyshape.world.formats import standard_keys

_WORDS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_INDEX = re.compile(r"(\d{1,18})(?:\.0*)?")  # data frames turn 7 into 7.0
_FILE_NAME = re.compile(r"(?:.*[/\\])?(\d{1,18})\.png")
_Row = tuple[str, bool, float, str]  # a caption, its label, the prediction and the world


def grade(
    folder: PathLike,
    predictions: PathLike | Iterable[Mapping[str, Any]],
    *,
    threshold: float = 0.5,
) -> dict[str, Any]:
    """Accuracy, overall and for each construct; for minimal pairs, the pair and group scores too.

    Each prediction has a row's `index` (or `file_name`) and a `prediction`: true or false, or a
    score that means true above `threshold`. `missing` counts the rows without one in the splits
    that have any.
    """
    if not math.isfinite(threshold):
        raise InputError(f"threshold: expected a finite number, got {threshold}")
    stored, scores = StoredDataset(folder), _read(predictions)
    if stored.task == REFERENCE:
        raise InputError(f"{folder}: grade scores true/false labels, and its rows have targets")
    has_pairs = stored.task == MINIMAL_PAIRS
    hits: dict[str | None, Counter[bool]] = defaultdict(Counter)
    graded: dict[str, Counter[bool]] = defaultdict(Counter)
    groups: dict[int, list[_Row]] = defaultdict(list)
    for _, row in stored.rows():
        place, score = scores.pop(row["index"], (None, 0.0))
        graded[row["split"]][place is not None] += 1
        if place is not None:
            for tag in (None, *_tags(row)):
                hits[tag][(score > threshold) == (row["label"] == 1)] += 1
            if has_pairs:
                groups[row["group"]].append(
                    (row["caption"], row["label"] == 1, score, str(row["world"]))
                )
    for index, (place, _) in scores.items():
        raise InputError(f"{place}: the dataset has no row {index}")
    accuracy = {tag: _share(counts) for tag, counts in hits.items()}
    result = {
        "accuracy": accuracy.pop(None),
        "missing": sum(counts[False] for counts in graded.values() if counts[True]),
        "constructs": dict(sorted(accuracy.items())),
    }
    return result | _pair_scores(groups.values()) if has_pairs else result


def _tags(row: dict[str, Any]) -> list[str]:
    """ShapeWorld's rows carry none."""
    try:
        return row["tags"] if "tags" in row else tags(parse(row["caption"]))
    except CaptionError:
        return []


def _share(outcomes: Counter[bool]) -> dict[str, float]:
    return Estimate.of(outcomes[True], outcomes.total())._asdict()


def _pair_scores(groups: Iterable[list[_Row]]) -> dict[str, Any]:
    """Two rows with one caption or one world are a pair: right if the true one scores higher."""
    outcomes: dict[str, Counter[bool]] = {n: Counter() for n in ("pair", "text", "image", "group")}
    for rows in (rows for rows in groups if len(rows) == 4):
        true, false = [row for row in rows if row[1]], [row for row in rows if not row[1]]
        by_world = [t[2] > f[2] for t in true for f in false if t[3] == f[3]]
        by_caption = [t[2] > f[2] for t in true for f in false if t[0] == f[0]]
        outcomes["pair"].update(by_world + by_caption)
        outcomes["text"][all(by_world)] += 1
        outcomes["image"][all(by_caption)] += 1
        outcomes["group"][all(by_world + by_caption)] += 1
    return {name: _share(counts) for name, counts in outcomes.items()}


def _read(predictions: PathLike | Iterable[Mapping[str, Any]]) -> dict[int, tuple[str, float]]:
    records: Iterator[tuple[str, Any]]
    if isinstance(predictions, str | os.PathLike):
        records = read_table(predictions)
    else:
        records = ((f"prediction {n}", dict(row)) for n, row in enumerate(predictions, 1))
    scores: dict[int, tuple[str, float]] = {}
    for place, record in records:
        with located(place):
            row = standard_keys(record)
            if "prediction" not in row or not row.keys() & {"index", "file_name"}:
                raise InputError(
                    'expected an "index" or a "file_name", and a "prediction", '
                    f"got {', '.join(map(repr, row)):.80}"
                )
            if (index := _index(row)) in scores:
                raise InputError(f"row {index} is also predicted at {scores[index][0]}")
            scores[index] = place, _score(row["prediction"])
    if not scores:
        raise InputError("there are no predictions")
    return scores


def _index(row: Mapping[str, Any]) -> int:
    key, form = ("index", _INDEX) if "index" in row else ("file_name", _FILE_NAME)
    if not (match := form.fullmatch(str(row[key]).strip())):
        raise InputError(f"{key}: {row[key]!r:.40} does not name a row")
    return int(match[1])


def _score(value: object) -> float:
    text = str(value).strip().lower()
    try:
        score = _WORDS[text] if text in _WORDS else float(text)
    except ValueError:
        score = math.nan
    if not math.isfinite(score):
        raise InputError(
            f"prediction: expected true, false or a number such as 0.8, got {value!r:.40}"
        )
    return score
