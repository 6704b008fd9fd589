"""Streams rows of a caption and a world through the circuits."""

import os
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping
from functools import cache, lru_cache, partial
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

from msgspec import Struct

from pyshape.domains.loading import load_worlds
from pyshape.domains.shapes.margins import Margins
from pyshape.domains.shapes.reading import picture_files
from pyshape.domains.shapes.world import World
from pyshape.engine.collector import collector_paused
from pyshape.engine.semantics import Reading, Semantics, Verdict
from pyshape.errors import InputError, require_whole
from pyshape.evaluation.arguments import semantics_of, world_list
from pyshape.files import Line, PathLike, display_name, read_rows
from pyshape.scene.domain import Records, Scene
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.descriptions import Description, described
from pyshape.scoring.judging import REMEMBERED_TEXTS, Finding, Judgement, judge
from pyshape.scoring.labels import Labels
from pyshape.scoring.lookup import Lookup, needed_columns, with_pictures_read
from pyshape.scoring.nlvr import Tally, is_nlvr
from pyshape.scoring.pairs import Pair, PairReader
from pyshape.scoring.parallel import in_parallel
from pyshape.scoring.readings import Choice, Readings, Terms, dataset_around
from pyshape.scoring.results import Result
from pyshape.scoring.rows import INVALID, QUESTION, Columns, Row, stored
from pyshape.scoring.shapeworld_folder import read_folder
from pyshape.scoring.summary import Summary
from pyshape.scoring.truth_values import label_verdict

_Outcome = Judgement | InputError
_JudgedRow = tuple[Pair, tuple[_Outcome, Result] | None]
_ROWS_THAT_TELL = 100  # whether a file is of questions, though its first rows be bad


class Scored(Struct, gc=False):
    """A row, with what is needed to show it. An invalid row has no description and no world."""

    row: Row
    place: str
    semantics: Semantics
    label: object = None
    description: Description | None = None
    judgement: Judgement | None = None
    world: Any = None


