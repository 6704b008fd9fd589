"""Arrangements, proportions and degrees of cover, in pictures whose verdicts are plain to see."""

import plain
import pytest

import pyshape
from pyshape import Object, World


def discs(*objects):
    """Each is a centre, and perhaps a diameter."""
    sized = ((*each, 0.1)[:3] for each in objects)
    return World(
        tuple(
            Object(shape="circle", color="red", x=x, y=y, width=size, height=size)
            for x, y, size in sized
        )
    )


ROW = discs((0.2, 0.5), (0.8, 0.49), (0.5, 0.52))
BENT = discs((0.2, 0.5), (0.8, 0.5), (0.5, 0.6))
UNEVEN = discs((0.2, 0.5), (0.8, 0.5), (0.5, 0.545))
DIAGONAL = discs((0.2, 0.2), (0.5, 0.51), (0.8, 0.8))
RISING = discs((0.2, 0.8), (0.5, 0.51), (0.8, 0.2))
STACK = discs((0.5, 0.4), (0.51, 0.5), (0.5, 0.6))
COLUMN = discs((0.5, 0.1), (0.5, 0.5), (0.5, 0.9))
ROW_AND_ONE = discs((0.2, 0.5), (0.8, 0.5), (0.5, 0.5), (0.4, 0.9))
TWO_PAIRS = discs((0.1, 0.1), (0.2, 0.1), (0.8, 0.9), (0.9, 0.9))
GROWING = discs((0.2, 0.5, 0.08), (0.5, 0.4, 0.12), (0.8, 0.5, 0.2))
DIPPING = discs((0.2, 0.5, 0.12), (0.5, 0.4, 0.08), (0.8, 0.5, 0.2))
HIDDEN = discs((0.5, 0.5, 0.1), (0.5, 0.5, 0.3))
PEEPING = discs((0.65, 0.5, 0.15), (0.5, 0.5, 0.3))


@pytest.mark.parametrize(
    ("text", "true_of", "false_of"),
    [
        ("the circles form a row", ROW, BENT),
        ("the circles form a line", DIAGONAL, ROW_AND_ONE),
        ("at least three circles form a row", ROW_AND_ONE, TWO_PAIRS),
        ("the circles form a diagonal line", DIAGONAL, ROW),
        ("the circles form a falling diagonal line", DIAGONAL, RISING),
        ("the circles form a rising diagonal line", RISING, DIAGONAL),
        ("the circles form a column", COLUMN, DIAGONAL),
        ("the circles form a stack", STACK, COLUMN),
        ("the circles form a cluster", STACK, TWO_PAIRS),
        ("the circles lie scattered", DIAGONAL, HIDDEN),
        ("the circles lie scattered", BENT, ROW),
        ("the circles get bigger from left to right", GROWING, DIPPING),
        ("the circles get bigger from left to right", GROWING, ROW),
        ("there is an odd number of circles", ROW, TWO_PAIRS),
        ("a circle is completely hidden by a circle", HIDDEN, PEEPING),
        ("a circle partly covers a circle", PEEPING, HIDDEN),
        ("a circle is twice as wide as a circle", PEEPING, HIDDEN),
        ("a circle is more than twice as big as a circle", HIDDEN, ROW),
        ("a circle is in the opposite corner from a circle", DIAGONAL, ROW),
        ("a circle is in the same corner as a circle", TWO_PAIRS, DIAGONAL),
    ],
)
def test_it_is_true_of_a_drawing_and_false_of_a_near_miss(text, true_of, false_of):
    caption = pyshape.parse(text)
    assert str(caption) == text
    for world, truth, verdict in ((true_of, 1, "true"), (false_of, -1, "false")):
        assert plain.truth(caption, world) == truth
        assert pyshape.explain(caption, world).verdict == verdict


@pytest.mark.parametrize(
    ("text", "world", "reason"),
    [
        (
            "the circles form a row",
            UNEVEN,
            "it is a borderline case whether the circles form a row",
        ),
        ("at least three circles form a row", TWO_PAIRS, "but no three of them form a row"),
        ("at least four circles form a line", ROW, "which is too few"),
        ("the circles get bigger from left to right", DIPPING, "is out of place"),
    ],
)
def test_the_reason_is_given(text, world, reason):
    assert reason in str(pyshape.explain(text, world))
