"""Reads a user's .lp file into plain rules, and refuses everything else."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from clingo import Control, MessageCode, SymbolType, ast
from clingo.ast import AST, ASTType

from pyshape.errors import InputError

MAX_CHARACTERS = 50_000
MAX_ALTERNATIVES = 1000
UNDETERMINED = "would leave a verdict undetermined"

Signature = tuple[str, int]

_IGNORED = (ASTType.Comment, ASTType.Defined, ASTType.ShowSignature, ASTType.ShowTerm)


@dataclass(frozen=True)
class Atom:
    name: str
    arguments: tuple[AST, ...]
    monotone: bool  # neither negated nor counted, so that a rule may recurse through it

    @property
    def signature(self) -> Signature:
        return self.name, len(self.arguments)

    def variable(self, position: int) -> str | None:
        argument = self.arguments[position]
        return argument.name if argument.ast_type == ASTType.Variable else None

    def word(self, position: int) -> str | None:
        """The constant or string at that position."""
        argument = self.arguments[position]
        if argument.ast_type != ASTType.SymbolicTerm or argument.symbol.type == SymbolType.Number:
            return None
        return str(argument).strip('"')


@dataclass(frozen=True)
class Rule:
    place: str
    source: AST
    head: Atom | None  # None for a constraint
    body: tuple[Atom, ...]

    def atoms(self) -> tuple[Atom, ...]:
        return (self.head, *self.body) if self.head else self.body


def descendants(node: AST) -> Iterator[AST]:
    yield node
    for key in node.child_keys:
        value = getattr(node, key)
        for child in [value] if isinstance(value, AST) else value or ():
            yield from descendants(child)


def variables(node: AST) -> set[str]:
    return {n.name for n in descendants(node) if n.ast_type == ASTType.Variable} - {"_"}


def read_rules(name: str, text: str) -> list[Rule]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{name}: a rule file may have at most {MAX_CHARACTERS:,} characters")
    # Checked on the text, because parsing an #include already reads the file that it names.
    if found := re.search(r"#(script|include)", text):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(f"{name}:{line}: {found[0]} is not allowed; a rule file holds only rules")
    _require_ascii_code(text, name)
    statements: list[AST] = []
    messages: list[str] = []

    def record(_code: MessageCode, message: str) -> None:
        messages.append(message.strip().replace("<string>", name))

    try:
        ast.parse_string(text, statements.append, logger=record)
    except RuntimeError:
        raise InputError("\n".join(messages[:3])) from None
    rules = []
    for statement in statements:
        place = f"{name}:{statement.location.begin.line}"
        if statement.ast_type in _IGNORED or str(statement) == "#program base.":
            continue
        if statement.ast_type != ASTType.Rule:
            raise InputError(f"{place}: only rules are allowed, not {str(statement)[:40]!r}")
        try:
            rules += [_rule(place, plain) for plain in _unpooled(statement)]
        except InputError as error:
            raise error.at(place) from None
        except RecursionError:
            raise InputError(f"{place}: the rule is nested too deeply") from None
    return rules


def _unpooled(rule: AST) -> list[AST]:
    """A rule for each choice among alternatives such as (red; blue)."""
    pools = (node for node in descendants(rule) if node.ast_type == ASTType.Pool)
    if math.prod(len(pool.arguments) for pool in pools) > MAX_ALTERNATIVES:
        raise InputError(f"a rule may have at most {MAX_ALTERNATIVES:,} alternatives")
    return rule.unpool()


def _require_ascii_code(text: str, name: str) -> None:
    """clingo reports such a character byte by byte, which its Python side cannot decode."""
    for found in re.finditer(r'%\*.*?\*%|%[^\n]*|"(?:[^"\\\n]|\\.)*"|([^\x00-\x7f])', text, re.S):
        if found[1]:
            line = text.count("\n", 0, found.start()) + 1
            raise InputError(f"{name}:{line}: {found[1]!r} can only stand in a string or comment")


def _rule(place: str, source: AST) -> Rule:
    head = source.head
    if head.ast_type != ASTType.Literal or head.sign != ast.Sign.NoSign:
        raise InputError(f"a choice or disjunction {UNDETERMINED}; derive one atom in each rule")
    body = []
    for literal in source.body:
        plain = literal.ast_type == ASTType.Literal and literal.sign == ast.Sign.NoSign
        for node in descendants(literal):
            if node.ast_type == ASTType.SymbolicAtom:
                body.append(_atom(node, monotone=plain and node == literal.atom))
    _require_no_new_values(source)
    if str(head) == "#false":
        return Rule(place, source, None, tuple(body))
    if head.atom.ast_type != ASTType.SymbolicAtom:
        raise InputError("a rule's head must be an atom, or empty for a constraint")
    return Rule(place, source, _atom(head.atom, monotone=True), tuple(body))


class _WithoutComparisons(ast.Transformer):
    """Puts a literal that binds nothing in the place of each comparison."""

    def visit_Literal(self, node: AST) -> AST:
        if node.atom.ast_type != ASTType.Comparison:
            return node.update(**self.visit_children(node))
        names = [ast.Variable(node.location, name) for name in sorted(variables(node))]
        atom = ast.SymbolicAtom(ast.Function(node.location, "compared", names, False))
        return node.update(sign=ast.Sign.Negation, atom=atom)


def require_safe(rule: Rule) -> None:
    """Stricter than clingo, for which "0 < X, X < 1000000000" gives X its values."""
    messages: list[str] = []
    control = Control(logger=lambda _code, message: messages.append(message))
    try:
        control.add(f"{rule.source} {_WithoutComparisons()(rule.source)}")
        control.ground([])
    except RuntimeError:
        unsafe = re.findall(r"'(\w+)' is unsafe", "".join(messages)) or ["a variable"]
        raise InputError(
            f"{unsafe[0]} is unsafe: it must also occur in a positive atom, such as object(E)"
        ) from None


def _atom(node: AST, monotone: bool) -> Atom:
    function = node.symbol
    if function.ast_type != ASTType.Function or not all(map(is_simple, function.arguments)):
        raise InputError(f"in {node}, each argument must be a variable, a word or a number")
    return Atom(function.name, tuple(function.arguments), monotone)


def is_simple(term: AST) -> bool:
    return term.ast_type in (ASTType.Variable, ASTType.SymbolicTerm)


def _require_no_new_values(source: AST) -> None:
    """Grounding cannot be interrupted. It ends for sure if no rule can make up a value."""
    computed: set[str] = set()
    for node in descendants(source):
        kind = node.ast_type
        if kind in (ASTType.TheoryAtom, ASTType.Interval) or getattr(node, "external", False):
            raise InputError(f"{node} is not allowed: rules cannot call scripts or make up values")
        if kind == ASTType.BodyAggregate and node.function != ast.AggregateFunction.Count:
            raise InputError("of the aggregates, only #count is allowed")
        if kind in (ASTType.BodyAggregate, ASTType.Aggregate):
            for guard in filter(None, (node.left_guard, node.right_guard)):
                if guard.comparison == ast.ComparisonOperator.Equal:
                    computed |= variables(guard)
        if kind == ASTType.Comparison and len(node.guards) > 1:
            raise InputError(f"write {node} as separate comparisons")
    if passed_on := computed & variables(source.head):
        raise InputError(
            f"the count {min(passed_on)} can be compared, but not put in a rule's head"
        )
