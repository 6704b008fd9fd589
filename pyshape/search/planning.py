"""Asks the solver which edits could flip a verdict, and proves that fewer cannot."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from pyshape.engine.grounding import ground
from pyshape.search.edits import KINDS, Editor, Step
from pyshape.search.pool import decode_labels
from pyshape.search.relaxation import known_comparisons, literals, relaxation
from pyshape.search.solving import Deadline, solve
from pyshape.world.batch import present

_RULES = Path(__file__).with_name("planning.lp").read_text(encoding="utf-8")
_EDIT_BASE = 1_000_000  # as in planning.lp
_CONFLICTS = 3000
_PLANS_EACH = 5


class Planner:
    def __init__(self, editor: Editor, kinds: Sequence[str], deadline: Deadline) -> None:
        self.deadline = deadline
        query, original, count = editor.query, editor.original[0], editor.count
        self.most_edits = len(original) - count + count * len(set(kinds) - {"add"})
        lines = [
            f"original(0..{count - 1}). spare({count}..{len(original) - 1}).",
            f"most_edits({self.most_edits}). required(0..{len(query.requirements)}).",
            query.allowed_labels(),
            *(f"allowed({kind})." for kind in kinds),
            *(f"kind_number({kind},{number})." for number, kind in enumerate(KINDS)),
            *self._labels(editor),
        ]
        for number, measured in enumerate(query.facts.comparisons()):
            lines.append(f"measurement({number}).")
            changing = [kind for kind in KINDS if set(KINDS[kind]) & set(measured.fields)]
            lines += [f"changes({kind},{number})." for kind in changing]
            intact = ", ".join(f"intact({{{i}}},{number})" for i in range(measured.arity))
            lines += known_comparisons(measured, original, present(original), query, intact)
        program = relaxation(query, len(original)) + _RULES + "\n".join(lines)
        self.control = ground(program, query.vocabulary)
        self._budgets = literals(self.control, "budget")
        self._prefer = literals(self.control, "prefer")
        self._edits = literals(self.control, "edit", 2)

    def _labels(self, editor: Editor) -> Iterator[str]:
        """Each object's labels, and the others that it could not take without a new breach."""
        palette = editor.query.palette
        for field, kind in (("shape", "reshape"), ("color", "recolor")):
            had = editor.original[field][0, : editor.count]
            yield from (f"was_{field}({slot},{label})." for slot, label in enumerate(had))
            slots, labels = np.nonzero(had[:, None] != getattr(palette, f"{field}s"))
            labels = getattr(palette, f"{field}s")[labels]
            trials = editor.unchanged(len(slots))
            editor.apply(trials, kind, slots, labels, labels)
            harmful = ~editor.harmless(trials)
            for slot, label in zip(slots[harmful], labels[harmful], strict=True):
                yield f"harmful({slot},{field},{label})."

    def too_few(self, edits: int | None) -> bool:
        """Whether it is proved that so many edits, or for None any number, cannot do it."""
        budget = [] if edits is None else [self._budgets[str(edits)]]
        return solve(self.control, budget, _CONFLICTS, self.deadline).core is not None

    def plans(self, edits: int) -> Iterator[list[Step]]:
        """A few different plans of at most so many edits, the likeliest to work first."""
        with self.control.backend() as backend:
            untried = backend.add_atom()
            backend.add_rule([untried], choice=True)
        base = [self._budgets[str(edits)], untried]
        plausible, exact = self._prefer["plausible"], self._prefer["exact"]
        for preferences in ([plausible, exact], [plausible], []):
            for _ in range(_PLANS_EACH):
                model = solve(self.control, base + preferences, _CONFLICTS, self.deadline).model
                if model is None:
                    break
                plan = _decode(model)
                yield plan
                with self.control.backend() as backend:
                    used = [self._edits[f"{step.slot},{step.kind}"] for step in plan]
                    backend.add_rule([], [untried, *used])


def _decode(model: list[int]) -> list[Step]:
    slots, shapes, colors = decode_labels([number for number in model if number < _EDIT_BASE])
    labels = dict(
        zip(slots.tolist(), zip(shapes.tolist(), colors.tolist(), strict=True), strict=True)
    )
    edits = (divmod(number, _EDIT_BASE) for number in sorted(model) if number >= _EDIT_BASE)
    return [Step(list(KINDS)[kind - 1], slot, *labels.get(slot, ())) for kind, slot in edits]
