"""Questions that ask where a thing is, in the picture or from another thing."""

from collections.abc import Iterable

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.asked import PLACES, Asked
from pyshape.english.everyday.constructions.choice_questions import definite_frame, related
from pyshape.english.everyday.discourse import Discourse
from pyshape.english.everyday.grammar import interrogative
from pyshape.english.everyday.holes import filled, with_hole
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import (
    OPPOSITES,
    POLE_OF_SIDE,
    REGION_OF_SIDE,
    SIDE_OF_POLE,
    all_of,
)
from pyshape.logic import Sentence

# Two directions can hold at once, so the diagonals go first.
_DIRECTIONS = (
    *("above left", "above right", "below left", "below right"),
    *("left", "right", "above", "below"),
)


@interrogative("""
    where: _where_is (_relative_to objects)?
    _where_is: "where" ("in" frame)? (_is joined | joined BE | DO VIEWER SHOW joined)
        | "where" DO joined LIGHT | joined BE LYING? "where"
        | (_which _is)? THE? ("position" | "location" | "place") "of" joined
        | AT? _which ("part" | "area" | "region" | "corner") _of_frame? BE joined AT?
    _relative_to: ("relative" | "in relation" | "with respect" | "compared") "to"
""")
def where(discourse: Discourse, phrase: Phrase) -> Asked:
    """A cell of the picture's grid, or a direction.

    > Where is the yellow circle?
    top
    > Where is the triangle relative to the square?
    below right
    """
    frame = with_hole(discourse, phrase)
    if phrase.has("objects"):
        return _in_directions(discourse, phrase, frame, _DIRECTIONS)
    cells = {name: discourse.checked(logic.Property(word)) for name, word in PLACES.items()}
    return filled("place", frame, cells)


@interrogative("""
    which_side: ("on" | "in")? _which ("side" | "half") _of_frame? BE joined ("on" | "in")?
        | "on"? _which "side" "of" objects BE joined "on"?
        | _either_side _of_frame? | _either_side "of"? objects
    _either_side: BE joined LYING? one_side "of"? OR one_side
    one_side: ("on" | "at" | "in" | "to")? THE? SIDE ("side" | "half")? | DIRECTION
""")
def which_side(discourse: Discourse, phrase: Phrase) -> Asked:
    """Left or right, unless other sides are offered.

    > Which side is the square on?
    left
    > Is the triangle above or below the blue circle?
    below
    """
    offered = [side.meanings("SIDE", "DIRECTION")[0] for side in phrase.all("one_side")]
    poles = [POLE_OF_SIDE.get(name, name) for name in offered]
    if not OPPOSITES.keys() >= set(poles):
        raise Unreadable
    frame = definite_frame(discourse, phrase) if offered else with_hole(discourse, phrase)
    if phrase.has("objects"):
        return _in_directions(discourse, phrase, frame, poles or _DIRECTIONS)
    sides = [SIDE_OF_POLE[pole] for pole in poles or ("left", "right")]
    halves = {side: discourse.checked(logic.Property(REGION_OF_SIDE[side])) for side in sides}
    return filled("place", frame, halves)


def _in_directions(
    discourse: Discourse, phrase: Phrase, frame: Sentence, names: Iterable[str]
) -> Asked:
    poles = {pole: related(discourse, phrase, pole) for pole in OPPOSITES}
    # On the ground, what is "above" lies behind.
    said = {pole: discourse.vocabulary.relations[pole].phrases[0] for pole in ("above", "below")}
    options = {
        " ".join(said.get(p, p).removesuffix(" of") for p in name.split()): all_of(
            map(poles.__getitem__, name.split())
        )
        for name in names
    }
    return filled("place", frame, options)
