"""The things that a relation is to, and the predicate of being so to them."""

from collections.abc import Callable
from copy import copy
from functools import partial

from pyshape import logic
from pyshape.english.each_other import EACH_OTHER
from pyshape.english.everyday.amounts import EACH, Amount, Unreadable, at_least
from pyshape.english.everyday.determiners import excludes_others
from pyshape.english.everyday.discourse import Discourse, Thing, conjunction
from pyshape.english.everyday.grammar import QUESTIONS
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.noun_phrases import read_phrase
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import ON, OPPOSITES, POLE_OF_SIDE, all_of, any_of
from pyshape.english.everyday.words import PASSIVE
from pyshape.english.nouns import (
    conjuncts,
    opened,
    with_clauses,
)
from pyshape.logic import Predicate

_OF_THE_OUTER_CLAUSE = ("things", "listed", "mains", "subjects", "last_verb", "last_head", "pause")


def read_object(discourse: Discourse, phrase: Phrase, host: Thing | None) -> list[Thing]:
    things, said = read_phrase(discourse, phrase, Setting(host or Thing(phrase)))
    for thing in things:
        if discourse.is_container(thing) and not (host and discourse.is_container(host)):
            raise discourse.misparse(phrase)  # `housed` reads what is in a box
        if host and _is_itself(discourse, thing, host):
            raise Unreadable
        if (
            host
            and host.is_plural
            and thing.is_other
            and (thing.amount == EACH or thing.amount.is_all)
            and (thing.phrase.has("heads") or host.phrase.kind not in QUESTIONS)
        ):
            own = host.parts if host.phrase.has("THE") else discourse.words(host)
            own = [word for word in own if word not in thing.parts and conjuncts(word)]
            if any(word.free_names() for word in own):
                raise Unreadable
            thing.parts += [logic.Not(discourse.verb(own))] if own else []  # "the other shapes"
        is_new = not (
            thing.is_stated or thing.definite or thing.is_other or thing.phrase.has("ANY")
        )
        is_there = discourse.is_asserting and thing.amount.number and not thing.amount.is_definite
        is_open = thing.amount.is_bare or thing.amount.is_upward  # unlike "only one"
        if is_there and is_open and (is_new or said.parts):
            thing.amount, first = thing.amount.loosened(), len(discourse.stated)
            discourse.tell(thing, said, thing.phrase)
            if is_new and discourse.stated[first:]:
                discourse.stated[first] = discourse.stated[first]._replace(is_implied=True)
        elif thing.definite and discourse.is_asserting and not said.parts:
            for say in said.afterwards:
                say(thing)
        elif said.parts or said.afterwards:
            raise Unreadable
    discourse.mention(things, is_main=False)
    return things


def _is_itself(discourse: Discourse, thing: Thing, host: Thing) -> bool:
    """As in "the blue circle is above the blue one", where "one" must have some other noun."""
    is_unique = isinstance(thing.definite, logic.Unique) and thing.phrase.has("ONE")
    return is_unique and host.phrase.has("THE") and {*thing.parts} == {*host.parts}


def objects_of(
    discourse: Discourse, phrase: Phrase, host: Thing | None, may_exclude: bool = False
) -> list[Thing]:
    for more in phrase.all("more_objects"):
        if any(each.parts[0].meaning in ("left", "right") for each in more.all("object")):
            raise discourse.misparse(more)  # "left of the cup or right of the plate"
    phrases = (p for part in (phrase, *phrase.all("more_objects")) for p in part.all("object"))
    things = [thing for each in phrases for thing in read_object(discourse, each, host)]
    if not may_exclude and any(excludes_others(thing.phrase) for thing in things):
        raise Unreadable
    return things


def to_each_other(discourse: Discourse, meaning: str) -> Predicate:
    if not discourse.vocabulary.selectors.keys().isdisjoint(meaning.split("|")):
        raise Unreadable  # things "on top of each other" are not each above the others
    return _compose(
        discourse, meaning, lambda name: logic.Relation(name.lstrip(PASSIVE), EACH_OTHER)
    )


