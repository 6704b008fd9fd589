"""audit passes a sound dataset, and fails one with a planted fault."""

import gzip
import json
import re
import shutil
from collections import defaultdict

import pytest
from dataset_support import SMALL, read_rows, write_rows
from support import cli, json_rows

import pyshape


@pytest.fixture
def copy(small_folder, folder):
    return shutil.copytree(small_folder, folder / "data")


def write_shapeworld(folder, captions, labels, worlds):
    folder.mkdir(parents=True)
    (folder / "caption.txt").write_text("\n".join(captions))
    (folder / "agreement.txt").write_text("\n".join(str(float(label)) for label in labels))
    (folder / "world_model.json").write_text(json.dumps(worlds))


def test_a_sound_dataset_gets_a_page_that_needs_no_other_file(small_folder, folder):
    (found,) = json_rows(cli("audit", small_folder, "--json"))
    assert (found["rows"], found["problems"]) == ({"train": 80, "validation": 10, "test": 10}, [])
    assert list(found["baselines"]) == ["caption-only", "world-only", "presence"]
    assert found["balance"]["left"]["value"] == found["baselines"]["presence"]["value"] == 0.5
    page = (folder / "audit.html").read_text()
    assert page.count("<figure>") == 24
    assert not re.search(r"src=|href=|<script", page)
    assert "problem: none" in cli("audit", small_folder).stdout
    assert (folder / "audit-2.html").exists()
    assert cli("audit", small_folder, "-o", "audit.html").exit_code == 2


def test_a_wrong_label(copy):
    first, *rest = read_rows(copy / "train/metadata.jsonl")
    write_rows(copy / "train/metadata.jsonl", [first | {"label": 1 - first["label"]}, *rest])
    found = pyshape.audit(copy)
    assert found.wrong == 1
    found.save_html("page.html")
    assert "metadata.jsonl:1)" in (copy.parent / "page.html").read_text()


@pytest.mark.parametrize("damage", [{"label": 7}, {"tags": "left"}, {"world": None}])
def test_a_damaged_row_is_named(damage, copy):
    first, *rest = read_rows(copy / "train/metadata.jsonl")
    write_rows(copy / "train/metadata.jsonl", [first | damage, *rest])
    with pytest.raises(pyshape.InputError, match=f"metadata.jsonl:1: {min(damage)}"):
        pyshape.audit(copy)


def test_altered_and_missing_files(copy):
    (copy / "train/00000000.png").write_text("edited")
    (copy / "train/00000001.png").unlink()
    assert pyshape.audit(copy).problems == [
        "files differ from their checksums: train/00000000.png, train/00000001.png"
    ]


def test_a_test_row_planted_in_train(folder):
    held = {"pairs": ["red square"], "objects": [6], "constructs": ["count"]}
    held["captions"] = ["exactly one square is red"]
    pyshape.Dataset(SMALL | {"held_out": {"test": held}}, 20).write("data")
    found = pyshape.audit("data")
    assert (found.held_out, found.problems) == (dict.fromkeys(held, 0), [])
    train, test = (folder / f"data/{split}/metadata.jsonl" for split in ("train", "test"))
    write_rows(train, [*read_rows(train), read_rows(test)[0]])
    found = pyshape.audit("data")
    assert (found.held_out, found.duplicates["worlds"]) == (dict.fromkeys(held, 1), 1)


@pytest.mark.parametrize("baseline", ["caption-only", "world-only"])
def test_a_planted_shortcut(baseline, folder):
    labels = [1, 0] * 100
    captions = ["a square is red", "a square is blue"] * 100
    colors = ["red"] * 200
    if baseline == "world-only":
        captions, colors = ["a square is red"] * 200, ["red", "blue"] * 100
    worlds = [{"objects": [{"shape": "square", "color": c, "x": 0.5, "y": 0.5}]} for c in colors]
    write_shapeworld(folder / "data", captions, labels, worlds)
    found = pyshape.audit("data")
    assert (found.wrong, found.baselines[baseline].value) == (0, 1)
    assert any(baseline in problem for problem in found.problems)


def test_presence_is_no_problem_where_it_is_the_meaning(folder):
    pyshape.Dataset(SMALL | {"constructs": ["existence"]}, 100).write("data")
    found = pyshape.audit("data")
    assert found.baselines["presence"].value > 0.9
    assert found.problems == []


def test_shapeworlds_shards_are_read_in_the_order_of_their_numbers(folder):
    for number, caption in [(2, "there is a square ."), (10, "a square is red .")]:
        write_shapeworld(folder / f"data/shard{number}", [caption], [0], [{"objects": []}])
    result = pyshape.grade("data", [{"index": 0, "prediction": 0}])
    assert list(result["constructs"]) == ["existence"]


def test_the_presence_leak_in_shapeworlds_relational_sets(corpus, folder):
    sets = defaultdict(list)
    with gzip.open(corpus / "published.jsonl.gz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if "relational" in row["set"]:
                label = row["published"] == "true"
                sets[row["set"]].append((row["caption"], label, row["world"]))
    leaks = []
    for number, rows in enumerate(sets.values()):
        write_shapeworld(folder / str(number), *zip(*rows, strict=True))
        found = pyshape.audit(str(number))
        if any("presence" in problem for problem in found.problems):
            leaks.append(found.baselines["presence"].value)
    assert sum(value > 0.65 for value in leaks) >= 4
