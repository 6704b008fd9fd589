"""The same bytes however a run goes, and nothing lost when it goes wrong."""

import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest
from dataset_support import SMALL, contents

import pyshape

CONFIG = {"objects": [2, 4], "size": 16, "noise": 0.05, "constructs": ["existence"]}
ROWS = 640  # more shards than two workers have under way at once


@pytest.fixture(scope="module")
def dataset():
    return pyshape.Dataset(CONFIG, ROWS, seed=5)


@pytest.fixture(scope="module")
def expected(dataset, tmp_path_factory):
    path = tmp_path_factory.mktemp("one-worker")
    dataset.write(path, workers=1)
    return contents(path)


def write_in_a_process(options, **how):
    code = f"import os, pyshape; pyshape.Dataset({CONFIG}, {ROWS}, seed=5).write('out', {options})"
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **how)


def test_two_workers(dataset, expected, folder):
    done = []
    dataset.write(folder, workers=2, on_progress=done.append)
    assert contents(folder) == expected
    assert done == sorted(done)
    assert done[-1] == ROWS


def test_a_dask_cluster_that_loses_a_worker(dataset, expected, folder):
    from distributed import Client, LocalCluster

    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        victims = [min(client.run(os.getpid).values())]

        def kill_one(_done):
            if victims:
                os.kill(victims.pop(), signal.SIGKILL)

        dataset.write("out", scheduler=cluster.scheduler_address, on_progress=kill_one)
    assert not victims
    assert contents(folder / "out") == expected


def test_a_killed_run_resumes(dataset, expected, folder):
    """The output is captured, so this also waits for the workers to follow their parent."""
    kill = "lambda done: done > 300 and os.kill(os.getpid(), 9)"
    assert write_in_a_process(f"workers=2, on_progress={kill}").returncode == -signal.SIGKILL
    with pytest.raises(pyshape.InputError, match="unfinished"):
        pyshape.audit("out")
    torn, *whole = (folder / "out").rglob("shard-*")
    torn.write_bytes(torn.read_bytes()[:100])
    done = []
    dataset.write("out", workers=1, on_progress=done.append)
    assert len(done) == 5 - len(whole) < 5
    assert contents(folder / "out") == expected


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
