"""Gives each role a shape, a colour, a shade and a pose. Its length is 1."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from pyshape.domains.shapes.batch import OBJECT, Batch, Bools, Ints
from pyshape.domains.shapes.drawing.paints import LUMA, base_colors
from pyshape.domains.shapes.drawing.visibility import NEUTRALS
from pyshape.domains.shapes.geometry.outlines import outlines_of
from pyshape.domains.shapes.word_groups import STATED_ASPECTS
from pyshape.search.composing import words
from pyshape.search.composing.sketch import Choices, Sketch, Stuck
from pyshape.search.shapes.query import WorldQuery

Pairs = list[tuple[int, int]]

_SHOW_NO_TURN = ("circle",)
_CONTRAST = 0.2
_POINTED = ("triangle",)
_MEETING = (*words.CONTACTS, *words.WITHIN, *words.AROUND)
_SAME_KIND = {*words.PLACES, *words.ANY_PLACE, "outlined", "filled"}  # whichever of these


def styled(sketch: Sketch, query: WorldQuery, choices: Choices) -> Batch:
    objects = np.zeros(len(sketch.roles), OBJECT)
    options = np.array([role.labels for role in sketch.roles]).reshape(
        len(objects), *(len(query.vocabulary.values[a]) for a in ("shape", "color"))
    )
    objects["shape"] = _labels("shape", options.max(axis=2), sketch, query, choices)
    options = options[np.arange(len(objects)), objects["shape"]]
    objects["color"] = _labels("color", options, sketch, query, choices)
    elongation = outlines_of(query.vocabulary).elongation[objects["shape"], 0]
    objects["width"], objects["height"] = np.minimum(elongation, 1), np.minimum(1 / elongation, 1)
    tilt, shapes = int(choices.rng.integers(12)), list(query.vocabulary.values["shape"].values())
    for at, role in enumerate(sketch.roles):
        for trait in sorted(role.traits):
            if angles := words.ANGLES.get(trait):
                objects["rotation"][at] += angles[tilt % len(angles)]
            elif trait in words.HEADINGS:
                objects["rotation"][at] = words.HEADINGS[trait] - shapes[objects["shape"][at]].tip
            objects["shade"][at] += words.SHADES.get(trait, 0) + words.TINTS.get(trait, ("", 0))[1]
    for trait, aspect in words.ASPECTS.items():
        having = sketch.having(trait)
        objects["width"][having], objects["height"][having] = min(1 / aspect, 1), min(aspect, 1)
    for at in set(sketch.having("thin")) - set(sketch.having(*STATED_ASPECTS)):
        objects["width" if objects["width"][at] < objects["height"][at] else "height"][at] = (
            words.THIN
        )
    objects["outlined"][sketch.having("outlined")] = 1
    objects["rotation"] %= 360
    _shade(objects, sketch)
    return objects


def _related(sketch: Sketch, name: str) -> Pairs:
    groups = (group.members for group in sketch.groups if group.name == name)
    return sketch.pairs(name) + [pair for members in groups for pair in combinations(members, 2)]


def _neighbours(sketch: Sketch, names: Sequence[str]) -> Pairs:
    groups = (group.members for group in sketch.groups if group.name in names)
    return [pair for members in groups for pair in pairwise(members)]


def _wishes(field: str, sketch: Sketch) -> tuple[Pairs, Pairs]:
    """The pairs that are to have the same label, and those that are to differ."""
    same, different = _related(sketch, f"same_{field}"), _related(sketch, f"other_{field}")
    for group in sketch.groups:
        if group.name == f"{field}_variety" and group.columns:
            different += combinations(group.members[: group.columns], 2)
            same += zip(group.members, group.members[group.columns :], strict=False)
    if field == "color":
        shaded = [name for name, (_, how) in words.TRENDS.items() if how in ("lighter", "darker")]
        same += sketch.pairs("lighter", "darker") + _neighbours(sketch, shaded)
        different += sketch.pairs(*_MEETING)
        for tower in sketch.having("tower"):
            different += pairwise(b for a, b in sketch.pairs("containing") if a == tower)
        different += _neighbours(sketch, (*_MEETING, "stack"))
    return same, different


def _labels(
    field: str, options: Bools, sketch: Sketch, query: WorldQuery, choices: Choices
) -> list[int]:
    """Roles of one kind share a label that is left open, and it is one that nothing else has."""
    names = list(query.vocabulary.values[field])
    drawn = getattr(query.palettes.drawn, f"{field}s")
    is_drawn = np.isin(np.arange(len(names)), drawn)
    is_named = np.isin(names, list(query.mentioned[field == "color"]))
    is_dull = np.isin(names, NEUTRALS) | np.isin(names, ["yellow", "cyan"]) * query.speaks_of_boxes
    luma = base_colors(query.vocabulary) @ LUMA
    same, different = _wishes(field, sketch)
    options = options & (is_drawn if getattr(query, f"{field}s") else True)
    for a, b in same * 2:
        if (both := options[a] & options[b]).any():
            options[a] = options[b] = both
    found = {at: int(own.argmax()) for at, own in enumerate(options) if own.sum() == 1}
    of_kind: dict[object, int] = {}
    for at, role in enumerate(sketch.roles):
        if at in found:
            continue
        if not options[at].any():
            raise Stuck
        kind = role.labels.tobytes(), frozenset(role.traits - _SAME_KIND)
        # Each cost outweighs all that follow it.
        costs = 64.0 * ~is_drawn
        for pairs, cost in ((same, -32), (different, 32)):
            partners = {b if a == at else a for a, b in pairs if at in (a, b)}
            costs[[found[other] for other in partners if other in found]] += cost
        if field == "shape" and not role.traits.isdisjoint((*words.ANGLES, *words.HEADINGS)):
            costs += 16 * np.isin(names, _SHOW_NO_TURN) + 8 * ~np.isin(names, _POINTED)
        if field == "shape" and not role.traits.isdisjoint((*words.ASPECTS, "thin")):
            costs += 16 * ~np.isin(names, words.SHAPES["vertical"])
        if not choices.dares():
            costs += 4 * is_named + 1.5 * is_dull
            costs[list(found.values())] += 1
            if field == "color":  # red on magenta is hard to see
                met = [found[o] for pair in different if at in pair for o in pair if o in found]
                costs += 3 * (np.abs(luma[:, None] - luma[met]) < _CONTRAST).any(axis=1)
            if kind in of_kind and not _is_unspecified(role.labels, field):
                costs[of_kind[kind]] -= 2
        costs += choices.rng.random(len(names))
        found[at] = int(np.where(options[at], costs, np.inf).argmin())
        of_kind.setdefault(kind, found[at])
    return [found[at] for at in range(len(options))]


def _is_unspecified(labels: Bools, field: str) -> bool:
    """ "Five shapes" are of several shapes, while "five circles" are of one colour."""
    return bool(labels.any(axis=1).all()) and (field == "shape" or labels.any(axis=0).sum() > 2)


def _shade(objects: Batch, sketch: Sketch) -> None:
    """Spreads the shades that are compared evenly, from dark to light."""
    lighter = sketch.pairs("lighter") + [(b, a) for a, b in sketch.pairs("darker")]
    for name, (_, how) in words.TRENDS.items():
        if how in ("lighter", "darker"):
            steps = _neighbours(sketch, [name])
            lighter += steps if how == "darker" else [(b, a) for a, b in steps]
    if lighter:
        levels = heights(lighter, len(objects))
        compared = np.unique(lighter)
        reach = 0.4 if levels.max() < 3 else 0.55
        objects["shade"][compared] = reach * (2 * levels[compared] / levels.max() - 1)
    # One colour on itself shows only in another shade.
    meeting = [name for name in _MEETING if words.CONTACTS.get(name) != 0]
    for a, b in sketch.pairs(*meeting) + _neighbours(sketch, meeting):
        first, second = objects[min(a, b)], objects[max(a, b)]
        if first["color"] == second["color"] and first["shade"] == second["shade"]:
            second["shade"] = 0.5 if first["shade"] <= 0 else 0.0


def heights(above: Pairs, count: int) -> Ints:
    """For each of so many things, the length of the longest chain of pairs below it."""
    levels = np.zeros(count, np.intp)
    for _ in range(min(count, len(above))):
        for upper, lower in above:
            levels[upper] = max(levels[upper], levels[lower] + 1)
    return levels
