"""How many objects a search must allow where the user has set no bound."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from pyshape import logic
from pyshape.errors import GaveUp, Impossible
from pyshape.scene.domain import MAX_OBJECTS
from pyshape.search.query import Query, Requirement

T = TypeVar("T")
Q = TypeVar("Q", bound=Query)

USUAL_BOUND = 10
_STEPS = (12, 15, 20, 40, 100, MAX_OBJECTS)  # small worlds are far quicker to search
_ROOMY = 12  # a conflict that stays with this many objects is not blamed on their number
# Two objects may each need a reference of their own: two boxes cannot contain one circle.
_UNSHARED = frozenset(
    {"containing", "stacked_on", "same_color", "same_shape", "same_size", "level", "in_column"}
)
# One set of references serves any number of objects, even where they are counted.
_SHARED = frozenset(
    {"left", "right", "above", "below", "smaller", "bigger", "darker", "lighter", "besides"}
)


class _Need(NamedTuple):
    """The objects that a part of a caption may call for, to be true or to be false."""

    shared: int = 0  # once, however many objects it is said of
    each: int = 0  # again for each object that it is said of

    @property
    def total(self) -> int:
        return self.shared * (1 + self.each)


def objects_needed(query: Query, requirements: Iterable[Requirement] | None = None) -> int:
    """A generous estimate of the smallest world that could meet the requirements, by default
    all of the query's. Counts add up, and what is said of each object and ratios multiply."""
    roots = [each.caption.root for each in requirements or query.requirements]
    shared, each = _need_of_sentences(roots)
    shared += query.given_count + _counted_by_rules(query)
    return _Need(shared, each).total * _proportions(roots)


def roomy_count(query: Query) -> int:
    """Enough objects for the query, whatever its own bound."""
    return max(_ROOMY, query.most, objects_needed(query))


def needed_beyond(query: Query, proof: Impossible) -> int | None:
    """How many objects the requirements in conflict may need, if that is more than was allowed."""
    needed = objects_needed(query, [r for r in query.requirements if str(r) in proof.conflict])
    return needed if needed > query.most else None


def widening(query: Q, search: Callable[[Q], Iterator[T]]) -> Iterator[T]:
    """What the search finds with the query's numbers of objects and, once it ends or rules those
    out, with others. It is Impossible only if the conflict has had all the objects it needs."""
    while True:
        try:
            yield from search(query)
            needed: int | None = objects_needed(query)
        except Impossible as proof:
            needed = needed_beyond(query, proof)
            if not needed and not query.fewest:
                raise without_bound(query, proof) from None
        most = query.most
        if needed:
            step = next((step for step in _STEPS if step > most), MAX_OBJECTS)
            sizes = range(min(max(step, query.given_count), needed), most, -1)
            if not (most := next(filter(query.fits, sizes), 0)):
                raise too_many(query, needed)
        query = replace(query, fewest=0, most=most)


def without_bound(query: Query, proof: Impossible) -> Impossible:
    """The user did not set the number of objects, so it goes in the heading."""
    if (bound := query.restrictions()["objects"]) not in proof.conflict:
        return proof
    causes = [cause for cause in proof.conflict if cause != bound]
    return Impossible(f"no world of up to {query.most} objects meets all of these:", causes)


def too_many(query: Query, needed: int) -> GaveUp:
    return GaveUp(f"the captions may need {needed:,} objects; gave up at {query.most}")


def _sum(needs: Iterable[_Need]) -> _Need:
    return _Need(*map(sum, zip(*needs, strict=True)))


def _need_of_sentences(sentences: Iterable[logic.Node]) -> _Need:
    """Statements about the same objects need only as many as the largest of them."""
    largest: dict[tuple[logic.Node, ...], int] = {}
    pending = list(sentences)
    while pending:
        sentence = pending.pop()
        parts = tuple(sentence.children())
        if isinstance(sentence, logic.Compound):
            pending += parts
        elif parts:
            largest[parts] = max(largest.get(parts, 0), _subjects(sentence))
    return _sum(_sum([_Need(count), *map(_need, parts)]) for parts, count in largest.items())


def _subjects(statement: logic.Node) -> int:
    """How many objects it counts, with one more where it could fail by there being too many."""
    if isinstance(statement.children()[0], logic.Name):
        return 0
    if isinstance(statement, logic.Arrangement):
        cells = (statement.rows or 2) * (statement.columns or 2) * (statement.name == "grid")
        return max(statement.number or 0, cells, 3) + (statement.reference is not None)
    is_share = getattr(statement, "denominator", 1) > 1  # "more than 90%", but not all, needs 11
    total = getattr(statement, "total", None) or 0
    return max(getattr(statement, "number", 0), total, is_share) + 1


def _need(node: logic.Node) -> _Need:
    """The other objects that one object needs to agree with a predicate, or to disagree."""
    below = _sum(map(_need, node.children())) if isinstance(node, logic.Predicate) else _Need()
    match node:
        case logic.SuchThat(_, body):
            return _Need(each=_need_of_sentences([body]).total)
        case logic.QuantifiedRelation(name, quantifier):
            references = _Need(_subjects(quantifier) + below.shared, below.each)
            return references if name in _SHARED else _Need(each=references.total)
        case logic.Relation(name, reference):
            references = _Need(reference.ranges() + below.shared, below.each)
            return _Need(each=references.total) if name in _UNSHARED else references
        case logic.Property("tower"):
            return _Need(each=1)
        case logic.DoubleRelation() | logic.Proximity() | logic.Middle():
            others = 2
        case logic.Selector():
            others = len(node.children())
        case logic.Ordinal(rank):
            others = rank
        case logic.Plural(_, number):
            others = number or 1
        case logic.Unique() | logic.InGroup() | logic.Property("clustered"):
            others = 1
        case _:
            others = 0
    return _Need(below.shared + others, below.each)


def _proportions(roots: list[logic.Node]) -> int:
    """By how much ratios and comparisons of number can multiply any count."""
    factors: dict[frozenset[logic.Node], int] = {}
    differences: set[frozenset[logic.Node]] = set()
    for node in (node for root in roots for node in root.walk()):
        match node.quantifier if isinstance(node, logic.QuantifiedRelation) else node:
            case logic.Ratio(_, _, denominator, subject):
                kinds, factor = frozenset([subject]), denominator
            case logic.Multiple(_, numerator, denominator, subject, other):
                kinds, factor = frozenset([subject, other]), numerator + denominator
            case logic.Difference(_, _, _, subject, other):
                differences.add(frozenset([subject, other]))
                continue
            case _:
                continue
        factors[kinds] = math.lcm(factors.get(kinds, 1), factor)
    return math.prod(factors.values()) * (1 + len(differences))


def _counted_by_rules(query: Query) -> int:
    """The largest number with which a rule of the user's compares a count."""
    counting = (line for line in query.vocabulary.rules.program.splitlines() if "#count" in line)
    return max((int(n) for line in counting for n in re.findall(r"\b\d+\b", line)), default=0)
