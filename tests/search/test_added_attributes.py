"""Searches over shapes to which a vocabulary adds an attribute and a given relation."""

import pytest
from support import ROOT

import pyshape

pytestmark = pytest.mark.thorough

WORDS = """
attributes.material = { values = ["glass", "wooden", "steel"] }
relations.tied = { phrases = ["tied to"], given = true }
"""


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    (path := tmp_path_factory.mktemp("added") / "words.toml").write_text(WORDS)
    return {"vocabulary": pyshape.load_vocabulary(path)}


@pytest.fixture(scope="module")
def world(options):
    """A red square, left of a circle that it is tied to; the other two are of unknown material."""
    (plain,) = pyshape.load_worlds(ROOT / "examples" / "world.json")
    data = plain.to_dict() | {"relations": {"tied": [[0, 1], [3, 2]]}}
    data["objects"][0]["material"], data["objects"][1]["material"] = "wooden", "glass"
    return pyshape.world_from_dict(data, **options)


@pytest.mark.parametrize(
    "caption",
    [
        "a wooden square is left of a glass circle that is tied to a cross",
        "a square is red",
        "a tower contains a steel block",
    ],
)
def test_generated_worlds_list_everything(caption, options):
    (world,) = pyshape.generate(caption, **options)
    data = world.to_dict()
    assert pyshape.evaluate(caption, pyshape.world_from_dict(data, **options)) == "true"
    assert all("material" in item for item in data["objects"]) and "tied" in data["relations"]


@pytest.mark.parametrize("article", ["a", "the"])
@pytest.mark.slow
def test_geometry_that_is_mostly_ambiguous_does_not_hide_the_worlds(article, options):
    caption = f"{article} glass square is darker than {article} steel square"
    (world,) = pyshape.generate(caption, objects=2, **options)
    assert pyshape.evaluate(caption, world) == "true"


def test_a_doubtful_given_object_is_refused(options):
    with pytest.raises(pyshape.InputError, match="object 0 is doubtful"):
        pyshape.generate(given=[{"shape": "cross", "doubtful": True}], **options)


@pytest.mark.slow
def test_given_objects_keep_what_they_list(options):
    given = [{"shape": "cross", "material": "steel"}]
    for world in pyshape.generate("no circle is steel", given=given, objects=3, n=3, **options):
        assert given[0].items() <= world.to_dict()["objects"][0].items()
    with pytest.raises(pyshape.Impossible, match="--given"):
        pyshape.generate("no cross is steel", given=given, objects=3, **options)


def test_counts_and_lists_agree(options):
    domain = {"grid": (2, 1), "shapes": ["square", "circle"], "colors": "red", **options}
    everything = list(pyshape.enumerate_worlds(**domain))
    assert len(set(everything)) == 1 + 2 * 6 + 6 * 6 * 4 == pyshape.count_worlds(**domain)
    for caption in ("a wooden square is left of a circle", "a square is tied to a glass shape"):
        truths = pyshape.evaluate_all(caption, everything)[0]
        wanted = {world for world, truth in zip(everything, truths, strict=True) if truth == 1}
        assert set(pyshape.enumerate_worlds(caption, **domain)) == wanted
        assert pyshape.count_worlds(caption, **domain) == len(wanted)


@pytest.mark.slow
def test_proofs(options):
    assert pyshape.entails("a wooden square is red", "a shape is wooden", max_objects=2, **options)
    reply = pyshape.entails("a square is wooden", "no square is glass", max_objects=4, **options)
    assert (reply.answer, reply.world.size) == ("no", 2)
    assert pyshape.evaluate("no square is glass", reply.world) == "false"


@pytest.mark.parametrize(
    ("caption", "allowed", "made"),
    [
        ("a wooden square is left of a circle", None, ["set"]),
        ("a wooden square is left of a circle", ["move"], ["move"]),
        ("a square is tied to a circle", ["remove"], ["remove"]),
        ("there is a steel cross", ["add"], ["add"]),
        ("a steel square is tied to a cross", None, ["reshape", "set"]),
    ],
)
def test_flips(caption, allowed, made, world):
    result = pyshape.flip(caption, world, edits=allowed)
    assert ([edit.kind for edit in result.edits], result.minimal) == (made, True)
    assert pyshape.evaluate(caption, result.world) == result.verdict
    assert pyshape.evaluate("a circle is tied to a shape", result.world) == "true"


def test_the_local_search_takes_a_count_of_values_among_boxes(options):
    caption = "a box contains exactly five blue circles and the circles have two materials"
    (world,) = pyshape.generate(caption, **options)
    assert pyshape.evaluate(caption, world, **options) == "true"
