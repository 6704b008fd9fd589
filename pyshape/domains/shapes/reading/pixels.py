"""A picture as an array of RGB, over white, at a size that suits reading."""

import io
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from pyshape.domains.shapes.reading.svg import rendered
from pyshape.errors import InputError

Pixels = NDArray[np.uint8]

MAX_SIDE = 8192
_READ_SIDE = 1024  # a larger picture is shrunk to this or less
_LEAST_SIDE = 8


def pixels_of(source: Any) -> Pixels:
    if isinstance(source, bytes) and b"<svg" in source.lower() and b"\0" not in source[:64]:
        source = source.decode("utf-8-sig", errors="replace")
    if isinstance(source, str):
        source = rendered(source)
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            is_file = isinstance(source, bytes)
            image = (
                Image.open(io.BytesIO(source), formats=("PNG", "JPEG", "WEBP"))
                if is_file
                else source
            )
            if max(image.size) > MAX_SIDE or min(image.size) < _LEAST_SIDE:
                raise Image.DecompressionBombError
            return _over_white(image)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        limit = f"from {_LEAST_SIDE} to {MAX_SIDE:,} pixels"
        raise InputError(f"each side of a picture must be {limit}") from None
    except UnidentifiedImageError:
        raise InputError("this is no SVG, PNG, JPEG or WebP picture") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"the picture is damaged: {error}") from None


def _over_white(image: Image.Image) -> Pixels:
    image = ImageOps.exif_transpose(image) if image.format == "JPEG" else image
    if image.mode.startswith("I"):  # 16 bits of gray
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        over = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(over, mask=over)
    image = image if image.mode == "RGB" else image.convert("RGB")
    factor = -(-max(image.size) // _READ_SIDE)
    return np.asarray(image.reduce(factor) if factor > 1 else image)
