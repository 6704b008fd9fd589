"""One row past a limit does not cost the rest of a batch."""

import json

from support import cli, json_rows, world_of

SMALL = world_of(("square", "red", 0.2, 0.5)).to_dict()
CROWDED = {"objects": SMALL["objects"] * 201}


def test_eval_goes_on_after_a_world_that_is_too_large(folder):
    (folder / "w.jsonl").write_text("\n".join(map(json.dumps, [SMALL, CROWDED, SMALL])))
    result = cli("eval", "w.jsonl", "a square is red", "--json")
    assert [(row["world"], row["verdict"]) for row in json_rows(result)] == [
        (0, "true"),
        (2, "true"),
    ]
    assert result.exit_code == 2
    assert "w.jsonl: world 1: the world has 201 objects; the limit is 200" in result.stderr


def test_score_goes_on_after_a_world_that_is_too_large():
    rows = (json.dumps({"caption": "a square is red", "world": w}) for w in (SMALL, CROWDED, SMALL))
    result = cli("score", "-", "--json", stdin="\n".join(rows))
    assert [row["verdict"] for row in json_rows(result)] == ["true", "invalid", "true"]
    assert result.exit_code == 2
