"""The fewest edits to what a scene lists."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pyshape.domains.listed import ListedScene
from pyshape.engine.grounding import expecting
from pyshape.errors import GaveUp, Impossible
from pyshape.scene.domain import MAX_OBJECTS
from pyshape.scene.given import DOUBTFUL
from pyshape.search.bounds import roomy_count
from pyshape.search.edits import Edit, Flip
from pyshape.search.exact.choices import SHOW, Choices
from pyshape.search.exact.solver import SceneSolver, confirmed
from pyshape.search.query import Query
from pyshape.search.solving import Deadline, best_model

_RULES = Path(__file__).with_name("edits.lp").read_text(encoding="utf-8")
_FEWEST = """#minimize { 1@2, Kind, K : change(Kind, K) }.
#minimize { 1@1, Kind, E : change(Kind, E), Kind = (add; remove) }.
#show E : object(E).
"""
_FIRST_SPARE = 3


def changes_program(choices: Choices, kinds: Sequence[str]) -> str:
    """To go with the choices' own. It derives `change(Kind, K)` for each edit."""
    facts = [
        f"was_there(0..{len(choices.start.objects) - 1}).",
        *map("permitted({}).".format, kinds),
    ]
    return _RULES + " ".join(facts) + "\n"


def fewest_changes(
    query: Query, choices: Choices, program: str, kinds: Sequence[str], deadline: Deadline
) -> list[int] | None:
    """The best model, with its filled slots. The program has the query's own and the objects."""
    program += choices.program() + changes_program(choices, kinds) + _FEWEST + SHOW
    program += f"required(0..{len(query.requirements)})."
    return best_model(query.facts.ground(program, ["--opt-strategy=usc"]), deadline)


def listed_edits(choices: Choices, model: list[int]) -> Iterator[Edit]:
    """The values that are set, and the pairs that are linked or unlinked."""
    before, picked = choices.start, choices.picked(model)
    for choice in picked:
        name, objects, value = choice
        if choice in choices.had:
            continue
        if len(objects) > 1:
            yield Edit("link", objects[0], {}, {name: list(objects)})
        elif (slot := objects[0]) < len(before.objects):
            value = False if name == DOUBTFUL else value
            yield Edit("set", slot, {name: before.objects[slot].get(name)}, {name: value})
    linked = {name for name, objects, _ in picked if len(objects) > 1}
    for name, objects, _ in sorted(c for c in choices.had - set(picked) if len(c.objects) != 1):
        if objects and set(objects) <= set(model):
            yield Edit("unlink", objects[0], {name: list(objects)}, {})
        elif not objects and name not in linked:
            yield Edit("unlink", -1, {name: None}, {})


def flip_scene(scene: ListedScene, query: Query, kinds: list[str], deadline: Deadline) -> Flip:
    """A flip of N edits is minimal once there was room to add N - 1 objects."""
    query, best = replace(query, notes=scene.notes), None
    SceneSolver(query, scene.size).require_affordable()
    sizes = range(MAX_OBJECTS if "add" in kinds else 0, scene.size, -1)
    room = next((n for n in sizes if SceneSolver(query, n).is_affordable), scene.size)
    wanted, slots = scene.size + _FIRST_SPARE, -1
    try:
        while slots < min(wanted, room):
            slots = min(wanted, room)
            best = _best(scene, query, kinds, slots, deadline)
            wanted = scene.size + (len(best.edits) - 1 if best else roomy_count(query))
        if best:
            return replace(best, minimal=slots >= wanted or "add" not in kinds)
        heading = f"no edited world of up to {slots} objects meets all of these:"
        raise Impossible(heading, query.with_edits(kinds))
    except GaveUp:
        if not best:
            raise
        return best


def _best(
    scene: ListedScene, query: Query, kinds: list[str], slots: int, deadline: Deadline
) -> Flip | None:
    choices = Choices(query, slots, scene.given)
    with expecting(query.ground_size(slots)):
        program = query.program(slots) + "optional(E) :- slot(E).\n"
        model = fewest_changes(query, choices, program, kinds, deadline)
    if model is None:
        return None
    filled = sorted(number for number in model if number >= 0)
    after = choices.given(model, filled)
    edits = [
        Edit("remove", slot, dict(values), {})
        for slot, values in enumerate(scene.given.objects)
        if slot not in filled
    ]
    new = zip(filled, after.objects, strict=True)
    edits += [Edit("add", slot, {}, dict(values)) for slot, values in new if slot >= scene.size]
    edits += listed_edits(choices, model)
    verdict = query.requirements[0].verdicts[0]
    return Flip(confirmed(query, after, filled), verdict, tuple(edits), minimal=False)
