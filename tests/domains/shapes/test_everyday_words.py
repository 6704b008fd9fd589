"""The colours, shapes and poses that people ask for, beyond ShapeWorld's."""

import json
from pathlib import Path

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
        ("a twice-as-wide-as-tall ellipse", one("ellipse", width=0.21, height=0.1), "true"),
        ("a twice-as-wide-as-tall ellipse", one("ellipse", width=0.3, height=0.1), "false"),
        ("a three-times-as-tall-as-wide ellipse", one("ellipse", width=0.1, height=0.3), "true"),
        ("a thin square", one(), "false"),
        ("an outline of a square", one(outlined=True), "true"),
        ("a hollow square", one(), "false"),
        ("a solid square", one(outlined=True), "false"),
        ("a solid ring", one("ring"), "ambiguous"),
        ("a red square", one(color="#ff6347"), "true"),
        ("an orange square", one(color="#ff6347"), "false"),
        ("a red square", one(color="#ff4500"), "ambiguous"),
        ("an orange square", one(color="#ff4500"), "ambiguous"),
        ("a green square", one(color="#ff4500"), "false"),
        ("a pink square", one(color="#e91e63"), "ambiguous"),
        ("a dark blue square", one(color="#000080"), "true"),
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


@pytest.mark.parametrize(
    ("name", "codes"),
    {
        "red": "#ff6347 #dc143c #800000 #e74c3c",
        "orange": "#ffa500 #e67e22",
        "yellow": "#ffd700 #f0e68c",
        "green": "#008000 #2ecc71 #90ee90",
        "blue": "#4682b4 #000080 #87ceeb",
        "cyan": "#40e0d0 #008080",
        "purple": "#800080 #9b59b6 #4b0082",
        "pink": "#ffc0cb #ff69b4",
        "brown": "#8b4513 #a0522d",
        "gray": "#708090 #ccc",
        "black": "#111",
        "white": "#FAFAFA",
    }.items(),
)
def test_hex_colours_have_a_viewers_names(name, codes):
    found = {
        code: pyshape.ask("What colour is the square?", one(color=code)) for code in codes.split()
    }
    assert found == dict.fromkeys(codes.split(), name)


def test_a_stored_world_of_version_3_opens_whole():
    path = Path(__file__).with_name("version-3.json")
    world = pyshape.load_worlds(path)[0]
    assert world.to_dict() == json.loads(path.read_text(encoding="utf-8"))
    pixels = np.array(pyshape.render(world, 200))
    assert pixels[50, [21, 50, 150]].tolist() == [[255, 99, 71], [255, 255, 255], [255, 69, 0]]
    for text, expected in [("the square is red", "true"), ("the heart is red", "ambiguous")]:
        assert pyshape.explain(text, world).verdict.value == verdict(text, world) == expected


@pytest.mark.parametrize("fields", [{"color": "#ff63"}, {"outlined": "yes"}])
def test_a_bad_colour_or_outline_is_refused_at_its_place(fields):
    with pytest.raises(pyshape.InputError, match=rf"objects\[0\].*{next(iter(fields))}"):
        one(**fields)


@pytest.mark.parametrize(
    ("xs", "outlined", "mostly", "completely"),
    [
        ((0.3, 0.7), False, "true", "true"),
        ((0.3, 0.7), True, "false", "false"),
        ((0.28, 0.72), False, "true", "false"),
        ((0.27, 0.27), False, "false", "false"),
    ],
)
def test_objects_hide_one_together(xs, outlined, mostly, completely):
    fronts = [Object("square", "blue", x, 0.5, 0.4, outlined=outlined) for x in xs]
    world = World([Object("circle", "red", 0.5, 0.5, 0.2), *fronts])
    assert verdict("the circle is mostly hidden", world) == mostly
    assert verdict("the circle is completely hidden", world) == completely


def test_outlines_are_generated_and_given_colours_kept():
    given = [{"shape": "square", "color": "#4682b4"}]
    (world,) = pyshape.generate("there is an outlined circle", given=given, objects=3, seed=0)
    assert any(item.shape == "circle" and item.outlined for item in world.objects)
    assert "#4682b4" in [item.color for item in world.objects]
