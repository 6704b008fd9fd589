"""Lists that go in order: from left to right, or from largest to smallest."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.constructions.forming import (
    Figure,
    figures_in,
    formed,
    joined,
    members_of,
    trend,
)
from pyshape.english.everyday.constructions.scenery import state_scenery
from pyshape.english.everyday.definites import figures_formed
from pyshape.english.everyday.determiners import singly
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.existentials import listed_things, state_present
from pyshape.english.everyday.grammar import clause, segment
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import OPPOSITES, POLE_OF_SIDE
from pyshape.english.everyday.rephrasing import phrase_of, word
from pyshape.logic import Predicate

_USUAL_ORDER = {"row": "left", "column": "above", "concentric": "bigger"}


@clause("""
    in_order: (_where _break*)? _order _break* (_list_opener | _go)? COLON? in_turn
        | _list_opener _break* _order _break* in_turn
        | (_where _break*)? _presenter? in_turn (BE | LIGHT)? _break* _order (COMMA? IN_ORDER)? ")"?
    _order: LYING? (IN_ORDER COMMA? | SORTED)? LYING? (ORDER | RANKED)
    _break: COMMA | COLON
    _where: place | THE? bare_region | "in" A LINED_UP
    _go: BE | LIGHT | "go" | "goes" | "read" | "reads" | "run" | "runs"
    _list_opener: _presenter | (THE THING | "they") BE
    in_turn: nouned (_listed ("then" | "followed by")? member)+ -> subjects
    extreme_end: (WITH | LYING? "from")? extreme (_to_other_end? extreme)?
    _to_other_end: COMMA? AND | COMMA | "down to" | "up to" | "to"
    extreme: THE? SUPERLATIVE (ONE | NOUN | THING)? ("at" | "on") THE? SIDE
    %declare IN_ORDER
""")
def in_order(discourse: Discourse, phrase: Phrase) -> None:
    """Each comes before the next.

    > From left to right: a circle, a square and a cross.
    there is a circle
    there is a square
    there is a cross
    there is a circle that is to the left of a square that is to the left of a cross
    > There is a circle and a cross, in that order from largest to smallest.
    there is a circle
    there is a cross
    there is a circle that is bigger than a cross
    """
    subjects = phrase.all("subjects")[0]
    for listed in subjects.all("phrase"):  # "circle, square and cross" are three nouns
        if listed.parts[0].has("heads") and not listed.parts[0].has("adjectives", "amount"):
            at = subjects.parts.index(listed)
            parts = (*subjects.parts[:at], *singly(listed), *subjects.parts[at + 1 :])
            subjects = subjects._replace(parts=parts)
    if phrase.has("NOT") or subjects.has("OR") or subjects.holds("bare_adjectives"):
        raise Unreadable
    state_scenery(discourse, phrase)
    where = read_modifiers(discourse, phrase.all("place", "bare_region"), None)
    things = state_present(discourse, subjects, Said(where.parts, is_vague=True), Setting())
    if len(things) != len(subjects.all("phrase")):
        raise Unreadable
    if phrase.has("LINED_UP"):
        discourse.state(formed(discourse, figures_in(discourse, phrase), things), phrase)
    state_order(discourse, things, phrase)


@clause("""
    values_in_order: _order _break* (_valued _go COLON?)? _values_in_turn
        | _valued _go _break* (_order _break* _values_in_turn | _values_in_turn _break* _order)
        | _valued _break* _order _break* _go COLON? _values_in_turn
    _valued: THE FEATURE ("of" joined)? | joined
    _values_in_turn: VALUE (_listed "then"? VALUE)+
""")
def values_in_order(discourse: Discourse, phrase: Phrase) -> None:
    """The same for the values of one kind of thing.

    > From top to bottom, the circles are red, green and blue.
    there is a red circle that is above a green circle that is above a blue circle
    """
    kind: list[Predicate] = []
    for subjects in phrase.all("subjects"):
        with discourse.describing():
            (thing, said), *more = listed_things(discourse, subjects, Setting(is_plural=True))
        if (
            more
            or said.parts
            or said.afterwards
            or not (thing.amount.is_definite or thing.is_stated)
        ):
            raise Unreadable
        kind = thing.domain + thing.parts
    if phrase.has("OR"):
        raise Unreadable
    items = [(discourse.noun([value, *kind]), 1) for value in phrase.meanings("VALUE")]
    _state_chain(discourse, items, phrase)


@segment("""
    values_listed: (_order _break*)? _being? _values_in_turn _break* (IN_ORDER | _order)
        | (_order | IN_ORDER) _break* MADE_OF? _values_in_turn
        | _at_depth (_listed "then"? (_at_depth | VALUE))+
    _being: MADE_OF | _go | "in"
    _at_depth: THE? VALUE ONE? BE? DEPTH
    %declare DEPTH
