"""Explanations of scenes that list their objects by attributes, and may leave things out."""

import re

import pytest
from random_domains import PlainScene, RandomDomain
from support import VALUES, world_of

import pyshape
from pyshape.domains.shapes.geometry.boxes import arranged

WORDS = """
attributes.material = { values = ["glass", "steel", "hard wood"] }
properties.full = { given = true }
properties.fragile = "fragile"
relations.touching = { given = true, verbs = ["touches", "touch"] }
relations.matching = "matching"
"""
OWN = """
base = "none"
attributes.kind = { noun = true, values = ["mug", "plate", "knife", "spoon"] }
attributes.name = { proper = true, values = ["Alice", "Bob"] }
"""
RULES = """
touching(E, O) :- touching(O, E).
matching(E, O) :- material(E, M), material(O, M).
agree(P, E)    :- property(P, fragile), material(E, glass).
disagree(P, E) :- property(P, fragile), material(E, steel).
"""
OBJECTS = [
    {"kind": "mug", "material": "glass"},
    {"kind": "plate"},
    {"kind": "mug", "full": True},
    {"kind": "knife", "material": "steel", "doubtful": True},
    {"kind": "spoon", "material": "hard wood"},
]


def vocabulary_of(folder, words):
    (folder / "words.toml").write_text(words)
    (folder / "rules.lp").write_text(RULES)
    return pyshape.load_vocabulary(folder / "words.toml", rules=folder / "rules.lp")


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory):
    return vocabulary_of(tmp_path_factory.mktemp("kitchen"), OWN + WORDS)


@pytest.mark.parametrize(
    ("caption", "summary"),
    [
        ("the plate is glass", "the scene does not give the material of the plate"),
        ("all mugs are glass", "the scene does not give the material of mug #2"),
        ("a knife is steel", "the steel knife may not be there"),
        ("the spoon is full", "the scene does not say whether the hard wood spoon is full"),
        ("a mug touches a plate", "the scene does not list what is touching what"),
        ("the spoon touches exactly two mugs", "the scene does not list what is touching what"),
        ("the spoon is matching a plate", "the scene does not give the material of the plate"),
        ("a plate is fragile", "the scene does not give the material of the plate"),
        ("the spoon is fragile", "your rules leave it open whether the hard wood spoon is fragile"),
        (
            "the spoon is the same material as a plate",
            "the scene does not give the material of the plate",
        ),
        ("a mug is glass", "there is a glass mug"),
        ("the spoon is glass", "the hard wood spoon is not glass"),
        ("there are two knives", "there is at most one knife"),
        ("a mug is full", "mug #2 is full"),
    ],
)
def test_summaries(kitchen, caption, summary):
    why = pyshape.explain(
        caption, pyshape.world_from_dict({"objects": OBJECTS}, vocabulary=kitchen)
    )
    assert why.summary == summary
    assert why._repr_html_().startswith("<div><pre>")


def test_a_proper_name_is_name_enough(kitchen):
    objects = [{"name": "Alice", "material": "glass"}, {"name": "Bob"}]
    scene = pyshape.world_from_dict({"objects": objects}, vocabulary=kitchen)
    captions = ("Bob is glass", "Alice is steel", "Alice is glass")
    assert [pyshape.explain(caption, scene).summary for caption in captions] == [
        "the scene does not give the material of Bob",
        "Alice is not steel",
        "Alice is glass",
    ]


def test_shapes_are_named_by_added_attributes_too(folder):
    vocabulary = vocabulary_of(folder, WORDS)
    data = world_of(("square", "red", 0.2, 0.5), ("square", "red", 0.8, 0.5)).to_dict()
    data["objects"][0]["material"] = "glass"
    world = pyshape.world_from_dict(data, vocabulary=vocabulary)
    why = pyshape.explain("all squares are glass", world)
    assert why.summary == "the scene does not give the material of the right red square"
    assert (
        pyshape.explain("a square is fragile", world).summary == "the red glass square is fragile"
    )


def test_a_given_relation_holds_across_a_wall(folder):
    objects = [("square", "red", 0.2, 0.5), ("circle", "red", 0.8, 0.5)]
    data = world_of(*objects, boxes=arranged(2)).to_dict() | {"relations": {"touching": [[0, 1]]}}
    world = pyshape.world_from_dict(data, vocabulary=vocabulary_of(folder, WORDS))
    assert pyshape.explain("a circle touches a square", world).verdict == "true"


def parts(part):
    yield part
    for below in part.parts:
        yield from parts(below)


@pytest.mark.slow
def test_in_a_random_domain_every_doubt_has_a_reason(tmp_path):
    domain = RandomDomain(1, tmp_path)
    for _ in range(25):
        caption, scene = domain.caption(), domain.scene()
        why = pyshape.explain(caption, domain.loaded(scene))
        assert VALUES[why.verdict] == PlainScene(domain, scene).truth(caption.root)
        assert why.summary and not re.search("shape|borderline|your rules", str(why))
        for part in parts(why.tree):
            assert part.verdict != "ambiguous" or any(part.all_reasons()), str(why)
