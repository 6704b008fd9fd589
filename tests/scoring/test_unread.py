"""What is unread is unknown: no verdict rests on it, and no real word is respelled."""

import gzip
import json
import random

import pytest
from everyday_support import EXAMPLES
from random_captions import random_captions
from random_worlds import random_worlds
from support import VALUES, caption_of, cli, world_of

import pyshape
from pyshape import logic
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.scoring.descriptions import described

WORLD = world_of(("square", "red", 0.2, 0.5, 0.25), ("circle", "blue", 0.8, 0.5, 0.1))


def scored(text, world=WORLD):
    (row,) = pyshape.score([{"caption": text, "world": world}])
    return row


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("The circle is seven times the size of the square", "ambiguous"),
        ("There is a striped red square", "ambiguous"),
        ("There is a striped green square", "false"),
        ("There are two striped squares", "false"),
        ("No square is wobbly", "ambiguous"),
        ("No cross is wobbly", "true"),
        ("There are no crosses beyond a single one in the corner", "ambiguous"),
        ("A square is red or wobbly", "true"),
        ("The square is blue and wobbly", "false"),
        ("The shapes are red and wobbly", "ambiguous"),
        ("It is false that a square is wobbly", "ambiguous"),
        ("If a square is wobbly, a circle is red", "ambiguous"),
        ("The circle is dwarfed by a square", "ambiguous"),
        ("The square used to be green", "unparsed"),
        ("A cross and a pentagon were omitted", "unparsed"),
        ("The square dwarfs a circle, which is yellow.", "unparsed"),
        ("The square is dwarfed by a circle. It is blue.", "ambiguous"),
        ("Allegedly, the square is blue", "unparsed"),
        ("There are three shapes, give or take", "ambiguous"),
        ("## Omitted\nA cross.\nA pentagon.", "unparsed"),
        ("A red square. Blah blah blah.", "ambiguous"),
        ("A green square. Blah blah blah.", "false"),
        ("Blah blah blah. A green square.", "false"),
        ("# Ten stripes\nA red square.", "ambiguous"),
        ("A red square. A snowman stands nearby. It is white.", "ambiguous"),
        ("A red square and a blue circle. The rest of the image is blank.", "ambiguous"),
        ("No shape is colorful", "ambiguous"),
        ("The shapes are red with a single exception", "ambiguous"),
        ("All shapes are red, with few exceptions", "ambiguous"),
        ("All shapes are red bar the odd one", "unparsed"),
        ("No shape is blue, leaving aside the wee one", "ambiguous"),
        ("The shapes are red squares and blue circles in wobbly numbers", "ambiguous"),
        ("A square. Blah blah blah, and all of them are blue.", "ambiguous"),
        ("One shape is red. One wobbles a lot. The rest are green.", "ambiguous"),
    ],
)
def test_only_what_is_read_decides(text, verdict):
    row = scored(text)
    assert row["unread"] and row["verdict"] == verdict


@pytest.mark.parametrize("things", ["red squares", "green crosses", "a red square and a cross"])
@pytest.mark.parametrize(
    "frame",
    [
        "The image is innocent of {}",
        "The picture shuns {}",
        "The picture does away with {}",
        "The artist left out {}",
        "Shapes I expected:\n- {}",
    ],
)
def test_things_that_unread_words_govern_are_not_said_to_be_there(frame, things):
    row = scored(frame.format(things))
    assert (row["verdict"], row["claims"], row["quality"]) == ("unparsed", [], 0)


@pytest.mark.parametrize(
    "text",
    [
        "The image shows a simple, colorful red square.",
        "## Key observations\nHere is a closer look at the image:\n- a red square",
    ],
)
def test_words_that_claim_nothing_count_as_read(text):
    row = scored(text)
    assert (row["verdict"], row["unread"]) == ("true", [])


def test_unread_words_are_an_ambiguous_claim_with_a_reason(tmp_path):
    row = {"caption": "There is a striped red square", "world": WORLD.to_dict()}
    scores = pyshape.score([row])
    assert [(c["text"], c["verdict"], c["kind"]) for c in next(scores)["claims"]] == [
        ("a striped red square", "true", "shape and color"),
        ("striped", "ambiguous", "unread"),
    ]
    assert (scores.summary()["ambiguous"], scores.summary()["truthfulness"]) == (1, 0)
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    assert (
        '"striped" is not understood' in cli("score", tmp_path / "rows.jsonl", "--explain").stdout
    )


@pytest.mark.parametrize(
    "text",
    [
        "A line runs through the square",
        "The circle is crossed",
        "A tiled square",
        "A square than is red",
        "A square width a circle",
        "A sliver square",
        "Their is a square",
    ],
)
def test_a_real_word_is_no_slip(text):
    row = scored(text)
    assert row["unread"] and "corrections" not in row


@pytest.mark.parametrize("reading", ["strict", "everyday"])
@pytest.mark.slow
def test_score_and_evaluate_agree(reading):
    texts = list(map(str, random_captions(25, seed=7, depth=3)))
    texts += [text for text, lines in EXAMPLES.items() if not lines[-1].startswith("?")][::8]
    pairs = [(text, world) for text in texts for world in random_worlds(12, seed=7)]
    rows = pyshape.score(({"caption": text, "world": w} for text, w in pairs), reading=reading)
    truths = pyshape.evaluate_pairs(*zip(*pairs, strict=True), reading=reading)
    for row, truth in zip(rows, truths, strict=True):
        assert VALUES[row["verdict"]] == truth, row["caption"]
        assert truth == min(VALUES[claim["verdict"]] for claim in row["claims"]), row["caption"]


def test_a_claim_is_no_less_true_than_its_sentence():
    text = (
        "an ellipse is the same shape as a round shape that is the same shape as an ellipse "
        "that is farther from the shape than an ellipse"
    )
    shapes = ["ellipse", "circle", "square", "cross", "circle"]
    world = world_of(*((shape, "red", 0.1 + i / 5, 0.5, 0.1) for i, shape in enumerate(shapes)))
    (row,) = pyshape.score([{"caption": text, "world": world}], reading="strict")
    assert row["verdict"] == pyshape.evaluate(text, world) == "ambiguous"


def with_meanings(root, rng):
    """The sentence with some meaning given to each of its unread pieces."""
    verbs = [pyshape.parse(f"a shape is {v}").root.verb for v in ("red", "not red", "on the left")]
    meanings = {logic.Unread: verbs, logic.UnreadClause: list(map(logic.Existential, verbs))}
    unread = (node for node in root.walk() if type(node) in meanings)
    return root.substituted({node: rng.choice(meanings[type(node)]) for node in unread})


@pytest.mark.parametrize("name", ["probes", "descriptions"])
@pytest.mark.slow
def test_no_text_of_the_corpus_is_true_by_its_unread_words(corpus, name):
    rng, checked = random.Random(0), 0
    with gzip.open(corpus / f"{name}.jsonl.gz") as lines:
        rows = [row for row in map(json.loads, lines) if row["kind"] not in ("long", "statement")]
    for row in pyshape.score(rows):
        checked += bool(row["unread"])
        if row["unread"] and row["verdict"] == "true":
            root = described(row["caption"], BUILT_IN).root
            captions = [caption_of(with_meanings(root, rng)) for _ in range(6)]
            world = pyshape.world_from_dict(row["world"])
            assert captions[0].root != root
            assert (pyshape.evaluate_all(captions, world, reading="everyday") == 1).all()
    assert checked > 20
