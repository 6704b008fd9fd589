"""The way a thing points, and how its height compares with its width."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import adjective, clause, modifier, verb
from pyshape.english.everyday.modifiers import each_occurs
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.everyday.rephrasing import being, phrase_of, pronoun, statement

_HEADING_OF_SIDE = {  # clockwise
    "top": "points_up",
    "right": "points_right",
    "bottom": "points_down",
    "left": "points_left",
}


@modifier("""
    heading.5: "all"? AIMING "straight"? HEADING (_listed HEADING)*
    %declare AIMING HEADING
""")
def heading(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Where its tip is. Several things may point several ways between them.

    > I see a triangle pointing to the left.
    there is a left-pointing triangle
    """
    ways = [discourse.checked(logic.Property(name)) for name in phrase.meanings("HEADING")]
    if len(ways) == 1 or phrase.has("OR"):
        return Said([any_of(ways)])
    if not (host and host.is_plural) or discourse.has_denial:
        raise discourse.misparse(phrase)
    return Said([any_of(ways)], afterwards=[partial(each_occurs, discourse, ways)])


@verb("""
    heads_for.5: AIMS "straight"? HEADING
    %declare AIMS
""")
def heads_for(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The triangle points down.
    the triangle is downward-pointing
    """
    return heading(discourse, phrase, host)


@adjective("""
    headed.5: HEADING AIMING
""")
def headed(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same before the noun.

    > I see an up-pointing star.
    there is an upward-pointing star
    """
    return heading(discourse, phrase, host)


@modifier("""
    end_towards.5: (WITH | "whose")? (POSSESSIVE | THE)? END_OF BE? _towards
    _towards: (AIMING | AIMS)? "straight"? HEADING | LYING? AT THE? SIDE
    %declare END_OF
""")
def end_towards(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """Where its tip is, or its flat side. Only requests have these words.

    > A semicircle with its flat side up.
    there is a downward-pointing semicircle
    """
    (way,) = phrase.meanings("HEADING") or map(_HEADING_OF_SIDE.get, phrase.meanings("SIDE"))
    if way is None:
        raise Unreadable
    ways = list(_HEADING_OF_SIDE.values())
    turn = 2 * (phrase.meanings("END_OF") == ["back"])
    return Said([discourse.checked(logic.Property(ways[ways.index(way) - turn]))])


@modifier("""
    proportioned.15: _degree* PROPORTION
    %declare PROPORTION
""")
def proportioned(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """Its height against its own width.

    > The ellipse is taller than it is wide.
    the ellipse is taller-than-wide
    """
    (name,) = phrase.meanings("PROPORTION")
    return Said([discourse.checked(logic.Property(name))])


@clause("""
    own_proportion.5: (_core outer* "'s" | POSSESSIVE) OWN_PROPORTION
    %declare OWN_PROPORTION
""")
def own_proportion(discourse: Discourse, phrase: Phrase) -> None:
    """The same, said of its height.

    > The ellipse's height exceeds its width.
    the ellipse is taller-than-wide
    """
    *owner, compared = phrase.parts
    possessive = phrase.first("POSSESSIVE")
    subject = pronoun(possessive.meaning, possessive) if possessive else phrase_of("phrase", *owner)
    said = phrase_of("proportioned", compared._replace(kind="PROPORTION"))
    read_clause(discourse, statement(subject, being(said)))
