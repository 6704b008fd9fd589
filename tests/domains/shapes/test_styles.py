"""Styles, measured with shapely and judged by the plain evaluator."""

import colorsys
from itertools import combinations

import numpy as np
import plain
import pytest
import shapely
from plain_geometry import area, outline, violations
from support import cli, json_rows

import pyshape
from pyshape.datasets.config import read_config
from pyshape.datasets.making.rows import Rows
from pyshape.datasets.recipe import Recipe
from pyshape.domains.shapes.batch import to_worlds
from pyshape.domains.shapes.layout.style import CLEAR
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.errors import Impossible, InputError
from pyshape.evaluation.arguments import semantics_of
from pyshape.search.shapes.candidates import Drafts
from pyshape.search.shapes.query import WorldQuery

pytestmark = pytest.mark.thorough

FRAME = shapely.box(0, 0, 1, 1)
GAP = 0.024
HUES = {"red": 0, "yellow": 60, "green": 120, "cyan": 180, "blue": 240, "magenta": 300}


def clear(caption=(), n=6, **settings):
    return pyshape.generate(caption, n=n, style="clear", **settings)


def meeting(world, gap=GAP):
    pairs = combinations(world.objects, 2)
    return [(a, b) for a, b in pairs if outline(a).distance(outline(b)) < gap]


def cut(world):
    return [item for item in world.objects if not FRAME.contains(outline(item))]


def objects_of(worlds):
    return [item for world in worlds for item in world.objects]


def drawn(item):
    rgb = np.array(BUILT_IN.values["color"][item.color].rgb)
    return rgb * (1 - abs(item.shade)) + max(item.shade, 0)


@pytest.mark.parametrize(
    ("caption", "objects"),
    [
        ("there is a circle", 20),
        ("a red square is to the left of a circle", (3, 10)),
        ("exactly seven squares are red", (8, 10)),  # too rare for sampling, so from a pool
        ("a red circle is between a blue square and a green cross", (3, 6)),  # by repair
    ],
)
def test_clear_shapes_are_whole_apart_upright_and_unshaded(caption, objects):
    worlds = clear(caption, objects=objects)
    assert not any(meeting(world) or cut(world) for world in worlds)
    assert {(item.rotation, item.shade) for item in objects_of(worlds)} == {(0, 0)}
    assert all(pyshape.evaluate(caption, world) == "true" for world in worlds)


@pytest.mark.parametrize(
    "caption", ["a square is behind a circle", "a red square is behind a red circle"]
)
def test_only_the_pair_that_the_caption_needs_meets(caption):
    for world in clear(caption, n=4, objects=5):
        assert [(a.shape, b.shape) for a, b in meeting(world)] == [("square", "circle")]
        assert not cut(world) and not violations(world)


def test_a_cut_that_the_caption_needs_is_plain():
    for world in clear("a square is cut off", objects=4):
        (item,) = cut(world)
        assert item.shape == "square" and not FRAME.buffer(0.03).contains(outline(item))


def rows_of(groups, **keys):
    """Labels and worlds of a few groups, which are quicker to make than a dataset's whole block."""
    rows = Rows(Recipe(*read_config({"style": "clear", "objects": [4, 6]} | keys)[:2]), 0)
    wanted = [("train", None)] * groups
    return [
        (example.label, *to_worlds(example.objects[None], BUILT_IN, rows.background))
        for group in rows.task.groups(rows.recipe, np.random.default_rng(0), wanted, series=1)
        for example in group.examples
    ]


def test_the_shapes_of_a_clear_dataset_are_whole_and_apart():
    rows = rows_of(12, constructs=["left", "bigger", "select_darker"])
    assert not any(meeting(world) or cut(world) for _, world in rows)


def test_a_contact_does_not_give_the_label_away():
    rows = rows_of(4, constructs=["touching"])
    found = {(label, len(meeting(world)), len(cut(world))) for label, world in rows}
    assert found == {(0, 2, 0), (1, 2, 0)}  # the pair that is spoken of, and the foils


