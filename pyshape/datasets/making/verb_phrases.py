"""Samples a subject together with what is said of it."""

from random import Random
from typing import Any

from pyshape import logic
from pyshape.datasets.making.noun_phrases import (
    BOX_PLACES,
    COLOR,
    EXTRA,
    SHAPE,
    NounPhrases,
    Pair,
    as_verb,
)
from pyshape.datasets.recipe import SplitRecipe
from pyshape.domains.shapes.measuring.appearance import COLOR_NAMES
from pyshape.domains.shapes.word_groups import BETWEEN_BOXES, CONTACTS, DIRECTIONS
from pyshape.english.nouns import Noun, word_class
from pyshape.english.tags import JOINED_VERBS, proximities
from pyshape.logic import ANYTHING, Predicate

_LIKENESSES = {"same_color": SHAPE, "same_shape": COLOR}  # with the side that nouns may name
_IN_TOWERS = ("tower", "block", "stacked_on", "at_top", "at_bottom")
_OF_CONTENTS = (
    "box",
    "containing",
    "inside",
    "quantified",
    "conjunction",
    "count",
    "ratio",
    "name",
)
BOX_CONSTRUCTS = (*_IN_TOWERS, *_OF_CONTENTS, *BOX_PLACES, *BETWEEN_BOXES, "superlative")
_BOX, _TOWER, _BLOCK = (Noun(head=logic.Property(name)) for name in ("box", "tower", "block"))


