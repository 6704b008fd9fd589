"""Clustering: the definition, its invariants, planted groups and bad input."""

import json
from collections import Counter
from math import comb

import numpy as np
import plain_clustering
import pytest
from PIL import Image
from plain_clustering import distances
from support import ROOT, cli, json_rows, world_of

import pyshape
from pyshape.grouping.clustering import cluster

METHODS = ("published", "refined", "thorisson")
LAYOUTS = {
    "random": lambda rng, n: rng.random((n, 2)),
    "tied": lambda rng, n: np.stack(np.divmod(rng.permutation(36)[:n], 6), axis=1) / 10,
    "duplicate": lambda rng, n: rng.random((8, 2))[rng.integers(8, size=n)],
    "clumped": lambda rng, n: rng.random((3, 2))[np.arange(n) % 3] + rng.normal(0, 0.03, (n, 2)),
}


def layouts(kind):
    rng = np.random.default_rng(1)
    return [LAYOUTS[kind](rng, n) for n in [*range(13), *range(2, 8), 20, 21, 31]]


def adjusted_rand_index(first, second):
    def pairs(labels):
        return sum(comb(count, 2) for count in Counter(labels).values())

    chance = pairs(first) * pairs(second) / comb(len(first), 2)
    both = pairs(zip(first, second, strict=True))
    return (both - chance) / ((pairs(first) + pairs(second)) / 2 - chance)


@pytest.mark.parametrize("kind", LAYOUTS)
@pytest.mark.parametrize("method", METHODS)
def test_the_clusters_are_those_of_the_definition(method, kind):
    for matrix in map(distances, layouts(kind)):
        assert cluster(matrix, method=method).groups == plain_clustering.cluster(matrix, method)


@pytest.mark.parametrize("kind", LAYOUTS)
@pytest.mark.parametrize("method", METHODS)
def test_a_partition_unchanged_by_order_rotation_and_scale(method, kind):
    rng = np.random.default_rng(2)
    for points in layouts(kind):
        groups = cluster(distances(points), method=method).groups
        assert sorted(index for group in groups for index in group) == list(range(len(points)))
        order, angle = rng.permutation(len(points)), rng.uniform(0, 7)
        rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        moved = points[order] @ rotation * 10 ** rng.uniform(-12, 12)
        found = cluster(distances(moved), method=method).groups
        assert tuple(sorted(tuple(sorted(order[list(group)])) for group in found)) == groups


def test_the_planted_groups_are_found(corpus):
    scores = []
    for line in (corpus / "planted-groups.jsonl").read_text().splitlines():
        layout = json.loads(line)
        groups = cluster(distances(layout["points"]), method="refined").groups
        labels = {index: group[0] for group in groups for index in group}
        scores.append(adjusted_rand_index([labels[i] for i in sorted(labels)], layout["groups"]))
    assert np.mean(scores) >= 0.95


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[0, 1], [2, 0]], "mirror image"),
        ([[0, 1], [1]], "no gaps"),
        ([[0, 1, 2], [1, 0, 3]], "square"),
        ([[0, None], [None, 0]], "finite"),
        ([[0, -1], [-1, 0]], "at least 0"),
        ([[1, 0.5], [0.5, 1]], "diagonal"),
    ],
)
def test_a_bad_matrix_is_refused(matrix, message):
    with pytest.raises(pyshape.InputError, match=message):
        cluster(matrix)


def test_groups_by_other_dimensions():
    shades = (-0.4, -0.38, -0.35, 0.3, 0.33, 0.35)
    world = world_of(*(("square", "red", 0.5, 0.5, 0.1, 0.1, 0, shade) for shade in shades))
    expected = plain_clustering.cluster(distances([[shade] for shade in shades]), "published")
    assert pyshape.groups(world, dimensions="shade").groups == expected
    assert pyshape.groups(world, dimensions="size").groups == (tuple(range(6)),)
    assert pyshape.groups(world_of()).groups == ()
    for options in ({"dimensions": "weight"}, {"dimensions": []}, {"method": "k-means"}):
        with pytest.raises(pyshape.InputError):
            pyshape.groups(world, **options)


def test_the_command_prints_and_draws_the_groups(folder):
    path = ROOT / "examples" / "groups.json"
    (row,) = json_rows(cli("groups", path, "--json", "--picture", "groups.png"))
    assert row["groups"] == [[0, 1, 2], [3, 4, 5], [6]]
    assert all(a // 3 == b // 3 for a, b in row["links"])
    with Image.open("groups.png") as picture:
        assert picture.tobytes() != pyshape.render(pyshape.load_worlds(path)[0], 256).tobytes()
    assert cli("groups", "-", "--picture", "none.png", stdin='{"objects": []}').exit_code == 0


def test_gaps_go_by_places_alone():
    world = pyshape.World([pyshape.Object("square", "red", x, 0.5) for x in (0.1, 0.3, 0.9)])
    assert pyshape.groups(world, method="gaps").groups == ((0, 1), (2,))
    with pytest.raises(pyshape.InputError, match="x and y alone"):
        pyshape.groups(world, dimensions="size", method="gaps")
