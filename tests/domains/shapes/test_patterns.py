"""Grids, rings and the other patterns: exact, a little uneven, and nearly missed."""

import math
import random
import re
from functools import partial

import plain_patterns
import pytest
from msgspec.structs import replace

import pyshape
from pyshape import Object, World


def put(points, size=0.08, **fields):
    """A field's list of values is gone through again and again."""
    fields = {"shape": "circle", "color": "red", "width": size, "height": size} | fields
    return [
        Object(
            x=x, y=y, **{k: v[n % len(v)] if isinstance(v, list) else v for k, v in fields.items()}
        )
        for n, (x, y) in enumerate(points)
    ]


def lattice(xs, ys):
    return [(x, y) for y in ys for x in xs]


def steps(count):
    return [0.15 + 0.7 * n / (count - 1) for n in range(count)]


def polygon(count, radius=0.35, degrees=360, stretch=1):
    turns = (math.radians(degrees) * n / count + 0.3 for n in range(count))
    return [(0.5 + radius * math.cos(t), 0.5 + radius * stretch * math.sin(t)) for t in turns]


def row(*xs):
    return lattice(xs, [0.5])


def nested(*sizes, points=None):
    return put(points or [(0.5, 0.5)] * len(sizes), width=list(sizes), height=list(sizes))


NINE = lattice(steps(3), steps(3))
FRAME = NINE[:4] + NINE[5:]
HUB = put([(0.5, 0.5)], shape="square")
FIVE = row(*steps(5))
TWO = ["red", "blue"]
WINGS = [(0.2, 0.3), (0.8, 0.3), (0.5, 0.7)]

# Each caption with the pictures that it holds of, and its near misses.
CASES = {
    "the circles form a grid of three rows and three columns": (
        [put(NINE), put(lattice(steps(3), [0.3, 0.5, 0.7]))],
        [
            put(FRAME),
            put([*FRAME, (0.62, 0.62)]),
            put([*NINE, (0.3, 0.3)]),
            put(lattice([0.1, 0.3, 0.9], steps(3))),
            put(lattice(steps(4), steps(3))),
        ],
    ),
    "the circles form a grid of two rows and three columns": (
        [put(lattice(steps(3), [0.4, 0.6]))],
        [
            put(lattice([0.4, 0.6], steps(3))),
            put([*row(0.2, 0.4, 0.6), *lattice([0.3, 0.5, 0.7], [0.7])]),
        ],
    ),
    "the circles form a grid": (
        [put(lattice(steps(5), steps(5))), put(lattice(steps(2), steps(2)))],
        [
            put([(0.3, 0.3), (0.6, 0.3), (0.3, 0.6), (0.7, 0.6)], 0.24),
            put(FIVE),
            put(polygon(6)),
            put(FRAME),
        ],
    ),
    "the circles form a ring": (
        [put(polygon(count)) for count in (3, 5, 7, 12)],
        [
            put(polygon(8, degrees=250)),
            put(polygon(8, stretch=0.5)),
            put([*polygon(6), (0.5, 0.5)]),
            put(FIVE),
            put(lattice(steps(3), [0.35, 0.65])),
        ],
    ),
    "the circles form a ring around a square": (
        [put(polygon(count)) + HUB for count in (3, 6)],
        [
            put(polygon(6)),
            put(polygon(6)) + put([(0.68, 0.5)], shape="square"),
            put(polygon(6, degrees=200)) + HUB,
        ],
    ),
    "at least six circles form a ring around a circle": (
        [put([*polygon(6), (0.5, 0.5)])],
        [put(polygon(6)), put([*polygon(5), (0.5, 0.5)])],
    ),
    "the circles lie all around a square": (
        [put(FRAME) + HUB, put(polygon(3)) + HUB, put(polygon(6, stretch=0.6)) + HUB],
        [
            put(polygon(6, degrees=200)) + HUB,
            put(row(0.3, 0.7)) + HUB,
            put([*polygon(4, 0.12), (0.9, 0.9)]) + HUB,
            put(polygon(4, 0.15)) + put([(0.5, 0.5)], 0.6, shape="square"),
        ],
    ),
    "at least four circles lie all around a square": (
        [put([*polygon(4, 0.12), (0.9, 0.9)]) + HUB],
        [put([*polygon(3, 0.12), (0.9, 0.9)]) + HUB],
    ),
    "the circles lie concentrically": (
        [nested(0.6, 0.4, 0.2)],
        [nested(0.6, 0.4, 0.2, points=row(0.5, 0.5, 0.58)), nested(0.4, 0.4)],
    ),
    "the circles lie evenly spaced": (
        [
            put(FIVE),
            put(polygon(7)),
            put(NINE),
            nested(0.05, 0.1, 0.4, points=row(0.1, 0.325, 0.725)),
        ],
        [put(row(0.1, 0.3, 0.5, 0.85)), put(row(0.1, 0.25, 0.7, 0.85))],
    ),
    "the circles alternate in color": (
        [put(FIVE, color=TWO), put(polygon(6), color=TWO), put(NINE, color=TWO)],
        [
            put(FIVE),
            put(FIVE, color=["red", "blue", "blue"]),
            put(FIVE, color=["red", "blue", "green"]),
            put(lattice(steps(4), [0.3, 0.7]), color=TWO),
        ],
    ),
    "the shapes alternate in shape": (
        [put(FIVE, shape=["circle", "square"])],
        [put(FIVE, color=TWO)],
    ),
    "the circles alternate in size": (
        [nested(0.06, 0.12, points=FIVE)],
        [put(FIVE), nested(0.05, 0.08, 0.12, points=FIVE)],
    ),
    "the circles alternate in fill": (
        [put(FIVE, outlined=[False, True])],
        [put(FIVE, outlined=[False, True, True]), put(FIVE)],
    ),
    "the shapes lie symmetrically about the vertical axis": (
        [put(WINGS), put(WINGS, shape="triangle", rotation=[20, 340, 0])],
        [
            put(WINGS, color=TWO),
            put(WINGS, shape=["circle", "square"]),
            nested(0.06, 0.12, points=WINGS),
            put([*WINGS[:2], (0.56, 0.7)]),
            put(WINGS, shape="triangle", rotation=[20, 20, 0]),
        ],
    ),
    "the shapes lie symmetrically about the horizontal axis": (
        [put(FIVE), put([(0.3, 0.2), (0.3, 0.8)], shape="triangle", rotation=[0, 180])],
        [put(WINGS), put([(0.3, 0.2), (0.3, 0.8)], shape="triangle")],
    ),
}


