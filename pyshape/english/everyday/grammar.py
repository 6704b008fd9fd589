"""The everyday grammar: the phrase structure of everyday.lark, and the constructions in it.

A construction is a function in constructions/. Its decorator gives its rule, in Lark's notation,
and the slot of the phrase structure that it fills. Its body gives its meaning, and its docstring
has examples, which the tests run: each comes after ">", and what it states follows it.
A question's examples are followed by their answers in examples/world.json.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from textwrap import dedent
from typing import Any, TypeVar

from pyshape.english.everyday.asked import Asked
from pyshape.english.everyday.constructions import MODULES, register_all
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.phrases import Phrase
from pyshape.files import RESOURCES
from pyshape.logic import Predicate, Sentence

Meaning = TypeVar("Meaning", bound=Callable[..., Any])

# By the name of the rule. A clause states something; a modifier says something of its host.
CLAUSES: dict[str, Callable[[Discourse, Phrase], None]] = {}
MODIFIERS: dict[str, Callable[[Discourse, Phrase, Thing | None], Said]] = {}
SHOWN: dict[str, Callable[[Discourse, Phrase, Predicate], list[Sentence]]] = {}
QUESTIONS: dict[str, Callable[[Discourse, Phrase], Asked]] = {}
STARTS: dict[str, Callable[[Discourse, Phrase], object]] = {}  # where a parse may begin

_RULES: list[str] = []
_SLOTS: dict[str, list[Callable[..., Any]]] = defaultdict(list)


def construction(slot: str, meanings: dict[str, Any], rules: str) -> Callable[[Meaning], Meaning]:
    """The first rule has the function's name. Any others are its parts."""

    def register(meaning: Meaning) -> Meaning:
        meanings[meaning.__name__] = meaning
        _RULES.append(dedent(rules))
        if slot:
            _SLOTS[slot].append(meaning)
        return meaning

    return register


whole_sentence = partial(construction, "_whole_sentence", CLAUSES)
clause = partial(construction, "_clause", CLAUSES)  # it can be denied, or be a condition
segment = partial(construction, "_segment", CLAUSES)  # it stands between pauses, and is no clause
shown = partial(construction, "_shown_instead", SHOWN)  # what "there are" has in place of things
verb = partial(construction, "_verb", MODIFIERS)
modifier = partial(construction, "_modifier", MODIFIERS)  # after a noun, or after "is"
adjective = partial(construction, "_made_adjective", MODIFIERS)
part = partial(construction, "", MODIFIERS)  # other rules name it
interrogative = partial(construction, "_interrogative", QUESTIONS)
whole_question = partial(construction, "", STARTS)


def grammar_text() -> str:
    register_all()
    structure = (RESOURCES / "grammar" / "everyday.lark").read_text(encoding="utf-8")
    slots = (
        f"{slot}: {' | '.join(each.__name__ for each in sorted(meanings, key=_precedence))}"
        for slot, meanings in _SLOTS.items()
    )
    return "\n".join([structure, *slots, *_RULES])


def _precedence(meaning: Callable[..., Any]) -> int:
    return MODULES.index(meaning.__module__.rpartition(".")[2])


def regrouped(meaning: Meaning) -> Meaning:
    """For a clause that has no rule, since it is put together from others after parsing."""
    return construction("", CLAUSES, "")(meaning)
