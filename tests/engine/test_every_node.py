"""Each kind of node is handled by every job. A new kind fails here until it is."""

import json

import plain
import pytest
from random_captions import RandomCaptions, random_captions
from support import VALUES, by_facts, caption_of, world_of

import pyshape
from pyshape import logic
from pyshape.english.tags import construction, tags

pytestmark = pytest.mark.thorough

# Each can be true and false of two or three objects, also on a small grid.
PREDICATES = {
    logic.Anything: "a shape",
    logic.Attribute: "red",
    logic.Property: "on the left",
    logic.InGroup: "in the group on the left",
    logic.AllOf: "red and round",
    logic.Union: "red or green",
    logic.Not: "not red",
    logic.Relation: "to the left of a square",
    logic.QuantifiedRelation: "to the left of all squares",
    logic.DoubleRelation: "between two squares",
    logic.Proximity: "closer to a square than a square",
    logic.Unique: "the red shape",
    logic.Selector: "the leftmost shape",
    logic.Ordinal: "the second shape from the left",
    logic.Middle: "the middle shape",
    logic.Plural: "among the red shapes",
    logic.SuchThat: "a shape x such that a square is to the left of x",
    logic.Name: "a shape x such that x is red",
}
SENTENCES = {
    logic.Existential: "there is a red circle",
    logic.Each: "the squares are red",
    logic.Count: "there are exactly two squares",
    logic.Ratio: "most shapes are red",
    logic.Difference: "there are more squares than circles",
    logic.Multiple: "there are exactly twice as many squares as circles",
    logic.Variety: "there are exactly two different colors",
    logic.Parity: "there is an odd number of squares",
    logic.Arrangement: "the squares form a row",
    logic.Background: "the background is black and there is a circle",
    logic.Negation: "it is not the case that a circle is red",
    logic.Conditional: "if a square is red then a circle is blue",
    logic.Connective: "a square is blue or a circle is red",
}
EXAMPLES = {kind: f"a circle is {verb}" for kind, verb in PREDICATES.items()} | SENTENCES
WORLD = world_of(
    ("square", "red", 0.1, 0.5), ("circle", "red", 0.3, 0.5), ("square", "blue", 0.9, 0.5)
)

each_kind = pytest.mark.parametrize("kind", EXAMPLES, ids=lambda kind: kind.__name__)


def kinds_below(base):
    kinds = [kind for kind in base.__subclasses__() if kind.__module__.startswith("pyshape.")]
    return {leaf for kind in kinds for leaf in kinds_below(kind) or {kind}}


def test_every_kind_has_an_example():
    apart = {logic.Constraint, logic.Unread, logic.UnreadClause}  # `parse` gives none of these
    assert set(EXAMPLES) == kinds_below(logic.Node) - apart


def test_the_random_captions_use_every_kind():
    roots = [caption.root for caption in random_captions(200, 1, wide=True)]
    roots += [RandomCaptions(seed).phrase(1) for seed in range(5)]
    assert {type(node) for root in roots for node in root.walk()} == set(EXAMPLES)


@each_kind
def test_it_is_parsed_printed_and_tagged(kind):
    caption = pyshape.parse(EXAMPLES[kind])
    assert kind is logic.Anything or kind in map(type, caption.root.walk())
    assert str(caption) == EXAMPLES[kind]
    assert json.loads(json.dumps(caption.to_dict())) == caption.to_dict()
    assert caption.root.construct() in tags(caption)
    assert construction(caption.root).startswith(caption.root.construct())


@each_kind
@pytest.mark.parametrize("reading", plain.READINGS)
def test_it_is_evaluated_mapped_and_explained(kind, reading):
    caption = pyshape.parse(EXAMPLES[kind])
    truth = plain.truth(caption, WORLD, reading=reading)
    assert by_facts(caption, WORLD, reading=reading) == [truth]
    assert pyshape.evaluate_all(caption, WORLD, reading=reading)[0, 0] == truth
    assert pyshape.truth_map(caption, WORLD, 1, 5, reading=reading)[2, 1] == truth
    assert VALUES[pyshape.explain(caption, WORLD, reading=reading).verdict] == truth


@each_kind
def test_it_is_generated_and_flipped(kind):
    caption = pyshape.parse(EXAMPLES[kind])
    (world,) = pyshape.generate(caption, objects=(3, 4), seed=1)
    assert plain.truth(caption, world) == 1
    assert plain.truth(caption, pyshape.flip(caption, world).world) == -1


@each_kind
@pytest.mark.slow
def test_it_is_enumerated_and_proved(kind):
    caption = pyshape.parse(EXAMPLES[kind])
    space = {"grid": (3, 1), "shapes": ("square", "circle"), "colors": ("red", "blue")}
    everything = pyshape.enumerate_worlds("there are at least zero shapes", **space)
    true = {world for world in everything if plain.truth(caption, world) == 1}
    assert set(pyshape.enumerate_worlds(caption, **space)) == true
    premise = caption_of(logic.Connective("and", (caption.root, pyshape.parse("a cross").root)))
    assert pyshape.entails(premise, caption, max_objects=3).answer == "yes"


@pytest.mark.parametrize("kind", PREDICATES, ids=lambda kind: kind.__name__)
def test_it_is_resolved(kind):
    text = f"the shapes that are {PREDICATES[kind]}"
    scope = pyshape.parse(f"{text} are red").root.subject
    wanted = plain.Reading(WORLD).sure(logic.Plural(scope))
    assert set(pyshape.resolve(text, WORLD).objects) == wanted
    text = f"the shape that is {PREDICATES[kind]}"
    assert set(pyshape.resolve(text, WORLD).objects) == plain.Reading(WORLD).sure(
        logic.Unique(scope)
    )
