"""CLEVR's scenes and questions."""

import json

import pytest
from support import ROOT, cli, json_rows

import pyshape

EXAMPLES = ROOT / "examples" / "clevr"
# From the left: a large red rubber cube at the back, a small blue metal sphere, a large yellow
# metal cylinder, a small red rubber sphere in front, and a small green rubber cylinder.
DATA = json.loads((EXAMPLES / "scenes.json").read_text())["scenes"][0]

ANSWERS = {
    "What color is the sphere right of the cylinder that is left of the green thing?": "red",
    "How many other things are the same size as the blue ball?": "2",
    "Is there anything else that has the same material as the large cylinder?": "yes",
    "What shape is the thing both behind the red ball and right of the gold thing?": "cylinder",
    "How many things are either cubes or small green objects?": "2",
    "Are there fewer cubes than small rubber things?": "yes",
    "Do the cube and the blue thing have the same size?": "no",
    "There is a tiny shiny thing; what is its color?": "blue",
    "What shape is the object furthest back?": "cube",
    "What color is the closest object to the red ball?": "green",
    "What shape is between the cube and the green cylinder?": "cylinder",
    "What is the most common color?": "red",
    "How many different shapes are there?": "3",
    "Is the block the only large matte thing?": "yes",
    "Are all the balls small?": "yes",
    "If the cylinders were removed, how many objects would be left?": "3",
    "What color is the ball on the left?": "blue",
    "What size is the ball?": "small",
    "What color is the ball?": None,
    "Is the matte cylinder bigger or is the shiny cylinder bigger?": "metal",
    "Which is larger; the cube or the blue ball?": "cube",
    "How many objects cannot roll?": "1",
    "How many things are not the same shape as the blue one?": "3",
    "Is the red ball closer to the cube or to the green thing?": "green",
    "Where is the cube relative to the red ball?": "behind left",
    "Besides the blue one, how many balls are there?": "1",
    "What color are the two things that are the same color?": "red",
    "What color is the thing that is by itself?": "red",
    "Are there more rubber things in front of the cube than behind the green thing?": "yes",
    "Which color is shown in both large and small?": "red",
    "How many colors are on only one object?": "3",
    "What is the number of rubber things minus the number of cubes?": "2",
    "Is there a ball and a cube of the same color?": "yes",
    "Are the two balls the same height?": "yes",
    "Which color is in front of all the others?": "red",
    "If the cube were blue, how many blue things would there be?": "2",
    "If the balls were all large, would there be any small red things?": "no",
    "What color is the last object on the right?": "green",
    "Of the two balls, what color is the one on the right?": "red",
    "How many objects are red or blue, but not small?": "1",
    "How many things are farther away than the red ball?": "4",
    "Look at the metal things. How many are large?": "1",
    "Two things are red. Is either one a cylinder?": "no",
    "One ball is metal. Is the other one metal too?": "no",
    "How many things are not both small and rubber?": "3",
    "How many things have the same color as the cube but a different size?": "1",
    "How many things are left of the blue ball or right of the red one?": "2",
    "Is the red ball left of either cylinder?": "yes",
    "What is casting the longest shadow?": None,
}


def test_a_reason_is_short_enough_to_read():
    rows = [{"question": "Which color is the odd one out?", "image_index": 0}]
    (row,) = pyshape.score(rows, worlds=[scene_without()])
    assert row["reason"] == "nothing plainly fits the question"


def test_an_answer_is_right_in_any_of_its_forms():
    world = pyshape.load_worlds(ROOT / "examples" / "world.json")
    row = {"question": "Are there more circles or squares?", "world": 0, "answer": "circles"}
    assert [each["outcome"] for each in pyshape.score([row], worlds=world)] == ["right"]


def scene_without(*keys):
    data = {key: value for key, value in DATA.items() if key not in keys}
    objects = [{k: v for k, v in each.items() if k not in keys} for each in DATA["objects"]]
    return pyshape.world_from_dict(data | {"objects": objects})


