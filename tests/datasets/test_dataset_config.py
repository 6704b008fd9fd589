"""Each key of a config, used well and badly."""

import shutil
from collections import Counter

import numpy as np
import pytest
from dataset_support import SMALL, items_of, mislabelled, read_rows
from support import ROOT, cli, json_rows

import pyshape


def kinds(item):
    return {(each.color, each.shape) for each in item["world"].objects}


def test_objects_shapes_colours_and_words():
    shapes, colors = ["square", "circle", "cross"], ["red", "blue", "green"]
    items = items_of(
        SMALL
        | {"objects": 4, "shapes": shapes, "colors": colors}
        | {"words": ["square", "circle", "red", "blue"], "forbid_words": ["blue"]}
    )
    assert {len(item["world"].objects) for item in items} == {4}
    assert set().union(*map(kinds, items)) == {(c, s) for c in colors for s in shapes}
    text = " ".join(item["caption"] for item in items)
    assert [word for word in shapes + colors if word in text] == ["square", "circle", "red"]


def test_a_hard_construct_keeps_its_weight():
    items = items_of(SMALL | {"constructs": {"behind": 3, "count": 1, "predication": 0}})
    assert 0.6 < Counter(item["construct"] for item in items)["behind"] / len(items) < 0.9


def test_a_preset_can_be_narrowed():
    items = items_of({"preset": "existential", "forbid_constructs": ["class", "besides"]}, 32)
    assert set().union(*(item["tags"] for item in items)) == {"existence", "predication"}


@pytest.mark.slow
def test_margins_true_share_and_splits():
    config = {"margins": {"axis": 0.3}, "true_share": 0.8, "splits": {"train": 0.75, "test": 0.25}}
    items = items_of(SMALL | config)
    assert mislabelled(items, pyshape.Margins(axis=0.3)) == []
    assert 0.7 < np.mean([item["label"] for item in items]) < 0.9
    assert Counter(item["split"] for item in items) == {"train": 96, "test": 32}


def test_noise_changes_only_the_pixels(small):
    noisy = pyshape.Dataset(SMALL | {"noise": 0.1}, 2, seed=1)
    assert noisy.world(0) == small.world(0)
    assert 5 < np.abs(noisy[0]["image"].astype(int) - small[0]["image"]).mean() < 20
    np.testing.assert_equal(noisy[0], noisy[0])


HELD_OUT = {
    "pairs": (["red square"], lambda item: ("red", "square") in kinds(item)),
    "objects": ([5, 7], lambda item: len(item["world"].objects) in (5, 7)),
    "constructs": (["left"], lambda item: "left" in item["tags"]),
    "captions": (
        ["Exactly one square is red."],
        lambda item: item["caption"] == "exactly one square is red",
    ),
}


@pytest.mark.parametrize("kind", HELD_OUT)
def test_what_is_held_out_is_in_every_row_of_its_split_and_no_other(kind):
    values, has_it = HELD_OUT[kind]
    items = items_of(SMALL | {"held_out": {"test": {kind: values}}})
    assert mislabelled(items) == []
    if kind == "pairs":  # "at least one square is red" is false only without the pair
        items = [item for item in items if item["label"] or item["split"] != "test"]
    assert list(map(has_it, items)) == [item["split"] == "test" for item in items]


def test_pairs_can_be_held_out_of_existential_captions():
    config = {"constructs": ["existence"], "held_out": {"test": {"pairs": ["red square"]}}}
    assert mislabelled(items_of(SMALL | config, 20)) == []


def test_unseen_captions_stay_in_one_split():
    config = {"constructs": ["existence"], "colors": ["red", "blue", "cyan"]}
    items = items_of(SMALL | config | {"unseen_captions": True})
    assert len({(i["caption"], i["split"]) for i in items}) == len({i["caption"] for i in items})


@pytest.mark.usefixtures("short_blocks")
def test_own_words_and_rules_travel_with_the_dataset(folder):
    shutil.copytree(ROOT / "examples/rules", folder / "source")
    with (folder / "source/words.toml").open("a") as words:
        words.write((ROOT / "examples/vocabulary.toml").read_text())
    (folder / "source/config.toml").write_text(
        'vocabulary = "words.toml"\nrules = "distinct-colors.lp"\nobjects = [3, 4]\n'
        'constructs = ["diagonal", "lonely", "predication"]\nmargins = { axis = 0.05 }\n'
    )
    for _ in range(2):  # the second run finds its own work
        assert (
            cli("dataset", "source/config.toml", "-n", 24, "--workers", 1, "-o", "data").exit_code
            == 0
        )
    shutil.rmtree(folder / "source")
    rows = read_rows(folder / "data/train/metadata.jsonl")
    assert {"diagonal", "lonely"} <= {row["construct"] for row in rows}
    worlds = [row["world"]["objects"] for row in rows]
    assert all(len({each["color"] for each in world}) == len(world) for world in worlds)
    assert "diamond" in {each["shape"] for world in worlds for each in world}
    assert json_rows(cli("audit", "data", "--json"))[0]["problems"] == []


