"""The pieces of English that reasons are made of. The caption printer does the grammar."""

from collections.abc import Sequence

from pyshape import logic
from pyshape.engine.explaining.trace import Instance
from pyshape.english.amounts import number_word
from pyshape.english.printer import english

RELATIONS = (logic.Relation, logic.QuantifiedRelation, logic.Proximity, logic.DoubleRelation)


def _spoken(instance: Instance) -> logic.Node:
    """The node with each name that is bound outside it replaced by its object's name."""
    bound = dict(instance.binding)

    def replaced(node: logic.Node) -> logic.Node:
        if isinstance(node, logic.Name) and node.name in bound:
            return logic.Name(instance.trace.names[bound[node.name]])
        return node.mapped(replaced) if node.free_names() else node

    return replaced(instance.node)


def words(instance: Instance) -> str:
    return english(_spoken(instance), instance.trace.vocabulary)


def noun(instance: Instance, plural: bool = False) -> str:
    """Such as "red squares", without an article."""
    assert isinstance(instance.node, logic.Predicate)
    definite = logic.Plural(instance.node) if plural else logic.Unique(instance.node)
    return words(instance.below(definite)).removeprefix("the ")


def things(instance: Instance, plural: bool = False) -> str:
    """The domain's noun for any object."""
    return noun(instance.below(logic.ANYTHING), plural)


def said(subject: str, verb: Instance, holds: bool = True, plural: bool = False) -> str:
    """Such as "the red square does not touch a circle"."""
    assert isinstance(verb.node, logic.Predicate)
    predicate = verb.node
    if isinstance(predicate, logic.SuchThat):
        predicate = logic.AllOf((logic.ANYTHING, predicate))
    # The printer takes the verb's number from a subject: "two things" or "one thing" stands in.
    stand_in = logic.Count(
        "exactly", 1 + plural, logic.ANYTHING, predicate if holds else logic.Not(predicate)
    )
    _, rest = words(verb.below(stand_in)).split(f" {things(verb, plural)} ", maxsplit=1)
    return f"{subject} {rest}"


def related(instance: Instance, *references: str) -> Instance:
    """The relation with these words in the place of its references."""
    node, names = instance.node, list(map(logic.Name, references))
    assert isinstance(node, RELATIONS)
    if isinstance(node, (logic.Proximity, logic.DoubleRelation)):
        return instance.below(type(node)(node.name, names[0], names[1]))
    return instance.below(logic.Relation(node.name, names[0]))


def amount(instance: Instance, count: int) -> str:
    """Such as "no squares" or "one square"."""
    return f"{number_word(count) if count else 'no'} {noun(instance, count != 1)}"


def members(instance: Instance, objects: Sequence[int]) -> str:
    """Such as " (the red square and the blue square)", unless the noun says as much."""
    names = instance.trace.names
    if {names.kinds[index] for index in objects} <= {noun(instance)}:
        return ""
    return f" ({names.listed(objects)})"


def perhaps(instance: Instance, objects: Sequence[int]) -> str:
    return f", and perhaps {instance.trace.names.listed(objects)}" if objects else ""


def census(instance: Instance) -> str:
    """Such as "there are two squares (the red square and the blue square)"."""
    sure, undecided = instance.sure, instance.open
    if not sure and undecided:
        return f"it is unclear whether there is any {noun(instance)}"
    if not sure:
        return f"there is no {noun(instance)}"
    found = amount(instance, len(sure)) + members(instance, sure) + perhaps(instance, undecided)
    return f"there {'is' if len(sure) == 1 else 'are'} {found}"
