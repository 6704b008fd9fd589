"""The nodes that describe objects."""

from collections.abc import Mapping
from typing import TypeVar

from pyshape.errors import unknown
from pyshape.logic.node import FIRST, SECOND, SELF, Degree, Facts, Node, Predicate, each_child
from pyshape.scene.terms import term
from pyshape.scene.vocabulary import Vocabulary

T = TypeVar("T")

_NEAR, _DEPTH = ("nearby", "next_to"), ("behind", "covering")
_DIRECTIONS = ("left", "right", "above", "below")


def _entry(kind: str, name: str, entries: Mapping[str, T]) -> T:
    if name not in entries:
        raise unknown(kind, name, entries)
    return entries[name]


class Anything(Predicate, frozen=True):
    """Every object agrees."""

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("type", SELF)


ANYTHING = Anything()


class Attribute(Predicate, frozen=True, repr_omit_defaults=True):
    """A word for some values of attributes: one, a class, or pairs."""

    name: str
    is_exact: bool = False  # whether it leaves out what only looks so, as one answer of several

    def goes_by_looks(self, vocabulary: Vocabulary) -> bool:
        return not self.is_exact and vocabulary.goes_by_looks(self.name)

    def facts(self, vocabulary: Vocabulary) -> Facts:
        if self.goes_by_looks(vocabulary):
            yield from Property(self.name).facts(vocabulary)
            return
        yield term("word", SELF)
        for option in _entry("word", self.name, vocabulary.words).options:
            yield term("names", SELF, *(part for value in option for part in value))


class Property(Predicate, frozen=True):
    """A word with rules of its own, such as "isolated" or "large"."""

    name: str
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        entry = _entry("word", self.name, vocabulary.properties)
        yield term(entry.fact, SELF, entry.symbol or self.name)

    def construct(self) -> str:
        return self.name


class Unread(Predicate, frozen=True):
    """Words that were not understood. It is undecided of every object."""

    text: str

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("unread", SELF)


class InGroup(Predicate, frozen=True):
    region: str
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("in_group", SELF, self.region)

    def construct(self) -> str:
        return "group"


class AllOf(Predicate, frozen=True):
    """Order does not change its meaning, and nor does ANYTHING, but both decide how it reads."""

    parts: tuple[Predicate, ...]

    def children(self) -> list[Node]:
        return [part for part in self.parts if part != ANYTHING]

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("type", SELF)
        yield from each_child("part", len(self.children()))
        if self._could_take_in_boxes(vocabulary) and not is_box_kind(self, vocabulary):
            yield term("no_container", SELF)

    def _could_take_in_boxes(self, vocabulary: Vocabulary) -> bool:
        """Whether it is a noun such as "large shape", with no word that a box would fail."""
        if any(isinstance(part, Attribute) or not part.ranges() for part in self.parts):
            return False
        words = (part.name for part in self.parts if isinstance(part, Property))
        nouns = (name for name in words if name in vocabulary.properties)
        return ANYTHING in self.parts or any(
            vocabulary.properties[name].position == "noun" for name in nouns
        )


class Union(Predicate, frozen=True):
    members: tuple[Predicate, ...]

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("union", SELF)
        yield from each_child("member", len(self.members))

    def construct(self) -> str:
        return "coordination"


class Not(Predicate, frozen=True):
    predicate: Predicate

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("complement", SELF, FIRST)

    def construct(self) -> str:
        return "negation"


class Relation(Predicate, frozen=True):
    """So to some object that agrees with the reference."""

    name: str
    reference: Predicate
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        entry = _entry("relation", self.name, vocabulary.relations)
        yield term(entry.fact, SELF, entry.symbol or self.name, FIRST)
        if entry.compares:
            yield term("compares", self.name, *entry.compares)

    def construct(self) -> str:
        return self.name

    def objects_related(self) -> int:
        return 1 + self.reference.ranges()


class DoubleRelation(Predicate, frozen=True):
    """A relation to two references, such as "between A and B"."""

    name: str
    first: Predicate
    second: Predicate
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        entry = _entry("relation", self.name, vocabulary.relations)
        yield term(entry.fact, SELF, entry.symbol or self.name, FIRST, SECOND)

    def construct(self) -> str:
        return self.name

    def objects_related(self) -> int:
        return 1 + self.first.ranges() + self.second.ranges()


