"""Grading a model's predictions, and the examples in the help of the dataset commands."""

import csv
import shlex
import shutil
from collections import Counter

import pytest
from dataset_support import SMALL, groups_of, read_rows, write_rows
from support import ROOT, cli, json_rows

import pyshape


def test_accuracy_for_each_construct(small_folder, folder):
    rows = read_rows(small_folder / "train/metadata.jsonl")[2:]
    write_rows(
        folder / "model.jsonl",
        [
            {"file_name": f"train/{row['file_name']}", "prediction": right == row["label"]}
            for row in rows
            for right in ["left" in row["tags"]]
        ],
    )
    (result,) = json_rows(cli("grade", small_folder, "model.jsonl", "--json"))
    left = sum("left" in row["tags"] for row in rows)
    assert (result["accuracy"]["value"], result["missing"]) == (left / 78, 2)
    assert (result["constructs"]["left"]["value"], result["constructs"]["left"]["rows"]) == (
        1,
        left,
    )
    assert result["constructs"]["count"]["value"] < 1
    own = {name: share["rows"] for name, share in result["own_constructs"].items()}
    assert own == Counter(row["construct"] for row in rows)
    assert result["own_constructs"]["left"]["value"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "index,prediction\n{true},0.9\n{false},0.1\n",
        '\ufeff"Index";"Prediction"\r\n{true};TRUE\r\n;\r\n{false};no\r\n',
        ",index,prediction\n0,{true}.0,1.0\n1,{false}.0,-3e2\n",
        "file_name\tprediction\ntrain\\0000000{true}.png\t1\n0000000{false}.png\t0\n",
        '[{{"index": {true}, "prediction": 1}}, {{"index": "{false}", "prediction": false}}]',
    ],
)
@pytest.mark.filterwarnings("ignore:the scores run")
def test_the_forms_of_a_predictions_file(text, small, small_folder, folder):
    false = small[0]["label"]
    (folder / "model.txt").write_bytes(text.format(true=1 - false, false=false).encode())
    accuracy = pyshape.grade(small_folder, "model.txt", split="all")["accuracy"]
    assert (accuracy["value"], accuracy["rows"]) == (1, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no predictions"),
        ("id,score\n0,1", "got 'id', 'score'"),
        ("index,score\n0,1", "got 'index', 'score'"),
        ("index,reply,output\n0,yes,no", "any of 'reply', 'output' could be the reply"),
        ("index,prediction\n0.5,1", "model.csv:2: index"),
        ("index,prediction\n0,1\n0,0", "also predicted at model.csv:2"),
        ("index,prediction\n100,1", "no row 100"),
        ("index,prediction\n0,0,8", "3 cells"),
    ],
)
def test_bad_predictions(text, cause, small_folder, folder):
    (folder / "model.csv").write_text(text)
    result = cli("grade", small_folder, "model.csv")
    assert result.exit_code == 2
    assert cause in result.stderr


def test_broken_json_is_not_taken_for_csv(small_folder, folder):
    (folder / "model.jsonl").write_text('# run 3\n{"index": 0, "prediction": 1}\n')
    assert "model.jsonl:1:1: not valid JSON" in cli("grade", small_folder, "model.jsonl").stderr


@pytest.mark.filterwarnings("ignore:the scores run")
@pytest.mark.usefixtures("short_blocks")
def test_pair_and_group_scores(folder):
    dataset = pyshape.Dataset(SMALL | {"task": "minimal_pairs"}, 16)
    dataset.write("data")
    favoured = {group[0]["world"] for group in groups_of(dataset)}

    def scores(model, **options):
        predictions = [{"index": item["index"], "prediction": model(item)} for item in dataset]
        result = pyshape.grade("data", predictions, **options)
        return [result[name]["value"] for name in ("accuracy", "pair", "text", "image", "group")]

    assert scores(lambda item: 10 + item["label"], threshold=10.5) == [1, 1, 1, 1, 1]
    assert scores(lambda item: 1) == [0.5, 0, 0, 0, 0]
    # A bias for one world spoils the choice of a world, and not that of a caption.
    biased = scores(lambda item: item["label"] + 2 * (item["world"] in favoured))
    assert biased == [0.75, 0.75, 1, 0, 0]


def test_the_examples_in_the_help_work(folder):
    shutil.copytree(ROOT / "examples", "examples")
    for command in ("dataset", "audit", "grade", "score"):
        example = cli(command, "--help").stdout.split("Example:")[1].strip().splitlines()[0]
        assert cli(*shlex.split(example)[1:]).exit_code == 0


def test_an_index_and_a_file_name_must_name_one_row(small_folder, folder):
    rows = read_rows(small_folder / "test/metadata.jsonl")
    kept = [
        {k: row[k] for k in ("index", "file_name")} | {"prediction": row["label"]} for row in rows
    ]
    assert pyshape.grade(small_folder, kept)["accuracy"]["value"] == 1
    write_rows(folder / "model.jsonl", [row | {"index": n} for n, row in enumerate(kept)])
    result = cli("grade", small_folder, "model.jsonl")
    assert result.exit_code == 2
    assert "model.jsonl:1: index 0 and file_name" in result.stderr


