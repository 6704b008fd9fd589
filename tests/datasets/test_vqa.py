"""The task vqa: its answers, their balance, and its audit."""

import re
from collections import Counter
from functools import cache

import plain
import pytest
from dataset_support import groups_of, items_of, read_rows, write_rows
from msgspec.structs import replace

import pyshape
from pyshape.datasets.tasks import task_of
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.errors import InputWarning

CONFIG = {"preset": "vqa", "size": 32}
GRID = [
    ["top left", "top", "top right"],
    ["left", "center", "right"],
    ["bottom left", "bottom", "bottom right"],
]
NOUNS = "|".join(["object", *plain.SHAPES])
# Each form of question as a statement, so that the check does not rest on pyshape's own reading.
STATEMENTS = {
    r"How many (.+) are there": r"there are exactly {} \1",
    r"How many (.+?) are (.+)": r"exactly {} \1 are \2",
    r"What color is (.+)": r"\1 is {}",
    r"What shape is (.+)": r"\1 is a {}",
    r"(Is|Are) there (.+)": r"there \1 \2",
    rf"(Is|Are) (.+?(?:{NOUNS})(?:e?s)?) (.+)": r"\2 \1 \3",
}


@cache
def items():
    return items_of(CONFIG, 96)


def is_confirmed(question, answer, world, reading):
    question, judge = question.removesuffix("?"), plain.Reading(world, reading=reading)
    if subject := re.fullmatch("Where is (.+)", question):
        (index,) = judge.sure(pyshape.parse(f"{subject[1]} is red").root.subject)
        item = world.objects[index]
        return GRID[int(3 * item.y)][int(3 * item.x)] == answer
    pattern = next(pattern for pattern in STATEMENTS if re.fullmatch(pattern, question))
    statement = re.sub(pattern, STATEMENTS[pattern], question).format(answer).lower()
    return judge.truth(pyshape.parse(statement).root) == (-1 if answer == "no" else 1)


@pytest.mark.parametrize("reading", plain.READINGS)
def test_the_plain_evaluator_confirms_each_answer_and_no_other(reading):
    assert len({item["answer_type"] for item in items()}) == 5
    for group in groups_of(items()):
        answers = {item["answer"] for item in group}
        for item in group:
            true = {a for a in answers if is_confirmed(item["question"], a, item["world"], reading)}
            assert true == {item["answer"]}, item["question"]
            assert not plain.violations(item["world"])


def test_ask_gives_the_same_answers():
    for item in items()[::16]:
        assert pyshape.ask(item["question"], item["world"]) == item["answer"]


def test_neither_the_question_nor_a_position_tells_the_answer():
    assert {bool(item["choices"]) for item in items()} == {False, True}
    for group in groups_of(items()):
        ((_, choices),) = {(item["question"], item["choices"]) for item in group}
        counts = Counter(item["answer"] for item in group)
        assert sorted(counts.values()) in ([2, 2], [1, 1, 1, 1])
        assert not choices or sorted(choices.split(",")) == sorted(counts)


def test_a_groups_worlds_have_the_same_shapes_and_colours_unless_it_counts_them():
    for group in groups_of(items()):
        if group[0]["construct"] not in ("count", "variety", "difference"):
            for feature in ("shape", "color"):
                bags = [Counter(getattr(o, feature) for o in i["world"].objects) for i in group]
                assert bags == bags[:1] * 4, group[0]["question"]


def test_a_reply_earns_1_for_the_answer_and_0_for_another_or_for_all():
    forms = ["{}", "**{}**", "<answer>{}</answer>", "\\boxed{{{}}}", "Let me look.\n\n{}."]
    for group in groups_of(items()):
        row = {key: group[0][key] for key in ("question", "answer", "answer_type", "choices")}
        answers = sorted({item["answer"] for item in group})
        letters = list("ABCD"[: len(answers)]) if row["choices"] else []
        right = {row["answer"], task_of(row).solution(row)}
        for said in answers + letters:
            assert {pyshape.reward(row, form.format(said)) for form in forms} == {said in right}
        lists = [joint.join(each) for joint in (", ", " and ", "\n") for each in (answers, letters)]
        assert not any(pyshape.reward(row, reply) for reply in [*lists, task_of(row).prompt(row)])


@pytest.mark.slow
def test_no_answer_needs_a_square_to_be_no_rectangle_or_a_circle_no_ellipse():
    def widened(text):
        return re.sub(r"\bcircle", "ellipse", text.replace("square", "rectangle"))

    shapes = ["square", "rectangle", "circle", "ellipse", "cross"]
    constructs = ["existence", "count", "variety", "unique", "same_shape", "left"]
    for item in items() + items_of(CONFIG | {"shapes": shapes, "constructs": constructs}, 96):
        objects = [replace(each, shape=widened(each.shape)) for each in item["world"].objects]
        world, question = pyshape.World(objects), widened(item["question"])
        assert is_confirmed(question, widened(item["answer"]), world, "strict"), question
        options = widened(item["choices"]).split(",")
        assert len(set(options)) == len(options)


@pytest.mark.parametrize(("kind", "lost"), [("colors", "same_shape"), ("shapes", "same_color")])
def test_a_whole_kind_of_word_can_be_left_out(kind, lost):
    with pytest.warns(InputWarning, match=f"left out predication, .*{lost}"):
        made = items_of(CONFIG | {"forbid_words": [kind]}, 64)
    for item in made:
        said = " ".join([item["question"], item["answer"], item["choices"]])
        assert not re.search("|".join(BUILT_IN.values[kind.removesuffix("s")]), said)
        assert is_confirmed(item["question"], item["answer"], item["world"], "strict")


def test_a_corner_has_no_room_for_counts():
    for item in items_of(CONFIG | {"constructs": ["bottom_right"]}, 32):
        assert item["answer_type"] != "count"
        assert is_confirmed(item["question"], item["answer"], item["world"], "strict")


@pytest.mark.parametrize("share", [0, 1])
@pytest.mark.usefixtures("short_blocks")
def test_the_share_with_options(share):
    config = CONFIG | {"constructs": ["count"], "choices": share}
    assert {bool(item["choices"]) for item in pyshape.Dataset(config, 16)} == {share}


def test_the_audit_finds_a_wrong_answer_and_a_telling_position(folder):
    config = CONFIG | {"constructs": ["count"], "choices": 1}
    pyshape.Dataset(config, 120).write("data", workers=1)
    assert not pyshape.audit("data").problems
    path = folder / "data/train/metadata.jsonl"
    rows = read_rows(path)
    rows = [row | {"choices": sorted(row["choices"], key=row["answer"].__ne__)} for row in rows]
    write_rows(path, [rows[0] | {"answer": rows[0]["choices"][1]}, *rows[1:]])
    problems = "\n".join(pyshape.audit("data").problems)
    assert "best position" in problems
    assert "wrong" in problems


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"captions": ["there is a cross"]}, "captions: the task vqa draws its own questions"),
        ({"constructs": ["ratio"], "forbid_words": ["colors"]}, "'ratio' .* without color words"),
        ({"constructs": ["existence"], "words": []}, "found no question with 'existence'"),
        ({"constructs": ["touching"]}, "has no question with 'touching'"),
        ({"constructs": ["if"]}, "has no question with 'if'; choose from existence"),
    ],
)
@pytest.mark.usefixtures("short_blocks")
def test_a_config_that_has_no_questions(keys, cause):
    with pytest.raises(pyshape.InputError, match=cause):
        pyshape.Dataset(CONFIG | keys, 4)[0]
