"""Things that alternate, and pictures that are symmetric."""

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.constructions.forming import (
    Figure,
    able_to_form,
    feature_of,
    figures_in,
    formed,
    groups_of,
    joined,
    members_of,
    varying_in,
)
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import adjective, clause, modifier, verb
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of


@modifier("""
    alternating: ("in" | WITH)? ALTERNATING _alternation? | ("in" | WITH) ALTERNATING _two FEATURE
        | _two ALTERNATING
    _alternation: ("in"? ALTERNATED COMMA?)? "between"? _two | "in"? ALTERNATED
    _two: (VALUE | ADJECTIVE) (AND | "/") (VALUE | ADJECTIVE) | NOUN AND NOUN
        | kind_in_turn AND kind_in_turn
    kind_in_turn.12: VALUE NOUN
    %declare ALTERNATING ALTERNATED
""")
def alternating(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Two kinds take turns.

    > A row of five circles alternating red and blue.
    there are at least five circles that are red or blue
    at least five circles that are red or blue alternate in color
    at least five circles that are red or blue form a row
    > The circles are in a row, alternating in size.
    the circles are level with all other circles
    the circles alternate in size
    """
    two = [*phrase.meanings("VALUE", "ADJECTIVE"), *(n.head for n in phrase.meanings("NOUN"))]
    for value, noun in (kind.parts for kind in phrase.all("kind_in_turn")):
        two.append(discourse.noun([value.meaning, noun.meaning.head]))
    features = {*phrase.meanings("ALTERNATED", "FEATURE")}
    features |= {feature_of(discourse, two)} if two else set()
    if len(features) > 1:
        raise Unreadable
    host = able_to_form(discourse, host)

    def state(thing: Thing) -> None:
        for group in groups_of(discourse, thing, host, is_of_list=True):
            members = members_of(discourse, group)
            feature = min(features) if features else varying_in(discourse, members)
            if not feature:
                raise Unreadable
            discourse.state(formed(discourse, [Figure(f"alternating_{feature}")], group), phrase)

    return Said([any_of(two)] if two else [], is_vague=True, afterwards=[state])


@verb("""
    alternate: ALTERNATE _alternation?
    %declare ALTERNATE
""")
def alternate(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The circles alternate between red and blue.
    the circles are red or blue
    the circles alternate in color
    """
    return alternating(discourse, phrase, host)


@adjective("""
    alternating_before.-3: ALTERNATING
""")
def alternating_before(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same before the two kinds.

    > A row of six alternating circles and squares.
    there are at least six shapes that are circles or squares
    at least six shapes that are circles or squares alternate in shape
    at least six shapes that are circles or squares form a row
    """
    return alternating(discourse, phrase, host)


@clause("""
    symmetric_picture: (frame | "it") (BE NOT? _degree* _symmetric | HAVE _symmetry)
    _symmetric: SYMMETRIC _about_axis | LOOSE_AXIS
    _symmetry: SYMMETRY _about_axis?
    _about_axis: ("about" | "around" | "across" | "along" | "over") (THE | A | "its") AXIS
    %declare SYMMETRIC SYMMETRY AXIS LOOSE_AXIS
""")
def symmetric_picture(discourse: Discourse, phrase: Phrase) -> None:
    """With no axis named, either will do.

    > The picture is symmetric about the vertical axis.
    the shapes lie symmetrically about the vertical axis
    > The image is not symmetrical.
    it is not the case that (the shapes lie symmetrically about the vertical axis or the shapes lie
        symmetrically about the horizontal axis)
    """
    if discourse.is_in_box or (discourse.things and not phrase.has("frame")):
        raise Unreadable
    figures, everything = figures_in(discourse, phrase), discourse.noun([])
    either = joined("or", [logic.Arrangement(each.name, everything) for each in figures])
    discourse.state(logic.Negation(either) if phrase.has("NOT") else either, phrase)