""")
def values_listed(discourse: Discourse, phrase: Phrase) -> None:
    """The same for the things just named. A figure has a usual direction.

    > A row of three squares, red, green and blue in that order.
    there are at least three squares
    at least three squares form a row
    there is a red square that is to the left of a green square that is to the left of a blue square
    > Three concentric circles, red on the outside, then green, then blue.
    there are at least three circles
    at least three circles lie concentrically
    there is a red circle that is bigger than a green circle that is bigger than a blue circle
    """
    things, values = discourse.subjects, phrase.meanings("VALUE")
    if len(things) != 1 or not things[0].is_plural or phrase.has("OR"):
        raise discourse.misparse(phrase)
    earlier = (part for piece in discourse.pieces for part in piece.walk())
    if any(part.kind == "VALUE" and 0 <= phrase.start - part.end <= 1 for part in earlier):
        raise discourse.misparse(phrase)  # the list began before
    figures = things[0].phrase.meanings("formed")
    if depths := phrase.meanings("DEPTH"):
        if "concentric" not in figures or depths not in (sorted(depths), sorted(depths)[::-1]):
            raise discourse.misparse(phrase)
        is_inward = depths[0] < depths[-1] if depths[1:] else depths == ["1"]
        ways = ["bigger" if is_inward else "smaller"]
    else:
        usual = [_USUAL_ORDER[each] for each in figures if each in _USUAL_ORDER]
        ways = phrase.meanings("ORDER", "RANKED") or usual
    if not ways or things[0].amount.number > len(values):
        raise discourse.misparse(phrase)
    if not things[0].amount.bounds:  # the list says how many
        there = logic.Count("at_least", len(values), discourse.description(things[0]))
        discourse.state(there, phrase)
    items = [(discourse.noun([value, *discourse.words(things[0])]), 1) for value in values]
    _state_chain(discourse, items, _going(ways[0], phrase))


@segment("""
    figure_of_values.20: (figure_alone | fragment) values_listed
""")
def figure_of_values(discourse: Discourse, phrase: Phrase) -> None:
    """The same with no pause.

    > A column of squares coloured red, green and blue, in that order.
    there is a square
    at least three squares form a column
    there are at least three squares
    there is a red square that is above a green square that is above a blue square
    """
    for part in phrase.parts:
        read_clause(discourse, part)


@segment("""
    one_then_another.20: then_list
    then_list: nouned (_listed "then" member)+ -> subjects
""")
def one_then_another(discourse: Discourse, phrase: Phrase) -> None:
    """In a figure, "then" gives the order.

    > A square, then a star, then a cross in a row.
    there is a square
    there is a star
    there is a cross
    the shapes that are squares or stars or crosses form a row or on another reading at least three
        shapes that are squares or stars or crosses form a row
    there is a square that is to the left of a star that is to the left of a cross
    """
    (subjects,) = phrase.parts
    if not subjects.holds("in_a_row") or subjects.has("OR"):
        raise discourse.misparse(phrase)
    things = state_present(discourse, subjects, Said(is_vague=True), Setting())
    for figure in things[-1].phrase.meanings("formed")[:1]:
        state_order(discourse, things, _going(_USUAL_ORDER[figure], phrase))


@segment("""
    starting_with: (END_WORD AND)? END_WORD (WITH | "on") (A | THE)? _first_kind
    _first_kind: (VALUE | ADJECTIVE)+ (NOUN | ONE)? | NOUN
    %declare END_WORD
