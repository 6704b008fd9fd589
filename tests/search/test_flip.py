"""Flips: the verdict turns, the edits are those listed, and "minimal" is true."""

from itertools import product

import plain
import pytest
from msgspec.structs import replace
from random_captions import random_captions
from support import ROOT, cli, json_rows

import pyshape
from pyshape.engine import deadline
from pyshape.search.shapes.editor import Editor

PATH = ROOT / "examples" / "world.json"
(WORLD,) = pyshape.load_worlds(PATH)


@pytest.fixture
def batch_clock(monkeypatch):
    """A second passes with each batch of trials, however fast the machine is."""
    batches, best = [], Editor.best
    monkeypatch.setattr(deadline, "monotonic", lambda: len(batches))
    monkeypatch.setattr(Editor, "best", lambda *given: batches.append(1) or best(*given))


def assert_is_a_flip(caption, world, result):
    caption = pyshape.parse(str(caption))
    assert plain.truth(caption, result.world) == -plain.truth(caption, world)
    assert plain.violations(result.world) == []
    kept, placed = dict(enumerate(map(pyshape.Object.to_dict, world.objects))), {}
    for edit in result.edits:
        if edit.kind == "add":
            placed[edit.object] = edit.after
        elif edit.kind == "remove":
            del kept[edit.object]
        else:
            assert edit.before.items() <= (kept[edit.object] | {"z": edit.object}).items()
            kept[edit.object] |= edit.after
    placed |= {fields.pop("z"): fields for fields in kept.values() if "z" in fields}
    rest = (fields for fields in kept.values() if fields not in placed.values())
    edited = [placed.get(i) or next(rest) for i in range(len(result.world.objects))]
    assert edited == [item.to_dict() for item in result.world.objects]
    assert next(rest, None) is None


@pytest.mark.parametrize(
    ("kind", "caption", "edits"),
    [
        ("move", "a red square is to the left of a circle", 1),
        ("recolor", "at least three shapes are red", 2),
        ("reshape", "there is a cross", 1),
        ("resize", "a blue circle is bigger than a yellow circle", 1),
        ("remove", "there is a circle", 2),
        ("add", "there are at least four circles", 2),
    ],
)
def test_each_kind_of_edit(kind, caption, edits):
    result = pyshape.flip(caption, WORLD, edits=[kind])
    assert_is_a_flip(caption, WORLD, result)
    assert [edit.kind for edit in result.edits] == [kind] * edits
    assert result.minimal


@pytest.mark.parametrize(
    ("kind", "relation", "x"), [("reorder", "behind", 0.52), ("reshade", "darker than", 0.8)]
)
def test_depth_and_shade(kind, relation, x):
    square = pyshape.Object("square", "red", 0.35, 0.5, 0.2, shade=-0.3)
    world = pyshape.World([square, pyshape.Object("rectangle", "red", x, 0.5, 0.2, 0.2, 0, 0.3)])
    caption = f"a square is {relation} a rectangle"
    assert_is_a_flip(caption, world, pyshape.flip(caption, world, edits=[kind]))


def test_an_old_breach_may_stay():
    off_frame = pyshape.Object("cross", "cyan", 1.0, 0.9)
    result = pyshape.flip("there is a square", pyshape.World([*WORLD.objects, off_frame]))
    assert (len(result.edits), plain.violations(result.world)) == (1, [("outside", 4)])


@pytest.mark.slow
def test_random_flips(batch_clock):
    flipped = 0
    for caption in random_captions(14, seed=8, depth=1):
        if plain.truth(caption, WORLD):
            try:
                assert_is_a_flip(caption, WORLD, pyshape.flip(caption, WORLD, time_limit=12))
            except (pyshape.Impossible, pyshape.GaveUp):
                continue
            flipped += 1
        if flipped == 3:
            break
    assert flipped >= 3


def test_minimal_recolourings_equal_brute_force():
    colors = ["red", "blue", "green", "cyan"]
    world = pyshape.World(replace(item, color="red") for item in WORLD.objects)
    for text in [
        "most shapes are blue",
        "a circle is red",
        "more red shapes than blue shapes are round",
    ]:
        caption = pyshape.parse(text)
        fewest = min(
            sum(color != "red" for color in choice)
            for choice in product(colors, repeat=4)
            for items in [(replace(o, color=c) for o, c in zip(world.objects, choice, strict=True))]
            if plain.truth(caption, pyshape.World(items)) == -plain.truth(caption, world)
        )
        result = pyshape.flip(caption, world, edits=["recolor"])
        assert (len(result.edits), result.minimal) == (fewest, True)


def test_the_command(folder):
    (row,) = json_rows(cli("flip", PATH, "there is a square", "--json", "--picture=flip.svg"))
    assert (row["verdict"], row["minimal"], len(row["edits"])) == ("false", True, 1)
    assert (folder / "flip.svg").exists()
    assert cli("flip", PATH, "there is a square", "--edits=move").exit_code == 3
    assert cli("flip", PATH, "there is a square", "--edits=paint").exit_code == 2
    assert cli("flip", PATH, "the circle is blue").exit_code == 2
    assert cli("flip", PATH, "the circle is blue", "--to=true").exit_code == 0


def test_removals_get_their_turn_in_a_large_world(batch_clock):
    """The limit allows too few batches for every single edit."""
    world = pyshape.World(
        pyshape.Object(shape, "red", (i % 8 + 0.5) / 8, (i // 8 + 0.5) / 8, 0.06)
        for i, shape in enumerate(["square"] * 25 + ["circle"] * 30)
    )
    caption = "a square is above a circle"
    result = pyshape.flip(caption, world, time_limit=3)
    assert_is_a_flip(caption, world, result)
    assert {edit.kind for edit in result.edits} == {"remove"}
