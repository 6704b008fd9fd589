"""Makes one role the leftmost, the second largest or the middle one of some."""

from pyshape import logic
from pyshape.search.composing import words
from pyshape.search.composing.sketch import Rank, Roles, Sketch, Tie

Selection = logic.Selector | logic.Ordinal | logic.Middle

_ENDS = {"left": (0, 1), "right": (0, -1), "above": (1, 1), "below": (1, -1)}
_REVERSED = {"bigger": "smaller", "smaller": "bigger", "lighter": "darker", "darker": "lighter"}


def natural_choice(sketch: Sketch, phrase: Selection, among: Roles) -> int | None:
    """The role that a trend makes so already, if there is a trend."""
    trends = [g for g in sketch.groups if g.name in words.TRENDS and g.members == among]
    if not trends:
        return None
    if isinstance(phrase, logic.Middle):
        return among[len(among) // 2]
    rank, change = getattr(phrase, "rank", 1), words.TRENDS[trends[0].name][1]
    is_from_start = phrase.name in ("left", "above", _REVERSED[change])
    return among[rank - 1 if is_from_start else -rank]


def single_out(sketch: Sketch, phrase: Selection, role: int, among: Roles, anchors: Roles) -> None:
    sketch.roles[role].said.add(phrase)
    rank, rivals = getattr(phrase, "rank", 1), tuple(at for at in among if at != role)
    if role not in among:
        return
    if isinstance(phrase, logic.Middle):
        sketch.ranks += [Rank(role, among, axis, len(among) // 2) for axis in (0, 1)]
    elif phrase.name in _ENDS:
        axis, way = _ENDS[phrase.name]
        sketch.ranks.append(Rank(role, among, axis, rank - 1 if way > 0 else -rank))
    elif anchors:
        near, far = ((role,), rivals) if phrase.name == "closer" else (rivals, (role,))
        sketch.ties += [Tie("next_to", near, anchors), Tie("far", far, anchors)]
    elif natural_choice(sketch, phrase, among) != role:
        ahead, behind = rivals[: rank - 1], rivals[rank - 1 :]
        sketch.ties += [Tie(phrase.name, ahead, (role,)), Tie(phrase.name, (role,), behind)]
