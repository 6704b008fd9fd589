"""The thing that is nearest to another, or farthest in a direction."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.constructions.degrees import related_as
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import adjective, modifier
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import (
    OPPOSITES,
    POLE_OF_SIDE,
)
from pyshape.english.everyday.references import (
    objects_of,
)
from pyshape.english.everyday.rephrasing import phrase_of, word
from pyshape.english.everyday.words import words_of
from pyshape.english.nouns import conjuncts
from pyshape.logic import Predicate


@modifier("""
    closest: (THAT BE)? THE? (CLOSEST objects | utmost)
    utmost.4: UTMOST | _farthest (AT | "to")? THE? SIDE "side"? _of_frame?
        | ("closest" | "nearest") "to" THE SIDE ("side" | "edge")? _of_frame?
        | (AT | "to") THE ("far" | "very" | "farthest" | "furthest") SIDE "side"? _of_frame?
    _farthest: "farthest" | "furthest" | "all the way"
    %declare UTMOST
""")
def closest(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The one that is nearest to a thing, or farthest in a direction.

    > The shape farthest left is red.
    the leftmost shape is red
    """
    for utmost in phrase.all("utmost"):
        (name,) = utmost.meanings("UTMOST", "SIDE")
        pole = {**POLE_OF_SIDE, "middle": "central"}.get(name, name)
        is_place = not utmost.has("UTMOST") and utmost.parts[0].kind in ("AT", "THE")
        is_relative = discourse.vocabulary.habits.places == "among their kind"
        if pole not in discourse.vocabulary.selectors or (is_place and not is_relative):
            raise discourse.misparse(phrase)
        return Said(selector=partial(logic.Selector, pole, "superlative"))
    (name,), objects = phrase.meanings("CLOSEST"), phrase.all("objects")[0]
    if objects.leaves()[0].kind in ("NOUN", "VALUE", "THING"):
        raise discourse.misparse(phrase)  # "the nearest square" is no thing nearest to a square
    things = objects_of(discourse, objects, host)
    if len(things) != 1:
        raise Unreadable
    anchor = things[0].definite or logic.Unique(discourse.reference(things[0]))
    return Said(selector=lambda scope: logic.Selector(name, "superlative", scope, anchor))


@modifier("""
    farthest_beyond.6: (THAT BE)? _farthest RELATION one_object
""")
def farthest_beyond(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Of those on one side of a thing, the one that is farthest that way.

    > The circle farthest to the left of the cross is red.
    the leftmost circle that is to the left of the cross is red
    """
    (pole,) = phrase.meanings("RELATION")
    if pole not in OPPOSITES:
        raise discourse.misparse(phrase)
    beyond = related_as(discourse, pole, phrase.all("objects")[0], host)
    return Said.of(beyond, Said(selector=partial(logic.Selector, pole, "superlative")))


@adjective("""
    closest_before.-3: "closest" | "nearest" | "farthest" | "furthest"
""")
def closest_before(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """It says nothing until the words after the noun say to what.

    > I see the farthest cross from the circle.
    there is the cross farthest from the circle
    """
    if host is None:
        raise discourse.misparse(phrase)
    ends = range(host.phrase.end + 1, host.phrase.end + 5)
    after = [discourse.quote(Phrase("", host.phrase.end, end)).lower().split() for end in ends]
    classes = words_of(discourse.vocabulary).classes
    if any(classes(words).get("RELATION") in OPPOSITES for words in after):
        name = "farther" if discourse.quote(phrase).lower().startswith("f") else "closer"
        return Said(selector=partial(_closest_on_one_side, name))
    if after[0] not in (["to"], ["from"]):
        raise discourse.misparse(phrase)
    return Said()


def _closest_on_one_side(name: str, scope: Predicate) -> Predicate:
    """It may be the only one there, which a superlative would not allow."""
    sides = [p for p in scope.children() if isinstance(p, logic.Relation) and p.name in OPPOSITES]
    if len(sides) != 1 or not isinstance(sides[0].reference, (logic.Unique, logic.Selector)):
        raise Unreadable
    closest = logic.Selector(name, "superlative", scope, sides[0].reference)
    alone = logic.SuchThat("x", logic.Count("exactly", 1, scope))
    return logic.Unique(logic.AllOf((*conjuncts(scope), logic.Union((closest, alone)))))


@modifier("""
    closest_after.-12: ("to" | "from") one_object
""")
def closest_after(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same where the noun comes between.

    > I think the closest shape to the cross is red.
    the shape closest to the cross is red
    """
    before = discourse.quote(host.phrase).lower().split() if host else []
    joint, classes = (
        discourse.quote(phrase).lower().split()[0],
        words_of(discourse.vocabulary).classes,
    )
    names = [name for each in before if (name := classes([each, joint]).get("CLOSEST"))]
    if not names:
        raise discourse.misparse(phrase)
    return closest(
        discourse, phrase_of("closest", word("CLOSEST", phrase, names[0]), *phrase.parts), host
    )


@modifier("""
    ranked_after.-2: (THAT BE)? THE? ORDINAL "from" THE? "far"? SIDE
""")
def ranked_after(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """An ordinal after its noun.

    > The circle second from the left is red.
    the second circle from the left is red
    """
    (rank,), pole = phrase.meanings("ORDINAL"), POLE_OF_SIDE.get(phrase.meanings("SIDE")[0])
    if not pole or not 0 < rank <= 10 or host is None or host.is_plural:
        raise discourse.misparse(phrase)
    return Said(selector=partial(logic.Ordinal, rank, pole))
