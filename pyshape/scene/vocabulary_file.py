"""The sections of a vocabulary file that all domains share, and how they add to a vocabulary."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from pyshape.errors import InputError, unknown
from pyshape.files import convert, located, require_version
from pyshape.scene.plurals import participles_of, plurals_of
from pyshape.scene.vocabulary import (
    Attribute,
    Habits,
    Property,
    Relation,
    Selector,
    Value,
    Vocabulary,
    Word,
    standard_name,
)

VERSION = 1
MAX_ENTRIES = 200
MAX_PHRASE_LENGTH = 40
WORD = r"[^\W\d_]+(?:[-'][^\W\d_]+)*"

T = TypeVar("T", Word, Relation, Property)


class ValueEntry(Struct, forbid_unknown_fields=True, kw_only=True):
    synonyms: tuple[str, ...] = ()
    plural: str | None = None


class _AttributeEntry(ValueEntry):
    values: list[str] | dict[str, Any]
    noun: bool = False
    proper: bool = False


class _RelationEntry(Struct, forbid_unknown_fields=True):
    phrases: tuple[str, ...]
    verb: Literal["be", "exist"] = "be"
    verbs: tuple[str, str] | None = None
    joint: str | None = None
    chains: bool = False
    given: bool = False


class _PropertyEntry(Struct, forbid_unknown_fields=True):
    phrases: tuple[str, ...]
    position: Literal["before", "after", "region", "noun"] = "before"
    plurals: tuple[str, ...] = ()
    given: bool = False


class _File(Struct, forbid_unknown_fields=True):
    version: int = VERSION
    base: str = ""
    things: str | tuple[str, ...] = ()
    attributes: dict[str, Any] = {}
    classes: dict[str, Any] = {}
    relations: dict[str, Any] = {}
    selectors: dict[str, Any] = {}
    properties: dict[str, Any] = {}
    margins: dict[str, float] = {}
    paraphrases: Annotated[dict[str, str], Meta(max_length=MAX_ENTRIES)] = {}
    habits: Habits = Habits()


def extend(base: Vocabulary, data: dict[str, Any], is_own: bool = True) -> Vocabulary:
    """`base` with the entries of a decoded file added. A user's own replace built-in ones."""
    require_version(data.get("version", VERSION), VERSION, "vocabularies")
    file, vocabulary = convert(data, _File), base
    if file.things:
        with located("things"):
            vocabulary = replace(vocabulary, things=_things(file.things, is_own))
    for name, value in entries("attributes", file.attributes):
        vocabulary = _with_attribute(vocabulary, name, value, is_own)
    for name, value in entries("classes", file.classes):
        with located(f"classes.{name}"):
            word = replace(_class(name, value, vocabulary), is_own=is_own)
            vocabulary = replace(vocabulary, words=_added(vocabulary, name, word))
    relations, properties = dict(vocabulary.relations), dict(vocabulary.properties)
    for name, value in entries("relations", file.relations):
        with located(f"relations.{name}"):
            relations[name] = _relation(_with_phrases(name, value), is_own)
    for name, value in entries("properties", file.properties):
        with located(f"properties.{name}"):
            entry = properties[name] = _property(_with_phrases(name, value), is_own)
            if entry.is_given and "doubtful" in (name, *entry.phrases):
                raise InputError("'doubtful' marks an object that may not be there; choose another")
    selectors = {name: convert(value, Selector) for name, value in file.selectors.items()}
    vocabulary = replace(
        vocabulary,
        relations=relations,
        properties=properties,
        selectors={**base.selectors, **selectors},
        margins=tuple((name.lower(), value) for name, value in file.margins.items()),
        paraphrases=dict(map(_paraphrase, file.paraphrases.items())),
        habits=replace(base.habits, **{k: getattr(file.habits, k) for k in data.get("habits", ())}),
    )
    return _without_replaced_phrases(vocabulary)


def entries(section: str, table: Any) -> Iterator[tuple[str, Any]]:
    """Each name of a section, in lower case, with its entry."""
    with located(section):
        table = convert(table, dict[str, Any])
    if len(table) > MAX_ENTRIES:
        raise InputError(f"{section}: {len(table)} entries; the limit is {MAX_ENTRIES}")
    seen = set()
    for key, value in table.items():
        name = " ".join(key.lower().split())
        if not re.fullmatch(r"[\w' -]{1,40}", name):
            raise InputError(
                f"{section}: {key[:60]!r} is not a name; use letters, spaces and hyphens"
            )
        if name in seen:
            raise InputError(f"{section}.{key}: {name!r} is already defined")
        seen.add(name)
        yield name, value


