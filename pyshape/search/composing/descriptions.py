"""Whether a role is already as described, and whether it could be made so."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from pyshape import logic
from pyshape.domains.shapes.batch import Bools
from pyshape.scene.vocabulary import Vocabulary
from pyshape.search.composing import words
from pyshape.search.composing.numbers import parts_of
from pyshape.search.composing.sketch import Role

DEFINITE = logic.Unique | logic.Plural | logic.Selector | logic.Ordinal | logic.Middle


class Descriptions:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._shapes, self._colors = (list(vocabulary.values[a]) for a in ("shape", "color"))
        self._labels: dict[logic.Predicate, Bools] = {}

    def labels(self, *parts: logic.Predicate) -> Bools:
        """[shape, colour]: the labels that an object so described may have."""
        found = np.ones((len(self._shapes), len(self._colors)), bool)
        for part in parts:
            if part not in self._labels:
                self._labels[part] = self._labels_of(part)
            found &= self._labels[part]
        return found

    def is_value(self, name: str) -> bool:
        """Whether a word that goes by looks, such as "pink", also names a shape or a colour."""
        return name in self._shapes or name in self._colors

    def _labels_of(self, part: logic.Predicate) -> Bools:
        match part:
            case logic.Property(name) if self.is_value(name):
                return self._among(
                    *([name] if name in own else None for own in (self._shapes, self._colors))
                )
            case logic.Attribute(name):
                found = ~self.labels()
                for option in map(dict, self._vocabulary.words[name].options):
                    shape, color = (
                        [option[a]] if a in option else None for a in ("shape", "color")
                    )
                    found |= self._among(shape, color)
                return found
            case logic.Property(name):
                tint = words.TINTS.get(name)
                return self._among(words.SHAPES.get(name), tint and tint[:1])
            case logic.AllOf(parts):
                return self.labels(*parts)
            case logic.Union(members):
                return np.asarray(np.any([self.labels(member) for member in members], axis=0))
            case logic.Not(inner) if _is_labels(inner):
                return ~self.labels(inner)
        return self.labels(part.scope) if isinstance(part, DEFINITE) else self.labels()

    def _among(self, shapes: Iterable[str] | None, colors: Iterable[str] | None) -> Bools:
        rows = np.isin(self._shapes, list(shapes or self._shapes))
        return np.outer(rows, np.isin(self._colors, list(colors or self._colors)))

    def fits(self, role: Role, *parts: logic.Predicate) -> bool:
        """What has not been said of a role is taken not to hold."""
        return all(self._fits(role, part) for part in parts_of(*parts))

    def _fits(self, role: Role, part: logic.Predicate) -> bool:
        match part:
            case _ if part in role.said:
                return True
            case logic.Attribute():
                return not (role.labels & ~self.labels(part)).any()
            case logic.Union(members):
                return any(self.fits(role, member) for member in members)
            case logic.Not(inner):
                return not self.fits(role, inner)
            case logic.Unique(scope) | logic.Plural(scope):
                return self.fits(role, scope)
        return False

    def admits(self, role: Role, *parts: logic.Predicate) -> bool:
        return bool((role.labels & self.labels(*parts)).any()) and not self.clash(role.said, parts)

    def clash(self, some: Iterable[logic.Predicate], others: Iterable[logic.Predicate]) -> bool:
        """Whether one object is unlikely to be meant by both."""
        parts = parts_of(*some, *others)
        traits = {part.name for part in parts if isinstance(part, logic.Property)}
        places = [words.PLACES[name] for name in traits if name in words.PLACES]
        ways = {
            (words.DIRECTIONS[part.name], part.reference)
            for part in parts
            if isinstance(part, logic.Relation) and part.name in words.DIRECTIONS
        }
        return (
            not self.labels(*parts).any()
            or any(len(traits & opposed) > 1 for opposed in words.OPPOSITES)
            or any(_are_apart(*pair) for pair in combinations(places, 2))
            or len(ways) > len({reference for _, reference in ways})
            or any(logic.Not(part) in parts for part in parts)
        )


def _is_labels(part: logic.Predicate) -> bool:
    plain = logic.Attribute | logic.AllOf | logic.Union | logic.Anything | logic.Not
    return all(isinstance(node, plain) for node in part.walk())


def _are_apart(one: words.Place, other: words.Place) -> bool:
    ends = zip(one[:2], other[:2], strict=True)
    return any(a is not None and b is not None and abs(a - b) > 0.25 for a, b in ends)
