"""Datasets where users work: the hub's card, TRL's chat form, manifests and the model example."""

import importlib.util
import json
import shutil

import numpy as np
import pytest
import yaml
from dataset_support import SMALL, contents, read_rows
from support import ROOT, cli, json_rows

import pyshape
from pyshape.datasets.config import read_config
from pyshape.datasets.storing.reading import StoredDataset

pytestmark = pytest.mark.thorough

FROZEN = ROOT / "tests/releases/64b65f4"
TINY = {"size": 32, "splits": {"train": 1}, "variants": 1}


def stored_rows(path):
    ignored = ("file_name", "mask_file_name", "split")
    return [
        {key: value for key, value in row.items() if key not in ignored}
        for _, row in StoredDataset(path).rows()
    ]


def front_matter(path):
    return yaml.safe_load((path / "README.md").read_text(encoding="utf-8").split("---\n")[1])


# ---- Columns and cards ----


@pytest.mark.parametrize("preset", ["vqa", "describe", "construct", "reference", "boxes"])
@pytest.mark.slow
@pytest.mark.usefixtures("short_blocks")
def test_each_task_in_chat_form_loads_alike_from_both_formats(preset, load_dataset, folder):
    first, *_ = read_config(preset)[0].constructs  # one is far quicker than all
    config = {"preset": preset, "constructs": [first], "objects": [3, 5]} | TINY
    dataset = pyshape.Dataset(config, 8, chat=True)
    for format in ("imagefolder", "parquet"):
        dataset.write(format, format=format, workers=1)
        loaded = load_dataset(str(folder / format), split="train")
        assert ("image" in loaded.features) == (preset != "construct")
        columns = {k: v for k, v in loaded[:].items() if k not in ("image", "mask")}
        rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        assert rows == stored_rows(format) == stored_rows("imagefolder")
        prompts, completions = columns.pop("prompt"), columns.pop("completion")
        assert prompts == [item["prompt"] for item in dataset]
        assert [message["role"] for message in prompts[0] + completions[0]] == ["user", "assistant"]
        assert pyshape.chat_reward(prompts=prompts, completions=completions, **columns) == [1] * 8
    with pytest.raises(pyshape.InputError, match=r"no place for .* use imagefolder or parquet"):
        dataset.write("refused", format="shapeworld")
    assert not (folder / "refused").exists()


@pytest.mark.parametrize("format", ["imagefolder", "parquet", "shapeworld", "npz"])
@pytest.mark.usefixtures("short_blocks")
def test_the_card_declares_splits_and_a_class_label(format, load_dataset, folder):
    dataset = pyshape.Dataset(SMALL | {"task": "few_shot", "shots": 2}, 12)
    dataset.write("out", format=format)
    loaded = load_dataset(str(folder / "out"))
    splits = front_matter(folder / "out")["dataset_info"]["splits"]
    assert loaded.num_rows == {split["name"]: split["num_examples"] for split in splits}
    assert loaded.num_rows == {"train": 4, "validation": 4, "test": 4}
    assert loaded["test"].features["label"].names == ["false", "true"]
    for row in loaded["test"]:
        item = dataset[row["index"]]
        assert (row["caption"], row["label"]) == (item["caption"], item["label"])
        if format != "npz":
            np.testing.assert_equal(np.asarray(row["image"]), item["image"])


@pytest.mark.usefixtures("short_blocks")
def test_a_split_whose_lists_are_all_empty_loads(load_dataset, folder):
    config = {"preset": "vqa", "size": 32, "constructs": ["existence"]}
    datasets = (pyshape.Dataset(config, 12, seed=seed) for seed in range(20))
    next(d for d in datasets if len({bool(item["choices"]) for item in d}) == 2).write("out")
    loaded = load_dataset(str(folder / "out"))
    assert {any(rows["choices"]) for rows in loaded.values()} == {False, True}
    found = [(row["index"], row["choices"]) for rows in loaded.values() for row in rows]
    assert found == [(row["index"], row["choices"]) for row in stored_rows("out")]


def test_a_parquet_file_alone_has_its_class_label(small, load_dataset, folder):
    small.write("out", format="parquet")
    loaded = load_dataset("parquet", data_files="out/data/test-*", split="train")
    assert loaded.features["label"].names == ["false", "true"]


@pytest.mark.usefixtures("short_blocks")
def test_folders_of_one_name_do_not_share_a_cache(load_dataset, folder):
    for seed in (1, 2):
        dataset = pyshape.Dataset(SMALL | TINY, 4, seed=seed)
        dataset.write(folder / str(seed) / "out", format="parquet")
        loaded = load_dataset(str(folder / str(seed) / "out"), split="train")
        assert [row["boxes"][0] for row in loaded] == [
            pytest.approx(item["boxes"][0].tolist()) for item in dataset
        ]


def test_the_card_says_how_it_was_made_and_may_be_edited(small_folder, folder):
    card = shutil.copytree(small_folder, folder / "out") / "README.md"
    text = card.read_text(encoding="utf-8")
    for fact in ("| train | 80 |", "The seed is 1.", "size: 32", "ShapeWorld", "pyshape dataset"):
        assert fact in text
    card.write_text(f"{text}\nOurs.\n", encoding="utf-8")
    assert pyshape.audit("out").files == {}


# ---- Manifests ----


