"""Other ways to read a question that was typed carelessly, each one word away from it."""

from collections.abc import Iterator
from itertools import islice

from pyshape.english.everyday.layout import Span, Word
from pyshape.english.everyday.words import Words
from pyshape.errors import is_within

_MOST_REPAIRS = 12
_OFTEN_SWAPPED = {"is", "in", "it", "their"}
_OFTEN_LEFT_IN = {"is", "are", "the"}
_ASKING = {"what", "which", "where", "who", "how", "why", "when"}
_MEANT_AS_TYPED = {
    *("NOUN", "VALUE", "ADJECTIVE", "THING", "SIDE", "RELATION", "NUMBER", "QUANTIFIER", "ANY"),
    *("NOT", "OR", "AND", "MORE"),
}


def repairs(words: list[Word], known: Words) -> Iterator[tuple[list[Word], Span, str]]:
    """The words, with the place of the one that is changed and what it becomes."""
    changes = islice(_changes([word.text for word in words], known), _MOST_REPAIRS)
    for at, meant in changes:
        span = words[at].span
        mended = [Word(text, span) for text in meant.split()]
        yield [*words[:at], *mended, *words[at + 1 :]], span, meant


def _changes(texts: list[str], known: Words) -> Iterator[tuple[int, str]]:
    """The likeliest first: a doubled or lost word, a lost "s", a slip, and a stray word."""
    yield from ((at, "") for at in range(1, len(texts)) if texts[at] == texts[at - 1])
    if texts[:1] == ["the"] and {"is", "are"}.isdisjoint(texts):
        yield 0, "is the"
    for at, text in enumerate(texts):
        is_singular = not {"NOUN", "THING"}.isdisjoint(known.classes([f"{text}s"]))
        yield from [(at, f"{text}s")] if is_singular and "are" in texts else ()
    doubtful = [
        (at, text)
        for at, text in enumerate(texts)
        if text not in known.reversing | _ASKING
        and _MEANT_AS_TYPED.isdisjoint(known.classes([text]))
    ]
    for at, text in sorted(doubtful, key=lambda each: each[1] in known.common):
        if text not in known.common or text in _OFTEN_SWAPPED:
            others = (each for each in known.common if each not in (text, *known.reversing))
            near = (each for each in others if is_within(text, each, 1))
            yield from ((at, each) for each in near)
    yield from ((at, "") for at, text in doubtful if at and text in _OFTEN_LEFT_IN)
