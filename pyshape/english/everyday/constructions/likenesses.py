"""Things that are alike in some respects, have a match, or are the odd one out."""

from pyshape import logic
from pyshape.english.everyday.amounts import SOME, Unreadable
from pyshape.english.everyday.constructions.collectives import unlike_the_rest
from pyshape.english.everyday.constructions.degrees import related_as
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import modifier, verb
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import (
    all_of,
    any_of,
)
from pyshape.english.everyday.references import (
    objects_of,
    to_each_other,
    toward,
)
from pyshape.english.everyday.words import words_of
from pyshape.logic import Predicate


@modifier("""
    odd_one.2: ODD_ONE
    %declare ODD_ONE
""")
def odd_one(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """In some respect it is unlike the others of its kind, which are all alike in that.

    > I see a circle that is different from the rest.
    there is a circle that is (a shape w such that there is exactly one color among the circles
        that are not w) that is a different color from all other circles
    """
    known = discourse.features(host.parts) if host else ()
    attributes = [each for each in discourse.vocabulary.attributes if each not in known]
    if host is None or not attributes or (host.is_plural and not discourse.is_asking):
        raise discourse.misparse(phrase)
    if host.definite and known:
        raise Unreadable  # "the diamond" is odd among things that the text does not name
    name = logic.NAMES[-1]
    rest = discourse.noun([*discourse.words(host), logic.Not(logic.Name(name))])

    def is_odd_in(attribute: str) -> Predicate:
        are_alike = logic.SuchThat(name, logic.Variety("exactly", 1, attribute, rest))
        return all_of([are_alike, unlike_the_rest(discourse, f"other_{attribute}", host)])

    return Said([any_of(map(is_odd_in, attributes))])


@modifier("""
    alike_in.7: _degree* ("of" | "with")? _same_respects
    _same_respects: "the"? "exact"? "same" RESPECT (_listed "the same"? RESPECT)+ _as_others?
    _as_others: ("as" | "than") objects | "as" each_other
    each_other.1: EACH_OTHER
    %declare RESPECT
""")
def alike_in(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same in several respects at once.

    > The cross is the same size and colour as the square.
    the cross is the same size as the square and the same color as the square
    > The circles are the same size and color.
    the circles are the same size as all other circles and the same color as all other circles
    """
    names = phrase.meanings("RESPECT")
    objects = phrase.first("objects")
    if phrase.has("OR"):
        if not objects or phrase.has("AND"):
            raise Unreadable
        return related_as(discourse, "|".join(names), objects, host)
    if not objects:
        if not (host and host.is_plural):
            raise Unreadable
        if host.amount.is_all or host.amount.is_definite or host.phrase.has("subjects"):
            return Said([to_each_other(discourse, name) for name in names])
        if host.amount.number > 2 or host.amount.is_share or host.amount.is_none:
            raise Unreadable
        things = [Thing(phrase, parts=discourse.words(host))]  # each is like one other at least
    else:
        things = objects_of(discourse, objects, host)
    if len(things) != 1:
        raise Unreadable
    if things[0].definite or things[0].amount.is_definite or things[0].amount.is_all:
        return Said([toward(discourse, "&".join(names), things[0])])
    if things[0].amount != SOME and not things[0].is_other:
        raise Unreadable
    return Said([alike_to_one(names, discourse.reference(things[0]))], is_vague=not objects)


def alike_to_one(names: list[str], kind: logic.Predicate) -> logic.Predicate:
    """One and the same object of the kind must be alike in every respect."""
    if len(names) == 1:
        return logic.Relation(names[0], kind)
    own = logic.NAMES[-1]
    likeness = all_of(logic.Relation(name, logic.Name(own)) for name in names)
    return logic.SuchThat(own, logic.Existential(kind, likeness))


@verb("""
    has_alike: (HAVE | "share" | "shares") _same_respects
""")
def has_alike(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The cross has the same shape and size as another object.
    for the cross w, a shape is the same shape as w and the same size as w
    """
    return alike_in(discourse, phrase, host)


@verb("""
    has_match.3: HAVE (no_match | A | ANY | ANOTHER) MATCH (THAT BE)? respects? filler*
        | HAVE (no_match | A | ANY | ANOTHER) matched? (THAT BE)? respects filler*
    no_match: "no"
    matched: matched_noun -> object
    matched_noun: OTHER? adjectives? heads -> noun | OTHER? adjectives? ONE -> headless
    respects: ("in" | "of" | "with")? COLLECTIVE | ("of" | "with" | "in")? _same_respects
        | "in" RESPECT (AND RESPECT)*
    %declare MATCH
""")
def has_match(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Another thing is like it: in all that makes things identical, unless the text says in what.

    > The star has a twin.
    for the star w, a shape is the same color as w and the same shape as w
    > The star has no circle of the same color.
    the star is not the same color as a circle
    """
    respects = phrase.first("respects")
    names = respects_in(respects) if respects else _of_identity(discourse)
    if not phrase.has("object"):
        kind = discourse.noun([])
    else:
        with discourse.describing():
            (thing,) = objects_of(discourse, phrase, host)
        kind = discourse.description(thing)
    alike = alike_to_one(names, kind)
    return Said([logic.Not(alike) if phrase.has("no_match") else alike])


@modifier("""
    with_match.3: (WITH | no_such) (no_match | A | ANY) MATCH respects?
    no_such: "without" -> no_match
""")
def with_match(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same after a noun.

    > I see a star without a match in color.
    there is a star that is not the same color as a shape
    """
    return has_match(discourse, phrase, host)


@verb("""
    matches_in: ("match" | "matches") objects "in" "terms of"? RESPECT (AND RESPECT)*
""")
def matches_in(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The respects come last.

    > The star matches the circle in color.
    the star is the same color as the circle
    """
    if len(names := phrase.meanings("RESPECT")) == 1:
        return related_as(discourse, names[0], phrase.all("objects")[0], host)
    return alike_in(discourse, phrase, host)


@verb("""
    stands_apart.2: IS_ODD_ONE
    %declare IS_ODD_ONE
""")
def stands_apart(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The odd one out, as a verb.

    > I see a circle that does not match the others.
    there is a circle that is (a shape w such that there is exactly one color among the circles
        that are not w) that is a different color from all other circles
    """
    return odd_one(discourse, phrase, host)


def respects_in(respects: Phrase) -> list[str]:
    """The relations of likeness that the phrase names."""
    names = [n for each in respects.meanings("COLLECTIVE", "RESPECT") for n in each.split("&")]
    are_likenesses = all(name.startswith("same_") or name == "identical" for name in names)
    if respects.has("objects", "OR") or not are_likenesses:
        raise Unreadable
    return names


def _of_identity(discourse: Discourse) -> list[str]:
    meaning = words_of(discourse.vocabulary).classes(["identical"]).get("COLLECTIVE")
    if not meaning:
        raise Unreadable
    return str(meaning).split("&")
