"""Reading a picture into a world, beside decoding its PNG."""

import io
from statistics import median

from PIL import Image

import pyshape
from benchmarks.harness import Figure, Setting, rounded, timed
from pyshape.domains.shapes.drawing.pictures import png


def against_decoding(setting: Setting) -> list[Figure]:
    count = setting.scaled(40)
    worlds = pyshape.generate("there is a shape", n=count, objects=10, style="clear", seed=0)
    reading, decoding = {}, {}
    for size in (448, 896, 3584):
        files = [png(pyshape.render(world, size)) for world in worlds]
        reading[size] = median(timed(lambda f=f: pyshape.world_from_dict(f))[1] for f in files)
        decoding[size] = median(timed(lambda f=f: _decode(f))[1] for f in files)
    ratio, note = reading[448] / decoding[448], f"decoding takes {1000 * decoding[448]:.1f} ms"
    figures = [
        Figure("448 pixels", f"{1000 * reading[448]:.0f} ms", "", rounded(ratio), "≤ 20", note)
    ]
    for size in (896, 3584):
        growth, most = rounded(reading[size] / reading[448]), f"≤ {(size // 448) ** 2}"
        figures.append(
            Figure(f"{size} pixels", f"{1000 * reading[size]:.0f} ms", "", growth, most, "")
        )
    return figures


def _decode(file: bytes) -> None:
    Image.open(io.BytesIO(file)).load()
