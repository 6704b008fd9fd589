"""The detections domain, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from pyshape.domains.detections import yolo
from pyshape.domains.detections.explaining import BoxNarrator
from pyshape.domains.detections.files import is_detections, scenes_of_file
from pyshape.domains.detections.labels import KIND, built_in, with_kinds
from pyshape.domains.detections.measuring import TESTS, BoxMeter
from pyshape.domains.detections.scenes import (
    CROWD,
    NUMBERS,
    UNLISTED,
    Photograph,
    decode_photograph,
)
from pyshape.domains.listed import ListedBatch, ListedDomain
from pyshape.domains.shapes.margins import Margins, usual_margins
from pyshape.files import NearMisses, PathLike
from pyshape.scene.domain import E, Ints, Measurement, Records, Scene
from pyshape.scene.terms import term
from pyshape.scene.vocabulary import Vocabulary

_STANDING_FOR_SEVERAL = (
    Measurement(term("several", E), (), lambda meter: meter.has(CROWD, True)),
    Measurement(term("unlisted", E), (), lambda meter: meter.has(KIND, UNLISTED)),
)


class Detections(ListedDomain):
    name = "detections"
    rules: ClassVar[Mapping[str, tuple[str, ...]]] = {"space.lp": (), "detections.lp": ()}
    facts = "domain(detections)."
    numbers, tests, meter = NUMBERS, TESTS, BoxMeter

    def vocabulary(self) -> Vocabulary:
        return built_in()

    def vocabulary_for(self, vocabulary: Vocabulary, scenes: Iterable[Any]) -> Vocabulary:
        kinds = {each.kinds for each in scenes if isinstance(each, Photograph)}
        return with_kinds(vocabulary, frozenset[str]().union(*kinds))

    def margins(self, vocabulary: Vocabulary) -> Margins:
        return usual_margins(vocabulary)

    def narrator(self) -> BoxNarrator:
        return BoxNarrator()

    def figure(self, scene: Photograph) -> Any:
        from pyshape.domains.detections.drawing import figure  # seldom needed

        return figure(scene)

    def recognises(self, data: Any) -> bool:
        return is_detections(data)

    def own_files(self, path: PathLike) -> Records | None:
        paths = yolo.label_files(Path(path))
        return yolo.yolo_scenes(paths) if paths else None

    def scenes_in(self, records: Records, path: PathLike) -> Records:
        return scenes_of_file(records, path)

    def found_in(self, scene: Photograph, path: PathLike) -> Scene:
        return replace(scene, path=Path(path).absolute())

    def decode(self, data: Any, vocabulary: Vocabulary, misses: NearMisses, place: str) -> Scene:
        return decode_photograph(data, vocabulary)

    def labels(self, vocabulary: Vocabulary) -> tuple[Measurement, ...]:
        return _with_several(super().labels(vocabulary))

    def sample(self, sizes: Ints, vocabulary: Vocabulary, rng: np.random.Generator) -> ListedBatch:
        batch = super().sample(sizes, vocabulary, rng)
        batch.numbers[..., 2:4] *= 0.4
        batch.numbers[..., 4:6] = batch.numbers[..., :2]
        batch.numbers[..., 6:] = 1, 0, 0
        return batch


DOMAIN = Detections()


@lru_cache(maxsize=16)
def _with_several(labels: Sequence[Measurement]) -> tuple[Measurement, ...]:
    return (*labels, *_STANDING_FOR_SEVERAL)
