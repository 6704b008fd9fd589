"""The shapes that outlines are compared with: the vocabulary's, and usual other ways to draw them.

A template lies around its centroid, and has the area of the unit circle.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import cv2
import numpy as np

from pyshape.domains.shapes.geometry.outlines import unit_points
from pyshape.domains.shapes.values import Shape
from pyshape.scene.vocabulary import Vocabulary

BINS = 720  # of a whole turn
PROFILE = 120  # the bins in which an outline is first matched

# These are drawn in any proportions, and a stretched one may have another name.
FREE = ("circle", "square", "triangle")
_STRETCHED = {"ellipse", "rectangle", "diamond", "ring"}
_TURNS = {"circle": 0, "square": 4, "triangle": 3, "pentagon": 5, "hexagon": 6, "octagon": 8}
_TURNS |= {"cross": 4, "star": 5}
# The less usual need a better fit. It tells most in shapes of a few pixels.
_COSTS = {"pentagon": 0.5, "hexagon": 3.0, "octagon": 5.0, "star": 2.0, "heart": 3.0}
_LOOSE = {"heart": 0.06, "star": 0.04, "cross": 0.04, "triangle": 0.035}


class Template(NamedTuple):
    name: str
    corners: Any
    turns: int  # how often it looks the same in a whole turn; 0 for always
    cost: float
    slack: float  # how far an outline may be from it on average, in its radius
    is_main: bool


class Templates:
    """The same as arrays, [template, ...]."""

    def __init__(self, each: list[Template]) -> None:
        self.each = each
        angles = np.exp(2j * np.pi * ((np.arange(BINS) + 0.5) / BINS - 0.5))
        self.normals = np.array([_normals(t.corners, angles) for t in each], np.complex64)
        self.points = angles / (self.normals.conj() * angles).real
        self.costs = np.array([t.cost for t in each])
        self.slack = np.array([t.slack for t in each])
        self.is_free = np.array([t.name in FREE for t in each])
        self.is_square = np.array([t.name == "square" for t in each])
        self.is_loose = np.array([t.name in _LOOSE for t in each])
        # Stretched so that it spreads equally each way, an outline differs only by a turn.
        self.whitening = np.array([whitening(t.corners)[1:] for t in each])
        first, second = self.whitening.T[..., None]
        profiles = [profile(each) for each in first * self.points + second * self.points.conj()]
        self.spectra = np.fft.rfft(profiles)


def whitening(points: Any) -> tuple[complex, complex, complex]:
    """The centroid c; and a and b, such that a z + b z̄ spreads as the unit disc does."""
    moments = cv2.moments(
        np.ascontiguousarray(points, np.complex64).view(np.float32).reshape(-1, 2)
    )
    if (area := moments["m00"]) < 1e-6:
        return complex(points.mean()), 1, 0
    xx, xy, yy = (4 * moments[key] / area for key in ("mu20", "mu11", "mu02"))
    root = max(xx * yy - xy * xy, 1e-9) ** 0.5
    scale = 2 * root * abs(xx + yy + 2 * root) ** 0.5
    centre = complex(moments["m10"], moments["m01"]) / area
    return centre, (xx + yy + 2 * root) / scale, complex(yy - xx, -2 * xy) / scale


def profile(points: Any) -> Any:
    """The distance from the origin, at even angles."""
    angles = np.arange(PROFILE) * (2 * np.pi / PROFILE)
    return np.interp(angles, np.angle(points), np.abs(points), period=2 * np.pi)


def _normals(corners: Any, angles: Any) -> Any:
    """For each direction, the n of the edge that it meets: Re(n̄ z) is 1 along that edge."""
    order = np.roll(np.arange(len(corners)), -np.angle(corners).argmin())
    first, second = corners[order], np.roll(corners[order], -1)
    normals = -1j * (second - first) / (first.conj() * second).imag
    return normals[np.searchsorted(np.angle(first), np.angle(angles)) - 1]


@lru_cache(maxsize=8)
def templates_of(vocabulary: Vocabulary, names: tuple[str, ...] = ()) -> Templates:
    """All, unless some are named."""
    found = []
    for name, shape in vocabulary.values["shape"].items():
        is_own = vocabulary.words[name].is_own
        if (name in _STRETCHED and not is_own) or (names and name not in names):
            continue
        for at, corners in enumerate([_corners(shape), *(() if is_own else _variants(name))]):
            if (corners := _standard(corners)) is not None:
                turns = (
                    1 if is_own else _points_of(corners) if name == "star" else _TURNS.get(name, 1)
                )
                cost = _COSTS.get(name, 0) + (0 if not at else 3 if name == "square" else 0.5)
                found.append(Template(name, corners, turns, cost, _LOOSE.get(name, 0.025), not at))
    return Templates(found)


def _points_of(star: Any) -> int:
    return len(star) // 2


def _corners(shape: Shape) -> Any:
    x, y = unit_points(shape, 96).T
    return x + 1j * y * shape.aspect


def _standard(corners: Any) -> Any:
    """None for an outline that its centroid does not see all of."""
    corners = corners - whitening(corners)[0]
    wedges = (corners.conj() * np.roll(corners, -1)).imag / 2
    if not ((wedges > 0).all() or (wedges < 0).all()):
        return None
    return corners[:: int(np.sign(wedges[0]))] * (np.pi / abs(wedges.sum())) ** 0.5


def _variants(name: str) -> Iterator[Any]:
    quarters = 1j ** np.arange(4)[:, None]
    if name == "square":  # with rounded corners
        arc = np.exp(0.5j * np.pi * np.linspace(0, 1, 7))
        yield from ((quarters * ((1 - r) * (1 + 1j) + r * arc)).ravel() for r in (0.3, 0.55))
    elif name == "cross":
        for arm in (0.07, 0.13, 0.19, 0.26, 0.42, 0.52):
            yield (quarters * np.array([1 - arm * 1j, 1 + arm * 1j, arm + arm * 1j])).ravel()
    elif name == "star":
        for points, inner in ((5, 0.47), (5, 0.58), (4, 0.35), (6, 0.55), (8, 0.55)):
            turns = np.exp(1j * np.pi * np.arange(2 * points) / points)
            yield -1j * turns * np.tile([1, inner], points)
    elif name == "heart":
        t = np.linspace(0, 2 * np.pi, 48, endpoint=False)
        for sharpness, lobes in ((2, 5), (1.4, 4), (1.4, 6)):
            across = 16 * np.sign(np.sin(t)) * np.abs(np.sin(t)) ** sharpness
            yield across - 1j * (
                13 * np.cos(t) - lobes * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t)
            )
