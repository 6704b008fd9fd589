"""Worlds with boxes: their meaning against the plain evaluator, their files, and each command."""

import json

import numpy as np
import plain
import pytest
from msgspec.structs import replace
from plain_boxes import BOX_LINKS, BOX_NOUNS, LEVELS, WALLS, BoxReading
from plain_looks import DOUBLE_LINKS, LINKS
from random_captions import RELATIONS
from random_cases import BOXED, expected
from random_worlds import random_boxed_worlds
from support import ROOT, VALUES, by_explaining, caption_of, cli, world_of, wrong

import pyshape
from pyshape import Box, InputError, World, logic
from pyshape.cli.output import print_world
from pyshape.domains.shapes.geometry.boxes import arranged
from pyshape.engine.explaining.narrator import names_of

EXAMPLE = ROOT / "examples" / "boxes.json"
(WORLD,) = pyshape.load_worlds(EXAMPLE)
LEFT, MIDDLE, RIGHT = 8, 9, 10
CAPTIONS, WORLDS = BOXED.captions, BOXED.worlds

both_readings = pytest.mark.parametrize("reading", plain.READINGS)


# ---- Meaning; random captions are in engine/test_whole_logic.py ----


@both_readings
def test_each_word_of_objects_and_of_boxes(reading):
    anything = logic.Union((logic.Attribute("square"), logic.Property("box")))
    verbs = [
        *map(logic.Property, [*BOX_NOUNS, *WALLS, *LEVELS, "on_left", "isolated"]),
        *(logic.Relation(name, anything) for name in (*RELATIONS, *BOX_LINKS, *LINKS[:8])),
        logic.DoubleRelation(DOUBLE_LINKS[1], anything, anything),
    ]
    worlds = [world for world in random_boxed_worlds(90, seed=5) if 6 < world.size <= 8]
    readings = [BoxReading(world, reading=reading) for world in worlds]
    assert 0 < sum(len(each.towers) for each in readings) < sum(len(w.boxes) for w in worlds)
    captions = [caption_of(logic.Count("at_least", k, verb)) for verb in verbs for k in (1, 2, 4)]
    found = pyshape.evaluate_all(captions, worlds, reading=reading)
    wanted = np.array([[each.truth(c.root) for each in readings] for c in captions])
    assert wrong(captions, found, wanted) == []


def test_truth_maps_move_an_object_from_box_to_box():
    caption = pyshape.parse("there are exactly two towers and each box contains a blue shape")
    *others, last = WORLD.objects
    cells = [(x / 6, y / 6) for y in (1, 3, 5) for x in (1, 3, 5)]
    moved = [World([*others, replace(last, x=x, y=y)], boxes=WORLD.boxes) for x, y in cells]
    holds = pyshape.parse("the middle box contains exactly two blue shapes")
    for each in (caption, holds):
        found = pyshape.truth_map(each, WORLD, len(others), 3).ravel()
        assert found.tolist() == BOXED.table([each], moved, "strict")[0].tolist()
    assert found.tolist() == [-1] * 4 + [1] + [-1] * 4
    with pytest.raises(InputError, match="no object 8"):
        pyshape.truth_map(holds, WORLD, LEFT, 3)


def test_users_rules_read_boxes(folder):
    (folder / "words.toml").write_text('rules = ["words.lp"]\n[properties]\nloose = "loose"\n')
    (folder / "words.lp").write_text(
        """agree(P, E) :- property(P, loose), object(E), not box(E), not in_box(E, _).
           disagree(P, E) :- property(P, loose), in_box(E, _).
           disagree(P, E) :- property(P, loose), box(E)."""
    )
    words = pyshape.load_vocabulary(folder / "words.toml")
    wanted = []
    for world in WORLDS:
        wanted.append(1 if None in BoxReading(world).homes[: len(world.objects)] else -1)
        assert by_explaining("a shape is loose", world, vocabulary=words) == wanted[-1]
    assert pyshape.evaluate_all("a shape is loose", WORLDS, vocabulary=words).tolist() == [wanted]
    assert set(wanted) == {1, -1}


# ---- Files and pictures ----


def test_files_keep_boxes_and_are_of_version_2_only_with_them(folder):
    pyshape.save_worlds(WORLDS, folder / "worlds.jsonl")
    assert list(pyshape.load_worlds(folder / "worlds.jsonl")) == WORLDS
    rows = map(json.loads, (folder / "worlds.jsonl").read_text().splitlines())
    assert [(row["version"], "boxes" in row) for row in rows] == [(2, True)] * 12 + [(1, False)] * 3


