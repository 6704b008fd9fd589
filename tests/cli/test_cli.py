"""parse, eval and render, and bad input to every command."""

import json

import pytest
from PIL import Image
from support import VALUES, cli, json_rows, verdicts_in

SQUARE = {"shape": "square", "color": "red", "x": 0.3, "y": 0.5}
CIRCLE = {"shape": "circle", "color": "blue", "x": 0.38, "y": 0.5}
GOOD = json.dumps({"objects": [SQUARE, CIRCLE]})
CAPTIONS = {
    "a square is behind a circle": "true",
    "most shapes are red": "false",
    "a square is left of a circle": "ambiguous",
}


@pytest.fixture(autouse=True)
def world_file(folder):
    (folder / "world.json").write_text(GOOD)


def with_square(**fields):
    return json.dumps({"objects": [CIRCLE, SQUARE | fields]})


def test_eval_gives_a_row_for_each_caption_and_world(folder):
    (folder / "captions.txt").write_text("a circle\r\n\r\na cross\r\n", encoding="utf-8-sig")
    worlds = GOOD + '\n{"objects": []}'
    result = cli("eval", "-", "a square", "--captions", "captions.txt", "--json", stdin=worlds)
    rows = json_rows(result)
    assert result.exit_code == 0
    assert rows[0] == {"caption": "a square", "world": 0, "verdict": "true"}
    assert [(r["world"], r["verdict"]) for r in rows[1:4]] == [
        (0, "true"),
        (0, "false"),
        (1, "false"),
    ]
    assert len(rows) == 6


def test_plain_clingo_derives_the_same_verdicts_from_the_printed_facts():
    verdicts = [row["verdict"] for row in json_rows(cli("eval", "world.json", *CAPTIONS, "--json"))]
    assert verdicts == list(CAPTIONS.values())
    facts = cli("eval", "world.json", *CAPTIONS, "--facts").stdout
    assert verdicts_in(facts) == [VALUES[verdict] for verdict in verdicts]


def test_margins_are_options():
    result = cli("eval", "world.json", "a square is left of a circle", "--margin", "axis=0.05")
    assert result.stdout.startswith("true")


def test_parse_gives_english_a_tree_and_facts():
    (row,) = json_rows(cli("parse", "Every grey thing is round.", "--json"))
    assert (row["caption"], row["tree"]["kind"]) == ("all gray shapes are round", "ratio")
    assert verdicts_in(cli("parse", "there is no circle", "--facts").stdout) == [1]


def test_explain_marks_its_objects_on_a_picture(folder):
    result = cli(
        "eval", "world.json", "a square is left of a circle", "--explain", "--picture", "why.png"
    )
    assert "neither clearly left nor clearly right" in result.stdout
    assert cli("render", "world.json", "-o", "bare.png").exit_code == 0
    with Image.open("why.png") as marked, Image.open("bare.png") as bare:
        assert marked.size == bare.size
        assert marked.tobytes() != bare.tobytes()


def test_render_overwrites_only_when_asked_and_leaves_nothing_partial(folder):
    (folder / "mine.png").write_text("mine")
    assert cli("render", "world.json", "-o", "mine.png").exit_code == 2
    assert cli("render", "none.json", "-o", "mine.png", "--overwrite").exit_code == 2
    assert (folder / "mine.png").read_text() == "mine"
    assert cli("render", "world.json", "-o", "mine.png", "--overwrite", "--size", 33).exit_code == 0
    with Image.open("mine.png") as picture:
        assert picture.size == (33, 33)
    assert {path.name for path in folder.iterdir()} == {"mine.png", "world.json"}


BAD_WORLDS = {
    "cut off": (GOOD[:-20], ["bad.json:1:"]),
    "NaN": (with_square(x=float("nan")), ["objects[1]", "x", "finite"]),
    "negative size": (with_square(width=-0.1), ["objects[1]", "width"]),
    "pixels": (with_square(y=48), ["objects[1]", "y"]),
    "unknown shape": (with_square(shape="sqare"), ["objects[1]", "did you mean 'square'"]),
    "unknown field": (with_square(widht=0.1), ["objects[1]", "widht"]),
    "ASP": (with_square(color="red). object(9"), ["objects[1]", "unknown color"]),
    "too many objects": (json.dumps({"objects": [SQUARE] * 2001}), ["limit is 2,000"]),
    "newer version": ('{"version": 99, "objects": []}', ["version"]),
    "empty": ("", ["no world"]),
}


