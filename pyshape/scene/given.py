"""What a scene's file lists by name: its objects' attributes and properties, and its relations."""

from collections.abc import Iterator, Mapping
from numbers import Integral
from typing import Any

from msgspec import Struct

from pyshape.errors import InputError, unknown
from pyshape.files import json_value, located
from pyshape.scene.vocabulary import Vocabulary, standard_name

DOUBTFUL = "doubtful"  # the key of an object that may not be there

Edge = tuple[int, ...]


class Given(Struct, frozen=True):
    """An attribute, a property or a relation that is not here is unknown."""

    objects: tuple[Mapping[str, str | bool], ...] = ()
    relations: Mapping[str, tuple[Edge, ...]] = {}

    def __hash__(self) -> int:
        return hash(tuple(frozenset(each.items()) for each in self.objects))

    def of_object(self, index: int) -> str:
        """Such as "kind: mug, material: glass"."""
        values = self.objects[index] if self.objects else {}
        return ", ".join(
            key if value is True else f"not {key}" if value is False else f"{key}: {value}"
            for key, value in values.items()
        )

    def relation_lines(self) -> list[str]:
        """Such as "touching: 0 1, 2 0"."""
        return [
            f"{name}: {', '.join(' '.join(map(str, edge)) for edge in edges) or 'none'}"
            for name, edges in self.relations.items()
        ]

    def lines(self) -> list[str]:
        objects = (f"{index:>2}  {self.of_object(index)}" for index in range(len(self.objects)))
        return [*objects, *self.relation_lines()]

    def relations_as_json(self) -> dict[str, Any]:
        edges = {name: list(map(list, listed)) for name, listed in self.relations.items()}
        return {"relations": edges} if edges else {}


def standard_keys(data: Any) -> Any:
    """A JSON object with keys such as "Shape" and "colour" spelled our way."""
    if not isinstance(data, dict):
        return data
    standard = {standard_name(str(key)): data[key] for key in data}
    if len(standard) < len(data):
        raise InputError(f"a field is given twice among {', '.join(map(repr, data))}")
    return standard


def plain(value: Any) -> Any:
    """Data frames hold NumPy's arrays and numbers."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_scene_text(text: str) -> bool:
    """Whether a row's `world` is JSON, and not the name of a file."""
    return text.lstrip().startswith("{") and not text.lower().endswith((".json", ".jsonl", ".gz"))


def scene_of_row(row: dict[str, Any]) -> dict[str, Any] | None:
    """The scene that a row holds under `world`, as an object or as text."""
    inner = row.get("world")
    inner = json_value(inner) if isinstance(inner, str) and is_scene_text(inner) else inner
    return inner if isinstance(inner, dict) else None


def given_keys(vocabulary: Vocabulary) -> dict[str, str]:
    """The name of what each key of an object gives."""
    entries: list[tuple[str, Any]] = [
        *vocabulary.attributes.items(),
        *vocabulary.properties.items(),
    ]
    keys = {
        standard_name(key): name
        for name, entry in entries
        if entry.is_given
        for key in (*entry.phrases, name)
    }
    return keys | {DOUBTFUL: DOUBTFUL}


def read_given(data: dict[str, Any], vocabulary: Vocabulary) -> tuple[Given, list[dict[str, Any]]]:
    """From a scene whose keys are standard. The list has each object's other keys."""
    objects, keys = plain(data.get("objects")), given_keys(vocabulary)
    if not isinstance(objects, list):
        raise InputError(f'a scene needs a list of "objects", got {objects!r:.40}')
    values, others = [], []
    for index, item in enumerate(objects):
        with located(f"objects[{index}]"):
            if not isinstance(item, dict):
                raise InputError(f"expected an object with its attributes, got {item!r:.40}")
            standard_keys(item)  # refuses a key that is given twice
            names = {key: keys.get(standard_name(str(key))) for key in item}
            own = {name: plain(item[key]) for key, name in names.items() if name}
            values.append(dict(_values(own, vocabulary)))
            others.append({key: item[key] for key, name in names.items() if not name})
    return Given(tuple(values), _relations(data.get("relations"), len(objects), vocabulary)), others


def _values(fields: dict[str, Any], vocabulary: Vocabulary) -> Iterator[tuple[str, str | bool]]:
    for name, value in fields.items():
        with located(name):
            if value is None or value == "" or (name == DOUBTFUL and value is False):
                continue
            if name in vocabulary.attributes:
                yield name, vocabulary.value_named(name, str(value))
            elif isinstance(value, bool):
                yield name, value
            else:
                raise InputError(f"expected true or false, got {value!r:.40}")


def _relations(data: Any, objects: int, vocabulary: Vocabulary) -> dict[str, tuple[Edge, ...]]:
    given = {name: entry for name, entry in vocabulary.relations.items() if entry.is_given}
    if data is None:
        return {}
    if not isinstance(data, dict):
        example = f'{{"{next(iter(given), "touching")}": [[0, 1]]}}'
        raise InputError(f"relations: expected lists of pairs, as in {example}")
    names = {key: name for name, entry in given.items() for key in entry.phrases}
    names |= {name: name for name in given}
    found: dict[str, tuple[Edge, ...]] = {}
    for key, value in data.items():
        if not (name := names.get(str(key).strip().lower())):
            raise unknown("given relation", str(key), given).at("relations")
        if name in found:
            raise InputError(f"relations: {name!r} is given twice")
        if (edges := plain(value)) is None:
            continue
        if not isinstance(edges, (list, tuple)):
            raise InputError(
                f"relations.{key}: expected a list such as [[0, 1]], got {edges!r:.40}"
            )
        checked = set()
        for position, edge in enumerate(edges):
            with located(f"relations.{key}[{position}]"):
                checked.add(_edge(plain(edge), given[name].arity, objects))
        found[name] = tuple(sorted(checked))
    return found


def _edge(edge: Any, arity: int, objects: int) -> Edge:
    is_list = isinstance(edge, (list, tuple)) and len(edge) == arity
    if not is_list or not all(isinstance(n, Integral) and not isinstance(n, bool) for n in edge):
        raise InputError(f"expected the numbers of {arity} objects, got {edge!r:.40}")
    for number in edge:
        if not 0 <= number < objects:
            there = f"the scene has {objects}, numbered from 0" if objects else "the scene has none"
            raise InputError(f"there is no object {number}; {there}")
    if len(set(edge)) < arity:
        raise InputError(f"{list(edge)} relates an object to itself")
    return tuple(map(int, edge))
