import json
import signal
import subprocess
import sys
from collections import Counter

import plain
import pytest
from random_captions import RELATIONS, random_captions
from random_worlds import random_worlds
from support import caption_of, cli, json_rows

import pyshape
from pyshape import logic
from pyshape.engine import deadline
from pyshape.search.shapes.candidates import Drafts

HARD = [
    "exactly five shapes are red pentagons",
    "all the six circles are to the left of a green cross",
    "the biggest triangle is red and the leftmost triangle is blue"
    " and exactly two thirds of the triangles are above a square",
    "exactly two squares are in front of a circle",
    "a square is to the left of a circle to the left of a triangle to the left of a cross"
    " to the left of a pentagon to the left of an ellipse",
]


def assert_sound(worlds, count, caption, value=1):
    caption = pyshape.parse(caption) if isinstance(caption, str) else caption
    assert len(set(worlds)) == len(worlds) == count
    assert [plain.truth(caption, world) for world in worlds] == [value] * count, str(caption)
    assert [plain.violations(world) for world in worlds] == [[]] * count


def distance_from_uniform(found, values):
    counts = Counter(value for value in found if value in values)
    return sum(abs(counts[value] / counts.total() - 1 / len(values)) for value in values) / 2


@pytest.mark.parametrize("caption", HARD, ids=["five", "six", "thirds", "in-front", "chain"])
@pytest.mark.slow
def test_hard_captions_give_a_hundred_unbiased_worlds(caption):
    worlds = pyshape.generate(caption, n=100, objects=10, seed=1)
    assert_sound(worlds, 100, caption)
    objects = [item for world in worlds for item in world.objects]
    assert len(objects) == len(set(objects)) == 1000
    assert len({(item.x, item.y) for item in objects}) > 995
    for field, values in (("shape", plain.SHAPES), ("color", plain.COLORS)):
        unmentioned = [value for value in values if value not in caption]
        assert distance_from_uniform([getattr(o, field) for o in objects], unmentioned) < 0.1


@pytest.mark.parametrize("name", RELATIONS)
def test_each_relation_can_be_solved_for(name):
    """Five objects with fixed labels are too rare for sampling."""
    red_square = logic.AllOf((logic.Attribute("red"), logic.Attribute("square")))
    related = logic.Count(
        "exactly", 2, red_square, logic.Relation(name, logic.AllOf((logic.ANYTHING,)))
    )
    rare = pyshape.parse("there are three blue circles").root
    caption = caption_of(logic.Connective("and", (related, rare)))
    assert_sound(pyshape.generate(caption, n=2, objects=6, seed=2), 2, caption)


@pytest.mark.parametrize(
    "caption",
    [
        "the circle closest to the red cross is behind the darkest blue square",
        "the red circle farther from the cross is the upper green shape or there are five crosses",
        "three red squares are closer to the blue cross than the green circle",
        "there are twice as many red squares as blue circles"
        " and there are two more crosses than shapes that are gray",
    ],
)
def test_selectors_distances_and_comparisons_can_be_solved_for(caption):
    assert_sound(pyshape.generate(caption, n=2, objects=(6, 9), seed=3), 2, caption)


def test_random_captions_get_the_verdicts_asked_for():
    """A verdict is asked for only if some legal world is known to have it."""
    known = [w for w in random_worlds(60, 13, objects=(3, 5)) if not plain.violations(w)]
    captions = random_captions(10, 14, depth=1)
    for index, (caption, row) in enumerate(
        zip(captions, pyshape.evaluate_all(captions, known), strict=True)
    ):
        value = sorted(set(row.tolist()))[index % len(set(row.tolist()))]
        request = {{1: "true", 0: "ambiguous", -1: "false"}[value]: caption}
        assert_sound(pyshape.generate(**request, n=2, objects=(3, 5), seed=4), 2, caption, value)


def test_a_mix_of_verdicts_counts_and_labels():
    result = cli(
        *("generate", "most squares are red", "--false", "a circle is blue"),
        *("--ambiguous", "the square is red", "-n", 20, "--objects", "4-6"),
        *("--shapes", "square,circle", "--colors", "red,blue", "--json"),
    )
    worlds = [pyshape.world_from_dict(data) for data in json_rows(result)]
    assert_sound(worlds, 20, "most squares are red")
    assert_sound(worlds, 20, "a circle is blue", -1)
    assert_sound(worlds, 20, "the square is red", 0)
    assert {len(world.objects) for world in worlds} == {4, 5, 6}
    labels = {label for w in worlds for o in w.objects for label in (o.shape, o.color)}
    assert labels == {"square", "circle", "red", "blue"}


@pytest.mark.parametrize("caption", ["a red square", HARD[1]], ids=["sampled", "solved"])
def test_the_seed_decides_the_worlds(caption):
    first, again, other = (pyshape.generate(caption, n=3, objects=8, seed=s) for s in (5, 5, 6))
    assert first == again
    assert not set(first) & set(other)


def test_an_output_folder_is_not_overwritten_unasked(folder):
    command = ("generate", "a red square", "-n", 2, "-o", "out", "--size", 16)
    assert cli(*command).exit_code == 0
    first = pyshape.load_worlds("out/worlds.jsonl")
    assert cli(*command, "--seed", 1).exit_code == 2
    assert pyshape.load_worlds("out/worlds.jsonl") == first
    assert cli(*command, "--seed", 1, "--overwrite").exit_code == 0
    assert pyshape.load_worlds("out/worlds.jsonl") != first
    names = {path.name for path in (folder / "out").iterdir()}
    assert names == {"worlds.jsonl", "sheet.png", "world-0.png", "world-1.png"}


def test_the_time_limit_exits_4_and_keeps_what_was_found(folder, monkeypatch):
    # A second passes with each finished batch, however fast the machine is.
    batches, finish = [], Drafts.finish
    monkeypatch.setattr(deadline, "monotonic", lambda: len(batches))
    monkeypatch.setattr(Drafts, "finish", lambda *given: batches.append(1) or finish(*given))
    result = cli(
        *("generate", "a shape", "--objects", 10, "-n", 1_000_000, "--time-limit", 1.5),
        *("-o", "out", "--size", 4, "--json"),
    )
    assert result.exit_code == 4
    found = [pyshape.world_from_dict(data) for data in json_rows(result)]
    assert found == list(pyshape.load_worlds("out/worlds.jsonl")) != []


def test_a_contradiction_gives_no_world():
    with pytest.raises(pyshape.Impossible):
        pyshape.generate("a red square", false="a square")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_a_run_and_keeps_what_was_found(folder):
    arguments = ["generate", HARD[1], "-n", "100000", "-o", "out", "--size", "8", "--json"]
    with subprocess.Popen(
        [sys.executable, "-c", "from pyshape.cli import main; main()", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            first = pyshape.world_from_dict(json.loads(process.stdout.readline()))
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert "Traceback" not in errors
    assert pyshape.load_worlds("out/worlds.jsonl")[0] == first
