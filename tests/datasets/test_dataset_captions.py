"""How a dataset's captions read, and the keys of a config that shape them."""

import re
import warnings
from functools import cache
from itertools import product
from random import Random

import plain
import pytest
from dataset_support import SMALL, groups_of, items_of, mislabelled

import pyshape
from pyshape.datasets.config import read_config
from pyshape.datasets.making.naturalness import is_natural, reads_well
from pyshape.datasets.making.sentences import Captioner
from pyshape.datasets.recipe import Recipe
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.english import parse_phrase
from pyshape.english.tags import tags

pytestmark = pytest.mark.thorough

SHAPEWORLD = ["existential", "relational", "selection", "quantification"]
SHAPEWORLD += ["quantification_complex", "logical"]
CLEAR = ["looks", "nested", "boxes"]
NEGATIVE = re.compile(r"\b(no|not|none|at most|less than|fewer than|a different \w+ from)\b")
SHARE_OF_A_TOTAL = re.compile(r"(thirds?|quarters?) of the (two|three|four|five|six|seven|eight)\b")


def recipe(config):
    return Recipe(*read_config(config)[:2])


@cache
def drawn(preset, count=150, **keys):
    """Captions with their constructs, without the cost of worlds."""
    captioner = Captioner(recipe({"preset": preset, **keys}).splits["train"], Random(0))
    return [(focus := captioner.focus(), captioner.caption(focus)) for _ in range(count)]


def texts(preset, **keys):
    return [str(caption) for _, caption in drawn(preset, **keys)]


@pytest.mark.parametrize("preset", [*SHAPEWORLD, "grouping", *CLEAR])
def test_captions_have_their_construct_and_read_back(preset):
    for focus, caption in drawn(preset):
        assert focus in tags(caption)
        assert reads_well(caption)
        assert pyshape.parse(str(caption)) == caption


@pytest.mark.parametrize("preset", ["relational", "quantification", "quantification_complex"])
def test_no_statement_has_two_negatives_or_a_share_of_a_total(preset):
    assert [text for text in texts(preset) if len(NEGATIVE.findall(text)) > 1] == []
    assert list(filter(SHARE_OF_A_TOTAL.search, texts(preset))) == []


def test_a_config_may_ask_for_clumsy_captions():
    assert any(map(SHARE_OF_A_TOTAL.search, texts("quantification_complex", clumsy=True)))


@pytest.mark.parametrize(
    ("clumsy", "natural"),
    [
        ("no square is not red", "no square is red"),
        ("at most two squares are not red", "exactly two squares are not red"),
        (
            "no square is a different color from a cross",
            "a square is a different color from a cross",
        ),
        ("it is not the case that no square is red", "it is not the case that a square is red"),
        ("all squares are not red", "not all squares are red"),
        ("more than two thirds of the three squares are red", "half of the six squares are red"),
        ("more than two of the three squares are red", "two of the three squares are red"),
        ("not exactly three squares are red", "exactly three squares are red"),
        ("one more square than circles is red", "two more squares than circles are red"),
        ("a shape is a red square", "a red shape is a square"),
        ("the left cross is left of a square", "the left cross is above a square"),
        (
            "a cross is between a square and a red square",
            "a cross is between a circle and a square",
        ),
        ("a red shape is the same color as a cross", "a square is the same color as a cross"),
        (
            "a square is above a circle and a cross is red",
            "a cross is red and a square is above a circle",
        ),
    ],
)
def test_what_a_person_would_not_write(clumsy, natural):
    assert not reads_well(pyshape.parse(clumsy))
    assert reads_well(pyshape.parse(natural))


def test_a_list_of_phrases_cannot_be_read_as_one():
    for text in [
        "the squares and the circles on the left",
        "the squares and the cross above a circle",
    ]:
        assert not is_natural(parse_phrase(text, BUILT_IN).root)
    assert is_natural(parse_phrase("the squares and the red circles", BUILT_IN).root)


