"""Clauses with an exception: "except the cross", "not counting the squares"."""

from collections.abc import Callable
from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.contents import confined
from pyshape.english.everyday.discourse import Discourse, Said
from pyshape.english.everyday.existentials import state_present
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.nouns import conjuncts


def with_exception(
    discourse: Discourse, clause: Phrase, read: Callable[[Discourse, Phrase], None]
) -> None:
    """`read` takes the things as the odd ones out. Where they cannot be, they are left aside."""
    exception = clause.first("exception")
    if exception is None:
        read(discourse, clause)
        return
    if clause.holds("contents") and not exception.has("EXCEPT") and exception.end == clause.end:
        raise discourse.misparse(exception)  # this "but" goes on with the contents
    is_vague = any(each.parts[0].has("PRONOUN") for each in clause.all("subjects"))
    if is_vague and any(
        each.kind == "relative" and not each.has("COMMA") for each in exception.walk()
    ):
        raise Unreadable  # "anything other than a cube that is red"
    if exception.meanings("EXCEPT") != ["aside"] and not exception.has("left_aside"):
        restore = discourse.checkpoint()
        try:
            read(discourse, clause)
            return
        except Unreadable:
            if not exception.has("EXCEPT"):  # this "but" may join two predicates
                raise discourse.misparse(exception) from None
            restore()
    _leave_aside(discourse, clause, exception)


def _leave_aside(discourse: Discourse, clause: Phrase, exception: Phrase) -> None:
    """The clause speaks of the other things alone."""
    things = state_present(discourse, exception.all("subjects")[0], Said(), Setting(), False)
    kinds = [thing.definite or discourse.description(thing) for thing in things]
    if any(thing.amount.bounds and not thing.amount.is_all for thing in things):
        raise Unreadable  # it is not known which are meant
    rest = clause._replace(parts=tuple(part for part in clause.parts if part is not exception))
    for other in (word for word in clause.walk() if word.kind == "OTHER"):
        rest = rest.replaced(other, other._replace(kind="ADVERB"))  # "three more" is three
        discourse.redundant.append(other)
    stated = discourse.closed(partial(read_clause, discourse, rest))
    is_picked = any(isinstance(node, (logic.Selector, logic.Ordinal)) for node in stated.walk())
    if isinstance(stated, logic.Existential) and clause.has("predicate") and not is_picked:
        raise discourse.misparse(exception)  # "a circle lies well apart from the square"
    discourse.state(confined(stated, logic.Not(any_of(kinds)), discourse.vocabulary), clause)
    if not any(conjuncts(discourse.verb(discourse.words(each))) for each in discourse.subjects):
        discourse.lose_track()  # "they" would be all the shapes
