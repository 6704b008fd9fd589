"""From a text to what each of its sentences states, and what was left unread."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from pyshape import logic
from pyshape.english.everyday.chart import Lattice, Parser
from pyshape.english.everyday.clauses import read_sentence
from pyshape.english.everyday.discourse import Discourse, latest
from pyshape.english.everyday.lattice import RUNS, UNREAD, lattice_of
from pyshape.english.everyday.layout import Piece, Span, Word, pieces, words_in
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.words import Words, words_of
from pyshape.english.nouns import conjuncts, with_clauses
from pyshape.english.parser import (
    MAX_LENGTH,
    controlled_tree,
    is_doubtful,
    require_length,
    require_small,
)
from pyshape.errors import CaptionError
from pyshape.scene.vocabulary import Vocabulary

MAX_WORDS = 200  # in one sentence

_MOST_PAST_THE_LIMIT = 100  # a text that is too long may still be so many controlled sentences
_OF_NO_THING = ("copula", "LYING", "backdrop")  # "are set against black"
_BINDS_NAME = re.compile(r"\bfor (every|each|all) [^,]* [xyzuvw],|\b[xyzuvw] such that\b", re.I)


class Statement(NamedTuple):
    sentence: logic.Sentence
    span: Span
    subject: Span | None = None  # the words that name its subject
    sources: tuple[tuple[logic.Predicate, Span], ...] = ()  # and those that its parts came from
    given: frozenset[logic.Predicate] = frozenset()  # its parts that other statements make
    is_implied: bool = False  # by another statement of the sentence


class Correction(NamedTuple):
    span: Span
    meant: str


class ReadSentence(NamedTuple):
    span: Span
    statements: tuple[Statement, ...] = ()
    unread: tuple[Span, ...] = ()
    corrections: tuple[Correction, ...] = ()
    is_heading: bool = False


def read_text(text: str, vocabulary: Vocabulary) -> list[ReadSentence]:
    """Sentences of the controlled language keep their trees, unless they lean on earlier ones."""
    is_long = len(text) > MAX_LENGTH
    found = list(islice(pieces(text), _MOST_PAST_THE_LIMIT + 1 if is_long else None))
    roots = [_controlled(piece.span.of(text), vocabulary) for piece in found]
    written = [
        ReadSentence(piece.span, (Statement(root, piece.span),) if root else ())
        for piece, root in zip(found, roots, strict=True)
    ]
    if is_long and all(roots) and len(found) <= _MOST_PAST_THE_LIMIT:
        return written
    require_length(text)
    doubted = [
        not root or piece.is_item or is_doubtful(piece.span.of(text), root, vocabulary)
        for piece, root in zip(found, roots, strict=True)
    ]
    if not any(doubted) and not any(map(_is_definite, written[1:])):
        return written
    reader, sentences = _Reader(text, vocabulary), []
    for piece, as_written, is_doubted in zip(found, written, doubted, strict=True):
        sentence = reader.sentence(piece)._replace(is_heading=piece.is_heading)
        if sentence.unread and _BINDS_NAME.search(piece.span.of(text)):  # its x is no cross
            sentence = ReadSentence(piece.span, unread=(piece.span,))
        is_whole = sentence.statements and not sentence.unread
        # Brackets that group a controlled sentence would be read as an aside.
        leans = reader.refers_back and "(" not in piece.span.of(text)
        is_kept = as_written.statements and not (is_whole and (is_doubted or leans))
        sentences.append(as_written if is_kept and not reader.is_in_doubted_list else sentence)
    return sentences


def _controlled(text: str, vocabulary: Vocabulary) -> logic.Sentence | None:
    with suppress(CaptionError):
        return controlled_tree(text, vocabulary)
    return None


def _is_definite(sentence: ReadSentence) -> bool:
    nodes = sentence.statements[0].sentence.walk()
    return any(isinstance(node, logic.Unique | logic.Each) for node in nodes)


class _Reader:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._text, self._words = text, words_of(vocabulary)
        self._discourse = Discourse(vocabulary)
        self._parser, self._is_in_list, self._list_is_doubted = Parser(), False, False

    @property
    def refers_back(self) -> bool:
        return self._discourse.refers_back

    @property
    def is_in_doubted_list(self) -> bool:
        return self._is_in_list and self._list_is_doubted

    def sentence(self, piece: Piece) -> ReadSentence:
        words = _paraphrased(words_in(self._text, piece.span), self._words)
        continues_list, self._is_in_list = self._is_in_list and piece.is_item, piece.is_item
        read = self._read(piece, words, continues_list)
        is_unread = read.unread and not read.statements
        if (
            is_unread
            and piece.is_heading
            and self._words.preamble.issuperset(word.text for word in words)
        ):
            read, is_unread = ReadSentence(piece.span), False
        if not piece.is_item:  # what is listed under "there are no:" or "it needs:" is not there
            is_lead_in = any(word.text == ":" for word in words[-1:])
            self._list_is_doubted = piece.is_heading and (
                bool(is_unread and is_lead_in)
                or any(word.text in self._words.reversing for word in words)
            )
        return read

    def _read(self, piece: Piece, typed: list[Word], continues_list: bool) -> ReadSentence:
        discourse = self._discourse
        words, lattice, _, parse, corrections = _best_parsed(typed, self._words, self._parser)

        def span(phrase: Phrase) -> Span:
            if not phrase.end:  # it was in an earlier sentence
                return piece.span
            return Span(words[phrase.start].span.start, words[phrase.end - 1].span.end)

        discourse.begin_sentence(lambda phrase: span(phrase).of(self._text))
        if parse is None or self.is_in_doubted_list or _has_apposition(parse) or _runs_on(parse):
            discourse.subjects = []
            if not piece.is_heading:
                discourse.lose_track()
            return ReadSentence(piece.span, unread=(piece.span,))
        read_sentence(discourse, parse, piece.is_item or piece.is_heading, continues_list)
        statements, dropped = list[Statement](), list[Phrase]()
        runs = [each for each in discourse.unread if each.holds(*RUNS)]
        # An exception that was not read may undo anything but that things are there.
        has_exception = any(
            "EXCEPT" in lattice[at]
            for each in discourse.unread
            for at in range(each.start, each.end)
        )
        # What is said of boxes may reach to the end of the sentence.
        has_exception |= bool(runs) and parse.holds("boxes")
        afterthoughts = [
            *runs,
            *discourse.left_out(each.sentence for each in discourse.stated),
            *(each for each in discourse.unread if each.kind == "companion"),
        ]
        for sentence, phrase, given, about, _, is_implied in latest(discourse.stated):
            if not _is_small(sentence) or (has_exception and not _is_positive(sentence)):
                dropped.append(phrase)
                continue
            if later := [each for each in afterthoughts if each.start > phrase.start]:
                sentence = _with_exemption(sentence, logic.Unread(discourse.quote(later[0])))
            subject = span(about.phrase) if about and about.phrase.end else None
            sources = (
                tuple((part, span(each)) for part, each in about.sources.items()) if about else ()
            )
            statements.append(
                Statement(sentence, span(phrase), subject, sources, given, is_implied)
            )
        # A run of words may be a clause of its own, even where it was taken for a modifier.
        clauses = [*dropped, *runs, *discourse.left_out(each.sentence for each in statements)]
        if statements:
            statements += [
                Statement(logic.UnreadClause(at.of(self._text)), at)
                for at in _merged(map(span, clauses))
            ]
        unread = _merged(map(span, discourse.unread + dropped))
        return ReadSentence(piece.span, tuple(statements), tuple(unread), corrections)


def _runs_on(sentence: Phrase) -> bool:
    """Only notes without verbs leave out their commas: "all are red bar one" is no list."""
    return any(
        first.has("predicate") and first.holds("copula") and second.has("fragment")
        for first, second in pairwise(sentence.parts)
        if second.kind == "run_on"
    )


def _has_apposition(sentence: Phrase) -> bool:
    """As "Alice, a doctor, likes Bob" has, which parses as a list of two things and a verb."""
    names = {part.end: part.start for part in sentence.walk() if part.kind == "PROPER"}
    stops = {part.end: part.kind for part in sentence.walk() if part.kind in ("COMMA", "COLON")}
    lists = [each for part in sentence.all("fragment", "presence") for each in part.all("subjects")]
    for last in (each.all("phrase")[-1] for each in lists):
        stop, is_name = stops.get(last.start), names.get(last.end) == last.start
        follows_name = last.start - 1 in names
        if (stop and follows_name and not is_name) or (
            stop == "COMMA" and is_name and not follows_name
        ):
            return True
    has_verb = any(each.has("predicate") for each in sentence.all("continuation"))
    is_several = sum(len(each.all("phrase")) for each in lists) > 1
    if names and (sentence.has("run_on") or (has_verb and is_several)):
        return True
    # "The biggest shape, a square, is red", and "... is left of the biggest shape, a square".
    verbs = (each.parts[0] for each in sentence.all("continuation"))
    before_verb = {
        verb.start - 1
        for verb in verbs
        if verb.kind == "predicate" and any(part.kind not in _OF_NO_THING for part in verb.parts)
    }
    subjects = [each for part in sentence.all("fragment") for each in part.all("subjects")]
    if any(each.has("COMMA") and each.end in before_verb for each in subjects):
        return True
    nouns = [part for part in sentence.walk() if part.kind == "noun"]
    return any(
        first.has("THE")
        and second.has("A")
        and second.end == sentence.end
        and stops.get(second.start) == "COMMA"
        and first.end + 1 == second.start
        for first, second in pairwise(nouns)
    )


def _is_positive(sentence: logic.Sentence) -> bool:
    """Whether it only says that there are such things, which no exception can undo."""
    is_least = isinstance(sentence, logic.Count) and sentence.comparator == "at_least"
    return is_least or isinstance(sentence, logic.Existential | logic.Background)


def _with_exemption(sentence: logic.Sentence, unread: logic.Unread) -> logic.Sentence:
    """Unread words after "all" or "no" may exempt any thing: "all are red, bar the odd one"."""
    match sentence:
        case logic.Count(number=0) if unread in conjuncts(sentence.subject):
            return sentence
        case logic.Count(number=0) | logic.Ratio(numerator=1, denominator=1) | logic.Each():
            return replace(sentence, subject=with_clauses(sentence.subject, (unread,)))
    return sentence


def _paraphrased(words: list[Word], known: Words) -> list[Word]:
    """The longest phrase is replaced first, and what is put in is left as it is."""
    found, start, longest = [], 0, max(map(len, known.paraphrases), default=0)
    while start < len(words):
        for end in range(min(len(words), start + longest), start, -1):
            if meant := known.paraphrases.get(tuple(word.text for word in words[start:end])):
                span = Span(words[start].span.start, words[end - 1].span.end)
                found += [Word(text, span) for text in meant]
                break
        else:
            found.append(words[start])
            end = start + 1
        start = end
    return found


def _is_small(sentence: logic.Sentence) -> bool:
    try:
        require_small(sentence)
    except CaptionError:
        return False
    return True


class _Parsed(NamedTuple):
    words: list[Word]
    lattice: Lattice
    cost: float
    parse: Phrase | None
    corrections: tuple[Correction, ...] = ()

    def unread(self) -> set[Span]:
        if self.parse is None:
            return {word.span for word in self.words}
        runs = (phrase for phrase in self.parse.walk() if phrase.kind in UNREAD)
        return {word.span for run in runs for word in self.words[run.start : run.end]}


def _parsed(words: list[Word], known: Words, parser: Parser) -> _Parsed:
    if not 0 < len(words) <= MAX_WORDS or parser.steps_left <= 0:
        return _Parsed(words, [], math.inf, None)
    texts = [word.text for word in words]
    lattice = lattice_of(texts, known)
    return _Parsed(words, lattice, *parser.cheapest(texts, lattice))


def _best_parsed(words: list[Word], known: Words, parser: Parser) -> _Parsed:
    """With the likely slips corrected, if that gives a cheaper parse."""
    as_typed = _parsed(words, known, parser)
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
    corrected = _parsed(_paraphrased(mended, known), known, parser)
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


def _merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that touch or overlap as one."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end + 1:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged
