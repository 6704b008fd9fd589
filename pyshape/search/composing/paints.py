"""Exact colours in a prompt. The rules know each by a name, and the picture gets the colour."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace
from PIL import ImageColor

from pyshape.domains.shapes.batch import to_batch
from pyshape.domains.shapes.color_names import names_for, standard_hex
from pyshape.domains.shapes.drawing.paints import LUMA, fill_colors, shaded
from pyshape.domains.shapes.drawing.visibility import NEUTRALS
from pyshape.domains.shapes.objects import Object
from pyshape.domains.shapes.world import World
from pyshape.errors import InputError
from pyshape.scene.vocabulary import Vocabulary

T = TypeVar("T")

_HEX = re.compile(r"#(?:[0-9a-f]{6}|[0-9a-f]{3})\b")
_SHADES = re.compile(r"\b(dark|light|pale|bright)")
_LOST_ON_BLACK, _LOST_ON_WHITE = 0.1, 0.87  # in luma; pure blue and yellow lie just above them


class _Paint(NamedTuple):
    written: str
    code: str


class Paints:
    """The hex colours of some texts, and their words such as "navy".

    Each goes by the name that it counts as, or by a spare one if another colour has that.
    """

    def __init__(
        self, texts: Iterable[object], vocabulary: Vocabulary, is_background_open: bool = False
    ) -> None:
        """An open background turns white for very dark paint, unless the texts speak of it."""
        self._vocabulary = vocabulary
        text = " ".join(each for each in texts if isinstance(each, str)).lower()
        self._may_whiten = is_background_open and not re.search("black|background", text)
        paints = [_Paint(each, standard_hex(each) or each) for each in _HEX.findall(text)]
        if not _SHADES.search(text):  # what is said of shades was judged of the plain colours
            paints += self._synonyms(text)
        self._code_of = dict(paints)
        longest_first = sorted(self._code_of, key=len, reverse=True)
        self._written = re.compile(rf"(?:(?=#)|\b)(?:{'|'.join(longest_first)})\b", re.IGNORECASE)
        self._name_of_code = self._names(self._written.sub("", text) if paints else text)
        self._paint_of_name = {self._name_of_code[paint.code]: paint for paint in paints}

    def _counts_as(self, code: str) -> str:
        return names_for(int(code[1:], 16), self._vocabulary)[0]

    def _phrase(self, name: str) -> str:
        return self._vocabulary.words[name].phrases[0]

    def _synonyms(self, text: str) -> Iterator[_Paint]:
        """Those whose usual colour counts as the one that they are read as."""
        plain = {phrase for word in self._vocabulary.words.values() for phrase in word.phrases}
        tokens = re.findall(r"\w+|[^\w ]", text)
        for written in dict.fromkeys([*map(" ".join, pairwise(tokens)), *tokens]):
            first, _, rest = written.partition(" ")
            known = next((w for w in (first + rest, first) if w in ImageColor.colormap), None)
            if not known or first in plain:
                continue
            code = "#" + bytes(ImageColor.getrgb(known)).hex()
            phrase = self._phrase(self._counts_as(code))
            is_one_colour = known == first + rest or rest == phrase  # "navy blue"
            if is_one_colour and self._meaning(written) == self._meaning(phrase):
                yield _Paint(written, code)

    def _meaning(self, color: str) -> list[object]:
        from pyshape.english.everyday.reader import read_text  # slow to load

        (sentence,) = read_text(f"there is a {color} shape", self._vocabulary)
        return [each.sentence for each in sentence.statements]

    def _names(self, rest: str) -> dict[str, str]:
        """For each code. `rest` is the text without them."""
        colors, words = self._vocabulary.values["color"], self._vocabulary.words
        said = re.findall(r"\w+", rest)
        taken = {name for name in colors if not set(words[name].phrases).isdisjoint(said)}
        own = {code: self._counts_as(code) for code in self._code_of.values()}
        spare = [name for name in colors if name not in {*taken, *own.values(), *NEUTRALS}]
        names: dict[str, str] = {}
        for code, name in own.items():
            is_free = name not in taken and name not in names.values()
            if not is_free and not spare:
                raise InputError(f"{code}: the text has more colours than one picture can have")
            names[code] = name if is_free else spare.pop()
        return names

    def named(self, text: T) -> T | str:
        """The text with a name in the place of each of these colours."""
        if not isinstance(text, str) or not self._code_of:
            return text
        return self._written.sub(
            lambda match: self._phrase(self._name_of_code[self._code_of[match[0].lower()]]), text
        )

    def painted(self, world: World) -> World:
        if not self._code_of:
            return world
        if paint := self._paint_of_name.get(world.background):
            is_near_enough = self._counts_as(paint.code) == world.background
            if _HEX.match(paint.written) or not is_near_enough:
                raise InputError(f"{paint.written}: a background takes only a plain colour's name")
        objects = list(map(self._painted, world.objects))
        world = World(
            objects, background=world.background, boxes=world.boxes, vocabulary=self._vocabulary
        )
        if self._may_whiten and world.background == "black" and self._needs_white(world):
            return World(
                objects, background="white", boxes=world.boxes, vocabulary=self._vocabulary
            )
        return world

    def _painted(self, item: Object) -> Object:
        if not (paint := self._paint_of_name.get(item.color)):
            return item
        rgb = shaded(np.array(ImageColor.getrgb(paint.code)) / 255, np.array([item.shade]))[0]
        return replace(item, color="#" + bytes(round(255 * c) for c in rgb).hex(), shade=0.0)

    def _needs_white(self, world: World) -> bool:
        lumas = fill_colors(to_batch([world], self._vocabulary)[0], self._vocabulary) @ LUMA / 255
        return bool((lumas < _LOST_ON_BLACK).any() and (lumas < _LOST_ON_WHITE).all())
