"""What every domain must do. A new one fails here until it has a case."""

import json
import pickle
from pkgutil import iter_modules
from typing import NamedTuple

import numpy as np
import pytest
from support import ROOT, VALUES, by_facts, cli

import pyshape
from pyshape import domains
from pyshape.scene.domain import domain_named

pytestmark = pytest.mark.thorough


class Case(NamedTuple):
    folder: str
    words: str
    scene: dict
    true: str
    false: str
    ambiguous: str
    everyday: str  # true, and in no controlled form
    question: tuple[str, str]


def example(name):
    return json.loads((ROOT / "examples" / name).read_text())


KITCHEN = """
base = "none"
[attributes.kind]
noun = true
values = ["mug", "plate", "knife"]
[attributes.material]
values = ["glass", "wooden", "steel"]
[relations.touching]
verbs = ["touches", "touch"]
given = true
"""
GLUED = """
[attributes.material]
values = ["glass", "wooden"]
[relations.glued]
phrases = ["glued to"]
given = true
"""
CASES = {
    "shapes": Case(
        "shapes",
        "",
        example("world.json"),
        "a red square is to the left of a circle",
        "all circles are blue",
        "the circle is blue",
        "I can see a red square and two circles.",
        ("What color is the square?", "red"),
    ),
    "boxes": Case(
        "boxes",
        "",
        {
            "objects": [
                {"shape": "circle", "color": "red", "x": 0.2, "y": 0.5, "width": 0.1},
                {"shape": "square", "color": "blue", "x": 0.8, "y": 0.5, "width": 0.1},
            ],
            "boxes": [{"x": x, "y": 0.5, "width": 0.3, "height": 0.3} for x in (0.2, 0.8)],
        },
        "a box contains a red circle",
        "all boxes contain a circle",
        "the box contains a circle",
        "One box has a blue square.",
        ("How many boxes are there?", "2"),
    ),
    "shapes with more attributes": Case(
        "shapes",
        GLUED,
        {
            "objects": [
                {"shape": "circle", "color": "red", "x": 0.2, "y": 0.5, "material": "glass"},
                {"shape": "square", "color": "blue", "x": 0.8, "y": 0.5},
            ],
            "relations": {"glued": [[0, 1]]},
        },
        "a glass circle is glued to a square",
        "a circle is wooden",
        "the square is wooden",
        "There's a red glass circle, glued to a square.",
        ("What material is the circle?", "glass"),
    ),
    "clevr": Case(
        "clevr",
        'base = "clevr"',
        example("clevr/scenes.json")["scenes"][0],
        "a red cube is behind a metal sphere",
        "all spheres are metal",
        "the sphere is red",
        "I can see a big shiny yellow cylinder and two tiny balls.",
        ("What is the cube made of?", "rubber"),
    ),
    "detections": Case(
        "detections",
        'base = "detections"',
        example("detections/park.json"),
        "a dog is to the left of a bench",
        "there are at least two dogs",
        "the bench is red",
        "A photo of a brown dog next to a bench.",
        ("What color is the dog?", "brown"),
    ),
    "a user's own": Case(
        "custom",
        KITCHEN,
        {
            "objects": [{"kind": "mug", "material": "glass"}, {"kind": "plate"}],
            "relations": {"touching": [[0, 1]]},
        },
        "a glass mug touches a plate",
        "there are at least two knives",
        "the plate is wooden",
        "I can see a glass mug touching a plate, but no knives.",
        ("What material is the mug?", "glass"),
    ),
}


@pytest.fixture(scope="module", params=CASES)
def loaded(request, tmp_path_factory):
    """The case, its vocabulary, its scene, and the folder of their files."""
    case, folder = CASES[request.param], tmp_path_factory.mktemp("domain")
    (folder / "words.toml").write_text(case.words)
    (folder / "scene.json").write_text(json.dumps(case.scene))
    vocabulary = pyshape.load_vocabulary(folder / "words.toml")
    (scene,) = pyshape.load_worlds(folder / "scene.json", vocabulary=vocabulary)
    return case, vocabulary, scene, folder


def test_every_domain_has_a_case():
    folders = {module.name for module in iter_modules(domains.__path__) if module.ispkg}
    assert folders == {case.folder for case in CASES.values()}


