"""Shared areas equal shapely's, also where edges, corners and centres coincide."""

import random

import numpy as np
import plain_geometry as plain
import pytest
import shapely
from msgspec import structs

import pyshape
from pyshape.domains.shapes.arrays import to_array
from pyshape.domains.shapes.geometry.gaps import closer_than
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.geometry.overlap import intersection_areas
from pyshape.domains.shapes.words import BUILT_IN

TURNS = (0, 1e-200, 1e-12, 30, 45, 90, 180, 270, 360, -90)


def on_grid(rng, shape):
    place, size = (0.25, 0.375, 0.5, 0.625, 0.75), (0.125, 0.25, 0.5)
    numbers = map(rng.choice, (place, place, size, size, TURNS))
    return pyshape.Object(shape, "red", *numbers)


def anywhere(rng, shape):
    numbers = [rng.uniform(*ends) for ends in [(0.3, 0.7)] * 2 + [(0.02, 0.5)] * 2 + [(0, 360)]]
    return pyshape.Object(shape, "red", *numbers)


def pairs_of(place, shapes, count):
    rng = random.Random(0)
    return ([place(rng, rng.choice(shapes)) for _ in range(count)] for _ in range(2))


@pytest.mark.parametrize("place", [on_grid, anywhere])
def test_built_in_shapes(place):
    first, second = pairs_of(place, list(plain.SHAPES), 1500)
    arrays = (to_array(objects, BUILT_IN) for objects in (first, second))
    found = intersection_areas(*arrays, outlines_of(BUILT_IN))
    outlines = (list(map(plain.outline, objects)) for objects in (first, second))
    expected = shapely.area(shapely.intersection(*outlines, grid_size=1e-12))
    assert np.abs(found - expected).max() < 3e-5  # curves are polygons to shapely
    assert found[expected == 0].max() < 1e-8
    assert 0.2 < np.mean(expected == 0) < 0.8


@pytest.mark.parametrize("place", [on_grid, anywhere])
def test_users_shapes_with_a_hollow_centre(place, tmp_path):
    (path := tmp_path / "words.toml").write_text(
        "[shapes]\n"
        "cup = { points = [[0, 0], [1, 0], [1, 3], [3, 3], [3, 0], [4, 0], [4, 4], [0, 4]] }\n"
        "dart = { points = [[0, 0], [0.5, 3], [1, 0], [0.5, 4]] }\n"
    )
    vocabulary = pyshape.load_vocabulary(path)
    outlines, shapes = (
        outlines_of(vocabulary),
        ["cup", "dart", "cross", "triangle", "star", "heart"],
    )
    arrays = [to_array(objects, vocabulary) for objects in pairs_of(place, shapes, 1000)]
    polygons = (list(map(shapely.Polygon, outlines.corners(objects))) for objects in arrays)
    expected = shapely.area(shapely.intersection(*polygons, grid_size=1e-12))
    assert np.abs(intersection_areas(*arrays, outlines) - expected).max() < 1e-11


def test_rounding_never_makes_a_tiny_or_thin_object_touch_a_distant_one():
    def tiny_or_thin(rng, shape):
        width, height = (rng.choice([1e-6, 0.001, 0.2, 1]) for _ in range(2))
        return structs.replace(on_grid(rng, shape), width=width, height=height)

    first, second = pairs_of(tiny_or_thin, list(plain.SHAPES), 5000)
    close = closer_than(to_array(first, BUILT_IN), to_array(second, BUILT_IN), 0.01, BUILT_IN)
    gaps = shapely.distance(*(list(map(plain.outline, objects)) for objects in (first, second)))
    assert not close[gaps > 0.012].any()
    assert close[gaps < 0.008].all()
