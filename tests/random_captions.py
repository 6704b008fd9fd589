"""Seeded random captions.

With `wide=True`, captions use every construct and word.
Without it they keep to attributes, relations, selectors and quantities, which searches find easier.
"""

import random
from typing import get_args

from msgspec.structs import replace
from plain import DISTANCES, REGIONS, SCALES
from plain_arrangements import ARRANGEMENTS
from plain_boxes import BOX_LINKS, LEVELS, WALLS
from plain_looks import DOUBLE_LINKS, LINKS, POSED_SHAPES, TRAITS
from support import caption_of

from pyshape import logic

# Few labels, so that nouns often fit several objects.
SHAPES = ("square", "circle", "triangle")
COLORS = ("red", "blue", "green")
RELATIONS = (
    *SCALES,
    *("behind", "in_front", "same_shape", "other_shape", "same_color", "other_color", "besides"),
)
LOOKS_ADJECTIVES = tuple(TRAITS)[: tuple(TRAITS).index("cut_off")]
LOOKS_PLACES = tuple(word for word in TRAITS if word not in LOOKS_ADJECTIVES)
BACKGROUNDS = ("black", "white", "gray")
COMPARATORS = get_args(logic.Comparator)
FRACTIONS = ((1, 4), (1, 3), (1, 2), (2, 3), (3, 4), (3, 5), (1, 1))


class RandomCaptions:
    def __init__(self, seed, shapes=SHAPES, colors=COLORS):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.shapes, self.colors = shapes, colors

    def chance(self, probability):
        return self.random.random() < probability

    def adjective(self):
        if self.chance(0.08):
            return logic.Property(self.pick(["clustered", "isolated"]))
        return logic.Attribute(self.pick([*self.colors, *self.colors, "round", "angular"]))

    def place(self):
        return self.pick([logic.Property, logic.InGroup])(self.pick(REGIONS))

    def noun(self, depth):
        adjectives = tuple(self.adjective() for _ in range(self.pick([0, 0, 0, 0, 1, 1, 2])))
        head = logic.Attribute(self.pick(self.shapes)) if self.chance(0.55) else logic.ANYTHING
        clauses = ()
        if depth > 0 and self.chance(0.4):
            closed = (self.relation(depth - 1),) if self.chance(0.15) else ()
            clauses = (*closed, self.verb(depth - 1))
        places = (self.place(),) if self.chance(0.08) else ()
        return logic.AllOf((*adjectives, head, *places, *clauses))

    def reference(self, depth):
        scope, degree = self.noun(depth), self.pick(get_args(logic.Degree))
        if self.chance(0.6):
            return scope
        if self.chance(0.2):
            return logic.Unique(scope)
        if self.chance(0.7):
            return logic.Selector(self.pick(list(SCALES)), degree, scope)
        return logic.Selector(self.pick(list(DISTANCES)), degree, scope, self.reference(depth - 1))

    def relation(self, depth):
        if self.chance(0.15):
            name = self.pick(list(DISTANCES))
            return logic.Proximity(name, self.reference(depth), self.reference(depth))
        return logic.Relation(self.pick(RELATIONS), self.reference(depth))

    def verb(self, depth):
        if self.chance(0.12):
            verb = self.place()
        elif self.chance(0.6):
            verb = self.relation(depth)
        else:
            verb = self.adjective() if self.chance(0.5) else self.reference(depth)
        return logic.Not(verb) if self.chance(0.2) else verb

    def statement(self, depth):
        comparator, number = self.pick(COMPARATORS), self.pick([0, 1, 1, 2, 2, 3])
        subject, other, verb = self.noun(depth), self.noun(depth), self.verb(depth)
        total = self.pick([1, 2, 3, 4]) if self.chance(0.25) else None
        optional = verb if total or self.chance(0.8) else logic.ANYTHING
        factor = self.pick([*FRACTIONS, (2, 1), (3, 1)])
        direction = self.pick(["more", "fewer"])
        return self.pick(
            [
                logic.Existential(self.reference(depth), optional),
                logic.Existential(self.reference(depth), verb),
                logic.Count(comparator, number, subject, optional, total),
                logic.Ratio(comparator, *self.pick(FRACTIONS), subject, verb, total),
                logic.Difference(comparator, number, direction, subject, other, optional),
                logic.Multiple(comparator, *factor, subject, other, optional),
            ]
        )

    def sentence(self, depth):
        if depth <= 0 or self.chance(0.7):
            return self.statement(depth)
        kind = self.pick(["not", "if", "and", "or", "iff"])
        if kind == "not":
            return logic.Negation(self.sentence(depth - 1))
        if kind == "if":
            return logic.Conditional(self.sentence(depth - 1), self.sentence(depth - 1))
        clauses = tuple(self.sentence(depth - 1) for _ in range(self.pick([2, 2, 3])))
        return logic.Connective(kind, clauses)

    def phrase(self, depth):
        def member():
            if self.chance(0.4):
                return logic.Plural(self.noun(depth), self.pick([None, None, 2, 3]))
            reference = self.reference(depth)
            return logic.Unique(reference) if isinstance(reference, logic.AllOf) else reference

        members = tuple(member() for _ in range(self.pick([1, 1, 2, 3])))
        return logic.Union(members) if len(members) > 1 else members[0]