def test_a_negated_relation_has_definite_references():
    denied = [text for text in texts("relational") if " not " in text and " that " not in text]
    assert len(denied) > 10
    assert [text for text in denied if re.search(r" not .* an? ", text)] == []


def test_a_superlative_picks_among_three_or_more():
    data = pyshape.Dataset(SMALL | {"constructs": ["select_bigger", "superlative"]}, 64)
    sizes = [
        sum(item.shape == found[1] for item in data.world(row).objects)
        for row in range(64)
        if (found := re.match(r"the biggest (\w+) is", data[row]["caption"]))
    ]
    assert len(sizes) > 10 and min(sizes) >= 3


def test_no_is_a_construct_apart_from_count_and_is_forbidden_with_it():
    said_with_no = {focus for focus, caption in drawn("quantification") if "none" in tags(caption)}
    assert said_with_no == {"none"}
    for keys in [
        {"forbid_constructs": ["count"]},
        {"held_out": {"test": {"constructs": ["count"]}}},
    ]:
        assert "none" not in recipe({"preset": "quantification"} | keys).splits["train"].weights


def test_sizes_are_compared_within_a_shape_under_the_everyday_reading():
    made = recipe({"constructs": ["bigger"], "reading": "everyday", "forbid_words": ["colors"]})
    caption = Captioner(made.splits["train"], Random(0)).caption("bigger")
    assert re.fullmatch(r"the \w+ (\w+) is bigger than the \w+ \1", str(caption))


def test_or_and_and_between_predicates_have_constructs():
    assert "disjunction" in tags(pyshape.parse("a square is red or blue"))
    assert "conjunction" in tags(pyshape.parse("a square is red and above a cross"))
    assert "coordination" in tags(parse_phrase("the square and the circles", BUILT_IN))


@pytest.mark.parametrize(
    ("preset", "kind"),
    [
        ("existential", "colors"),
        ("relational", "colors"),
        ("selection", "colors"),
        ("selection", "shapes"),
    ],
)
def test_a_whole_kind_of_word_can_be_left_out(preset, kind):
    with warnings.catch_warnings(action="error"):
        pyshape.Dataset({"preset": preset, "forbid_words": [kind]}, 2)  # tries each construct
    words = {word for text in texts(preset, forbid_words=(kind,)) for word in text.split()}
    assert words.isdisjoint(BUILT_IN.values[kind.removesuffix("s")])


def test_without_colour_words_boxes_loses_its_blocks_unless_they_are_listed():
    config = {"preset": "boxes", "forbid_words": ["colors"]}
    with pytest.warns(UserWarning, match="left out stacked_on, at_top, at_bottom, which"):
        weights = recipe(config).splits["train"].weights
    assert recipe({"preset": "boxes"}).splits["train"].weights.keys() - weights.keys() == {
        "stacked_on",
        "at_top",
        "at_bottom",
    }
    with pytest.raises(pyshape.InputError, match="'at_top' cannot be said without color words"):
        recipe(config | {"constructs": ["at_top"]})


def test_own_captions_keep_their_words():
    captions = ["There are no blue circles.", "A red square sits above a circle."]
    items = items_of({"preset": "existential", "objects": [3, 5], "captions": captions}, 32)
    assert {item["caption"] for item in items} == set(captions)
    assert {item["construct"] for item in items} == {"own"}
    assert all(first["label"] != second["label"] for first, second in groups_of(items))
    assert mislabelled(items) == []


def test_own_captions_are_held_out_by_their_meaning():
    config = {"captions": ["There is a red square.", "there is a cross"]}
    splits = recipe(config | {"held_out": {"test": {"captions": ["a red square"]}}}).splits
    assert list(splits["train"].weights) == ["there is a cross"]


@pytest.mark.usefixtures("short_blocks")
def test_own_phrases_serve_the_reference_task():
    data = pyshape.Dataset({"preset": "reference", "captions": ["The two circles"]}, 4)
    assert {(item["phrase"], item["targets"].sum()) for item in data} == {("The two circles", 2)}


