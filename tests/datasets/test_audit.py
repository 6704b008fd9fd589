"""audit passes a sound dataset, and fails one with a planted fault."""

import gzip
import json
import re
import shutil
from collections import defaultdict

import plain
import pytest
from dataset_support import SMALL, items_of, mislabelled, read_rows, write_rows
from support import caption_of, cli, json_rows

import pyshape
from pyshape.datasets.making.ablations import ablations
from pyshape.domains.shapes.words import BUILT_IN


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
    assert page.count("<figure ") == 96 and "No problem was found" in page
    assert not re.search(r'src=|href="(?!data:)|url\(', page)
    assert "problem: none" in cli("audit", small_folder).stdout
    assert (folder / "audit-2.html").exists()
    assert cli("audit", small_folder, "-o", "audit.html").exit_code == 2


def test_a_wrong_label(copy):
    first, *rest = read_rows(copy / "train/metadata.jsonl")
    write_rows(copy / "train/metadata.jsonl", [first | {"label": 1 - first["label"]}, *rest])
    found = pyshape.audit(copy)
    assert found.wrong == 1
    assert found.to_dict()["faulty"] == {"wrong": [f"{copy / 'train/metadata.jsonl'}:1"]}
    result = cli("audit", copy)
    assert result.exit_code == 1
    assert "problem: 1 label is wrong: train/metadata.jsonl:1\n" in result.stdout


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
        "1 file is missing: train/00000001.png",
        "1 file differs from its checksum: train/00000000.png",
    ]


def test_every_missing_picture_is_counted(copy):
    for picture in sorted(copy.glob("train/*.png"))[:50]:
        picture.unlink()
    result = cli("audit", copy, "--json")
    (found,) = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, list(found["files"])) == (1, ["missing"])
    assert len(found["files"]["missing"]) == 50
    assert re.fullmatch(r"50 files are missing: train/0+\.png, .* and 47 more", *found["problems"])


def test_a_lost_list_of_checksums_hides_no_changed_rows(copy):
    (copy / "checksums.sha256").unlink()
    write_rows(copy / "test/metadata.jsonl", read_rows(copy / "test/metadata.jsonl")[::-1])
    assert pyshape.audit(copy).files == {
        "missing": ["checksums.sha256"],
        "changed": ["test/metadata.jsonl"],
    }


@pytest.mark.usefixtures("short_blocks")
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
    planted, original = "train/metadata.jsonl:17", "test/metadata.jsonl:1"
    assert found.faulty["leak"] == [f"data/{planted}", f"data/{original}"]
    assert f"1 row leaks held-out pairs: {planted}" in found.problems
    assert f"1 row has a world of another split: {original} (as in {planted})" in found.problems


@pytest.mark.usefixtures("short_blocks")
def test_a_caption_that_should_be_unseen_is_named(folder):
    pyshape.Dataset(SMALL | {"unseen_captions": True}, 6).write("data", workers=1)
    train, test = (folder / f"data/{split}/metadata.jsonl" for split in ("train", "test"))
    first, second = read_rows(test)
    write_rows(test, [first, second | {"caption": read_rows(train)[0]["caption"]}])
    assert pyshape.audit("data").leaks == {
        "unseen_captions": ["data/test/metadata.jsonl:2 (as in data/train/metadata.jsonl:1)"]
    }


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


@pytest.mark.slow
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


@pytest.mark.parametrize(
    ("construct", "caption", "blunted"),
    [
        ("select_bigger", "the biggest square is red", "a square is red"),
        ("left", "a square is left of a circle", "there is a square"),
        ("negation", "a square is not red", "a square is red"),
        ("count", "exactly two squares are red", "a square is red"),
        ("bound", "exactly two of the three squares are red", "exactly two squares are red"),
        ("and", "a square is red and a cross is blue", "a square is red or a cross is blue"),
        ("if", "if a square is red, then a cross is blue", "a cross is blue"),
    ],
)
def test_a_caption_without_its_construct(construct, caption, blunted):
    found = ablations(pyshape.parse(caption).root, construct, BUILT_IN)
    assert pyshape.parse(blunted).root in found.values()


