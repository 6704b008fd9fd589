"""One row past a limit does not cost the rest of a batch."""

import json
import pickle

from support import cli, json_rows, world_of

import pyshape

SMALL = world_of(("square", "red", 0.2, 0.5)).to_dict()
CROWDED = {"objects": SMALL["objects"] * 321}


def test_eval_goes_on_after_a_world_that_is_too_large(folder):
    (folder / "w.jsonl").write_text("\n".join(map(json.dumps, [SMALL, CROWDED, SMALL])))
    result = cli("eval", "w.jsonl", "a square is red", "--json")
    assert [(row["world"], row["verdict"]) for row in json_rows(result)] == [
        (0, "true"),
        (2, "true"),
    ]
    assert result.exit_code == 2
    assert "w.jsonl: world 1: the world has 321 objects; the limit is 320" in result.stderr


def test_score_goes_on_after_a_world_that_is_too_large():
    rows = (json.dumps({"caption": "a square is red", "world": w}) for w in (SMALL, CROWDED, SMALL))
    result = cli("score", "-", "--json", stdin="\n".join(rows))
    assert [row["verdict"] for row in json_rows(result)] == ["true", "invalid", "true"]
    assert result.exit_code == 2


def test_loaded_worlds_give_the_verdicts_of_a_list_of_them(folder):
    square = pyshape.Object("square", "red", 0.5, 0.5)
    worlds = [pyshape.World([square] * n, "blue" if n % 2 else "black") for n in (2, 0, 11, 1, 0)]
    captions = ["there is a square", "exactly two shapes are red", "the background is blue"]
    expected = [[1, -1, 1, 1, -1], [1, -1, -1, -1, -1], [-1, -1, 1, 1, -1]]
    pyshape.save_worlds(worlds, "worlds.jsonl")
    loaded = pyshape.load_worlds("worlds.jsonl")
    (folder / "words.toml").write_text('[colors]\norange = "#ff8000"\n')
    for given in (worlds, loaded, pickle.loads(pickle.dumps(loaded))):
        for vocabulary in (None, pyshape.load_vocabulary("words.toml")):
            assert pyshape.evaluate_all(captions, given, vocabulary=vocabulary).tolist() == expected
        assert pyshape.evaluate_pairs([captions[0]] * 5, given).tolist() == expected[0]
    assert pyshape.evaluate_all(captions, loaded[1:2]).tolist() == [[-1]] * 3
