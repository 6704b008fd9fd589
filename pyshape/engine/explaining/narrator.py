"""What a domain may add to explanations. One that adds nothing is explained all the same."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pyshape.engine.explaining.naming import ObjectNames
from pyshape.scene.domain import Scene
from pyshape.scene.vocabulary import Vocabulary

Traced = Any  # a Trace or an Instance of trace.py, which imports this module


class Ground(NamedTuple):
    """What a true or false verdict rests on, in words."""

    text: str
    is_lasting: bool  # whether it goes by attributes alone, so that no moving would change it


class Narrator:
    """A domain returns a subclass's instance from `Domain.narrator`. None means the usual words."""

    lasting_doubts: Collection[str] = ()  # the causes of doubt that go by attributes alone
    plain_nouns: Collection[str] = ()  # properties that need no reason, like an attribute
    unread = "{} is not understood"

    def tracing_rules(self, inputs: frozenset[str], reading: str) -> Iterator[Path]:
        """Files that trace the domain's rules, for a caption with these predicates in its facts."""
        return iter(())

    def names(self, scene: Any, vocabulary: Vocabulary, trace: Traced = None) -> ObjectNames:
        return ObjectNames(scene, vocabulary)

    def doubt(self, instance: Traced, cause: str, objects: Sequence[int]) -> str | None:
        """The words for an atom doubt(P, Cause, E, O, X) of the trace."""
        return None

    def of_sentence(self, sentence: Traced) -> Ground | None:
        return None

    def of_object(self, predicate: Traced, index: int) -> Ground | None:
        """Why an object agrees or disagrees."""
        return None

    def within_reach(self, relation: Traced, index: int, others: list[int]) -> list[int] | Ground:
        """Those of the others that the object could be so related to, or why there are none."""
        return others


def narrator_of(scene: Scene) -> Narrator:
    return scene.domain.narrator() or Narrator()


def names_of(scene: Scene) -> ObjectNames:
    return narrator_of(scene).names(scene, scene.vocabulary)
