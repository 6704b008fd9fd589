"""Finds the caption and the world in each row, and what they are to be judged by."""

import os
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from pyshape.domains.loading import decode_scene, load_world
from pyshape.domains.shapes.nlvr_format import KEY
from pyshape.domains.shapes.reading import is_picture
from pyshape.english import Caption
from pyshape.errors import InputError
from pyshape.files import Line, NearMisses, PathLike, json_value
from pyshape.scene.domain import Scene
from pyshape.scene.given import is_scene_text
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.readings import Evidence, Readings, Terms, is_of_dataset
from pyshape.scoring.rows import INVALID, Columns, Layout

# A batch ends at the first of these. Larger ones are quicker, up to a point.
_MAX_BYTES = 64_000_000  # of its rows
_BYTES_BESIDE_LINE, _BYTES_IN_ROW, _BYTES_OF_PICTURE = 500, 4000, 200_000  # estimates
_MAX_CHARACTERS = 2_000_000  # of its captions, which sets the memory for judging
_MAX_NEW_CHARACTERS = 500_000  # of its different captions, which sets the wait for its first row
_REMEMBERED_LAYOUTS = 256


class Pair(msgspec.Struct, gc=False):
    """An invalid row has no text and no world."""

    place: str
    row: Any  # a Line, until the pair is opened
    terms: Terms
    text: str | None = None
    world: Any = None
    label: object = None


