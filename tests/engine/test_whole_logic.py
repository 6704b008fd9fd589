"""Every construct and word, in both readings and by every path, against the plain evaluator."""

import numpy as np
import plain
import pytest
from msgspec.structs import replace
from plain_boxes import BOX_LINKS, BOX_NOUNS, WALLS
from plain_looks import DOUBLE_LINKS, LINKS, POSED_SHAPES, TRAITS
from random_captions import COLORS, SHAPES, TangledCaptions, random_captions
from random_cases import BOXED, LOOSE, expected
from random_worlds import random_worlds
from support import VALUES, by_explaining, by_facts, caption_of, plain_clingo, world_of, wrong

import pyshape
from pyshape import Margins, World, logic, parse
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.english.printer import english

pytestmark = pytest.mark.thorough

LABELS = {"shapes": (*SHAPES, "cross"), "colors": (*COLORS, "magenta", "cyan", "yellow")}
CAPTIONS, WORLDS = LOOSE.captions, LOOSE.worlds

both_readings = pytest.mark.parametrize("reading", plain.READINGS)
with_and_without_boxes = pytest.mark.parametrize("cases", [LOOSE, BOXED], ids=["loose", "boxed"])


@both_readings
@pytest.mark.parametrize(("cases", "share"), [(LOOSE, 0.1), (BOXED, 0.05)], ids=["loose", "boxed"])
def test_circuits(cases, share, reading):
    assert min((expected(cases, reading) == value).mean() for value in (1, 0, -1)) > share
    found = pyshape.evaluate_all(cases.captions, cases.worlds, reading=reading)
    assert wrong(cases.captions, found, expected(cases, reading)) == []


@both_readings
@with_and_without_boxes
def test_pairs(cases, reading):
    captions = cases.captions * 2
    rows = np.arange(len(captions)) % len(cases.captions)
    columns = np.random.default_rng(3).integers(len(cases.worlds), size=len(captions))
    found = pyshape.evaluate_pairs(captions, [cases.worlds[c] for c in columns], reading=reading)
    assert wrong(captions, found, expected(cases, reading)[rows, columns]) == []


@both_readings
@with_and_without_boxes
def test_printed_facts_in_plain_clingo(cases, reading):
    columns = [0, 1, 2, -1]
    found = [by_facts(cases.captions, cases.worlds[c], reading=reading) for c in columns]
    assert wrong(cases.captions, np.transpose(found), expected(cases, reading)[:, columns]) == []


@both_readings
@pytest.mark.slow
def test_single_verdicts_which_load_only_the_rules_they_need(reading):
    pairs = zip(CAPTIONS, WORLDS, strict=False)
    found = [by_explaining(c, world, reading=reading) for c, world in pairs]
    assert found == [expected(LOOSE, reading)[i, i % len(WORLDS)] for i in range(len(found))]


@both_readings
def test_truth_maps(reading):
    world = next(w for w in WORLDS if len(w.objects) >= 4 and w.background != "black")
    first, *rest = world.objects
    cells = [(x / 6, y / 6) for y in (1, 3, 5) for x in (1, 3, 5)]
    moved = [World([replace(first, x=x, y=y), *rest], world.background) for x, y in cells]
    captions = [*CAPTIONS[:15], parse(f"the background is {world.background}")]
    found = np.array([pyshape.truth_map(c, world, 0, 3, reading=reading).ravel() for c in captions])
    assert wrong(captions, found, LOOSE.table(captions, moved, reading)) == []


@both_readings
@pytest.mark.parametrize("margins", [None, Margins(slack=1, doubt=1, offset=0.2, farther=0)])
def test_each_word_of_looks_means_the_same_in_both_readings(reading, margins):
    square, red = logic.Attribute("square"), logic.Attribute("red")
    verbs = [
        *map(logic.Property, [*TRAITS, *POSED_SHAPES]),
        *(logic.Relation(name, square) for name in LINKS),
        *(logic.DoubleRelation(name, square, red) for name in DOUBLE_LINKS),
        *(logic.Ordinal(2, name, logic.ANYTHING) for name in plain.SCALES),
        logic.Middle(logic.ANYTHING),
    ]
    elsewhere = {*BUILT_IN.words, *BOX_NOUNS, *BOX_LINKS, *WALLS}  # see test_boxes.py
    assert {getattr(verb, "name", "") for verb in verbs} >= BUILT_IN.looks - elsewhere
    captions = [caption_of(logic.Existential(logic.Attribute("round"), verb)) for verb in verbs]
    captions += [caption_of(logic.Count("exactly", 1, verb)) for verb in verbs]
    worlds = random_worlds(40, 5, (2, 6), wide=True, **LABELS)
    found = pyshape.evaluate_all(captions, worlds, margins=margins, reading=reading)
    assert wrong(captions, found, LOOSE.table(captions, worlds, "strict", margins)) == []


