"""How much of a thing is covered or held."""

from pyshape import logic
from pyshape.english.everyday.amounts import MOST, Unreadable, amount_of, at_least
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import MODIFIERS, adjective, modifier, verb
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import CUT_OFF, any_of
from pyshape.english.everyday.references import toward
from pyshape.logic import ANYTHING

_WHOLLY = {
    "behind": "hidden_by",
    "covering": "hiding",
    "overlapping": "inside|containing",
    "inside": "inside",
    "containing": "containing",
}
_PARTLY = {"behind": "partly_hidden_by", "covering": "partly_hiding", "inside": "partly_inside"}


def related_as(discourse: Discourse, name: str, objects: Phrase, host: Thing | None) -> Said:
    """What the relation of this name says, though other words stand for it."""
    word = Phrase("RELATION", objects.start, objects.start, (), name)
    phrase = objects._replace(kind="relation", parts=(word, objects))
    return MODIFIERS["relation"](discourse, phrase, host)


def is_several(objects: Phrase) -> bool:
    nouns = (part.meaning for part in objects.walk() if part.kind in ("NOUN", "THING"))
    return any(noun.is_plural for noun in [*nouns][:1])


@modifier("""
    in_degree: _degree* (WHOLLY | "only"? PARTLY) LYING? RELATION objects | RELATION _all_of_it
    _all_of_it: whole_objects | the_whole_of objects
    the_whole_of: "the whole of" | "the entirety of"
    whole_objects: whole_object -> objects
    whole_object: whole_noun -> object
    whole_noun: (THE | A) entire adjectives? heads -> noun
    entire: "whole" | "entire"
""")
def in_degree(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """All of a thing, or some but not all.

    > The square is entirely hidden behind the triangle.
    the square is completely hidden by the triangle
    > A cross lies partly within a circle.
    a cross is partly inside a circle
    """
    (name,), objects = phrase.meanings("RELATION", "VERB"), phrase.all("objects")[0]
    if almost := phrase.first("ABOUT", "DEGREE"):  # "almost completely"
        discourse.redundant += phrase.all("WHOLLY")
        return Said.of(
            related_as(discourse, name, objects, host), Said([discourse.unknown(almost)])
        )
    if name in ("inside", "containing"):
        discourse.redundant += phrase.all("WHOLLY")
    if phrase.has("PARTLY"):
        name = _PARTLY.get(name, name) if objects.has("object") else name
    elif name == "inside" and objects.holds("frame") and not objects.holds("object", "REGION"):
        return Said([logic.Not(CUT_OFF)])
    elif name in _WHOLLY and phrase.holds("WHOLLY", "the_whole_of", "entire"):
        name = _WHOLLY[name]
    else:
        raise Unreadable
    return related_as(discourse, name, objects, host)


@verb("""
    does_in_degree: ABOUT? (WHOLLY | "only"? PARTLY) VERB objects | VERB objects (WHOLLY | PARTLY)
        | VERB _all_of_it
""")
def does_in_degree(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The triangle covers the whole square.
    the triangle completely covers the square
    """
    return in_degree(discourse, phrase, host)


@verb("""
    covers_share: VERB share_covered "of" single_object
    share_covered: QUANTIFIER | ABOUT? COMPARATOR? FRACTION
    single_object: single_thing -> objects
    single_thing: single_noun -> object
    single_noun: (THE | A) adjectives? outer_head -> noun
""")
def covers_share(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A share of one thing. Only "all", "most" and "some" are measured.

    > The circle covers all of the square.
    the circle completely covers the square
    > The circle covers half of the square.
    the circle covers the square and is "half"
    ? half
    """
    (name,), (share, objects) = phrase.meanings("VERB"), phrase.parts[1:]
    if is_several(objects):  # a share of their number
        raise discourse.misparse(phrase)
    amount = amount_of(share)
    if amount.is_all and name in _WHOLLY:
        return related_as(discourse, _WHOLLY[name], objects, host)
    if amount == MOST and name == "covering":
        return related_as(discourse, "mostly_hiding", objects, host)
    if not amount.is_upward and not amount.is_bare:
        raise Unreadable
    said = related_as(discourse, name, objects, host)
    return said if amount == at_least(1) else Said.of(said, Said([discourse.unknown(share)]))


@modifier("""
    in_view: (WHOLLY | "only"? PARTLY) (COVERED | in_sight)
    in_sight: "visible" | "in view"
    %declare COVERED
""")
def in_view(_discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """The same where the text does not say by what.

    > The square is partially covered.
    the square is partly hidden by a shape
    > The cross is fully visible.
    the cross is not cut off by the edge and is not behind a shape
    """
    partly = [logic.Relation("partly_hidden_by", ANYTHING)]
    if phrase.has("PARTLY"):
        return Said([any_of(partly + [CUT_OFF] * (phrase.meanings("COVERED") != ["covered"]))])
    if not phrase.has("WHOLLY"):
        raise Unreadable
    if phrase.has("COVERED"):
        return Said([logic.Property("hidden")])
    return Said([logic.Not(CUT_OFF), logic.Not(logic.Relation("behind", ANYTHING))])


@adjective("""
    in_view_before.-4: (WHOLLY | PARTLY) (COVERED | in_sight)
""")
def in_view_before(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same before the noun.

    > I see a partly hidden cross.
    there is a cross that is partly hidden by a shape or cut off by the edge
    """
    return in_view(discourse, phrase, host)


@modifier("""
    filling: FILLING ("most" | "the majority" | "more than half" | "over half") "of" frame
    %declare FILLING
""")
def filling(_discourse: Discourse, _phrase: Phrase, host: Thing | None) -> Said:
    """Only one thing's area is measured, and not that of several together.

    > I see a square taking up most of the image.
    there is a square filling most of the picture
    """
    if host is None or host.is_plural:
        raise Unreadable
    return Said([logic.Property("filling")])


@verb("""
    fills: filling
""")
def fills(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The square takes up most of the picture.
    the square is filling most of the picture
    """
    return filling(discourse, phrase, host)


@modifier("""
    times_the_last.-10: TIMES_THAT
    %declare TIMES_THAT
""")
def times_the_last(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The thing before is what it is compared with.

    > I see a cross and a circle half its size.
    there is a cross
    there is a circle that is half as big as a cross
    """
    before = [thing for thing in discourse.things if thing is not host][-1:]
    if not before or before[0].is_plural or not (before[0].amount.number or before[0].definite):
        raise Unreadable
    return Said([toward(discourse, phrase.meanings("TIMES_THAT")[0], before[0])])
