"""The plain evaluator for worlds with boxes.

Containment, walls, resting, towers and ranks are worked out here from their definitions. The other
tests of looks are still pyshape's own.
"""

from functools import cached_property
from statistics import fmean

import plain_clustering
from msgspec.structs import replace
from plain import SIDES, Reading, _sign
from plain_geometry import EPSILON, exceeds, outline
from plain_logic import _Given
from plain_looks import LINKS, POSED_SHAPES, SIZE_LINKS

from pyshape import Box, Object, logic

BOX_NOUNS = ("box", "tower", "block")
WALLS = ("wall", "left_wall", "right_wall", "top_wall", "bottom_wall", "corner_wall")
BOX_LINKS = ("stacked_on", "fuller", "emptier", "as_full")
LEVELS = ("at_top", "at_bottom", "center")
_SPATIAL = {"left", "right", "above", "below", "behind", "in_front", *LINKS, *BOX_LINKS}
_SPATIAL -= set(SIZE_LINKS)
_PICTURE = Box(0.5, 0.5, 1, 1)


def _graded(value, limit, doubt):
    return 1 if value <= limit + EPSILON else 0 if value <= limit * (1 + doubt) + EPSILON else -1


def _names_a_box(node):
    match node:
        case logic.Property(word):
            return word in ("box", "tower")
        case logic.AllOf(parts) | logic.Union(parts):
            return any(map(_names_a_box, parts))
    return hasattr(node, "scope") and _names_a_box(node.scope)


