"""How many objects of each description to draw: the usual numbers that fit what is counted."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from pyshape import logic
from pyshape.english.nouns import conjuncts
from pyshape.search.composing.sketch import Stuck

Description = frozenset[logic.Predicate]

_MOST_TRIED = 30  # of a description whose number is not stated
_MOST_STEPS = 20_000


class _Sum(NamedTuple):
    terms: Sequence[tuple[int, Description]]
    comparator: str
    number: int
    modulus: int = 0

    def holds(self, numbers: dict[Description, int]) -> bool:
        if any(each not in numbers for _, each in self.terms):
            return True
        total = sum(weight * numbers[each] for weight, each in self.terms)
        total = total % self.modulus if self.modulus else total
        return bool(logic.COMPARISONS[self.comparator](total, self.number))


def parts_of(*predicates: logic.Predicate) -> list[logic.Predicate]:
    return list(dict.fromkeys(conjuncts(logic.AllOf(predicates))))


def described(*predicates: logic.Predicate) -> Description:
    return frozenset(parts_of(*predicates))


def usual_number(count: logic.Count) -> int:
    step = {"more_than": 1, "not_exactly": 1, "less_than": -1}.get(count.comparator, 0)
    return max(count.number + step, 0)


def numbers_for(
    statements: Sequence[logic.Sentence],
    several: int,
    is_vague: Callable[[logic.Count], bool],
    are_disjoint: Callable[[Description, Description], bool],
) -> dict[Description, int]:
    """`several` serves where a number is left open."""
    sums: list[_Sum] = []
    wanted: dict[Description, int] = {}

    def want(number: int, *predicates: logic.Predicate) -> Description:
        key = described(*predicates)
        wanted[key] = max(wanted.get(key, 0), number)
        return key

    for each in statements:
        match each:
            case logic.Count(comparator, number, subject, verb):
                guess = {1: 3, 2: several}.get(number, 3 * several)
                key = want(guess if is_vague(each) else usual_number(each), subject, verb)
                sums.append(_Sum([(1, key)], comparator, number))
            case logic.Ratio(comparator, share, whole, subject, verb) if not logic.is_universal(
                each
            ):
                every = want(several + 1, subject)
                lean = {"more_than": 1, "less_than": -1}.get(comparator, 0)
                some = want(
                    max(round((several + 1) * (share / whole + lean / 4)), 1), subject, verb
                )
                sums.append(_Sum([(whole, some), (-share, every)], comparator, 0))
                sums.append(_Sum([(1, some), (-1, every)], "less_than", 0))
            case logic.Difference(comparator, number, direction, subject, other, verb):
                more, fewer = (subject, other) if direction == "more" else (other, subject)
                least = want(2, fewer, verb)
                terms = [(1, want(2 + (number or 2), more, verb)), (-1, least)]
                sums.append(_Sum(terms, comparator, number))
            case logic.Multiple(comparator, times, per, subject, other, verb):
                terms = [
                    (per, want(2 * times, subject, verb)),
                    (-times, want(2 * per, other, verb)),
                ]
                sums.append(_Sum(terms, comparator, 0))
            case logic.Parity(is_odd, subject):
                sums.append(_Sum([(1, want(several, subject))], "exactly", is_odd, modulus=2))
        if isinstance(each, (logic.Count, logic.Ratio)) and each.total is not None:
            sums.append(_Sum([(1, want(each.total, each.subject))], "exactly", each.total))
    for whole_kind in wanted:
        parts = [other for other in wanted if other > whole_kind]
        for first in parts:
            apart = [first]
            for part in parts:
                apart += [part] * all(are_disjoint(part, each) for each in apart)
            sums.append(_Sum([(-1, whole_kind), *((1, each) for each in apart)], "at_most", 0))
    return _solved(wanted, sums)


def _solved(wanted: dict[Description, int], sums: list[_Sum]) -> dict[Description, int]:
    """By backtracking. Whatever is named gets none only where no other number will do."""
    options = {}
    for key, usual in wanted.items():
        tried = {*range(_MOST_TRIED + 1), usual, 2 * usual}
        fitting = [n for n in tried if all(each.holds({key: n}) for each in sums)]
        options[key] = [-n for *_, n in sorted((not n, abs(n - usual), -n) for n in fitting)]
    order, steps = sorted(wanted, key=lambda key: len(options[key])), count()
    numbers: dict[Description, int] = {}

    def extend(at: int) -> bool:
        if at == len(order):
            return True
        for number in options[order[at]]:
            numbers[order[at]] = number
            if next(steps) > _MOST_STEPS:
                raise Stuck
            if all(each.holds(numbers) for each in sums) and extend(at + 1):
                return True
        numbers.pop(order[at], None)
        return False

    if not extend(0):
        raise Stuck
    return numbers
