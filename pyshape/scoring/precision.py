"""The share of claims that are true, such that cheap truths do not make up for mistakes."""

from functools import lru_cache

import numpy as np

from pyshape import logic
from pyshape.engine.circuits.judge import Judge, Truths
from pyshape.engine.semantics import Semantics, Verdict
from pyshape.english.nouns import is_identity, is_value, opened
from pyshape.scoring.claims import Claim, counted_things

_MOST_DENIALS = 2  # a picture has endless things that are not in it
_STOCK_WORLDS, _STOCK_OBJECTS = 1024, 12


def precision(claims: list[tuple[Claim, Verdict]], semantics: Semantics) -> float | None:
    true = [claim.sentence for claim, verdict in claims if verdict is Verdict.TRUE]
    false = sum(verdict is Verdict.FALSE for _, verdict in claims)
    if not false:
        return 1.0 if true else None
    kinds = [kind_of(sentence, semantics) for sentence in without_restatements(true, semantics)]
    telling = kinds.count("telling") + min(_MOST_DENIALS, kinds.count("denial"))
    return telling / (telling + false)


def without_restatements(true: list[logic.Sentence], semantics: Semantics) -> list[logic.Sentence]:
    """After "there is a red square", "there is a square" says nothing."""
    named: dict[logic.Sentence, tuple[int, frozenset[logic.Predicate]]] = {}
    for sentence in true:
        number, said = counted_things(sentence) or (0, ())
        if number and all(is_identity(part, semantics.vocabulary) for part in said):
            named[sentence] = number, frozenset(said)

    def is_implied(sentence: logic.Sentence) -> bool:
        if sentence not in named or getattr(sentence, "comparator", None) == "exactly":
            return False
        number, words = named[sentence]
        return any(n >= number and others > words for n, others in named.values())

    return [sentence for sentence in true if not is_implied(sentence)]


@lru_cache(maxsize=4096)
def is_cheap(sentence: logic.Sentence, semantics: Semantics) -> bool:
    """Whether one could say it without looking, and mostly be right."""
    if kind_of(sentence, semantics) != "telling":
        return True
    said = opened((counted_things(sentence) or (0, ()))[1])
    is_named = any(is_value(part, semantics.vocabulary) for part in said)
    is_plain = is_named or isinstance(sentence, logic.Background)
    return not is_plain and (_stock(semantics).truths(sentence) > 0).mean() > 0.5


@lru_cache(maxsize=16_384)
def kind_of(sentence: logic.Sentence, semantics: Semantics) -> str:
    """A denial is true of an empty picture, or says what a thing is not. A choice is idle."""
    vocabulary, said = semantics.vocabulary, opened((counted_things(sentence) or (0, ()))[1])
    if any(isinstance(part, logic.Not) for part in said):
        return "denial"
    if sentence.construct() == "or" or any(_is_choice(part) for part in said):
        return "idle"
    if any(is_value(part, vocabulary) for part in said):
        return "telling"  # the commonest claims need no trial
    truths: Truths = _stock(semantics).truths(sentence)
    if not (truths[1:] < 0).any():
        return "idle"
    return "denial" if truths[0] > 0 and not isinstance(sentence, logic.Background) else "telling"


def _is_choice(part: logic.Predicate) -> bool:
    """Of kinds, as in "a red square or a star". "Under" is a choice only of relations."""
    kinds = (logic.Attribute, logic.AllOf)
    return isinstance(part, logic.Union) and all(isinstance(each, kinds) for each in part.members)


@lru_cache(maxsize=4)
def _stock(semantics: Semantics) -> Judge:
    """The same random worlds every time. Only the first is empty."""
    rng = np.random.default_rng(0)
    sizes = np.r_[0, rng.integers(1, _STOCK_OBJECTS + 1, _STOCK_WORLDS)]
    return Judge(semantics.domain.sample(sizes, semantics.vocabulary, rng), semantics)
