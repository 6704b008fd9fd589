"""Logic to controlled English.

What the parser built is printed so that it parses to the same tree; any other tree, so that it
parses to one with the same meaning. Unread words stand in quotation marks.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from pyshape import logic
from pyshape.english import amounts
from pyshape.english.attachment import (
    RELATIONS,
    active_forms,
    binds,
    is_noun_phrase,
    is_place,
    is_simple,
    items_of,
    positive,
    shares_verb,
    takes_joint,
)
from pyshape.english.lexicon import tables
from pyshape.english.normal_form import sayable
from pyshape.english.nouns import DEFINITE, WITH_SCOPE, Noun, noun_for
from pyshape.english.quantities import ORDINALS
from pyshape.logic import ANYTHING, Node, Predicate, Sentence
from pyshape.scene.vocabulary import Relation, Vocabulary

_JOINERS = {
    "and": " and ",
    "or": " or ",
    "iff": " if and only if ",
    "readings": " or on another reading ",
}
_VOWEL_SOUND = re.compile(r"(?!uni|use|eu|one\b)[aeiou]|hour|heir", re.IGNORECASE)


def english(node: Node, vocabulary: Vocabulary, terse: bool = False) -> str:
    """A sentence in full, a noun phrase as it stands, or another predicate as it would after "is".

    Terse English says "a square left of a circle", not "a square that is to the left of a circle".
    """
    writer, node = _Writer(vocabulary, terse), sayable(node, vocabulary)
    if isinstance(node, DEFINITE):
        return writer.reference(node)
    if isinstance(node, Predicate):
        return writer.complement(node, plural=False)
    return writer.sentence(node)


def phrase(node: Node, vocabulary: Vocabulary) -> str:
    """A referring expression, in which "and" gives the union."""
    node = sayable(node, vocabulary)
    if not isinstance(node, logic.Union):
        return english(node, vocabulary, terse=True)
    writer, (*first, last) = _Writer(vocabulary, terse=True), node.members
    # The reach of a name goes past "and", but not past a comma.
    joint = ", and " if binds(first[-1]) else " and "
    return ", ".join(map(writer.followed.reference, first)) + joint + writer.reference(last)


def formation(node: logic.Arrangement, vocabulary: Vocabulary) -> str:
    """What is said of an arrangement's members, such as "form a row"."""
    return _Writer(vocabulary, terse=True).formation(sayable(node, vocabulary))


