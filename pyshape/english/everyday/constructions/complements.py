"""Nouns and amounts after "is": what things are, and what share they make up."""

from functools import partial
from itertools import pairwise

from pyshape import logic
from pyshape.english.everyday.amounts import EACH, Unreadable
from pyshape.english.everyday.determiners import amount_in, article_in, core_of, excludes_others
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.existentials import borrowed_head, state_present
from pyshape.english.everyday.grammar import modifier, part
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import each_occurs
from pyshape.english.everyday.noun_phrases import kind_named, read_phrase
from pyshape.english.everyday.partitives import Whole
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of, any_of
from pyshape.english.nouns import (
    conjuncts,
)
from pyshape.logic import ANYTHING, Predicate


@part("""
    nominal: phrase ((AND | OR) _adverb* member)* | phrase (COMMA nouned)+ _conjunction member
""")
def nominal(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """What a thing is, or what several are between them.

    > The red shapes are a cross and two circles.
    there is a red shape
    there is a red cross
    there are exactly two red circles
    """
    phrases = phrase.all("phrase")
    first, *others = map(core_of, phrases)
    if excludes_others(first) and (discourse.has_denial or first.kind == "partitive"):
        raise Unreadable  # "is not only red", "is only left of the circle"
    is_bare = first.kind == "noun" and first.parts[0].kind == "heads" and phrases[0].parts[1:]
    if is_bare and host and not host.is_plural and not phrase.holds("AND", "OR"):
        raise discourse.misparse(phrase)  # "sits square in the middle"
    is_plural = bool(host and host.is_plural)
    is_list = any(amount_in(core).bounds or article_in(core) == "A" for core in others)
    is_list |= bool(host and host.amount == EACH and host.phrase.has("THE")) and first.has("A")
    if is_plural and not phrase.has("OR") and (is_list or amount_in(first).bounds):
        if host and host.amount.is_share and not host.amount.is_all:
            raise Unreadable
        return Said(afterwards=[partial(_are, discourse, phrase)])
    said, options = Said(), list[Predicate]()
    with discourse.describing(bool(others)):
        for position, each in enumerate(phrases):
            head = borrowed_head(phrases, position) or ANYTHING
            things, own = read_phrase(discourse, each, Setting(host or Thing(each), head))
            if host and not discourse.is_container(host) and discourse.is_container(things[0]):
                raise discourse.misparse(phrase)  # no thing is a box
            is_another = position and isinstance(things[0].definite, logic.Unique)
            if is_another and not (is_plural or phrase.has("OR") or core_of(each).has("ONLY")):
                raise discourse.misparse(phrase)  # "is the biggest and the star the smallest"
            said.add(own)
            options += [
                kind
                for thing in things
                for kind in _members(discourse, _as_predicate(discourse, thing))
            ]
    is_and = not phrase.holds("OR")
    is_both = is_and and host and not is_plural and not host.amount.is_none  # "blue and a cross"
    if len(options) == 1 or (is_both and others):
        said.parts += [part for option in options for part in conjuncts(option)]
    else:
        said.parts.append(any_of(options))
    if host and is_plural and is_and and len(options) > 1 and not host.amount.is_none:
        said.afterwards.append(partial(each_occurs, discourse, options))
    return said


def _members(discourse: Discourse, kind: Predicate) -> list[Predicate]:
    """ "Red circles and squares" as red circles, and red squares."""
    parts = conjuncts(kind)
    unions = [part for part in parts if isinstance(part, logic.Union)]
    if len(unions) != 1 or not discourse.is_identity(unions[0]):
        return [kind]
    others = [part for part in parts if part != unions[0]]
    return [discourse.verb([member, *others]) for member in unions[0].members]


@modifier("""
    split: _evenly? ("split" | "divided") _evenly? ("between" | "into" | "among") nominal
    _evenly: ABOUT? EVENLY
""")
def split(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """Each is one of the kinds, and each kind occurs.

    > The circles are evenly split between red and blue.
    the circles are red or blue
    there are exactly as many red circles as blue circles
    """
    with discourse.describing():
        said = nominal(discourse, phrase.all("nominal")[0], None)
    union = all_of(said.parts)
    if not isinstance(union, logic.Union):
        raise Unreadable

    def compare(thing: Thing) -> None:
        kinds = [
            discourse.noun([*thing.domain, *discourse.words(thing), each]) for each in union.members
        ]
        discourse.state_all(
            (logic.Multiple("exactly", 1, 1, *pair) for pair in pairwise(kinds)), phrase
        )

    is_even = phrase.has("EVENLY") and not phrase.has("ABOUT")
    return Said(
        [union],
        afterwards=[compare if is_even else partial(each_occurs, discourse, union.members)],
    )


@part("""
    makes_up.-3: (BE "in"? | MAKE_UP) amount ("of" _core)?
""")
def makes_up(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Their share of the whole.

    > Circles make up a quarter of the shapes.
    there is a circle
    exactly a quarter of the shapes are circles
    """
    amount = amount_in(phrase)
    if (
        not host
        or host.phrase.kind == "predication"  # several subjects
        or not host.is_plural
        or (host.amount.bounds and not (host.amount.is_all or host.is_stated))
    ):
        raise Unreadable
    if amount.number == 1 and not amount.is_share:
        raise Unreadable
    among = host.domain if core_of(phrase) is phrase else kind_named(discourse, phrase)

    def count(thing: Thing) -> None:
        kind = discourse.verb(part for part in thing.parts if part not in among)
        discourse.state_all(amount.statements(discourse.noun(among), kind), phrase)

    return Said(afterwards=[count])


def _are(discourse: Discourse, phrase: Phrase, host: Thing) -> None:
    discourse.listed = []
    kind = host.domain + discourse.words(host)
    whole = discourse.wholes.open(
        Whole(kind, discourse.features(kind)), discourse.wholes.everything
    )
    state_present(discourse, phrase, Said(), Setting(is_loose=True, whole=whole))


def _as_predicate(discourse: Discourse, thing: Thing) -> Predicate:
    description = discourse.description(thing)
    is_the_only = [w.kind for w in thing.phrase.all("THE", "ONLY")] == ["THE", "ONLY"]
    if thing.amount.is_none or thing.amount.is_share or (is_the_only and thing.is_plural):
        raise Unreadable
    if is_the_only:
        no_other = logic.QuantifiedRelation("besides", logic.Count("exactly", 0, description))
        return all_of([description, no_other])
    if isinstance(thing.definite, logic.Unique):
        return description
    return thing.definite or description