def with_value(
    vocabulary: Vocabulary, value: Value, entry: ValueEntry, details: Any, is_own: bool
) -> Vocabulary:
    """The vocabulary with one more value and its word. `details` are its domain's."""
    attribute, name = value
    spellings = phrases([name.replace("_", " "), *entry.synonyms])
    is_noun = vocabulary.attributes[attribute].is_noun
    if entry.plural and not is_noun:
        raise InputError("plural: only a noun has one")
    plurals = plurals_of(spellings, entry.plural and phrases([entry.plural])[0]) if is_noun else ()
    word = Word(spellings, plurals, ((value,),), attribute, is_own=is_own)
    values = {**vocabulary.values, attribute: {**vocabulary.values[attribute], name: details}}
    return replace(vocabulary, values=values, words=_added(vocabulary, name, word))


def _things(nouns: str | tuple[str, ...], is_own: bool) -> Word:
    spellings = phrases([nouns] if isinstance(nouns, str) else nouns)
    return Word(spellings, plurals_of(spellings), is_own=is_own)


def _added(vocabulary: Vocabulary, name: str, word: Word) -> dict[str, Word]:
    """A value stays a value of its attribute, since scenes may have it."""
    if before := vocabulary.words.get(name):
        is_value = vocabulary.is_value(name)
        if before.is_own or (is_value and before.attribute != word.attribute):
            cause = f", as a {before.attribute}" if is_value else ""
            raise InputError(f"{name!r} is already defined{cause}")
    return {**vocabulary.words, name: word}


def _with_attribute(vocabulary: Vocabulary, name: str, value: Any, is_own: bool) -> Vocabulary:
    """Its values get words, and "the same ... as" and "a different ... from" come with it."""
    with located(place := f"attributes.{name}"):
        entry = convert(value if isinstance(value, dict) else {"values": value}, _AttributeEntry)
        if standard_name(name) in ("doubtful", *map(standard_name, vocabulary.attributes)):
            raise InputError(f"{name!r} is already defined")
        if not entry.values:
            raise InputError("it needs at least one value")
        if len(set(entry.values)) < len(entry.values):
            raise InputError("values: one is listed twice")
        typed = phrases([name.replace("_", " "), *entry.synonyms])
        respelled = (standard_name(each) for each in typed)
        spellings = [(each, each.replace("color", "colour")) for each in respelled]
        names = tuple(dict.fromkeys([*typed, *(each for pair in spellings for each in pair)]))
        plurals = plurals_of(names, entry.plural and phrases([entry.plural])[0])
    same = Relation(tuple(f"the same {each} as" for each in names), compares=(name, 1))
    other = Relation(tuple(f"a different {each} from" for each in names), compares=(name, -1))
    attribute = Attribute(names, plurals, entry.noun or entry.proper, True, entry.proper)
    vocabulary = replace(
        vocabulary,
        attributes={**vocabulary.attributes, name: attribute},
        values={**vocabulary.values, name: {}},
        relations={**vocabulary.relations, f"same_{name}": same, f"other_{name}": other},
    )
    table = entry.values if isinstance(entry.values, dict) else {v: {} for v in entry.values}
    for key, (each, details) in zip(table, entries(f"{place}.values", table), strict=True):
        with located(f"{place}.values.{each}"):
            word = convert(details, ValueEntry)
            vocabulary = with_value(vocabulary, (name, each), word, None, is_own)
        if entry.proper:
            written = " ".join(key.replace("_", " ").split())
            proper = replace(
                vocabulary.words[each], proper=written.title() if key.islower() else written
            )
            vocabulary = replace(vocabulary, words={**vocabulary.words, each: proper})
    return vocabulary


def _class(name: str, value: Any, vocabulary: Vocabulary) -> Word:
    """Its members stand under the name of their attribute, or under `pairs`."""
    fields = convert(value, dict[str, Any]).copy()
    own = {key: fields.pop(key) for key in ValueEntry.__struct_fields__ if key in fields}
    entry, is_noun = convert(own, ValueEntry), convert(fields.pop("noun", False), bool)
    attribute_of = {
        key: attribute
        for attribute, known in vocabulary.attributes.items()
        for key in (attribute, *known.phrases, *known.plurals)
    }
    keys = [*(known.plurals[0] for known in vocabulary.attributes.values()), "pairs"]
    for key in fields.keys() - {*attribute_of, "pairs"}:
        raise unknown("field", key, [*keys, "noun", *ValueEntry.__struct_fields__])
    lists = [(key, members) for key, members in fields.items() if members]
    if len(lists) != 1:
        raise InputError(f"a class needs exactly one of {', '.join(keys[:-1])} and pairs")
    ((key, members),) = lists
    with located(key):
        if key == "pairs":
            options = [_pair(pair, vocabulary) for pair in convert(members, list[tuple[str, str]])]
        else:
            of = attribute_of[key]
            options = [((of, vocabulary.value_named(of, v)),) for v in convert(members, list[str])]
    spellings = phrases([name, *entry.synonyms])
    plural = entry.plural and phrases([entry.plural])[0]
    attribute = options[0][0][0] if len(options) == len(options[0]) == 1 else ""
    return Word(
        spellings,
        plurals_of(spellings, plural) if is_noun or plural else (),
        tuple(options),
        attribute,
    )


