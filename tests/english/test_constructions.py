"""The examples in each construction's docstring use it, and state what the docstring says."""

import inspect

import pytest
from everyday_support import reading_of

from pyshape.english.everyday import grammar
from pyshape.english.everyday.chart import Parser

grammar.register_all()
MEANINGS = grammar.CLAUSES | grammar.MODIFIERS | grammar.SHOWN


def examples_of(meaning):
    """Each text with what it states. A line that is indented further goes on from the last."""
    found = {}
    for line in inspect.getdoc(meaning).splitlines():
        if line.startswith("> "):
            stated = found[line[2:].replace("\\n", "\n")] = []
        elif found and line.startswith(" "):
            stated[-1] += " " + line.strip()
        elif found and line:
            stated.append(line)
    return found


@pytest.mark.parametrize("name", MEANINGS)
def test_the_examples_of_a_construction(name, monkeypatch):
    parses, cheapest = [], Parser.cheapest

    def recorded(*arguments, **options):
        parses.append(cheapest(*arguments, **options))
        return parses[-1]

    monkeypatch.setattr(Parser, "cheapest", recorded)
    examples = examples_of(MEANINGS[name])
    assert examples
    for text, stated in examples.items():
        parses.clear()
        assert reading_of(text) == stated
        if name != "set_in_boxes":  # it is put together after parsing
            assert any(parse and parse.holds(name) for _, parse in parses), text
