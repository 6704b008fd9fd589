"""Finds each row's scene in a file of scenes, by its index or by its picture's id or name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path, PureWindowsPath
from typing import Any

from pyshape.domains.loading import load_world
from pyshape.errors import InputError
from pyshape.files import AnyOf
from pyshape.scene.domain import Records, Scene
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.rows import QUESTION, Columns, key_in

_INDEX_OR_PICTURE = re.compile(
    r"([0-9]{1,9})(?:\.0+)?|(?:.*[/\\])?world-([0-9]{1,9})\.png", re.IGNORECASE
)
_EVAL_KEYS = {"caption", "world", "verdict"}
IMAGE_KEYS = ("image_index", "image_id", "image_filename", "file_name", "image")
_LISTS_OF_ROWS = ("questions", "annotations")  # in CLEVR's files and COCO's


def world_index(name: object) -> int | None:
    """The index that a row's world names, if it is 2, "2", pandas' 2.0 or "out/world-2.png"."""
    match = isinstance(name, (str, int, float)) and _INDEX_OR_PICTURE.fullmatch(str(name).strip())
    return int(match[1] or match[2]) if match else None


def needed_columns(columns: Columns) -> dict[str, str]:
    """Where the user has named none, a question will do for a caption, and an image for a world."""
    usual = {"caption": AnyOf("caption", QUESTION), "world": AnyOf("world", *IMAGE_KEYS)}
    return {usual.get(name, name): option for name, option in columns.needed.items()}


class Lookup:
    """Scenes that have names are found by those alone, since a file may hold any of a set's.

    A picture is given as its path, and is read only for the rows that name it.
    """

    def __init__(self, scenes: Sequence[Any], columns: Columns) -> None:
        self._scenes, self._column = scenes, columns.world
        self._named: dict[str, Scene | Path | None] = {}  # None for a name that several have
        for scene in scenes if _names(scenes[0]) else ():
            for name in {spelling for each in _names(scene) for spelling in _spellings(each)}:
                self._named[name] = None if name in self._named else scene

    def rows(self, records: Records) -> Records:
        """Each with its scene under the worlds' column."""
        for place, row in _unpacked(records):
            try:
                yield place, self._with_scene(row) if isinstance(row, Mapping) else row
            except InputError as error:
                yield place, error.at(place)

    def _with_scene(self, row: Mapping[str, Any]) -> Mapping[str, Any]:
        others = IMAGE_KEYS if self._column == "world" else ()
        keys = (key_in(row, name) for name in (self._column, *others))
        if (key := next(filter(None, keys), None)) is None:
            return row  # scoring says what it lacks
        own = key_in(row, self._column) or self._column
        if self._named:
            return {**row, own: self._by_name(key, row[key])}
        if (index := world_index(row[key])) is None or index >= len(self._scenes):
            expected = (
                f"an index from 0 to {len(self._scenes) - 1}, or a picture such as world-0.png"
            )
            raise InputError(f"{key.strip().lower()}: expected {expected}, got {row[key]!r:.60}")
        # eval names the reading of its rows only where that is not strict.
        is_from_eval = row.keys() - {"facts", "explanation"} == _EVAL_KEYS and type(row[key]) is int
        return {**row, own: self._scenes[index]} | ({"reading": "strict"} if is_from_eval else {})

    def _by_name(self, key: str, name: object) -> Scene | Path:
        for spelling in (each for each in _spellings(name) if each in self._named):
            if (scene := self._named[spelling]) is None:
                raise InputError(f"{key}: several scenes have the id or name {name!r:.60}")
            return scene
        raise InputError(f"{key}: no scene has the id or name {name!r:.60}")


def with_pictures_read(rows: Records, vocabulary: Vocabulary | None) -> Records:
    load = lru_cache(maxsize=256)(partial(load_world, vocabulary=vocabulary))
    for place, row in rows:
        fields = row.items() if isinstance(row, Mapping) else ()
        try:
            read = {key: load(value) for key, value in fields if isinstance(value, Path)}
            yield place, {**row, **read} if read else row
        except InputError as error:
            yield place, error.at(place)


def _names(scene: Scene | Path) -> tuple[object, ...]:
    return (scene.name,) if isinstance(scene, Path) else scene.names


def _spellings(name: object) -> list[str]:
    """As it is, then without its folder and its suffix. A number may have leading zeros."""
    text = str(name).strip().casefold()
    path = PureWindowsPath(text)  # it takes either kind of slash
    whole = re.fullmatch(r"0*([0-9]+)(?:\.0+)?", text)
    stem = re.sub("^0+(?=[0-9]+$)", "", path.stem)
    return [whole[1]] if whole else [text, path.name, stem]


def _unpacked(records: Records) -> Iterator[tuple[str, Any]]:
    for place, record in records:
        lists = [k for k in _LISTS_OF_ROWS if isinstance(record, dict) and k in record]
        if lists and isinstance(rows := record[lists[0]], list) and "caption" not in record:
            yield from ((f"{place}: {lists[0]}[{at}]", row) for at, row in enumerate(rows))
        else:
            yield place, record