class Proximity(Predicate, frozen=True):
    """Closer to, or farther from, the anchor than the reference is."""

    name: str
    anchor: Predicate
    reference: Predicate
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("proximity", SELF, self.name, FIRST, SECOND)

    def construct(self) -> str:
        return self.name

    def objects_related(self) -> int:
        return 1 + self.anchor.ranges() + self.reference.ranges()


class Unique(Predicate, frozen=True):
    """A rule sees no deeper than the children, so this states what its scope has degrees of."""

    scope: Predicate

    @property
    def measures(self) -> bool:  # type: ignore[override]
        return any(isinstance(part, Property) for part in self._parts()) or bool(self._landmarks())

    def children(self) -> list[Node]:
        return [self.scope, *self._landmarks()]

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("unique", SELF, FIRST)
        for name in (part.name for part in self._parts() if isinstance(part, Property)):
            if _entry("word", name, vocabulary.properties).position == "region":
                yield term("scope_lies", SELF, name)
        for relation in self._placing():
            yield term("scope_relates", SELF, relation.name, SECOND)

    def objects_related(self) -> int:
        return 3 if self._landmarks() else 1 + self.measures

    def _parts(self) -> tuple[Predicate, ...]:
        return self.scope.parts if isinstance(self.scope, AllOf) else ()

    def _landmarks(self) -> list[Predicate]:
        return [relation.reference for relation in self._placing()]

    def _placing(self) -> list[Relation]:
        """Its relation of nearness or else of direction, if it has just one, to one thing."""
        relations = [relation for part in self._parts() if (relation := _relation_in(part))]
        found = [each for each in relations if each.name in _NEAR] or [
            each for each in relations if each.name.removeprefix("directly_") in _DIRECTIONS
        ]
        is_one = len(found) == 1 and isinstance(found[0].reference, (Unique, Selector))
        return found if is_one else []


def _relation_in(part: Predicate) -> Relation | None:
    """ "Under the cup" is "below the cup or behind the cup", and goes by the first."""
    first, *others = part.members if isinstance(part, Union) else (part,)
    is_depth = all(isinstance(each, Relation) and each.name in _DEPTH for each in others)
    return first if isinstance(first, Relation) and is_depth else None


class Selector(Predicate, frozen=True):
    name: str
    degree: Degree
    scope: Predicate
    anchor: Predicate | None = None
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("selector", SELF, self.degree, self.name, FIRST)
        if self.anchor:
            yield term("anchor", SELF, SECOND)

    def construct(self) -> str:
        return f"select_{self.name}"

    def objects_related(self) -> int:
        return 2 + self.anchor.ranges() if self.anchor else 2


class Ordinal(Predicate, frozen=True):
    """The one at this rank, from 1, towards a selector's pole: "the second biggest"."""

    rank: int
    name: str
    scope: Predicate
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("ordinal", SELF, self.rank, self.name, FIRST)

    def objects_related(self) -> int:
        return 2


class Middle(Predicate, frozen=True):
    """The one with as many on either side."""

    scope: Predicate
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("middle", SELF, FIRST)

    def objects_related(self) -> int:
        return 2


class Plural(Predicate, frozen=True):
    """The objects of a scope that has two or more, or just this number."""

    scope: Predicate
    number: int | None = None

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("plural", SELF, FIRST)
        if self.number is not None:
            yield term("numbered", SELF, self.number)


def is_box_kind(node: Node, vocabulary: Vocabulary) -> bool:
    """Whether the predicate describes boxes, as "the left tower" does."""
    if isinstance(node, Property):
        return node.name in vocabulary.properties and vocabulary.properties[node.name].is_container
    if isinstance(node, (AllOf, Union)):
        return any(is_box_kind(child, vocabulary) for child in node.children())
    is_picked = isinstance(node, (Unique, Selector, Ordinal, Middle, Plural))
    return is_picked and is_box_kind(node.children()[0], vocabulary)


def speaks_of_boxes(root: Node, vocabulary: Vocabulary) -> bool:
    return any(isinstance(node, Property) and is_box_kind(node, vocabulary) for node in root.walk())
