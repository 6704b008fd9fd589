"""Scene files, in any domain. The vocabulary says which, or else the form of the file."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from pyshape.domains.shapes.words import in_force
from pyshape.errors import InputError
from pyshape.files import Line, NearMisses, PathLike, items_of, read_records, write_file
from pyshape.scene.domain import Records, Scene, domain_named, domain_names
from pyshape.scene.vocabulary import Vocabulary


def world_from_dict(data: Any, *, vocabulary: Vocabulary | None = None) -> Any:
    """A scene from decoded JSON: a `World`, unless its form or the vocabulary is another domain's.

    Args:
        data: a scene, in our format, ShapeWorld's or NLVR's; or a row with one under `world`; or
            a picture, as the text of an SVG, the bytes of a file or a Pillow image.
        vocabulary: the words of its values, from `load_vocabulary`.
    """
    return decode_scene(data, vocabulary, NearMisses())


def decode_scene(
    data: Any, vocabulary: Vocabulary | None, misses: NearMisses, place: str = ""
) -> Any:
    vocabulary = in_force(vocabulary or _recognised(data))
    return domain_named(vocabulary.base).decode(data, vocabulary, misses, place)


def _recognised(data: Any) -> Vocabulary | None:
    """The built-in words of the domain whose own format this is, if any."""
    _, first = next(items_of("", data), ("", None))
    objects = first.get("objects") if type(first) is dict else None
    if type(objects) is list and objects and type(objects[0]) is dict and "x" in objects[0]:
        return None  # shapes need not wait for the other domains to load
    inner = first.get("world", first) if isinstance(first, dict) else data
    domains = map(domain_named, domain_names())
    return next((each.vocabulary() for each in domains if each.recognises(inner)), None)


def read_worlds(
    path: PathLike, vocabulary: Vocabulary | None, misses: NearMisses | None = None
) -> Iterator[Any]:
    """Each scene of a file, with an InputError in the place of each bad one."""
    vocabulary, records = _own_format(path, vocabulary) or _json(path, vocabulary)
    misses, domain = misses or NearMisses(), domain_named(vocabulary.base)
    typed = domain.typed_format(vocabulary)
    for place, record in records:
        if isinstance(record, Line):
            if typed and (decoded := record.typed(typed.decode)):
                yield typed.world(decoded, vocabulary)
                continue
            record = record.value()
        if isinstance(record, InputError):
            yield record
            continue
        try:
            yield domain.found_in(domain.decode(record, vocabulary, misses, place), path)
        except InputError as error:
            yield error.at(place)


def _own_format(path: PathLike, vocabulary: Vocabulary | None) -> tuple[Vocabulary, Records] | None:
    if ".json" in Path(path).name.lower():
        return None
    for domain in map(domain_named, [in_force(vocabulary).base] if vocabulary else domain_names()):
        if records := domain.own_files(path):
            return vocabulary or domain.vocabulary(), records
    return None


def _json(path: PathLike, vocabulary: Vocabulary | None) -> tuple[Vocabulary, Records]:
    records, first = read_records(path, as_lines=True, keeps_lists=True), []
    for place, record in records:
        first.append((place, _opened(record)))
        if first[-1][1] != []:  # a picture in which nothing was found tells nothing
            break
    telling = next((record for _, record in first if record != []), None)
    vocabulary = in_force(vocabulary or _recognised(telling))
    domain, records = domain_named(vocabulary.base), chain(first, records)
    if not domain.typed_format(vocabulary):
        records = ((place, _opened(record)) for place, record in records)
    return vocabulary, domain.scenes_in(records, path)


def _opened(record: Any) -> Any:
    return record.value() if isinstance(record, Line) else record


def load_worlds(path: PathLike, *, vocabulary: Vocabulary | None = None) -> Sequence[Any]:
    """The scenes of a file: `Worlds`, unless its form or the vocabulary is another domain's.

    Args:
        path: a .json or .jsonl file, in our format, ShapeWorld's, NLVR's, CLEVR's or a
            detector's; a picture or YOLO's text file; or a folder of those.
        vocabulary: the words of their values, from `load_vocabulary`.
    """
    return _load_all(path, vocabulary, None)


def _load_all(
    path: PathLike, vocabulary: Vocabulary | None, misses: NearMisses | None
) -> Sequence[Any]:
    scenes = []
    for scene in read_worlds(path, vocabulary, misses):
        if isinstance(scene, InputError):
            raise scene
        scenes.append(scene)
    vocabulary = scenes[0].vocabulary if scenes else in_force(vocabulary)
    return domain_named(vocabulary.base).sequence(scenes, vocabulary)


def load_world(
    path: PathLike, vocabulary: Vocabulary | None, misses: NearMisses | None = None
) -> Any:
    scenes = _load_all(path, vocabulary, misses)
    if len(scenes) != 1:
        raise InputError(f"{path}: expected one world, found {len(scenes)}")
    return scenes[0]


def world_json(scene: Scene) -> str:
    return json.dumps(scene.to_dict())


def save_worlds(
    worlds: Scene | Iterable[Scene], path: PathLike, *, overwrite: bool = False
) -> None:
    """Write scenes to a file.

    Args:
        worlds: one scene, or several.
        path: a .jsonl file gets a line for each, and a .json file the scene or a list.
        overwrite: whether an existing file may be replaced.
    """
    lines = [world_json(world) for world in ([worlds] if isinstance(worlds, Scene) else worlds)]
    if str(path).lower().endswith(".jsonl"):
        text = "".join(f"{line}\n" for line in lines)
    elif str(path).lower().endswith(".json"):
        text = f"{lines[0]}\n" if isinstance(worlds, Scene) else "[" + ",\n".join(lines) + "]\n"
    else:
        raise InputError(f"{path}: the name must end in .json or .jsonl")
    write_file(path, text.encode(), overwrite)
