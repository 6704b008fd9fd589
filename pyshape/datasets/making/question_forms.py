"""Samples the caption that a question is made from, and words it as a question."""

from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from pyshape import logic
from pyshape.datasets.making.noun_phrases import COLOR, FEATURES, SHAPE, Pair, as_verb
from pyshape.datasets.making.sentences import Captioner
from pyshape.datasets.recipe import SplitRecipe
from pyshape.domains.shapes.word_groups import CONTACTS, CONTAINERS, DIRECTIONS, HALVES, WALLS
from pyshape.english import Caption
from pyshape.english.everyday.asked import PLACES
from pyshape.english.nouns import Noun, as_noun
from pyshape.english.printer import english
from pyshape.english.tags import SELECT
from pyshape.logic import ANYTHING, Existential, Predicate, Sentence, Unique
from pyshape.scene.vocabulary import Vocabulary, Word

ROWS_PER_GROUP = 4
_MOST_IN_A_PLACE = 4  # more are seldom plainly on one side of an object
# Many people call a square a rectangle, so no question may have to tell the two apart.
LOOKALIKES = {"square": "rectangle", "circle": "ellipse"}

_OF_LABELS = ("existence", "predication", "ratio", "difference")
_STATEMENTS = (*_OF_LABELS, "unique", "count", "variety", "clause")
# Four objects fit these, but not a corner or the space next to another, so only these are counted.
_ROOMY = (*DIRECTIONS, *HALVES.values())
_NEVER_ASKED = (*CONTAINERS, *CONTACTS, "stacked_on", "cut_off", *WALLS)
_NESTED_ROOM = 3  # the objects that "the circle that is the same color as the cross" takes
_ASKED = 2  # stands in a caption for the number that is asked
_OBJECT = Word(("object",), ("objects",))  # "what shape is the red shape?" would jar


class Form(NamedTuple):
    """The answers are drawn before the question's words, which therefore say nothing of them."""

    answer_type: str
    answers: list[str]


