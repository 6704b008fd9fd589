"""The names that a viewer gives to a colour that is written as "#rrggbb"."""

import colorsys
import math
import re
from functools import lru_cache
from itertools import product

from pyshape.scene.vocabulary import Vocabulary

_HEX = re.compile("#([0-9a-f]{3}|[0-9a-f]{6})")
# A colour is a near tie if so small a change of hue, saturation or value gives it another name.
_NUDGES = tuple(product((0, -3, 3), (0, -0.025, 0.025), (0, -0.025, 0.025)))
_CSS_BROWN = (0.647, 0.165, 0.165)  # it is reddish, but whoever uses it has written "brown"
_LIKE_OWN = 0.12  # how near a colour must be to one of the user's to take its name


def standard_hex(text: str) -> str | None:
    """In lower case and with six digits, if the text is such a colour."""
    if not (match := _HEX.fullmatch(text.strip().lower())):
        return None
    return match[0] if len(match[1]) == 6 else "#" + "".join(2 * digit for digit in match[1])


@lru_cache(maxsize=4096)
def names_for(code: int, vocabulary: Vocabulary) -> tuple[str, ...]:
    """For 0xRRGGBB, the best of the vocabulary's colours, and then any that nearly tie with it."""
    red, green, blue = (channel / 255 for channel in code.to_bytes(3))
    colors = vocabulary.values["color"]
    distances = {name: math.dist((red, green, blue), each.rgb) for name, each in colors.items()}
    nearest = min(distances, key=distances.__getitem__)
    if vocabulary.words[nearest].is_own and distances[nearest] <= _LIKE_OWN:
        return (nearest,)
    if "brown" in colors and math.dist((red, green, blue), _CSS_BROWN) < 0.03:
        return ("brown",)
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    names = (_name((360 * hue + h) % 360, saturation + s, value + v) for h, s, v in _NUDGES)
    return tuple(dict.fromkeys(name if name in colors else nearest for name in names))


def _name(hue: float, saturation: float, value: float) -> str:
    chroma = saturation * value
    if value < 0.14 or (value < 0.24 and chroma < 0.1):
        return "black"
    if chroma < (0.16 if 0.4 < value < 0.8 else 0.1):
        return "white" if value > 0.9 else "gray"
    if hue < 15 or hue >= 342:
        if saturation < 0.4 and value > 0.7:
            return "pink"
        return "brown" if saturation < 0.55 and value < 0.6 else "red"
    if hue < 45:
        return "brown" if value < 0.76 or (saturation < 0.45 and value < 0.9) else "orange"
    if hue < 68:
        return "yellow" if value >= 0.6 else "brown" if hue < 54 else "green"
    if hue < 255:
        return "green" if hue < 165 else "cyan" if hue < 190 else "blue"
    if hue < 290 or (hue < 330 and value < 0.68):
        return "purple"
    if hue < 318:
        return "magenta" if saturation > 0.6 else "purple" if hue < 308 else "pink"
    return "pink" if value >= 0.68 else "red"
