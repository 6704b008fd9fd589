"""Questions about a world, from Python and from the command."""

from functools import cache
from pathlib import Path

import pytest
from support import ROOT, cli, json_rows, world_of

import pyshape
from pyshape.asking.answering import answers_of_pairs
from pyshape.asking.reading import read_question
from pyshape.evaluation.arguments import semantics_of

PATH = ROOT / "examples/world.json"
# A red square on the left, a blue circle on the right, a green triangle below that, and a small
# yellow circle at the top.
(WORLD,) = pyshape.load_worlds(PATH)
ANSWERS = {
    "Is there a red square?": "yes",
    "are there any crosses": "no",
    "Is the square to the left of the blue circle?": "yes",
    "Are all the circles blue?": "no",
    "Is any shape green?": "yes",
    "Are there more circles than squares?": "yes",
    "Does the square touch the triangle?": "no",
    "Does the image contain a green triangle?": "yes",
    "Do the square and the triangle have the same colour?": "no",
    "Isn't the square red?": "yes",
    "Aren't all the squares red?": "yes",
    "There is a cross, right?": "no",
    "Any circles in this picture?": "yes",
    "One circle is blue. What color is the other?": "yellow",
    "Find the square. What color is it?": "red",
    "Suppose the square vanished. How many shapes are left?": "3",
    "Is the square either left or right of the blue circle?": "yes",
    "Is there a red square in this image? Answer yes or no.": "yes",
    "how many circles are left of the square?": "0",
    "How many circles are there?": "2",
    "How many objects?": "4",
    "How many shapes aren't red?": "3",
    "How many of the circles are blue?": "1",
    "How many kinds of shape can you see?": "3",
    "how many colours are there": "4",
    "How many more circles than squares are there?": "1",
    "Count the crosses.": "0",
    "What color is the square?": "red",
    "what's the colour of the biggest circle?": "blue",
    "The leftmost shape is what color?": "red",
    "Is the triangle red or green?": "green",
    "What color is the background?": "black",
    "What shape is the red object?": "square",
    "Which shape is blue?": "circle",
    "What type of object is green?": "triangle",
    "Where is the square?": "left",
    "Where's the yellow circle?": "top",
    "In which part of the picture is the blue circle?": "right",
    "Which side is the square on?": "left",
    "Is the triangle at the top or the bottom of the image?": "bottom",
    "Is the square left or right of the blue circle?": "left",
    "Where is the triangle relative to the blue circle?": "below",
}


@pytest.mark.parametrize(("question", "answer"), ANSWERS.items())
def test_ordinary_questions(question, answer):
    assert pyshape.ask(question, WORLD) == answer


