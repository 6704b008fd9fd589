"""PNG and SVG pictures of one world, and contact sheets of many."""

import base64
import html
import io
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pyshape.domains.shapes.arrays import Floats
from pyshape.domains.shapes.drawing.backdrops import backdrop_image
from pyshape.domains.shapes.drawing.figure import Figure, marked
from pyshape.domains.shapes.drawing.paints import back_to_front, fill_colors
from pyshape.domains.shapes.drawing.sheets import GUTTER, Tiling, picture, tiled, tiling
from pyshape.domains.shapes.drawing.strokes import stroke_points
from pyshape.domains.shapes.geometry.outlines import painted_points
from pyshape.domains.shapes.world import World
from pyshape.errors import InputError
from pyshape.files import PathLike, write_file
from pyshape.scene.vocabulary import Vocabulary

ON_SHEET = 100  # where a sheet is only a look at the first of many
MAX_SIZE = 4096
MAX_SHEET_SIZE = 12_000
MAX_SHEET_WORLDS = 2_500
_LINE_WIDTH = 0.006
_BACKDROP_PIXELS = 1.6  # for each of the picture's, since pages enlarge it

_font = lru_cache(maxsize=8)(ImageFont.load_default)


def render(
    world: World, size: int = 64, *, highlight: Iterable[int] = (), undecided: Iterable[int] = ()
) -> Image.Image:
    """An anti-aliased RGB picture.

    Args:
        world: a scene that has places: of shapes, of detections or of CLEVR.
        size: the pixels across.
        highlight: the indices of objects to ring and number.
        undecided: those to mark with a "?" too.
    """
    require_size(size)
    return _image(marked(world, highlight, undecided), size)


def save_picture(
    worlds: World | Iterable[World], path: PathLike, size: int = 256, *, overwrite: bool = False
) -> None:
    """Write a picture to a file.

    Args:
        worlds: one scene that has places, or several for a contact sheet.
        path: a name that ends in .png or .svg.
        size: the pixels across each world.
        overwrite: whether an existing file may be replaced.
    """
    figures = [marked(world) for world in (worlds if isinstance(worlds, Iterable) else [worlds])]
    save_figures(figures, path, size, overwrite)


def save_figures(figures: Sequence[Figure], path: PathLike, size: int, overwrite: bool) -> None:
    is_svg = require_picture_name(path) == "svg"
    content = svg(figures, size).encode() if is_svg else png(sheet(figures, size))
    write_file(path, content, overwrite)


def require_picture_name(path: PathLike) -> str:
    suffix = str(path).lower().rpartition(".")[2]
    if suffix not in ("png", "svg"):
        raise InputError(f"{path}: a picture's name must end in .png or .svg")
    return suffix


def require_size(size: int) -> None:
    if not isinstance(size, (int, np.integer)) or not 1 <= size <= MAX_SIZE:
        raise InputError(f"size: a picture is 1 to {MAX_SIZE} pixels across, not {size!r}")


def png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "png")
    return buffer.getvalue()


def _checked_tiling(count: int, size: int) -> Tiling:
    require_size(size)
    if not 1 <= count <= MAX_SHEET_WORLDS:
        raise InputError(f"a picture shows 1 to {MAX_SHEET_WORLDS:,} worlds, not {count:,}")
    places = tiling(count, size)
    if places.extent[0] > MAX_SHEET_SIZE:
        raise InputError(f"the sheet would be over {MAX_SHEET_SIZE:,} pixels wide; lower the size")
    return places


def sheet(figures: Sequence[Figure], size: int) -> Image.Image:
    return tiled((_image(figure, size) for figure in figures), _checked_tiling(len(figures), size))


def _image(figure: Figure, size: int) -> Image.Image:
    world = figure.world
    image = backdrop_image(figure.backdrop, size)
    image = image or picture(figure.objects(), world.background, world.vocabulary, size)
    if figure.lines or figure.labels:
        overlay = _overlay(figure, size)
        image.paste(overlay, mask=overlay)
    return image


