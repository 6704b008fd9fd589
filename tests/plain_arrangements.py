"""Arrangements, for the plain evaluator."""

from functools import cache
from itertools import permutations

# Each with the test of its two ends, of the others against the ends, and of a neighbour.
FIGURES = {
    "line": (None, "in_line", None),
    "row": ("level", "in_line", None),
    "column": ("in_column", "in_line", None),
    "diagonal": ("slanting", "in_line", None),
    "diagonal_down": ("falling", "in_line", None),
    "diagonal_up": ("rising", "in_line", None),
    "stack": ("in_column", "in_line", "nearby"),
    "cluster": ("gathered", "amid", "nearby"),
    "scatter": ("apart", None, None),
}
TRENDS = {
    f"{pole}_{way}": (direction, pole)
    for way, direction in (("rightward", "right"), ("downward", "below"))
    for pole in ("bigger", "smaller", "lighter", "darker")
}
ARRANGEMENTS = (*FIGURES, *TRENDS)


def truth(reading, node):
    fits, looks = reading.present(node.subject), reading.looks
    members = sorted(reading.maybe(node.subject))
    ends, place, neighbor = FIGURES.get(node.name, (None, None, None))

    def test(name, *objects):
        if reading.walled(*objects[:2]):
            return -1
        return looks.test(name, *objects) if name else 1

    def step(e, o, sign=1):
        direction, pole = TRENDS[node.name]
        return min(looks.lead(direction, e, o), looks.lead(pole, *(e, o)[::sign]))

    def order(e, o):
        goes_with, goes_against = (max(step(e, o, s), step(o, e, s)) >= 0 for s in (1, -1))
        return goes_with - goes_against

    def in_file(name, e, o):
        if e == o:
            return -1
        return min(fits[e], fits[o], looks.test(name, e, o), looks.test("axial", e, o))

    def squared(e, o):
        corners = (min(in_file("level", e, x), in_file("in_column", x, o)) for x in members)
        return max(in_file("level", e, o), in_file("in_column", e, o), *corners)

    @cache
    def irregular():
        third = [*sorted((fits[e] for e in members), reverse=True), -1, -1, -1][2]
        askew = (min(fits[e], fits[o], -squared(e, o)) for e, o in permutations(members, 2))
        return max([-third, *askew])

    def belongs(e):
        others = [o for o in members if o != e]
        if node.name == "scatter":
            return irregular()
        if node.name in TRENDS:
            return min((max(-fits[o], order(e, o)) for o in others), default=1)
        if neighbor:
            return max((min(fits[o], test(neighbor, e, o)) for o in others), default=-1)
        return 1

    def spanned(x, y):
        span = min(fits[x], fits[y], belongs(x), belongs(y), test(ends, x, y))
        span = min(span, step(x, y)) if node.name in TRENDS else span
        rest = {e: min(belongs(e), test(place, e, x, y)) for e in members if e not in (x, y)}
        if node.number is None:
            return min([span, *(max(-fits[e], placed) for e, placed in rest.items())])
        best = sorted((min(fits[e], placed) for e, placed in rest.items()), reverse=True)
        return min([span, *best[: node.number - 2]]) if len(best) >= node.number - 2 else -1

    return max((spanned(x, y) for x, y in permutations(members, 2)), default=-1)
