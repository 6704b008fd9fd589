"""The scanner of the controlled language: which terminals each phrase of a text can be."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pyshape import logic
from pyshape.english.lexicon import Entry, quantity_entries, tables, vocabulary_entries
from pyshape.english.nouns import Noun
from pyshape.english.quantities import NUMBERS, ORDINALS
from pyshape.errors import InputError
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scene.vocabulary_file import WORD

# Keeps every weighted sum inside clingo's 32-bit integers.
MAX_NUMBER = 1_000_000
UNKNOWN = "UNKNOWN"
BAD_NUMBER = "BAD_NUMBER"
NAME_TERMINALS = ("NAME", "NEW_NAME", "BOUND_NAME")

_NUMERAL = r"[0-9]+(?:\.[0-9]+)?\s*(?:%|percent\b)|[0-9]+\s*/\s*[0-9]+|[0-9]+(?:[.,][0-9]+)*"
_PIECE = re.compile(rf"{_NUMERAL}|{WORD}|\S", re.IGNORECASE)
_PLAIN = re.compile(r"[A-Za-z ]*(?: \.)?")  # its pieces are quicker to split off
_BEFORE_SUBJECT = re.compile(r"(^|\b(and|or|if|then|that|either) |[,(] )the( (?!(the|an?)\b)\w+)*$")


class Lexeme(Struct, frozen=True, gc=False):
    terminal: str
    meaning: Any  # for a BAD_NUMBER, what is wrong with it
    words: int = 1
    span: tuple[int, int] = (0, 0)  # only a mistake needs it; see `Scan.placed`


class _Branches(dict[str, "_Branches"]):
    """The words that go on with a phrase, and the ways to begin reading the words so far."""

    lexemes: Sequence[Lexeme] = ()


class Scanner:
    """The phrases of one vocabulary, together with the grammar's own.

    A phrase may have several meanings, and the first that leads to a whole caption is taken: the
    user's own, then the longest of the built-in ones, then those of keywords.toml.
    """

    def __init__(self, keywords: Mapping[str, str], vocabulary: Vocabulary) -> None:
        fixed = [Entry([phrase], terminal, phrase) for phrase, terminal in keywords.items()]
        fixed += quantity_entries({text: number for number, text in enumerate(NUMBERS)})
        # Names come before the noun, or "y is not x" would speak of crosses.
        names = [Entry([n], terminal, n) for n in logic.NAMES for terminal in NAME_TERMINALS]
        entries = list(vocabulary_entries(vocabulary))
        own, reserved = _by_phrase(entry for entry in entries if entry.is_own), _by_phrase(fixed)
        for phrase, meanings in own.items():
            if len(meanings) > 1 or phrase in reserved:
                raise InputError(f"{phrase!r} already has a meaning in the language")
        for name, value in vocabulary.words.items():
            for phrase in value.phrases if value.proper else ():
                own[phrase].insert(0, ("PROPER", Noun(head=logic.Attribute(name))))
        others = [entry for entry in entries if not entry.is_own]
        # "closer to" is more often a selector.
        doubles = [entry for entry in others if entry.kind.startswith("DOUBLE")]
        built_in = _by_phrase([*fixed, *names, *(each for each in others if each not in doubles)])
        if not any(entry.kind == "REGION" for entry in entries):
            del built_in["in the group"]
        self._ranks = own, built_in, _by_phrase([*doubles, *_keywords(vocabulary)])
        self.known = {phrase for rank in self._ranks for phrase in rank}
        self.known_words = {word for phrase in self.known for word in phrase.split()}
        self._name_plurals = {p for w in vocabulary.words.values() if w.proper for p in w.plurals}
        nouns = (each for each in entries if each.kind == "NOUN" and each.meaning.may_be_plural)
        self.may_be_plural = {phrase.split()[0] for each in nouns for phrase in each.phrases}
        verbs = [("is", "are"), ("does", "do")]
        verbs += [each.verbs for each in vocabulary.relations.values() if each.verbs]
        self.is_plural_verb = {verb.split()[0]: verb == pair[1] for pair in verbs for verb in pair}
        self.most_words = max(len(phrase.split()) for phrase in self.known)
        self._trie = _Branches()
        for words in map(str.split, self.known):
            branch = self._trie
            for word in words:
                branch = branch.setdefault(word, _Branches())
            branch.lexemes = [
                Lexeme(terminal, meaning, length)
                for rank in self._ranks
                for length in range(len(words), 0, -1)
                for terminal, meaning in rank.get(" ".join(words[:length]), ())
            ]

    def phrases(self, terminal: str) -> list[str]:
        """Those to offer. The plural of a name is read, but hardly ever meant."""
        return [each for each in self._by_terminal[terminal] if each not in self._name_plurals]

    @cached_property
    def _by_terminal(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for phrase, meanings in (entry for rank in self._ranks for entry in rank.items()):
            for terminal, _ in meanings:
                found[terminal][phrase] = None
        return found

    def scan(self, text: str) -> "Scan":
        return Scan(text, self)

    def matches(self, words: list[str], start: int) -> Sequence[Lexeme]:
        """Each phrase that begins there, likeliest first."""
        branch, found, at = self._trie, self._trie.lexemes, start
        while at < len(words) and words[at] in branch:
            branch, at = branch[words[at]], at + 1
            found = branch.lexemes or found
        if found and found[0].terminal == "FRACTION":
            return sorted(found, key=lambda each: self._begins_noun(each, words, start))
        return found

    def _begins_noun(self, lexeme: Lexeme, words: list[str], start: int) -> bool:
        """Such as "half" in "a half circle", which is then hardly a fraction."""
        last = start + lexeme.words - 1
        entries = self._ranks[1].get(" ".join(words[last : last + 2]), ())
        is_noun = any(isinstance(word, Noun) and not word.is_plural for _, word in entries)
        return is_noun and lexeme.terminal == "FRACTION"


class Scan:
    """The words of one text."""

    def __init__(self, text: str, scanner: Scanner) -> None:
        self._text, self._scanner = text, scanner
        is_plain = _PLAIN.fullmatch(text)
        self.words = text.lower().split() if is_plain else [*map(str.lower, _PIECE.findall(text))]
        if self.words[-1:] == ["."]:
            self.words.pop()

    @cached_property
    def _pieces(self) -> list[re.Match[str]]:
        return list(_PIECE.finditer(self._text))

    def lexemes(self, at: int) -> Sequence[Lexeme]:
        """Each way to read on from this word. There is always one, if only as UNKNOWN."""
        word = self.words[at]
        if "0" <= word[0] <= "9":
            return [Lexeme(*numeral(word))]
        found = self._scanner.matches(self.words, at) or [Lexeme(UNKNOWN, None)]
        if word in self._scanner.may_be_plural and self._is_plural_subject(at):
            return [
                replace(each, meaning=each.meaning._replace(is_plural=True))
                if each.terminal == "NOUN" and each.meaning.may_be_plural
                else each
                for each in found
            ]
        return found

    def _is_plural_subject(self, at: int) -> bool:
        """In "the sheep are asleep", only the verb tells."""
        verbs = self._scanner.is_plural_verb
        is_plural = next((verbs[word] for word in self.words[at + 1 :] if word in verbs), False)
        return is_plural and bool(_BEFORE_SUBJECT.search(" ".join(self.words[:at][-8:])))

    def likeliest(self) -> list[Lexeme]:
        """The first of `lexemes` each time."""
        found: list[Lexeme] = []
        at, end = 0, len(self.words)
        while at < end:
            found.append(lexeme := self.lexemes(at)[0])
            at += lexeme.words
        return found

    def has_unknown_word(self) -> bool:
        """Whether one is in no phrase at all, so that no reading needs to be tried."""
        known = self._scanner.known_words
        return any(word not in known and not word[0].isdigit() for word in self.words)

    def span(self, at: int, words: int = 1) -> tuple[int, int]:
        return self._pieces[at].start(), self._pieces[at + words - 1].end()

    def placed(self, lexemes: list[Lexeme]) -> list[Lexeme]:
        starts = accumulate((lexeme.words for lexeme in lexemes), initial=0)
        return [
            replace(each, span=self.span(at, each.words)) if each.words else each
            for each, at in zip(lexemes, starts, strict=False)
        ]


def _by_phrase(entries: Iterable[Entry]) -> dict[str, list[tuple[str, object]]]:
    found: dict[str, list[tuple[str, object]]] = {}
    for phrases, terminal, meaning, _ in entries:
        for phrase in phrases:
            if (terminal, meaning) not in found.setdefault(phrase, []):
                found[phrase].append((terminal, meaning))
    return found


def _keywords(vocabulary: Vocabulary) -> Iterator[Entry]:
    for terminal, meanings in tables("keywords", vocabulary).items():
        for meaning, phrases in meanings.items():
            if terminal not in ("COLLECTIVE", "ARRANGEMENT") or meaning in vocabulary.relations:
                yield Entry(phrases, terminal, meaning)
    for rank, text in enumerate(ORDINALS if vocabulary.selectors else (), 1):
        yield Entry([text], "ORDINAL", rank)


def numeral(text: str) -> tuple[str, object]:
    digits = "".join(text.replace("percent", "%").split())
    too_large = (BAD_NUMBER, f"numbers and the terms of fractions may be at most {MAX_NUMBER:,}")
    if len(digits) > 30:
        return too_large
    if digits.isdigit():
        return ("NUMBER", int(digits)) if int(digits) <= MAX_NUMBER else too_large
    if not digits.endswith("%") and "/" not in digits:
        return BAD_NUMBER, "write a whole number in plain digits, or a share such as 3/5 or 40%"
    try:
        share = Fraction(digits[:-1]) / 100 if digits.endswith("%") else Fraction(digits)
    except ZeroDivisionError:
        return BAD_NUMBER, "a fraction cannot divide by zero"
    return ("FRACTION", share) if max(share.as_integer_ratio()) <= MAX_NUMBER else too_large