def test_each_setting_reaches_a_dataset():
    keys = {"rotation": True, "shading": True, "overlap": True, "clipping": True}
    keys |= {"background": "white", "sizes": [0.2, 0.22]}
    worlds = [world for _, world in rows_of(12, constructs=["left"], **keys)]
    items = objects_of(worlds)
    assert {world.background for world in worlds} == {"white"}
    assert all(0.2 <= item.width <= 0.22 for item in items)
    assert any(item.rotation for item in items) and any(item.shade for item in items)
    assert any(map(meeting, worlds)) and any(map(cut, worlds))


def test_drafts_of_different_captions_settle_together():
    query, rng = WorldQuery((), 6, 6, semantics_of(), style=CLEAR), np.random.default_rng(0)
    apart = Drafts.draw(query, np.full(20, 6), rng)
    paired = Drafts.of(query, Drafts.draw(query, np.full(20, 6), rng).batch, ["overlap"])
    paired.plant_overlaps(np.tile([-1, 0, -1, -1, -1, -1], (20, 1)), rng)
    drafts = Drafts.joined([apart, paired], 6)
    assert not drafts.legal().all()
    settled = drafts.settle(rng)
    assert drafts.legal()[settled].all() and settled[:20].all() and settled[20:].sum() > 5
    for row, world in enumerate(to_worlds(drafts.batch, BUILT_IN, "black")):
        assert not settled[row] or meeting(world) == [world.objects[:2]] * (row >= 20)


def test_a_planted_nest_is_the_only_contact():
    query, rng = WorldQuery((), 8, 8, semantics_of(), style=CLEAR), np.random.default_rng(0)
    drafts = Drafts.of(query, Drafts.draw(query, np.full(30, 8), rng).batch, ["inside"])
    drafts.plant_nests(np.tile([-1] * 7 + [6], (30, 1)), rng)
    worlds = to_worlds(drafts.batch[drafts.settle(rng)], BUILT_IN, "black")
    assert all(meeting(world) in ([], [world.objects[6:]]) for world in worlds)
    assert sum(outline(w.objects[6]).contains(outline(w.objects[7])) for w in worlds) > 5


def test_verdicts_hold_at_the_plain_margins_and_at_the_usual_ones():
    caption = pyshape.parse("the leftmost shape is above a circle")
    for world in clear(caption, n=20):
        assert plain.truth(caption, world) == 1
        first, second, *_ = sorted(item.x for item in world.objects)
        assert second - first > 0.13


def test_the_centre_is_plainly_the_centre():
    for world in clear("the circle is in the center"):
        (circle,) = (item for item in world.objects if item.shape == "circle")
        assert max(abs(circle.x - 0.5), abs(circle.y - 0.5)) <= 0.1


def test_a_slight_lead_is_not_false():
    pins = [{"shape": "square", "x": 0.5}, {"shape": "circle"}]
    request = {"given": pins, "objects": 2, "reading": "everyday", "n": 60}
    for world in clear(false="the square is to the left of the circle", **request):
        assert world.objects[1].x <= 0.5


def test_sizes_that_are_compared_are_equal_or_far_apart():
    for world in clear("the biggest square is red", n=20):
        squares = sorted(area(item) for item in world.objects if item.shape == "square")
        assert all(b / a < 1.01 or b / a > 1.9 for a, b in combinations(squares, 2))


@pytest.mark.parametrize("background", ["black", "white", "gray"])
def test_shades_keep_their_names_and_show_on_the_background(background):
    worlds = clear("a square is darker than a circle", n=20, objects=10, background=background)
    assert {world.background for world in worlds} == {background}
    behind = np.array(BUILT_IN.values["color"][background].rgb)
    for item in objects_of(worlds):
        assert np.abs(drawn(item) - behind).max() > 0.28
        if item.color in HUES:
            hue, saturation, value = colorsys.rgb_to_hsv(*drawn(item))
            assert hue * 360 == pytest.approx(HUES[item.color])
            assert value > 0.8 or item.color in ("red", "green", "blue")  # no olive or teal
            assert saturation > 0.85 or item.color != "red"  # no pink
    for a, b in combinations(objects_of(worlds[:4]), 2):
        assert a.color != b.color or a.shade == b.shade or abs(a.shade - b.shade) > 0.25


