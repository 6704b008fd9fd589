"""Finds the cheapest parse of a sentence, where each stretch of words may be several terminals.

Lark reads the grammar. Its Earley parser takes one token at each place and no costs, and its work
cannot be bounded, so the rules are run here instead: top down, remembering each result, and
trying only those that can begin with the next word.
"""

import math
from collections.abc import Callable, Collection
from functools import cache

from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.rules import Pattern, rules

# An ordinary sentence takes 3,000 steps, and the longest ordinary text 800,000.
_SENTENCE_STEPS, _TEXT_STEPS = 400_000, 2_000_000


# For each place where a match can end: its least cost, and the phrases that it then gives.
Matches = dict[int, tuple[int, tuple[Phrase, ...]]]
Lattice = list[dict[str, Matches]]  # at each word, the matches of each terminal
Stretch = tuple[str, int, int]  # a phrase's kind, start and end
Matcher = Callable[["_Chart", int], Matches]

_NONE: Matches = {}


class TooHard(Exception):
    """The sentence needs more steps than any ordinary one."""


class _Chart:
    def __init__(
        self, words: list[str], lattice: Lattice, most_steps: int, ruled_out: Collection[Stretch]
    ) -> None:
        self.words, self.lattice, self.steps = words, [*lattice, {}], 0
        self.most_steps, self.ruled_out = most_steps, ruled_out
        self.known: dict[tuple[str, int], Matches] = {}
        # What each place begins with: its terminals and its word. "" is for empty matches.
        self.openers = [{"", word, *kinds} for word, kinds in zip(words, lattice, strict=True)]
        self.openers.append({""})

    def extended(self, matches: Matches, matcher: Matcher) -> Matches:
        """Each match, followed by one of the matcher's."""
        longer: Matches = {}
        for at, (cost, phrases) in matches.items():
            following = matcher(self, at)
            self.steps += 1 + len(following)
            for end, (more, others) in following.items():
                if end not in longer or cost + more < longer[end][0]:
                    longer[end] = cost + more, phrases + others
        if self.steps > self.most_steps:
            raise TooHard
        return longer


def _improve(best: Matches, found: Matches) -> Matches:
    """Takes in the matches that are cheaper than those known, and gives them back."""
    better = {end: m for end, m in found.items() if end not in best or m[0] < best[end][0]}
    best.update(better)
    return better


def _sequence(items: list[Matcher]) -> Matcher:
    first, *rest = items

    def match(chart: _Chart, at: int) -> Matches:
        matches = first(chart, at)
        for item in rest:
            if not matches:
                break
            matches = chart.extended(matches, item)
        return matches

    return match if rest else first


def _choice(options: list[tuple[frozenset[str], Matcher]]) -> Matcher:
    """Each option comes with what it can begin with."""

    def match(chart: _Chart, at: int) -> Matches:
        best: Matches = {}
        here = chart.openers[at]
        for openers, option in options:
            if not openers.isdisjoint(here) and (found := option(chart, at)):
                _improve(best, found)
        return best

    return match


def _repeated(item: Matcher, operator: str) -> Matcher:
    def match(chart: _Chart, at: int) -> Matches:
        best: Matches = {} if operator == "+" else {at: (0, ())}
        found = item(chart, at)
        while found and (found := _improve(best, found)) and operator != "?":
            found = chart.extended(found, item)
        return best

    return match


def _literal(text: str) -> Matcher:
    words = text.split()
    return lambda chart, at: (
        {at + len(words): (0, ())} if chart.words[at : at + len(words)] == words else _NONE
    )


def _named(item: Matcher, kind: str, cost: int) -> Matcher:
    """A rule matches at least one word, so that none can be repeated for ever."""

    def match(chart: _Chart, at: int) -> Matches:
        return {
            end: (spent + cost, (Phrase(kind, at, end, parts),))
            for end, (spent, parts) in item(chart, at).items()
            if end > at and (kind, at, end) not in chart.ruled_out
        }

    return match


def _matcher(pattern: Pattern) -> Matcher:
    match pattern:
        case "any", options:
            return _choice([(_openers(option), _matcher(option)) for option in options])
        case "all", items:
            return _sequence(list(map(_matcher, items)))
        case "?" | "*" | "+" as operator, item:
            return _repeated(_matcher(item), operator)
        case "words", text:
            return _literal(text)
        case "terminal", name:
            return lambda chart, at: chart.lattice[at].get(name, _NONE)
    _, name = pattern
    openers = _openers_of_rule(name)

    def rule(chart: _Chart, at: int) -> Matches:
        if openers.isdisjoint(chart.openers[at]):
            return _NONE
        found = chart.known.get((name, at))
        if found is None:
            found = chart.known[name, at] = _rules()[name](chart, at)
        return found

    return rule


def _openers(pattern: Pattern) -> frozenset[str]:
    """The terminals and quoted words that a match can begin with, and "" if it can be empty."""
    match pattern:
        case "any", options:
            return frozenset[str]().union(*map(_openers, options))
        case "all", items:
            found = frozenset([""])
            for item in items:
                found = found - {""} | _openers(item) if "" in found else found
            return found
        case "?" | "*" | "+" as operator, item:
            return _openers(item) if operator == "+" else _openers(item) | {""}
        case "words" | "terminal", text:
            return frozenset(text.split()[:1])
    return _openers_of_rule(pattern[1])


@cache
def _openers_of_rule(name: str) -> frozenset[str]:
    openers = _openers(("any", [pattern for _, pattern in rules()[name].ways]))
    return openers if name[0] == "_" else openers - {""}


@cache
def _rules() -> dict[str, Matcher]:
    def way(kind: str, pattern: Pattern, cost: int) -> Matcher:
        return _matcher(pattern) if kind[0] == "_" else _named(_matcher(pattern), kind, cost)

    return {
        name: _choice([(_openers(pattern), way(kind, pattern, cost)) for kind, pattern in ways])
        for name, (cost, ways) in rules().items()
    }


class Parser:
    """For the sentences of one text, which share a limit on the work."""

    def __init__(self) -> None:
        self.steps_left = _TEXT_STEPS

    def cheapest(
        self,
        words: list[str],
        lattice: Lattice,
        start: str = "sentence",
        ruled_out: Collection[Stretch] = (),
    ) -> tuple[float, Phrase | None]:
        """The parse by the rule `start` that has none of the phrases ruled out, with its cost."""
        chart = _Chart(words, lattice, min(_SENTENCE_STEPS, self.steps_left), ruled_out)
        rule = _rules()[start]
        try:
            whole = rule(chart, 0).get(len(words))
        except (TooHard, RecursionError):
            whole = None
        self.steps_left -= chart.steps
        return (whole[0], whole[1][0]) if whole else (math.inf, None)