def toward(discourse: Discourse, meaning: str, thing: Thing) -> Predicate:
    is_block = logic.Property("block") in opened(thing.parts)
    if meaning == ON and (is_block or discourse.is_in_box):
        meaning = "stacked_on"
    return _compose(discourse, meaning, partial(_toward, discourse, thing))


def _compose(discourse: Discourse, meaning: str, relation: Callable[[str], Predicate]) -> Predicate:
    """A meaning joins relations that all hold with "&", and alternatives with "|"."""
    options = [option.split("&") for option in meaning.split("|")]
    names = {name.removeprefix(PASSIVE) for option in options for name in option}
    if not names <= discourse.vocabulary.relations.keys():
        raise Unreadable
    return any_of(all_of(map(relation, option)) for option in options)


def _toward(discourse: Discourse, thing: Thing, name: str) -> Predicate:
    reference, amount = discourse.reference(thing), thing.amount.loosened()
    vocabulary = discourse.vocabulary
    entry = vocabulary.relations[name.removeprefix(PASSIVE)]
    is_graded = entry.phrases[0].endswith(" than")
    is_graded |= name in vocabulary.selectors and not discourse.is_asking
    if thing.phrase.has("ANY") and is_graded and not discourse.has_denial:
        amount = EACH  # "bigger than any square"
    elif amount == EACH and entry.chains:
        amount = at_least(1)  # to be next to the squares is to be next to one
    elif thing.is_other and not amount.bounds:
        # "The other" is any other unless the text has said that there are just two.
        is_all = thing.phrase.has("THE") and (thing.is_plural or thing.parts)
        amount = EACH if is_all else at_least(1)
    if name.startswith(PASSIVE):
        return _done_by(name.removeprefix(PASSIVE), amount, reference)
    if thing.definite or not (amount.bounds or amount.is_definite):
        return logic.Relation(name, reference)
    if amount.counts_exceptions:
        raise Unreadable
    kinds = [reference, discourse.noun(thing.may_be)] if thing.may_be else [reference]
    return any_of(
        all_of(logic.QuantifiedRelation(name, q) for q in amount.statements(kind)) for kind in kinds
    )


def _done_by(relation: str, amount: Amount, doer: Predicate) -> Predicate:
    """The passive needs a name for its subject. Other phrases take theirs from the start."""
    taken = {node.name for node in doer.walk() if isinstance(node, logic.SuchThat)}
    free = [name for name in logic.NAMES[logic.MAX_FREE_NAMES :] if name not in taken]
    if not free:
        raise Unreadable
    subject = logic.Name(free[0])
    others = (
        with_clauses(doer, (logic.Not(subject),)) if amount.bounds or amount.is_definite else doer
    )
    statements = amount.statements(others, logic.Relation(relation, subject))
    return logic.SuchThat(free[0], conjunction(statements))


def such_that(discourse: Discourse, state: Callable[[Predicate], None]) -> logic.SuchThat:
    """What holds of a thing if all is true that `state` states, given a name for it."""
    if discourse.names_in_use == logic.MAX_FREE_NAMES:
        raise Unreadable
    name = logic.NAMES[discourse.names_in_use]
    kept = {key: copy(getattr(discourse, key)) for key in _OF_THE_OUTER_CLAUSE}
    discourse.names_in_use += 1
    try:
        body = discourse.closed(lambda: state(logic.Name(name)))
    finally:
        discourse.names_in_use -= 1
        vars(discourse).update(kept)
    if name not in body.free_names():
        raise Unreadable
    return logic.SuchThat(name, body)


def towards_sides(discourse: Discourse, sides: list[str], thing: Thing) -> list[Predicate]:
    """What is at a side of a thing need not clear it, but is not beyond its other side."""
    poles = [POLE_OF_SIDE[side] for side in sides if side != "middle"]
    return [logic.Not(toward(discourse, OPPOSITES[pole], thing)) for pole in poles]
