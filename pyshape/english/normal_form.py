"""Rewrites any tree as one with the same meaning that the grammar has a form for.

What the parser built is left as it is.
"""

from functools import lru_cache
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from pyshape import logic
from pyshape.english.nouns import Noun, as_noun, word_class
from pyshape.logic import ANYTHING, Node, Predicate
from pyshape.scene.vocabulary import Vocabulary


@lru_cache(maxsize=16_384)
def sayable(node: Node, vocabulary: Vocabulary) -> Any:
    node = node.mapped(lambda child: sayable(child, vocabulary))
    match node:
        case logic.AllOf():
            return _conjunction(node, vocabulary)
        case logic.Union(()):
            return logic.Not(ANYTHING)
        case logic.Union((only,)) | logic.Connective("and" | "or" | "readings", (only,)):
            return only
        case logic.Connective("iff", (clause,)):
            return logic.Connective("iff", (clause, clause))
        # In these places "the squares" would say something of all of them, or of the only one.
        case logic.Existential(logic.Plural() as plural):
            return replace(node, subject=_one_that_is(plural))
        case logic.Relation(_, logic.Plural() as plural):
            return replace(node, reference=_one_that_is(plural))
        case logic.Arrangement(reference=logic.Plural() as plural):
            return replace(node, reference=_one_that_is(plural))
        case logic.Proximity(name, anchor, reference):
            return logic.Proximity(name, _single(anchor), _single(reference))
        case logic.Selector(anchor=logic.Predicate() as anchor):
            return replace(node, anchor=_single(anchor))
    return node


def _one_that_is(clause: Predicate) -> Predicate:
    return Noun(clauses=(clause,)).predicate


def _single(node: Predicate) -> Predicate:
    return _one_that_is(node) if isinstance(node, logic.Plural) and node.number is None else node


def _conjunction(node: logic.AllOf, vocabulary: Vocabulary) -> Predicate:
    if noun := as_noun(node, vocabulary):
        return noun._replace(clauses=_clauses(noun.clauses, vocabulary)).predicate
    parts = tuple(part for part in node.parts if part != ANYTHING)
    if len(parts) < 2:
        return parts[0] if parts else Noun().predicate
    return node if parts == node.parts else _conjunction(logic.AllOf(parts), vocabulary)


def _clauses(clauses: tuple[Predicate, ...], vocabulary: Vocabulary) -> tuple[Predicate, ...]:
    """A noun takes any clauses that can be closed off, then one other, then one "such that"."""
    named = tuple(clause for clause in clauses[-1:] if isinstance(clause, logic.SuchThat))
    others = [
        _one_that_is(clause) if isinstance(clause, logic.SuchThat) else clause
        for clause in clauses[: len(clauses) - len(named)]
    ]
    closed = tuple(takewhile(lambda clause: _can_close(clause, vocabulary), others))
    last = tuple(others[len(closed) :])
    if len(last) > 1:
        last = (_conjunction(logic.AllOf(last), vocabulary),)
    return closed + last + named


def _can_close(clause: Predicate, vocabulary: Vocabulary) -> bool:
    """Whether it is a place, or ends in a reference that parentheses can hold."""
    clause = clause.predicate if isinstance(clause, logic.Not) else clause
    if isinstance(clause, logic.AllOf):
        return as_noun(clause, vocabulary) is not None
    is_adjective = word_class(clause, vocabulary) == "adjective"
    return not is_adjective and not isinstance(clause, (logic.Not, logic.Union))
