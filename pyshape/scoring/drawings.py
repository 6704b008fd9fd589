"""The reward for a drawing: the share of its prompt that holds, less for shapes to spare."""

from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import Semantics
from pyshape.scoring.adherence import shares_held
from pyshape.scoring.prompts import prompt_of

_FLAWED = 0.65  # times the share, so that one false claim among many still tells
_UNSURE = 0.85  # the same, where nothing is false but not all is known to be true
_SPARE, _FOR_EACH_SPARE = 2, 0.93  # so many objects beyond the need cost only this
_SPECK = 0.03  # of the picture; nothing smaller can make a claim true


def drawing_reward(text: str, world: World, semantics: Semantics) -> float:
    prompt = prompt_of(text, semantics.vocabulary)
    shown = [each for each in world.objects if max(each.width, each.height or 0) >= _SPECK]
    if not shown:
        return 0.0
    plain = World(shown, world.background, vocabulary=world.vocabulary, aspect=world.aspect)
    (share,) = shares_held([prompt.text], [plain], semantics, undecided=0.25)
    (at_best,) = [1] if share == 1 else shares_held([prompt.text], [plain], semantics, undecided=1)
    factor = 1 if share == 1 and prompt.is_read else _UNSURE if at_best == 1 else _FLAWED
    # With enough shapes in it, one drawing would follow most prompts.
    crowding = min(1, (prompt.objects + _SPARE) / world.size) ** 2
    crowding *= _FOR_EACH_SPARE ** min(max(0, world.size - prompt.objects), _SPARE)
    return (share or 0) * factor * crowding
