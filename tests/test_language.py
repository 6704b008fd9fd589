import re

import pytest
from lark import Lark
from random_captions import random_captions
from support import ROOT

from pyshape import CaptionError, parse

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


def test_the_grammar_has_no_conflicts():
    grammar = (ROOT / "grammar" / "caption.lark").read_text(encoding="utf-8")
    assert Lark(grammar, parser="lalr", lexer="basic", start="caption", strict=True).rules


def test_random_trees_print_as_good_english_that_parses_back():
    nouns = "square|circle|triangle|shape"
    blunders = re.compile(
        rf"\ba [aeiou]|\ban [^aeiou]|\b({nouns})s that (is|exists|does)\b"
        rf"|\b({nouns}) that (are|exist|do)\b"
        rf"|\b(an?|one) ({nouns})s\b|there are (an?|the) |\bnot one\b|  "
    )
    for caption in random_captions(1500, seed=5, depth=3):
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
        "a square). object(9",
    ],
)
def test_text_outside_the_language_is_refused(text):
    with pytest.raises(CaptionError, match="column"):
        parse(expanded(text))


def test_a_mistake_gives_its_place_what_could_follow_and_a_guess():
    with pytest.raises(CaptionError) as caught:
        parse("a red sqare is above a circle")
    error = caught.value
    assert (error.position, error.suggestion) == (6, "square")
    assert "circle" in error.expected
    assert "above" not in error.expected
    assert "did you mean 'square'" in str(error)
