"""From targets to a phrase that distinguishes them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

from pyshape.engine.inputs import vocabulary_of
from pyshape.engine.values import Margins
from pyshape.errors import GaveUp, Impossible, InputError, unknown
from pyshape.files import PathLike
from pyshape.reference.perspectives import clustered
from pyshape.reference.scene import Scene
from pyshape.reference.similarity import built_in_table, normal, similarity_for
from pyshape.reference.table import Table, TableLike
from pyshape.search.coordination import coordinations
from pyshape.search.description import MAX_WORDS, Describer, Description
from pyshape.search.generation import PATIENCE
from pyshape.search.query import require_whole
from pyshape.search.solving import Deadline
from pyshape.vocabulary import Vocabulary
from pyshape.world.figure import require_indices
from pyshape.world.model import World

MAX_OBJECTS = 100
MAX_ALTERNATIVES = 50


@dataclass(frozen=True)
class Reference:
    """A phrase, and others in order of merit. `unknown` words had no known similarity."""

    phrase: str
    alternatives: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.phrase


def refer(
    targets: int | str | Iterable[int | str],
    world: World | TableLike,
    *,
    alternatives: int = 0,
    prefer: Iterable[str] = (),
    used: Iterable[str] = (),
    similarity: PathLike | None = None,
    time_limit: float | None = None,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
) -> Reference:
    """A shortest phrase that every target agrees with and every other object disagrees with.

    `world` may also be a table of entities: a CSV or JSON file, or its rows. `prefer` lists the
    attributes to try first, and `used` the descriptions whose perspective is to be kept. Raises
    Impossible if no phrase can exist, and GaveUp if none was found.
    """
    deadline = Deadline(PATIENCE if time_limit is None else time_limit)
    require_whole("alternatives", alternatives, 0, MAX_ALTERNATIVES)
    listed = (
        list(targets)
        if isinstance(targets, Iterable) and not isinstance(targets, str)
        else [targets]
    )
    domain: Scene | Table
    if isinstance(world, World):
        if len(world.objects) > MAX_OBJECTS:
            raise InputError(f"refer takes at most {MAX_OBJECTS} objects, not {len(world.objects)}")
        domain = Scene(world, vocabulary_of(vocabulary, [world]), margins or Margins())
        indices, count = require_indices(world, listed), len(world.objects)
    else:
        domain = Table(world)
        indices, count = sorted(set(map(domain.index, listed))), len(domain.names)
    if not indices:
        raise InputError("give at least one target")

    said = [used] if isinstance(used, str) else list(used)
    found = _Finder(domain, indices, deadline).descriptions(
        _preferences(prefer, domain), alternatives
    )
    if not found:
        raise _failure(domain, indices, count)
    groups, distances = None, {}
    unknown_words: tuple[str, ...] = ()
    if len(indices) > 1 or said:
        # A world's phrase must not depend on whether WordNet happens to be installed.
        is_plain = isinstance(domain, Scene) and similarity is None
        source = built_in_table() if is_plain else similarity_for(domain.words, similarity)
        perspectives = clustered(domain.words, source)
        groups = [group for group in perspectives.groups if source.knows(group[0])]
        distances = {p: 1 - source.between(*p) for group in groups for p in combinations(group, 2)}
        unknown_words = perspectives.unknown
    covers = coordinations(found, indices, groups, distances, _words_in(said, domain), deadline)
    best, *others = (
        domain.phrase([description.options for description in cover])
        for cover in islice(covers, 1 + alternatives)
    )
    return Reference(best, tuple(others), unknown_words)


def _preferences(prefer: Iterable[str], domain: Scene | Table) -> list[set[str]]:
    """The attributes to use: the first alone, then the first two, and so on, and at last all."""
    listed = [prefer] if isinstance(prefer, str) else prefer
    names = [
        normal(name) if isinstance(domain, Table) else normal(name).replace("colour", "color")
        for name in listed
    ]
    for name in names:
        if name not in domain.kinds:
            raise unknown("attribute", name, domain.kinds)
    return [{"", *names[:end]} for end in range(1, len(names) + 1)] + [{"", *domain.kinds}]


def _words_in(phrases: Sequence[str], domain: Scene | Table) -> set[str]:
    text = normal(" . ".join(phrases))
    return {
        word for word in domain.words if re.search(rf"(?<!\w){re.escape(word)}(e?s)?(?!\w)", text)
    }


class _Finder:
    """Collects descriptions of the targets and of their subsets, by growing length."""

    def __init__(self, domain: Scene | Table, targets: list[int], deadline: Deadline) -> None:
        self.domain, self.targets, self.deadline = domain, targets, deadline
        self.describers: dict[int, Describer] = {}

    def descriptions(self, preferences: list[set[str]], spare: int) -> list[Description]:
        """Enough to cover the targets, by the first of the preferences that can; plainest first."""
        for kinds in preferences:
            found: list[Description] = []
            for length in range(1, MAX_WORDS + 1):
                found += self._describer(length).of_length(length, kinds, found, self.deadline)
                if self._suffices(found, length, spare):
                    break
            if self._covered(found):
                return sorted(found, key=self._plainness)
        return []

    def _describer(self, length: int) -> Describer:
        stage = sum(length >= start for start in self.domain.stages) - 1
        if stage not in self.describers:
            self.deadline.check()
            facts, options = self.domain.program(stage, len(self.targets) > 1)
            self.describers[stage] = Describer(facts, options, self.targets, self.domain.vocabulary)
        return self.describers[stage]

    def _covered(self, found: list[Description]) -> bool:
        return len(set().union(*(description.picked for description in found))) == len(self.targets)

    def _suffices(self, found: list[Description], length: int, spare: int) -> bool:
        """Whether no longer description could make the whole phrase shorter."""
        if not self._covered(found):
            return False
        shortest = {
            min((d for d in found if target in d.picked), key=self._cost) for target in self.targets
        }
        total = sum(description.length + 1 for description in shortest) - 1
        return length >= total - (len(shortest) > 1) and len(found) > spare

    @staticmethod
    def _cost(description: Description) -> float:
        return (description.length + 1) / len(description.picked)

    def _plainness(self, description: Description) -> tuple[object, ...]:
        kinds = ["", *self.domain.kinds]
        ranks = sorted((kinds.index(option.kind) for option in description.options), reverse=True)
        # Where it costs no word, name the type: "the left square", not "the left shape".
        untyped = 1 not in ranks
        text = self.domain.phrase([description.options])
        # "the left square" says more than "the leftmost square", in fewer letters.
        return description.length, [rank for rank in ranks if rank > 1], untyped, len(text), text


def _failure(domain: Scene | Table, targets: list[int], count: int) -> Exception:
    for target in targets:
        for other in range(count):
            if other not in targets and domain.twins(target, other):
                return Impossible(f"no phrase exists: nothing tells {target} from {other}")
    return GaveUp(
        f"found no phrase of up to {MAX_WORDS} words and one relation; a deeper one may exist"
    )
