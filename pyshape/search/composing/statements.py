"""The statements that a drawing is to make true, and the order in which to take them."""

from collections.abc import Iterable, Iterator, Sequence

from pyshape import logic
from pyshape.errors import InputError
from pyshape.scene.domain import MAX_OBJECTS
from pyshape.search.composing import words
from pyshape.search.composing.descriptions import DEFINITE
from pyshape.search.composing.hints import Hints
from pyshape.search.composing.numbers import parts_of
from pyshape.search.composing.sketch import Choices

_IN_A_LINE = 5


def statements_in(node: logic.Node, choices: Choices) -> Iterator[logic.Sentence]:
    match node:
        case logic.Connective("or", clauses):
            yield from statements_in(choices.first_of(clauses), choices)
        case logic.Connective() | logic.Conditional():
            for clause in node.children():
                yield from statements_in(clause, choices)
        case logic.Negation(logic.Existential(subject, verb)):
            yield logic.Count("exactly", 0, subject, verb)
        case logic.Negation(logic.Ratio("exactly", 1, 1, subject, verb)):
            yield logic.Ratio("exactly", 1, 2, subject, verb)
        case logic.Sentence():
            yield node


def require_few_enough(sentence: logic.Node) -> None:
    """Refuses a sentence that must be true, if it counts more objects than a world can have."""
    match sentence:
        case logic.Connective("and", clauses):
            for clause in clauses:
                require_few_enough(clause)
        case logic.Count("exactly" | "at_least" | "more_than", number) if number > MAX_OBJECTS:
            raise InputError(f"{number:,} objects are asked for; the limit is {MAX_OBJECTS}")


def member_counts(statements: Sequence[logic.Sentence], hints: Hints) -> Iterator[logic.Count]:
    """How many to draw for arrangements whose number is left open, as in "a ring of stars"."""
    for node in statements:
        if not isinstance(node, logic.Arrangement) or node.rows or is_numbered(node, hints):
            continue
        own = words_in(node.subject)
        others = [
            each
            for each in statements
            if isinstance(each, (logic.Existential, logic.Count)) and each.subject != node.reference
            if not own or own & words_in(each.subject)
        ]
        if any(isinstance(each, logic.Count) and not hints.is_vague(each) for each in others):
            continue
        if own & hints.plurals or all(each.subject == node.subject for each in others):
            unions = (part for part in node.subject.walk() if isinstance(part, logic.Union))
            kinds = max((len(union.members) for union in unions), default=1)
            usual = words.MEMBERS.get(node.name, _IN_A_LINE)
            yield logic.Count("at_least", max(usual // kinds, 1) * kinds, node.subject)


def is_numbered(node: logic.Arrangement, hints: Hints) -> bool:
    """Whether its number is the text's, and not just the least that makes such a figure."""
    return node.number is not None and node.number not in hints.unstated


def words_in(*predicates: logic.Predicate) -> set[logic.Node]:
    """Those for the thing itself, and not for others that it is related to."""
    found: set[logic.Node] = set()
    for part in parts_of(*predicates):
        if isinstance(part, logic.Union):
            found |= words_in(*part.members)
        elif isinstance(part, logic.Plural):
            found |= words_in(part.scope)
        elif isinstance(part, logic.Attribute):
            found.add(part)
    return found


def turn_of(statement: logic.Sentence) -> tuple[int, int]:
    """What brings things in goes before what speaks of them, and the general before the exact."""
    nodes = list(statement.walk())
    if logic.is_universal(statement) or getattr(statement, "number", None) == 0:
        return 3, 0
    if isinstance(statement, (logic.Arrangement, logic.Variety)):
        return 2, 0
    if any(isinstance(node, DEFINITE) for node in nodes):
        return 2, 1
    subject = getattr(statement, "subject", logic.ANYTHING)
    if any(isinstance(part, (logic.Union, logic.Not)) for part in parts_of(subject)):
        return 1, 0
    if isinstance(statement, logic.Existential):
        return 0, len(nodes) + MAX_OBJECTS if _relates(nodes) else MAX_OBJECTS
    return 0, MAX_OBJECTS + len(nodes) if _relates(nodes) else len(parts_of(subject))


def _relates(nodes: Iterable[logic.Node]) -> bool:
    return any(isinstance(node, (logic.Relation, logic.DoubleRelation)) for node in nodes)
