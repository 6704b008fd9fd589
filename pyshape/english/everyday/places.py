"""Places in the picture, from their sides and their nouns."""

from collections.abc import Iterable

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.phrases import Phrase
from pyshape.logic import Predicate

CUT_OFF = logic.Property("cut_off")
CONTACT = ("touching", "overlapping", "covering", "inside")
OPPOSITES = {"above": "below", "below": "above", "left": "right", "right": "left"}
ON = "covering|above"
SIDE_OF_POLE = {"above": "top", "below": "bottom", "left": "left", "right": "right"}
POLE_OF_SIDE = {side: pole for pole, side in SIDE_OF_POLE.items()}
REGION_OF_SIDE = {"top": "at_top", "bottom": "at_bottom", "left": "on_left", "right": "on_right"}

MIDDLE_LINES = {"row": "mid_y", "column": "mid_x"}
_TWO_SIDES = {
    ("left", "top"): "top_left",
    ("right", "top"): "top_right",
    ("bottom", "left"): "bottom_left",
    ("bottom", "right"): "bottom_right",
    ("middle", "top"): "top_center",
    ("bottom", "middle"): "bottom_center",
    ("left", "middle"): "center_left",
    ("middle", "right"): "center_right",
}


def all_of(parts: Iterable[Predicate]) -> Predicate:
    found = tuple(dict.fromkeys(parts))
    return found[0] if len(found) == 1 else logic.AllOf(found) if found else logic.ANYTHING


def any_of(parts: Iterable[Predicate]) -> Predicate:
    found = tuple(dict.fromkeys(parts))
    return found[0] if len(found) == 1 else logic.Union(found)


def half(side: str) -> Predicate:
    return logic.Property(f"{side}_half")


def named_place(region: Phrase, is_near: bool = False) -> Predicate:
    """For a phrase with SIDE words, a REGION word, or both."""
    sides = tuple(sorted(set(region.meanings("SIDE"))))
    outer = [side for side in sides if side != "middle"]
    noun = next(iter(region.meanings("REGION")), None)
    if noun == "edge":
        return all_of(logic.Property(f"{side}_edge") for side in outer or ["near"])
    if noun == "corner" and len(outer) < 2:
        return all_of(map(logic.Property, ["in_corner", *(REGION_OF_SIDE[side] for side in outer)]))
    if sides == ("middle",) and noun in MIDDLE_LINES:
        return logic.Property(MIDDLE_LINES[noun])
    if sides == ("middle",):
        return logic.Property("near_center" if is_near or noun else "center")
    if noun == "half" and outer:
        return all_of(map(half, outer))
    if len(sides) == 1:
        return logic.Property(REGION_OF_SIDE[sides[0]])
    if sides not in _TWO_SIDES:
        raise Unreadable
    return logic.Property(_TWO_SIDES[sides[0], sides[1]])


def _reaching(target: Phrase, ending: str, any_side: Predicate, corner: Predicate) -> Predicate:
    """At the sides that are named. For a corner, that is one of each pair of opposite sides."""
    named = [side for side in target.meanings("SIDE") if side != "middle"]
    sides = [logic.Property(f"{side}_{ending}") for side in named]
    if "corner" in target.meanings("REGION"):
        return all_of([*sides, *([corner] if len(sides) < 2 else [])])
    return all_of(sides or [any_side])


def almost_touching(target: Phrase) -> Predicate:
    if target.meanings("SIDE") == ["middle"]:
        raise Unreadable
    pairs = (("left_edge", "right_edge"), ("top_edge", "bottom_edge"))
    corner = all_of(any_of(map(logic.Property, pair)) for pair in pairs)
    return _reaching(target, "edge", logic.Property("near_edge"), corner)


def against_frame(name: str, target: Phrase) -> Predicate:
    """A relation to the centre or to an edge: "left of the center", "touches the top edge"."""
    is_centre = target.meanings("SIDE") == ["middle"]
    if name in ("nearby", "next_to", "above|covering", ON) and target.has("SIDE", "REGION"):
        return named_place(target, is_near=True)
    if is_centre and name in SIDE_OF_POLE:
        return half(SIDE_OF_POLE[name])
    if name == "touching" and not is_centre:
        return _reaching(target, "wall", logic.Property("wall"), logic.Property("corner_wall"))
    if name in ("overlapping", "cut_off") and not is_centre:
        sides = (side for side in target.meanings("SIDE") if side != "middle")
        edges = [logic.Property(f"{side}_edge") for side in sides]
        corner = [logic.Property("in_corner")] if "corner" in target.meanings("REGION") else []
        return all_of([logic.Property("cut_off"), *([any_of(edges)] if edges else []), *corner])
    raise Unreadable


def centered(parts: list[Predicate]) -> list[Predicate]:
    """What is at the top edge and "near the middle" is at the top center."""
    names = {getattr(inner, "name", None) for part in parts for inner in (part, *part.children())}
    sides = [side for side in REGION_OF_SIDE if names & {REGION_OF_SIDE[side], f"{side}_edge"}]
    if len(sides) != 1:
        return parts
    first, second = sorted([sides[0], "middle"])
    middles = (logic.Property("center"), logic.Property("near_center"))
    return [
        logic.Property(_TWO_SIDES[first, second]) if part in middles else part for part in parts
    ]