def _pair(words: tuple[str, str], vocabulary: Vocabulary) -> tuple[Value, ...]:
    """Values of two attributes, from their words in either order."""
    spelled = {
        phrase: (word.attribute, name)
        for name, word in vocabulary.words.items()
        if vocabulary.is_value(name)
        for phrase in word.phrases + word.plurals
    }
    for word in words:
        if word.strip().lower() not in spelled:
            raise unknown("value", word, spelled)
    found = dict(spelled[word.strip().lower()] for word in words)
    if len(found) < 2:
        raise InputError(f"{' and '.join(map(repr, words))} are values of one attribute")
    return tuple((name, found[name]) for name in vocabulary.attributes if name in found)


def _with_phrases(name: str, value: Any) -> Any:
    """An entry may be just its phrase, or its list of phrases. With none, its name is one."""
    if isinstance(value, dict):
        return {"phrases": [name.replace("_", " ")]} | value
    return {"phrases": [value] if isinstance(value, str) else value}


def _relation(value: Any, is_own: bool) -> Relation:
    entry = convert(value, _RelationEntry)
    if entry.joint and (entry.verbs or entry.chains or entry.verb != "be"):
        raise InputError("a word with a joint takes only phrases")
    verbs: Any = entry.verbs and phrases(entry.verbs)
    spellings = phrases(entry.phrases)
    if verbs:  # a relation that is named "likes" is said as "liking" after "is"
        spellings = tuple(p for p in spellings if p not in verbs) or participles_of(verbs[1])[:1]
    return Relation(
        spellings,
        entry.verb,
        verbs,
        entry.joint and phrases([entry.joint])[0],
        entry.chains,
        entry.given,
        "link" if entry.given else "user_relation" if is_own else "relation",
        is_own=is_own,
    )


def _property(value: Any, is_own: bool) -> Property:
    entry = convert(value, _PropertyEntry)
    if is_own and entry.position == "region":
        raise InputError('position must be "before", "after" or "noun"')
    spellings, given = phrases(entry.phrases), phrases(entry.plurals) if entry.plurals else ()
    plurals = (*plurals_of(spellings, given[0] if given else None), *given[1:])
    return Property(
        spellings,
        entry.position,
        plurals if entry.position == "noun" else (),
        entry.given,
        "trait" if entry.given else "user_property" if is_own else "property",
        is_own=is_own,
    )


def _without_replaced_phrases(vocabulary: Vocabulary) -> Vocabulary:
    """A built-in word loses the phrases that the user's words have, and goes if none is left.

    A value, a selector and the noun for any object are needed, and so stay.
    """
    sections = (vocabulary.words, vocabulary.relations, vocabulary.properties)
    everything = (entry for section in sections for entry in section.values())
    taken = {p for entry in everything if entry.is_own for p in (*entry.phrases, *_forms(entry))}

    def kept(section: Mapping[str, T]) -> Iterator[tuple[str, T]]:
        for name, entry in section.items():
            left = tuple(phrase for phrase in entry.phrases if phrase not in taken)
            if entry.is_own or (not left and isinstance(entry, Word) and vocabulary.is_value(name)):
                yield name, entry
            elif left and isinstance(entry, Relation) and not taken.isdisjoint(_forms(entry)):
                yield name, replace(entry, phrases=left, verbs=None)
            elif left:
                yield name, replace(entry, phrases=left)

    def free(spellings: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(phrase for phrase in spellings if phrase not in taken) or spellings

    things = vocabulary.things
    return replace(
        vocabulary,
        things=replace(things, phrases=free(things.phrases), plurals=free(things.plurals)),
        selectors={
            name: Selector(free(each.comparative), free(each.superlative), each.preposition)
            for name, each in vocabulary.selectors.items()
        },
        words=dict(kept(vocabulary.words)),
        relations=dict(kept(vocabulary.relations)),
        properties=dict(kept(vocabulary.properties)),
    )


def _forms(entry: Word | Relation | Property) -> tuple[str, ...]:
    return (entry.verbs or ()) if isinstance(entry, Relation) else entry.plurals


def _paraphrase(entry: tuple[str, str]) -> tuple[str, str]:
    with located("paraphrases"):
        written, meant = (phrase.replace("-", " ") for phrase in phrases(entry))
    return written, meant


def phrases(texts: Iterable[str]) -> tuple[str, ...]:
    found = tuple(" ".join(text.lower().split()) for text in texts)
    if not found:
        raise InputError("it needs at least one phrase")
    for phrase in found:
        if len(phrase) > MAX_PHRASE_LENGTH or not re.fullmatch(f"{WORD}( {WORD})*", phrase):
            raise InputError(
                f"{phrase[:60]!r} cannot be part of a caption: use letters, spaces and hyphens, "
                f"at most {MAX_PHRASE_LENGTH} in all"
            )
    return found
