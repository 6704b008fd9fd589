"""An arrangement as a noun: "a row of circles", "two rows of three", "the grid"."""

from dataclasses import replace

from pyshape import logic
from pyshape.english.everyday.amounts import EACH, SOME, Unreadable
from pyshape.english.everyday.clauses import read_front
from pyshape.english.everyday.constructions.encircling import amid, around_hub, encircled
from pyshape.english.everyday.constructions.forming import (
    Figure,
    figures_in,
    formed,
    may_encircle,
    members_of,
    remember,
)
from pyshape.english.everyday.constructions.orders import state_end, state_order
from pyshape.english.everyday.constructions.scenery import state_scenery
from pyshape.english.everyday.determiners import amount_in, core_of
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.existentials import state_present
from pyshape.english.everyday.grammar import clause, modifier, segment
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of, any_of
from pyshape.english.everyday.references import objects_of, toward
from pyshape.english.everyday.rephrasing import phrase_of, word
from pyshape.logic import Predicate

_LINES = ("line", "lined_up", "row", "column", "diagonal", "diagonal_down", "diagonal_up")
_ALSO_CALLED = {"line": _LINES, "row": _LINES, "diagonal": _LINES, "grid": ("checkerboard",)}
_CONTACTS = {
    *("touching", "next_to", "nearby", "resting_on", "stacked_on", "overlapping", "covering"),
    *("directly_above", "directly_below", "directly_left", "directly_right"),
}
_MIDDLE_OF = {"row": "mid_y", "column": "mid_x", "stack": "mid_x"}


@clause("""
    figure_there: front? _presenter _figure_of subjects _figure_end?
        | front _adverb* (BE | LIGHT) _figure_of subjects _figure_end?
        | _figure_of joined predicate
    _figure_of: (A | no_figure) _figure_word* _figure_noun _of_members
        | "fill" A grid_size? FIGURE grid_lines? WITH
        | line_count (COMMA? "each")? ("of" | WITH) | A? LOOSE_AXIS (FRAME | PATTERN) WITH
    _of_members: _of_lines? ("of" | "out of" | MADE_OF | loosely_of)
    loosely_of.-8: WITH | "filled with" | "containing" | "using" | "from" | COMMA "all" | COLON
    _figure_word: LOOSE | NEUTRAL | also_arranged
    also_arranged: PATTERNED
    _figure_noun: grid_size? FIGURE PATTERN? | LINED_UP | ROUND PATTERN?
        | (ARRANGED | LOOSE_AXIS) PATTERN | LOOSE_AXIS FRAME
    line_count: NUMBER LINES
    _figure_end: _sloping | COMMA? (listed_order | hub | extreme_end)
        | (COMMA? (WITH | "in") | COMMA) grid_lines | per_line
    per_line: (COMMA? WITH? NUMBER)? (("in"? "each" | "per" | "to a") LINED_UP?)
    no_figure: "no"
    %declare PATTERNED PATTERN
""")
def figure_there(discourse: Discourse, phrase: Phrase) -> None:
    """The arrangement as a noun.

    > There is a vertical row of three shapes.
    there are at least three shapes
    at least three shapes form a column
    > A stack of squares stands on the left.
    a square is on the left
    at least two squares on the left form a stack
    > There is a 2x2 checkerboard of red and blue squares.
    there is a square that is red or blue
    there is a red square
    there is a blue square
    there are at least four squares that are red or blue
    at least four squares that are red or blue form a grid of two rows and two columns and at least
        four squares that are red or blue alternate in color
    > There is a stack of a square, a cross and a circle, from bottom to top.
    there is a square
    there is a cross
    there is a circle
    the shapes that are squares or crosses or circles form a stack or on another reading at least
        three shapes that are squares or crosses or circles form a stack
    there is a square that is below a cross that is below a circle
    """
    said, whole = read_front(discourse, phrase)
    if whole or discourse.is_in_box:
        raise Unreadable
    state_scenery(discourse, phrase)
    figures, subjects = _figures(discourse, phrase, phrase.all("subjects")[0])
    first, *others = subjects.all("phrase")
    is_apart = others and (first.has("outer") or others[-1].holds("place"))
    if is_apart and first.parts[0].has("amount") and first.parts[0].holds("NOUN"):
        raise discourse.misparse(subjects)  # "a row of three circles on the left and a square"
    if any(amount_in(core_of(each)).is_share for each in others):
        raise discourse.misparse(subjects)  # "a row of A, B and C, all red"
    if figures[0].name == "grid" and subjects.holds("companion"):
        raise Unreadable  # "with a red one in the middle" may take the place of one of them
    is_denied, host = phrase.has("NOT", "no_figure"), Thing(phrase, is_plural=True)

    def state() -> None:
        members, where = _without_whereabouts(subjects)
        rest = read_modifiers(discourse, [*where, *phrase.all("predicate")], host)
        of_each, of_some = _of_members(figures[0], [*said.parts, *rest.parts])
        told = replace(Said.of(said, rest, Said(is_vague=True)), parts=of_each)
        things = state_present(discourse, members, told, Setting(), is_main=not is_denied)
        _state_figure(discourse, phrase, figures, things)
        for part in of_some:
            discourse.state(logic.Existential(members_of(discourse, things), part), phrase)

    if is_denied:
        discourse.state(logic.Negation(discourse.closed(state)), phrase)
    else:
        state()


