"""Streams rows of a caption and a world through the circuits."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from msgspec import Struct

from pyshape.engine.collector import collector_paused
from pyshape.engine.inputs import semantics_of
from pyshape.engine.margins import Margins
from pyshape.engine.semantics import Reading, Semantics
from pyshape.errors import InputError
from pyshape.files import Line, PathLike, read_rows
from pyshape.scoring.descriptions import Description, described, whole_or_nothing
from pyshape.scoring.judging import REMEMBERED_TEXTS, Finding, Judgement, judge
from pyshape.scoring.labels import Labels
from pyshape.scoring.nlvr import Tally, is_nlvr
from pyshape.scoring.pairs import NO_WORLD, Pair, PairReader
from pyshape.scoring.results import Result
from pyshape.scoring.rows import INVALID, NEEDED, Row
from pyshape.scoring.shapeworld_folder import read_folder
from pyshape.scoring.summary import Summary
from pyshape.scoring.truth_values import label_verdict
from pyshape.vocabulary import Vocabulary
from pyshape.world.model import World

_Outcome = Judgement | InputError


class Scored(Struct, gc=False):
    """A row, with what is needed to show it. An invalid row has only its place."""

    row: Row
    place: str
    description: Description | None = None
    judgement: Judgement | None = None
    world: World = NO_WORLD


class Scores:
    """An iterator over rows with their `verdict`. `summary()` covers the rows taken so far."""

    def __init__(
        self,
        records: Iterator[tuple[str, Any]],
        folder: Path,
        vocabulary: Vocabulary | None,
        margins: Margins | None,
        reading: Reading | None = None,
    ) -> None:
        self._semantics = semantics_of(vocabulary, margins, reading)
        self._folder, self._vocabulary = folder, vocabulary
        self._margins, self._reading = margins, reading
        self._nlvr: Tally | None = None
        self._summary = Summary()
        self._labels = Labels(self._summary.counts)
        self._describe = lru_cache(maxsize=REMEMBERED_TEXTS)(self._describe_anew)
        self._result = lru_cache(maxsize=REMEMBERED_TEXTS)(self._result_anew)
        self._scored = self._score_all(records)

    def __iter__(self) -> "Scores":
        return self

    def __next__(self) -> Row:
        return next(self._scored).row

    def summary(self) -> dict[str, Any]:
        """How many rows there were of each kind, and three measures of their sentences.

        `grammaticality` is the share of sentences that parse, `truthfulness` the share of those
        that are true, and `diversity` the number of different constructions among them.
        `precision`, `coverage` and `quality` are means over the rows that have them, and `claims`
        counts the verdicts of each kind of claim. NLVR's rows add `accuracy`, `answered`,
        `accuracy_of_answered` and `consistency`.
        """
        return self._summary.to_dict() | (self._nlvr.summary() if self._nlvr else {})

    def _use_nlvr(self) -> None:
        """With its words and the everyday reading, unless others were asked for."""
        self._nlvr, self._vocabulary = Tally(), self._vocabulary or _nlvr_vocabulary()
        self._semantics = semantics_of(self._vocabulary, self._margins, self._reading or "everyday")

    def _describe_anew(self, text: str) -> Description:
        """NLVR asks for one answer, so a sentence that is partly read has none."""
        description = described(text, self._semantics.vocabulary)
        return (
            whole_or_nothing(description, self._semantics.vocabulary) if self._nlvr else description
        )

    def _score_all(self, records: Iterator[tuple[str, Any]]) -> Iterator[Scored]:
        first = list(islice(records, 1))
        record = first[0][1] if first else None
        if is_nlvr(record.value() if isinstance(record, Line) else record):
            self._use_nlvr()
        reader = PairReader(chain(first, records), self._folder, self._vocabulary)
        while True:
            with collector_paused():
                pairs = reader.next_batch()
                judged = self._judge_valid(pairs)
            if not pairs:
                return
            for pair in pairs:
                outcome = next(judged) if pair.text is not None else None
                scored = self._scored_row(reader.opened(pair), outcome)
                if self._nlvr and is_nlvr(scored.row):
                    self._nlvr.add(scored.row, label_verdict(scored.row.get("label")))
                yield scored
            del pairs, judged  # before the next are read

    def _judge_valid(self, pairs: list[Pair]) -> Iterator[tuple[_Outcome, Result]]:
        texts = [self._describe(pair.text) for pair in pairs if pair.text is not None]
        outcomes = self._judged(texts, [pair.world for pair in pairs if pair.text is not None])
        findings = [each.finding if type(each) is Judgement else each for each in outcomes]
        return zip(outcomes, list(map(self._result, texts, findings)), strict=True)

    def _judged(self, texts: list[Description], worlds: list[World]) -> list[_Outcome]:
        """One that is past a limit does not cost the others."""
        semantics = self._semantics
        if self._vocabulary is None:  # worlds that were loaded with one bring their own
            semantics = semantics_of(None, self._margins, self._reading, worlds)
        try:
            return list(judge(texts, worlds, semantics))
        except InputError as error:
            if not (middle := len(texts) // 2):
                return [error]
            first = self._judged(texts[:middle], worlds[:middle])
            return first + self._judged(texts[middle:], worlds[middle:])

    def _result_anew(self, description: Description, outcome: Finding | InputError) -> Result:
        return Result(description, outcome, self._semantics.vocabulary)

    def _scored_row(self, pair: Pair, judged: tuple[_Outcome, Result] | None) -> Scored:
        place, row = pair.place, pair.row
        if pair.text is None or judged is None:
            self._summary.counts[INVALID] += 1
            return Scored(row, place)
        outcome, result = judged
        result.add_verdicts(row, place)
        self._summary.add(result)
        if pair.label is not None:
            self._labels.compare(row, pair.label, place)
        if isinstance(outcome, InputError):
            return Scored(row, place)
        result.add_claims(row)
        measures = outcome.finding.precision, outcome.coverage, outcome.quality
        row["precision"], row["coverage"], row["quality"] = measures
        self._summary.add_measures(*measures)
        return Scored(row, place, result.description, outcome, pair.world)


@cache
def _nlvr_vocabulary() -> Vocabulary:
    from pyshape.engine.user_rules.loading import NLVR, load_vocabulary  # slow to import

    return load_vocabulary(NLVR)


def semantics_in(scores: Scores) -> Semantics:
    """What the rows taken so far were judged by."""
    return scores._semantics


def in_detail(scores: Scores) -> Iterator[Scored]:
    """The rows that are still to come, for showing them."""
    return scores._scored


def score(
    pairs: PathLike | Iterable[Mapping[str, Any]],
    *,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
    reading: Reading | None = None,
) -> Scores:
    """Evaluate rows of `caption` and `world`, from a file, a ShapeWorld folder or an iterable.

    A file is JSON, JSON Lines, CSV or TSV. A `world` may also be JSON text or a file's path.
    Each row gets its `claims`, its `unread` pieces, and its `precision`, `coverage` and `quality`.
    A sentence that gives no claim makes the verdict "unparsed", and a row that cannot be read
    gets "invalid"; both get an `error`. A row with a `label` also gets `differs`, and one with
    several sentences gets `sentences`. These replace the results of an earlier scoring.

    The reading is strict by default. NLVR's rows bring their own words and the everyday reading.
    """
    if not isinstance(pairs, str | os.PathLike):
        rows = ((f"row {number}", row) for number, row in enumerate(pairs, 1))
        return Scores(rows, Path(), vocabulary, margins, reading)
    path = Path(pairs)
    records = read_folder(path) if path.is_dir() else read_rows(pairs, NEEDED, as_lines=True)
    return Scores(records, path.parent, vocabulary, margins, reading)