def verdict(text, objects):
    return pyshape.explain(text, World(tuple(objects))).verdict.value


def shaken(objects, rng):
    """As a hand would draw them: each is off by up to a tenth of the usual size, each way."""
    shift = partial(rng.uniform, -0.008, 0.008)
    return [replace(each, x=each.x + shift(), y=each.y + shift()) for each in objects]


def is_drawn(text, objects):
    def called(noun):
        return [each for each in objects if noun in ("shape", each.shape)]

    members, reference = re.search(r"(circle|shape)s", text)[1], text.split()[-1]
    return plain_patterns.is_drawn(pyshape.parse(text).root, called(members), called(reference))


def check(text, pictures, expected):
    for number, objects in enumerate(pictures):
        assert is_drawn(text, objects) == expected, number
        assert verdict(text, objects) == str(expected).lower(), number


@pytest.mark.parametrize("text", CASES)
def test_a_pattern_holds_if_a_little_uneven_and_not_if_nearly_missed(text):
    hits, misses = CASES[text]
    assert str(pyshape.parse(text)) == text
    check(text, [shaken(hits[-1], random.Random(0))], True)
    check(text, misses[:1], False)


@pytest.mark.slow
@pytest.mark.parametrize("text", CASES)
def test_every_drawing_and_near_miss(text):
    (hits, misses), rng = CASES[text], random.Random(0)
    check(text, [*hits, *(shaken(each, rng) for each in hits)], True)
    check(text, misses, False)


@pytest.mark.slow
@pytest.mark.parametrize("text", CASES)
def test_circuits_agree_with_clingo(text):
    rng, (hits, misses) = random.Random(1), CASES[text]
    for each in (min(hits, key=len), min(misses, key=len)):
        objects = shaken(shaken(each, rng), rng)
        assert pyshape.evaluate(text, World(tuple(objects))).value == verdict(text, objects)


@pytest.mark.parametrize(
    ("text", "objects", "reason"),
    [
        ("the circles form a grid of three rows and three columns", put(FRAME), "too few"),
        ("the circles form a ring", put(polygon(8, degrees=250)), "is out of place"),
        ("the circles form a ring around a square", put(polygon(4)), "no square"),
        ("at least six circles form a ring", put([*polygon(6), (0.5, 0.5)]), "not worked out"),
    ],
)
def test_the_reason_is_given(text, objects, reason):
    assert reason in str(pyshape.explain(text, World(tuple(objects))))


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [(0.5, 0.4, "true"), (0.52, 0.395, "true"), (0.5, 0.37, "false"), (0.62, 0.4, "false")],
)
def test_what_rests_on_a_thing_meets_its_top(x, y, expected):
    square = put([(0.5, 0.55)], 0.2, shape="square")
    assert verdict("a circle is resting on a square", put([(x, y)], 0.1) + square) == expected


def test_a_grid_is_not_scattered():
    assert verdict("the circles lie scattered", put(NINE)) == "false"
