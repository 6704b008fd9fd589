"""What a phrase may say of the objects of a scene, in any domain, and how it reads."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from msgspec.structs import replace

from pyshape import logic
from pyshape.engine.deadline import check_time
from pyshape.engine.facts import CaptionFacts, world_facts
from pyshape.engine.grounding import shown
from pyshape.engine.limits import require_room
from pyshape.engine.semantics import Semantics
from pyshape.english.nouns import Noun, word_class
from pyshape.english.printer import phrase
from pyshape.logic import Predicate
from pyshape.logic.node import DEGREES
from pyshape.referring.options import (
    MAIN,
    NOUNS,
    OTHER,
    PHRASES,
    Description,
    Option,
    Options,
    assembled,
)
from pyshape.referring.twins import Twins
from pyshape.referring.word_order import place
from pyshape.scene.domain import Measurement, Scene
from pyshape.scene.vocabulary import Vocabulary

RELATION = "relation"
Fit = tuple[frozenset[int], frozenset[int]]  # the objects that agree, and those that may

_MAX_OBJECTS_FOR_COSTLY_WORDS = 30  # anchors, ranks, names, and relations of three or by looks
_RANKS = (2, 3)
_JUDGED_AT_ONCE = 25
_SHOW_FIT = """
#show fits(I, E) : caption(I, P), agree(P, E).
#show may_fit(I, E) : caption(I, P), maybe(P, E).
"""


class Wording:
    """The options for some targets. Each `kind` of option is a name that `prefer` takes."""

    later_kinds: tuple[str, ...] = (RELATION,)  # those after the vocabulary's own, plainest first
    order_tests: tuple[Measurement, ...] = ()  # see Twins
    showing_order: tuple[Measurement, ...] = ()

    def __init__(self, scene: Scene, targets: list[int], semantics: Semantics) -> None:
        self._scene, self.targets, self.semantics = scene, targets, semantics
        self.vocabulary = vocabulary = semantics.vocabulary
        self.names = [str(index) for index in range(scene.size)]
        self.words = [value for values in vocabulary.values.values() for value in values]
        self.always = {""}  # the kinds that a phrase may use whatever is preferred
        self._is_small = scene.size <= _MAX_OBJECTS_FOR_COSTLY_WORDS
        self.twins = Twins(scene, semantics, self.order_tests, self.showing_order)

    @cached_property
    def kinds(self) -> list[str]:
        attributes = self.vocabulary.attributes
        nouns_first = sorted(
            attributes, key=lambda n: -attributes[n].is_noun - attributes[n].is_proper
        )
        others = (o.kind for o in self.options if o.kind and o.kind not in self.later_kinds)
        return list(dict.fromkeys([*nouns_first, *others, *self.later_kinds]))

    @cached_property
    def options(self) -> list[Option]:
        words = [self._option(node) for node in self._words()]
        options = [*words, *self._clauses(words), *self._determiners(MAIN), *self._relations()]
        options += [replace(word, noun=OTHER) for word in words]
        # Having a kind makes "a circle" less plain than "the circle", where both will do.
        indefinite = Option(NOUNS[OTHER], "determiner", OTHER, RELATION, 2, slots=("determiner",))
        return [*options, *self._determiners(OTHER), indefinite]

    def labels(self, index: int) -> list[Option]:
        """The values that the scene gives an object."""
        return [self._values[value] for value in self.twins.values[index]]

    @cached_property
    def _values(self) -> dict[str, Option]:
        return {o.content: o for o in self.options if o.is_value and o.noun == MAIN}

    def confusion(self, target: int, other: int) -> str:
        """Why nothing in the scene tells the target from the other; empty if something does."""
        return self.twins.confusion(target, other)

    # ---- The options ----

    def _words(self) -> Iterator[Predicate]:
        """Values that some object has, classes and properties."""
        present = set().union(*self.twins.values)
        for name, word in self.vocabulary.words.items():
            if word.options and (name in present or not self.vocabulary.is_value(name)):
                yield logic.Attribute(name)
        yield from map(logic.Property, self.vocabulary.properties)

    def _clauses(self, words: list[Option]) -> Iterator[Option]:
        """Denials, and a second noun: "the man that is a teacher"."""
        main_kind = next((word.kind for word in words if word.role == "head"), "")
        for word in words:
            node = Noun(head=word.node).predicate if word.role == "head" else word.node
            if isinstance(word.node, logic.Attribute) or getattr(
                self._entry(word.node), "is_own", False
            ):
                yield self._option(logic.Not(node), "clause", word.kind)
            if word.role == "head" and word.kind != main_kind:
                yield self._option(node, "clause", word.kind)

    def _determiners(self, noun: str) -> Iterator[Option]:
        scope = NOUNS[noun]
        nodes: list[Predicate] = [logic.Unique(scope)]
        if noun == MAIN and len(self.targets) > 1:
            nodes.append(logic.Plural(scope))
        for name, entry in self.vocabulary.selectors.items():
            if not entry.preposition:
                nodes += [logic.Selector(name, degree, scope) for degree in DEGREES]
            if noun == MAIN and self._is_small and entry.preposition:
                nodes += [logic.Selector(name, each, scope, PHRASES[OTHER]) for each in DEGREES]
            elif noun == MAIN and self._is_small:
                nodes += [logic.Ordinal(rank, name, scope) for rank in _RANKS]
        return (self._option(node, "determiner", noun=noun) for node in nodes)

    def _relations(self) -> Iterator[Option]:
        other, nodes = PHRASES[OTHER], list[Predicate]()
        for name, entry in self.vocabulary.relations.items():
            node, is_look = logic.Relation(name, other), name in self.vocabulary.looks
            if entry.verb != "be" or ((is_look or entry.joint) and not self._is_small):
                continue
            if entry.joint == "and":  # "between two circles"
                nodes.append(logic.DoubleRelation(name, other, other))
            elif not entry.joint:
                nodes += [node] if is_look else [node, logic.Not(node)]
            if entry.is_own and not entry.joint and self._is_small:
                # It may have no word for its converse: "the plate x such that a mug is on x".
                converse = logic.Existential(other, logic.Relation(name, logic.Name("x")))
                nodes += [logic.SuchThat("x", s) for s in (converse, logic.Negation(converse))]
        return (self._option(node, "clause") for node in nodes)

    def _option(self, node: Predicate, role: str = "", kind: str = "", noun: str = MAIN) -> Option:
        role = role or str(word_class(node, self.vocabulary)).replace("noun", "head")
        refers = PHRASES[OTHER] in node.walk()
        kind = kind or (RELATION if refers else self._kind(node))
        text = _spoken((Option(node, role, noun),), noun, self.vocabulary)
        # A determiner brings "the thing", and the other noun has its own in the place of "a thing".
        length = len(text.split()) + {"determiner": 2, "head": -1}.get(role, 0)
        length -= refers * len(f"a {self.vocabulary.things.phrases[0]}".split())
        content = node.name if isinstance(node, logic.Attribute) else text.removeprefix("that is ")
        # The strict reading takes ranks, and the words that go by looks, only where others fail.
        is_look = isinstance(node, (logic.Ordinal, logic.Middle)) or (
            isinstance(node, (logic.Property, logic.Relation, logic.DoubleRelation))
            and node.name in self.vocabulary.looks
        )
        is_last_resort = is_look and self.semantics.reading == "strict"
        is_value = isinstance(node, logic.Attribute) and self.vocabulary.is_value(content)
        option = Option(node, role, noun, kind, length, content, refers, is_value, is_last_resort)
        return replace(option, slots=self._slots(option), position=self._position(option))

    def _entry(self, node: Any) -> Any:
        """The vocabulary's entry for a value, a class or a property; None for any other node."""
        if isinstance(node, logic.Attribute):
            return self.vocabulary.words[node.name]
        return self.vocabulary.properties[node.name] if isinstance(node, logic.Property) else None

    def _kind(self, node: Any) -> str:
        if isinstance(node, logic.Attribute):
            return str(self._entry(node).options[0][0][0])
        return getattr(self._entry(node), "attribute", "") or getattr(node, "name", "")

    def _slots(self, option: Option) -> tuple[str, ...]:
        if option.role == "adjective":  # never "pink magenta"
            return tuple(filter(None, [self._entry(option.node).attribute]))
        single = (option.role,) if option.role in ("determiner", "head") else ()
        return (*single, "clause") if option.refers else single

    def _position(self, option: Option) -> tuple[int, ...]:
        return place(option.kind, option.content), option.is_value

    # ---- What they pick ----

    def scene_facts(self, options: Sequence[Option]) -> str:
        """All that the options need to know of the scene."""
        # Without their children, these nodes are the same for most scenes, and their needs cached.
        nodes = (node for option in options for node in option.node.walk() if node.measures)
        bare = dict.fromkeys(node.mapped(lambda _: logic.ANYTHING) for node in nodes)
        measuring = CaptionFacts(bare, self.semantics)
        require_room((), measuring.arity(), self._scene.size, self.vocabulary)
        return world_facts(measuring.dimensions(), self._scene, self.semantics)

    def fits(self, candidates: Sequence[Options]) -> Iterator[Fit]:
        """For each in turn. They are judged a few at a time, as they are asked for."""
        for start in range(0, len(candidates), _JUDGED_AT_ONCE):
            check_time()
            batch = candidates[start : start + _JUDGED_AT_ONCE]
            facts = CaptionFacts(map(assembled, batch), self.semantics)
            program = facts.text + self.scene_facts([*chain(*batch)]) + _SHOW_FIT
            found: dict[tuple[str, int], set[int]] = defaultdict(set)
            for symbol in shown(program, self.semantics, facts.inputs):
                if symbol.name in ("fits", "may_fit"):
                    root, index = (argument.number for argument in symbol.arguments)
                    found[symbol.name, root].add(index)
            for root in range(len(batch)):
                yield frozenset(found["fits", root]), frozenset(found["may_fit", root])

    # ---- How they read ----

    def phrase(self, conjuncts: Sequence[Description]) -> str:
        members = tuple(assembled(options) for _, options in conjuncts)
        return phrase(members[0] if len(members) == 1 else logic.Union(members), self.vocabulary)

    def properties(self, description: Description) -> Iterator[tuple[str, str]]:
        other = [option for option in description.options if option.noun == OTHER]
        for option in description.options:
            if option.refers:
                yield (
                    option.kind,
                    _spoken((option, *other), MAIN, self.vocabulary).removeprefix("that is "),
                )
            elif option.noun == MAIN and option.content:
                yield option.kind, option.content


@lru_cache(maxsize=4096)
def _spoken(options: Options, noun: str, vocabulary: Vocabulary) -> str:
    """Their phrase without its article, nor any head that they did not give it."""
    text = phrase(assembled(options, noun), vocabulary).partition(" ")[2]
    if options[0].role != "head":
        things = "|".join((vocabulary.things.plurals[0], vocabulary.things.phrases[0]))
        text = re.sub(rf"(?<!\S)({things})(?!\S)", "", text, count=1)
    return " ".join(text.split())
