"""The words for detections, and a noun for each label that is not among them."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec.structs import replace

from pyshape.english.lexicon import tables
from pyshape.errors import InputError
from pyshape.scene.built_in import with_built_in
from pyshape.scene.vocabulary import Vocabulary, Word
from pyshape.scene.vocabulary_file import MAX_PHRASE_LENGTH, WORD, ValueEntry, with_value

KIND = "kind"
MAX_KINDS = 2000

_ORANGE = "orange fruit"
_UNNAMED = "unnamed object"  # for a label that is no word, such as R2-D2
_UNUSED_IDS = (12, 26, 29, 30, 45, 66, 68, 69, 71, 83)
# "A photo of a cat" is a usual query to an open-vocabulary detector, and LVIS has "bat_(animal)".
_AROUND_NOUN = re.compile(r"^(an? (photo|picture|image) of )?(an? |the )?|\(.*\)|\.$")


@cache
def built_in() -> Vocabulary:
    words = Vocabulary("detections", word_folders=("space", "detections"))
    words = with_built_in(words, "detections/words.toml")
    orange = replace(
        words.words[_ORANGE], phrases=("orange",), plurals=("oranges",), written="orange"
    )
    others = {name: word for name, word in words.words.items() if name != _ORANGE}
    return replace(words, words={**others, _ORANGE: orange})  # last, so "is orange" is the colour


@cache
def coco_labels() -> tuple[str, ...]:
    """In the order in which YOLO numbers them from 0."""
    return tuple(map(built_in().written, built_in().values[KIND]))


@cache
def coco_ids() -> dict[int, str]:
    ids = (number for number in range(1, 91) if number not in _UNUSED_IDS)
    return dict(zip(ids, coco_labels(), strict=True))


@lru_cache(maxsize=8192)
def kind_of(label: str, vocabulary: Vocabulary) -> str:
    """The name of the label's value, which the vocabulary may not have yet."""
    noun = " ".join(_AROUND_NOUN.sub("", label.replace("_", " ").strip().lower()).split())
    if len(noun) > MAX_PHRASE_LENGTH - 10 or not re.fullmatch(f"{WORD}( {WORD})*", noun):
        return _UNNAMED
    try:
        return vocabulary.value_named(KIND, noun)
    except InputError:
        word = vocabulary.words.get(noun)
        is_taken = word and (word.is_own or vocabulary.is_value(noun))
        return f"{noun} object" if is_taken else noun


def with_kinds(vocabulary: Vocabulary, kinds: Iterable[str]) -> Vocabulary:
    """The vocabulary with a noun for each of these too."""
    kinds, base = frozenset(kinds), vocabulary.before_labels or vocabulary
    if kinds <= vocabulary.values[KIND].keys():
        return vocabulary
    return _with_kinds(base, kinds.union(vocabulary.values[KIND]).difference(base.values[KIND]))


@lru_cache(maxsize=256)
def _with_kinds(base: Vocabulary, kinds: frozenset[str]) -> Vocabulary:
    if len(kinds) > MAX_KINDS:
        raise InputError(f"there are {len(kinds):,} different labels; the limit is {MAX_KINDS:,}")
    vocabulary = base
    for kind in sorted(kinds):
        vocabulary = with_value(vocabulary, (KIND, kind), ValueEntry(), None, is_own=False)
    words = dict(vocabulary.words)
    for kind in kinds & base.words.keys():  # a box that is labelled "animal" is one, as a dog is
        words[kind] = _widened(words[kind], base.words[kind])
    for wider, narrower in tables("everyday", base)["narrower"].items():
        for kind in sorted(kinds.intersection(narrower)):  # and a "man" is a person
            needed = set(base.words[wider].options) if wider in base.words else {None}
            for name in (n for n, each in base.words.items() if needed <= set(each.options)):
                words[name] = _widened(words[name], words[kind])
    return replace(vocabulary, words=words, before_labels=base)


def _widened(word: Word, other: Word) -> Word:
    return replace(word, options=word.options + other.options)
