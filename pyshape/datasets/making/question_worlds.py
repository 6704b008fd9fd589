"""Samples the worlds of one question.

Wherever they can, all have the same shapes and colours. Only their places or their pairing differ,
so a model that skips the construct gives all of them one answer.
"""

from random import Random

import numpy as np
from numpy.random import Generator

from pyshape import logic
from pyshape.datasets.making.mentions import count_of, word_pairs
from pyshape.datasets.making.noun_phrases import COLOR, FEATURES, SHAPE
from pyshape.datasets.making.question_forms import Form, family, unlike_names
from pyshape.datasets.making.world_sampler import WorldSampler
from pyshape.datasets.recipe import SplitRecipe
from pyshape.domains.shapes.batch import Batch, Bools, Ints
from pyshape.domains.shapes.layout.sampling import DECIMALS, reshape
from pyshape.domains.shapes.layout.style_options import conform
from pyshape.english import Caption

# A place is plain where the centre is this near the middle of a cell in a grid of three by three.
_CELLS, _OFF_CELL = np.array([0.2, 0.5, 0.8]), 0.075
_FOILS = 3

Casts = list[list[int]]  # for each variation, the flat (shape, colour) indices of some objects


class NoRoom(Exception):
    """The split lacks the kinds of object that a question needs, or the room for them."""


