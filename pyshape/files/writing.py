"""Writing all or nothing, and never over a file unasked."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyshape.errors import InputError
from pyshape.files.text import PathLike


def require_free(path: PathLike, overwrite: bool) -> None:
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path}: it already exists; use --overwrite to replace it")


@contextmanager
def staged(path: PathLike, overwrite: bool = False) -> Iterator[Path]:
    """A hidden name to write a file or folder under, which becomes `path` once it is whole."""
    require_free(path, overwrite)
    target = Path(os.path.realpath(path))
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise InputError(f"{path}: cannot write it: not a regular file")
    draft = target.parent / f".{target.name}.{os.getpid()}.partial"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(target)
        finally:
            if draft.is_dir():
                shutil.rmtree(draft)
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror or error}") from None


def write_file(path: PathLike, content: bytes, overwrite: bool = False) -> None:
    with staged(path, overwrite) as draft:
        draft.write_bytes(content)
