"""Scenes that have only what their files list: attributes, properties and relations."""

from typing import Any

from pyshape.domains.listed import ListedDomain, ListedScene
from pyshape.errors import InputError, nearest
from pyshape.files import NearMisses, located, require_version
from pyshape.scene.domain import Scene
from pyshape.scene.given import given_keys, read_given, scene_of_row, standard_keys
from pyshape.scene.vocabulary import Relation, Vocabulary, standard_name

FORMAT_VERSION = 1
MAX_STORED_OBJECTS = 2000

_WORDS = Vocabulary(relations={"besides": Relation(("besides",), "exist")})


class Custom(ListedDomain):
    name = "none"

    def vocabulary(self) -> Vocabulary:
        return _WORDS

    def decode(self, data: Any, vocabulary: Vocabulary, misses: NearMisses, place: str) -> Scene:
        if not isinstance(data, dict):
            raise InputError(f'expected a scene such as {{"objects": [...]}}, got {data!r:.40}')
        data = standard_keys(data)
        if "objects" not in data and (inner := scene_of_row(data)):
            return self.decode(inner, vocabulary, misses, place)
        require_version(data.get("version", FORMAT_VERSION), FORMAT_VERSION, "scenes")
        misses.check(data, "objects", "relations", place=place)
        given, notes = read_given(data, vocabulary)
        if len(notes) > MAX_STORED_OBJECTS:
            limit = f"the limit is {MAX_STORED_OBJECTS:,}"
            raise InputError(f"the scene has {len(notes):,} objects; {limit}")
        _refuse_misplaced(data, notes, vocabulary)
        return ListedScene(given, vocabulary, tuple(notes))


DOMAIN = Custom()


def _refuse_misplaced(
    data: dict[str, Any], notes: list[dict[str, Any]], vocabulary: Vocabulary
) -> None:
    """Else a slip would leave something unknown in silence."""
    relations = {name for name, entry in vocabulary.relations.items() if entry.is_given}
    for name in sorted(relations & data.keys()):
        raise InputError(f'{name}: put it under "relations"')
    keys = given_keys(vocabulary)
    for index, other in enumerate(notes):
        for key in map(standard_name, map(str, other)):
            with located(f"objects[{index}]"):
                if key in relations:
                    raise InputError(f'{key}: list its pairs under the scene\'s "relations"')
                if key in vocabulary.properties:
                    raise InputError(f"{key}: rules define it; to list it, set given = true")
                if meant := nearest(key, keys):
                    raise InputError(f"unknown attribute {key!r}; did you mean {meant!r}?")
