"""Each format as its readers see it, and the files of version 1, which must keep opening."""

import hashlib
import json

import numpy as np
import pytest
from dataset_support import SMALL, contents
from support import ROOT, cli, json_rows

import pyshape

FROZEN = ROOT / "tests/releases/64b65f4"


@pytest.mark.parametrize("masks", [False, True])
@pytest.mark.parametrize("format", ["imagefolder", "parquet"])
@pytest.mark.usefixtures("short_blocks")
@pytest.mark.slow
def test_the_datasets_library_reads_it(format, masks, load_dataset, folder):
    dataset = pyshape.Dataset(SMALL | {"masks": masks}, 20)
    dataset.write("out", format=format, workers=1)
    loaded = load_dataset(str(folder / "out"))
    assert loaded.num_rows == {"train": 16, "validation": 2, "test": 2}
    for split, rows in loaded.items():
        for row in rows:
            item = dataset[row["index"]]
            assert (split, row["caption"]) == (item["split"], item["caption"])
            assert (row["label"], ",".join(row["tags"])) == (item["label"], item["tags"])
            assert pyshape.world_from_dict(row["world"]) == dataset.world(row["index"])
            np.testing.assert_allclose(row["boxes"], item["boxes"][: len(row["boxes"])], 1e-6)
            np.testing.assert_equal(np.asarray(row["image"]), item["image"])
            np.testing.assert_equal(np.asarray(row.get("mask")), item.get("mask"))
    assert pyshape.audit("out").problems == []


def test_the_manifest_vouches_for_every_file(small_folder):
    sums = {name: hashlib.sha256(data).hexdigest() for name, data in contents(small_folder).items()}
    manifest = json.loads((small_folder / "manifest.json").read_text())
    assert (manifest["seed"], manifest["config"]["size"]) == (1, 32)
    assert manifest["versions"]["pyshape"] == pyshape.__version__
    assert manifest["checksums"].items() < sums.items()
    lines = (small_folder / "checksums.sha256").read_text().splitlines()
    del sums["manifest.json"], sums["checksums.sha256"]
    assert set(lines) == {f"{checksum}  {name}" for name, checksum in sums.items()}


def test_shapeworlds_layout(small, folder):
    small.write("out", format="shapeworld")
    assert (folder / "out/agreement/pyshape/train/shard0/world-79.png").exists()
    # Its loader would take a "directory" from the working directory, and not from the file.
    assert "directory" not in json.loads((folder / "out/agreement-pyshape.json").read_text())
    assert [row["differs"] for row in json_rows(cli("score", "out", "--json"))] == [False] * 100
    assert pyshape.audit("out").problems == []


@pytest.mark.slow
def test_episodes_as_npz(folder):
    dataset = pyshape.Dataset(SMALL | {"task": "few_shot", "shots": 3}, 120)
    dataset.write("out", format="npz", workers=1)
    items = {(item["caption"] + " .", item["image"].tobytes()): item["label"] for item in dataset}

    def label(hint, picture):
        return items[hint, (picture * 255).round().astype(np.uint8).tobytes()]

    for split, count in {"val": 2, "test": 2, "train": 16}.items():
        examples, inputs, labels = (
            np.load(f"out/shapeworld/{split}/{name}.npz")["arr_0"]
            for name in ("examples", "inputs", "labels")
        )
        hints = json.loads((folder / f"out/shapeworld/{split}/hints.json").read_text())
        assert (examples.shape, inputs.shape) == ((count, 2, 32, 32, 3), (count, 32, 32, 3))
        for hint, shown, asked, answer in zip(hints, examples, inputs, labels, strict=True):
            assert [label(hint, picture) for picture in (*shown, asked)] == [1, 1, answer]
            assert not any(np.array_equal(asked, picture) for picture in shown)
    assert set(labels) == {0, 1}
    assert pyshape.audit("out").problems == []


@pytest.mark.usefixtures("short_blocks")
def test_npz_splits_at_the_top_of_the_folder_open(folder):
    pyshape.Dataset(SMALL | {"task": "few_shot"}, 30).write("out", format="npz", workers=1)
    for split in (folder / "out/shapeworld").iterdir():
        split.rename(folder / "out" / split.name)
    (folder / "out/shapeworld").rmdir()
    assert pyshape.audit("out").rows == {"train": 10, "validation": 10, "test": 10}


def test_a_version_1_dataset_opens():
    found = pyshape.audit(FROZEN / "dataset")
    assert (found.rows, found.problems) == ({"train": 2, "test": 2}, [])
    assert (
        pyshape.grade(FROZEN / "dataset", [{"index": 0, "prediction": 1}], split="all")["missing"]
        == 1
    )


@pytest.mark.usefixtures("short_blocks")
def test_a_version_1_config_vocabulary_and_world_open():
    assert pyshape.Dataset(FROZEN / "config.toml", 2)[0]["image"].shape == (16, 16, 3)
    (world,) = pyshape.load_worlds(FROZEN / "world.json")
    vocabulary = pyshape.load_vocabulary(FROZEN / "vocabulary.toml")
    assert (
        pyshape.evaluate("the sun is above a pointy shape", world, vocabulary=vocabulary) == "true"
    )


def test_a_later_version_is_refused_by_name(folder):
    (folder / "manifest.json").write_text('{"version": 2}')
    with pytest.raises(pyshape.InputError, match="datasets up to version 1, not 2"):
        pyshape.audit(folder)


def test_parquet_keeps_outlines(tmp_path):
    config = {"captions": ["there is an outlined circle"]}
    pyshape.Dataset(config, 4).write(tmp_path / "set", format="parquet")
    assert pyshape.audit(tmp_path / "set").wrong == 0
