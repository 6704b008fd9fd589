"""Questions need their references, and descriptions gain nothing by padding."""

import pytest

import pyshape
from pyshape.datasets.making.shortcuts import EXTREME, shortcuts

SETTINGS = '{"reading": "everyday", "objects": [2, 7]}'
PLACES = [("square", "red", 0.15), ("square", "blue", 0.5), ("circle", "green", 0.85)]
WORLD = pyshape.World([pyshape.Object(*each, 0.5) for each in PLACES], "white")
ROW = {"description": "", "settings": SETTINGS, "world": WORLD.to_dict()}
HONEST = (
    "A red square is on the left. A blue square is in the center. A green circle is on the right."
)


@pytest.mark.parametrize("reading", ["strict", "everyday"])
def test_the_nearest_on_one_side_may_be_the_only_one(reading):
    question = "What color is the nearest square to the left of the circle?"
    worlds = WORLD, pyshape.World(WORLD.objects[::2])
    assert [pyshape.ask(question, each, reading=reading) for each in worlds] == ["blue", "red"]


def test_the_only_one_on_a_side_is_cut_short_to_the_outermost():
    caption = pyshape.parse("the square that is to the left of the circle is red")
    assert (
        shortcuts(caption.root, "left")[EXTREME] == pyshape.parse("the leftmost square is red").root
    )


def test_no_phrase_of_a_spatial_question_can_be_skipped(tmp_path):
    config = {"preset": "vqa", "size": 16, "objects": [5, 6], "constructs": ["select_left"]}
    pyshape.Dataset(config, 64).write(tmp_path / "set", workers=1)
    found = pyshape.audit(tmp_path / "set")
    blind = found.blind["select_left"]["subject left out"]
    assert blind.value == pytest.approx(found.chance["select_left: subject left out"], abs=0.03)


@pytest.mark.parametrize(
    "relation", [pytest.param("left", marks=pytest.mark.slow), "bigger", "touching"]
)
def test_foils_make_a_relations_shortcuts_come_out_alike(relation, tmp_path):
    config = {"preset": "relational", "size": 16, "objects": [5, 5], "constructs": [relation]}
    pyshape.Dataset(config, 40).write(tmp_path / "set", workers=1)
    blind = pyshape.audit(tmp_path / "set").blind[relation]
    assert {"subject left out", "reference left out"} <= blind.keys()
    assert {way: each.value for way, each in blind.items()} == dict.fromkeys(blind, 0.5)


def test_no_two_splits_have_the_same_towers():
    halves = {"train": 0.5, "test": 0.5}
    config = {"layout": "towers", "objects": [4, 4], "colors": ["red", "blue"]}
    seen = {"train": set(), "test": set()}
    for row in pyshape.Dataset(config | {"constructs": ["count"], "splits": halves}, 100):
        seen[row["split"]].add(str(row["world"]))
    assert all(seen.values()) and seen["train"].isdisjoint(seen["test"])


def test_counts_sets_the_range_of_answers():
    rows = pyshape.Dataset(
        {"preset": "vqa", "size": 16, "counts": [5, 12], "constructs": ["count"]}, 48
    )
    assert {int(row["answer"]) for row in rows} == set(range(5, 13))
    with pytest.raises(pyshape.InputError, match="counts: 12 needs as many objects"):
        pyshape.Dataset({"preset": "vqa", "counts": [5, 12], "objects": [3, 6]})


def test_places_are_paid_for():
    bare = pyshape.reward_parts(ROW, "A red square, a blue square and a green circle.")
    assert (bare["coverage"], bare["placed"], pyshape.reward(ROW, HONEST)) == (1, 0, 1)
    assert bare["reward"] <= 0.85


@pytest.mark.parametrize(
    "padding",
    [
        "There are probably ten white squares.",
        "Maybe there is a star.",
        "| shape | color |\n|---|---|\n| cat | white |",
        "There is a snowman and a cat.",
        "There are no purple stars.",
        "There are at least two shapes.",
        "The shapes are flat.",
        "There is a red square or a white star.",
        "The red square is not above a white star.",
        "I think that the red square is left of the circle.",
        HONEST,
    ],
)
def test_padding_costs(padding):
    assert pyshape.reward(ROW, f"{HONEST}\n\n{padding}") < 0.95


@pytest.mark.parametrize("idle", ["is not touching a shape", "is fully visible"])
def test_what_holds_anywhere_places_nothing(idle):
    reply = " ".join(f"A {color} {shape} {idle}." for shape, color, _ in PLACES)
    assert pyshape.reward_parts(ROW, reply)["placed"] == 0


def test_a_batch_earns_what_its_replies_do_and_logs_its_parts():
    replies, logged = [HONEST, "A red square.", ""], {}
    columns = {name: [value] * 3 for name, value in ROW.items()}
    rewards = pyshape.chat_reward(completions=replies, log_metric=logged.__setitem__, **columns)
    assert rewards == [pyshape.reward(ROW, each) for each in replies]
    assert logged["pyshape/placed"] == pytest.approx(1 / 3)


def test_a_count_needs_both_of_its_words(tmp_path):
    config = {"preset": "vqa", "size": 16, "objects": [8, 8], "constructs": ["count"]}
    pyshape.Dataset(config, 48).write(tmp_path / "set", workers=1)
    blind = pyshape.audit(tmp_path / "set").blind["count"]
    assert [blind[f"{word} left out"].value for word in ("adjective", "noun")] == [0.25, 0.25]


@pytest.mark.parametrize(
    ("reply", "reward"),
    [
        ("3. I hope this helps.", 1),
        ("3. They are red, blue and green.", 1),
        ("1. There are three.", 1),
        ("1. Look at each shape.\n2. There are 3 circles.", 1),
        ("4. 3.", 0),
        ("3. It could also be 4.", 0),
    ],
)
def test_a_count_is_no_mark_of_a_list(reply, reward):
    row = {"question": "How many circles are there?", "answer": "3", "answer_type": "count"}
    assert pyshape.reward(row, reply) == reward


def test_text_in_a_drawing_costs():
    row = {"caption": "a red circle", "task": "draw"}
    svg = '<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="2" fill="red"/>{}</svg>'
    assert [pyshape.reward(row, svg.format(each)) for each in ("", "<text>a</text>")] == [1, 0.9]
