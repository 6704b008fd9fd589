"""Finds the cheapest parse of a sentence, where each stretch of words may be several terminals.

Lark reads the grammar. Its Earley parser takes one token at each place and no costs, and its work
cannot be bounded, so the rules are run here instead: top down, remembering each result, and
trying only those that can begin with the next word and whose other words are to come.
A first pass leaves out what is dear, and is enough wherever it finds a parse that costs less.
"""

import math
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from itertools import accumulate, compress, repeat
from operator import or_
from typing import Protocol

from pyshape.english.everyday.lookahead import (
    END,
    bits,
    first_of,
    lookahead,
    rarest_need,
)
from pyshape.english.everyday.phrases import Phrase, new_phrase
from pyshape.english.everyday.rules import Pattern, rules

# Far above the steps of any ordinary sentence or text.
_SENTENCE_STEPS, _TEXT_STEPS = 400_000, 2_000_000
_DEAR = 60  # the cost of a clause with no comma before it; a run of unread words costs more
RUNS = ("JUNK", "TAIL", "REST")


# For each place where a match can end: its least cost, and the phrases that it then gives.
Matches = dict[int, tuple[int, tuple[Phrase, ...]]]
Lattice = list[dict[str, Matches]]  # at each word, the matches of each terminal
Stretch = tuple[str, int, int]  # a phrase's kind, start and end
Matcher = Callable[["_Chart", int], Matches]

# What it can begin with, whether it may be empty, and what else it has one of if it is not.
_Item = tuple[int, bool, int, Matcher]

# What it needs all of and any of, its matcher, and the kind of phrase that it gives.
_Option = tuple[int, int, Matcher, str]
_Prediction = Callable[[int], tuple[_Option, ...]]

_NONE: Matches = {}
_EMPTY = 0, ()


class TooHard(Exception):
    """The sentence needs more steps than any ordinary one."""


class Tagged(Protocol):
    words: list[str]
    lattice: Lattice

    def with_runs(self) -> Lattice: ...


class _Chart:
    __slots__ = (
        "ahead",
        "here",
        "known",
        "lattice",
        "predicted",
        "ruled_out",
        "steps_left",
        "words",
    )

    def __init__(self, words: list[str], most_steps: int, ruled_out: Collection[Stretch]) -> None:
        self.words, self.steps_left, self.ruled_out = words, most_steps, ruled_out

    def whole(
        self, start: str, lattice: Lattice, barred: dict[str, Matches]
    ) -> tuple[int, tuple[Phrase, ...]] | None:
        self.lattice = [*lattice, {}]
        self.known = [barred.copy() for _ in self.lattice]
        # For each place: the terminals and the word that begin there, and those there or later.
        self.here = [*map(_symbols, self.words, map(tuple, lattice)), 0]
        self.predicted = list(map(_predicted, self.here))
        self.ahead = [*accumulate(reversed(self.here), or_, initial=END)][:0:-1]
        return _rule(start)(self, 0).get(len(self.words))


@lru_cache(maxsize=4096)
def _symbols(word: str, kinds: tuple[str, ...]) -> int:
    return sum(map(bits().get, {word, *kinds}, repeat(0)))


class _Predicted(dict[_Prediction, tuple[_Option, ...]]):
    """For each choice in the grammar, the options that can begin with these symbols."""

    def __init__(self, symbols: int) -> None:
        self._symbols = symbols

    def __missing__(self, beginning_with: _Prediction) -> tuple[_Option, ...]:
        self[beginning_with] = options = beginning_with(self._symbols)
        return options


_predicted = lru_cache(maxsize=2048)(_Predicted)


@cache
def _dear_rules() -> dict[str, Matches]:
    return {name: _NONE for name, rule in rules().items() if rule.cost >= _DEAR}


def _extended(chart: _Chart, matches: Matches, item: _Item) -> Matches:
    """Each match, followed by one of the item's."""
    first, may_be_empty, needs, matcher = item
    longer: Matches = {}
    for at, so_far in matches.items():
        if chart.here[at] & first and chart.ahead[at] & needs:
            following, (cost, phrases) = matcher(chart, at), so_far
            chart.steps_left -= 1 + len(following)
            for end, (more, others) in following.items():
                if end not in longer or cost + more < longer[end][0]:
                    longer[end] = cost + more, phrases + others
        elif may_be_empty and (at not in longer or so_far[0] < longer[at][0]):
            longer[at] = so_far
    if chart.steps_left < 0:
        raise TooHard
    return longer


