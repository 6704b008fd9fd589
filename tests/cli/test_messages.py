"""Messages suggest only what is near, and their advice works."""

import pytest
from support import cli, world_of

from pyshape import CaptionError, GaveUp, parse, refer
from pyshape.errors import nearest

WORDS = ["magenta", "triangle", "larger than", "smaller than", "square", "the", "background", "no"]


def message(text):
    with pytest.raises(CaptionError) as caught:
        parse(text)
    return str(caught.value)


@pytest.mark.parametrize("typed", ["image", "orange", "lower than", "taller than", "on", "squid"])
def test_another_word_is_no_misspelling(typed):
    assert nearest(typed, WORDS) is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sqaure", "square"),
        ("teh", "the"),
        ("larger then", "larger than"),
        ("Bakgroud", "background"),
    ],
)
def test_a_misspelling_is_recognised(typed, meant):
    assert nearest(typed, WORDS) == meant


def test_no_class_of_words_is_offered_empty():
    assert "(, " not in message("a square is qqq")


def test_parentheses_are_advised_only_where_they_help():
    assert "parentheses" not in message("a circle and a square are qqq")
    assert "parentheses" in message(
        "if a square is red then if a cross is red then a circle is red"
    )
    assert parse("if a square is red then (if a cross is red then a circle is red)")


def test_what_is_expected_is_a_few_kinds_of_phrase():
    assert message("a qqq").endswith("expected: an adjective (red), a noun (square)")
    for text in ("qqq", "a square qqq", "a square is qqq", "a square is above qqq"):
        assert len(message(text).splitlines()[-1]) <= 120


def test_generate_says_which_words_fit_no_object():
    result = cli("generate", "there are two red arrows", "--objects", 2)
    assert result.exit_code == 3
    assert "'arrow' fits no object" in result.stderr
    assert "'red'" not in result.stderr


def test_refer_says_when_only_the_strict_reading_has_no_phrase():
    close = [("circle", "blue", x, 0.5, 0.02) for x in (0.5, 0.53)]
    crowd = [("square", "red", 0.5 + n / 2000, 0.9, 0.01) for n in range(29)]  # too many to rank
    with pytest.raises(GaveUp, match='with --reading everyday, it is "the left circle"'):
        refer(0, world_of(*close, *crowd))
