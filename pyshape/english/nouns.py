"""A conjunction of predicates as English sees it: adjectives, a head, and clauses."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from pyshape import logic
from pyshape.logic import ANYTHING, Node, Predicate
from pyshape.scene.vocabulary import Vocabulary

WITH_SCOPE = (logic.Unique, logic.Selector, logic.Ordinal, logic.Middle, logic.Plural)
DEFINITE = (logic.Name, *WITH_SCOPE)
_CLASS_AT = {"before": "adjective", "noun": "noun"}
_CLASS_OF: dict[type, str] = {logic.Anything: "noun", logic.InGroup: "place"}


class Noun(NamedTuple):
    """Without a head of its own, it reads "thing"."""

    adjectives: tuple[Predicate, ...] = ()
    head: Predicate = ANYTHING
    clauses: tuple[Predicate, ...] = ()
    is_plural: bool = False
    may_be_plural: bool = False  # as "sheep" may

    @property
    def predicate(self) -> logic.AllOf:
        return logic.AllOf((*self.adjectives, self.head, *self.clauses))

    def plus(self, *clauses: Predicate) -> "Noun":
        return self._replace(clauses=self.clauses + clauses)


def word_class(node: Node, vocabulary: Vocabulary) -> str | None:
    """Whether it is a "noun", an "adjective" or a "place" that follows its noun, if any."""
    if isinstance(node, logic.Attribute):
        return "noun" if vocabulary.words[node.name].plurals else "adjective"
    if isinstance(node, logic.Property):
        return _CLASS_AT.get(vocabulary.properties[node.name].position, "place")
    return _CLASS_OF.get(type(node))


@lru_cache(maxsize=16_384)
def as_noun(node: Node, vocabulary: Vocabulary) -> Noun | None:
    """The noun that the node is, if it is one: a head with only adjectives before it."""
    parts = node.parts if isinstance(node, logic.AllOf) else (node,)
    for position, part in enumerate(parts):
        kind = word_class(part, vocabulary)
        if kind == "noun" and isinstance(part, Predicate):
            adjectives, clauses = parts[:position], parts[position + 1 :]
            return Noun(adjectives, part, clauses)  # type: ignore[arg-type]
        if kind != "adjective":
            break
    return None


def noun_for(node: Predicate, vocabulary: Vocabulary) -> Noun:
    """Any predicate as a noun, if need be as "thing that is ..."."""
    if noun := as_noun(node, vocabulary):
        return noun
    is_adjective = word_class(node, vocabulary) == "adjective"
    return Noun((node,)) if is_adjective else Noun(clauses=(node,))


def with_clauses(subject: Predicate, clauses: tuple[Predicate, ...]) -> Predicate:
    """A noun phrase that the parser built, with more clauses on its noun."""
    if not clauses:
        return subject
    if isinstance(subject, WITH_SCOPE):
        return replace(subject, scope=with_clauses(subject.scope, clauses))
    parts = subject.parts if isinstance(subject, logic.AllOf) else (ANYTHING, subject)
    return logic.AllOf(parts + clauses)


def is_name(noun: Noun, vocabulary: Vocabulary) -> bool:
    """Whether it is a proper name, such as "Alice"."""
    is_word = isinstance(noun.head, logic.Attribute) and not noun.is_plural
    return is_word and bool(vocabulary.words[noun.head.name].proper)  # type: ignore[attr-defined]


def attribute_of(node: Node, vocabulary: Vocabulary) -> str:
    """The attribute that the word gives a single value to, as "red" and "mug" do, or else ""."""
    if isinstance(node, logic.Attribute):
        return vocabulary.words[node.name].attribute
    return vocabulary.properties[node.name].attribute if isinstance(node, logic.Property) else ""


def is_value(node: Node, vocabulary: Vocabulary) -> bool:
    """Whether it is an adjective for one value of an attribute, such as "red" or "wooden"."""
    attribute = attribute_of(node, vocabulary)
    is_adjective = word_class(node, vocabulary) == "adjective"
    return bool(attribute) and is_adjective and not vocabulary.attributes[attribute].is_noun


def attributes_of(parts: Iterable[Predicate], vocabulary: Vocabulary) -> frozenset[str]:
    """The attributes that the parts narrow down to one value or a few."""
    found = set()
    for part in (inner for each in parts for inner in conjuncts(each)):
        found.add(attribute_of(part, vocabulary))
        if isinstance(part, logic.Attribute):
            found |= {name for one in vocabulary.words[part.name].options for name, _ in one}
        elif is_head(vocabulary, part):
            found.add(vocabulary.noun_attribute)
    return frozenset(found - {""})


@lru_cache(maxsize=16_384)
def is_defined(node: Node, vocabulary: Vocabulary) -> bool:
    """Whether the vocabulary has all of its properties and relations."""
    if isinstance(node, logic.Property):
        return node.name in vocabulary.properties
    is_relation = isinstance(node, (logic.Relation, logic.QuantifiedRelation, logic.DoubleRelation))
    if is_relation and node.construct() not in vocabulary.relations:
        return False
    return all(is_defined(child, vocabulary) for child in node.children())


def conjuncts(node: Predicate) -> list[Predicate]:
    """The predicates that must all hold, however they are nested."""
    if isinstance(node, logic.AllOf):
        return [inner for part in node.parts for inner in conjuncts(part)]
    return [] if type(node) is logic.Anything else [node]


def noun_from(parts: Iterable[Predicate], vocabulary: Vocabulary) -> Noun:
    """A noun for all of these predicates, with each where English would put it."""
    return _noun_from(tuple(parts), vocabulary)


@lru_cache(maxsize=16_384)
def _noun_from(parts: tuple[Predicate, ...], vocabulary: Vocabulary) -> Noun:
    flat = dict.fromkeys(inner for part in parts for inner in conjuncts(part))
    classes = {part: word_class(part, vocabulary) for part in flat}
    head = next((part for part in flat if classes[part] == "noun"), ANYTHING)
    adjectives = [part for part in flat if classes[part] == "adjective"]
    clauses = [part for part in flat if part != head and part not in adjectives]
    adjectives.sort(key=lambda part: is_value(part, vocabulary))
    clauses.sort(key=lambda part: classes[part] != "place")
    return Noun(tuple(adjectives), head, tuple(clauses))


def is_head(vocabulary: Vocabulary, node: Node) -> bool:
    return node != ANYTHING and word_class(node, vocabulary) == "noun"


@lru_cache(maxsize=16_384)
def is_identity(node: Node, vocabulary: Vocabulary) -> bool:
    """Whether it has only nouns, and adjectives for single values."""
    if isinstance(node, (logic.Union, logic.AllOf)):
        return all(is_identity(child, vocabulary) for child in node.children())
    return is_value(node, vocabulary) or word_class(node, vocabulary) == "noun"


def joins_rivals(node: Node, vocabulary: Vocabulary) -> bool:
    """Whether a verb's "and" gives one thing rival values or sides, and so must join clauses,
    as in "the square is red and the circle blue", or a list, as in "they are red and blue"."""
    if not isinstance(node, (logic.Existential, logic.Quantifier)):
        return False
    if not isinstance(node.verb, logic.AllOf) or as_noun(node.verb, vocabulary):
        return False
    said = opened([node.verb])
    if any(isinstance(part, WITH_SCOPE) for part in node.verb.parts):
        said += [part for part in opened([node.subject]) if is_head(vocabulary, part)]
    sides = {w for p in said if isinstance(p, logic.Property) for w in p.name.split("_")}
    if {"top", "bottom"} <= sides or {"left", "right"} <= sides:
        return True
    words = {part.name for part in said if isinstance(part, logic.Attribute)}
    return any(len(words & values.keys()) > 1 for values in vocabulary.values.values())


def paints_box(node: Node, vocabulary: Vocabulary) -> bool:
    """Whether a box gets a value. A "red box" is a square, and a "red tower" has red blocks."""
    if not isinstance(node, (logic.Existential, logic.Quantifier, logic.AllOf)):
        return False
    parts = opened(child for child in node.children() if isinstance(child, Predicate))
    alike = [f"same_{name}" for name, each in vocabulary.attributes.items() if not each.is_noun]
    return any(logic.is_box_kind(part, vocabulary) for part in parts) and any(
        is_value(part, vocabulary) or part.construct() in alike for part in parts
    )


def opened(parts: Iterable[Predicate]) -> list[Predicate]:
    """Their conjuncts, and those inside "the": the biggest circle is a circle."""
    flat = (inner for part in parts for inner in conjuncts(part))
    return [
        each for p in flat for each in (opened([p.scope]) if isinstance(p, WITH_SCOPE) else [p])
    ]
