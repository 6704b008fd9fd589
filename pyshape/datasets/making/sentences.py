"""Samples natural captions that are built around a given construct."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pyshape import logic
from pyshape.datasets.making.naturalness import reads_back, reads_well
from pyshape.datasets.making.noun_phrases import (
    COLOR,
    EXTRA,
    FEATURES,
    RANKS,
    SHAPE,
    Pair,
    as_verb,
)
from pyshape.datasets.making.verb_phrases import BOX_CONSTRUCTS, VerbPhrases
from pyshape.domains.shapes.word_groups import ARRANGEMENTS, DIRECTIONS
from pyshape.english import Caption
from pyshape.english.nouns import Noun
from pyshape.english.quantities import COMPARATORS, FRACTIONS
from pyshape.english.tags import CONNECTIVES, STATEMENTS, tags
from pyshape.logic import ANYTHING, Predicate, Sentence
from pyshape.logic.node import DEGREES

_DRAWS = 400
_ALL_AND_MOST: list[tuple[logic.Comparator, int]] = [("exactly", 1), ("more_than", 2)]
_SOME_BOXES: list[tuple[logic.Comparator, int]] = [("exactly", 1), ("exactly", 2), ("at_least", 2)]
_NEED_SUBJECTS = ("predication", "bound", "difference", "multiple")


class Captioner(VerbPhrases):
    def focus(self) -> str:
        weights = self.split.weights
        return self.random.choices(list(weights), list(weights.values()))[0]

    def caption(self, focus: str) -> Caption | None:
        return self.split.own_captions.get(focus) or self.first_natural(
            focus, partial(self._sentence, focus)
        )

    def first_natural(
        self, focus: str, draw: Callable[[], logic.Node], kind: type[Caption] = Caption
    ) -> Caption | None:
        """A clumsy caption only if the config asks, or its words leave no other."""
        clumsy = None
        for _ in range(_DRAWS):
            caption = kind(draw(), self.vocabulary)
            used = tags(caption)
            if focus == "count" and "none" in used:
                continue  # "no" is the opposite of "some" in every world, which counts nothing
            if focus in used and self.split.admits(caption) and reads_back(caption):
                if self.split.clumsy or reads_well(caption):
                    return caption
                clumsy = caption
        return clumsy

    def _sentence(self, focus: str) -> Sentence:
        if focus not in CONNECTIVES:
            return self._statement(focus)
        forms = self.allowed(STATEMENTS) or ["predication"]
        count = 3 if focus in ("and", "or") and self.chance(EXTRA) else 2
        clauses = [self._statement(self.random.choice(forms)) for _ in range(count)]
        if focus == "denial":
            return logic.Negation(clauses[0])
        if focus == "if":
            return logic.Conditional(clauses[0], clauses[1])
        return logic.Connective(self.one_of([focus]), tuple(clauses))

    def _statement(self, focus: str) -> Sentence:
        pair = self.pair()
        if self.split.layout and focus in BOX_CONSTRUCTS:
            subject, verb = self.of_boxes(focus, pair)
            if focus in ("count", "box", "tower"):
                return logic.Count(*self.random.choice(_SOME_BOXES), subject, verb)
            return (self._all_or_most if focus == "ratio" else logic.Existential)(subject, verb)
        if focus in (*self.selectors, *DEGREES, *RANKS, "unique"):
            return self._selection(focus, pair)
        if self._lacks_words(focus):
            return self._by_places(focus, pair)
        if focus in ARRANGEMENTS:
            name = self.random.choice(ARRANGEMENTS[1:]) if focus == "arrangement" else focus
            members = self.noun(pair, self.sides()).predicate
            size = (2, self.random.randint(2, 3)) if name == "form_grid" else (None, None)
            return logic.Arrangement(name.removeprefix("form_"), members, None, None, *size)
        if focus == "variety":
            return self._variety(pair)
        if focus == "existence":
            noun = self.with_class(self.noun(pair, self.sides()), pair, focus)
            return logic.Existential(self.nested(noun, pair).predicate)
        if focus == "none":
            noun, verb = self.predication("count", pair, needs_subject=True)
            return logic.Count("exactly", 0, self.nested(noun, pair).predicate, verb)
        form = focus if focus in STATEMENTS else self._form(focus)
        noun, verb = self.predication(focus, pair, needs_subject=form in _NEED_SUBJECTS)
        if form in ("difference", "multiple"):
            return self._comparison(form, noun, verb, focus)
        if isinstance(verb, logic.SuchThat):
            return self._with_name(form, noun, verb)
        noun = self.nested(noun, pair)
        if form == "predication":
            return logic.Existential(noun.predicate, verb)
        if form == "ratio" and focus != form and not self.split.clumsy and self.chance(0.7):
            return self._all_or_most(noun.predicate, verb)  # a fraction would outweigh the focus
        return self._quantity(form, noun, verb)

    def _all_or_most(self, subject: Predicate, verb: Predicate) -> Sentence:
        comparator, denominator = self.random.choice(_ALL_AND_MOST)
        return logic.Ratio(comparator, 1, denominator, subject, verb)

    def _form(self, focus: str) -> str:
        """The kind of statement that a word or a modifier is put in."""
        forms = self.allowed(STATEMENTS[1:])
        if self.split.layout:
            forms = []  # the quantities of a split with boxes count boxes
        if "predication" in forms and (focus in ("name", "quantified") or self.chance(0.5)):
            return "predication"
        return self.random.choice(forms or ["predication"])

    def _lacks_words(self, focus: str) -> bool:
        """Whether the split's words cannot tell apart the two things that it compares."""
        entry = self.vocabulary.relations.get(focus)
        if len(self.worded) != 1 or entry is None or entry.joint:
            return False
        return self.worded[0] in self.compared_sides(focus)

    def _by_places(self, relation: str, pair: Pair) -> Sentence:
        """Such as "the left square is bigger than the right square"."""
        is_likeness = self.compared_sides(relation)[1] is not None
        noun = self.noun(pair, [] if is_likeness else self.worded).predicate
        degree: logic.Degree = "superlative" if is_likeness else "comparative"
        ends = self.random.sample(self.random.choice([DIRECTIONS[:2], DIRECTIONS[2:]]), 2)
        first, second = (logic.Selector(end, degree, noun) for end in ends)
        return logic.Existential(first, logic.Relation(relation, second))

    def _with_name(self, form: str, noun: Noun, verb: Predicate) -> Sentence:
        """Such as "there is a square x such that ..." and "for every square x, ..."."""
        if form != "predication":
            return self._quantity(form, noun, verb)
        if "ratio" in self.split.weights and self.chance(0.4):
            return logic.Ratio("exactly", 1, 1, noun.predicate, verb)
        if "existence" in self.split.weights:
            return logic.Existential(noun.plus(verb).predicate)
        return logic.Existential(noun.predicate, verb)

    def _quantity(self, form: str, noun: Noun, verb: Predicate) -> Sentence:
        subject, total, most = noun.predicate, None, self.split.counts[-1]
        if form == "bound":
            form = self.one_of(["count", "ratio"])
            total = self.random.randint(2, max(2, min(8, most - 1)))
        if form == "ratio":
            return self._ratio(subject, verb, total)
        number = self.random.randint(0, min(total or 5, most))
        if (number, total) == (0, 2):
            number = 1  # the language has no "neither"
        comparator: Any = self._comparator() if number else "exactly"
        if noun == Noun() and isinstance(verb, logic.AllOf):
            return logic.Count(comparator, number, verb)
        return logic.Count(comparator, number, subject, verb, total)

    def _variety(self, pair: Pair) -> Sentence:
        side = self.random.choice([SHAPE, COLOR])
        subject = self.noun(pair, self.random.choice([[], [1 - side]])).predicate
        comparator: Any = self.random.choice(["exactly", "at_least", "at_most"])
        return logic.Variety(comparator, self.random.randint(2, 4), FEATURES[side], subject)

    def _comparator(self) -> Any:
        return self.random.choice([*COMPARATORS, "exactly"])

    def _ratio(self, subject: Predicate, verb: Predicate, total: int | None) -> Sentence:
        shares = [share for share in FRACTIONS if not total or total % share.denominator == 0]
        if not shares or self.chance(0.2):
            comparator: Any = self.random.choice(["exactly", "exactly", "not_exactly"])
            return logic.Ratio(comparator, 1, 1, subject, verb, total)
        terms = self.random.choice(shares).as_integer_ratio()
        return logic.Ratio(self._comparator(), *terms, subject, verb, total)

    def _comparison(self, form: str, noun: Noun, verb: Predicate, focus: str) -> Sentence:
        side = COLOR if noun.head == ANYTHING and COLOR in self.worded else SHAPE
        subject, other = noun.predicate, self.noun(self.random.choice(self.pairs), [side]).predicate
        is_bare = len(self.worded) < 2 or self.chance(0.3)
        if is_bare and focus == form and "existence" in self.split.weights:
            verb = ANYTHING
        if form == "multiple":
            terms = self.random.choice([(1, 2), (1, 1), (2, 1)])
            return logic.Multiple(self._comparator(), *terms, subject, other, verb)
        number = self.random.choice([0, 0, 0, 1, 2, 2, 3])
        comparator: Any = "more_than"
        if number:
            comparator = self.random.choice(["exactly", "exactly", "at_least"])
        direction: Any = self.random.choice(["more", "fewer"])
        return logic.Difference(comparator, number, direction, subject, other, verb)

    def _selection(self, focus: str, pair: Pair) -> Sentence:
        subject, side = self.ranked(focus, pair) if focus in RANKS else self.selector(focus, pair)
        wants_relation = bool(self.side_relations) and self.chance(2 * EXTRA)
        if wants_relation or 1 - side not in self.worded or self.chance(self.split.nesting):
            return logic.Existential(subject, self.any_relation(pair))
        return logic.Existential(subject, as_verb(self.noun(pair, [1 - side])))
