"""Turns the numbers of many worlds into the qualitative inputs of semantics.lp."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter

import numpy as np

from pyshape.domains.shapes.arrays import OUTLINE_FIELDS
from pyshape.domains.shapes.batch import Bools, Floats
from pyshape.domains.shapes.geometry.boxes import is_box
from pyshape.domains.shapes.geometry.legality import EPSILON
from pyshape.domains.shapes.geometry.overlap import sharing_more_than
from pyshape.domains.shapes.margins import ShadesWithinColor
from pyshape.domains.shapes.measuring.looks import TESTS
from pyshape.domains.shapes.measuring.places import SIDES
from pyshape.domains.shapes.measuring.ruler import Ruler, Test
from pyshape.scene.domain import GRADES, OTHER, THIRD, E, Measurement
from pyshape.scene.given_measurements import given_labels, given_tests
from pyshape.scene.terms import Hole, term
from pyshape.scene.vocabulary import Vocabulary

NEAR = 0.3
BACKGROUND = "background"
_GIVEN = attrgetter("given")


def _exceeds(dimension: str, *fields: str) -> Measurement:
    def holds(ruler: Ruler) -> Bools:
        values = ruler.values(dimension)
        clear = values[:, None] > (values + (ruler.margin(dimension) + EPSILON))[None, :]
        if dimension == "shade" and isinstance(ruler.margins, ShadesWithinColor):
            clear &= ruler.gaps("color") == 0
        return clear

    return Measurement(term("exceeds", dimension, E, OTHER), fields, holds)


def _mainly_along(ruler: Ruler) -> dict[str, Bools]:
    across, down = ruler.gaps("x"), ruler.gaps("y")
    lead = np.subtract(np.abs(across, out=across), np.abs(down, out=down), out=across)
    return {"x": lead > EPSILON, "y": lead < -EPSILON}


def _mainly(axis: str) -> Measurement:
    return Measurement(
        term("mainly", axis, E, OTHER), ("x", "y"), lambda ruler: ruler.once(_mainly_along)[axis]
    )


def _overlaps(ruler: Ruler) -> list[Bools]:
    """Whether two outlines share any area, and whether they share more than the margin."""
    limits = (EPSILON, ruler.margins.overlap + EPSILON)
    return sharing_more_than(limits, ruler.batch, ruler.vocabulary)


def _farther(ruler: Ruler) -> Bools:
    distances = ruler.distances()
    return distances[:, :, None] > (distances + (ruler.margins.distance + EPSILON))[:, None, :]


def _near(ruler: Ruler) -> Bools:
    others = ~np.eye(ruler.batch.shape[1], dtype=bool)[:, :, None]
    return others & (ruler.distances() <= NEAR + EPSILON)


def _lies(predicate: str, side: str, places: Callable[[Ruler, str], Floats]) -> Measurement:
    axis, sign = SIDES[side]

    def holds(ruler: Ruler) -> Bools:
        return sign * (places(ruler, axis) - 0.5) > ruler.margins.axis + EPSILON

    return Measurement(term(predicate, side, E), (axis,), holds, places is Ruler.in_frame)


def _looks(name: str, test: Test, grade: str) -> Measurement:
    atom = term("holds", name, grade, *map(Hole, range(test.arity)))
    position = GRADES.index(grade)
    return Measurement(
        atom, test.fields, lambda ruler: ruler.once(test.grades)[position], test.is_local
    )


OBJECT = Measurement(term("object", E), (), lambda ruler: ruler.values("shape") >= 0)
TOUCHES = Measurement(
    term("touches", E, OTHER), OUTLINE_FIELDS, lambda ruler: ruler.once(_overlaps)[0]
)
OVERLAPS = Measurement(
    term("overlaps", E, OTHER), OUTLINE_FIELDS, lambda ruler: ruler.once(_overlaps)[1]
)

# What is measured when semantics.lp derives needs(Dimension).
DIMENSIONS: dict[str, tuple[Measurement, ...]] = {
    "x": (_exceeds("x", "x"), _mainly("x")),
    "y": (_exceeds("y", "y"), _mainly("y")),
    "area": (_exceeds("area", "shape", "width", "height"),),
    "shade": (_exceeds("shade", "shade"),),
    "z": (_exceeds("z", "z"),),
    "overlap": (TOUCHES, OVERLAPS),
    "near": (Measurement(term("near", E, OTHER), ("x", "y"), _near),),
    "distance": (Measurement(term("farther", E, OTHER, THIRD), ("x", "y"), _farther),),
    "region": tuple(_lies("lies", side, Ruler.in_frame) for side in SIDES),
    "groups": (
        Measurement(
            term("together", E, OTHER), ("x", "y"), lambda ruler: ruler.together, is_local=False
        ),
        *(_lies("group_lies", side, Ruler.centroids) for side in SIDES),
    ),
    "shape": (),  # labels are always given
    "color": (),
    BACKGROUND: (),  # it is of no object; see `measurements`
    **{name: tuple(_looks(name, test, g) for g in GRADES) for name, test in TESTS.items()},
}


def comparisons(dimensions: Iterable[str]) -> list[Measurement]:
    return [measured for name in dimensions for measured in DIMENSIONS[name]]


@lru_cache(maxsize=16)
def measurements(vocabulary: Vocabulary) -> dict[str, tuple[Measurement, ...]]:
    """DIMENSIONS, with the background's colours and any relations that worlds list."""

    def background(position: int, name: str) -> Measurement:
        atom = term(BACKGROUND, name)
        return Measurement(atom, (), lambda ruler: np.equal(ruler.backgrounds, position))

    backgrounds = tuple(background(*entry) for entry in enumerate(vocabulary.values["color"]))
    return DIMENSIONS | {BACKGROUND: backgrounds} | given_tests(vocabulary, _GIVEN)


@lru_cache(maxsize=16)
def labels(vocabulary: Vocabulary) -> tuple[Measurement, ...]:
    """The measurements that are always taken: which objects exist, and their attributes."""

    def label(field: str, position: int, name: str) -> Measurement:
        def holds(ruler: Ruler) -> Bools:
            found = ruler.values(field) == position
            return found & ~is_box(ruler.batch).T if ruler.has_boxes else found

        return Measurement(term("has", E, field, name), (field,), holds)

    return (
        OBJECT,
        *(label("shape", *entry) for entry in enumerate(vocabulary.values["shape"])),
        *(label("color", *entry) for entry in enumerate(vocabulary.values["color"])),
        *(given_labels(vocabulary, _GIVEN) if vocabulary.has_given else ()),
    )
