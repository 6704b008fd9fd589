"""The shapes, the colours and the background that a search draws from, so that all of it shows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pyshape.domains.shapes.batch import Batch, Bools
from pyshape.domains.shapes.drawing.visibility import (
    NEUTRALS,
    Visibility,
    background_for,
    visibility_of,
)
from pyshape.domains.shapes.layout.sampling import Palette
from pyshape.scene.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Palettes:
    vocabulary: Vocabulary
    shapes: tuple[str, ...] | None  # those that the user lists
    colors: tuple[str, ...] | None
    mentioned: tuple[set[str], set[str]]  # the shapes and the colours that the captions name
    given: Batch
    given_background: str | None
    is_pictured: bool  # else the background hides nothing
    shade_margin: float | None  # if the captions compare shades
    outlines: bool = False  # whether the captions tell outlined objects from filled ones

    @cached_property
    def wanted_colors(self) -> set[str]:
        """The colours that are given, and those listed or else named by the captions."""
        names = list(self.vocabulary.values["color"])
        given = {names[color] for color in self.given["color"] if color >= 0}
        return given.union(self.colors or self.mentioned[1])

    @cached_property
    def background(self) -> str:
        """Black, unless objects that are asked for would vanish against it."""
        return self.given_background or background_for(self.vocabulary, self.wanted_colors)

    @cached_property
    def allowed(self) -> Palette:
        """What is listed; by default, what is usually sampled and what the captions name."""
        vocabulary, (shapes, colors) = self.vocabulary, self.mentioned
        usual_shapes = {name for name, shape in vocabulary.values["shape"].items() if shape.sampled}
        usual_colors = {name for name, color in vocabulary.values["color"].items() if color.sampled}
        if self.given_background or self.background in NEUTRALS:
            usual_colors.discard(self.background)
        palette = Palette.of(
            vocabulary, self.shapes or usual_shapes | shapes, self.colors or usual_colors | colors
        )
        return replace(palette, outlines=self.outlines)

    @cached_property
    def visibility(self) -> Visibility:
        """In play are the wanted colours, and each other of the palette that spoils nothing."""
        vocabulary, names = self.vocabulary, list(self.vocabulary.values["color"])
        offered = [names[color] for color in self.allowed.colors]
        if not self.is_pictured:
            return visibility_of(vocabulary, None, offered)
        found = visibility_of(vocabulary, self.background, self.wanted_colors)
        for name in offered:
            if name not in found.colors:
                wider = visibility_of(vocabulary, self.background, [*found.colors, name])
                if not np.isnan(wider.span(name)) and self._losses(wider) <= self._losses(found):
                    found = wider
        return found

    def _losses(self, visibility: Visibility) -> int:
        """How many colours, given objects and named colours' comparisons cannot be shown."""
        lost = [np.isnan(visibility.span(name)) for name in visibility.colors]
        settled = self.given[(self.given["color"] >= 0) & ~np.isnan(self.given["shade"])]
        lost += list(visibility.unclear(settled))
        if self.shade_margin is not None:
            lost += [visibility.span(name) <= self.shade_margin for name in self.mentioned[1]]
        return int(sum(lost))

    @cached_property
    def drawn(self) -> Palette:
        """The part of the palette that a picture can show, which is what searches draw from."""
        names, visibility = list(self.vocabulary.values["color"]), self.visibility
        clear = [names.index(n) for n in visibility.colors if not np.isnan(visibility.span(n))]
        return replace(
            self.allowed, colors=np.intersect1d(self.allowed.colors, clear).astype(np.intp)
        )

    @cached_property
    def named(self) -> Palette:
        """The part of what is drawn that the captions name."""
        named, palette = Palette.of(self.vocabulary, *self.mentioned), self.drawn
        shapes = np.intersect1d(named.shapes, palette.shapes)
        return Palette(self.vocabulary, shapes, np.intersect1d(named.colors, palette.colors))

    def unclear(self, objects: Batch, pins: Batch) -> Bools:
        """Which objects a picture does not show. A pinned shade is the user's choice, so where no
        other colour can be taken for it, the object need only stand out from the background."""
        unclear = self.visibility.unclear(objects)
        if np.isnan(self.given["shade"]).all():
            return unclear
        low, high = self.visibility.nameable[self.drawn.colors].T
        shades = pins["shade"][..., None]
        has_choice = (pins["color"] < 0) & ((low <= shades) & (shades <= high)).any(axis=-1)
        is_free = np.isnan(pins["shade"]) | has_choice
        return np.where(is_free, unclear, self.visibility.unseen(objects))
