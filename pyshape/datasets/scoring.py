"""Streams caption/world pairs through the circuits, and keeps a summary."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pyshape.caption import Caption, parse
from pyshape.datasets.shapeworld_folder import read_folder
from pyshape.datasets.tags import construction, tags
from pyshape.engine.evaluation import evaluate_pairs
from pyshape.engine.values import VERDICTS, Margins, Verdict
from pyshape.errors import CaptionError, InputError
from pyshape.files import PathLike, located, read_records
from pyshape.vocabulary import Vocabulary
from pyshape.world.formats import load_world, standard_keys, world_from_dict
from pyshape.world.model import World

Row = dict[str, Any]

UNPARSED, INVALID = "unparsed", "invalid"
_WORST_FIRST = (INVALID, UNPARSED, Verdict.FALSE, Verdict.AMBIGUOUS, Verdict.TRUE)
_ROWS_AT_ONCE = 8192
_MAX_SENTENCES = 100
_REMEMBERED_CONSTRUCTIONS = 500_000
_SENTENCE_END = re.compile(r"[.!;]+(?:\s+|$)|\n\s*")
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


class _Sentence(NamedTuple):
    text: str
    caption: Caption | None
    error: str = ""
    construction: int = 0  # a hash
    tags: tuple[str, ...] = ()


class _Pair(NamedTuple):
    place: str
    row: Row
    sentences: tuple[_Sentence, ...] = ()
    world: World = World()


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
        self._sentences: Counter[str] = Counter()
        self._tags: Counter[str] = Counter()
        self._constructions: set[int] = set()
        self._parse = lru_cache(maxsize=16_384)(self._parse_anew)
        self._load = lru_cache(maxsize=1024)(self._load_anew)
        self._rows = self._score_all(records)

    def __iter__(self) -> "Scores":
        return self

    def __next__(self) -> Row:
        return next(self._rows)

    def summary(self) -> dict[str, Any]:
        """How many rows there were of each kind, and three measures of their sentences.

        `grammaticality` is the share of sentences that parse, `truthfulness` the share of those
        that are true, and `diversity` the number of different constructions among them.
        """
        counts = {kind: self._counts[kind] for kind in (*map(str, Verdict), UNPARSED, INVALID)}
        sentences = self._sentences.total()
        parsed = sentences - self._sentences[UNPARSED]
        return {
            "rows": sum(counts.values()),
            "parsed": sum(counts[verdict] for verdict in Verdict),
            **counts,
            "labelled": self._counts["labelled"],
            "differing": self._counts["differing"],
            "sentences": sentences,
            "grammaticality": parsed / max(sentences, 1),
            "truthfulness": self._sentences[Verdict.TRUE] / max(parsed, 1),
            "diversity": len(self._constructions),
            "constructs": dict(self._tags.most_common()),
        }

    def _score_all(self, records: Iterator[tuple[str, Any]]) -> Iterator[Row]:
        while pairs := [self._read(*record) for record in islice(records, _ROWS_AT_ONCE)]:
            outcomes = iter(self._evaluate(pairs))
            for pair in pairs:
                row = self._scored(pair, outcomes) if pair.sentences else pair.row
                self._counts[row["verdict"]] += 1
                yield row

    def _evaluate(self, pairs: list[_Pair]) -> list[Verdict | InputError]:
        """An outcome for each sentence that parsed. One past a limit does not cost the others."""
        work = [(s.caption, pair.world) for pair in pairs for s in pair.sentences if s.caption]
        try:
            truths = evaluate_pairs(
                [caption for caption, _ in work],
                [world for _, world in work],
                vocabulary=self._vocabulary,
                margins=self._margins,
            )
        except InputError as error:
            if len(pairs) == 1:
                return [error] * len(work)
            return self._evaluate(pairs[: len(pairs) // 2]) + self._evaluate(
                pairs[len(pairs) // 2 :]
            )
        return [VERDICTS[truth] for truth in truths.tolist()]

    def _scored(self, pair: _Pair, outcomes: Iterator[Verdict | InputError]) -> Row:
        """Several sentences are as true as the least true of them."""
        parts = []
        for sentence in pair.sentences:
            part = {"verdict": UNPARSED, "error": f"{pair.place}: {sentence.error}"}
            if sentence.caption:
                outcome = next(outcomes)
                part = {"verdict": str(outcome)}
                if isinstance(outcome, InputError):
                    part = {"verdict": INVALID, "error": f"{pair.place}: {outcome}"}
                self._tags.update(sentence.tags)
                if len(self._constructions) < _REMEMBERED_CONSTRUCTIONS:
                    self._constructions.add(sentence.construction)
            self._sentences[part["verdict"]] += 1
            parts.append(part)
        row = pair.row | min(parts, key=lambda part: _WORST_FIRST.index(part["verdict"]))
        if len(parts) > 1:
            texts = (sentence.text for sentence in pair.sentences)
            row["sentences"] = [
                {"caption": text} | part for text, part in zip(texts, parts, strict=True)
            ]
        label = label_verdict(row.get("label"))
        if label is not None and row["verdict"] not in (UNPARSED, INVALID):
            row["differs"] = label != row["verdict"]
            self._counts["labelled"] += 1
            self._counts["differing"] += label != row["verdict"]
        return row

    def _read(self, place: str, record: Any) -> _Pair:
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
            return _Pair(place, row | {"verdict": INVALID, "error": str(error)})
        texts = _SENTENCE_END.split(str(fields["caption"]).strip(), _MAX_SENTENCES)
        return _Pair(place, row, tuple(map(self._parse, list(filter(None, texts)) or [""])), world)

    def _world(self, value: Any) -> World:
        if isinstance(value, str | os.PathLike):
            return self._load(os.fspath(value))
        if isinstance(value, World):
            return value
        return world_from_dict(value, vocabulary=self._vocabulary)

    def _load_anew(self, path: PathLike) -> World:
        return load_world(self._folder.absolute() / path, self._vocabulary)

    def _parse_anew(self, text: str) -> _Sentence:
        try:
            caption = parse(text, vocabulary=self._vocabulary)
        except CaptionError as error:
            return _Sentence(text, None, str(error))
        return _Sentence(text, caption, "", hash(construction(caption.root)), tuple(tags(caption)))


def score(
    pairs: PathLike | Iterable[Mapping[str, Any]],
    *,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
) -> Scores:
    """Evaluate rows of `caption` and `world`, from a file, a ShapeWorld folder or an iterable.

    A caption outside the language gets the verdict "unparsed", and a row that cannot be read
    gets "invalid"; both get an `error`. A row with a `label` also gets `differs`, and one with
    several sentences gets `sentences`.
    """
    if not isinstance(pairs, str | os.PathLike):
        rows = ((f"row {number}", row) for number, row in enumerate(pairs, 1))
        return Scores(rows, Path(), vocabulary, margins)
    path = Path(pairs)
    records = read_folder(path) if path.is_dir() else read_records(pairs)
    return Scores(records, path.parent, vocabulary, margins)
