"""The labels of worlds in which a colour may lie between two names, or a shape be unknown."""

from functools import lru_cache

import numpy as np

from pyshape.domains.shapes.arrays import RGB_BITS, UNSHAPED, has_own_rgb, positions
from pyshape.domains.shapes.batch import Bools
from pyshape.domains.shapes.color_names import names_for
from pyshape.domains.shapes.measuring.ruler import Ruler
from pyshape.scene.domain import E, Measurement
from pyshape.scene.terms import term
from pyshape.scene.vocabulary import Vocabulary


def _candidates(ruler: Ruler) -> Bools:
    """[colour, object, world]: the names between which each is tied, if it is."""
    objects, (_, colors) = ruler.batch.T, positions(ruler.vocabulary)
    found = np.zeros((len(colors), *objects.shape), bool)
    for slot, world in np.argwhere(has_own_rgb(objects)).tolist():
        names = names_for(int(objects["paint"][slot, world]) & RGB_BITS, ruler.vocabulary)
        found[[colors[name] for name in names], slot, world] = len(names) > 1
    return found


def _is_tied(ruler: Ruler) -> Bools:
    return np.asarray(ruler.once(_candidates).any(axis=0))


def _is_unshaped(ruler: Ruler) -> Bools:
    return np.asarray(ruler.values("outlined") == UNSHAPED)


@lru_cache(maxsize=16)
def with_ties(labels: tuple[Measurement, ...], vocabulary: Vocabulary) -> tuple[Measurement, ...]:
    """A tied object has no colour. Its colour is unknown, and may be any of its candidates."""

    def unless_tied(label: Measurement) -> Measurement:
        if label.fields not in (("color",), ("shape",)):
            return label
        is_open = _is_tied if label.fields == ("color",) else _is_unshaped
        return Measurement(
            label.atom, label.fields, lambda ruler: label.holds(ruler) & ~ruler.once(is_open)
        )

    def candidate(position: int, name: str) -> Measurement:
        atom = term("may_be", E, name)
        return Measurement(atom, ("color",), lambda ruler: ruler.once(_candidates)[position])

    return (
        *map(unless_tied, labels),
        Measurement(term("unknown", E, "color"), ("color",), _is_tied),
        Measurement(term("unknown", E, "shape"), ("shape",), _is_unshaped),
        *(candidate(*entry) for entry in enumerate(vocabulary.values["color"])),
    )
