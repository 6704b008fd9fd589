"""Refuses a search whose answer no picture could show."""

from dataclasses import replace

import numpy as np

from pyshape.domains.shapes.geometry.legality import MIN_CONTRAST
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.engine.deadline import Deadline
from pyshape.errors import Impossible, InputError
from pyshape.scene.terms import constant
from pyshape.search.bounds import roomy_count
from pyshape.search.shapes.proof import WorldProver
from pyshape.search.shapes.query import WorldQuery

_CONFLICTS = 2000
# What no world has while a setting is off, by the dimension that measures it.
_WITHOUT = {
    "rotation": {"tilted": "holds(tilted,surely,_)"},
    "shading": {"shade": "exceeds(shade,_,_)"},
    "overlap": {
        "overlap": "touches(_,_)",
        "overlapping": "holds(overlapping,_,_,_)",
        "inside": "holds(inside,_,_,_)",
        "touching": "holds(touching,_,_,_)",
    },
    "clipping": {"cut_off": "holds(cut_off,_,_)"},
}


def require_clear_colors(query: WorldQuery) -> None:
    """Each listed colour and each given object must be one that a picture can show."""
    visibility, names = query.visibility, list(query.vocabulary.values["color"])
    if visibility.background is None:
        return
    for name in query.colors or ():
        if fault := visibility.fault(name):
            raise InputError(f"colors: {fault}; list other colours")
    if not len(query.palettes.drawn.colors):
        raise InputError(f"no usual colour shows on {visibility.background}; list some in --colors")
    for index, (color, shade) in enumerate(query.given[["color", "shade"]].tolist()):
        fault = visibility.fault(names[color]) if color >= 0 else None
        if not np.isnan(shade):
            colors = [color] if color >= 0 else query.palettes.drawn.colors
            options = query.given[index].repeat(len(colors))
            options["color"] = colors
            what = names[color] if color >= 0 else "any colour"
            fault = f"with shade {shade:g}, {what} cannot be seen on {query.background}"
            if not visibility.unseen(options).all():
                continue
        if fault:
            raise InputError(f"given: objects[{index}]: {fault}")


def require_showable(query: WorldQuery, deadline: Deadline) -> None:
    """Raise on a proof that the verdicts need more than a picture in this style shows."""
    limits = _limits(query) | _style_limits(query)
    size = query.most
    limited = WorldProver(replace(query, label_rules=tuple(limits)), size)
    # What is impossible anyway gets its own, better, message from the usual proof.
    if not limits or not limited.is_affordable or not limited.refutes(_CONFLICTS, deadline):
        return
    if not WorldProver(query, size).refutes(_CONFLICTS, deadline):
        conflict = [*map(str, query.requirements), *dict.fromkeys(limits.values())]
        raise Impossible(f"no picture of up to {size} objects shows all of these:", conflict)


def require_showable_edit(query: WorldQuery, deadline: Deadline) -> None:
    """The same for any edit of the given objects, which keeps only their background."""
    anew = replace(query, given=query.given[:0], fewest=0)
    require_showable(replace(anew, most=roomy_count(anew)), deadline)


def _style_limits(query: WorldQuery) -> dict[str, str]:
    """Constraints from the settings that are off for good, each with its reason."""
    dimensions, margins, limits = query.facts.dimensions(), query.margins, {}
    # What is pinned is exempt, a user's shape may be drawn askew, and a margin may span the gap.
    exempt = {
        "rotation": (np.abs(query.given["rotation"]) > 0).any()
        or query.vocabulary.values["shape"].keys() != BUILT_IN.values["shape"].keys(),
        "shading": (np.abs(query.given["shade"]) > 0).any(),
        "overlap": margins.contact * (1 + margins.slack) >= query.style.gap,
    }
    for setting in query.style.refused(query.needs):
        for dimension, atom in _WITHOUT[setting].items():
            if dimension in dimensions and not exempt.get(setting):
                limits[f":- {atom}."] = f"{setting} is turned off"
    return limits


def _limits(query: WorldQuery) -> dict[str, str]:
    """Constraints on the colours that are asked for, each with its reason."""
    visibility, dimensions, limits = query.visibility, query.facts.dimensions(), {}
    if visibility.background is None:
        return {}
    # A given shade need not be one that names its colour, so nothing is known of that colour.
    shaded = query.given["color"][~np.isnan(query.given["shade"]) & visibility.unclear(query.given)]
    for position, name in enumerate(query.vocabulary.values["color"]):
        if name not in query.palettes.wanted_colors or position in shaded:
            continue
        span = visibility.span(name)
        both = f"has(E,color,{constant(name)}), has(O,color,{constant(name)}), E != O"
        if fault := visibility.fault(name):
            limits[f":- has(_,color,{constant(name)})."] = fault
            continue
        beside = f"{name} shows shades at most {span:g} apart among these colours"
        if "shade" in dimensions and span <= query.margins.shade:
            reason = f"{beside}, which is within the shade margin"
            limits[f":- {both}, exceeds(shade,E,O)."] = reason
        if "overlap" in dimensions and span < MIN_CONTRAST:
            limits[f":- {both}, touches(E,O)."] = f"{beside}, too little for two to overlap"
    return limits
