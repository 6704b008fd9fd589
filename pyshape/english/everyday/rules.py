"""The everyday grammar as plain data. Lark reads its notation, and the result is kept on disk."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from pyshape.english.everyday.grammar import grammar_text
from pyshape.files.cache import keep, recall

# "any" or "all" with a list of patterns; "?", "*" or "+" with one; "words", "terminal" or "rule"
# with a string.
Pattern = tuple[str, Any]

_FORMAT = b"everyday rules 1\n"


class Rule(NamedTuple):
    cost: int
    ways: list[tuple[str, Pattern]]  # each with the kind of phrase that it gives


@cache
def rules() -> dict[str, Rule]:
    text = grammar_text()
    key = _FORMAT + text.encode()
    if (stored := recall(key)) is None:
        keep(key, stored := json.dumps(dict(_read(text))).encode())
    return {name: Rule(*rule) for name, rule in json.loads(stored).items()}


def symbols_of(*kinds: str) -> set[str]:
    """The "words" that the grammar quotes, or the names of each "terminal"."""
    return {word for kind, text in _leaves() if kind in kinds for word in text.split()}


@cache
def _leaves() -> list[Pattern]:
    pending, leaves = [way for rule in rules().values() for _, way in rule.ways], []
    while pending:
        kind, inner = pattern = pending.pop()
        if isinstance(inner, str):
            leaves.append(pattern)
        else:
            pending += inner if kind in ("any", "all") else [inner]
    return leaves


def _read(text: str) -> Iterator[tuple[str, Rule]]:
    from lark.load_grammar import load_grammar

    for name, _, tree, options in load_grammar(text, "everyday.lark", [], False)[0].rule_defs:
        ways = [
            (str(way.children[1].name), _pattern(way.children[0]))
            if way.data == "alias"
            else (str(name), _pattern(way))
            for way in tree.children
        ]
        yield str(name), Rule(-(options.priority or 0), ways)


def _pattern(tree: Any) -> Pattern:
    match tree.data, tree.children:
        case "expansions" | "expansion" as kind, parts:
            return "any" if kind == "expansions" else "all", list(map(_pattern, parts))
        case "expr", (item, operator):
            return str(operator), _pattern(item)
    (value,) = tree.children
    if hasattr(value, "children"):
        return "words", str(value.children[0]).strip('"')
    return "terminal" if value.is_term else "rule", str(value.name)
