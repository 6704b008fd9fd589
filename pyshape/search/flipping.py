"""The smallest change to a world that reverses a verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.random import Generator

from pyshape.engine.evaluation import evaluate_all
from pyshape.engine.inputs import CaptionLike, parsed, vocabulary_of, world_list
from pyshape.engine.values import VERDICTS, Margins, Verdict
from pyshape.errors import GaveUp, Impossible, InputError, unknown
from pyshape.search.edits import KINDS, Edit, Editor, Trials
from pyshape.search.generation import PATIENCE
from pyshape.search.planning import Planner
from pyshape.search.proof import Prover, provable, roomy_count
from pyshape.search.query import Query, Requirement
from pyshape.search.solving import Deadline
from pyshape.vocabulary import Vocabulary
from pyshape.world.batch import to_worlds
from pyshape.world.model import MAX_OBJECTS, World

# Edits of each kind to try on each object, before the solver is asked for combinations.
_TRIES = {"recolor": 32, "move": 96, "reshape": 32, "resize": 16, "reshade": 16, "reorder": 16}
_ADDITIONS = 1024
_TRIALS_PER_PLAN = 1024
_SPARE_SLOTS = (3, 8, 24)
_PROOF_CONFLICTS = 2000


@dataclass(frozen=True)
class Flip:
    """The edited world and its verdict. `minimal` says that fewer edits are proved not to do."""

    world: World
    verdict: Verdict
    edits: tuple[Edit, ...]
    minimal: bool


def flip(
    caption: CaptionLike,
    world: World,
    *,
    to: str | None = None,
    edits: Iterable[str] | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
) -> Flip:
    """A world with the opposite verdict and no new breach of legality, by few edits.

    `edits` limits their kinds. An ambiguous caption has no opposite, so `to` must then be
    "true" or "false". Raises Impossible on a proof, and GaveUp after 30 seconds by default.
    """
    deadline = Deadline(PATIENCE if time_limit is None else time_limit)
    vocabulary = vocabulary_of(vocabulary, [caption], world_list([world]))
    caption, kinds = parsed(caption, vocabulary), _kinds(edits)
    truth = int(evaluate_all(caption, world, vocabulary=vocabulary, margins=margins)[0, 0])
    if to not in (None, Verdict.TRUE, Verdict.FALSE):
        raise InputError(f'to: expected "true" or "false", got {to!r}')
    if to is None and truth == 0:
        raise InputError("the caption is ambiguous here, so it has no opposite; choose with --to")
    target = VERDICTS[-truth] if to is None else Verdict(to)
    query = Query.of(objects=(0, len(world.objects)), vocabulary=vocabulary, margins=margins)
    query = query.requiring([Requirement(caption, (target,))])
    try:
        editor, trial, fewest = _search(world, query, kinds, query.random(seed), deadline)
    except GaveUp as limit:
        raise GaveUp(f"{limit} without making the caption {target}; it may be possible") from None
    made = tuple(editor.edits(trial))
    (edited,) = to_worlds(trial.listed(), vocabulary, world.background)
    return Flip(edited, target, made, len(made) <= fewest)


def _kinds(edits: Iterable[str] | None) -> list[str]:
    names = KINDS if edits is None else [edits] if isinstance(edits, str) else edits
    chosen = [name.lower().replace("colour", "color") for name in names]
    for name in chosen:
        if name not in KINDS:
            raise unknown("kind of edit", name, KINDS)
    if not chosen:
        raise InputError("edits: give at least one kind")
    return [kind for kind in KINDS if kind in chosen]


def _search(
    world: World, query: Query, kinds: list[str], rng: Generator, deadline: Deadline
) -> tuple[Editor, Trials, int]:
    """An edited world, and a number of edits below which there provably is none."""
    objects = len(world.objects)
    room = MAX_OBJECTS - objects if "add" in kinds else 0
    simple = Editor(world, min(1, room), query, rng)
    if trial := simple.best(simple.unchanged(1)):
        return simple, trial, 0
    if trial := _single_edit(simple, kinds, deadline):
        return simple, trial, 1
    if room:
        _require_possible(query, deadline)

    fewest, planners = 1, {}
    spares = sorted({min(spare, room) for spare in _SPARE_SLOTS})
    spares = [spare for spare in spares if provable(query, objects + spare)]
    for lap in count():
        first = fewest
        for spare in spares:
            if spare not in planners:
                deadline.check()
                editor = Editor(world, spare, query, rng)
                planners[spare] = editor, Planner(editor, kinds, deadline)
            editor, planner = planners[spare]
            if not room and planner.too_few(None):
                wishes = [*map(str, query.requirements), f"the edits are only {', '.join(kinds)}"]
                raise Impossible("no edited world meets all of these:", wishes)
            # Up to `spare` edits cannot add more objects than there are slots for.
            last = planner.most_edits if spare == spares[-1] else spare
            for budget in range(first, min(last, fewest + 8 + 4 * lap) + 1):
                if planner.too_few(budget):
                    fewest = budget + 1 if budget <= spare or not room else fewest
                    continue
                for plan in planner.plans(budget):
                    if trial := editor.best(editor.following(plan, _TRIALS_PER_PLAN)):
                        return editor, trial, fewest
            first = max(first, last + 1)
        deadline.check()
        if trial := _single_edit(simple, kinds, deadline):
            return simple, trial, 1
    raise AssertionError("the search ends only at its deadline")


def _single_edit(editor: Editor, kinds: list[str], deadline: Deadline) -> Trials | None:
    objects, slots = editor.count, editor.original.shape[1]
    at_once = max(16, 1_000_000 // max(slots, 1) ** 2)
    for kind in kinds:
        targets = np.tile(np.arange(objects), _TRIES.get(kind, 1))
        if kind == "add":
            targets = np.full(_ADDITIONS * (slots - objects), objects)
        for start in range(0, len(targets), at_once):
            deadline.check()
            chosen = targets[start : start + at_once]
            trials, open_labels = editor.unchanged(len(chosen)), np.full(len(chosen), -1)
            editor.apply(trials, kind, chosen, open_labels, open_labels)
            if trial := editor.best(trials):
                return trial
    return None


def _require_possible(query: Query, deadline: Deadline) -> None:
    """Raise if no world at all, of any likely size, has the verdict."""
    slots = roomy_count(query)
    if provable(query, slots):
        prover = Prover(query, slots)
        wishes = list(map(str, query.requirements))
        if prover.refutes(_PROOF_CONFLICTS, deadline, [prover.premises[wish] for wish in wishes]):
            raise Impossible(f"no world of up to {slots} objects meets all of these:", wishes)
