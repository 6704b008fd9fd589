"""The logic that all domains share, as slow, plain Python. It shares only the tree with pyshape."""

import operator
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from msgspec.structs import replace

from pyshape import logic


def compare(low, high, comparator, number):
    """The truth of comparing every real from low to high with a number."""
    if comparator == "not_exactly":
        return -compare(low, high, "exactly", number)
    if comparator == "exactly":
        return 1 if low == high == number else 0 if low <= number <= high else -1
    passes = {
        "at_least": operator.ge,
        "at_most": operator.le,
        "more_than": operator.gt,
        "less_than": operator.lt,
    }[comparator]
    return passes(low, number) + passes(high, number) - 1


@dataclass(frozen=True)
class _Given:
    """A predicate whose value for each object is known."""

    values: tuple


def _substituted(node, name, given):
    if node == logic.Name(name):
        return given
    if isinstance(node, _Given) or (isinstance(node, logic.SuchThat) and node.name == name):
        return node
    return node.mapped(lambda child: _substituted(child, name, given))


class Logic:
    """One scene. A domain gives the value of each word, `_pair`, `_triple` and `_attribute`."""

    def __init__(self, size, doubtful=()):
        self.everything, self.doubtful, self._known = range(size), set(doubtful), {}

    def values(self, predicate):
        """For each object: +1 if it agrees, -1 if it disagrees, else 0."""
        if predicate not in self._known:
            self._known[predicate] = [self._value(predicate, e) for e in self.everything]
        return self._known[predicate]

    def present(self, predicate):
        """The same, but at most 0 for an object that may not be there."""
        values = enumerate(self.values(predicate))
        return [min(value, 0) if e in self.doubtful else value for e, value in values]

    def sure(self, predicate):
        return {e for e, value in enumerate(self.present(predicate)) if value > 0}

    def maybe(self, predicate):
        return {e for e, value in enumerate(self.values(predicate)) if value >= 0}

    def _value(self, predicate, e):
        match predicate:
            case _Given(values):
                return values[e]
            case logic.Plural(scope, number):
                count, value = len(self.sure(scope)), self.present(scope)[e]
                return (
                    value if (count >= 2 if number is None else count == number) else min(value, 0)
                )
            case logic.Union(members):
                return max(self.values(member)[e] for member in members)
            case logic.Anything():
                return 1
            case logic.AllOf(parts):
                return min((self.values(part)[e] for part in parts), default=1)
            case logic.Not(inner):
                return -self.values(inner)[e]
            case logic.Relation(name, reference):
                return self._relation(name, reference, e)
            case logic.Unique(scope):
                if e not in self.maybe(scope):
                    return -1
                return int(self.sure(scope) == self.maybe(scope) == {e})
            case logic.DoubleRelation(name, first, second):
                return self._some_two(first, second, e, lambda a, b: self._triple(name, e, a, b))
            case logic.SuchThat(name, body):
                return self.truth(_substituted(body, name, self._only(e)))
            case logic.QuantifiedRelation(name, quantifier):
                others = logic.AllOf((quantifier.subject, logic.Not(self._only(e))))
                reached = tuple(self._reaches(name, e, o) for o in self.everything)
                return self.truth(replace(quantifier, subject=others, verb=_Given(reached)))
        raise TypeError(predicate)

    def _only(self, e):
        return _Given(tuple(1 if o == e else -1 for o in self.everything))

    def _reaches(self, name, e, o):
        return -1 if o == e else min(self._pair(name, e, o), 0 if o in self.doubtful else 1)

    def _relation(self, name, reference, e):
        fits, others = self.present(reference), self.maybe(reference) - {e}
        return max((min(fits[o], self._pair(name, e, o)) for o in others), default=-1)

    def _some_two(self, first, second, e, value):
        """The best value over two different objects, neither of them e, that fit the references."""
        firsts, seconds = self.present(first), self.present(second)
        pairs = permutations(set(self.everything) - {e}, 2)
        fitting = ((a, b) for a, b in pairs if firsts[a] >= 0 and seconds[b] >= 0)
        return max((min(firsts[a], seconds[b], value(a, b)) for a, b in fitting), default=-1)

    def count(self, *predicates):
        both = logic.AllOf(predicates)
        return len(self.sure(both)), len(self.maybe(both))

    def _bounded(self, value, subject, total):
        return (
            value if total is None else min(value, compare(*self.count(subject), "exactly", total))
        )

    def truth(self, sentence):
        match sentence:
            case logic.Existential(subject, verb):
                return compare(*self.count(subject, verb), "more_than", 0)
            case logic.Each(subject, verb):
                if len(self.sure(subject)) >= 2:
                    return self.truth(logic.Ratio("exactly", 1, 1, subject, verb))
                return self.truth(logic.Existential(logic.Unique(subject), verb))
            case logic.Count(comparator, number, subject, verb, total):
                value = compare(*self.count(subject, verb), comparator, number)
                return self._bounded(value, subject, total)
            case logic.Ratio(comparator, numerator, denominator, subject, verb, total):
                (low, high), (sure, maybe) = self.count(subject, verb), self.count(subject)
                q = Fraction(numerator, denominator)
                value = sure and compare(Fraction(low, maybe), Fraction(high, sure), comparator, q)
                return self._bounded(value, subject, total)
            case logic.Difference(comparator, number, direction, subject, other, verb):
                more, fewer = self.count(subject, verb), self.count(other, verb)
                if direction == "fewer":
                    more, fewer = fewer, more
                return compare(more[0] - fewer[1], more[1] - fewer[0], comparator, number)
            case logic.Multiple(comparator, numerator, denominator, subject, other, verb):
                s, t = self.count(subject, verb), self.count(other, verb)
                q = Fraction(numerator, denominator)
                if s[1] == t[1] == 0:
                    return 0
                return compare(s[0] - q * t[1], s[1] - q * t[0], comparator, 0)
            case logic.Variety(comparator, number, feature, subject):
                low = len({self._attribute(feature, e) for e in self.sure(subject)} - {None})
                values = [self._attribute(feature, e) for e in self.maybe(subject)]
                high = len(set(values) - {None}) + values.count(None)
                return compare(low, high, comparator, number)
            case logic.Parity(is_odd, subject):
                low, high = self.count(subject)
                return 0 if low != high else 1 if low % 2 == is_odd else -1
            case logic.Negation(clause):
                return -self.truth(clause)
            case logic.Conditional(condition, consequence):
                return max(-self.truth(condition), self.truth(consequence))
            case logic.Connective(name, clauses):
                values = [self.truth(clause) for clause in clauses]
                least, most = min(values), max(values)
                if name == "readings":
                    return least if least == most else 0
                return {"and": least, "or": most, "iff": max(least, -most)}[name]
        raise TypeError(sentence)
