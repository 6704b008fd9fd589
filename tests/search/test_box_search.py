"""Generating, flipping and proving with boxes and towers."""

from itertools import combinations

import numpy as np
import pytest

import pyshape
from pyshape import Box, Impossible, InputError, Object, World
from pyshape.domains.boxes.sampling import draw_counts, draw_scenes
from pyshape.domains.shapes.batch import to_worlds
from pyshape.domains.shapes.layout.sampling import Palette
from pyshape.domains.shapes.measuring.ruler import Ruler
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.evaluation.arguments import semantics_of
from pyshape.search.query import Requirement
from pyshape.search.shapes.proof import WorldProver, relaxation
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline, solve

pytestmark = pytest.mark.thorough

PALETTE = Palette.of(BUILT_IN, ["circle", "square", "triangle"], ["black", "blue", "yellow"])
NEARLY = 1e-5


def contents(world):
    def holds(box, item):
        across = abs(item.x - box.x) + item.width / 2 <= box.width / 2 + NEARLY
        return across and abs(item.y - box.y) + item.height / 2 <= box.height / 2 + NEARLY

    return [[item for item in world.objects if holds(box, item)] for box in world.boxes]


def assert_tidy(world):
    assert sum(map(len, contents(world))) == len(world.objects)
    for a, b in combinations(world.objects, 2):
        assert (
            abs(a.x - b.x) > (a.width + b.width) / 2 or abs(a.y - b.y) > (a.height + b.height) / 2
        )


def assert_standing(world):
    assert_tidy(world)
    for box, blocks in zip(world.boxes, contents(world), strict=True):
        surface = box.y + box.height / 2
        for block in sorted(blocks, key=lambda block: -block.y):
            assert (block.shape, block.x) == ("square", pytest.approx(box.x))
            assert -NEARLY <= surface - block.y - block.height / 2 <= 0.01 * box.height + NEARLY
            surface = block.y - block.height / 2


def towers(*piles):
    boxes = [Box(0.2 + 0.3 * number, 0.5, 0.25, 0.25) for number in range(len(piles))]
    blocks = [
        Object("square", color, box.x, 0.6 - 0.0525 * rank, 0.05, 0.05)
        for box, pile in zip(boxes, piles, strict=True)
        for rank, color in enumerate(pile.split())
    ]
    return World(blocks, "gray", boxes=boxes)


@pytest.mark.parametrize("boxes", range(1, 7))
def test_sampled_scenes_have_the_counts_asked_for(boxes):
    rng = np.random.default_rng(boxes)
    for layout, check in (("boxes", assert_tidy), ("towers", assert_standing)):
        counts = draw_counts(rng, layout, np.full(10, 3 * boxes), boxes)
        assert counts.min() >= 1
        worlds = to_worlds(draw_scenes(rng, PALETTE, layout, counts), BUILT_IN)
        for world, wanted in zip(worlds, counts.tolist(), strict=True):
            check(world)
            assert list(map(len, contents(world))) == wanted


@pytest.mark.parametrize("verdict", ["true", "false"])
@pytest.mark.parametrize(
    ("caption", "check"),
    [
        ("each box contains exactly four black circles", assert_tidy),
        ("there is a box x such that exactly five shapes inside x are red", assert_tidy),
        ("each tower contains exactly four yellow blocks", assert_standing),
    ],
)
def test_captions_about_boxes_get_three_of_them(caption, check, verdict):
    (world,) = pyshape.generate(**{verdict: caption})
    check(world)
    assert pyshape.evaluate(caption, world) == verdict
    assert (len(world.boxes), world.background) == (3, "gray")
    assert all(contents(world))
    assert {(item.rotation, item.shade) for item in world.objects} == {(0, 0)}


def test_options_hold_and_a_seed_fixes_the_scenes():
    options = {"layout": "boxes", "boxes": 2, "objects": 5, "colors": ["red", "cyan"], "n": 4}
    worlds = pyshape.generate("a circle is touching a corner", **options)
    assert worlds == pyshape.generate("a circle is touching a corner", **options)
    assert {(len(world.boxes), len(world.objects)) for world in worlds} == {(2, 5)}
    assert {item.color for world in worlds for item in world.objects} == {"red", "cyan"}


@pytest.mark.parametrize(
    ("caption", "boxes"), [("there is no box", 0), ("there are exactly two boxes", 2)]
)
def test_the_number_of_boxes_gives_way(caption, boxes):
    (world,) = pyshape.generate(caption, objects=4)
    assert len(world.boxes) == boxes


def test_only_the_default_number_of_objects_is_outgrown():
    assert len(pyshape.generate("there are exactly eleven shapes", boxes=3)[0].objects) == 11
    with pytest.raises(Impossible, match=r"13 objects and boxes(.|\n)*--objects 3-10"):
        pyshape.generate("there are exactly eleven shapes", boxes=3, objects=(3, 10))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"layout": "heaps"}, "layout"),
        ({"boxes": 7}, "boxes"),
        ({"layout": "towers", "shapes": "circle"}, "made of squares"),
        ({"layout": "towers", "boxes": 2, "objects": 9}, "at most 8 fit"),
        ({"true": "there is a box", "given": [{"shape": "circle"}]}, "--given"),
        ({"layout": "boxes", "given": towers("blue")}, "--given"),
        ({"given": towers("blue")}, "boxes"),
    ],
)
def test_generate_refuses(options, message):
    with pytest.raises(InputError, match=message):
        pyshape.generate(**options)


