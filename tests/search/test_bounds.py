"""A default bound on objects decides no answer, and the strict reading is named where it does."""

from itertools import pairwise

import pytest
from support import ROOT, cli

import pyshape
from pyshape.evaluation.arguments import semantics_of
from pyshape.search.bounds import objects_needed
from pyshape.search.shapes.query import WorldQuery

BIGGER = "the circle is bigger than the square"
KINDS = ["square", "circle", "semicircle", "triangle", "pentagon"]

# Captions, and the fewest objects and boxes with which they are all true.
SMALLEST = [
    (["there are 12 squares"], 12),
    (["more than 10 shapes are red"], 11),
    (["it is not the case that at most 30 shapes are red"], 31),
    (["there are 6 squares", "there are 6 circles"], 12),
    (["there are at least 6 squares", "there are more circles than squares"], 13),
    (["there are at least 11 more circles than squares"], 11),
    (["there are three times as many circles as squares", "there are 4 squares"], 16),
    ([f"there are more {a}s than {b}s" for a, b in pairwise([*KINDS, "ellipse"])], 15),
    (["more than 90% of the squares are red", "a square is blue"], 11),
    (["more than 99% of the squares are red and a square is not red"], 101),
    (["exactly 37% of the squares are red"], 100),
    (["a third of the squares are red", "a quarter of the squares are blue"], 12),
    (["a quarter of the shapes are squares", "a third of the squares are red"], 12),
    (["most squares are red", "at least 6 squares are not red"], 13),
    (["the twelfth square from the left is red"], 12),
    (["one of the 14 squares is red"], 14),
    (["the eleven squares are red"], 11),
    (["a square is above at least 10 circles"], 11),
    (["a square is above the eleven circles"], 12),
    (["there are 6 different colors", "all shapes are the same color as another shape"], 12),
    (["there are 3 boxes", "all boxes contain exactly 4 circles"], 15),
    (["there are 3 boxes", "it is not the case that a box contains at most 3 circles"], 15),
    (["there are 3 boxes", "for every box x, there are at least 3 circles inside x"], 12),
    (["there are 6 towers"], 12),
    ([f"there is a {color} {kind}" for color in ("red", "blue", "cyan") for kind in KINDS], 15),
]


def needed(captions, vocabulary=None):
    return objects_needed(
        WorldQuery.of(semantics_of(vocabulary, None, "strict"), [captions, [], []])
    )


@pytest.mark.parametrize(("captions", "smallest"), SMALLEST)
def test_the_bound_leaves_room_for_the_smallest_world(captions, smallest):
    assert needed(captions) >= smallest


def test_the_bound_leaves_room_for_what_a_users_rules_count(tmp_path):
    (tmp_path / "crowd.lp").write_text(":- #count { E : object(E) } < 14.")
    assert needed([], pyshape.load_vocabulary(rules=[tmp_path / "crowd.lp"])) >= 14


def test_small_numbers_keep_the_usual_bound():
    reply = pyshape.entails("all squares are red", "most squares are red")
    assert (reply.answer, "up to 10 objects" in reply.reason) == ("yes", True)


@pytest.mark.parametrize(
    ("premise", "conclusion"),
    [
        ("there is a square", "at most 10 shapes are red"),
        ("there are 12 squares", "there is a circle"),
        ("more than 90% of the squares are red", "all squares are red"),
    ],
)
def test_a_counterexample_may_be_large_unless_the_bound_is_given(premise, conclusion):
    reply = pyshape.entails(premise, conclusion)
    assert (reply.answer, len(reply.world.objects) > 10) == ("no", True)
    assert pyshape.evaluate(premise, reply.world) == "true"
    assert pyshape.evaluate(conclusion, reply.world) == "false"
    assert pyshape.entails(premise, conclusion, max_objects=10).answer == "yes"


@pytest.mark.slow
def test_equivalent_and_trivial_follow_the_numbers():
    assert pyshape.equivalent("there are 11 squares", "there are 12 squares").answer == "no"
    assert pyshape.trivial("there are 12 squares").answer == "no"
    reply = pyshape.equivalent("there are at least 12 squares", "there are more than 11 squares")
    assert reply.reason == "there is no world of up to 13 objects where their verdicts differ"


def test_numbers_past_the_largest_world_are_left_open(monkeypatch):
    monkeypatch.setattr("pyshape.search.bounds.MAX_OBJECTS", 12)
    monkeypatch.setattr("pyshape.search.bounds._STEPS", (12,))
    reply = pyshape.entails("there is a square", "at most 1000 shapes are red")
    assert (reply.answer, "may need 1,001 objects" in reply.reason) == ("unknown", True)
    with pytest.raises(pyshape.GaveUp, match="may need 501 objects"):
        pyshape.generate("there are 500 squares")


@pytest.mark.parametrize("count", [0, 1, 12])
def test_generate_leaves_only_the_default_range(count):
    caption = f"there are exactly {count} shapes"
    assert len(pyshape.generate(caption)[0].objects) == count
    with pytest.raises(pyshape.Impossible, match="--objects 3-10"):
        pyshape.generate(caption, objects=(3, 10))


def test_generate_keeps_more_given_objects_than_the_default_range():
    assert len(pyshape.generate(given=[{"shape": "cross"}] * 11)[0].objects) == 11


def test_what_no_number_of_objects_cures_is_impossible():
    result = cli("generate", "there are 12 squares", "--false", "there is a square")
    assert result.exit_code == 3
    assert "--objects" not in result.stderr and "everyday" not in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["generate", BIGGER],
        ["enumerate", BIGGER, "--grid", "2x1"],
        ["enumerate", BIGGER, "--grid", "2x1", "--count"],
        ["flip", ROOT / "examples/world.json", BIGGER, "--to", "true"],
        ["entails", BIGGER, "there is a cross"],
        ["trivial", BIGGER],
        ["equivalent", BIGGER, BIGGER],
    ],
    ids=lambda arguments: arguments[0],
)
def test_the_strict_reading_is_named_where_it_alone_is_the_cause(arguments):
    assert '--reading everyday (reading="everyday"' in cli(*arguments).output


def test_the_everyday_reading_then_gives_a_world():
    (world,) = pyshape.generate(BIGGER, reading="everyday")
    assert pyshape.evaluate(BIGGER, world, reading="everyday") == "true"
    assert "everyday" not in cli("generate", BIGGER, "--objects", "1").output
