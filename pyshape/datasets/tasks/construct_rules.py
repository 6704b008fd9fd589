"""The rules that a model's own world must keep, so that a picture of it would show its claim."""

import numpy as np

from pyshape.datasets.tasks.settings import Settings
from pyshape.domains.shapes.arrays import UNKNOWN
from pyshape.domains.shapes.batch import Batch, to_batch, to_worlds
from pyshape.domains.shapes.drawing.paints import base_colors, shaded
from pyshape.domains.shapes.drawing.visibility import (
    FROM_BACKGROUND,
    Visibility,
    difference,
    visibility_of,
)
from pyshape.domains.shapes.geometry.legality import (
    MAX_HIDDEN,
    MAX_OUTSIDE,
    MIN_CONTRAST,
    close_pairs,
    low_contrast,
    pictured_breaches,
)
from pyshape.domains.shapes.layout.sampling import MAX_SHADE
from pyshape.domains.shapes.objects import Object
from pyshape.domains.shapes.world import World
from pyshape.engine.batching import truths_of_pairs
from pyshape.english import Caption
from pyshape.scene.vocabulary import Vocabulary
from pyshape.search.shapes.query import WorldQuery

SMALLEST, LARGEST = 0.05, 0.6
_VISIBLE_GAP = 0.02  # more than a pixel of a picture of 64
_STRETCH = 1.2  # how far an object may be from its shape's proportions


def stated(settings: Settings) -> str:
    """The format and the rules, for a prompt."""
    vocabulary, (fewest, most) = settings.semantics.vocabulary, settings.objects
    count = f"{fewest} to {most}" if fewest < most else f"exactly {most}"
    own_rules = "\n".join(text.strip() for _, text in vocabulary.origin.rules)
    lines = [
        "A world is JSON, with its objects from back to front:",
        '{"background": "black", "objects": '
        '[{"shape": "square", "color": "red", "x": 0.3, "y": 0.6, "width": 0.15}]}',
        f"- shape is one of {', '.join(vocabulary.values['shape'])}.",
        f"- color and background are one of {', '.join(vocabulary.values['color'])}. "
        "Without a background, it is black.",
        "- x and y are the object's center, from 0, 0 at the top left to 1, 1 at the bottom right.",
        f"- width is from {SMALLEST} to {LARGEST}. The height follows from the shape.",
        f"- An object may have a rotation in clockwise degrees, and a shade from -{MAX_SHADE} "
        f"(dark) to {MAX_SHADE} (light). It has no other fields.",
        "Rules:",
        f"- The number of objects is {count}.",
        "- Each object stands out from the background, and its shade leaves its color plain.",
        f"- At most {MAX_HIDDEN:.0%} of an object is covered by others, and at most "
        f"{MAX_OUTSIDE:.0%} lies outside the picture.",
        f"- Objects that look alike in color have a gap of at least {_VISIBLE_GAP} between their "
        f"outlines. Those of one color look alike unless their shades are {MIN_CONTRAST} or more "
        "apart.",
        "- The statement is plainly true. A borderline case does not count, so make differences "
        "in position, size and shade large, and those in position along one axis only.",
    ]
    if own_rules:
        lines += ["These rules, in clingo's language, define words and limit worlds:", own_rules]
    return "\n".join(lines)


def truth_if_legal(caption: Caption, world: World, settings: Settings) -> int:
    """The caption's truth in the world as it would look; -1 if the world breaks a rule."""
    semantics, (fewest, most) = settings
    vocabulary = semantics.vocabulary
    if world.boxes or not fewest <= len(world.objects) <= most:
        return -1
    if not all(_is_plain(item, vocabulary) for item in world.objects):
        return -1
    batch = to_batch([world], vocabulary)
    visibility = visibility_of(vocabulary, world.background, (item.color for item in world.objects))
    if pictured_breaches(batch, visibility).any() or _has_merging(batch, visibility):
        return -1
    (shown,) = to_worlds(visibility.as_shown(batch), vocabulary, world.background)
    constraints = [each.caption.root for each in WorldQuery.of(semantics).requirements]
    roots = [caption.root, *constraints]
    return int(truths_of_pairs(roots, [shown] * len(roots), semantics).min())


def _has_merging(batch: Batch, visibility: Visibility) -> bool:
    """Whether two objects look like one, as two red semicircles that abut look like a circle."""
    (objects,), (shown,) = batch, visibility.as_shown(batch)
    drawn = shaded(base_colors(visibility.vocabulary)[objects["color"]], objects["shade"])
    alike = difference(drawn[:, None], drawn) < FROM_BACKGROUND
    alike |= low_contrast(shown[:, None], shown)
    return bool(np.any(alike & close_pairs(batch, visibility.vocabulary, _VISIBLE_GAP)))


def _is_plain(item: Object, vocabulary: Vocabulary) -> bool:
    """A speck, a sliver, or a "square" that is twice as wide as high, is not what it says."""
    if item.shape == UNKNOWN or item.rgb:  # it would not look as it is named
        return False
    shape, height = vocabulary.values["shape"][item.shape], item.height or item.width
    usual = (*shape.elongation, 1 / shape.aspect)
    ratios = [item.width / height]
    if min(usual) * _STRETCH < max(usual):  # a rectangle may stand on its end
        ratios.append(height / item.width)
    return (
        any(min(usual) / _STRETCH <= ratio <= max(usual) * _STRETCH for ratio in ratios)
        and SMALLEST <= item.width <= LARGEST
        and abs(item.shade) <= MAX_SHADE
    )
