"""Which settings of a style, such as overlap or rotation, a caption's measurements need."""

from collections.abc import Iterable

from pyshape.domains.shapes.layout.style import Need
from pyshape.domains.shapes.measuring.appearance import COLOR_NAMES
from pyshape.domains.shapes.word_groups import POSES, WALLS

OVERLAPS = frozenset({"overlap", "overlapping", "inside"})  # dimensions that sampling seldom shows
NEARNESS = OVERLAPS | {"near", "touching", "next_to", "nearby", "level", "in_column"}

_DIMENSIONS = {
    Need.ROTATION: tuple(POSES),
    Need.SHADING: ("shade", "lighter", "dark", "light"),
    Need.SHADING | Need.TINT: tuple(COLOR_NAMES),
    Need.OVERLAP: (*OVERLAPS, "touching", "resting", "concentric"),
    Need.SIZES: ("area",),
    Need.CLIPPING: ("cut_off",),
    Need.WALL: WALLS,
}
_NEEDS = {name: need for need, names in _DIMENSIONS.items() for name in names}


def needs_of(dimensions: Iterable[str]) -> Need:
    needs = Need.NOTHING
    for name in _NEEDS.keys() & dimensions:
        needs |= _NEEDS[name]
    return needs