class PairReader:
    """Thousands of rows wait for their verdicts, and a line takes under half the memory of its
    row. So a usual line gives only its caption and world at first, and `opened` makes the row."""

    def __init__(
        self,
        records: Iterator[tuple[str, Any]],
        folder: Path,
        columns: Columns,
        readings: Readings,
    ) -> None:
        self._records, self._folder = records, folder
        self._columns, self._readings = columns, readings
        self._vocabulary = readings.usual.semantics.vocabulary
        self._error: InputError | None = None
        self._lacks_label = columns.label in columns.needed  # until a row has the one named
        self._misses, self._decode = NearMisses(), None
        self._typed: Any = readings.usual.semantics.domain.typed_format(self._vocabulary)
        if self._typed and columns == Columns():
            self._decode = _usual_row_decoder(self._typed.kind)
        self._layouts: dict[tuple[Any, ...], Layout] = {}
        self._load = lru_cache(maxsize=1024)(self._load_anew)

    def next_batch(self) -> list[Pair]:
        """Empty at the end. An error in reading waits until the rows before it have been given."""
        if self._error:
            raise self._error
        pairs, texts = list[Pair](), set[str]()
        size = characters = new = 0
        try:
            for place, record in self._records:
                pairs.append(pair := self._read(place, record))
                row, text = pair.row, pair.text or ""
                if type(row) is Line:
                    size += len(row.text) + _BYTES_BESIDE_LINE
                else:
                    size += _BYTES_IN_ROW + _BYTES_OF_PICTURE * bool(
                        pair.world and pair.world.is_seen
                    )
                characters += len(text)
                if text not in texts:
                    texts.add(text)
                    new += len(text)
                if size > _MAX_BYTES or characters > _MAX_CHARACTERS or new > _MAX_NEW_CHARACTERS:
                    break
        except InputError as error:
            if not pairs:
                raise
            self._error = error
        if not pairs and self._lacks_label:
            raise InputError(f"--label-column: no row has a {self._columns.label!r}")
        return pairs

    def _read(self, place: str, record: Any) -> Pair:
        if type(record) is Line:
            usual: Any = self._decode and record.typed(self._decode)
            if usual and (terms := self._readings.at_a_glance(usual)):
                world = self._typed.world(usual.world, self._vocabulary)
                return Pair(place, record, terms, usual.caption, world)
            record = record.value()
        return self._read_whole(place, record)

    def opened(self, pair: Pair) -> Pair:
        """With its row and label. Only now may the rest of a line prove invalid."""
        if not isinstance(pair.row, Line):
            return pair
        place, record = pair.place, pair.row.value()
        if type(record) is not dict:
            return self._read_whole(place, record)
        layout = self._layouts.get(tuple(record)) or self._layout(record, place)
        if layout.error:
            return self._read_whole(place, record)
        row = record if layout.is_plain else layout.without_results(record)
        label = record.get(layout.keys.label)
        return Pair(place, row, pair.terms, pair.text, pair.world, label)

    def _layout(self, record: Mapping[Any, Any], place: str) -> Layout:
        if (layout := self._layouts.get(keys := tuple(record))) is None:
            if len(self._layouts) >= _REMEMBERED_LAYOUTS:
                self._layouts.clear()
            layout = self._layouts[keys] = Layout(record, self._columns)
            self._misses.check(record, *([] if layout.error else layout.missing), place=place)
            self._lacks_label &= self._columns.label in layout.missing
        return layout

    def _read_whole(self, place: str, record: Any) -> Pair:
        terms = self._readings.usual
        if isinstance(record, InputError):
            self._lacks_label = False  # nothing is known of it
            return Pair(place, {"verdict": INVALID, "error": str(record)}, terms)
        record = record if isinstance(record, (dict, Mapping)) else {}
        layout = self._layout(record, place)
        row = layout.without_results(record)
        try:
            text, given, label = self._fields(record, layout)
            if self._columns.caption.lower() != "caption" and "caption" in record:
                # A dataset's label is of its own caption, and not of a text that was put beside it.
                terms = self._readings.of_other_text(record)
                label = None if self._columns.label == "label" and is_of_dataset(record) else label
            else:
                terms = self._readings.of(record, text, given, label)
            try:
                world = self._world(given, place, terms.choice.vocabulary)
            except InputError as error:
                raise error.at("world") from None
        except InputError as error:
            return Pair(place, row | {"verdict": INVALID, "error": str(error.at(place))}, terms)
        words = world.vocabulary.before_labels or world.vocabulary
        if not terms.choice.vocabulary and words is not self._vocabulary:
            terms = self._readings.terms(None, words, terms.choice)  # it was loaded so
        terms = terms.for_pictures() if world.is_seen else terms
        if layout.is_nlvr:
            row.setdefault("world", world.to_dict())
        return Pair(place, row, terms, text, world, label)

    def _fields(self, record: Mapping[Any, Any], layout: Layout) -> tuple[str, Any, Any]:
        if layout.error:
            raise InputError(layout.error)
        if layout.is_nlvr:
            own = record["sentence"], {KEY: record[KEY]}
            record = {**dict(zip(layout.keys, own, strict=False)), **record}
        text, world, label = map(record.get, layout.keys)
        if isinstance(text, (str, Caption)) and layout.keys.world in record:
            return str(text), world, label
        caption, world, _ = columns = self._columns
        cause = f'a row needs a "{caption}", which is text, and a "{world}"'
        ways = " and ".join(columns.needed[key] for key in columns[:2] if key in layout.missing)
        raise InputError(f"{cause}; name another key with {ways}" if ways and record else cause)

    def _world(self, value: Any, place: str, vocabulary: Vocabulary | None) -> Scene:
        if not isinstance(value, dict):
            if isinstance(value, Scene):
                return value
            if isinstance(value, str) and is_scene_text(value):
                value = json_value(value)
            elif isinstance(value, str) and is_picture(value):
                return decode_scene(value, vocabulary, self._misses, place)
            elif isinstance(value, (str, os.PathLike)) and os.fspath(value):
                return self._load(os.fspath(value), vocabulary)
        return decode_scene(value, vocabulary, self._misses, place)

    def _load_anew(self, path: PathLike, vocabulary: Vocabulary | None) -> Scene:
        return load_world(self._folder.absolute() / path, vocabulary, self._misses)


@lru_cache(maxsize=16)
def _usual_row_decoder(world: Any) -> Any:
    kind = msgspec.defstruct("Row", [("world", world)], bases=(Evidence,), kw_only=True, gc=False)
    return msgspec.json.Decoder(kind).decode
