import json
from itertools import count, islice

from support import cli, json_rows

import pyshape

WORLD = {"objects": [{"shape": "square", "color": "red", "x": 0.3, "y": 0.5}]}


def row(caption, world=WORLD, **extra):
    return json.dumps({"caption": caption, "world": world, **extra})


def test_rows_come_back_in_order_with_a_summary(folder):
    (folder / "data").mkdir()
    (folder / "data/world.json").write_text(json.dumps(WORLD))
    captions = ["a square", "a circle", "all circles are red", "a nice view"]
    lines = [row(text, "world.json" if n % 2 else WORLD, id=n) for n, text in enumerate(captions)]
    (folder / "data/pairs.jsonl").write_text("\n".join(lines))
    result = cli("score", "data/pairs.jsonl", "--json")
    rows = json_rows(result)
    assert result.exit_code == 0
    assert [(r["id"], r["verdict"]) for r in rows] == list(
        enumerate(["true", "false", "ambiguous", "unparsed"])
    )
    assert "'nice'" in rows[3]["error"]
    assert "parsed 3 (75.0%), true 1 (25.0%), false 1 (25.0%), ambiguous 1" in result.stderr


def test_a_bad_row_does_not_cost_the_others():
    lines = [
        row("a square")[:30],
        row("a square"),
        row("a square", "none.json"),
        "7",
        row("a cross"),
    ]
    result = cli("score", "-", "--json", stdin="\n".join([row("a square"), *lines]))
    verdicts = [r["verdict"] for r in json_rows(result)]
    assert verdicts == ["true", "invalid", "true", "invalid", "invalid", "false"]
    assert result.exit_code == 2
    assert "<stdin>:2" in result.stderr


def test_a_cut_off_first_row_does_not_cost_the_others(folder):
    (folder / "pairs.jsonl").write_text(f"{row('a square')[:30]}\n{row('a square')}\n")
    assert [r["verdict"] for r in pyshape.score("pairs.jsonl")] == ["invalid", "true"]


def test_rows_are_streamed_so_memory_is_bounded():
    world, taken = pyshape.world_from_dict(WORLD), count()
    rows = ({"caption": "a square", "world": world, "n": next(taken)} for _ in range(1_000_000))
    assert [r["verdict"] for r in islice(pyshape.score(rows), 3)] == ["true"] * 3
    assert next(taken) < 50_000


def test_a_shapeworld_folder_lists_the_labels_that_differ(folder):
    def model(shape):
        entity = {
            "shape": {"name": shape, "size": {"x": 0.1, "y": 0.1}},
            "color": {"name": "red", "shade": 0.0},
            "center": {"x": 0.5, "y": 0.5},
            "rotation": 0.0,
        }
        return {"color": {"name": "black", "shade": 0.0}, "entities": [entity]}

    files = {
        "world_model.json": json.dumps([model("square"), model("cross")], indent=2),
        "caption.txt": "a square is red .\na cross is red .\n\na shape is blue .\na cross .\n\n",
        "agreement.txt": "1.0;0.0\n1.0;1.0\n",
        "alternatives.txt": "2\n2\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    result = cli("score", folder)
    assert result.exit_code == 0
    (line,) = result.stdout.splitlines()
    assert line.startswith("false") and "a shape is blue" in line
    assert "1 of 4 labels differ" in result.stderr
    (folder / "agreement.txt").write_text("1.0;0.0;1.0\n")
    assert cli("score", folder).exit_code == 2


def test_the_corpus_folder(corpus):
    scores = pyshape.score(corpus / "shapeworld-folder")
    assert {r["verdict"] for r in scores if r["differs"]} <= {"ambiguous"}
    assert scores.summary()["parsed"] == 60


def test_several_sentences_are_judged_one_by_one():
    texts = [
        "There is a square. A square is red!",
        "A square is blue; how nice.",
        "A cross is red.",
    ]
    scores = pyshape.score({"caption": text, "world": WORLD} for text in texts)
    rows = list(scores)
    assert [r["verdict"] for r in rows] == ["true", "unparsed", "false"]
    assert [part["verdict"] for part in rows[1]["sentences"]] == ["false", "unparsed"]
    summary = scores.summary()
    measures = [summary[k] for k in ("sentences", "grammaticality", "truthfulness", "diversity")]
    assert measures == [5, 0.8, 0.5, 2]
    assert summary["constructs"] == {"predication": 3, "existence": 1}