class QuestionCaptioner(Captioner):
    """Its nouns name kinds that have no object in common, and each reference is definite."""

    def __init__(self, split: SplitRecipe, random: Random) -> None:
        super().__init__(split, random)
        self.pairs = [p for p in self.pairs if all(p[side] in split.words for side in self.worded)]
        self.featured = []  # the worlds bring these in

    def constructs(self) -> list[str]:
        """Those that it has questions for."""
        vocabulary = self.vocabulary
        relations = [n for n, r in vocabulary.relations.items() if not r.joint and r.verb == "be"]
        words = [n for n, p in vocabulary.properties.items() if p.position != "noun"]
        names = [*_STATEMENTS, *relations, *self.selectors, *words]
        return [name for name in names if name not in _NEVER_ASKED]

    def form(self, focus: str) -> Form | None:
        """Four answers; or two where there are too few, or too few objects to show them all."""
        answer_type = self.random.choice(self._answer_types(focus))
        room = self.split.counts[-1] - self._references(focus)
        possible = ["yes", "no"] if answer_type == "yes_no" else list(PLACES)
        if answer_type == "count":
            possible = list(map(str, self._counts(focus)))
        elif answer_type in FEATURES:
            possible = list(dict.fromkeys(pair[FEATURES.index(answer_type)] for pair in self.pairs))
        most = min(len(set(map(family, possible))), 2 if answer_type == "yes_no" else room)
        if most < 2 or not self.worded:
            return None
        count = ROWS_PER_GROUP if most >= ROWS_PER_GROUP else 2
        return Form(answer_type, unlike_names(possible, count, self.random))

    def _counts(self, focus: str) -> range:
        """The answers that "how many" may have."""
        fewest, most = self.split.answer_counts
        if focus != "count":
            most = min(most, _MOST_IN_A_PLACE)
        room = self.split.counts[-1] - self._references(focus)
        return range(max(fewest, focus == "variety"), min(most, room) + 1)

    def _answer_types(self, focus: str) -> list[str]:
        """Each as often as it is to be drawn."""
        features = [FEATURES[side] for side in self.worded]
        of_another_kind = features if len(features) == 2 else []  # "what color is the square?"
        within, compared = self.compared_sides(focus)
        if focus in ("count", "variety"):
            return ["count"]
        if focus == "unique":
            return ["place"] * 4 + of_another_kind * 3
        if focus in self.selectors:
            return (features or ["shape"]) if within is None else [FEATURES[1 - within]]
        if focus in _OF_LABELS or (within, compared) != (None, None):
            return ["yes_no"]
        if focus == "clause":
            return ["yes_no"]
        is_counted = focus in _ROOMY and len(self._counts(focus)) > 1
        return ["yes_no", *of_another_kind, *["count"] * is_counted]

    def _references(self, focus: str) -> int:
        """How many objects the construct's references take."""
        if focus == "clause":
            return _NESTED_ROOM
        selector = self.vocabulary.selectors.get(focus.removeprefix(SELECT))
        return focus in self.vocabulary.relations or bool(selector and selector.preposition)

    def asking(self, focus: str, answer_type: str) -> Caption | None:
        """A caption that gives an answer of this type, or that says only what is asked about."""
        draw = partial(self._answering, focus, answer_type)
        return self.first_natural(focus, draw) if self.pairs else None

    def other(self, *pairs: Pair) -> Pair:
        """One that no viewer would give a word of theirs."""
        taken = {family(pair[side]) for pair in pairs for side in self.worded}
        unlike = [pair for pair in self.pairs if taken.isdisjoint(map(family, pair))]
        return self.random.choice(unlike or self.pairs)

    def _answering(self, focus: str, answer_type: str) -> Sentence:
        pair, is_of_value = self.pair(), answer_type in FEATURES
        side = 1 - FEATURES.index(answer_type) if is_of_value else self.side()
        noun = self.noun(pair, [side])
        if focus in _OF_LABELS:
            return self._of_labels(focus, pair, side)
        if focus == "variety":
            return logic.Variety("exactly", _ASKED, FEATURES[side], Noun().predicate)
        if focus == "count":
            return logic.Count("exactly", _ASKED, self._narrowed(pair, side))
        if answer_type == "place":  # no selector, as its few rivals would narrow the answer
            return Existential(Unique(self._narrowed(pair, side)), logic.Property(PLACES["center"]))
        if focus == "unique":
            return Existential(Unique(noun.predicate))
        if focus in self.selectors:
            anchor = Unique(self._narrowed(self.other(pair), side))
            name, anchors = focus.removeprefix(SELECT), [anchor] * self._references(focus)
            return Existential(logic.Selector(name, "superlative", noun.predicate, *anchors))
        if self.compared_sides(focus) != (None, None):
            return self._comparing(focus, pair)
        verb = self._modifier(focus, pair, side, may_nest=answer_type == "yes_no")
        modified = self.modified(noun, verb).predicate
        if answer_type == "count":
            return logic.Count("exactly", _ASKED, noun.predicate, verb)
        if is_of_value and isinstance(verb, logic.Relation) and focus in DIRECTIONS:
            # The only one on a side would be the outermost, whatever the reference.
            return Existential(logic.Selector("closer", "superlative", modified, verb.reference))
        if is_of_value:
            return Existential(Unique(modified))
        every = logic.Ratio("exactly", 1, 1, noun.predicate, verb)
        definite = Existential(Unique(noun.predicate), verb)
        return self.random.choice([definite, definite, Existential(modified), every])

    def _of_labels(self, focus: str, pair: Pair, side: int) -> Sentence:
        noun, verb = self.noun(pair, [side]).predicate, as_verb(self.noun(pair, [1 - side]))
        if focus == "existence":
            return Existential(self.noun(pair, self.worded).predicate)
        if focus == "predication":
            return Existential(Unique(noun), verb)
        if focus == "ratio":
            return logic.Ratio("exactly", 1, 1, noun, verb)
        other = self.noun(self.other(pair), [side]).predicate
        return logic.Difference("more_than", 0, self.random.choice(["more", "fewer"]), noun, other)

    def _comparing(self, name: str, pair: Pair) -> Sentence:
        """Sizes compare within a shape. A likeness does not name what it compares."""
        (within, compared), other = self.compared_sides(name), self.other(pair)
        if within is not None:
            other = (pair[SHAPE], other[COLOR]) if within == SHAPE else (other[SHAPE], pair[COLOR])
        sides = [side for side in (SHAPE, COLOR) if side != compared]
        first, second = (Unique(self.noun(each, sides).predicate) for each in (pair, other))
        return Existential(first, logic.Relation(name, second))

    def _modifier(self, focus: str, pair: Pair, side: int, may_nest: bool) -> Predicate:
        if focus in self.vocabulary.properties:
            return logic.Property(focus)
        other = self.other(pair)
        reference = self._narrowed(other, side)
        may_nest &= "clause" not in self.split.forbidden and focus in DIRECTIONS
        may_nest &= self.split.counts[-1] >= ROWS_PER_GROUP + _NESTED_ROOM
        if focus == "clause" or (may_nest and self.chance(self.split.nesting)):
            focus = self.one_of(DIRECTIONS) if focus == "clause" else focus
            anchor = Unique(self.noun(self.other(pair, other), [side]).predicate)
            clause = logic.Relation(f"same_{FEATURES[1 - side]}", anchor)
            reference = logic.AllOf((*self.noun(other, [side]).predicate.parts, clause))
        return logic.Relation(focus, Unique(reference))

    def _narrowed(self, pair: Pair, side: int) -> logic.AllOf:
        """With one word or, more often as distractors get closer, with both."""
        has_both = self.chance((1 + self.split.closeness) / 2)
        return self.noun(pair, self.worded if has_both else [side]).predicate


