"""The reward of a reply, in each task."""

import json
import random
from functools import cache
from types import SimpleNamespace

import numpy as np
import plain
import pytest
from dataset_support import SMALL, read_rows
from support import ROOT

import pyshape
from pyshape.datasets.config import Config
from pyshape.datasets.making.question_forms import ROWS_PER_GROUP
from pyshape.datasets.tasks import task_named, task_of
from pyshape.datasets.tasks.pointing import picture_size
from pyshape.domains.shapes.words import BUILT_IN

pytestmark = pytest.mark.usefixtures("short_blocks")

CONFIGS = {
    "agreement": SMALL,
    "reference": {"task": "reference", "objects": 4, "size": 200, "constructs": ["plural"]},
    "describe": {"preset": "describe", "size": 32},
    "construct": {"task": "construct", "objects": [3, 4], "constructs": ["left"]},
}
RELEASED = ROOT / "tests/releases/64b65f4/datasets"


@cache
def dataset(task):
    return pyshape.Dataset(CONFIGS[task] | {"variants": 1}, 12)


def solution(row):
    return task_of(row).solution(row)


def thing(shape, color, x, y, **more):
    return {"shape": shape, "color": color, "x": x, "y": y} | more


@pytest.mark.parametrize("task", CONFIGS)
def test_the_solution_scores_1_however_the_row_comes(task, folder):
    pytest.importorskip("pyarrow")
    from pyarrow import parquet

    dataset(task).write("data", format="parquet", workers=1)
    table = parquet.read_table(next(folder.glob("data/data/train-*")))
    arrays = {name: table[name].to_numpy() for name in table.column_names}  # as pandas has them
    framed = [{name: arrays[name][n] for name in arrays} for n in range(len(table))]
    stored = table.to_pylist()
    as_text = [row | {"world": json.dumps(row["world"])} for row in stored]
    for rows in (dataset(task), stored, framed, as_text):
        assert {pyshape.reward(row, solution(row)) for row in rows} == {1}
        assert {pyshape.reward(row, "I cannot see the image.") for row in rows} == {0}
    replies = [{"index": row["index"], "reply": solution(row)} for row in stored]
    result = pyshape.grade("data", [replies[0] | {"reply": ""}, *replies[1:]])
    assert (result["accuracy"]["value"], result["unreadable"]) == (1 - 1 / len(stored), 1)


@pytest.mark.parametrize("task", CONFIGS)
def test_the_form_that_trl_calls(task):
    batch = next(dataset(task).batches(3))
    right = [solution(dataset(task)[n]) for n in range(3)]
    completions = [right[0], [{"role": "assistant", "content": right[1]}], "yes or no"]
    more = {"trainer_state": object(), "completion_ids": [[1]] * 3, "log_metric": print}
    assert pyshape.chat_reward(prompts=[""] * 3, completions=completions, **batch, **more) == [
        1,
        1,
        0,
    ]


def wrapped(text, thought, prompt):
    """A reply as libraries and APIs give it. Nothing but `text` is its answer."""
    said = {"role": "assistant", "content": text, "reasoning_content": thought}
    chat = {"choices": [{"index": 0, "message": said}, {"message": said | {"content": thought}}]}
    blocks = [{"type": "thinking", "thinking": thought}, {"type": "text", "text": text}]
    message = {"type": "message", "role": "assistant", "content": blocks}
    output = [
        {"type": "reasoning", "content": [{"type": "reasoning_text", "text": thought}]},
        message | {"content": [{"type": "output_text", "text": text}]},
    ]
    responses = {"output": output, "text": {"format": {"type": "text"}}, "error": None}
    parts = [{"text": thought, "thought": True}, {"text": text}]
    plain = [
        [{"generated_text": text}],
        [[{"generated_text": text}, {"generated_text": thought}]],
        [{"input_text": "Look. ", "generated_text": f"Look. {text}"}],
        [{"generated_text": [{"role": "user", "content": prompt}, said]}],
        chat,
        {"choices": [{"text": text}]},
        {"custom_id": "0", "response": {"status_code": 200, "body": chat}, "error": None},
        {"custom_id": "0", "response": {"body": responses}},
        {"custom_id": "0", "result": {"type": "succeeded", "message": message}},
        blocks,
        {"candidates": [{"content": {"role": "model", "parts": parts}}]},
    ]
    objects = json.loads(json.dumps(plain), object_hook=lambda fields: SimpleNamespace(**fields))
    return plain + objects


