"""How far a scene follows a prompt: the share of the prompt's claims that hold."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from pyshape import logic
from pyshape.domains.loading import world_from_dict
from pyshape.domains.shapes.margins import Margins
from pyshape.engine.batching import Pairing
from pyshape.engine.semantics import Semantics
from pyshape.english.everyday.layout import Span
from pyshape.english.everyday.places import any_of
from pyshape.english.everyday.reader import Statement, read_text
from pyshape.english.nouns import is_head, opened
from pyshape.errors import InputError
from pyshape.evaluation.arguments import semantics_of
from pyshape.scene.domain import Scene
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.claims import Claim, Splitter, counted_things
from pyshape.scoring.judging import for_each_world

_UNDECIDED = 0.5  # of a claim's credit
_MISCOUNTED = 0.75  # times the ratio of the smaller number to the larger
_MOST_OFF = 3


class _Way(NamedTuple):
    """A way to earn credit for a claim: the claim itself, or a count that is close to it."""

    claim: int
    sentence: logic.Sentence
    credit: float


def adherence(
    prompt: str | Iterable[str],
    scene: Any,
    *,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
) -> Any:
    """From 0 to 1: the share of the prompt's claims that hold, in the everyday reading.

    An undecided claim earns half, and a count that is close earns part. Unread words are left out,
    and a prompt that has only those gets None.

    Args:
        prompt: English text, or a list of texts.
        scene: a scene or its data, such as a detector's result; or one for each text.
        vocabulary: the words in force; by default those that the scene was read with.
        margins: the thresholds of the measurements.
    """
    prompts, given = ([prompt], [scene]) if isinstance(prompt, str) else (list(prompt), list(scene))
    if len(prompts) != len(given) or not all(isinstance(each, str) for each in prompts):
        raise InputError(f"expected a scene for each of {len(prompts)} texts, got {len(given)}")
    scenes = [
        s if isinstance(s, Scene) else world_from_dict(s, vocabulary=vocabulary) for s in given
    ]
    shares = shares_held(prompts, scenes, semantics_of(vocabulary, margins, "everyday", scenes))
    return shares[0] if isinstance(prompt, str) else shares


def shares_held(
    prompts: Sequence[str],
    scenes: Sequence[Scene],
    semantics: Semantics,
    undecided: float = _UNDECIDED,
) -> list[float | None]:
    ways, pairing = (
        [_ways(each, semantics.vocabulary) for each in prompts],
        Pairing(scenes, semantics),
    )
    sentences = [[way.sentence for way in own] for own in ways]
    truths = for_each_world(sentences, lambda roots, owners: pairing.truths(roots, owners).tolist())
    shares = []
    for own, held in zip(ways, truths, strict=True):
        credits = dict.fromkeys((way.claim for way in own), 0.0)
        for (claim, _, credit), truth in zip(own, held, strict=True):
            credits[claim] = max(credits[claim], credit * (undecided if truth == 0 else truth))
        shares.append(sum(credits.values()) / len(credits) if credits else None)
    return shares


@lru_cache(maxsize=4096)
def _ways(prompt: str, vocabulary: Vocabulary) -> list[_Way]:
    found = enumerate(claims_of(prompt, vocabulary))
    return [_Way(at, *way) for at, claim in found for way in ((claim, 1), *_miscounts(claim))]


@lru_cache(maxsize=4096)
def claims_of(prompt: str, vocabulary: Vocabulary) -> list[logic.Sentence]:
    """They depend on no scene, so that leaving a thing out costs all that is said of it."""
    claims: list[Claim] = []
    stated = (each for sentence in read_text(prompt, vocabulary) for each in sentence.statements)
    for sentence in (part for each in stated for part in _known_parts(each.sentence)):
        for split in Splitter(Statement(sentence, Span(0, 0)), vocabulary).splits():
            claims += [*split.parts, split.whole]
    for claim in list(claims):  # a dog of the wrong colour is nearer than none
        said = opened((counted_things(claim.sentence) or (0, ()))[1])
        nouns = [part for part in said if is_head(vocabulary, part)]
        claims += [replace(claim, sentence=logic.Existential(logic.AllOf((n,)))) for n in nouns[:1]]
    return list({claim.key: claim.sentence for claim in claims}.values())


def _known_parts(sentence: logic.Sentence) -> Iterator[logic.Sentence]:
    """What it says whatever its unread words mean."""
    if not _has_unread(sentence):
        yield sentence
    elif isinstance(sentence, logic.Connective) and sentence.name == "and":
        for clause in sentence.clauses:
            yield from _known_parts(clause)
    elif counted_things(sentence):
        known = sentence.mapped(_without_unread)
        if not _has_unread(known) and (counted_things(known) or (0, ()))[1]:
            yield known


def _without_unread(node: Any) -> Any:
    if isinstance(node, (logic.Not, logic.SuchThat)):
        return node
    if isinstance(node, logic.Unread):
        return logic.ANYTHING
    if isinstance(node, logic.Union) and isinstance(node.members[-1], logic.Unread):
        return _without_unread(any_of(node.members[:-1]))
    return node.mapped(_without_unread)


def _has_unread(node: logic.Node) -> bool:
    return any(isinstance(each, (logic.Unread, logic.UnreadClause)) for each in node.walk())


def _miscounts(claim: logic.Sentence) -> Iterator[tuple[logic.Sentence, float]]:
    if isinstance(claim, logic.Count) and claim.comparator in ("exactly", "at_least"):
        wanted = claim.number
        most = wanted + _MOST_OFF * (claim.comparator == "exactly")
        for number in range(max(1, wanted - _MOST_OFF), most + 1) if wanted else ():
            if number != wanted:
                yield (
                    replace(claim, number=number),
                    _MISCOUNTED * min(number, wanted) / max(number, wanted),
                )
