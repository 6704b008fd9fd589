"""`generate(only=True)`, and composed arrangements in ordinary worlds."""

import math
from collections import Counter
from itertools import pairwise

import plain
import pytest
from PIL import Image
from support import cli

import pyshape
from pyshape.search.composing.paints import Paints


def drawn(text, **options):
    (world,) = pyshape.generate(text, only=True, **options)
    assert pyshape.evaluate(text, world, reading="everyday")
    return world.objects


def steps(values):
    return [b - a for a, b in pairwise(sorted({round(value, 3) for value in values}))]


def is_even(values):
    return max(steps(values)) - min(steps(values)) < 0.003


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("a red circle and a blue square", {"circle": 1, "square": 1}),
        ("3 more circles than squares", {"circle": 5, "square": 2}),
        ("twice as many circles as squares", {"circle": 4, "square": 2}),
        ("six circles: three red, two blue and one green", {"circle": 6}),
        ("three squares, each with a circle inside it", {"square": 3, "circle": 3}),
        ("three squares, each with a triangle on top", {"square": 3, "triangle": 3}),
        ("a circle in each corner", {"circle": 4}),
        (
            "a circle with a square above it and a cross below it",
            {"circle": 1, "square": 1, "cross": 1},
        ),
        ("red circles and blue squares", {"circle": 3, "square": 3}),
        ("a dark blue square and a light blue square", {"square": 2}),
        ("a circle inside a square inside a circle", {"circle": 2, "square": 1}),
        ("a stack of three squares next to a stack of two circles", {"square": 3, "circle": 2}),
        ("four squares, left to right: red, blue, green, yellow", {"square": 4}),
        ("a wide rectangle with three circles resting on it", {"rectangle": 1, "circle": 3}),
        ("a row of circles", {"circle": 5}),
        ("a white background", {}),
    ],
)
def test_what_is_named_is_there_and_nothing_else(text, shapes):
    objects = drawn(text)
    assert Counter(item.shape for item in objects) == shapes
    assert all(abs(item.x - 0.5) + item.width / 2 < 0.5 for item in objects)


def test_vague_numbers_are_told_from_stated_ones():
    assert 3 <= len(drawn("several circles")) <= 5
    assert len(drawn("a couple of circles")) == 2


def test_left_of_is_level_beside_alike_and_centred():
    circle, square = drawn("a circle to the left of a square")
    assert circle.y == square.y == 0.5
    assert circle.x + square.x == pytest.approx(1, abs=1e-3)
    assert 0.2 < circle.width == square.width < square.x - circle.x < 2 * circle.width


def test_the_left_one_is_one_of_those_named():
    hearts = drawn("Two hearts, the left one twice as large as the right one")
    left, right = sorted(hearts, key=lambda item: item.x)
    assert left.y == right.y == 0.5
    assert left.width == pytest.approx(2 * right.width, rel=0.01)


def test_on_top_of_is_resting_on():
    triangle, square = drawn("a triangle on top of a square")
    assert triangle.x == square.x == 0.5
    assert square.y - triangle.y == pytest.approx((square.height + triangle.height) / 2, abs=0.003)


def test_inside_is_centred_in_front_and_plainly_smaller():
    square, circle = drawn("a small circle inside a large square")
    assert (square.shape, square.x, square.y) == ("square", circle.x, circle.y)
    assert square.width > 2 * circle.width
    assert square.color != circle.color


def test_a_row_is_straight_even_and_in_order():
    text = "three squares. The rightmost is blue, one is green, and the leftmost is red."
    row = sorted(drawn(text), key=lambda item: item.x)
    assert [(item.color, item.y) for item in row] == [("red", 0.5), ("green", 0.5), ("blue", 0.5)]
    assert is_even([item.x for item in row])


def test_a_grid_and_a_ring_are_regular():
    grid = drawn("the circles form a grid of two rows and four columns")
    assert [len(steps(getattr(item, axis) for item in grid)) for axis in "xy"] == [3, 1]
    assert len(grid) == 8 and is_even([item.x for item in grid])
    ring = drawn("there are six circles and the circles form a ring around a star")
    (star,) = (item for item in ring if item.shape == "star")
    radii = [math.hypot(item.x - star.x, item.y - star.y) for item in ring if item is not star]
    assert radii == pytest.approx([radii[0]] * 6, abs=1e-3)


def test_only_what_is_said_to_be_outlined_is():
    objects = drawn("an outlined square and a circle")
    assert {item.shape: item.outlined for item in objects} == {"square": True, "circle": False}


def test_a_seed_fixes_the_picture():
    assert (
        drawn("two triangles", seed=1) == drawn("two triangles", seed=1) != drawn("two triangles")
    )


def test_the_other_captions_and_labels_still_count():
    options = {"false": "there is a red shape", "colors": ["red", "cyan"], "background": "white"}
    worlds = pyshape.generate("two squares", only=True, n=3, **options)
    assert {item.color for world in worlds for item in world.objects} == {"cyan"}
    assert {world.background for world in worlds} == {"white"}


def test_the_search_takes_over_without_spare_objects(monkeypatch):
    monkeypatch.setattr("pyshape.search.composing.composer.Composer.attempt", lambda *_: None)
    assert sorted(item.shape for item in drawn("a circle and a square")) == ["circle", "square"]


@pytest.mark.parametrize("only", [True, False])
def test_a_refusal_quotes_the_parts_that_clash(only):
    with pytest.raises(pyshape.Impossible, match="these parts clash") as refusal:
        pyshape.generate("Three red circles, and a square. There are no circles.", only=only)
    assert refusal.value.conflict == ('"Three red circles"', '"There are no circles"')


