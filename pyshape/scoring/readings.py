"""Chooses what each row is judged by: what was asked for, what it was labelled by, or everyday."""

import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from pyshape.domains.shapes.margins import Margins, margins_from
from pyshape.engine.semantics import Reading
from pyshape.english import read_caption
from pyshape.english.tags import tags
from pyshape.errors import CaptionError, InputError
from pyshape.evaluation.arguments import semantics_of
from pyshape.files import convert, json_value, located, read_records
from pyshape.scene.domain import Scene
from pyshape.scene.vocabulary import Origin, Vocabulary
from pyshape.scoring.rows import named_reading

_OWN = "own"  # the construct of the captions that a config lists
_OTHER_TASKS = {"description", "question", "phrase"}  # their rows come with no caption
_DEEPEST_FILE = 5  # folders down from a dataset's own


class Choice(NamedTuple):
    """What rows are to be judged by, as far as it is known."""

    vocabulary: Vocabulary | None = None
    margins: Margins | None = None
    reading: Reading | None = None

    def otherwise(self, *others: "Choice | None") -> "Choice":
        fields: Any = zip(self, *filter(None, others), strict=True)
        return Choice(*(next(filter(None, values), None) for values in fields))


class Terms:
    """A complete choice, which many rows share. It is quick to hash.

    Terms that are only presumed have a `second`, for the rows that they leave ambiguous: no label
    of a dataset is ambiguous in the reading that gave it.
    """

    def __init__(self, choice: Choice, second: "Terms | None" = None) -> None:
        self.choice, self.second, self.semantics = choice, second, semantics_of(*choice)

    def for_pictures(self) -> "Terms":
        return _terms(self.choice._replace(reading="everyday"))

    def with_words_of(self, scenes: Iterable[Scene]) -> "Terms":
        words = self.semantics.domain.vocabulary_for(self.semantics.vocabulary, scenes)
        return _terms(self.choice._replace(vocabulary=words))


_terms = lru_cache(maxsize=16)(Terms)


class _Settings(msgspec.Struct):
    """What a dataset was labelled by, as its manifest and its rows' `settings` have it."""

    reading: str = "strict"
    margins: dict[str, float] = {}
    vocabulary: Origin = Origin()

    def choice(self) -> Choice:
        words = None
        if self.vocabulary != Origin():
            from pyshape.domains.vocabularies import vocabulary_from  # slow to import

            words = vocabulary_from(self.vocabulary, "vocabulary")
        margins = margins_from((key.strip().lower(), value) for key, value in self.margins.items())
        return Choice(words, margins, semantics_of(reading=self.reading).reading)


def dataset_around(folder: Path) -> Choice | None:
    """What the manifest says, if the folder is a dataset of pyshape's or lies in one."""
    for parent in (folder.absolute(), *folder.absolute().parents[:_DEEPEST_FILE]):
        path, data = parent / "manifest.json", None
        with suppress(InputError):
            _, data = next(read_records(path), ("", None))
        if isinstance(data, dict) and data.keys() >= {"config", "vocabulary", "seed", "versions"}:
            with located(path):
                config = convert(data["config"], dict[str, Any])
                return convert(config | {"vocabulary": data["vocabulary"]}, _Settings).choice()
    return None


@lru_cache(maxsize=64)
def _in_settings(text: str) -> Choice:
    with located("settings"):
        return convert(json_value(text), _Settings).choice()


class Evidence(msgspec.Struct, gc=False, kw_only=True):
    """What a usual line tells of its reading. A line that does not fit needs `Readings.of`."""

    caption: str
    label: Any = None
    group: Any = None
    construct: Any = None
    tags: msgspec.Raw = msgspec.Raw()
    reading: None = None
    settings: None = None


class Readings:
    """`asked` always wins. `dataset` is what the manifest beside the rows says, if there is one."""

    def __init__(self, asked: Choice, dataset: Choice | None) -> None:
        default = Choice(dataset.vocabulary if dataset else None, None, "everyday")

        @cache
        def terms(reading: Any, words: Any = None, labelled: Choice | None = None) -> Terms:
            return Terms(asked.otherwise(Choice(words, None, reading), labelled, default))

        self.terms, self.usual, self._dataset = terms, terms(None), dataset
        # For a dataset's rows that say nothing more: those it wrote, and the user's own captions.
        self._presumed = (terms(None, None, dataset),) * 2
        if not dataset and not asked.reading:
            # Nearly all labels hold in both readings. The rest are strict, unless the config chose
            # otherwise; and captions in the user's own words need not have a strict verdict at all.
            strict = terms("strict")
            self._presumed = Terms(strict.choice, self.usual), Terms(self.usual.choice, strict)

    def at_a_glance(self, line: Evidence) -> Terms | None:
        """What `of` would give, for the two commonest kinds of row; None for any other."""
        construct = line.construct
        if construct is None:
            return None if line.tags and line.group is not None else self.usual
        is_whole = type(line.label) is int and type(line.group) is int and type(construct) is str
        if is_whole and construct and _is_as_printed(line.caption):
            return self._presumed[construct == _OWN]
        return None

    def of(self, row: Mapping[str, Any], text: str, world: object, label: object) -> Terms:
        """For a row whose own caption is to be judged."""
        reading = named_reading(row)
        is_shapeworlds = isinstance(world, (dict, str)) and "entities" in world
        if is_shapeworlds and _has(label) and ("instance" in row or text.islower()):
            # pyshape also writes ShapeWorld's folders, and then the manifest says how.
            return self.terms(reading, None, self._dataset or Choice(reading="strict"))
        if not is_of_dataset(row):
            return self.terms(reading)
        recorded, unlabelled = _recorded_in(row), self.of_other_text(row, reading)
        is_labelled = _has(label) or (recorded and _OTHER_TASKS.isdisjoint(row))
        if not is_labelled or not _is_made_for(row, text, unlabelled.semantics.vocabulary):
            return unlabelled
        if recorded or reading:
            return self.terms(reading, None, recorded or self._dataset)
        return self._presumed[str(row.get("construct")) == _OWN]

    def of_other_text(self, row: Mapping[str, Any], reading: Reading | None = None) -> Terms:
        """For a text that the row was not made for. Its world still needs the row's words."""
        recorded = _recorded_in(row) if is_of_dataset(row) else None
        return self.terms(reading, recorded.vocabulary if recorded else None)


def is_of_dataset(row: Mapping[str, Any]) -> bool:
    """Rows of every task and format have these three. A user may have dropped one."""
    return _has(row.get("group")) + _has(row.get("construct")) + _has(row.get("tags")) >= 2


def _has(cell: object) -> bool:
    """A table of several kinds of row has empty cells where a row had no key."""
    if isinstance(cell, str):
        return cell != ""
    return cell is not None and not (isinstance(cell, float) and math.isnan(cell))


def _recorded_in(row: Mapping[str, Any]) -> Choice | None:
    text = row.get("settings")
    return _in_settings(text) if isinstance(text, str) and '"reading"' in text else None


def _is_as_printed(text: str) -> bool:
    return text[:1].islower() and text[-1] != "."


def _is_made_for(row: Mapping[str, Any], text: str, vocabulary: Vocabulary) -> bool:
    """False if somebody's prose has taken the place of the caption that the row was made for."""
    if _is_as_printed(text) or str(row.get("construct")) == _OWN:
        return True
    try:
        found = tags(read_caption(text, vocabulary, may_correct=False))
    except CaptionError:
        return False
    return not _has(row.get("tags")) or set(found) == set(re.findall(r"\w+", str(row["tags"])))
