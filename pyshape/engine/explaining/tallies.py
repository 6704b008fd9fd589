"""How many objects the trace found, in words."""

from collections.abc import Sequence

from pyshape import logic
from pyshape.engine.explaining.naming import joined
from pyshape.engine.explaining.trace import Instance
from pyshape.engine.explaining.wording import (
    amount,
    census,
    members,
    noun,
    perhaps,
    related,
    said,
    things,
    words,
)
from pyshape.english.amounts import number_word
from pyshape.english.nouns import DEFINITE

MOST_NAMED = 3


def is_about_all(node: logic.Node) -> bool:
    is_whole = isinstance(node, logic.Ratio) and node.numerator == node.denominator
    return is_whole or isinstance(node, logic.Each)


def size_beside(subject: Instance, total: int) -> str:
    if not subject.open:
        return census(subject)
    bound, size = "at least", len(subject.sure)
    if size < total:
        bound, size = "at most", len(subject.maybe)
    return f"there {'is' if size == 1 else 'are'} {bound} {amount(subject, size)}"


def too_few(subject: Instance) -> str:
    """For a verdict that is settled however the undecided objects turn out."""
    if subject.sure or not subject.trace.vocabulary.has_given:
        return census(subject)
    return size_beside(subject, len(subject.maybe) + 1)


def compared(sentence: Instance) -> str:
    subject, other, verb = sentence.children()
    amounts = []
    for kind in (subject, other):
        least, most = len({*kind.sure} & {*verb.sure}), len({*kind.maybe} & {*verb.maybe})
        start = f"{number_word(least)} to " if least else "at most "
        amounts.append((start if least < most else "") + amount(kind, most))
    if verb.node == logic.ANYTHING:
        return f"there {'is' if amounts[0].startswith('one ') else 'are'} {joined(amounts)}"
    return said(joined(amounts), verb, plural=True)


def variety(sentence: Instance, node: logic.Variety) -> str:
    subject, trace = sentence.below(node.subject), sentence.trace
    known = [index for index in subject.sure if node.feature in trace.names.values[index]]
    if len({*subject.sure} - {*trace.names.containers}) < 2 or not known:
        return too_few(subject)
    values = dict.fromkeys(trace.names.values[index][node.feature] for index in known)
    labels = [trace.vocabulary.words[value].phrases[0] for value in values]
    attribute = trace.vocabulary.attributes[node.feature]
    count = f"{number_word(len(labels))} different {attribute.plurals[0]}"
    if len(labels) == 1:  # "one shape" would be taken for one object
        count = (
            f"one {'kind of ' * (attribute.phrases[0] == things(subject))}{attribute.phrases[0]}"
        )
    among = f" among the {noun(subject, True)}" if subject.node.children() else ""
    text = f"there {'are' if labels[1:] else 'is'} {count}{among} ({joined(labels)})"
    unsaid = {*subject.sure} - {*known, *trace.names.containers}
    aside = sorted(unsaid.union(subject.open))
    return text + (f", leaving aside {trace.names.listed(aside)}" if aside else "")


def any_of(reference: Instance, objects: Sequence[int], most: int) -> str:
    if len(objects) <= most:
        return reference.trace.names.listed(objects, "or")
    if isinstance(reference.node, DEFINITE):
        return words(reference)
    return f"any {'other ' * (len(objects) < len(reference.maybe))}{noun(reference)}"


def quantified(relation: Instance, node: logic.QuantifiedRelation, index: int) -> str:
    trace, (subject,) = relation.trace, relation.children()
    name, term = trace.names[index], f"of({relation.term},{index})"
    found, against = trace.objects("witness", term), trace.objects("against", term)
    others = [other for other in subject.maybe if other != index]
    besides = f" besides {name}" if index in subject.maybe else ""
    if not others:
        return f"there is no {noun(subject)}{besides}"
    total = getattr(node.quantifier, "total", None)
    if total is not None and not subject.open and total != len(others):
        there = "there is" if len(others) == 1 else "there are"
        return f"{there} {amount(subject, len(others))}{besides}, not {number_word(total)}"
    if against and is_about_all(node.quantifier):
        return said(name, related(relation, trace.names[against[0]]), holds=False)
    if len(against) == len(others):
        return said(name, related(relation, any_of(subject, others, MOST_NAMED)), holds=False)
    undecided = [other for other in others if other not in found + against]
    if not found:
        return said(name, related(relation, f"at most {amount(subject, len(undecided))}"))
    count = ("" if undecided else "exactly ") + amount(subject, len(found))
    if isinstance(node.quantifier, logic.Ratio) and not subject.open and len(others) > 1:
        whole = f"{number_word(len(others))} {'other ' * bool(besides)}{noun(subject, True)}"
        count = f"{'all' if found == tuple(others) else number_word(len(found))} of the {whole}"
    reached = count + members(subject, found) + perhaps(subject, undecided)
    return said(name, related(relation, reached))
