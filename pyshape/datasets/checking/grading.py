"""Scores a model's predictions on a dataset. Its task says what each one is worth."""

import math
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from pyshape.datasets.checking.numbering import by_index
from pyshape.datasets.checking.predictions import Columns, Prediction, Predictions, read_predictions
from pyshape.datasets.estimates import Tally, estimate_of_whole, estimates_of_parts
from pyshape.datasets.storing.reading import StoredDataset
from pyshape.datasets.tasks import task_named
from pyshape.datasets.tasks.base import Mark, Row
from pyshape.english.tags import tags
from pyshape.errors import CaptionError, InputError
from pyshape.evaluation.arguments import semantics_of
from pyshape.evaluation.parsing import parse
from pyshape.files import PathLike, located, warn
from pyshape.scoring.reply_text import text_of
from pyshape.scoring.truth_values import is_blank

THRESHOLD = 0.5
_BREAKDOWNS = {"own_constructs": "construct", "answer_types": "answer_type"}  # key: a row's field
_DECIMAL_COMMA = re.compile(r"-?\d{1,9},\d{1,20}")


def grade(
    folder: PathLike,
    predictions: Predictions,
    *,
    threshold: float = THRESHOLD,
    split: str | None = None,
    index_column: str | None = None,
    prediction_column: str | None = None,
) -> dict[str, Any]:
    """Accuracy, overall and for each construct; for minimal pairs, the pair and group scores too.

    Replies with no answer in them are wrong, and `unreadable` counts them. `missing` counts the
    rows without one in the splits that have any, and `accuracy_of_all` takes those as wrong. Each
    95% interval is clustered on the rows' `search`.

    Args:
        folder: one of pyshape's datasets, or a ShapeWorld folder.
        predictions: a file, a data frame or dicts. Each has a row's `index` or `file_name`, and
            what a model said, or its score, as `prediction` or `reply`.
        threshold: a score above it means true.
        split: the split that the predictions are for, whose rows they may count from 0; or "all",
            if they have the dataset's own indices.
        index_column: the column with each row's index, if it has another name.
        prediction_column: the column with what the model said, if it has another name.
    """
    stored = StoredDataset(folder)
    columns = Columns(index_column, prediction_column)
    (grader,) = graders_for(
        stored, predictions, columns, split, threshold, by_column=False
    ).values()
    return grader.graded_result()


def graders_for(
    stored: StoredDataset,
    predictions: Predictions,
    columns: Columns,
    split: str | None,
    threshold: float,
    by_column: bool = True,
) -> dict[str, "Grader"]:
    """One for each model that the file names, or just one, named ""."""
    if not math.isfinite(threshold):
        raise InputError(f"threshold: expected a finite number, got {threshold}")
    stored.require_intact_rows()
    text_key = next(iter(task_named(stored.task).columns))
    column, lines = read_predictions(predictions, text_key, columns)
    by_model = defaultdict(list)
    for line in lines:
        by_model[line.model if by_column else ""].append(line)
    if "" in by_model and len(by_model) == 2:  # as a failed request may name none
        by_model = defaultdict(list, {max(by_model): lines})
    elif "" in by_model and len(by_model) > 2:
        raise InputError(f"{by_model[''][0].place}: it names no model, though other lines do")
    return {name: Grader(stored, column, own, split, threshold) for name, own in by_model.items()}


