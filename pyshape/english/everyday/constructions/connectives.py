"""Sentences made of clauses: denials, conditions and alternatives."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.discourse import Discourse, conjunction
from pyshape.english.everyday.grammar import CLAUSES, clause, whole_sentence
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.nouns import (
    DEFINITE,
    conjuncts,
)
from pyshape.logic import Sentence


def _sides(discourse: Discourse, phrase: Phrase) -> list[Sentence]:
    """What each row of clauses states."""

    def read(clauses: Phrase) -> None:
        for each in clauses.all(*CLAUSES):
            read_clause(discourse, each)

    return [discourse.closed(partial(read, each)) for each in phrase.all("clauses")]


@clause("""
    denial: ("it is not true that" | "it is false that" | "it is not the case that") clauses
    clauses: _clause (AND _clause)*
""")
def denial(discourse: Discourse, phrase: Phrase) -> None:
    """In "it is not true that A and B", B may be denied or stated.

    > It is false that a circle is red.
    it is not the case that a circle is red
    """
    (whole,) = _sides(discourse, phrase)
    denied: Sentence = logic.Negation(whole)
    if phrase.all("clauses")[0].has("AND") and isinstance(whole, logic.Connective):
        first, *others = whole.clauses
        narrow = conjunction([logic.Negation(first), *others])
        denied = logic.Connective("readings", (denied, narrow))
    discourse.state(denied, phrase)


@whole_sentence("""
    alternatives: EITHER? clauses (COMMA? OR clauses)+
""")
def alternatives(discourse: Discourse, phrase: Phrase) -> None:
    """At least one of the clauses holds.

    > Either I see a cross, or a circle is red.
    there is a cross or a circle is red
    """
    first, *others = _sides(discourse, phrase)
    either: Sentence = logic.Connective("or", (first, *others))
    if phrase.all("clauses")[0].has("denial") and isinstance(first, logic.Negation):
        neither = logic.Negation(logic.Connective("or", (first.clause, *others)))
        either = logic.Connective("readings", (either, neither))
    discourse.state(either, phrase)


@whole_sentence("""
    conditional: IF clauses COMMA? "then"? clauses | clauses COMMA? IF clauses
""")
def conditional(discourse: Discourse, phrase: Phrase) -> None:
    """With "it" or "they", it is about each thing.

    > I see a cross if a circle is red.
    if a circle is red then there is a cross
    > If a shape is red, it is a square.
    no red shapes are not squares
    """
    first, second = _sides(discourse, phrase)
    is_condition_first = phrase.parts[0].kind == "IF"
    if any(
        part.kind in ("PRONOUN", "POSSESSIVE") and part.meaning in ("it", "they")
        for part in phrase.walk()
    ):
        stated = _of_each(first, second, is_condition_first, discourse)
    else:
        stated = logic.Conditional(*((first, second) if is_condition_first else (second, first)))
    discourse.state(stated, phrase)


def _of_each(
    first: Sentence, second: Sentence, is_condition_first: bool, discourse: Discourse
) -> Sentence:
    """ "If a shape is red, it is a square" is about each shape. No other such pronoun is read."""
    if not (isinstance(first, logic.Existential) and isinstance(second, logic.Existential)):
        raise Unreadable
    if isinstance(first.subject, DEFINITE) and second.subject == first.subject:
        return logic.Conditional(*((first, second) if is_condition_first else (second, first)))
    if {*conjuncts(second.subject)} != {*conjuncts(first.subject), *conjuncts(first.verb)}:
        raise Unreadable
    condition, consequence = (
        (first.verb, second.verb) if is_condition_first else (second.verb, first.verb)
    )
    return logic.Count(
        "exactly", 0, discourse.noun([first.subject, condition]), logic.Not(consequence)
    )
