"""Chooses the parse of a sentence: the cheapest that makes sense and leaves no word idle."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.chart import Lattice, Parser, Stretch
from pyshape.english.everyday.discourse import Discourse
from pyshape.english.everyday.idle_words import with_idle_words
from pyshape.english.everyday.lattice import UNREAD, Tagged
from pyshape.english.everyday.layout import Span, Word
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.repairs import repairs
from pyshape.english.everyday.requests import without_remarks
from pyshape.english.everyday.rewording import paraphrased, with_compounds
from pyshape.english.everyday.words import Words, words_of

T = TypeVar("T")

MAX_WORDS = 200  # in one sentence

_MOST_RETRIES = 3
_DEARER = 30  # how much more a later parse may cost; beyond that it is a wild guess


class Correction(NamedTuple):
    span: Span
    meant: str  # "" for a remark that is left out


class Parsed(NamedTuple):
    words: list[Word]
    tagged: Tagged | None = None
    cost: float = math.inf
    parse: Phrase | None = None
    corrections: tuple[Correction, ...] = ()

    @property
    def lattice(self) -> Lattice:
        return self.tagged.lattice if self.tagged else []

    def span(self, phrase: Phrase) -> Span:
        spans = [word.span for word in self.words[phrase.start : phrase.end]] or [Span(0, 0)]
        starts, ends = zip(*spans, strict=True)
        return Span(min(starts), max(ends))

    def unread(self) -> set[Span]:
        if self.parse is None:
            return {word.span for word in self.words}
        runs = [phrase for phrase in self.parse.walk() if phrase.kind in UNREAD]
        return {word.span for run in runs for word in self.words[run.start : run.end]}


class Interpreted(NamedTuple, Generic[T]):
    parsed: Parsed
    meaning: T | None  # None if there is none
    again: Callable[[], T | None] = lambda: None  # interprets the same parse from the start
    faults: tuple[Phrase, ...] = ()  # the phrases that made no sense, or had an idle word


def read_words(
    words: list[Word],
    discourse: Discourse,
    parser: Parser,
    interpret: Callable[[Phrase], T],
    start: str = "sentence",
) -> Interpreted[T]:
    """Begins a sentence of the discourse, and leaves it as `interpret` does for the chosen parse.

    `interpret` may raise Unreadable. It runs several times, and its results are compared.
    """
    known = words_of(discourse.vocabulary)
    follows_box = any(map(discourse.is_container, discourse.things))

    def parsed(words: list[Word]) -> Parsed:
        words = paraphrased(words, known.paraphrases)
        if not 0 < len(words) <= MAX_WORDS or parser.steps_left <= 0:
            return Parsed(words)
        tagged = Tagged([word.text for word in words], known, follows_box)
        return Parsed(words, tagged, *parser.cheapest(tagged, start))

    first = _corrected(parsed(with_compounds(words, discourse.text, known)), known, parsed)
    if not (known.remarks or known.plainer):
        return _interpreted(first, discourse, parser, interpret, start)
    # A sentence that is not read whole is tried without its remarks, and then in plainer words.
    kept, remarks = without_remarks(first.words, known)
    left_out = (*first.corrections, *(Correction(span, "") for span in remarks))
    restore = discourse.checkpoint()

    def attempts() -> Iterator[Parsed]:
        yield first
        plainer = paraphrased(kept, known.plainer)
        for simpler in (each for each in (kept, plainer)[kept == plainer :] if each != first.words):
            yield parsed(simpler)._replace(corrections=left_out)
        if discourse.is_asking and discourse.vocabulary.habits.typing == "careless":
            for mended, span, meant in repairs(plainer, known):
                yield parsed(mended)._replace(corrections=(*left_out, Correction(span, meant)))

    for tried in attempts():
        found = _interpreted(tried, discourse, parser, interpret, start)
        is_whole = found.meaning is not None and not (discourse.unread or found.faults)
        if is_whole or not tried.words:
            return found
        restore()
    return _interpreted(first, discourse, parser, interpret, start)


def _interpreted(
    first: Parsed,
    discourse: Discourse,
    parser: Parser,
    interpret: Callable[[Phrase], T],
    start: str,
) -> Interpreted[T]:
    """By the first parse, or by a later one where that makes no sense."""
    text = discourse.text  # if `quote` held the discourse, only the collector could free them
    discourse.begin_sentence(lambda phrase: first.span(phrase).of(text))
    if first.parse is None or first.tagged is None:
        return Interpreted(first, None)
    restore, is_untouched = discourse.checkpoint(), True

    def meaning_of(parse: Phrase) -> T | None:
        nonlocal is_untouched
        if not is_untouched:
            restore()
        is_untouched = False
        try:
            return interpret(parse)
        except Unreadable:
            discourse.unread.append(parse)
            return None

    parse, ruled_out, first_faults = first.parse, set[Stretch](), list[Phrase]()
    meaning, idle = with_idle_words(parse, meaning_of, discourse)
    idle_at_first = idle
    for retries_left in range(_MOST_RETRIES, -1, -1):
        faults = [*idle, *discourse.misparsed]
        if not faults:
            return Interpreted(first._replace(parse=parse), meaning, partial(meaning_of, parse))
        first_faults = first_faults or faults
        if not retries_left:
            break
        ruled_out |= {(each.kind, each.start, each.end) for each in faults}
        cost, other = parser.cheapest(first.tagged, start, ruled_out)
        if other is None or cost > first.cost + _DEARER:
            break
        parse, (meaning, idle) = other, with_idle_words(other, meaning_of, discourse)
    again = partial(meaning_of, _left_unread(first.parse, idle_at_first))
    return Interpreted(first, again(), again, tuple(first_faults))


def _left_unread(parse: Phrase, faults: list[Phrase]) -> Phrase:
    """With each part that holds one of the faults as a run of unread words."""

    def mended(part: Phrase) -> Phrase:
        if not any(part.start <= each.start < part.end for each in faults):
            return part
        return Phrase("aside", part.start, part.end, (part,))

    return parse._replace(parts=tuple(map(mended, parse.parts)))


# ---- Slips ----


def _corrected(as_typed: Parsed, known: Words, parsed: Callable[[list[Word]], Parsed]) -> Parsed:
    """With the likely slips corrected, if that gives a cheaper parse."""
    words = as_typed.words
    unread = as_typed.unread() if as_typed.lattice else set()
    slips = {
        word.span: meant
        for word in words
        if word.span in unread and (meant := known.correction(word.text))
    }
    if as_typed.tagged and "then" in as_typed.tagged.words:
        slips |= dict.fromkeys(_then_for_than(words, as_typed.lattice), "than")
    if not slips:
        return as_typed
    mended = [
        Word(text, word.span) for word in words for text in slips.get(word.span, word.text).split()
    ]
    corrected = parsed(mended)
    if corrected.cost >= as_typed.cost:
        return as_typed
    still_unread = corrected.unread()
    made = (Correction(span, meant) for span, meant in slips.items() if span not in still_unread)
    return corrected._replace(corrections=tuple(made))


def _then_for_than(words: list[Word], lattice: Lattice) -> Iterator[Span]:
    """Each "then" that stands where a comparison still lacks its "than"."""
    is_open = False
    for word, kinds in zip(words, lattice, strict=False):
        if word.text == "if":
            return
        if word.text == "then" and is_open:
            yield word.span
        is_closed = word.text in ("than", "then") or not {"COMMA", "COLON", "AND"}.isdisjoint(kinds)
        is_open = "MORE" in kinds or "COMPARATIVE" in kinds or (is_open and not is_closed)
