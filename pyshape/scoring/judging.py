"""The verdicts of descriptions' claims in their worlds, and the measures that follow."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, chain, pairwise
from typing import TypeVar

import numpy as np
from msgspec import Struct

from pyshape import logic
from pyshape.engine.batching import pairing_of
from pyshape.engine.semantics import TRUTH_VALUES, VERDICTS, Semantics, Verdict
from pyshape.scene.domain import Ints, Scene
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.claims import Claim
from pyshape.scoring.coverage import Mention, coverage, mentions_in
from pyshape.scoring.descriptions import Description
from pyshape.scoring.inventory import Inventory, nouns_of
from pyshape.scoring.misnamed import presuppositions, with_stand_ins
from pyshape.scoring.precision import precision

T = TypeVar("T")
Judged = list[tuple[Claim, Verdict]]
_Truths = tuple[int, ...]

REMEMBERED_TEXTS = 16_384
_MANY_TEXTS = 10_000  # so many come from a file, whose next batch is likely to have them again


class Finding(Struct, frozen=True, eq=False, gc=False):
    """What follows from a text's verdicts alone. Rows with the same text and verdicts share it."""

    sentences: list[Judged]
    precision: float | None
    mentions: list[Mention]  # in its true claims
    kinds: list[logic.Predicate]  # each mention's kind, and then its whole if it has one


class Judgement(Struct, gc=False):
    finding: Finding
    coverage: float = 0.0
    quality: float = 0.0
    inventory: Inventory | None = None  # only of detections


def judge(
    texts: Sequence[Description], worlds: Sequence[Scene], semantics: Semantics
) -> list[Judgement]:
    """Each text in the world at its position. Parts are evaluated where their whole is not true."""
    pairing = pairing_of(worlds, semantics)

    def truths(roots: list[logic.Sentence], owners: Ints) -> list[int]:
        return pairing.truths(roots, owners).tolist()

    if any(text.read for text in texts):
        vocabulary = semantics.vocabulary
        held = for_each_world([presuppositions(text, vocabulary) for text in texts], truths)
        texts = [
            with_stand_ins(text, each, vocabulary) if -1 in each else text
            for text, each in zip(texts, held, strict=True)
        ]
    wholes = for_each_world([text.wholes for text in texts], truths)
    parts = for_each_world(list(map(cache(_doubted_parts), texts, wholes)), truths)
    find = _findings(semantics) if len(texts) > _MANY_TEXTS else cache(partial(_finding, semantics))
    findings = list(map(find, texts, wholes, parts))
    fits = for_each_world([finding.kinds for finding in findings], pairing.agreeing)
    judgements = [
        _judgement(finding, fit, world, semantics) if fit else Judgement(finding)
        for finding, fit, world in zip(findings, fits, worlds, strict=True)
    ]
    if (vocabulary := semantics.vocabulary).is_open:
        nouns = [nouns_of(*pair, vocabulary) for pair in zip(texts, worlds, strict=True)]
        found = for_each_world([each.claims() for each in nouns], truths)
        for judgement, own, there in zip(judgements, nouns, found, strict=True):
            judgement.inventory = own.inventory(there, vocabulary)
    return judgements


def for_each_world(
    nodes: Sequence[Sequence[T]], evaluate: Callable[[list[T], Ints], list[int]]
) -> list[tuple[int, ...]]:
    """Evaluates each world's nodes, all at once."""
    counts = list(map(len, nodes))
    if not any(counts):
        return [()] * len(nodes)
    values = tuple(evaluate(list(chain.from_iterable(nodes)), np.arange(len(nodes)).repeat(counts)))
    return [values[start:end] for start, end in pairwise(accumulate(counts, initial=0))]


def _doubted_parts(text: Description, wholes: _Truths) -> list[logic.Sentence]:
    doubted = (split for split, whole in zip(text.splits, wholes, strict=True) if whole != 1)
    return [part.sentence for split in doubted for part in split.parts]