def test_captions_show_that_rows_were_renumbered(small, small_folder, folder):
    for first, count in ((0, 0), (10, 1)):
        rows = [
            {"index": n, "caption": small[first + n]["caption"], "prediction": 1} for n in range(4)
        ]
        write_rows(folder / "model.jsonl", rows)
        assert (
            cli("grade", small_folder, "model.jsonl", "--split", "all").stderr.count("renumbered")
            == count
        )


@pytest.mark.parametrize(
    ("false", "true", "threshold", "accuracy", "warning"),
    [
        (3, 97, 0.5, 0.5, "from 3 to 97, so all count as true"),
        (0.1, 0.4, 0.5, 0.5, "all count as false"),
        (0, 97, 0.5, 1, "suits scores from 0 to 1"),
        (-2.5, 0.9, 0.5, 1, "suits scores from 0 to 1"),
        (3, 97, 50, 1, None),
        (-1, 1, 0.5, 1, None),
        (1, 1, 0.5, 0.5, None),
        ("N", "yes", 50, 1, None),
        ("0,2", "0,8", 0.5, 0, "write scores with a decimal point"),
    ],
)
def test_scores_on_another_scale(
    false, true, threshold, accuracy, warning, small, small_folder, folder
):
    rows = [{"index": n, "prediction": true if small[n]["label"] else false} for n in range(2)]
    write_rows(folder / "model.jsonl", rows)
    result = cli(
        "grade", small_folder, "model.jsonl", "--threshold", threshold, "--json", "--split", "all"
    )
    assert json_rows(result)[0]["accuracy"]["value"] == accuracy
    assert warning in result.stderr if warning else not result.stderr


def test_rows_without_a_prediction_also_count_as_wrong(small_folder, folder):
    rows = read_rows(small_folder / "train/metadata.jsonl")[:20]
    write_rows(folder / "model.jsonl", [row | {"prediction": row["label"]} for row in rows])
    result = pyshape.grade(small_folder, "model.jsonl")
    assert (result["accuracy"]["value"], result["missing"]) == (1, 60)
    assert (result["accuracy_of_all"]["value"], result["accuracy_of_all"]["rows"]) == (0.25, 80)
    assert "the accuracy is 25.0%" in cli("grade", small_folder, "model.jsonl").stdout


@pytest.mark.parametrize("column", ["prediction", "Reply", "response", "output", "Model Output"])
def test_raw_replies(column, small, small_folder, folder):
    forms = ["{}.", "**{}**, there is no gray cross.", "I looked, twice.\n\n<answer>{}</answer>"]
    said = [form.format("Yes" if small[n]["label"] else "No") for n, form in enumerate(forms)]
    said += [
        "",
        "maybe",
        "nan",
        "Sorry, I can't tell.",
        "yes, no, " * (30_000 if column == "Reply" else 3),
    ]
    with (folder / "model.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("index", column), *enumerate(said)])
    (result,) = json_rows(cli("grade", small_folder, "model.csv", "--json", "--split", "all"))
    assert (result["accuracy"]["value"], result["unreadable"]) == (3 / 8, 5)
    assert (
        "5 of 8 replies are unreadable"
        in cli("grade", small_folder, "model.csv", "--split", "all").stdout
    )


def test_a_failed_request_is_unreadable(small, small_folder):
    reply = [{"role": "assistant", "content": "Yes" if small[2]["label"] else "No"}]
    rows = [{"index": 0, "error": "timeout"}, {"index": 1, "completion": None}]
    result = pyshape.grade(small_folder, [*rows, {"index": 2, "completion": reply}], split="all")
    assert (result["accuracy"]["value"], result["unreadable"]) == (1 / 3, 2)


@pytest.mark.usefixtures("short_blocks")
def test_a_datasets_own_completion_is_not_taken_for_a_models(folder):
    pyshape.Dataset(SMALL | {"chat": True}, 4).write("data", workers=1)
    rows = read_rows(folder / "data/train/metadata.jsonl")
    assert pyshape.grade("data", [row | {"response": ""} for row in rows])["unreadable"] == len(
        rows
    )
    with pytest.warns(pyshape.InputWarning, match="every 'completion' is the dataset's own"):
        pyshape.grade("data", rows)


@pytest.mark.usefixtures("short_blocks")
def test_an_unreadable_reply_loses_its_pairs(folder):
    dataset = pyshape.Dataset(SMALL | {"task": "minimal_pairs"}, 4)
    dataset.write("data", workers=1)
    replies = [{"index": item["index"], "reply": "Yes." * item["label"]} for item in dataset]
    result = pyshape.grade("data", replies)
    assert (result["accuracy"]["value"], result["pair"]["value"]) == (0.5, 0)