BARE = World(WORLD.objects, WORLD.background)
BOX = {"x": 0.5, "y": 0.5, "width": 0.4, "height": 0.4}


@pytest.mark.parametrize("version", [{}, {"version": 1}, {"version": 2}])
def test_boxes_are_read_whatever_the_version(version, folder):
    data = {key: value for key, value in WORLD.to_dict().items() if key != "version"} | version
    caption = "there is a box"
    (folder / "worlds.jsonl").write_text(f"{json.dumps(data)}\n" * 2)
    (folder / "rows.jsonl").write_text(json.dumps({"caption": caption, "world": data}))
    assert pyshape.world_from_dict(data) == pyshape.world_from_dict({"world": data}) == WORLD
    assert list(pyshape.load_worlds("worlds.jsonl")) == [WORLD] * 2
    assert [row["verdict"] for row in pyshape.score("rows.jsonl", reading="strict")] == ["true"]
    with pytest.raises(InputError, match="this world has boxes"):
        pyshape.generate(given=data)


@pytest.mark.parametrize("version", [{}, {"version": 1}])
@pytest.mark.parametrize("own", [[[1, 2, 30, 40]], "mine", 3, None, [{"left": 0.1, "top": 0.2}]])
def test_before_version_2_boxes_of_another_form_are_the_users_own(own, version):
    data = {"objects": [{"shape": "cross", "color": "red", "x": 0.5, "y": 0.5}]}
    world = pyshape.world_from_dict(data)
    assert pyshape.world_from_dict(data | version | {"boxes": own}) == world
    assert pyshape.generate(given=data | version | {"boxes": own}, objects=1)[0].boxes == ()


@pytest.mark.parametrize(
    "own",
    [
        {"boxes": [BOX | {"label": "cross"}]},
        {"boxes": [{"x": 10, "y": 20, "width": 30, "height": 30}]},
        {"boxs": [BOX]},
    ],
)
def test_what_only_resembles_boxes_gets_a_warning(own):
    with pytest.warns(pyshape.InputWarning, match="is ignored"):
        assert pyshape.world_from_dict(BARE.to_dict() | own) == BARE


@pytest.mark.parametrize(
    "boxes", [[BOX, BOX], [{"x": 0.5, "y": 0.5, "width": 0.4}], [BOX | {"hieght": 0.4}]]
)
def test_a_slip_in_the_boxes_of_version_1_is_an_error(boxes):
    with pytest.raises(InputError, match=r"boxes\[[01]\]"):
        pyshape.world_from_dict(BARE.to_dict() | {"boxes": boxes})


@pytest.mark.parametrize(
    ("boxes", "message"),
    [
        ("three", "boxes"),
        ([{"x": 0.5, "y": 0.5, "width": 0.2}], "height"),
        ([{"x": 0.5, "y": 0.5, "width": 0.2, "height": 0.2, "color": "red"}], "color"),
        ([{"x": 0.5, "y": 0.5, "width": -1, "height": 0.2}], r"boxes\[0\].*width"),
        ([{"x": 150, "y": 0.5, "width": 0.2, "height": 0.2}], r"boxes\[0\].*x"),
        ([{"x": 0.5, "y": 0.5, "width": 0.2, "height": 0.2}] * 2, r"boxes\[1\].*overlaps"),
        ([{"x": 0.5, "y": 0.5, "width": 0.2, "height": 0.2}] * 51, "the limit is 50"),
    ],
)
def test_bad_boxes(boxes, message):
    with pytest.raises(InputError, match=message):
        pyshape.world_from_dict({"version": 2, "objects": [], "boxes": boxes})


def test_boxes_are_drawn_under_their_objects(folder):
    world = world_of(("square", "red", 0.25, 0.5, 0.1), boxes=[Box(0.25, 0.5, 0.4, 0.4)])
    image = pyshape.render(world, 100)
    colors = [image.getpixel(at) for at in ((25, 50), (10, 35), (75, 50))]
    assert colors == [(255, 0, 0), (199, 199, 199), (0, 0, 0)]
    pyshape.save_picture([world], folder / "world.svg")
    drawing = (folder / "world.svg").read_text()
    assert 0 < drawing.index("#c7c7c7") < drawing.index("#ff0000")


