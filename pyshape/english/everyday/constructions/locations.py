"""Where in the picture a thing is."""

from pyshape import logic
from pyshape.english.everyday.amounts import NONE, Unreadable
from pyshape.english.everyday.constructions.positions import place_in_line
from pyshape.english.everyday.constructions.scenery import state_scenery
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import clause, modifier, part
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import CUT_OFF, against_frame, named_place

_LINES = {"down": "mid_x", "up": "mid_x", "across": "mid_y"}  # "down the middle"


@modifier("""
    place: (_degree | _particle)* AT _degree* (THE | A | "one")? _degree* region _of_frame?
        | _degree* CENTERED
    _particle: "up" | "down" | "over" | "out"
""")
def place(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A region of the picture.

    > A cross sits towards the upper left.
    a cross is in the top left corner
    > A stack of three squares. The red one is at the bottom.
    there are at least three squares
    at least three squares form a stack
    the red square is the lowermost square
    """
    if phrase.has("CENTERED"):
        return Said([logic.Property("near_center" if phrase.has("HEDGE", "ABOUT") else "center")])
    state_scenery(discourse, phrase)
    line = _LINES.get(discourse.quote(phrase.all("AT")[0]).lower())
    if line and phrase.all("region")[0].meanings("SIDE", "REGION") == ["middle"]:
        return Said([logic.Property(line)])
    is_near = phrase.meanings("AT") != ["at"] or phrase.has("HEDGE", "ABOUT")
    (region,) = phrase.all("region")
    is_side = [part.kind for part in region.parts] == ["SIDE"] and not (
        is_near or phrase.has("frame")
    )
    in_line = place_in_line(discourse, region.parts[0].meaning, host) if is_side else None
    return Said([in_line or named_place(region, is_near)])


@part("""
    located.-5: SIDE+
""")
def located(_discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """A region before the noun.

    > A central cross.
    there is a cross in the center
    """
    return Said([named_place(phrase)])


@modifier("""
    located_after.-12: SIDE SIDE
""")
def located_after(_discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """The same after the noun, as in a note.

    > Cross top left, square bottom right.
    there is a cross in the top left corner
    there is a square in the bottom right corner
    """
    return Said([named_place(phrase)])


@modifier("""
    border_contact: _degree* PLACE ("by" | "at" | "on" | "along") (border | centre)
""")
def border_contact(_discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """The side of the picture that cuts a thing off.

    > A cross is cropped at the top.
    a cross is cut off by the edge and near the top edge
    """
    if phrase.meanings("PLACE") != [CUT_OFF]:
        raise Unreadable
    return Said([against_frame("cut_off", phrase.parts[-1])])


@clause("""
    emptiness: THE region _of_frame? BE _adverb* ("empty" | "blank")
""")
def emptiness(discourse: Discourse, phrase: Phrase) -> None:
    """A region with nothing in it.

    > The left half of the image is empty.
    there are no shapes in the left half
    """
    state_scenery(discourse, phrase)
    discourse.redundant += phrase.all("WHOLLY")
    there = discourse.noun([named_place(phrase.all("region")[0])])
    discourse.state_all(NONE.statements(there), phrase)
