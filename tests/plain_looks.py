"""The words that go by looks, for the plain evaluator.

The graded tests are pyshape's own, which test_looks.py checks. The words are composed of them here.
"""

from functools import cache

from pyshape.domains.shapes.batch import to_batch
from pyshape.domains.shapes.measuring.looks import TESTS
from pyshape.domains.shapes.measuring.ruler import Ruler

# Each word with the tests that an object must all pass.
TRAITS = {
    **{
        word: (word,)
        for word in (
            *("small", "large", "dark", "light", "bright"),
            *("pink", "purple", "teal", "turquoise", "olive"),
            *("tilted", "upright", "horizontal", "vertical", "upside_down"),
            *("points_up", "points_down", "points_left", "points_right"),
            *("tall", "wide", "thin", "taller_than_wide", "wider_than_tall"),
            *("twice_as_wide_as_tall", "three_times_as_wide_as_tall"),
            *("twice_as_tall_as_wide", "three_times_as_tall_as_wide"),
            *("hidden", "mostly_hidden", "outlined", "filled"),
            *("cut_off", "near_edge", "in_corner", "near_center", "mid_x", "mid_y", "filling"),
            *("left_edge", "right_edge", "top_edge", "bottom_edge"),
            *("left_half", "right_half", "top_half", "bottom_half"),
        )
    },
    "left_side": ("left",),
    "right_side": ("right",),
    "center": ("mid_x", "mid_y"),
    "top_center": ("top", "mid_x"),
    "bottom_center": ("bottom", "mid_x"),
    "center_left": ("left", "mid_y"),
    "center_right": ("right", "mid_y"),
}
POSED_SHAPES = {
    "plus": ("cross", "upright"),
    "x": ("cross", "diagonal"),
    "diamond": ("square", "diagonal"),
}
# Each pole with its test, and whether the object or its reference must pass it.
LEADS = {
    "left": ("rightward", -1),
    "right": ("rightward", 1),
    "above": ("lower", -1),
    "below": ("lower", 1),
    "smaller": ("larger", -1),
    "bigger": ("larger", 1),
    "darker": ("lighter", -1),
    "lighter": ("lighter", 1),
}
_ALIGNED = {"left": "level", "right": "level", "above": "in_column", "below": "in_column"}
_MEASURES = ("size", "width", "height")
_CONVERSES = {
    "narrower": "wider",
    "shorter": "taller",
    **{f"half_{measure}": f"double_{measure}" for measure in _MEASURES},
    **{f"under_half_{measure}": f"over_double_{measure}" for measure in _MEASURES},
}
SIZE_LINKS = ("same_size", "same_width", "same_height", *_CONVERSES, *_CONVERSES.values())
LINKS = (
    *("touching", "overlapping", "covering", "containing", "inside", "next_to", "nearby", "far"),
    *("level", "in_column", *SIZE_LINKS),
    *("hidden_by", "hiding", "partly_hidden_by", "partly_hiding", "partly_inside"),
    *("mostly_hidden_by", "mostly_hiding", "triple_size"),
    *("same_corner", "opposite_corner", "opposite_side", "slanting", "centered_on", "resting_on"),
    *(f"{how}_{pole}" for how in ("directly", "just") for pole in _ALIGNED),
)
DOUBLE_LINKS = ("between", "closer_to", "farther_from")


class Looks:
    """One world. Each answer is +1 for surely, 0 for roughly and -1 for not at all."""

    def __init__(self, world, margins):
        vocabulary = world.vocabulary
        ruler = Ruler(to_batch([world], vocabulary), vocabulary, margins)
        self._objects = world.objects
        self._grades = cache(lambda name: TESTS[name].grades(ruler))

    def test(self, name, *objects):
        surely, roughly = self._grades(name)
        return 1 if surely[(*objects, 0)] else 0 if roughly[(*objects, 0)] else -1

    def trait(self, word, e):
        if any(word in (item.shape, item.color) for item in self._objects[e : e + 1]):  # or a box
            return 1
        if word in POSED_SHAPES:
            shape, pose = POSED_SHAPES[word]
            return self.test(pose, e) if self._objects[e].shape == shape else -1
        return min(self.test(name, e) for name in TRAITS[word])

    def lead(self, pole, e, o):
        name, direction = LEADS[pole]
        return self.test(name, *(e, o)[::direction])

    def _is_hollow(self, e):
        return any(item.shape == "ring" or item.outlined for item in self._objects[e : e + 1])

    def link(self, word, e, o):
        if word in _CONVERSES:
            return self.test(_CONVERSES[word], o, e)
        match word.split("_"):
            case ["partly", "hidden", "by"]:
                return self.test("protruding", e, o) if e < o else -1
            case [*mostly, "hidden", "by"]:
                hides = e < o and not self._is_hollow(o)
                return self.test("mostly_within" if mostly else "inside", e, o) if hides else -1
            case [*degree, "hiding"]:
                return self.link("_".join([*degree, "hidden_by"]), o, e)
            case ["centered", "on"]:
                return min(self.test(name, e, o) for name in ("overlapping", "level", "in_column"))
            case ["resting", "on"]:
                return min(self.test(name, e, o) for name in ("resting", "touching"))
            case ["partly", "inside"]:
                return self.test("protruding", e, o)
            case ["containing"]:
                return self.test("inside", o, e)
            case ["covering"]:
                return self.test("overlapping", e, o) if e > o else -1
            case ["directly", pole]:
                return min(self.lead(pole, e, o), self.test(_ALIGNED[pole], e, o))
            case ["just", pole]:
                return min(self.link(f"directly_{pole}", e, o), self.test("nearby", e, o))
        return self.test(word, e, o)

    def double_link(self, word, e, a, b):
        if word == "between":
            return self.test("between", e, a, b)
        return self.farther(e, a, b) if word == "farther_from" else self.farther(e, b, a)

    def farther(self, origin, e, o):
        """Whether e is farther from the origin than o is."""
        return self.test("remoter", origin, e, o)