@both_readings
def test_nothing_both_agrees_and_disagrees(reading):
    shows = """#show both(P,E) : agree(P,E), disagree(P,E). #show both(C) : true(C), false(C).
               #show agrees : agree(_,_)."""
    programs = (pyshape.facts(CAPTIONS, world, reading=reading) for world in WORLDS[4:6])
    names = {atom.name for facts in programs for atom in plain_clingo(facts + shows)}
    assert names == {"verdict", "agrees"}


def test_any_tree_prints_as_english_with_the_same_meaning():
    maker, worlds = TangledCaptions(4), random_worlds(4, 2, (2, 5), wide=True)
    readings = [plain.Reading(w, reading=plain.READINGS[i % 2]) for i, w in enumerate(worlds)]
    trees = [maker.sentence(number % 3) for number in range(180)]
    trees += [caption.root for caption in random_captions(120, 6, wide=True)]
    for number, tree in enumerate(trees):
        text = english(tree, BUILT_IN, terse=number % 4 == 0)
        caption = parse(text)
        assert parse(str(caption)) == caption, text
        if caption.root != tree:
            assert [r.truth(caption.root) for r in readings] == [r.truth(tree) for r in readings], (
                text
            )


def test_trees_with_nothing_to_join_still_print():
    clause, nothing = parse("a square is red").root, logic.Union(())
    assert str(caption_of(logic.Connective("and", (clause,)))) == "a square is red"
    assert str(caption_of(logic.Existential(logic.AllOf(()), nothing))) == "a shape is not a shape"


SCENE = world_of(
    ("square", "red", 0.2, 0.2, 0.3),
    ("circle", "blue", 0.2, 0.2, 0.08),
    ("circle", "green", 0.5, 0.8, 0.12),
    ("circle", "green", 0.9, 0.8, 0.12),
    ("cross", "yellow", 0.7, 0.8, 0.12),
    background="white",
)


@pytest.mark.parametrize(
    ("caption", "strict", "everyday"),
    [
        ("no green circle is above a green circle", "ambiguous", "true"),
        ("the blue circle is in front of the square", "ambiguous", "true"),
        ("the shape closest to the red shape is a circle", "ambiguous", "true"),
        ("the square is bigger than the cross", "ambiguous", "true"),
        ("the biggest square is red", "ambiguous", "true"),
        ("a green circle is closer to the cross than a green circle", "ambiguous", "false"),
        ("the square is above exactly two green circles", "ambiguous", "true"),
        ("the cross is left of all circles", "false", "false"),
        ("the cross is above no circle", "ambiguous", "true"),
        ("a small circle is inside a square", "true", "true"),
        ("a cross is between two circles and touches no shape", "true", "true"),
        ("the second circle from the left is green", "true", "true"),
        ("the middle circle is green", "true", "true"),
        ("the cross is red or yellow", "true", "true"),
        ("the cross is not red or yellow", "false", "false"),
        ("the green circles are in a row", "true", "true"),
        ("all circles are the same color", "false", "false"),
        ("the circles have two colors", "true", "true"),
        ("the cross is a plus", "true", "true"),
        ("the cross is an X", "false", "false"),
        ("the background is white", "true", "true"),
        ("there is an orange hexagon", "false", "false"),
        (
            "for every circle x, there is a circle y such that y is the same color as x",
            "ambiguous",
            "false",
        ),
        ("there is a cross x such that there is a cross y such that y is not x", "false", "false"),
        ("there are two circles x such that a circle is level with x", "true", "true"),
    ],
)
def test_worked_cases(caption, strict, everyday):
    for reading, verdict in zip(plain.READINGS, (strict, everyday), strict=True):
        assert pyshape.evaluate(caption, SCENE, reading=reading) == verdict
        assert by_explaining(caption, SCENE, reading=reading) == VALUES[verdict]
        assert plain.truth(parse(caption), SCENE, reading=reading) == VALUES[verdict]


def test_two_shapes_that_plainly_differ_get_the_obvious_verdict():
    """A clear gap along x, at any height, and half as much area again."""
    worlds = []
    for world in random_worlds(2000, 7, (2, 2), shapes=list(plain.SHAPES)):
        left, right = sorted(world.objects, key=lambda item: item.x)
        gap = plain.outline(right).bounds[0] - plain.outline(left).bounds[2]
        if gap > 0.02 and plain.area(left) > 1.5 * plain.area(right):
            worlds.append(World([replace(left, color="red"), replace(right, color="blue")]))
    obvious = {"left of": 1, "right of": -1, "bigger than": 1, "smaller than": -1}
    captions = [f"the red shape is {words} the blue shape" for words in obvious]
    captions += [f"the blue shape is not {words} the red shape" for words in obvious]
    found = pyshape.evaluate_all(captions, worlds, reading="everyday")
    assert len(worlds) > 200
    assert (found == np.array([*obvious.values()] * 2)[:, None]).mean(axis=1).min() >= 0.99
