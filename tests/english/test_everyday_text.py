"""Everyday text is lowered to the logic, and nothing in it is dropped in silence."""

import random
import re
from contextlib import suppress

import pytest
from everyday_support import EXAMPLES, reading_of
from random_captions import random_captions
from random_worlds import random_worlds
from support import ROOT, caption_of, cli, world_of

import pyshape
from pyshape import CaptionError, InputWarning, parse
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.english.everyday import chart
from pyshape.english.everyday.parsing import MAX_WORDS
from pyshape.english.everyday.reader import read_text
from pyshape.english.parser import parse_controlled


@pytest.mark.parametrize("text", EXAMPLES)
def test_what_a_text_states(text):
    assert reading_of(text) == EXAMPLES[text]


def test_what_parse_prints_is_controlled_and_means_the_same():
    texts = [text for text, lines in EXAMPLES.items() if not lines[-1].startswith("?")]
    pairs = [(c, caption_of(parse_controlled(str(c), BUILT_IN))) for c in map(parse, texts)]
    reworded = [caption for pair in pairs if pair[0] != pair[1] for caption in pair]
    worlds = random_worlds(30, seed=1, wide=True)
    truths = pyshape.evaluate_all(reworded, worlds, reading="everyday").tolist()
    assert truths and truths[::2] == truths[1::2]


def test_controlled_sentences_keep_their_trees_in_a_paragraph():
    for caption in random_captions(30, seed=2, depth=1):
        first, _ = read_text(f"{caption}. Two circles, both red.", BUILT_IN)
        assert [each.sentence for each in first.statements] == [parse(str(caption)).root]


@pytest.mark.parametrize(
    "variant",
    [
        "A RED SQUARE ISN'T ABOVE A CIRCLE; TWO CROSSES",
        "\ufeffA red square isn\u2019t above a circle.\r\n\r\nTwo crosses.\r\n",
        '  a **red** square isn\'t above a "circle"!   two\tcrosses ',
        "\u2022 A red\u00a0square isn't above a circle\n\u2022 2 crosses",
    ],
)
def test_the_way_of_typing_does_not_matter(variant):
    assert parse(variant) == parse("A red square isn't above a circle. Two crosses.")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("two red sqares", "two red squares"),
        ("atleast two circles", "at least two circles"),
        ("more then two circles", "more than two circles"),
    ],
)
def test_a_slip_is_corrected_and_reported(typed, meant):
    with pytest.warns(InputWarning, match="is read as"):
        assert str(parse(typed)) == str(parse(meant))


def test_another_word_is_not_taken_for_a_slip():
    (sentence,) = read_text("a square on the plate, near a paper circle", BUILT_IN)
    assert sentence.unread and not sentence.corrections


def test_other_jobs_refuse_a_text_with_unread_parts_and_show_them():
    text = "A red square, facing up, and a wobbly circle"
    with pytest.raises(CaptionError, match="'facing up' is not understood, nor 'wobbly'") as caught:
        parse(text)
    assert caught.value.position == text.index("facing")
    result = cli("generate", text)
    assert result.exit_code == 2 and "facing up" in result.stderr


def test_a_question_is_pointed_to_ask():
    with pytest.raises(CaptionError, match="a question, not a statement; give it to `ask`"):
        parse("Is the square red?")


def test_a_text_without_a_claim_is_refused():
    with pytest.raises(CaptionError, match="makes no claim"):
        parse("Here is what I see:")


def test_worlds_are_generated_from_everyday_text():
    for world in pyshape.generate("a picture of two red circles and a blue square above them", n=3):
        circles = [item for item in world.objects if (item.color, item.shape) == ("red", "circle")]
        squares = [item for item in world.objects if (item.color, item.shape) == ("blue", "square")]
        assert len(circles) == 2
        assert min(square.y for square in squares) < min(circle.y for circle in circles)


@pytest.mark.parametrize(("color", "verdict"), [("red", "true"), ("blue", "ambiguous")])
def test_two_readings_give_a_verdict_only_if_they_agree(color, verdict):
    world = world_of(("square", "red", 0.2, 0.2), ("circle", color, 0.7, 0.7))
    assert pyshape.evaluate("red squares and circles", world) == verdict
    assert ("one reading" in pyshape.explain("red squares and circles", world).summary) == (
        color == "blue"
    )


def test_users_words_work_and_take_the_place_of_ours(tmp_path):
    words = pyshape.load_vocabulary(ROOT / "examples" / "rules" / "words.toml")
    found = parse("We see a lonely square, diagonal to a circle.", vocabulary=words)
    assert str(found) == "a lonely square is diagonal to a circle"
    (tmp_path / "own.toml").write_text('[colors]\ngold = "#d4af37"\n')
    own = pyshape.load_vocabulary(tmp_path / "own.toml")
    assert str(parse("I see a gold circle", vocabulary=own)) == "there is a gold circle"
    assert str(parse("I see a gold circle")) == "there is a yellow circle"


def mangled(rng):
    words, other = (re.findall(r"\w+|\S", rng.choice(list(EXAMPLES))) for _ in range(2))
    start = rng.randrange(len(words))
    return rng.choice(
        [
            rng.sample(words, len(words)),
            words[:start] + words[start : start + 3] * rng.randint(2, 12) + words[start:],
            words[:start] + other[rng.randrange(len(other)) :],
            [word if rng.random() < 0.8 else rng.choice(other) for word in words],
        ]
    )


def test_mangled_text_is_read_or_refused():
    rng, read = random.Random(0), []
    for _ in range(60):
        text = " ".join(mangled(rng))
        with suppress(CaptionError), pytest.MonkeyPatch.context() as patch:
            patch.setattr("pyshape.english.everyday.caption.warn", lambda _: None)
            read.append(parse(text))
    assert len(read) > 5
    assert all(parse_controlled(str(caption), BUILT_IN) for caption in read)


def test_a_sentence_that_is_too_long_is_unread():
    text = "a circle, " * MAX_WORDS
    assert reading_of(text) == [f"? {text.strip()}"]


@pytest.mark.parametrize(
    "text",
    [
        "I see a circle" + " on top of a circle" * 12,
        "I see a circle. " + "A square is above and to the left of it, and " * 18 + "a cross",
        "One is red" + ". Most of the rest are blue" * 40,
    ],
)
def test_chains_that_repeat_their_references_stay_small(text):
    stated = [s.sentence for each in read_text(text, BUILT_IN) for s in each.statements]
    assert stated and all(sum(1 for _ in sentence.walk()) < 1000 for sentence in stated)


def test_the_work_on_a_text_is_bounded(monkeypatch):
    monkeypatch.setattr(chart, "_TEXT_STEPS", 500)
    sentences = read_text("I see a circle and a square. " * 20, BUILT_IN)
    assert sentences[0].statements and not sentences[0].unread
    assert sentences[-1].unread and not sentences[-1].statements
