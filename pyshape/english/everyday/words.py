"""The lexicon as everyday.lark needs it, and the correction of slips."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain, combinations
from typing import Any

from pyshape import logic
from pyshape.english.everyday.layout import Span, words_in
from pyshape.english.everyday.rules import symbols_of
from pyshape.english.lexicon import (
    Entry,
    quantity_entries,
    synonym_entries,
    tables,
    vocabulary_entries,
    word_named,
)
from pyshape.english.nouns import Noun, is_value
from pyshape.english.quantities import NUMBERS, ORDINALS, SPELLED_NUMBERS
from pyshape.errors import is_within
from pyshape.scene.plurals import participles_of, plurals_of
from pyshape.scene.vocabulary import Vocabulary

PASSIVE = "~"  # before the name of a relation that holds the other way round

_NOT_MISSPELT = {
    *("NEUTRAL", "UNSEEN", "WITH", "POINT", "LIGHT", "LYING", "FORM", "ADVERB", "HEDGE", "PART"),
    *("LIKE", "LEVEL", "LIKE_SUFFIX", "MADE_OF", "SHADES_OF", "ALL_HELD"),
}
_OFTEN_TYPED = {"NOUN", "VALUE", "THING", "TOWER"}


class Words:
    """The classes and meanings of each phrase, for one vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, data = vocabulary, tables("everyday", vocabulary)
        self.reversing, self.conditional, self.preamble = (
            set(data[key][""]) for key in ("reversing", "conditional", "preamble")
        )
        self.common = data.get("common", {}).get("", [])
        self._slips = {slip: meant for meant, slips in data["slips"].items() for slip in slips}
        entries = [*_of_vocabulary(vocabulary), *_of_numbers(), *_of_tables(vocabulary)]
        typed = {phrase for entry in entries if entry.is_own for phrase in entry.phrases}
        split = {p: [word.text for word in words_in(p, Span(0, len(p)))] for p in typed}  # O'Brien
        self.own = set(map(" ".join, split.values()))
        self.seldom = {kind: set(words) for kind, words in data["seldom"].items()}
        self._entries: dict[tuple[str, ...], dict[str, Any]] = defaultdict(dict)
        for phrase, entry in _without_replaced(entries, typed, vocabulary):
            words = split.get(phrase) or phrase.replace("-", " ").split()
            self._entries[tuple(words)][_class_of(entry, vocabulary)] = entry.meaning
        self.paraphrases = {
            tuple(written.split()): meant.split()
            for written, meant in vocabulary.paraphrases.items()
        }
        self.plainer = {
            tuple(written.split()): meant.split()
            for meant, phrases in data.get("paraphrases", {}).items()
            for written in phrases
            if self.own.isdisjoint(written.split())
        }
        self.remarks = [opener.split() for opener in data.get("remarks", {}).get("", ())]
        self._openings = {phrase[:end] for phrase in self._entries for end in range(1, len(phrase))}
        self.known = {word for phrase in self._entries for word in phrase}
        self.known |= symbols_of("words") | self.reversing | self.conditional
        self._spellings = [
            " ".join(phrase)
            for phrase, kinds in self._entries.items()
            if len(phrase) <= 2 and not kinds.keys() <= _NOT_MISSPELT and len(phrase[-1]) > 2
        ]
        is_careless = vocabulary.habits.typing == "careless"
        self._likely = self._guess if is_careless else self._correction
        self.correction = lru_cache(maxsize=4096)(self._correction_unless_real)

    def classes(self, phrase: Sequence[str]) -> Mapping[str, Any]:
        return self._entries.get(tuple(phrase), {})

    def phrases_at(self, words: list[str], start: int) -> list[tuple[int, Mapping[str, Any]]]:
        """The end and the classes of each phrase that begins there, longest first."""
        found: list[tuple[int, Mapping[str, Any]]] = []
        phrase: tuple[str, ...] = ()
        for end, word in enumerate(words[start:], start + 1):
            phrase += (word,)
            if kinds := self._entries.get(phrase):
                found.insert(0, (end, kinds))
            if phrase not in self._openings:
                break
        return found

    def _correction_unless_real(self, word: str) -> str | None:
        meant = self._likely(word)
        return meant if meant and (word in self._slips or word not in _english_words()) else None

    def _correction(self, word: str) -> str | None:
        """The one known phrase that is one edit away. Short words are too often other words."""
        if word in self.known or len(word) < 4 or not word.isalpha() or word in self._slips:
            return self._slips.get(word)
        near = [s for s in self._spellings if s[0] == word[0] and is_within(word, s, 1)]
        near = [s for s in near if not _OFTEN_TYPED.isdisjoint(self.classes([s]))] or near
        if len(near) == 2 and near[0] + "s" == near[1]:
            near = [near[word.endswith("s")]]
        if len(near) != 1 or word in (near[0] + "s", near[0] + "d"):
            return None
        is_replaced = len(word) == len(near[0]) and sorted(word) != sorted(near[0])  # paper, paler
        if is_replaced and _OFTEN_TYPED.isdisjoint(self.classes(near)):
            return None
        return near[0] if len(word) > 4 or set(word) == set(near[0]) else None

    def _guess(self, word: str) -> str | None:
        """Also of short words, and of two that have run together."""
        if word in self.known or not word.isalpha():
            return self._correction(word)

        def is_word(half: str) -> bool:
            return half in ("a", *self.common) or (len(half) > 3 and half in self.known)

        common = (each for each in self.common if is_within(word, each, 1))
        halves = ((word[:at], word[at:]) for at in range(1, len(word)))
        pairs = (f"{a} {b}" for a, b in halves if is_word(a) and is_word(b))
        return self._correction(word) or next(chain(pairs, common), None)


