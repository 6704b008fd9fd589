import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpus():
    """The folder of the reference corpus, which is not part of this repository."""
    folder = os.environ.get("PYSHAPE_CORPUS")
    if not folder:
        pytest.skip("PYSHAPE_CORPUS is not set")
    return Path(folder).resolve()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
