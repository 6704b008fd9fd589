"""Reads pictures of flat shapes into worlds.

pixels.py decodes a file, and svg.py renders one. regions.py cuts the pixels into regions of one
colour, and borders.py dissolves the lines between them. fitting.py fits a template to an outline,
layers.py works out what hides what, and worlds.py names the result.
"""

import os
from pathlib import Path
from typing import Any

from pyshape.errors import InputError, optional_module
from pyshape.scene.vocabulary import Vocabulary

SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp")
MAX_BYTES = 100_000_000


def picture_files(path: Path) -> list[Path]:
    """The file, or those of the folder; none if they are not pictures."""
    if path.is_dir() and not any(path.glob("*.txt")):
        return sorted(each for each in path.iterdir() if each.suffix.lower() in SUFFIXES)
    return [path] if path.suffix.lower() in SUFFIXES else []


def read_picture(source: Any, vocabulary: Vocabulary) -> Any:
    """From a path, the bytes of a file, text that holds an SVG, or a Pillow image."""
    require_reader()
    from pyshape.domains.shapes.reading.pixels import pixels_of
    from pyshape.domains.shapes.reading.worlds import world_of

    if isinstance(source, Path):
        return world_of(pixels_of(_bytes(source)), vocabulary, source.name)
    return world_of(pixels_of(source), vocabulary)


def require_reader() -> None:
    for name in ("cv2", "defusedxml", "resvg_py"):
        optional_module(name, "pictures")


def is_picture(data: object) -> bool:
    """Whether `read_picture` takes it."""
    if isinstance(data, str):
        return "<svg" in data
    return isinstance(data, (Path, bytes)) or hasattr(data, "getbands")


def _bytes(path: Path) -> bytes:
    try:
        if os.path.getsize(path) > MAX_BYTES:
            raise InputError(f"the file is too large; the limit is {MAX_BYTES // 10**6} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