@pytest.mark.parametrize("preset", [*SHAPEWORLD, *CLEAR])
def test_each_level_of_difficulty_has_more_objects(preset):
    ranges = [read_config({"preset": preset, "difficulty": n})[0].objects for n in range(1, 6)]
    assert ranges == sorted(set(ranges))


def test_difficulty_raises_nesting_and_closeness_and_yields_to_objects():
    easy, hard = (recipe(SMALL | {"difficulty": level}) for level in (1, 5))
    assert [each.splits["train"].closeness for each in (easy, hard)] == [0, 1]
    assert easy.config.objects == hard.config.objects == (3, 5)
    clauses = [
        sum("clause" in tags(caption) for _, caption in drawn("quantification", difficulty=level))
        for level in (1, 3, 5)
    ]
    assert 0 == clauses[0] < clauses[1] < clauses[2]


def test_a_kind_of_statement_that_swallows_the_words_is_named():
    with pytest.warns(pyshape.InputWarning, match="about left, above will also be a count"):
        read_config({"constructs": ["left", "above", "count"]})
    with warnings.catch_warnings(action="error"):
        for config in [SMALL, *SHAPEWORLD, *CLEAR]:
            read_config(config)


def test_style_and_pins_reach_the_recipe():
    keys = {"style": "clear", "background": "White", "rotation": True, "objects": [1, 3]}
    made = recipe(SMALL | keys | {"given": [{"shape": "square"}, {"x": 0.5}]})
    style = made.query.style
    assert (style.name, style.background, style.rotation) == ("clear", "white", True)
    assert (len(made.query.given), made.splits["train"].counts) == (2, (2, 3))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"captions": ["a blob"]}, r"captions\[0\]: .*unknown word 'blob'"),
        ({"captions": ["a square is a circle"]}, "captions: .*'a square is a circle'"),
        ({"captions": ["a box contains a circle"]}, r"captions\[0\]: .*add layout"),
        ({"captions": ["a circle"], "constructs": ["left"]}, "captions: .*leave out one"),
        (
            {"captions": ["a circle"], "forbid_constructs": ["existence"]},
            "captions: .*none of them",
        ),
        ({"captions": "a circle"}, "captions"),
        ({"constructs": ["fuller"]}, "constructs: 'fuller' needs boxes"),
        ({"given": [{"shape": "sqare"}]}, "given: .*did you mean 'square'"),
        ({"given": [{}, {}], "objects": 1}, "given: .*raise objects"),
        ({"given": [{}], "layout": "boxes"}, "given: .*in boxes"),
        ({"style": "claer"}, "did you mean 'clear'"),
        ({"background": "whte"}, "background: .*did you mean 'white'"),
        ({"sizes": [0.3, 0.1]}, "sizes: "),
        ({"layout": "box"}, "layout"),
        ({"difficulty": 6}, "difficulty.*<= 5"),
        ({"shots": 65}, "shots.*<= 64"),
    ],
)
@pytest.mark.usefixtures("few_attempts")
def test_a_bad_value_names_its_key(keys, message):
    with pytest.raises(pyshape.InputError, match=message):
        pyshape.Dataset({"preset": "existential"} | keys, 2)


def test_the_constructs_of_order_and_nesting_have_right_labels_in_both_readings():
    names = ["name", "quantified", "ordinal", "middle", "variety", "inside", "plus", "behind"]
    config = {"constructs": names, "reading": "everyday", "size": 8, "objects": 5}
    items = items_of(config | {"variants": 2, "splits": {"train": 1}}, 72)
    assert {item["construct"] for item in items} == set(names)
    for item, reading in product(items, plain.READINGS):
        judge = plain.Reading(item["world"], reading=reading)
        assert judge.truth(pyshape.parse(item["caption"]).root) == 2 * item["label"] - 1
