"""A comparison as one page: charts, and the rows that a model got wrong beside its replies."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pyshape import pages
from pyshape.datasets.checking.grading import Grader
from pyshape.datasets.checking.tables import Line
from pyshape.datasets.storing.reading import StoredDataset
from pyshape.datasets.tasks.base import Row
from pyshape.domains.shapes.drawing.figure import Figure
from pyshape.domains.shapes.formats import decode_world
from pyshape.scoring.reply_text import text_or_json

_PICTURED = 300
_QUOTED = 400  # characters of a reply


class Page(NamedTuple):
    stored: StoredDataset
    graders: Mapping[str, Grader]
    results: Sequence[Mapping[str, Any]]

    def written(self, lines: Sequence[Line]) -> bytes:
        constructs = sum(line.kind == "construct" for line in lines)
        kept, seen = list[pages.Entry](), Counter[tuple[str, object]]()
        total = 0
        for total, (row, wrong) in enumerate(self._missed(), 1):  # noqa: B007
            # Each model and construct has its share, so that no filter comes up empty.
            keys = [(name, row.get("construct")) for name in wrong]
            seen.update(keys)
            if (
                min(map(seen.__getitem__, keys))
                <= _PICTURED / len(self.graders) / max(1, constructs) + 1
            ):
                kept.append(self._entry(row, wrong))
        name = self.stored.folder.resolve().name
        values = {"name": name, "lines": lines, "results": self.results}
        return pages.page("comparison.html", kept, [], total=total, **values)

    def _missed(self) -> Iterator[tuple[Row, list[str]]]:
        for _, row in self.stored.rows():
            outcomes = ((name, g.outcomes.get(row["index"])) for name, g in self.graders.items())
            if wrong := [name for name, outcome in outcomes if outcome and outcome[0] < 1]:
                yield row, wrong

    def _entry(self, row: Row, wrong: list[str]) -> pages.Entry:
        first, pieces = next(iter(self.graders.values())), []
        for name, grader in self.graders.items():
            if outcome := grader.outcomes.get(row["index"]):
                mark = "false" if name in wrong else "true"
                pieces += [
                    (f"\n{name}: ", ""),
                    (text_or_json(outcome[1])[:_QUOTED] or "(nothing)", mark),
                ]
        world = decode_world(row["world"], vocabulary=first.semantics.vocabulary)
        return pages.Entry(
            f"row {row['index']}",
            (),
            [(first.task.prompt(row)[:_QUOTED], ""), *pieces],
            {"Wrong for": wrong, "Construct": [row["construct"]] if "construct" in row else []},
            f"A right reply: {first.task.solution(row):.{_QUOTED}}",
            Figure(world),
        )
