"""Names, looks and the background in generate, flip and datasets, under both readings."""

import plain
import pytest
from support import ROOT

import pyshape
from pyshape.domains.shapes.word_groups import OF_BOXES
from pyshape.domains.shapes.words import BUILT_IN

READINGS = ["strict", "everyday"]
(WORLD,) = pyshape.load_worlds(ROOT / "examples" / "world.json")
NESTED = [
    "every square is above exactly two circles",
    "for every circle x, there is a cross y such that y is the same color as x and y is below x",
    "a small circle is inside a square",
    "a cross is between two triangles and touches no shape",
    "the second circle from the left is red",
]
DESCRIPTION = (
    "there is a large red circle in the top left corner and a small blue square is below a red"
    " circle and a green triangle is next to a blue square and a tilted yellow rectangle is in the"
    " center and there are exactly four shapes"
)


def assert_all(verdict, caption, worlds, reading="strict"):
    for world in worlds:
        assert pyshape.evaluate(caption, world, reading=reading) == verdict
        assert plain.violations(world) == []


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize("caption", [*NESTED, DESCRIPTION])
@pytest.mark.slow
def test_distinct_legal_worlds(caption, reading):
    worlds = pyshape.generate(caption, n=3, reading=reading)
    assert len(set(worlds)) == 3
    assert_all("true", caption, worlds, reading)


def test_a_repair_keeps_the_given_objects():
    caption = "a small circle is inside a square"
    worlds = pyshape.generate(caption, n=3, given=[{"shape": "square", "x": 0.3, "y": 0.6}])
    assert_all("true", caption, worlds)
    for world in worlds:
        assert ("square", 0.3, 0.6) in [(each.shape, each.x, each.y) for each in world.objects]


def test_generate_picks_the_background():
    assert {w.background for w in pyshape.generate("the background is red", n=5)} == {"red"}
    (world,) = pyshape.generate("there is a white square", false="the background is black")
    assert world.background not in ("black", "white")
    with pytest.raises(pyshape.Impossible):
        pyshape.generate(["the background is red", "the background is blue"])


def test_a_word_that_no_object_has_is_false():
    assert len(pyshape.generate(false="there is a beige trapezoid", n=3)) == 3
    with pytest.raises(pyshape.Impossible):
        pyshape.generate("there is an beige shape")


def test_flip_repaints():
    result = pyshape.flip("the background is white", WORLD)
    assert list(map(str, result.edits)) == ["repaint the background: black -> white"]
    assert result.minimal
    assert (result.world.background, result.world.objects) == ("white", WORLD.objects)
    with pytest.raises(pyshape.Impossible):
        pyshape.flip("the background is white", WORLD, edits=["move", "add"])


def test_flip_repaints_and_edits():
    caption = "the background is white and there are exactly nine shapes"
    result = pyshape.flip(caption, pyshape.generate(objects=8)[0])
    assert [edit.kind for edit in result.edits] == ["repaint", "add"]
    assert result.minimal


def test_flip_rotates():
    caption = "there is a plus"
    (world,) = pyshape.generate("there is a cross", false=caption, objects=2)
    result = pyshape.flip(caption, world)
    assert [edit.kind for edit in result.edits] == ["rotate"]
    assert_all("true", caption, [result.world])


# Every object of a dataset can be seen, and none fills the picture.
NEVER_LEGAL = ("hidden", "hidden_by", "hiding", "filling")
NEVER_LEGAL += ("mostly_hidden", "mostly_hidden_by", "mostly_hiding")


@pytest.mark.slow
def test_every_word_of_looks_is_a_construct():
    names = [name for name in (*BUILT_IN.relations, *BUILT_IN.properties) if name in BUILT_IN.looks]
    names = [name for name in names if name not in (*OF_BOXES, *NEVER_LEGAL)]
    config = {"constructs": names, "size": 8, "variants": 1}
    item = pyshape.Dataset(config, 2)[0]  # it tries each one first
    assert item["construct"] in names
