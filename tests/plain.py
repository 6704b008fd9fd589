"""The shapes domain as slow, plain Python, in both readings.

It shares with pyshape only the tree, the world types and the graded tests of plain_looks.py.
"""

import operator
from functools import cached_property, partial
from statistics import fmean

import plain_arrangements
import plain_clustering
from plain_geometry import SHAPES, area, distance, exceeds, outline, share, violations
from plain_logic import Logic, compare
from plain_looks import LINKS, POSED_SHAPES, TRAITS, Looks

from pyshape import Margins, logic

__all__ = ["SHAPES", "Reading", "area", "distance", "outline", "share", "truth", "violations"]

READINGS = ("strict", "everyday")
COLORS = ["red", "green", "blue", "yellow", "magenta", "cyan", "gray"]
CLASSES = {
    "round": {"circle", "semicircle", "ellipse"},
    "angular": set(SHAPES) - {"circle", "ellipse"},
}
POLES = {"top": "above", "bottom": "below", "left": "left", "right": "right"}
SCALES = {
    "left": ("x", -1),
    "right": ("x", 1),
    "above": ("y", -1),
    "below": ("y", 1),
    "smaller": ("area", -1),
    "bigger": ("area", 1),
    "darker": ("shade", -1),
    "lighter": ("shade", 1),
}
DISTANCES = {"closer": -1, "farther": 1}
SIDES = {"left": (0, -1), "right": (0, 1), "top": (1, -1), "bottom": (1, 1)}
REGIONS = (
    *("on_left", "on_right", "at_top", "at_bottom"),
    *("top_left", "top_right", "bottom_left", "bottom_right"),
)


def truth(caption, world, margins=None, classes=None, reading="strict"):
    """+1, 0 or -1 for a Caption or a sentence tree."""
    return Reading(world, margins, classes, reading).truth(getattr(caption, "root", caption))


def _sign(agrees, disagrees):
    assert not (agrees and disagrees), "the definitions let an object both agree and disagree"
    return int(agrees) - int(disagrees)


