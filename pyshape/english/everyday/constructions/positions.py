"""Places within an arrangement: the end of a line, and the rows and columns of a grid."""

from pyshape import logic
from pyshape.english.everyday.amounts import EACH, Unreadable
from pyshape.english.everyday.constructions.forming import members_of
from pyshape.english.everyday.definites import figures_formed
from pyshape.english.everyday.discourse import Discourse, Thing
from pyshape.english.everyday.grammar import segment
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import POLE_OF_SIDE, named_place
from pyshape.english.everyday.rephrasing import phrase_of, word
from pyshape.logic import Predicate

_ACROSS, _DOWN = ("left", "middle", "right"), ("top", "middle", "bottom")
_SIDES_OF_LINE = {"row": _ACROSS, "column": _DOWN, "stack": _DOWN}


def place_in_line(discourse: Discourse, side: str, host: Thing | None) -> Predicate | None:
    """For a member of a row or a stack, "at the bottom" is in that line, and not in the picture."""
    if host is None or host.is_plural or not host.phrase.has("THE", "ONE"):
        return None
    lines = {name for name, sides in _SIDES_OF_LINE.items() if side in sides}
    things = [thing for thing in discourse.things if figures_formed([thing]) & lines]
    own, kinds = {*discourse.words(host)}, ({*discourse.words(thing)} for thing in things)
    if not any(kind <= own or (own and own <= kind) for kind in kinds):
        return None
    members = members_of(discourse, things)
    if side == "middle":
        return logic.Middle(members)
    return logic.Selector(POLE_OF_SIDE[side], "superlative", members)


@segment("""
    line_of_grid.5: THE? _which_line LINED_UP _line_is (_listed other_line)*
    other_line: THE? _which_line (LINED_UP | ONE) _line_is
    _which_line: SIDE | ORDINAL | OTHER
    _line_is: (BE | COLON | "in")? FLOAT? quality
""")
def line_of_grid(discourse: Discourse, phrase: Phrase) -> None:
    """A row is told by how many of the grid's members lie above it and below it.

    > Two rows of three squares, the top row red.
    there are at least six squares
    at least six squares form a grid of two rows and three columns
    there are at least three red squares that are above at least three other squares
    """
    for line in (phrase, *phrase.all("other_line")):
        (way,) = line.meanings("LINED_UP") or phrase.meanings("LINED_UP")
        _state_line(discourse, line, is_row=way == "level")


def _state_line(discourse: Discourse, phrase: Phrase, is_row: bool) -> None:
    things = [thing for thing in discourse.things if "grid" in figures_formed([thing])]
    said = read_modifiers(discourse, phrase.all("quality"), Thing(phrase, is_plural=True))
    if not things and phrase.has("THE") and phrase.has("SIDE"):  # it is a strip of the picture
        strip = word("REGION", phrase, "row" if is_row else "column")
        there = named_place(phrase_of("region", *phrase.all("SIDE"), strip))
        discourse.tell(Thing(phrase, EACH, [there], is_plural=True, is_stated=True), said, phrase)
        return
    if not things:
        raise discourse.misparse(phrase)
    rows, columns = (*things[-1].phrase.meanings("grid_sides"), (None, None))[0]
    (lines, length), sides = ((rows, columns), _DOWN) if is_row else ((columns, rows), _ACROSS)
    if not (lines and length):
        raise Unreadable
    turn, members = _turn(phrase, lines, sides), members_of(discourse, things)
    beyond = (
        logic.QuantifiedRelation(POLE_OF_SIDE[side], logic.Count("at_least", n * length, members))
        for side, n in ((sides[0], lines - turn), (sides[-1], turn - 1))
        if n
    )
    if said.selector or said.afterwards:
        raise Unreadable
    line = discourse.noun([members, *said.parts, *beyond])
    discourse.state(logic.Count("at_least", length, line), phrase)


def _turn(phrase: Phrase, lines: int, sides: tuple[str, str, str]) -> int:
    """Which of so many rows or columns is meant, from 1."""
    (which,) = phrase.meanings("SIDE", "ORDINAL", "OTHER")
    middle = (lines + 1) // 2 if lines % 2 else 0
    turn = dict(zip((*sides, "last"), (1, middle, lines, lines), strict=True)).get(which, which)
    if not isinstance(turn, int) or not 0 < turn <= lines:
        raise Unreadable
    return turn
