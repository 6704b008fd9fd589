"""The reward for a description: its quality, times what it pays for places and for brevity."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np

from pyshape import logic
from pyshape.domains.shapes.batch import Batch, to_batch
from pyshape.domains.shapes.domain import judge_of
from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import Semantics, Verdict
from pyshape.english.everyday.layout import Span
from pyshape.english.nouns import is_value, opened
from pyshape.scoring.claims import counted_things
from pyshape.scoring.descriptions import Description
from pyshape.scoring.judging import Judgement
from pyshape.scoring.precision import is_cheap, kind_of, without_restatements

_UNPLACED = 0.84  # what a list of the objects earns
_FOR_PADDING = 0.93  # for each sentence that has some
_MOST_FALSE = 20  # claims; a text with more lists what could be there
_FREE_WORDS, _WORDS_PER_OBJECT = 60, 30
_MOST_BY_LUCK = 0.7  # of the shuffles; what holds in more says little of where a thing is
_HEDGE = re.compile(
    r"\b(I (think|guess|believe|suppose)|maybe|perhaps|possibly|probably|might)\b", re.IGNORECASE
)


class Parts(NamedTuple):
    reward: float = 0.0
    precision: float = 0.0
    coverage: float = 0.0
    placed: float = 0.0  # the share of the objects whose place is told
    brevity: float = 0.0  # 1 if nothing is false, hedged, unread, repeated or idle


def parts_of(text: Description, judgement: Judgement, world: World, semantics: Semantics) -> Parts:
    judged = [each for sentence in judgement.finding.sentences for each in sentence]
    if sum(verdict is Verdict.FALSE for _, verdict in judged) > _MOST_FALSE:
        return Parts()
    true = [claim.sentence for claim, verdict in judged if verdict is Verdict.TRUE]
    placed = _placed(true, world, semantics)
    words, allowed = _words(text.text), _FREE_WORDS + _WORDS_PER_OBJECT * world.size
    brevity = _FOR_PADDING ** _padding(text, judgement, true, semantics)
    brevity *= min(1, allowed / max(words, 1))
    reward = judgement.quality * (_UNPLACED + (1 - _UNPLACED) * placed) * brevity
    precision = judgement.finding.precision or 0.0
    return Parts(reward, precision, judgement.coverage, placed, brevity)


def _words(text: str) -> int:
    return max(len(text.split()), len(text) // 8)


def _padding(
    text: Description, judgement: Judgement, true: list[logic.Sentence], semantics: Semantics
) -> int:
    """How many sentences are not plainly true and new, with more for long runs of unread words."""
    telling = set(without_restatements(true, semantics))
    said, count = set[Hashable](), 0
    for sentence, judged in zip(text.sentences, judgement.finding.sentences, strict=True):
        new = [(claim, verdict) for claim, verdict in judged if claim.key not in said]
        said.update(claim.key for claim, _ in judged)
        is_true = all(verdict is Verdict.TRUE for _, verdict in new)
        is_news = any(c.sentence in telling and not is_cheap(c.sentence, semantics) for c, _ in new)
        unread = sum(_words(at.of(text.text)) for at in text.unread if sentence.span.holds(at))
        denials = sum(kind_of(c.sentence, semantics) == "denial" for c, _ in new)
        is_hedged = bool(_HEDGE.search(sentence.span.of(text.text)))
        count += max(is_hedged or not (is_true and is_news), denials) + unread // 8
    ends = (Span(m.start(), m.end() - 1) for m in re.finditer("[a-z][.!]", text.text))
    others = [*text.unread, *ends]  # headings, and sentences that only fill
    outside = (at for at in others if not any(s.span.holds(at) for s in text.sentences))
    pieces = Counter(piece.strip().lower() for piece in re.split(r"[.!?;\n]", text.text))
    repeats = sum(times - 1 for piece, times in pieces.items() if re.search("[a-z]{2}", piece))
    return count + len(list(outside)) + repeats


def _placed(true: list[logic.Sentence], world: World, semantics: Semantics) -> float:
    """An object is placed by a claim that would seldom hold if the objects lay elsewhere."""
    if not world.objects:
        return 1.0
    judge = judge_of(_shuffled(world, semantics), semantics.of(world), world.background)
    placed = np.zeros(world.size, bool)
    for sentence in dict.fromkeys(true):
        if isinstance(sentence, logic.Arrangement) and sentence.name != "scatter":
            placed |= judge.agreement(sentence.subject)[0][0, : world.size]
        for said in _said_of_things(sentence, semantics):
            fits = judge.agreement(logic.AllOf(said))[0][:, : world.size]
            if (told := fits[0] & (fits[1:].mean(axis=0) <= _MOST_BY_LUCK)).any():
                placed |= told
                for part in (part for part in said if isinstance(part, logic.Relation)):
                    references = judge.agreement(part.reference)[0][0, : world.size]
                    placed |= references & (references.sum() == 1)
    return float(placed[: len(world.objects)].mean())


def _said_of_things(
    sentence: logic.Sentence, semantics: Semantics
) -> Iterator[tuple[logic.Predicate, ...]]:
    """Only where it says which things, by a shape or a colour, and more than that."""
    if isinstance(sentence, logic.Connective) and sentence.name == "readings":
        sentence = sentence.clauses[0]
    if counted_things(sentence) or logic.is_universal(sentence):
        subject_and_verb: list[Any] = sentence.children()[:2]
        said = tuple(p for p in opened(subject_and_verb) if not isinstance(p, logic.Not))
        values = [is_value(part, semantics.vocabulary) for part in said]
        if any(values) and not all(values):
            yield said


def _shuffled(world: World, semantics: Semantics) -> Batch:
    """The world, and then copies in which each object takes each cell of a grid once, alone."""
    count = len(world.objects)
    side = max(3, math.ceil(count**0.5))
    batch = to_batch([world], semantics.vocabulary).repeat(1 + side**2, axis=0)
    order = np.random.default_rng(0).permutation(side**2)
    cells = order[(np.arange(side**2)[:, None] + np.arange(count)) % side**2]
    for axis, steps in zip("xy", np.divmod(cells, side), strict=True):
        batch[axis][1:, :count] = (steps + 0.5) / side
    return batch
