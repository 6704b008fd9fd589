"""How several things lie together: in a line, a stack or a cluster, or growing along one."""

from functools import partial
from typing import Literal

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_front
from pyshape.english.everyday.constructions.scenery import state_scenery
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.existentials import listed_things, state_present
from pyshape.english.everyday.grammar import adjective, clause, modifier, segment, verb
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.noun_phrases import Setting
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.everyday.references import to_each_other
from pyshape.english.lexicon import tables
from pyshape.logic import Predicate, Sentence

_FIGURE_OF_RELATION = {"level": "row", "in_column": "column"}
_OPPOSITES = {"bigger": "smaller", "smaller": "bigger", "lighter": "darker", "darker": "lighter"}
_WAYS = {"left": "rightward", "right": "rightward", "above": "downward", "below": "downward"}
_FEWEST = {"stack": 2, "cluster": 2}  # "a row of circles" has three or more


@modifier("""
    arranged: _degree* _arrangement
    _arrangement: ARRANGED | ("in" | "into" | "on" | "along" | FORM) _figure | _trend
    _figure: (A | THE) (_degree | LOOSE)* FIGURE
    _trend: (GROW _adverb* COMPARATIVE | TREND) COMMA? LYING? (ORDER | TOWARDS)
        | SORTED? RANKED (COMMA? LYING? ORDER)?
    %declare ARRANGED ARRANGE FIGURE LOOSE GROW TREND ORDER TOWARDS RANKED SORTED
""")
def arranged(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """What several things make together.

    > The circles are arranged in a diagonal line.
    there is a circle
    the circles form a diagonal line
    > The square, the cross and the circle are stacked.
    there is the square
    there is the cross
    there is the circle
    the shapes that are the square or the cross or the circle form a stack
    """
    names = _names(phrase)
    if discourse.is_in_box and names in (["stack"], ["cluster"]):
        return Said([to_each_other(discourse, "touching")])
    if host is None or discourse.is_in_box:
        raise Unreadable
    is_scatter, amount = names == ["scatter"], host.amount
    if not (is_scatter or amount.is_bare or amount.is_upward):
        raise Unreadable
    if amount.is_share and not amount.is_all:
        raise Unreadable

    def state(thing: Thing) -> None:
        listed = next((each for each in discourse.mains[-1:] if thing is each[-1]), [thing])
        if thing is not host and len(discourse.subjects) > 1:  # the verb of several subjects
            groups = [discourse.subjects] if thing is discourse.subjects[-1] else []
        elif thing.is_plural and len(listed) > 1 and not is_scatter:
            groups = [[thing], listed]  # "two squares and three circles in a line"
        else:
            groups = [listed]
        if groups:
            readings = [_formed(discourse, names, group) for group in groups]
            discourse.state(_joined("readings", readings), phrase)

    return Said(is_vague=not is_scatter, afterwards=[state])


@verb("""
    arrange: ARRANGE | FORM _figure | _trend
""")
def arrange(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The shapes shrink from right to left.
    the shapes get bigger from left to right
    > Three crosses make a straight line.
    there are at least three crosses
    at least three crosses form a line
    """
    return arranged(discourse, phrase, host)


@adjective("""
    arranged_before.-3: ARRANGED
""")
def arranged_before(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same before the noun.

    > I see three stacked circles.
    there are at least three circles
    at least three circles form a stack
    """
    return arranged(discourse, phrase, host)


@modifier("""
    gathered_at: _degree* GATHERED (place | mostly | relation | direction | sideways)
    %declare GATHERED
""")
def gathered_at(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Where a place follows, that is all that such a word says.

    > The circles are bunched at the top.
    the circles are at the top
    """
    return read_modifiers(discourse, phrase.parts[-1:], host)


@verb("""
    gather_at: GATHER (place | mostly | relation)
    %declare GATHER
""")
def gather_at(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The circles huddle on the left.
    the circles are on the left
    """
    return gathered_at(discourse, phrase, host)


@clause("""
    unarranged: joined (BE NOT FLOAT? LYING? _arrangement | DO NOT FLOAT? arrange)
""")
def unarranged(discourse: Discourse, phrase: Phrase) -> None:
    """They do not lie so.

    > The circles do not form a straight line.
    it is not the case that the circles form a line
    """
    with discourse.describing():
        items = list(listed_things(discourse, phrase.all("subjects")[0], Setting(is_plural=True)))
    things = [thing for thing, _ in items]
    are_known = all(thing.is_stated or _is_whole(thing) for thing in things)
    if not are_known or any(said.parts or said.afterwards for _, said in items):
        raise Unreadable
    names = _names(phrase.first("arrange") or phrase)
    discourse.mention(things, is_main=True)
    formed = _formed(discourse, names, things)
    discourse.state(logic.Negation(formed) if phrase.has("NOT") else formed, phrase)


@clause("""
    figure_there: front? _presenter _figure_of subjects
        | front _adverb* (BE | LIGHT) _figure_of subjects
        | _figure_of joined predicate
    _figure_of: (A | no_figure) (LOOSE | NEUTRAL)* (FIGURE | LINED_UP) "of"
    no_figure: "no"
""")
def figure_there(discourse: Discourse, phrase: Phrase) -> None:
    """The arrangement as a noun.

    > There is a vertical row of three shapes.
    there are at least three shapes
    at least three shapes form a column
    > A stack of squares stands on the left.
    a square is on the left
    at least two squares on the left form a stack
    """
    said, whole = read_front(discourse, phrase)
    if whole or discourse.is_in_box:
        raise Unreadable
    state_scenery(discourse, phrase)
    subjects = phrase.all("subjects")[0]
    is_denied = phrase.has("NOT", "no_figure")

    def state() -> None:
        rest = read_modifiers(discourse, phrase.all("predicate"), Thing(phrase, is_plural=True))
        told = Said.of(said, rest, Said(is_vague=True))
        things = state_present(discourse, subjects, told, Setting(), is_main=not is_denied)
        discourse.state(_formed(discourse, _names(phrase), things), phrase)

    if is_denied:
        discourse.state(logic.Negation(discourse.closed(state)), phrase)
    else:
        state()


@segment("""
    figure_alone.-5: front? _figure_of subjects
""")
def figure_alone(discourse: Discourse, phrase: Phrase) -> None:
    """The same with no verb.

    > A diagonal line of four circles.
    there are at least four circles
    at least four circles form a diagonal line
    """
    figure_there(discourse, phrase)


def _names(phrase: Phrase) -> list[str]:
    """The arrangements that the words may mean."""
    for name in phrase.meanings("ARRANGED", "ARRANGE", "FIGURE", "LINED_UP"):
        return [_FIGURE_OF_RELATION.get(name, name)]
    (change,) = phrase.meanings("COMPARATIVE", "TREND", "RANKED")
    if change not in _OPPOSITES:
        raise Unreadable
    change = _OPPOSITES[change] if phrase.has("RANKED") else change  # it names the first
    return [
        f"{change if start in ('left', 'above') else _OPPOSITES[change]}_{_WAYS[start]}"
        for start in phrase.meanings("ORDER", "TOWARDS") or ["left", "above"]
    ]


def _is_whole(thing: Thing) -> bool:
    return bool(thing.definite) or thing.amount.is_definite or thing.amount.is_all


def _formed(discourse: Discourse, names: list[str], things: list[Thing]) -> Sentence:
    """Things that are not "the" or "all" may be only some of their kind."""
    if len(things) == 1 and not things[0].is_plural:
        raise Unreadable
    if any(not (thing.amount.number or _is_whole(thing)) for thing in things):
        raise Unreadable
    for thing in (thing for thing in things if thing.amount.total):  # "the three circles"
        there = logic.Count("exactly", thing.amount.total or 0, discourse.description(thing))
        discourse.state(there, thing.phrase)
    members = discourse.noun([any_of(t.definite or discourse.description(t) for t in things)])

    def formed(number: int | None) -> Sentence:
        return _joined("or", [_arrangement(discourse, name, members, number) for name in names])

    if all(map(_is_whole, things)) or names == ["scatter"]:
        return formed(None)
    number = sum(max(thing.amount.number, 1 + thing.is_plural) for thing in things)
    if len(things) > 1:  # so many of them might leave one kind out
        return _joined("readings", [formed(None), formed(number)])
    return formed(number if things[0].amount.bounds else _FEWEST.get(names[0], 3))


def _arrangement(
    discourse: Discourse, name: str, members: Predicate, number: int | None
) -> Sentence:
    formed = partial(logic.Arrangement, subject=members, number=number)
    if name == "lined_up":  # any two things are on a line
        slanted = (logic.Count("at_least", 3, members), formed("line"))
        others = [logic.Connective("and", slanted)] * (number != 2)
        return _joined("or", [formed("row"), formed("column"), *others])
    if name not in tables("keywords", discourse.vocabulary)["FORMATION"]:
        raise Unreadable
    return formed(name)


def _joined(connective: Literal["or", "readings"], sentences: list[Sentence]) -> Sentence:
    return logic.Connective(connective, tuple(sentences)) if sentences[1:] else sentences[0]
