"""The measurements behind the everyday reading: their geometry, and what proofs assume of them."""

from dataclasses import fields
from itertools import pairwise

import numpy as np
import pytest
import shapely

from pyshape import InputError, Object, World, load_vocabulary
from pyshape.domains.shapes.batch import present, to_batch
from pyshape.domains.shapes.geometry.extents import bounds
from pyshape.domains.shapes.geometry.gaps import pair_gaps
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.layout.sampling import Palette, draw_worlds
from pyshape.domains.shapes.margins import Margins
from pyshape.domains.shapes.measuring.looks import TESTS
from pyshape.domains.shapes.measuring.ruler import Ruler
from pyshape.domains.shapes.words import BUILT_IN

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

OWN_WORDS = """
[colors]
navy = "#000080"
blush = "#ffc0cb"
lilac = "#8a2be2"
[shapes.hook]
points = [[0, 0], [5, 0], [5, 1], [1, 1], [1, 4], [5, 4], [5, 5], [0, 5]]
[shapes.nut]
points = [[0.5, 0], [1, 0], [1.5, 0], [2, 0.87], [1.5, 1.73], [0.5, 1.73], [0, 0.87]]
"""
SLOTS = 6
NAMES = [field.name for field in fields(Margins)]
MARGINS = [
    Margins(),
    Margins(**dict.fromkeys(NAMES, 0)),
    Margins(**dict.fromkeys(NAMES, 2)),
    Margins(tilt=45, slant=45, bend=90, small=0.3, large=0.1, beside=2, near=0.5, far=0.2),
    Margins(contact=0.2, beside=0.1, near=0.05, cover=0.5, slack=1, doubt=1),
]


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    path = tmp_path_factory.mktemp("looks") / "words.toml"
    path.write_text(OWN_WORDS, encoding="utf-8")
    return load_vocabulary(path)


def random_batch(vocabulary, seed, worlds=400):
    """Some slots are empty, and a third of the worlds have round numbers, so that many tie."""
    rng = np.random.default_rng(seed)
    palette = Palette.of(vocabulary, vocabulary.values["shape"], vocabulary.values["color"])
    batch = draw_worlds(rng.integers(SLOTS + 3, size=worlds).clip(0, SLOTS), SLOTS, palette, rng)
    scale = rng.choice([0.3, 1, 1, 2.5], batch.shape)
    batch["width"] *= scale
    batch["height"] *= scale * rng.choice([1, 1, 1, 1.7], batch.shape)
    for name, step in {"x": 0.1, "y": 0.1, "width": 0.05, "height": 0.05, "rotation": 45}.items():
        batch[name][::3] = np.ceil(batch[name][::3] / step) * step
    batch["shade"][::3] = batch["shade"][::3].round(1)
    batch["outlined"][1::4] += rng.integers(2, size=batch[1::4].shape)
    return batch


def measured(batch, vocabulary, margins):
    """For each test, [surely or roughly, object, ..., world]."""
    ruler = Ruler(batch, vocabulary, margins)
    return {name: np.array(test.grades(ruler)) for name, test in TESTS.items()}


@pytest.fixture(scope="module", params=MARGINS, ids=range(len(MARGINS)))
def looks(request, own):
    return measured(random_batch(own, 0), own, request.param)


def polygons(batch, vocabulary):
    found = np.full(batch.shape, None)
    corners = outlines_of(vocabulary).corners(batch[present(batch)])
    found[present(batch)] = [shapely.Polygon(points) for points in corners]
    return found.T


def grade(name, *objects, vocabulary=BUILT_IN):
    batch = to_batch([World(objects, vocabulary=vocabulary)], vocabulary)
    ruler = Ruler(batch, vocabulary, Margins())
    surely, roughly = (holds[(*range(len(objects)), 0)] for holds in TESTS[name].grades(ruler))
    return "yes" if surely else "open" if roughly else "no"


def test_gaps_match_shapely(own):
    batch = random_batch(own, 1, 200)
    shapes, (first, second) = polygons(batch, own), np.triu_indices(SLOTS, 1)
    exact = shapely.distance(shapes[first], shapes[second])
    assert (exact == 0).sum() > 100
    for low, high in ((0, 2), (0.01, 0.015), (0.1, 0.2)):
        gaps = pair_gaps(batch, np.array(low), np.array(high), own)
        np.testing.assert_allclose(gaps.clip(low, high), exact.clip(low, high), atol=1e-3)


def test_bounds_match_shapely(own):
    batch = random_batch(own, 2, 100)
    exact = np.moveaxis(shapely.bounds(polygons(batch, own)), -1, 0)[[0, 2, 1, 3]]
    np.testing.assert_allclose(bounds(batch.T, outlines_of(own)), exact, atol=1e-4)


