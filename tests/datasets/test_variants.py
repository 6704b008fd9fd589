"""One search serves several groups, which must still differ and be right."""

from collections import Counter, defaultdict

import pytest
from dataset_support import SMALL, groups_of, items_of, mislabelled, read_rows

import pyshape
from pyshape.datasets import dataset as dataset_module
from pyshape.datasets.making.rows import Rows
from pyshape.datasets.storing.reading import StoredDataset
from pyshape.english.tags import construction

CONFIG = {
    "size": 8,
    "objects": [3, 5],
    "constructs": {"left": 3, "class": 1, "bigger": 1, "predication": 0},
    "shapes": ["square", "circle", "ellipse", "cross"],
    "colors": ["red", "blue", "green"],
    "forbid_words": ["green", "cross"],
}


@pytest.fixture(scope="module")
def items():
    return items_of(CONFIG, 1280)


def test_every_variant_has_the_right_label_and_a_world_of_its_own(items):
    assert mislabelled(items) == []
    assert len({item["world"] for item in items}) == len(items)
    assert all({row["label"] for row in group} == {0, 1} for group in groups_of(items))


def test_variants_keep_to_the_words_and_objects_of_the_config(items):
    objects = [each for item in items for each in item["world"].objects]
    assert {each.shape for each in objects} == set(CONFIG["shapes"])
    assert {each.color for each in objects} == set(CONFIG["colors"])
    assert all(each.width == each.height for each in objects if each.shape in ("square", "circle"))
    assert all(each.width > each.height for each in objects if each.shape == "ellipse")
    assert not [item for item in items if "green" in item["caption"] or "cross" in item["caption"]]


def test_constructs_keep_their_shares(items):
    counts = Counter(item["construct"] for item in items)
    for name, share in {"left": 0.6, "class": 0.2, "bigger": 0.2}.items():
        assert abs(counts[name] / len(items) - share) < 0.04  # one search in each split


def test_the_first_rows_are_as_varied_as_without_variants(items):
    def variety(rows):
        return len({construction(pyshape.parse(row["caption"]).root) for row in rows})

    assert variety(items[:128]) >= 0.7 * variety(items_of(CONFIG | {"variants": 1}))


@pytest.mark.slow
def test_noisy_shards_that_are_parts_of_a_block_hold_the_same_rows(folder):
    config = CONFIG | {"variants": 2, "size": 129, "noise": 0.01, "splits": {"train": 1}}
    dataset, done = pyshape.Dataset(config, 132), []
    dataset.write("data", workers=1, on_progress=done.append)
    written = read_rows(folder / "data/train/metadata.jsonl")
    assert done == [128, 132]
    assert [row["caption"] for row in written[128:]] == [
        dataset[i]["caption"] for i in range(128, 132)
    ]


@pytest.mark.parametrize("split", [None, "test"])
def test_a_shuffled_read_makes_each_block_once(split, monkeypatch):
    made, block = [], Rows.block
    monkeypatch.setattr(Rows, "block", lambda rows, at, n: made.append(at) or block(rows, at, n))
    monkeypatch.setattr(dataset_module, "_REMEMBERED_ROWS", 256)
    monkeypatch.setattr(dataset_module, "_MIXED_ROWS", 256)
    config = SMALL | {"constructs": ["existence"], "variants": 1}
    dataset = pyshape.Dataset(config, 500, split=split)
    order = dataset.shuffled(seed=1)
    assert sorted(order) == list(range(len(dataset))) != order
    assert order == dataset.shuffled(seed=1) != dataset.shuffled(seed=2)
    assert len({dataset.world(index) for index in order}) == len(dataset)
    assert sorted(made) == [0, 1, 2, 3]


def test_a_search_keeps_to_one_split_and_its_rows_say_so(items):
    searches = defaultdict(list)
    for item in items:
        searches[item["search"]].append(item)
    assert 55 <= len(searches) <= 200
    for search, rows in searches.items():
        assert search == rows[0]["group"]
        shared = {(row["split"], row["construct"], len(row["world"].objects)) for row in rows}
        assert len(shared) == len({frozenset(row["tags"]) for row in rows}) == 1
    assert sum(rows[0]["split"] == "test" for rows in searches.values()) >= 12


def test_intervals_allow_for_searches_whether_or_not_rows_record_them(folder, monkeypatch):
    dataset = pyshape.Dataset(CONFIG | {"constructs": ["existence"], "variants": 4}, 400)
    dataset.write("data", workers=1)
    replies = [
        {"index": item["index"], "reply": item["label"] ^ len(dataset.world(at).objects) % 2}
        for at, item in enumerate(dataset)
    ]

    def widths():
        result = pyshape.grade("data", replies)
        shares = result["accuracy"], result["accuracy_of_all"], result["constructs"]["existence"]
        return [share["high"] - share["low"] for share in shares]

    recorded = widths()
    assert min(recorded) > 0.2  # 400 independent rows would give 0.1, and 200 groups 0.14
    read = StoredDataset._ours
    monkeypatch.setattr(
        StoredDataset,
        "_ours",
        lambda *given: (
            (place, {key: row[key] for key in row if key != "search"})
            for place, row in read(*given)
        ),
    )
    assert min(widths()) > max(recorded)


@pytest.mark.usefixtures("short_blocks")
def test_rows_for_evaluation_are_in_no_training_split():
    config = SMALL | {"constructs": ["existence"]}
    held = list(pyshape.Dataset(config, 12, evaluation=True))
    assert [item["split"] for item in held] == ["test"] * 12
    for splits in ({}, {"splits": {"train": 1}}):
        trained = {item["world"] for item in pyshape.Dataset(config | splits, 24)}
        assert trained.isdisjoint(item["world"] for item in held)


@pytest.mark.usefixtures("short_blocks")
def test_rows_for_evaluation_are_about_what_the_config_holds_out():
    config = SMALL | {"constructs": ["existence"], "held_out": {"test": {"objects": [6]}}}
    dataset = pyshape.Dataset(config, 8, evaluation=True)
    assert {len(dataset.world(index).objects) for index in range(8)} == {6}
