"""Proofs are sound, counterexamples are real, and conflicts are minimal."""

from dataclasses import fields

import plain
import pytest
from plain_looks import DOUBLE_LINKS, LINKS
from random_captions import random_captions
from random_worlds import random_worlds
from support import ROOT, caption_of, cli, json_rows, world_of

import pyshape
from pyshape import logic
from pyshape.domains.shapes.measuring.looks import TESTS
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.engine import deadline
from pyshape.engine.semantics import VERDICTS
from pyshape.evaluation.arguments import semantics_of
from pyshape.logic import ANYTHING
from pyshape.search.query import Requirement
from pyshape.search.shapes.proof import WorldProver
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline, solve

pytestmark = pytest.mark.thorough

ENOUGH = 10**7
EVERY_MEASUREMENT = [
    "a shape above a shape is to the left of a shape",
    "a shape bigger than a shape is darker than a shape",
    "a shape behind a shape is closer to a shape than a shape",
]
EVERY_TEST = [
    *(
        caption_of(logic.Existential(ANYTHING, verb))
        for verb in (
            *(logic.Property(name) for name in BUILT_IN.properties),
            *(logic.Relation(name, ANYTHING) for name in LINKS),
            *(logic.DoubleRelation(name, ANYTHING, ANYTHING) for name in DOUBLE_LINKS),
        )
    ),
    "the second biggest shape is the second darkest shape",
    "the shapes form a line or the shapes form a cluster or the shapes lie scattered",
    "the shapes form a grid or the shapes form a ring or the shapes lie evenly spaced",
    "the shapes form a ring around a shape or the shapes lie all around a shape",
    "the shapes form a rising diagonal line or the shapes form a falling diagonal line",
    "the shapes lie concentrically or the shapes alternate in size",
    "the shapes lie symmetrically about the vertical axis",
    "the shapes lie symmetrically about the horizontal axis",
]
READINGS = ["strict", "everyday"]
TIED = [
    world_of(*[("square", "red", 0.5, 0.5)] * 4),
    world_of(*[("circle", "red", x, x) for x in (0.4, 0.2, 0.3, 0.5)]),
    world_of(*[("square", "blue", x, y, 0.2) for x in (0.4, 0.3) for y in (0.3, 0.4)]),
    world_of(*[("cross", "red", x, 0.5) for x in (0.5, 0.2, 0.35, 0.65, 0.8)]),
]
MARGINS = [
    pyshape.Margins(),
    pyshape.Margins(axis=0, distance=0, area=0, shade=0, overlap=0),
    pyshape.Margins(axis=0.3, distance=0.05, area=0.02),
]
NAMES = [field.name for field in fields(pyshape.Margins)]
WIDE_MARGINS = [
    pyshape.Margins(),
    pyshape.Margins(**dict.fromkeys(NAMES, 0)),
    pyshape.Margins(**dict.fromkeys(NAMES, 2)),
    pyshape.Margins(tilt=45, slant=45, bend=90, small=0.3, large=0.1, beside=2, near=0.5, far=0.2),
    pyshape.Margins(contact=0.2, beside=0.1, near=0.05, cover=0.5, side=0.3, slack=1, doubt=1),
]


def met_by(world, captions, given=None, vocabulary=None, margins=None, reading="strict"):
    """A query for the verdicts that the captions have in this world."""
    options = {"vocabulary": vocabulary, "margins": margins, "reading": reading}
    query = WorldQuery.of(semantics_of(**options), objects=len(world.objects))
    query = query.restricted(None, None, given)
    parsed = [
        caption_of(caption.root, query.vocabulary)
        if isinstance(caption, pyshape.Caption)
        else pyshape.parse(caption, vocabulary=query.vocabulary)
        for caption in captions
    ]
    truths = pyshape.evaluate_all(parsed, world, **options)[:, 0].tolist()
    return query.requiring(
        Requirement(caption, (VERDICTS[truth],))
        for caption, truth in zip(parsed, truths, strict=True)
    )


def assert_possible_in_each_order(query):
    prover = WorldProver(query)
    for name, order in prover.orders.items():
        outcome = solve(prover.control, [*prover.premises.values(), order], 3000, Deadline(600))
        assert outcome.core is None, (name, list(prover.premises))


@pytest.mark.parametrize("margins", MARGINS)
def test_real_measurements_obey_every_law(margins):
    """With all objects given, the relaxation must accept exactly what was measured."""
    words = pyshape.load_vocabulary(ROOT / "examples/rules/words.toml")
    always = [*EVERY_MEASUREMENT, "a lonely shape is connected to a shape"]
    for seed, world in enumerate([*TIED, *random_worlds(2, seed=1, objects=(3, 6))]):
        if seed % 2 != MARGINS.index(margins) % 2:  # each world is tried with some of the margins
            continue
        captions = [*always, *random_captions(4, seed)]
        options = {"vocabulary": words, "margins": margins}
        prover = WorldProver(met_by(world, captions, given=world, **options))
        assert prover.refutes(ENOUGH, Deadline(600)) is False


