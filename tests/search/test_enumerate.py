"""Listing and counting, against brute force."""

from collections import Counter
from itertools import product

import plain
import pytest
from random_captions import random_captions
from support import VALUES, cli, json_rows

import pyshape

TWO = {"shapes": ("square", "circle"), "colors": ("red", "blue")}
DOMAINS = {
    "labels": {"grid": (2, 2), "objects": (0, 3), **TWO},
    "row": {"grid": (5, 1), "objects": (3, 4), **TWO, "colors": ("red",), "sizes": (0.3,)},
    "sizes": {"grid": (1, 3), "objects": (1, 3), **TWO, "colors": ("red",), "sizes": (0.2, 0.6)},
    "shades": {"grid": (2, 1), "objects": (0, 2), **TWO, "shades": (-0.3, 0, 0.2)},
    "unnamed": {"grid": (2, 1), "shapes": ("square", "cross", "ellipse"), "colors": plain.COLORS},
}


def every_world(grid, shapes, colors, objects=(0, 3), sizes=(0.15,), shades=(0,)):
    columns, rows = grid
    cells = [((c + 0.5) / columns, (r + 0.5) / rows) for r in range(rows) for c in range(columns)]
    kinds = list(product(shapes, colors, sizes, shades))
    options = [
        [None, *(pyshape.Object(s, c, x, y, width=w, shade=d) for s, c, w, d in kinds)]
        for x, y in cells
    ]
    chosen = ([item for item in choice if item] for choice in product(*options))
    return [pyshape.World(items) for items in chosen if objects[0] <= len(items) <= objects[1]]


@pytest.mark.parametrize(("seed", "name"), list(enumerate(DOMAINS)))
def test_counts_and_lists_equal_brute_force(seed, name):
    domain = DOMAINS[name]
    worlds = every_world(**domain)
    assert pyshape.count_worlds(**domain) == len(worlds)
    for caption in random_captions(2, seed, **TWO):
        truths = {world: plain.truth(caption, world) for world in worlds}
        counts = {n: pyshape.count_worlds(**{v: caption}, **domain) for v, n in VALUES.items()}
        assert Counter(counts) == Counter(truths.values()), str(caption)
        listed = Counter(pyshape.enumerate_worlds(caption, **domain))
        assert listed == Counter(w for w in worlds if truths[w] == 1), str(caption)


LOOKS = {"shapes": ("square", "cross", "ellipse"), "colors": ("red", "magenta")}
WIDE_DOMAINS = {
    "labels": {"grid": (3, 1), **LOOKS},
    "places": {"grid": (3, 3), "shapes": ("square",), "colors": ("red",), "sizes": (0.35,)},
    "looks": {"grid": (1, 2), **LOOKS, "sizes": (0.1, 0.8), "shades": (-0.3, 0.6)},
}


def assert_as_brute_force(caption, domain, worlds, reading):
    truths = pyshape.evaluate_all(caption, worlds, reading=reading)[0].tolist()
    for verdict, truth in VALUES.items():
        count = pyshape.count_worlds(**{verdict: caption}, **domain, reading=reading)
        assert count == truths.count(truth), (verdict, caption)
    listed = Counter(pyshape.enumerate_worlds(caption, **domain, reading=reading))
    assert listed == Counter(w for w, t in zip(worlds, truths, strict=True) if t == 1), caption


def is_refused(node):
    hidden = [pyshape.logic.Property(name) for name in ("hidden", "mostly_hidden")]
    return isinstance(node, pyshape.logic.Background) or node in hidden


@pytest.mark.parametrize("reading", ["strict", "everyday"])
@pytest.mark.parametrize(("seed", "name"), list(enumerate(WIDE_DOMAINS)))
@pytest.mark.slow
def test_every_construct_counts_as_by_brute_force(seed, name, reading):
    domain = WIDE_DOMAINS[name]
    worlds = every_world(**domain)
    for caption in random_captions(2, seed + len(reading), depth=1, wide=True, **LOOKS):
        if not any(map(is_refused, caption.root.walk())):
            assert_as_brute_force(caption, domain, worlds, reading)


@pytest.mark.parametrize(
    "caption",
    [
        "a shape is horizontal",
        "a shape is upright",
        "there is a plus",
        "a shape is pink",
        "a small shape is dark",
        "a shape is darker than a shape",
        "a shape covers a shape",
        "a shape is the same size as a shape",
        "there are two different colors",
        "there are two different shapes",
    ],
)
@pytest.mark.slow
def test_labels_that_no_word_names_still_count_apart(caption):
    domain = WIDE_DOMAINS["looks"]
    assert_as_brute_force(caption, domain, every_world(**domain), "everyday")


def test_a_caption_about_the_background_brings_others_into_the_domain():
    caption, domain = "the background is red or there is a square", {"grid": (1, 1), "objects": 1}
    domain |= {"shapes": ("square", "circle"), "colors": "blue"}
    worlds = pyshape.enumerate_worlds(caption, **domain)
    found = sorted((world.background, world.objects[0].shape) for world in worlds)
    assert found == [("black", "square"), ("red", "circle"), ("red", "square")]
    assert pyshape.count_worlds(caption, **domain) == 3
    assert pyshape.count_worlds(false=caption, **domain) == 1


def test_the_command_lists_limits_and_draws(folder):
    arguments = ["enumerate", "a square is above a circle", "--grid=2x2", "--objects=2", "--json"]
    assert json_rows(cli(*arguments, "--colors=red", "--count")) == [{"count": 2}]
    assert len(json_rows(cli(*arguments, "--limit=3", "--picture=sheet.png"))) == 3
    assert (folder / "sheet.png").exists()


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--grid=1000x1000", "1,000,000 cells and 2.93e+22 worlds"),
        ("--grid=3", "COLSxROWS"),
        ("--grid=0x3", "grid"),
        ("--sizes=big", "--sizes"),
        ("--sizes=nan", "width"),
        ("--shades=2", "shade"),
        ("--limit=-1", "limit"),
    ],
)
def test_bad_domains_are_refused(option, message):
    result = cli("enumerate", "a square is above a circle", option)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_sizes_must_be_a_list():
    with pytest.raises(pyshape.InputError, match="list of numbers"):
        pyshape.count_worlds(sizes=0.2)


def test_more_objects_than_cells_leave_no_world():
    assert pyshape.count_worlds(grid=(1, 2), objects=3) == 0
