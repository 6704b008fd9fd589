"""Patterns by plain geometry, which shares no measurement with the rules.

It sorts coordinates and fits circles, and so agrees with them only away from the margins.
"""

import math
from itertools import combinations, pairwise

import numpy as np


def is_drawn(node, members, references=()):
    """Whether these objects, or as many of them as the node asks for, lie as it says."""
    for hub in references if node.reference else [None]:
        others = [each for each in members if each is not hub]
        for some in combinations(others, node.number or len(others)):
            if _holds(node, some, hub):
                return True
    return False


def _holds(node, objects, hub):
    match node.name.split("_"):
        case ["grid"]:
            return _is_grid(objects, node.rows, node.columns)
        case ["ring"]:
            return _is_ring(objects, _centre(hub) if hub else _fitted_centre(objects))
        case ["surround"]:
            radii, openings = _polar(objects, _centre(hub))
            return hub.width / 2 < min(radii) > max(radii) / 2.5 and max(openings) < 140
        case ["concentric"]:
            pairs = list(combinations(objects, 2))
            return all(_distance(a, b) < 0.03 and a.width != b.width for a, b in pairs)
        case ["evenly", "spaced"]:
            tree = _shortest_tree(objects)
            steps = [_distance(a, b) for a, b in tree]
            gaps = [_distance(a, b) - (a.width + b.width) / 2 for a, b in tree]
            return _are_even(steps, 1.25) or _are_even(gaps, 1.25)
        case ["alternating", feature]:
            return _alternates(objects, {"size": "width", "fill": "outlined"}.get(feature, feature))
        case ["symmetric", axis]:
            return all(any(_mirrors(a, b, axis) for b in objects) for a in objects)
    raise ValueError(node.name)


def _centre(each):
    return each.x, each.y


def _distance(a, b):
    return math.dist(_centre(a), _centre(b))


def _are_even(values, ratio):
    return max(values) <= ratio * min(values)


def _lines(values):
    """The places at which the values bunch."""
    first, *rest = sorted(values)
    return [first, *(high for low, high in pairwise([first, *rest]) if high - low > 0.04)]


def _is_grid(objects, rows, columns):
    xs, ys = _lines(each.x for each in objects), _lines(each.y for each in objects)
    cells = {(sum(x <= each.x for x in xs), sum(y <= each.y for y in ys)) for each in objects}
    if min(len(xs), len(ys)) < 2 or (rows and (len(ys), len(xs)) != (rows, columns)):
        return False
    is_full = len(cells) == len(objects) == len(xs) * len(ys)
    return is_full and all(_are_even(np.diff(places), 1.3) for places in (xs, ys))


def _fitted_centre(objects):
    points = np.array([_centre(each) for each in objects])
    terms = np.column_stack([2 * points, np.ones(len(points))])
    return np.linalg.lstsq(terms, (points**2).sum(axis=1), rcond=None)[0][:2]


def _polar(objects, centre):
    """The distances from the centre, and the degrees from each object to the next."""
    angles = sorted(math.degrees(math.atan2(o.y - centre[1], o.x - centre[0])) for o in objects)
    radii = [math.dist(_centre(each), centre) for each in objects]
    return radii, np.diff([*angles, angles[0] + 360])


def _is_ring(objects, centre):
    radii, openings = _polar(objects, centre)
    return len(objects) > 2 and _are_even(radii, 1.3) and _are_even(openings, 1.6)


def _shortest_tree(objects):
    joined, edges = [objects[0]], []
    while outside := [each for each in objects if each not in joined]:
        edges.append(min(((a, b) for a in joined for b in outside), key=lambda e: _distance(*e)))
        joined.append(edges[-1][1])
    return edges


def _alternates(objects, field):
    step = max(_distance(a, b) for a, b in _shortest_tree(objects))
    near = [(a, b) for a, b in combinations(objects, 2) if _distance(a, b) < 1.2 * step]
    are_two = len({getattr(each, field) for each in objects}) == 2
    return are_two and all(getattr(a, field) != getattr(b, field) for a, b in near)


def _mirrors(a, b, axis):
    image = (1 - a.x, a.y) if axis == "vertical" else (a.x, 1 - a.y)
    turn = (a.rotation + b.rotation + 180 * (axis == "horizontal")) % 360
    are_alike = (a.shape, a.color, a.width) == (b.shape, b.color, b.width)
    return are_alike and math.dist(image, _centre(b)) < 0.03 and (a.shape == "circle" or not turn)
