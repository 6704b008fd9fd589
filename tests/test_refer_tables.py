"""Referring to the entities of a table."""

import json

import pytest
from support import cli

import pyshape

PEOPLE = {
    "e1": ["man", "student", "englishman"],
    "e2": ["woman", "teacher", "italian"],
    "e3": ["man", "chef", "greek"],
}
ROWS = [dict(zip(("id", "sex", "job", "from"), [k, *v], strict=True)) for k, v in PEOPLE.items()]
CSV = "id,sex,job,from\n" + "".join(",".join(row.values()) + "\n" for row in ROWS)


@pytest.fixture(autouse=True)
def without_wordnet(folder, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(folder))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("people.csv", CSV),
        ("unnamed.csv", CSV.removeprefix("id")),
        ("rows.json", json.dumps(ROWS)),
        ("lists.json", json.dumps(PEOPLE)),
    ],
)
def test_each_form_of_a_table_keeps_to_a_perspective(folder, name, text):
    classes = ["man woman", "student teacher chef", "englishman italian greek"]
    kinds = {word: kind for kind, words in enumerate(classes) for word in words.split()}
    rows = (
        f"{a},{b},{(0.3, 0.9, 0.6)[kinds[a]] if kinds[a] == kinds[b] else 0.1}\n"
        for a in kinds
        for b in kinds
        if a < b
    )
    (folder / "words.csv").write_text("".join(rows))
    (folder / name).write_text(text)

    def refer(*arguments):
        return cli("refer", name, *arguments, "--table", "--similarity", "words.csv").stdout.strip()

    assert refer("e1", "e2") == "the student and the teacher"
    assert refer("e2", "--used", "the student") == "the teacher"
    assert refer("e2", "--used", "the greek") == "the italian"


def test_a_preferred_column_comes_first():
    assert pyshape.refer("e2", ROWS, prefer="from").phrase == "the italian"
    assert pyshape.refer(["e1", "e3"], ROWS, prefer="sex").phrase == "every man"


def test_numbers_are_clustered_into_ranges():
    jobs = ["chef", "nurse", "nurse"] * 2
    rows = [{"job": j, "age": age} for j, age in zip(jobs, (20, 21, 22, 60, 61, 62), strict=True)]
    assert pyshape.refer(3, rows).phrase == "the chef with age 60 to 62"
    assert pyshape.refer([0, 1, 2], rows).phrase == "every one with age 20 to 22"


def test_a_column_of_two_numbers_keeps_them_apart():
    rows = [{"kind": "pet", "legs": legs} for legs in (2, 4, 4)]
    assert pyshape.refer(0, rows).phrase == "the one with legs 2"


def test_two_encodings_of_an_accent_are_one_word():
    rows = [{"job": "attach\u00e9"}, {"job": "attache\u0301"}, {"job": "chef"}]
    assert pyshape.refer([0, 1], rows).phrase == "every attach\u00e9"


def test_a_wrong_id_is_not_taken_for_a_position():
    rows = [{"id": 1, "job": "chef"}, {"id": 2, "job": "nurse"}]
    assert pyshape.refer("1", rows).phrase == pyshape.refer(0, rows).phrase == "the chef"
    with pytest.raises(pyshape.InputError, match="unknown entity '0'"):
        pyshape.refer("0", rows)


@pytest.mark.parametrize(
    ("text", "target", "status", "message"),
    [
        ("", "0", 2, "not 0"),
        (CSV, "3", 2, "unknown entity '3'"),
        (CSV.replace("e2", "e1"), "e1", 2, "'e1' is given twice"),
        (CSV.replace("sex", "Job"), "e1", 2, "named twice"),
        (CSV.replace("e2", ""), "e1", 2, "empty id"),
        ("id;height\na;1,5\nb;1,9\n", "a", 2, "height of 'a': expected a number"),
        ("id,age\na,20\nb,#DIV/0!\nc,60\n", "a", 2, "age of 'b': expected a number"),
        (CSV + "e4,man\n", "e1", 2, "table.csv:5"),
        (CSV + "e4,man,chef,greek\n", "e3", 3, "no phrase exists"),
    ],
)
def test_a_failure_says_why(folder, text, target, status, message):
    (folder / "table.csv").write_text(text)
    result = cli("refer", "table.csv", target)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
