"""Reads a question, and any statements before it, with the everyday grammar."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from pyshape.asking.question import Question
from pyshape.engine.explaining.naming import joined
from pyshape.english.everyday.asked import yes_or_no
from pyshape.english.everyday.chart import Parser
from pyshape.english.everyday.clauses import read_sentence
from pyshape.english.everyday.constructions.questions import question
from pyshape.english.everyday.discourse import Discourse, conjunction, latest
from pyshape.english.everyday.layout import Span, Word, pieces, words_in
from pyshape.english.everyday.parsing import Correction, Interpreted, read_words
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.words import words_of
from pyshape.english.lexicon import tables
from pyshape.english.mistakes import error_at
from pyshape.english.parser import controlled_tree, is_doubtful
from pyshape.errors import CaptionError, nearest
from pyshape.files import warn
from pyshape.logic import Sentence, UnreadClause
from pyshape.scene.vocabulary import Vocabulary

_MAX_WORDS, _MAX_LENGTH = 80, 1000
_INSTRUCTING = {"answer", "reply", "respond", "yes", "true"}  # as in "Yes or no?"
_SUPPOSING = {"suppose", "imagine", "pretend", "remove", "take", "ignore"}
_IS_IT_TRUE = ["is", "it", "true", "that"]


@lru_cache(maxsize=16_384)
def read_question(text: str, vocabulary: Vocabulary) -> Question:
    """It raises a CaptionError if any word of the question is not understood."""
    *statements, last = _sentences(text)
    for reason, words in tables("everyday", vocabulary).get("unanswerable", {}).items():
        if any(word.text in words for sentence in (*statements, last) for word in sentence):
            return _unanswerable(text, reason)
    if not statements and (claim := _controlled(text, last, vocabulary)):
        return Question(**vars(yes_or_no(claim)))
    discourse, parser, premises = Discourse(vocabulary, text=text), Parser(), list[Sentence]()
    discourse.is_asking = True
    corrections = list[Correction]()
    for sentence in statements:
        read = read_words(sentence, discourse, parser, partial(_stated, discourse))
        corrections += read.parsed.corrections
        premises += _understood(read, discourse)
        discourse.take_as_known()
    if not last:
        raise _no_question(vocabulary)
    asking = read_words(last, discourse, parser, partial(question, discourse), "question")
    if vocabulary.is_open and (word := _unknown_word(asking, vocabulary)):
        return _unanswerable(text, f"no box tells anything of {word.text!r}")
    asked = _understood(asking, discourse)
    if premises:
        asked = replace(asked, premise=conjunction(filter(None, [*premises, asked.premise])))
    mended = [(span.of(text), meant) for span, meant in (*corrections, *asking.parsed.corrections)]
    return Question(**vars(asked), corrections=tuple(mended))


def _unanswerable(text: str, reason: str) -> Question:
    unknown = UnreadClause(text)
    return Question("unanswerable", unknown, premise=unknown, refusal=reason)


def _unknown_word(read: Interpreted[Any], vocabulary: Vocabulary) -> Word | None:
    known = words_of(vocabulary).known
    return next((w for w in read.parsed.words if w.text not in known and w.text.isalpha()), None)


def _sentences(text: str) -> list[list[Word]]:
    """The words of each, without question marks, and without a closing instruction."""
    if len(text) > _MAX_LENGTH or len(text.split()) > _MAX_WORDS:
        limit = f"{_MAX_WORDS} words and {_MAX_LENGTH:,} characters"
        raise CaptionError(f"the question is too long; the limit is {limit}")
    sentences = [words for piece in pieces(text) if (words := words_in(text, piece.span))]
    while sentences[1:] and _is_instruction(sentences[-1]):
        sentences.pop()
    if len(sentences) == 2 and _are_one_question(*sentences):
        first, second = sentences
        sentences = [[*first, Word(",", Span(first[-1].span.end, first[-1].span.end)), *second]]
    if any(word.text == "?" for words in sentences[:-1] for word in words):
        raise CaptionError("this is more than one question; ask one question at a time")
    return [[word for word in words if word.text != "?"] for words in sentences] or [[]]


def _are_one_question(first: list[Word], second: list[Word]) -> bool:
    """Such as "which ...; A or B", and "remove the cubes. How many things are left?"."""
    inner = {word.text for word in (*first[1:], *second[:-1])}
    is_choice = first[0].text in ("which", "what") and not inner & {"?", "what", "which", "how"}
    return is_choice or first[0].text in _SUPPOSING


def _is_instruction(words: list[Word]) -> bool:
    return next((word.text for word in words if word.text != "please"), "") in _INSTRUCTING


def _controlled(text: str, words: list[Word], vocabulary: Vocabulary) -> Sentence | None:
    """After "is it true that", as in a caption, the controlled language goes first."""
    opening, rest = words[: len(_IS_IT_TRUE)], words[len(_IS_IT_TRUE) :]
    if [word.text for word in opening] != _IS_IT_TRUE or not rest:
        return None
    caption = text[opening[-1].span.end : rest[-1].span.end].strip()
    with suppress(CaptionError):
        root = controlled_tree(caption, vocabulary)
        return root if root and not is_doubtful(caption, root, vocabulary) else None
    return None


def _stated(discourse: Discourse, sentence: Phrase) -> list[Sentence]:
    read_sentence(discourse, sentence, stands_apart=False, continues_list=False)
    return [each.sentence for each in latest(discourse.stated) if not each.is_implied]


def _understood(read: Interpreted[Any], discourse: Discourse) -> Any:
    """The meaning, if all the words have their part in it."""
    if read.meaning is None or read.faults or discourse.unread:
        raise _refusal(read, discourse)
    for span, meant in read.parsed.corrections:
        how = f"read as {meant!r}" if meant else "left out"
        warn(f"{span.of(discourse.text)!r} is {how} in {discourse.text[:80]!r}")
    return read.meaning


def _refusal(read: Interpreted[Any], discourse: Discourse) -> CaptionError:
    text, vocabulary, words = discourse.text, discourse.vocabulary, read.parsed.words
    if _is_unanswerable([word.text for word in words], vocabulary):
        return _no_question(vocabulary)
    if word := _unknown_word(read, vocabulary):
        guess = nearest(word.text, vocabulary.words)
        return error_at(text, word.span, f"unknown word {word.text!r}", (), guess)
    faults = [each for each in (*read.faults, *discourse.unread) if each.end > each.start]
    spans = [read.parsed.span(each) for each in faults]
    whole = Span(words[0].span.start, words[-1].span.end)
    span = min(spans, key=lambda each: each.end - each.start, default=whole)
    return error_at(text, span, f"{span.of(text)[:80]!r} is not understood")


def _is_unanswerable(words: list[str], vocabulary: Vocabulary) -> bool:
    """Whether it is an exclamation, or asks for what the vocabulary has no answers to."""
    match words:
        case ["what", "a" | "an", *_] | ["why" | "when", *_]:
            return True
        case ["who", *_]:
            return not any(each.is_proper for each in vocabulary.attributes.values())
        case ["where", *_]:
            return not vocabulary.background
    return False


def _no_question(vocabulary: Vocabulary) -> CaptionError:
    attributes = vocabulary.attributes.values()
    starts = ["is", "are", "does", "do", "how many", *(f"what {a.phrases[0]}" for a in attributes)]
    starts += ["who"] if any(attribute.is_proper for attribute in attributes) else []
    starts += ["which", "where"] if vocabulary.background else []
    options = joined([f'"{start}"' for start in starts], "or")
    return CaptionError(f"this is no question that can be answered; begin with {options}")
