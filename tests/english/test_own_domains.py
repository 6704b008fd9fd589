"""Statements and questions in a user's own words, some of which are also ours."""

from functools import cache
from pathlib import Path

import pytest
from support import ROOT, cli, json_rows

import pyshape
from pyshape.english.everyday.reader import read_text
from pyshape.english.parser import parse_controlled

FOLDER = Path(__file__).with_name("domains")


@cache
def scene(domain):
    if domain == "shapes":
        return pyshape.load_worlds(ROOT / "examples/world.json")[0]
    vocabulary = pyshape.load_vocabulary(FOLDER / f"{domain}.toml")
    return pyshape.load_worlds(FOLDER / f"{domain}.json", vocabulary=vocabulary)[0]


def cases(**by_domain):
    lines = [(name, line) for name, text in by_domain.items() for line in text.strip().splitlines()]
    return [(name, *map(str.strip, line.split("=>"))) for name, line in lines]


MEANINGS = cases(
    kitchen="""
    The mug is made of glass => the mug is glass
    the material of the mug is glass => the mug is glass
    two things made of glass in the scene => there are exactly two glass things
    I see three kinds of object => there are exactly three different kinds
    There are three materials => there are exactly three different materials
    a steel knife and a glass one => there is a steel knife and there is a glass knife
    the mug is glass, steel or wooden => the mug is glass or steel or wooden
    the mug doesn't touch a knife => the mug does not touch a knife
    the mug and the plate touch => the mug touches the plate and the plate touches the mug
    the plate is touched by the mug => for the plate u, the mug touches u
    The knives are glass and steel => the knives are glass or steel and there is a glass knife \
and there is a steel knife
    One knife is steel and the rest are glass => exactly one knife is steel and the knives that \
are not steel knives are glass
    The most common material is glass => there are more glass things than wooden things and \
there are more glass things than steel things
    """,
    seats="""
    the alice is next to BOB => Alice sits next to Bob
    Mary Ann isn't sitting next to Bob => Mary Ann does not sit next to Bob
    Alice and Bob like each other => Alice likes Bob and Bob likes Alice
    Bob is liked by all people => for Bob u, all guests that are not u like u
    Alice, a vegan guest and Bob like Carol => Alice likes Carol and a vegan guest likes Carol \
and Bob likes Carol
    nobody likes Alice => no guests like Alice
    Bob sits next to two vegans => Bob sits next to at least two vegan guests
    Alice is taller than any guest => Alice is taller than the other guests
    """,
    toys="""
    a small red figure sits on the paper => a small red figure is on the paper
    there's a ball in the scene => there is a ball
    a box with a ball in it => there is a box and there is a ball that is in a box
    I see three colours => there are exactly three different colors
    there are two shapes => there are exactly two different shapes
    the box has the same size as the table => the box is the same size as the table
    no item is red, and there isn't a set => no items are red and there are no sets
    """,
)


@pytest.mark.parametrize(("domain", "text", "meaning"), MEANINGS)
def test_what_a_text_means(domain, text, meaning):
    vocabulary = scene(domain).vocabulary
    assert str(pyshape.parse(text, vocabulary=vocabulary)) == meaning
    assert parse_controlled(meaning, vocabulary)


@pytest.mark.parametrize(
    ("domain", "text", "unread"),
    cases(
        kitchen="""
        a mug is above a plate => above a plate
        the mug is on the left => on the left
        the mug has a plate => has a plate
        no mug is on glass => on glass
        the mug almost touches the plate => almost touches the plate
        the mug touches the scene => touches the scene
        the mug is painted => painted
        """,
        seats="""
        all guests like cheese => like cheese
        Alice and Bob sit together => together
        Dave sits next to Bob => Dave
        """,
    ),
)
def test_what_the_domain_has_no_word_for_is_unread(domain, text, unread):
    with pytest.raises(pyshape.CaptionError, match=f"'{unread}'"):
        pyshape.parse(text, vocabulary=scene(domain).vocabulary)


@pytest.mark.parametrize(
    "text",
    [
        "Bob likes Alice, a vegan guest",
        "Bob likes a vegan guest, Alice",
        "Alice the vegan guest likes Bob",
        "Two vegans, Alice and Carol, like Bob",
    ],
)
def test_an_apposition_is_not_read_as_another_thing(text):
    (sentence,) = read_text(text, scene("seats").vocabulary)
    assert (sentence.statements, sentence.unread) == ((), (sentence.span,))


VERDICTS = cases(
    farm="""
    Rex isn't asleep, though Gus is => true
    Rex does not chase Shaun. Dolly does. => true
    Rex is not asleep and neither is Shaun => true
    Gus chases nobody and so does Rex => false
    Gus chases nobody but Rex does => unread
    Gus chases nobody and neither does Rex => unread
    Rex chases only Gus => false
    Rex chases Gus only => false
    Rex chases just the goat => false
    Rex chases the only goat => true
    Rex chases only sheep => false
    Rex chases only Gus and Dolly => true
    Rex does not chase only Gus => true
    Dolly is chased by only Rex => false
    Rex chases one animal only => false
    Rex chases Gus only if Dolly is asleep => true
    Only Dolly and Gus are asleep => true
    Only sheep and goats are asleep => true
    Only Dolly, Shaun and Rex chase an animal => true
    Only Dolly or Gus is asleep => unread
    Some of the sheep are asleep => true
    The sheep are asleep => false
    The sheep is asleep => ambiguous
    The sheep chase each other => true
    Nobody chases Rex => true
    Everyone is asleep => false
    """,
    shapes="""
    The square is not green but the triangle is => true
    The square is left of only the triangle => false
    The square is only left of the triangle => unread
    The square is between only the circles => unread
    Only the square and the triangle are angular => true
    Only one circle and the triangle are not red => false
    Only some circles are round => false
    There is only the square => false
    There is a square with only circles above it => true
    There are only two circles and a square => ambiguous
    There are not only circles => unread
    The circles are not only blue => unread
    The circles are the only shapes => false
    The two biggest shapes, a square and a circle, are red => false
    The square is left of the biggest shape, a triangle => unread
    """,
)


