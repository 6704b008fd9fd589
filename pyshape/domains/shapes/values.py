"""Colours and shapes, and their entries in a vocabulary file."""

import math
import re
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct

from pyshape.errors import InputError
from pyshape.files import convert
from pyshape.scene.vocabulary_file import ValueEntry

MAX_POINTS = 64

Point = tuple[float, float]
Curve = Literal["disc", "half disc"]
_Intensity = Annotated[float, Meta(ge=0, le=1)]
_Proportion = Annotated[float, Meta(ge=0.05, le=20)]
_Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Color(Struct, frozen=True):
    rgb: tuple[float, float, float]
    sampled: bool
    shades: Point = (-1.0, 1.0)  # the darkest and the lightest at which it keeps its name


class Shape(Struct, frozen=True):
    points: tuple[Point, ...]  # in a box of side 1 around the origin; empty for a curve
    curve: Curve | None
    aspect: float
    elongation: Point  # the range of width / height in sampled worlds
    sampled: bool
    hole: float = 0.0  # the share of its width that is left unpainted in the middle
    tip: float = 0.0  # where it points when it is not turned, in clockwise degrees from up


class _ColorEntry(ValueEntry):
    rgb: tuple[_Intensity, _Intensity, _Intensity] | str
    sampled: bool = True
    shades: tuple[Annotated[float, Meta(ge=-1, le=0)], _Intensity] = (-1.0, 1.0)


class _ShapeEntry(ValueEntry):
    points: Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Meta(max_length=MAX_POINTS)] = ()
    curve: Curve | None = None
    aspect: _Proportion | None = None
    elongation: tuple[_Proportion, _Proportion] | None = None
    sampled: bool = True
    hole: Annotated[float, Meta(ge=0, le=0.9)] = 0.0
    tip: Annotated[float, Meta(ge=0, le=360)] = 0.0


def read_color(value: Any) -> tuple[ValueEntry, Color]:
    entry = convert(value if isinstance(value, dict) else {"rgb": value}, _ColorEntry)
    return entry, Color(_rgb(entry.rgb), entry.sampled, entry.shades)


def read_shape(value: Any) -> tuple[ValueEntry, Shape]:
    entry = convert(value, _ShapeEntry)
    return entry, _shape(entry)


def _rgb(value: tuple[float, float, float] | str) -> tuple[float, float, float]:
    if not isinstance(value, str):
        return value
    if not re.fullmatch("#[0-9a-fA-F]{6}", value):
        raise InputError(f'{value!r} is not a colour; write "#ff8000" or [1, 0.5, 0]')
    red, green, blue = bytes.fromhex(value[1:])
    return red / 255, green / 255, blue / 255


def _shape(entry: _ShapeEntry) -> Shape:
    if bool(entry.points) == bool(entry.curve):
        raise InputError("a shape needs either points or a curve")
    if entry.hole and entry.curve != "disc":
        raise InputError('hole: only the curve "disc" can have one')
    points, natural_aspect = _unit_polygon(entry.points) if entry.points else ((), 1.0)
    aspect = entry.aspect or natural_aspect
    if not 0.05 <= aspect <= 20:
        raise InputError("points: height / width must lie between 0.05 and 20")
    low, high = sorted(entry.elongation or (1 / aspect, 1 / aspect))
    return Shape(points, entry.curve, aspect, (low, high), entry.sampled, entry.hole, entry.tip)


def _unit_polygon(corners: tuple[Point, ...]) -> tuple[tuple[Point, ...], float]:
    """The polygon centred in a box of side 1, and its height / width."""
    corners = tuple(p for p, q in zip(corners, corners[1:] + corners[:1], strict=True) if p != q)
    if len(corners) < 3 or _crosses_itself(corners):
        raise InputError(
            "points: give three or more corners of an outline that does not cross itself"
        )
    xs, ys = zip(*corners, strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    points = tuple(((x - min(xs)) / width - 0.5, (y - min(ys)) / height - 0.5) for x, y in corners)
    return points, height / width


def _crosses_itself(corners: tuple[Point, ...]) -> bool:
    # Written out because the built-in shapes pass through here, and importing shapely would
    # slow the start of every command.
    x, y = np.array(corners).T
    run, rise = np.roll(x, -1) - x, np.roll(y, -1) - y
    sides = run[:, None] * (y - y[:, None]) - rise[:, None] * (x - x[:, None])  # [edge, corner]
    ends = sides * np.roll(sides, -1, axis=1)  # negative where an edge's line parts another's ends
    flat = math.isclose(sides[:, 0].sum(), 0, abs_tol=1e-12)
    return flat or len(set(corners)) < len(corners) or bool(((ends < 0) & (ends.T <= 0)).any())
