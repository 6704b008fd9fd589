"""Conditions: "if", "only if", "if and only if" and "unless"."""

from pyshape import logic
from pyshape.english.everyday.amounts import NONE, Unreadable
from pyshape.english.everyday.constructions.connectives import closed_sides
from pyshape.english.everyday.determiners import excludes_others
from pyshape.english.everyday.discourse import Discourse
from pyshape.english.everyday.grammar import whole_sentence
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.noun_phrases import read_phrase
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.rephrasing import phrase_of, pronoun
from pyshape.logic import Predicate, Sentence

_BACK = ("it", "they")


@whole_sentence("""
    conditional.-2: CONDITION clauses COMMA? "then"? clauses | clauses COMMA? CONDITION clauses
""")
def conditional(discourse: Discourse, phrase: Phrase) -> None:
    """One whole statement depends on another.

    > I see a cross if a circle is red.
    if a circle is red then there is a cross
    > Unless the circle is red, I see a cross.
    if (it is not the case that the circle is red) then there is a cross
    """
    if any(p.kind in ("PRONOUN", "POSSESSIVE") and p.meaning in _BACK for p in phrase.walk()):
        raise Unreadable  # it may be about each thing, in a form that is not read
    if phrase.parts[0].has("denial"):
        raise Unreadable  # it may deny the whole
    sides = closed_sides(discourse, phrase)
    condition, main = sides if phrase.parts[0].kind == "CONDITION" else sides[::-1]
    discourse.state(_depending(main, phrase.meanings("CONDITION")[0], condition), phrase)


@whole_sentence("""
    conditional_of_each: main_clause COMMA? CONDITION of_it
        | CONDITION of_it COMMA? "then"? main_clause
        | CONDITION main_clause COMMA? "then"? of_it
        | of_it COMMA? CONDITION main_clause
        | CONDITION anything_clause COMMA? "then"? of_it
    main_clause: alone predicate | "there" BE alone
    anything_clause.-2: "it" predicate -> main_clause
    of_it: ("it" | "they") ("must" | "will" | "has to" | "have to")? predicate
""")
def conditional_of_each(discourse: Discourse, phrase: Phrase) -> None:
    """With "it" or "they", the condition is about each thing of a kind, or about the one thing.

    > If a shape is red, it is a square.
    no red shapes are not squares
    > A shape is blue only if it is a cross.
    no blue shapes are not crosses
    > No shape is gray unless it's a circle.
    no shapes that are not circles are gray
    """
    (named,), (back,), (joint,) = map(phrase.all, ("main_clause", "of_it", "CONDITION"))
    subject = named.first("subjects") or phrase_of(
        "subjects", pronoun("it" if discourse.things else "something", named)
    )
    with discourse.describing():
        (thing, *more), own = read_phrase(discourse, subject.parts[0], Setting())
        said = [read_modifiers(discourse, each.all("predicate"), thing) for each in (named, back)]
    if more or any(each.afterwards or each.selector for each in (own, *said)):
        raise Unreadable
    is_existence = not named.has("predicate") and named.start == joint.end  # "if there is a cross"
    if not (said[1].parts and (said[0].parts or is_existence)) or excludes_others(thing.phrase):
        raise Unreadable
    verbs = [discourse.verb(each.parts) for each in said]
    is_back_condition = back.start == joint.end
    main, condition = verbs if is_back_condition else verbs[::-1]
    if thing.definite or thing.is_stated:
        whole, on = (
            logic.Existential(discourse.reference(thing), verb) for verb in (main, condition)
        )
        discourse.state(_depending(whole, joint.meaning, on), phrase)
        return
    amount = thing.amount
    if amount.is_none and is_back_condition and joint.meaning in ("if", "unless"):
        main = logic.Not(main)
    elif amount.bounds and not (amount.is_all and is_back_condition):
        raise Unreadable
    counterexamples = {
        "if": [(condition, _opposite(main))],
        "only_if": [(main, _opposite(condition))],
        "iff": [(condition, _opposite(main)), (main, _opposite(condition))],
        "unless": [(_opposite(condition), _opposite(main))],
    }
    for first, second in counterexamples[joint.meaning]:
        kind = discourse.noun([discourse.description(thing), first])
        discourse.state_all(NONE.statements(kind, second), phrase)


def _opposite(said: Predicate) -> Predicate:
    return said.predicate if isinstance(said, logic.Not) else logic.Not(said)


def _depending(main: Sentence, how: str, condition: Sentence) -> Sentence:
    if how == "iff":
        return logic.Connective("iff", (main, condition))
    if how == "only_if":
        return logic.Conditional(main, condition)
    return logic.Conditional(logic.Negation(condition) if how == "unless" else condition, main)
