"""A line that is decoded straight into arrays gives what the longer way gives."""

import copy
import dataclasses
import json
import pickle
import warnings

import pytest

import pyshape
from pyshape.domains.shapes.objects import FIELD_RANGES
from pyshape.domains.shapes.world import MAX_STORED_OBJECTS

SQUARE = {"shape": "square", "color": "red", "x": 0.3, "y": 0.5}
ODD_VALUES = [None, True, "0.5", [], 0, -0.0, 1, 1e-7, -5, 1e7, 10**400, float("nan"), float("inf")]
OBJECTS = [
    *(SQUARE | {name: value} for name in FIELD_RANGES for value in ODD_VALUES),
    *(SQUARE | {name: end} for name, ends in FIELD_RANGES.items() for end in ends),
    *(SQUARE | {"shape": shape} for shape in ("semicircle", "Squares", "blob", "red", 0)),
    SQUARE | {"shape": "\ud83d"},
    *(SQUARE | {key: "grey"} for key in ("color", "colour", "name")),
]
WORLDS = [
    *({"objects": [SQUARE, item]} for item in OBJECTS),
    *({"objects": [], "background": name} for name in ("white", "White", "mauve", "\ud83d", None)),
    *({"objects": [SQUARE], "version": version} for version in (0, 1, 2, 3, 1.0, True, "1")),
    *({"objects": [SQUARE] * count} for count in (MAX_STORED_OBJECTS, MAX_STORED_OBJECTS + 1)),
]


def outcome(read, source):
    try:
        return repr(read(source))
    except pyshape.InputError as error:
        return str(error).removeprefix("worlds.jsonl:1: ")


def test_worlds_are_read_or_refused_alike(folder):
    def from_line(world):
        (folder / "worlds.jsonl").write_text(json.dumps(world))
        return pyshape.load_worlds("worlds.jsonl")[0]

    for world in WORLDS:
        expected = outcome(pyshape.world_from_dict, world | {"note": "takes the longer way"})
        assert outcome(pyshape.world_from_dict, world) == expected
        assert outcome(from_line, world) == expected


@pytest.mark.parametrize(
    "rest",
    [
        '"id": 7, "label": "no"',
        '"Label": true',
        '"lable": true',
        '"Label": true, "LABEL": false',
        '"Caption": "a cross", "World": null',
        '"caption": "a cross"',
        '"verdict": "false", "claims": [], "unread": [], "quality": 3',
        '"quality": 3',
        '"size": 1e999, "mean": NaN',
        '"size": 1e999',
        '"note": "\\ud800"',
    ],
)
def test_the_rest_of_a_row_is_read_alike(folder, rest):
    line = f'{{"caption": "a red square", "world": {json.dumps({"objects": [SQUARE]})}, {rest}}}\n'

    def scored(text):
        (folder / "pairs.jsonl").write_text(text * 2)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            scores = pyshape.score("pairs.jsonl")
            return repr(list(scores)), scores.summary(), [str(each.message) for each in caught]

    assert scored(line) == scored(f" {line}")  # a space sends it the longer way


def test_a_line_that_proves_invalid_late_leaves_the_next_its_own_verdict(folder):
    world = json.dumps({"objects": [SQUARE]})
    (folder / "pairs.jsonl").write_text(
        f'{{"caption": "a square", "world": {world}, "id": {"9" * 5000}}}\n'
        f'{{"caption": "a cross", "world": {world}}}\n'
    )
    assert [row["verdict"] for row in pyshape.score("pairs.jsonl")] == ["invalid", "false"]


@pytest.mark.parametrize(
    "use",
    [
        hash,
        repr,
        copy.copy,
        copy.deepcopy,
        lambda world: pickle.loads(pickle.dumps(world)),
        lambda world: dataclasses.replace(world, background="white"),
        lambda world: (world.size, world.objects, world.to_dict(), hasattr(world, "shapes")),
    ],
)
def test_a_packed_world_is_like_any_other(use):
    packed = pyshape.world_from_dict({"objects": [SQUARE]})
    assert use(packed) == use(pyshape.World([pyshape.Object(**SQUARE)]))


def test_a_world_keeps_the_very_vocabulary_that_it_was_read_with(folder):
    (folder / "words.toml").write_text("[colors]\nochre = { rgb = [0.8, 0.5, 0.1] }\n")
    for _ in range(2):
        vocabulary = pyshape.load_vocabulary("words.toml")
        data = {"objects": [SQUARE | {"color": "ochre"}]}
        world = pyshape.world_from_dict(data, vocabulary=vocabulary)
        assert world.vocabulary is vocabulary
        assert world.objects[0].color == "ochre"
