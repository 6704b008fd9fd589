"""What rows hold: presets, task forms, boxes and masks, and the Python interface."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import numpy as np
import plain
import pytest
from dataset_support import SMALL, groups_of, items_of, mislabelled

import pyshape
from pyshape import logic
from pyshape.domains.shapes.words import BUILT_IN, SHAPEWORLD_WORDS
from pyshape.english.tags import PHRASES, construct_names

pytestmark = pytest.mark.thorough

OBJECTS = {
    "existential": (1, 10),
    "relational": (3, 10),
    "selection": (4, 10),
    "quantification": (5, 15),
    "quantification_complex": (5, 15),
    "logical": (3, 15),
    "grouping": (4, 10),
}
PRESENCE_IS_NO_CLUE = [name for name in OBJECTS if name not in ("existential", "logical")]


@cache
def preset(name):
    rows = 256 if name in ("relational", "selection") else 128
    return items_of({"preset": name, "variants": 1 + (rows > 128)}, rows, seed=3)


def presence(item):
    """For each noun of the caption, whether some object fits its own words."""
    reading = plain.Reading(item["world"])
    nouns = [n for n in pyshape.parse(item["caption"]).root.walk() if isinstance(n, logic.AllOf)]
    words = [[w for w in noun.children() if isinstance(w, logic.Attribute)] for noun in nouns]
    return [bool(reading.sure(logic.AllOf(tuple(each)))) for each in words]


def changed_objects(first, second):
    ours, theirs = set(first.objects), set(second.objects)
    return max(len(ours - theirs), len(theirs - ours))


@pytest.mark.parametrize("name", OBJECTS)
@pytest.mark.slow
def test_a_preset_has_right_labels_on_legal_worlds(name):
    items, (fewest, most) = preset(name), OBJECTS[name]
    assert mislabelled(items) == []
    for item in items:
        assert plain.violations(item["world"]) == []
        assert fewest <= len(item["world"].objects) <= most
        assert item["image"].shape == (64, 64, 3)
        assert item["construct"] in item["tags"]


@pytest.mark.parametrize("name", OBJECTS)
def test_each_caption_is_true_once_and_false_once_in_any_order(name):
    groups = groups_of(preset(name))
    for first, second in groups:
        assert (first["caption"], first["split"]) == (second["caption"], second["split"])
        assert first["label"] + second["label"] == 1
    assert 0.25 < np.mean([first["label"] for first, _ in groups]) < 0.75
    assert len({first["caption"] for first, _ in groups}) > 0.7 * len(groups)


@pytest.mark.parametrize("name", PRESENCE_IS_NO_CLUE)
def test_both_worlds_hold_the_same_mentioned_kinds(name):
    assert [a["caption"] for a, b in groups_of(preset(name)) if presence(a) != presence(b)] == []


@pytest.mark.slow
def test_the_presets_use_every_construct():
    used = {tag for name in OBJECTS for item in preset(name) for tag in item["tags"]}
    used |= {tag for item in items_of({"preset": "relational"}, 1280) for tag in item["tags"]}
    assert used == {*construct_names(SHAPEWORLD_WORDS), "none"} - set(PHRASES)


def test_no_label_rests_on_the_shades_of_different_colours():
    """No viewer can say whether a blue is darker than a yellow, so shifting a colour is idle."""
    items = preset("relational") + preset("selection")
    items = [i for i in items if any(tag.endswith(("darker", "lighter")) for tag in i["tags"])]
    assert len(items) > 20
    for sign in (1, -1):
        shifted = []
        for item in items:
            world = item["world"].to_dict()
            for each in world["objects"]:
                each["shade"] += sign * 0.15 * (plain.COLORS.index(each["color"]) - 3)
            shifted.append(item | {"world": pyshape.world_from_dict(world)})
        assert mislabelled(shifted) == []


def test_minimal_pairs():
    items = items_of(SMALL | {"task": "minimal_pairs", "noise": 0.1}, 64)
    assert mislabelled(items) == []
    for group in groups_of(items):
        assert len({(item["caption"], item["world"]) for item in group}) == 4
        (true, other) = [item for item in group if item["label"]]
        assert true["caption"] != other["caption"]
        assert true["world"] != other["world"]
        assert changed_objects(true["world"], other["world"]) <= 2
        assert len({item["image"].tobytes() for item in group}) == 2
        assert not any(plain.violations(item["world"]) for item in group)


def test_few_shot_episodes_have_near_misses():
    items = items_of(SMALL | {"task": "few_shot", "shots": 3}, 60)
    assert mislabelled(items) == []
    for group in groups_of(items):
        true, false = ([i["world"] for i in group if i["label"] == label] for label in (1, 0))
        assert len({item["caption"] for item in group}) == 1
        assert len(set(true)) == len(set(false)) == 3
        assert all(min(changed_objects(miss, world) for world in true) <= 2 for miss in false)
        assert not any(map(plain.violations, true + false))


def test_boxes_and_masks_fit_the_pixels():
    size = 128
    for item in items_of(SMALL | {"masks": True, "size": size}, 24):
        objects, mask, lit = item["world"].objects, item["mask"], item["image"].any(axis=2)
        assert set(np.unique(mask)) == set(range(len(objects) + 1))
        assert lit[mask > 0].all()
        assert (mask > 0).sum() > 0.65 * lit.sum()  # the rest is soft edges
        assert not item["boxes"][len(objects) :].any()
        for number, (each, box) in enumerate(zip(objects, item["boxes"], strict=False), 1):
            assert box == pytest.approx(np.clip(plain.outline(each).bounds, 0, 1) * size, abs=0.3)
            y, x = np.nonzero(mask == number)
            assert (box[:2] - 1 <= [x.min(), y.min()]).all()
            assert (box[2:] >= [x.max(), y.max()]).all()
            assert list(BUILT_IN.values["shape"])[item["shapes"][number - 1]] == each.shape
            assert list(BUILT_IN.values["color"])[item["colors"][number - 1]] == each.color
        assert (item["shapes"][len(objects) :] == -1).all()


def test_a_row_depends_on_the_seed_and_not_on_n(small):
    np.testing.assert_equal(pyshape.Dataset(SMALL, 10**6, seed=1)[99], small[-1])
    np.testing.assert_equal(list(pyshape.Dataset(SMALL, 3, seed=1)), list(small)[:3])
    assert pyshape.Dataset(SMALL, 3, seed=2).world(0) != small.world(0)


def test_splits_and_batches_write_nothing(small, folder):
    test = pyshape.Dataset(SMALL, 100, seed=1, split="test")
    batches = list(test.batches(4))
    assert [batch["image"].shape for batch in batches] == [(n, 32, 32, 3) for n in (4, 4, 2)]
    indices = np.concatenate([batch["index"] for batch in batches]).tolist()
    assert indices == [item["index"] for item in small if item["split"] == "test"]
    with pytest.raises(IndexError):
        test[10]
    assert list(folder.iterdir()) == []


@pytest.mark.slow
def test_a_dataset_works_in_a_fresh_process(small):
    expected = [small[7], small[0]]
    words = len(pickle.dumps(pyshape.load_vocabulary()))
    assert len(pickle.dumps(small)) < words + 4000  # without the rows that it remembers
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        np.testing.assert_equal(list(pool.map(small.__getitem__, [7, 0])), expected)
