"""From a text to what each of its sentences states, and what was left unread."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.chart import RUNS, Parser
from pyshape.english.everyday.clauses import read_sentence
from pyshape.english.everyday.discourse import Discourse, Stated, conjunction
from pyshape.english.everyday.layout import Piece, Span, Word, pieces, words_in
from pyshape.english.everyday.open_nouns import OpenSentence
from pyshape.english.everyday.parsing import Correction, Parsed, read_words
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.retractions import retraction_in
from pyshape.english.everyday.suspect_parses import has_apposition, runs_on
from pyshape.english.everyday.tables import row_words
from pyshape.english.everyday.unread import asserted, is_positive
from pyshape.english.everyday.words import Words, words_of
from pyshape.english.parser import (
    MAX_LENGTH,
    controlled_tree,
    is_doubtful,
    require_length,
)
from pyshape.errors import CaptionError
from pyshape.scene.vocabulary import Vocabulary

_MOST_PAST_THE_LIMIT = 100  # a text that is too long may still be so many controlled sentences
_MOST_GUESSES = 3
_BINDS_NAME = re.compile(r"\bfor (every|each|all) [^,]* [xyzuvw],|\b[xyzuvw] such that\b", re.I)


class Statement(NamedTuple):
    sentence: logic.Sentence
    span: Span
    subject: Span | None = None  # the words that name its subject
    sources: tuple[tuple[logic.Predicate, Span], ...] = ()  # and those that its parts came from
    given: frozenset[logic.Predicate] = frozenset()  # its parts that other statements make
    is_implied: bool = False  # by another statement of the sentence


class Recalled(NamedTuple):
    """A thing from an earlier sentence."""

    words: frozenset[logic.Predicate]  # its noun and its values
    said_again: frozenset[logic.Predicate]


class ReadSentence(NamedTuple):
    span: Span
    statements: tuple[Statement, ...] = ()
    unread: tuple[Span, ...] = ()
    corrections: tuple[Correction, ...] = ()
    is_heading: bool = False
    recalled: tuple[Recalled, ...] = ()


def read_text(text: str, vocabulary: Vocabulary) -> list[ReadSentence]:
    """Sentences of the controlled language keep their trees, unless they lean on earlier ones."""
    is_long = len(text) > MAX_LENGTH
    found = list(islice(pieces(text), _MOST_PAST_THE_LIMIT + 1 if is_long else None))
    found = found if is_long else list(_with_lists(text, found, vocabulary))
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
    reader, sentences = _Reader(text, vocabulary, Parser()), []
    for piece, as_written, is_doubted in zip(found, written, doubted, strict=True):
        sentence = reader.sentence(piece)._replace(is_heading=piece.is_heading)
        if sentence.unread and _BINDS_NAME.search(piece.span.of(text)):  # its x is no cross
            sentence = ReadSentence(piece.span, unread=(piece.span,))
        is_whole = sentence.statements and not sentence.unread
        # Brackets that group a controlled sentence would be read as an aside.
        leans = reader.refers_back and "(" not in piece.span.of(text)
        is_kept = as_written.statements and not (is_whole and (is_doubted or leans))
        sentences.append(as_written if is_kept and not reader.is_doubted else sentence)
    return _without_retracted(text, sentences)


def _without_retracted(text: str, sentences: list[ReadSentence]) -> list[ReadSentence]:
    """A correction leaves its sentence unread, and the one before if that is what it is about."""
    doubted = set()
    for at, (span, statements, *_) in enumerate(sentences):
        if (start := retraction_in(span.of(text))) is not None:
            is_opening = not any(each.span.end <= span.start + start for each in statements)
            doubted |= {at, at - 1} if is_opening else {at}
    return [
        ReadSentence(each.span, unread=(each.span,)) if at in doubted else each
        for at, each in enumerate(sentences)
    ]


def _with_lists(text: str, found: list[Piece], vocabulary: Vocabulary) -> Iterator[Piece]:
    """A heading that says nothing alone may begin a sentence that its items end: "Left side"."""
    parser, at = Parser(), 0

    def is_read(piece: Piece) -> bool:
        return not _Reader(text, vocabulary, parser).sentence(piece).unread

    while at < len(found):
        heading, at = found[at], at + 1
        following = found[at:] if heading.is_heading else []
        items = list(takewhile(lambda p: p.is_item and not (p.header or p.is_heading), following))
        if items and not is_read(heading):
            spans = tuple(each.span for each in (heading, *items))
            whole = Piece(Span(spans[0].start, spans[-1].end), False, False, parts=spans)
            if is_read(whole):
                heading, at = whole, at + len(items)
        yield heading


def _words_of(text: str, piece: Piece, known: Words) -> list[Word]:
    if piece.header:
        return row_words(text, piece.span, piece.header, known)
    words: list[Word] = []
    for position, span in enumerate(piece.parts or [piece.span]):
        while position and words and words[-1].text in (":", ","):
            words.pop()
        joint = Word(":" if position == 1 else ",", Span(span.start, span.start))
        words += [joint] * bool(position) + words_in(text, span)
    return words


def _controlled(text: str, vocabulary: Vocabulary) -> logic.Sentence | None:
    with suppress(CaptionError):
        return controlled_tree(text, vocabulary)
    return None


def _is_definite(sentence: ReadSentence) -> bool:
    nodes = sentence.statements[0].sentence.walk()
    return any(isinstance(node, (logic.Unique, logic.Each, logic.Middle)) for node in nodes)


class _Reader:
    def __init__(self, text: str, vocabulary: Vocabulary, parser: Parser) -> None:
        self._text, self._words = text, words_of(vocabulary)
        self._discourse = Discourse(vocabulary, text)
        self._parser, self._is_in_list, self._list_is_doubted = parser, False, False
        self._is_under_denial = False

    @property
    def refers_back(self) -> bool:
        return self._discourse.refers_back

    @property
    def is_doubted(self) -> bool:
        """Whether the last sentence stands under a heading that may take it back."""
        return self._is_under_denial or (self._is_in_list and self._list_is_doubted)

    def sentence(self, piece: Piece) -> ReadSentence:
        words = _words_of(self._text, piece, self._words)
        self._is_under_denial &= not piece.is_heading
        continues_list, self._is_in_list = self._is_in_list and piece.is_item, piece.is_item
        read = self._read(piece, words, continues_list)
        is_unread = bool(read.unread) and not read.statements
        if (
            is_unread
            and piece.is_heading
            and self._words.preamble.issuperset(word.text for word in words)
        ):
            read, is_unread = ReadSentence(piece.span), False
        if not piece.is_item:  # what is listed under "there are no:" or "it needs:" is not there
            is_lead_in = any(word.text == ":" for word in words[-1:])
            is_reversing = any(word.text in self._words.reversing for word in words)
            self._list_is_doubted = piece.is_heading and (
                is_reversing or (is_lead_in and is_unread)
            )
            self._is_under_denial |= piece.is_heading and is_reversing and is_unread
        return read

    def _read(self, piece: Piece, words: list[Word], continues_list: bool) -> ReadSentence:
        discourse, guess = self._discourse, 0

        def interpret(parse: Phrase) -> list[logic.Sentence]:
            if self.is_doubted or has_apposition(parse) or runs_on(parse):
                raise Unreadable
            discourse.guess_taken = guess
            read_sentence(discourse, parse, piece.is_item or piece.is_heading, continues_list)
            return [each.sentence for each in discourse.stated]

        parsed, meaning, again, _ = read_words(words, discourse, self._parser, interpret)
        if parsed.corrections and not parsed.words:  # it is all one remark
            return ReadSentence(piece.span, corrections=parsed.corrections)
        if meaning is None:
            discourse.subjects = []
            if not piece.is_heading:
                discourse.lose_track()
            return self._with_things_named(ReadSentence(piece.span, unread=(piece.span,)), parsed)

        def span(phrase: Phrase) -> Span:
            is_here = phrase.end and not piece.header  # not in an earlier sentence, or moved
            return parsed.span(phrase) if is_here else piece.span

        guesses = []
        for guess in range(min(discourse.other_guesses, _MOST_GUESSES), 0, -1):  # noqa: B007
            guesses.append(asserted(discourse, parsed)[0] if again() else [])
        if guesses:
            guess = 0
            again()
        standing, dropped = asserted(discourse, parsed)
        standing = _hedged(standing, guesses)
        statements = []
        for sentence, phrase, given, about, _, is_implied in standing:
            subject = span(about.phrase) if about and about.phrase.end else None
            sources = tuple((p, span(each)) for p, each in about.sources.items()) if about else ()
            statements.append(
                Statement(sentence, span(phrase), subject, sources, given, is_implied)
            )
        # A run of words may be a clause of its own, even where it was taken for a modifier.
        runs = [each for each in discourse.unread if each.holds(*RUNS)]
        clauses = [*dropped, *runs, *discourse.left_out(each.sentence for each in statements)]
        if statements:
            statements += [
                Statement(logic.UnreadClause(at.of(self._text)), at)
                for at in _merged(map(span, clauses))
            ]
        unread = _merged(map(span, discourse.unread + dropped))
        leaves = parsed.parse.walk() if parsed.parse and discourse.recalled_words else ()
        said = {getattr(each.meaning, "head", each.meaning) for each in leaves}
        recalled = tuple(Recalled(words, words & said) for words in discourse.recalled_words)
        read = ReadSentence(
            piece.span, tuple(statements), tuple(unread), parsed.corrections, recalled=recalled
        )
        return self._with_things_named(read, parsed)

    def _with_things_named(self, read: ReadSentence, parsed: Parsed) -> ReadSentence:
        """Where nouns are open, unread words are undecided, and known things in them are there."""
        if not (self._discourse.vocabulary.is_open and read.unread and parsed.lattice):
            return read
        texts = [word.text for word in parsed.words]
        named = (
            ()
            if self.is_doubted
            else OpenSentence(texts, parsed.lattice, self._words).things_named()
        )
        placed = (Statement(sentence, parsed.span(phrase)) for phrase, sentence in named)
        found = [each for each in placed if any(at.holds(each.span) for at in read.unread)]
        statements = read.statements or [
            Statement(logic.UnreadClause(at.of(self._text)), at) for at in read.unread
        ]
        unread = _without(read.unread, [each.span for each in found], self._text)
        return read._replace(statements=(*statements, *found), unread=tuple(unread))


def _hedged(likeliest: list[Stated], guesses: list[list[Stated]]) -> list[Stated]:
    """A number that rests on a guess is false only if it is so on the other guesses too."""

    def at(stated: list[Stated], phrase: Phrase) -> list[logic.Sentence]:
        return [each.sentence for each in stated if each.phrase[1:3] == phrase[1:3]]

    hedged = []
    for stated in likeliest:
        found = (at(each, stated.phrase) for each in guesses)
        others = [conjunction(each) for each in found if each and stated.sentence not in each]
        if others and not is_positive(stated.sentence):
            either = logic.Connective(
                "readings",
                (
                    stated.sentence,
                    logic.Connective("or", (stated.sentence, *dict.fromkeys(others))),
                ),
            )
            stated = stated._replace(sentence=either)
        hedged.append(stated)
    return hedged


def _without(spans: Iterable[Span], holes: list[Span], text: str) -> Iterator[Span]:
    """The holes are in order."""
    for span in spans:
        edges = [edge for hole in holes if span.holds(hole) for edge in hole]
        for start, end in zip([span.start, *edges[1::2]], [*edges[::2], span.end], strict=True):
            if words := re.compile(r"\w(.*\w)?", re.DOTALL).search(text, start, end):
                yield Span(*words.span())


def _merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that touch or overlap as one."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end + 1:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged
