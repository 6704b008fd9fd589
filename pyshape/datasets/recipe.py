"""A config, validated and resolved into what each split may contain."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from itertools import accumulate, compress
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import asdict

from pyshape.datasets.config import MAX_DIFFICULTY, SPLITS, Config, HeldOut, preset_advice
from pyshape.datasets.splits import SplitSchedule
from pyshape.datasets.words import (
    NOT_DRAWN,
    allowed_words,
    replaced,
    require_drawn,
    require_names,
    undrawn,
    unsayable,
)
from pyshape.domains.shapes.batch import Bools
from pyshape.domains.shapes.layout.sampling import Palette
from pyshape.domains.shapes.layout.style import style_from
from pyshape.domains.shapes.margins import Margins
from pyshape.domains.shapes.word_groups import ARRANGEMENTS, BOXES_ONLY
from pyshape.english import Caption, parse_phrase
from pyshape.english.tags import LOGIC, construct_names, tags
from pyshape.errors import InputError, unknown
from pyshape.evaluation.arguments import semantics_of
from pyshape.evaluation.parsing import parse
from pyshape.files import located
from pyshape.logic import Node, speaks_of_boxes
from pyshape.scene.vocabulary import Origin, Vocabulary
from pyshape.search.shapes.given_objects import read_pins
from pyshape.search.shapes.query import WorldQuery

_MOST_NESTING = 0.9  # not always, as some constructs have no room for a clause
_STYLE_KEYS = ("rotation", "shading", "sizes", "overlap", "clipping")


@dataclass(frozen=True)
class OwnCaption(Caption):
    """One that a config lists, which keeps the user's words."""

    text: str = ""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, eq=False)
class SplitRecipe:
    """What the rows of one split are drawn from. Masks are indexed by [shape, colour]."""

    name: str
    query: WorldQuery  # the vocabulary, margins, palette and the user's constraints
    counts: tuple[int, ...]
    pairs: Bools
    featured_pairs: Bools  # if there are any, worlds have one where the caption allows
    weights: dict[str, float]  # the constructs that may be used, and their shares as the focus
    forbidden: frozenset[str]
    words: frozenset[str]
    featured_captions: tuple[Caption, ...]
    barred_captions: frozenset[Node]
    own_captions: dict[str, Caption]  # if there are any, their texts are the keys of `weights`
    hash_range: tuple[float, float]  # of the captions that it may have
    tower_range: tuple[float, float]  # the same of towers, which are few enough to recur
    layout: str | None  # of the boxes, if its worlds have any
    clumsy: bool
    closeness: float  # from 0 to 1: how often distractors share words with the caption
    answer_counts: tuple[int, int]  # the range of answers to "how many"
    is_lenient: bool = False  # whether its rows may leave a blind spot, or need one reading

    @property
    def nesting(self) -> float:
        """How often a caption gets a clause that its construct does not need."""
        return _MOST_NESTING * self.closeness

    def admits(self, caption: Caption) -> bool:
        if caption.root in self.barred_captions or not self.forbidden.isdisjoint(tags(caption)):
            return False
        low, high = self.hash_range
        return high - low >= 1 or low <= zlib.crc32(str(caption).encode()) / 2**32 < high


def _range_of(split: str, shares: dict[str, float]) -> tuple[float, float]:
    """Its stretch of the numbers from 0 to 1; all of them, if it makes no rows."""
    ends = dict(zip(shares, accumulate(shares.values()), strict=True))
    return (ends[split] - shares[split], ends[split]) if split in shares else (0, 1)


@lru_cache(maxsize=16)
def _first_equal(vocabulary: Vocabulary) -> Vocabulary:
    """Each job brings a worker a new copy, which every cache would have to compare in full."""
    return vocabulary


