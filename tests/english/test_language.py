import logging
import random
import re

import pytest
from lark import Lark
from random_captions import random_captions
from support import ROOT, caption_of

from pyshape import CaptionError, complete, parse
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.english.parser import parse_controlled

# Canonical English, then other ways to say it.
FORMS = """
there is a red square | a red square | There  IS an red squares. | there are some red squares
there is a shape | an object | a thing | some things | some objects | a shapes
there is a round gray shape | a round grey object
there is a pentagon | a pentagon shape
there is an angular shape | a angular thing
there is an ellipse | a ellipse
there are no circles | there is no circle | there are zero circles | there is not a circle
there are at least two crosses | there are at least 2 crosses
there is a square that is above a circle | a square which is above a circle \
| a square above a circle
there is a square that is above a circle that is below a cross \
| a square above a circle below a cross
there is a square that is above (a circle) that is below a cross \
| a square above (a circle) below a cross
there is a square that is not red
there is a square that is closer to a circle than a cross
the square is red
a square is not red | some squares are not red
a square is a circle
exactly two shapes are red circles | two shapes are red circles | two of the shapes is a red circle
a square is the biggest square | a square is the largest square
a square is not above a circle
a square exists besides a circle
a square does not exist besides a circle
the left blue shape is round | the blue left shape is round
the uppermost square is red | the topmost square is red | the top square is red
the lowermost square is red | the bottommost square is red | the bottom square is red
the bigger square is red | the larger square is red
the lighter square is red | the brighter square is red
the square closest to the circle is red | the closest square to the circle is red \
| the square nearest to the circle is red
the square closer to the circle is red | the square nearer to the circle is red
the square farthest from the circle is red | the furthest square from the circle is red
the square farther from the circle is red | the square further from the circle is red
a square is to the left of a circle | a square is left of a circle
a square is to the right of a circle | a square is right of a circle
a square is below a circle | a square is under a circle | a square is beneath a circle
a square is bigger than a circle | a square is larger than a circle
a square is lighter than a circle | a square is brighter than a circle
a square is the same color as a circle | a square is the same colour as a circle
a square is a different color from a circle | a square is a different colour from a circle
a square is closer to a circle than a cross | a square is nearer to a circle than a cross
a square is farther from a circle than the cross | a square is further from a circle than the cross
exactly one square is red | one square is red | 1 of the squares are red
not exactly one square is red | not one square is red
fewer than twenty squares are red | less than 20 squares are red
more than 21 squares are red
at most three squares are red
no squares are red | none of the squares are red | 0% of the squares are red
more than zero squares are red | more than no squares are red \
| more than none of the squares are red
exactly a quarter of the squares are red | a quarter of the squares are red \
| 25% of the squares are red
at least a third of the squares are red | at least 2/6 of the squares are red
less than half of the squares are red | less than half the squares are red
at most two thirds of the squares are red
not exactly three quarters of the squares are red | not three quarters of the squares are red
all squares are red | all of the squares are red | every square is red | each square is red
not all squares are red | not every square is red
most squares are red | most of the squares are red | more than half of the squares are red
exactly 3/5 of the squares are red | 3/5 of the squares are red
exactly 2/5 of the squares are red | 40% of the squares are red
exactly two of the five squares are red | two of the five squares are red
exactly half of the six shapes are red | half the six shapes are red
all three circles are red | all the three circles are red
both squares are red | all the two squares are red
more squares than circles are red
fewer squares than circles are red | less squares than circles are red
there are exactly three more triangles than circles | there are 3 more triangles than circles
there are at least three more triangles than circles \
| there are at least 3 more triangles than circles
exactly two fewer squares than circles are red | two less squares than circles are red
exactly twice as many squares as circles are red | twice as many squares as circles are red
at most half as many squares as circles are red
exactly as many squares as circles are red | as many squares as circles are red
it is not the case that A | it is not the case that (A)
(A and B) or C | A and B or C | either A and B or C
A or (B and C) | A or B and C
A and B and C
A and (B or C)
A and (it is not the case that B) | A and it is not the case that B
(it is not the case that A) and B
if A then B | if A, B | if A, then B | if A B | B if A
if (A or B) then C | if A or B then C
if A then (if B then C)
A if and only if B if and only if C
(if A then B) if and only if C | if A then B if and only if C
a circle is red or blue | a circle is red or is blue
a circle is red and above a square | a circle is red and is above a square
a circle is not (red or blue) | a circle is not red or blue
a circle is not red or is blue
a circle is (red and round) or blue | a circle is red and round or blue
a circle is near a square and near a cross | a circle is near a square and a cross
a cross is above a shape that is a circle or a square
a cross is above (a shape that is a circle) or above a square \
| a cross is above (a shape that is a circle) or is above a square
all squares are above at least two circles | every square is above at least two circles
a cross is to the left of all squares | a cross is left of every square
a cross is to the left of no circles | a cross is left of no circle
a circle is above at least one other circle | a circle is above another circle
a circle is above all other circles | a circle is above all circles
a circle is above the other circles | a circle is above the circles
there is a square x such that x is red
there are at least two squares x such that x is above a circle
for every square x, a triangle is to the left of x | for all squares x, a triangle is left of x
for every square x on the left that is red, x is round
there is a square x near the center such that x is red
for the biggest square x that is red, x is round | for the biggest square that is red x, x is round
for every square y, there is a circle x such that y is not x
for every square x, x is a diagonal cross | for every square x, x is an X
there is a square x such that A and B | there is a square x such that (A and B)
(there is a square x such that A) and B
for every square x, A or B | for every square x, (A or B)
the circles are blue
both circles are blue | the two circles are blue | all the two circles are blue
a circle is among the red shapes
a square touches a circle | a square is touching a circle
a square does not overlap a circle | a square is not overlapping a circle
a square covers a circle or contains a cross
a circle is inside a square | a circle is within a square
a circle is cut off by the edge | a circle is cut off
exactly two circles touch at least one other circle | two circles touch each other
a circle is next to a square | a circle is beside a square
a circle is far from a square
a circle is directly above a square
a circle is just to the left of a square | a circle is just left of a square
a circle is above a square | a circle is higher than a square
a cross is between a square and a circle
a cross is between the square and the circle and is red
a cross is between the squares and A
a cross is between two triangles | a cross is between a triangle and a triangle
a cross is closer to a square than to a circle
exactly three circles are level with at least two other circles | three circles are in a row
the circles are in a column with all other circles | the circles are in a column
a circle is in the center | a circle is in the centre | a circle is in the middle
a circle is in the top left corner | a circle is in the top left
a circle is in the upper half | a circle is in the top half
a circle on the left side is near an edge
a circle is in a corner
a small dark circle is large | a tiny dark circle is big
a light circle is bright
a circle is the same size as a square
a tilted ellipse is upright or horizontal or vertical
the second shape from the left is red | the second from the left is red \
| the second one from the left is red | the second leftmost shape is red
the second biggest shape is red | the second biggest is red | the second largest one is red
the middle shape is red | the middle one is red
there is an ellipse | an oval
there is a semicircle | there is a half circle
there is a plus | a plus sign
there are exactly two diagonal crosses | there are two Xs
a diamond is pink or purple or teal or turquoise or olive
an orange hexagon is above a star
the background is white
it is not the case that the background is white | the background is not white
there are exactly three different colors | there are three colours
there are exactly two different shapes among the red shapes | the red shapes have two kinds of shape
all circles are the same color as all other circles | all circles are the same colour
"""
CLAUSES = {"A": "a square is red", "B": "a circle is blue", "C": "a cross is green"}


