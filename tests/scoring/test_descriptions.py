"""Claims, precision, coverage and quality, and the ways of showing them."""

import gzip
import json
import re
import threading
import time
from collections import Counter
from itertools import product
from statistics import fmean

import pytest
from random_captions import random_captions
from random_worlds import random_worlds
from support import VALUES, cli, world_of

import pyshape
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.files.processes import local_pool
from pyshape.scoring import report

WORLD = world_of(
    ("square", "red", 0.2, 0.2, 0.25),
    ("circle", "blue", 0.2, 0.8, 0.1),
    ("circle", "blue", 0.8, 0.8, 0.25),
    ("cross", "green", 0.8, 0.2, 0.1),
)


def scored(text, world=WORLD):
    (row,) = pyshape.score([{"caption": text, "world": world}], reading="everyday")
    return row


def failing(text):
    return [(c["text"], c["caption"]) for c in scored(text)["claims"] if c["verdict"] != "true"]


def test_a_sentence_is_split_into_small_claims():
    row = scored("A large red square sits above a blue circle.")
    assert {claim["caption"] for claim in row["claims"]} == {
        "there is a red square",
        "a red square is large",
        "there is a blue circle",
        "a red square is above a blue circle",
    }
    assert (row["verdict"], row["precision"], row["coverage"], row["unread"]) == (
        "true",
        1,
        0.5,
        [],
    )
    assert row["quality"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    "text",
    [
        "A small red square sits above a circle.",
        "We see a small red square. It is above a circle.",
        "We see a small red square, with a circle below it.",
        "A circle lies below a small red square.",
    ],
)
def test_one_mistake_spoils_one_claim(text):
    assert failing(text) == [("small", "a red square is small")]


@pytest.mark.parametrize(
    "text",
    [
        "A large yellow square sits above a circle.",
        "A circle lies below a large yellow square.",
        "a circle is below a yellow square",
    ],
)
def test_a_thing_that_is_not_there_is_one_mistake(text):
    assert [caption for _, caption in failing(text)] == ["there is a yellow square"]


def test_things_that_hold_only_of_different_objects_are_a_claim_of_their_own():
    ((_, caption),) = failing("A small blue circle sits on the right.")
    assert caption == "a small blue circle is on the right"


@pytest.mark.parametrize("reading", ["strict", "everyday"])
def test_a_sentence_is_the_worst_of_its_claims_and_keeps_its_verdict(reading):
    captions, worlds = random_captions(300, seed=4, depth=1), random_worlds(300, seed=4)
    pairs = [{"caption": str(c), "world": w} for c, w in zip(captions, worlds, strict=True)]
    truths = pyshape.evaluate_pairs(captions, worlds, reading=reading).tolist()
    for row, truth in zip(pyshape.score(pairs, reading=reading), truths, strict=True):
        assert VALUES[row["verdict"]] == truth == min(VALUES[c["verdict"]] for c in row["claims"])


@pytest.mark.parametrize(
    ("text", "objects"),
    [
        ("There is a circle. Something is red.", 0),
        ("There is a blue circle.", 1),
        ("There is a blue circle. A circle is blue. I see a blue circle.", 1),
        ("There is a blue circle. A blue circle is large.", 1),
        ("A blue circle is large. A blue circle is small.", 2),
        ("a blue circle and another blue circle", 2),
        ("two blue circles", 2),
        ("three blue circles", 0),
        ("All circles are blue.", 2),
        ("All blue circles are circles.", 0),
        ("Half are blue circles.", 2),
        ("The square is red.", 1),
        ("There is a square that is red or green.", 0),
        ("There is a red square or there is a red cross.", 0),
        ("There is a round blue shape.", 0),
        ("A red square, a green plus and two blue circles.", 4),
    ],
)
def test_coverage(text, objects):
    assert scored(text)["coverage"] == objects / 4


def test_what_holds_of_all_counts_for_each():
    world = world_of(("square", "red", 0.2, 0.2), ("circle", "red", 0.7, 0.7))
    assert scored("All are red. There is a square and a circle.", world)["coverage"] == 1
    assert scored("Two red shapes. There is a square.", world)["coverage"] == 0.5


