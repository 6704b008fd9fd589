"""A second try at a sentence of a request: without its remarks, and in plainer words."""

from collections.abc import Iterator
from itertools import pairwise

from pyshape.english.everyday.layout import Span, Word
from pyshape.english.everyday.words import Words

_PAUSES = (",", ":", "(", ")", "\u2014")
_OF_THE_PICTURE = {"NOUN", "VALUE", "ADJECTIVE", "SIDE", "COMPARATIVE", "SUPERLATIVE", "FIGURE"}
_OF_THE_PICTURE |= {"LINED_UP", "LINES", "ARRANGED", "COLLECTIVE", "EACH_CORNER"}
_COUNTING = {"NUMBER", "QUANTIFIER", "FRACTION", "A"}


def without_remarks(words: list[Word], known: Words) -> tuple[list[Word], list[Span]]:
    """The other words, and where the remarks were: "for our counting lesson"."""
    kept, remarks = list[Word](), list[Span]()
    for clause in _clauses(words):
        texts = [word.text for word in clause]
        starts = (at for at in range(len(texts)) if _is_remark(texts[at:], known))
        start = next(starts, len(texts))
        if clause[start:]:
            remarks.append(Span(clause[start].span.start, clause[-1].span.end))
        kept += clause[:start]
    while kept and kept[0].text in _PAUSES:
        del kept[0]
    return kept, remarks


def _clauses(words: list[Word]) -> Iterator[list[Word]]:
    """Each pause is one by itself."""
    cuts = {at + side for at, word in enumerate(words) if word.text in _PAUSES for side in (0, 1)}
    return (words[start:end] for start, end in pairwise(sorted({0, *cuts, len(words)})))


def _is_remark(texts: list[str], known: Words) -> bool:
    if not any(texts[: len(opener)] == opener for opener in known.remarks):
        return False
    stretches = ((start, start + size) for start in range(len(texts)) for size in (1, 2, 3))
    kinds = {kind for start, end in stretches for kind in known.classes(texts[start:end])}
    counts_things = "THING" in kinds and not kinds.isdisjoint(_COUNTING)
    is_harmless = known.reversing.isdisjoint(texts) and kinds.isdisjoint(_OF_THE_PICTURE)
    return is_harmless and not counts_things
