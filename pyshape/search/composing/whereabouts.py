"""Settles the places that a text leaves open, or states of a line rather than of the picture."""

from pyshape.search.composing import words
from pyshape.search.composing.sketch import Choices, Rank, Sketch, Tie

_ENDS = {"on_left": (0, 0), "on_right": (0, -1), "at_top": (1, 0), "at_bottom": (1, -1)}


def settle_places(sketch: Sketch, choices: Choices) -> None:
    for word, places in words.ANY_PLACE.items():
        for turn, at in enumerate(sketch.having(word), choices.any_of(range(len(places)))):
            traits = sketch.roles[at].traits
            stated = [words.PLACES[name] for name in traits if name in words.PLACES]
            fitting = [p for p in places if any(words.PLACES[p][:2] == each[:2] for each in stated)]
            traits.add(fitting[0] if fitting else places[turn % len(places)])
    if not choices.dares():
        _rank_ends(sketch)


def _rank_ends(sketch: Sketch) -> None:
    """The one of a stack that is "at the bottom" is its last, wherever the stack stands."""
    for group in sketch.groups:
        for word, (axis, place) in _ENDS.items():
            there = [at for at in sketch.having(word) if at in group.members]
            if len(there) == 1 < len(group.members) and words.AXES.get(group.name) == axis:
                sketch.roles[there[0]].traits.remove(word)
                sketch.ranks.append(Rank(there[0], group.members, axis, place))
                others = tuple(at for at in group.members if at != there[0])
                sketch.ties += [
                    Tie(name, (there[0],), others)
                    for name in ("bigger", "smaller")
                    if any(
                        getattr(part, "name", "") == name for part in sketch.roles[there[0]].said
                    )
                ]
