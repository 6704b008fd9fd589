"""Turns statements about all that there is into predicates of the box that holds it."""

from msgspec.structs import replace

from pyshape import logic
from pyshape.english.everyday.discourse import conjunction
from pyshape.english.everyday.places import all_of
from pyshape.english.nouns import DEFINITE, conjuncts, noun_from
from pyshape.logic import ANYTHING, Node, Predicate, Sentence
from pyshape.scene.vocabulary import Vocabulary

# The relations that reach into other boxes. Those that compare values do too.
_ACROSS_WALLS = {"smaller", "bigger", "darker", "lighter", "same_size", "besides"}
_NOUN_FIELDS = ("subject", "other", "scope")


def held(sentence: Sentence, name: str, vocabulary: Vocabulary) -> list[Predicate]:
    """What holds of a box just when the sentence holds within it. `name` is free for the box."""
    is_and = isinstance(sentence, logic.Connective) and sentence.name == "and"
    plain, named = list[Predicate](), list[Sentence]()
    for clause in (
        sentence.clauses if isinstance(sentence, logic.Connective) and is_and else [sentence]
    ):
        if containing := _containing(clause, vocabulary):
            plain.append(containing)
        else:
            inside = logic.Relation("inside", logic.Name(name))
            named.append(confined(clause, inside, vocabulary))
    return [*plain, logic.SuchThat(name, conjunction(named))] if named else plain


def _containing(sentence: Sentence, vocabulary: Vocabulary) -> Predicate | None:
    """The statement as "contains so many ...", if it needs no name for the box."""
    if not isinstance(sentence, (logic.Existential, logic.Count)):
        return None
    if isinstance(sentence, logic.Count) and sentence.total is not None:
        return None
    kind = noun_from([sentence.subject, sentence.verb], vocabulary).predicate
    if not all(_stays_within(node, vocabulary) for node in kind.walk()):
        return None
    if isinstance(sentence, logic.Existential):
        return logic.Relation("containing", kind)
    return logic.QuantifiedRelation("containing", replace(sentence, subject=kind, verb=ANYTHING))


def _crosses_walls(relation: str, vocabulary: Vocabulary) -> bool:
    return relation in _ACROSS_WALLS or bool(vocabulary.relations[relation].compares)


def _stays_within(node: Node, vocabulary: Vocabulary) -> bool:
    if isinstance(node, logic.QuantifiedRelation):
        return not _crosses_walls(node.name, vocabulary) and isinstance(
            node.quantifier, logic.Count
        )
    if isinstance(node, logic.Relation):
        return not _crosses_walls(node.name, vocabulary)
    return not isinstance(node, (*DEFINITE, logic.SuchThat))


def confined(node: Node, inside: Predicate, vocabulary: Vocabulary) -> Sentence:
    """With each noun that is counted, picked from or compared with narrowed to `inside`."""

    def narrowed(noun: Predicate) -> Predicate:
        if any(isinstance(part, DEFINITE) for part in conjuncts(noun)):
            return noun
        return noun_from([inside, noun], vocabulary).predicate

    def confine(node: Node) -> Node:
        node = node.mapped(confine)
        if isinstance(node, logic.Relation) and _crosses_walls(node.name, vocabulary):
            return replace(node, reference=narrowed(node.reference))
        nouns = {field: getattr(node, field) for field in _NOUN_FIELDS if hasattr(node, field)}
        return replace(node, **{field: narrowed(noun) for field, noun in nouns.items()})

    whole = confine(node)
    assert isinstance(whole, Sentence)
    return whole


def all_blocks(values: list[Predicate], vocabulary: Vocabulary) -> Predicate:
    """A "black and blue tower" has blocks of just these colours."""
    odd = noun_from(map(logic.Not, values), vocabulary).predicate
    each = (
        logic.Relation("containing", noun_from([value], vocabulary).predicate) for value in values
    )
    return all_of([*each, logic.QuantifiedRelation("containing", logic.Count("exactly", 0, odd))])
