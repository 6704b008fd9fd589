"""Every word must do work: a parse is suspect if a word of logic can be changed to no effect."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from pyshape import logic
from pyshape.english.everyday.discourse import Discourse
from pyshape.english.everyday.phrases import Phrase

T = TypeVar("T")

_END = Phrase("", 0, 0)
_FLAGS = {
    *("NOT", "NEITHER", "ONLY", "AND_NO_MORE", "OTHER", "REMAINDER", "ALL_BUT", "WHOLLY", "PARTLY")
}
_COUNTERS = ("NUMBER", "ORDINAL")
# Before these, the word adds nothing: "only two" is "two", and "completely red" is "red".
_REDUNDANT_BEFORE = {
    "ONLY": ("NUMBER", "FRACTION", "QUANTIFIER", "COMPARATOR", "ABOUT"),
    "WHOLLY": ("VALUE", "ADJECTIVE", "COLLECTIVE", "LYING", "EMPTY"),
    "PARTLY": ("RELATION", "VERB", "INTRANSITIVE", "PLACE", "COLLECTIVE"),
}
_REDUNDANT_AFTER = {("THE", "ONLY")}


def with_idle_words(
    parse: Phrase, meaning_of: Callable[[Phrase], T | None], discourse: Discourse
) -> tuple[T | None, list[Phrase]]:
    """Its meaning, and the phrases with a word of logic that can be changed to no effect."""
    if (meaning := meaning_of(parse)) is None:
        return None, []
    excused = [*discourse.unread, *discourse.redundant]
    suspects = [
        word
        for word in _words_of_logic(parse)
        if not any(each.start <= word.start < each.end for each in excused)
        and not _is_stated_number(word, discourse)
    ]
    idle = [w for w in suspects if meaning_of(parse.replaced(w, _changed(w))) == meaning]
    holders = [p for word in idle for p in parse.walk() if any(word is each for each in p.parts)]
    return meaning_of(parse) if suspects else meaning, holders  # the trials changed the discourse


def _is_stated_number(word: Phrase, discourse: Discourse) -> bool:
    """Whether it is the number of a thing that is stated to be so many. That needs no trial."""
    return word.kind == "NUMBER" and any(
        isinstance(each.sentence, logic.Count)
        and each.sentence.number == word.meaning
        and each.about
        and [amount.parts for amount in each.about.phrase.all("amount")] == [(word,)]
        for each in discourse.stated
    )


def _changed(word: Phrase) -> Phrase:
    if word.kind in _COUNTERS:
        return word._replace(meaning=word.meaning + 1)
    return word._replace(kind="ADVERB", parts=())


def _words_of_logic(parse: Phrase) -> Iterator[Phrase]:
    parts = parse.walk()
    yield from [part for part in parts if part.kind == "counted_from"]
    words = [_END, *[part for part in parts if not part.parts], _END]
    for at, word in enumerate(words):
        if word.kind in _FLAGS or word.kind in _COUNTERS:
            is_redundant = words[at + 1].kind in _REDUNDANT_BEFORE.get(word.kind, ())
            if not is_redundant and (words[at - 1].kind, word.kind) not in _REDUNDANT_AFTER:
                yield word