def expanded(text):
    return re.sub(r"\b[ABC]\b", lambda letter: CLAUSES[letter[0]], text)


@pytest.mark.parametrize("forms", FORMS.strip().splitlines())
def test_each_form_prints_as_its_canonical_english(forms):
    texts = expanded(forms).split(" | ")
    assert {parse(text) for text in texts} == {parse(texts[0])}
    assert str(parse(texts[0])) == texts[0]


def test_every_selector_and_relation_is_a_different_caption():
    selectors = """left right upper lower smaller bigger darker lighter leftmost rightmost
        uppermost lowermost smallest biggest darkest lightest"""
    relations = """to the left of,to the right of,above,below,behind,in front of,bigger than,
        smaller than,darker than,lighter than,the same shape as,the same color as,
        a different shape from,a different color from"""
    texts = [f"the {word} square is red" for word in selectors.split()]
    texts += [f"a square is {phrase.strip()} a circle" for phrase in relations.split(",")]
    assert [str(parse(text)) for text in texts] == texts


def test_the_only_conflicts_are_on_joints(caplog):
    """Lark raises an error for a reduce/reduce conflict, and logs a shift/reduce one."""
    grammar = (ROOT / "grammar" / "caption.lark").read_text(encoding="utf-8")
    with caplog.at_level(logging.DEBUG, logger="lark"):
        Lark(grammar, parser="lalr", lexer="basic", start=["caption", "phrase"])
    conflicts = set(re.findall(r"Shift/Reduce conflict for terminal (\w+)", caplog.text))
    assert conflicts == {"VERB_JOINT", "OBJECT_JOINT", "DOUBLE_JOINT"}


