"""The shapes domain, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, cast

import numpy as np

from pyshape.domains.shapes import batch as arrays
from pyshape.domains.shapes.arrays import Floats
from pyshape.domains.shapes.fast_decoding import UsualWorlds, usual_worlds
from pyshape.domains.shapes.formats import decode_world
from pyshape.domains.shapes.geometry.boxes import is_box
from pyshape.domains.shapes.layout.sampling import Palette, draw_worlds
from pyshape.domains.shapes.margins import Margins, usual_margins
from pyshape.domains.shapes.measuring.measurements import labels, measurements
from pyshape.domains.shapes.measuring.ruler import Backgrounds, Ruler, background_numbers
from pyshape.domains.shapes.measuring.ties import with_ties
from pyshape.domains.shapes.readable import readable
from pyshape.domains.shapes.reading import is_picture, picture_files, read_picture
from pyshape.domains.shapes.words import BUILT_IN, extend_shapes
from pyshape.domains.shapes.world import World, Worlds, table_of, with_table
from pyshape.engine.circuits.judge import Judge
from pyshape.engine.semantics import Semantics
from pyshape.files import NearMisses, PathLike
from pyshape.scene.domain import Batch, Domain, Ints, Measurement, Records, Stack, domain_named
from pyshape.scene.given import Given
from pyshape.scene.given_measurements import random_given
from pyshape.scene.readable import Readables
from pyshape.scene.vocabulary import Vocabulary


class WorldBatch(Batch):
    """`given` has what each world lists by name. Without it, all such things are unknown."""

    def __init__(
        self,
        objects: arrays.Batch,
        backgrounds: Ints,
        given: Sequence[Given] = (),
        aspects: Floats | None = None,
    ) -> None:
        self._aspects = aspects if aspects is not None and (aspects != 1).any() else None
        self._objects, self._backgrounds, self._given = objects, backgrounds, given
        self.slots = objects.shape[1]

    @cached_property
    def domain(self) -> Domain:  # type: ignore[override]
        domain: Any = domain_named("boxes") if np.count_nonzero(is_box(self._objects)) else DOMAIN
        has_doubts = np.count_nonzero(self._objects["paint"])
        return cast(Domain, domain.with_doubts if has_doubts else domain)

    def __len__(self) -> int:
        return len(self._objects)

    def most_objects(self) -> int:
        return int(arrays.present(self._objects).sum(axis=1).max())

    def take(self, rows: Ints | slice) -> Batch:
        objects = self._objects[rows] if isinstance(rows, slice) else self._objects.take(rows, 0)
        given = [self._given[row] for row in np.arange(len(self))[rows]] if self._given else ()
        aspects = None if self._aspects is None else self._aspects[rows]
        return WorldBatch(objects, self._backgrounds[rows], given, aspects)

    def meter(self, vocabulary: Vocabulary, margins: Margins) -> Ruler:
        objects = self._objects
        if not (objects.size and objects[0, -1]["shape"] >= 0):
            filled = np.flatnonzero(arrays.present(objects).any(axis=0))
            objects = (
                objects[:, : filled[-1] + 1] if len(filled) else arrays.empty_batch(len(self), 1)
            )
        return Ruler(objects, vocabulary, margins, self._backgrounds, self._given, self._aspects)


def world_batch(
    objects: arrays.Batch, vocabulary: Vocabulary, backgrounds: Backgrounds = "black"
) -> WorldBatch:
    return WorldBatch(objects, background_numbers(backgrounds, len(objects), vocabulary))


def judge_of(
    objects: arrays.Batch, semantics: Semantics, backgrounds: Backgrounds = "black", slots: int = 0
) -> Judge:
    """A judge of worlds that are still arrays."""
    return Judge(world_batch(objects, semantics.vocabulary, backgrounds), semantics, slots)


class Shapes(Domain):
    name = "shapes"
    readings = ("strict", "everyday")
    rules: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "space.lp": (),
        "shapes/strict.lp": (),
        "shapes/everyday.lp": ("reading",),
        "shapes/looks.lp": ("trait", "link"),
        "shapes/arrangements.lp": ("arrangement",),
        "shapes/patterns.lp": ("arrangement",),
        "boxes.lp": ("box_word",),
    }
    facts = "domain(shapes)."

    @cached_property
    def with_doubts(self) -> "Shapes":
        """This domain where a colour or a shape may be undecided. Others keep smaller circuits."""
        own: Any = type(self)
        bases = (_Doubts,) if own is Shapes else (_Doubts, own)
        return cast(Shapes, type(f"{own.__name__}WithDoubts", bases, {})())

    def vocabulary(self) -> Vocabulary:
        return BUILT_IN

    def extend(self, vocabulary: Vocabulary, data: dict[str, Any]) -> Vocabulary:
        return extend_shapes(vocabulary, data)

    def margins(self, vocabulary: Vocabulary) -> Margins:
        return usual_margins(vocabulary)

    def readable(self, vocabulary: Vocabulary) -> Readables:
        return readable(vocabulary)

    def narrator(self) -> Any:
        from pyshape.domains.shapes.explaining.narrator import ShapesNarrator  # seldom needed

        return ShapesNarrator()

    def decode(self, data: Any, vocabulary: Vocabulary, misses: NearMisses, place: str) -> World:
        if is_picture(data):
            return read_picture(data, vocabulary)
        return decode_world(data, vocabulary, misses, place)

    def own_files(self, path: PathLike) -> Records | None:
        paths = picture_files(Path(path))
        return ((str(each), each) for each in paths) if paths else None

    def typed_format(self, vocabulary: Vocabulary) -> UsualWorlds:
        return usual_worlds(vocabulary)

    def sequence(self, scenes: Iterable[World], vocabulary: Vocabulary) -> Worlds:
        worlds = Worlds(scenes)
        return worlds if worlds and worlds[0].is_seen else with_table(worlds, vocabulary)

    def labels(self, vocabulary: Vocabulary) -> tuple[Measurement, ...]:
        return labels(vocabulary)

    def measurements(self, vocabulary: Vocabulary) -> Mapping[str, tuple[Measurement, ...]]:
        return measurements(vocabulary)

    def batch(self, scenes: Sequence[World], vocabulary: Vocabulary, slots: int) -> Batch:
        colors = arrays.positions(vocabulary)[1]
        batch = WorldBatch(
            arrays.to_batch(scenes, vocabulary, slots),
            np.array([colors[world.background] for world in scenes], np.intp),
            [world.given for world in scenes] if vocabulary.has_given else (),
            np.array(aspects) if set(aspects := [each.aspect for each in scenes]) != {1} else None,
        )
        if len(scenes) == 1:
            batch.domain = scenes[0].domain  # which is quicker than a look at the array
        return batch

    def stack(self, scenes: Sequence[World], vocabulary: Vocabulary) -> Stack:
        if vocabulary.has_given:
            return super().stack(scenes, vocabulary)
        table = table_of(scenes, vocabulary)

        def batch(rows: Ints, slots: int) -> Batch:
            objects = arrays.batch_from(table, rows, slots)
            return WorldBatch(objects, table.backgrounds[rows], (), table.aspects[rows])

        return Stack(table.sizes, batch)

    def sample(self, sizes: Ints, vocabulary: Vocabulary, rng: np.random.Generator) -> Batch:
        palette = Palette.of(vocabulary, vocabulary.values["shape"], vocabulary.values["color"])
        backgrounds = rng.choice(palette.colors, len(sizes))
        objects = draw_worlds(sizes, int(sizes.max()), palette, rng)
        given = [random_given(n, vocabulary, rng) for n in sizes] if vocabulary.has_given else []
        return WorldBatch(objects, backgrounds, given)


class _Doubts(Shapes):
    def labels(self, vocabulary: Vocabulary) -> tuple[Measurement, ...]:
        return with_ties(super().labels(vocabulary), vocabulary)


DOMAIN = Shapes()
