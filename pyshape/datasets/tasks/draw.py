"""Draw: write an SVG that follows the prompt. The row's world is one answer."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pyshape.datasets.making.groups import Example
from pyshape.datasets.making.prompts import PromptMaker
from pyshape.datasets.recipe import Recipe
from pyshape.datasets.tasks.base import Case, Row, Task
from pyshape.datasets.tasks.plain_rows import plain_row
from pyshape.datasets.tasks.settings import settings_of, settings_text
from pyshape.domains.shapes.drawing.figure import Figure
from pyshape.domains.shapes.drawing.pictures import svg
from pyshape.domains.shapes.formats import decode_world
from pyshape.domains.shapes.reading import read_picture, require_reader
from pyshape.engine.semantics import Semantics
from pyshape.errors import InputError
from pyshape.files import warn
from pyshape.scoring.adherence import claims_of
from pyshape.scoring.drawings import drawing_reward
from pyshape.scoring.prompts import for_prompts, prompt_of

_SIZE = 400
_WITH_TEXT = 0.9  # the prompt forbids it


class Draw(Task):
    columns: ClassVar[Mapping[str, Any]] = dict.fromkeys(("caption", "task", "settings"), "string")
    shows_picture = False
    maker = PromptMaker
    refused_keys = ("layout", "given")
    why_refused = "in the task draw, the model lays out the whole picture"

    def fields(self, example: Example, recipe: Recipe, boxes: list[list[float]]) -> dict[str, Any]:
        return {"caption": str(example.caption), "task": "draw", "settings": settings_text(recipe)}

    def recognises(self, row: Row) -> bool:
        return "caption" in row and str(row.get("task")).strip().lower().endswith("draw")

    def check(self, cases: Sequence[Case], semantics: Semantics) -> Sequence[int | None]:
        own = for_prompts(semantics)
        return [1 if drawing_reward(c.text, c.world, own) == 1 else -1 for c in cases]

    def prompt(self, row: Row) -> str:
        return (
            f"Draw this as an SVG: {self.text(row)}\n\n"
            "Use flat, plainly colored shapes. Draw no text, and no more shapes than it takes. "
            "End your reply with the SVG."
        )

    def solution(self, row: Row) -> str:
        vocabulary = settings_of(row).semantics.vocabulary
        return svg([Figure(decode_world(plain_row(row)["world"], vocabulary=vocabulary))], _SIZE)

    def judge(self, row: Row, text: str, semantics: Semantics) -> float | None:
        own = for_prompts(settings_of(row).semantics if "settings" in row else semantics)
        caption, vocabulary = self.text(row), own.vocabulary
        require_reader()
        if not claims_of(prompt_of(caption, vocabulary).text, vocabulary):
            warn(f"caption: nothing in {caption!r:.80} can be judged, so no drawing earns anything")
            return None
        try:
            earned = drawing_reward(caption, read_picture(text, vocabulary), own)
        except InputError:  # it is broken, or past a limit
            return None
        return earned * _WITH_TEXT if _has_text(text) else earned


def _has_text(reply: str) -> bool:
    from pyshape.domains.shapes.reading.svg import last_svg  # it needs the extra

    return "<text" in (last_svg(reply) or "")
