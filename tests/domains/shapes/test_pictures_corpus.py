"""The published pictures, and SVG that models wrote, are read at the rates that the docs give."""

import gzip
import json
from collections import Counter

import pytest

import pyshape


def rows_of(path):
    with gzip.open(path) as file:
        return list(map(json.loads, file))


@pytest.mark.slow
def test_statements_about_svg_and_rewards(corpus):
    drawings = rows_of(corpus / "pictures" / "svg.jsonl.gz")
    worlds = [pyshape.world_from_dict(each["svg"]) for each in drawings]
    rows = [
        {"caption": said["text"], "label": said["label"], "world": world}
        for each, world in zip(drawings, worlds, strict=True)
        for said in each["statements"]
    ]
    assert sum(row["differs"] for row in pyshape.score(rows)) <= 0.03 * len(rows)
    bad = [each for each in drawings if not each["follows"]]
    assert (
        max(pyshape.reward({"task": "draw", "caption": e["prompt"]}, e["svg"]) for e in bad) < 0.65
    )


def test_shapeworlds_pictures(corpus):
    folder, missed, total = corpus / "pictures" / "shapeworld", 0, 0
    for row in rows_of(folder / "worlds.jsonl.gz"):
        name = next(value for value in row.values() if str(value).endswith(".png"))
        worlds = pyshape.world_from_dict(row["world"]), *pyshape.load_worlds(folder / name)
        true, seen = (Counter((o.color, o.shape) for o in world.objects) for world in worlds)
        missed, total = missed + (true - seen).total(), total + true.total()
    assert missed <= 0.04 * total
