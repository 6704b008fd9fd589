"""Captions and worlds as the facts that semantics.lp reads."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from clingo import Control, Symbol, SymbolType

from pyshape import logic
from pyshape.engine import grounding
from pyshape.engine.limits import require_room
from pyshape.engine.semantics import Semantics
from pyshape.engine.triples import triples_in_runs
from pyshape.logic.names import variable
from pyshape.logic.node import SELF
from pyshape.scene.domain import Bools, Measurement, Scene
from pyshape.scene.terms import Term, Variable, term
from pyshape.scene.vocabulary import Vocabulary

_IS_PREDICATE = term("predicate", SELF)
_FEW_OBJECTS = 30  # up to here, all triples cost less than finding those that matter


class Form(NamedTuple):
    """A node apart from its children. Nodes of one form share a circuit."""

    template: str  # its facts, with {0} for itself and {1}, {2}, ... for its children
    inputs: frozenset[str]  # the predicates of those facts
    sorts: tuple[bool, ...]  # for itself and each child, whether it is a predicate
    measures: bool
    construct: str


@lru_cache(maxsize=65_536)
def form_of(
    node: logic.Node, vocabulary: Vocabulary, names: tuple[str, ...] = (), domain: str = "slot"
) -> Form:
    """Each fact is stated for every way to fill its variables, and the names, from the domain."""
    sorts = tuple([isinstance(each, logic.Predicate) for each in (node, *node.children())])
    ranges = isinstance(node, logic.Predicate) and node.ranges()
    facts = (_IS_PREDICATE, *node.facts(vocabulary)) if ranges else tuple(node.facts(vocabulary))
    return _form(facts, sorts, _measures(node, vocabulary), node.construct(), names, domain)


def _measures(node: logic.Node, vocabulary: Vocabulary) -> bool:
    return node.measures or (type(node) is logic.Attribute and node.goes_by_looks(vocabulary))


@lru_cache(maxsize=4096)
def _form(
    facts: tuple[Term, ...],
    sorts: tuple[bool, ...],
    measures: bool,
    construct: str,
    names: tuple[str, ...],
    domain: str,
) -> Form:
    statements = []
    for fact in facts:
        variables: Iterable[Variable] = dict.fromkeys([*map(variable, names), *fact.variables()])
        body = ", ".join(term(domain, each).template for each in variables)
        statements.append(f"{fact.template} :- {body}." if body else f"{fact.template}.")
    inputs = frozenset(fact.name for fact in facts)
    return Form(" ".join(statements), inputs, sorts, measures, construct)


class CaptionFacts:
    """The facts of some captions. Equal parts share one number.

    Names range over `domain`. A search makes that its slots, since its objects are not yet facts.
    """

    def __init__(
        self, roots: Iterable[logic.Node], semantics: Semantics, domain: str = "object"
    ) -> None:
        self.semantics, self._domain = semantics, domain
        self.numbers: dict[logic.Node, int] = {}
        self.inputs: frozenset[str] = frozenset()
        self._lines: list[str] = []
        for index, root in enumerate(roots):
            self._lines.append(f"caption({index},{self._add(root)}).")
        self.text = "".join(f"{line}\n" for line in self._lines) + grounding.setting_facts(
            semantics
        )

    def _add(self, node: logic.Node) -> str:
        """The node's term, which has a variable for each of its free names."""
        names = tuple(sorted(node.free_names()))
        if node not in self.numbers:
            children = [self._add(child) for child in node.children()]
            self.numbers[node] = len(self.numbers) + 1
            form = form_of(node, self.semantics.vocabulary, names, self._domain)
            self._lines.append(form.template.format(self._add(node), *children))
            self.inputs |= form.inputs
        number = self.numbers[node]
        return term("node", number, *map(variable, names)).template if names else str(number)

    def dimensions(self) -> tuple[str, ...]:
        """What must be measured, in the order of the domain's measurements."""
        return self._dimensions

    @cached_property
    def _dimensions(self) -> tuple[str, ...]:
        needed = _needed_by(self.numbers, self.semantics)
        return tuple(name for name in self.semantics.measurements() if name in needed)

    def comparisons(self) -> list[Measurement]:
        """The measurements of objects, which leaves out those of the whole scene."""
        return [each for each in _measured(self.dimensions(), self.semantics) if each.arity]

    def arity(self) -> int:
        return arity_of(self.dimensions(), self.semantics)

    def with_world(self, world: Scene, fitting: "_Fitting | None" = None) -> str:
        assert self.semantics.of(world) is self.semantics, "use Semantics.of"
        require_room(self.numbers, self.arity(), world.size, self.semantics.vocabulary)
        triples = fitting.triples() if fitting else None
        facts = self.text + world_facts(self.dimensions(), world, self.semantics, triples)
        return facts + fitting.settled() if fitting else facts

    def ground(self, program: str, options: Sequence[str] = ()) -> Control:
        """A program that holds these facts, with the rules that they need."""
        return grounding.ground(program, self.semantics, self.inputs, options)

    def shown_in(self, world: Scene, rules: str = "") -> Sequence[Symbol]:
        """What semantics.lp, and any further rules, show of these captions in a world."""
        is_large = world.size > _FEW_OBJECTS and not self.semantics.vocabulary.rules.program
        fitting = _Fitting(self, world) if is_large and self.arity() == 3 else None
        program = self.with_world(world, fitting) + rules
        return grounding.shown(program, self.semantics, self.inputs)

    def objects_that(self, stance: str, world: Scene) -> list[int]:
        """Those that "agree", or that "disagree", with the first root, which is a predicate."""
        shown = self.shown_in(world, f"#show E : caption(0, P), {stance}(P, E).")
        return [atom.number for atom in shown if atom.type is SymbolType.Number]