class Recipe:
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        vocabulary = _first_equal(vocabulary)
        self.config, self.vocabulary = config, vocabulary
        self.shares = {name: share for name, share in asdict(config.splits).items() if share}
        self.schedule = SplitSchedule(self.shares)
        made = list(self.shares)
        if config.evaluation:
            made = ["validation" if made[-1] == "validation" else "test"]
            self.schedule = SplitSchedule({made[0]: 1.0})
        with located("margins"):
            names = [field.name for field in fields(Margins)]
            margins = Margins(**_known_keys("margin", config.margins, names))
        with located("reading"):
            self.semantics = semantics_of(vocabulary, margins, config.reading)
        self.lenient: set[tuple[str, str]] = set()  # each split and construct whose trial needed it
        self._construct_names = [*construct_names(vocabulary), *LOGIC, *ARRANGEMENTS]
        self._own_captions = self._read_own_captions()
        self.held_out = {split: self._held_out(split) for split in SPLITS}
        query = self._query()
        pairs = {split: self._pairs(split, query.palette) for split in made}
        # All splits have one background and one range of shades, which suit held-out pairs too.
        used = np.any(list(pairs.values()), axis=0)
        require_names("shape", compress(vocabulary.values["shape"], used.any(axis=1)), vocabulary)
        colors = tuple(compress(vocabulary.values["color"], used.any(axis=0)))
        require_names("color", colors, vocabulary)
        self.query = replace(query, colors=colors)
        self.splits = {split: self._split(split, pairs[split]) for split in made}

    def __reduce__(self) -> tuple[object, ...]:
        return Recipe, (self.config, self.vocabulary), {"lenient": self.lenient}

    @property
    def origin(self) -> Origin:
        """The vocabulary's files as a dataset carries them, without their folders."""
        origin = self.vocabulary.origin
        return Origin(origin.words, tuple((Path(name).name, text) for name, text in origin.rules))

    def _query(self) -> WorldQuery:
        config, named = self.config, self.vocabulary.value_named
        with located("shapes"):
            shapes = config.shapes and tuple(named("shape", name) for name in config.shapes)
        with located("colors"):
            colors = config.colors and tuple(named("color", name) for name in config.colors)
        settings = {key: getattr(config, key) for key in _STYLE_KEYS}
        with located("background"):
            background = None if config.background is None else named("color", config.background)
        style = style_from(config.style, background=background, **settings)
        with located("given"):
            pins, _ = read_pins(config.given, self.vocabulary)
            if len(pins) and config.layout:
                raise InputError("objects cannot be pinned in boxes; leave out given or layout")
        query = WorldQuery.of(self.semantics, objects=config.objects).restricted(shapes, colors)
        return replace(query, style=style, given=pins)

    def _caption(self, text: str) -> Caption:
        """A caption or, in the reference task, a phrase."""
        read = parse_phrase if self.config.task == "reference" else parse
        caption = read(text, vocabulary=self.vocabulary)
        require_drawn(caption.root.walk(), self.vocabulary)
        return caption

    def _read_own_captions(self) -> dict[str, Caption]:
        """By their text, which is put on one line."""
        found: dict[str, Caption] = {}
        for index, text in enumerate(" ".join(each.split()) for each in self.config.captions):
            with located(f"captions[{index}]"):
                found[text] = OwnCaption(self._caption(text).root, self.vocabulary, text)
                if speaks_of_boxes(found[text].root, self.vocabulary) and not self.config.layout:
                    raise InputError(
                        'it speaks of boxes; add layout = "boxes", "towers" or "mixed"'
                    )
        return found

    def _held_out(self, split: str) -> dict[str, set[Any]]:
        held: HeldOut = getattr(self.config.held_out, split, HeldOut())
        if held != HeldOut() and split not in self.shares:
            raise InputError(f"held_out.{split}: splits gives {split} no share")
        with located(f"held_out.{split}.pairs"):
            pairs: set[Any] = set(map(self._pair, held.pairs))
        with located(f"held_out.{split}.constructs"):
            constructs: set[Any] = set(self._constructs(held.constructs))
        with located(f"held_out.{split}.captions"):
            captions: set[Any] = set(map(self._caption, held.captions))
        return {
            "pairs": pairs,
            "objects": set(held.objects),
            "constructs": constructs,
            "captions": captions,
        }

    def _pair(self, text: str) -> tuple[str, str]:
        """A text such as "red square", as (shape, colour)."""
        words, vocabulary = text.lower().split(), self.vocabulary
        if len(words) < 2:
            raise InputError(f'expected a colour and a shape, such as "red square", got {text!r}')
        cuts = range(1, len(words))
        cut = next((cut for cut in cuts if " ".join(words[:cut]) in vocabulary.values["color"]), 1)
        color = vocabulary.value_named("color", " ".join(words[:cut]))
        return vocabulary.value_named("shape", " ".join(words[cut:])), color

    def _constructs(self, names: Iterable[str]) -> list[str]:
        return _known("construct", names, self._construct_names)

    def barred(self, split: str, kind: str) -> set[Any]:
        """What is held out for other splits, and not for this one."""
        everywhere = set().union(*(held[kind] for held in self.held_out.values()))
        return everywhere - self.held_out[split][kind]

    def _pairs(self, split: str, palette: Palette) -> Bools:
        pairs = self._mask(())
        pairs[np.ix_(palette.shapes, palette.colors)] = True
        pairs &= ~self._mask(self.barred(split, "pairs"))
        pairs |= self._mask(self.held_out[split]["pairs"])
        if not pairs.any():
            raise InputError(f"held_out: its pairs leave {split} no kind of object")
        return pairs

    def _split(self, split: str, pairs: Bools) -> SplitRecipe:
        config, own, pins = self.config, self.held_out[split], self.query.given
        usual_counts = range(config.objects[0], config.objects[1] + 1)
        counts = own["objects"] or set(usual_counts) - self.barred(split, "objects")
        if not counts:
            raise InputError(f"held_out: its objects leave {split} no count of objects")
        if max(counts) < len(pins):
            raise InputError(
                f"given: it has {len(pins)} objects, and the worlds of {split} have at most "
                f"{max(counts)}; raise objects"
            )
        counts = {count for count in counts if count >= len(pins)}
        with located("forbid_constructs"):
            forbidden = {*self._constructs(config.forbid_constructs)}
        forbidden |= self.barred(split, "constructs")
        if "count" in forbidden:
            forbidden.add("none")  # which is a count of 0
        words = allowed_words(config.words, config.forbid_words, self.vocabulary)
        recipe = SplitRecipe(
            split,
            self.query,
            tuple(sorted(counts)),
            pairs,
            self._mask(own["pairs"]),
            {},
            frozenset(forbidden),
            words,
            tuple(sorted(own["captions"], key=str)),
            frozenset(caption.root for caption in self.barred(split, "captions")),
            self._own_captions,
            self._hash_range(split) if config.unseen_captions else (0, 1),
            _range_of(split, dict.fromkeys(self.shares, 1 / len(self.shares))),
            config.layout,
            config.clumsy,
            ((config.difficulty or 1) - 1) / (MAX_DIFFICULTY - 1),
            config.counts,
        )
        weights = self._caption_weights(recipe) if config.captions else self._weights(recipe)
        unusable = undrawn(self.vocabulary) | replaced(self.vocabulary)  # even in passing
        return replace(recipe, weights=weights, forbidden=recipe.forbidden | unusable)

    def _hash_range(self, split: str) -> tuple[float, float]:
        if split not in self.shares:
            raise InputError(f"unseen_captions: splits gives {split} no share of the captions")
        return _range_of(split, self.shares)

    def _weights(self, split: SplitRecipe) -> dict[str, float]:
        held = self.held_out[split.name]["constructs"]
        with located("constructs"):
            weights = _known_keys("construct", self.config.constructs, self._construct_names)
            if held:
                weights = dict.fromkeys(weights, 0.0) | dict.fromkeys(sorted(held), 1.0)
            weights = {name: w for name, w in weights.items() if name not in split.forbidden}
            for name in sorted(undrawn(self.vocabulary) & weights.keys()):
                raise InputError(f"{name!r} is only listed in scenes, and {NOT_DRAWN}")
            if not any(weights.values()):
                advice = preset_advice(self.config.task)
                raise InputError(f"none with a weight is left for {split.name}; {advice}")
            for name in () if split.layout else BOXES_ONLY:
                if weights.get(name) and name in self.vocabulary.looks:
                    raise InputError(f'{name!r} needs boxes; add layout = "mixed"')
            lacking = unsayable(self.config.task, bool(split.layout), split.words, self.vocabulary)
            for name in filter(weights.get, lacking):
                raise InputError(
                    f"{name!r} cannot be said without {lacking[name]} words here; "
                    "leave it out, or allow some in words and forbid_words"
                )
        return weights

    def _caption_weights(self, split: SplitRecipe) -> dict[str, float]:
        if self.config.constructs:
            raise InputError(
                "captions: they take the place of constructs; leave out one of the two"
            )
        held = self.held_out[split.name]["constructs"]
        texts = [
            text
            for text, caption in split.own_captions.items()
            if split.admits(caption) and (not held or not held.isdisjoint(tags(caption)))
        ]
        if not texts:
            raise InputError(
                f"captions: forbid_constructs, held_out and unseen_captions leave {split.name} "
                "none of them; list more"
            )
        return dict.fromkeys(texts, 1.0)

    def _mask(self, pairs: Iterable[tuple[str, str]]) -> Bools:
        shapes, colors = (list(self.vocabulary.values[of]) for of in ("shape", "color"))
        mask = np.zeros((len(shapes), len(colors)), bool)
        for shape, color in pairs:
            mask[shapes.index(shape), colors.index(color)] = True
        return mask


def _known(kind: str, names: Iterable[str], known: list[str]) -> list[str]:
    found = [name.strip().lower() for name in names]
    for name in found:
        if name not in known:
            raise unknown(kind, name, known)
    return found


def _known_keys(kind: str, table: dict[str, float], known: list[str]) -> dict[str, float]:
    return dict(zip(_known(kind, table, known), table.values(), strict=True))