def _finding(semantics: Semantics, text: Description, wholes: _Truths, parts: _Truths) -> Finding:
    of_wholes, of_parts = map(VERDICTS.__getitem__, wholes), map(VERDICTS.__getitem__, parts)
    sentences: list[Judged] = []
    true: list[Claim] = []
    for sentence in text.sentences:
        listed: Judged = []
        wholes_here: Judged = []  # for a sentence that speaks only of things that are not there
        for split in sentence.splits:
            whole = next(of_wholes)
            is_true = whole is Verdict.TRUE
            own = [(part, whole if is_true else _within(whole, of_parts)) for part in split.parts]
            missing = [each for each in own if each[0].is_given and each[1] is Verdict.FALSE]
            wholes_here += missing[:1] or [(split.whole, whole)]
            listed += _claims_to_list((split.whole, whole), own)
            true += [split.whole] if is_true else [part for part, v in own if v is Verdict.TRUE]
        sentences.append(_without_repeats(listed or wholes_here))
    vocabulary = semantics.vocabulary
    mentions = _telling([m for c in true for m in _mentions(c.sentence, vocabulary)], vocabulary)
    kinds = [kind for each in mentions for kind in (each.kind, each.whole) if kind]
    claims = sentences[0] if len(sentences) == 1 else _without_repeats(list(chain(*sentences)))
    return Finding(sentences, precision(claims, semantics), mentions, kinds)


@lru_cache(maxsize=2)
def _findings(semantics: Semantics) -> Callable[..., Finding]:
    return lru_cache(maxsize=REMEMBERED_TEXTS)(partial(_finding, semantics))


def _within(whole: Verdict, of_parts: Iterator[Verdict]) -> Verdict:
    """The next part's verdict. A part is no less true than its whole, though the rules may find it
    so: they leave "like an S" open for the only S there is, and settle it once there are more."""
    return max(whole, next(of_parts), key=TRUTH_VALUES.__getitem__)


def _claims_to_list(whole: tuple[Claim, Verdict], parts: Judged) -> Judged:
    """The whole is a claim of its own only where it is less true than every part.

    What is said of a thing that is not there is left out, since that is one mistake.
    """
    missing = {claim.sentence for claim, verdict in parts if verdict is Verdict.FALSE}
    new = [(claim, verdict) for claim, verdict in parts if not claim.is_given]
    is_worse = all(TRUTH_VALUES[whole[1]] < TRUTH_VALUES[verdict] for _, verdict in parts)
    standing = [(claim, verdict) for claim, verdict in new if missing.isdisjoint(claim.needs)]
    return standing + ([whole] if is_worse else [])


def _without_repeats(claims: Judged) -> Judged:
    if len(claims) < 2:
        return claims
    first: dict[Hashable, tuple[Claim, Verdict]] = {}
    for claim, verdict in claims:
        first.setdefault(claim.key, (claim, verdict))
    return list(first.values())


def _judgement(
    finding: Finding, fits: tuple[int, ...], world: Scene, semantics: Semantics
) -> Judgement:
    rest, precision = iter(fits), finding.precision
    found = [(each, next(rest), next(rest) if each.whole else 0) for each in finding.mentions]
    covered = coverage(found, world, semantics)
    quality = 2 * precision * covered / (precision + covered) if precision and covered else 0.0
    return Judgement(finding, covered, quality)


_mentions = lru_cache(maxsize=REMEMBERED_TEXTS)(mentions_in)


def _telling(mentions: list[Mention | None], vocabulary: Vocabulary) -> list[Mention]:
    """None at all, unless they tell each attribute that every object has."""
    found = [mention for mention in dict.fromkeys(mentions) if mention and mention.tells]
    told = {name for mention in found for name in mention.tells}
    attributes = vocabulary.attributes.items()
    return found if all(name in told or each.is_given for name, each in attributes) else []
