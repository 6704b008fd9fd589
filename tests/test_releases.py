"""What each release documented still works, its verdicts stand, and what it stored opens whole."""

import inspect
import json
import shlex
import tomllib
from pathlib import Path

import msgspec
import pytest
from support import cli, json_rows

import pyshape
from pyshape.datasets.config import read_config

pytestmark = pytest.mark.thorough

FOLDER = Path(__file__).parent / "releases"
RELEASES = sorted(path for path in FOLDER.iterdir() if path.is_dir())
FIRST = FOLDER / "64b65f4"
SIGNS = {1: "+", 0: "?", -1: "-"}


def lines_of(path):
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return [json.loads(line) for line in text.splitlines()]


def each(file, named_by=None):
    """Run the test for each line of this file, in each release that has one."""
    cases = [
        pytest.param(release, pin, id=f"{release.name} {pin.get(named_by, '')}"[:70])
        for release in RELEASES
        for pin in lines_of(release / file)
    ]
    assert cases, file
    return pytest.mark.parametrize(("release", "pin"), cases)


# ---- Names, commands and keys ----


@pytest.fixture(scope="module")
def instances():
    """One of each class that has documented members, got as a user would get it."""
    (world,) = pyshape.load_worlds(FIRST / "world.json")
    flipped = pyshape.flip("there is a square", world, edits=["remove"])
    with pytest.raises(pyshape.CaptionError) as mistake:
        pyshape.parse("zzqx vvkw")
    return {
        "Answer": pyshape.trivial("there is a square", max_objects=2),
        "Audit": pyshape.audit(FIRST / "dataset"),
        "Box": pyshape.Box(0.5, 0.5, 1, 1),
        "Caption": pyshape.parse("there is a square"),
        "CaptionError": mistake.value,
        "Completion": pyshape.complete("a red sq")[0],
        "Dataset": pyshape.Dataset(lines_of(FIRST / "items.jsonl")[0]["config"], 2),
        "Edit": flipped.edits[0],
        "Explanation": pyshape.explain("there is a square", world),
        "Flip": flipped,
        "GaveUp": pyshape.GaveUp("message"),
        "Grouping": pyshape.groups(world),
        "Impossible": pyshape.Impossible("message"),
        "Object": world.objects[0],
        "Perspectives": pyshape.perspectives(["red", "square", "blue"]),
        "Reference": pyshape.refer([0], world),
        "Resolution": pyshape.resolve("the square", world),
        "Scores": pyshape.score([]),
        "World": world,
    }


def assert_takes(function, positional, keywords):
    signature = inspect.signature(function)
    bound = signature.bind(*positional, **dict.fromkeys(keywords))
    assert {name: bound.arguments.get(name) for name in positional if name} == {
        name: name for name in positional if name
    }


@each("names.jsonl", "name")
def test_a_public_name(release, pin, instances):
    value = getattr(pyshape, pin["name"])
    assert pin["name"] in pyshape.__all__
    if "positional" in pin:
        assert_takes(value, pin["positional"], pin["keywords"])
    if "base" in pin:
        assert issubclass(value, getattr(pyshape, pin["base"]))
    for name in pin.get("attributes", ()):
        assert hasattr(instances[pin["name"]], name), name
    for name, parameters in pin.get("methods", {}).items():
        assert_takes(getattr(instances[pin["name"]], name), **parameters)


@each("flags.jsonl", "command")
def test_a_command_takes_its_flags(release, pin):
    with_values = [f"{flag}=1" if flag[1] == "-" else f"{flag}1" for flag in pin["options"]]
    result = cli(pin["command"], *pin["switches"], *with_values, "--help")
    assert (result.exit_code, result.stdout[:6]) == (0, "Usage:"), result.stderr


def key_paths(value, path=""):
    """Every key at any depth, as in "world.objects.x"."""
    if isinstance(value, list):
        return set().union(*(key_paths(item, path) for item in value))
    if isinstance(value, dict):
        below = (key_paths(item, f"{path}{key}.") for key, item in value.items())
        return {path + key for key in value}.union(*below)
    return set()


@each("commands.jsonl", "run")
def test_a_run_has_its_status_keys_and_files(release, pin, folder):
    words = shlex.split(pin["run"])
    result = cli(*(release / word[1:] if word.startswith("@") else word for word in words))
    assert result.exit_code == pin["status"], result.stderr
    rows = json_rows(result) if "--json" in words else []
    assert set(pin.get("keys", ())) - key_paths(rows) == set()
    for key, values in pin.get("values", {}).items():
        assert [row[key] for row in rows] == values
    assert [name for name in pin.get("files", ()) if not (folder / name).is_file()] == []


