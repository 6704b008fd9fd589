"""Brings the arguments of public functions into one form."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, get_args

from pyshape.domains.shapes.margins import Margins
from pyshape.domains.shapes.words import BUILT_IN, in_force
from pyshape.domains.shapes.world import Worlds, kept_table
from pyshape.engine.semantics import Reading, Semantics
from pyshape.english import Caption
from pyshape.errors import InputError, unknown
from pyshape.evaluation.parsing import parse
from pyshape.logic import Node
from pyshape.scene.domain import Scene, domain_named
from pyshape.scene.vocabulary import Vocabulary

CaptionLike = Caption | str
_READINGS = get_args(Reading)
Captions = CaptionLike | Iterable[CaptionLike]


def listed(given: Any) -> list[Any]:
    """One item or many, as a list. A string is one item."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def world_list(worlds: Scene | Iterable[Scene]) -> Sequence[Any]:
    if isinstance(worlds, Worlds) and kept_table(worlds):
        return worlds
    found: list[Any] = [worlds] if isinstance(worlds, (Scene, dict, str)) else list(worlds)
    for kind in dict.fromkeys(map(type, found)):
        if not issubclass(kind, Scene):
            raise InputError(
                f"expected a World, got {kind.__name__}; see load_worlds and world_from_dict"
            )
    return found


def _standing_for(items: Iterable[Iterable[object]]) -> Iterator[object]:
    """The items, but one table for worlds that were loaded together."""
    for some in items:
        yield from [table] if (table := kept_table(some)) else some


def _carried_by(items: Iterable[object]) -> Vocabulary:
    for item in items:
        if (carried := getattr(item, "vocabulary", BUILT_IN)) is not BUILT_IN:
            return carried
    return BUILT_IN


def semantics_of(
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
    reading: str | None = None,
    *items: Iterable[object],
) -> Semantics:
    """From the arguments that every public function takes, and the captions or worlds.

    A domain that has just one reading is judged in that, whichever is asked for. So is a picture.
    """
    name: Any = "strict" if reading is None else str(reading).strip().lower()
    if name not in _READINGS:
        raise unknown("reading", name, _READINGS)
    given = list(_standing_for(items))
    vocabulary = in_force(vocabulary) if vocabulary is not None else _carried_by(given)
    kinds = dict(zip(map(type, given), given, strict=True)).values()
    _require_one_base(vocabulary, kinds)
    name = "everyday" if any(getattr(each, "is_seen", False) for each in kinds) else name
    domain = domain_named(vocabulary.base)
    vocabulary = domain.vocabulary_for(vocabulary, chain(*items))
    name = name if name in domain.readings else domain.readings[0]
    return Semantics(vocabulary, margins or domain.margins(vocabulary), name, domain)


def _require_one_base(vocabulary: Vocabulary, items: Iterable[object]) -> None:
    for item in items:
        if (base := getattr(item, "vocabulary", vocabulary).base) != vocabulary.base:
            raise InputError(
                f'the vocabulary\'s base is "{vocabulary.base}", but a scene or a caption was '
                f'read with one whose base is "{base}"'
            )


def parsed(caption: CaptionLike, vocabulary: Vocabulary) -> Caption:
    return caption if isinstance(caption, Caption) else parse(caption, vocabulary=vocabulary)


def roots_of(captions: Iterable[CaptionLike], semantics: Semantics) -> list[Node]:
    return [parsed(caption, semantics.vocabulary).root for caption in captions]
