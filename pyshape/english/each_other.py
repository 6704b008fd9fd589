"""What things are to "each other", as a relation to the others of their kind."""

from functools import partial

from msgspec.structs import replace

from pyshape import logic
from pyshape.logic import Node, Predicate
from pyshape.scene.vocabulary import Vocabulary

EACH_OTHER = logic.Name("each other")  # stands in until the subject is known


def among_themselves(node: Node, vocabulary: Vocabulary) -> Node:
    """The tree with each statement's "each other" taken to be the others of its subject."""
    if EACH_OTHER.name not in node.free_names():
        return node
    if isinstance(node, (logic.Existential, logic.Quantifier)):
        subject = node.subject
        if isinstance(subject, logic.AllOf):
            kept = (part for part in subject.parts if EACH_OTHER.name not in part.free_names())
            kind, statement = logic.AllOf(tuple(kept)), node

            def resolved(counted: Node, part: Predicate) -> Predicate:
                if isinstance(part, logic.Relation) and part.reference == EACH_OTHER:
                    chains = vocabulary.relations[part.name].chains
                    return logic.QuantifiedRelation(part.name, _others(counted, kind, chains))
                is_joined = isinstance(part, (logic.AllOf, logic.Union, logic.Not))
                return part.mapped(partial(resolved, counted)) if is_joined else part

            subject = resolved(_picked_out(statement), subject)
            node = replace(node, subject=subject, verb=resolved(statement, node.verb))
    return node.mapped(lambda child: among_themselves(child, vocabulary))


def _picked_out(statement: Node) -> Node:
    """ "The two cups of the same size" are like each other, and not like all cups."""
    if isinstance(statement, (logic.Each, logic.Ratio)):
        return logic.Count("at_least", getattr(statement, "total", 0) or 2, statement.subject)
    return statement


def _others(statement: Node, kind: Predicate, chains: bool) -> logic.Quantifier:
    """To how many of the others each must be so: three in a row are each level with two."""
    match statement:
        case logic.Count(number=number) if number > 1 and not chains:
            return logic.Count("at_least", number - 1, kind)
        case logic.Each() | logic.Ratio(numerator=1, denominator=1) if not chains:
            return logic.Ratio("exactly", 1, 1, kind)
    return logic.Count("at_least", 1, kind)