def test_each_setting_works_alone_on_either_style():
    def facts(**settings):
        worlds = pyshape.generate(n=8, objects=10, **settings)
        return {
            "rotation": any(item.rotation for item in objects_of(worlds)),
            "shading": any(item.shade for item in objects_of(worlds)),
            "overlap": any(map(meeting, worlds)),
            "clipping": any(map(cut, worlds)),
        }

    for name in facts():
        assert [key for key, on in facts(**{name: False}).items() if not on] == [name]
        assert [key for key, on in facts(style="clear", **{name: True}).items() if on] == [name]


@pytest.mark.parametrize("style", ["shapeworld", "clear"])
def test_sizes_bound_every_width(style):
    worlds = pyshape.generate("exactly six squares are red", n=4, style=style, sizes=(0.05, 0.08))
    assert all(0.05 <= item.width <= 0.08 for item in objects_of(worlds))


def test_pinned_fields_stay():
    pin = {"shape": "cross", "rotation": 20, "shade": 0.1, "width": 0.2}
    for world in clear("the biggest square is red", given=[pin]):
        first = world.objects[0]
        assert (first.rotation, first.shade, first.width) == (20, 0.1, 0.2)
        assert not meeting(world) and not cut(world)


def test_objects_in_boxes_keep_clear_of_each_other_and_of_the_walls():
    for world in clear(layout="boxes", objects=9, background="white"):
        side = world.boxes[0].width
        assert world.background == "white" and not meeting(world, 0.049 * side)
        for item in world.objects:
            box = min(world.boxes, key=lambda box: abs(box.x - item.x))
            inner = shapely.Point(box.x, box.y).buffer(0.471 * side, cap_style="square")
            assert inner.contains(outline(item))


@pytest.mark.parametrize(
    ("caption", "setting"),
    [
        ("a square is behind a circle", "overlap"),
        ("a square touches a circle", "overlap"),
        ("a square is cut off", "clipping"),
        ("a square is tilted", "rotation"),
        ("a square is darker than a circle", "shading"),
    ],
)
def test_a_setting_that_is_off_is_named_in_the_proof(caption, setting):
    with pytest.raises(Impossible, match=f"{setting} is turned off"):
        pyshape.generate(caption, objects=3, **{setting: False})
    assert pyshape.generate(false=caption, objects=3, **{setting: False})


def test_a_flip_keeps_the_style():
    caption = "a square is to the left of a circle"
    for world in clear(caption, n=4, objects=8):
        flipped = pyshape.flip(caption, world, edits=["move"], style="clear").world
        assert plain.truth(pyshape.parse(caption), flipped) == -1
        assert not meeting(flipped) and not cut(flipped)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"style": "claer"}, "clear"),
        ({"background": "mauve"}, "background: unknown color"),
        ({"background": (0, 0, 0)}, "background: expected"),
        ({"rotation": "no"}, "rotation: expected true or false"),
        ({"sizes": (0.3, 0.1)}, "sizes: expected"),
        ({"sizes": (10, 20)}, "shares of the picture"),
        ({"sizes": float("nan")}, "sizes: expected"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        pyshape.generate(**settings)


def test_the_command_takes_the_same_settings():
    flags = "--style clear --background White --sizes 0.1-0.2 --rotation --no-shading --json"
    (world,) = clear(n=1, background="white", sizes=(0.1, 0.2), rotation=True, shading=False)
    assert json_rows(cli("generate", *flags.split())) == [world.to_dict()]
    assert cli("generate", "--sizes", "big").exit_code == 2