@pytest.mark.parametrize("name", ["first", "first/manifest.json"])
@pytest.mark.usefixtures("short_blocks")
def test_a_manifest_makes_the_same_files_again(name, folder):
    shutil.copy(ROOT / "examples/vocabulary.toml", "words.toml")
    config = SMALL | {"vocabulary": "words.toml", "noise": 0.1, "difficulty": 2}
    pyshape.Dataset(config, 10, seed=7, chat=True).write("first", format="parquet")
    (folder / "words.toml").unlink()
    result = cli("dataset", name, "-o", "again", "--json")
    assert json_rows(result) == [{"folder": "again", "rows": 10, "format": "parquet", "same": True}]
    assert "warning" not in result.stderr
    assert contents(folder / "again") == contents(folder / "first")


@pytest.mark.slow
def test_arguments_replace_a_manifests_even_if_they_are_the_defaults(small, small_folder, folder):
    assert [len(pyshape.Dataset(small_folder, *n)) for n in ((), (1000,))] == [100, 1000]
    assert pyshape.Dataset(small_folder)[0]["world"] == small[0]["world"]
    result = cli("dataset", small_folder, "-n", 2, "--seed", 0, "-o", "out")
    assert "the files of rows differ" in result.stderr
    assert stored_rows("out")[0]["world"] == json.loads(pyshape.Dataset(SMALL)[0]["world"])


@pytest.mark.parametrize("name", ["npz", "parquet", "reference", "shapeworld"])
@pytest.mark.usefixtures("short_blocks")
def test_a_manifest_of_the_release_runs_with_a_warning(name, folder):
    released = FROZEN / "datasets" / name
    result = cli("dataset", released, "-o", "out")
    assert result.exit_code == 0
    assert "so the rows may differ" in result.stderr
    old, new = (StoredDataset(path).manifest for path in (released, "out"))
    assert (new.rows, new.format, new.seed) == (old.rows, old.format, old.seed)


def test_a_manifest_of_the_release_brings_its_own_words():
    with pytest.warns(pyshape.InputWarning, match="so the rows may differ"):
        assert len(pyshape.Dataset(FROZEN / "datasets/imagefolder")) == 4


@pytest.mark.usefixtures("short_blocks")
def test_a_manifest_with_sorted_keys_makes_the_same_rows(folder):
    (folder / "words.toml").write_text('[colors]\nviolet = "#8000ff"\norange = "#ff8000"\n')
    pyshape.Dataset(SMALL | {"vocabulary": "words.toml"}, 10).write("first")
    manifest = json.loads((folder / "first/manifest.json").read_text())
    (folder / "sorted.json").write_text(json.dumps(manifest, sort_keys=True))
    pyshape.Dataset("sorted.json").write("again")
    assert stored_rows("again") == stored_rows("first")


def test_another_version_of_a_library_is_named(small_folder, folder):
    manifest = json.loads((small_folder / "manifest.json").read_text())
    manifest["versions"]["numpy"] = "1.0"
    (folder / "COPY.JSON").write_text(json.dumps(manifest, indent=1), "utf-8-sig", newline="\r\n")
    with pytest.warns(pyshape.InputWarning, match=r"made with numpy 1.0 \(here "):
        assert len(pyshape.Dataset("COPY.JSON")) == 100


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version: this pyshape reads datasets up to version 1"),
        ({"n": 0}, "n: expected"),
        ({"format": "tar"}, "unknown format"),
        ({"config": {"objects": [5, 3]}}, "objects"),
        ({"config": {"colours": []}}, "colours"),
    ],
)
def test_a_damaged_manifest_is_refused_with_its_place(change, message, small_folder, folder):
    manifest = json.loads((small_folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps(manifest | change))
    result = cli("dataset", "manifest.json", "-o", "out")
    assert result.exit_code == 2
    assert result.stderr.startswith("error: manifest.json: ")
    assert message in result.stderr
    assert not (folder / "out").exists()


def test_what_is_no_manifest_is_named(folder):
    assert "a folder with no manifest.json" in cli("dataset", folder, "-o", "out").stderr
    assert "is no manifest" in cli("dataset", ROOT / "examples/world.json", "-o", "out").stderr
    (folder / "empty.json").touch()
    assert "empty.json: it is no manifest" in cli("dataset", "empty.json", "-o", "out").stderr


@pytest.mark.usefixtures("short_blocks")
def test_flags_are_the_configs_keys(folder):
    keys = {"style": "clear", "difficulty": 2, "reading": "everyday"}
    flags = [f"--{key}={value}" for key, value in keys.items()]
    assert cli("dataset", "existential", "-n", 4, "-o", "flags", "--chat", *flags).exit_code == 0
    pyshape.Dataset({"preset": "existential", "chat": True} | keys, 4).write("keys")
    assert contents(folder / "flags") == contents(folder / "keys")


# ---- The example ----


@pytest.mark.usefixtures("short_blocks")
def test_the_example_asks_a_model_resumes_and_grades(folder, monkeypatch, capfd):
    spec = importlib.util.spec_from_file_location("run_model", ROOT / "examples/run_model.py")
    spec.loader.exec_module(example := importlib.util.module_from_spec(spec))
    asked = []

    def reply(prompt, picture):
        asked.append((prompt, picture.size))
        if len(asked) == 3:
            raise KeyboardInterrupt
        return " Yes."

    monkeypatch.setattr(example, "load_model", lambda *_: reply)
    arguments = ["existential", "-n", "6", "-o", "out", "--model", "own/model"]
    with pytest.raises(KeyboardInterrupt):
        example.main(arguments)
    assert example.main(arguments) == 0
    assert len(asked) == 7
    assert pyshape.Dataset("existential", evaluation=True)[0]["caption"] in asked[0][0]
    assert len(read_rows(folder / "out/data/test/metadata.jsonl")) == 6
    assert sorted(row["index"] for row in read_rows(folder / "out/model-float32-32.jsonl")) == [
        *range(6)
    ]
    assert "50.0 (" in capfd.readouterr().out