@segment("""
    figure_alone: (front? _figure_of | _figure_word* _figure_noun _of_members) subjects _figure_end?
""")
def figure_alone(discourse: Discourse, phrase: Phrase) -> None:
    """The same with no verb.

    > A diagonal line of four circles.
    there are at least four circles
    at least four circles form a diagonal line
    > A 3 by 3 grid of red circles.
    there is a red circle
    there are at least nine red circles
    at least nine red circles form a grid of three rows and three columns
    > Vertical line of three stars.
    there are at least three stars
    at least three stars form a column
    > Two rows of three circles.
    there are at least six circles
    at least six circles form a grid of two rows and three columns
    > Two columns of stars, three in each.
    there are at least six stars
    at least six stars form a grid of three rows and two columns
    > A row of five circles next to a square.
    there are at least five circles
    at least five circles form a row
    a circle is next to a square
    > A ring of six circles with a square in the middle.
    there are at least six circles
    at least six circles form a ring around a square
    """
    figure_there(discourse, phrase)


@modifier("""
    to_figure: LYING? RELATION (_figure_of one_object | the_figure)
    the_figure: THE (FIGURE | LINED_UP)
""")
def to_figure(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A relation to an arrangement is one to its members.

    > A square is above a row of three circles.
    at least three circles form a row
    a square is above at least three circles
    > A row of three circles. A square is below the row.
    there are at least three circles
    at least three circles form a row
    a square is below at least three circles
    """
    (name,) = phrase.meanings("RELATION")
    if phrase.has("no_figure") or discourse.is_in_box or not discourse.is_asserting:
        raise discourse.misparse(phrase)
    if known := phrase.first("the_figure"):
        things = _arranged_as(discourse, known)
        if name == "inside" and may_encircle(discourse, figures_in(discourse, known)):
            return amid(discourse, figures_in(discourse, known)[0].name, things, phrase, host)
    else:
        figures, objects = _figures(discourse, phrase, phrase.all("objects")[0])
        if name == "inside" and may_encircle(discourse, figures):
            return encircled(discourse, figures[0].name, objects, phrase, host)
        things = objects_of(discourse, objects, host)
        _state_figure(discourse, phrase, figures, things)
    if name == "inside":
        raise Unreadable
    discourse.last_objects = things
    if {*name.split("|")} == {"above", "covering"} and "stack" in things[0].phrase.meanings(
        "formed"
    ):
        parts = [_to_members(discourse, each, things) for each in ("resting_on", "above")]
    else:
        parts = [any_of(_to_members(discourse, option, things) for option in name.split("|"))]
    # The figure is stated apart from the relation, so the two cannot be denied together.
    return Said(parts, afterwards=[] if known else [lambda _thing: None])


def _to_members(discourse: Discourse, name: str, things: list[Thing]) -> Predicate:
    """To be above a row is to be above all of it, but to touch it is to touch some of it."""
    if _is_contact(name):
        return any_of(toward(discourse, name, replace(t, amount=SOME)) for t in things)
    whole = (t if t.amount.bounds or not t.is_plural else replace(t, amount=EACH) for t in things)
    return all_of(toward(discourse, name, thing) for thing in whole)


def _is_contact(name: str) -> bool:
    return not _CONTACTS.isdisjoint(name.replace("|", "&").split("&"))


@clause("""
    figure_is: the_figure predicate
""")
def figure_is(discourse: Discourse, phrase: Phrase) -> None:
    """What is said of an arrangement is said of its members.

    > A column of three circles. The column is on the left.
    there are at least three circles
    at least three circles form a column
    at least three circles are on the left
    """
    things = _arranged_as(discourse, phrase.all("the_figure")[0])
    said = read_modifiers(discourse, phrase.all("predicate"), things[-1])
    if any(node.kind in ("ADJECTIVE", "COMPARATIVE", "NOT") for node in phrase.walk()):
        raise Unreadable  # a large row need not be of large things
    discourse.mention(things, is_main=True)
    discourse.subjects = things
    for thing in things:
        discourse.tell(thing, said, phrase)


def _figures(discourse: Discourse, phrase: Phrase, members: Phrase) -> tuple[list[Figure], Phrase]:
    """With the members' phrase. In "two rows of three circles", that is made to say six."""
    lines, per_line = phrase.first("line_count"), phrase.first("per_line")
    if not lines:
        figures = figures_in(discourse, phrase)
        if per_line or (phrase.has("loosely_of") and may_encircle(discourse, figures)):
            raise discourse.misparse(phrase)  # "a ring with a star" has two shapes
        return figures, members
    first, *others = members.all("phrase", "object")
    if per_line and per_line.has("NUMBER"):  # "two rows of circles, three in each"
        noun = first.parts[0]
        number = word("NUMBER", noun, *per_line.meanings("NUMBER"))
        counted = noun._replace(parts=(phrase_of("amount", number), *noun.parts))
        members = members.replaced(noun, counted)
        first = members.all("phrase", "object")[0]
    amounts = first.parts[0].all("amount")
    if others or [part.kind for amount in amounts for part in amount.parts] != ["NUMBER"]:
        raise discourse.misparse(phrase)
    each, count = amounts[0].parts[0], lines.parts[0]
    size = lines._replace(kind="grid_lines", parts=(*lines.parts, each))
    total = each._replace(meaning=each.meaning * count.meaning)
    return figures_in(discourse, phrase.replaced(lines, size)), members.replaced(each, total)


def _without_whereabouts(subjects: Phrase) -> tuple[Phrase, list[Phrase]]:
    """The last modifier is the whole figure's, if it is a contact or "in the middle"."""
    last = subjects.all("phrase")[-1]
    for outer in last.all("outer")[-1:]:
        inner = outer.parts[0]
        sides = [part.meaning for part in inner.walk() if part.kind == "SIDE"]
        is_middle = inner.kind == "place" and sides == ["middle"]
        if is_middle or any(map(_is_contact, inner.meanings("RELATION"))):
            kept = tuple(part for part in last.parts if part is not outer)
            return subjects.replaced(last, last._replace(parts=kept)), [outer]
    return subjects, []


def _of_members(figure: Figure, parts: list[Predicate]) -> tuple[list[Predicate], list[Predicate]]:
    """What holds of each member, and what of some, if all this is said of the figure."""
    of_some: list[Predicate] = [
        part
        for part in parts
        if isinstance(part, (logic.Relation, logic.QuantifiedRelation)) and _is_contact(part.name)
    ]
    center = logic.Property("center")
    middle = logic.Property(_MIDDLE_OF.get(figure.name, center.name))
    return [middle if part == center else part for part in parts if part not in of_some], of_some


def _state_figure(
    discourse: Discourse, phrase: Phrase, figures: list[Figure], things: list[Thing]
) -> None:
    if hub := phrase.first("hub"):
        figures = around_hub(discourse, figures, hub, things[-1])
    also = (figures_in(discourse, each) for each in phrase.all("also_arranged"))
    for each in (figures, *also):
        discourse.state(formed(discourse, each, things), phrase)
    remember(things, figures)
    for order in phrase.all("listed_order"):
        state_order(discourse, things, order)
    for end in phrase.all("extreme_end"):
        state_end(discourse, things, end)


def _arranged_as(discourse: Discourse, phrase: Phrase) -> list[Thing]:
    """The things that were last said to form such a figure."""
    name = figures_in(discourse, phrase)[0].name
    for names in ([name], _ALSO_CALLED.get(name, ())):
        for latest in reversed(discourse.things):
            if marks := [m for m in latest.phrase.all("formed") if m.meaning in names]:
                discourse.refers_back = True
                return [
                    thing
                    for thing in discourse.things
                    if any(mark is marks[-1] for mark in thing.phrase.parts)
                ]
    raise discourse.misparse(phrase)
