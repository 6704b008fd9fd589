"""The figures that words for arrangements name, and who is said to form them."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pyshape import logic
from pyshape.english.everyday.amounts import ALL, Unreadable, at_least
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.lexicon import tables
from pyshape.logic import Predicate, Sentence
from pyshape.scene.domain import MAX_OBJECTS

_FIGURE_OF_RELATION = {"level": "row", "in_column": "column"}
_OPPOSITES = {"bigger": "smaller", "smaller": "bigger", "lighter": "darker", "darker": "lighter"}
_WAYS = {"left": "rightward", "right": "rightward", "above": "downward", "below": "downward"}
_NAMING = ("ARRANGED", "ARRANGE", "FIGURE", "LINED_UP", "ROUND", "PATTERNED")
_OF_SYMMETRY = ("AXIS", "LOOSE_AXIS", "SYMMETRY")
_FEWEST = {"stack": 2, "cluster": 2, "concentric": 2}  # "a row of circles" has three or more


class Figure(NamedTuple):
    """An arrangement without its members. One side of a grid may be left to their number."""

    name: str
    rows: int | None = None
    columns: int | None = None
    reference: Predicate | None = None

    @property
    def cells(self) -> int:
        return (self.rows or 0) * (self.columns or 0)


def figures_in(discourse: Discourse, phrase: Phrase) -> list[Figure]:
    """The arrangements that the words may mean."""
    names = _names(phrase)
    if names == ["diagonal"] or (names == ["line"] and phrase.has("SLOPE")):
        names = phrase.meanings("SLOPE") or names
    elif phrase.has("SLOPE"):
        raise Unreadable
    if is_hedged(discourse, phrase) and {*names} <= {*_of_all(discourse)}:
        raise Unreadable  # a pattern's margins are too tight for a loose one
    sizes = phrase.all("grid_size", "grid_lines")
    if sizes and (sizes[1:] or names not in (["grid"], ["checkerboard"])):
        raise Unreadable
    sides = _sides(discourse, sizes[0]) if sizes else [(None, None)]
    return [Figure(name, *each) for name in names for each in sides]


def is_hedged(discourse: Discourse, phrase: Phrase) -> bool:
    """Whether the figure is said to be only roughly so."""
    words = {discourse.quote(part).lower() for part in phrase.parts}
    return not words.isdisjoint(
        tables("everyday", discourse.vocabulary).get("hedging", {}).get("", ())
    )


def _of_all(discourse: Discourse) -> list[str]:
    return tables("everyday", discourse.vocabulary).get("of_all", {}).get("", [])


def _names(phrase: Phrase) -> list[str]:
    for name in phrase.meanings(*_NAMING) or phrase.meanings(*_OF_SYMMETRY)[::-1]:
        return str(_FIGURE_OF_RELATION.get(name, name)).split("|")
    if phrase.has("grid_lines", "grid_size"):
        return ["grid"]
    if phrase.has("SLOPE"):
        return phrase.meanings("ALONG") or ["diagonal"]
    step = phrase.first("step_by_step") or phrase
    (change,) = step.meanings("COMPARATIVE", "TREND", "RANKED", "RELATION")
    change = _OPPOSITES.get(change, "") if phrase.has("RANKED") else change  # it names the first
    return [trend(change, s) for s in phrase.meanings("ORDER", "TOWARDS") or ["left", "above"]]


def trend(change: str, start: str) -> str:
    """The name for things that get so, beginning with the one that is farthest to a pole."""
    if change not in _OPPOSITES or start not in _WAYS:
        raise Unreadable
    return f"{change if start in ('left', 'above') else _OPPOSITES[change]}_{_WAYS[start]}"


def _sides(discourse: Discourse, size: Phrase) -> Sequence[tuple[int | None, int | None]]:
    """Rows and columns. People put either first in "3 by 4"."""
    written = (
        n for each in size.all("GRID_SIZE") for n in discourse.quote(each).lower().split("x")
    )
    numbers = size.meanings("NUMBER") or list(map(int, written))
    if not all(2 <= number <= MAX_OBJECTS for number in numbers):
        raise Unreadable
    (first, second, *_), lines = (*numbers, None), size.meanings("LINES", "EXTENT")
    if len(set(lines)) < len(lines):
        raise Unreadable
    if lines:
        return [(first, second) if lines[0] == "rows" else (second, first)]
    return list(dict.fromkeys([(first, second), (second, first)]))


def said_to_form(
    discourse: Discourse, figures: list[Figure], phrase: Phrase, host: Thing | None
) -> Said:
    """For a modifier or a verb. It is stated once all else is known of the things."""
    is_scatter = figures == [Figure("scatter")]
    host = able_to_form(discourse, host, is_scatter)

    def state(thing: Thing) -> None:
        if groups := groups_of(discourse, thing, host, is_scatter):
            if figures[0].cells > thing.amount.number:  # too few to fill the grid alone
                groups = groups[-1:]
            readings = [formed(discourse, figures, group) for group in groups]
            discourse.state(joined("readings", readings), phrase)
            remember(groups[0], figures)

    return Said(is_vague=not is_scatter, afterwards=[state])


def able_to_form(discourse: Discourse, host: Thing | None, is_any_number: bool = False) -> Thing:
    """Not "half of the circles", nor "at most three"."""
    if host is None or discourse.is_in_box:
        raise Unreadable
    amount = host.amount
    if not (is_any_number or amount.is_bare or amount.is_upward):
        raise Unreadable
    if amount.is_share and not amount.is_all:
        raise Unreadable
    return host


def groups_of(
    discourse: Discourse, thing: Thing, host: Thing, is_of_list: bool = False
) -> list[list[Thing]]:
    """Who may be meant by words that follow a thing."""
    listed = next((each for each in discourse.mains[-1:] if each and thing is each[-1]), [thing])
    if thing.phrase.kind == "partitive":  # "five circles, three of them in a row"
        listed = [thing]
    if thing.is_plural and any(each.phrase.has("formed") for each in listed[:-1]):
        listed = [thing]  # the others have a figure of their own
    if (
        listed[1:]
        and not discourse.words(listed[0])
        and not thing.amount.bounds
        and (thing.is_plural or is_of_list)
    ):
        every = ALL.statements(discourse.description(listed[0]), discourse.description(thing))
        discourse.state_all(every, thing.phrase)  # "six shapes, alternating circles and squares"
        listed = [thing]
    if thing is not host and len(discourse.subjects) > 1:  # the verb of several subjects
        return [discourse.subjects] if thing is discourse.subjects[-1] else []
    if thing.is_plural and len(listed) > 1 and not is_of_list:
        return [[thing], listed]  # "two squares and three circles in a line"
    return [listed]


def remember(things: list[Thing], figures: list[Figure]) -> None:
    """Adds the figure's name to the things' phrases, where "the row" will find it."""
    marks = [Phrase("formed", 0, 0, (), figure.name) for figure in figures]
    sizes = {(figure.rows, figure.columns) for figure in figures}
    marks += [Phrase("grid_sides", 0, 0, (), size) for size in sizes if len(sizes) == 1]
    for thing in things:
        thing.phrase = thing.phrase._replace(parts=(*thing.phrase.parts, *marks))


def is_whole(thing: Thing) -> bool:
    return bool(thing.definite) or thing.amount.is_definite or thing.amount.is_all


def members_of(discourse: Discourse, things: Iterable[Thing]) -> Predicate:
    return discourse.noun([any_of(t.definite or discourse.description(t) for t in things)])


def formed(discourse: Discourse, figures: list[Figure], things: list[Thing]) -> Sentence:
    """Things that are not "the" or "all" may be only some of their kind."""
    if len(things) == 1 and not things[0].is_plural:
        raise Unreadable
    if any(not (thing.amount.number or is_whole(thing)) for thing in things):
        raise Unreadable
    for thing in (thing for thing in things if thing.amount.total):  # "the three circles"
        there = logic.Count("exactly", thing.amount.total or 0, discourse.description(thing))
        discourse.state(there, thing.phrase)
    members, first = members_of(discourse, things), things[0]
    number = sum(t.amount.total or max(t.amount.number, 1 + t.is_plural) for t in things)
    is_counted = all(t.amount.total or t.amount.number > 1 or not t.is_plural for t in things)
    figures = [_filled(figure, number if is_counted else None) for figure in figures]

    def by(number: int | None) -> Sentence:
        return joined("or", [_arrangement(discourse, each, members, number) for each in figures])

    if all(map(is_whole, things)) or figures == [Figure("scatter")]:
        return by(None)
    if cells := figures[0].cells:
        if not is_counted:
            discourse.state_all(at_least(cells).statements(members), first.phrase)
            first.amount = first.amount if things[1:] else at_least(cells)
        return by(cells)
    if len(things) > 1:  # so many of them might leave one kind out
        return joined("readings", [by(None), by(number)])
    if not first.amount.bounds:
        is_of_all = figures[0].name in _of_all(discourse)
        return by(None if is_of_all else _FEWEST.get(figures[0].name, 3))
    if number < 3 and may_encircle(discourse, figures):
        raise Unreadable
    return by(number)


def may_encircle(discourse: Discourse, figures: list[Figure]) -> bool:
    """Whether they are figures that can have a thing in their middle."""
    known = tables("keywords", discourse.vocabulary).get("FORMATION_AROUND", {})
    return all(figure.name in known for figure in figures)


def _filled(figure: Figure, number: int | None) -> Figure:
    """Six things in two rows make three columns."""
    if side := not figure.cells and (figure.rows or figure.columns):
        if not number or number < 2 * side:
            raise Unreadable
        other = number // side
        figure = figure._replace(rows=figure.rows or other, columns=figure.columns or other)
    if figure.cells and number not in (None, figure.cells):
        raise Unreadable
    return figure


def _arrangement(
    discourse: Discourse, figure: Figure, members: Predicate, number: int | None
) -> Sentence:
    def named(name: str) -> Sentence:
        kind = "FORMATION" if figure.reference is None else "FORMATION_AROUND"
        if name not in tables("keywords", discourse.vocabulary).get(kind, {}):
            raise Unreadable
        return logic.Arrangement(
            name, members, number, figure.reference, figure.rows, figure.columns
        )

    if figure.name == "lined_up":  # any two things are on a line
        slanted = (logic.Count("at_least", 3, members), named("line"))
        others = [logic.Connective("and", slanted)] * (number != 2)
        return joined("or", [named("row"), named("column"), *others])
    if figure.name == "checkerboard":
        vocabulary = discourse.vocabulary
        usual = next(name for name in vocabulary.attributes if name != vocabulary.noun_attribute)
        feature = varying_in(discourse, members) or usual
        alternating = _arrangement(discourse, Figure(f"alternating_{feature}"), members, number)
        return logic.Connective("and", (named("grid"), alternating))
    return named(figure.name)


def varying_in(discourse: Discourse, kind: Predicate) -> str | None:
    """The attribute of which the kind names two values, as "red and blue circles" does."""
    for part in (kind, *kind.children()):
        if isinstance(part, logic.Union):
            if len(part.members) > 2:
                raise Unreadable
            return feature_of(discourse, part.members)
    return None


def feature_of(discourse: Discourse, two: Sequence[Predicate]) -> str:
    """What tells two kinds apart."""
    first, second = ({*each.walk()} for each in two)
    words = [each for each in first ^ second if isinstance(each, (logic.Attribute, logic.Property))]
    if features := discourse.features(words):
        return min(features)
    if {word.name for word in words} == {"large", "small"}:
        return "size"
    if {word.name for word in words} == {"filled", "outlined"}:
        return "fill"
    raise Unreadable


def joined(connective: Literal["or", "readings"], sentences: list[Sentence]) -> Sentence:
    return logic.Connective(connective, tuple(sentences)) if sentences[1:] else sentences[0]