def test_inside_matches_shapely(own):
    batch = random_batch(own, 3)
    shapes, (surely, roughly) = polygons(batch, own), measured(batch, own, Margins())["inside"]
    within = shapely.contains_properly(shapes[None], shapes[:, None])
    assert within.sum() > 20
    assert surely[within].all()
    e, o, world = np.nonzero(roughly)
    outside = shapely.area(shapely.difference(shapes[e, world], shapes[o, world]))
    assert (outside / shapely.area(shapes[e, world])).max() < 0.101


def test_surely_implies_roughly_and_only_of_objects_that_exist(looks, own):
    exists = present(random_batch(own, 0)).T
    for name, (surely, roughly) in looks.items():
        arity = TESTS[name].arity
        assert surely.shape == (*[SLOTS] * arity, exists.shape[1]), name
        assert not (surely & ~roughly).any(), name
        *objects, world = np.nonzero(roughly)
        assert all(exists[slot, world].all() for slot in objects), name
        assert arity == 1 or (objects[-1] != objects[-2]).all(), name


def test_every_test_holds_somewhere_and_fails_somewhere(own):
    for name, (surely, roughly) in measured(random_batch(own, 0), own, Margins()).items():
        assert surely.any() or name in ("fuller", "as_full"), name  # those need boxes
        assert (roughly & ~surely).mean() < 0.1, name


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (3, 1)])
def test_batches_with_nothing_to_compare(shape):
    batch = random_batch(BUILT_IN, 4)[: shape[0], : shape[1]]
    for name, grades in measured(batch, BUILT_IN, Margins()).items():
        assert grades.shape == (2, *[shape[1]] * TESTS[name].arity, shape[0])


def test_a_test_depends_only_on_its_fields(own):
    batch = draw_worlds(
        np.full(100, 4),
        4,
        Palette.of(own, own.values["shape"], own.values["color"]),
        np.random.default_rng(5),
    )
    before = measured(batch, own, Margins())
    for field in batch.dtype.names:
        changed = batch.copy()
        changed[field] = batch[field][::-1]
        for name, after in measured(changed, own, Margins()).items():
            assert field in TESTS[name].fields or (after == before[name]).all(), (name, field)


def test_a_test_depends_only_on_its_own_objects(own):
    batch, kept = random_batch(own, 6), [4, 0, 2]
    whole = measured(batch, own, Margins())
    for name, part in measured(batch[:, kept], own, Margins()).items():
        chosen = whole[name][:, *np.ix_(*[kept] * TESTS[name].arity)]
        assert "z" in TESTS[name].fields or (part == chosen).all(), name


@pytest.mark.parametrize("name", ["rightward", "lower", "larger", "lighter", "later"])
def test_leads_are_strict_orders(looks, name):
    for holds in looks[name]:
        assert not (holds & holds.swapaxes(0, 1)).any()
        assert not ((holds[:, :, None] & holds[None]).any(axis=1) & ~holds).any()


def test_symmetric_tests(looks):
    pairs = "touching overlapping next_to nearby far level in_column same_size between"
    for name in pairs.split():
        assert (looks[name] == looks[name].swapaxes(-2, -3)).all(), name


def test_each_closeness_implies_the_next(looks):
    for closer, wider in pairwise(["inside", "overlapping", "touching", "next_to", "nearby"]):
        assert not (looks[closer] & ~looks[wider]).any(), closer


def test_opposites_exclude_each_other(looks):
    opposites = """nearby-far left-right top-bottom left_half-right_half top_half-bottom_half
        small-large dark-light dark-bright tilted-upright horizontal-vertical"""
    for one, other in (pair.split("-") for pair in opposites.split()):
        assert not (looks[one] & looks[other][::-1]).any(), one
    for even, lead in ("level", "lower"), ("in_column", "rightward"), ("same_size", "larger"):
        assert not (looks[even][0] & looks[lead][0]).any(), even


def test_clear_gaps_and_sizes_get_the_obvious_verdict():
    palette = Palette.of(BUILT_IN, BUILT_IN.values["shape"], BUILT_IN.values["color"])
    batch = draw_worlds(np.full(2000, 2), 2, palette, np.random.default_rng(7))
    found, shapes = measured(batch, BUILT_IN, Margins()), polygons(batch, BUILT_IN)
    left, top, right, bottom = np.moveaxis(shapely.bounds(shapes), -1, 0)
    areas = shapely.area(shapes)
    clear = {"rightward": left[0] > right[1], "lower": top[0] > bottom[1]}
    for name, chosen in (clear | {"larger": areas[0] > 1.3 * areas[1]}).items():
        assert chosen.sum() > 500
        assert found[name][0, 0, 1, chosen].all()
        assert not found[name][1, 1, 0, chosen].any()


