"""The parts of a caption that go by attributes alone, which an object's name may already say."""

from pyshape import logic
from pyshape.engine.explaining.trace import Instance
from pyshape.engine.explaining.wording import noun


def is_label(instance: Instance) -> bool:
    kinds = logic.Attribute | logic.Anything | logic.AllOf | logic.Union | logic.Not
    trace = instance.trace
    nouns = [logic.Property(n) for n in trace.narrator.plain_nouns if n in trace.vocabulary.looks]
    return all(isinstance(below, kinds) or below in nouns for below in instance.node.walk())


def goes_by_labels(instance: Instance) -> bool:
    """Whether no moving or resizing could change it."""

    def is_lasting(node: logic.Node) -> bool:
        if isinstance(node, (logic.Relation, logic.QuantifiedRelation)):
            entry = instance.trace.vocabulary.relations[node.name]
            return bool(entry.compares) or node.name == "besides"
        return not node.measures or isinstance(node, (logic.Variety, logic.Background))

    return all(map(is_lasting, instance.node.walk()))


def is_word_of(verb: Instance, index: int) -> bool:
    """Whether the object's name already says it, as in "the red square is red"."""
    names = verb.trace.names
    if index in names.containers:
        return is_label(verb) and logic.is_box_kind(verb.node, verb.trace.vocabulary)
    return all(
        isinstance(node, logic.AllOf) or getattr(node, "name", None) in names.said[index]
        for node in verb.node.walk()
    )


def label_fitting(predicate: Instance) -> list[int]:
    """The objects that may have the attributes that a noun asks for, whatever else it asks."""
    labels = [{*part.maybe} for part in predicate.children() if is_label(part)]
    trace, fitting = predicate.trace, set(range(predicate.trace.scene.size))
    if not logic.is_box_kind(predicate.node, trace.vocabulary):
        fitting -= {*trace.names.containers}
    return sorted(fitting.intersection(*labels))


def label_noun(predicate: Instance) -> str:
    """Such as "red square" for "small red square that is above a cross"."""
    assert isinstance(predicate.node, logic.AllOf)
    labels = (part for part in predicate.node.parts if is_label(predicate.below(part)))
    return noun(predicate.below(logic.AllOf(tuple(labels))))