def test_a_mapping_may_hold_paths():
    config = SMALL | {
        "vocabulary": ROOT / "examples/vocabulary.toml",
        "shapes": ["diamond", "cross"],
    }
    assert len(pyshape.Dataset(config, 4)) == 4


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("version = 2", "version", "up to version 1"),
        ("object = 3", "'object'", "did you mean 'objects'"),
        ('task = "fewshot"', "task", "did you mean 'few_shot'"),
        ('task = "few_shot"\nshots = 4', "n", "multiple of 8"),
        ('task = "minimal_pairs"\ntrue_share = 0.7', "true_share", "always 0.5"),
        ("shots = 1", "shots", ">= 2"),
        ("objects = [5, 3]", "objects", "[fewest, most]"),
        ("objects = [3, 99]", "objects", "<= 30"),
        ('shapes = ["sqare"]', "shapes", "did you mean 'square'"),
        ('colors = ["mauve"]', "colors", "'mauve'"),
        ("colors = []", "colors", ""),
        ('constructs = ["lefft"]', "constructs", "did you mean 'left'"),
        ("constructs = { left = -1 }", "constructs", ">= 0"),
        ("constructs = { left = 0 }", "constructs", "none with a weight"),
        ('constructs = ["left", "predication"]\nobjects = 1', "constructs", "'left'"),
        ('forbid_constructs = ["xx"]', "forbid_constructs", "unknown construct"),
        ('words = ["rde"]', "words", "did you mean 'red'"),
        ('words = []\nforbid_words = ["rde"]', "forbid_words", "did you mean 'red'"),
        ("margins = { axes = 0.1 }", "margins", "did you mean 'axis'"),
        ("margins = { axis = -1 }", "margins", "axis"),
        ("size = 0", "size", ">= 8"),
        ("noise = nan", "noise", "float"),
        ('masks = "yes"', "masks", "bool"),
        ("true_share = 50", "true_share", "<= 1"),
        ("splits = { train = 0.5 }", "splits", "add up to 1"),
        ("splits = { val = 1 }", "splits", "'val'"),
        ('vocabulary = "none.toml"', "vocabulary", "cannot read"),
        ("rules = 3", "rules", "name of a file"),
        ("held_out.train.objects = [3]", "held_out", "'train'"),
        ('held_out.test.pairs = ["red"]', "held_out.test.pairs", "a colour and a shape"),
        ('held_out.test.captions = ["a blob"]', "held_out.test.captions", "'blob'"),
        ("objects = 3\nheld_out.test.objects = [3]", "held_out", "no count of objects"),
        ("splits.train = 1\nheld_out.test.objects = [3]", "held_out.test", "no share"),
        ("size =", "not valid TOML", "line 2"),
    ],
)
@pytest.mark.usefixtures("few_attempts")
def test_a_bad_config_names_key_and_cause_and_writes_nothing(text, key, cause, folder):
    (folder / "bad.toml").write_text(f'preset = "existential"\n{text}\n')
    result = cli("dataset", "bad.toml", "-n", 20, "-o", "out")
    assert result.exit_code == 2
    assert key in result.stderr.partition("bad.toml:")[2]
    assert cause in result.stderr
    assert not (folder / "out").exists()


def test_a_misspelt_preset_gets_a_suggestion():
    with pytest.raises(pyshape.InputError, match="did you mean 'relational'"):
        pyshape.Dataset("relationl")


@pytest.mark.parametrize(
    ("text", "preset"),
    [("", "relational"), ('task = "vqa"', "vqa"), ('task = "minimal_pairs"', "relational")],
)
def test_a_config_with_no_constructs_is_told_a_preset(text, preset, folder):
    (folder / "bare.toml").write_text(text)
    result = cli("dataset", "bare.toml", "-n", 4, "-o", "out")
    assert result.exit_code == 2
    assert f'add preset = "{preset}"' in result.stderr
