"""Which row each prediction is for, and the files that batch APIs and pipelines write."""

import shutil

import pytest
from dataset_support import read_rows, write_rows
from support import cli, json_rows

import pyshape


def said(row):
    return "Yes." if row["label"] else "No."


def rows_of(folder, split="test"):
    return read_rows(folder / split / "metadata.jsonl")


def score(*arguments, **options):
    result = pyshape.grade(*arguments, **options)
    return result["accuracy"]["value"], result["accuracy"]["rows"]


@pytest.mark.parametrize("split", ["train", "test"])
@pytest.mark.parametrize("lost", [0, 1])
def test_positions_in_a_split_are_refused_until_it_is_named(split, lost, small_folder, folder):
    rows = rows_of(small_folder, split)
    replies = [{"index": at, "reply": said(row)} for at, row in enumerate(rows)][lost:]
    write_rows(folder / "model.jsonl", replies)
    refused = cli("grade", small_folder, "model.jsonl")
    assert refused.exit_code == 2
    assert f"--split {split}" in refused.stderr
    (result,) = json_rows(cli("grade", small_folder, "model.jsonl", "--split", split, "--json"))
    assert (result["accuracy"]["value"], result["missing"]) == (1, lost)


@pytest.mark.parametrize("indices", [range(6), [0, 3, 4, 9], range(2, 8)])
def test_a_part_of_a_splits_positions_is_refused(indices, small_folder):
    with pytest.raises(pyshape.InputError, match="--split test"):
        score(small_folder, [{"index": at, "reply": "yes"} for at in indices])


def test_the_datasets_own_indices(small, small_folder):
    first = [{"index": index, "reply": said(small[index])} for index in range(10)]
    assert score(small_folder, first, split="all") == (1, 10)
    own = [{"index": row["index"], "reply": said(row)} for row in rows_of(small_folder)]
    assert score(small_folder, own) == score(small_folder, own, split="test") == (1, 10)
    named = [row | {"file_name": f"{row['index']:08}.png"} for row in first]
    assert score(small_folder, named) == (1, 10)
    with pytest.raises(pyshape.InputError, match="row 0 is not in test"):
        score(small_folder, named, split="test")


@pytest.mark.parametrize(
    ("split", "cause"),
    [(None, "run from 1 to 10"), ("test", "10 is no position in test"), ("tset", "'test'")],
)
def test_positions_from_1_and_unknown_splits(split, cause, small_folder):
    with pytest.raises(pyshape.InputError, match=cause):
        score(small_folder, [{"index": at, "reply": "yes"} for at in range(1, 11)], split=split)


def openai_chat(text):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}}
    return {"response": {"status_code": 200, "body": {"choices": [choice]}}, "error": None}


def openai_responses(text):
    content = [{"type": "output_text", "text": text}]
    output = [{"type": "reasoning"}, {"type": "message", "role": "assistant", "content": content}]
    return {"response": {"status_code": 200, "body": {"output": output}}, "error": None}


def anthropic(text):
    content = [{"type": "thinking", "thinking": "Yes or no?"}, {"type": "text", "text": text}]
    return {"result": {"type": "succeeded", "message": {"role": "assistant", "content": content}}}


ERROR = {"error": {"message": "No credit"}}


@pytest.mark.parametrize(
    ("form", "failed", "cause"),
    [
        (openai_chat, {"response": None, **ERROR}, "No credit"),
        (openai_responses, {"response": {"status_code": 400, "body": ERROR}}, "No credit"),
        (anthropic, {"result": {"type": "errored", "error": ERROR}}, "No credit"),
        (anthropic, {"result": {"type": "expired"}}, "expired"),
    ],
)
def test_the_results_of_a_batch(form, failed, cause, small_folder, folder):
    rows = rows_of(small_folder)[::-1]
    outcomes = [failed, *(form(said(row)) for row in rows[1:])]
    lines = [{"custom_id": str(r["index"])} | o for r, o in zip(rows, outcomes, strict=True)]
    write_rows(folder / "batch.jsonl", lines)
    run = cli("grade", small_folder, "batch.jsonl", "--json")
    (result,) = json_rows(run)
    assert (result["accuracy"]["value"], result["unreadable"]) == (0.9, 1)
    assert "1 of 10 requests failed" in run.stderr
    assert f"batch.jsonl:1: {cause}" in run.stderr


@pytest.mark.parametrize("is_chat", [False, True])
def test_the_results_of_a_pipeline(is_chat, small_folder, folder):
    rows, results = rows_of(small_folder), []
    for row in rows:
        chat = [{"role": "user", "content": "No?"}, {"role": "assistant", "content": said(row)}]
        results.append([{"generated_text": chat if is_chat else said(row)}])
    write_rows(folder / "model.jsonl", results)
    for given in (results, "model.jsonl"):
        assert score(small_folder, given, split="test") == (1, 10)
    pairs = zip(rows, results, strict=True)
    assert score(small_folder, [{"index": r["index"], "reply": o} for r, o in pairs]) == (1, 10)
    with pytest.raises(pyshape.InputError, match="no index; say with --split"):
        score(small_folder, results)
    with pytest.raises(pyshape.InputError, match="there are 9, and test has 10 rows"):
        score(small_folder, results[1:], split="test")


def test_options_name_the_columns(small_folder, folder):
    lines = [f"0,{row['index']}.0,{said(row)},maybe" for row in rows_of(small_folder)]
    (folder / "model.csv").write_text("\n".join(["index,Row ID,My model,reply", *lines]))
    options = ["--index-column", "Row ID", "--prediction-column", "my model"]
    assert "100.0 (" in cli("grade", small_folder, "model.csv", *options).stdout
    with pytest.raises(pyshape.InputError, match="no column 'said'"):
        score(small_folder, "model.csv", index_column="row id", prediction_column="said")


def test_a_score_of_0_from_unreadable_replies_has_a_cause(small_folder):
    with pytest.warns(pyshape.InputWarning, match="no 'reply' has an answer in it.*'odd'"):
        assert score(small_folder, [{"index": 0, "reply": {"odd": "Yes"}}], split="all") == (0, 1)


def test_labels_that_fail_their_checksum_are_refused(small_folder, folder):
    copy = shutil.copytree(small_folder, folder / "data")
    (copy / "train/00000000.png").unlink()
    first, *rest = rows_of(copy, "train")
    assert score(copy, [{"index": 0, "reply": said(first)}], split="all") == (1, 1)
    write_rows(copy / "train/metadata.jsonl", [first | {"label": 1 - first["label"]}, *rest])
    with pytest.raises(pyshape.InputError, match=r"train/metadata\.jsonl has changed"):
        score(copy, [{"index": 0, "reply": said(first)}], split="all")


def test_just_the_indices_of_one_split_are_not_taken_for_positions(folder):
    assert cli("dataset", "existential", "-n", "40", "--workers", "1", "-o", "few").exit_code == 0
    replies = [{"index": row["index"], "reply": said(row)} for row in rows_of(folder / "few")]
    assert score(folder / "few", replies) == (1, len(replies))
