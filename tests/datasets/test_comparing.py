"""Several models on one dataset: their differences, the table and the page."""

import csv
import json
import random

import pytest
from support import cli

import pyshape
from pyshape.datasets.estimates import Tally, paired_difference

ODD = "=a_b|<i>&50%"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compared")
    dataset = pyshape.Dataset({"preset": "existential", "size": 16}, 80)
    dataset.write(folder / "set", workers=1)
    replies = {"yes": ["yes"] * 80, ODD: [int(row["label"]) for row in dataset]}
    lines = [
        json.dumps({"model": model, "index": index, "reply": reply})
        for model, own in replies.items()
        for index, reply in enumerate(own)
    ]
    (folder / "both.jsonl").write_text("\n".join(lines))
    return folder


def test_a_line_for_each_model(graded):
    output = cli("grade", graded / "set", graded / "both.jsonl", "--json").stdout
    first, second = map(json.loads, output.splitlines())
    assert (first["model"], first["chance"], "versus" in first) == ("yes", 0.5, False)
    assert second["versus"]["low"] < second["versus"]["value"] == 0.5 < second["versus"]["high"]


def test_files_are_named_by_their_stems_and_paired_on_shared_rows(graded):
    for name, rows in (("a", 80), ("b", 40)):
        (graded / f"{name}.csv").write_text(
            "index,reply\n" + "".join(f"{n},no\n" for n in range(rows))
        )
    _, second = pyshape.compare(
        graded / "set", [graded / "a.csv", graded / "b.csv"], split="all"
    ).results
    assert (second["model"], second["versus"]["value"], second["versus"]["rows"]) == ("b", 0, 40)


def test_a_models_name_stays_text(graded):
    comparison = pyshape.compare(graded / "set", graded / "both.jsonl")
    for name in ("t.csv", "t.md", "t.tex"):
        comparison.save_table(graded / name)
    comparison.save_html(graded / "t.html")
    whole = next(csv.DictReader((graded / "t.csv").read_text().splitlines()))
    assert (whole["chance"], whole[f"'{ODD}"]) == ("0.5", "1.0")
    assert r"=a\_b\|&lt;i&gt;&amp;50%" in (graded / "t.md").read_text()
    assert r"=a\_b\textbar{}\textless{}i\textgreater{}\&50\%" in (graded / "t.tex").read_text()
    page = (graded / "t.html").read_text()
    assert (page.count("<figure"), ODD in page) == (40, False)


@pytest.mark.parametrize("clusters", [8, 40, 200])
@pytest.mark.parametrize(("first", "second"), [(0.5, 0.6), (0.9, 0.98), (0.7, 0.7)])
def test_a_paired_interval_covers_a_known_difference(clusters, first, second):
    rng, covered = random.Random(0), 0
    for _ in range(300):
        tally = Tally()
        for cluster in range(clusters):
            shared = rng.random(), rng.random()  # each model is often right or wrong on all of it
            for _ in range(4):
                a, b = (each if rng.random() < 0.7 else rng.random() for each in shared)
                tally.add((b < second) - (a < first), cluster)
        _, low, high, _ = paired_difference(tally)
        covered += low <= second - first <= high
    assert covered >= 0.92 * 300
