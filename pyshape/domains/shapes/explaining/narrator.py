"""The reasons that go by the places, sizes and looks of shapes."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from pyshape import logic
from pyshape.domains.shapes.explaining.naming import NamesByPlace
from pyshape.domains.shapes.measuring.places import SIDES
from pyshape.domains.shapes.word_groups import BOX_NOUNS, WALLS
from pyshape.domains.shapes.world import World
from pyshape.engine.explaining.doubts import not_clearly
from pyshape.engine.explaining.narrator import Ground, Narrator
from pyshape.engine.explaining.trace import Instance, Trace
from pyshape.engine.explaining.wording import census, said
from pyshape.engine.semantics import Verdict
from pyshape.english.amounts import number_word
from pyshape.english.printer import formation
from pyshape.scene.vocabulary import Vocabulary

# These read the same either way round. {e} and {o} are the two objects, and {x} is an anchor.
_OF_BOTH = {
    "shapes": "{e} and {o} have different shapes, so their sizes do not compare",
    "colors": "{e} and {o} have different colors, so their shades do not compare",
    "area": "{e} and {o} are about the same size",
    "shade": "{e} and {o} are about equally light",
    "z": "{e} and {o} overlap on too little of the larger one to tell which is in front",
    "distance": "{e} and {o} are about equally far from {x}",
    "neighbor": "{e} and {o} are neither clearly near each other nor clearly apart",
}
_OF_ONE = {
    "x": "{e} is neither clearly left nor clearly right of {o}",
    "y": "{e} is neither clearly above nor clearly below {o}",
    "loose": "{e} is in a group, but no other member is near it",
    "contested": "another group than that of {e} may be there too",
}
# Why a test of looks is passed only roughly.
_FLAWS = {
    "it is a little too large": ("small",),
    "it is a little too small": ("large", "filling"),
    "it is a little too light": ("dark",),
    "it is a little too dark": ("light",),
    "it is a little too dull or dark": ("bright",),
    "its color is on the border of that name": ("pink", "purple", "teal", "turquoise", "olive"),
    "its pose is a borderline case": ("tilted", "upright", "diagonal", "horizontal", "vertical"),
    "it is too near the middle": (*SIDES, *(f"{side}_half" for side in SIDES)),
    "it is a little too far from the edge": ("near_edge", *(f"{side}_edge" for side in SIDES)),
    "it is a little too far off center": ("mid_x", "mid_y", "near_center"),
    "it is a little too far from the corner": ("in_corner",),
    "it only just reaches the edge": ("cut_off",),
    "they are too close together for that": ("rightward", "lower"),
    "they are a little out of line": ("in_column", "level"),
    "their sizes differ a little": ("same_size", "same_width", "same_height"),
    "they differ too little for that": ("wider", "taller"),
    "the ratio is a borderline case": tuple(
        f"{factor}_{measure}"
        for factor in ("double", "over_double")
        for measure in ("size", "width", "height")
    ),
    "they barely overlap, or hardly anything sticks out": ("protruding",),
    "they are nearly level, or nearly in a column": ("slanting",),
    "one is too near the middle": ("same_corner", "opposite_corner", "opposite_side"),
    "a little of the smaller one sticks out": ("inside",),
    "they barely overlap": ("overlapping",),
    "there is a very thin gap": ("touching", "resting", *WALLS),
    "the gap is a little too wide": ("next_to", "nearby"),
    "the gap is a little too narrow": ("far",),
    "it is a little too far off the line that joins them": ("between",),
    "the two distances are nearly equal": ("remoter",),
}
_FLAW_OF = {test: flaw for flaw, tests in _FLAWS.items() for test in tests}


class ShapesNarrator(Narrator):
    lasting_doubts = ("shapes", "colors")
    plain_nouns = BOX_NOUNS

    def tracing_rules(self, inputs: frozenset[str], reading: str) -> Iterator[Path]:
        names = ("shapes", reading, *sorted({"middle", "arrangement"} & inputs))
        return (Path(__file__).with_name(f"{name}.lp") for name in names)

    def names(
        self, scene: World, vocabulary: Vocabulary, trace: Trace | None = None
    ) -> NamesByPlace:
        return NamesByPlace(scene, vocabulary)

    def doubt(self, instance: Instance, cause: str, objects: Sequence[int]) -> str | None:
        if cause in _OF_BOTH:
            objects = (*sorted(objects[:2]), objects[2])
        e, o, x = (instance.trace.names[index] for index in objects)
        if template := _OF_BOTH.get(cause) or _OF_ONE.get(cause):
            return template.format(e=e, o=o, x=x)
        if cause == "askew":
            return _askew(instance, *objects[:2])
        if isinstance(instance.node, logic.InGroup):
            return f"the group of {e} is too near the middle to be clearly at the {cause}"
        return not_clearly(instance, objects, _FLAW_OF[cause]) if cause in _FLAW_OF else None

    def of_sentence(self, sentence: Instance) -> Ground | None:
        if isinstance(sentence.node, logic.Arrangement):
            return Ground(_arranged(sentence, sentence.node), False)
        if not isinstance(sentence.node, logic.Background):
            return None
        color = sentence.trace.vocabulary.words[sentence.trace.scene.background]
        return Ground(f"the background is {color.phrases[0]}", True)

    def of_object(self, predicate: Instance, index: int) -> Ground | None:
        names = predicate.trace.names
        if not isinstance(predicate.node, logic.Property):
            return None
        for other in (other for own, other in predicate.rows("relies") if own == index):
            so = said("it", predicate, index in predicate.agreeing)
            return Ground(f"{names[index]} is near {names[other]}, so {so}", False)
        return None


def _arranged(sentence: Instance, node: logic.Arrangement) -> str:
    names, subject = sentence.trace.names, sentence.below(node.subject)
    verb = formation(node, sentence.trace.vocabulary)
    if sentence.verdict is Verdict.TRUE:
        return f"{names.listed(sentence.objects('witness'))} {verb}"
    if sentence.rows("short_of_members"):
        return f"{census(subject)}, which is too few" if subject.maybe else census(subject)
    if node.reference is not None and not (reference := sentence.below(node.reference)).maybe:
        return census(reference)
    if node.number and len(subject.maybe) > node.number:
        return f"{census(subject)}, but no {number_word(node.number)} of them {verb}"
    text, strays = f"{names.listed(subject.maybe)} do not {verb}", sentence.objects("against")
    is_singled_out = 0 < len(strays) < len(subject.maybe)
    return f"{text}: {names[strays[0]]} is out of place" if is_singled_out else text


def _askew(instance: Instance, e: int, o: int) -> str:
    """They are far enough apart along the relation's axis, but no less far along the other."""
    names, world = instance.trace.names, instance.trace.scene
    objects = (*world.objects, *world.boxes)
    dx, dy = objects[e].x - objects[o].x, objects[e].y - objects[o].y
    side, height = "right" if dx > 0 else "left", "below" if dy > 0 else "above"
    more, than = ("as far", "as") if math.isclose(abs(dx), abs(dy)) else ("more", "than")
    if getattr(instance.node, "name", None) == side:
        return f"{names[e]} is {more} {height} {names[o]} {than} to its {side}"
    return f"{names[e]} is {more} to the {side} of {names[o]} {than} {height} it"
