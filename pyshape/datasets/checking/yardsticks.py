"""What a model's score is to be read against: chance, and the best blind baseline."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import comb
from statistics import fmean
from typing import NamedTuple

from pyshape.datasets.checking.baselines import baselines_for
from pyshape.datasets.storing.reading import StoredDataset
from pyshape.datasets.tasks import task_named
from pyshape.datasets.tasks.base import Case, Row, meaning_in
from pyshape.datasets.tasks.vqa import choices_of
from pyshape.domains.shapes.formats import decode_world
from pyshape.evaluation.arguments import semantics_of
from pyshape.files import located

_BASELINE_ROWS = 10_000
_FEWEST_ROWS = 8  # on fewer, the best of several baselines is only the luckiest


class GradedRow(NamedTuple):
    number: int
    search: int
    parts: tuple[tuple[str, str], ...]  # each kind of part that it is counted in, and which


class Blind(NamedTuple):
    name: str
    value: float


class Yardsticks:
    def __init__(self, stored: StoredDataset, graded: Collection[int]) -> None:
        task = task_named(stored.task)
        semantics = stored.recipe.semantics if stored.recipe else semantics_of()
        self.rows: list[GradedRow] = []
        self._chances: dict[int, float] = {}
        answers, groups, cases = defaultdict(set), {}, list[Case]()
        for place, row in stored.rows():
            answers[row["group"]].add(row.get("answer"))
            if (index := row["index"]) not in graded:
                continue
            text, vocabulary = task.text(row), semantics.vocabulary
            with located(place):
                world = decode_world(row["world"], vocabulary=vocabulary)
            case = Case(place, row, world, text, meaning_in(text, task, vocabulary))
            self.rows.append(GradedRow(index, row["search"], _parts_of(case)))
            cases += [case] * (case.meaning is not None and len(cases) < _BASELINE_ROWS)
            if "answer" in row and not choices_of(row):
                groups[index] = row["group"]
            elif chance := 0.5 if task.has_labels else _chance(row):
                self._chances[index] = chance
        self._chances |= {index: 1 / len(answers[group]) for index, group in groups.items()}
        self._tried = {case.row["index"] for case in cases}
        self._guesses: dict[str, dict[int, float]] = defaultdict(dict)
        for baseline in baselines_for(task, cases, semantics) if cases else ():
            own = {g.case.row["index"]: g.is_right for g in baseline.guesses if not g.is_exempt}
            self._guesses[baseline.name.partition(",")[0]] |= own

    def chance(self, rows: Sequence[GradedRow]) -> float | None:
        """None in a task whose answers are not picked from a few."""
        return fmean(self._chances[row.number] for row in rows) if self._chances else None

    def best_blind(self, rows: Sequence[GradedRow]) -> Blind | None:
        """Each baseline guesses where it has nothing to go by."""
        tried = [row.number for row in rows if row.number in self._tried]
        found = (
            Blind(name, fmean(own.get(index, self._chances[index]) for index in tried))
            for name, own in self._guesses.items()
            if not own.keys().isdisjoint(tried) and len(tried) >= _FEWEST_ROWS
        )
        return max(found, key=lambda each: each.value, default=None)


def _parts_of(case: Case) -> tuple[tuple[str, str], ...]:
    parts = [("construct", name) for name in case.tested]
    parts += [("answer type", str(case.row["answer_type"]))] if "answer_type" in case.row else []
    return *parts, ("objects", str(len(case.world.objects)))


def _chance(row: Row) -> float | None:
    if "targets" in row:  # it knows how many there are
        return 1 / max(1, comb(len(row["boxes"]), len(row["targets"])))
    return 1 / len(choices) if (choices := choices_of(row)) else None