class BoxReading(Reading):
    """Boxes come after the objects, as squares of no colour, and lengths are in box sides."""

    def __init__(self, world, margins=None, classes=None, reading="strict"):
        super().__init__(world, margins, classes, reading)
        self.boxes = range(len(world.objects), world.size)
        self.everything = range(world.size)
        self.unscaled = [
            *world.objects,
            *(
                Object("square", f"none {index}", box.x, box.y, box.width, box.height)
                for index, box in enumerate(world.boxes)
            ),
        ]
        side = fmean([(box.width + box.height) / 2 for box in world.boxes] or [1])
        lengths = ("x", "y", "width", "height")
        self.objects = [
            replace(item, **{field: getattr(item, field) / side for field in lengths})
            for item in self.unscaled
        ]
        self.homes = [self._home(e) for e in self.everything]

    # ---- Containment ----

    def _home(self, e):
        def holds(box, item):
            return abs(item.x - box.x) <= box.width / 2 and abs(item.y - box.y) <= box.height / 2

        holding = (b for b in self.boxes if holds(self.unscaled[b], self.unscaled[e]))
        return None if e in self.boxes else next(holding, None)

    def contents(self, box):
        return [e for e in self.everything if self.homes[e] == box]

    def _frame(self, e):
        return _PICTURE if self.homes[e] is None else self.unscaled[self.homes[e]]

    def _in_frame(self, e, x, y):
        frame = self._frame(e)
        return 0.5 + (x - frame.x) / frame.width, 0.5 + (y - frame.y) / frame.height

    def _wall(self, word, e):
        corners = outline(self.unscaled[e]).bounds
        (left, top), (right, bottom) = (self._in_frame(e, *at) for at in (corners[:2], corners[2:]))
        across, down = min(left, 1 - right), min(top, 1 - bottom)
        gaps = (min(across, down), left, 1 - right, top, 1 - bottom, max(across, down))
        return _graded(gaps[WALLS.index(word)], self.margins.wall, self.margins.doubt)

    # ---- Towers ----

    def _is_block(self, e):
        return e not in self.boxes and self.objects[e].shape in ("square", "rectangle")

    def _rests(self, e, o):
        upper, lower = self.objects[e], self.objects[o]
        left, top, right, _ = outline(lower).bounds
        if self.homes[e] != self.homes[o] or not (left <= upper.x <= right and upper.y < lower.y):
            return -1
        gap = abs(outline(upper).bounds[3] - top)
        return _graded(gap, self.margins.contact, self.margins.slack)

    @cached_property
    def towers(self):
        def is_tower(blocks):
            def is_held_up(e):
                return max(self._wall("bottom_wall", e), *(self._rests(e, o) for o in blocks)) >= 0

            abreast = (self.looks.test("level", e, o) > 0 for e in blocks for o in blocks if e != o)
            return all(self._is_block(e) and is_held_up(e) for e in blocks) and not any(abreast)

        return {box for box in self.boxes if self.contents(box) and is_tower(self.contents(box))}

    def _has_rank(self, word, e):
        blocks = self.contents(self.homes[e])
        is_top = all(self._rests(o, e) < 0 for o in blocks)
        is_base = all(self._rests(e, o) < 0 for o in blocks)
        return {"at_top": is_top, "at_bottom": is_base, "center": not (is_top or is_base)}[word]

    # ---- What changes in the other definitions ----

    def _value(self, predicate, e):
        match predicate:
            case logic.Property("box"):
                return 1 if e in self.boxes else -1
            case logic.Property("tower"):
                return 1 if e in self.towers else -1
            case logic.Property("block"):
                return 1 if self._is_block(e) else -1
            case logic.Property(word) if word in WALLS:
                return self._wall(word, e)
            case logic.Property(word) if word in LEVELS and self.homes[e] in self.towers:
                return 1 if self._has_rank(word, e) else -1
            case logic.Property(word) if word in POSED_SHAPES and e in self.boxes:
                return -1
            case logic.Attribute() if e in self.boxes:
                return -1
            case logic.AllOf(parts) if e in self.boxes and logic.ANYTHING in parts:
                if not any(isinstance(part, _Given) or _names_a_box(part) for part in parts):
                    return -1
        return super()._value(predicate, e)

    def count(self, *predicates):
        values = [min(each) for each in zip(*map(self.values, predicates), strict=True)]
        return values.count(1), len(values) - values.count(-1)

    def truth(self, sentence):
        if isinstance(sentence, logic.Variety):
            no_box = _Given(tuple(-1 if e in self.boxes else 1 for e in self.everything))
            sentence = replace(sentence, subject=logic.AllOf((sentence.subject, no_box)))
        return super().truth(sentence)

    def walled(self, e, o):
        return self.homes[e] != self.homes[o]

    def _pair(self, name, i, j, gap_alone=False):
        if self.homes[i] != self.homes[j] and name in _SPATIAL and not gap_alone:
            held = {"inside": self.homes[i] == j, "containing": self.homes[j] == i}
            if name == "touching" and any(held.values()):
                return self._wall("wall", i if held["inside"] else j)
            return 1 if held.get(name) else -1
        if name == "stacked_on":
            return self._rests(i, j)
        if name in BOX_LINKS:
            surplus = len(self.contents(i)) - len(self.contents(j))
            holds = {"fuller": surplus > 0, "emptier": surplus < 0, "as_full": surplus == 0}[name]
            return 1 if holds and i in self.boxes and j in self.boxes else -1
        value = super()._pair(name, i, j, gap_alone)
        if (i in self.boxes) == (j in self.boxes):
            return value
        if name in ("smaller", "bigger") and self.is_strict:
            return min(value, 0)
        return {"same_shape": -1, "other_shape": 1}.get(name, value)

    def _relation(self, name, reference, e):
        if name not in BOX_LINKS:
            return super()._relation(name, reference, e)
        fits, others = self.values(reference), self.maybe(reference) - {e}
        return max((min(fits[o], self._pair(name, e, o)) for o in others), default=-1)

    def _beside(self, predicate, e):
        """Those of the predicate that no wall parts from e."""
        pairs = zip(self.values(predicate), self.homes, strict=True)
        return _Given(tuple(value if home == self.homes[e] else -1 for value, home in pairs))

    def _some_two(self, first, second, e, value):
        return super()._some_two(self._beside(first, e), self._beside(second, e), e, value)

    def _proximity(self, name, anchor, reference, e):
        return super()._proximity(name, self._beside(anchor, e), self._beside(reference, e), e)

    def _lies(self, region, members):
        places = [self._in_frame(e, self.unscaled[e].x, self.unscaled[e].y) for e in members]
        sides = [SIDES[word] for word in region.split("_") if word in SIDES]
        lead = min(sign * (fmean(at[axis] for at in places) - 0.5) for axis, sign in sides)
        return _sign(exceeds(lead, self.margins.axis), exceeds(-self.margins.axis, lead))

    @cached_property
    def groups(self):
        """The objects are clustered as a whole, and walls then divide the groups."""
        points = [(item.x, item.y) for item in self.objects[: self.boxes.start]]
        whole = plain_clustering.cluster(plain_clustering.distances(points), "refined")
        homes = dict.fromkeys(self.homes)
        parts = ([e for e in group if self.homes[e] == home] for group in whole for home in homes)
        return [part for part in parts if len(part) > 1]
