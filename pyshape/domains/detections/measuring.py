"""The tests behind the words for boxes. Lengths go by the sizes of the two boxes compared."""

from functools import partial
from typing import Any

import numpy as np

from pyshape.domains.detections.labels import KIND
from pyshape.domains.detections.scenes import may_be
from pyshape.domains.listed import Floats, ListedBatch, Meter, Test
from pyshape.domains.shapes.measuring.grades import Grades, at_least, at_most
from pyshape.scene.domain import Bools
from pyshape.scene.given import DOUBTFUL

_BOX, _PLACE = ("x", "y", "width", "height"), ("across", "down")
_SIZE_ALONG = {"x": "width", "y": "height"}
_SIDES = {"left": (0, -1), "right": (0, 1), "top": (1, -1), "bottom": (1, 1)}


class BoxMeter(Meter):
    """A box with a low score, or a near copy of a likelier one, is no object."""

    def __init__(self, batch: ListedBatch, margins: Any) -> None:
        super().__init__(batch, margins)
        score, copy = self.numbers["score"], self.numbers["copy"]
        self.filled = self.filled & (score >= margins.detected) & (copy <= margins.copy)

    def has(self, key: str, value: str | bool | None) -> Bools:
        found = super().has(key, value)
        if key == DOUBTFUL:
            is_unsure = self.numbers["score"] < self.margins.confident
            return found | (self.filled & (is_unsure | (self.numbers["rival"] > self.margins.copy)))
        return found | super().has(may_be(value), True) if key == KIND else found


def _mean_size(meter: Meter, axis: str) -> Floats:
    sizes = meter.numbers[_SIZE_ALONG[axis]]
    return (sizes[:, None] + sizes[None]) / 2


def _offset(meter: Meter, axis: str) -> Floats:
    """[e, o, scene]: between centres. At 1, e's box just clears o's."""
    return meter.gaps(axis) / _mean_size(meter, axis)


def _beyond(axis: str, meter: Meter) -> Grades:
    """The boxes are clear of each other that way, or their centres lie apart mainly that way."""
    offset, least = _offset(meter, axis), meter.margins.box_offset
    along = meter.gaps(axis) / np.hypot(meter.gaps("x"), meter.gaps("y"))
    apart = at_least(offset, 1, 0.1) | (at_least(offset, least, 0.4) & at_least(along, 0.5, 0.1))
    return _unless_within(apart, meter) if axis == "y" else apart


def _unless_within(grades: Grades, meter: Meter) -> Grades:
    """What is seen against a table's box may be on it, under it or before it."""
    return Grades(grades.surely & (_either_way(_within(meter)) < 0.9), grades.roughly)


def _areas(meter: Meter) -> Floats:
    return meter.numbers["width"] * meter.numbers["height"]


def _larger(meter: Meter) -> Grades:
    return at_least(_areas(meter)[:, None] / _areas(meter)[None] - 1, meter.margins.larger, 0.5)


def _longer(side: str, meter: Meter) -> Grades:
    lengths = meter.numbers[side]
    return at_least(lengths[:, None] / lengths[None] - 1, meter.margins.larger / 2, 0.5)


def _spaces(meter: Meter) -> Floats:
    """Between the boxes, in their mean length."""
    x, y = (np.maximum(abs(meter.gaps(axis)) - _mean_size(meter, axis), 0) for axis in "xy")
    lengths = np.sqrt(_areas(meter))
    return 2 * np.hypot(x, y) / (lengths[:, None] + lengths[None])


def _shared(meter: Meter, axis: str) -> Floats:
    """The share of e's width or height that lies within o's."""
    sizes = meter.numbers[_SIZE_ALONG[axis]]
    shared = np.minimum(_mean_size(meter, axis) - abs(meter.gaps(axis)), sizes[None])
    return np.asarray(np.clip(shared / sizes[:, None], 0, 1))


def _within(meter: Meter) -> Floats:
    """The share of e's box that lies within o's."""
    return _shared(meter, "x") * _shared(meter, "y")


def _either_way(values: Floats) -> Floats:
    return np.maximum(values, values.swapaxes(0, 1))


def _is_smaller(meter: Meter) -> Bools:
    return _areas(meter)[:, None] < _areas(meter)[None]


def _meeting(meter: Meter) -> Grades:
    meets = _spaces(meter) <= 0.05
    return Grades(meets, meets)


def _overlapping(meter: Meter) -> Grades:
    within = _either_way(_within(meter))
    return Grades(within > 0.1, within > 0)


def _on(meter: Meter) -> Grades:
    """It meets the other from above, or is seen against it, as a cup on a table is."""
    down, spaces = _offset(meter, "y"), _spaces(meter)
    is_over = _either_way(_shared(meter, "x"))
    above_foot = _mean_size(meter, "y") - meter.gaps("y") - meter.numbers["height"][:, None]
    is_clear_of_foot = above_foot > 0.15 * meter.numbers["height"][None]
    is_against = _is_smaller(meter) & (_within(meter) > 0.9) & is_clear_of_foot
    surely = (spaces <= 0.05) & (is_over > 0.5) & (down < 0) & (_within(meter).swapaxes(0, 1) < 0.9)
    may_be_against = _is_smaller(meter) & (_within(meter) > 0.5)
    roughly = (spaces <= 0.25) & (is_over > 0.1) & (down < 0.15)
    return Grades(surely | is_against, roughly | may_be_against)


