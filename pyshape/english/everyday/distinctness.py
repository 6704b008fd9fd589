"""Things that a text names one by one are different objects."""

from itertools import chain

from pyshape.english.everyday.amounts import at_least
from pyshape.english.everyday.discourse import REMEMBERED, Discourse, Thing
from pyshape.english.everyday.places import any_of
from pyshape.english.nouns import (
    conjuncts,
)
from pyshape.logic import ANYTHING, Predicate


def keep_apart(discourse: Discourse, things: list[Thing]) -> None:
    """Things that are listed apart are different, so there are as many as they add up to."""
    new = [
        t
        for t in dict.fromkeys(things)
        if t.amount.number and not (t.definite or t.amount.is_definite or t in discourse.listed)
        if not discourse.is_container(t)  # one box may fit two descriptions
    ]
    for position, thing in enumerate(new):
        words = discourse.words(thing)
        if (alike := _alike(discourse, thing, new[position + 1 :])) and (words or thing.is_other):
            count = at_least(sum(each.amount.number for each in (thing, *alike)))
            shared = (p for p in thing.parts if all(p in each.parts for each in alike))
            kind = discourse.noun([*words, *(shared if thing.is_other else ())])
            if thing.is_other and not thing.is_plural:
                kind = discourse.noun([kind, *_either_one(discourse, thing, alike[0], kind)])
            discourse.state_all(count.statements(kind), thing.phrase)
        discourse.listed.append(thing)
        del discourse.listed[:-REMEMBERED]


def _either_one(discourse: Discourse, one: Thing, other: Thing, kind: Predicate) -> list[Predicate]:
    """In "one is red and the other is large", a large red one is not both of them."""
    known = conjuncts(kind)
    said = [
        [p for p in ([t.definite] if t.definite else t.parts) if p not in known]
        for t in (other, one)
    ]
    if not all(said) or discourse.has_rivals(chain(*said)):
        return []
    return [any_of(map(discourse.verb, said))]


def _alike(discourse: Discourse, thing: Thing, later: list[Thing]) -> list[Thing]:
    """The other things that its words fit."""
    is_named = thing.phrase.kind == "noun"

    def words(each: Thing) -> set[Predicate]:
        return set(discourse.words(each)) - {ANYTHING}

    if thing.is_other:
        before = (
            t
            for t in discourse.things
            if t is not thing and t.is_stated and t.amount.number and not t.amount.is_share
        )
        are_counted = thing.is_plural and thing.amount.bounds  # "and three more circles"
        fitting = (t for t in before if words(t) >= words(thing))
        return [t for t in fitting if not t.is_plural or (are_counted and t.amount.bounds)][-1:]
    peers = [
        t
        for t in discourse.listed
        if (t.phrase.kind == "noun") == is_named and t.whole is thing.whole
    ]
    alike = [t for t in peers if words(t) == words(thing)]
    if is_named and not thing.is_plural and words(thing):
        alike += [t for t in peers if not t.is_plural and words(t) > words(thing)]
        alike += [t for t in later if t.phrase.kind == "noun" and words(t) >= words(thing)]
    return alike
