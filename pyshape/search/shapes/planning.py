"""Asks the solver which edits could flip a verdict, and proves that fewer cannot."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from pyshape.domains.shapes.batch import present
from pyshape.engine.facts import atoms
from pyshape.engine.grounding import expecting
from pyshape.scene.terms import constant
from pyshape.search.exact.choices import Choices
from pyshape.search.exact.editing import changes_program
from pyshape.search.shapes.editor import KINDS, Editor, Step
from pyshape.search.shapes.pool import decode_labels
from pyshape.search.shapes.proof import WorldProver, known_comparisons, relaxation
from pyshape.search.solving import Deadline, forbid, literals, solve

_RULES = Path(__file__).with_name("planning.lp").read_text(encoding="utf-8")
_EDIT_BASE = 1_000_000  # as in planning.lp
_CONFLICTS = 3000
_PLANS_EACH = 5


class Planner:
    def __init__(self, editor: Editor, deadline: Deadline) -> None:
        self.editor, self.deadline = editor, deadline
        query, original, count = editor.query, editor.original[0], editor.count
        spare = len(original) - count
        # A move can make room for another edit, but a turn is of use only if the captions see it.
        kinds = [k for k in editor.kinds if k in KINDS and (k != "rotate" or editor.can_matter(k))]
        most_each = max(1, sum(bool(KINDS[kind]) for kind in kinds))
        self.most_edits = spare + count * len(set(kinds) - {"add"})
        # A larger budget could add more objects than there are slots for, so it proves nothing.
        self._most_proved = spare if "add" in kinds else self.most_edits
        lines = [
            f"original(0..{count - 1}). spare({count}..{len(original) - 1}).",
            f"most_edits({self.most_edits}). required(0..{len(query.requirements)}).",
            f"most_each({most_each}). kept_background({constant(query.background)}).",
            *(f"allowed({kind})." for kind in kinds),
            *(f"kind_number({kind},{number})." for number, kind in enumerate(KINDS)),
            *self._labels(editor),
            *atoms("would_blend({},{}).", editor.would_blend()),
        ]
        for number, measured in enumerate(query.geometry):
            if not measured.is_local and set(measured.fields) - {"x", "y"}:
                continue  # any edit of another object may change it
            lines.append(f"measurement({number}).")
            changing = [kind for kind in KINDS if set(KINDS[kind]) & set(measured.fields)]
            lines += [f"changes({kind},{number})." for kind in changing]
            intact = ", ".join(f"intact({{{i}}},{number})" for i in range(measured.arity))
            intact += "" if measured.is_local else ", same_layout"
            lines += known_comparisons(measured, original, present(original), query, intact)
        choices = Choices(query, len(original), editor.listed)
        if query.vocabulary.has_given:
            lines.append(changes_program(choices, editor.kinds))
        program = relaxation(query, len(original), choices) + _RULES + "\n".join(lines)
        with expecting(WorldProver(query, len(original)).size()):
            self.control = query.facts.ground(program)
        self._budgets = literals(self.control, "budget")
        self._prefer = literals(self.control, "prefer")
        self._edits = literals(self.control, "edit", 2)

    def _labels(self, editor: Editor) -> Iterator[str]:
        """Each object's labels, and the others that it could not take without a new breach."""
        palette = editor.query.palette
        for field, kind in (("shape", "reshape"), ("color", "recolor")):
            self.deadline.check()
            had = editor.original[field][0, : editor.count]
            yield from (f"was_{field}({slot},{label})." for slot, label in enumerate(had))
            slots, labels = np.nonzero(had[:, None] != getattr(palette, f"{field}s"))
            labels = getattr(palette, f"{field}s")[labels]
            trials = editor.unchanged(len(slots))
            editor.apply(trials, kind, slots, labels, labels)
            harmful = ~editor.harmless(trials)
            for slot, label in zip(slots[harmful], labels[harmful], strict=True):
                yield f"harmful({slot},{field},{label})."

    def too_few(self, edits: int) -> bool:
        """Whether it is proved that so many edits cannot do it."""
        return edits <= self._most_proved and self._refutes([self._budget(edits)])

    def hopeless(self) -> bool:
        """Whether it is proved that no number of edits within these slots can do it."""
        return self._refutes([])

    def _refutes(self, assumptions: list[int]) -> bool:
        return solve(self.control, assumptions, _CONFLICTS, self.deadline).core is not None

    def _budget(self, edits: int) -> int:
        return self._budgets[str(min(edits, self.most_edits))]

    def plans(self, edits: int) -> Iterator[list[Step]]:
        """A few different plans of at most so many edits, the likeliest to work first."""
        with self.control.backend() as backend:
            untried = backend.add_atom()
            backend.add_rule([untried], choice=True)
        base = [self._budget(edits), untried]
        plausible, exact = self._prefer["plausible"], self._prefer["exact"]
        for preferences in ([plausible, exact], [plausible], []):
            for _ in range(_PLANS_EACH):
                model, core = solve(self.control, base + preferences, _CONFLICTS, self.deadline)
                if core is not None:
                    break
                if model is None:
                    return  # too hard to tell, and fewer restrictions would not make it easier
                plan = _decode(model)
                yield plan
                self._rule_out(plan, untried)

    def _rule_out(self, plan: list[Step], condition: int) -> None:
        """Padding a failed plan seldom mends it, unless with one more object."""
        body = [condition, *(self._edits[f"{step.slot},{step.kind}"] for step in plan)]
        next_slot = self.editor.count + sum(step.kind == "add" for step in plan)
        if one_more := self._edits.get(f"{next_slot},add"):
            body.append(-one_more)
        forbid(self.control, body)


def _decode(model: list[int]) -> list[Step]:
    slots, shapes, colors = decode_labels([number for number in model if number < _EDIT_BASE])
    labels = dict(
        zip(slots.tolist(), zip(shapes.tolist(), colors.tolist(), strict=True), strict=True)
    )
    edits = (divmod(number, _EDIT_BASE) for number in sorted(model) if number >= _EDIT_BASE)
    return [Step(list(KINDS)[kind - 1], slot, *labels.get(slot, ())) for kind, slot in edits]
