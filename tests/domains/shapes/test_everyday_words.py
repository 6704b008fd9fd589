"""The colours, shapes and poses that people ask for, beyond ShapeWorld's."""

import numpy as np
import pytest

import pyshape
from pyshape import Object, World
from pyshape.scoring.replies import answer_in

COLORS = ("orange", "purple", "pink", "brown")
SHAPES = ("star", "hexagon", "octagon", "heart", "diamond", "ring")


def one(shape="square", color="red", **fields):
    return World([Object(shape, color, 0.5, 0.5, **fields)])


def verdict(text, world):
    return pyshape.evaluate(text, world, reading="everyday").value


@pytest.mark.parametrize(
    ("word", "world", "expected"),
    [
        ("a purple shape", one(color="purple"), "true"),
        ("a purple shape", one(color="magenta", shade=-0.3), "true"),
        ("a purple shape", one(color="pink", shade=-0.15), "false"),
        ("a pink shape", one(color="pink", shade=-0.4), "true"),
        ("a magenta shape", one(color="purple"), "false"),
        ("a diamond", one("diamond"), "true"),
        ("a diamond", one(rotation=45), "true"),
        ("a diamond", one(), "false"),
        ("a square", one("diamond"), "false"),
        ("a round shape", one("ring"), "true"),
        ("a triangle pointing up", one("triangle", rotation=120), "true"),
        ("a triangle pointing up", one("triangle", rotation=15), "ambiguous"),
        ("a triangle pointing up", one("triangle", rotation=90), "false"),
        ("a triangle pointing right", one("triangle", rotation=90), "true"),
        ("a triangle pointing left", one("triangle", height=0.4, rotation=270), "true"),
        ("a triangle pointing down", one("triangle", height=0.4, rotation=60), "false"),
        ("a heart pointing down", one("heart"), "true"),
        ("a circle pointing up", one("circle"), "false"),
        ("a diamond pointing up", one("diamond"), "ambiguous"),
        ("an upside-down heart", one("heart"), "false"),
        ("an inverted star", one("star", rotation=36), "true"),
        ("an upside-down square", one(rotation=180), "false"),
        ("a tall ellipse", one("ellipse", rotation=90), "true"),
        ("a wide ellipse", one("ellipse", rotation=90), "false"),
        ("a tall rectangle", one("rectangle", height=0.165), "false"),
        ("a rectangle that is taller than it is wide", one("rectangle", height=0.165), "true"),
        ("a thin rectangle", one("rectangle", height=0.03, rotation=45), "true"),
        ("a thin square", one(), "false"),
    ],
)
def test_words_for_one_object(word, world, expected):
    assert verdict(f"there is {word}", world) == expected


@pytest.mark.parametrize(
    ("front", "x", "mostly", "completely"),
    [
        ("square", 0.5, "true", "true"),
        ("square", 0.65, "true", "false"),
        ("square", 0.7, "ambiguous", "false"),
        ("square", 0.75, "false", "false"),
        ("ring", 0.5, "false", "false"),
    ],
)
def test_how_much_one_object_hides(front, x, mostly, completely):
    world = World([Object("circle", "red", 0.5, 0.5, 0.2), Object(front, "blue", x, 0.5, 0.4)])
    assert verdict("the red shape is mostly hidden by the blue shape", world) == mostly
    assert verdict("the red shape is completely hidden by the blue shape", world) == completely


def test_only_named_values_are_generated():
    def labels(caption):
        worlds = pyshape.generate(caption, n=8, seed=0)
        return {name for w in worlds for o in w.objects for name in (o.shape, o.color)}

    assert labels("there is a round shape").isdisjoint(COLORS + SHAPES)
    assert labels("there is a brown heart") & {*COLORS, *SHAPES} == {"brown", "heart"}


def test_enumeration_counts_what_has_the_value_and_what_looks_so():
    listed = {"shapes": ["square"], "colors": ["purple", "magenta", "red"], "shades": [0, -0.3]}
    worlds = pyshape.enumerate_worlds("a square is purple", grid=(1, 1), objects=1, **listed)
    found = {(world.objects[0].color, world.objects[0].shade) for world in worlds}
    assert found == {("purple", 0), ("purple", -0.3), ("magenta", -0.3)}


def test_proofs_know_both_kinds_of_diamond():
    found = pyshape.entails("there is a diamond", "there is a square")
    assert "diamond" in {item.shape for item in found.world.objects}


@pytest.mark.parametrize(
    "words",
    [
        '[classes]\nstar = { colors = ["red"] }',
        '[attributes]\nfruit = ["orange", "plum"]',
        '[colors]\namber = { rgb = "#ff8000", synonyms = ["orange"] }',
        "[shapes.orange]\ncurve = 'disc'",
    ],
)
def test_a_users_word_takes_the_place_of_a_newer_value(tmp_path, words):
    (tmp_path / "words.toml").write_text(words, encoding="utf-8")
    vocabulary = pyshape.load_vocabulary(tmp_path / "words.toml")
    assert "star" not in vocabulary.values["shape"] or "orange" not in vocabulary.values["color"]


def test_a_world_has_the_oldest_version_that_holds_it():
    worlds = one(), one("star"), one(color="pink"), World([], "brown")
    assert [world.to_dict()["version"] for world in worlds] == [1, 3, 3, 3]


def test_a_ring_shows_what_is_behind_it():
    pixels = np.array(pyshape.render(one("ring", width=0.8), 100))
    assert pixels[50, [5, 15, 50]].tolist() == [[0, 0, 0], [255, 0, 0], [0, 0, 0]]


def test_questions_and_replies_give_one_colour():
    for color in ("purple", "magenta"):
        world = one(color=color, shade=-0.3)
        assert pyshape.ask("What colour is the square?", world) == color
    assert answer_in("It is purple.", "color") == "magenta"
    assert answer_in("It is purple.", "color", in_scene=["purple"]) == "purple"
