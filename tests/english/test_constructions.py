"""The examples in each construction's docstring use it, and state what the docstring says."""

import inspect

import pytest
from everyday_support import reading_of
from support import ROOT

import pyshape
from pyshape.asking.reading import read_question
from pyshape.domains.shapes.words import BUILT_IN
from pyshape.english import parse_phrase
from pyshape.english.everyday import grammar
from pyshape.english.everyday.chart import Parser
from pyshape.search.composing.only import for_drawing

grammar.register_all()
MEANINGS = grammar.CLAUSES | grammar.MODIFIERS | grammar.SHOWN
QUESTIONS = grammar.QUESTIONS | grammar.STARTS
(WORLD,) = pyshape.load_worlds(ROOT / "examples/world.json")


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


@pytest.fixture
def parses(monkeypatch):
    found, cheapest = [], Parser.cheapest

    def recorded(*arguments, **options):
        found.append(cheapest(*arguments, **options))
        return found[-1]

    monkeypatch.setattr(Parser, "cheapest", recorded)
    return found


@pytest.mark.parametrize("name", MEANINGS)
def test_the_examples_of_a_construction(name, parses):
    examples = examples_of(MEANINGS[name])
    assert examples
    for text, stated in examples.items():
        parses.clear()
        is_phrase = name == "referring"
        words = for_drawing(BUILT_IN) if name == "end_towards" else BUILT_IN
        found = [str(parse_phrase(text, words))] if is_phrase else reading_of(text, words)
        assert found == stated
        if name != "set_in_boxes":  # it is put together after parsing
            assert any(parse and parse.holds(name) for _, parse in parses), text


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_examples_of_a_question(name, parses):
    examples = examples_of(QUESTIONS[name])
    assert examples
    for text, (answer,) in examples.items():
        parses.clear()
        read_question.cache_clear()
        assert str(pyshape.ask(text, WORLD)) == answer, text
        assert parses[-1][1].holds(name), text