class Reading(Logic):
    """One world. `classes` maps extra words to sets of shapes, colours or (shape, colour) pairs."""

    def __init__(self, world, margins=None, classes=None, reading="strict"):
        assert reading in READINGS
        self.world, self.objects, self.is_strict = world, world.objects, reading == "strict"
        super().__init__(len(world.objects))
        self.margins = margins or Margins()
        self.classes = CLASSES | (classes or {})

    def _value(self, predicate, e):
        item = self.objects[e]
        match predicate:
            case logic.Attribute(name):
                named = self.classes.get(name, {name})
                return 1 if named & {item.shape, item.color, (item.shape, item.color)} else -1
            case logic.Property("clustered"):
                return self._clustered(e)
            case logic.Property("isolated"):
                return -self._clustered(e)
            case logic.Property(word) if word in TRAITS or word in POSED_SHAPES:
                return self.looks.trait(word, e)
            case logic.Property(region) if self.is_strict:
                return self._lies(region, [e])
            case logic.Property(region):
                return min(self.looks.test(side, e) for side in region.split("_") if side in SIDES)
            case logic.InGroup(region):
                return self._in_group(region, e)
            case logic.Proximity(name, anchor, reference):
                return self._proximity(name, anchor, reference, e)
            case logic.Unique(scope) if not self.is_strict and (picked := self._most_so(scope)):
                return 1 if e in picked else -1
            case logic.Selector():
                return self._selector(predicate, e)
            case logic.Ordinal(rank, name, scope):
                has_rank = compare(*self._before(name, scope, e), "exactly", rank - 1)
                return min(self.values(scope)[e], has_rank)
            case logic.Middle(scope):
                return min(self.values(scope)[e], max(self._middle(a, scope, e) for a in "xy"))
        return super()._value(predicate, e)

    @cached_property
    def looks(self):
        return Looks(self.world, self.margins)

    @cached_property
    def groups(self):
        matrix = plain_clustering.distances([(item.x, item.y) for item in self.objects])
        return [group for group in plain_clustering.cluster(matrix, "refined") if len(group) > 1]

    def _lies(self, region, members):
        """Whether the centroid of these objects is in the region."""
        centre = [fmean(getattr(self.objects[e], axis) for e in members) for axis in "xy"]
        sides = [SIDES[word] for word in region.split("_") if word in SIDES]
        lead = min(direction * (centre[axis] - 0.5) for axis, direction in sides)
        return _sign(exceeds(lead, self.margins.axis), exceeds(-self.margins.axis, lead))

    def _clustered(self, e):
        if not self.is_strict:
            return self._relation("nearby", logic.ANYTHING, e)
        mates = [self.objects[o] for group in self.groups if e in group for o in group if o != e]
        return _sign(any(not exceeds(distance(self.objects[e], o), 0.3) for o in mates), not mates)

    def _in_group(self, region, e):
        own = next((self._lies(region, group) for group in self.groups if e in group), -1)
        is_uncontested = all(self._lies(region, g) < 0 for g in self.groups if e not in g)
        return _sign(own > 0 and is_uncontested, own < 0)

    def _pair(self, name, i, j, gap_alone=False):
        """+1 if object i is clearly so to object j, -1 if it is clearly not, else 0."""
        e, o = self.objects[i], self.objects[j]
        if name in LINKS:
            return self.looks.link(name, i, j)
        if name in SCALES and not self.is_strict:
            return self.looks.lead(name, i, j)
        if name in ("behind", "in_front") and not self.is_strict:
            return self.looks.link("covering", *((j, i) if name == "behind" else (i, j)))
        if name in SCALES:
            dimension, direction = SCALES[name]
            measure = area if dimension == "area" else operator.attrgetter(dimension)
            gap = direction * (measure(e) - measure(o))
            margin = getattr(self.margins, dimension, self.margins.axis)
            comparable = {
                "x": gap_alone or exceeds(gap, abs(e.y - o.y)),
                "y": gap_alone or exceeds(gap, abs(e.x - o.x)),
                "area": e.shape == o.shape,
                "shade": e.color == o.color,
            }[dimension]
            return _sign(exceeds(gap, margin) and comparable, exceeds(-margin, gap))
        if name in ("behind", "in_front"):
            if exceeds(share(e, o), self.margins.overlap):
                return 1 if (i < j) == (name == "behind") else -1
            return 0 if exceeds(share(e, o), 0) else -1
        if name == "besides":
            return 1
        wanted, field = name.split("_")
        return 1 if (getattr(e, field) == getattr(o, field)) == (wanted == "same") else -1

    def _nearer(self, name, e, o, a):
        if not self.is_strict:
            return self.looks.farther(a, *(e, o)[:: DISTANCES[name]])
        e, o, a = self.objects[e], self.objects[o], self.objects[a]
        gap = DISTANCES[name] * (distance(e, a) - distance(o, a))
        return _sign(exceeds(gap, self.margins.distance), exceeds(-self.margins.distance, gap))

    def _relation(self, name, reference, e):
        if name in LINKS or not self.is_strict:
            return super()._relation(name, reference, e)
        maybe = self.maybe(reference)
        agrees = any(self._pair(name, e, o) > 0 for o in self.sure(reference) - {e})
        if name in SCALES:
            return _sign(agrees, all(self._pair(name, e, o) < 0 for o in maybe))
        return _sign(agrees, maybe != {e} and all(self._pair(name, e, o) < 0 for o in maybe - {e}))

    def _proximity(self, name, anchor, reference, e):
        if not self.is_strict:
            return self._some_two(anchor, reference, e, lambda a, r: self._nearer(name, e, r, a))
        anchors, references = self.maybe(anchor), self.maybe(reference)
        agrees = any(
            self._nearer(name, e, r, a) > 0
            for a in self.sure(anchor) - {e}
            for r in self.sure(reference) - {e, a}
        )
        disagrees = e not in anchors | references and all(
            self._nearer(name, e, r, a) < 0 for a in anchors for r in references - {a}
        )
        return _sign(agrees, disagrees)

    def _most_so(self, scope):
        """The sure object that outdoes each other one, if there is one."""
        degrees, near, lines = [], [], []
        for part in scope.parts if isinstance(scope, logic.AllOf) else ():
            match part:
                case logic.Property(region) if region not in TRAITS:
                    poles = (POLES[side] for side in region.split("_") if side in POLES)
                    degrees += [partial(self._pair, pole) for pole in poles]
                case logic.Relation("nearby" | "next_to", reference):
                    near.append(reference)
                case logic.Relation(name, reference) | logic.Union(
                    (logic.Relation(name, reference), logic.Relation("behind" | "covering"))
                ) if name.removeprefix("directly_") in POLES.values():
                    is_vertical = name.endswith(("above", "below"))
                    lines.append((reference, "in_column" if is_vertical else "level"))
        if len(near) == 1 and isinstance(near[0], logic.Unique | logic.Selector):
            degrees.append(partial(self._nearer_the_one, *near))
        if not near and len(lines) == 1 and isinstance(lines[0][0], logic.Unique | logic.Selector):
            degrees.append(partial(self._next_in_line, *lines[0]))
        sure = self.sure(scope)
        return {
            e
            for e in sure
            if all(degrees and all(more(e, o) > 0 for more in degrees) for o in sure - {e})
        }

    def _next_in_line(self, reference, line, e, o):
        return any(
            self._pair(line, e, a) > 0
            and (self._pair(line, o, a) < 0 or self._nearer("closer", e, o, a) > 0)
            for a in self.sure(reference)
        )

    def _nearer_the_one(self, reference, e, o):
        return any(self._nearer("closer", e, o, a) > 0 for a in self.sure(reference))

    def _selector(self, node, e):
        scope = node.scope
        if node.anchor and not self.is_strict:
            scope = logic.AllOf((scope, logic.Not(node.anchor)))
        sure, maybe = self.sure(scope), self.maybe(scope)
        if e not in maybe:
            return -1
        if self.is_strict and (len(sure) < 2 or (node.degree == "comparative" and len(maybe) != 2)):
            return 0
        anchors = self.sure(node.anchor) if node.anchor else None
        if node.anchor and (len(anchors) != 1 or anchors != self.maybe(node.anchor)):
            return 0
        if node.anchor and anchors & maybe:
            return 0

        def versus(i, j):
            if node.anchor:
                return self._nearer(node.name, i, j, min(anchors))
            return self._pair(node.name, i, j, gap_alone=True)

        wins = e in sure and all(versus(e, o) > 0 for o in maybe - {e})
        if self.is_strict:
            return _sign(wins, any(versus(e, o) < 0 for o in sure - {e}))
        return _sign(wins, any(versus(o, e) > 0 for o in sure - {e}))

    def _before(self, pole, scope, e):
        """The least and the most objects of the scope that can be nearer to the pole than e."""
        least = sum(self.looks.lead(pole, o, e) >= 0 for o in self.sure(scope) - {e})
        return least, sum(self.looks.lead(pole, e, o) < 0 for o in self.maybe(scope) - {e})

    def _middle(self, axis, scope, e):
        """As many on either side along the axis, along which some rival must mainly lie."""
        poles = [pole for pole, (dimension, _) in SCALES.items() if dimension == axis]
        one, other = (self._before(pole, scope, e) for pole in poles)

        def lies_along(o):
            gaps = [abs(getattr(self.objects[e], a) - getattr(self.objects[o], a)) for a in "xy"]
            return exceeds(*gaps[:: 1 if axis == "x" else -1])

        rival = max((self.values(scope)[o] for o in self.everything if lies_along(o)), default=-1)
        return min(rival, compare(one[0] - other[1], one[1] - other[0], "exactly", 0))

    def _triple(self, name, e, a, b):
        return self.looks.double_link(name, e, a, b)

    def _attribute(self, name, e):
        return getattr(self.objects[e], name)

    def truth(self, sentence):
        if isinstance(sentence, logic.Background):
            named = self.classes.get(sentence.name, {sentence.name})
            return 1 if self.world.background in named else -1
        if isinstance(sentence, logic.Arrangement):
            return plain_arrangements.truth(self, sentence)
        return super().truth(sentence)

    def walled(self, e, o):
        return False
