"""A noun phrase on its own, as `resolve` takes it."""

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.determiners import excludes_others, ranks
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.existentials import listed_things
from pyshape.english.everyday.grammar import part
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.everyday.rephrasing import phrase_of
from pyshape.logic import Predicate


@part("""
    referring: subjects (COMMA? exception)?
""")
def referring(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """Its one part picks the objects that the phrase means.

    > the red one
    the red shape
    > the crosses and the tiniest one
    the crosses and the smallest shape
    """
    with discourse.describing():
        items = list(listed_things(discourse, phrase.parts[0], Setting()))
    if phrase.parts[0].has("OR", "NEITHER") or any(said.afterwards for _, said in items):
        raise Unreadable
    picked = any_of(_picked(discourse, thing) for thing, _ in items)
    for exception in phrase.all("exception"):
        excepted = referring(discourse, phrase_of("referring", *exception.all("subjects")), None)
        if not isinstance(picked, logic.Plural):
            raise Unreadable
        picked = discourse.noun([picked.scope, logic.Not(*excepted.parts)])
    return Said([picked])


def _picked(discourse: Discourse, thing: Thing) -> Predicate:
    description, amount = discourse.description(thing), thing.amount
    if thing.definite:
        return thing.definite
    if thing.is_other or excludes_others(thing.phrase):
        raise Unreadable
    if ranks(thing.phrase):  # "the two largest"
        return description
    if amount.is_all or amount.is_definite or (thing.is_plural and not amount.bounds):
        return logic.Plural(description, amount.total)
    if amount.bounds or thing.phrase.has("A"):
        raise Unreadable  # it does not say which
    return logic.Unique(description)