def test_one_question_and_a_file_of_them_get_the_same_answers():
    scene = scene_without()
    assert {text: pyshape.ask(text, scene) for text in ANSWERS} == ANSWERS
    rows = pyshape.score([{"question": text, "image_index": 0} for text in ANSWERS], worlds=[scene])
    assert {row["question"]: row["prediction"] for row in rows} == ANSWERS


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("How many red things ate there?", "2"),
        ("What color is the the cube?", "red"),
        ("Are both the ball the same size?", "yes"),
    ],
)
def test_careless_typing_is_mended_with_a_warning(typed, answer):
    with pytest.warns(pyshape.InputWarning):
        assert pyshape.ask(typed, scene_without()) == answer


def test_a_row_tells_which_words_were_mended():
    rows = [{"question": "What colour is the the cube?", "image_index": 0}]
    with pytest.warns(pyshape.InputWarning):
        (row,) = pyshape.score(rows, worlds=[scene_without()])
    assert (row["prediction"], row["corrections"]) == ("red", [{"text": "the", "meant": ""}])


def test_a_word_that_changes_the_sense_is_never_mended():
    question = "How many things do not share a color with any of the other things?"
    assert pyshape.ask(question, scene_without()) == "3"


@pytest.mark.parametrize(
    "question",
    ["Where is the cube?", "If the cube were small, what would it touch?"],
)
def test_what_cannot_be_answered_is_not_turned_into_another_question(question):
    with pytest.raises(pyshape.CaptionError):
        pyshape.ask(question, scene_without())


def test_directions_come_from_the_lists_or_the_coordinates():
    caption = "exactly three things are right of the blue sphere"
    assert pyshape.evaluate(caption, scene_without("relationships")) == "true"
    assert pyshape.evaluate(caption, scene_without("3d_coords", "pixel_coords")) == "true"
    why = pyshape.explain(caption, scene_without("relationships", "directions"))
    assert why.verdict == "ambiguous" and "does not give all the coordinates" in why.summary


def test_what_needs_coordinates_is_undecided_without_them():
    caption = "the yellow cylinder is between the cube and the green cylinder"
    assert pyshape.evaluate(caption, scene_without()) == "true"
    assert pyshape.evaluate(caption, scene_without("3d_coords")) == "ambiguous"


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"relationships": {"right": [[9], [], [], [], []]}}, r"relationships.right\[0\]: 9"),
        ({"relationships": {"left": [[]]}}, "a list for each of 5 objects"),
        ({"objects": [{"shape": "cone", "3d_coords": [0, 0, 0]}]}, r"objects\[0\].*cone"),
        ({"objects": [{"shape": "cube", "3d_coords": [0, "x", 0]}]}, "3d_coords"),
    ],
)
def test_a_bad_scene_is_refused_with_its_place(change, problem):
    with pytest.raises(pyshape.InputError, match=problem):
        pyshape.world_from_dict(DATA | change)


def test_the_report_shows_misses_and_a_bad_row_costs_only_itself(folder):
    (folder / "rows.csv").write_text(
        "Question,image_filename,Answer\n"
        "How many cubes are there?,scene_1.png,two\n"
        "Is there a <b>cube</b>?,scene_1.png,yes\n"
        "What color is the cube?,images/scene_0.png,blue\n"
        "What color is the cube?,scene_9.png,red\n"
        "What color is the cube?,,red\n"
    )
    result = cli(
        "score", "rows.csv", "--worlds", EXAMPLES / "scenes.json", "--json", "-o", "r.html"
    )
    outcomes = [row["outcome"] for row in json_rows(result)]
    assert (result.exit_code, outcomes) == (
        2,
        ["right", "unanswered", "wrong", "invalid", "invalid"],
    )
    assert "rows.csv:5: image_filename: no scene has" in result.stderr
    page = (folder / "r.html").read_text()
    assert "answered red; labelled blue" in page and "<svg" in page and "<b>cube" not in page


@pytest.mark.filterwarnings("ignore::pyshape.InputWarning")
@pytest.mark.parametrize(
    ("questions", "scenes", "least_right", "most_wrong"),
    [("generated", "val", 0.99, 0), ("humans", "train", 0.8, 0.06)],
)
@pytest.mark.slow
def test_the_corpus(corpus, questions, scenes, least_right, most_wrong):
    folder = corpus / "clevr"
    answers = pyshape.score(
        folder / f"{questions}.json.gz", worlds=folder / f"{scenes}-scenes.json.gz"
    )
    rows = sum(1 for _ in answers)
    summary = answers.summary()
    assert summary["accuracy"] >= least_right and summary["wrong"] <= most_wrong * rows