def written_questions():
    for line in Path(__file__).with_name("questions.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            domain = line.strip("[]")
        elif " => " in line:
            yield domain, *line.split(" => ")


@cache
def scene(domain):
    if domain == "shapes":
        return WORLD
    path = ROOT / "tests/english/domains" / domain
    vocabulary = pyshape.load_vocabulary(path.with_suffix(".toml"))
    return pyshape.load_worlds(path.with_suffix(".json"), vocabulary=vocabulary)[0]


@pytest.mark.parametrize(("domain", "question", "answer"), list(written_questions()))
def test_written_questions(domain, question, answer):
    if answer == "error":
        with pytest.raises(pyshape.CaptionError):
            pyshape.ask(question, scene(domain))
    else:
        assert (pyshape.ask(question, scene(domain)) or "ambiguous") == answer


def test_circuits_answer_only_where_the_premise_holds():
    texts = ["If there is a cross, how many circles?", "There is a square. How many circles?"]
    questions = [read_question(text, WORLD.vocabulary) for text in texts]
    semantics = semantics_of(None, None, "everyday", [WORLD])
    assert answers_of_pairs(questions, [WORLD, WORLD], semantics) == [None, "2"]


def test_a_borderline_object_does_not_spoil_the_answer():
    objects = [("circle", "red", 0.6, 0.5), ("square", "blue", 0.2, 0.5)]
    world = world_of(*[(*each, 0.1) for each in [*objects, ("cross", "green", 0.565, 0.2)]])
    assert pyshape.evaluate("the cross is left of the circle", world, reading="everyday") == (
        "ambiguous"
    )
    assert pyshape.ask("What is to the left of the circle?", world) == "square"
    assert pyshape.ask("What color is the shape left of the circle?", world) == "blue"


@pytest.mark.parametrize(("y", "answer"), [(0.9, "blue"), (0.72, None)])
def test_of_several_at_a_side_the_one_is_clearly_most_so(y, answer):
    world = world_of(("circle", "red", 0.3, 0.7, 0.1), ("circle", "blue", 0.7, y, 0.1))
    assert pyshape.ask("What color is the circle at the bottom?", world) == answer
    assert pyshape.ask("What color is the circle at the bottom?", world, reading="strict") is None


@pytest.mark.parametrize(("x", "answer"), [(0.69, "red"), (0.62, None)])
def test_of_several_near_a_thing_the_one_is_clearly_nearest(x, answer):
    circles = [("circle", "red", 0.38, 0.5, 0.1), ("circle", "blue", x, 0.5, 0.1)]
    world = world_of(("square", "green", 0.5, 0.5, 0.1), *circles)
    assert pyshape.ask("How many circles are near the square?", world) == "2"
    assert pyshape.ask("What color is the circle near the square?", world) == answer


def test_each_place_has_its_word():
    worlds = [world_of(("cross", "red", x, y)) for y in (0.2, 0.5, 0.8) for x in (0.2, 0.5, 0.8)]
    assert ", ".join(pyshape.ask("where is the cross?", world) for world in worlds) == (
        "top left, top, top right, left, center, right, bottom left, bottom, bottom right"
    )


def test_the_default_reading_is_everyday_and_settles_more():
    question = "How many objects are to the right of the square?"
    assert pyshape.ask(question, WORLD, reading="strict") is None
    assert pyshape.ask(question, WORLD) == "3"
    assert cli("ask", PATH, question).stdout.startswith("3 ")
    question = "Where is the yellow circle relative to the triangle?"
    assert pyshape.ask(question, WORLD, reading="strict") == "above"
    assert pyshape.ask(question, WORLD, reading="everyday") == "above left"


def test_boxes():
    boxes = [pyshape.Box(x, 0.5, 0.3, 0.3) for x in (0.17, 0.5, 0.83)]
    objects = [("circle", "red", 0.1, 0.5, 0.08), ("square", "blue", 0.24, 0.5, 0.08)]
    world = world_of(*objects, ("triangle", "blue", 0.83, 0.5, 0.08), boxes=boxes)
    assert pyshape.ask("Which box contains a triangle?", world) == "right"
    assert pyshape.ask("How many objects are in the left box?", world) == "2"
    assert pyshape.ask("Which box is the triangle in?", world) == "right"
    assert pyshape.ask("Which box has a blue object?", world) is None
    assert pyshape.ask("How many boxes are empty?", world) == "1"
    assert pyshape.ask("Is the middle box empty?", world) == "yes"
    assert pyshape.ask("Does each box contain a circle?", world) == "no"
    assert pyshape.ask("Is there a box with two objects?", world) == "yes"
    assert pyshape.ask("Is the circle in the left box?", world) == "yes"
    assert pyshape.ask("What color is the square in the box on the left?", world) == "blue"
    assert pyshape.ask("What shape is in the right box?", world) == "triangle"
    assert pyshape.ask("How many colors are in the left box?", world) == "2"
    assert pyshape.ask("How many objects does the left box contain?", world) == "2"


def test_a_users_words():
    kite = ROOT / "examples/kite"
    own = pyshape.load_vocabulary(kite / "words.toml", rules=[kite / "words.lp"])
    world = world_of(("kite", "red", 0.5, 0.5), vocabulary=own)
    assert pyshape.ask("what shape is the red thing?", world, vocabulary=own) == "kite"


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("What color is the circle?", "there are two circles"),
        ("Where is the cross?", "there is no cross"),
        ("There is a cross; what color is the square?", "there is no cross"),
        ("What color are the circles?", "no one color is right"),
        ("How many objects are right of the square?", "the everyday reading the answer is 3"),
    ],
)
def test_an_ambiguous_answer_has_a_reason(question, reason):
    (row,) = json_rows(cli("ask", PATH, question, "--reading", "strict", "--json"))
    assert (row["answer"], row["reading"]) == (None, "strict")
    assert reason in row["reason"]
    assert cli("ask", PATH, question, "--reading", "strict").stdout.startswith("ambiguous")


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("", "no question that can be answered"),
        ("Why is the square red?", "no question that can be answered"),
        ("How many dogs are there?", "column 10: unknown word 'dogs'"),
        ("How many sides does the triangle have?", "not understood"),
        ("What a nice picture!", "no question that can be answered"),
        ("Is the square red and wobbly?", "column 23: unknown word 'wobbly'"),
        ("The square is shiny. Is it red?", "column 15: unknown word 'shiny'"),
        ("Is the square red? Is it big?", "one question at a time"),
        ("is the square " * 30, "too long"),
        (None, "must be text"),
    ],
)
def test_a_bad_question(question, cause):
    with pytest.raises(pyshape.InputError, match=cause):
        pyshape.ask(question, WORLD)


def test_each_good_question_is_answered_in_each_world(folder):
    pyshape.save_worlds([WORLD, world_of()], "worlds.jsonl")
    result = cli("ask", "worlds.jsonl", "why?", "How many circles?", "--json")
    assert (result.exit_code, "question 1: " in result.stderr) == (2, True)
    assert json_rows(result) == [
        {"question": "How many circles?", "world": index, "answer": answer, "reason": None}
        | {"reading": "everyday"}
        for index, answer in enumerate("20")
    ]
