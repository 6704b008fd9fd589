"""A built-in relation is added as docs/architecture.md says, in a copy of the source."""

import json
import re
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest
from support import ROOT

# "level with" needs a measurement of its own; the page's "touching" does not.
LEVEL_RULES = """
#defined level/2.
needs(level) :- relation(_, level, _).
agree(P, E)    :- relation(P, level, R), sure(R, O), level(E, O), E != O.
disagree(P, E) :- relation(P, level, R), object(E), not level(E, O) : maybe(R, O).
"""
LEVEL_MEASUREMENT = """
DIMENSIONS["level"] = (Measurement("level({},{})", ("y",), lambda r: abs(r.gaps("y")) < 0.02),)
"""
USE_IT_EVERYWHERE = """
import json, sys, pyshape
name, phrase = sys.argv[1:]
caption = f"a square is {phrase} a circle"
(world,) = pyshape.generate(caption, objects=3)
flipped = pyshape.flip(caption, world).world
print(json.dumps({
    "explained": pyshape.explain(caption, world).verdict,
    "circuit": pyshape.evaluate_all([caption], [world, flipped]).tolist(),
    "count": pyshape.count_worlds(caption, grid=(2, 1), colors="red", sizes=[0.6]),
    "entails": pyshape.entails(caption, "there is a circle", max_objects=4).answer,
    "construct": pyshape.Dataset({"constructs": [name]}, 2)[0]["construct"],
}))
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for name in ("pyshape", "grammar"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "semantics.lp", copy)
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    words, rules = map(dedent, re.findall(r"(?s)```(?:toml|prolog)\n(.*?) *```", page))

    def change(name, edit):
        (copy / name).write_text(edit((copy / name).read_text("utf-8")), "utf-8")

    entries = f'[relations]\n{words}level = ["level with"]\n'
    change("grammar/vocabulary.toml", lambda text: text.replace("[relations]\n", entries))
    change("semantics.lp", lambda text: text + rules + LEVEL_RULES)
    change("pyshape/engine/measurements.py", lambda text: text + LEVEL_MEASUREMENT)
    return copy


@pytest.mark.parametrize(("name", "phrase"), [("touching", "touching"), ("level", "level with")])
def test_every_job_takes_it_from_there(source, name, phrase):
    command = [sys.executable, "-c", USE_IT_EVERYWHERE, name, phrase]
    printed = subprocess.check_output(command, cwd=source, text=True)
    assert json.loads(printed) == {
        "explained": "true",
        "circuit": [[1, -1]],
        "count": 2,
        "entails": "yes",
        "construct": name,
    }