def _overlay(figure: Figure, size: int) -> Image.Image:
    # Pillow draws lines with hard edges, so draw them large and shrink them.
    zoom = min(4, max(1, 2048 // size))
    large = size * zoom
    overlay = Image.new("RGBA", (large, large))
    draw = ImageDraw.Draw(overlay)
    width = max(1, round(_LINE_WIDTH * large))
    for line in figure.lines:
        points = [(x * large, y * large) for x, y in line.points]
        draw.line(points, "black", 2 * width, "curve")
        draw.line(points, line.color, width, "curve")
    for label in figure.labels:
        at, font = (label.x * large, label.y * large), _font(max(4, label.height * large))
        draw.text(at, label.text, "white", font, "mm", stroke_width=width, stroke_fill="black")
    return overlay.reduce(zoom)


def svg(figures: Sequence[Figure], size: int) -> str:
    (width, height), corners = _checked_tiling(len(figures), size)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">',
        f'<rect width="{width}" height="{height}" fill="{GUTTER}"/>',
    ]
    for figure, (x, y) in zip(figures, corners, strict=True):
        parts.append(f'<svg x="{x}" y="{y}" width="{size}" height="{size}" viewBox="0 0 100 100">')
        parts += _svg_elements(figure, size)
        parts.append("</svg>")
    return "\n".join([*parts, "</svg>\n"])


def hex_color(rgb: Iterable[float]) -> str:
    return "#" + bytes(int(channel + 0.5) for channel in rgb).hex()


def _painted(item: np.void, vocabulary: Vocabulary) -> Floats:
    """[corner, x or y] of the polygon that is painted for an object or a box."""
    shape = list(vocabulary.values["shape"].values())[item["shape"]]
    size, angle = (item["width"], item["height"]), np.radians(item["rotation"])
    is_outlined = item["outlined"] == 1
    points = stroke_points(shape, *size, 96) if is_outlined else painted_points(shape, 96)
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(points * size @ [[cos, sin], [-sin, cos]] + (item["x"], item["y"]))


def _svg_elements(figure: Figure, size: int) -> Iterable[str]:
    def path(points: Iterable[Sequence[float]]) -> str:
        return " ".join(f"{100 * x:.2f},{100 * y:.2f}" for x, y in points)

    world, objects = figure.world, back_to_front(figure.objects())
    background = hex_color(np.multiply(world.vocabulary.values["color"][world.background].rgb, 255))
    yield f'<rect width="100" height="100" fill="{background}"/>'
    if photograph := backdrop_image(figure.backdrop, round(size * _BACKDROP_PIXELS)):
        photograph.save(jpeg := io.BytesIO(), "jpeg", quality=70)
        data = base64.b64encode(jpeg.getvalue()).decode()
        yield f'<image width="100" height="100" href="data:image/jpeg;base64,{data}"/>'
    outlines = (_painted(item, world.vocabulary) for item in objects)
    for corners, color in zip(outlines, fill_colors(objects, world.vocabulary), strict=True):
        yield f'<polygon points="{path(corners)}" fill="{hex_color(color)}"/>'
    for line in figure.lines:
        for stroke, width in (("black", 200 * _LINE_WIDTH), (line.color, 100 * _LINE_WIDTH)):
            yield (
                f'<polyline points="{path(line.points)}" fill="none" stroke="{stroke}" '
                f'stroke-width="{width:g}" stroke-linejoin="round"/>'
            )
    for label in figure.labels:
        yield (
            f'<text x="{100 * label.x:.2f}" y="{100 * label.y:.2f}" font-family="sans-serif" '
            f'font-size="{100 * label.height:g}" text-anchor="middle" dominant-baseline="central" '
            f'fill="white" stroke="black" stroke-width="{20 * label.height:g}" '
            f'paint-order="stroke">{html.escape(label.text)}</text>'
        )
