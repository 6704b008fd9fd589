"""What the words of a text suggest for a drawing, although its logic does not require it."""

import re
from typing import NamedTuple

from pyshape import logic
from pyshape.scene.vocabulary import Vocabulary

# The logic has "some", "several" and "many" as at least 1, 2 and 3, so only words tell them apart.
_STATING = {
    1: {"one", "1", "single", "each", "every", "either", "both", "corners", "sides"},
    2: {"two", "2", "couple", "pair", "both", "twice"},
    3: {"three", "3", "trio"},
}
_HINTING = {
    1: {"some"},
    2: {"several", "few", "multiple", "handful", "various", "number"},
    3: {"many", "lot", "lots", "plenty", "numerous", "loads"},
}
_OPEN_NOUN = re.compile(r"shape|object|thing|item|figure|element|form|piece|other", re.IGNORECASE)


class Hints(NamedTuple):
    unstated: frozenset[int] = frozenset()  # the small numbers that the text does not name
    hinted: frozenset[int] = frozenset()  # those for which it has a vague word
    plurals: frozenset[logic.Predicate] = frozenset()  # its nouns that are never singular
    has_open_noun: bool = True  # whether a word such as "shape" may bring in a thing of any kind

    def is_vague(self, count: logic.Count) -> bool:
        """Whether a word such as "several" is behind it, or a bare plural."""
        if count.comparator != "at_least" or count.number not in self.unstated:
            return False
        is_plural = count.number < 3 and not self.plurals.isdisjoint(count.subject.walk())
        return is_plural or count.number in self.hinted


NO_HINTS = Hints()


def hints_in(text: str, vocabulary: Vocabulary) -> Hints:
    said = set(re.findall(r"\w+", text.lower()))
    unstated = frozenset(number for number, own in _STATING.items() if said.isdisjoint(own))
    hinted = frozenset(number for number, own in _HINTING.items() if said & own)
    plurals = (
        logic.Attribute(name)
        for name, word in vocabulary.words.items()
        if 1 in unstated and said.intersection(word.plurals) and said.isdisjoint(word.phrases)
    )
    return Hints(unstated, hinted, frozenset(plurals), bool(_OPEN_NOUN.search(text)))
