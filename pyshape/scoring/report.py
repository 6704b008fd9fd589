"""One page that shows each picture beside its marked text, and lists the rows that need a look."""

import heapq
from collections import Counter
from pathlib import Path
from typing import Any

from pyshape import pages
from pyshape.domains.shapes.drawing import figure as figures
from pyshape.domains.shapes.drawing.figure import Figure, figure_of, with_images
from pyshape.engine.semantics import Verdict
from pyshape.english import Caption
from pyshape.english.everyday.discourse import conjunction
from pyshape.evaluation.explanation import explain
from pyshape.scoring.marks import marked
from pyshape.scoring.rows import Row, measures
from pyshape.scoring.scores import Scored
from pyshape.scoring.truth_values import label_verdict

MOST_PICTURED = 500
_LISTED_CHARACTERS = 200
_DIFFERS = "differs"
_WRONGNESS = {_DIFFERS: 3, "false": 2, "true": 0}


class Report:
    """Only so many rows are kept, so that a file of any length makes a page that opens."""

    def __init__(self, caption_column: str, images: Path | None = None) -> None:
        self._caption_column, self._images = caption_column, images
        self._worst: list[tuple[int, float, float, int, Scored]] = []
        self._listed: list[pages.Entry] = []
        self._to_list: Counter[tuple[str, ...]] = Counter()
        self._taken = 0

    def add(self, scored: Scored) -> None:
        self._taken += 1
        outcomes = _outcomes(scored.row)
        if outcomes != (Verdict.TRUE,):
            self._to_list[outcomes] += 1
            if self._to_list[outcomes] <= pages.MOST_LISTED:
                self._listed.append(_line(scored, self._caption_column))
        if judgement := scored.judgement:
            precision = judgement.finding.precision or 0
            wrongness = max(_WRONGNESS.get(each, 1) for each in outcomes)
            rank = wrongness, -judgement.quality, -precision, -self._taken
            keep = heapq.heappush if len(self._worst) < MOST_PICTURED else heapq.heappushpop
            keep(self._worst, (*rank, scored))

    def page(self, name: str, summary: dict[str, Any]) -> bytes:
        return pages.page(
            "report.html",
            [_card(scored, self._images) for *_, scored in sorted(self._worst, reverse=True)],
            self._listed,
            total=self._taken,
            total_listed=self._to_list.total(),
            name=name,
            reading=" and the ".join(summary["readings"]) or "everyday",
            summary=summary,
        )


def _card(scored: Scored, images: Path | None) -> pages.Entry:
    assert scored.description and scored.judgement
    row, world = scored.row, scored.world
    return pages.Entry(
        scored.place,
        _outcomes(row),
        marked(scored.description, scored.judgement),
        _facets(row),
        "; ".join([*_remarks(scored), measures(row)]),
        (figure := _figure(scored)) and with_images(figure, images),
        sorted(row["claims"], key=lambda claim: claim["verdict"] == Verdict.TRUE),
        "\n".join(world.given.lines()),
    )


def _figure(scored: Scored) -> Figure | None:
    """A photograph has too many things to search, so those that decide a claim are marked."""
    assert scored.judgement
    claims = [each for sentence in scored.judgement.finding.sentences for each in sentence]
    decided = [claim.sentence for claim, verdict in claims if verdict is not Verdict.AMBIGUOUS]
    false = [claim.sentence for claim, verdict in claims if verdict is Verdict.FALSE]
    if not (scored.judgement.inventory and decided):
        return figure_of(scored.world)
    vocabulary, margins, reading, _ = scored.semantics
    caption = Caption(conjunction(false or decided), vocabulary)
    why = explain(caption, scored.world, vocabulary=vocabulary, margins=margins, reading=reading)
    return figures.marked(scored.world, why.witnesses)


def _line(scored: Scored, caption_column: str) -> pages.Entry:
    row = scored.row
    text = scored.description.text if scored.description else str(row.get(caption_column, ""))
    failed = dict.fromkeys(f"{claim['verdict']}: {claim['caption']}" for claim in _failed(row))
    note = _shortened("; ".join([*_remarks(scored), *failed]))
    return pages.Entry(scored.place, _outcomes(row), [(_shortened(text), "")], _facets(row), note)


def _outcomes(row: Row) -> tuple[str, ...]:
    return (row["verdict"], _DIFFERS) if row.get("differs") else (row["verdict"],)


def _failed(row: Row) -> list[Row]:
    return [claim for claim in row.get("claims", ()) if claim["verdict"] != Verdict.TRUE]


def _facets(row: Row) -> dict[str, list[str]]:
    kinds = sorted({claim["kind"] for claim in _failed(row)})
    return {"Verdict": list(_outcomes(row)), "Kind of failed claim": kinds}


def _remarks(scored: Scored) -> list[str]:
    """Its label, and why it could not be judged."""
    row, remarks = scored.row, []
    if "differs" in row:
        remarks.append(f"labelled {label_verdict(scored.label)}")
    if scored.judgement and scored.judgement.inventory and row["invented"]:
        remarks.append(f"invented: {', '.join(row['invented'])}")
    if row["verdict"] not in list(Verdict):
        remarks.append(row["error"].removeprefix(f"{scored.place}: ").partition("\n")[0])
    return remarks


def _shortened(text: str) -> str:
    return text if len(text) <= _LISTED_CHARACTERS else f"{text[:_LISTED_CHARACTERS]}…"