class WideCaptions(RandomCaptions):
    """Also names, coordination, quantified references, order, and the words that go by looks."""

    def __init__(self, seed, shapes=SHAPES, colors=COLORS, most_names=2):
        super().__init__(seed, shapes, colors)
        self.most_names, self.bound = most_names, ()

    def adjective(self):
        if self.chance(0.02):
            return logic.Attribute("orange")
        if self.chance(0.25):
            return logic.Property(self.pick(LOOKS_ADJECTIVES))
        return super().adjective()

    def place(self):
        return logic.Property(self.pick(LOOKS_PLACES)) if self.chance(0.5) else super().place()

    def noun(self, depth):
        parts = super().noun(depth).parts
        if self.chance(0.05):
            head = self.pick([*map(logic.Property, POSED_SHAPES), logic.Attribute("star")])
            parts = tuple(head if part == logic.ANYTHING else part for part in parts)
        if depth > 0 and self.can_bind() and self.chance(0.06):
            parts += (self.such_that(depth),)
        return logic.AllOf(parts)

    def can_bind(self):
        return len(self.bound) < self.most_names

    def such_that(self, depth):
        """Its body nearly always uses the name."""
        outer, name = self.bound, self.pick([n for n in logic.NAMES if n not in self.bound])
        self.bound = (*outer, name)
        for _ in range(4):
            if name in (body := self.sentence(depth - 1)).free_names():
                break
        self.bound = outer
        return logic.SuchThat(name, body)

    def reference(self, depth):
        if self.bound and self.chance(0.5):
            return logic.Name(self.pick(self.bound))
        if self.chance(0.08):
            return logic.Ordinal(self.pick([1, 2, 2, 3]), self.pick(list(SCALES)), self.noun(depth))
        return logic.Middle(self.noun(depth)) if self.chance(0.03) else super().reference(depth)

    def quantifier(self, depth):
        comparator, subject = self.pick(COMPARATORS), self.noun(depth)
        total = self.pick([1, 2, 3]) if self.chance(0.15) else None
        count = logic.Count(comparator, self.pick([0, 1, 1, 2]), subject, total=total)
        ratio = logic.Ratio(comparator, *self.pick(FRACTIONS), subject, total=total)
        every = logic.Ratio("exactly", 1, 1, subject)
        return self.pick([count, count, ratio, every, logic.Each(subject)])

    def relation(self, depth):
        if self.chance(0.25):
            name = self.pick(self.pick([RELATIONS, RELATIONS, LINKS]))
            return logic.QuantifiedRelation(name, self.quantifier(depth))
        if self.chance(0.12):
            first = self.reference(depth)
            second = first if self.chance(0.25) else self.reference(depth)
            return logic.DoubleRelation(self.pick(DOUBLE_LINKS), first, second)
        if self.chance(0.35):
            return logic.Relation(self.pick(LINKS), self.reference(depth))
        return super().relation(depth)

    def verb(self, depth):
        if self.chance(0.85):
            return super().verb(depth)
        verbs = tuple(self.verb(depth - 1) for _ in range(self.pick([2, 2, 2, 3])))
        joined = self.pick([logic.AllOf, logic.Union])(verbs)
        return logic.Not(joined) if self.chance(0.15) else joined

    def statement(self, depth):
        if self.can_bind() and self.chance(0.25 if depth >= 0 else 0.05):
            said = self.quantifier(depth - 1)
            said = logic.Existential(said.subject) if self.chance(0.35) else said
            body = self.such_that(depth)
            if isinstance(said, logic.Existential | logic.Count) and self.chance(0.6):
                return replace(said, subject=logic.AllOf((*_parts(said.subject), body)))
            return replace(said, verb=body)
        if self.bound and self.chance(0.5):
            return logic.Existential(logic.Name(self.pick(self.bound)), self.verb(depth))
        if self.chance(0.03):
            return logic.Background(self.pick(BACKGROUNDS))
        if self.chance(0.06):
            amount = self.pick(COMPARATORS), self.pick([1, 2, 3])
            return logic.Variety(*amount, self.pick(["color", "shape"]), self.noun(depth))
        if self.chance(0.02):
            return logic.Parity(self.chance(0.5), self.noun(depth))
        if self.chance(0.04):
            number = self.pick([None, None, 2, 3])
            return logic.Arrangement(self.pick(ARRANGEMENTS), self.noun(depth), number)
        if self.chance(0.06):
            return logic.Each(self.noun(depth), self.verb(depth))
        return super().statement(depth)


