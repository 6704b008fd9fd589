"""The heuristic of the local search: how far worlds are from their verdicts.

It is 0 just where the circuits give the verdict. Elsewhere it is a guess at the changes needed,
from what they say of the caption's parts, and no answer rests on it.
"""

from functools import cached_property, lru_cache

import numpy as np

from pyshape import logic
from pyshape.domains.shapes.batch import EMPTY, Batch, Bools, Floats, present
from pyshape.domains.shapes.geometry.boxes import homes, is_box
from pyshape.engine.semantics import TRUTH_VALUES
from pyshape.logic.node import SELF
from pyshape.scene.terms import term
from pyshape.search.shapes.query import WorldQuery

_NO_OBJECT = 9.0  # the shortfall of an empty slot
_NO_CONTAINER = term("no_container", SELF)


def shortfalls(query: WorldQuery, batch: Batch) -> Floats:
    guide = _Guide(query, batch)
    total = np.zeros(len(batch))
    for requirement, loose in zip(query.requirements, query.loosened, strict=True):
        each = [guide.sentence(loose.caption.root, TRUTH_VALUES[v]) for v in loose.verdicts]
        total += np.min(each[: len(requirement.verdicts)], axis=0) * np.all(each, axis=0)
    return total


class _Guide:
    """What is said of a box is guided by its contents, as a world of their own."""

    def __init__(self, query: WorldQuery, batch: Batch) -> None:
        self._query, self._batch, self._judge = query, batch, query.judge(batch)
        self._present, self._is_box = present(batch), is_box(batch)
        self._known: dict[logic.Node, Floats] = {}

    def sentence(self, node: logic.Node, truth: int) -> Floats:
        """[world]"""
        is_wrong = self._judge.truths(node) != truth
        return np.asarray(is_wrong * (0.1 + self._sentence(node, truth) if truth else 1.0))

    def _sentence(self, node: logic.Node, truth: int) -> Floats | float:
        match node:
            case logic.Negation(clause):
                return self.sentence(clause, -truth)
            case logic.Connective("and" | "or" as name, clauses):
                each = np.array([self.sentence(clause, truth) for clause in clauses])
                needs_all = (name == "and") == (truth == 1)
                return np.asarray(each.sum(axis=0) if needs_all else each.min(axis=0))
            case logic.Variety() if truth == 1 and node.feature in ("shape", "color"):
                return self._variety(node)
            case logic.Existential() if truth == 1:  # the commonest case, and quick without losses
                lacking = self.objects(node.subject) + self.objects(node.verb)
                return np.asarray(lacking.min(axis=1, initial=2 * _NO_OBJECT))
            case logic.Existential():
                return self._counted(logic.Count("at_least", 1, node.subject, node.verb), truth)
            case logic.Each() | logic.Ratio("at_least" | "exactly", 1, 1):
                return self._universal(node, truth)
            case logic.Count() | logic.Ratio():
                return self._counted(node, truth)
        return 1.0 + sum(map(self._best, node.children())) if truth == 1 else 1.0

    def _universal(self, node: logic.Each | logic.Ratio, truth: int) -> Floats:
        """What every exception lacks, or else the nearest one."""
        subject = self.objects(node.subject)
        if truth == -1:
            return np.asarray((subject + self._against(node.verb)).min(axis=1, initial=_NO_OBJECT))
        verb = self.objects(node.verb)
        lacking = np.minimum(verb, self._against(node.subject))
        lacking += (lacking > 0) * verb / 10  # a shape may have to stay, so progress must show
        return np.asarray(lacking.sum(axis=1) + self._best(node.subject) + self._miscount(node))

    def _counted(self, node: logic.Count | logic.Ratio, truth: int) -> Floats:
        """The cheapest way to any number of objects that gives the verdict."""
        subject = self.objects(node.subject)
        gains = np.sort(subject + self.objects(node.verb), axis=1)
        losses = np.sort(np.minimum(self._against(node.subject), self._against(node.verb)), axis=1)
        costs = np.pad(gains.cumsum(axis=1), ((0, 0), (1, 0)))  # [world, number]
        costs += np.pad(losses.cumsum(axis=1)[:, ::-1], ((0, 0), (0, 1)))
        if isinstance(node, logic.Count):
            wanted = np.full((len(costs), 1), node.number)
        else:
            subjects = np.maximum((subject == 0).sum(axis=1, keepdims=True), 1)
            wanted = subjects * node.numerator / node.denominator
        numbers = np.arange(costs.shape[1])
        fits = logic.COMPARISONS[node.comparator](numbers, wanted) == (truth == 1)
        # No number is two thirds of four, so the nearest must do.
        misfits = 1 + _NO_OBJECT * abs(numbers - wanted.round())
        misfits = np.where(fits.any(axis=1, keepdims=True), np.inf, misfits)
        least = (costs + np.where(fits, 0, misfits)).min(axis=1)
        return np.asarray(least + self._miscount(node) * (truth == 1))

    def _miscount(self, node: logic.Each | logic.Count | logic.Ratio) -> Floats | int:
        """How far the subjects are from their stated number, as in "the six circles"."""
        total = getattr(node, "total", None)
        return abs((self.objects(node.subject) == 0).sum(axis=1) - total) if total else 0

    def _variety(self, node: logic.Variety) -> Floats:
        """The labels that are missing, or the objects whose labels are too many."""
        labels = np.where(self.objects(node.subject) == 0, self._batch[node.feature], -1)
        kinds = np.arange(max(labels.max(initial=0), node.number) + 1)
        tallies = -np.sort(-(labels[:, :, None] == kinds).sum(axis=1), axis=1)
        numbers = np.arange(len(kinds) + 1)
        costs = [
            (tallies[:, :number] == 0).sum(axis=1) + tallies[:, number:].sum(axis=1)
            for number in numbers[logic.COMPARISONS[node.comparator](numbers, node.number)]
        ]
        return np.asarray(np.min(costs, axis=0) if costs else np.ones(len(labels)), float)

    def objects(self, node: logic.Node) -> Floats:
        """[world, object]: how far each is from agreeing."""
        if node not in self._known:
            lacking = np.where(self._can_never_be(node), _NO_OBJECT, self._objects(node))
            lacking = np.where(self._judge.agreement(node)[0], 0.0, lacking)
            self._known[node] = np.where(self._present, lacking, _NO_OBJECT)
        return self._known[node]

    def _objects(self, node: logic.Node) -> Floats | float:
        if (within := self._within(node, 1)) is not None:
            return within
        match node:
            case logic.AllOf():
                return sum(map(self.objects, node.children()), 0.0)
            case logic.Union(members):
                return np.asarray(np.min([self.objects(member) for member in members], axis=0))
            case logic.Not(predicate):
                return self._against(predicate)
            case logic.Unique(scope):
                own = self.objects(scope)
                return np.asarray(own + (own == 0).sum(axis=1, keepdims=True) - (own == 0))
            case logic.SuchThat(name, logic.Connective("and", clauses)):
                return sum((self.objects(logic.SuchThat(name, each)) for each in clauses), 0.0)
            case logic.SuchThat(name, body):
                return 1 + self.sentence(_unnamed(body, name), 1)[:, None]
            case logic.Selector() | logic.Ordinal() | logic.Middle() | logic.Plural():
                return 1 + self.objects(node.scope)
        return 1.0 + sum(self._best(child)[:, None] for child in node.children())

    def _best(self, node: logic.Node) -> Floats:
        if isinstance(node, logic.Sentence):
            return np.zeros(len(self._present))
        return np.asarray(self.objects(node).min(axis=1, initial=_NO_OBJECT))

    def _against(self, node: logic.Node) -> Floats:
        """[world, object]: how far each is from disagreeing."""
        lacking = self._within(node, -1)
        if isinstance(node, logic.AllOf) and node.children():
            lacking = np.min([self._against(part) for part in node.children()], axis=0)
        elif isinstance(node, logic.Union):
            lacking = np.sum([self._against(member) for member in node.members], axis=0)
        elif isinstance(node, logic.Not):
            lacking = self.objects(node.predicate)
        elif lacking is None:
            stays = node == logic.ANYTHING or logic.is_box_kind(node, self._query.vocabulary)
            lacking = np.where(self._is_box & stays, _NO_OBJECT, 1.0)
        return np.where(self._present & ~self._judge.agreement(node)[1], lacking, 0.0)

    def _can_never_be(self, node: logic.Node) -> Bools:
        """No change makes a box of an object, or an object of a box."""
        vocabulary = self._query.vocabulary
        if logic.is_box_kind(node, vocabulary):
            return ~self._is_box
        is_noun = isinstance(node, logic.AllOf) and _NO_CONTAINER in node.facts(vocabulary)
        return self._is_box & (is_noun or isinstance(node, logic.Attribute))

    @cached_property
    def _contents(self) -> "_Guide":
        """One world for each box, with nothing but that box and its objects."""
        rows, slots = np.nonzero(self._is_box)
        is_kept = homes(self._batch)[rows] == slots[:, None]
        is_kept[np.arange(len(rows)), slots] = True
        return _Guide(self._query, np.where(is_kept, self._batch[rows], EMPTY))

    def _within(self, node: logic.Node, truth: int) -> Floats | None:
        """[world, box], if the predicate says something of a box's contents."""
        if (said := _said_of_contents(node)) is None or not self._is_box.any():
            return None
        lacking, found = (
            self._contents.sentence(said, truth),
            np.full(self._batch.shape, _NO_OBJECT),
        )
        found[self._is_box] = lacking / (1 + lacking / _NO_OBJECT)  # any box beats an empty slot
        return found


@lru_cache(maxsize=1024)
def _said_of_contents(node: logic.Node) -> logic.Node | None:
    """The sentence that a box's contents must make true, for the box to agree."""
    match node:
        case logic.Relation("containing", reference):
            return logic.Existential(reference)
        case logic.QuantifiedRelation("containing", logic.Count(comparator, number, subject)):
            return logic.Count(comparator, number, subject)
        case logic.SuchThat(name, body) if (
            logic.Relation("inside", logic.Name(name)) in body.walk()
        ):
            return _unnamed(body, name, logic.Property("box"))
    return None


@lru_cache(maxsize=1024)
def _unnamed(node: logic.Node, name: str, other: logic.Node = logic.ANYTHING) -> logic.Node:
    """With any object, or any of some kind, in place of the one that has the name."""
    if node == logic.Name(name):
        return other
    return (
        node.mapped(lambda child: _unnamed(child, name, other))
        if name in node.free_names()
        else node
    )
