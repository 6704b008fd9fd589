"""Hex colours in a prompt. The rules know each by its name, and the picture gets the colour."""

import re
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from pyshape.domains.shapes.color_names import names_for, standard_hex
from pyshape.domains.shapes.world import World
from pyshape.errors import InputError
from pyshape.scene.vocabulary import Vocabulary

T = TypeVar("T")

_WRITTEN = re.compile(r"#(?:[0-9a-f]{6}|[0-9a-f]{3})\b", re.IGNORECASE)


class Paints:
    """The hex colours of some texts."""

    def __init__(self, texts: Iterable[object], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._code_of_name: dict[str, str] = {}
        text = " ".join(each for each in texts if isinstance(each, str))
        for written in _WRITTEN.findall(text):
            name, code = self._name(written), standard_hex(written) or written
            phrases = "|".join(map(re.escape, vocabulary.words[name].phrases))
            is_named = re.search(rf"\b({phrases})\b", text, re.IGNORECASE)
            if self._code_of_name.setdefault(name, code) != code or is_named:
                raise InputError(
                    f"{written} counts as {name}, and so does another colour of the text; "
                    "one picture can have only one of them"
                )

    def _name(self, written: str) -> str:
        code = standard_hex(written) or written
        return names_for(int(code[1:], 16), self._vocabulary)[0]

    def named(self, text: T) -> T | str:
        """The text with a name in the place of each hex colour."""
        if not isinstance(text, str):
            return text
        return _WRITTEN.sub(lambda m: self._vocabulary.words[self._name(m[0])].phrases[0], text)

    def painted(self, world: World) -> World:
        if not self._code_of_name:
            return world
        objects = [
            replace(each, color=code, shade=0.0)
            if (code := self._code_of_name.get(each.color))
            else each
            for each in world.objects
        ]
        background = world.background
        if background in self._code_of_name:
            raise InputError(f"{self._code_of_name[background]}: a background takes only a name")
        return World(objects, background=background, boxes=world.boxes, vocabulary=self._vocabulary)
