"""Guessers that lack the skill which a dataset tests. Accuracy above chance is a shortcut."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from pyshape import logic
from pyshape.datasets.checking.regression import scores_from_texts, scores_from_worlds
from pyshape.datasets.estimates import Estimate
from pyshape.datasets.making.ablations import ablations, without_modifiers
from pyshape.datasets.making.mentions import asserts_presence, count_of, kinds
from pyshape.datasets.making.shortcuts import WAYS, answer_shortcuts, chances, shortcuts
from pyshape.datasets.tasks.base import Case, Task
from pyshape.datasets.tasks.vqa import choices_of
from pyshape.domains.shapes.batch import to_batch
from pyshape.engine.batching import truths_of_pairs
from pyshape.engine.semantics import Semantics
from pyshape.english.modifiers import without_each_modifier

QUESTION_ONLY, BEST_POSITION = "question only", "best position"
UNMODIFIED = "without relations and selectors"
FIRST_CLAUSE, LAST_CLAUSE = "first clause only", "last clause only"
_TOLERANCE = 0.02
_WIDER_TOLERANCE = 0.03  # for baselines that see only the rows of one construct or kind


class Guess(NamedTuple):
    case: Case
    is_right: float  # or the chance that it is
    options: int = 0  # how many answers it chose among, unless the row is true or false
    is_exempt: bool = False  # whether being right here is no shortcut
    floor: float = 0.0  # what logic gives it in any dataset, if that is more than chance


class Baseline(NamedTuple):
    name: str
    guesses: Sequence[Guess]
    construct: str = ""  # the one that it is blind to
    is_rule: bool = False  # a fixed rule is also a shortcut if it is reliably wrong

    def estimate(self) -> Estimate:
        searches = (guess.case.row["search"] for guess in self.guesses)
        return Estimate.of((guess.is_right for guess in self.guesses), searches)

    @property
    def has_options(self) -> bool:
        return self.guesses[0].options > 0

    def chance(self) -> float:
        """Always giving the commoner label is no shortcut, so a baseline has to beat that."""
        if self.guesses[0].floor:
            return float(np.mean([guess.floor for guess in self.guesses]))
        if self.has_options:
            return float(np.mean([1 / guess.options for guess in self.guesses]))
        true_share = float(np.mean([guess.case.is_true for guess in self.guesses]))
        return max(true_share, 1 - true_share)

    def is_shortcut(self) -> bool:
        judged = self._replace(guesses=[guess for guess in self.guesses if not guess.is_exempt])
        if not judged.guesses:
            return False
        _, low, high, _ = judged.estimate()
        tolerance = _WIDER_TOLERANCE if self.construct or self.has_options else _TOLERANCE
        return max(low, (1 - high) * self.is_rule) > judged.chance() + tolerance


def baselines_for(task: Task, cases: Sequence[Case], semantics: Semantics) -> Iterator[Baseline]:
    """None in a task whose answers are not picked from a few."""
    if task.has_labels or "question" in task.columns:
        found = caption_baselines if task.has_labels else question_baselines
        for baseline in (each for each in found(cases, semantics) if each.guesses):
            if baseline.name in WAYS and not task.maker.attempts_against_shortcuts:
                exempt = [guess._replace(is_exempt=True) for guess in baseline.guesses]
                baseline = baseline._replace(guesses=exempt)
            yield baseline


# ---- Captions ----


def caption_baselines(cases: Sequence[Case], semantics: Semantics) -> Iterator[Baseline]:
    vocabulary, labels = semantics.vocabulary, np.array([case.is_true for case in cases])
    batch = to_batch([case.world for case in cases], vocabulary)
    searches = [case.row["search"] for case in cases]
    for name, scores in (
        ("caption-only", scores_from_texts([str(c.meaning) for c in cases], [labels], searches)[0]),
        ("world-only", scores_from_worlds(batch, vocabulary, labels, searches)),
    ):
        yield Baseline(name, list(map(Guess, cases, ((scores > 0) == labels).tolist())))

    presence = []
    for case, world in zip(cases, batch, strict=True):
        is_right = all(count_of(kind.pairs, world) for kind in kinds(case.meaning)) == case.is_true
        # Where a caption says that something is there, presence is its meaning.
        presence.append(Guess(case, is_right, is_exempt=asserts_presence(case.meaning)))
    yield Baseline("presence", presence, is_rule=True)

    trials = [
        (case, ablated, construct, way)
        for case in cases
        for construct in case.tested
        for way, ablated in (
            ablations(case.meaning.root, construct, vocabulary)
            | shortcuts(case.meaning.root, construct)
        ).items()
    ]
    blind = defaultdict(list)
    for (case, _, construct, way), truth in zip(trials, _truths(trials, semantics), strict=True):
        blind[construct, way].append(Guess(case, (truth == 1) == case.is_true))
    for construct, way in sorted(blind):
        yield Baseline(way, blind[construct, way], construct, is_rule=True)
    for construct in ("and", "or"):
        joined = [c for c in cases if construct == c.meaning.root.construct() in c.tested]
        for name, at in ((FIRST_CLAUSE, 0), (LAST_CLAUSE, -1)):
            yield Baseline(name, list(_one_clause(joined, at, semantics)), construct)


def _one_clause(cases: Sequence[Case], at: int, semantics: Semantics) -> Iterator[Guess]:
    """One of n clauses must decide the label, so it gets half the rows, and 1/n of the rest."""
    trials = [(case, case.meaning.root.clauses[at]) for case in cases]
    for case, truth in zip(cases, _truths(trials, semantics), strict=True):
        floor = 0.5 + 0.5 / len(case.meaning.root.clauses)
        yield Guess(case, (truth == 1) == case.is_true, floor=floor)


def droppable_words(cases: Sequence[Case], semantics: Semantics) -> Estimate:
    """Of the captions' modifiers, those without which each row of the group keeps its label."""
    trials = [
        (case, shorter, at)
        for case in cases
        for at, shorter in enumerate(without_each_modifier(case.meaning.root, semantics.vocabulary))
    ]
    is_idle: dict[tuple[object, ...], bool] = defaultdict(lambda: True)
    for (case, _, at), truth in zip(trials, _truths(trials, semantics), strict=True):
        word = case.row["search"], case.row["group"], case.meaning, at
        is_idle[word] &= truth == (1 if case.is_true else -1)
    return Estimate.of(is_idle.values(), (search for search, *_ in is_idle))