class VerbPhrases(NounPhrases):
    def __init__(self, split: SplitRecipe, random: Random) -> None:
        super().__init__(split, random)
        vocabulary = self.vocabulary
        self.relations = [*vocabulary.relations, *proximities(vocabulary)]
        self.regions = [n for n, p in vocabulary.properties.items() if p.position == "region"]
        # These have sentences of their own, and are never a part of another's.
        apart = ("besides", *BETWEEN_BOXES, *(("containing", "inside") if split.layout else ()))
        self.side_relations = [name for name in self.allowed(self.relations) if name not in apart]

    def predication(self, focus: str, pair: Pair, needs_subject: bool) -> tuple[Noun, Predicate]:
        wants_relation = focus in ("negation", "clause") or self.chance(2 * EXTRA)
        verb: Predicate
        if focus == "group":
            region = self.random.choice(self.regions)
            subject, verb = self.noun(pair, self.sides()), logic.InGroup(region)
        elif focus in self.vocabulary.properties:
            subject, verb = self._with_property(focus, pair)
        elif focus == "quantified":
            subject, verb = self.noun(pair, self.sides()), self._quantified(pair)
        elif focus == "name":
            subject, verb = self._named(pair)
        elif focus in JOINED_VERBS:
            subject, verb = self._joined(focus, pair)
        elif focus in self.relations:
            subject, verb = self.related(focus, pair)
        elif self.side_relations and wants_relation:
            subject, verb = self.related(self.random.choice(self.side_relations), pair)
        else:
            subject, verb = self._described(pair, focus, needs_subject or self.chance(0.7))
        if focus not in ("quantified", "name", *JOINED_VERBS) and self.sometimes("negation", focus):
            verb = self._denied(verb)
        if focus == "clause":
            subject = subject.plus(self.any_relation(pair))
        return self.with_class(subject, pair, focus, verb), verb

    def of_boxes(self, focus: str, pair: Pair) -> tuple[Predicate, Predicate]:
        """The subject and the verb for one of the BOX_CONSTRUCTS, where worlds have a layout."""
        in_towers = focus in _IN_TOWERS or self.split.layout == "towers"
        in_towers |= self.split.layout == "mixed" and focus != "inside" and self.chance(0.3)
        box, anything = (_TOWER, _BLOCK) if in_towers else (_BOX, Noun())
        sides = [COLOR] if in_towers else [self.side()] if focus == "name" else self.sides()
        words = [self.noun(each, sides) for each in (pair, self.pair())]
        thing, other = (word._replace(head=_BLOCK.head) if in_towers else word for word in words)
        if focus in BETWEEN_BOXES:
            first, second = (self.picked_box(at, box) for at in self.random.sample(BOX_PLACES, 2))
            return first, logic.Relation(focus, second)
        if focus in ("inside", "stacked_on"):
            holder = self.picked_box("superlative", box) if focus == "inside" else other.predicate
            return thing.predicate, logic.Relation(focus, holder)
        if focus == "name":  # "a box x such that all shapes that are inside x are red"
            within = anything.plus(logic.Relation("inside", logic.Name("x")))
            body = logic.Ratio("exactly", 1, 1, within.predicate, as_verb(words[0]))
            return box.plus(logic.SuchThat("x", body)).predicate, ANYTHING
        thing = thing.plus(logic.Property(focus)) if focus in ("at_top", "at_bottom") else thing
        verb: Predicate = logic.Relation("containing", thing.predicate)
        if focus == "quantified":
            verb = logic.QuantifiedRelation("containing", self._several(thing.predicate))
        elif focus == "conjunction":
            verb = logic.AllOf((verb, logic.Relation("containing", other.predicate)))
        is_picked = focus in (*BOX_PLACES, "superlative", "containing", "block")
        return self.picked_box(focus, box) if is_picked else box.predicate, verb

    def related(self, name: str, pair: Pair) -> tuple[Noun, Predicate]:
        entry = self.vocabulary.relations.get(name)
        if entry is None or entry.joint:
            first, second = (self.reference(self.other(pair), self.sides()) for _ in range(2))
            kind = logic.DoubleRelation if entry else logic.Proximity
            return self.noun(pair, self.sides()), kind(name, first, second)
        within, compared = self.compared_sides(name)
        sides, other_sides, other = self.sides(), self.sides(), self.other(pair)
        if compared is not None:
            sides = other_sides = [1 - compared]
        elif within is not None and len(self.worded) == 2:
            sides = other_sides = [SHAPE, COLOR] if self.chance(0.7) else [1 - within]
            alike = [p for p in self.pairs if p[within] == pair[within] and p != pair]
            other = self.random.choice(alike or self.pairs)
        return self.noun(pair, sides), logic.Relation(name, self.reference(other, other_sides))

    def any_relation(self, pair: Pair) -> Predicate:
        """One that is allowed; a direction, if there is none."""
        name = self.random.choice(self.side_relations or [self.one_of(DIRECTIONS)])
        return self.related(name, pair)[1]

    def nested(self, noun: Noun, pair: Pair) -> Noun:
        """As often as the difficulty asks, the noun with a clause."""
        if noun.clauses or not self.split.nesting or not self.chance(self.split.nesting):
            return noun
        return noun.plus(self._simple_relation(pair))

    def _with_property(self, name: str, pair: Pair) -> tuple[Noun, Predicate]:
        word = logic.Property(name)
        if word_class(word, self.vocabulary) == "noun":
            return self.noun(pair, [COLOR]), Noun(head=word).predicate
        return self.noun(pair, [SHAPE] if name in COLOR_NAMES else self.sides()), word

    def _described(self, pair: Pair, focus: str, has_subject: bool) -> tuple[Noun, Predicate]:
        """Such as "a square is red", "red shapes are squares" and "shapes are red squares"."""
        if not has_subject:
            return Noun(), as_verb(self.noun(pair, self.sides()))
        if len(self.worded) < 2 and not (focus == "class" and COLOR in self.worded):
            return self.noun(pair, self.worded), self.any_relation(pair)
        side = self.random.choice([SHAPE, COLOR])
        return self.noun(pair, [side]), as_verb(self.noun(pair, [1 - side]))

    def _denied(self, verb: Predicate) -> Predicate:
        """People split over "is not above a circle", of one or of all; "the circle" is plain."""
        if self.split.clumsy or "unique" not in self.split.weights:
            return logic.Not(verb)
        if isinstance(verb, (logic.Relation, logic.Proximity, logic.DoubleRelation)):
            verb = verb.mapped(_definite)
        return logic.Not(verb)

    def _simple_names(self) -> list[str]:
        """The allowed relations that have one reference; directions, if there are none."""
        entries = self.vocabulary.relations
        names = [
            name for name in self.side_relations if name in entries and not entries[name].joint
        ]
        return names or [self.one_of(DIRECTIONS)]

    def _simple_relation(self, pair: Pair) -> Predicate:
        return self.related(self.random.choice(self._simple_names()), pair)[1]

    def _joined(self, focus: str, pair: Pair) -> tuple[Noun, Predicate]:
        """Such as "red or blue", "red and above a cross" and "above a cross or below a circle"."""
        form = self.random.randrange(3) if len(self.worded) == 2 else 0
        is_choice = form == 1 and focus == "disjunction"
        # A noun joins only with a noun: "is a circle and below a cross" jars.
        side = self.side() if form == 0 or is_choice else SHAPE
        first, second = as_verb(self.noun(pair, [1 - side])), self._simple_relation(pair)
        if form == 0:
            first = self._simple_relation(pair)
        elif is_choice:
            second = as_verb(self.noun(self.other(pair), [1 - side]))
        kind = logic.Union if focus == "disjunction" else logic.AllOf
        return self.noun(pair, [side]), kind((first, second))

    def _quantified(self, pair: Pair) -> Predicate:
        """Such as "above exactly two circles" and "above all circles"."""
        others = self.noun(self.other(pair), [self.side()]).predicate
        every = logic.Ratio("exactly", 1, 1, others)
        name = self.random.choice(self._simple_names())
        return logic.QuantifiedRelation(name, self._several(others) if self.chance(0.5) else every)

    def _several(self, noun: Predicate) -> logic.Count:
        comparator: Any = self.random.choice(["exactly", "at_least"])
        return logic.Count(comparator, self.random.choice([2, 2, 3]), noun)

    def _named(self, pair: Pair) -> tuple[Noun, Predicate]:
        """Two things said of one neighbour: "x such that a cross is below x and near x"."""
        # An object is seldom in contact with more than one other, so a name would add nothing.
        names = [name for name in self._simple_names() if name not in CONTACTS]
        first = self.random.choice(
            [name for name in names if name not in _LIKENESSES] or DIRECTIONS
        )
        # Nothing lies in two directions at once, as a direction is the greater of two offsets.
        others = [name for name in names if name not in (first, *DIRECTIONS, *_LIKENESSES)]
        alike = [name for name, side in _LIKENESSES.items() if side in self.worded]
        second = self.random.choice([*others, *self.allowed(alike)] or alike or ["same_color"])
        both = tuple(logic.Relation(name, logic.Name("x")) for name in (first, second))
        sides = [_LIKENESSES.get(second, self.side())]
        neighbour = self.noun(self.other(pair), sides).predicate
        body = logic.Existential(neighbour, logic.AllOf(both))
        return self.noun(pair, sides), logic.SuchThat("x", body)


def _definite(reference: logic.Node) -> logic.Node:
    return logic.Unique(reference) if isinstance(reference, logic.AllOf) else reference