class _Fitting:
    """Who may fit the predicates that triples are compared for. The rest need not be measured."""

    def __init__(self, facts: CaptionFacts, world: Scene) -> None:
        self._facts, self._world = facts, world
        self._nodes = {str(number): node for node, number in facts.numbers.items()}
        self._fits: dict[str, Bools] = {}

    def triples(self) -> Bools:
        """[object, object, object]: whether any rule can read their measurements."""
        facts, found = self._facts, np.zeros((self._world.size,) * 3, bool)
        for terms in grounding.derived("compared", 3, facts.text, facts.semantics, facts.inputs):
            found[np.ix_(*map(self._may_fit, terms))] = True
        return found

    def settled(self) -> str:
        """What is known by now. As facts, it spares the grounder the objects that do not fit."""
        return " ".join(
            atom
            for node, fits in self._fits.items()
            for atom in atoms(f"disagree({node},{{}}).", ~fits)
        )

    def _may_fit(self, term: str) -> Bools:
        if term not in self._fits:
            self._fits[term] = fits = np.ones(self._world.size, bool)
            if term in self._nodes:  # and not "any", or a node with a free name
                facts = CaptionFacts([self._nodes[term]], self._facts.semantics)
                fits[facts.objects_that("disagree", self._world)] = False
        return self._fits[term]


def _measured(dimensions: Iterable[str], semantics: Semantics) -> list[Measurement]:
    return [each for name in dimensions for each in semantics.measurements()[name]]


def arity_of(dimensions: Iterable[str], semantics: Semantics) -> int:
    """The most objects that any one measurement or user's rule relates."""
    arities = (measured.arity for measured in _measured(dimensions, semantics))
    return max(2, semantics.vocabulary.rules.arity, *arities)


def world_facts(
    dimensions: Sequence[str], world: Scene, semantics: Semantics, triples: Bools | None = None
) -> str:
    """The facts of a world along these dimensions, and of only these triples if any are given."""
    meter = semantics.domain.meter_of(world, semantics.vocabulary, semantics.margins)
    lines = []
    for measured in (*semantics.labels(), *_measured(dimensions, semantics)):
        holds = measured.holds(meter)[..., 0]
        if triples is not None and measured.arity == 3:
            lines.append(triples_in_runs(measured, holds & triples))
        else:
            lines.append(" ".join(atoms(f"{measured.atom.template}.", holds)))
    return "\n".join(filter(None, lines)) + "\n"


def dimensions_of(root: logic.Node, semantics: Semantics) -> set[str]:
    return _needed_by(root.walk(), semantics)


def _needed_by(nodes: Iterable[logic.Node], semantics: Semantics) -> set[str]:
    """Form by form, since captions are many and their forms are few."""
    found: set[str] = set()
    for node in nodes:
        if _measures(node, semantics.vocabulary):
            form = form_of(node, semantics.vocabulary)
            facts = form.template.format(*range(len(form.sorts)))
            found.update(grounding.needs(facts, semantics, form.inputs))
    return found


def atoms(template: str, holds: Bools) -> Iterator[str]:
    """The template filled in with each tuple of objects that it holds of."""
    if not holds.ndim:
        return iter([template.format()] if holds else [])
    return map(template.format, *(axis.tolist() for axis in np.nonzero(holds)))