def test_random_trees_print_as_good_english_that_parses_back():
    nouns = "square|circle|triangle|shape"
    blunders = re.compile(
        rf"\ba [aeiou]|\ban [^aeiou]|\b({nouns})s that (is|exists|does)\b"
        rf"|\b({nouns}) that (are|exist|do)\b"
        rf"|\b(an?|one) ({nouns})s\b|there are (an?|the) |\bnot one\b|  "
    )
    for caption in random_captions(1000, seed=5, depth=3):
        text = str(caption)
        assert parse(text) == caption, text
        assert not blunders.search(text), text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a square is",
        "a red square and a circle",
        "there are half of the squares",
        "it is not the case that A and B",
        "it is not the case that A or B",
        "if A then if B then C",
        "A, B",
        "A and either B or C",
        "a square not above a circle is red",
        "the square closest from the circle is red",
        "1/0 of the squares are red",
        "2.5 squares are red",
        "a redsquare",
        "a cross is between a square",
        "a cross is between three squares",
        "a cross is among a square",
        "the background is dark",
        "a square). object(9",
    ],
)
def test_text_outside_the_controlled_language_is_refused(text):
    with pytest.raises(CaptionError, match="column"):
        parse_controlled(expanded(text), BUILT_IN)


def test_a_mistake_gives_its_place_what_could_follow_and_a_guess():
    with pytest.raises(CaptionError) as caught:
        parse("a red rectnagel is above a circle")
    error = caught.value
    assert (error.position, error.suggestion) == (6, "rectangle")
    assert "circle" in error.expected
    assert "above" not in error.expected
    assert "did you mean 'rectangle'" in str(error)


@pytest.mark.parametrize(
    ("marked", "problem"),
    [
        ("^x is red", "the name x is not bound"),
        ("for every square x, ^y is above x", "the name y is not bound"),
        ("(for a square x, x is red) and ^x is blue and (for a cross x, x is red)", "not bound"),
        ("for a square x, there is a circle ^x such that x is red", "the name x is bound twice"),
        (
            "for a shape x, for a shape y, for a shape z, for a shape ^u, "
            "x is between y and z or above u",
            "the names x, y, z, u are all in use at once; the limit is 3",
        ),
        ("the circles touch each other and the square is ^in a row", "several things"),
    ],
)
def test_a_wrong_name_is_refused_at_its_place(marked, problem):
    with pytest.raises(CaptionError, match=problem) as caught:
        parse(marked.replace("^", ""))
    assert caught.value.position == marked.index("^")


@pytest.mark.parametrize(
    "text",
    [
        "a square is a circle" + " that is a circle or a circle" * 600,
        "for every shape x, " * 1000,
        "two squares" + " that touch each other and are above two squares" * 100 + " are red",
    ],
    ids=["joints", "names", "each other"],
)
def test_text_with_very_many_readings_or_parts_is_refused(text):
    with pytest.raises(CaptionError):
        parse(text)


def test_shuffled_and_repeated_words_are_read_or_refused():
    rng, parsed = random.Random(1), 0
    for caption in random_captions(200, seed=3, depth=1, wide=True):
        words = str(caption).split()
        start, end = sorted(rng.sample(range(len(words) + 1), 2))
        run = words[start:end]
        words[start:end] = rng.choice([run * 2, run * 3, [], rng.sample(run, len(run))])
        try:
            found = parse_controlled(" ".join(words), BUILT_IN)
        except CaptionError:
            continue
        parsed += 1
        assert parse_controlled(str(caption_of(found)), BUILT_IN) == found, " ".join(words)
    assert parsed > 4


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("for every square ", "x"),
        ("there is a square x su", "such that"),
        ("for every square x, x is above ", "another"),
        ("there is a square x such that x is red ", "or"),
        ("a cross is between a square ", "and"),
        ("the second circle from the ", "from the left"),
        ("two circles touch each o", "each other"),
    ],
)
def test_completions_know_names_joints_and_order(typed, offered):
    assert offered in [completion.phrase for completion in complete(typed)]


def test_the_shortest_caption_past_the_limit_on_parts_is_refused():
    def tree(levels):
        return parse_controlled("a square is" + " between the squares" * levels, BUILT_IN)

    assert 200 < sum(1 for _ in tree(5).walk()) < 400
    with pytest.raises(CaptionError, match="more than 400 parts"):
        tree(6)
