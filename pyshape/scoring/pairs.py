"""Finds the caption and the world in each row."""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from pyshape.english import Caption
from pyshape.errors import InputError
from pyshape.files import Line, NearMisses, PathLike, json_value
from pyshape.scoring.nlvr import is_nlvr
from pyshape.scoring.rows import INVALID, READ, Row, fields_of, has_plain_keys, without_results
from pyshape.vocabulary import BUILT_IN, Vocabulary
from pyshape.world.formats import decode_world, is_world_text, load_world
from pyshape.world.model import World
from pyshape.world.usual import usual_worlds

NO_WORLD = World()

# A batch ends at the first of these. Larger ones are quicker, up to a point.
_MAX_BYTES = 64_000_000  # of its rows
_BYTES_BESIDE_LINE, _BYTES_IN_ROW = 500, 4000  # estimates
_MAX_CHARACTERS = 2_000_000  # of its captions, which sets the memory for judging
_MAX_NEW_CHARACTERS = 500_000  # of its different captions, which sets the wait for its first row


class Pair(msgspec.Struct, gc=False):
    """An invalid row has no text."""

    place: str
    row: Any  # a Line, until the pair is opened
    text: str | None = None
    world: World = NO_WORLD
    label: object = None


class PairReader:
    """Thousands of rows wait for their verdicts, and a line takes under half the memory of its
    row. So a usual line gives only its caption and world at first, and `opened` makes the row."""

    def __init__(
        self, records: Iterator[tuple[str, Any]], folder: Path, vocabulary: Vocabulary | None
    ) -> None:
        self._records, self._folder, self._vocabulary = records, folder, vocabulary
        self._error: InputError | None = None
        self._misses, self._usual = NearMisses(), usual_worlds(vocabulary or BUILT_IN)
        kind = msgspec.defstruct("Row", [("caption", str), ("world", self._usual.kind)], gc=False)
        self._decode: Callable[[str], Any] = msgspec.json.Decoder(kind).decode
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
                size += len(row.text) + _BYTES_BESIDE_LINE if type(row) is Line else _BYTES_IN_ROW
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
        return pairs

    def _read(self, place: str, record: Any) -> Pair:
        if type(record) is Line:
            if usual := record.typed(self._decode):
                world = self._usual.world(usual.world, self._vocabulary or BUILT_IN)
                return Pair(place, record, usual.caption, world)
            record = record.value()
        return self._read_whole(place, record)

    def opened(self, pair: Pair) -> Pair:
        """With its row and label. Only now may the rest of a line prove invalid."""
        if not isinstance(pair.row, Line):
            return pair
        record = pair.row.value()
        if type(record) is dict and has_plain_keys(tuple(record)):
            return Pair(pair.place, record, pair.text, pair.world, record.get("label"))
        return self._read_whole(pair.place, record, pair.world)

    def _read_whole(self, place: str, record: Any, world: World | None = None) -> Pair:
        if isinstance(record, InputError):
            return Pair(place, {"verdict": INVALID, "error": str(record)})
        is_plain = type(record) is dict and has_plain_keys(tuple(record))
        row = record.copy() if is_plain else without_results(record)
        try:
            fields = row if is_plain else self._fields(row, place)
            if not isinstance(fields.get("caption"), (str, Caption)) or "world" not in fields:
                raise InputError('a row needs a "caption", which is text, and a "world"')
            try:
                world = world or self._world(fields["world"], place)
            except InputError as error:
                raise error.at("world") from None
        except InputError as error:
            return Pair(place, row | {"verdict": INVALID, "error": str(error.at(place))})
        if not is_plain and is_nlvr(row):
            row.setdefault("world", world.to_dict())
        return Pair(place, row, str(fields["caption"]), world, fields.get("label"))

    def _fields(self, row: Row, place: str) -> Row:
        fields = fields_of(row)
        self._misses.check(row, *(name for name in READ if name not in fields), place=place)
        return fields

    def _world(self, value: Any, place: str) -> World:
        if not isinstance(value, dict):
            if isinstance(value, World):
                return value
            if isinstance(value, str) and is_world_text(value):
                value = json_value(value)
            elif isinstance(value, str | os.PathLike) and os.fspath(value):
                return self._load(os.fspath(value))
        return decode_world(value, self._vocabulary, self._misses, place)

    def _load_anew(self, path: PathLike) -> World:
        return load_world(self._folder.absolute() / path, self._vocabulary, self._misses)