@pytest.mark.parametrize("task", CONFIGS)
def test_replies_as_libraries_and_apis_give_them(task):
    row = dataset(task)[0]
    right, prompt = solution(row), task_of(row).prompt(row)
    replies = [*wrapped(right, "I cannot tell.", prompt), [{"generated_text": prompt + right}]]
    assert {pyshape.reward(row, reply) for reply in replies} == {1}
    failures = [
        *wrapped("", right, prompt),
        [{"type": "thinking", "thinking": right}],
        {"output": [{"type": "reasoning", "summary": [{"text": right}]}]},
        {"response": {"status_code": 400, "body": {"error": {"message": right}}}},
        {"result": {"type": "errored", "error": {"message": right}}},
    ]
    assert {task_of(row).text_in(reply) for reply in failures} == {""}


def test_a_bad_row_is_an_error():
    with pytest.raises(pyshape.InputError, match="no row of a dataset; its keys are caption"):
        pyshape.chat_reward([""], ["yes"], caption=["there is a cross"])
    with pytest.raises(pyshape.InputError, match="label: expected 1 or 0"):
        pyshape.reward({"caption": "there is a cross", "label": "cat"}, "yes")


def test_other_tasks_rows_get_none():
    ours = {"caption": "there is a cross", "label": 1}
    rows = [
        ours,
        ours | {"task": "agreement"},
        ours | {"task": "shapes", "construct": "existence", "group": 0},
        {"question": "What is 2 + 2?", "answer": "4"},
        {"caption": "A dog on a beach.", "label": float("nan"), "boxes": "[broken"},
        {"task": "sentiment", "caption": "Great film!", "label": 1},
    ]
    columns = {name: [row.get(name) for row in rows] for each in rows for name in each}
    assert pyshape.chat_reward(completions=["yes"] * 6, **columns) == [1, 1, 1, None, None, None]
    assert pyshape.chat_reward(completions=["4"], solution=["4"]) == [None]


@pytest.mark.parametrize(
    "columns",
    [
        {"task": ["reference"], "phrase": ["the cross"]},
        {"construct": ["left"], "group": [0], "question": ["Where is the cross?"]},
        {"caption": ["there is a cross"], "label": [None]},
        {"caption": ["there is a cross"] * 2, "label": [1, 0]},
    ],
)
def test_a_broken_row_of_ours_is_not_passed_over(columns):
    with pytest.raises(pyshape.InputError):
        pyshape.chat_reward(completions=["yes"], **columns)


def test_a_number_counts_for_the_noun_that_was_asked_about():
    row = {"question": "How many crosses are there?", "answer_type": "count"}
    reply = "There are 3 circles and no crosses"
    assert [pyshape.reward(row | {"answer": answer}, reply) for answer in "03"] == [1, 0]


@pytest.mark.parametrize("label", [1, 1.0, True, "true", np.int64(1)])
def test_yes_and_no(label):
    row = {"caption": "there is a cross", "label": label}
    right = ["Yes.", "**True**", "\\boxed{yes}", "Let me see.\nYes", "1", "0.9", True]
    wrong = ["No, there is no gray cross.", "yes no", "0", "0.5", "42", "ambiguous", None]
    assert [pyshape.reward(row, text) for text in right + wrong] == [1] * 7 + [0] * 7


@pytest.mark.slow
def test_questions_by_answer_type(folder):
    data = pyshape.Dataset({"preset": "vqa", "size": 32, "constructs": ["left"]}, ROWS_PER_GROUP)
    data.write("data", workers=1)
    replies = [{"index": item["index"], "reply": f"**{solution(item)}**"} for item in data]
    by_type = pyshape.grade("data", replies)["answer_types"]
    assert {name: share["value"] for name, share in by_type.items()} == {data[0]["answer_type"]: 1}


