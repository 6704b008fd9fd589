"""How large the objects are beside each other: alike, unless the text says otherwise."""

from itertools import pairwise

import numpy as np

from pyshape.domains.shapes.batch import Batch
from pyshape.domains.shapes.geometry.extents import bounds
from pyshape.domains.shapes.geometry.outlines import Outlines
from pyshape.search.composing import words
from pyshape.search.composing.sketch import Sketch

LARGE, SMALL = 2.2, 0.55
_CONTAINER = 2.0
_CROWD = 8  # beside more objects than these, a large one needs a greater lead to stay large
_COVER = 1.25  # a round one must be larger to hide the corners of another
_WHOLE_TREND = 2.8  # the last of a trend over the first
_LEAST_STEP, _GREATEST_STEP = 1.14, 1.6
_ROOM = 1.45  # that a base needs for each of several things on it, in their widths
_WEAK = 0.01


def resize(objects: Batch, sketch: Sketch, outlines: Outlines) -> None:
    """By least squares over the logarithms, in which each stated ratio is one equation."""
    count = len(objects)
    usual = np.where(objects["width"] > 1.9 * objects["height"], 1.25, 1.0)  # these look smaller
    usual[[b for _, b in sketch.pairs(*words.WITHIN)]] = _CONTAINER
    usual[[a for a, _ in sketch.pairs(*words.AROUND)]] = _CONTAINER
    for group in sketch.groups:  # the middle of a wide ring would look lost
        usual[list(group.around)] *= np.clip(len(group.members) / 8, 1, 3)
    usual[[b for _, b in sketch.pairs("mostly_hidden_by")]] *= _COVER
    usual[[a for a, _ in sketch.pairs("mostly_hiding")]] *= _COVER
    usual[sketch.having(*words.BOXES)] = _CONTAINER
    large = sketch.having("large", "filling")
    usual[large] = LARGE * max(np.sqrt((count - len(large)) / _CROWD), 1)
    usual[sketch.having("small")] = SMALL

    left, right, top, bottom = bounds(objects, outlines)
    lengths = {
        "size": np.sqrt(outlines.area(objects)),
        "width": right - left,
        "height": bottom - top,
    }
    rows, targets = [*_WEAK * np.eye(count)], [*_WEAK * np.log(usual)]
    for a, b, measure, ratio in _ratios(sketch):
        lead = (usual[a] / usual[b]) ** np.sign(np.log(ratio))
        if lead > 2 or (lead > words.PLAINLY and ratio in (words.PLAINLY, 1 / words.PLAINLY)):
            continue  # "large" and "small" have settled it
        rows.append(np.eye(count)[a] - np.eye(count)[b])
        targets.append(np.log(ratio * lengths[measure][b] / lengths[measure][a]))
    factors = usual if len(rows) == count else np.exp(np.linalg.lstsq(rows, targets)[0])
    objects["width"] *= factors
    objects["height"] *= factors


def _ratios(sketch: Sketch) -> list[tuple[int, int, str, float]]:
    found = [(*pair, *words.RATIOS[name]) for name in words.RATIOS for pair in sketch.pairs(name)]
    for tie in sketch.ties:
        if tie.name == "resting_on" and len(tie.subjects) > len(tie.references) == 1:
            room = _ROOM * len(tie.subjects)
            found += [(tie.references[0], at, "width", room) for at in tie.subjects]
    for group in sketch.groups:
        change = words.TRENDS.get(group.name, (0, group.name))[1]
        steps = list(pairwise(group.members))
        if change in ("bigger", "smaller", "other_size") and steps:
            step = float(np.clip(_WHOLE_TREND ** (1 / len(steps)), _LEAST_STEP, _GREATEST_STEP))
            found += [(b, a, "size", 1 / step if change == "smaller" else step) for a, b in steps]
        elif change in words.RATIOS:
            found += [(a, b, *words.RATIOS[change]) for a, b in steps]
    return found