def _sequence(items: list[_Item]) -> Matcher:
    def match(chart: _Chart, start: int) -> Matches:
        here, ahead, matches = chart.here, chart.ahead[start], None
        next_words = here[start]  # what follows any of the matches
        for item in items:
            first, may_be_empty, needs, matcher = item
            if next_words & first and ahead & needs:
                matches = _extended(chart, matches, item) if matches else matcher(chart, start)
                if not matches:
                    return _NONE
                next_words = 0
                for end in matches:
                    next_words |= here[end]
            elif not may_be_empty:
                return _NONE
        return matches or {start: _EMPTY}

    return match if items[1:] else items[0][-1]


def _choice(ways: list[tuple[str, Pattern]], cost: int = 0) -> Matcher:
    """Each way has the kind of phrase that it gives. One that begins with "_" gives its parts."""
    looks = [lookahead(pattern) for _, pattern in ways]
    options = [
        (look.needs_all, look.needs_any, _matcher(pattern), "" if kind[0] == "_" else kind)
        for look, (kind, pattern) in zip(looks, ways, strict=True)
    ]
    openers = [-1 if look.may_be_empty else look.first for look in looks]

    def beginning_with(symbols: int) -> tuple[_Option, ...]:
        return tuple(compress(options, map((symbols | END).__and__, openers)))

    def match(chart: _Chart, at: int) -> Matches:
        best, ahead = _NONE, chart.ahead[at]
        for needs_all, needs_any, option, kind in chart.predicted[at][beginning_with]:
            if (
                ahead & needs_any
                and ahead & needs_all == needs_all
                and (found := option(chart, at))
            ):
                if kind:
                    found = _named(chart, found, kind, at, cost)
                best = best | _better(best, found) if best else found
        return best

    return match


def _named(chart: _Chart, found: Matches, kind: str, at: int, cost: int) -> Matches:
    """A rule matches at least one word, so that none can be repeated for ever."""
    matches: Matches = {}
    for end, (spent, parts) in found.items():
        if end > at and not (chart.ruled_out and (kind, at, end) in chart.ruled_out):
            matches[end] = spent + cost, (new_phrase((kind, at, end, parts, None)),)
    return matches


def _better(best: Matches, found: Matches) -> Matches:
    return {end: m for end, m in found.items() if end not in best or m[0] < best[end][0]}


def _repeated(item: _Item, operator: str) -> Matcher:
    _, may_be_empty, _, matcher = item

    def match(chart: _Chart, at: int) -> Matches:
        best: Matches = {} if operator == "+" else {at: _EMPTY}
        found = matcher(chart, at)
        while found and (found := _better(best, found)):
            best.update(found)
            found = _NONE if operator == "?" else _extended(chart, found, item)
        return best

    def optional(chart: _Chart, at: int) -> Matches:
        return {at: _EMPTY, **matcher(chart, at)}

    return optional if operator == "?" and not may_be_empty else match


def _literal(text: str) -> Matcher:
    words = text.split()
    return lambda chart, at: (
        {at + len(words): _EMPTY} if chart.words[at : at + len(words)] == words else _NONE
    )


def _item(pattern: Pattern) -> _Item:
    return *first_of(pattern), rarest_need(pattern), _matcher(pattern)


def _matcher(pattern: Pattern) -> Matcher:
    match pattern:
        case "any", [option]:
            return _matcher(option)
        case "any", options:
            return _choice([("_", option) for option in options])
        case "all", items:
            return _sequence(list(map(_item, items)))
        case "?" | "*" | "+" as operator, item:
            return _repeated(_item(item), operator)
        case "words", text:
            return _literal(text)
        case "terminal", name:
            return lambda chart, at: chart.lattice[at].get(name, _NONE)
    return _rule(pattern[1])


@cache
def _rule(name: str) -> Matcher:
    """Its own matcher is made when it is first tried, since most rules never are."""
    own: Matcher | None = None

    def match(chart: _Chart, at: int) -> Matches:
        nonlocal own
        known = chart.known[at]
        if name not in known:
            own = own or _choice(rules()[name].ways, rules()[name].cost)
            known[name] = own(chart, at)
        return known[name]

    return match


class Parser:
    """For the sentences of one text, which share a limit on the work."""

    def __init__(self) -> None:
        self.steps_left = _TEXT_STEPS

    def cheapest(
        self,
        tagged: Tagged,
        start: str = "sentence",
        ruled_out: Collection[Stretch] = (),
    ) -> tuple[float, Phrase | None]:
        """The parse by the rule `start` that has none of the phrases ruled out, with its cost."""
        steps = min(_SENTENCE_STEPS, self.steps_left)
        chart = _Chart(tagged.words, steps, ruled_out)
        try:
            whole = chart.whole(start, tagged.lattice, _dear_rules())
            if not whole or whole[0] >= _DEAR:
                whole = chart.whole(start, tagged.with_runs(), {})
        except (TooHard, RecursionError):
            whole = None
        self.steps_left -= steps - chart.steps_left
        return (whole[0], whole[1][0]) if whole else (math.inf, None)
