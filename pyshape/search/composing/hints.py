"""What the words of a text suggest for a drawing, although its logic does not require it."""

import re
from typing import NamedTuple, TypeVar

from pyshape import logic
from pyshape.scene.vocabulary import Vocabulary

T = TypeVar("T")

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
# Each holds unless the word is the user's own.
_FOR_DRAWING = (
    ("dot", r"\bdot(?=s?\b)", "circle"),  # who counts shapes may call any of them a dot
    ("tower", r"\btower(?= of\b(?!.*\b(block|box)))", "stack"),
    ("medium", r"\bmedium([- ]sized?)? (?!and\b|or\b)", ""),  # the size that is drawn anyway
    ("almost", r"\b(almost|nearly) (entirely|completely|fully) (?=hid|cover)", "mostly "),
    ("any", r",? (in |of |with )?(any|random) (colou?r|size)s?\b", ""),
)


class Hints(NamedTuple):
    unstated: frozenset[int] = frozenset()  # the small numbers that the text does not name
    hinted: frozenset[int] = frozenset()  # those for which it has a vague word
    plurals: frozenset[logic.Predicate] = frozenset()  # its nouns that are never singular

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
    return Hints(unstated, hinted, frozenset(plurals))


def as_for_drawing(text: T, vocabulary: Vocabulary) -> T | str:
    """The text with the words that mean something else, or nothing, in a request for a picture."""
    if not isinstance(text, str):
        return text
    for word, pattern, meant in _FOR_DRAWING:
        is_own = word in vocabulary.words and vocabulary.words[word].is_own
        text = text if is_own else re.sub(pattern, meant, text, flags=re.IGNORECASE)
    return text
