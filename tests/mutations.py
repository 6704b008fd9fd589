"""The corpus's sentences, the ways to change one, and how each is read."""

import gzip
import json
import re
from functools import cache
from typing import NamedTuple

import pyshape
from pyshape.english.everyday.reader import read_text

_WORD = re.compile(r"\w+(?:['\u2019.]\w+)*")
_SENTENCE_END = re.compile(r"(?<=[a-z)][.!?])\s+|\s*\n\s*")


class Text(NamedTuple):
    sentence: str
    vocabulary: pyshape.Vocabulary
    before: str = ""  # the sentences that it may point back to

    def __str__(self):
        return self.before + self.sentence

    def reworded(self, sentence):
        return self._replace(sentence=sentence)


class Change(NamedTuple):
    text: Text
    start: int
    end: int
    new: str = ""

    @property
    def word(self):
        return self.text.sentence[self.start : self.end].lower()

    @property
    def result(self):
        before, after = self.text.sentence[: self.start], self.text.sentence[self.end :]
        return self.text.reworded(" ".join(f"{before}{self.new}{after}".split()))

    @property
    def alters_logic(self):
        return logic_of(self.result) != logic_of(self.text)

    def __str__(self):
        """The sentence in lower case, with the change in brackets."""
        sentence, change = self.text.sentence, f"{self.word}>{self.new}" if self.new else self.word
        return f"{sentence[: self.start]}[{change}]{sentence[self.end :]}".lower()


@cache
def logic_of(text):
    """All that a text states, or None unless it is read whole and as it is spelled."""
    sentences = read_text(str(text), text.vocabulary)
    if any(each.unread or each.corrections for each in sentences):
        return None
    return frozenset(stated.sentence for each in sentences for stated in each.statements)


def deletions(text):
    return [Change(text, *word.span()) for word in _WORD.finditer(text.sentence)]


def swaps(text, opposites):
    words = deletions(text)
    return [each._replace(new=opposites[each.word]) for each in words if each.word in opposites]


def mangled(text, others, rng):
    """With words dropped, doubled, moved or cut, and with marks and others' words put in."""
    words = text.sentence.split()
    marks = [
        *",;:.?!()|-*#\"'\n",
        "0",
        "1/0",
        "-3",
        "2.5",
        "9" * 30,
        "50%",
        "'s",
        "\u00bd",
        "\u0130",
    ]
    for _ in range(rng.randint(1, 3)):
        at, to = rng.randrange(len(words)), rng.randrange(len(words))
        other = rng.choice(others).sentence.split()
        splice = rng.randrange(len(other))
        before, word, after = words[:at], words[at], words[at + 1 :]
        choices = [
            [*before, *after],
            [*before, word, word, *after],
            [*before, words[to], *after],
            [*before, word[: len(word) // 2 + 1], *after],
            [*before, rng.choice(marks), word, *after],
            [*before, other[splice], word, *after],
            [*before, other[splice], *after],
            [*before, word, *other[splice:]],
            [word, *after, *before],
        ]
        words = rng.choice(choices) or words
    return text.reworded(" ".join(words))


@cache
def corpus_texts(folder):
    """Each sentence of the descriptions, the probes and NLVR's development rows, once."""
    shapes, nlvr = pyshape.parse("there is a shape").vocabulary, pyshape.load_vocabulary("nlvr")
    texts = {}
    for name in ("descriptions", "probes"):
        with gzip.open(folder / f"{name}.jsonl.gz") as rows:
            for row in rows:
                sentences = list(filter(None, _SENTENCE_END.split(json.loads(row)["caption"])))
                for before, sentence in zip(["", *sentences], sentences, strict=False):
                    texts.setdefault(sentence, Text(sentence, shapes, before and f"{before}\n"))
    for row in (folder / "nlvr" / "dev.json").read_text("utf-8").splitlines():
        sentence = json.loads(row)["sentence"]
        texts.setdefault(sentence, Text(sentence, nlvr))
    return list(texts.values())


def as_read(text):
    """The sentence alone if that is read, or else after the one before it, or else None."""
    alone = text._replace(before="")
    if logic_of(alone):
        return alone
    adds = text.before and logic_of(text) not in (None, logic_of(alone.reworded(text.before)))
    return text if adds else None