def family(name: str) -> str:
    """One name for all the words that a viewer may take for the same."""
    return LOOKALIKES.get(name, name)


def unlike_names(names: Sequence[str], count: int, random: Random) -> list[str]:
    """Up to so many, of different families. Where there is room, each is as likely as the next."""
    shuffled = random.sample(names, len(names))
    families = {family(name): name for name in shuffled}
    if len(names) < 2 * count:
        return list(families.values())[:count]
    # A family's names are neighbours on the ring, so even steps pass over one of them.
    ring = sorted(shuffled, key=lambda name: list(families).index(family(name)))
    start = random.randrange(len(ring))
    return [ring[(start + step * len(ring) // count) % len(ring)] for step in range(count)]


def question_text(caption: Caption, answer_type: str) -> str:
    """The question that one of `QuestionCaptioner`'s captions answers."""
    vocabulary = _with_object(caption.vocabulary)

    def said(node: logic.Node) -> str:
        """The subject's first clause needs no "that is"."""
        is_subject = node is caption.root.children()[0]
        return english(node, vocabulary).replace(" that is ", " ", is_subject)

    def plural(node: Predicate) -> str:
        is_noun = as_noun(node, vocabulary) is not None
        return said(logic.Plural(node)).removeprefix("the ") if is_noun else said(node)

    match caption.root:
        case logic.Variety(feature=feature):
            return f"How many different {feature}s are there?"
        case logic.Count(subject=subject, verb=verb):
            return f"How many {plural(subject)} are {'there' if verb == ANYTHING else said(verb)}?"
        case logic.Ratio(subject=subject, verb=verb):
            return f"Are all {plural(subject)} {plural(verb)}?"
        case logic.Difference(direction=direction, subject=subject, other=other):
            return f"Are there {direction} {plural(subject)} than {plural(other)}?"
        case Existential(logic.Selector("closer", _, logic.AllOf((*_, logic.Relation())) as scope)):
            nearest = english(Unique(scope), vocabulary).replace("the ", "the nearest ", 1)
            return f"What {answer_type} is {nearest.replace(' that is ', ' ', 1)}?"
        case Existential(subject) if answer_type != "yes_no":
            asked = "Where" if answer_type == "place" else f"What {answer_type}"
            return f"{asked} is {said(subject)}?"
        case Existential(subject, logic.Anything()):
            return f"Is there {said(subject)}?"
        case Existential(subject, verb):
            return f"Is {said(subject)} {said(verb)}?"
    raise TypeError(f"no question is made from {caption}")


@lru_cache(maxsize=16)
def _with_object(vocabulary: Vocabulary) -> Vocabulary:
    return replace(vocabulary, things=_OBJECT)
