import plain
import pytest
from random_captions import random_captions, random_worlds
from support import VALUES, world_of

import pyshape


def parts(part):
    yield part
    for below in part.parts:
        yield from parts(below)


def test_each_part_has_its_own_verdict_and_witnesses():
    world = world_of(
        ("circle", "blue", 0.8, 0.5), ("square", "red", 0.2, 0.5), ("square", "green", 0.8, 0.1)
    )
    why = pyshape.explain("a square is to the left of a circle and all squares are red", world)
    first, second = why.tree.parts
    assert (why.verdict, first.verdict, second.verdict) == ("false", "true", "false")
    assert (first.objects, second.against) == ((1,), (2,))
    assert "a square is to the left of a circle: TRUE" in str(why)


@pytest.mark.parametrize(
    ("relation", "other", "measurement"),
    [
        ("to the left of", (0.57, 0.9, 0.2), "x by 0.07, within the margin of 0.1"),
        ("above", (0.9, 0.7, 0.2), "0.4 apart in x and 0.2 in y"),
        ("smaller than", (0.1, 0.1, 0.2, 0.21), "area by 0.002, within the margin of 0.005"),
        ("darker than", (0.1, 0.1, 0.2, 0.2, 0, 0.15), "shade by 0.15, within the margin of 0.2"),
        ("behind", (0.69, 0.5, 0.2), "overlap by 0.05, within the overlap margin of 0.1"),
    ],
)
def test_an_ambiguous_verdict_names_the_measurement(relation, other, measurement):
    world = world_of(("square", "red", 0.5, 0.5, 0.2), ("rectangle", "blue", *other))
    if relation == "behind":
        world = world_of(("square", "red", 0.5, 0.5, 0.2), ("rectangle", "blue", *other, 0.2))
    why = pyshape.explain(f"a red shape is {relation} a blue shape", world)
    assert (why.verdict, why.undecided) == ("ambiguous", (0, 1))
    assert measurement in str(why)


def test_random_explanations_are_right_and_every_doubt_has_a_reason():
    for caption, world in zip(random_captions(50, 11), random_worlds(50, 12, (2, 6)), strict=True):
        why = pyshape.explain(caption, world)
        assert VALUES[why.verdict] == plain.truth(caption, world)
        for part in parts(why.tree):
            if part.verdict is not None:
                assert VALUES[part.verdict] == plain.truth(pyshape.parse(part.text), world)
        if why.verdict == "ambiguous":
            assert any(part.reasons for part in parts(why.tree)), str(why)
