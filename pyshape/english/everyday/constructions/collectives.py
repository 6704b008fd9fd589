"""What several things are to each other."""

from functools import partial
from itertools import pairwise

from pyshape import logic
from pyshape.english.everyday.amounts import ALL, NONE, SOME, Unreadable
from pyshape.english.everyday.constructions.varieties import counted_values
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import adjective, modifier, verb
from pyshape.english.everyday.modifiers import adjective_of
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.references import (
    to_each_other,
    toward,
)
from pyshape.logic import Predicate


@modifier("""
    collective: _degree* (("of" | "in" | "with") _degree*)? COLLECTIVE | ("in" | FORM) _lined_up
    _lined_up: A (_degree | "rough" | "loose" | "neat")* LINED_UP
""")
def collective(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """What several things are to each other.

    > The circles sit side by side.
    the circles are next to at least one other circle
    """
    if host and discourse.is_container(host) and phrase.has("COLLECTIVE"):
        raise discourse.misparse(phrase)  # `alike` compares boxes
    (name,) = phrase.meanings("COLLECTIVE", "VERB", "INTRANSITIVE", "LINED_UP")
    relation = discourse.vocabulary.relations.get(name)
    attribute, sign = (relation and relation.compares) or ("", 0)
    if host is not None and not host.is_plural and not host.amount.bounds:
        values = [each for each in discourse.values if adjective_of(discourse, each) == attribute]
        if sign < 0 and len(values) == 1:  # "on a different colored one"
            return Said([logic.Not(*values)])
        if sign < 0 and discourse.is_asking:  # "the cube that is a different size"
            return Said([unlike_the_rest(discourse, name, host)])
        before = [thing for thing in discourse.things if thing is not host]
        is_verb = relation and relation.is_given
        if not before or before[-1].amount.bounds or sign < 0 or is_verb:
            raise Unreadable
        if len(discourse.mains[-1] if discourse.mains else ()) > 1 and not discourse.is_in_box:
            return Said(afterwards=[partial(_in_turn, discourse, name, phrase)])
        return Said([toward(discourse, name, before[-1])])  # "another of the same size"
    if sign > 0 and discourse.is_in_box and host and host.amount == SOME:
        return counted_values(discourse, attribute, [("exactly", 1)], phrase)  # "of one color"
    is_of_all = host and (host.amount.is_all or host.amount.is_definite or discourse.words(host))
    if "&" in name and not is_of_all:
        raise Unreadable  # only within one kind do two relations to "the others" make one
    return Said([to_each_other(discourse, name)], is_vague=discourse.is_asking)


def unlike_the_rest(discourse: Discourse, relation: str, host: Thing) -> Predicate:
    (every,) = ALL.statements(discourse.noun(discourse.words(host)))
    return logic.QuantifiedRelation(relation, every)


@adjective("""
    mutual.-5: COLLECTIVE
""")
def mutual(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same before the noun.

    > I see two overlapping circles.
    there are exactly two circles that overlap at least one other circle
    """
    return collective(discourse, phrase, host)


@verb("""
    reciprocal: VERB EACH_OTHER | INTRANSITIVE | (HAVE | "share") COLLECTIVE | FORM _lined_up
""")
def reciprocal(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The square and the circle overlap.
    the square overlaps the circle
    there is the circle
    """
    return collective(discourse, phrase, host)


@modifier("""
    unlike_sizes: ("of" | "in" | "with")? (FLOAT | "a")* "different" _size
    _size: "size" | "sizes" | "in size"
""")
def unlike_sizes(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """No two of the things are the same size.

    > Three circles of different sizes.
    there are exactly three circles
    no circles are the same size as a circle
    """
    if host is None or not host.is_plural:
        raise Unreadable

    def differ(thing: Thing) -> None:
        kind = discourse.noun(discourse.words(thing))
        alike = discourse.checked(logic.Relation("same_size", kind))
        discourse.state_all(NONE.statements(kind, alike), phrase)

    return Said(afterwards=[differ])


def _in_turn(discourse: Discourse, name: str, phrase: Phrase, last: Thing) -> None:
    """In "A, B and C side by side", each is so to the one before."""
    listed = discourse.mains[-1]
    listed = listed if last in listed else [*listed[-1:], last]
    for first, second in pairwise(listed):
        discourse.tell(second, Said([toward(discourse, name, first)]), phrase)
