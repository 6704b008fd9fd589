"""Finds the photograph that a figure is drawn over, and fits it into the figure's square."""

from functools import lru_cache
from pathlib import Path, PureWindowsPath

from PIL import Image, ImageOps

from pyshape.domains.shapes.drawing.figure import Backdrop
from pyshape.files import warn

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF")
_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".gif", ".tif", ".tiff"}


def backdrop_image(backdrop: Backdrop | None, size: int) -> Image.Image | None:
    if not backdrop or not (path := _found(backdrop)):
        return None
    try:
        with Image.open(path, formats=_FORMATS) as file:
            photograph = ImageOps.exif_transpose(file).convert("RGB")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        warn(f"{path}: it is not drawn: {error}")
        return None
    width, height = photograph.size
    left, top, *extent = backdrop.place or (0, 0, width / backdrop.pixels, height / backdrop.pixels)
    across, down = (max(1, round(min(share, 8) * size)) for share in extent)
    square = Image.new("RGB", (size, size))
    square.paste(photograph.resize((across, down)), (round(left * size), round(top * size)))
    return square


def _found(backdrop: Backdrop) -> Path | None:
    """Only within the folder, so that a scene cannot put any other file into a page."""
    if not backdrop.folder:
        return None
    folder, name = backdrop.folder.resolve(), PureWindowsPath(backdrop.name.replace("\0", ""))
    path = folder.joinpath(*name.parts).resolve()
    if path.is_relative_to(folder) and path.suffix.lower() in _SUFFIXES and path.is_file():
        return path
    stem = name.stem if name.suffix.lower() in _SUFFIXES else name.name
    return _by_stem(folder, folder.stat().st_mtime_ns).get(stem.lstrip("0"))


@lru_cache(maxsize=4)
def _by_stem(folder: Path, _changed: int) -> dict[str, Path]:
    """COCO names its files by their ids, with zeros before them."""
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in _SUFFIXES)
    return {path.stem.lstrip("0"): path for path in paths}
