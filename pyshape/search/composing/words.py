"""The central case of each word for shapes. The rules say what else passes."""

from typing import NamedTuple

from pyshape.domains.shapes.word_groups import STATED_ASPECTS

Vector = tuple[float, float]

_SIDES = {"left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}

# Which way the subject lies from its reference.
DIRECTIONS: dict[str, Vector] = {
    f"{how}{side}": way for side, way in _SIDES.items() for how in ("", "directly_", "just_")
} | {"resting_on": (0, -1), "stacked_on": (0, -1), "supporting": (0, 1)}
# The ways that it may lie, the usual one first.
LINES: dict[str, tuple[Vector, ...]] = {
    "level": ((-1, 0), (1, 0)),
    "in_column": ((0, -1), (0, 1)),
    "slanting": ((-1, -1), (1, 1), (1, -1), (-1, 1)),
    "opposite_corner": ((-1, -1), (1, 1), (1, -1), (-1, 1)),
}
# The share of the smaller one that the two have in common.
CONTACTS = {
    **dict.fromkeys(("touching", "resting_on", "stacked_on", "supporting"), 0.0),
    **dict.fromkeys(("overlapping", "partly_inside"), 0.22),
    **dict.fromkeys(("behind", "in_front", "covering", "partly_hidden_by", "partly_hiding"), 0.28),
    **dict.fromkeys(("mostly_hidden_by", "mostly_hiding"), 0.68),
}
# The gap between outlines, as a multiple of the usual one.
GAPS = {
    **dict.fromkeys(("next_to", "nearby", "same_corner", *(f"just_{s}" for s in _SIDES)), 0.6),
    **dict.fromkeys(("far", "opposite_side", "opposite_corner"), 8.0),
}
WITHIN = ("inside", "centered_on", "concentric_with", "hidden_by")
AROUND = ("containing", "hiding")
IN_FRONT = (
    *("inside", "centered_on", "concentric_with", "in_front", "covering", "partly_inside"),
    *("hiding", "partly_hiding", "mostly_hiding"),
)
BEHIND = ("containing", "behind", "hidden_by", "partly_hidden_by", "mostly_hidden_by")
# Words that need something in front, and their relations to it.
HIDDEN = {"mostly_hidden": "mostly_hidden_by", "hidden": "hidden_by"}
# Relations in which each subject has a reference of its own.
UNSHARED = ("containing", "hiding", "supporting")

# What to draw where a word is denied.
DENIALS = {
    **{"left": "right", "right": "left", "above": "below", "below": "above"},
    **{"bigger": "smaller", "smaller": "bigger", "large": "small", "small": "large"},
    **{"on_left": "on_right", "on_right": "on_left", "at_top": "at_bottom", "at_bottom": "at_top"},
    **{"same_color": "other_color", "same_shape": "other_shape", "same_size": "bigger"},
    **{"next_to": "far", "nearby": "far", "center": "in_corner", "upright": "tilted"},
    "filled": "outlined",
}

PLAINLY = 1.6  # the ratio where the text gives none
# What is measured, and the subject's length over the reference's.
RATIOS = {
    "bigger": ("size", PLAINLY),
    "smaller": ("size", 1 / PLAINLY),
    "wider": ("width", PLAINLY),
    "narrower": ("width", 1 / PLAINLY),
    "taller": ("height", PLAINLY),
    "shorter": ("height", 1 / PLAINLY),
    **{
        f"{factor}_{measure}": (measure, ratio)
        for factor, ratio in (
            ("same", 1.0),
            ("double", 2.0),
            ("triple", 3.0),
            ("half", 0.5),
            ("over_double", 3.0),
            ("under_half", 1 / 3),
        )
        for measure in ("size", "width", "height")
    },
}

# A trend's axis, and what each member is to the one before it.
TRENDS = {
    f"{change}_{way}": (axis, change)
    for change in ("bigger", "smaller", "lighter", "darker")
    for axis, way in enumerate(("rightward", "downward"))
}

# The axis along which each arrangement runs.
AXES = {"row": 0, "column": 1, "stack": 1} | {name: axis for name, (axis, _) in TRENDS.items()}
SLOPES: dict[str, tuple[Vector, ...]] = {
    **dict.fromkeys(("diagonal", "slanting"), ((1, 1), (1, -1))),
    "diagonal_down": ((1, 1),),
    "diagonal_up": ((1, -1),),
}

# How many form an arrangement, where the text gives no number and "several" will not do.
MEMBERS = {"grid": 9, "ring": 8, "surround": 6, "concentric": 3, "stack": 3, "scatter": 7} | {
    f"alternating_{feature}": 6 for feature in ("color", "shape", "size", "fill")
}

ANGLES = {
    "tilted": (20, 25, 335, 340),
    "x": (45,),
    "vertical": (90,),
    "upside_down": (180,),
}
HEADINGS = {"points_up": 0, "points_right": 90, "points_down": 180, "points_left": 270}
# Height over width. Of two words, the later one counts.
ASPECTS = {
    "tall": 2.0,
    "taller_than_wide": 2.0,
    "wide": 0.5,
    "wider_than_tall": 0.5,
    **STATED_ASPECTS,
}
THIN = 0.22
BOXES = ("box", "tower")
SHADES = {"dark": -0.45, "light": 0.5}
TINTS = {
    "teal": ("cyan", -0.45),
    "turquoise": ("cyan", -0.1),
    "olive": ("yellow", -0.45),
}
SHAPES = {
    **dict.fromkeys(("block", *BOXES), ("square",)),
    "x": ("cross",),
    "plus": ("cross",),
    "vertical": ("rectangle", "ellipse"),
    "horizontal": ("rectangle", "ellipse"),
}
OPPOSITES = (
    {"small", "large"},
    {"dark", "light"},
    {"horizontal", "vertical"},
    {"upright", *ANGLES} - {"vertical"},
    set(HEADINGS),
    {"tall", "wide"},
    {"outlined", "filled"},
    {"isolated", "clustered"},
    set(TINTS),
)


class Place(NamedTuple):
    """Where in the frame a centre lies. None leaves an axis open."""

    x: float | None
    y: float | None
    inset: float = 0.05  # the least distance from the outline to the frame


_LOW, _HIGH, _NEAR, _FAR = 0.23, 0.77, 0.17, 0.83
CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")
PLACES = {
    **dict.fromkeys(("on_left", "left_side", "left_half"), Place(_LOW, None)),
    **dict.fromkeys(("on_right", "right_side", "right_half"), Place(_HIGH, None)),
    **dict.fromkeys(("at_top", "top_half"), Place(None, _LOW)),
    **dict.fromkeys(("at_bottom", "bottom_half"), Place(None, _HIGH)),
    **dict.fromkeys(("center", "near_center"), Place(0.5, 0.5)),
    "top_left": Place(_NEAR, _NEAR),
    "top_right": Place(_FAR, _NEAR),
    "bottom_left": Place(_NEAR, _FAR),
    "bottom_right": Place(_FAR, _FAR),
    "top_center": Place(0.5, _NEAR),
    "bottom_center": Place(0.5, _FAR),
    "center_left": Place(_NEAR, 0.5),
    "center_right": Place(_FAR, 0.5),
    "mid_x": Place(0.5, None),
    "mid_y": Place(None, 0.5),
    **{
        f"{side}_{what}": Place(x, y, inset)
        for what, inset in (("edge", 0.03), ("wall", 0.0), ("cut", -0.08))
        for side, x, y in (
            ("left", 0, None),
            ("right", 1, None),
            ("top", None, 0),
            ("bottom", None, 1),
        )
    },
}
# Words that leave the side open, and the places that they stand for.
ANY_PLACE = {
    "in_corner": CORNERS,
    **{
        word: tuple(f"{side}_{what}" for side in ("left", "right", "top", "bottom"))
        for word, what in (("near_edge", "edge"), ("wall", "wall"), ("cut_off", "cut"))
    },
}