@pytest.mark.parametrize(("domain", "text", "verdict"), VERDICTS)
def test_a_text_gets_the_right_verdict_or_is_unread(domain, text, verdict):
    vocabulary = scene(domain).vocabulary
    if verdict == "unread":
        assert any(sentence.unread for sentence in read_text(text, vocabulary))
        return
    for wording in (text, str(pyshape.parse(text, vocabulary=vocabulary))):
        assert pyshape.evaluate(wording, scene(domain), reading="everyday") == verdict


def test_the_plural_of_a_name_is_not_suggested():
    with pytest.raises(pyshape.CaptionError) as caught:
        pyshape.parse("Gus is Dolly's dog", vocabulary=scene("farm").vocabulary)
    assert not {"dollys", "dollies", "shauns"} & {caught.value.suggestion, *caught.value.expected}


ANSWERS = cases(
    farm="""
    Does Rex chase only Gus? => no
    Who chases only Dolly? => Shaun
    Are the sheep asleep? => no
    Does anyone chase Rex? => no
    """,
    kitchen="""
    What material is the mug? => glass
    What is the material of the mug? => glass
    What's the plate made of? => wooden
    What kind is the wooden thing? => plate
    What is touching the plate? => mug
    What is made of glass? => mug and knife
    What does the steel knife touch? => nothing
    Is the mug made of glass or steel? => glass
    Are the knives the same material? => no
    How many kinds of object are there? => 3
    How many materials are the knives made of? => 2
    How many things does the mug touch? => 1
    """,
    seats="""
    Who sits next to Bob? => Alice and Carol
    Who is Carol sitting next to? => Bob and Mary Ann
    Who likes Alice? => nobody
    Which vegan guest does Bob like? => Carol
    What is Alice's diet? => vegan
    Is Mary Ann next to Carol? => yes
    Does anyone like Alice? => no
    How many guests is Bob next to? => 2
    """,
    toys="""
    What colour is the thing in the box? => red
    What shape is the ball? => round
    What is the figure on? => paper
    How many red things are in the figure? => 0
    """,
)


@pytest.mark.parametrize(("domain", "question", "answer"), ANSWERS)
def test_questions(domain, question, answer):
    assert pyshape.ask(question, scene(domain)) == answer


def test_an_unknown_value_gives_no_answer_and_a_reason():
    files = (FOLDER / "seats.json", "--vocabulary", FOLDER / "seats.toml")
    result = cli(
        "ask", *files, "What diet is Mary Ann?", "Who is vegan?", "Where is Bob?", "--json"
    )
    assert [(row["answer"], row["reason"]) for row in json_rows(result)] == [
        (None, "the scene does not give the diet of Mary Ann")
    ] * 2
    assert '"what diet" or "who"' in result.stderr


def test_completions_and_errors_offer_the_domains_words():
    vocabulary = scene("kitchen").vocabulary
    offered = {phrase for _, phrase in pyshape.complete("the mug is ", vocabulary=vocabulary)}
    assert {"glass", "touching", "the same material as"} <= offered
    assert offered.isdisjoint({"red", "shape", "above", "in the group", "in a row"})
    with pytest.raises(pyshape.CaptionError, match=r"an adjective \(glass\), a noun \(mug\)"):
        pyshape.parse("the mug is painted", vocabulary=vocabulary)


def test_names_keep_their_spelling(folder):
    Path("names.toml").write_text(
        'base = "none"\n[attributes.name]\nproper = true\nvalues = ["O\'Brien", "jean-luc"]\n'
        '[relations.knows]\nverbs = ["knows", "know"]\ngiven = true'
    )
    vocabulary = pyshape.load_vocabulary("names.toml")
    caption = pyshape.parse("o\u2019brien doesn't know Jean-Luc", vocabulary=vocabulary)
    assert str(caption) == "O'Brien does not know Jean-Luc"


def test_words_that_are_added_to_shapes(folder):
    Path("words.toml").write_text(
        '[attributes]\nmaterial = ["glass", "steel"]\n[relations]\non = { given = true }\n'
        '[classes]\ntop = { shapes = ["triangle"], noun = true }\n'
        'object = { shapes = ["square"], noun = true }'
    )
    vocabulary = pyshape.load_vocabulary("words.toml")
    data = pyshape.load_worlds(ROOT / "examples/world.json")[0].to_dict()
    data["objects"][0]["material"] = "glass"
    world = pyshape.world_from_dict(data, vocabulary=vocabulary)
    assert pyshape.ask("What is the object made of?", world) == "glass"
    assert pyshape.ask("What is the top made of?", world) is None
    assert (
        pyshape.evaluate("a red glass square sits on the left", world, reading="everyday") == "true"
    )
    with pytest.raises(pyshape.CaptionError, match="'on a glass background' is not understood"):
        pyshape.parse("a square on a glass background", vocabulary=vocabulary)