def test_a_question_in_a_users_words_needs_them():
    row = {"question": "what shape is the red shape?", "answer": "kite", "answer_type": "shape"}
    with pytest.raises(pyshape.InputError, match="pass vocabulary="):
        pyshape.reward(row, "A kite.")
    kite = ROOT / "examples/kite"
    own = pyshape.load_vocabulary(kite / "words.toml", rules=[kite / "words.lp"])
    assert pyshape.reward(row, "A kite.", vocabulary=own) == 1


# ---- Reference ----

PLACES = [(0.2, 0.3), (0.7, 0.1), (0.5, 0.8)]
POINTED = {
    "phrase": "the red squares",
    "targets": [0, 1],
    "target_boxes": [[20, 40, 60, 80], [120, 0, 160, 40]],
    "boxes": [[20, 40, 60, 80], [120, 0, 160, 40], [80, 140, 120, 180]],
    "world": {"objects": [thing("square", "red", *at, width=0.2, height=0.2) for at in PLACES]},
}


@pytest.mark.parametrize(
    "reply",
    [
        "[[20, 40, 60, 80], [120, 0, 160, 40]]",
        "[[0.6, 0, 0.8, 0.2], [0.1, 0.2, 0.3, 0.4]]",
        "[[-15, 40, 60, 80], [120, 0, 160, 40]]",
        "[[23, 42, 64, 78], [118, 3, 158, 44]]",
        "20, 40, 60, 80\n120, 0, 160, 40",
        "They are at (40, 60) and (140, 20).",
        "1. **(0.2, 0.3)**\n2. **(.7, .1)**",
        "x=40, y=60; x=140, y=20",
        json.dumps([[40, 60], [140, 20]], indent=2),
        '```json\n[{"bbox_2d": [20, 40, 60, 80], "label": "no. 1"},\n{"point_2d": [140, 20]}]```',
        '[{"x": 0.2, "y": 0.3}, {"y": 0.1, "x": 0.7}]',
        '[{"x1": 20, "y1": 40, "x2": 60, "y2": 80}, {"x": 120, "y": 0, "width": 40, "height": 40}]',
        '[{"box_2d": [200, 100, 400, 300]}, {"box_2d": [0, 600, 200, 800]}]',
        "<|box_start|>(100,200),(300,400)<|box_end|><|box_start|>(600,0),(800,200)<|box_end|>",
        "<point>40 60</point><point>140, 20</point>",
        '<point x="40" y="60"/> <point x="140" y="20"/>',
        '<points x1="20.0" y1="30.0" x2="70.0" y2="10.0" alt="squares">squares</points>',
        "The one at (100, 160) is blue.\n[[40, 60], [140, 20]]",
        "The one at (100, 160) is blue. Answer: (40, 60), (140, 20)",
        "<think>(100, 160)?</think><answer>[[40, 60], [140, 20]]</answer>",
        "\\boxed{[[40, 60], [140, 20]]}",
        [[40, 60], [140, 20]],
        [{"x": 40, "y": 60}, {"x": 140, "y": 20}],
        np.array([[20, 40, 60, 80], [120, 0, 160, 40]]),
    ],
)
def test_boxes_and_points(reply):
    assert pyshape.reward(POINTED, reply) == 1


@pytest.mark.parametrize(
    "reply",
    [
        json.dumps(POINTED["boxes"]),
        "(100, 160)\n\n(40, 60)\n\n(140, 20)",
        "<answer>(100, 160)</answer><answer>(40, 60), (140, 20)</answer>",
        "Answer: (100, 160)\nAnswer: (40, 60), (140, 20)",
        "[0, 0, 1, 1]",
        "[[0, 0, 200, 200], [120, 0, 160, 40]]",
        "[20, 0, 160, 80]",
        "[[40, 60], [41, 61]]",
        "[[40, 60], [140, 20], [190, 190]]",
        "[[60, 80, 20, 40], [120, 0, 160, 40]]",
    ],
)
def test_too_much_or_too_little_is_wrong(reply):
    assert pyshape.reward(POINTED, reply) == 0


