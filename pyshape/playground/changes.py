"""A flip's edits as sentences, and as objects to mark."""

from typing import Any

from pyshape.domains.shapes.world import World
from pyshape.engine.explaining.naming import ObjectNames, joined
from pyshape.engine.explaining.narrator import names_of
from pyshape.english.printer import with_article
from pyshape.search.edits import LISTED_KINDS, Edit, Flip

_SIDEWAYS = 0.4  # a lesser share of a move goes unmentioned


def changes(world: World, flip: Flip) -> dict[str, Any]:
    """`changed` are indices in the new world, and `former` the edited objects as they were."""
    edited = {e.object for e in flip.edits if e.kind not in ("add", "repaint", *LISTED_KINDS)}
    untouched = [item for index, item in enumerate(world.objects) if index not in edited]
    names = names_of(world)
    return {
        "sentences": [_sentence(edit, names) for edit in flip.edits],
        "changed": [i for i, item in enumerate(flip.world.objects) if item not in untouched],
        "former": [world.objects[index].to_dict() for index in sorted(edited)],
    }


def _sentence(edit: Edit, names: ObjectNames) -> str:
    after = edit.after
    if edit.kind == "add":
        return f"added {with_article(after['color'])} {after['shape']}"
    if edit.kind in LISTED_KINDS:
        return str(edit)
    if edit.kind == "repaint":
        return f"made the background {after['background']}"

    def rise(field: str) -> float:
        return float(after.get(field, 0) - edit.before.get(field, 0))

    name = names[edit.object]
    match edit.kind:
        case "move":
            return f"moved {name} {_direction(rise('x'), rise('y'))}"
        case "recolor":
            return f"made {name} {after['color']}"
        case "reshape":
            return f"turned {name} into {with_article(after['shape'])}"
        case "resize":
            return f"made {name} {'bigger' if rise('width') + rise('height') > 0 else 'smaller'}"
        case "reshade":
            return f"made {name} {'lighter' if rise('shade') > 0 else 'darker'}"
        case "reorder":
            return f"brought {name} forward" if rise("z") > 0 else f"sent {name} backward"
        case "rotate":
            return f"rotated {name}"
    return f"removed {name}"


def _direction(across: float, down: float) -> str:
    ways = [(down, "up", "down"), (across, "to the left", "to the right")]
    least = _SIDEWAYS * max(abs(across), abs(down))
    return joined([more if way > 0 else less for way, less, more in ways if abs(way) >= least])
