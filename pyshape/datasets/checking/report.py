"""An audit as one HTML page that needs no other file."""

import os
from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from pyshape import pages
from pyshape.datasets.checking.baselines import (
    BEST_POSITION,
    FIRST_CLAUSE,
    LAST_CLAUSE,
    QUESTION_ONLY,
    UNMODIFIED,
)
from pyshape.datasets.making import shortcuts
from pyshape.datasets.making.ablations import EITHER, NEUTRAL, REMOVED
from pyshape.datasets.tasks.base import Case
from pyshape.domains.shapes.drawing.figure import Figure, marked

_PICTURED = 24  # for each fault
_SAMPLED = 96
_FAULTS = {
    "wrong": "rows whose label or answer does not hold",
    "ambiguous": "rows that have no clear verdict",
    "unparsed": "rows whose text is outside the language",
    "unshown": "rows whose picture hides an object, colour or shade",
}
_MEANINGS = {
    "caption-only": "learns from the caption's words, and never sees the world",
    "world-only": "learns from the world's objects, and never reads the caption",
    "presence": "says true if every kind mentioned is there, which is fair where that is the claim",
    QUESTION_ONLY: "learns from the question's words, and never sees the picture",
    BEST_POSITION: "always picks the option in the position that is most often right",
    UNMODIFIED: "sees the picture, but reads only the question's shapes and colours",
    REMOVED: 'skips the construct: "the biggest square" is any square',
    EITHER: 'cannot tell it from its opposite: "left of" is left or right of',
    NEUTRAL: 'reads a plainer construct in its place: "most squares" is a square',
    shortcuts.SUBJECT_OUT: 'takes any shape for the subject: "the square" is a shape',
    shortcuts.REFERENCE_OUT: 'ignores the reference: "left of a circle" is left of anything',
    shortcuts.EXTREME: 'goes by the frame: "left of the circle" is leftmost, or in the left half',
    shortcuts.OTHER_EXTREME: 'takes the rightmost for "the nearest one to the left"',
    shortcuts.SIDE_OUT: 'takes the nearest on any side for "the nearest one to the left"',
    shortcuts.ADJECTIVE_OUT: 'counts all squares for "how many red squares"',
    shortcuts.NOUN_OUT: 'counts all that is red for "how many red squares"',
    FIRST_CLAUSE: "reads only the first clause, which logic lets score 75% where there are two",
    LAST_CLAUSE: "reads only the last clause",
}


class Report:
    """It keeps the first rows with each fault, and an even sample of the sound ones."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.shortcuts: set[str] = set()  # the baselines that are problems
        self._listed: list[Case] = []
        self._pictured: list[Case] = []
        self._sample: list[Case] = []
        self._faulty = self._sound = 0
        self._with_fault: Counter[str] = Counter()
        self._random = Random(0)

    def add(self, case: Case) -> None:
        if case.faults:
            self._faulty += 1
            self._with_fault.update(case.faults)
            rank = min(self._with_fault[fault] for fault in case.faults)
            if rank <= pages.MOST_LISTED:
                self._listed.append(case)
            if rank <= _PICTURED:
                self._pictured.append(case)
            return
        self._sound += 1
        if len(self._sample) < _SAMPLED:
            self._sample.append(case)
        elif (slot := self._random.randrange(self._sound)) < _SAMPLED:
            self._sample[slot] = case

    def page(self, audit: Mapping[str, Any]) -> bytes:
        ways = dict.fromkeys(way for scores in audit["blind"].values() for way in scores)
        pictured, names = [*self._pictured, *self._sample], [*audit["baselines"], *ways]
        return pages.page(
            "audit.html",
            [_entry(case, self.folder)._replace(figure=_figure(case)) for case in pictured],
            [_entry(case, self.folder) for case in self._listed],
            total=sum(audit["rows"].values()),
            total_listed=self._faulty,
            audit=audit,
            shortcuts=self.shortcuts,
            faults=_FAULTS,
            ways=ways,
            # A baseline for one type of answer is named as in "question only, count".
            meanings={name: _MEANINGS[name.partition(",")[0]] for name in names},
        )


def _entry(case: Case, folder: str) -> pages.Entry:
    row, note = case.row, ""
    facets = {
        "Outcome": case.faults or ["sound"],
        "Split": [row["split"]],
        "Construct": case.tested,
    }
    if "label" in row:
        label = "true" if row["label"] == 1 else "false" if row["label"] == 0 else str(row["label"])
        facets["Label"], note = [label], f"Label: {label}"
    elif "answer" in row:
        facets["Answer"], note = [str(row["answer"])], f"Answer: {row['answer']}"
    elif "targets" in row:
        note = f"Targets: {row['targets']}"
    place = case.place.removeprefix(os.path.join(folder, ""))
    return pages.Entry(place, case.faults, [(case.text, "")], facets, note)


def _figure(case: Case) -> Figure:
    """With its targets ringed. Those of a wrong row need not be objects at all."""
    targets = case.row.get("targets")
    objects = range(len(case.world.objects)) if isinstance(targets, list) else ()
    return marked(case.world, [index for index in objects if index in case.row["targets"]])
