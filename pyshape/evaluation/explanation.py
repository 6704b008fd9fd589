"""Why a caption has its verdict: in one sentence, and then part by part."""

import html
from dataclasses import asdict, dataclass
from typing import Any

from pyshape.domains.shapes.drawing.figure import figure_of, marked
from pyshape.domains.shapes.margins import Margins
from pyshape.engine.explaining import grounds
from pyshape.engine.explaining.doubts import doubts_within, in_words
from pyshape.engine.explaining.narrator import names_of
from pyshape.engine.explaining.outline import Part, lines, part_of
from pyshape.engine.explaining.second_reading import everyday_note
from pyshape.engine.explaining.trace import Trace
from pyshape.engine.explaining.wording import words
from pyshape.engine.semantics import Reading, Verdict
from pyshape.evaluation.arguments import CaptionLike, parsed, semantics_of, world_list
from pyshape.scene.domain import Scene
from pyshape.scene.vocabulary import Vocabulary


@dataclass(frozen=True)
class Explanation:
    """Why a caption has its verdict. `str` gives the summary, any note, and an outline.

    `witnesses` are the objects that the verdict rests on, and `undecided` those that leave it
    ambiguous. Pass them to `render` to mark them. `summary` is the main cause in one sentence, and
    `note` says so if the everyday reading settles what the strict one leaves ambiguous.
    """

    world: Scene
    verdict: Verdict
    witnesses: tuple[int, ...]
    undecided: tuple[int, ...]
    tree: Part
    summary: str = ""
    note: str = ""

    def __str__(self) -> str:
        kinds = names_of(self.world).kinds
        return "\n".join(filter(None, [self.summary, self.note, *lines(self.tree, kinds)]))

    def _repr_html_(self) -> str:
        from pyshape.domains.shapes.drawing.pictures import svg  # Pillow is slow to import

        picture = ""
        if figure_of(self.world):
            picture = svg([marked(self.world, self.witnesses, self.undecided)], 256)
        return f"<div>{picture}<pre>{html.escape(str(self))}</pre></div>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "note": self.note,
            "witnesses": self.witnesses,
            "undecided": self.undecided,
            "tree": asdict(self.tree),
        }


def explain(
    caption: CaptionLike,
    world: Scene,
    *,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
    reading: Reading = "strict",
) -> Explanation:
    """The caption's verdict in the world, with its main cause and part by part.

    Args:
        caption: a sentence of controlled English, or what `parse` or `read` gave.
        world: a scene of any domain.
        vocabulary: the words in force; by default, those that the caption or world was read with.
        margins: how large a difference must be to count.
        reading: "strict" or "everyday".
    """
    semantics = semantics_of(vocabulary, margins, reading, [caption], world_list([world]))
    trace = Trace(parsed(caption, semantics.vocabulary).root, world, semantics)
    root, witnesses = trace.root, trace.objects("mark", "witness")
    if root.verdict is not Verdict.AMBIGUOUS:
        witnesses, summary = (
            witnesses or trace.objects("mark", "against"),
            grounds.of_sentence(root),
        )
        return Explanation(world, root.verdict, witnesses, (), part_of(root), summary.text)
    return Explanation(
        world,
        root.verdict,
        witnesses,
        trace.objects("mark", "undecided"),
        part_of(root),
        next(in_words(doubts_within(root)), f"it is unclear whether {words(root)}"),
        everyday_note(root.node, world, semantics),
    )