def test_what_cannot_take_boxes_says_so():
    for search in (pyshape.enumerate_worlds, pyshape.count_worlds):
        with pytest.raises(InputError, match="cannot take boxes"):
            search("there is a tower")
    with pytest.raises(InputError, match="flip cannot add boxes"):
        pyshape.flip("there is a box", World([]))


def test_blocks_that_fall_are_moves():
    world = towers("blue yellow black", "yellow")
    result = pyshape.flip("there is a blue block", world, edits=["remove", "move"])
    assert_standing(result.world)
    assert [(e.kind, e.object) for e in result.edits] == [("remove", 0), ("move", 1), ("move", 2)]
    assert not result.minimal


def test_no_block_falls_without_moves():
    world = towers("blue yellow black", "yellow")
    result = pyshape.flip("there is a blue block", world, edits=["remove"])
    assert [(edit.kind, edit.object) for edit in result.edits] == [("remove", n) for n in range(3)]


def test_one_edit_is_minimal():
    world = towers("blue yellow", "yellow")
    result = pyshape.flip("a blue block is stacked on a yellow block", world, edits=["add"])
    assert_standing(result.world)
    assert (len(result.edits), result.minimal, result.world.boxes) == (1, True, world.boxes)


def test_a_flip_keeps_objects_in_their_boxes_and_undoes_what_is_not_needed():
    caption = "each box contains a red circle"
    (world,) = pyshape.generate(layout="boxes", objects=6, shapes="circle")
    result = pyshape.flip(caption, world)
    assert_tidy(result.world)
    assert pyshape.evaluate(caption, result.world) == "true"
    assert len(result.edits) == 3


def test_proofs_and_counterexamples_have_boxes():
    proof = pyshape.entails("there is a tower", "a box contains a block", max_objects=5)
    assert proof.answer == "yes"
    assert "5 objects and boxes" in proof.reason
    reply = pyshape.entails("a box contains a block", "there is a tower", max_objects=5)
    assert reply.answer == "no"
    assert pyshape.evaluate("there is a tower", reply.world) == "false"
    assert reply.world.size == 2


def test_no_proof_denies_the_verdicts_of_a_scene():
    texts = ["each box contains a shape on the left", "a tower contains a blue block at the top"]
    texts += ["a shape on the left is to the right of a shape on the right", "all shapes are black"]
    texts += ["a box is fuller than a box", "most shapes are touching a wall"]
    captions, rng = list(map(pyshape.parse, texts)), np.random.default_rng(1)
    query = WorldQuery.of(semantics_of(None, None, None), objects=7).with_boxes()
    for layout in ("boxes", "towers"):
        counts = draw_counts(rng, layout, np.full(2, 5), 2)
        for world in to_worlds(draw_scenes(rng, PALETTE, layout, counts), BUILT_IN):
            met = query.requiring(Requirement(c, (pyshape.evaluate(c, world),)) for c in captions)
            assert WorldProver(met).refutes(10**6, Deadline(600)) is False


@pytest.mark.parametrize("reading", ["strict", "everyday"])
def test_every_scene_is_a_model_of_the_relaxation(reading):
    """So no proof can rule one out, whatever its captions."""
    places = ["on the left", "at the top", "in the right half", "touching a wall", "cut off"]
    places += ["touching the left wall", "touching a corner", "near an edge", "large", "dark"]
    relations = ["to the left of", "above", "bigger than", "darker than", "behind", "inside"]
    relations += ["touching", "near", "far from", "level with", "the same size as", "next to"]
    relations += ["stacked on", "fuller than", "as full as", "overlapping", "in a column with"]
    texts = [f"a shape is {place}" for place in places]
    texts += [f"a shape is {relation} a box" for relation in relations]
    texts += ["a tower is between a box and a box", "a shape is closer to the box than a circle"]
    slots, verdicts = 8, tuple(pyshape.Verdict)
    query = WorldQuery.of(semantics_of(None, None, reading), objects=(0, slots)).with_boxes()
    query = query.requiring(Requirement(pyshape.parse(text), verdicts) for text in texts)
    control = query.facts.ground(relaxation(query, slots) + "{ required(0) }.")
    literals = {str(atom.symbol): atom.literal for atom in control.symbolic_atoms}
    rng = np.random.default_rng(0)
    for layout, boxes in (("boxes", 2), ("boxes", 4), ("towers", 3)):
        counts = draw_counts(rng, layout, np.full(12, slots - boxes), boxes, least=0)
        batch = draw_scenes(rng, PALETTE, layout, counts)
        batch["x"][::3, 0], batch["y"][::3, 0] = rng.random((2, 4))  # perhaps in no box
        batch["shade"][:, :3] = rng.uniform(-0.5, 0.5, (len(batch), 3))
        ruler, assumptions = Ruler(batch, query.semantics.vocabulary, query.semantics.margins), []
        for measured in (*query.semantics.labels(), *query.facts.comparisons()):
            holds = measured.holds(ruler)
            for at in np.ndindex(holds.shape[:-1]):
                if literal := literals.get(measured.atom.format(*at)):
                    assumptions.append(np.where(holds[at], literal, -literal))
                else:
                    assert not holds[at].any()
        for scene in np.transpose(assumptions).tolist():
            assert solve(control, scene, 10**6, Deadline(600)).model is not None
