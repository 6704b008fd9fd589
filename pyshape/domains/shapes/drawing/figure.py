"""A world with lines and labels drawn over it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from pyshape.domains.shapes.arrays import Batch
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.world import World, require_shapes, world_array
from pyshape.errors import InputError
from pyshape.scene.domain import Scene

HIGHLIGHT = "#ffffff"
UNDECIDED = "#ffa500"
_HALO = 0.03


class Line(Struct, frozen=True):
    points: tuple[tuple[float, float], ...]
    color: str


class Label(Struct, frozen=True):
    x: float
    y: float
    text: str
    height: float = 0.05


class Backdrop(Struct, frozen=True):
    """A photograph to draw behind the lines, if a file of its name is found."""

    name: str
    folder: Path | None
    place: tuple[float, ...] | None  # left, top, width and height, if it is known
    pixels: float  # across the whole figure


class Ring(Struct, frozen=True):
    """A line around an object, and where its number goes."""

    points: tuple[tuple[float, float], ...]
    x: float
    y: float


class Figure(Struct, frozen=True):
    """A scene of another domain is drawn as shapes, and then has a ring for each of its objects."""

    world: World
    lines: tuple[Line, ...] = ()
    labels: tuple[Label, ...] = ()
    rings: tuple[Ring, ...] = ()
    backdrop: Backdrop | None = None

    def __post_init__(self) -> None:
        require_shapes(self.world, "be drawn")

    def objects(self) -> Batch:
        return world_array(self.world, self.world.vocabulary)


def figure_of(scene: Scene) -> Figure | None:
    """None for a scene that has no places."""
    return Figure(scene) if isinstance(scene, World) else scene.domain.figure(scene)


def with_images(figure: Figure, folder: Path | None) -> Figure:
    """Its photograph is to be looked for in this folder, if one is given."""
    if folder is None or figure.backdrop is None:
        return figure
    return replace(figure, backdrop=replace(figure.backdrop, folder=folder))


def require_indices(scene: Any, indices: Iterable[Any], or_boxes: bool = False) -> list[int]:
    """The distinct indices, in order, once each is known to be an object's."""
    count, found = scene.size if or_boxes else len(scene.objects), list(indices)
    kinds = "objects and boxes" if count > len(scene.objects) else "objects"
    for index in found:
        if not isinstance(index, (int, np.integer)) or not 0 <= index < count:
            valid = f"its {kinds} are 0 to {count - 1}" if count else "it is empty"
            raise InputError(f"the world has no object {index!r}; {valid}")
    return sorted(set(map(int, found)))


def marked(scene: Scene, highlight: Iterable[int] = (), undecided: Iterable[int] = ()) -> Figure:
    """The scene with these objects ringed and numbered; an undecided one's number has a "?"."""
    figure = figure_of(scene) if isinstance(scene, Scene) else None
    if figure is None:
        require_shapes(scene, "be drawn")
    assert figure
    styles = dict.fromkeys(require_indices(scene, highlight, or_boxes=True), (HIGHLIGHT, ""))
    styles |= dict.fromkeys(require_indices(scene, undecided, or_boxes=True), (UNDECIDED, "?"))
    rings = figure.rings or (_rings(figure) if styles else ())
    styles = {at: style for at, style in styles.items() if at < len(rings)}  # others are not seen
    lines = (Line(rings[at].points + rings[at].points[:1], styles[at][0]) for at in styles)
    labels = (Label(rings[at].x, rings[at].y, f"{at}{styles[at][1]}") for at in styles)
    return replace(figure, lines=(*figure.lines, *lines), labels=(*figure.labels, *labels))


def box_around(x: float, y: float, width: float, height: float) -> Ring:
    across, down = (width + _HALO) / 2, (height + _HALO) / 2
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return Ring(tuple((x + dx * across, y + dy * down) for dx, dy in signs), x, y)


def _rings(figure: Figure) -> tuple[Ring, ...]:
    halos = figure.objects()
    halos["width"] += _HALO
    halos["height"] += _HALO
    rings = []
    for index, points in enumerate(outlines_of(figure.world.vocabulary, 64).corners(halos)):
        x, y, height = (float(halos[field][index]) for field in ("x", "y", "height"))
        if index >= len(figure.world.objects):  # a box's number goes clear of what it holds
            y = max(y - height / 2, _HALO)
        rings.append(Ring(tuple(map(tuple, points.tolist())), x, y))
    return tuple(rings)
