"""Where a printed word could attach to the wrong phrase, unless "is" or parentheses prevent it."""

from pyshape import logic
from pyshape.english.nouns import DEFINITE, as_noun, noun_for, word_class
from pyshape.logic import Predicate
from pyshape.scene.vocabulary import Vocabulary

RELATIONS = (logic.Relation, logic.QuantifiedRelation)


def positive(node: Predicate) -> Predicate:
    return node.predicate if isinstance(node, logic.Not) else node


def items_of(node: Predicate, vocabulary: Vocabulary) -> tuple[Predicate, ...]:
    """What "and" or "or" joins, if the predicate is a coordination."""
    if isinstance(node, logic.AllOf) and not as_noun(node, vocabulary):
        return node.parts
    return node.members if isinstance(node, logic.Union) else ()


def is_place(node: Predicate, vocabulary: Vocabulary) -> bool:
    return word_class(node, vocabulary) == "place"


def is_noun_phrase(node: Predicate, vocabulary: Vocabulary) -> bool:
    """Whether it is one after "is". A plural is not, since it follows "among" there."""
    if isinstance(node, logic.Plural):
        return False
    return isinstance(node, (*DEFINITE, logic.SuchThat)) or as_noun(node, vocabulary) is not None


def is_simple(reference: Predicate, vocabulary: Vocabulary) -> bool:
    """Whether the noun phrase has nothing in it that a later "and" or "or" could go on with."""
    if isinstance(reference, logic.Name):
        return True
    if isinstance(reference, logic.Selector) and reference.anchor:
        return False
    scope = getattr(reference, "scope", reference)
    return all(is_place(clause, vocabulary) for clause in noun_for(scope, vocabulary).clauses)


def takes_joint(item: Predicate, vocabulary: Vocabulary) -> bool:
    """Whether a phrase inside this item of a coordination could take the next "and" or "or"."""
    match item := positive(item):
        case logic.Relation() | logic.Proximity():
            return not is_simple(item.reference, vocabulary)
        case logic.Plural():
            return not is_simple(item, vocabulary)
        case logic.DoubleRelation():
            return not is_simple(item.second, vocabulary)
        case logic.QuantifiedRelation():
            return not is_simple(
                noun_for(item.quantifier.subject, vocabulary).predicate, vocabulary
            )
    return is_noun_phrase(item, vocabulary) and not is_simple(item, vocabulary)


def shares_verb(before: Predicate, item: Predicate, vocabulary: Vocabulary) -> bool:
    """Whether an item can go without "is". A "not" would reach it, and a relation take its noun."""
    if isinstance(before, (logic.Not, logic.DoubleRelation)):
        return False
    if _is_active(before, vocabulary) or _is_active(item, vocabulary):
        return False
    if not is_noun_phrase(item, vocabulary):
        return True
    # With the sentence of a "such that" in it, a noun could pass for the subject of another.
    return is_noun_phrase(before, vocabulary) and not binds(item)


def binds(node: logic.Node) -> bool:
    return any(isinstance(below, logic.SuchThat) for below in node.walk())


def active_forms(node: Predicate, vocabulary: Vocabulary) -> tuple[str, str] | None:
    """The singular and the plural of a relation that is said without "is"."""
    if not isinstance(node, RELATIONS):
        return None
    entry = vocabulary.relations[node.name]
    if entry.verb == "exist":
        return f"exists {entry.phrases[0]}", f"exist {entry.phrases[0]}"
    return entry.verbs


def _is_active(node: Predicate, vocabulary: Vocabulary) -> bool:
    return active_forms(positive(node), vocabulary) is not None
