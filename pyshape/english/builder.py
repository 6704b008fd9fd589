"""Builds the logic as the parser reduces. Each method is a rule of caption.lark."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from lark import Transformer, v_args
from msgspec.structs import replace

from pyshape import logic
from pyshape.english.each_other import EACH_OTHER
from pyshape.english.nouns import Noun, with_clauses
from pyshape.english.scanner import Lexeme
from pyshape.logic import ANYTHING, Comparator, Predicate, Sentence
from pyshape.scene.domain import MAX_OBJECTS


class WrongWord(Exception):
    """A word that the grammar allows, but that does not go with its neighbours."""

    def __init__(self, found: Lexeme, problem: str, wanted: str | None = None) -> None:
        self.found, self.problem, self.wanted = found, problem, wanted


class OnlyEveryday(WrongWord):
    """The words are good English, which the everyday grammar may read."""


class _Verb(NamedTuple):
    """A predicate with how it was said, which decides how far a "not" reaches."""

    predicate: Predicate
    is_denied: bool = False
    is_bare: bool = False


class _Among(NamedTuple):
    """The one way to say of a single object that it is in a plural."""

    predicate: logic.Plural


def _with_meanings(method: Any, _rule: str, children: list[Any], _meta: object) -> Any:
    return method.base_func(  # Lark's wrapper would only cost another call
        *[
            c.meaning if type(c) is Lexeme else c.predicate if type(c) is _Verb else c
            for c in children
        ]
    )


def _single(item: Any) -> Predicate:
    """Where only one object can stand, "the squares" can only be "the square"."""
    if isinstance(item, logic.Plural) and item.number is None:
        return logic.Unique(item.scope)
    return item.predicate if isinstance(item, (Noun, _Verb, _Among)) else item


def _scope(adjectives: tuple[Predicate, ...] | None, noun: Noun) -> Predicate:
    return logic.AllOf((*(adjectives or ()), *noun.adjectives, noun.head, *noun.clauses))


def _check(word: Any, preposition: list[Lexeme]) -> None:
    if preposition[0].meaning != word.preposition:
        raise WrongWord(preposition[0], "this is the wrong preposition", word.preposition)


def _all_of(plural: logic.Plural) -> logic.Quantifier:
    if plural.number is None:
        return logic.Each(plural.scope)
    return logic.Ratio("exactly", 1, 1, plural.scope, total=plural.number)


def _joined(parts: Sequence[Predicate], joints: Sequence[str]) -> Predicate:
    """ "and" binds tighter than "or"."""
    runs = [[parts[0]]]
    for joint, part in zip(joints, parts[1:], strict=True):
        if joint == "or":
            runs.append([])
        runs[-1].append(part)
    members = tuple(run[0] if len(run) == 1 else logic.AllOf(tuple(run)) for run in runs)
    return members[0] if len(members) == 1 else logic.Union(members)


@v_args(wrapper=_with_meanings)
class Builder(Transformer[Lexeme, logic.Node]):
    # ---- Sentences ----

    def equivalence(self, *clauses: Sentence) -> Sentence:
        return logic.Connective("iff", clauses)

    def readings(self, *clauses: Sentence) -> Sentence:
        return logic.Connective("readings", clauses)

    def either_or(self, *clauses: Sentence) -> Sentence:
        return logic.Connective("or", clauses)

    def both_and(self, *clauses: Sentence) -> Sentence:
        return logic.Connective("and", clauses)

    def if_then(self, condition: Sentence, consequence: Sentence) -> Sentence:
        return logic.Conditional(condition, consequence)

    def then_if(self, consequence: Sentence, condition: Sentence) -> Sentence:
        return logic.Conditional(condition, consequence)

    def negation(self, clause: Sentence) -> Sentence:
        return logic.Negation(clause)

    def existential(self, subject: Predicate, verb: Predicate = ANYTHING) -> Sentence:
        if not isinstance(subject, logic.Plural):
            return logic.Existential(subject, verb)
        if subject.number is not None and verb == ANYTHING:
            return logic.Count("exactly", subject.number, subject.scope)
        return replace(_all_of(subject), verb=verb)

    def there_is_not(self, subject: Predicate) -> Sentence:
        return logic.Count("exactly", 0, subject)

    def predication(self, quantified: Sentence, verb: Predicate = ANYTHING) -> Sentence:
        return replace(quantified, verb=verb)

    def for_each(self, _for: str, said: Any, name: str, clauses: Any, body: Sentence) -> Sentence:
        verb = logic.SuchThat(name, body)
        if isinstance(said, Predicate):
            return self.existential(with_clauses(said, clauses), verb)
        return self.predication(replace(said, subject=with_clauses(said.subject, clauses)), verb)

    def variety(
        self, comparator: Comparator | None, number: int, feature: Any, _among: Any, noun: Any
    ) -> Sentence:
        return logic.Variety(comparator or "exactly", number, feature, (noun or Noun()).predicate)

    def have_variety(
        self, subject: Predicate, _have: str, comparator: Any, number: int, feature: Any
    ) -> Sentence:
        if isinstance(subject, logic.Plural) and subject.number is None:
            return logic.Variety(comparator or "exactly", number, feature, subject.scope)
        return self.variety(comparator, number, feature, None, Noun(clauses=(subject,)))

    def even(self, noun: Noun) -> Sentence:
        return logic.Parity(False, noun.predicate)

    def odd(self, noun: Noun) -> Sentence:
        return logic.Parity(True, noun.predicate)

    @v_args(inline=True)
    def formation(self, verb: Lexeme, *rest: Any) -> tuple[Lexeme, dict[str, Any]]:
        """The verb, and the further fields of its arrangement."""
        match rest:
            case [reference]:
                return verb, {"reference": reference}
            case [rows, _, columns, _]:
                for size in (rows, columns):
                    if not 2 <= size.meaning <= MAX_OBJECTS:
                        raise WrongWord(size, f"a grid has from 2 to {MAX_OBJECTS} each way")
                return verb, {"rows": rows.meaning, "columns": columns.meaning}
        return verb, {}

    @v_args(inline=True)
    def arrangement(self, subject: Predicate, formation: Any) -> Sentence:
        verb, fields = formation
        if not isinstance(subject, logic.Plural):
            raise WrongWord(verb, 'this needs "the" with a plural')
        members = subject.scope if subject.number is None else Noun(clauses=(subject,)).predicate
        return logic.Arrangement(verb.meaning, members, **fields)

    @v_args(inline=True)
    def some_arranged(self, said: Sentence, formation: Any) -> Sentence:
        verb, fields = formation
        match said:
            case logic.Count("at_least", number, subject, total=None) if number > 1:
                return logic.Arrangement(verb.meaning, subject, number, **fields)
        raise OnlyEveryday(verb, 'this needs "the" with a plural, or "at least" two or more')

    @v_args(inline=True)
    def background(self, _background: Lexeme, value: Lexeme) -> Sentence:
        if not isinstance(value.meaning, logic.Attribute):
            raise WrongWord(value, "the background has one of the values of the vocabulary")
        return logic.Background(value.meaning.name)

    @v_args(inline=True)
    def not_background(self, background: Lexeme, value: Lexeme) -> Sentence:
        return logic.Negation(self.background(background, value))

    # ---- Quantities ----

    def count(self, comparator: Comparator | None, number: int, noun: Noun) -> Sentence:
        return self.count_of(comparator, number, None, noun)

    def count_of(
        self, comparator: Comparator | None, number: int, total: int | None, noun: Noun
    ) -> Sentence:
        return logic.Count(comparator or "exactly", number, noun.predicate, total=total)

    @v_args(inline=False)
    def of_the(self, words: list[Lexeme]) -> list[Lexeme]:
        return words

    def ratio_of(
        self,
        comparator: Comparator | None,
        share: Fraction,
        of_the: list[Lexeme] | None,
        total: int | None,
        noun: Noun,
    ) -> Sentence:
        if of_the and of_the[1:] and not (total or noun.is_plural or noun.may_be_plural):
            raise WrongWord(of_the[-1], "this needs a plural, or it is a part of one thing")
        if share == 0:
            return self.count_of(comparator, 0, total, noun)
        terms = share.as_integer_ratio()
        return logic.Ratio(comparator or "exactly", *terms, noun.predicate, total=total)

    def both_of(self, comparator: Comparator | None, of_the: Any, noun: Noun) -> Sentence:
        return self.ratio_of(comparator, Fraction(1), of_the, 2, noun)

    def most_of(self, of_the: Any, total: int | None, noun: Noun) -> Sentence:
        return self.ratio_of("more_than", Fraction(1, 2), of_the, total, noun)

    def more_or_fewer(self, direction: Any, noun: Noun, other: Noun) -> Sentence:
        return self.difference("more_than", 0, direction, noun, other)

    def difference(
        self, comparator: Comparator | None, number: int, direction: Any, noun: Noun, other: Noun
    ) -> Sentence:
        nouns = noun.predicate, other.predicate
        return logic.Difference(comparator or "exactly", number, direction, *nouns)

    def multiple(
        self, comparator: Comparator | None, factor: Fraction | int | None, noun: Noun, other: Noun
    ) -> Sentence:
        terms = (1, 1) if factor is None else factor.as_integer_ratio()
        return logic.Multiple(comparator or "exactly", *terms, noun.predicate, other.predicate)

    def not_exactly(self) -> Comparator:
        return "not_exactly"

    def twice(self) -> int:
        return 2

    def direction(self, word: str) -> str:
        return "more" if word == "more" else "fewer"

    def no(self) -> int:
        return 0

    none = no

    def all(self) -> Fraction:
        return Fraction(1)

    # ---- Noun phrases ----

    def phrase(self, *members: Predicate) -> Predicate:
        return logic.Union(members) if len(members) > 1 else members[0]

    def indefinite(self, noun: Noun) -> Predicate:
        return noun.predicate

    def name(self, name: str) -> Predicate:
        return logic.Name(name)

    def unique(self, noun: Noun) -> Predicate:
        return logic.Plural(noun.predicate) if noun.is_plural else logic.Unique(noun.predicate)

    def numbered(self, number: int, noun: Noun) -> Predicate:
        return logic.Plural(noun.predicate, number)

    def selector(self, adjectives: Any, word: Any, noun: Noun) -> Predicate:
        return logic.Selector(word.name, word.degree, _scope(adjectives, noun))

    def distance_before_noun(
        self, adjectives: Any, word: Any, noun: Noun, preposition: list[Lexeme], anchor: Predicate
    ) -> Predicate:
        _check(word, preposition)
        return logic.Selector(word.name, word.degree, _scope(adjectives, noun), _single(anchor))

    def distance_after_noun(
        self, noun: Noun, word: Any, preposition: list[Lexeme], anchor: Predicate, clauses: Any = ()
    ) -> Predicate:
        return self.distance_before_noun(None, word, noun.plus(*clauses), preposition, anchor)

    def from_side(self, rank: int, noun: Noun | None, pole: str) -> Predicate:
        return logic.Ordinal(rank, pole, (noun or Noun()).predicate)

    def ordinal(self, rank: int, word: Any, noun: Noun | None) -> Predicate:
        return self.from_side(rank, noun, word.name)

    def middle(self, _middle: str, noun: Noun) -> Predicate:
        return logic.Middle(noun.predicate)

    def any_thing(self, _one: str) -> Noun:
        return Noun()

    @v_args(inline=False)
    def preposition(self, words: list[Lexeme]) -> list[Lexeme]:
        return words

    def bare_noun(self, adjectives: Any, head: Noun) -> Noun:
        return head._replace(adjectives=adjectives or (), clauses=())

    def with_clause(self, noun: Noun, clause: Predicate) -> Noun:
        return noun.plus(clause)

    def clauses(self, *clauses: Predicate | None) -> tuple[Predicate, ...]:
        return tuple(filter(None, clauses))

    def such_that(self, noun: Noun, name: str, clauses: Any, _such: str, body: Sentence) -> Noun:
        return noun.plus(*clauses, logic.SuchThat(name, body))

    def head(self, *words: Noun) -> Noun:
        return words[0]._replace(is_plural=words[-1].is_plural) if len(words) > 1 else words[0]

    def adjectives(self, *words: Predicate) -> tuple[Predicate, ...]:
        return words

    def place(self, word: logic.Property) -> Predicate:
        return word

    def in_group(self, region: logic.Property) -> Predicate:
        return logic.InGroup(region.name)

    # ---- Relations ----

    def objects(self, *items: Any) -> list[Any]:
        """References and quantifiers, with their joints between them."""
        return list(items)

    def each_other(self, _words: str) -> list[Any]:
        return [EACH_OTHER]

    def collective(self, name: str) -> Predicate:
        return logic.Relation(name, EACH_OTHER)

    def any_of(self, _any: str, noun: Noun) -> Predicate:
        return noun.predicate

    def another(self, _another: str, noun: Noun) -> Sentence:
        return logic.Count("at_least", 1, noun.predicate)

    def the_others(self, _other: str, noun: Noun) -> Sentence:
        return logic.Each(noun.predicate)

    def other(self, _other: str, noun: Noun) -> Noun:
        return noun  # a quantified reference leaves the subject out in any case

    def relation(self, name: str, objects: list[Any]) -> Predicate:
        def to(target: Any) -> Predicate:
            target = _all_of(target) if isinstance(target, logic.Plural) else target
            if isinstance(target, Predicate):
                return logic.Relation(name, target)
            return logic.QuantifiedRelation(name, target)

        return _joined(list(map(to, objects[::2])), objects[1::2])

    def not_relation(self, name: str, objects: list[Any]) -> _Verb:
        return _Verb(logic.Not(self.relation(name, objects)))

    @v_args(inline=True)
    def double_relation(self, word: Lexeme, first: Any, joint: Lexeme, second: Any) -> Predicate:
        if joint.meaning != word.meaning.joint:
            raise WrongWord(joint, "this does not go with the relation", word.meaning.joint)
        return logic.DoubleRelation(word.meaning.name, first, second)

    @v_args(inline=True)
    def both_references(self, word: Lexeme, both: Predicate) -> Predicate:
        if not isinstance(both, logic.Plural) or word.meaning.joint != "and":
            raise WrongWord(word, f"this needs two references, joined by {word.meaning.joint!r}")
        return logic.DoubleRelation(word.meaning.name, both, both)

    @v_args(inline=True)
    def among_two(self, word: Lexeme, number: Lexeme, noun: Noun) -> Predicate:
        if number.meaning != 2 or word.meaning.joint != "and":
            raise WrongWord(word, f"this needs two references, joined by {word.meaning.joint!r}")
        return logic.DoubleRelation(word.meaning.name, noun.predicate, noun.predicate)

    def proximity(
        self, word: Any, preposition: list[Lexeme], anchor: Predicate, reference: Predicate
    ) -> Predicate:
        _check(word, preposition)
        return logic.Proximity(word.name, _single(anchor), _single(reference))

    # ---- Verbs ----

    def be(self, complement: Any) -> Predicate:
        return _single(complement)

    def complement_of(self, complement: Any) -> _Verb:
        return _Verb(logic.Not(_single(complement)), is_denied=True)

    def grouped_not(self, complement: Any) -> Predicate:
        return logic.Not(_single(complement))

    def bare(self, complement: Any) -> _Verb:
        return _Verb(_single(complement), is_bare=True)

    bare_negative = complement_of

    @v_args(inline=True)
    def among(self, word: Lexeme, plural: Predicate) -> _Among:
        if not isinstance(plural, logic.Plural):
            raise WrongWord(word, 'this needs "the" with a plural')
        return _Among(plural)

    def adjectives_alone(self, words: tuple[Predicate, ...]) -> Predicate:
        return words[0] if len(words) == 1 else Noun(words).predicate

    @v_args(inline=False)
    def coordination(self, items: list[Any]) -> Predicate:
        """As people mean it, "is not red or blue" says that it is neither."""
        verbs = [item if isinstance(item, _Verb) else _Verb(item) for item in items[::2]]
        runs, joints = [[verbs[0]]], []
        for joint, verb in zip(items[1::2], verbs[1:], strict=True):
            if runs[-1][0].is_denied and joint.meaning == "or" and verb.is_bare:
                runs[-1].append(verb)
            else:
                runs.append([verb])
                joints.append(joint.meaning)

        def part(first: Any, *denied_too: _Verb) -> Predicate:
            members = (verb.predicate for verb in denied_too)
            if not denied_too:
                return first.predicate
            return logic.Not(logic.Union((first.predicate.predicate, *members)))

        return _joined([part(*run) for run in runs], joints)
