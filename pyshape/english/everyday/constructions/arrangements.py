"""How several things lie together: in a line, a stack or a cluster, or growing along one."""

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.constructions.forming import (
    Figure,
    figures_in,
    formed,
    groups_of,
    is_hedged,
    is_whole,
    may_encircle,
    said_to_form,
)
from pyshape.english.everyday.constructions.orders import state_end, state_order
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.existentials import listed_things
from pyshape.english.everyday.grammar import CLAUSES, adjective, clause, modifier, segment, verb
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import POLE_OF_SIDE, named_place
from pyshape.english.everyday.references import to_each_other

_ORDERS = (("top", "middle", "bottom"), ("left", "middle", "right"))


@modifier("""
    arranged: _degree* _arrangement _arranged_end?
    _arrangement: (ARRANGED | ("in" | "into" | "on" | "along" | "as" | FORM) _figure) _sloping?
        | ALONG? _sloping | LYING grid_size | _trend
        | SYMMETRIC _about_axis | LOOSE_AXIS | WITH _symmetry
    _arranged_end: COMMA? (extreme_end | listed_order)
    listed_order.-2: ORDER
    _figure: (A | THE) (_degree | LOOSE | also_arranged)* grid_size? FIGURE PATTERN? _of_lines?
        | grid_lines | A LOOSE_AXIS PATTERN
    _sloping: COMMA? (LYING | "going" | "sloping" | "slanting")? ("up" | "down")? SLOPE
    _of_lines: ("of" | WITH) grid_lines
    grid_size: NUMBER ("by" | "x" | "\u00d7") NUMBER | GRID_SIZE
    grid_lines: NUMBER LINES ((AND | "by" | COMMA) NUMBER LINES | "of" NUMBER "each"?)?
        | NUMBER EXTENT (AND | "by" | COMMA) NUMBER EXTENT
    _trend: (GROW _adverb* COMPARATIVE | TREND) (COMMA? LYING? (ORDER | TOWARDS))?
        | SORTED? RANKED (COMMA? LYING? ORDER)?
        | step_by_step (COMMA? LYING? ORDER)?
    step_by_step.20: ("each" | "each one") BE? HEDGE? RELATION _the_last
    _the_last: "the last" "one"? | "the previous" "one"? | "the one before" "it"?
    %declare GRID_SIZE EXTENT LINES SLOPE
    %declare ARRANGED ARRANGE FIGURE LOOSE GROW TREND ORDER TOWARDS RANKED SORTED
""")
def arranged(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """What several things make together.

    > The circles are arranged in a diagonal line.
    there is a circle
    the circles form a diagonal line
    > Six circles in two rows.
    there are at least six circles
    at least six circles form a grid of two rows and three columns
    > Three squares stacked, largest at the bottom.
    there are at least three squares
    at least three squares form a stack
    at least three squares get bigger from top to bottom or on another reading the biggest square is
        the lowermost square
    > The square, the cross and the circle are stacked.
    there is the square
    there is the cross
    there is the circle
    the shapes that are the square or the cross or the circle form a stack
    """
    figures = figures_in(discourse, phrase)
    if discourse.is_in_box and figures in ([Figure("stack")], [Figure("cluster")]):
        return Said([to_each_other(discourse, "touching")])
    is_alone = host and not host.is_plural and not discourse.things
    if is_alone and (may_encircle(discourse, figures) or figures == [Figure("diagonal")]):
        raise discourse.misparse(phrase)  # "a cross in a ring", "a bar running diagonally"
    if figures in ([Figure("scatter")], [Figure("cluster")]):  # they have no order
        for end in phrase.all("listed_order", "extreme_end"):
            raise discourse.misparse(end)
    said = said_to_form(discourse, figures, phrase, host)
    for also in phrase.all("also_arranged"):
        said.add(said_to_form(discourse, figures_in(discourse, also), phrase, host))

    def state_rest(thing: Thing) -> None:
        for things in groups_of(discourse, thing, host or thing)[:1]:
            for order in phrase.all("listed_order"):
                state_order(discourse, things, order)
            for end in phrase.all("extreme_end"):
                state_end(discourse, things, end)

    said.afterwards.append(state_rest)
    return said


@modifier("""
    in_a_row: ("in" | FORM) A (_degree | LOOSE | also_arranged)* LINED_UP _arranged_end?
""")
def in_a_row(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Of a rough row, or things that can form no figure, `collective` says that they are level.

    > A circle, a square and a cross in a row.
    there is a circle
    there is a square
    there is a cross
    the shapes that are circles or squares or crosses form a row or on another reading at least
        three shapes that are circles or squares or crosses form a row
    """
    if host is None or discourse.is_in_box or not discourse.is_asserting or discourse.has_denial:
        raise discourse.misparse(phrase)
    if not (host.is_plural or discourse.things) or is_hedged(discourse, phrase):
        raise discourse.misparse(phrase)
    try:
        return arranged(discourse, phrase, host)
    except Unreadable:
        raise discourse.misparse(phrase) from None


@modifier("""
    in_the_round.-1: LYING? ("in" | "into" | FORM) A LOOSE? ROUND PATTERN?
""")
def in_the_round(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A few things "in a circle" are inside one, unless they are said to be arranged so.

    > Ten crosses in a circle.
    there are at least ten crosses
    at least ten crosses form a ring
    """
    is_plain = phrase.has("LYING", "FORM", "PATTERN") or (host and host.amount.number > 3)
    if not (is_plain and host and host.is_plural):
        raise discourse.misparse(phrase)
    return arranged(discourse, phrase, host)


@segment("""
    by_position: positioned (_listed positioned)+
    positioned: THE? VALUE ONE? BE? AT THE? SIDE
""")
def by_position(discourse: Discourse, phrase: Phrase) -> None:
    """Which is where, of some things. In an arrangement, the places are its own.

    > Two squares, yellow on the left and blue on the right.
    there are exactly two squares
    a yellow square is on the left
    a blue square is on the right
    > A stack of two squares, red at the bottom and blue on top.
    there are at least two squares
    at least two squares form a stack
    there is a blue square that is above a red square
    """
    things = discourse.subjects
    if len(things) != 1 or not things[0].is_plural:
        raise discourse.misparse(phrase)
    items = phrase.all("positioned")
    kinds = [discourse.noun([*discourse.words(things[0]), *p.meanings("VALUE")]) for p in items]
    sides = [each.meanings("SIDE")[0] for each in items]
    if not things[0].phrase.has("formed"):
        for kind, item in zip(kinds, items, strict=True):
            discourse.state(logic.Existential(kind, named_place(item)), item)
        return
    order = next((each for each in _ORDERS if {*sides} <= {*each}), None)
    if order is None or len({*sides}) < len(sides):
        raise Unreadable
    ordered = [kinds[sides.index(side)] for side in order if side in sides]
    chain = ordered[-1]
    for kind in reversed(ordered[:-1]):
        chain = discourse.noun([kind, logic.Relation(POLE_OF_SIDE[order[0]], chain)])
    discourse.state(logic.Existential(chain), phrase)


@segment("""
    in_a_row_alone.-5: front? alone row_and_more
    row_and_more.-9: in_a_row _further+ -> predicate
""")
def in_a_row_alone(discourse: Discourse, phrase: Phrase) -> None:
    """The same with no verb, where more is said after it.

    > Four squares in a row, evenly spaced.
    there are at least four squares
    at least four squares form a row
    at least four squares lie evenly spaced
    """
    CLAUSES["predication"](discourse, phrase._replace(kind="predication"))


@verb("""
    arrange: (ARRANGE | FORM _figure) _sloping? | _trend
""")
def arrange(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The shapes shrink from right to left.
    the shapes get bigger from left to right
    > Four circles, each one larger than the last.
    there are exactly four circles
    at least four circles get bigger from left to right or at least four circles get bigger from top
        to bottom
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
    are_known = all(thing.is_stated or is_whole(thing) for thing in things)
    if not are_known or any(said.parts or said.afterwards for _, said in items):
        raise Unreadable
    figures = figures_in(discourse, phrase.first("arrange") or phrase)
    discourse.mention(things, is_main=True)
    figure = formed(discourse, figures, things)
    discourse.state(logic.Negation(figure) if phrase.has("NOT") else figure, phrase)