def pointed_at(size, places, targets):
    boxes = [[size * n for n in (x - 0.1, y - 0.1, x + 0.1, y + 0.1)] for x, y in places]
    return {
        "phrase": "the red squares",
        "targets": targets,
        "target_boxes": [boxes[target] for target in targets],
        "boxes": boxes,
        "world": {"objects": [thing("square", "red", *at, width=0.2, height=0.2) for at in places]},
    }


@pytest.mark.parametrize("size", [64, 224, 448, 1024])
def test_each_makers_form_at_each_size(size):
    row = pointed_at(size, PLACES, [0, 1])
    replies = [
        '[{"bbox_2d": [100, 200, 300, 400]}, {"bbox_2d": [600, 0, 800, 200]}]',
        '[{"point_2d": [200, 300]}, {"point_2d": [700, 100]}]',
        '[{"point": [300, 200], "label": "square"}, {"point": [100, 700]}]',
        '[{"box_2d": [200, 100, 400, 300]}, {"box_2d": [0, 600, 200, 800]}]',
        '[{"box_2d": [0.1, 0.2, 0.3, 0.4]}, {"box_2d": [0.6, 0, 0.8, 0.2]}]',
        '[{"point": [0.2, 0.3]}, {"point": [0.7, 0.1]}]',
        "the red squares(100,200),(300,400)(600,0),(800,200)",
        "<ref>squares</ref><box>(100,200),(300,400)</box><box>(600,0),(800,200)</box>",
        "<ref>squares</ref><box>[[100, 200, 300, 400], [600, 0, 800, 200]]</box>",
        "the red squares[[100, 200, 300, 400], [600, 0, 800, 200]]",
        "<loc0205><loc0102><loc0410><loc0307> square ; <loc0000><loc0614><loc0205><loc0819> square",
        "squares<loc_100><loc_200><loc_300><loc_400><loc_600><loc_0><loc_800><loc_200></s>",
        '<points coords="1 1 200 300 2 700 100" alt="squares">squares</points>',
        json.dumps([{"bbox_2d": box} for box in row["target_boxes"]]),
    ]
    assert [reply for reply in replies if pyshape.reward(row, reply) != 1] == []
    other = pointed_at(size, PLACES, [0, 2])
    assert [reply for reply in replies if pyshape.reward(other, reply)] == []


@pytest.mark.parametrize(
    "reply", ["[1200, 300]", "[-40, 60]", "[40, 60, 80]", '<point x="140" y="20" alt="it">']
)
def test_coordinates_that_fit_no_scale_are_unreadable(reply):
    assert task_of(POINTED).judge(POINTED, reply, None) is None


@pytest.mark.parametrize(
    "form", ["({},{}),({},{})", "( {}, {} ), ({}, {})", "<box>{} {} {} {}</box>"]
)
@pytest.mark.parametrize("box", [(100, 200, 300, 400), (6, 13, 19, 26)])
def test_corners_in_thousandths_or_pixels(form, box):
    rows = [pointed_at(64, PLACES, [target]) for target in (0, 1)]
    assert [pyshape.reward(row, form.format(*box)) for row in rows] == [1, 0]


def test_a_rows_world_may_leave_out_defaults():
    row = pointed_at(64, PLACES, [0])
    row["world"] = {"objects": [thing("square", "red", *at, width=0.2) for at in PLACES]}
    assert pyshape.reward(row, "[100, 200, 300, 400]") == 1


def test_a_yes_that_is_taken_back_earns_nothing():
    row = {"caption": "there is a red square", "label": 1}
    assert pyshape.reward(row, "Yes, I see a square, but it is blue, not red.") == 0


def test_the_scale_and_the_order_do_not_follow_the_score():
    row = pointed_at(448, PLACES, [0])
    assert pyshape.reward(row, '{"box_2d": [100, 200, 300, 400]}') == 0
    assert pyshape.reward(row, '{"bbox_2d": [100, 200, 300, 400]}') == 1  # too large for pixels
    task, near, far = task_named("reference"), '{"point_2d": [200, 300]}', "[700, 100]"
    rewards = [
        task.for_replies(replies, Config(size=448)).judge(row, near, None)
        for replies in ([near], [near, far])
    ]
    assert rewards == [0, 1]


