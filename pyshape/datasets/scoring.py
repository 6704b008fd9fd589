"""Streams caption/world pairs through the circuits, and keeps a summary."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from pyshape.caption import Caption, parse
from pyshape.datasets.shapeworld import read_folder
from pyshape.engine.evaluation import evaluate_pairs
from pyshape.engine.values import VERDICTS, Margins, Verdict
from pyshape.errors import CaptionError, InputError
from pyshape.files import PathLike, located, read_records
from pyshape.vocabulary import Vocabulary
from pyshape.world.formats import load_world, standard_keys, world_from_dict
from pyshape.world.model import World

Row = dict[str, Any]

UNPARSED, INVALID = "unparsed", "invalid"
_ROWS_AT_ONCE = 8192
_LABELS: dict[object, Verdict] = {
    1: Verdict.TRUE,
    0: Verdict.FALSE,
    0.5: Verdict.AMBIGUOUS,
    "1": Verdict.TRUE,
    "0": Verdict.FALSE,
    **{verdict.value: verdict for verdict in Verdict},
}


def label_verdict(label: object) -> Verdict | None:
    """What a label such as 1, false or "True" says, if it is one."""
    if isinstance(label, str):
        label = label.strip().lower()
    return _LABELS.get(label) if isinstance(label, str | int | float) else None


class Scores:
    """An iterator over rows with their `verdict`. `summary()` covers the rows taken so far."""

    def __init__(
        self,
        records: Iterator[tuple[str, Any]],
        folder: Path,
        vocabulary: Vocabulary | None,
        margins: Margins | None,
    ) -> None:
        self._folder, self._vocabulary, self._margins = folder, vocabulary, margins
        self._counts: Counter[str] = Counter()
        self._parse = lru_cache(maxsize=16_384)(self._parse_anew)
        self._load = lru_cache(maxsize=1024)(self._load_anew)
        self._rows = self._score_all(records)

    def __iter__(self) -> "Scores":
        return self

    def __next__(self) -> Row:
        row = next(self._rows)
        self._counts[row["verdict"]] += 1
        if "differs" in row:
            self._counts["labelled"] += 1
            self._counts["differing"] += row["differs"] is True
        return row

    def summary(self) -> dict[str, Any]:
        """How many rows there were, and of each kind."""
        counts = {kind: self._counts[kind] for kind in (*map(str, Verdict), UNPARSED, INVALID)}
        return {
            "rows": sum(counts.values()),
            "parsed": sum(counts[verdict] for verdict in Verdict),
            **counts,
            "labelled": self._counts["labelled"],
            "differing": self._counts["differing"],
        }

    def _score_all(self, records: Iterator[tuple[str, Any]]) -> Iterator[Row]:
        while chunk := [self._read(*record) for record in islice(records, _ROWS_AT_ONCE)]:
            ready = [(row, pair) for row, pair in chunk if pair]
            truths = evaluate_pairs(
                [caption for _, (caption, _) in ready],
                [world for _, (_, world) in ready],
                vocabulary=self._vocabulary,
                margins=self._margins,
            )
            for (row, _), truth in zip(ready, truths.tolist(), strict=True):
                row["verdict"] = VERDICTS[truth].value
                if (label := label_verdict(row.get("label"))) is not None:
                    row["differs"] = label is not VERDICTS[truth]
            yield from (row for row, _ in chunk)

    def _read(self, place: str, record: Any) -> tuple[Row, tuple[Caption, World] | None]:
        """The row to give back, and its pair if it can be evaluated."""
        row = dict(record) if isinstance(record, Mapping) else {}
        try:
            if isinstance(record, InputError):
                raise record
            with located(place):
                fields = row if "caption" in row and "world" in row else standard_keys(row)
                if not isinstance(fields.get("caption"), str | Caption) or "world" not in fields:
                    raise InputError('a row needs a "caption", which is text, and a "world"')
                with located("world"):
                    world = self._world(fields["world"])
        except InputError as error:
            return row | {"verdict": INVALID, "error": str(error)}, None
        caption = self._parse(fields["caption"])
        if isinstance(caption, str):
            return row | {"verdict": UNPARSED, "error": f"{place}: {caption}"}, None
        return row, (caption, world)

    def _world(self, value: Any) -> World:
        if isinstance(value, str | os.PathLike):
            return self._load(os.fspath(value))
        if isinstance(value, World):
            return value
        return world_from_dict(value, vocabulary=self._vocabulary)

    def _load_anew(self, path: PathLike) -> World:
        return load_world(self._folder.absolute() / path, self._vocabulary)

    def _parse_anew(self, caption: str | Caption) -> Caption | str:
        """The caption, or what is wrong with it."""
        try:
            is_parsed = isinstance(caption, Caption)
            return caption if is_parsed else parse(str(caption), vocabulary=self._vocabulary)
        except CaptionError as error:
            return str(error)


def score(
    pairs: PathLike | Iterable[Mapping[str, Any]],
    *,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
) -> Scores:
    """Evaluate rows of `caption` and `world`, from a file, a ShapeWorld folder or an iterable.

    A caption outside the language gets the verdict "unparsed", and a row that cannot be read
    gets "invalid"; both get an `error`. A row with a `label` also gets `differs`.
    """
    if not isinstance(pairs, str | os.PathLike):
        rows = ((f"row {number}", row) for number, row in enumerate(pairs, 1))
        return Scores(rows, Path(), vocabulary, margins)
    path = Path(pairs)
    records = read_folder(path) if path.is_dir() else read_records(pairs)
    return Scores(records, path.parent, vocabulary, margins)
