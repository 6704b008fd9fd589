"""What a prompt asks a drawing to show, as far as that can be judged."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pyshape import logic
from pyshape.engine.semantics import Semantics
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.adherence import claims_of
from pyshape.scoring.descriptions import described
from pyshape.search.composing.casting import cast
from pyshape.search.composing.descriptions import Descriptions
from pyshape.search.composing.hints import hints_in
from pyshape.search.composing.only import for_drawing
from pyshape.search.composing.sketch import Choices, Stuck

# What the drawing is to be taken for: "a flag: ...", "a snowman made of ...", "... like a wagon".
_LIKENESS = re.compile(
    r"(?<![^.\n])\s*(\w+ ){0,2}an? (?P<title>[\w -]{1,40}?)"
    r"(:|,? (made|built|formed|composed|consisting) (up |out )?(of|from)\b"
    r"| (with|using|from|out of|of)\b)"
    r"|,? ((that|which|so (that )?(it|they)) looks? |shaped |looking |arranged |a bit )?"
    r"(like|resembling|to (form|make|resemble)|(forming|making|as|for|in)(?= an? )) "
    r"(?P<simile>[\w -]{1,40}?)(?=[,.;:]|$| and )",
    re.IGNORECASE,
)
_LEFT_TO_THE_DRAWER = 12  # objects, where a prompt does not say how many


class Prompt(NamedTuple):
    text: str  # without its likenesses
    is_read: bool  # whether its claims are all that it asks for
    objects: int  # the most that it may need


@lru_cache(maxsize=8)
def for_prompts(semantics: Semantics) -> Semantics:
    return semantics._replace(vocabulary=for_drawing(semantics.vocabulary), reading="everyday")


@lru_cache(maxsize=4096)
def prompt_of(text: str, vocabulary: Vocabulary) -> Prompt:
    read = described(text, vocabulary)
    plain = _without_likenesses(text, vocabulary) if read.unread else text
    read = read if plain == text else described(plain, vocabulary)
    nouns = {p for name in vocabulary.values["shape"] for p in _spellings(name, vocabulary)}
    # One word after a shape says what that stands for: "a red triangle roof".
    unread = [
        span
        for span in read.unread
        if " " in span.of(plain) or not nouns.intersection(plain[: span.start].lower().split()[-1:])
    ]
    objects = _objects_needed(plain, vocabulary)
    has_likeness = plain != text or bool(unread or read.corrections)
    return Prompt(plain, not unread, 2 * objects if has_likeness else objects)


def _spellings(name: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    return *vocabulary.words[name].phrases, *vocabulary.words[name].plurals


def _without_likenesses(text: str, vocabulary: Vocabulary) -> str:
    values = {p for of in vocabulary.values.values() for n in of for p in _spellings(n, vocabulary)}

    def kept(match: re.Match[str]) -> str:
        words = (match["title"] or match["simile"]).lower().split()
        alone = f"a {match['title']}" if match["title"] else f"three circles {match[0]}"
        is_likeness = values.isdisjoint(words) and described(alone, vocabulary).unread
        return "" if is_likeness else match[0]

    return _LIKENESS.sub(kept, text).strip() or text


def _objects_needed(text: str, vocabulary: Vocabulary) -> int:
    claims, hints = claims_of(text, vocabulary), hints_in(text, vocabulary)
    counts = (node for claim in claims for node in claim.walk() if isinstance(node, logic.Count))
    is_open = any(map(hints.is_vague, counts)) or re.search("at least|more than", text)
    with suppress(Stuck):
        choices = Choices(np.random.default_rng(0))
        named = len(cast(claims, Descriptions(vocabulary), choices, hints).roles)
        return named + _LEFT_TO_THE_DRAWER * bool(is_open)
    return _LEFT_TO_THE_DRAWER
