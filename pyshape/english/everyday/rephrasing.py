"""Builds the plain clause that another construction comes down to, out of that one's phrases."""

from typing import Any

from pyshape.english.everyday.phrases import Phrase
from pyshape.logic import Predicate


def word(kind: str, at: Phrase, meaning: Any = None) -> Phrase:
    """A word that is understood, and stands where the phrase does."""
    return Phrase(kind, at.start, at.end, (), meaning)


def phrase_of(kind: str, *parts: Phrase) -> Phrase:
    return Phrase(kind, min(p.start for p in parts), max(p.end for p in parts), parts)


def pronoun(meaning: str | Predicate, at: Phrase) -> Phrase:
    """The noun phrase for a key of PRONOUN, or for the one object that a predicate picks."""
    return phrase_of("phrase", word("PRONOUN", at, meaning))


def being(*said: Phrase, number: str | None = None) -> Phrase:
    """The predicate "is ...", for some qualities, modifiers or a nominal."""
    return phrase_of("predicate", phrase_of("copula", word("BE", said[0], number)), *said)


def related(name: str, other: Phrase) -> Phrase:
    """The modifier "<relation> <noun phrase>"."""
    objects = phrase_of("objects", other._replace(kind="object"))
    return phrase_of("relation", word("RELATION", other, name), objects)


def statement(subject: Phrase, predicate: Phrase, *others: Phrase) -> Phrase:
    """`subject` is one noun phrase, or a list of them."""
    subjects = subject if subject.kind == "subjects" else phrase_of("subjects", subject)
    return phrase_of("predication", subjects, predicate, *others)
