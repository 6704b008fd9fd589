"""The layout of loose shapes: how worlds are sampled and edited, and which are legal."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from pyshape.domains.shapes.batch import EMPTY, Batch, Bools, Floats, Ints, present
from pyshape.domains.shapes.drawing.visibility import Visibility
from pyshape.domains.shapes.geometry.legality import breaches
from pyshape.domains.shapes.geometry.overlap import bounding_radius
from pyshape.domains.shapes.layout import sampling
from pyshape.domains.shapes.layout.style import SHAPEWORLD, Style
from pyshape.domains.shapes.layout.style_options import conform

# Each kind of change, gentlest first, with the fields that it changes.
CHANGES = {
    "recolor": ("color",),
    "move": ("x", "y"),
    "rotate": ("rotation",),
    "reshape": ("shape", "height"),
    "resize": ("width", "height"),
    "reshade": ("shade",),
}
Labels = Ints | int  # one for each world, or for all; -1 has it drawn

_PLACES_COMPARED = 10
_DISTANCES = (0.05, 0.5, 0.5, 1.0)  # shares of both widths: on top, overlapping, or close by


@dataclass(frozen=True)
class Layout:
    """Local searches need `sample`, `edit`, `tidy` and `illegal`. Boxes have their own."""

    palette: sampling.Palette
    favoured: sampling.Palette  # half of the new labels come from these, if there are any
    visibility: Visibility
    rng: Generator
    beside: float = 0.0  # the share of moves that end beside another object, or on it
    widths: tuple[tuple[float, float], ...] = ((sampling.MIN_WIDTH, sampling.MAX_WIDTH),)  # ranges
    shades: tuple[float, ...] = (sampling.MAX_SHADE,)  # a new shade is within one of these of 0
    style: Style = SHAPEWORLD
    first_spare: int = 0  # objects are added from this slot on
    stretches: bool = False  # whether shapes of no fixed proportion may get unusual ones
    refills: bool = False  # whether a change of colour may also fill or outline the object

    def styled(self, style: Style, objects: int) -> "Layout":
        """With the widths, poses and shades of that style, for worlds of so many objects."""
        if style == SHAPEWORLD:
            return self
        low, high = sampling.width_range(np.array(objects), style)
        others = () if style.sizes else self.widths[1:]
        return replace(self, widths=((float(low), float(high)), *others), style=style)

    def sample(self, counts: Ints, slots: int) -> Batch:
        """Worlds with these many objects each."""
        batch = sampling.draw_worlds(counts, slots, self.palette, self.rng)
        sampling.rescale(batch, self.style)
        return batch

    def tidy(self, worlds: Batch, before: Batch) -> Bools:
        """After edits, let objects settle, and say which worlds are still of this layout."""
        return np.ones(len(worlds), bool)

    def illegal(self, worlds: Batch) -> Ints:
        """[world]: how many objects are hidden, out of the frame or blending in."""
        found = breaches(self.visibility.as_shown(worlds), self.palette.vocabulary, self.style)
        return np.asarray(found.any(axis=2).sum(axis=1))

    def edit(
        self, worlds: Batch, kind: str, slots: Ints, shapes: Labels = -1, colors: Labels = -1
    ) -> None:
        """Change one object in each world, or "remove" it, or "add" one in an empty slot."""
        rng, size, at = self.rng, slots.shape, (np.arange(len(slots)), slots)
        if kind == "add":
            worlds[at] = self.sample(np.ones(size, np.intp), 1)[:, 0]
            for change in ("recolor", "reshape", "resize", "rotate", "move"):
                self.edit(worlds, change, slots, shapes, colors)
            return
        objects = worlds[at]
        match kind:
            case "remove":
                objects[:] = EMPTY
            case "recolor":
                objects["color"] = self._labels("colors", np.broadcast_to(colors, size))
                self.visibility.fit(objects, rng, ~self.visibility.unclear(objects))
                if self.refills:
                    objects["outlined"] = rng.integers(2, size=size)
            case "move":
                objects["x"], objects["y"] = self._places(worlds, slots)
            case "rotate":
                objects["rotation"] = _angles(rng, 45, size)
            case "reshape":
                shapes = self._labels("shapes", np.broadcast_to(shapes, size))
                sampling.reshape(objects, shapes, self.palette.vocabulary, rng)
                if self.stretches:
                    sampling.stretch(objects, self.palette.vocabulary, rng)
            case "resize":
                low, high = rng.choice(self.widths, size).T
                sampling.resize(objects, sampling.uniform(rng, low, high, size))
            case "reshade":
                reach = rng.choice(self.shades, size)
                low, high = self.visibility.nameable[objects["color"]].T
                shades = sampling.uniform(rng, -reach, reach, size)
                objects["shade"] = np.fmin(np.fmax(shades, low), high)
        self._conform(objects, kind)
        worlds[at] = objects

    def exchange(self, worlds: Batch, kind: str, slots: Ints, others: Ints) -> None:
        """Two objects in each world trade what that kind changes; for "reorder", their slots."""
        rows = np.arange(len(worlds))[:, None]
        at = (rows, np.column_stack([slots, others]))
        objects = worlds[at]
        traded = objects[:, ::-1].copy()
        if kind == "reorder":
            objects = traded
        elif kind == "reshape":
            sampling.reshape(objects, traded["shape"], self.palette.vocabulary, self.rng)
        elif kind == "resize":
            sampling.resize(objects, traded["width"])
        else:
            for field in CHANGES[kind]:
                objects[field] = traded[field]
        self._conform(objects, kind)
        worlds[at] = objects

    def _conform(self, objects: Batch, kind: str) -> None:
        """Only in what that kind of change touches."""
        kept = {"rotation": kind != "rotate", "shade": kind not in ("recolor", "reshade")}
        kept["width"] = kind != "resize"
        conform(objects, self.style, self.visibility, {f: np.array(k) for f, k in kept.items()})

    def _labels(self, field: str, chosen: Ints) -> Ints:
        rng, favoured = self.rng, getattr(self.favoured, field)
        drawn = rng.choice(getattr(self.palette, field), len(chosen))
        if len(favoured):
            drawn = np.where(rng.random(len(drawn)) < 0.5, rng.choice(favoured, len(drawn)), drawn)
        return np.where(chosen < 0, drawn, chosen)

    def _places(self, worlds: Batch, slots: Ints) -> Floats:
        """The roomiest of a few random places, or one by another object."""
        rng, rows = self.rng, np.arange(len(worlds))
        movers, radii = worlds[rows, slots], bounding_radius(worlds)
        radii[rows, slots] = np.nan
        places = rng.uniform(0.06, 0.94, (2, len(worlds), _PLACES_COMPARED))
        dx = places[0, :, :, None] - worlds["x"][:, None]
        dy = places[1, :, :, None] - worlds["y"][:, None]
        room = np.fmin.reduce(np.sqrt(dx * dx + dy * dy) - radii[:, None], axis=2, initial=1)
        room = np.minimum(room, 0.8 * bounding_radius(movers)[:, None])  # enough is enough
        chosen = places[:, rows, room.argmax(axis=1)]
        if self.beside:
            targets = worlds[rows, any_of(np.isfinite(radii), rng)]
            apart = rng.choice(_DISTANCES, len(rows)) * rng.uniform(0.4, 1, len(rows))
            heading = np.radians(_angles(rng, 90, rows.shape))
            by_target = sampling.beside(targets, movers, apart, heading)
            is_drawn_in = present(targets) & (np.abs(by_target - 0.5) < 0.5).all(axis=0)
            is_drawn_in &= rng.random(len(rows)) < self.beside
            chosen = np.where(is_drawn_in, by_target, chosen)
        return chosen.clip(0, 1).round(sampling.DECIMALS)


def any_of(weights: Bools | Ints, rng: Generator) -> Ints:
    """[world]: a slot, drawn by these weights."""
    return np.asarray((weights / rng.standard_exponential(weights.shape)).argmax(axis=1))


def _angles(rng: Generator, step: int, size: tuple[int, ...]) -> Floats:
    """Half lie near a multiple of the step, since words for pose and alignment hold only there."""
    aligned = step * rng.integers(360 // step, size=size) + rng.integers(-20, 21, size) / 10
    anyhow = sampling.draw_rotations(rng, size)
    return np.where(rng.random(size) < 0.5, aligned % 360, anyhow).round(1)
