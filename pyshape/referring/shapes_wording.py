"""What is particular to phrases about shapes: regions and groups, and the kind of each look."""

from collections.abc import Iterator
from typing import Any

from pyshape import logic
from pyshape.domains.shapes.measuring.appearance import COLOR_NAMES
from pyshape.domains.shapes.measuring.looks import TESTS
from pyshape.domains.shapes.measuring.measurements import DIMENSIONS, OVERLAPS
from pyshape.domains.shapes.word_groups import OF_BOXES
from pyshape.domains.shapes.words import LATER_VALUES, SHAPEWORLD_WORDS
from pyshape.engine.facts import dimensions_of
from pyshape.engine.semantics import Semantics
from pyshape.logic import Predicate
from pyshape.referring.options import MAIN, NOUNS, Option
from pyshape.referring.wording import RELATION, Wording
from pyshape.scene.domain import Scene

KINDS = ("shape", "color", "position", "size", "shade", "pose", "group", RELATION)  # plainest first

_SPOKEN_ORDER = ("group", "position", "size", "pose", "shade")  # "the isolated small tilted dark"
_KIND_OF_POLE = {"bigger": "size", "smaller": "size", "darker": "shade", "lighter": "shade"}
_KIND_OF_DIMENSION = {"area": "size", "shade": "shade", "groups": "group"}
_KIND_OF_FIELD = {"x": "position", "y": "position", "rotation": "pose", "shade": "shade"}


class ShapesWording(Wording):
    later_kinds = KINDS[2:]
    # Depth is the order of the list, and shows only between objects that overlap.
    order_tests = (*DIMENSIONS["z"], *DIMENSIONS["later"])
    showing_order = (OVERLAPS, *DIMENSIONS["overlapping"])

    def __init__(self, scene: Scene, targets: list[int], semantics: Semantics) -> None:
        super().__init__(scene, targets, semantics)
        # Words beyond ShapeWorld's would regroup the others, so they count only where they apply.
        present = {value for values in self.twins.values for value in values}
        unused = {name for name in LATER_VALUES - present if not self._is_own(name)}
        self.words = [word for word in self.words if word not in unused]

    def _is_own(self, name: str) -> bool:
        return name in self.vocabulary.words and self.vocabulary.words[name].is_own

    def labels(self, index: int) -> list[Option]:
        """A box has no values, but it has a noun."""
        box = logic.Property("box")
        return super().labels(index) or [o for o in self.options if o.node == box][:1]

    def _words(self) -> Iterator[Predicate]:
        for node in super()._words():
            if not self._needs_boxes(node):
                yield node
            if isinstance(node, logic.Property) and self._entry(node).position == "region":
                yield logic.InGroup(node.name)

    def _determiners(self, noun: str) -> Iterator[Option]:
        yield from super()._determiners(noun)
        if noun == MAIN and self._is_small:
            yield self._option(logic.Middle(NOUNS[MAIN]), "determiner", "position")

    def _relations(self) -> Iterator[Option]:
        return (option for option in super()._relations() if not self._needs_boxes(option.node))

    def _needs_boxes(self, node: Any) -> bool:
        """Whether it speaks of boxes, and the world has none."""
        name = getattr(node, "name", "")
        is_of_boxes = name in OF_BOXES and name in self.vocabulary.looks
        return is_of_boxes and self.semantics.domain.name != "boxes"

    def _kind(self, node: Any) -> str:
        if isinstance(node, (logic.Selector, logic.Ordinal)):
            return _KIND_OF_POLE.get(node.name, "position")
        if isinstance(node, logic.InGroup):
            return "group"
        entry = self._entry(node)
        if not isinstance(node, logic.Property) or entry.is_given or entry.attribute:
            return super()._kind(node)
        if entry.position == "noun":
            return "shape"
        if not entry.is_own and node.name in SHAPEWORLD_WORDS.properties:
            return "position" if entry.position == "region" else "group"
        if not entry.is_own:
            return "position" if entry.position == "after" else _kind_of_test(node.name)
        # A user's word goes by what its rules measure.
        dimensions = dimensions_of(node, self.semantics._replace(reading="strict"))
        kinds = [kind for name, kind in _KIND_OF_DIMENSION.items() if name in dimensions]
        kinds += [_kind_of_test(name) for name in TESTS if name in dimensions]
        return kinds[0] if kinds else "position"

    def _slots(self, option: Option) -> tuple[str, ...]:
        """These words are so many that a noun gets just one place and one clause of them."""
        if isinstance(option.node, logic.Ordinal) and "from the" in option.content:
            return "determiner", "place", "clause"  # "from the left" follows the noun
        is_single = option.role in ("place", "clause") and option.kind in KINDS
        return (option.role,) if is_single else super()._slots(option)

    def _position(self, option: Option) -> tuple[int, ...]:
        if option.kind in _SPOKEN_ORDER:
            return -1, _SPOKEN_ORDER.index(option.kind)
        return super()._position(option)


def _kind_of_test(name: str) -> str:
    kinds = (kind for field, kind in _KIND_OF_FIELD.items() if field in TESTS[name].fields)
    return "color" if name in COLOR_NAMES else next(kinds, "size")
