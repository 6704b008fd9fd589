"""Referring in a user's own domain, and with attributes that were added to shapes.

PYSHAPE_DOMAINS=50 tries more random domains.
"""

import json
import os
import random

import pytest
from random_domains import PlainScene, RandomDomain
from support import cli, json_rows

import pyshape
from pyshape.english import parse_phrase

pytestmark = pytest.mark.thorough

METHODS = ("shortest", "incremental")
KITCHEN = """
base = "none"
attributes.kind = { noun = true, values = ["mug", "plate"] }
attributes.material = { values = ["glass", "wooden"] }
attributes.size = { values = ["small", "large"] }
properties.chipped = { given = true }
properties.dirty = { given = true }
relations.touching = { given = true }
"""
MUG, PLATE = {"kind": "mug"}, {"kind": "plate"}


@pytest.fixture
def scene_of(folder):
    def load(*objects, words=KITCHEN, rules="", **relations):
        (folder / "words.toml").write_text(f'rules = ["rules.lp"]\n{words}')
        (folder / "rules.lp").write_text(rules)
        (folder / "scene.json").write_text(json.dumps({"objects": objects, "relations": relations}))
        vocabulary = pyshape.load_vocabulary("words.toml")
        return pyshape.load_worlds("scene.json", vocabulary=vocabulary)[0]

    return load


def phrase_for(targets, scene, **options):
    found = pyshape.refer(targets, scene, **options)
    assert pyshape.resolve(found, scene) == pyshape.Resolution(tuple(targets), (), ())
    return found.phrase


@pytest.mark.parametrize("seed", range(int(os.environ.get("PYSHAPE_DOMAINS", "1"))))
def test_resolve_undoes_refer_in_random_domains(folder, seed):
    domain, rng, found = RandomDomain(seed, folder), random.Random(seed), 0
    while found < 6:
        data = domain.scene(unknown=0.15)
        scene, size = domain.loaded(data), len(data["objects"])
        if size < 3:
            continue
        targets = sorted(rng.sample(range(size), rng.choice((1, 2))))
        options = rng.choice([{"method": "incremental"}, {"prefer": "relation"}, {}])
        try:
            root = parse_phrase(phrase_for(targets, scene, **options), domain.vocabulary).root
        except (pyshape.Impossible, pyshape.GaveUp):
            continue
        plain = PlainScene(domain, data)
        assert plain.sure(root) == plain.maybe(root) == set(targets)
        found += 1


@pytest.mark.parametrize("method", METHODS)
def test_values_denials_and_both_ends_of_a_relation(scene_of, method):
    mugs = [("glass", "small"), ("glass", "large"), ("wooden", "small")]
    scene = scene_of(
        *(MUG | {"material": m, "size": s} for m, s in mugs), PLATE | {"size": "small"}
    )
    assert phrase_for([0, 1, 2], scene, method=method) == "the mugs"
    assert phrase_for([0], scene, method=method) == "the small glass mug"
    states = [(False, False), (True, False), (False, True)]
    scene = scene_of(*(MUG | {"chipped": c, "dirty": d} for c, d in states))
    assert phrase_for([0], scene, method=method) == "the mug that is not chipped and is not dirty"
    scene = scene_of(MUG, MUG, PLATE, PLATE, touching=[[0, 2]])
    assert phrase_for([0], scene, method=method).startswith("the mug touching a")
    assert phrase_for([2], scene, method=method).startswith("the plate x such that a")
    scene = scene_of(PLATE, MUG, MUG, PLATE, touching=[[1, 0]])
    assert "x), and the mug touching" in phrase_for([0, 1], scene, method="incremental")


def test_what_is_unknown_or_doubtful_is_a_possible_rival(scene_of):
    glass = MUG | {"material": "glass"}
    for rival in (MUG, glass | {"doubtful": True}):
        scene = scene_of(glass | {"size": "small"}, rival | {"size": "large"})
        assert phrase_for([0], scene, prefer="material") == "the small mug"
        assert pyshape.resolve("the glass mug", scene).undecided == (0, 1)


@pytest.mark.parametrize(
    ("objects", "reason"),
    [
        ([MUG | {"size": "small"}, MUG], "nothing tells 0 from 1; .*unknown of 1: material, size"),
        (
            [MUG, MUG | {"doubtful": True}],
            "nothing tells 0 from 1; .*unknown of 1: .*whether it is there",
        ),
        ([MUG | {"doubtful": True}, PLATE], "0 is doubtful"),
    ],
)
def test_where_no_phrase_exists_the_reason_says_why(scene_of, objects, reason):
    with pytest.raises(pyshape.Impossible, match=reason):
        pyshape.refer(0, scene_of(*objects))


def test_names_and_words_that_rules_define(scene_of):
    words = """
        base = "none"
        things = "dinner guest"
        attributes.age = { noun = true, values = ["child", "adult"] }
        attributes.job = { noun = true, values = ["chef", "nurse"] }
        attributes.name = { proper = true, values = ["Alice", "Bob", "Carol"] }
        properties.lonely = {}
        relations.beside = { given = true }
    """
    rules = "beside(E, O) :- beside(O, E). lonely(E) :- object(E), not beside(E, _)."
    guests = [("child", "chef", "Alice"), ("adult", "chef", "Bob"), ("adult", "nurse", "Carol")]
    objects = [dict(zip(("age", "job", "name"), guest, strict=True)) for guest in guests]
    scene = scene_of(*objects, words=words, rules=rules, beside=[[0, 1]])
    assert phrase_for([0], scene) == "Alice"
    assert phrase_for([0, 2], scene) == "Alice and Carol"
    assert phrase_for([1], scene, prefer=["age", "job"]) == "the adult that is a chef"
    assert phrase_for([2], scene, prefer="lonely") == "the lonely dinner guest"
    scene = scene_of(
        {"age": "child"},
        {"age": "adult"},
        {"age": "adult"},
        words=words,
        rules=rules,
        beside=[[0, 1]],
    )
    assert phrase_for([1], scene) == "the adult beside the child"


def test_what_was_added_to_shapes_is_used(scene_of):
    words = 'attributes.material = ["glass", "steel"]\nrelations.owning = { given = true }'
    squares = [{"shape": "square", "color": "red", "x": x, "y": 0.5} for x in (0.2, 0.8)]
    objects = [each | {"material": m} for each, m in zip(squares, ("glass", "steel"), strict=True)]
    assert phrase_for([1], scene_of(*objects, words=words)) == "the steel square"
    twins = scene_of(
        *[squares[0] | {"width": 0.2, "height": 0.2}] * 2, words=words, owning=[[0, 1]]
    )
    assert (
        "the shape owning a shape"
        in pyshape.refer(0, twins, prefer="relation", alternatives=20).alternatives
    )


def test_the_commands_take_any_scene_unless_they_need_geometry(scene_of):
    scene_of(MUG, PLATE, MUG | {"doubtful": True})

    def run(command, *arguments):
        return cli(command, "scene.json", *arguments, "--vocabulary", "words.toml")

    assert json_rows(run("refer", 1, "--json"))[0]["properties"] == [["kind", "plate"]]
    assert run("resolve", "the mug").stdout.startswith("objects: none\nundecided: 0, 2\n")
    for refused in (["groups"], ["refer", 1], ["resolve", "the plate"]):
        result = run(*refused, "--picture", "out.png")
        assert (result.exit_code, result.stdout) == (2, "")
        assert "only a world of shapes" in result.stderr or "has no places" in result.stderr
