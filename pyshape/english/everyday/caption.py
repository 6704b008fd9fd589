"""A text as one sentence of the logic, for the jobs that need all of it."""

import re

from pyshape import logic
from pyshape.english.everyday.chart import Parser
from pyshape.english.everyday.discourse import Discourse, conjunction
from pyshape.english.everyday.grammar import MODIFIERS
from pyshape.english.everyday.layout import Span, words_in
from pyshape.english.everyday.parsing import read_words
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.reader import read_text
from pyshape.english.everyday.words import words_of
from pyshape.english.mistakes import error_at
from pyshape.english.parser import first_mistake, require_small
from pyshape.errors import CaptionError
from pyshape.files import warn
from pyshape.scene.vocabulary import Vocabulary

_MOST_SHOWN = 5


def read_whole(text: str, vocabulary: Vocabulary, may_correct: bool) -> logic.Sentence:
    sentences = read_text(text, vocabulary)
    unread = [span for each in sentences for span in each.unread]
    stated = [statement for each in sentences for statement in each.statements]
    statements = [each.sentence for each in stated if unread or not each.is_implied]
    if (unread and not vocabulary.is_open) or not statements:
        raise refusal(text, unread, vocabulary)
    root = conjunction(statements)
    require_small(root)
    for span, meant in (correction for each in sentences for correction in each.corrections):
        if not may_correct:
            problem = f"unknown word {span.of(text)!r}"
            raise error_at(text, span, problem, [meant], meant)
        warn(f"{span.of(text)!r} is " + (f"read as {meant!r}" if meant else "left out"))
    return root


def refusal(text: str, unread: list[Span], vocabulary: Vocabulary) -> CaptionError:
    """The controlled grammar's error says what could have come, so it is used where it fits."""
    if not any(character.isalnum() for character in text):
        return first_mistake(text, vocabulary)
    if not unread:
        return error_at(text, (0, len(text)), "this makes no claim")
    if text.rstrip().endswith("?") and unread[-1].end >= len(text.rstrip()) - 1:
        return error_at(text, unread[-1], "this is a question, not a statement; give it to `ask`")
    (first, *others), mistake = unread, first_mistake(text, vocabulary)
    is_all = first.of(text) == text.strip().rstrip(".")
    is_inside = first.start <= mistake.position < first.end
    is_one_word = first.start == mistake.position and " " not in first.of(text)
    is_telling = is_one_word or mistake.suggestion or not mistake.expected  # as for a bad number
    word = re.match(r"\w*", text[mistake.position :].lower())
    is_unfair = "unknown word" in str(mistake) and word and word[0] in words_of(vocabulary).known
    is_unfair = is_unfair or (bool(words_of(vocabulary).remarks) and "unknown" not in str(mistake))
    if (is_all and not is_unfair) or (not is_unfair and is_inside and is_telling and not others):
        return mistake
    problem = f"{first.of(text)[:80]!r} is not understood"
    if others:
        shown = [repr(span.of(text)[:80]) for span in others[:_MOST_SHOWN]]
        problem += f", nor {', '.join(shown)}" + (", and more" if others[_MOST_SHOWN:] else "")
    expected, guess = (mistake.expected, mistake.suggestion) if is_inside else ((), None)
    return error_at(text, first, problem, expected, guess)


def read_referring(text: str, vocabulary: Vocabulary) -> logic.Predicate | None:
    """What a noun phrase picks, if all of it is read as it was typed."""
    discourse = Discourse(vocabulary, text)

    def interpret(parse: Phrase) -> logic.Predicate:
        return MODIFIERS["referring"](discourse, parse, None).parts[0]

    words = words_in(text, Span(0, len(text)))
    parsed, picked, _, faults = read_words(words, discourse, Parser(), interpret, "referring")
    if picked is None or faults or discourse.unread or parsed.corrections or picked.free_names():
        return None
    require_small(picked)
    return picked
