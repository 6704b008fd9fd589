"""The examples in the README and docs/ run and print what they show.

The `console` and `python` blocks of a page run in order, in one empty folder with a copy of
examples/. In a `console` block, "..." stands for any text, and a command that shows no output may
print anything. Blocks of any other kind, such as `sh`, are not run.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(block):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in COMMAND.findall(block):
        done = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        report = f"$ {command}\n{done.stdout}"
        if shown.strip():
            assert doctest.OutputChecker().check_output(shown, done.stdout, FLAGS), report
        else:
            assert done.returncode == 0, report


def run_python(block, names):
    if not block.startswith(">>>"):
        exec(block, names)
        return
    examples = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    examples.globs = names
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples, clear_globs=False).failed == 0


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))],
    ids=lambda page: page.name,
)
def test_examples(page, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    names = {}
    for kind, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if kind == "console":
            run_console(block)
        else:
            run_python(block, names)


def test_links_lead_to_files():
    broken = [
        (page.name, target)
        for page in PAGES
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
        if not (page.parent / target).exists()
    ]
    assert broken == []
