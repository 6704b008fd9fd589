"""Runs Lark's table and callbacks over lexemes, twice as fast as feeding it tokens."""

from collections.abc import Callable, Iterable
from typing import Any

from lark import Lark
from lark.parse_tree_builder import ExpandSingleChild
from lark.parsers.lalr_analysis import Shift

from pyshape.english.lexicon import Lexeme
from pyshape.english.routes import END

# How many values a rule takes, what it makes of them unless it only passes one on, and its name.
_Reduction = tuple[int, Callable[[list[Any]], Any] | None, str]

_LAST = Lexeme(END, None, 0, 0)


class Driver(dict[int, dict[str, Any]]):
    """For each state met so far and each symbol: the next state, or a reduction."""

    def __init__(self, parser: Lark, start: str) -> None:
        self._lark = parser.parse_interactive(start=start).parser_state.parse_conf
        self._reductions: dict[int, _Reduction] = {}

    def __missing__(self, state: int) -> dict[str, Any]:
        self[state] = moves = {
            str(symbol): target if action is Shift else self._reduction(target)
            for symbol, (action, target) in self._lark.states[state].items()
        }
        return moves

    def _reduction(self, rule: Any) -> _Reduction:
        if id(rule) not in self._reductions:  # a rule's own hash is slow
            size, build = len(rule.expansion), self._lark.callbacks[rule]
            passes_on = size == 1 and isinstance(build, ExpandSingleChild)
            self._reductions[id(rule)] = size, None if passes_on else build, str(rule.origin.name)
        return self._reductions[id(rule)]

    def built(self, lexemes: Iterable[Lexeme]) -> Any:
        """None where the lexemes do not fit the grammar."""
        moves, final = self[self._lark.start_state], self._lark.end_state
        below: list[dict[str, Any]] = []  # the moves of the state before each value
        values: list[Any] = []
        for lexeme in (*lexemes, _LAST):
            while type(move := moves.get(lexeme.terminal)) is tuple:
                size, build, name = move
                if not size:
                    below.append(moves)
                if build:
                    first = len(values) - size
                    values[first:] = [build(values[first:])]
                    del below[first + 1 :]
                if (state := below[-1][name]) == final and lexeme is _LAST:
                    return values[-1]
                moves = self[state]
            if move is None:
                break
            below.append(moves)
            values.append(lexeme)
            moves = self[move]
        return None
