"""A dataset's own captions may speak of arrangements that random worlds never have."""

import json

import pytest
from dataset_support import SMALL
from plain_patterns import is_drawn

import pyshape


@pytest.mark.slow
def test_a_grid_has_true_and_false_rows():
    text = "there is a 2 by 2 grid of red circles"
    config = {key: value for key, value in SMALL.items() if key != "constructs"}
    rows = list(pyshape.Dataset(config | {"captions": [text], "objects": [4, 5]}, 4))
    assert sorted(row["label"] for row in rows) == [False, False, True, True]
    grid = pyshape.parse(text).root.clauses[-1]
    for row in rows:
        world = pyshape.world_from_dict(json.loads(row["world"]))
        members = [each for each in world.objects if (each.color, each.shape) == ("red", "circle")]
        assert is_drawn(grid, members) == row["label"]
