"""What a caption says to a model that understands all of it but one construct.

Each such ablation has one verdict in the true and the false worlds of a group, so only the
construct can tell them apart. `audit` scores the same ablations as baselines.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from pyshape import logic
from pyshape.datasets.making.shortcuts import ANY_SHAPE, rewritten
from pyshape.engine.grounding import opposite_poles
from pyshape.english.nouns import WITH_SCOPE, as_noun
from pyshape.english.tags import own_tags
from pyshape.evaluation.arguments import semantics_of
from pyshape.logic import ANYTHING, AllOf, Existential, Node, Predicate
from pyshape.scene.vocabulary import Vocabulary

REMOVED, EITHER, NEUTRAL = "removed", "it or its opposite", "neutral"
Ways = Iterator[tuple[str, Node]]

_SIDES = [("left", "right"), ("top", "bottom"), ("above", "below"), ("closer_to", "farther_from")]
_LOOKS = [
    ("small", "large"),
    ("dark", "light"),
    ("tilted", "upright"),
    ("horizontal", "vertical"),
    ("clustered", "isolated"),
    ("nearby", "far"),
    ("fuller", "emptier"),
    ("plus", "x"),
]
_MIRRORED = {a: b for pair in _SIDES + _LOOKS for a, b in (pair, pair[::-1])}


@lru_cache(maxsize=4096)
def ablations(root: Node, construct: str, vocabulary: Vocabulary) -> dict[str, Node]:
    """By name, the caption with each use of the construct blunted in one way."""
    blunted = {
        node: dict(_ways(node, construct, vocabulary))
        for node in root.walk()
        if construct in own_tags(node, vocabulary)
    }
    ways = dict.fromkeys(way for own in blunted.values() for way in own)
    return {way: rewritten(root, way, blunted) for way in ways}


def without_modifiers(node: Node, keeps_properties: bool) -> Node:
    """Without relations and selectors: "the leftmost square is red" becomes "a square is red"."""
    if isinstance(node, WITH_SCOPE):
        return without_modifiers(node.scope, keeps_properties)
    if isinstance(node, logic.Property):
        return node if keeps_properties else ANYTHING
    if isinstance(node, (logic.Relation, logic.Proximity)):
        return ANYTHING
    return node.mapped(lambda child: without_modifiers(child, keeps_properties))


def opposite(node: Any, vocabulary: Vocabulary) -> str | None:
    """The word at the other end of the same scale, if the vocabulary has it for such a node."""
    name = node.name
    known: Mapping[str, object] = vocabulary.relations
    if isinstance(node, logic.Property):
        known = vocabulary.properties
    elif isinstance(node, (logic.Selector, logic.Ordinal, logic.Proximity)):
        known = vocabulary.selectors
    mirrored = _MIRRORED.get(name) or "_".join(_MIRRORED.get(p, p) for p in name.split("_"))
    other = opposite_poles(semantics_of()).get(name, mirrored)
    is_drawn = other in known and not getattr(known[other], "is_given", False)
    return other if is_drawn and other != name else None


def _ways(node: Any, construct: str, vocabulary: Vocabulary) -> Ways:
    if construct == "bound":
        yield REMOVED, replace(node, total=None)
    elif construct == "quantified":
        yield NEUTRAL, logic.Relation(node.name, node.quantifier.subject)
    elif isinstance(node, logic.Sentence):
        yield from _of_sentence(node)
    else:
        yield from _of_predicate(node, vocabulary)


def _of_sentence(node: logic.Sentence) -> Iterator[tuple[str, logic.Sentence]]:
    match node:
        case Existential(subject, logic.Anything()):
            if len(words := subject.children() if isinstance(subject, AllOf) else []) > 1:
                yield NEUTRAL, _each_exists(*words)
        case Existential(subject, verb):
            if subject.children() or not isinstance(subject, AllOf):
                yield NEUTRAL, _each_exists(subject, verb)
        case logic.Count(number=0, comparator="exactly"):
            # Without "no" it would say the opposite in every world, so what is denied is blunted.
            yield NEUTRAL, logic.Negation(_each_exists(node.subject, node.verb))
        case logic.Negation(denied):
            yield from ((way, logic.Negation(blunt)) for way, blunt in _of_sentence(denied))
        case logic.Arrangement(subject=subject, number=number):
            yield REMOVED, logic.Count("at_least", number or 3, subject)
        case logic.Count() | logic.Ratio() | logic.Each():
            yield NEUTRAL, Existential(node.subject, node.verb)
        case logic.Difference() | logic.Multiple():
            both = (Existential(kind, node.verb) for kind in (node.subject, node.other))
            yield NEUTRAL, logic.Connective("and", tuple(both))
        case logic.Variety(comparator, number, _, subject):
            yield REMOVED, logic.Count(comparator, number, subject)
        case logic.Connective("and" | "or" as name):
            yield NEUTRAL, replace(node, name="or" if name == "and" else "and")
        case logic.Connective("iff", clauses):
            yield REMOVED, clauses[0]
        case logic.Conditional(_, consequence):
            yield REMOVED, consequence


def _of_predicate(node: Predicate, vocabulary: Vocabulary) -> Ways:
    match node:
        case logic.Unique():
            yield REMOVED, ANY_SHAPE  # "a" for "the" could only settle what is ambiguous
        case logic.Not(predicate):
            yield REMOVED, predicate
        case logic.Selector() | logic.Ordinal() | logic.Middle() | logic.Plural():
            yield REMOVED, node.scope
        case AllOf(parts):
            if noun := as_noun(node, vocabulary):
                yield REMOVED, noun._replace(clauses=()).predicate
            else:
                yield NEUTRAL, logic.Union(parts)
        case logic.SuchThat(name, body):
            yield REMOVED, ANYTHING
            if isinstance(body, Existential) and isinstance(body.verb, AllOf):
                # Each thing that is said of the neighbour may then be true of another one.
                apart = tuple(replace(body, verb=part) for part in body.verb.parts)
                yield NEUTRAL, logic.SuchThat(name, logic.Connective("and", apart))
        case logic.Name():
            return
        case _:
            yield REMOVED, ANYTHING
    yield from _with_its_sense_lost(node, vocabulary)


def _with_its_sense_lost(node: Any, vocabulary: Vocabulary) -> Ways:
    """Readings that know what a word is about, but not what it says of that."""
    is_relation = isinstance(node, (logic.Relation, logic.QuantifiedRelation))
    if isinstance(node, logic.InGroup):
        yield NEUTRAL, logic.Property(node.region)
    elif isinstance(node, (logic.Attribute, logic.SuchThat)) or not hasattr(node, "name"):
        return
    elif other := opposite(node, vocabulary):
        yield EITHER, logic.Union((node, replace(node, name=other)))
    elif is_relation and node.name != "besides" and "besides" in vocabulary.relations:
        yield NEUTRAL, replace(node, name="besides")
    if isinstance(node, logic.Ordinal):
        yield NEUTRAL, logic.Selector(node.name, "superlative", node.scope)


def _each_exists(*predicates: Any) -> logic.Sentence:
    return logic.Connective("and", tuple(map(Existential, predicates)))
