"""Sentences made of clauses: denials and alternatives."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.discourse import Discourse, conjunction
from pyshape.english.everyday.grammar import CLAUSES, clause, whole_sentence
from pyshape.english.everyday.phrases import Phrase
from pyshape.logic import Sentence


def closed_sides(discourse: Discourse, phrase: Phrase) -> list[Sentence]:
    """What each row of clauses states."""

    def read(clauses: Phrase) -> None:
        for each in clauses.all(*CLAUSES):
            read_clause(discourse, each)

    return [discourse.closed(partial(read, each)) for each in phrase.all("clauses")]


@clause("""
    denial: DENYING "that"? clauses | ("false" | "wrong" | "not true") ":" clauses
        | THE ("claim" | "statement" | "idea") "that" clauses BE _untrue
    _untrue: "false" | "wrong" | "untrue" | "incorrect" | "not true"
    clauses: _clause (and_also _clause)*
    and_also.-10: AND
""")
def denial(discourse: Discourse, phrase: Phrase) -> None:
    """In "it is not true that A and B", B may be denied or stated.

    > I don't think a circle is red.
    it is not the case that a circle is red
    """
    later = [each for each in discourse.pieces if each.start >= phrase.end]
    joint = discourse.quote(Phrase("pause", phrase.end, later[0].start)) if later else ", but"
    compares_any = any(each.holds("ANY") for each in phrase.walk() if each.kind == "objects")
    is_of_one = discourse.quote(phrase.all("clauses")[0]).lower().startswith("one of ")  # or more?
    if joint.lower().split() != [",", "but"] or compares_any or is_of_one:
        raise Unreadable  # it is not clear how far the denial reaches
    (whole,) = closed_sides(discourse, phrase)
    denied: Sentence = logic.Negation(whole)
    if phrase.all("clauses")[0].has("and_also") and isinstance(whole, logic.Connective):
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
    first, *others = closed_sides(discourse, phrase)
    either: Sentence = logic.Connective("or", (first, *others))
    if phrase.all("clauses")[0].has("denial") and isinstance(first, logic.Negation):
        neither = logic.Negation(logic.Connective("or", (first.clause, *others)))
        either = logic.Connective("readings", (either, neither))
    discourse.state(either, phrase)