def test_the_command_writes_one_picture_or_says_why_not(tmp_path):
    path = tmp_path / "two.png"
    assert cli("generate", "--only", "two circles", "-o", path, "--size", 64).exit_code == 0
    assert Image.open(path).size == (64, 64)
    for arguments, reason in [
        (["two circles", "-o", path], "exists"),
        (["two circles", "--objects", 5], "objects: this cannot be set with only"),
        (["two circles and a flumph"], "flumph"),
    ]:
        result = cli("generate", "--only", *arguments)
        assert (result.exit_code, reason in result.stderr) == (2, True)


def test_ordinary_worlds_get_arrangements_among_other_objects():
    text = "the squares form a grid of two rows and three columns"
    worlds = pyshape.generate(text, n=3, objects=8)
    assert all(pyshape.evaluate(text, world) and not plain.violations(world) for world in worlds)
    assert {len(world.objects) for world in worlds} == {8}


def test_ordinary_worlds_have_both_kinds_that_are_compared():
    worlds = pyshape.generate("3 more circles than squares", n=20)
    assert all("square" in {item.shape for item in world.objects} for world in worlds)


def test_dots_are_drawn_round():
    (world,) = pyshape.generate("four green dots", only=True)
    assert [each.shape for each in world.objects] == ["circle"] * 4


def test_hex_colours_are_drawn_as_written():
    (world,) = pyshape.generate("a circle in #1E90FF above a #f00 triangle", only=True)
    colors = {each.shape: each.color for each in world.objects}
    assert colors == {"circle": "#1e90ff", "triangle": "#ff0000"}
    assert pyshape.evaluate("a blue circle is above a red triangle", world) == "true"


@pytest.mark.parametrize(
    ("other", "painted"), [("#00f", "#0000ff"), ("blue", "blue"), ("navy", "#000080")]
)
def test_two_colours_with_one_name_are_both_drawn(other, painted):
    (world,) = pyshape.generate(f"a #1e90ff circle and a {other} square", only=True)
    colors = {each.shape: each.color for each in world.objects}
    assert colors == {"circle": "#1e90ff", "square": painted}


@pytest.mark.parametrize(("is_open", "background"), [(True, "white"), (False, "black")])
def test_very_dark_paint_gets_a_white_background_if_that_is_open(is_open, background):
    (world,) = pyshape.generate("a blue circle", only=True)
    paints = Paints(["a navy circle"], world.vocabulary, is_background_open=is_open)
    assert paints.painted(world).background == background


def test_what_cannot_be_drawn_is_named():
    with pytest.raises(pyshape.InputError, match="500 objects are asked for"):
        pyshape.generate("500 circles", only=True)
    with pytest.raises(pyshape.Impossible, match=r"no shape.*heart"):
        pyshape.generate("an arrow", only=True)


@pytest.mark.parametrize(
    ("prompt", "meant"),
    [
        ("Hi, a tower of three squares. Thanks", "the squares form a stack"),
        ("an empty medium sized star facing left", "there is a left-pointing outlined star"),
        ("gimme 3 stars w a heart above them pls", "the heart is above all stars"),
        ("Two columns of three squares, the left column red", "all red squares form a column"),
        ("a cross surrounded by stars, eight in total", "there are exactly nine shapes"),
        ("a row of three circles with a star above each", "there are exactly three stars"),
        ("Flip a triangle upside down", "the triangle is upside down"),
        ("2 triangles pointing at each other", "the leftmost triangle points right"),
        ("a heart almost entirely hidden behind a square", "the heart is mostly hidden"),
        ("a circle twice the size of the square next to it", "the square is next to the circle"),
        ("a triangle on a stack of two squares", "there are exactly two squares"),
        ("Stack a triangle on a square.", "the triangle rests on the square"),
        ("five hearts evenly spread down the right side", "the hearts form a column"),
        ("a ring with a star in the middle of it", "the star is centered on the ring"),
        ("a red star and a cross, with the star at the top", "there is exactly one star"),
        ("a semicircle sitting on a square", "the semicircle rests on the square"),
        ("a row of four stars, the second one is green", "the second star from the left is green"),
        ("a row of four squares, the last one is red", "the rightmost square is red"),
        ("five stars in a line from the top left to the bottom right", "the stars form a line"),
        ("a star and three circles underneath it", "the circles form a row"),
        ("a diamond partly hidden by a big circle", "the diamond is not mostly hidden"),
        ("six circles form a ring", "the circles form a ring"),
        ("three stars with the colour red", "there are exactly three red stars"),
    ],
)
def test_a_request_is_drawn_in_its_usual_sense(prompt, meant):
    (world,) = pyshape.generate(prompt, only=True)
    assert pyshape.evaluate(meant, world, reading="everyday") == "true"


def test_a_part_of_one_thing_is_not_taken_for_a_number_of_things():
    with pytest.raises(pyshape.CaptionError, match="most of it"):
        pyshape.generate("a ring with most of it tucked behind a square", only=True)


def test_a_remark_is_left_out_with_a_warning():
    with pytest.warns(pyshape.InputWarning) as warned:
        (world,) = pyshape.generate("We are counting. Draw two stars for my class.", only=True)
    assert [item.shape for item in world.objects] == ["star", "star"]
    assert [str(each.message) for each in warned] == [
        "'We are counting' is left out",
        "'for my class' is left out",
    ]


@pytest.mark.parametrize(
    "prompt",
    ["two stars for the red team", "I am thinking of five shapes. One is red.", "a cat and a star"],
)
def test_what_may_be_about_the_picture_is_never_left_out(prompt):
    with pytest.raises(pyshape.CaptionError):
        pyshape.generate(prompt, only=True)


def test_a_refusal_quotes_the_words_as_they_were_typed():
    with pytest.raises(pyshape.CaptionError, match="three dots"):
        pyshape.generate("three dots juggling a star", only=True)
