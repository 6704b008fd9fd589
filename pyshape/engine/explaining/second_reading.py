"""Whether the everyday reading settles what the strict one leaves in doubt."""

from pyshape import logic
from pyshape.engine.batching import truth_from_facts
from pyshape.engine.explaining.trace import Trace
from pyshape.engine.semantics import VERDICTS, Semantics
from pyshape.errors import InputError
from pyshape.scene.domain import Scene


def everyday_note(root: logic.Node, world: Scene, semantics: Semantics) -> str:
    """For a sentence that is ambiguous, or a phrase with undecided objects; else it is empty."""
    if semantics.reading == "everyday" or not any(node.measures for node in root.walk()):
        return ""
    everyday = semantics.of(world)._replace(reading="everyday")
    try:
        if isinstance(root, logic.Predicate):
            is_open = Trace(root, world, everyday).root.open
            return "" if is_open else "with --reading everyday, no object is undecided"
        truth = truth_from_facts(root, world, everyday)
    except InputError:  # a user's rules may hold together under one reading only
        return ""
    return f"with --reading everyday, it is {VERDICTS[truth]}" if truth else ""
