"""The built-in words for shapes and boxes, and the sections that a user's file has for them."""

from collections.abc import Iterator, Set
from functools import lru_cache, reduce
from typing import Any

from msgspec.structs import replace

from pyshape.domains.shapes.values import read_color, read_shape
from pyshape.errors import InputError
from pyshape.files import located, require_version
from pyshape.scene.built_in import with_built_in
from pyshape.scene.given import given_keys
from pyshape.scene.vocabulary import Attribute, Vocabulary, Word
from pyshape.scene.vocabulary_file import VERSION, entries, extend, with_value

_FIELDS = {
    "shape",
    "color",
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "shade",
}  # a user's "outlined" is theirs
_SECTIONS = {"colors": ("color", read_color), "shapes": ("shape", read_shape)}
_NO_WORDS = Vocabulary(
    "shapes",
    attributes={
        "shape": Attribute(("shape",), ("shapes",), is_noun=True),
        "color": Attribute(("color", "colour"), ("colors", "colours")),
    },
    values={"shape": {}, "color": {}},
    things=Word(("shape", "object", "thing"), ("shapes", "objects", "things")),
    word_folders=("space", "shapes", "boxes"),
    background="color",
)


def extend_shapes(base: Vocabulary, data: dict[str, Any], is_own: bool = True) -> Vocabulary:
    require_version(data.get("version", VERSION), VERSION, "vocabularies")
    if is_own:
        base = _without(base, LATER_VALUES.intersection(_spellings(data)))
    for section, (attribute, read) in _SECTIONS.items():
        for name, value in entries(section, data.get(section, {})):
            with located(f"{section}.{name}"):
                base = with_value(base, (attribute, name), *read(value), is_own)
    vocabulary = extend(base, {key: data[key] for key in data if key not in _SECTIONS}, is_own)
    for key in sorted(given_keys(vocabulary).keys() & _FIELDS):
        raise InputError(f"{key!r} is a field of every shape; give your word another name")
    return vocabulary


def _spellings(data: dict[str, Any]) -> Iterator[str]:
    """The names and phrases that a file defines. What is malformed is refused later."""
    for section in (*_SECTIONS, "classes", "properties", "relations", "attributes", "values"):
        table = data.get(section)
        for name, entry in table.items() if isinstance(table, dict) else ():
            is_listed = section in ("properties", "relations", "attributes")
            fields = entry if isinstance(entry, dict) else {"phrases": entry} if is_listed else {}
            texts = [name]
            for key in ("phrases", "synonyms", "values"):
                texts += each if isinstance(each := fields.get(key), list) else [each]
            yield from (text.strip().lower() for text in texts if isinstance(text, str))
            yield from _spellings({"values": fields.get("values")})


def _without(vocabulary: Vocabulary, names: Set[str]) -> Vocabulary:
    """Without these values, their words, and their places in classes."""
    values = {
        attribute: {name: each for name, each in known.items() if name not in names}
        for attribute, known in vocabulary.values.items()
    }
    words = {
        name: replace(word, options=tuple(o for o in word.options if o[0][1] not in names))
        for name, word in vocabulary.words.items()
        if name not in names
    }
    return replace(vocabulary, values=values, words=words)


@lru_cache(maxsize=64)
def for_replies(vocabulary: Vocabulary, in_play: frozenset[str]) -> Vocabulary:
    """Where nothing has the value "pink", that word is left to stand for a colour that looks so."""
    colors = filter(vocabulary.goes_by_looks, vocabulary.values.get("color", ()))
    absent = set(colors) - in_play
    return _without(vocabulary, absent) if absent else vocabulary


def _with_file(base: Vocabulary, name: str) -> Vocabulary:
    return with_built_in(base, name, extend_shapes)


SHAPEWORLD_WORDS = _with_file(_NO_WORDS, "shapes/words.toml")
_ALL_VALUES = _with_file(SHAPEWORLD_WORDS, "shapes/more_values.toml")
LATER_VALUES = frozenset(_ALL_VALUES.words.keys() - SHAPEWORLD_WORDS.words.keys())
_LATER_FILES = ("shapes/looks.toml", "shapes/arranging.toml", "boxes/words.toml")
BUILT_IN = reduce(_with_file, _LATER_FILES, _ALL_VALUES)


def in_force(vocabulary: Vocabulary | None) -> Vocabulary:
    """The one that a public call was given, or else the built-in one."""
    if not isinstance(vocabulary, Vocabulary | None):
        kind = type(vocabulary).__name__
        raise InputError(f"expected a Vocabulary, got {kind}; read a file with load_vocabulary")
    return vocabulary or BUILT_IN
