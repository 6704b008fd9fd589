"""The sets of things that "half", "two of them" and "the rest" can be parts of."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from pyshape.english.everyday.amounts import Amount
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.nouns import attributes_of
from pyshape.logic import Predicate
from pyshape.scene.vocabulary import Vocabulary

Features = frozenset[str]  # attributes

_MOST_PARTS = 200  # "the rest" after so many is past the limit on a caption's size anyway
# Words inside other phrases, such as relations, are about other things.
_OWN = {
    *("subjects", "phrase", "noun", "headless", "adjectives", "heads", "predicate", "nominal"),
    *("quality", "adjectives_alone", "last_modifier", "outer", "values", "variety", "per_kind"),
    "split",
}


class Part(NamedTuple):
    description: Predicate
    features: Features
    amount: Amount


@dataclass(eq=False)
class Whole:
    kind: list[Predicate] = field(default_factory=list)
    features: Features = frozenset()  # those that are known of all its members
    number: int | None = None
    is_named: bool = True  # by a noun. Else a clause picked it out, as in "two are red"
    parts: list[Part] = field(default_factory=list)
    last: "Whole | None" = None  # of a list: its last member

    def has_room(self, features: Features, number: int) -> bool:
        """Whether so many of its members may still be said to have these features."""
        if features & self.features:
            return False
        amounts = [part.amount for part in self.parts if part.features & features]
        shares = sum(
            a.bounds[0][1] if a.is_share else a.is_definite
            for a in amounts
            if not a.counts_exceptions
        )
        counted = sum(amount.number for amount in amounts if amount.bounds) + max(1, number)
        return shares < Fraction(1) and (self.number is None or counted <= self.number)

    def described(self, features: Features) -> list[Predicate]:
        """What "the rest" leaves out: the parts that were told apart in the same way, if any."""
        alike = [part for part in self.parts if part.features & features]
        return [part.description for part in alike or self.parts]


class Wholes:
    """Each is part of the one before it, and the first is everything."""

    def __init__(self) -> None:
        self.everything = Whole()
        self.has_unread_part = False  # then nobody knows what "the rest" leaves out
        self._open = [self.everything]
        self._recent: list[Whole] = []  # those of this sentence

    @property
    def latest(self) -> Whole:
        return self._open[-1]

    def all(self) -> list[Whole]:
        return [*self._open, *(whole.last for whole in self._open if whole.last)]

    def begin_sentence(self) -> None:
        self._recent = []

    def reset(self) -> None:
        del self._open[1:]

    def around(self, features: Features, number: int = 0, is_loose: bool = False) -> Whole:
        """The latest that something new is being said of. A loose phrase has no verb."""
        for whole in reversed(self._open):
            is_at_hand = whole.is_named or (is_loose and whole in self._recent)
            if is_loose and number and whole.last and whole.last.has_room(features, number):
                return whole.last  # "a square and two circles, one red and one blue"
            if is_at_hand and whole.has_room(features, number):
                return whole
        return self.everything

    def pointed_to(self, features: Features) -> Whole:
        """For "of them" and "of those"."""
        return next((w for w in reversed(self._open) if not features & w.features), self.everything)

    def just_named(self, features: Features, number: int) -> Whole:
        """In "three are blue, one circle and two squares", the circle is one of the three."""
        whole = self.around(features, number, is_loose=True)
        return whole if whole in self._recent and whole.features else self.everything

    def numbered(self, number: int, features: Features) -> Whole:
        """For "both" and "the three". One of this sentence may be so many without saying so."""
        wholes = [each for whole in reversed(self._open) for each in (whole, whole.last) if each]
        uncounted = (w for w in wholes if w in self._recent and w.number is None and w.kind)
        likely = [*(whole for whole in wholes if whole.number == number), *uncounted]
        return next((whole for whole in likely if not features & whole.features), self.everything)

    def of_kind(self, kind: list[Predicate]) -> Whole | None:
        return next((whole for whole in self._open if set(whole.kind) == set(kind)), None)

    def with_rest(self, features: Features) -> Whole:
        started = (w for w in reversed(self._open) if w.parts and w.has_room(features, 0))
        return next(started, self.everything)

    def open(self, whole: Whole, within: Whole) -> Whole:
        position = self._open.index(within) if within in self._open else 0
        self._open[position + 1 :] = [whole]
        self._recent.append(whole)
        return whole

    def add(self, part: Part, within: Whole) -> None:
        """It is described in the wholes around that one too, though not counted there."""
        within.parts = [*within.parts[-_MOST_PARTS:], part]
        for whole in self._open[: self._open.index(within)] if within in self._open else ():
            whole.parts = [*whole.parts[-_MOST_PARTS:], part._replace(amount=Amount())]


def features_in(phrase: Phrase, vocabulary: Vocabulary) -> Features:
    """Those that a phrase is going to speak of."""
    if phrase.kind in ("FEATURE", "KIND"):
        return frozenset([phrase.meaning])
    if phrase.kind in ("VALUE", "ADJECTIVE", "NOUN"):
        word = getattr(phrase.meaning, "head", phrase.meaning)
        return attributes_of([word], vocabulary)
    parts = phrase.parts if phrase.kind in _OWN else ()
    return frozenset([name for part in parts for name in features_in(part, vocabulary)])
