"""Which shades of each colour a picture can show, on one background and beside other colours."""

from __future__ import annotations  # so that commands which sample nothing skip numpy.random

from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np

from pyshape.domains.shapes.batch import Batch, Bools, Floats
from pyshape.domains.shapes.drawing.paints import base_colors, fill_colors, shaded
from pyshape.domains.shapes.layout.sampling import MAX_SHADE, uniform
from pyshape.domains.shapes.words import LATER_VALUES
from pyshape.scene.vocabulary import Vocabulary

NEARER = 0.1  # a drawn colour is this much nearer its own colour than any other in play
FROM_BACKGROUND = 0.2
MIN_SHADE_GAP = 0.05  # the least that counts as shown, however small the shade margin is
NEUTRALS = ("black", "white", "gray")
_FULL_STRENGTH = 0.4  # a shade shows in full if a unit of it moves some channel this far
_BEFORE_GRAY = 0.24  # black and white turn gray beyond this, even where gray is not in play
_STEPS = np.arange(201) / 200
_EPSILON = 1e-9


def difference(first: Floats, second: Floats) -> Floats:
    """The most that a channel rises plus the most that one falls, so hue counts beyond shade."""
    change = first - second
    return np.asarray(change.max(axis=-1, initial=0) - change.min(axis=-1, initial=0))


class Visibility:
    """Arrays are indexed by colour, and those of shades then by darkest and lightest."""

    def __init__(self, vocabulary: Vocabulary, background: str | None, colors: Collection[str]):
        """Without a background, nothing is ruled out."""
        self.vocabulary, self.background = vocabulary, background
        self.colors = [name for name in vocabulary.values["color"] if name in colors]
        self._rgb = rgb = base_colors(vocabulary)
        self._strength = np.ones((len(rgb), 2))
        self.nameable = np.tile([-1.0, 1.0], (len(rgb), 1))  # NaN where no shade is
        if background is not None:
            reach = np.column_stack([rgb.max(axis=1), 1 - rgb.min(axis=1)])
            self._strength = np.minimum(reach / _FULL_STRENGTH, 1)
            self.nameable = np.array(
                [self._range(name, background) for name in vocabulary.values["color"]]
            )
        self.usable = self.nameable.clip(-MAX_SHADE, MAX_SHADE) * (self._strength == 1) + 0.0
        in_play = np.isin(list(vocabulary.values["color"]), self.colors)
        self._limits_sampling = bool((np.abs(self.usable[in_play]) != MAX_SHADE).any())

    def _range(self, name: str, background: str) -> list[float]:
        colors = self.vocabulary.values["color"]
        own, behind = np.array(colors[name].rgb), np.array(colors[background].rgb)
        rivals = np.array([behind, *(colors[other].rgb for other in self.colors if other != name)])
        ends = []
        for sign in (-1, 1):
            drawn = shaded(own, sign * _STEPS)
            nearest = difference(drawn[:, None], rivals).min(axis=1)
            clear = nearest - difference(drawn, own) >= NEARER - _EPSILON
            clear &= difference(drawn, behind) >= FROM_BACKGROUND - _EPSILON
            clear &= abs(colors[name].shades[sign > 0]) >= _STEPS
            if (own == (sign < 0)).all():
                clear &= _STEPS <= _BEFORE_GRAY
            steps = np.logical_and.accumulate(clear).sum()
            ends.append(sign * _STEPS[steps - 1] if steps else np.nan)
        return ends

    def span(self, color: str) -> float:
        """The widest gap in shade that the colour can show; NaN if it cannot be drawn at all."""
        index = list(self.vocabulary.values["color"]).index(color)
        return float(np.ptp(self.nameable[index] * self._strength[index]))

    def fault(self, name: str) -> str | None:
        """Why a colour cannot be drawn at any shade, if it cannot."""
        if self.background is None or not np.isnan(self.span(name)):
            return None
        colors = self.vocabulary.values["color"]

        def distance(other: str) -> float:
            return float(difference(np.array(colors[name].rgb), np.array(colors[other].rgb)))

        if distance(self.background) < FROM_BACKGROUND - _EPSILON:
            return f"{name} objects cannot be seen on a {self.background} background"
        twin = min((other for other in self.colors if other != name), key=distance)
        return f"{name} and {twin} are too alike to tell apart in a picture"

    def unclear(self, objects: Batch) -> Bools:
        """Which objects fade into the background, or could be taken for another colour."""
        return _beyond(self.nameable, objects)

    def unseen(self, objects: Batch) -> Bools:
        """Which objects fade into the background."""
        if self.background is None:
            return np.zeros(objects.shape, bool)
        behind = np.array(self.vocabulary.values["color"][self.background].rgb)
        drawn = fill_colors(objects.ravel(), self.vocabulary) / 255
        return (difference(drawn, behind) < FROM_BACKGROUND - _EPSILON).reshape(objects.shape)

    def unusable(self, objects: Batch) -> Bools:
        """Which objects have a shade that is not sampled for their colour."""
        if not self._limits_sampling:
            return np.zeros(objects.shape, bool)
        return _beyond(self.usable, objects)

    def fit(self, objects: Batch, rng: np.random.Generator, pinned: Bools | bool = False) -> None:
        """Draw each unusable shade again, so that a colour's shades are even over its range."""
        if self._limits_sampling:
            low, high = np.moveaxis(self.usable[objects["color"]], -1, 0)
            redrawn = self.unusable(objects) & np.logical_not(pinned) & ~np.isnan(low)
            shades = uniform(rng, low, high, objects.shape)
            objects["shade"] = np.where(redrawn, shades, objects["shade"])

    def as_shown(self, objects: Batch) -> Batch:
        """The objects with only as much shade as shows: white mixed into white is none."""
        shown = objects.copy()
        shown["shade"] *= self._strength[objects["color"], (objects["shade"] > 0).astype(np.intp)]
        return shown


def _beyond(ranges: Floats, objects: Batch) -> Bools:
    low, high = np.moveaxis(ranges[objects["color"]], -1, 0)
    shades = objects["shade"]
    return (objects["color"] >= 0) & ~((low - _EPSILON <= shades) & (shades <= high + _EPSILON))


def visibility_of(
    vocabulary: Vocabulary, background: str | None, colors: Iterable[str]
) -> Visibility:
    return _remembered(vocabulary, background, frozenset(colors))


_remembered = lru_cache(maxsize=1024)(Visibility)


def background_for(
    vocabulary: Vocabulary, colors: Collection[str], among: Collection[str] | None = None
) -> str:
    """The first background against which all these colours show, neutral if possible."""
    rgb = np.array([vocabulary.values["color"][name].rgb for name in colors]).reshape(-1, 3)
    # Of the hues, blue is the least glaring.
    names = (*NEUTRALS, "blue", *vocabulary.values["color"])
    usual = [name for name in names if name not in LATER_VALUES or vocabulary.words[name].is_own]
    options = usual if among is None else [name for name in names if name in among]
    for name in options:
        apart = difference(rgb, np.array(vocabulary.values["color"][name].rgb))
        if (apart >= FROM_BACKGROUND - _EPSILON).all():
            return name
    return options[0]
