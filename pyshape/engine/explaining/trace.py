"""What the rules in this folder derive, for each node of a caption."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pyshape import logic
from pyshape.engine.explaining.narrator import narrator_of
from pyshape.engine.facts import CaptionFacts
from pyshape.engine.grounding import SHARED_PARTS, parts_for, read_program
from pyshape.engine.semantics import Semantics, Verdict

# Each shared part of semantics.lp is traced by the file of its name in this folder.
_USER_WORDS = ("trait", "link", "user_property", "user_relation")
_PARTS = {"explain.lp": (), **SHARED_PARTS, "user_words.lp": _USER_WORDS}
# Each shown atom is about one term, which may be nested; its other arguments are plain.
_ATOM = re.compile(r"(\w+)\((.*\)|\w+),?(.*)\)")


class Trace:
    def __init__(self, root: logic.Node, scene: Any, semantics: Semantics) -> None:
        self.semantics, self.vocabulary = semantics.of(scene), semantics.vocabulary
        facts = CaptionFacts([root], self.semantics)
        self.scene, self.numbers, self.narrator = scene, facts.numbers, narrator_of(scene)
        self.root = Instance(self, root)
        parts = parts_for(_PARTS, facts.inputs, semantics.reading)
        files = [Path(__file__).with_name(name) for name in parts]
        files += self.narrator.tracing_rules(facts.inputs, semantics.reading)
        self._atoms: dict[tuple[str, str], list[str]] = defaultdict(list)
        for symbol in facts.shown_in(scene, "".join(map(read_program, files))):
            if match := _ATOM.fullmatch(str(symbol)):
                self._atoms[match[1], match[2]].append(match[3])
        self.names = self.narrator.names(scene, self.vocabulary, self)

    def rows(self, predicate: str, term: str) -> list[list[Any]]:
        """The further arguments of the atoms that are about a term."""
        found = (row.split(",") for row in self._atoms.get((predicate, term), []))
        return sorted([int(v) if v.isdigit() else v.strip('"') for v in row] for row in found)

    def objects(self, predicate: str, term: str) -> tuple[int, ...]:
        return tuple(row[0] for row in self.rows(predicate, term))


class Instance(NamedTuple):
    """A node, with the objects that the names around it stand for."""

    trace: Trace
    node: logic.Node
    binding: tuple[tuple[str, int], ...] = ()

    @property
    def term(self) -> str:
        number, bound = self.trace.numbers[self.node], dict(self.binding)
        objects = [str(bound[name]) for name in sorted(self.node.free_names())]
        return f"node({number},{','.join(objects)})" if objects else str(number)

    def rows(self, predicate: str) -> list[list[Any]]:
        return self.trace.rows(predicate, self.term)

    def objects(self, predicate: str) -> tuple[int, ...]:
        return self.trace.objects(predicate, self.term)

    @property
    def agreeing(self) -> tuple[int, ...]:
        """Some of these may not be there."""
        return self.objects("agree")

    @property
    def sure(self) -> tuple[int, ...]:
        undecided = self.open
        return tuple(index for index in self.agreeing if index not in undecided)

    @property
    def open(self) -> tuple[int, ...]:
        return self.objects("open")

    @property
    def maybe(self) -> tuple[int, ...]:
        return tuple(sorted(self.sure + self.open))

    @property
    def verdict(self) -> Verdict:
        definite = (Verdict.TRUE, Verdict.FALSE)
        return next((v for v in definite if self.rows(v.value)), Verdict.AMBIGUOUS)

    def below(self, child: logic.Node) -> "Instance":
        return self._replace(node=child)

    def body(self, index: int) -> "Instance":
        """What "x such that" says of one object."""
        assert isinstance(self.node, logic.SuchThat)
        return Instance(self.trace, self.node.body, (*self.binding, (self.node.name, index)))

    def children(self) -> Iterator["Instance"]:
        """Below a name, they are the bodies of the objects that are in doubt."""
        if isinstance(self.node, logic.SuchThat):
            return map(self.body, self.objects("in_doubt"))
        return map(self.below, self.node.children())
