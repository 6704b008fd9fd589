"""Questions that ask for a number."""

from typing import Any

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.asked import BLANK, Asked
from pyshape.english.everyday.constructions.comparisons import sharing
from pyshape.english.everyday.constructions.frequency_questions import how_often
from pyshape.english.everyday.constructions.value_questions import attribute_in
from pyshape.english.everyday.discourse import Discourse, conjunction
from pyshape.english.everyday.grammar import interrogative
from pyshape.english.everyday.holes import kinds_in, said_in, sought
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.nouns import conjuncts

_MOST_OPTIONS = 10  # where each number is tried as an answer


@interrogative("""
    how_many_values: _how_many _values_counted (_seen _among? | _among | _whose | predicate)?
        | _how_many _values_counted "of" kind_sought predicate
    _values_counted: _distinct? FEATURE | _distinct KIND | _distinct? kinds
    _distinct: "different" | "distinct" | "unique"
    kinds: "kinds" | "types" | "sorts"
    _whose: DO phrase (HAVE | "come in") | BE phrase _made? | held_by
""")
def how_many_values(discourse: Discourse, phrase: Phrase) -> Asked:
    """How many values of an attribute some things have between them.

    > How many different shapes are there?
    3
    > How many colors do the circles have?
    2
    """
    attribute = _counted_attribute(discourse, phrase)
    kind = discourse.noun(sought(discourse, phrase))
    return Asked("count", logic.Variety("exactly", BLANK, attribute, kind))


@interrogative("""
    how_many_had: _how_many _values_counted (BE "there" THAT)? (_had_by so_many | _occurs _so_often)
        | _how_many _values_counted (BE "there" THAT)? BE? repeats
""")
def how_many_had(discourse: Discourse, phrase: Phrase) -> Asked:
    """How many values so many things have each.

    > How many colors appear only once?
    4
    > How many different shapes are repeated?
    1
    """
    attribute = _counted_attribute(discourse, phrase)
    counted = phrase.first("so_many") or phrase
    among, name = discourse.noun(sought(discourse, counted)), logic.NAMES[-1]
    alike = sharing(discourse, attribute, name)
    is_so_common = conjunction(how_often(phrase).statements(among, alike))
    kind = discourse.noun([among, logic.SuchThat(name, is_so_common)])
    return Asked("count", logic.Variety("exactly", BLANK, attribute, kind))


def _counted_attribute(discourse: Discourse, phrase: Phrase) -> str:
    nouns = discourse.vocabulary.noun_attribute
    if attribute := nouns if phrase.has("kinds") else attribute_in(discourse, phrase):
        return attribute
    raise Unreadable


@interrogative("""
    sum_of_counts: _result? _operand (plus | minus) _operand _equal_to?
        | _result ("if" | "when") VIEWER _operation | ("if" VIEWER)? _operation COMMA? _result
    _operation: add _operand ("to" | AND) _operand | subtract _operand "from" _operand
        | "take" _operand AND (add | minus) _operand
    _operand: (THE? _number "of" | "all" THE?)? phrase
    _result: "what" (_is THE? ("sum of" | "total of")? | "number"? DO VIEWER "get")
    _equal_to: ("equals" | "=") "what"? | BE "what"
    plus: "plus" | "added to"
    add: "add" "up"? -> plus
    minus: "minus" | "subtract"
    subtract: "subtract"
""")
def sum_of_counts(discourse: Discourse, phrase: Phrase) -> Asked:
    """A sum has an answer where no thing is counted twice, and a difference where it is no debt.

    > What is the number of circles minus the number of squares?
    1
    > What do you get if you add the circles and the triangles?
    3
    """
    first, second = kinds_in(discourse, phrase.all("phrase"))
    if phrase.has("plus"):
        are_apart = logic.Count("exactly", 0, first, second)
        either = discourse.noun([any_of([first, second])])
        return Asked("count", logic.Count("exactly", BLANK, either), premise=are_apart)
    more, fewer = (second, first) if phrase.has("subtract") else (first, second)
    return Asked("count", logic.Difference("exactly", BLANK, "more", more, fewer))


@interrogative("""
    difference_of_counts: "what" _is "the difference between" _number_of_some AND _number_of_some
    _number_of_some: THE _number "of" phrase
""")
def difference_of_counts(discourse: Discourse, phrase: Phrase) -> Asked:
    """Whichever is more.

    > What is the difference between the number of squares and the number of circles?
    1
    """
    first, second = kinds_in(discourse, phrase.all("phrase"))

    def differs_by(number: int) -> logic.Sentence:
        ways = (
            logic.Difference("exactly", number, way, first, second) for way in ("more", "fewer")
        )
        return logic.Connective("or", tuple(ways))

    options = {str(number): differs_by(number) for number in range(_MOST_OPTIONS + 1)}
    return Asked("count", logic.Count("at_least", 0, first), options)


@interrogative("""
    how_many_more: "by"? _how_many MORE phrase _there_than phrase (_seen | predicate)?
    _there_than: _seen? ("than" | "to") _there_are?
""")
def how_many_more(discourse: Discourse, phrase: Phrase) -> Asked:
    """Where there are fewer, there is no answer.

    > How many more circles are there than squares?
    1
    """
    direction: Any = phrase.meanings("MORE")[0]
    first, second = kinds_in(discourse, phrase.all("phrase"))
    verb = said_in(discourse, phrase, discourse.noun([]))
    return Asked("count", logic.Difference("exactly", BLANK, direction, first, second, verb))


@interrogative("""
    how_many_pairs: _how_many "pairs of" phrase _said_of_counted?
""")
def how_many_pairs(discourse: Discourse, phrase: Phrase) -> Asked:
    """Where one of the things would be left over, there is no answer.

    > How many pairs of things have the same shape?
    1
    """
    subject, verb = sought(discourse, phrase)
    if not conjuncts(logic.AllOf((subject, verb))):
        raise Unreadable  # it does not say what makes a pair
    options = {
        str(n): logic.Count("exactly", 2 * n, subject, verb) for n in range(_MOST_OPTIONS + 1)
    }
    return Asked("count", logic.Count("at_least", 0, subject, verb), options)


@interrogative("""
    how_many.-1: (out_of | apart COMMA)? _how_many _counted _apart? _said_of_counted? _apart?
        | out_of? _how_many (left_over | predicate)
        | gap_last _how_many _counted
        | "there" BE _how_many _counted
        | _how_many _counted also_a_noun
    also_a_noun.-5: copula quality both_joint one_noun -> predicate
    both_joint: COMMA? (AND | OR | BUT) -> joint
    _how_many: ("how many" | _number_asked "of" | "count" "all"?) "total"?
    _number_asked: (("what" _is | "count" | "give") THE | "what" | THE)? _number
    _number: ("total" | "combined")? ("number" | "count")
    _said_of_counted: _seen | predicate | gapped | _seen (said_there | said_late) | held_by
    said_late.-2: relative -> predicate
    _apart: COMMA? apart COMMA?
    apart: EXCEPT phrase (AND phrase)*
    _counted: "of"? phrase (_listed next_phrase)*
""")
def how_many(discourse: Discourse, phrase: Phrase) -> Asked:
    """Things that are listed are counted together.

    > How many of the circles are blue?
    1
    > What number of squares and green things are there?
    2
    > How many shapes other than the square are there?
    3
    > How many things is the square left of?
    3
    """
    return Asked("count", logic.Count("exactly", BLANK, *sought(discourse, phrase)))