class QuestionSampler(WorldSampler):
    """Masks are indexed by [shape, colour]."""

    def __init__(self, caption: Caption, form: Form, split: SplitRecipe, rng: Generator) -> None:
        super().__init__(caption, split, rng)
        self.form, self._pick = form, self.picker()
        families = np.array(list(map(family, caption.vocabulary.values["shape"])))
        self._is_alike = families[:, None] == families
        self._subject = self.kinds[0].pairs if self.kinds else split.pairs
        self._unnamed = self._unlike(*(kind.pairs for kind in self.kinds))
        self._is_comparison = form.answer_type == "yes_no" and len(self.kinds) == 2
        self.compares_sizes = self._is_comparison and "area" in self.dimensions
        casts = [self._for_places()] if self.has_geometry else self._for_labels()
        objects = (
            len(casts[0])
            if isinstance(caption.root, logic.Variety)
            else self.object_count(len(casts[0]))
        )
        if objects < len(casts[0]):
            raise NoRoom
        distractors = self._distractors(objects - len(casts[0]))
        self._casts = np.array([cast + distractors for cast in casts])

    def placed(self, layouts: Batch, worlds: int) -> Batch:
        """Its objects in random places of these legal worlds, mirrored at random.

        Most answers are rare, so settling the worlds that have them would cost more than this.
        """
        rng = self.rng
        slots = rng.random((worlds, layouts.shape[1])).argsort(axis=1)[:, : self._casts.shape[1]]
        batch = layouts[rng.integers(len(layouts), size=(worlds, 1)), slots]
        *flips, is_transposed = rng.random((3, worlds, 1)) < 0.5
        x, y = (np.where(f, 1 - batch[a], batch[a]) for f, a in zip(flips, "xy", strict=True))
        batch["x"], batch["y"] = np.where(is_transposed, (y, x), (x, y)).round(DECIMALS)
        is_mirrored = flips[0] ^ flips[1] ^ is_transposed
        batch["rotation"] = (batch["rotation"] * (1 - 2 * is_mirrored) % 360).round(1)
        return self._labelled(batch, rng.permuted(np.resize(self._casts, batch.shape), axis=1))

    def swapped(self, found: Batch, worlds: int) -> Batch:
        """Where one answer is rare, so are the others; but they are only a swap away from it."""
        batch, rows = found[self.rng.integers(len(found), size=worlds)], np.arange(worlds)
        labels = np.ravel_multi_index((batch["shape"], batch["color"]), self.split.pairs.shape)
        first, second = self.rng.integers(batch.shape[1], size=(2, worlds))
        labels[rows, first], labels[rows, second] = labels[rows, second], labels[rows, first]
        return self._labelled(batch, labels)

    def _labelled(self, batch: Batch, labels: Ints) -> Batch:
        query = self.split.query
        shapes, batch["color"] = np.divmod(labels, self.split.pairs.shape[1])
        reshape(batch, shapes, query.vocabulary, self.rng)
        query.visibility.fit(batch, self.rng)
        conform(batch, self.style, query.visibility)
        return batch

    def is_plain(self, batch: Batch) -> Bools:
        """Where a place is asked, which worlds have the subject in the middle of one."""
        if self.form.answer_type != "place":
            return np.ones(len(batch), bool)
        off = [np.abs(batch[axis][..., None] - _CELLS).min(axis=-1) for axis in "xy"]
        is_subject = count_of(self._subject, batch[..., None]) > 0
        return np.asarray((is_subject & (np.maximum(*off) <= _OFF_CELL)).any(axis=1))

    def _for_places(self) -> list[int]:
        """The answer rests on where the objects are, or how they look."""
        (answer_type, answers), cast = self.form, []
        # What "the" does not single out by its kind has a rival.
        counts = [kind.least if kind.exact else max(2, kind.least) for kind in self.kinds]
        if answer_type in FEATURES:
            cast = [self._one(self._subject & self._word(answer)) for answer in answers]
        least = max(map(int, answers)) if answer_type == "count" else 0
        cast += self._some(self._subject, max([least, *counts[:1]]) - len(cast))
        for kind, count in zip(self.kinds[1:], counts[1:], strict=True):
            cast += self._some(kind.pairs, count)
        for dimension, side in (("area", SHAPE), ("shade", COLOR)) if self._is_comparison else ():
            if dimension in self.dimensions:  # foils, which compare within a shape or a colour
                foils = self._unnamed & self._value_of(side, self._subject) & self.split.pairs
                room = self.split.counts[-1] - len(cast)
                cast += self._some(foils, min(_FOILS, room) if foils.any() else 0)
        for side in (SHAPE, COLOR) if len(self.kinds) == 3 else ():
            if FEATURES[side] in self.dimensions:  # of two, one is like the last that is named
                shared = self._value_of(side, self.kinds[1].pairs)
                middle, last = self.kinds[1].pairs, self.kinds[2].pairs
                cast[-3:] = map(
                    self._one, (middle & self._unlike(shared), middle & shared, last & shared)
                )
        return cast

    def _for_labels(self) -> Casts:
        """The answer rests on how many there are, or on which colour goes with which shape."""
        root, (answer_type, answers) = self.caption.root, self.form
        subject, most = self._subject, self.split.counts[-1]
        if isinstance(root, logic.Variety):
            size = self.object_count(max(map(int, answers)))
            return [self._varied(root.feature, int(answer), size) for answer in answers]
        if isinstance(root, logic.Difference):
            fewer = self._up_to((most - 1) // 2)
            return self._mixed(self.kinds[1].pairs, 2 * fewer + 1, [fewer, fewer + 1])
        if answer_type == "count":
            counts = list(map(int, answers))
            is_one_word = len(self.words) == 1
            return (
                self._mixed(self._twin(), max(counts), counts)
                if is_one_word
                else self._crossed(counts)
            )
        if answer_type in FEATURES:
            holders = [subject] + [self._unnamed] * (len(answers) - 1)
            cast = [self._one(h & self._word(a)) for h, a in zip(holders, answers, strict=True)]
        elif self.dimensions:  # a likeness: the two that are named share a value
            shared = self._value_of(SHAPE if "shape" in self.dimensions else COLOR, subject)
            cast = [self._one(kind.pairs & shared) for kind in self.kinds]
            cast.append(self._one(self._unnamed & self._unlike(shared)))
        elif len(self.words) == 1:
            return self._mixed(self._twin(), 1, [0, 1])
        else:
            count = 1 + self._up_to(most - 2) if isinstance(root, logic.Ratio) else 1
            cast = self._some(np.logical_and.reduce(self.words), count)
            cast.append(self._one(self._unlike(*self.words)))
        shapes, colors = np.divmod(cast, subject.shape[1])
        return [list(shapes * subject.shape[1] + np.roll(colors, n)) for n in range(len(cast))]

    def _mixed(self, others: Bools, total: int, counts: list[int]) -> Casts:
        """So many objects of the subject's kind, and others to make up the total."""
        ours, theirs = self._some(self._subject, total), self._some(others, total)
        return [ours[:count] + theirs[count:] for count in counts]

    def _crossed(self, counts: list[int]) -> Casts:
        """So many red squares, where each world has the same reds and the same squares."""
        own, other = self._one(self._subject), self._one(self._unlike(*self.words))
        colors, pairs = self._subject.shape[1], self.split.pairs.ravel()
        swapped = [a - a % colors + b % colors for a, b in ((own, other), (other, own))]
        if not pairs[swapped].all():
            raise NoRoom
        fewest, most = min(counts), max(counts)
        return [[own] * n + [other] * (n - fewest) + swapped * (most - n) for n in counts]

    def _twin(self) -> Bools:
        """The subject's kind but for one word, so that the commonest kind is no clue."""
        side = COLOR if self._subject.any(axis=1).all() else SHAPE
        rest = self._subject.any(axis=side, keepdims=True) & self._unnamed
        return np.asarray(rest & self._value_of(side, rest))

    def _varied(self, feature: str, count: int, size: int) -> list[int]:
        """Objects with just so many values of the feature."""
        values, random = self.caption.vocabulary.values[feature], Random(self.rng.random())
        usable = [name for name in values if (self._word(name) & self.split.pairs).any()]
        names = unlike_names(usable, count, random)
        names += random.choices(names, k=size - len(names))
        return [self._one(self._word(name)) for name in names]

    def _distractors(self, count: int) -> list[int]:
        """Objects of no kind that is named; the first is of a held-out pair, if one can be."""
        featured = self._unnamed & self.split.featured_pairs
        first = self._some(featured, int(count > 0 and featured.any()))
        return first + self._some(self._unnamed, count - len(first))

    def _up_to(self, most: int) -> int:
        return 1 + int(self.rng.integers(max(1, min(3, most))))

    def _word(self, name: str) -> Bools:
        return word_pairs(logic.Attribute(name), self.caption.vocabulary)

    def _value_of(self, side: int, pairs: Bools) -> Bools:
        """All the pairs that have the shape, or the colour, of a random one of these."""
        return np.asarray(
            np.indices(pairs.shape)[side] == divmod(self._one(pairs), pairs.shape[1])[side]
        )

    def _unlike(self, *masks: Bools) -> Bools:
        """The pairs that no viewer would take for one of these."""
        return np.asarray(~(self._is_alike @ np.any([self.split.pairs & False, *masks], axis=0)))

    def _some(self, pairs: Bools, count: int) -> list[int]:
        if count <= 0:
            return []
        if not (pairs & self.split.pairs).any():
            raise NoRoom
        return list(self._pick(pairs, count)[0])

    def _one(self, pairs: Bools) -> int:
        return self._some(pairs, 1)[0]
