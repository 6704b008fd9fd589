"""Checks a dataset folder: its labels, its shortcuts, its splits and its files."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from pyshape.datasets.checking.baselines import (
    Baseline,
    baselines_for,
    droppable_words,
)
from pyshape.datasets.checking.pictures import as_pictured
from pyshape.datasets.checking.report import Report
from pyshape.datasets.config import require_shapes
from pyshape.datasets.estimates import Estimate, Tally
from pyshape.datasets.recipe import Recipe
from pyshape.datasets.storing.manifest import damaged_files
from pyshape.datasets.storing.reading import StoredDataset
from pyshape.datasets.tasks import task_named
from pyshape.datasets.tasks.base import Case, Row, Task, meaning_in
from pyshape.domains.shapes.formats import decode_world
from pyshape.domains.shapes.margins import Margins
from pyshape.engine.semantics import Reading, Semantics
from pyshape.errors import InputError
from pyshape.evaluation.arguments import semantics_of
from pyshape.files import PathLike, located, write_file
from pyshape.scene.vocabulary import Vocabulary

_ROWS_AT_ONCE = 8192
_UNSHOWN = "an object, colour or shade that the picture cannot show"
_BASELINE_ROWS = 20_000
_NAMED = 3  # rows or files in the words of one problem
_FAULTS = {-1: "wrong", 0: "ambiguous", None: "unparsed"}  # by `Task.check`


@dataclass
class Audit:
    """What `audit` found. `problems` lists, in words, everything that is wrong."""

    name: str
    rows: dict[str, int] = field(default_factory=Counter)
    wrong: int = 0
    ambiguous: int = 0
    unparsed: int = 0
    baselines: dict[str, Estimate] = field(default_factory=dict)
    balance: dict[str, Estimate] = field(default_factory=dict)  # each construct's true share
    duplicates: dict[str, int] = field(default_factory=dict)  # found in more than one split
    held_out: dict[str, int] = field(default_factory=dict)  # rows that leak each thing
    problems: list[str] = field(default_factory=list)
    unshown: int = 0  # rows whose picture cannot show an object, its colour or a needed shade
    # For each construct, the scores of models that understand everything else.
    blind: dict[str, dict[str, Estimate]] = field(default_factory=dict)
    droppable: Estimate | None = None  # the modifiers that no label of their group needs
    chance: dict[str, float] = field(default_factory=dict)  # for each baseline where it is not 50%
    faulty: dict[str, list[str]] = field(default_factory=dict, repr=False)  # each fault's places
    # For each thing that leaks, the rows that have it and should not.
    leaks: dict[str, list[str]] = field(default_factory=dict, repr=False)
    files: dict[str, list[str]] = field(default_factory=dict, repr=False)  # "missing", "changed"
    _report: Report = field(default_factory=lambda: Report(""), repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        def plain(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: plain(inner) for key, inner in value.items()}
            return value._asdict() if isinstance(value, Estimate) else value

        return {name: plain(value) for name, value in vars(self).items() if name[0] != "_"}

    def save_html(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write one self-contained page with the verdict, the rows and the baselines."""
        write_file(path, self._report.page(self.to_dict()), overwrite)


def audit(
    folder: PathLike,
    *,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
    reading: Reading | None = None,
) -> Audit:
    """Check a dataset's labels, shortcuts, splits and files.

    Args:
        folder: one of pyshape's datasets, or a ShapeWorld folder.
        vocabulary: the words and rules to judge by, in place of the dataset's own.
        margins: likewise, its margins.
        reading: likewise, "strict" or "everyday".
    """
    stored = StoredDataset(folder)
    recipe = stored.recipe
    own = recipe.semantics if recipe else semantics_of()
    with located("vocabulary"):
        vocabulary = require_shapes(vocabulary or own.vocabulary)
    semantics = semantics_of(vocabulary, margins or own.margins, reading or own.reading)
    result = Audit(stored.folder.resolve().name, _report=Report(str(stored.folder)))
    auditor, rows = _Auditor(result, task_named(stored.task), semantics, recipe), stored.rows()
    while cases := [auditor.read(*row) for row in islice(rows, _ROWS_AT_ONCE)]:
        auditor.check(cases)
    if not auditor.sample:
        raise InputError(f"{folder}: it has no row with a caption in the language")
    auditor.finish()
    if stored.manifest:
        for name, damage in damaged_files(stored.folder, stored.manifest):
            result.files.setdefault(damage, []).append(name)
        if result.rows != stored.manifest.rows:
            result.problems.append(
                f"the manifest lists other numbers of rows: {stored.manifest.rows}"
            )
    result.problems[:0] = _faults_in_words(result)
    return result


def _faults_in_words(result: Audit) -> list[str]:
    """Each fault of rows or files, with its count and its first places."""
    faulty, files, leaks = result.faulty.get, result.files.get, dict(result.leaks)
    places = {
        ("label is", "labels are", "wrong"): faulty("wrong"),
        ("label is", "labels are", "on an ambiguous caption"): faulty("ambiguous"),
        ("caption is", "captions are", "outside the language"): faulty("unparsed"),
        ("row has", "rows have", _UNSHOWN): faulty("unshown"),
        ("row has", "rows have", "a world of another split"): leaks.pop("worlds", None),
        **{("row leaks", "rows leak", f"held-out {kind}"): rows for kind, rows in leaks.items()},
        ("file is", "files are", "missing"): files("missing"),
        ("file differs from its", "files differ from their", "checksum"): files("changed"),
    }
    problems, folder = [], os.path.join(result._report.folder, "")
    for (one, several, what), found in places.items():
        if found:
            named = ", ".join(found[:_NAMED]).replace(folder, "")
            more = f" and {len(found) - _NAMED:,} more" if len(found) > _NAMED else ""
            problems.append(
                f"{len(found):,} {one if len(found) == 1 else several} {what}: {named}{more}"
            )
    return problems


