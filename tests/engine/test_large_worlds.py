"""A large world is judged pair by pair, and gets the verdicts that plain clingo gives it."""

import random

import pytest
from random_captions import random_captions

import pyshape
from pyshape.engine.batching import truth_from_facts
from pyshape.engine.circuits.large import LargeJudge
from pyshape.evaluation.arguments import semantics_of

TEXTS = [
    "the biggest shape is a circle",
    "the leftmost square is red",
    "a red square is to the left of a blue circle",
    "every triangle is near another shape",
    "a triangle is above all squares",
    "exactly two circles are the same color as at least three squares",
    "most circles are bigger than most triangles",
    "no square touches a circle",
    "a circle is behind a square",
    "the large red circle is darker than a square",
]


def crowded(seed, objects=22):
    rng = random.Random(seed)
    shapes, colors = ["square", "circle", "triangle"], ["red", "blue", "green"]
    return pyshape.World(
        pyshape.Object(
            rng.choice(shapes),
            rng.choice(colors),
            rng.random(),
            rng.random(),
            rng.uniform(0.05, 0.2),
        )
        for _ in range(objects)
    )


def compare(roots, scene, semantics):
    """How many of them it judged."""
    judge = LargeJudge(scene, semantics)
    suited = judge.suited(roots)
    for root in suited:
        assert judge.truths(root)[0] == truth_from_facts(root, scene, semantics), root
    return len(suited)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_shapes(seed):
    semantics, world = semantics_of(reading="everyday"), crowded(seed)
    assert compare([pyshape.parse(text).root for text in TEXTS], world, semantics) == len(TEXTS)
    assert compare([each.root for each in random_captions(20, seed)], world, semantics) > 5


def test_the_strict_reading_keeps_its_relations_to_itself():
    roots = [pyshape.parse(text).root for text in [*TEXTS[:3], "most shapes are red"]]
    assert compare(roots, crowded(0), semantics_of()) == 1


def test_doubtful_boxes_and_crowds():
    rng = random.Random(0)

    def box():
        x, y = rng.uniform(0, 500), rng.uniform(0, 400)
        corners = {"xmin": x, "ymin": y, "xmax": x + rng.uniform(9, 99), "ymax": y + 60}
        label, score = rng.choice(["dog", "cat", "person"]), rng.choice([0.4, 0.9, 0.9])
        return {"label": label, "score": score, "box": corners, "iscrowd": rng.random() < 0.1}

    objects = [box() for _ in range(24)]
    scene = pyshape.world_from_dict({"width": 640, "height": 480, "objects": objects})
    texts = [
        f"{subject} {relation} {reference}"
        for subject, relation in (("a dog is", "near"), ("the leftmost person is", "above"))
        for reference in ("a brown cat", "at least two people", "all dogs", "no cat")
    ]
    roots = [pyshape.parse(text, vocabulary=scene.vocabulary).root for text in texts]
    assert compare(roots, scene, semantics_of(None, None, None, [scene])) == len(texts)
