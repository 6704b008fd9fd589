"""Self-contained HTML pages with one look: a banner, figures, and rows that can be filtered."""

import base64
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from pyshape.domains.shapes.drawing.figure import Figure
from pyshape.domains.shapes.drawing.pictures import png, svg

MOST_LISTED = 5000  # rows of each outcome, so that a common one does not crowd out a rare one
_PICTURE_SIZE = 200
_KEPT_MARGIN = 0.03


class Entry(NamedTuple):
    """A row as a page shows it: on a card with its scene, or as a line of a table."""

    place: str
    outcomes: Sequence[str]
    pieces: Sequence[tuple[str, str]]  # of its text, each with a mark or ""
    facets: Mapping[str, Sequence[str]]  # its values for each filter
    note: str = ""
    figure: Figure | None = None
    claims: Sequence[Mapping[str, str]] = ()
    listing: str = ""  # in place of a figure, for a scene that cannot be drawn


def page(template: str, pictured: Sequence[Entry], listed: Sequence[Entry], **values: Any) -> bytes:
    import jinja2  # slow to import

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        thousands="{:,}".format,
        percent="{:.1%}".format,
        svg=lambda figure: svg([figure], _PICTURE_SIZE),
        empty_bands=_empty_bands,
        data_address=_data_address,
    )
    text = environment.get_template(template).render(
        pictured=pictured,
        listed=listed,
        filters=_filters([*pictured, *listed]),
        most_listed=MOST_LISTED,
        **values,
    )
    return text.encode(errors="replace")  # JSON can hold half of a surrogate pair


def _data_address(pixels: Any) -> str:
    return f"data:image/png;base64,{base64.b64encode(png(Image.fromarray(pixels))).decode()}"


def _empty_bands(figure: Figure) -> tuple[float, float]:
    """The shares of the picture above and below all that it holds, however that is turned."""
    objects = figure.objects()
    reach = np.hypot(objects["width"], objects["height"]) / 2 + _KEPT_MARGIN
    return max(0, (objects["y"] - reach).min()), max(0, 1 - (objects["y"] + reach).max())


def _filters(entries: Iterable[Entry]) -> dict[str, list[str]]:
    options: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        for name, values in entry.facets.items():
            options[name].update(values)
    return {name: sorted(values) for name, values in options.items() if values}