words_of = lru_cache(maxsize=16)(Words)


@cache
def _english_words() -> frozenset[str]:
    from spellchecker import SpellChecker  # slow to load, and needed only for a likely slip

    return frozenset(SpellChecker())


def _without_replaced(
    entries: list[Entry], own: set[str], vocabulary: Vocabulary
) -> Iterator[tuple[str, Entry]]:
    """A user's noun also takes the place of the idioms that have it, such as "a couple".

    A user's "on" leaves the one that begins a built-in place, as in "on the left".
    """
    nouns = {p for each in entries if each.is_own and each.kind == "NOUN" for p in each.phrases}
    places = (entry for entry in vocabulary.properties.values() if not entry.is_own)
    openers = {phrase.split()[0] for entry in places for phrase in entry.phrases}
    for entry in entries:
        is_idiom = entry.kind not in ("NOUN", "RELATION", "COLLECTIVE", "FEATURE")
        for phrase in entry.phrases:
            is_taken = phrase in own and not (entry.kind == "AT" and phrase in openers)
            if entry.is_own or not (is_taken or (is_idiom and nouns.intersection(phrase.split()))):
                yield phrase, entry


def _class_of(entry: Entry, vocabulary: Vocabulary) -> str:
    """This grammar tells values from other adjectives, and containers from other nouns."""
    if entry.kind == "NOUN" and logic.is_box_kind(entry.meaning.head, vocabulary):
        return str(entry.meaning.head.name.upper())
    is_adjective = entry.kind == "ADJECTIVE"
    return "VALUE" if is_adjective and is_value(entry.meaning, vocabulary) else entry.kind


def _of_vocabulary(vocabulary: Vocabulary) -> Iterator[Entry]:
    """Without the phrases that the grammar puts together, such as "at the top" and "just above"."""
    sides = {*chain(*tables("everyday", vocabulary).get("SIDE", {}).values())}
    for entry in (*vocabulary_entries(vocabulary), *synonym_entries(vocabulary)):
        phrases, kind, meaning, is_own = entry
        if kind == "SELECTOR":
            yield Entry(
                [p for p in phrases if p not in sides], meaning.degree.upper(), meaning.name
            )
        elif kind == "DOUBLE_RELATION":
            yield entry._replace(meaning=meaning.name)
        elif kind == "DOUBLE_JOINT":
            yield entry._replace(phrases=[meaning, meaning.split()[0]])
        elif kind == "RELATION":
            yield from [entry] if is_own or not meaning.startswith(("just_", "directly_")) else ()
        elif kind in ("PLACE", "REGION"):
            yield from [entry._replace(kind="PLACE")] if is_own or not sides else ()
        elif kind != "BESIDES" and not kind.startswith("DISTANCE"):
            yield entry
    for name, attribute in vocabulary.attributes.items():
        if attribute.is_given and attribute.phrases[0] not in vocabulary.things.phrases:
            is_own = any(vocabulary.words[value].is_own for value in vocabulary.values[name])
            yield Entry(attribute.phrases + attribute.plurals, "FEATURE", name, is_own)
            yield Entry(attribute.phrases, "FIELD", name, is_own)
        # "The reds" and "the vegans" are things with that value, but "the glasses" may not be.
        has_plurals = not attribute.is_noun and (not attribute.is_given or _are_people(vocabulary))
        for value in vocabulary.values[name] if has_plurals else ():
            plurals = plurals_of(vocabulary.words[value].phrases)
            yield Entry(plurals, "NOUN", Noun(head=logic.Attribute(value), is_plural=True))
    yield from _of_own_relations(vocabulary)
    yield from _passives(vocabulary)


