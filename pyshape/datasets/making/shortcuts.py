"""What a text says to a model that skips one of its phrases, or takes an extreme for it.

For "the rectangle to the left of the pentagon", it takes the leftmost rectangle.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec.structs import replace

from pyshape import logic
from pyshape.domains.shapes.arrays import Floats
from pyshape.domains.shapes.word_groups import DIRECTIONS
from pyshape.engine.circuits.judge import Truths
from pyshape.english.everyday.places import OPPOSITES
from pyshape.logic import ANYTHING, AllOf, Node, Relation, Selector

SUBJECT_OUT, REFERENCE_OUT = "subject left out", "reference left out"
SIDE_OUT, EXTREME, OTHER_EXTREME = "side left out", "an extreme", "the other extreme"
ADJECTIVE_OUT, NOUN_OUT = "adjective left out", "noun left out"
WAYS = (SUBJECT_OUT, REFERENCE_OUT, SIDE_OUT, EXTREME, OTHER_EXTREME, ADJECTIVE_OUT, NOUN_OUT)

ANY_SHAPE = AllOf((ANYTHING,))
# What a subject tends to be by itself, where it has the relation.
_EXTREMES = dict(
    zip(DIRECTIONS, ("left_half", "right_half", "top_half", "bottom_half"), strict=True)
)
_EXTREMES |= {"smaller": "small", "bigger": "large", "darker": "dark", "lighter": "light"}


@lru_cache(maxsize=8192)
def shortcuts(root: Node, construct: str) -> dict[str, Node]:
    """By name, the tree with each use of the construct cut short in one way."""
    cut = {node: dict(_ways(node, construct)) for node in root.walk()}

    def outermost(node: Node) -> Iterator[str]:
        yield from cut[node]
        if not isinstance(node, (logic.Unique, Selector)) or not cut[node]:
            yield from (way for child in node.children() for way in outermost(child))

    return {way: rewritten(root, way, cut) for way in dict.fromkeys(outermost(root))}


def rewritten(node: Node, way: str, changes: Mapping[Node, Mapping[str, Node]]) -> Node:
    """The tree with each outermost node that has a change of this name replaced by that."""
    other = changes.get(node, {}).get(way)
    return other or node.mapped(lambda child: rewritten(child, way, changes))


def _ways(node: Any, construct: str) -> Iterator[tuple[str, Node]]:
    def is_used(part: Node) -> bool:
        return isinstance(part, Relation) and part.name == construct != "besides"

    is_statement = isinstance(node, (logic.Existential, logic.Count))
    if isinstance(node, logic.Unique) and construct in DIRECTIONS:
        parts: list[Any] = node.scope.children()
        kind = AllOf(tuple(part for part in parts if not isinstance(part, (Relation, logic.Union))))
        for side in filter(is_used, parts):
            yield EXTREME, Selector(construct, "superlative", kind)
            if isinstance(parts[-1], logic.Union):  # "the nearest", or the only one
                yield OTHER_EXTREME, Selector(OPPOSITES[construct], "superlative", kind)
                yield SIDE_OUT, Selector("closer", "superlative", kind, side.reference)
    elif isinstance(node, Selector) and node.construct() == construct and node.scope != ANY_SHAPE:
        yield SUBJECT_OUT, replace(node, scope=ANY_SHAPE)
    elif is_used(node):
        if node.reference != ANY_SHAPE and not node.free_names():
            yield REFERENCE_OUT, replace(node, reference=ANY_SHAPE)
        if construct in _EXTREMES:
            yield EXTREME, logic.Property(_EXTREMES[construct])
    elif is_statement and is_used(node.verb) and node.subject != ANY_SHAPE:
        yield SUBJECT_OUT, replace(node, subject=ANY_SHAPE)


def answer_shortcuts(statements: Mapping[str, Node], construct: str) -> dict[str, list[Node]]:
    """For each way to cut a question short, what each of its answers would then say."""
    cut = [
        shortcuts(each, construct) | _counting_more(each, construct) for each in statements.values()
    ]
    ways = (way for way in cut[0] if all(way in each for each in cut))
    # Nearly every object is on a side of something, so this would say nothing of a number.
    is_count = all(map(str.isdigit, statements))
    return {
        way: [each[way] for each in cut] for way in ways if not (is_count and way == REFERENCE_OUT)
    }


def _counting_more(statement: Node, construct: str) -> dict[str, Node]:
    """For "how many red squares", all the squares, or all that is red."""
    if construct != "count" or not isinstance(statement, logic.Count):
        return {}
    match statement.subject.children():
        case [logic.Predicate() as adjective, logic.Predicate() as noun]:
            kept = {ADJECTIVE_OUT: noun, NOUN_OUT: adjective}
            return {way: replace(statement, subject=AllOf((word,))) for way, word in kept.items()}
    return {}


def chances(truths: Truths | Sequence[int]) -> Floats:
    """[..., answer]: a guesser picks among the answers that seem most true to it."""
    likeliest = truths == np.max(truths, axis=-1, keepdims=True)
    return np.asarray(likeliest / likeliest.sum(axis=-1, keepdims=True))