def test_generated_and_released_rows_are_graded_from_boxes():
    for item in dataset("reference"):
        assert pyshape.reward(item, str(item["boxes"][item["targets"]].tolist())) == 1
        assert pyshape.reward(item, str(item["boxes"].tolist())) == 0
    folder = RELEASED / "reference"
    rows = read_rows(folder / "train/metadata.jsonl")
    size = json.loads((folder / "manifest.json").read_text())["config"]["size"]
    assert set(map(picture_size, rows)) == {size}
    replies = [row | {"prediction": row["target_boxes"]} for row in rows]
    assert pyshape.grade(folder, replies)["accuracy"]["value"] == 1


# ---- Describe and construct ----

SETTINGS = '{"reading": "everyday", "objects": [2, 4]}'
SQUARE, CIRCLE = thing("square", "red", 0.2, 0.5), thing("circle", "blue", 0.8, 0.5)
GOAL = {"caption": "a red square is to the left of a circle", "settings": SETTINGS}


def test_a_description_gets_its_quality():
    row = {"description": "", "settings": SETTINGS, "world": {"objects": [SQUARE, CIRCLE]}}
    texts = {
        "<think>A green cross?</think>I see a **red square** and a blue circle.": 1,
        "There is a red square.": 2 / 3,
        "There is a red square. " * 50: 2 / 3,
        "A red square and a green cross.": 1 / 2,
        "There are no crosses.": 0,
        " ".join(
            f"There is a {c} {s}."
            for c in BUILT_IN.values["color"]
            for s in BUILT_IN.values["shape"]
        ): 0,
        "A red square and a blue circle. " * 200: 0,
    }
    parts = [pyshape.reward_parts(row, text) for text in texts]
    qualities = [each["reward"] and each["reward"] / each["brevity"] / 0.84 for each in parts]
    assert qualities == pytest.approx(list(texts.values()))


def test_each_form_of_a_world():
    good, bad = (json.dumps({"objects": [SQUARE | {"x": x}, CIRCLE]}) for x in (0.2, 0.99))
    right = [
        good,
        f"A draft: {bad}\nNo, move it.\n```json\n{good}\n```",
        f"<answer>{good}</answer>",
    ]
    right += [f'{{"world": {good}}}', json.loads(good), json.dumps(json.loads(good), indent=2)]
    right += [json.dumps({"reasoning": 'It says "left".'} | json.loads(good))]
    wrong = [bad, f"[{bad}, {good}]", f"{bad}\nor\n{good}", f"{good} Better: {good[:-9]}"]
    assert [pyshape.reward(GOAL, text) for text in right + wrong] == [1] * 7 + [0] * 4


@pytest.mark.parametrize(
    "world",
    [
        {"objects": [SQUARE | {"width": 0.01}, CIRCLE]},
        {"objects": [SQUARE | {"height": 0.01}, CIRCLE]},
        {"objects": [SQUARE | {"height": 0.3}, CIRCLE]},
        {"objects": [SQUARE | {"x": -0.5}, CIRCLE]},
        {"objects": [SQUARE | {"shade": -1}, CIRCLE]},
        {"objects": [SQUARE, CIRCLE | {"color": "black"}]},
        {"objects": [SQUARE, CIRCLE], "background": "red"},
        {"objects": [SQUARE | {"shade": 0.3}, CIRCLE], "background": "red"},
        {"objects": [SQUARE, CIRCLE | {"color": "black"}], "background": None},
        {"objects": [SQUARE, CIRCLE, thing("square", "green", 0.2, 0.5, width=0.3)]},
        {"objects": [SQUARE | {"width": 0.3}, CIRCLE, thing("cross", "red", 0.2, 0.5, width=0.06)]},
        {"objects": [SQUARE, CIRCLE, *(thing("cross", "gray", x, 0.1) for x in (0.2, 0.5, 0.8))]},
        {"objects": [SQUARE | {"x": float("nan")}, CIRCLE]},
        {"objects": [SQUARE | {"x": 10**400}, CIRCLE]},
        {"objects": [SQUARE | {"shape": "\ud800"}, CIRCLE]},
    ],
)
def test_cheap_tricks(world):
    assert pyshape.reward(GOAL, json.dumps(world)) == 0


