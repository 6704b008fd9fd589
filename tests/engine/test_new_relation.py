"""A built-in relation is added as docs/architecture.md says, in a copy of the source."""

import json
import re
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest
from support import ROOT

# "abreast of" needs a test of its own; the page's "far above" does not.
ABREAST = """
def _abreast(ruler):
    offsets = abs(ruler.gaps("y"))
    return offsets < 0.02, offsets < 0.03

TESTS["abreast"] = Test(2, ("y",), _abreast)
"""
USE_IT_EVERYWHERE = """
import json, pyshape
for name, phrase, grid in (("far_above", "far above", (1, 2)), ("abreast", "abreast of", (2, 1))):
    caption = f"a square is {phrase} a circle"
    (world,) = pyshape.generate(caption, objects=3)
    flipped = pyshape.flip(caption, world).world
    print(json.dumps({
        "explained": pyshape.explain(caption, world).verdict,
        "circuit": pyshape.evaluate_all([caption], [world, flipped]).tolist(),
        "count": pyshape.count_worlds(caption, grid=grid, colors="red", sizes=[0.1]),
        "entails": pyshape.entails(caption, "there is a circle", max_objects=4).answer,
        "construct": pyshape.Dataset({"constructs": [name], "variants": 1}, 2)[0]["construct"],
    }))
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for name in ("pyshape", "grammar", "semantics"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "semantics.lp", copy)
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    words, rules = map(dedent, re.findall(r"(?s)```(?:toml|prolog)\n(.*?) *```", page))

    def change(name, edit):
        (copy / name).write_text(edit((copy / name).read_text("utf-8")), "utf-8")

    entries = f'[relations]\n{words}abreast = ["abreast of"]\n'
    change("grammar/shapes/looks.toml", lambda text: text.replace("[relations]\n", entries))
    change("semantics/shapes/looks.lp", lambda text: text + rules)
    change("pyshape/domains/shapes/measuring/looks.py", lambda text: text + ABREAST)
    return copy


@pytest.mark.slow
def test_every_job_takes_it_from_there(source):
    printed = subprocess.check_output(
        [sys.executable, "-c", USE_IT_EVERYWHERE], cwd=source, text=True
    )
    alike = {"explained": "true", "circuit": [[1, -1]], "entails": "yes"}
    assert list(map(json.loads, printed.splitlines())) == [
        alike | {"count": 1, "construct": "far_above"},
        alike | {"count": 2, "construct": "abreast"},
    ]