def test_a_small_circle_on_a_large_square():
    circle = Object("circle", "red", 0.52, 0.5, 0.05)
    square = Object("square", "blue", 0.5, 0.5, 0.4)
    assert grade("inside", circle, square) == grade("overlapping", circle, square) == "yes"
    assert grade("inside", square, circle) == "no"


@pytest.mark.parametrize(
    ("name", "x", "expected"),
    [
        ("overlapping", 0.39, "yes"),
        ("overlapping", 0.4, "no"),
        ("touching", 0.41, "yes"),
        ("touching", 0.415, "open"),
        ("touching", 0.42, "no"),
        ("next_to", 0.49, "yes"),
        ("far", 0.575, "yes"),
        ("rightward", 0.35, "yes"),
        ("rightward", 0.34, "open"),
        ("rightward", 0.325, "no"),
        ("in_column", 0.34, "yes"),
        ("in_column", 0.35, "open"),
    ],
)
def test_round_numbers_at_the_margins(name, x, expected):
    one, other = (Object("square", "red", place, 0.5, 0.1) for place in (x, 0.3))
    assert grade(name, one, other) == expected


@pytest.mark.parametrize(
    ("shape", "rotation", "upright", "tilted"),
    [
        ("circle", 33, "yes", "no"),
        ("square", 270, "yes", "no"),
        ("square", -5, "open", "open"),
        ("cross", 186, "no", "yes"),
        ("triangle", 120, "yes", "no"),
        ("triangle", 180, "no", "open"),
        ("triangle", 90, "no", "yes"),
        ("pentagon", 144, "yes", "no"),
        ("semicircle", 0, "yes", "no"),
        ("semicircle", 180, "no", "open"),
        ("ellipse", 90, "yes", "no"),
        ("rectangle", 0, "open", "no"),
        ("rectangle", 30, "no", "yes"),
        ("nut", 60, "yes", "no"),
        ("hook", 60, "no", "yes"),
    ],
)
def test_poses(own, shape, rotation, upright, tilted):
    item = Object(shape, "red", 0.5, 0.5, rotation=rotation)
    assert [grade(name, item, vocabulary=own) for name in ("upright", "tilted")] == [
        upright,
        tilted,
    ]


def test_the_long_axis_may_be_the_height():
    tall = Object("rectangle", "red", 0.5, 0.5, 0.1, 0.3)
    assert [grade(name, tall) for name in ("vertical", "upright")] == ["yes", "yes"]
    assert grade("horizontal", tall) == grade("vertical", Object("square", "red", 0.5, 0.5)) == "no"


@pytest.mark.parametrize(
    ("color", "shade", "expected"),
    [
        ("red", 0, "bright"),
        ("red", -0.2, "dark"),
        ("red", 0.6, "light pink"),
        ("magenta", 0.3, "light bright pink"),
        ("magenta", -0.3, "dark purple"),
        ("cyan", 0, "bright turquoise"),
        ("cyan", -0.3, "dark teal"),
        ("yellow", -0.3, "dark olive"),
        ("gray", 0, ""),
        ("navy", 0, "dark"),
        ("blush", 0, "light pink"),
        ("lilac", 0, "bright purple"),
    ],
)
def test_words_for_the_drawn_color(own, color, shade, expected):
    item = Object("square", color, 0.5, 0.5, shade=shade)
    names = ["dark", "light", "bright", "pink", "purple", "teal", "turquoise", "olive"]
    assert [n for n in names if grade(n, item, vocabulary=own) == "yes"] == expected.split()


@pytest.mark.parametrize("color", ["red", "green", "blue", "yellow", "magenta", "cyan", "gray"])
def test_lighter_follows_the_shade(color):
    for shades in pairwise([0.4, 0.2, 0, -0.2, -0.4]):
        assert grade("lighter", *(Object("square", color, 0, 0, shade=s) for s in shades)) == "yes"


@pytest.mark.parametrize(
    ("name", "places", "expected"),
    [
        ("between", [(0.5, 0.55), (0.2, 0.5), (0.8, 0.5)], "yes"),
        ("between", [(0.5, 0.9), (0.2, 0.5), (0.8, 0.5)], "no"),
        ("between", [(0.9, 0.5), (0.2, 0.5), (0.8, 0.5)], "no"),
        ("remoter", [(0, 0), (0.55, 0), (0, 0.5)], "yes"),
        ("remoter", [(0, 0), (0.54, 0), (0, 0.5)], "open"),
        ("remoter", [(0, 0), (0.51, 0), (0, 0.5)], "no"),
    ],
)
def test_three_objects(name, places, expected):
    assert grade(name, *(Object("circle", "red", x, y) for x, y in places)) == expected


def test_each_margin_has_its_range():
    with pytest.raises(InputError, match="the tilt margin must be from 0 to 45, not 46"):
        Margins(tilt=46)