""")
def starting_with(discourse: Discourse, phrase: Phrase) -> None:
    """What is at one end of the row or column just named.

    > A row of five shapes, starting with a red circle.
    there are at least five shapes
    at least five shapes form a row
    the leftmost shape is a red circle
    """
    things = discourse.subjects
    if len(lines := figures_formed(things) & {"row", "column"}) != 1:
        raise Unreadable
    first = _USUAL_ORDER[lines.pop()]
    kind = [*phrase.meanings("VALUE", "ADJECTIVE"), *(n.head for n in phrase.meanings("NOUN"))]
    for end in phrase.meanings("END_WORD"):
        pole = first if end == "first" else OPPOSITES[first]
        at_end = logic.Selector(pole, "superlative", members_of(discourse, things))
        discourse.state(logic.Existential(at_end, discourse.verb(kind)), phrase)


@segment("""
    first_then.20: "first" ("comes" | "come") turns
    turns: nouned (_listed _next "comes"? member)+ -> subjects
    _next: "then" | "next" | "finally" | "last" | "lastly" | "followed by"
""")
def first_then(discourse: Discourse, phrase: Phrase) -> None:
    """With no figure and no direction, the order is from the left or from the top.

    > First comes a star, then a circle.
    there is a star
    there is a circle
    there is a star that is to the left of a circle or there is a star that is above a circle
    """
    things = state_present(discourse, phrase.parts[0], Said(is_vague=True), Setting())
    _state_usual_order(discourse, things, phrase)


@segment("""
    in_that_order: IN_ORDER
""")
def in_that_order(discourse: Discourse, phrase: Phrase) -> None:
    """The same after the list.

    > There is a square and a circle, in that order.
    there is a square
    there is a circle
    there is a square that is to the left of a circle or there is a square that is above a circle
    """
    _state_usual_order(discourse, discourse.mains[-1] if discourse.mains else [], phrase)


def _state_usual_order(discourse: Discourse, things: list[Thing], phrase: Phrase) -> None:
    figures = figures_formed(things) - {"lined_up", "line", "evenly_spaced"}
    if not figures <= _USUAL_ORDER.keys():  # a stack may go up or down
        raise Unreadable
    ways = sorted(map(_USUAL_ORDER.__getitem__, figures)) or ["left", "above"]
    orders = (partial(state_order, discourse, things, _going(way, phrase)) for way in ways)
    discourse.state(joined("or", list(map(discourse.closed, orders))), phrase)


def _going(way: str, at: Phrase) -> Phrase:
    return phrase_of("order", word("ORDER", at, way))


def state_order(discourse: Discourse, things: list[Thing], phrase: Phrase) -> None:
    """That the things come as they were listed, in the phrase's direction."""
    if len(things) < 2 or (phrase.kind == "listed_order" and not all(map(_is_named, things))):
        raise discourse.misparse(phrase)
    if not all(thing.amount.number for thing in things):
        raise Unreadable
    items = [(t.definite or discourse.description(t), t.amount.number) for t in things]
    _state_chain(discourse, items, phrase)


def _is_named(thing: Thing) -> bool:
    return thing.phrase.kind == "noun"


def state_end(discourse: Discourse, things: list[Thing], phrase: Phrase) -> None:
    """ "Largest at the bottom" says so much, and mostly means that the rest are in order too."""
    members, ends = members_of(discourse, things), phrase.all("extreme")
    for end in ends:
        (quality,), (side,) = end.meanings("SUPERLATIVE"), end.meanings("SIDE")
        pole, nouns = POLE_OF_SIDE.get(side, ""), [n.head for n in end.meanings("NOUN")]
        if not all(noun in members.walk() for noun in nouns):
            raise discourse.misparse(phrase)
        graded = formed(discourse, [Figure(trend(quality, OPPOSITES.get(pole, "")))], things)
        most, last = (logic.Selector(name, "superlative", members) for name in (quality, pole))
        discourse.state(joined("readings", [graded, logic.Existential(most, last)]), phrase)


def _state_chain(discourse: Discourse, items: list[tuple[Predicate, int]], phrase: Phrase) -> None:
    """Each item is a kind of thing, and how many of it come there."""
    (name,) = phrase.meanings("ORDER", "RANKED")
    before: list[Predicate] = []
    for kind, number in reversed(items):
        subject = discourse.noun([kind, *before]) if before else kind
        counted = logic.Count("at_least", number, subject)
        before = [
            logic.QuantifiedRelation(name, counted) if number > 1 else logic.Relation(name, subject)
        ]
    discourse.state(counted if number > 1 else logic.Existential(subject), phrase)
