import gc
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["PYSHAPE_PATIENCE"] = "60"  # so that no test meets a default limit on a busy machine

import pytest
from dataset_support import SMALL

import pyshape


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # workers share it, and the user's own is left alone
        cache = TemporaryDirectory(ignore_cleanup_errors=True)
        config.add_cleanup(cache.cleanup)
        os.environ["XDG_CACHE_HOME"] = cache.name
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each child would compile all it imports
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads would spin in each child
    gc.set_threshold(100_000, 20, 100)  # a full pass over a whole run's caches is slow


@pytest.fixture(scope="session")
def corpus():
    """The folder of the reference corpus, which is not part of this repository."""
    folder = os.environ.get("PYSHAPE_CORPUS")
    if not folder:
        pytest.skip("PYSHAPE_CORPUS is not set")
    return Path(folder).resolve()


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Playwright allows one to a process, so it is closed after each module."""
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, timeout=0)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def load_dataset(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path_factory.mktemp("huggingface")))
    import datasets

    return datasets.load_dataset


@pytest.fixture(scope="session")
def small():
    return pyshape.Dataset(SMALL, 100, seed=1)


@pytest.fixture(scope="session")
def small_folder(small, tmp_path_factory):
    """Shared, so copy it before changing it."""
    path = tmp_path_factory.mktemp("small")
    small.write(path, workers=1)
    return path