@pytest.mark.parametrize(
    "padding",
    [
        "There is a red square. A square is red.",
        "There is a shape. All squares are squares. No circle is a cross. There are no arrows.",
        "There is a square. Something is red.",
        "There is a cross or there is no cross.",
    ],
)
def test_padding_does_not_raise_quality(padding):
    text = "There is a red square. There is a yellow triangle."
    assert scored(f"{text} {padding}")["quality"] == scored(text)["quality"] == pytest.approx(1 / 3)


@pytest.mark.slow
def test_a_list_of_every_object_has_a_low_quality():
    names = [
        f"{color} {shape}"
        for color, shape in product(BUILT_IN.values["color"], BUILT_IN.values["shape"])
    ]
    for form in (
        "There is a {}.",
        "- {}\n",
        "The {} is there.",
        "All {}s are small.",
        "A {0}. No {0}. No {0} is small.",
    ):
        assert scored(" ".join(map(form.format, names)))["quality"] < 0.25


def test_a_claim_about_being_a_shape_has_a_kind():
    assert scored("a square is not a shape")["claims"][-1]["kind"] == "shape and color"


def test_without_decided_claims_there_is_no_precision():
    row = scored("What a lovely day!")
    assert (row["verdict"], row["claims"], row["unread"]) == ("unparsed", [], ["What a lovely day"])
    assert (row["precision"], row["coverage"], row["quality"]) == (None, 0, 0)


def test_unread_pieces_and_slips_are_listed_and_headings_are_no_sentences():
    row = scored("# My thoughts\n\nA cheerful red sqare. Two circles.")
    assert row["unread"] == ["My thoughts", "cheerful"]
    assert row["corrections"] == [{"text": "sqare", "meant": "square"}]
    assert [each["verdict"] for each in row["sentences"]] == ["ambiguous", "true"]


def test_the_summary_has_means_and_kinds():
    texts = ["A small red square.", "Two blue circles.", "Hm."]
    scores = pyshape.score(
        ({"caption": text, "world": WORLD} for text in texts), reading="everyday"
    )
    rows, summary = list(scores), scores.summary()
    assert (summary["precision"], summary["coverage"]) == (0.75, 0.25)
    assert summary["quality"] == pytest.approx(fmean(row["quality"] for row in rows))
    assert next(iter(summary["claims"].items())) == (
        "size, tone or pose",
        {"true": 0, "false": 1, "ambiguous": 0},
    )


@pytest.fixture
def pairs(tmp_path):
    texts = ["Two blue circles, a green cross.", "A small red square, <script>x</script>.", "Hm."]
    lines = (json.dumps({"caption": text, "world": WORLD.to_dict()}) for text in texts)
    (tmp_path / "pairs.jsonl").write_text("\n".join(lines))
    return tmp_path / "pairs.jsonl"


def test_false_and_unread_pieces_are_marked(pairs):
    output = cli("score", pairs, "--reading", "everyday").stdout
    assert "A [false: small] red square, [unread: <script>x</script>]." in output


def test_the_report_is_one_page_with_the_worst_first(pairs):
    path = pairs.with_name("report.html")
    assert cli("score", pairs, "--reading", "everyday", "-o", path).exit_code == 0
    page = path.read_text(encoding="utf-8")
    assert re.findall(r"pairs.jsonl:(\d)</p>", page) == ["2", "3", "1"]
    assert '<mark class="false" title="false">small</mark>' in page
    assert "<b>size, tone or pose</b>" in page
    assert page.count("<polygon") == 3 * len(WORLD.objects)
    assert "<script>x" not in page and "src=" not in page
    assert cli("score", pairs, "-o", path).exit_code == 2
    assert cli("score", pairs, "-o", path.with_suffix(".txt")).exit_code == 2


def test_a_long_report_keeps_the_worst(pairs, monkeypatch):
    monkeypatch.setattr(report, "MOST_PICTURED", 2)
    cli("score", pairs, "--reading", "everyday", "-o", pairs.with_name("report.html"))
    page = pairs.with_name("report.html").read_text(encoding="utf-8")
    assert re.findall(r"pairs.jsonl:(\d)</p>", page) == ["2", "3"] and "The worst 2" in page