class Scores:
    """An iterator over rows with their `verdict`. `summary()` covers the rows taken so far."""

    def __init__(
        self,
        records: Iterator[tuple[str, Any]],
        folder: Path,
        columns: Columns,
        asked: Choice,
        dataset: Choice | None = None,
        names_worlds: bool = False,
        workers: int = 1,
    ) -> None:
        """With `names_worlds`, the rows' scenes were looked up, and are written back as data."""
        self._names_worlds, self._workers = names_worlds, workers
        self._arguments = folder, columns, asked, dataset
        self._folder, self._columns, self._asked = folder, columns, asked
        self._readings = Readings(asked, dataset)
        self._rows_by_reading: Counter[str] = Counter()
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
        counts the verdicts of each kind of claim, and `readings` the rows that were judged in each.
        Detections add `invented`, `texts_inventing` and `omitted`, which are shares.
        NLVR's rows add `accuracy`, `answered`, `accuracy_of_answered` and `consistency`.
        """
        summary = self._summary.to_dict() | {"readings": dict(self._rows_by_reading.most_common())}
        return summary | (self._nlvr.summary() if self._nlvr else {})

    def _use_nlvr(self) -> None:
        """With its words, unless others were asked for."""
        self._nlvr = Tally()
        self._readings = Readings(self._asked.otherwise(Choice(_nlvr_vocabulary())), None)

    def _describe_anew(self, text: str, terms: Terms) -> Description:
        return described(text, terms.semantics.vocabulary)

    def _score_all(self, records: Iterator[tuple[str, Any]]) -> Generator[Scored, None, None]:
        first = list(islice(records, 1))
        record = first[0][1] if first else None
        if is_nlvr(record.value() if isinstance(record, Line) else record):
            self._use_nlvr()
        records = chain(first, records)
        if self._workers == 1:
            rows = self._judged_rows(records)
        else:
            work = partial(_judged_apart, self._arguments, bool(self._nlvr))
            rows = chain.from_iterable(in_parallel(work, records, self._workers))
        for pair, outcome in rows:
            scored = self._scored_row(pair, outcome)
            for key, value in scored.row.items() if self._names_worlds else ():
                scored.row[key] = stored(value) if isinstance(value, (Scene, Path)) else value
            if self._nlvr and is_nlvr(scored.row):
                self._nlvr.add(scored.row, label_verdict(scored.row.get(self._columns.label)))
            yield scored

    def _judged_rows(self, records: Records) -> Iterator[_JudgedRow]:
        reader = PairReader(records, self._folder, self._columns, self._readings)
        while True:
            with collector_paused():
                pairs = reader.next_batch()
                judged = self._judge_valid([pair for pair in pairs if pair.text is not None])
            if not pairs:
                return
            for pair in pairs:
                yield reader.opened(pair), next(judged) if pair.text is not None else None
            del pairs, judged  # before the next are read

    def _judge_valid(self, pairs: list[Pair]) -> Iterator[tuple[_Outcome, Result]]:
        """In their order. A pair that is judged by its second terms is given those."""
        all_terms = [pair.terms for pair in pairs]
        if len(set(all_terms)) == 1:
            return iter(self._judge_by(all_terms[0], pairs))
        by_terms = {
            terms: iter(self._judge_by(terms, [pair for pair in pairs if pair.terms is terms]))
            for terms in dict.fromkeys(all_terms)
        }
        return map(next, map(by_terms.__getitem__, all_terms))

    def _judge_by(self, terms: Terms, pairs: list[Pair]) -> list[tuple[_Outcome, Result]]:
        if terms.semantics.vocabulary.is_open:  # each scene's labels are words too
            terms = terms.with_words_of([pair.world for pair in pairs])
            for pair in pairs:
                pair.terms = terms
        texts = [self._describe(pair.text, terms) for pair in pairs]
        outcomes = self._judged(texts, [pair.world for pair in pairs], terms)
        findings = [each.finding if type(each) is Judgement else each for each in outcomes]
        results = map(self._result, texts, findings, repeat(terms))
        judged = list(zip(outcomes, results, strict=True))
        if second := terms.second:
            doubted = [at for at, each in enumerate(judged) if each[1].verdict == Verdict.AMBIGUOUS]
            again = self._judge_by(second, [pairs[at] for at in doubted]) if doubted else []
            for at, each in zip(doubted, again, strict=True):
                if each[1].verdict != Verdict.AMBIGUOUS:
                    judged[at], pairs[at].terms = each, second
        return judged

    def _judged(
        self, texts: list[Description], worlds: list[World], terms: Terms
    ) -> list[_Outcome]:
        """One that is past a limit does not cost the others."""
        try:
            semantics = semantics_of(*terms.choice, worlds)  # they may bring their own vocabulary
            return list(judge(texts, worlds, semantics))
        except InputError as error:
            if not (middle := len(texts) // 2):
                return [error]
            first = self._judged(texts[:middle], worlds[:middle], terms)
            return first + self._judged(texts[middle:], worlds[middle:], terms)

    def _result_anew(
        self, description: Description, outcome: Finding | InputError, terms: Terms
    ) -> Result:
        return Result(description, outcome, terms.semantics.vocabulary)

    def _scored_row(self, pair: Pair, judged: tuple[_Outcome, Result] | None) -> Scored:
        place, row, semantics = pair.place, pair.row, pair.terms.semantics
        if pair.text is None or judged is None:
            self._summary.counts[INVALID] += 1
            return Scored(row, place, semantics)
        outcome, result = judged
        result.add_verdicts(row, place)
        self._summary.add(result)
        if pair.label is not None:
            self._labels.compare(row, pair.label, place)
        if isinstance(outcome, InputError):
            return Scored(row, place, semantics, pair.label)
        row["reading"] = semantics.reading
        self._rows_by_reading[semantics.reading] += 1
        result.add_claims(row)
        measures = outcome.finding.precision, outcome.coverage, outcome.quality
        row["precision"], row["coverage"], row["quality"] = measures
        self._summary.add_measures(*measures)
        if inventory := outcome.inventory:
            row["invented"], row["omitted"] = inventory.invented, inventory.omitted
            self._summary.add_inventory(inventory)
        return Scored(row, place, semantics, pair.label, result.description, outcome, pair.world)


def _judged_apart(arguments: Any, is_nlvr: bool, records: list[Any]) -> list[_JudgedRow]:
    return list(_worker_scores(arguments, is_nlvr)._judged_rows(iter(records)))


@lru_cache(maxsize=1)
def _worker_scores(arguments: Any, is_nlvr: bool) -> Scores:
    """A worker keeps it, with the texts that it has read."""
    scores = Scores(iter(()), *arguments)
    if is_nlvr:
        scores._use_nlvr()
    return scores


@cache
def _nlvr_vocabulary() -> Vocabulary:
    from pyshape.domains.vocabularies import NLVR, load_vocabulary  # slow to import

    return load_vocabulary(NLVR)


def in_detail(scores: Scores) -> Generator[Scored, None, None]:
    """The rows that are still to come, for showing them."""
    return scores._scored


def score(
    pairs: PathLike | Iterable[Mapping[str, Any]],
    *,
    worlds: PathLike | Iterable[Scene] | None = None,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
    reading: Reading | None = None,
    caption_column: str | None = None,
    world_column: str | None = None,
    label_column: str | None = None,
    workers: int = 1,
) -> Any:
    """Evaluate rows of `caption` and `world`, from a file, a ShapeWorld folder or an iterable.

    A file is JSON, JSON Lines, CSV, TSV or Parquet. A `world` may also be JSON text or a path.
    `caption_column`, `world_column` and `label_column` name other keys for those fields.
    Each row gets its `claims`, its `unread` pieces, and its `precision`, `coverage` and `quality`.
    A sentence that gives no claim makes the verdict "unparsed", and a row that cannot be read
    gets "invalid"; both get an `error`. A row with a `label` also gets `differs`, and one with
    several sentences gets `sentences`. These replace the results of an earlier scoring.

    Each row also gets the `reading` that judged it. That is "everyday", but rows that pyshape or
    ShapeWorld labelled keep their reading, margins and words, and NLVR's bring their words.
    A `reading`, `margins` or `vocabulary` that is given here holds for all rows.

    With `worlds`, a file or a list of scenes, a row's `world` is an index, or its image's id or
    name. Rows with a `question` and no caption are then answered, and the result is `Answers`.
    Several `workers` judge the rows in as many processes, and keep their order.
    """
    require_whole("workers", workers, 1, 256)
    columns = Columns.named(caption_column, world_column, label_column)
    asked = Choice(vocabulary, margins, reading)
    if worlds is not None:
        return _with_worlds(pairs, worlds, columns, asked, workers)
    if not isinstance(pairs, (str, os.PathLike)):
        return Scores(_numbered(pairs), Path(), columns, asked, workers=workers)
    path = Path(pairs)
    if path.is_dir():
        return Scores(
            read_folder(path), path.parent, columns, asked, dataset_around(path), workers=workers
        )
    records = read_rows(pairs, columns.needed, as_lines=True)
    dataset = dataset_around(path.parent) if path.is_file() else None
    return Scores(records, path.parent, columns, asked, dataset, workers=workers)


def _numbered(rows: Iterable[Mapping[str, Any]]) -> Records:
    return ((f"row {number}", row) for number, row in enumerate(rows, 1))


def _with_worlds(pairs: Any, worlds: Any, columns: Columns, asked: Choice, workers: int) -> Any:
    is_file = isinstance(worlds, (str, os.PathLike))
    scenes: Any = picture_files(Path(worlds)) if is_file else world_list(worlds)
    scenes = load_worlds(worlds, vocabulary=asked.vocabulary) if is_file and not scenes else scenes
    if not scenes:
        raise InputError(f"{display_name(worlds) if is_file else 'worlds'}: it holds no world")
    is_file = isinstance(pairs, (str, os.PathLike))
    records = read_rows(pairs, needed_columns(columns)) if is_file else _numbered(pairs)
    rows = Lookup(scenes, columns).rows(records)
    first = list(islice(rows, _ROWS_THAT_TELL))
    keys = {key for _, row in first if isinstance(row, Mapping) for key in row}
    names = {str(key).strip().lower() for key in keys}
    if QUESTION in names and columns.caption.strip().lower() not in names:
        from pyshape.scoring.answers import Answers  # seldom needed

        return Answers(with_pictures_read(chain(first, rows), asked.vocabulary), columns, asked)
    return Scores(chain(first, rows), Path(), columns, asked, names_worlds=True, workers=workers)
