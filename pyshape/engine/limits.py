"""How many objects a caption can be evaluated in. The work grows as a power of their number."""

from collections.abc import Iterable

from pyshape import logic
from pyshape.errors import InputError
from pyshape.scene.domain import require_evaluable
from pyshape.scene.vocabulary import Vocabulary

_MAX_MEASURED_TUPLES = 125**3
_MAX_NAMED_TUPLES = 100_000
_COMPARING = '"between" or a comparison of distances relates'


def require_room(
    nodes: Iterable[logic.Node], arity: int, objects: int, vocabulary: Vocabulary
) -> None:
    require_evaluable(objects)
    cause = "a rule relates" if arity == vocabulary.rules.arity else _COMPARING
    _require(objects, arity, _MAX_MEASURED_TUPLES, cause)
    require_room_for_names(nodes, objects, vocabulary)


def require_room_for_names(
    nodes: Iterable[logic.Node], objects: int, vocabulary: Vocabulary
) -> None:
    def related(node: logic.Node) -> int:
        is_users = getattr(node, "name", None) in vocabulary.own_predicates
        # The grounder's work on three names grows as if they were four objects.
        least = len(node.free_names()) == 3
        return max(node.objects_related(), least, vocabulary.rules.arity - 1 if is_users else 0)

    named = (len(node.free_names()) + related(node) for node in nodes if node.free_names())
    _require(objects, max(named, default=1), _MAX_NAMED_TUPLES, "names make a caption compare")


def _require(objects: int, arity: int, tuples: int, cause: str) -> None:
    if objects**arity > tuples:
        most = int((tuples + 1) ** (1 / arity))
        raise InputError(
            f"the world has {objects} objects; the limit is {most} where {cause} "
            f"{arity} objects at a time"
        )
