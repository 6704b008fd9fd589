"""The outline of every shape in a vocabulary, as arrays."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pyshape.domains.shapes.arrays import Batch, Floats, Ints
from pyshape.domains.shapes.values import Shape
from pyshape.scene.vocabulary import Vocabulary

CURVE_SEGMENTS = 256


def unit_points(shape: Shape, segments: int = CURVE_SEGMENTS, around: bool = False) -> Floats:
    """The corners in a box of side 1 around the origin. A whole turn of a curve has `segments`.

    They lie on the curve or, with `around`, so far out that the polygon contains it.
    """
    if shape.curve is None:
        return np.array(shape.points)
    radius = 1 / np.cos(np.pi / segments) if around else 1
    if shape.curve == "disc":
        angles = np.linspace(0, 2 * np.pi, segments, endpoint=False)
        return np.stack([np.cos(angles), np.sin(angles)], axis=1) * radius / 2
    angles = np.linspace(0, np.pi, segments // 2 + 1)
    return np.stack([radius * np.cos(angles) / 2, 0.5 - radius * np.sin(angles)], axis=1)


def painted_points(shape: Shape, segments: int) -> Floats:
    """The same, and then the other way round any hole. Only pictures show a hole."""
    points = unit_points(shape, segments)
    if not shape.hole:
        return points
    closed = np.vstack([points, points[:1]])
    return np.vstack([closed, shape.hole * closed[::-1]])


def _slopes(corners: Floats) -> Floats:
    """[5, edge]: the left, right, intercept, slope and direction of each that is not upright."""
    edges = np.hstack([corners, np.roll(corners, -1, axis=0)])
    x0, y0, x1, y1 = edges[edges[:, 0] != edges[:, 2]].T
    slope = (y1 - y0) / (x1 - x0)
    return np.array(
        [np.minimum(x0, x1), np.maximum(x0, x1), y0 - x0 * slope, slope, np.sign(x1 - x0)]
    )


class Edges(NamedTuple):
    """Every edge of a row of shapes, one shape after another."""

    owner: Ints  # the position of its shape
    across: Floats  # where it starts, in a box of side 1
    down: Floats
    following: Ints  # the edge that starts where it ends
    firsts: Ints  # for each shape, where its edges begin


class Outlines:
    """Tables indexed by a shape's position in the vocabulary."""

    def __init__(self, vocabulary: Vocabulary, segments: int, around: bool) -> None:
        shapes = list(vocabulary.values["shape"].values())
        points = [unit_points(shape, segments, around) for shape in shapes]
        self.curved = np.array([shape.curve is not None for shape in shapes])
        self.halved = np.array([shape.curve == "half disc" for shape in shapes])
        self.elongation = np.array([shape.elongation for shape in shapes])
        self.edge_counts = np.array([len(corners) for corners in points])
        self.first_edges = np.cumsum(self.edge_counts) - self.edge_counts
        self.starts = np.concatenate(points).T.copy()
        self.ends = np.concatenate([np.roll(corners, -1, axis=0) for corners in points]).T.copy()
        twice_swept = self.starts[0] * self.ends[1] - self.starts[1] * self.ends[0]
        polygon_fill = np.abs(np.add.reduceat(twice_swept, self.first_edges)) / 2
        self.fill = np.where(self.curved, np.pi / 4, polygon_fill)
        outlines = [(shape.points, shape.curve) for shape in shapes]
        # The first shape with the same outline in its box, as a square has a rectangle's.
        self.first_alike = np.array(list(map(outlines.index, outlines)))
        self.slopes = list(map(_slopes, points))

    def area(self, objects: Batch) -> Floats:
        return self.fill[objects["shape"]] * objects["width"] * objects["height"]

    def edges(self, shapes: Ints) -> Edges:
        counts = self.edge_counts.take(shapes)
        ends = counts.cumsum()
        firsts = ends - counts
        owner = np.arange(len(shapes)).repeat(counts)
        rows = np.arange(len(owner)) + (self.first_edges.take(shapes) - firsts).take(owner)
        across, down = self.starts.take(rows, axis=1)
        following = np.arange(1, len(owner) + 1)
        following[ends - 1] = firsts
        return Edges(owner, across, down, following, firsts)

    def placed(self, objects: Batch) -> tuple[Ints, Ints, Floats, Floats]:
        """The corners of a row of objects: whose each is, where each object's begin, x and y."""
        owner, across, down, _, firsts = self.edges(objects["shape"])
        across, down = across * objects["width"][owner], down * objects["height"][owner]
        angle = np.radians(objects["rotation"])
        cos, sin = np.cos(angle)[owner], np.sin(angle)[owner]
        x = objects["x"][owner] + across * cos - down * sin
        y = objects["y"][owner] + across * sin + down * cos
        return owner, firsts, x, y

    def corners(self, objects: Batch) -> list[Floats]:
        """For each of a row of objects, its corners as [corner, x or y]."""
        _, firsts, x, y = self.placed(objects)
        return np.split(np.stack([x, y], axis=1), firsts)[1:]


@lru_cache(maxsize=64)
def outlines_of(
    vocabulary: Vocabulary, segments: int = CURVE_SEGMENTS, around: bool = False
) -> Outlines:
    return Outlines(vocabulary, segments, around)