def _covered_by(meter: Meter) -> Grades:
    """As a cat under an umbrella or a chair is, whose box may lie within the other's."""
    down, is_under = _offset(meter, "y"), _either_way(_shared(meter, "x"))
    meets = _spaces(meter) <= 0.05
    surely, roughly = (is_under > 0.5) & (down > 0.1), (is_under > 0.2) & (down > -0.1)
    return _unless_within(Grades(surely, roughly).where(meets), meter)


def _having(reach: float, meter: Meter) -> Grades:
    return Grades(_either_way(_within(meter)) > 0.3, _spaces(meter) <= reach)


def _inside(meter: Meter) -> Grades:
    """A cat in a bowl sticks out of it, and a man in a tie is larger than it."""
    within = _within(meter)
    return Grades((within > 0.8) & _is_smaller(meter), _either_way(within) > 0.1)


def _next_to(meter: Meter) -> Grades:
    return _unless_within(at_most(_spaces(meter), meter.margins.box_beside, 1), meter)


def _near(meter: Meter) -> Grades:
    return at_most(_spaces(meter), meter.margins.box_near, 1)


def _far(meter: Meter) -> Grades:
    return at_least(_spaces(meter), 2 * meter.margins.box_near, 0.5)


def _distances(meter: Meter) -> Floats:
    return np.hypot(meter.gaps("x"), meter.gaps("y"))


def _remoter(meter: Meter) -> Grades:
    """[x, e, o, scene]: whether e is farther from x than o is."""
    distances = _distances(meter).astype(np.float32)
    return at_least(distances[:, :, None] / distances[:, None] - 1, meter.margins.farther, 0.5)


def _between(meter: Meter) -> Grades:
    """[e, a, b, scene]: whether the path from a through e to b bends but little."""
    x, y = ((meter.gaps(axis) / _distances(meter)).astype(np.float32) for axis in "xy")
    straightness = -(x[:, :, None] * x[:, None] + y[:, :, None] * y[:, None])
    bends = np.radians(meter.margins.bend) * np.array([1, 1.5])
    return Grades(*(straightness >= least for least in np.cos(bends)))


def _in_line(axis: str, meter: Meter) -> Grades:
    return at_least(_either_way(_shared(meter, axis)), 0.5, 0.8)


def _off_middle(axis: int, meter: Meter) -> Floats:
    return meter.numbers[_PLACE[axis]] - 0.5


def _on_side(axis: int, sign: int, meter: Meter) -> Grades:
    return at_least(sign * _off_middle(axis, meter), meter.margins.side, 0.8)


def _in_half(axis: int, sign: int, meter: Meter) -> Grades:
    return at_least(sign * _off_middle(axis, meter), 0.01, 1)


def _in_middle(axis: int, meter: Meter) -> Grades:
    return at_most(abs(_off_middle(axis, meter)), meter.margins.middle, 0.5)


def _from_middle(meter: Meter) -> Floats:
    return np.hypot(_off_middle(0, meter), _off_middle(1, meter))


def _more_central(meter: Meter) -> Grades:
    return at_least(_from_middle(meter)[None] - _from_middle(meter)[:, None], 0.02, 1)


TESTS = {
    "rightward": Test(2, _BOX, partial(_beyond, "x")),
    "lower": Test(2, _BOX, partial(_beyond, "y")),
    "larger": Test(2, _BOX, _larger),
    "taller": Test(2, _BOX, partial(_longer, "height")),
    "wider": Test(2, _BOX, partial(_longer, "width")),
    "meeting": Test(2, _BOX, _meeting),
    "overlapping": Test(2, _BOX, _overlapping),
    "on": Test(2, _BOX, _on),
    "covered_by": Test(2, _BOX, _covered_by),
    "having": Test(2, _BOX, partial(_having, 0.5)),
    "with": Test(2, _BOX, partial(_having, np.inf)),  # it may only say that both are there
    "inside": Test(2, _BOX, _inside),
    "next_to": Test(2, _BOX, _next_to),
    "nearby": Test(2, _BOX, _near),
    "far": Test(2, _BOX, _far),
    "in_column": Test(2, _BOX, partial(_in_line, "x")),
    "level": Test(2, _BOX, partial(_in_line, "y")),
    "between": Test(3, _BOX, _between),
    "remoter": Test(3, _BOX, _remoter),
    **{side: Test(1, _PLACE, partial(_on_side, *way)) for side, way in _SIDES.items()},
    **{f"{side}_half": Test(1, _PLACE, partial(_in_half, *way)) for side, way in _SIDES.items()},
    "mid_x": Test(1, _PLACE, partial(_in_middle, 0)),
    "mid_y": Test(1, _PLACE, partial(_in_middle, 1)),
    "near_center": Test(1, _PLACE, lambda meter: at_most(_from_middle(meter), 0.25, 0.3)),
    "more_central": Test(2, _PLACE, _more_central),
}
