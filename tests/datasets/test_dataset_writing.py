"""The same bytes however a run goes, and nothing lost when it goes wrong."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tracemalloc
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from dataset_support import SMALL, contents
from support import cli

import pyshape
from pyshape.datasets.making import rows
from pyshape.datasets.storing.identity import identity

CONFIG = {"objects": [2, 4], "size": 16, "noise": 0.05, "constructs": ["existence"], "variants": 1}
SHARD = 16
ROWS = 5 * SHARD  # more shards than two workers have under way at once
IN_A_PROCESS = (
    "import os, time, pyshape\n"
    "from pyshape.datasets.making import rows\n"
    f"rows._ROWS_PER_BLOCK = {SHARD}\n"
    f"dataset = pyshape.Dataset({CONFIG}, {ROWS}, seed=5)\n"
)


@pytest.fixture(scope="module")
def dataset():
    with patch.object(rows, "_ROWS_PER_BLOCK", SHARD):
        return pyshape.Dataset(CONFIG, ROWS, seed=5)


@pytest.fixture(scope="module")
def expected(dataset, tmp_path_factory):
    path = tmp_path_factory.mktemp("one-worker")
    dataset.write(path, workers=1)
    return contents(path)


def write_in_a_process(options, **how):
    code = f"{IN_A_PROCESS}dataset.write('out', {options})"
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **how)


def test_two_workers(dataset, expected, folder):
    done = []
    dataset.write(folder, workers=2, on_progress=done.append)
    assert contents(folder) == expected
    assert done == sorted(done)
    assert done[-1] == ROWS


def script(start_method, options):
    """A command that runs a plain script, which has no main guard."""
    Path("script.py").write_text(
        "import multiprocessing\n"
        f"multiprocessing.set_start_method({start_method!r})\n"
        f"{IN_A_PROCESS}dataset.write('out', workers=2, {options})\n"
    )
    return [sys.executable, "script.py"]


@pytest.mark.slow
def test_a_plain_script_where_workers_are_not_forked(expected, folder):
    done = subprocess.run(script("spawn", ""), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert contents(folder / "out") == expected


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
@pytest.mark.slow
def test_a_second_run_is_refused_until_the_first_is_killed(start_method, dataset, expected, folder):
    command = script(start_method, "on_progress=lambda _: (print(flush=True), time.sleep(600))")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as first:
        try:
            first.stdout.readline()
            with pytest.raises(pyshape.InputError, match="another run is writing"):
                dataset.write("out")
        finally:
            first.kill()
        first.communicate()  # ends only when no worker holds the pipes
    dataset.write("out", workers=1)
    assert contents(folder / "out") == expected
    assert not (folder / "out/.unfinished").exists()


@pytest.mark.usefixtures("short_blocks")
def test_a_second_command_exits_2(folder):
    second = []
    pyshape.Dataset("existential", 2).write(
        "out",
        on_progress=lambda _: second.append(cli("dataset", "existential", "-n", "2", "-o", "out")),
    )
    assert [done.exit_code for done in second] == [2]
    assert pyshape.audit("out").problems == []


def stop(_done):
    raise KeyboardInterrupt


@pytest.mark.usefixtures("short_blocks")
def test_the_largest_dataset_is_planned_lazily(folder):
    whole = pyshape.Dataset(CONFIG, 100_000_000)
    part = pyshape.Dataset(CONFIG, 100_000_000, split="train")
    tracemalloc.start()
    try:
        assert (len(part), part[-1]["index"]) == (80_000_000, 99_999_999)
        with pytest.raises(KeyboardInterrupt):
            whole.write("out", workers=1, on_progress=stop)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


@pytest.mark.usefixtures("short_blocks")
def test_a_split_has_the_rows_that_name_it():
    items = list(pyshape.Dataset(CONFIG, 45))
    for split in ("train", "validation", "test"):
        part = pyshape.Dataset(CONFIG, 45, split=split)
        assert [i["index"] for i in part] == [i["index"] for i in items if i["split"] == split]
        with pytest.raises(IndexError):
            part[len(part)]


def test_shards_of_another_version_are_made_again(dataset, expected, folder, monkeypatch):
    with monkeypatch.context() as changed, suppress(KeyboardInterrupt):
        changed.setitem(identity(), "numpy", "1.0")
        dataset.write("out", workers=1, on_progress=stop)
    done = []
    dataset.write("out", workers=1, on_progress=done.append)
    assert len(done) == 5
    assert contents(folder / "out") == expected


def local_cluster(workers):
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


@pytest.mark.usefixtures("short_blocks")
@pytest.mark.slow
def test_a_dask_worker_of_another_version_is_refused(folder):
    from distributed import Client

    def change_its_source():
        from pyshape.datasets.storing.identity import identity

        identity()["pyshape"] = "other"

    def make_it_older():
        sys.modules["pyshape.datasets.storing.cluster"] = None

    with local_cluster(1) as cluster, Client(cluster) as client:
        many, address = pyshape.Dataset(CONFIG, 100_000), cluster.scheduler_address
        # Changed during the run, it is like one that joins late.
        with pytest.raises(pyshape.InputError, match=r"^a Dask worker .* of pyshape \(other,"):
            many.write(
                "out", scheduler=address, on_progress=lambda _: client.run(change_its_source)
            )
        client.run(make_it_older)
        with pytest.raises(pyshape.InputError, match=r"127.0.0.1.* version of pyshape, or none"):
            many.write("out", scheduler=address)


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker(dataset, expected, folder):
    from distributed import Client

    with local_cluster(2) as cluster, Client(cluster) as client:
        victims = [min(client.run(os.getpid).values())]

        def kill_one(_done):
            if victims:
                os.kill(victims.pop(), signal.SIGKILL)

        dataset.write("out", scheduler=cluster.scheduler_address, on_progress=kill_one)
    assert not victims
    assert contents(folder / "out") == expected


@pytest.mark.slow
def test_a_killed_run_resumes(dataset, expected, folder):
    """The output is captured, so this also waits for the workers to follow their parent."""
    kill = f"lambda done: done > {SHARD} and os.kill(os.getpid(), 9)"
    assert write_in_a_process(f"workers=2, on_progress={kill}").returncode == -signal.SIGKILL
    with pytest.raises(pyshape.InputError, match="unfinished"):
        pyshape.audit("out")
    torn, *whole = (folder / "out").rglob("shard-*")
    torn.write_bytes(torn.read_bytes()[:100])
    done = []
    dataset.write("out", workers=1, on_progress=done.append)
    assert len(done) == 5 - len(whole) < 5
    assert contents(folder / "out") == expected


@pytest.mark.slow
def test_a_full_disk_keeps_what_is_done(dataset, expected, folder):
    room = len(expected["train/metadata.jsonl"]) - 1

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    assert "What is done is kept" in write_in_a_process("workers=1", preexec_fn=limit).stderr
    visible = {k: v for k, v in contents(folder / "out").items() if not k.startswith(".")}
    assert visible.items() < expected.items()
    dataset.write("out", on_progress=lambda _: pytest.fail("a shard was made again"))
    assert contents(folder / "out") == expected


@pytest.mark.parametrize(
    "name", ["notes.txt", ".hidden", "train/00000000.png", "manifest.json", ".unfinished/notes"]
)
def test_a_folder_with_other_contents_is_left_alone(name, small, folder):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text("{}")
    with pytest.raises(pyshape.InputError, match="holds other files"):
        small.write(folder)
    assert contents(folder) == {name: b"{}"}


def test_a_finished_dataset_is_never_replaced(small, small_folder, folder):
    shutil.copytree(small_folder, "out")
    small.write("out")
    reordered = SMALL | {"constructs": dict(reversed(SMALL["constructs"].items()))}
    for config, seed, cause in [(SMALL, 2, "another seed"), (reordered, 1, "another config")]:
        with pytest.raises(pyshape.InputError, match=cause):
            pyshape.Dataset(config, 100, seed=seed).write("out")
    assert contents(folder / "out") == contents(small_folder)
    (folder / "out/train/00000000.png").write_text("edited")
    with pytest.raises(pyshape.InputError, match=r"00000000\.png has changed"):
        small.write("out")


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"format": "npz"}, "few_shot"), ({"format": "csv"}, "format"), ({"workers": 0}, "workers")],
)
def test_bad_options_write_nothing(options, cause, small, folder):
    with pytest.raises(pyshape.InputError, match=cause):
        small.write("out", **options)
    assert not (folder / "out").exists()


def test_a_finished_folder_is_not_said_to_be_written(small_folder, folder):
    shutil.copytree(small_folder, "out")
    assert "out already holds these 100 rows" in cli("dataset", small_folder, "-o", "out").stderr
    manifest = json.loads((folder / "out/manifest.json").read_text())
    (folder / "out/manifest.json").write_text(json.dumps(manifest | {"source": "0123456789ab"}))
    before, result = contents(folder / "out"), cli("dataset", small_folder, "-o", "out")
    assert (result.exit_code, contents(folder / "out")) == (2, before)
    assert "another revision of pyshape wrote" in result.stderr
