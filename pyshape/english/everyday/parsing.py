"""Chooses the parse of a sentence: the cheapest that makes sense and leaves no word idle."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.chart import Lattice, Parser, Stretch
from pyshape.english.everyday.discourse import Discourse
from pyshape.english.everyday.lattice import UNREAD, Tagged
from pyshape.english.everyday.layout import Span, Word
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.repairs import repairs
from pyshape.english.everyday.requests import without_remarks
from pyshape.english.everyday.words import Words, words_of

T = TypeVar("T")

MAX_WORDS = 200  # in one sentence

_AFTER_HYPHEN = {"NOUN", "THING", "VALUE", "ADJECTIVE", "LIKE_SUFFIX", "NEUTRAL", "AND", "TOWER"}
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
        runs = (phrase for phrase in self.parse.walk() if phrase.kind in UNREAD)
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
        words = _paraphrased(words, known.paraphrases)
        if not 0 < len(words) <= MAX_WORDS or parser.steps_left <= 0:
            return Parsed(words)
        tagged = Tagged([word.text for word in words], known, follows_box)
        return Parsed(words, tagged, *parser.cheapest(tagged, start))

    first = _corrected(parsed(_with_compounds(words, discourse.text, known)), known, parsed)
    if not (known.remarks or known.plainer):
        return _interpreted(first, discourse, parser, interpret, start)
    # A sentence that is not read whole is tried without its remarks, and then in plainer words.
    kept, remarks = without_remarks(first.words, known)
    left_out = (*first.corrections, *(Correction(span, "") for span in remarks))
    restore = discourse.checkpoint()

    def attempts() -> Iterator[Parsed]:
        yield first
        plainer = _paraphrased(kept, known.plainer)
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
    meaning, idle = _with_idle_words(parse, meaning_of, discourse)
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
        parse, (meaning, idle) = other, _with_idle_words(other, meaning_of, discourse)
    again = partial(meaning_of, _left_unread(first.parse, idle_at_first))
    return Interpreted(first, again(), again, tuple(first_faults))


def _left_unread(parse: Phrase, faults: list[Phrase]) -> Phrase:
    """With each part that holds one of the faults as a run of unread words."""

    def mended(part: Phrase) -> Phrase:
        if not any(part.start <= each.start < part.end for each in faults):
            return part
        return Phrase("aside", part.start, part.end, (part,))

    return parse._replace(parts=tuple(map(mended, parse.parts)))


# ---- Every word does work ----

_END = Phrase("", 0, 0)
_FLAGS = (
    "NOT",
    "NEITHER",
    "ONLY",
    "AND_NO_MORE",
    "OTHER",
    "REMAINDER",
    "ALL_BUT",
    "WHOLLY",
    "PARTLY",
)
_COUNTERS = ("NUMBER", "ORDINAL")
# Before these, the word adds nothing: "only two" is "two", and "completely red" is "red".
_REDUNDANT_BEFORE = {
    "ONLY": ("NUMBER", "FRACTION", "QUANTIFIER", "COMPARATOR", "ABOUT"),
    "WHOLLY": ("VALUE", "ADJECTIVE", "COLLECTIVE", "LYING", "EMPTY"),
    "PARTLY": ("RELATION", "VERB", "INTRANSITIVE", "PLACE", "COLLECTIVE"),
}
_REDUNDANT_AFTER = {("THE", "ONLY")}


def _with_idle_words(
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


def _with_compounds(words: list[Word], text: str, known: Words) -> list[Word]:
    """A "pentagon-free" picture has none, and what is "red-adjacent" may not be red."""
    joined = words[:1]
    for word in words[1:]:
        last = joined[-1]
        if text[last.span.end : word.span.start] != "-":
            joined.append(word)
            continue
        is_compound = not {"NOUN", "VALUE"}.isdisjoint(known.classes([last.text]))
        is_read = known.classes([last.text, word.text]) or not _AFTER_HYPHEN.isdisjoint(
            known.classes([word.text])
        )
        if not is_compound or is_read:
            joined.append(word)
        elif word.text == "free":
            joined[-1:] = [word, word._replace(text="of"), last]
        else:
            joined[-1] = Word(f"{last.text}-{word.text}", Span(last.span.start, word.span.end))
    return joined


def _paraphrased(words: list[Word], meanings: dict[tuple[str, ...], list[str]]) -> list[Word]:
    """The longest phrase is replaced first, and what is put in is left as it is."""
    if not meanings or {written[0] for written in meanings}.isdisjoint(w.text for w in words):
        return words
    found, start, longest = [], 0, max(map(len, meanings))
    while start < len(words):
        for end in range(min(len(words), start + longest), start, -1):
            if (meant := meanings.get(tuple(word.text for word in words[start:end]))) is not None:
                span = Span(words[start].span.start, words[end - 1].span.end)
                found += [Word(text, span) for text in meant]
                break
        else:
            found.append(words[start])
            end = start + 1
        start = end
    return found
