"""The tests behind the everyday reading, and behind the words that go by how things look."""

from functools import partial

from pyshape.domains.shapes.arrays import OUTLINE_FIELDS
from pyshape.domains.shapes.measuring import (
    appearance,
    arranging,
    bearing,
    comparisons,
    contents,
    hiding,
    nearness,
    patterns,
    places,
    proportions,
)
from pyshape.domains.shapes.measuring.ruler import Test
from pyshape.domains.shapes.word_groups import STATED_ASPECTS

_CENTRE = ("x", "y")
_SIZE = ("width", "height")
_AREA = ("shape", *_SIZE)
_POSE = (*_AREA, "rotation")
_FILL = ("shape", "outlined")
_COVER = (*OUTLINE_FIELDS, "outlined", "z")
_PAINT = ("color", "shade")


def _side_tests(side: str, axis: str) -> dict[str, Test]:
    return {
        side: Test(1, (axis,), partial(places.on_side, side)),
        f"{side}_half": Test(1, (axis,), partial(places.in_half, side)),
        f"{side}_edge": Test(1, (*_POSE, axis), partial(places.near_edge, (side,))),
        f"{side}_wall": Test(1, (*_POSE, axis), partial(places.at_wall, (side,))),
    }


TESTS: dict[str, Test] = {
    "small": Test(1, _SIZE, appearance.small),
    "large": Test(1, _SIZE, appearance.large),
    "dark": Test(1, _PAINT, appearance.dark),
    "light": Test(1, _PAINT, appearance.light),
    "bright": Test(1, _PAINT, appearance.bright),
    **{name: Test(1, _PAINT, partial(appearance.colored, name)) for name in appearance.COLOR_NAMES},
    "tilted": Test(1, _POSE, appearance.tilted),
    "upright": Test(1, _POSE, appearance.upright),
    "diagonal": Test(1, _POSE, appearance.diagonal),
    "horizontal": Test(1, (*_SIZE, "rotation"), partial(appearance.lying, 0)),
    "vertical": Test(1, (*_SIZE, "rotation"), partial(appearance.lying, 90)),
    **{f"points_{way}": Test(1, _POSE, partial(bearing.pointing, way)) for way in bearing.HEADINGS},
    "outlined": Test(1, _FILL, hiding.outlined),
    "filled": Test(1, _FILL, hiding.filled),
    "upside_down": Test(1, _POSE, bearing.upside_down),
    "tall": Test(1, _POSE, partial(bearing.tall, bearing.PLAINLY)),
    "wide": Test(1, _POSE, partial(bearing.wide, bearing.PLAINLY)),
    "taller_than_wide": Test(1, _POSE, partial(bearing.tall, bearing.BARELY)),
    "wider_than_tall": Test(1, _POSE, partial(bearing.wide, bearing.BARELY)),
    **{
        name: Test(1, _POSE, partial(bearing.proportioned, ratio))
        for name, ratio in STATED_ASPECTS.items()
    },
    "thin": Test(1, _SIZE, bearing.thin),
    "mostly_hidden": Test(1, _COVER, partial(hiding.hidden, hiding.MOSTLY), is_local=False),
    "hidden": Test(1, _COVER, partial(hiding.hidden, hiding.WHOLLY), is_local=False),
    **{
        name: test
        for side, (axis, _) in places.SIDES.items()
        for name, test in _side_tests(side, axis).items()
    },
    "mid_x": Test(1, ("x",), partial(places.midway, "x")),
    "mid_y": Test(1, ("y",), partial(places.midway, "y")),
    "near_center": Test(1, _CENTRE, places.near_center),
    "in_corner": Test(1, _CENTRE, places.in_corner),
    "near_edge": Test(1, OUTLINE_FIELDS, partial(places.near_edge, tuple(places.SIDES))),
    "wall": Test(1, OUTLINE_FIELDS, partial(places.at_wall, tuple(places.SIDES))),
    "corner_wall": Test(1, OUTLINE_FIELDS, places.at_two_walls),
    "cut_off": Test(1, OUTLINE_FIELDS, places.cut_off),
    "filling": Test(1, _AREA, places.filling),
    "rightward": Test(2, (*_POSE, "x"), partial(comparisons.beyond, "x")),
    "lower": Test(2, (*_POSE, "y"), partial(comparisons.beyond, "y")),
    "in_column": Test(2, (*_POSE, "x"), partial(comparisons.aligned, "x")),
    "level": Test(2, (*_POSE, "y"), partial(comparisons.aligned, "y")),
    "larger": Test(2, _AREA, comparisons.larger),
    "same_size": Test(2, _AREA, comparisons.same_size),
    "wider": Test(2, _POSE, partial(proportions.longer, "width")),
    "taller": Test(2, _POSE, partial(proportions.longer, "height")),
    "same_width": Test(2, _POSE, partial(proportions.as_long, "width")),
    "same_height": Test(2, _POSE, partial(proportions.as_long, "height")),
    **{
        f"{factor.__name__}_{measure}": Test(2, fields, partial(factor, measure))
        for factor in (proportions.double, proportions.over_double)
        for measure, fields in (("size", _AREA), ("width", _POSE), ("height", _POSE))
    },
    "triple_size": Test(2, _AREA, proportions.triple_size),
    "opaque": Test(2, _FILL, hiding.opaque),
    "mostly_within": Test(2, OUTLINE_FIELDS, hiding.mostly_within),
    "lighter": Test(2, _PAINT, comparisons.lighter),
    "later": Test(2, ("z",), comparisons.later),
    "inside": Test(2, OUTLINE_FIELDS, nearness.inside),
    "protruding": Test(2, OUTLINE_FIELDS, nearness.protruding),
    "overlapping": Test(2, OUTLINE_FIELDS, nearness.overlapping),
    "touching": Test(2, OUTLINE_FIELDS, nearness.touching),
    "next_to": Test(2, OUTLINE_FIELDS, nearness.next_to),
    "nearby": Test(2, OUTLINE_FIELDS, nearness.nearby),
    "far": Test(2, OUTLINE_FIELDS, nearness.far),
    "resting": Test(2, OUTLINE_FIELDS, contents.resting),
    "fuller": Test(2, _CENTRE, contents.fuller),
    "as_full": Test(2, _CENTRE, contents.as_full),
    **arranging.TESTS,
    **patterns.TESTS,
    "between": Test(3, _CENTRE, comparisons.between),
    "remoter": Test(3, _CENTRE, comparisons.remoter),
}
