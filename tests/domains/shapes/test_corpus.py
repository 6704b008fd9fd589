"""Every expected verdict of the reference corpus."""

import gzip
import json
from collections import defaultdict
from itertools import chain

import pytest
from many_worlds import by_facts_together
from support import VALUES, by_explaining

import pyshape


@pytest.fixture(scope="module", params=["published", "generated"])
def rows(request, corpus):
    with gzip.open(corpus / f"{request.param}.jsonl.gz", "rt", encoding="utf-8") as lines:
        found = [
            (
                pyshape.parse(r["caption"]),
                pyshape.world_from_dict(r["world"]),
                VALUES[r["expected"]],
            )
            for r in map(json.loads, lines)
        ]
    assert len(found) >= 3000
    return found


def mistakes(rows, found):
    return [(row[0], value) for row, value in zip(rows, found, strict=True) if row[2] != value]


def test_by_circuits(rows):
    captions, worlds, _ = zip(*rows, strict=True)
    assert mistakes(rows, pyshape.evaluate_pairs(captions, worlds)) == []


@pytest.mark.slow
def test_by_facts(rows):
    by_world = defaultdict(list)
    for row in rows[::5]:  # facts are far slower than circuits
        by_world[row[1]].append(row)
    found = by_facts_together([([row[0] for row in g], world) for world, g in by_world.items()])
    assert mistakes(chain(*by_world.values()), chain(*found)) == []


def test_a_sample_one_at_a_time(rows):
    sample = rows[::400]
    assert mistakes(sample, [by_explaining(c, world) for c, world, _ in sample]) == []


def test_captions_print_and_parse_back(rows):
    assert [caption for caption, _, _ in rows if pyshape.parse(str(caption)) != caption] == []
