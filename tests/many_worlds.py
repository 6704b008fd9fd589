"""The facts path for many worlds in one clingo program, which is far quicker than one each.

Every atom of semantics.lp and of the facts gets the number of its world as a first argument.
"""

import re
from functools import cache

import clingo
from clingo import ast
from support import ROOT, VALUES

import pyshape

# pyshape.facts grounds a caption to learn what to measure. A fixed caption that asks for
# everything is grounded only once.
_PAIRS = (
    "a shape left of a shape above a shape bigger than a shape darker than a shape behind a shape"
)
_TRIPLES = _PAIRS + " that is closer to a shape than a shape"


class _InWorld(ast.Transformer):
    def visit_SymbolicAtom(self, atom):
        return atom.update(symbol=self.numbered(atom.symbol))

    def numbered(self, term):
        if term.ast_type == ast.ASTType.Pool:
            return term.update(arguments=[self.numbered(each) for each in term.arguments])
        return term.update(arguments=[ast.Variable(term.location, "World"), *term.arguments])


@cache
def _rules():
    statements = []
    ast.parse_files([str(ROOT / "semantics.lp")], statements.append)
    rules = ["#show verdict/3."]
    for statement in statements:
        if statement.ast_type == ast.ASTType.Rule:
            head, _, body = str(_InWorld()(statement)).removesuffix(".").partition(" :- ")
            rules.append(f"{head} :- world(World){body and '; '}{body}.")
    return "\n".join(rules)


@cache
def _probe(text):
    return pyshape.parse(text), pyshape.facts(text)


def _facts(number, captions, world):
    distances = re.search("close|farthe", " ".join(map(str, captions)))
    probe, its_facts = _probe(_TRIPLES if distances else _PAIRS)
    measured = pyshape.facts(probe, world).removeprefix(its_facts)
    return f"world({number})." + (pyshape.facts(captions) + measured).replace("(", f"({number},")


def by_facts_together(groups, at_once=100):
    """For each (captions, world), the list of +1, 0 or -1 for its captions."""
    found = [[None] * len(captions) for captions, _ in groups]
    for start in range(0, len(groups), at_once):
        control = clingo.Control(["--warn=no-atom-undefined"])
        control.add(_rules())
        for number, group in enumerate(groups[start : start + at_once], start):
            control.add(_facts(number, *group))
        control.ground([("base", [])])
        with control.solve(yield_=True) as models:
            for atom in models.model().symbols(shown=True):
                number, caption, verdict = atom.arguments
                found[number.number][caption.number] = VALUES[verdict.name]
    return found