@pytest.mark.parametrize("kind", BAD_WORLDS)
@pytest.mark.parametrize(
    "command", [("eval", "bad.json", "a square"), ("render", "bad.json", "-o", "x.png")]
)
def test_a_bad_world_exits_2_with_its_file_and_place(folder, command, kind):
    text, fragments = BAD_WORLDS[kind]
    (folder / "bad.json").write_text(text)
    result = cli(*command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert [part for part in ["bad.json", *fragments] if part not in result.stderr] == []
    assert not (folder / "x.png").exists()


def test_a_world_too_large_to_evaluate_still_draws_and_clusters(folder):
    (folder / "large.json").write_text(json.dumps({"objects": [SQUARE] * 321}))
    assert cli("render", "large.json", "-o", "x.png").exit_code == 0
    assert json_rows(cli("groups", "large.json", "--json"))[0]["groups"] == [list(range(321))]
    for command, argument in ("eval", "a square"), ("flip", "a square"), ("resolve", "the square"):
        result = cli(command, "large.json", argument)
        assert (result.exit_code, "limit is 320" in result.stderr) == (2, True)


BAD_ARGUMENTS = [
    (("eval", "none.json", "a square"), "none.json"),
    (("eval", "world.json", "--captions", "none.txt"), "none.txt"),
    (("eval", "world.json"), "at least one caption"),
    (("eval", "world.json", "a rectnagel"), "column 3"),
    (("eval", "world.json", "a square", "--margin", "axis=nan"), "axis"),
    (("eval", "world.json", "a square", "--margin", "axsi=0"), "did you mean 'axis'"),
    (("eval", "world.json", "a square", "--vocabulary", "none.toml"), "none.toml"),
    (("score", "none.jsonl"), "none.jsonl"),
    (("score", "."), "world_model.json"),
    (("parse", "a " + "red " * 6000 + "square"), "limit is 20,000"),
    (("parse", "a square" + " above a square" * 1000), "nested more than 100"),
    (("parse", " and ".join(["a square is red"] * 500)), "more than 400 parts"),
    (("parse", "there are 4294967296 squares"), "at most 1,000,000"),
    (("render", "world.json", "-o", "x.gif"), ".png or .svg"),
    (("render", "world.json", "-o", "x.png", "--size", 100_000), "4096"),
    (("generate", "a rectnagel"), "did you mean 'rectangle'"),
    (("generate", "a square", "-n", 0), "n:"),
    (("generate", "a square", "--objects", "9-3"), "objects"),
    (("generate", "a square", "--objects", 100_000), "objects"),
    (("generate", "a square", "--shapes", "blob"), "unknown shape"),
]


@pytest.mark.parametrize(("arguments", "message"), BAD_ARGUMENTS)
def test_bad_arguments_exit_2_and_say_why(arguments, message):
    result = cli(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_deep_nesting_within_the_limit_evaluates():
    result = cli("eval", "world.json", "a shape" + " that exists besides a shape" * 45)
    assert result.stdout.startswith("true")


def test_bad_worlds_and_captions_do_not_cost_the_others(folder):
    (folder / "worlds.jsonl").write_text("\n".join([GOOD, GOOD[:30], GOOD]))
    (folder / "captions.txt").write_text("a rectnagel\na circle\n")
    result = cli("eval", "worlds.jsonl", "--captions", "captions.txt", "--json")
    assert result.exit_code == 2
    assert [(r["world"], r["verdict"]) for r in json_rows(result)] == [(0, "true"), (2, "true")]
    assert "worlds.jsonl:2:" in result.stderr
    assert "captions.txt:1: column 3" in result.stderr
