"""Names and reasons for detections."""

import math
from collections.abc import Sequence
from typing import Any

from pyshape.domains.detections.labels import KIND
from pyshape.domains.detections.scenes import CROWD, NUMBERS, UNLISTED, Photograph
from pyshape.engine.explaining.naming import ObjectNames
from pyshape.engine.explaining.narrator import Narrator, Traced
from pyshape.scene.vocabulary import Vocabulary

_UNSEEN = "thing outside the detector's classes"


class _Names(ObjectNames):
    def __init__(self, scene: Photograph, vocabulary: Vocabulary) -> None:
        super().__init__(scene, vocabulary)
        self._unlisted = range(len(scene.boxes_drawn), scene.size)
        for index, own in enumerate(scene.given.objects):
            # Under other margins than the usual, a box that those drop may be an object.
            values = {name: str(own[name]) for name in vocabulary.attributes if name in own}
            values = {} if own[KIND] == UNLISTED else values
            self.values[index], self.said[index] = values, self._telling(values)
            self.kinds[index] = self._kind(self.said[index]) if values else _UNSEEN
            if values and CROWD in own:
                self.kinds[index] = f"crowd of {vocabulary.words[values[KIND]].plurals[0]}"

    def __getitem__(self, index: int) -> str:
        return f"a {_UNSEEN}" if index in self._unlisted else super().__getitem__(index)


class BoxNarrator(Narrator):
    unread = "the boxes tell nothing of {}"

    def names(self, scene: Any, vocabulary: Vocabulary, trace: Traced = None) -> ObjectNames:
        return _Names(scene, vocabulary)

    def doubt(self, instance: Traced, cause: str, objects: Sequence[int]) -> str | None:
        scene, names = instance.trace.scene, instance.trace.names
        if (relation := scene.vocabulary.relations.get(cause)) and relation.is_given:
            return f"the scene does not say what is {relation.phrases[0]} what"
        for index in objects:
            if CROWD in scene.given.objects[index]:
                return f"nothing says just where {names[index]} is"
        is_unframed = math.isnan(scene.numbers[objects[0]][NUMBERS.index("across")])
        if is_unframed and len(set(objects)) == 1:
            return "the scene does not give the picture's width and height"
        return None