def test_the_corpus_of_descriptions(corpus):
    with gzip.open(corpus / "descriptions.jsonl.gz") as lines:
        rows = list(pyshape.score(map(json.loads, list(lines)[::3]), reading="everyday"))
    statements = [row for row in rows if row["kind"] == "statement"]
    assert fmean(row.get("differs") is False for row in statements) > 0.95
    strong = [row for row in rows if row["kind"] in ("short", "long")]
    claims = Counter(claim["verdict"] for row in strong for claim in row["claims"])
    assert claims["true"] / (claims["true"] + claims["false"]) > 0.95
    assert fmean(row["verdict"] != "unparsed" for row in strong) > 0.9
    quality = {
        kind: fmean(r["quality"] for r in rows if r["kind"] == kind) for kind in ("long", "weak")
    }
    assert quality["long"] > 0.9 and quality["weak"] < 0.25


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        ("A yellow triangle. The triangle is at the bottom.", ["false", "true"]),
        ("A yellow triangle. The triangle is at the top.", ["false", "false"]),
        ("A yellow triangle. A circle is above it.", ["false", "true", "true", "true"]),
        ("I see a green square. It is at the bottom.", ["false", "true"]),
        ("I see a blue cross. It is at the bottom. The cross is large.", ["false"]),
    ],
)
def test_a_misnamed_thing_spoils_one_claim(text, verdicts):
    world = world_of(("triangle", "green", 0.5, 0.85, 0.25), ("circle", "red", 0.5, 0.2, 0.1))
    (row,) = pyshape.score([{"caption": text, "world": world}])
    assert [claim["verdict"] for claim in row["claims"]] == verdicts
    assert row["verdict"] == "false"


def test_workers_give_the_same_rows_in_order(monkeypatch):
    monkeypatch.setattr("pyshape.scoring.parallel._LARGEST_CHUNK", 2)
    world = {"objects": [{"shape": "square", "color": "red", "x": 0.3, "y": 0.5}]}
    texts = ["A red square.", "Two circles.", "Hmm", "It is on the left.", None]
    rows = [{"caption": text, "world": world, "label": 1} for text in texts]
    one, two = (pyshape.score(rows, workers=workers) for workers in (1, 2))
    assert (list(one), one.summary()) == (list(two), two.summary())


def test_the_report_puts_what_is_false_first(tmp_path):
    things = [{"shape": "square", "color": "red", "x": x, "y": 0.5} for x in (0.3, 0.7)]
    texts = ["There is a shape."] * 600 + ["There are two red squares and a cross."]
    rows = (json.dumps({"caption": text, "world": {"objects": things}}) for text in texts)
    (tmp_path / "rows.jsonl").write_text("\n".join(rows))
    cli("score", tmp_path / "rows.jsonl", "-o", tmp_path / "report.html")
    assert "cross" in (tmp_path / "report.html").read_text().split("<figure")[1]


def test_workers_stop_when_their_rows_are_dropped_on_the_pools_own_thread():
    with_pool = local_pool(2)
    executor, stopped = with_pool.__enter__(), threading.Event()

    def drop(_):
        with_pool.__exit__(None, None, None)
        stopped.set()

    executor.submit(time.sleep, 0.2).add_done_callback(drop)
    assert stopped.wait(60)


def test_an_exception_that_is_not_the_only_one_marks_its_whole_clause():
    things = [
        {"shape": shape, "color": color, "x": x, "y": 0.5}
        for shape, color, x in [
            ("star", "red", 0.2),
            ("square", "blue", 0.5),
            ("cross", "red", 0.8),
        ]
    ]
    text = "Apart from the star, everything is blue"
    (row,) = pyshape.score([{"caption": text, "world": {"objects": things}}])
    assert [claim["text"] for claim in row["claims"] if claim["verdict"] == "false"] == [text]


def test_a_row_past_a_limit_does_not_count_against_truthfulness():
    square = {"shape": "square", "color": "red", "width": 0.02, "height": 0.02}
    world = {
        "objects": [square | {"x": 0.1 + n % 13 / 16, "y": 0.1 + n // 13 / 16} for n in range(130)]
    }
    texts = ["A square is red.", "A square is between two squares."]
    scores = pyshape.score([{"caption": text, "world": world} for text in texts])
    assert ['"between"' in row.get("error", "") for row in scores] == [False, True]
    assert scores.summary()["truthfulness"] == 1