@pytest.mark.parametrize("margins", MARGINS)
def test_what_a_world_meets_is_possible_in_each_order(margins):
    for seed, world in enumerate([*TIED, *random_worlds(1, seed=2, objects=(0, 5))]):
        captions = [*EVERY_MEASUREMENT, *random_captions(8, seed)]
        given = [{"shape": item.shape, "x": item.x} for item in world.objects[1 : seed % 4]]
        assert_possible_in_each_order(met_by(world, captions, margins=margins, given=given))


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize("margins", WIDE_MARGINS, ids=range(len(WIDE_MARGINS)))
@pytest.mark.slow
def test_real_looks_obey_every_law(margins, reading):
    captions = [*EVERY_MEASUREMENT, *EVERY_TEST]
    captions += ["a shape is fuller than a shape", "a shape is as full as a shape"]
    seed = 2 * WIDE_MARGINS.index(margins) + READINGS.index(reading)  # each case has its own worlds
    worlds = random_worlds(1, seed, (4, 5), colors=plain.COLORS[:5], wide=True)
    for world in [TIED[seed % len(TIED)], *worlds]:
        query = met_by(world, captions, given=world, margins=margins, reading=reading)
        assert TESTS.keys() <= set(query.facts.dimensions()) | {"top", "bottom"}
        assert WorldProver(query).refutes(ENOUGH, Deadline(600)) is False


@pytest.mark.parametrize("reading", READINGS)
def test_no_request_that_a_world_meets_is_called_impossible(reading):
    """With every construct, in each order, and with some fields of some objects given."""
    cases = list(enumerate(random_worlds(12, 3, (0, 5), wide=True)))
    for seed, world in cases[:3] if reading == "strict" else cases[9:]:
        captions = random_captions(5, seed, wide=True)
        pinned = ["shape", "x", "width", "height", "rotation"][: seed % 6]
        given = [{name: getattr(item, name) for name in pinned} for item in world.objects[1:3]]
        margins = WIDE_MARGINS[seed % len(WIDE_MARGINS)]
        query = met_by(world, captions, given[: seed % 3], margins=margins, reading=reading)
        assert_possible_in_each_order(query)
        # So few conflicts that it splits cases.
        assert not WorldProver(query).refutes(5, Deadline(600))


def test_rules_that_read_the_list_order_are_possible_in_each_order(folder):
    (folder / "rules.lp").write_text(":- object(E), object(O), E < O, not exceeds(x, E, O).")
    vocabulary = pyshape.load_vocabulary(rules="rules.lp")
    world = world_of(*[("square", "red", x, x) for x in (0.8, 0.5, 0.2)])
    assert_possible_in_each_order(met_by(world, EVERY_MEASUREMENT, vocabulary=vocabulary))


@pytest.mark.parametrize(
    ("wide", "reading"), [(False, "strict"), (True, "strict"), (True, "everyday")]
)
@pytest.mark.slow
def test_answers_hold_of_real_worlds(wide, reading, monkeypatch):
    # A second passes with each batch that is judged, however fast the machine is.
    batches, holds = [], WorldQuery.holds
    monkeypatch.setattr(deadline, "monotonic", lambda: len(batches))
    monkeypatch.setattr(WorldQuery, "holds", lambda *given: batches.append(1) or holds(*given))
    captions = random_captions(12 if wide else 20, 5, depth=1, wide=wide)
    worlds, seen = random_worlds(300, 5, (0, 4), wide=wide), set()
    for premise, conclusion in zip(captions[::2], captions[1::2], strict=True):
        reply = pyshape.entails(premise, conclusion, max_objects=4, time_limit=30, reading=reading)
        seen.add(reply.answer)
        if reply.answer == "no":
            truths = [plain.truth(c, reply.world, reading=reading) for c in (premise, conclusion)]
            assert truths[0] == 1 > truths[1]
        if reply.answer == "yes":
            first, second = pyshape.evaluate_all([premise, conclusion], worlds, reading=reading)
            assert (second[first == 1] == 1).all()
    assert {"yes", "no"} <= seen


@pytest.mark.parametrize(
    "captions",
    [
        ["most squares are red", "most squares are blue"],
        ["all squares are to the left of a circle", "all circles are to the left of a square"],
    ],
)
def test_counting_and_extreme_object_arguments_at_fifteen(captions):
    with pytest.raises(pyshape.Impossible):
        pyshape.generate(captions, objects=(0, 15), time_limit=300)


