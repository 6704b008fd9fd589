"""The lexicon: each phrase with its class and meaning, for captions, questions and replies.

The phrases come from the vocabulary, and from the tables in grammar/ that all domains share or
that the vocabulary's domain adds.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from pyshape import logic
from pyshape.english.nouns import Noun
from pyshape.english.quantities import COMPARATORS, FRACTIONS
from pyshape.files import RESOURCES, read_toml
from pyshape.scene.plurals import plurals_of
from pyshape.scene.vocabulary import Vocabulary

Table = dict[str, list[str]]  # each meaning with its phrases


class Entry(NamedTuple):
    phrases: Iterable[str]
    kind: str  # a terminal of the grammars
    meaning: Any
    is_own: bool = False  # whether the user defined it


class SelectorWord(NamedTuple):
    name: str
    degree: logic.Degree
    preposition: str | None


class DoubleWord(NamedTuple):
    name: str
    joint: str


def vocabulary_entries(vocabulary: Vocabulary) -> Iterator[Entry]:
    """The words of the controlled language that speak of objects."""
    for name, word in vocabulary.words.items():
        if not vocabulary.goes_by_looks(name):
            node = logic.Attribute(name)
            yield from _forms(node, word.phrases, word.plurals, "ADJECTIVE", word.is_own)
    for name, entry in vocabulary.properties.items():
        kind = {"after": "PLACE", "region": "REGION"}.get(entry.position, "ADJECTIVE")
        yield from _forms(logic.Property(name), entry.phrases, entry.plurals, kind, entry.is_own)
    things = vocabulary.things
    yield Entry(things.phrases, "THING", Noun(), things.is_own)
    yield Entry(things.plurals, "THING", Noun(is_plural=True), things.is_own)
    for name, relation in vocabulary.relations.items():
        if joint := relation.joint:
            word_of_two = DoubleWord(name, joint)
            yield Entry(relation.phrases, "DOUBLE_RELATION", word_of_two, relation.is_own)
            yield Entry([joint], "DOUBLE_JOINT", joint)
        else:
            kind = "RELATION" if relation.verb == "be" else "BESIDES"
            yield Entry(relation.phrases, kind, name, relation.is_own)
            yield Entry(relation.verbs or (), "VERB", name, relation.is_own)
    for name, selector in vocabulary.selectors.items():
        for degree in logic.DEGREES:
            kind = f"DISTANCE_{degree.upper()}" if selector.preposition else "SELECTOR"
            meaning = SelectorWord(name, degree, selector.preposition)
            yield Entry(getattr(selector, degree), kind, meaning)


def synonym_entries(vocabulary: Vocabulary) -> Iterator[Entry]:
    """The other nouns and adjectives that everyday English has for the vocabulary's."""
    for kind in ("NOUN", "ADJECTIVE"):
        for name, phrases in tables("everyday", vocabulary).get(kind, {}).items():
            if node := word_named(name, vocabulary):
                plurals = plurals_of(tuple(phrases)) if kind == "NOUN" else ()
                yield from _forms(node, phrases, plurals, kind, is_own=False)
    for name, word in vocabulary.words.items() if vocabulary.is_open else ():
        careless = [f"{phrase}s" for phrase in word.phrases if word.plurals]  # "benchs"
        yield Entry(careless, "NOUN", Noun(head=logic.Attribute(name), is_plural=True))
    for name, phrases in tables("everyday", vocabulary).get("uncounted", {}).items():
        if node := word_named(name, vocabulary):
            yield from _forms(node, phrases, phrases, "NOUN", is_own=False)
    for name, phrases in tables("everyday", vocabulary).get("narrower", {}).items():
        for phrase in (each for each in phrases if each not in vocabulary.words):
            if node := word_named(name, vocabulary):  # a "girl" is a person, and more
                head = logic.AllOf((node, logic.Unread(phrase)))
                yield from _forms(head, [phrase], plurals_of((phrase,)), "NOUN", is_own=False)


def quantity_entries(numbers: dict[str, int]) -> Iterator[Entry]:
    yield from (Entry([text], "NUMBER", number) for text, number in numbers.items())
    yield from (Entry(phrases, "FRACTION", share) for share, phrases in FRACTIONS.items())
    yield from (Entry(phrases, "COMPARATOR", name) for name, phrases in COMPARATORS.items())


