"""The nodes that are true, false or ambiguous."""

from typing import Literal

from pyshape.logic.node import (
    FIRST,
    SECOND,
    SELF,
    THIRD,
    Comparator,
    Facts,
    Node,
    Predicate,
    Sentence,
    each_child,
)
from pyshape.logic.predicates import ANYTHING
from pyshape.scene.terms import term
from pyshape.scene.vocabulary import Vocabulary


class Existential(Sentence, frozen=True):
    subject: Predicate
    verb: Predicate = ANYTHING

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("existential", SELF, FIRST, SECOND)

    def construct(self) -> str:
        return "existence" if self.verb == ANYTHING else "predication"


class Each(Sentence, frozen=True):
    """It holds of all the subject's objects where there are several, and else of the only one."""

    subject: Predicate
    verb: Predicate = ANYTHING

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("each", SELF, FIRST, SECOND)

    def construct(self) -> str:
        return "plural"


class Count(Sentence, frozen=True):
    comparator: Comparator
    number: int
    subject: Predicate
    verb: Predicate = ANYTHING
    total: int | None = None

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("count", SELF, self.comparator, self.number, FIRST, SECOND)
        if self.total is not None:
            yield term("total", SELF, self.total, FIRST)


class Ratio(Sentence, frozen=True):
    """The fraction is in lowest terms and above zero: "none" is a Count."""

    comparator: Comparator
    numerator: int
    denominator: int
    subject: Predicate
    verb: Predicate = ANYTHING
    total: int | None = None

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("ratio", SELF, self.comparator, self.numerator, self.denominator, FIRST, SECOND)
        if self.total is not None:
            yield term("total", SELF, self.total, FIRST)


class Difference(Sentence, frozen=True):
    comparator: Comparator
    number: int
    direction: Literal["more", "fewer"]
    subject: Predicate
    other: Predicate
    verb: Predicate = ANYTHING

    def facts(self, vocabulary: Vocabulary) -> Facts:
        more, fewer = (FIRST, SECOND) if self.direction == "more" else (SECOND, FIRST)
        yield term("difference", SELF, self.comparator, self.number, more, fewer, THIRD)


class Multiple(Sentence, frozen=True):
    comparator: Comparator
    numerator: int
    denominator: int
    subject: Predicate
    other: Predicate
    verb: Predicate = ANYTHING

    def facts(self, vocabulary: Vocabulary) -> Facts:
        factor = self.numerator, self.denominator
        yield term("multiple", SELF, self.comparator, *factor, FIRST, SECOND, THIRD)


class Variety(Sentence, frozen=True):
    """How many different values of an attribute the subject's objects have."""

    comparator: Comparator
    number: int
    feature: str  # the attribute
    subject: Predicate
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("variety", SELF, self.comparator, self.number, self.feature, FIRST)


class Parity(Sentence, frozen=True):
    """Whether the number of the subject's objects is odd, or else even."""

    is_odd: bool
    subject: Predicate

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("parity", SELF, int(self.is_odd), FIRST)


class Arrangement(Sentence, frozen=True):
    """The subject's objects lie in a way that the domain's rules define, such as in a line.

    With a number, which is two or more, it is enough that so many of them do. Some arrangements
    lie around a reference, and a grid may have a size.
    """

    name: str
    subject: Predicate
    number: int | None = None
    reference: Predicate | None = None
    rows: int | None = None
    columns: int | None = None
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("arrangement", SELF, self.name, FIRST)
        if self.number is not None:
            yield term("formed_by", SELF, self.number)
        if self.reference is not None:
            yield term("formed_around", SELF, SECOND)
        if self.rows is not None and self.columns is not None:
            yield term("grid_size", SELF, self.rows, self.columns)

    def objects_related(self) -> int:
        return 3


class Background(Sentence, frozen=True):
    """The background has a value that this word names."""

    name: str
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("backdrop", SELF)
        options = vocabulary.words[self.name].options if self.name in vocabulary.words else ()
        yield from (term("names_background", SELF, one[0][1]) for one in options if len(one) == 1)


class UnreadClause(Sentence, frozen=True):
    """Words that were not understood. It is ambiguous in every world."""

    text: str

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("unread", SELF)

    def construct(self) -> str:
        return "unread"


class Compound(Sentence, frozen=True):
    """A sentence that is made of sentences."""

    def objects_related(self) -> int:
        return 0


class Negation(Compound, frozen=True):
    clause: Sentence

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("negation", SELF, FIRST)

    def construct(self) -> str:
        return "denial"


class Conditional(Compound, frozen=True):
    condition: Sentence
    consequence: Sentence

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("conditional", SELF, FIRST, SECOND)

    def construct(self) -> str:
        return "if"


class Connective(Compound, frozen=True):
    name: Literal["and", "or", "iff", "readings"]
    clauses: tuple[Sentence, ...]

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("connective", SELF, self.name)
        yield from each_child("clause", len(self.clauses))

    def construct(self) -> str:
        return self.name


class Constraint(Sentence, frozen=True):
    """The world keeps the constraint with this number in the user's rules."""

    index: int
    measures = True

    def facts(self, vocabulary: Vocabulary) -> Facts:
        yield term("constraint", SELF, self.index)


def is_universal(sentence: Node) -> bool:
    """Whether it says something of all the things that it is about."""
    if isinstance(sentence, Ratio) and sentence.comparator in ("exactly", "at_least"):
        return sentence.numerator == sentence.denominator
    return isinstance(sentence, Each)
