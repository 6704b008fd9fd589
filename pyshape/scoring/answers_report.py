"""One page that shows each missed question beside a drawing of its scene."""

from typing import Any

from pyshape import pages
from pyshape.domains.shapes.drawing.figure import figure_of
from pyshape.scoring.answers import UNANSWERED, WRONG, Answered
from pyshape.scoring.report import MOST_PICTURED


class AnswersReport:
    """It keeps the first misses of each outcome, so that a file of any length makes a page."""

    def __init__(self) -> None:
        self._missed: dict[str, list[Answered]] = {WRONG: [], UNANSWERED: []}

    def add(self, answered: Answered) -> None:
        kept = self._missed.get(answered.row["outcome"])
        if kept is not None and len(kept) < MOST_PICTURED // len(self._missed):
            kept.append(answered)

    def page(self, name: str, summary: dict[str, Any]) -> bytes:
        cards = [_card(answered) for kept in self._missed.values() for answered in kept]
        total = summary[WRONG] + summary[UNANSWERED]
        return pages.page("answers.html", cards, [], total=total, name=name, summary=summary)


def _card(answered: Answered) -> pages.Entry:
    row = answered.row
    remarks = [row["reason"] or f"answered {row['prediction']}"]
    remarks += [f"labelled {answered.label}"] if answered.label else []
    return pages.Entry(
        answered.place,
        [row["outcome"]],
        [(answered.text, "")],
        {"Outcome": [row["outcome"]], "Kind of question": [row["kind"]]},
        "; ".join(remarks),
        figure_of(answered.scene),
        listing="\n".join(answered.scene.given.lines()),
    )