def _parts(node):
    return node.parts if isinstance(node, logic.AllOf) else (node,)


class TangledCaptions(WideCaptions):
    """Trees that no parse gives: any predicate can stand wherever one can."""

    def predicate(self, depth):
        def several(counts):
            return tuple(self.predicate(depth - 1) for _ in range(self.pick(counts)))

        shape = logic.Attribute(self.pick(self.shapes))
        makers = [self.adjective, self.adjective, self.place, lambda: shape, lambda: logic.ANYTHING]
        if self.bound:
            makers += [lambda: logic.Name(self.pick(self.bound))] * 2
        if depth >= 0 and self.chance(0.75):
            makers = [
                *[lambda: logic.AllOf(several([0, 1, 2, 2, 3, 3, 4]))] * 2,
                *[lambda: self.relation(depth - 1)] * 2,
                lambda: logic.Union(several([1, 2, 2, 3])),
                lambda: logic.Not(self.predicate(depth - 1)),
                lambda: WideCaptions.reference(self, depth - 1),
                lambda: logic.Plural(self.predicate(depth - 1), self.pick([None, 1, 2])),
                *[lambda: self.such_that(depth)] * self.can_bind(),
            ]
        return self.pick(makers)()

    def noun(self, depth):
        return self.predicate(depth)

    reference = verb = noun


class BoxCaptions(WideCaptions):
    """Also boxes, towers, walls, and what is said of all that a box holds."""

    def place(self):
        return (
            logic.Property(self.pick([*WALLS, *LEVELS * 2]))
            if self.chance(0.6)
            else super().place()
        )

    def noun(self, depth):
        parts = super().noun(depth).parts
        if self.bound and self.chance(0.5):
            return logic.AllOf((*parts, logic.Relation("inside", logic.Name(self.bound[-1]))))
        if self.chance(0.2):
            return self.box(depth)
        head = logic.Property("block") if self.chance(0.3) else logic.ANYTHING
        return logic.AllOf(tuple(head if part == logic.ANYTHING else part for part in parts))

    def box(self, depth):
        clauses = (self.contents(depth - 1),) if depth > 0 and self.chance(0.5) else ()
        return logic.AllOf((logic.Property(self.pick(["box", "box", "tower"])), *clauses))

    def contents(self, depth):
        if self.can_bind() and self.chance(0.25):
            return self.such_that(depth)
        if self.chance(0.15):
            return logic.Relation(self.pick([*BOX_LINKS[1:], "left", "bigger"]), self.box(depth))
        if self.chance(0.5):
            return logic.QuantifiedRelation("containing", self.quantifier(depth))
        held = logic.Relation("containing", self.reference(depth))
        return logic.Not(held) if self.chance(0.2) else held

    def relation(self, depth):
        if self.chance(0.15):
            return logic.Relation(self.pick(["inside", "touching"]), self.box(depth))
        if self.chance(0.15):
            return logic.Relation("stacked_on", self.reference(depth))
        return super().relation(depth)

    def statement(self, depth):
        if self.bound or self.chance(0.5):
            return super().statement(depth)
        box, verb = self.box(depth), self.contents(depth)
        return self.pick(
            [
                logic.Existential(box, verb),
                logic.Existential(self.pick([logic.Middle(box), logic.Unique(box)]), verb),
                logic.Count(self.pick(COMPARATORS), self.pick([1, 2]), box, verb),
                logic.Ratio("exactly", 1, 1, box, verb),
            ]
        )


def random_captions(count, seed, depth=2, wide=False, **options):
    """The options are `shapes`, `colors` and, if wide, `most_names`."""
    maker = (WideCaptions if wide else RandomCaptions)(seed, **options)
    return [caption_of(maker.sentence(maker.random.randint(0, depth))) for _ in range(count)]