def test_ctrl_c_exits_130(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("json.dumps", interrupt)
    assert cli("parse", "there is a square", "--json").exit_code == 130


@each("items.jsonl")
def test_the_items_of_a_dataset(release, pin):
    dataset = pyshape.Dataset(pin["config"], 4)
    for number, item in enumerate(dataset):
        assert item.keys() >= set(pin["fields"])
        objects = dataset.world(number).objects
        for field in ("shape", "color"):
            indices = item[f"{field}s"].tolist()
            assert set(indices[len(objects) :]) <= {-1}
            for thing, index in zip(objects, indices, strict=False):
                assert [f"{field}s", getattr(thing, field), index] in pin["indices"]


# ---- Verdicts ----


@each("languages.jsonl", "name")
def test_verdicts_and_what_phrases_pick(release, pin):
    vocabulary = pin["vocabulary"] and pyshape.load_vocabulary(release / pin["vocabulary"])
    worlds = pyshape.load_worlds(release / pin["worlds"], vocabulary=vocabulary)
    assert [world.to_dict() for world in worlds] == lines_of(release / pin["worlds"])
    rows = lines_of(release / pin["name"] / "captions.jsonl")
    for reading in ("strict", "everyday"):
        pinned = {row["text"]: row[reading] for row in rows if reading in row}
        table = pyshape.evaluate_all(list(pinned), worlds, vocabulary=vocabulary, reading=reading)
        found = ["".join(SIGNS[verdict] for verdict in verdicts) for verdicts in table]
        assert dict(zip(pinned, found, strict=True)) == pinned
    for row in lines_of(release / pin["name"] / "phrases.jsonl"):
        world = worlds[row["world"]]
        picks = pyshape.resolve(row["text"], world, vocabulary=vocabulary, reading="strict")
        assert [list(picks.objects), list(picks.undecided)] == row["picks"], row["text"]


@each("texts.jsonl", "text")
def test_everyday_text(release, pin):
    (world,) = pyshape.load_worlds(release / pin["world"])
    (row,) = pyshape.score([{"caption": pin["text"], "world": world}], reading=pin["reading"])
    assert row["verdict"] == pin["verdict"]


@each("questions.jsonl", "question")
def test_a_question(release, pin):
    (world,) = pyshape.load_worlds(release / pin["world"])
    assert pyshape.ask(pin["question"], world, reading=pin["reading"]) == pin["answer"]


def test_a_users_colors_and_shapes_are_drawn_as_the_user_gave_them():
    vocabulary = pyshape.load_vocabulary(FIRST / "words/labels.toml")
    colors = {"orange": "14283c", "pink": "506478", "purple": "8ca0b4", "teal": "c8dcf0"}
    for shape in ("diamond", "star", "hexagon", "oval", "box", "x"):
        for color, rgb in colors.items():
            thing = pyshape.Object(shape, color, 0.5, 0.5, 1)
            picture = pyshape.render(pyshape.World([thing], "white", vocabulary=vocabulary), 16)
            # Each is the half of its box below the diagonal.
            assert picture.getpixel((1, 14))[:3] == tuple(bytes.fromhex(rgb))
            assert picture.getpixel((10, 5))[:3] == (255, 255, 255)


@pytest.mark.parametrize(
    ("words", "rules", "claim"),
    [
        ("64b65f4/words/rules.toml", "64b65f4/words/constraint.lp", "at most one shape is large"),
        (None, "320b987/words/distinct-colors.lp", "at most one shape is red"),
    ],
)
def test_proofs_use_a_users_constraints(words, rules, claim):
    vocabulary = pyshape.load_vocabulary(words and FOLDER / words, rules=[FOLDER / rules])
    assert pyshape.entails([], claim, max_objects=3, vocabulary=vocabulary).answer == "yes"


# ---- Stored datasets and configs ----


@each("datasets.jsonl", "folder")
def test_a_dataset_audits_clean_and_grades(release, pin):
    found = pyshape.audit(release / pin["folder"])
    assert (found.rows, found.problems) == (pin["rows"], [])
    if replies := [{"index": index, "prediction": reply} for index, reply in pin["replies"]]:
        accuracy = pyshape.grade(release / pin["folder"], replies)["accuracy"]
        earned = 0.84 if pin["folder"].endswith("describe") else 1  # its replies tell no places
        assert (accuracy["value"], accuracy["rows"]) == (earned, len(replies))


@pytest.mark.parametrize(
    "config", sorted(FOLDER.glob("*/configs/*.toml")), ids=lambda path: path.stem
)
def test_a_config_keeps_its_settings(config):
    manifest = config.parent.with_name("datasets") / config.stem / "manifest.json"
    stored = json.loads(manifest.read_text(encoding="utf-8"))["config"]
    today, *_ = read_config(config)
    for key in tomllib.loads(config.read_text(encoding="utf-8")).keys() & stored.keys() - {
        "version"
    }:
        assert json.loads(msgspec.json.encode(getattr(today, key))) == stored[key], key