@pytest.mark.parametrize(
    ("question", "captions", "answer"),
    [
        ("entails", ["all squares are red", "most squares are red"], "yes"),
        ("entails", ["most squares are red", "all squares are red"], "no"),
        ("equivalent", ["a square is red", "there is a red square"], "yes"),
        ("equivalent", ["no square is red", "all squares are not red"], "no"),
        ("trivial", ["a round circle is red"], "yes"),
        ("trivial", ["a square is a circle"], "yes"),
        ("trivial", ["at least zero squares are red"], "yes"),
        ("trivial", ["a red square is above a circle"], "no"),
    ],
)
def test_questions(question, captions, answer):
    result = cli(question, *captions, "--max-objects=4", "--json")
    assert (result.exit_code, json_rows(result)[0]["answer"]) == (0, answer)


CHAIN = "there is a square x such that a circle is {0} x and x is {0} a cross"


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize(
    ("premise", "conclusion"),
    [
        ("a square is left of a circle", "a circle is right of a square"),
        ("a square is directly above a circle", "a circle is directly below a square"),
        ("a circle is inside a square", "a square touches a circle"),
        ("a circle touches a square", "a circle is not far from all squares"),
        ("a shape is small", "a shape is not large"),
        ("there is a diamond", "there is an angular shape"),
        ("a shape is on the left side", "a shape is in the left half"),
        (CHAIN.format("left of"), "a circle is left of a cross"),
        (CHAIN.format("bigger than"), "a circle is bigger than a cross"),
        ("the second circle from the left is red", "there are at least two circles"),
        ("a cross is between two triangles", "there are at least two triangles"),
        ("there are at least three different colors", "there are at least three shapes"),
        ("every square is above at least two circles", "every square is above a circle"),
        ("the circles are blue", "a circle is blue"),
        ("the background is red", "the background is not blue"),
    ],
)
@pytest.mark.slow
def test_the_obvious_is_proved(premise, conclusion, reading):
    assert pyshape.entails(premise, conclusion, max_objects=5, reading=reading).answer == "yes"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("for every square x, x is red", "all squares are red"),
        ("a circle is red or blue", "a circle is red or a circle is blue"),
        ("a circle touches a square", "a square touches a circle"),
        ("a circle covers a square", "a circle is in front of a square"),
    ],
)
def test_paraphrases_are_equivalent(first, second):
    assert pyshape.equivalent(first, second, max_objects=5, reading="everyday").answer == "yes"


@pytest.mark.parametrize("relation", ["left of", "inside", "darker than", "covering"])
def test_some_object_comes_first(relation):
    reply = pyshape.trivial(f"all shapes are {relation} a shape", max_objects=5, reading="everyday")
    assert reply.reason.startswith("it is never true")


def test_a_question_covers_every_background():
    reply = pyshape.entails("the background is not red", "the background is black")
    assert reply.answer == "no"
    assert reply.world.background not in ("red", "black")
    assert pyshape.trivial("the background is white").answer == "no"
    assert "never hold" not in pyshape.entails(*["the background is white"] * 2).reason


def test_the_empty_world_is_a_counterexample(folder):
    (row,) = json_rows(cli("entails", "there is a shape", "--json", "--picture=no.png"))
    assert (row["answer"], row["world"]["objects"]) == ("no", [])
    assert (folder / "no.png").exists()
    assert pyshape.entails([], "there is no shape", max_objects=0)


@pytest.mark.parametrize(
    ("arguments", "conflict"),
    [
        (["at least four squares are red"], ["four squares", "--objects 1-3"]),
        (["a red square", "--false", "a square"], ["a red square", '"there is a square" is false']),
        (["a square", "--shapes=circle,cross"], ["a square", "--shapes"]),
    ],
)
def test_an_impossible_request_names_a_minimal_conflict(arguments, conflict):
    result = cli("generate", *arguments, "a shape is blue", "--objects=1-3", "--colors=red,blue")
    named = result.stderr.splitlines()[1:]
    assert result.exit_code == 3
    assert len(named) == len(conflict), named
    assert all(part in line for part, line in zip(conflict, named, strict=True))


def test_a_vacuous_yes_says_so():
    never = "the square is bigger than the circle"
    for premises in (never, ["there is a square", "there are no squares"]):
        reply = pyshape.entails(premises, "there is a cross")
        assert (reply.answer, "the premises can never hold" in reply.reason) == ("yes", True)
    assert "never hold" not in pyshape.entails("a square is red", "there is a square").reason
    assert "none where either is true" in pyshape.equivalent(never, never).reason
    assert pyshape.equivalent("a square is red", "a square is red").reason.endswith("differ")
    assert pyshape.trivial(never).reason.startswith("it is never true")
