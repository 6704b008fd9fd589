"""What the arguments in a user's rules stand for: objects, uses of a word, or plain values.

Objects and uses of a word are numbered arbitrarily, so no rule may depend on their numbers.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from clingo.ast import AST, ASTType, BinaryOperator, UnaryOperator

from pyshape.engine.user_rules.syntax import (
    MAX_INTEGER,
    Rule,
    descendants,
    is_simple,
    variables,
)
from pyshape.engine.user_rules.words import WORD_USES
from pyshape.errors import InputError
from pyshape.scene.domain import MAX_EVALUATED
from pyshape.scene.readable import Readables, Signature

MAX_COMBINATIONS = 1000
MAX_OBJECT_VARIABLES = 4

Positions = dict[Signature, set[int]]
Values = dict[tuple[Signature, int], set[str]]


class Arguments:
    """What is known of the built-in predicates' arguments, carried over to the helpers."""

    def __init__(self, rules: Sequence[Rule], readable: Readables) -> None:
        self._word_uses = readable.keys() & WORD_USES
        self._objects = _spread({name: entry.objects for name, entry in readable.items()}, rules)
        self._uses = _spread({name: entry.uses for name, entry in readable.items()}, rules)
        self._values = _possible_values(rules, readable)
        numbers = (int(v) for values in self._values.values() for v in values if v.isdigit())
        self._largest_value = max(
            [MAX_EVALUATED, *numbers]
        )  # a variable is one of these, or a count

    def objects(self, rule: Rule) -> set[str]:
        """The variables that stand for objects."""
        return _variables_at(self._objects, rule)

    def object_positions(self, signature: Signature) -> set[int]:
        return self._objects[signature]

    def check(self, rule: Rule) -> None:
        objects, uses = self.objects(rule), _variables_at(self._uses, rule)
        if len(objects) > MAX_OBJECT_VARIABLES:
            raise InputError(f"a rule can relate at most {MAX_OBJECT_VARIABLES} objects; split it")
        for misused in _used_as_numbers(rule, self._objects):
            raise InputError(f"{misused} stands for an object here, but objects are not numbers")
        for name in (*map(str, _used_as_numbers(rule, self._uses)), *sorted(objects & uses)):
            raise InputError(f"{name} stands for a use of a word here, which is not a number")
        self._require_one_use(rule)
        for node in descendants(rule.source):
            if node.ast_type == ASTType.BinaryOperation and self._reach(node) > MAX_INTEGER:
                raise InputError(f"{str(node)[:60]} could pass {MAX_INTEGER:,}, which is the limit")
        combinations = math.prod(map(len, _values_of_variables(rule, self._values).values()))
        if combinations > MAX_COMBINATIONS:
            raise InputError(
                f"the rule's variables have {combinations:,} combinations of values besides "
                f"objects; the limit is {MAX_COMBINATIONS:,}, so split it"
            )

    def _reach(self, term: AST) -> int:
        """How far from zero a term can be, up to just past the limit of clingo's integers."""
        if term.ast_type == ASTType.UnaryOperation:
            inner = self._reach(term.argument)
            return inner + 1 if term.operator_type == UnaryOperator.Negation else inner
        if term.ast_type != ASTType.BinaryOperation:
            return int(str(term)) if str(term).isdigit() else self._largest_value
        left, right = self._reach(term.left), self._reach(term.right)
        reach = {
            BinaryOperator.Multiplication: left * right,
            BinaryOperator.Power: left ** min(right, 32),
            BinaryOperator.Division: left,
            BinaryOperator.Modulo: left,
        }.get(BinaryOperator(term.operator_type), left + right)
        return min(reach, MAX_INTEGER + 1)

    def _require_one_use(self, rule: Rule) -> None:
        """Else a word's truth would depend on what else the caption says."""
        holders = [atom for atom in rule.body if atom.signature in self._word_uses]
        if rule.head:
            holders.append(rule.head)
        own = {atom.variable(i) for atom in holders for i in self._uses[atom.signature]} - {"_"}
        for atom in (atom for atom in rule.body if atom not in holders):
            if any(atom.variable(i) not in own for i in self._uses[atom.signature]):
                raise InputError(f"{atom.name} is about one use of a word, so pass its P on")


def _spread(built_in: dict[Signature, tuple[int, ...]], rules: Sequence[Rule]) -> Positions:
    positions = defaultdict(set, {name: set(places) for name, places in built_in.items()})
    known = 0
    while known != (known := sum(map(len, positions.values()))):
        for rule in rules:
            found = _variables_at(positions, rule)
            for atom in (atom for atom in rule.atoms() if atom.signature not in built_in):
                places = range(len(atom.arguments))
                positions[atom.signature] |= {i for i in places if atom.variable(i) in found}
    return positions


def _variables_at(positions: Positions, rule: Rule) -> set[str]:
    found = (atom.variable(i) for atom in rule.atoms() for i in positions[atom.signature])
    return {name for name in found if name and name != "_"}


def _used_as_numbers(rule: Rule, positions: Positions) -> Iterator[AST]:
    """The terms that would tell how the things at these positions are numbered."""
    opaque = _variables_at(positions, rule)
    for atom in rule.atoms():
        yield from (atom.arguments[i] for i in positions[atom.signature] if not atom.variable(i))
    for node in descendants(rule.source):
        if node.ast_type == ASTType.Comparison and variables(node) & opaque:
            yield from (t for t in (node.term, node.guards[0].term) if str(t) not in opaque)
        if node.ast_type in (ASTType.BodyAggregate, ASTType.Aggregate):
            guards = filter(None, (node.left_guard, node.right_guard))
            yield from (guard.term for guard in guards if variables(guard) & opaque)
        if node.ast_type == ASTType.BodyAggregate:
            # A count takes equal tuples once, so object 0 must not meet the number 0.
            for column in zip(*(element.terms for element in node.elements), strict=False):
                if any(variables(t) & opaque for t in column):
                    yield from (t for t in column if str(t) not in opaque)
        if node.ast_type == ASTType.BodyAggregateElement:
            yield from (t for t in node.terms if variables(t) & opaque and not is_simple(t))


def _possible_values(rules: Sequence[Rule], readable: Readables) -> Values:
    """The words and numbers that each argument can hold."""
    values: Values = defaultdict(set)
    for signature, entry in readable.items():
        for position, choice in entry.choices.items():
            values[signature, position] = set(choice.words)
    known = 0
    while known != (known := sum(map(len, values.values()))):
        for rule in rules:
            if head := rule.head:
                possible = _values_of_variables(rule, values)
                for i, argument in enumerate(map(str, head.arguments)):
                    new = possible.get(argument, set()) if head.variable(i) else {argument}
                    values[head.signature, i] |= new
    return values


def _values_of_variables(rule: Rule, values: Values) -> dict[str, set[str]]:
    possible: dict[str, set[str]] = defaultdict(set)
    for atom in rule.body:
        for i in range(len(atom.arguments)):
            if (name := atom.variable(i)) and name != "_" and values[atom.signature, i]:
                possible[name] |= values[atom.signature, i]
    return possible
