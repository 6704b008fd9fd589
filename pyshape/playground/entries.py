"""What was typed, as the page takes it: a caption, the readable part of one, or a question."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from pyshape.asking.answering import Inquiry
from pyshape.asking.question import Question
from pyshape.asking.reading import read_question
from pyshape.domains.shapes.world import World
from pyshape.engine.semantics import VERDICTS, Semantics, Verdict
from pyshape.english import Caption, read_caption
from pyshape.english.everyday.layout import Span
from pyshape.errors import CaptionError, PyshapeError
from pyshape.evaluation.verdicts import evaluate_all
from pyshape.playground.payloads import keywords
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.descriptions import described
from pyshape.scoring.judging import judge
from pyshape.scoring.rows import UNPARSED

_ASKING = re.compile(r"^\s*(how|what|which|where|is|are|does|do)\b|\?\s*$", re.IGNORECASE)
_described = lru_cache(maxsize=256)(described)


class Entry(NamedTuple):
    """`mistake` says why the text is not wholly a caption. `caption` then has unread words."""

    text: str
    caption: Caption | None = None
    question: Question | None = None
    mistake: CaptionError | None = None
    unread: tuple[Span, ...] = ()

    @property
    def looks_like_question(self) -> bool:
        return bool(_ASKING.search(self.text))

    def to_dict(self) -> dict[str, Any]:
        kind = "question" if self.question else "caption" if self.caption else "mistake"
        found: dict[str, Any] = {"kind": kind, "unread": self.unread}
        if self.caption:
            found["meaning"] = str(self.caption)
        if self.mistake:
            message = str(self.mistake).splitlines()[0]
            found["mistake"] = {
                "message": message,
                "position": self.mistake.position,
                "problem": re.sub(r"^column \d+: ", "", message),
            }
        return found


@lru_cache(maxsize=256)  # a drag asks about the same texts again and again
def read_entry(text: str, vocabulary: Vocabulary) -> Entry:
    """A slip is not corrected, since the page can offer the correction."""
    if vocabulary.is_open and _ASKING.search(text):  # there, any words make a caption
        with suppress(CaptionError):
            return Entry(text, question=read_question(text, vocabulary))
    try:
        return Entry(text, read_caption(text, vocabulary, may_correct=False))
    except CaptionError as error:
        mistake = error
    if _ASKING.search(text):
        try:
            return Entry(text, question=read_question(text, vocabulary))
        except CaptionError as error:
            return Entry(text, mistake=error)
    description = described(text, vocabulary)
    if (root := description.root) and description.unread and not description.corrections:
        return Entry(text, Caption(root, vocabulary), mistake=mistake, unread=description.unread)
    return Entry(text, mistake=mistake)


def caption_in(text: str, vocabulary: Vocabulary) -> Caption:
    """The text with any unread words in their places, or the error that says why none of it is."""
    return read_entry(text, vocabulary).caption or whole_caption_in(text, vocabulary)


def whole_caption_in(text: str, vocabulary: Vocabulary) -> Caption:
    """For a text that is to be made true, which unread words cannot be."""
    return read_caption(text, vocabulary, may_correct=False)


def outcomes(texts: Sequence[str], world: World, semantics: Semantics) -> list[dict[str, Any]]:
    entries = [read_entry(text, semantics.vocabulary) for text in texts]
    try:
        return _judged_together(entries, world, semantics)
    except PyshapeError:  # a text that passes a limit must not cost the others their verdicts
        return [_judged_alone(entry, world, semantics) for entry in entries]


def _judged_alone(entry: Entry, world: World, semantics: Semantics) -> dict[str, Any]:
    try:
        return _judged_together([entry], world, semantics)[0]
    except PyshapeError as error:
        return entry.to_dict() | {"verdict": UNPARSED, "error": str(error)}


def _judged_together(
    entries: Sequence[Entry], world: World, semantics: Semantics
) -> list[dict[str, Any]]:
    captions = [entry.caption for entry in entries if entry.caption]
    truths = iter(evaluate_all(captions, world, **keywords(semantics))[:, 0].tolist())
    found = []
    for entry in entries:
        outcome = entry.to_dict() | {"verdict": UNPARSED}
        if entry.caption:
            outcome["verdict"] = VERDICTS[next(truths)]
            if outcome["verdict"] is Verdict.FALSE:
                outcome["false"] = _false_spans(entry.text, world, semantics)
        elif entry.question:
            inquiry = Inquiry(entry.question, world, semantics)
            answer = inquiry.answer()
            outcome |= {"answer": answer, "reason": "" if answer else inquiry.reason()}
        found.append(outcome)
    return found


def _false_spans(text: str, world: World, semantics: Semantics) -> list[Span]:
    """None where the text is one claim, whose verdict says it all."""
    (judgement,) = judge([_described(text, semantics.vocabulary)], [world], semantics)
    claims = [each for sentence in judgement.finding.sentences for each in sentence]
    return sorted({c.span for c, verdict in claims if verdict is Verdict.FALSE and claims[1:]})
