"""How many things a phrase speaks of, and the statement that this makes."""

from fractions import Fraction
from typing import Any, NamedTuple

from pyshape import logic
from pyshape.english.everyday.phrases import Phrase
from pyshape.logic import ANYTHING, Predicate

Bound = tuple[Any, int | Fraction]  # a comparator, and a count or a share

_UPWARD = ("at_least", "more_than")
_ROUGH_SHARE = Fraction(1, 6)
_ONE = Fraction(1)


class Unreadable(Exception):
    """The words parse, but give no claim that can be relied on."""


class Amount(NamedTuple):
    """Without bounds it is "a", or "the" where it is definite."""

    bounds: tuple[Bound, ...] = ()
    total: int | None = None
    is_bare: bool = False  # a number with no comparator, which may be meant as "at least"
    is_definite: bool = False
    counts_exceptions: bool = False  # as in "all but one"

    @property
    def number(self) -> int:
        """How many there surely are."""
        if not self.bounds:
            return int(not self.counts_exceptions)
        counts = (
            value + (comparator == "more_than")
            for comparator, value in self.bounds
            if isinstance(value, int) and comparator in (*_UPWARD, "exactly")
        )
        return 0 if self.counts_exceptions else max(counts, default=0)

    @property
    def is_share(self) -> bool:
        return self.counts_exceptions or any(isinstance(v, Fraction) for _, v in self.bounds)

    @property
    def is_all(self) -> bool:
        return self.bounds == ALL.bounds and self.is_share

    @property
    def is_none(self) -> bool:
        return self.bounds == NONE.bounds

    @property
    def is_upward(self) -> bool:
        """Whether the statement stays true if its verb is made weaker."""
        rising = all(comparator in _UPWARD for comparator, _ in self.bounds)
        return (rising or self.is_all) and not self.counts_exceptions

    def loosened(self) -> "Amount":
        """A bare number as "at least"."""
        if not self.is_bare or self.is_share or self.is_none:
            return self
        return self._replace(bounds=(("at_least", self.number),), is_bare=False)

    def statements(self, subject: Predicate, verb: Predicate = ANYTHING) -> list[Any]:
        verb = logic.Not(verb) if self.counts_exceptions else verb
        if not self.bounds:
            return [(logic.Each if self.is_definite else logic.Existential)(subject, verb)]
        return [
            logic.Ratio(comparator, *value.as_integer_ratio(), subject, verb, self.total)
            if isinstance(value, Fraction) and value
            else logic.Count(comparator, int(value), subject, verb, self.total)
            for comparator, value in self.bounds
        ]


SOME, EACH = Amount(), Amount(is_definite=True)
ALL, NONE = Amount((("exactly", _ONE),)), Amount((("exactly", 0),))
ALMOST_ALL = Amount((("at_least", Fraction(2, 3)),))
MOST = Amount((("more_than", Fraction(1, 2)),))


def at_least(number: int) -> Amount:
    return Amount((("at_least", number),))


def amount_of(phrase: Phrase) -> Amount:
    values = phrase.meanings("NUMBER", "FRACTION", "TIMES")
    if phrase.kind == "range":
        return Amount((("at_least", min(values)), ("at_most", max(values))))
    comparator = next(iter(phrase.meanings("COMPARATOR", "OR_MORE")), None)
    for name in phrase.meanings("QUANTIFIER"):
        if name in ("both", "neither"):
            return (ALL if name == "both" else NONE)._replace(total=2)
        own, text = name.split()
        values = [Fraction(text) if "/" in text else int(text)]
        if own != "exactly":
            return Amount(((own, values[0]),))
        comparator = comparator or (None if phrase.has("ABOUT") else own)
    (value,) = values
    if comparator is None and phrase.has("ABOUT"):
        return _about(value)
    return Amount(((comparator or "exactly", value),), is_bare=comparator is None)


def _about(value: int | Fraction) -> Amount:
    if value == 0 or (value == _ONE and isinstance(value, Fraction)):  # "almost no", "almost all"
        return ALMOST_ALL if value else Amount((("at_most", Fraction(1, 3)),))
    slack = _ROUGH_SHARE if isinstance(value, Fraction) else max(1, value // 5)
    return Amount((("at_least", max(0, value - slack)), ("at_most", value + slack)))