class Grader:
    """Streams the rows, so that a large dataset is never in memory."""

    def __init__(
        self,
        stored: StoredDataset,
        column: str,
        lines: list[Prediction],
        split: str | None,
        threshold: float,
    ) -> None:
        self.stored, self.task, self.threshold = stored, task_named(stored.task), threshold
        self.column, self.text_key = column, next(iter(self.task.columns))
        self.pending = by_index(lines, stored, split)
        self.outcomes: dict[int, tuple[float, object]] = {}  # by index: the reward and the reply
        if stored.manifest:
            self.task = self.task.for_replies(
                (each.value for each in lines), stored.manifest.config
            )
        self.failed = [line for line in lines if line.failure]
        self.semantics = stored.recipe.semantics if stored.recipe else semantics_of()
        self.rewards: dict[str, Tally] = defaultdict(Tally)  # under each row's own construct
        self.by_tag: dict[str, Tally] = defaultdict(Tally)
        self.by_field: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
        self.missing: dict[tuple[str, str], Tally] = defaultdict(Tally)  # by split and construct
        self.graded_splits: set[str] = set()
        self.scores: set[float] = set()
        self.graded = self.unreadable = self.copied = 0
        self.stray = self.with_comma = self.first_unreadable = ""

    def graded_result(self) -> dict[str, Any]:
        marked = self.marked()
        scores = self.task.group_outcomes(marked)
        deque(marked, maxlen=0)  # a task with no such scores has not drawn on it
        self.check()
        return self.result() | {name: each.estimate()._asdict() for name, each in scores.items()}

    def marked(self) -> Iterator[tuple[Row, Mark]]:
        for place, row in self.stored.rows():
            found = self.pending.pop(row["index"], None)
            if found is None:
                self.missing[row["split"], str(row.get("construct"))].add(0, row["search"])
                continue
            self.graded_splits.add(row["split"])
            with located(place):
                mark = self.task.mark(row, found.value, self.semantics, self.threshold)
            self._count(row, mark)
            self.outcomes[row["index"]] = mark.reward or 0.0, found.value
            if mark.reward is None and not self.first_unreadable:
                self.first_unreadable = f"{found.place}: {found.value!r:.80}"
            if self.column in row:
                self.copied += text_of(found.value) == text_of(row[self.column])
            if not self.stray and _is_another(found.text, self.task.text(row)):
                self.stray = f"{found.place}: row {row['index']} has another {self.text_key}"
            if self.task.has_labels and _DECIMAL_COMMA.fullmatch(text_of(found.value)):
                self.with_comma = self.with_comma or f"{found.place}: {found.value!r}"
            yield row, mark

    def _count(self, row: Row, mark: Mark) -> None:
        reward = mark.reward or 0.0
        self.rewards[str(row.get("construct"))].add(reward, row["search"])
        self.graded += 1
        self.unreadable += mark.reward is None
        for tag in _tags(row):
            self.by_tag[tag].add(reward, row["search"])
        for key, field in _BREAKDOWNS.items():
            if field in row:
                self.by_field[key][str(row[field])].add(reward, row["search"])
        if math.isfinite(mark.score):
            self.scores.add(mark.score)

    def check(self) -> None:
        for index, found in self.pending.items():
            raise InputError(f"{found.place}: the dataset has no row {index}")
        if self.stray:
            warn(f"{self.stray} in the dataset; were the rows renumbered?")
        if self.with_comma:
            warn(f"{self.with_comma} is unreadable; write scores with a decimal point, as in 0.8")
        if self.failed:
            first = self.failed[0]
            warn(
                f"{len(self.failed):,} of {self.graded:,} requests failed, and count as "
                f"unreadable; the first is {first.place}: {first.failure}"
            )
        elif self.unreadable == self.graded:
            warn(f"no {self.column!r} has an answer in it; the first is {self.first_unreadable}")
        if self.copied == self.graded:
            warn(
                f"every {self.column!r} is the dataset's own; "
                'if the replies are in another column, name it "prediction"'
            )
        _warn_of_scale(self.scores, self.threshold)

    def result(self) -> dict[str, Any]:
        with_missing, weights = dict(self.rewards), self.stored.fair_weights
        for (split, construct), zeros in self.missing.items():
            if split in self.graded_splits:
                with_missing[construct] = Tally([with_missing.get(construct, Tally()), zeros])
        of_all = estimate_of_whole(with_missing, weights)
        result = {
            "accuracy": estimate_of_whole(self.rewards, weights)._asdict(),
            "missing": of_all.rows - self.graded,
            "accuracy_of_all": of_all._asdict(),
            "constructs": _means(self.by_tag),
            "unreadable": self.unreadable,
        }
        return result | {key: _means(rewards) for key, rewards in self.by_field.items()}


def _is_another(given: object, caption: str) -> bool:
    """A prompt that holds the caption is the same one."""
    if not isinstance(given, str) or is_blank(given):
        return False
    return caption.strip(" .").lower() not in given.lower()


def _warn_of_scale(scores: set[float], threshold: float) -> None:
    """Percentages and logits need a threshold of their own."""
    if not scores:
        return
    low, high = min(scores), max(scores)
    span = f"the scores run from {low:g} to {high:g}"
    if low < high and (low > threshold) == (high > threshold):
        side = "true" if low > threshold else "false"
        warn(f"{span}, so all count as {side} at the threshold {threshold:g}; set another")
    elif threshold == THRESHOLD and (low < 0 or high > 1) and not scores <= {-1, 1}:
        warn(
            f"{span}, but the threshold {threshold:g} suits scores from 0 to 1; "
            "set it to 50 for percentages, or to 0 for logits"
        )


def _tags(row: Row) -> list[str]:
    """ShapeWorld's rows carry none."""
    try:
        return row["tags"] if "tags" in row else tags(parse(row["caption"]))
    except CaptionError:
        return []


def _means(rewards: dict[str, Tally]) -> dict[str, dict[str, float]]:
    return {name: each._asdict() for name, each in estimates_of_parts(rewards).items()}
