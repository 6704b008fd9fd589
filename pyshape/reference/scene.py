"""What can be said about the objects of a world, and how it becomes a phrase."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from pyshape.caption import Phrase, tree
from pyshape.caption.english import english, shortest
from pyshape.engine.facts import ANYTHING, CaptionFacts, dimensions_of, world_facts
from pyshape.engine.measurements import DIMENSIONS, OVERLAPS, Ruler, labels
from pyshape.engine.terms import term
from pyshape.engine.values import Margins
from pyshape.search.description import MAIN, OTHER, Option
from pyshape.vocabulary import Vocabulary
from pyshape.world.batch import to_batch
from pyshape.world.model import World

KINDS = ("shape", "color", "position", "size", "shade", "group", "relation")  # plainest first

# "the shape above a circle": no phrase with a second noun is shorter.
SHORTEST_RELATIONAL = 5
_MAX_OBJECTS_WITH_ANCHORS = 30
_KIND_OF_DIMENSION = {"area": "size", "shade": "shade", "groups": "group"}


class Scene:
    kinds: Sequence[str] = KINDS
    stages = (1, SHORTEST_RELATIONAL)  # the lengths from which each program is needed

    def __init__(self, world: World, vocabulary: Vocabulary, margins: Margins) -> None:
        self.world, self.vocabulary, self.margins = world, vocabulary, margins
        self.words = [*vocabulary.shapes, *vocabulary.colors]

    def program(self, stage: int, is_plural: bool) -> tuple[str, list[Option]]:
        """The facts and the options. Only the later stage has relations, which cost the most."""
        nouns = (MAIN, OTHER) if stage else (MAIN,)
        modifiers = list(self._modifiers())
        facts = CaptionFacts([node for node, _ in modifiers], self.vocabulary)
        lines, options = [facts.text], []
        for noun in nouns:
            for node, slot in modifiers:
                if noun == MAIN or slot != "clause":
                    options.append(self._modifier(noun, node, slot, str(facts.numbers[node])))
            determiners = self._determiners(noun, is_plural and noun == MAIN, bool(stage))
            for option, rules in [*determiners, *(self._relations() if noun == OTHER else ())]:
                options.append(option)
                lines.append(f"predicate({option.predicate}). {rules.format(option.predicate)}")
        text = "\n".join(lines)
        return text + world_facts(text, self.world, self.vocabulary, self.margins), options

    def _modifiers(self) -> Iterator[tuple[tree.Predicate, str]]:
        """Each word or place, with its slot in the phrase."""
        vocabulary, objects = self.vocabulary, self.world.objects
        shown = {item.shape for item in objects} | {item.color for item in objects}
        for name, word in vocabulary.attributes.items():
            if name in shown or name not in self.words:
                attribute = tree.Attribute(name)
                yield attribute, "head" if word.plurals else f"adjective {name}"
                yield tree.Not(tree.Noun(head=attribute) if word.plurals else attribute), "clause"
        for name, entry in vocabulary.properties.items():
            yield (
                tree.Property(name),
                f"adjective {name}" if entry.position == "before" else "place",
            )
            if entry.position == "region":
                yield tree.InGroup(name), "place"

    def _modifier(self, noun: str, node: tree.Predicate, slot: str, number: str) -> Option:
        text = english(node, self.vocabulary)
        length = len(text.split()) + {"head": -1, "clause": 2}.get(slot, 0)
        content = node.name if isinstance(node, tree.Attribute) else text
        slots = (f"{noun} {slot}",)
        return Option(noun, number, self._kind(node), length, content, (slot, node), slots)

    def _determiners(
        self, noun: str, is_plural: bool, anchors: bool
    ) -> Iterator[tuple[Option, str]]:
        """Each with its facts. Two words, "the" and a head, come with each."""

        def option(name: str, node: tree.Predicate, words: Sequence[str] = ()) -> Option:
            refers = getattr(node, "anchor", None) is not None
            kind = "relation" if refers else self._kind(node) if words else ""
            slots = (f"{MAIN} clause",) * refers
            predicate = f"determined({noun},{name})"
            return Option(
                noun, predicate, kind, 2 + len(words), " ".join(words), node, slots, True, refers
            )

        scope = f"noun({noun})"
        yield option("unique", tree.Unique(ANYTHING)), f"unique({{0}},{scope})."
        if is_plural:
            yield option("plural", tree.Plural(ANYTHING)), f"plural({{0}},{scope})."
        if noun == OTHER:
            yield option("some", ANYTHING), f"type({{0}}). part({{0}},{scope})."
        anchors &= noun == MAIN and len(self.world.objects) <= _MAX_OBJECTS_WITH_ANCHORS
        degree: tree.Degree
        for name, entry in self.vocabulary.selectors.items():
            for degree in (
                ("comparative", "superlative") if anchors or not entry.preposition else ()
            ):
                rules = f"selector({{0}},{degree},{term(name)},{scope})."
                words, anchor = [getattr(entry, degree)[0]], None
                if entry.preposition:
                    words, anchor = [*words, entry.preposition], ANYTHING
                    rules += f" anchor({{0}},phrase({OTHER}))."
                node = tree.Selector(name, degree, ANYTHING, anchor)
                yield option(f"{term(name)},{degree}", node, words), rules

    def _relations(self) -> Iterator[tuple[Option, str]]:
        for name, entry in self.vocabulary.relations.items():
            if entry.verb != "be":
                continue
            text, plain, node = (
                shortest(entry.phrases),
                f"related({term(name)})",
                tree.Relation(name, ANYTHING),
            )
            forms = [
                (plain, text, node, f"relation({{0}},{term(name)},phrase({OTHER}))."),
                (
                    f"un{plain}",
                    f"that is not {text}",
                    tree.Not(node),
                    f"complement({{0}},{plain}).",
                ),
            ]
            for predicate, words, meaning, rules in forms:
                slots, length = (f"{MAIN} clause",), len(words.split())
                yield (
                    Option(
                        MAIN,
                        predicate,
                        "relation",
                        length,
                        words,
                        ("clause", meaning),
                        slots,
                        refers=True,
                    ),
                    rules,
                )

    def _kind(self, node: tree.Predicate) -> str:
        for word in node.walk():
            if isinstance(word, tree.Attribute):
                return "color" if self.vocabulary.attributes[word.name].colors else "shape"
        dimensions = dimensions_of(node, self.vocabulary)
        return next((k for d, k in _KIND_OF_DIMENSION.items() if d in dimensions), "position")

    def phrase(self, conjuncts: Sequence[Sequence[Option]]) -> str:
        members = tuple(self._phrase(options, MAIN) for options in conjuncts)
        return str(
            Phrase(members[0] if len(members) == 1 else tree.Union(members), self.vocabulary)
        )

    def _phrase(self, options: Sequence[Option], noun: str) -> tree.Predicate:
        def linked(node: tree.Predicate) -> tree.Predicate:
            """The node with the other noun in the place that was kept for it."""
            match node:
                case tree.Not(predicate):
                    return tree.Not(linked(predicate))
                case tree.Relation(name):
                    return tree.Relation(name, self._phrase(options, OTHER))
                case tree.Selector(name, degree, scope, anchor) if anchor:
                    return tree.Selector(name, degree, scope, self._phrase(options, OTHER))
            return node

        own = [option for option in options if option.noun == noun]
        parts = [option.meaning for option in own if not option.is_determiner]
        scope = tree.Noun(
            tuple(node for slot, node in reversed(parts) if slot.startswith("adjective")),
            next((node for slot, node in parts if slot == "head"), None),
            tuple(
                linked(n) for wanted in ("place", "clause") for slot, n in parts if slot == wanted
            ),
        )
        (determiner,) = (option.meaning for option in own if option.is_determiner)
        return scope if determiner == ANYTHING else replace(linked(determiner), scope=scope)

    def twins(self, target: int, other: int) -> bool:
        """Whether exchanging the two leaves every fact as it is, so no phrase can part them."""
        ruler = Ruler(to_batch([self.world], self.vocabulary), self.vocabulary, self.margins)
        order = np.arange(len(self.world.objects))
        order[[target, other]] = other, target
        # List order shows only between objects that overlap, unless a user's rules read it.
        measured = [m for name, ms in DIMENSIONS.items() if name != "z" for m in ms]
        tables = (m.holds(ruler)[..., 0] for m in (*labels(self.vocabulary), *measured))
        if not all((table == table[np.ix_(*[order] * table.ndim)]).all() for table in tables):
            return False
        in_front = np.triu(OVERLAPS.holds(ruler)[..., 0])
        return (
            not self.vocabulary.rules.program and (in_front == in_front[np.ix_(order, order)]).all()
        )