def test_a_scene_knows_its_domain_and_survives_saving(loaded, tmp_path):
    case, vocabulary, scene, _ = loaded
    assert isinstance(scene, pyshape.Scene) and scene.domain is domain_named(scene.domain.name)
    assert type(scene.domain).__module__ == f"pyshape.domains.{case.folder}.domain"
    pyshape.save_worlds([scene], tmp_path / "saved.jsonl")
    (again,) = pyshape.load_worlds(tmp_path / "saved.jsonl", vocabulary=vocabulary)
    assert {again, pickle.loads(pickle.dumps(scene))} == {scene}


def test_each_path_gives_the_same_verdicts(loaded):
    case, vocabulary, scene, _ = loaded
    captions, truths = [case.true, case.false, case.ambiguous, case.everyday], [1, -1, 0, 1]
    assert [VALUES[pyshape.evaluate(caption, scene)] for caption in captions] == truths
    assert pyshape.evaluate_all(captions, scene)[:, 0].tolist() == truths
    assert pyshape.evaluate_pairs(captions, [scene] * 4).tolist() == truths
    assert by_facts(captions, scene) == truths
    for caption, truth in zip(captions, truths, strict=True):
        why = pyshape.explain(caption, scene)
        assert VALUES[why.verdict] == truth and why.summary
        printed = str(pyshape.parse(caption, vocabulary=vocabulary))
        assert VALUES[pyshape.evaluate(printed, scene)] == truth


def test_what_holds_surely_holds_roughly_in_its_random_scenes(loaded):
    _, vocabulary, scene, _ = loaded
    batch = scene.domain.sample(np.arange(40) % 5, vocabulary, np.random.default_rng(0))
    meter = batch.meter(vocabulary, scene.domain.margins(vocabulary))
    present = scene.domain.labels(vocabulary)[0].holds(meter)
    assert present.sum(axis=0).tolist() == (np.arange(40) % 5).tolist()
    for group in scene.domain.measurements(vocabulary).values():
        if len(group) == 2 and "surely" in group[0].atom.arguments:
            surely, roughly = (measured.holds(meter) for measured in group)
            assert not (surely & ~roughly).any(), group[0].atom


def test_texts_are_scored_and_questions_answered(loaded):
    case, _, scene, folder = loaded
    rows = [{"caption": text, "world": "scene.json"} for text in (case.everyday, case.false)]
    (folder / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    options = ["--vocabulary", folder / "words.toml", "-o", folder / "report.html"]
    result = cli("score", folder / "rows.jsonl", "--json", "--explain", *options)
    true, false = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, true["verdict"], false["verdict"]) == (0, "true", "false")
    assert true["coverage"] > 0 and false["explanation"]
    assert pyshape.ask(case.question[0], scene) == case.question[1]


def test_a_phrase_picks_its_object(loaded):
    _, _, scene, _ = loaded
    assert pyshape.resolve(str(pyshape.refer([0], scene).phrase), scene).objects == (0,)


@pytest.mark.slow
def test_scenes_are_generated_flipped_and_proved(loaded):
    case, vocabulary, scene, _ = loaded
    if vocabulary.base not in ("shapes", "none"):
        with pytest.raises(pyshape.InputError, match="searches need the base"):
            pyshape.generate(case.true, vocabulary=vocabulary)
        return
    (made,) = pyshape.generate(case.true, false=case.false, vocabulary=vocabulary, seed=1)
    assert pyshape.evaluate_all([case.true, case.false], made)[:, 0].tolist() == [1, -1]
    assert pyshape.evaluate(case.true, pyshape.flip(case.true, scene).world) == "false"
    options = {"vocabulary": vocabulary, "max_objects": 3}
    assert pyshape.entails([case.true, case.false], case.true, **options).answer == "yes"
    doubted = pyshape.entails(case.true, case.false, **options)
    assert doubted.answer == "no" and pyshape.evaluate(case.true, doubted.world) == "true"


def test_a_vocabulary_of_another_domain_is_refused(loaded, tmp_path):
    _, vocabulary, scene, _ = loaded
    (tmp_path / "other.toml").write_text(KITCHEN if vocabulary.base == "shapes" else "")
    other = pyshape.load_vocabulary(tmp_path / "other.toml")
    for job, asked in ((pyshape.evaluate, "there is a thing"), (pyshape.refer, [0])):
        with pytest.raises(pyshape.InputError, match="base"):
            job(asked, scene, vocabulary=other)
