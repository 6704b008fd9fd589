"""The examples in the README and docs/ run and print what they show, and those in --help run.

The `console` and `python` blocks of a page run in order, in one empty folder with a copy of
examples/. In a `console` block, "..." stands for any text, and a command that shows no output may
print anything. Progress lines, which only a slow run prints, are ignored. The files that the
reference quotes are those of examples/, which these commands use. `sh` blocks install or serve, and
are not run.
"""

import doctest
import io
import json
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import click
import pytest
from support import ROOT, cli

import pyshape
from pyshape.cli import main, output

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
PROGRESS = re.compile(r"^[\d,]+( of [\d,]+)? (worlds|pictures|rows)\n", re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
LINK = re.compile(r'(?:\]\(|<img src=")([^)"#:]*)(?:#([^)]*))?[)"]')
COMMANDS = main.list_commands(click.Context(main))
NEEDS_A_DATASET = ("audit", "grade")  # their examples run after that of dataset


def matches(shown, printed):
    """A line that looks like progress is kept if the page shows it, as it may be a result."""
    lines = shown.splitlines(keepends=True)
    steady = PROGRESS.sub(lambda line: line[0] if line[0] in lines else "", printed)
    checker = doctest.OutputChecker()
    return any(checker.check_output(shown, text, FLAGS) for text in (printed, steady))


def in_a_shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        shell=True,
        env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return done.returncode, done.stdout


def in_this_process(command):
    """Unless it needs a shell. Starting a process costs more than most commands do."""
    if not command.startswith("pyshape ") or set(command) & set("|&<>$*;#"):
        return in_a_shell(command)
    screen = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(screen), redirect_stderr(screen), pytest.raises(SystemExit) as end:
        main(shlex.split(command.replace("\\\n", ""))[1:], prog_name="pyshape")
    return end.value.code, screen.buffer.getvalue().decode()


def run_console(block, run=in_this_process):
    for command, shown in COMMAND.findall(block):
        status, printed = run(command)
        report = f"$ {command}\n{printed}"
        if shown.strip():
            assert matches(shown, printed), report
        else:
            assert status == 0, report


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
    shutil.copy(ROOT / "semantics.lp", folder)
    shutil.copytree(ROOT / "semantics", folder / "semantics")
    names = {}
    for kind, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if kind == "console":
            run_console(block, in_a_shell if page.name == "README.md" else in_this_process)
        else:
            run_python(block, names)


def test_progress_does_not_change_what_an_example_shows(monkeypatch, folder):
    command = ("generate", "there is a square", "-n", 2, "--size", 8, "-o", "out", "--overwrite")
    monkeypatch.setattr(output, "_QUIET_SECONDS", math.inf)
    quick = cli(*command).output
    monkeypatch.setattr(output, "_QUIET_SECONDS", 0)
    slow = cli(*command).output
    assert slow != quick
    assert matches(quick, slow)
    assert not matches(quick, f"warning\n{slow}")


def test_quoted_files_are_those_of_the_examples():
    def lines(text):
        return {" ".join(re.sub(r"(^|\s)[#%] .*", "", line).split()) for line in text.splitlines()}

    files = [path for kind in ("toml", "lp") for path in (ROOT / "examples").rglob(f"*.{kind}")]
    examples = [lines(path.read_text(encoding="utf-8")) | {""} for path in files]
    quoted = blocks_of_the_reference("toml|prolog")
    assert quoted
    assert [text for text in quoted if not any(lines(text) <= file for file in examples)] == []


@pytest.mark.parametrize(
    ("words", "scene", "caption"),
    [
        ("kitchen/dishes.toml", "kitchen/scene.json", "there are two dishes and no cacti"),
        ("kitchen/derived.toml", "kitchen/scene.json", "a plate is touching a fragile mug"),
        ("rules/huge.toml", "world.json", "there are as many huge shapes as large shapes"),
    ],
)
def test_the_quoted_files_that_no_command_uses(words, scene, caption):
    vocabulary = pyshape.load_vocabulary(ROOT / "examples" / words)
    data = json.loads((ROOT / "examples" / scene).read_text())
    if not vocabulary.relations.get("touching"):
        del data["relations"]
    assert pyshape.evaluate(caption, pyshape.world_from_dict(data, vocabulary=vocabulary))


def test_the_quoted_world_is_as_pyshape_writes_it():
    (text,) = blocks_of_the_reference("json")
    assert pyshape.world_from_dict(json.loads(text)).to_dict() == json.loads(text)


def blocks_of_the_reference(kinds):
    pages = (page.read_text(encoding="utf-8") for page in PAGES if page.parent.name == "reference")
    return re.findall(rf"(?ms)^```(?:{kinds})\n(.*?)^```", "".join(pages))


def help_example(name):
    """The example of a command, or with None that of pyshape itself, as a console block."""
    command = main.get_command(click.Context(main), name) if name else main
    text = command.get_help(click.Context(command, **main.context_settings))
    lines = text.partition("Example:\n")[2].split("\n\n")[0].splitlines()
    assert any(line.strip().startswith(f"pyshape {name or ''}") for line in lines), text
    return "".join(f"$ {line.strip()}\n" for line in lines)


@pytest.mark.parametrize(
    "name",
    [None, *(name for name in COMMANDS if name not in NEEDS_A_DATASET)],
    ids=lambda name: name or "pyshape",
)
def test_the_example_in_the_help(name, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    example = help_example(name)
    if name == "dataset":
        example += "".join(map(help_example, NEEDS_A_DATASET))
    if name != "serve":  # it runs until interrupted
        run_console(example)


def anchors(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    broken = []
    for path, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((path, anchor))
    assert broken == []


def test_the_readme_or_the_index_lists_every_page():
    lists = PAGES[0], ROOT / "docs" / "reference" / "index.md"
    links = ((page, LINK.findall(page.read_text(encoding="utf-8"))) for page in lists)
    linked = {(page.parent / path).resolve() for page, found in links for path, _ in found}
    assert set(PAGES[1:]) - linked == set()


@pytest.mark.parametrize(
    ("page", "names"),
    [("python.md", pyshape.__all__), ("commands.md", COMMANDS)],
    ids=["py", "cli"],
)
def test_the_reference_has_every_public_name(page, names):
    text = (ROOT / "docs" / "reference" / page).read_text(encoding="utf-8")
    assert [name for name in names if not re.search(f"`{name}[`(]", text)] == []
