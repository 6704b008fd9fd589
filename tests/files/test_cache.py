"""The cache on disk is only ever a speed-up."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from dataset_support import SMALL
from support import ROOT, world_of

import pyshape
from pyshape.datasets.making.rows import Rows
from pyshape.engine.circuits import compiling
from pyshape.english import grammar
from pyshape.files import cache

WORLD = world_of(("square", "red", 0.2, 0.5), ("circle", "blue", 0.8, 0.2))
CAPTIONS = ["a square is left of a circle", "a circle is above a square", "most shapes are red"]


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "pyshape"


def entries(store):
    return sorted(store.glob("*/*"))


def anew(captions=CAPTIONS, **options):
    """As in a new process."""
    compiling.known_constructs.cache_clear()
    return pyshape.evaluate_all(captions, WORLD, **options)[:, 0].tolist()


def test_circuits_are_grounded_once(store, monkeypatch):
    assert anew() == [1, 0, -1]
    monkeypatch.setattr(compiling, "ground", lambda *_, **__: pytest.fail("grounded again"))
    assert anew() == [1, 0, -1]


@pytest.mark.parametrize("damage", ["cut", "empty", "flipped", "exchanged", "folder"])
def test_damaged_entries_change_no_verdict(damage, store):
    anew()
    paths = entries(store)
    contents = [path.read_bytes() for path in paths]
    for number, (path, content) in enumerate(zip(paths, contents, strict=True)):
        damaged = {
            "cut": content[:-5],
            "flipped": content[:-1] + bytes([content[-1] ^ 1]),
            "exchanged": contents[number - 1],
        }
        path.write_bytes(damaged.get(damage, b""))
        if damage == "folder":
            path.unlink()
            path.mkdir()
    assert anew() == anew() == [1, 0, -1]


def test_a_damaged_parser_is_built_again(store):
    cache.keep(b"other", b"x")
    grammar.parser.__wrapped__()
    for path in entries(store):
        path.write_bytes(path.read_bytes()[:-100])
    assert grammar.parser.__wrapped__().terminals


def test_a_cache_that_cannot_be_written(store):
    store.write_text("a file in the folder's place")
    assert anew() == [1, 0, -1]


def test_the_reading_and_users_rules_are_part_of_the_key(store, folder):
    assert (anew(), anew(reading="everyday")) == ([1, 0, -1], [1, 1, -1])
    (folder / "words.toml").write_text('properties.odd = ["odd"]')
    for shape, truth in (("square", 1), ("circle", -1)):
        (folder / "odd.lp").write_text(
            f"agree(P, E) :- property(P, odd), shape(E, {shape}).\n"
            f"disagree(P, E) :- property(P, odd), object(E), not shape(E, {shape})."
        )
        words = pyshape.load_vocabulary("words.toml", rules=["odd.lp"])
        assert anew(["a square is odd"], vocabulary=words) == [truth]


def test_the_oldest_entries_make_room(store, monkeypatch):
    monkeypatch.setattr(cache, "_BYTES_IN_FOLDER", 20_000)
    for number in range(200):
        cache.keep(b"%d" % number, bytes(5000))
    assert sum(path.stat().st_size for path in entries(store)) <= 16 * 20_200
    assert cache.recall(b"199") == bytes(5000)


def test_many_writers_and_readers_at_once(store):
    def write_and_read(number):
        cache.keep(b"key", bytes([number]) * 100_000)
        return cache.recall(b"key")

    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(write_and_read, range(64)))
    assert {len(set(content)) for content in found if content} == {1}


@pytest.mark.slow
def test_processes_that_fill_one_cache_together(store):
    command = [sys.executable, "-m", "pyshape", "eval", ROOT / "examples/world.json", CAPTIONS[0]]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ) for _ in range(2)]
    assert {run.communicate()[0].split()[0] for run in runs} == {b"true"}


@pytest.mark.slow
def test_only_a_trial_that_passed_without_a_warning_is_remembered(store, monkeypatch):
    first = pyshape.Dataset(SMALL)[0]["world"]
    tried = []

    def trial(rows):
        tried.append(rows.recipe.config.size)
        if tried[-1] == 48:
            rows.recipe.lenient.add(("train", "superlative"))

    monkeypatch.setattr(Rows, "require_feasible", trial)
    assert pyshape.Dataset(SMALL)[0]["world"] == first
    for size in (40, 40, 48, 48):
        pyshape.Dataset(SMALL | {"size": size})
    assert tried == [40, 48, 48]


def test_what_another_user_kept_is_not_read(store, monkeypatch):
    cache.keep(b"code", b"print()")
    assert cache.recall(b"code") == b"print()"
    monkeypatch.setattr(cache, "_USER", -1)
    assert cache.recall(b"code") is None
