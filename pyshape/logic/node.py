"""What every node of the logic has in common."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar, Literal, Self, get_args

from msgspec import Struct, structs

from pyshape.scene.terms import Hole, Term
from pyshape.scene.vocabulary import Vocabulary

Comparator = Literal["exactly", "not_exactly", "at_least", "at_most", "more_than", "less_than"]
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "exactly": operator.eq,
    "not_exactly": operator.ne,
    "at_least": operator.ge,
    "at_most": operator.le,
    "more_than": operator.gt,
    "less_than": operator.lt,
}  # for searches to aim by; the rules alone give verdicts
Degree = Literal["comparative", "superlative"]
DEGREES: tuple[Degree, ...] = get_args(Degree)
Facts = Iterable[Term]

# In a node's facts, these stand for the node and for its children in order.
SELF, FIRST, SECOND, THIRD = map(Hole, range(4))


class Node(Struct, frozen=True, cache_hash=True, gc=False):
    """Nodes are immutable values. They name words, which a vocabulary defines."""

    measures: ClassVar[bool] = False  # whether its own rules may need a measurement

    def facts(self, vocabulary: Vocabulary) -> Facts:
        """What semantics.lp must know of this node, apart from its children."""
        raise TypeError(f"{type(self).__name__} states no facts")

    def construct(self) -> str:
        """What users call it, as in a dataset's tags."""
        return type(self).__name__.lower()

    def objects_related(self) -> int:
        """The most objects that one of its rules ranges over, which sets the cost of grounding."""
        return 1

    def free_names(self) -> frozenset[str]:
        return _names_below(self)

    def children(self) -> list["Node"]:
        """The nodes directly below, in the order of the fields."""
        found: list[Node] = []
        for value in structs.astuple(self):
            if isinstance(value, Node):
                found.append(value)
            elif isinstance(value, tuple):
                found += value
        return found

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first."""
        pending: list[Node] = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children())

    def substituted(self, changes: Mapping["Node", "Node"]) -> "Node":
        """The tree with these subtrees in place of those."""
        return changes.get(self) or self.mapped(lambda child: child.substituted(changes))

    def mapped(self, change: Callable[[Any], "Node"]) -> Self:
        """The node with each of the nodes in its fields changed."""

        def changed(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(change, value))
            return change(value) if isinstance(value, Node) else value

        return type(self)(*map(changed, structs.astuple(self)))


class Predicate(Node, frozen=True):
    """Each object agrees with it, disagrees, or does neither."""

    def ranges(self) -> bool:
        """Whether a rule must try each object for it, as it need not for a name."""
        return True


class Sentence(Node, frozen=True):
    """It is true, false or ambiguous."""


@lru_cache(maxsize=65_536)
def _names_below(node: Node) -> frozenset[str]:
    return frozenset[str]().union(*(child.free_names() for child in node.children()))


def each_child(predicate: str, children: int) -> Iterator[Term]:
    return (Term(predicate, (SELF, Hole(number))) for number in range(1, children + 1))
