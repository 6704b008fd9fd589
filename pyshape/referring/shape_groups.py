"""The groups that the objects of a world of shapes form, and their picture."""

from collections.abc import Iterable
from itertools import cycle

import numpy as np

from pyshape.domains.shapes.drawing.figure import Figure, Label, Line
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.world import World, require_shapes
from pyshape.errors import InputError, unknown
from pyshape.evaluation.arguments import listed, world_list
from pyshape.grouping.clustering import Grouping, cluster, euclidean
from pyshape.grouping.gatt import components

DIMENSIONS = ("x", "y", "size", "shade")
_COLORS = ("#ffffff", "#ffa500", "#7fd4ff", "#ff8fd0", "#b5ff7f", "#c9a7ff")
_PADDING = 0.02


def groups(
    world: World, *, dimensions: str | Iterable[str] = ("x", "y"), method: str | None = None
) -> Grouping:
    """Cluster a world's objects.

    Args:
        world: a world of shapes.
        dimensions: any of x, y, size (their area) and shade.
        method: as for `cluster`; by default "refined" for positions, and otherwise "published".
            Or "gaps", which links shapes that are less than half their size apart.
    """
    names = list(dict.fromkeys(name.lower() for name in listed(dimensions)))
    if not names:
        raise InputError("dimensions: give at least one")
    for name in (name for name in names if name not in DIMENSIONS):
        raise unknown("dimension", name, DIMENSIONS)
    require_shapes(world_list([world])[0], "be grouped")
    if world.boxes:
        raise InputError("groups cannot take a world with boxes")
    if method == "gaps":
        if set(names) != {"x", "y"}:
            raise InputError('dimensions: the method "gaps" goes by x and y alone')
        return _by_gaps(world)
    objects, area = Figure(world).objects(), outlines_of(world.vocabulary).area
    columns = [area(objects) if name == "size" else objects[name] for name in names]
    default = "refined" if set(names) <= {"x", "y"} else "published"
    return cluster(euclidean(np.stack(columns, axis=1)), method=method or default)


def _by_gaps(world: World) -> Grouping:
    """The other methods go by ratios of distances, so evenly spread shapes are one group."""
    import shapely

    objects = Figure(world).objects()
    corners = outlines_of(world.vocabulary, 32).corners(objects)
    outlines = np.array([shapely.Polygon(each) for each in corners], object)
    sizes = np.maximum(objects["width"], objects["height"])
    is_near = shapely.distance(outlines[:, None], outlines) <= (sizes[:, None] + sizes) / 4
    (labels,) = components(is_near[None])
    links = [(a, b) for a, b in np.argwhere(np.triu(is_near, 1)).tolist()]
    found = (tuple(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels))
    return Grouping(tuple(found), tuple(links))


def grouped_figure(world: World, grouping: Grouping) -> Figure:
    """An outline around each group of two or more, and a line for each link."""
    import shapely

    corners = outlines_of(world.vocabulary, 32).corners(Figure(world).objects())
    centres = [(item.x, item.y) for item in world.objects]
    lines = []
    for group, color in zip((g for g in grouping.groups if len(g) > 1), cycle(_COLORS)):
        hull = shapely.MultiPoint(np.concatenate([corners[index] for index in group])).convex_hull
        outline = shapely.get_coordinates(hull.buffer(_PADDING)).tolist()
        lines.append(Line(tuple(map(tuple, outline)), color))
        lines += [Line((centres[a], centres[b]), color) for a, b in grouping.links if a in group]
    labels = (Label(x, y, str(index)) for index, (x, y) in enumerate(centres))
    return Figure(world, tuple(lines), tuple(labels))
