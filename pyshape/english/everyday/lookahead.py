"""What each pattern of the everyday grammar can begin with, and what it cannot do without.

Each terminal and each quoted word is a bit, so a set of them is an integer.
"""

from functools import cache, reduce
from operator import and_, or_
from typing import NamedTuple

from pyshape.english.everyday.rules import Pattern, rules, symbols_of

# Nearly every sentence has some of these, so to need one rules little out.
_USUAL = (
    *("THE", "A", "NOUN", "THING", "VALUE", "ADJECTIVE", "BE", "COMMA", "AND", "RELATION", "AT"),
    *("NUMBER", "SIDE", "PRONOUN", "JUNK", "TAIL", "REST", "the", "a", "is", "in", "of", "and"),
)

END = 1  # it is ahead of every place
_USUAL_BITS = (1 << len(_USUAL)) - 1 << 1

_open_rules: set[str] = set()


class Lookahead(NamedTuple):
    first: int  # a match that is not empty begins with one of these
    may_be_empty: bool
    needs_all: int  # it has each of these
    needs_any: int  # and one of these: the most telling of the sets that have several members


def bit_of(symbol: str) -> int:
    return bits()[symbol]


@cache
def bits() -> dict[str, int]:
    symbols = dict.fromkeys(["", *_USUAL, *sorted(symbols_of("words", "terminal"))])
    return {symbol: 1 << at for at, symbol in enumerate(symbols)}


def lookahead(pattern: Pattern) -> Lookahead:
    needs = _needs(pattern)
    sets = [each for each in needs if each.bit_count() > 1]
    return Lookahead(
        *first_of(pattern), sum(needs) - sum(sets), min(sets, key=_laxness, default=-1)
    )


def rarest_need(pattern: Pattern) -> int:
    """A set of which any match that is not empty has one."""
    needs = _needs(pattern[1] if pattern[0] in ("?", "*") else pattern)
    return min(needs, key=_laxness, default=-1)


def first_of(pattern: Pattern) -> tuple[int, bool]:
    """What it can begin with, and whether it may be empty."""
    match pattern:
        case "any", options:
            firsts, are_empty = zip(*map(first_of, options), strict=True)
            return reduce(or_, firsts), any(are_empty)
        case "all", items:
            found = 0
            for item in items:
                first, may_be_empty = first_of(item)
                found |= first
                if not may_be_empty:
                    return found, False
            return found, True
        case "?" | "*" | "+" as operator, item:
            first, may_be_empty = first_of(item)
            return first, may_be_empty or operator != "+"
        case "words" | "terminal", text:
            return bit_of(text.split()[0]), False
    return _first_of_rule(pattern[1])


@cache
def _first_of_rule(name: str) -> tuple[int, bool]:
    first, may_be_empty = first_of(_ways(name))
    return first, may_be_empty and name[0] == "_"  # a phrase has at least one word


def _needs(pattern: Pattern) -> frozenset[int]:
    """A match has one of each of these sets."""
    match pattern:
        case "any", options:
            each = list(map(_needs, options))
            either = [reduce(or_, (min(own, key=_laxness) for own in each))] if all(each) else []
            return reduce(and_, each).union(either)
        case "all", items:
            return frozenset[int]().union(*map(_needs, items))
        case "?" | "*" | "+" as operator, item:
            return _needs(item) if operator == "+" else frozenset()
        case "words" | "terminal", text:
            return frozenset(map(bit_of, text.split()))
    return frozenset() if pattern[1] in _open_rules else _needs_of_rule(pattern[1])


@cache
def _needs_of_rule(name: str) -> frozenset[int]:
    _open_rules.add(name)  # within itself, it is taken to need nothing
    needs = _needs(_ways(name))
    _open_rules.remove(name)
    return needs


def _ways(name: str) -> Pattern:
    return "any", [pattern for _, pattern in rules()[name].ways]


def _laxness(symbols: int) -> tuple[int, int]:
    return (symbols & _USUAL_BITS).bit_count(), symbols.bit_count()