def _are_people(vocabulary: Vocabulary) -> bool:
    """Whether the objects have proper names, or are called people."""
    are_named = any(each.is_proper for each in vocabulary.attributes.values())
    return (
        are_named or "people" in vocabulary.things.plurals or "person" in vocabulary.things.phrases
    )


def _of_own_relations(vocabulary: Vocabulary) -> Iterator[Entry]:
    """From "likes" come "liking" and "liked by". What is "touching" may be so to each other."""
    for name, relation in vocabulary.relations.items():
        if relation.is_own and not relation.joint:
            present, past = participles_of(relation.verbs[1]) if relation.verbs else ("", "")
            if present and present not in relation.phrases:
                yield Entry([present], "RELATION", name, is_own=True)
            if past:
                yield Entry([f"{past} by"], "RELATION", PASSIVE + name, is_own=True)
            alone = [p for p in (*relation.phrases, present) if p.endswith("ing") and " " not in p]
            yield Entry(alone, "COLLECTIVE", name, is_own=True)


def _passives(vocabulary: Vocabulary) -> Iterator[Entry]:
    """Of the built-in verbs, unless the tables have a plainer relation for one."""
    everyday = tables("everyday", vocabulary)
    plain = {*chain(*everyday.get("RELATION", {}).values())}
    for name, verbs in everyday.get("VERB", {}).items():
        stems = {verb.removesuffix("s") for verb in verbs if " " not in verb}
        passives = {f"{participles_of(stem)[1]} by" for stem in stems} - plain
        if name in vocabulary.relations and not vocabulary.relations[name].is_own:
            yield Entry(sorted(passives), "RELATION", PASSIVE + name)


def _of_numbers() -> Iterator[Entry]:
    for whole, name in enumerate(ORDINALS[2:], 3):  # "four fifths"
        for n in range(1, whole):
            yield Entry([f"{NUMBERS[n]} {name}{'s' * (n > 1)}"], "FRACTION", Fraction(n, whole))
        yield Entry([f"a {name}"], "FRACTION", Fraction(1, whole))
    for n, whole in combinations(range(1, 11), 2):
        joints = ("in", "in every", "out of every", "of every")
        rates = [f"{NUMBERS[n]} {joint} {NUMBERS[whole]}" for joint in joints]
        yield Entry(rates, "FRACTION", Fraction(n, whole))
    for text, number in SPELLED_NUMBERS.items():
        yield Entry([f"{text} percent", f"{text} per cent"], "FRACTION", Fraction(number, 100))
        yield Entry([f"{text} pair{'s' * (number != 1)} of"], "NUMBER", 2 * number)
    for rank, text in enumerate(ORDINALS, 1):
        yield Entry([text, f"{rank}{text[-2:]}"], "ORDINAL", rank)  # "3rd"
    yield from quantity_entries(SPELLED_NUMBERS)


def _of_tables(vocabulary: Vocabulary) -> Iterator[Entry]:
    for kind, table in tables("everyday", vocabulary).items():
        for key, phrases in table.items():
            if kind in ("PLACE", "POSE", "PLAIN"):
                yield from [Entry(phrases, kind, w)] if (w := word_named(key, vocabulary)) else ()
            elif kind == "LEVEL":
                yield from _levels(key, phrases) if "block" in vocabulary.looks else ()
            elif kind == "THING":
                yield Entry(phrases, kind, Noun(is_plural=key == "plural"))
            elif kind in ("NUMBER", "ORDINAL", "TIMES"):
                yield Entry(phrases, kind, int(key))
            elif kind in ("FRACTION", "FACTOR"):
                yield Entry(phrases, kind, Fraction(key))
            elif kind == "people" and _are_people(vocabulary):
                yield Entry(phrases, "PRONOUN", key)
            elif kind.isupper() and kind not in ("NOUN", "ADJECTIVE"):
                yield Entry(phrases, kind, key)


def _levels(key: str, phrases: list[str]) -> Iterator[Entry]:
    block = logic.Property("block")
    if key.isdigit():
        head: logic.Predicate = logic.Ordinal(int(key), "below", Noun(head=block).predicate)
        ends = ["", " from the base", " from the bottom"]
        nouns = [f"{p} {noun}{end}" for p in phrases for noun in ("block", "level") for end in ends]
        plurals = [f"{phrase} blocks" for phrase in phrases]
    else:
        head = Noun(head=block, clauses=(logic.Property(key),)).predicate
        nouns = [f"{phrase}{noun}" for phrase in phrases for noun in ("", " block", " level")]
        plurals = [f"{phrase}{end}" for phrase in phrases for end in ("s", " blocks")]
    yield Entry(nouns, "LEVEL", Noun(head=head))
    yield Entry(plurals, "LEVEL", Noun(head=head, is_plural=True))