def test_a_box_can_be_marked():
    plain_picture, marked = (pyshape.render(WORLD, 100, highlight=h) for h in ([], [RIGHT]))
    _, columns, _ = np.nonzero(np.asarray(plain_picture) != np.asarray(marked))
    assert 60 < columns.min() < 70
    with pytest.raises(InputError, match="its objects and boxes are 0 to 10"):
        pyshape.render(WORLD, highlight=[11])


def test_a_printed_world_says_what_is_in_which_box(capsys):
    print_world(WORLD, "world")
    heading, *lines = capsys.readouterr().out.splitlines()
    assert heading == "world: 8 objects and 3 boxes on gray"
    assert [line.split("in box ")[1] for line in lines[:8]] == [*"888999", "10", "10"]
    assert [line.split()[:2] for line in lines[8:]] == [["8", "box"], ["9", "box"], ["10", "box"]]


# ---- Explanations ----


@pytest.mark.parametrize(
    ("caption", "summary"),
    [
        ("each box contains a yellow shape", "the right box contains no yellow shapes"),
        ("a box contains exactly two circles", "the middle box contains two circles"),
        ("the middle box contains a square", "the middle box contains no squares"),
        (
            "each tower contains a black block at the top",
            "the right tower contains no black blocks at the top"
            " (the black square is not at the top)",
        ),
        (
            "there is a box x such that there are exactly two colors among the shapes inside x",
            "in the right box, there are two different colors (black and blue)",
        ),
        (
            "a triangle is to the left of a square",
            "the black triangle in the middle box shares its box with no square",
        ),
        (
            "there is a box x such that all shapes inside x are blue",
            "no box fits: for example, in the left box, the yellow square is not blue",
        ),
        (
            "a box contains a circle and contains a triangle",
            "the middle box contains two circles and one triangle",
        ),
        ("a box is emptier than a box", "the right box contains two shapes and the left box three"),
        ("the triangle is inside the left box", "the black triangle is inside the middle box"),
    ],
)
def test_summaries(caption, summary):
    assert pyshape.explain(caption, WORLD, reading="everyday").summary == summary


def test_names():
    def names(count):
        return [names_of(World([], boxes=arranged(count)))[box] for box in range(count)]

    assert names(1) + names(2) == ["the box", "the left box", "the right box"]
    assert names(4)[1:3] == ["the upper right box", "the lower left box"]
    for world in (*WORLDS, World([], boxes=arranged(7))):
        found = names_of(world)
        assert len({found[index] for index in range(world.size)}) == world.size


def test_no_doubt_is_blamed_on_a_pair_in_different_boxes():
    # The square is a little above both circles, but only one of them is in its box.
    objects = [("square", "red", 0.3, 0.5), ("circle", "blue", 0.1, 0.52)]
    world = world_of(*objects, ("circle", "green", 0.7, 0.52), boxes=arranged(2))
    why = pyshape.explain("a square is above a circle", world)
    assert (why.verdict, why.undecided) == ("ambiguous", (0, 1))
    assert not any("green" in reason for reason in why.tree.all_reasons())


@both_readings
def test_any_caption_is_explained(reading):
    for index, caption in list(enumerate(CAPTIONS))[reading == "strict" :: 3]:
        why = pyshape.explain(caption, WORLDS[index % 12], reading=reading)
        assert VALUES[why.verdict] == expected(BOXED, reading)[index, index % 12], str(caption)
        assert why.summary in str(why)
        assert why.verdict != "ambiguous" or any(why.tree.all_reasons()), str(caption)


# ---- Commands ----


def test_resolve_picks_boxes_and_what_they_hold(folder):
    assert pyshape.resolve("the two towers", WORLD).objects == (LEFT, RIGHT)
    assert pyshape.resolve("the blue shape inside the middle box", WORLD).objects == (5,)
    done = cli("resolve", EXAMPLE, "the middle box", "--picture", folder / "box.png")
    assert (done.exit_code, done.stdout) == (0, f"objects: {MIDDLE}\n")


@pytest.mark.parametrize("method", ["shortest", "incremental"])
def test_a_phrase_picks_an_object_or_a_box(method):
    for target in (0, 7, MIDDLE):
        phrase = pyshape.refer([target], WORLD, method=method, reading="everyday").phrase
        found = pyshape.resolve(phrase, WORLD, reading="everyday")
        assert (found.objects, found.undecided) == ((target,), ()), phrase


def test_groups_cannot_take_boxes():
    done = cli("groups", EXAMPLE)
    assert done.exit_code == 2
    assert "groups cannot take a world with boxes" in done.stderr
