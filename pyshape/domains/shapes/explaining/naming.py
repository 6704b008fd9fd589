"""Names that tell like shapes apart by their place, such as "the left red square"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pyshape.domains.shapes.objects import Box, Object
from pyshape.domains.shapes.world import World
from pyshape.engine.explaining.naming import ObjectNames
from pyshape.english.quantities import ORDINALS
from pyshape.scene.vocabulary import Vocabulary

_VISIBLE_GAP = 0.03


class Axis(NamedTuple):
    field: str
    of_two: tuple[str, str]
    of_many: tuple[str, str]
    start: str


AXES = (
    Axis("x", ("left", "right"), ("leftmost", "rightmost"), "left"),
    Axis("y", ("upper", "lower"), ("uppermost", "lowermost"), "top"),
)


class Placing(NamedTuple):
    """A name along one axis. The greatest is the best."""

    spacing: float  # the least gap, if the axis sets all apart and so gives names of one sort
    is_end: bool
    gap: float
    name: str
    axis: Axis
    rank: int


class NamesByPlace(ObjectNames):
    def __init__(self, world: World, vocabulary: Vocabulary) -> None:
        super().__init__(world, vocabulary)
        self.items: tuple[Object | Box, ...] = (*world.objects, *world.boxes)

    def among(self, index: int, rivals: Sequence[int]) -> str:
        best = max(self.placings(index, rivals), default=None)
        return best.name if best else super().among(index, rivals)

    def placings(self, index: int, rivals: Sequence[int]) -> Iterator[Placing]:
        for axis in AXES:
            places = [getattr(self.items[i], axis.field) for i in (index, *rivals)]
            gap = min(abs(place - places[0]) for place in places[1:])
            rank = sum(place < places[0] for place in places)
            name = _placed(self.kinds[index], axis, rank, len(places))
            if name and gap >= _VISIBLE_GAP:
                least = min(b - a for a, b in pairwise(sorted(places)))
                spacing = least if least >= _VISIBLE_GAP else 0
                yield Placing(spacing, rank in (0, len(rivals)), gap, name, axis, rank)


def _placed(kind: str, axis: Axis, rank: int, count: int) -> str | None:
    if rank in (0, count - 1):
        return f"the {(axis.of_two if count == 2 else axis.of_many)[rank > 0]} {kind}"
    return f"the {ORDINALS[rank]} {kind} from the {axis.start}" if rank < len(ORDINALS) else None
