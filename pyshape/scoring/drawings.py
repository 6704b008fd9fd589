"""The reward for a drawing: the share of its prompt that holds, less for shapes to spare."""

from pyshape.engine.semantics import Semantics
from pyshape.scene.domain import Scene
from pyshape.scoring.adherence import shares_held
from pyshape.scoring.prompts import prompt_of

_FLAWED = 0.65  # times the share, so that one false claim among many still tells
_UNSURE = 0.85  # the same, where nothing is false but not all is known to be true
_SPARE = 2  # objects that cost nothing


def drawing_reward(text: str, world: Scene, semantics: Semantics) -> float:
    prompt = prompt_of(text, semantics.vocabulary)
    if not world.size:
        return 0.0
    (share,), (at_best,) = (
        shares_held([prompt.text], [world], semantics, undecided) for undecided in (0.25, 1)
    )
    factor = 1 if share == 1 and prompt.is_read else _UNSURE if at_best == 1 else _FLAWED
    # With enough shapes in it, one drawing would follow most prompts.
    crowding = min(1, (prompt.objects + _SPARE) / world.size) ** 2
    return (share or 0) * factor * crowding