def with_article(noun: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


def shortest(phrases: Sequence[str]) -> str:
    return min(phrases, key=lambda phrase: phrase.count(" "))


class _Writer(NamedTuple):
    """Writes sayable trees. With `closed`, a phrase puts its last reference in parentheses."""

    vocabulary: Vocabulary
    terse: bool
    is_followed: bool = False  # whether more words come, which the reach of a name must not take
    topic: Predicate = ANYTHING  # what the verb that is being written is said of

    @property
    def followed(self) -> "_Writer":
        return _Writer(self.vocabulary, self.terse, True, self.topic)

    @property
    def enclosed(self) -> "_Writer":
        return _Writer(self.vocabulary, self.terse, False, self.topic)

    def about(self, topic: Predicate) -> "_Writer":
        return _Writer(self.vocabulary, self.terse, self.is_followed, topic)

    # ---- Sentences ----

    def sentence(self, node: Node) -> str:
        match node:
            case logic.Connective(name, clauses):
                return _JOINERS[name].join(map(self.grouped, clauses))
            case logic.Conditional(condition, consequence):
                return f"if {self.grouped(condition)} then {self.grouped(consequence)}"
            case logic.Negation(clause):
                return f"it is not the case that {self.grouped(clause)}"
            case logic.Variety():
                return self.variety(node)
            case logic.Parity(is_odd, subject):
                parity = "odd" if is_odd else "even"
                return f"there is an {parity} number of {self.noun(subject, True)}"
            case logic.Arrangement(_, subject, number):
                some = logic.Count("at_least", number, subject) if number else logic.Each(subject)
                return f"{self.followed.subject(some)[0]} {self.formation(node)}"
            case logic.Background(name):
                return f"the background is {self.vocabulary.words[name].phrases[0]}"
            case logic.UnreadClause(text):
                return f'"{text}"'
            case logic.Constraint(index):
                return f"the constraint at {self.vocabulary.rules.constraints[index]} is kept"
            case logic.Existential() | logic.Count() | logic.Ratio() | logic.Each():
                is_named = isinstance(node.verb, logic.SuchThat)
                return self.for_each(node) if is_named else self.statement(node)
            case logic.Difference() | logic.Multiple():
                return self.statement(node)
        raise TypeError(f"not a sentence: {node!r}")

    def grouped(self, node: Sentence) -> str:
        text = self.enclosed.sentence(node)
        return f"({text})" if isinstance(node, logic.Compound) or binds(node) else text

    def statement(self, node: Any) -> str:
        needs_verb = isinstance(node, logic.Ratio) or getattr(node, "total", None) is not None
        if node.verb == ANYTHING and not needs_verb:
            subject, plural = self.subject(node)
            return f"there {'are' if plural else 'is'} {subject}"
        subject, plural = self.followed.subject(node)
        return f"{subject} {self.about(node.subject).verb(node.verb, plural)}"

    def for_each(self, node: Any) -> str:
        """The name comes before the noun's clauses, or it would seem to be of their last noun."""
        is_existential = isinstance(node, logic.Existential)
        has_scope = is_existential and isinstance(node.subject, WITH_SCOPE)
        noun = self.noun_of(node.subject.scope if has_scope else node.subject)
        clauses: Sequence[Predicate] = ()
        is_name = is_existential and isinstance(node.subject, logic.Name)
        if not is_name and not any(isinstance(c, logic.SuchThat) for c in noun.clauses):
            bare, clauses = noun._replace(clauses=()).predicate, noun.clauses
            node = replace(node, subject=replace(node.subject, scope=bare) if has_scope else bare)
        subject, plural = self.followed.subject(node)
        match node:
            case logic.Ratio("exactly", 1, 1, total=None):
                subject, plural = f"every {self.followed.noun(node.subject, False)}", False
        after_name = self.followed.clauses(noun, clauses, plural)
        return f"for {subject} {node.verb.name}{after_name}, {self.scope(node.verb.body)}"

    def scope(self, body: Sentence) -> str:
        text = self.enclosed.sentence(body)
        return f"({text})" if self.is_followed else text

    def subject(self, node: Sentence, other: str = "") -> tuple[str, bool]:
        """A statement's words up to its verb, and whether they are plural."""
        match node:
            case logic.Existential(subject):
                return self.reference(subject), False
            case logic.Each(subject):
                return f"the {other}{self.plural(subject)}", True
            case logic.Count(_, number, subject, _, total):
                noun = self.noun(subject, (number if total is None else total) != 1)
                return f"{amounts.count(node)} {other}{noun}", number != 1 and total != 1
            case logic.Ratio(subject=subject, total=total):
                return f"{amounts.ratio(node)} {other}{self.noun(subject, total != 1)}", total != 1
            case logic.Difference(_, number, _, subject, rival):
                nouns = f"{self.followed.noun(subject, number != 1)} than {self.noun(rival, True)}"
                return f"{amounts.difference(node)} {nouns}", number != 1
            case logic.Multiple(subject=subject, other=rival):
                nouns = f"{self.followed.noun(subject, True)} as {self.noun(rival, True)}"
                return f"{amounts.multiple(node)} {nouns}", True
        raise TypeError(f"not a statement: {node!r}")

    def formation(self, node: logic.Arrangement) -> str:
        words = tables("keywords", self.vocabulary)
        if node.reference is not None:
            return f"{words['FORMATION_AROUND'][node.name][0]} {self.reference(node.reference)}"
        if node.rows and node.columns:
            rows, columns = map(amounts.number_word, (node.rows, node.columns))
            return f"{words['GRID_OF'][node.name][0]} {rows} rows and {columns} columns"
        return words["FORMATION"][node.name][0]

    def variety(self, node: logic.Variety) -> str:
        phrases = tables("keywords", self.vocabulary)["FEATURE"][node.feature]
        amount = amounts.compared(node.comparator, node.number)
        one = min(phrases, key=len)
        text = f"is {amount} {one}" if node.number == 1 else f"are {amount} {phrases[0]}"
        if self.noun_of(node.subject) == Noun():
            return f"there {text}"
        return f"there {text} among the {self.noun(node.subject, True)}"

    # ---- Nouns ----

    def noun_of(self, node: Predicate) -> Noun:
        return noun_for(node, self.vocabulary)

    def word(self, node: Any) -> Any:
        """The vocabulary's entry for an attribute, a property or any object."""
        known = self.vocabulary
        if node == ANYTHING:
            return known.things
        return (known.words if isinstance(node, logic.Attribute) else known.properties)[node.name]

    def noun(self, node: Predicate, plural: bool, head_plural: str = "") -> str:
        noun = self.noun_of(node)
        words = [self.word(adjective).phrases[0] for adjective in noun.adjectives]
        head = self.word(noun.head)
        name = getattr(head, "proper", "")
        if plural:
            words.append((head.plurals[0].title() if name else head.plurals[0]) + head_plural)
        else:
            words.append(name or head.phrases[0])
        return " ".join(words) + self.clauses(noun, noun.clauses, plural)

    def plural(self, node: Predicate) -> str:
        """A noun that cannot be taken for a singular, as "sheep" could."""
        head, things = self.word(self.noun_of(node).head), self.vocabulary.things
        is_alike = head is not things and head.plurals[0] in head.phrases
        return self.noun(node, True, f" {things.plurals[0]}" if is_alike else "")

    def clauses(self, noun: Noun, clauses: Sequence[Predicate], plural: bool) -> str:
        if not clauses:
            return ""
        if isinstance(named := clauses[-1], logic.SuchThat):
            others = self.followed.clauses(noun, clauses[:-1], plural)
            return f" {named.name}{others} such that {self.scope(named.body)}"
        writer, text = self.about(noun.predicate), ""
        for count, clause in enumerate(clauses, 1):
            closed = count < len(clauses)
            is_relation = isinstance(clause, RELATIONS) and self.relation(clause).verb == "be"
            if is_place(clause, self.vocabulary) or (self.terse and is_relation):
                text += f" {writer.complement(clause, plural, closed)}"
            else:
                text += f" that {writer.verb(clause, plural, closed)}"
        return text

    def reference(self, node: Predicate, closed: bool = False) -> str:
        if closed:
            return f"({self.enclosed.reference(node)})"
        match node:
            case logic.Name(name):
                return name
            case logic.Unique(scope):
                noun = self.noun(scope, False)
                is_name = noun == getattr(self.word(self.noun_of(scope).head), "proper", "")
                return noun if is_name else f"the {noun}"
            case logic.Selector():
                return self.selector(node)
            case logic.Ordinal(rank, name, scope):
                sides = tables("keywords", self.vocabulary).get("FROM_SIDE", {})
                if name in sides and not self.noun_of(scope).clauses:
                    side = sides[name][0]
                    return f"the {ORDINALS[rank - 1]} {self.noun(scope, False)} {side}"
                word = self.vocabulary.selectors[name].superlative[0]
                return f"the {ORDINALS[rank - 1]} {word} {self.noun(scope, False)}"
            case logic.Middle(scope):
                return f"the middle {self.noun(scope, False)}"
            case logic.Plural(scope, None):
                return f"the {self.plural(scope)}"
            case logic.Plural(scope, int(number)):
                return f"the {amounts.number_word(number)} {self.noun(scope, number != 1)}"
        return with_article(self.noun(node, False))

    def selector(self, node: logic.Selector) -> str:
        entry = self.vocabulary.selectors[node.name]
        word, scope = getattr(entry, node.degree)[0], self.noun_of(node.scope)
        if node.anchor is None:
            return f"the {word} {self.noun(node.scope, False)}"
        if any(isinstance(clause, logic.SuchThat) for clause in scope.clauses):
            noun = self.followed.noun(node.scope, False)  # a name stands only next to its head
            return f"the {word} {noun} {entry.preposition} {self.reference(node.anchor)}"
        places = tuple(takewhile(lambda clause: is_place(clause, self.vocabulary), scope.clauses))
        noun = self.noun(scope._replace(clauses=places).predicate, False)
        rest = self.clauses(scope, scope.clauses[len(places) :], False)
        anchor = self.reference(node.anchor, closed=bool(rest))
        return f"the {noun} {word} {entry.preposition} {anchor}{rest}"

    # ---- Verbs ----

    def relation(self, node: logic.Relation | logic.QuantifiedRelation) -> Relation:
        return self.vocabulary.relations[node.name]

    def verb(self, node: Predicate, plural: bool, closed: bool = False) -> str:
        if items_of(node, self.vocabulary):
            return self.coordination(node, plural, after_be=False)
        return self.single_verb(node, plural, closed)

    def single_verb(self, node: Predicate, plural: bool, closed: bool) -> str:
        forms = active_forms(positive(node), self.vocabulary)
        if forms is None:
            return f"{'are' if plural else 'is'} {self.complement(node, plural, closed)}"
        denial = f"{'do' if plural else 'does'} not {forms[1]}"
        words = denial if isinstance(node, logic.Not) else forms[plural]
        return f"{words} {self.objects(positive(node), closed)}"

    def coordination(self, node: Predicate, plural: bool, after_be: bool) -> str:
        items, texts = items_of(node, self.vocabulary), []
        for position, item in enumerate(items):
            closed = position < len(items) - 1 and takes_joint(item, self.vocabulary)
            bare = shares_verb(items[position - 1], item, self.vocabulary) if position else after_be
            texts.append((self.complement if bare else self.single_verb)(item, plural, closed))
        return (" or " if isinstance(node, logic.Union) else " and ").join(texts)

    def complement(self, node: Predicate, plural: bool, closed: bool = False) -> str:
        """What stands after "is"."""
        if items_of(node, self.vocabulary):
            return f"({self.enclosed.coordination(node, plural, after_be=True)})"
        match node:
            case logic.Not(logic.Not() as denied):
                return f"not ({self.enclosed.complement(denied, plural)})"
            case logic.Not(predicate):
                return f"not {self.complement(predicate, plural, closed)}"
            case logic.Attribute() | logic.Property() if not is_noun_phrase(node, self.vocabulary):
                return str(self.word(node).phrases[0])
            case logic.Unread(text):
                return f'"{text}"'
            case logic.InGroup(region):
                return f"in the group {self.vocabulary.properties[region].phrases[0]}"
            case logic.Relation() | logic.QuantifiedRelation():
                phrases = self.relation(node).phrases
                words = shortest(phrases) if self.terse else phrases[0]
                return f"{words} {self.objects(node, closed)}"
            case logic.DoubleRelation():
                return self.double_relation(node, closed)
            case logic.Proximity(name, anchor, reference):
                entry = self.vocabulary.selectors[name]
                start = (
                    f"{entry.comparative[0]} {entry.preposition} {self.followed.reference(anchor)}"
                )
                return f"{start} than {self.reference(reference, closed)}"
            case logic.Plural():
                return f"among {self.reference(node, closed)}"
        if plural and not closed and not isinstance(node, DEFINITE):
            return self.noun(node, True)
        return self.reference(node, closed)

    def objects(self, node: Any, closed: bool) -> str:
        if isinstance(node, logic.Relation):
            return self.reference(node.reference, closed)
        if closed:
            return f"({self.enclosed.objects(node, False)})"
        own = self.noun_of(getattr(self.topic, "scope", self.topic)).predicate.children()
        is_own_kind = set(self.noun_of(node.quantifier.subject).predicate.children()) <= set(own)
        is_own_kind &= node.name != "containing" or not logic.is_box_kind(
            self.topic, self.vocabulary
        )
        return self.subject(node.quantifier, "other " if is_own_kind else "")[0]

    def double_relation(self, node: logic.DoubleRelation, closed: bool) -> str:
        entry, first, second = self.vocabulary.relations[node.name], node.first, node.second
        if first == second and entry.joint == "and":
            if isinstance(first, logic.Plural):
                return f"{entry.phrases[0]} {self.reference(first, closed)}"
            if not isinstance(first, DEFINITE) and not closed:
                return f"{entry.phrases[0]} two {self.noun(first, True)}"
        start = self.reference(first, closed=not is_simple(first, self.vocabulary))
        return f"{entry.phrases[0]} {start} {entry.joint} {self.reference(second, closed)}"
