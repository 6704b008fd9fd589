"""NLVR's rows are scored by an ordinary vocabulary, and no answer is guessed."""

import json

import pytest
from support import ROOT, cli, json_rows

import pyshape

SAMPLE = ROOT / "examples" / "nlvr.jsonl"
TOWERS, SCATTERED = map(json.loads, SAMPLE.read_text().splitlines())


def scored(*rows):
    scores = pyshape.score(rows)
    return list(scores), scores.summary()


@pytest.mark.parametrize(
    ("scene", "sentence", "verdict"),
    [
        (TOWERS, "One of the grey squares has exactly one object.", "true"),
        (TOWERS, "There is 1 tower with 1 block", "false"),
        (TOWERS, "the tower with a single block has a blue base", "true"),
        (TOWERS, "ll towers have a yellow block at the top", "false"),
        (TOWERS, "There are two yellow blocks as the top of a tower.", "true"),
        (TOWERS, "There isa yellow block above a blak block", "true"),
        (TOWERS, "Two towers have the same height.", "true"),
        (TOWERS, "Two towers have the same base.", "false"),
        (SCATTERED, "There is a black circle touching the base.", "true"),
        (SCATTERED, "There is a black circle touching a corner.", "false"),
        (SCATTERED, "There is a black circle closely touching a corner of a box.", "true"),
        (SCATTERED, "There is a box with two items of the same size.", "false"),
        (SCATTERED, "There is a box with only one item that is not yellow.", "true"),
        (SCATTERED, "There is a box with a triangle that sparkles.", "ambiguous"),
        (SCATTERED, "There is no box with a wobbly circle.", "ambiguous"),
    ],
)
def test_its_habits(scene, sentence, verdict):
    ((row,), _) = scored(scene | {"sentence": sentence})
    assert row["verdict"] == verdict


def test_unanswered_rows_count_as_wrong():
    wrong = TOWERS | {"identifier": "1-1", "label": "false"}
    _, summary = scored(TOWERS, wrong, SCATTERED, TOWERS | {"identifier": "3-0", "sentence": "hm"})
    assert (summary["accuracy"], summary["answered"]) == (0.5, 0.75)
    assert (summary["accuracy_of_answered"], summary["consistency"]) == (2 / 3, 1 / 3)


def test_rows_keep_their_fields_and_gain_a_world_that_can_be_read_again(folder):
    result = cli("score", SAMPLE, "--json", "--explain")
    first, _ = json_rows(result)
    assert first.items() >= TOWERS.items() and "tower" in first["explanation"]
    (folder / "scored.jsonl").write_text(result.stdout)
    assert pyshape.load_worlds("scored.jsonl") == pyshape.load_worlds(SAMPLE)
    assert json_rows(cli("score", "scored.jsonl", "--json", "--explain")) == json_rows(result)


def test_a_margin_adds_to_those_of_the_vocabulary():
    verdicts = [
        cli("eval", SAMPLE, "--world", 1, "a square is large", "--vocabulary", "nlvr", *more).stdout
        for more in ([], ["--margin", "axis=0.2"], ["--margin", "large=0.2"])
    ]
    assert [verdict.split()[2] for verdict in verdicts] == ["false", "false", "true"]


def test_a_damaged_scene_costs_only_its_row():
    (bad, good), summary = scored(TOWERS | {"structured_rep": [[{"size": 20}]]}, TOWERS)
    assert (bad["verdict"], good["verdict"]) == ("invalid", "true")
    assert "structured_rep[0][0]" in bad["error"] and summary["accuracy"] == 0.5


def test_a_vocabulary_can_mean_bare_numbers_as_at_least(folder):
    (folder / "words.toml").write_text('[habits]\nnumbers = "at least"\n')
    words = pyshape.load_vocabulary("words.toml")
    caption = pyshape.parse("a box with three items and two circles", vocabulary=words)
    assert "exactly three shapes" in str(caption) and "at least two circles" in str(caption)


def test_a_part_of_the_development_split(corpus):
    lines = (corpus / "nlvr" / "dev.json").read_text().splitlines()
    _, summary = scored(*map(json.loads, lines[::16]))
    assert summary["accuracy"] >= 0.9  # of 62 rows; the whole split has 96.7%
