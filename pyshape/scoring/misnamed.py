"""One mistake spoils one claim: what a text goes on to say of a thing that it has misnamed.

After "a yellow triangle" that is really green, "the triangle" is judged of the one that is there.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from pyshape import logic
from pyshape.english.everyday.reader import Recalled
from pyshape.english.nouns import is_head, noun_from
from pyshape.logic import Predicate
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.descriptions import Description, of_sentences

Words = frozenset[Predicate]


def presuppositions(text: Description, vocabulary: Vocabulary) -> list[logic.Sentence]:
    """For each thing that is spoken of again: that it is there, and then that each stand-in is."""
    return [
        logic.Existential(noun_from(sorted(words, key=repr), vocabulary).predicate)
        for sentence in text.read
        for thing in sentence.recalled
        for words in (thing.words, *_stand_ins(thing, vocabulary))
    ]


@lru_cache(maxsize=128)
def with_stand_ins(text: Description, truths: Sequence[int], vocabulary: Vocabulary) -> Description:
    """`truths` are those of its presuppositions."""
    rest, sentences = iter(truths), []
    for sentence in text.read:
        for thing in sentence.recalled:
            is_missing = next(rest) == -1
            there = [words for words in _stand_ins(thing, vocabulary) if next(rest) == 1]
            if is_missing and there:
                wrong = thing.words - there[0]
                statements = tuple(
                    each._replace(sentence=_without(each.sentence, thing.words, wrong, vocabulary))
                    for each in sentence.statements
                )
                sentence = sentence._replace(statements=statements)
        sentences.append(sentence)
    return text if tuple(sentences) == text.read else of_sentences(text.text, sentences, vocabulary)


def _stand_ins(thing: Recalled, vocabulary: Vocabulary) -> Iterator[Words]:
    """The words that are said again or, for a pronoun, its noun and then its adjectives."""
    heads = frozenset(word for word in thing.words if is_head(vocabulary, word))
    options = [thing.said_again] if thing.said_again else [heads, thing.words - heads]
    return (words for words in options if words and words != thing.words)


def _without(node: Any, words: Words, wrong: Words, vocabulary: Vocabulary) -> Any:
    node = node.mapped(lambda child: _without(child, words, wrong, vocabulary))
    if not isinstance(node, logic.AllOf) or not words <= set(node.parts):
        return node
    return noun_from((part for part in node.parts if part not in wrong), vocabulary).predicate
