"""How one object looks: its size, drawn colour and pose. Arrays are [object, world]."""

from typing import NamedTuple

import numpy as np

from pyshape.domains.shapes.batch import Floats, Ints
from pyshape.domains.shapes.drawing.paints import LUMA, fill_colors
from pyshape.domains.shapes.geometry.legality import EPSILON
from pyshape.domains.shapes.geometry.symmetry import ROUND, symmetry_orders
from pyshape.domains.shapes.measuring.grades import Grades, at_least, at_most
from pyshape.domains.shapes.measuring.ruler import Ruler

_VIVID = 0.6  # the least chroma of a bright colour
_TINTED = 0.15  # the least chroma that shows a hue
_ELONGATED = 1.5  # the least length / breadth that shows a long axis


class Patch(NamedTuple):
    """Some colours: a range of hue, in degrees, and one of tone."""

    hues: tuple[float, float]
    tones: tuple[float, float]


COLOR_NAMES = {
    "pink": (Patch((295, 340), (0, 1)), Patch((340, 370), (0.35, 1))),
    "purple": (Patch((260, 285), (-1, 1)), Patch((285, 315), (-1, -0.1))),
    "teal": (Patch((165, 195), (-1, -0.1)),),
    "turquoise": (Patch((160, 190), (-0.25, 1)),),
    "olive": (Patch((50, 85), (-1, -0.2)),),
}


def lengths(ruler: Ruler) -> Floats:
    return np.maximum(ruler.values("width"), ruler.values("height"))


def _sizes(ruler: Ruler) -> tuple[Grades, Grades]:
    margins, length = ruler.margins, ruler.once(lengths)
    # Lengths vary little, so the whole doubt would leave a quarter of all objects undecided.
    small = at_most(length, margins.small, margins.doubt / 2)
    large = at_least(length, margins.large, margins.doubt / 2)
    return small.unless(large), large.unless(small)


def small(ruler: Ruler) -> Grades:
    return _sizes(ruler)[0]


def large(ruler: Ruler) -> Grades:
    return _sizes(ruler)[1]


def _channels(ruler: Ruler) -> Floats:
    """[red, green or blue, object, world] as drawn, from 0 to 1."""
    colors = fill_colors(ruler.batch.ravel(), ruler.vocabulary) / 255
    return np.ascontiguousarray(colors.reshape(*ruler.batch.shape, 3).T)


def _tones(ruler: Ruler) -> Floats:
    """From black, -1, to white, 1. For a pure colour or mid gray, this is the shade."""
    channels = ruler.once(_channels)
    return np.asarray(channels.max(axis=0) + channels.min(axis=0) - 1)


def _chromas(ruler: Ruler) -> Floats:
    return np.asarray(np.ptp(ruler.once(_channels), axis=0))


def _hues(ruler: Ruler) -> Floats:
    red, green, blue = ruler.once(_channels)
    return np.asarray(np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue)))


def lightness(ruler: Ruler) -> Floats:
    """From 0 to 1. Luma tells yellow from blue, but alone it hardly tells blue from dark blue."""
    luma = np.tensordot(LUMA, ruler.once(_channels), 1)
    return np.asarray((luma + (ruler.once(_tones) + 1) / 2) / 2)


def dark(ruler: Ruler) -> Grades:
    return at_least(-ruler.once(_tones), ruler.margins.tone, ruler.margins.doubt)


def light(ruler: Ruler) -> Grades:
    return at_least(ruler.once(_tones), ruler.margins.tone, ruler.margins.doubt)


def bright(ruler: Ruler) -> Grades:
    return at_least(ruler.once(_chromas), _VIVID, ruler.margins.doubt).unless(dark(ruler))


def colored(name: str, ruler: Ruler) -> Grades:
    hues, tones, doubt = ruler.once(_hues), ruler.once(_tones), ruler.margins.doubt
    # How far each colour lies outside the nearest patch, where 1 is 100 degrees or black to gray.
    outside = np.full(hues.shape, np.inf)
    for (first, last), (darkest, lightest) in COLOR_NAMES[name]:
        by_hue = (degrees_off(hues - (first + last) / 2, 360) - (last - first) / 2) / 100
        by_tone = np.maximum(darkest - tones, tones - lightest)
        outside = np.minimum(outside, np.maximum(by_hue, by_tone))
    named = Grades(outside <= EPSILON, outside <= doubt / 2 + EPSILON)
    return named & at_least(ruler.once(_chromas), _TINTED, doubt)


def degrees_off(angles: Floats, step: float | Floats) -> Floats:
    """The degrees from each angle to the nearest multiple of a step."""
    return np.asarray(np.abs(angles - step * np.round(angles / step)))


def orders_of(ruler: Ruler) -> Ints:
    return symmetry_orders(ruler.batch, ruler.vocabulary).T


def _poses(ruler: Ruler) -> tuple[Grades, Grades]:
    """Upright and tilted. Neither is sure of what lies squarely on its side or its head."""
    margins, orders = ruler.margins, ruler.once(orders_of)
    rotation = ruler.values("rotation") * (orders != ROUND)
    period = 360 / np.maximum(orders, 1)
    squarely = degrees_off(rotation, np.where(orders <= 2, 90, period / (1 + orders % 2)))
    # A bar looks the same both ways up, and is upright when it stands on end.
    is_bar = (orders == 2) & _elongated(ruler).surely
    standing = np.where(
        is_bar, degrees_off(long_axes(ruler) - 90, 180), degrees_off(rotation, period)
    )

    low, high = (margins.tilt * max(1 + way * margins.doubt, 0) for way in (-1, 1))
    stands = standing <= low + EPSILON
    leans = (squarely >= high - EPSILON) & (squarely > low + EPSILON)
    turned = np.where(orders == 2, squarely, standing)
    upright = Grades(stands, stands | ~leans & (turned <= high))
    return upright, Grades(leans, leans | ~stands & (turned > low + EPSILON))


def upright(ruler: Ruler) -> Grades:
    return ruler.once(_poses)[0]


def tilted(ruler: Ruler) -> Grades:
    return ruler.once(_poses)[1]


def diagonal(ruler: Ruler) -> Grades:
    off = degrees_off(ruler.values("rotation") - 45, 90)
    has_axes = np.isin(ruler.once(orders_of), (1, 2, 4))
    return at_most(off, ruler.margins.slant, ruler.margins.doubt).where(has_axes)


def _elongated(ruler: Ruler) -> Grades:
    breadths = np.minimum(ruler.values("width"), ruler.values("height"))
    return at_least(ruler.once(lengths) / breadths, _ELONGATED, ruler.margins.doubt)


def long_axes(ruler: Ruler) -> Floats:
    return ruler.values("rotation") + 90 * (ruler.values("height") > ruler.values("width"))


def lying(degrees: float, ruler: Ruler) -> Grades:
    """Whether the long axis runs this many degrees from horizontal."""
    margins, off = ruler.margins, degrees_off(long_axes(ruler) - degrees, 180)
    along, across = (at_most(angle, margins.slant, margins.doubt) for angle in (off, 90 - off))
    return along.unless(across) & _elongated(ruler)