@pytest.mark.parametrize(
    "config",
    [
        {"preset": "selection"},
        {"preset": "relational"},
        {"preset": "quantification_complex"},
        {"preset": "logical"},
        SMALL | {"task": "minimal_pairs"},
        SMALL | {"task": "few_shot", "shots": 2},
    ],
    ids=lambda config: config.get("task") or config["preset"],
)
@pytest.mark.slow
def test_only_the_construct_tells_a_groups_worlds_apart(config):
    rights = defaultdict(list)
    for item in items_of(config | {"size": 16, "variants": 2}, 64):
        root = pyshape.parse(item["caption"]).root
        for way, blunted in ablations(root, item["construct"], BUILT_IN).items():
            is_true = plain.truth(caption_of(blunted, BUILT_IN), item["world"]) == 1
            rights[item["group"], item["caption"], way].append(is_true == item["label"])
    assert len(rights) >= 12
    assert [key for key, right in rights.items() if 2 * sum(right) != len(right)] == []


@pytest.mark.slow
def test_labels_hold_under_both_readings():
    items = items_of({"preset": "relational", "size": 16, "variants": 2})
    captions, worlds = ([item[key] for item in items] for key in ("caption", "world"))
    truths = pyshape.evaluate_pairs(captions, worlds, reading="everyday")
    assert truths.tolist() == [2 * item["label"] - 1 for item in items]


def test_a_selector_that_can_be_ignored(folder):
    """As in version 1's `selection`: false worlds tend to lack the caption's pair."""

    def world(*colors):
        sizes = (0.25, 0.18, 0.1)
        return {
            "objects": [
                {"shape": "square", "color": color, "x": 0.2 + 0.3 * place, "y": 0.5}
                | {"width": size, "height": size}
                for place, (color, size) in enumerate(zip(colors, sizes, strict=True))
            ]
        }

    worlds = [world("red", "blue", "blue"), world("blue", "blue", "green")] * 50
    write_shapeworld(folder / "data", ["the biggest square is red"] * 100, [1, 0] * 50, worlds)
    found = pyshape.audit("data")
    assert (found.wrong, found.blind["select_bigger"]["removed"].value) == (0, 1)
    assert any("blind to select_bigger" in problem for problem in found.problems)


def test_the_share_of_words_that_no_label_needs(folder):
    cross = {"shape": "cross", "color": "red", "x": 0.5, "y": 0.5}
    worlds = [{"objects": [cross]}, {"objects": [cross | {"color": "blue"}]}]
    write_shapeworld(folder / "data", ["there is a red cross"] * 2, [1, 0], worlds)
    # ShapeWorld's rows stand alone: only "red" in the false one is needed.
    assert pyshape.audit("data").droppable.value == 0.75


@pytest.mark.slow
@pytest.mark.usefixtures("short_blocks", "few_attempts")
def test_a_config_too_narrow_to_close_a_blind_spot_still_runs():
    config = {"objects": [2, 2], "constructs": ["superlative"], "size": 16, "variants": 1}
    for _ in range(2):  # a trial that warned is not remembered
        with pytest.warns(pyshape.InputWarning, match="'superlative' may be passed"):
            assert mislabelled(items_of(config, 8)) == []


@pytest.mark.slow
@pytest.mark.usefixtures("short_blocks")
def test_a_dataset_with_boxes(folder):
    config = {
        "preset": "boxes",
        "size": 32,
        "constructs": ["containing", "stacked_on"],
        "objects": [3, 5],
    }
    pyshape.Dataset(config | {"variants": 2}, 16).write("data")
    found = pyshape.audit("data")
    assert (found.wrong, found.unshown, found.problems) == (0, 0, [])
    assert {way.value for ways in found.blind.values() for way in ways.values()} == {0.5}
