"""The points of each arrangement, as [point, x or y], at any scale."""

import numpy as np
from numpy.random import Generator

from pyshape.domains.shapes.batch import Floats
from pyshape.search.composing.words import Vector


def line(count: int, way: Vector) -> Floats:
    return np.outer(np.arange(count), way).astype(float)


def rows(lengths: list[int]) -> Floats:
    """Each row is centred."""
    return np.array([(x - (n - 1) / 2, y) for y, n in enumerate(lengths) for x in range(n)])


def row_lengths(count: int, columns: int) -> list[int]:
    return [min(columns, count - start) for start in range(0, count, columns)]


def ring(count: int) -> Floats:
    """Clockwise from the top, around the origin. Two lie side by side."""
    angles = 2 * np.pi * np.arange(count) / count - np.pi / 2 * (count == 2)
    return np.stack([np.sin(angles), -np.cos(angles)], axis=1)


def cluster(count: int) -> Floats:
    """The points of a honeycomb that lie nearest to a spot."""
    side = range(-count, count + 1) if count < 8 else range(-8, 9)
    points = np.array([(x + y % 2 / 2, y) for y in side for x in side])
    spot = (0.5, 0.3) if count < 5 else (0.02, 0.01)
    return points[np.sort(np.hypot(*(points - spot).T).argsort()[:count])]


def scatter(count: int, rng: Generator) -> Floats:
    """Each is the one of a few random points that lies farthest from those before it."""
    points = rng.random((1, 2))
    while len(points) < count:
        tried = rng.random((30, 2))
        room = np.abs(tried[:, None] - points).max(axis=2).min(axis=1)
        points = np.vstack([points, tried[room.argmax()]])
    return points
