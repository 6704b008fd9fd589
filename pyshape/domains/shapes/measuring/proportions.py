"""How the areas, widths and heights of two objects compare. Arrays are [e, o, world]."""

import numpy as np

from pyshape.domains.shapes.batch import Floats
from pyshape.domains.shapes.measuring.comparisons import even
from pyshape.domains.shapes.measuring.grades import Grades, at_least, at_most
from pyshape.domains.shapes.measuring.places import extremes
from pyshape.domains.shapes.measuring.ruler import Ruler

_ENDS = {"width": ("left", "right"), "height": ("top", "bottom")}
_TWICE, _THRICE = np.log(2), np.log(3)


def _log_ratios(measure: str, ruler: Ruler) -> Floats:
    """Width and height are as drawn, along the picture's axes."""
    if measure == "size":
        logs = np.log(ruler.values("area"))
    else:
        low, high = (ruler.once(extremes)[side] for side in _ENDS[measure])
        logs = np.log(high - low)
    return np.asarray(logs[:, None] - logs[None, :])


def _margin(ruler: Ruler) -> float:
    """The ratio of lengths that makes a like shape surely bigger."""
    return float(np.log1p(ruler.margins.larger) / 2)


def longer(measure: str, ruler: Ruler) -> Grades:
    return at_least(_log_ratios(measure, ruler), _margin(ruler), ruler.margins.slack)


def as_long(measure: str, ruler: Ruler) -> Grades:
    return even(ruler, _log_ratios(measure, ruler), _margin(ruler))


def double(measure: str, ruler: Ruler) -> Grades:
    """Twice the size may be twice the area, twice the length, or anything between."""
    ratios, most = _log_ratios(measure, ruler), 2 * _TWICE if measure == "size" else _TWICE
    misses = np.maximum(_TWICE - ratios, ratios - most)
    return at_most(misses, _margin(ruler), 2 * ruler.margins.slack).where(ratios > 0)


def triple_size(ruler: Ruler) -> Grades:
    ratios = _log_ratios("size", ruler)
    misses = np.maximum(_THRICE - ratios, ratios - 2 * _THRICE)
    return at_most(misses, _margin(ruler), 2 * ruler.margins.slack).where(ratios > 0)


def over_double(measure: str, ruler: Ruler) -> Grades:
    ratios, most = _log_ratios(measure, ruler), 2 * _TWICE if measure == "size" else _TWICE
    return Grades(
        at_least(ratios, most + _margin(ruler) / 2, 0).surely, at_least(ratios, _TWICE, 0).surely
    )