class _Auditor:
    def __init__(
        self, result: Audit, task: Task, semantics: Semantics, recipe: Recipe | None
    ) -> None:
        self.result, self.task, self.semantics, self.recipe = result, task, semantics, recipe
        self.labels: dict[str, Tally] = defaultdict(Tally)
        # By their hashes: the split and place of the first row with each, and those in two splits.
        self.firsts: dict[str, dict[int, tuple[str, str]]] = {"worlds": {}, "captions": {}}
        self.shared: dict[str, set[int]] = {kind: set() for kind in self.firsts}
        self.has_unseen_captions = bool(recipe and recipe.config.unseen_captions)
        self.sample: list[Case] = []
        self.barred: dict[str, dict[str, set[Any]]] = defaultdict(dict)
        for split, held_out in recipe.held_out.items() if recipe else ():
            for kind in held_out:
                if recipe and (barred := recipe.barred(split, kind)):
                    self.barred[split][kind], result.held_out[kind] = barred, 0

    def read(self, place: str, row: Row) -> Case:
        self.result.rows[row["split"]] += 1
        text, vocabulary = self.task.text(row), self.semantics.vocabulary
        with located(place):
            world = decode_world(row["world"], vocabulary=vocabulary)
        return Case(place, row, world, text, meaning_in(text, self.task, vocabulary))

    def check(self, cases: list[Case]) -> None:
        parsed = [case for case in cases if case.meaning is not None]
        outcomes = self.task.check(parsed, self.semantics)
        colors = (self.recipe and self.recipe.query.colors) or ()
        unshown, looks = as_pictured([c.world for c in parsed], colors, self.semantics.vocabulary)
        as_seen = [parsed[at]._replace(world=world) for at, world in looks.items()]
        for at, outcome in zip(looks, self.task.check(as_seen, self.semantics), strict=True):
            unshown[at] |= outcome != outcomes[at]
        found = zip(outcomes, unshown.tolist(), strict=True)
        for case in cases:
            self._add(case, *((None, False) if case.meaning is None else next(found)))

    def _add(self, case: Case, outcome: int | None, is_unshown: bool) -> None:
        result, faults = self.result, [] if outcome == 1 else [_FAULTS[outcome]]
        if outcome is not None:
            for tag in case.constructs:
                self.labels[tag].add(case.is_true, case.row["search"])
            if len(self.sample) < _BASELINE_ROWS:
                self.sample.append(case)
            leaked = dict.fromkeys(self._leaked(case), case.place) | self._repeated(case)
            for kind, place in leaked.items():
                result.leaks.setdefault(kind, []).append(place)
            faults += ["unshown"] * is_unshown + ["leak"] * bool(leaked)
        for fault in faults:
            result.faulty.setdefault(fault, []).append(case.place)
        result._report.add(case._replace(faults=tuple(faults)))

    def _repeated(self, case: Case) -> dict[str, str]:
        """What it must not share with an earlier split but does, with the places of both rows."""
        found = {}
        for kind, thing in (("worlds", case.world), ("captions", case.caption or case.text)):
            own = case.row["split"], case.place
            split, place = self.firsts[kind].setdefault(key := hash(thing), own)
            if split != case.row["split"]:
                self.shared[kind].add(key)
                if kind == "worlds" or self.has_unseen_captions:
                    name = "unseen_captions" if kind == "captions" else kind
                    found[name] = f"{case.place} (as in {place})"
        return found

    def _leaked(self, case: Case) -> list[str]:
        """The kinds of held-out thing that it has, and that its split should not."""
        holds: dict[str, Sequence[Any]] = {
            "pairs": [(item.shape, item.color) for item in case.world.objects],
            "objects": [len(case.world.objects)],
            "constructs": case.constructs,
            "captions": [case.caption],
        }
        barred = self.barred[case.row["split"]]
        return [kind for kind in barred if not barred[kind].isdisjoint(holds[kind])]

    def finish(self) -> None:
        result = self.result
        result.rows = dict(result.rows)
        result.balance = {tag: labels.estimate() for tag, labels in sorted(self.labels.items())}
        result.duplicates = {kind: len(keys) for kind, keys in self.shared.items()}
        for kind in [*result.held_out, *["unseen_captions"] * self.has_unseen_captions]:
            result.held_out[kind] = len(result.leaks.get(kind, ()))
        for fault in (*_FAULTS.values(), "unshown"):
            setattr(result, fault, len(result.faulty.get(fault, ())))
        if self.task.has_labels:
            result.droppable = droppable_words(self.sample, self.semantics)
        for baseline in baselines_for(self.task, self.sample, self.semantics):
            self._record(baseline)

    def _record(self, baseline: Baseline) -> None:
        result, name, construct = self.result, baseline.name, baseline.construct
        key, guesser, scores = name, f"the {name} baseline", result.baselines
        if construct:
            key, guesser = f"{construct}: {name}", f"a model that is blind to {construct} ({name})"
            scores = result.blind.setdefault(construct, {})
        scores[name] = baseline.estimate()
        problem = f"{guesser} scores {scores[name]}"
        if baseline.has_options or baseline.guesses[0].floor:
            result.chance[key] = baseline.chance()
            problem += f", where chance is {result.chance[key]:.1%}"
        if baseline.is_shortcut():
            result._report.shortcuts.add(key)
            result.problems.append(problem)
