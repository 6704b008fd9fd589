"""CLEVR's generated questions as one file, beside one run of plain clingo for each."""

import gzip
import json
import subprocess
import sys
import time

import clingo

import pyshape
from benchmarks.harness import Figure, Setting, rounded, timed
from pyshape.asking.reading import read_question
from pyshape.files import RESOURCES

_RULES = RESOURCES / "semantics.lp"
_BY_CLINGO = 40  # questions


def against_plain_clingo(setting: Setting) -> list[Figure]:
    """Ours pays for reading, parsing and compiling. clingo's facts are made before it is timed."""
    questions, scenes = (
        setting.corpus / "clevr" / f"{n}.json.gz" for n in ("generated", "val-scenes")
    )
    rows, seconds = timed(lambda: list(pyshape.score(questions, worlds=scenes)))
    by_index = {scene.names[0]: scene for scene in pyshape.load_worlds(scenes)}
    with gzip.open(questions) as file:
        some = json.load(file)["questions"][: setting.scaled(_BY_CLINGO)]
    programs = [_facts(row["question"], by_index[row["image_index"]]) for row in some]
    ours, plain = len(rows) / seconds, len(some) / sum(map(_seconds_of_a_run, programs))
    library = len(some) / timed(lambda: list(map(_solve, programs)))[1]
    right = sum(row["outcome"] == "right" for row in rows) / len(rows)
    note = f"plain clingo does {plain:.0f}/s, or {library:.0f}/s as a library; {right:.1%} right"
    return [Figure("CLEVR's questions", f"{ours:,.0f}/s", "", rounded(ours / plain), "≥ 10", note)]


def _facts(text: str, scene: pyshape.Scene) -> str:
    statements = read_question(text, scene.vocabulary).statements(scene.size).values()
    return pyshape.facts([pyshape.Caption(each, scene.vocabulary) for each in statements], scene)


def _solve(facts: str) -> None:
    control = clingo.Control()
    control.load(str(_RULES))
    control.add(facts)
    control.ground([("base", [])])
    control.solve()


def _seconds_of_a_run(facts: str) -> float:
    start, command = time.perf_counter(), [sys.executable, "-m", "clingo", str(_RULES), "-"]
    done = subprocess.run(command, input=facts, text=True, capture_output=True)
    assert "verdict" in done.stdout, done.stderr
    return time.perf_counter() - start