def _truths(
    trials: Sequence[tuple[Case, logic.Node, *tuple[object, ...]]], semantics: Semantics
) -> list[int]:
    roots, worlds = [trial[1] for trial in trials], [trial[0].world for trial in trials]
    return truths_of_pairs(roots, worlds, semantics).tolist()


# ---- Questions ----


def question_baselines(cases: Sequence[Case], semantics: Semantics) -> Iterator[Baseline]:
    for name in sorted({str(case.row["answer_type"]) for case in cases}):
        of_type = [case for case in cases if str(case.row["answer_type"]) == name]
        yield Baseline(f"{QUESTION_ONLY}, {name}", list(_question_only(of_type)))
    yield Baseline(BEST_POSITION, list(_best_position(cases)))
    yield Baseline(UNMODIFIED, guesses := list(_unmodified(cases, semantics)))
    for name in sorted({name for guess in guesses for name in guess.case.tested}):
        yield Baseline(UNMODIFIED, [guess for guess in guesses if name in guess.case.tested], name)
    yield from _cut_short(cases, semantics)


def _answers_of_groups(cases: Sequence[Case]) -> dict[object, list[str]]:
    answers = defaultdict(set)
    for case in cases:
        answers[case.row["group"]].add(case.answer)
    return {group: sorted(own) for group, own in answers.items()}


def _cut_short(cases: Sequence[Case], semantics: Semantics) -> Iterator[Baseline]:
    """They see the picture and know their group's answers, but skip a phrase of the question."""
    answers, asked = _answers_of_groups(cases), []
    for case in cases:
        statements = {each: case.meaning.statement(each) for each in answers[case.row["group"]]}
        if len(statements) > 1 and all(statements.values()):
            ways = answer_shortcuts(statements, case.tested[0])
            asked += [(case, way, roots) for way, roots in ways.items()]
    truths = iter(_truths([(case, root) for case, _, roots in asked for root in roots], semantics))
    guesses = defaultdict(list)
    for case, way, roots in asked:
        own = chances(list(islice(truths, len(roots))))
        is_right = float(own[answers[case.row["group"]].index(case.answer)])
        guesses[case.tested[0], way].append(Guess(case, is_right, len(roots)))
    for construct, way in sorted(guesses):
        yield Baseline(way, guesses[construct, way], construct)


def _question_only(cases: Sequence[Case]) -> Iterator[Guess]:
    answers = np.array([case.answer for case in cases])
    possible, searches = np.unique(answers).tolist(), [case.row["search"] for case in cases]
    targets = [answers == answer for answer in possible]
    scores = scores_from_texts([case.text for case in cases], targets, searches)
    for case, own in zip(cases, scores.T, strict=True):
        ranked, options = dict(zip(possible, own, strict=True)), choices_of(case.row) or possible
        best = max(options, key=lambda option: ranked.get(option, -np.inf))
        yield Guess(case, best == case.answer, len(options))


def _best_position(cases: Sequence[Case]) -> Iterator[Guess]:
    """The position that is most often right, among the rows with as many options."""
    offered = [(case, own) for case in cases if (own := choices_of(case.row))]
    hits = Counter((len(own), own.index(c.answer)) for c, own in offered if c.answer in own)
    best = {size: position for (size, position), _ in reversed(hits.most_common())}
    for case, own in offered:
        yield Guess(case, own[best.get(len(own), 0)] == case.answer, len(own))


def _unmodified(cases: Sequence[Case], semantics: Semantics) -> Iterator[Guess]:
    """It sees the picture and knows its group's answers, but reads only shapes and colours."""
    answers = _answers_of_groups(cases)
    trials = [
        (case, without_modifiers(statement, case.meaning.answer_type == "place"), answer)
        for case in cases
        if len(answers[case.row["group"]]) > 1 and _is_modified(case.meaning.claim)
        for answer in answers[case.row["group"]]
        if (statement := case.meaning.statement(answer))
    ]
    guessed: dict[int, list[tuple[bool, str]]] = defaultdict(list)
    for (case, _, answer), truth in zip(trials, _truths(trials, semantics), strict=True):
        guessed[id(case)].append((truth != 1, answer))
    for case in cases:
        if options := guessed.get(id(case)):
            yield Guess(case, min(options)[1] == case.answer, len(options))


def _is_modified(claim: logic.Node) -> bool:
    modifiers = logic.Relation | logic.Property | logic.Proximity | logic.Selector
    return any(isinstance(node, modifiers) for node in claim.walk())