@pytest.mark.parametrize(
    ("gap", "upper", "lower", "reward"),
    [
        (0, {}, {}, 0),
        (0.01, {}, {"shade": 0.2}, 0),
        (0.03, {}, {}, 1),
        (0, {}, {"color": "blue"}, 1),
        (0, {"shade": -0.3}, {"shade": 0.3}, 1),
        (0, {"color": "gray", "shade": 0.37}, {"color": "white", "shade": -0.19}, 0),
    ],
)
def test_shapes_that_merge_are_not_legal(gap, upper, lower, reward):
    row = {"caption": "there are exactly two semicircles", "settings": SETTINGS}
    halves = [
        thing("semicircle", "red", 0.5, 0.4, width=0.4) | upper,
        thing("semicircle", "red", 0.5, 0.6 + gap, width=0.4, rotation=180) | lower,
    ]
    assert pyshape.reward(row, json.dumps({"objects": halves})) == reward
    assert "a gap of at least 0.02" in task_of(row).prompt(row)


def test_a_constructed_world_is_true_by_the_plain_evaluator():
    data = dataset("construct")
    for n, item in enumerate(data):
        assert plain.truth(pyshape.parse(item["caption"]), data.world(n)) == 1
    assert "The number of objects is 3 to 4." in task_of(item).prompt(item)


@pytest.mark.parametrize("task", ["describe", "construct"])
def test_a_users_words_travel_with_the_row(task):
    own = {
        "vocabulary": ROOT / "examples/kite/words.toml",
        "rules": ROOT / "examples/kite/words.lp",
    }
    config = {"task": task, "objects": 3, "shapes": ["kite", "cross"], "constructs": ["existence"]}
    items = list(pyshape.Dataset(config | own, 4))
    assert {pyshape.reward(item, solution(item)) for item in items} == {1}
    assert any("kite" in solution(item) for item in items)


def test_a_users_constraint_binds_the_reply():
    rules = [["own.lp", (ROOT / "examples/rules/distinct-colors.lp").read_text()]]
    settings = json.loads(SETTINGS) | {"vocabulary": {"rules": rules}}
    row = GOAL | {"settings": json.dumps(settings)}
    worlds = [{"objects": [SQUARE, CIRCLE | {"color": color}]} for color in ("blue", "red")]
    assert [pyshape.reward(row, json.dumps(world)) for world in worlds] == [1, 0]


# ---- Any reply ----

PIECES = (  # noqa: SIM905
    '<answer> </answer> <think> </think> \\boxed{ { } [ ] ( ) , : " ``` \x00 \ufffd '
    '\u0130 \uff13 \xb2 - . 1e999 NaN 0.5 12 yes no x= y= <points {"objects": {"shape": a'
    " red square is not left of the two and most Answer: \n"
).split(" ")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("task", CONFIGS)
def test_no_reply_raises(task):
    row, rng, nested = dataset(task)[0], random.Random(0), []
    nested += [nested] * 99
    replies = [" ".join(rng.choices(PIECES, k=rng.randrange(20))) for _ in range(60)]
    for _ in range(60):
        letters = list(solution(row))
        start = rng.randrange(len(letters))
        letters[start : start + rng.randrange(4)] = rng.choice(PIECES)
        replies.append("".join(letters))
    replies += [piece * (10**7 // len(piece)) for piece in ("9", "[", '{"objects":', "1, ", " ")]
    replies += [None, nested, {"a": nested}, 10**5000, [10**5000], float("nan"), object(), b"\xff"]
    rewards = [pyshape.reward(row, reply) for reply in replies]
    assert all(type(each) is float and 0 <= each <= 1 for each in rewards)
    assert not any(rewards[120:])