def _forms(
    node: logic.Predicate, phrases: Iterable[str], plurals: Iterable[str], kind: str, is_own: bool
) -> Iterator[Entry]:
    if plurals:
        for phrase in phrases:
            yield Entry([phrase], "NOUN", Noun(head=node, may_be_plural=phrase in plurals), is_own)
        unlike = [plural for plural in plurals if plural not in phrases]
        yield Entry(unlike, "NOUN", Noun(head=node, is_plural=True), is_own)
    else:
        yield Entry(phrases, kind, node, is_own)


def word_named(name: str, vocabulary: Vocabulary) -> logic.Predicate | None:
    if name in vocabulary.words and not vocabulary.goes_by_looks(name):
        return logic.Attribute(name)
    return logic.Property(name) if name in vocabulary.properties else None


def exact_values(attribute: str, vocabulary: Vocabulary) -> dict[str, logic.Attribute]:
    """A predicate for each of the attribute's values. No object agrees with two."""
    names = vocabulary.values[attribute]
    return {name: logic.Attribute(name, vocabulary.goes_by_looks(name)) for name in names}


def value_word(node: object, vocabulary: Vocabulary) -> str | None:
    """The vocabulary's word, if this stands for one that names values."""
    if isinstance(node, logic.Property) and vocabulary.goes_by_looks(node.name):
        return node.name
    return node.name if isinstance(node, logic.Attribute) else None


@lru_cache(maxsize=16)
def thing_nouns(vocabulary: Vocabulary) -> set[str]:
    """All the nouns for any object, in the singular and the plural."""
    everyday = {p for each in tables("everyday", vocabulary)["THING"].values() for p in each}
    own = {p for entry in vocabulary_entries(vocabulary) if entry.is_own for p in entry.phrases}
    own |= {p for each in vocabulary.attributes.values() for p in each.phrases + each.plurals}
    return {*vocabulary.things.phrases, *vocabulary.things.plurals} | (everyday - own)


def value_phrases(attribute: str, vocabulary: Vocabulary) -> dict[str, str]:
    """Each phrase that can give one of the attribute's values as an answer, with that value."""
    values, everyday = vocabulary.values[attribute], tables("everyday", vocabulary)
    meanings = {p: name for name, each in everyday.get("answers", {}).items() for p in each}
    for entry in (*synonym_entries(vocabulary), *vocabulary_entries(vocabulary)):
        word = getattr(entry.meaning, "head", entry.meaning)
        is_value = value_word(word, vocabulary) in values
        if is_value or entry.is_own or logic.is_box_kind(word, vocabulary):
            meanings |= dict.fromkeys(entry.phrases, word.name if is_value else "")
    return {phrase: name for phrase, name in meanings.items() if name in values}


@lru_cache(maxsize=32)
def tables(name: str, vocabulary: Vocabulary) -> dict[str, Table]:
    """By class, the "keywords" or the "everyday" words. A plain list has the meaning "".

    A folder's section `without` takes phrases out of the classes of the folders before it.
    """
    merged: dict[str, Table] = {}
    for folder in ("", *vocabulary.word_folders):
        sections = _read(folder, name)
        for kind, unwanted in dict(sections).get("without", {}).items():
            merged[kind] = {k: [p for p in v if p not in unwanted] for k, v in merged[kind].items()}
        for kind, table in sections:
            for key, phrases in table.items() if isinstance(table, dict) else [("", table)]:
                for meaning, filled in _for_each_attribute(key, phrases, vocabulary):
                    merged.setdefault(kind, {}).setdefault(meaning, []).extend(filled)
    return merged


@lru_cache(maxsize=32)
def _read(folder: str, name: str) -> list[tuple[str, Any]]:
    """The sections of each file whose name begins so."""
    paths = sorted((RESOURCES / "grammar" / folder).glob(f"{name}*.toml"))
    return [section for path in paths for section in read_toml(path).items()]


def _for_each_attribute(
    key: str, phrases: list[str], vocabulary: Vocabulary
) -> Iterator[tuple[str, list[str]]]:
    """An attribute whose name is also a word for any object gets at most the longer phrases."""
    if "{" not in key:
        yield key, phrases
        return
    things = vocabulary.things.phrases + vocabulary.things.plurals
    for name, attribute in vocabulary.attributes.items():
        if "{noun}" in key and name != vocabulary.noun_attribute:
            continue
        is_thing = attribute.phrases[0] in things
        if not is_thing or attribute.is_given:
            words = {"{name}": attribute.phrases, "{names}": attribute.plurals, "{thing}": things}
            filled = [
                re.sub("{.*}", word, phrase)
                for phrase in phrases
                if not is_thing or len(phrase.split()) > 2
                for word in next((each for blank, each in words.items() if blank in phrase), [""])
            ]
            yield key.format(attribute=name, noun=name), filled
