"""The tests behind CLEVR's words. Lengths are on the ground, where a large object is 1.4 across."""

from functools import partial

import numpy as np

from pyshape.domains.listed import Floats, Meter, Test
from pyshape.domains.shapes.measuring.grades import Grades, at_least, at_most
from pyshape.scene.domain import Bools

RADII = {"large": 0.7, "small": 0.35}
_CLEAR_GAP = 0.2  # CLEVR's own, for its four relations
_BULK = {"cube": 1.25, "cylinder": 1.15, "sphere": 1.0}  # how large each looks for its radius
_GROUND, _PICTURE = ("across", "forward"), ("column", "row", "distance")
_SIDES = {"left": (0, -1), "right": (0, 1), "top": (1, -1), "bottom": (1, 1)}
_MIDDLE = 240, 150  # of the area that objects stand in, in a picture of 480 by 320


def _crisp(holds: Bools) -> Grades:
    return Grades(holds, holds)


def _by_value(meter: Meter, attribute: str, table: dict[str, float]) -> Floats:
    found = [meter.has(attribute, value) for value in table]
    return np.asarray(np.select(found, list(table.values()), np.nan))


def _beyond(way: str, axis: str, meter: Meter) -> Grades:
    """By the scene's lists, or else by its coordinates."""
    gaps = meter.gaps(axis)
    surely, roughly = (meter.holds(way, 2, grade) for grade in ("surely", "roughly"))
    is_open = roughly & ~surely
    return Grades(
        surely | (is_open & (gaps > _CLEAR_GAP)), surely | (is_open & ~(gaps <= _CLEAR_GAP))
    )


def _larger(meter: Meter) -> Grades:
    large, small = (meter.has("size", size) for size in RADII)
    return Grades(large[:, None] & small[None], ~small[:, None] & ~large[None])


def _looks_larger(meter: Meter) -> Grades:
    radii = _by_value(meter, "size", RADII)
    looks = np.log(_by_value(meter, "shape", _BULK) / meter.numbers["distance"])
    return at_least(looks[:, None] - looks[None], 0.01, 0).where(radii[:, None] == radii[None])


def _distances(meter: Meter) -> Floats:
    return np.hypot(meter.gaps("across"), meter.gaps("forward"))


def _spaces(meter: Meter) -> Floats:
    radii = _by_value(meter, "size", RADII)
    return _distances(meter) - radii[:, None] - radii[None]


def _within(limit: float, meter: Meter) -> Grades:
    return at_most(_spaces(meter), limit, 0.15)


def _remoter(meter: Meter) -> Grades:
    """[x, e, o, scene]: whether e is farther from x than o is, as the picture shows them."""
    seen = np.hypot(meter.gaps("column"), meter.gaps("row") * 1.3)
    return at_least(seen[:, :, None] - seen[:, None], 2, 1)


def _between(meter: Meter) -> Grades:
    """[e, a, b, scene]: whether the path from a through e to b bends but little."""
    x, y = (meter.gaps(axis) / _distances(meter) for axis in _GROUND)
    cosines = x[:, :, None] * x[:, None] + y[:, :, None] * y[:, None]
    return at_most(np.degrees(np.arccos(np.clip(-cosines, -1, 1))), 70, 0.3)


def _in_line(along: str, other: str, meter: Meter) -> Grades:
    """Whether the two are less far apart one way than the other."""
    return at_most(np.abs(meter.gaps(other) / meter.gaps(along)), 0.7, 0.3)


def _off_middle(axis: int, meter: Meter) -> Floats:
    return np.asarray((meter.numbers[_PICTURE[axis]] - _MIDDLE[axis]) / _MIDDLE[axis])


def _on_side(axis: int, sign: int, meter: Meter) -> Grades:
    return at_least(sign * _off_middle(axis, meter), 0.05, 1)


def _from_middle(meter: Meter) -> Floats:
    return np.hypot(_off_middle(0, meter), 0.7 * _off_middle(1, meter))


def _more_central(meter: Meter) -> Grades:
    away = _from_middle(meter)
    return at_least(away[None] - away[:, None], 0.02, 1)


def _roomier(meter: Meter) -> Grades:
    """Whether the first is farther from its nearest neighbour than the second is from its own."""
    distances = _distances(meter)
    room = np.fmin.reduce(np.where(distances > 0, distances, np.nan), axis=1, initial=np.nan)
    return at_least(room[:, None] - room[None], 0.2, 1)


TESTS = {
    "rightward": Test(2, (), partial(_beyond, "right", "across")),
    "lower": Test(2, (), partial(_beyond, "front", "forward")),
    "larger": Test(2, (), _larger),
    "looks_larger": Test(2, _PICTURE, _looks_larger),
    "touching": Test(2, _GROUND, lambda meter: _crisp(_spaces(meter) <= 0)),
    "next_to": Test(2, _GROUND, partial(_within, 1.5)),
    "nearby": Test(2, _GROUND, partial(_within, 2.0)),
    "far": Test(2, _GROUND, lambda meter: at_least(_spaces(meter), 3.0, 0.2)),
    "in_column": Test(2, _GROUND, partial(_in_line, "forward", "across")),
    "level": Test(2, _GROUND, partial(_in_line, "across", "forward")),
    "between": Test(3, _GROUND, _between),
    "remoter": Test(3, _PICTURE, _remoter),
    **{
        name: Test(1, _PICTURE, partial(_on_side, axis, sign))
        for side, (axis, sign) in _SIDES.items()
        for name in (side, f"{side}_half")
    },
    "mid_x": Test(1, _PICTURE, lambda meter: at_most(abs(_off_middle(0, meter)), 0.25, 0.3)),
    "mid_y": Test(1, _PICTURE, lambda meter: at_most(abs(_off_middle(1, meter)), 0.3, 0.3)),
    "near_center": Test(1, _PICTURE, lambda meter: at_most(_from_middle(meter), 0.35, 0.3)),
    "roomier": Test(2, _GROUND, _roomier),
    "more_central": Test(2, _PICTURE, _more_central),
}
