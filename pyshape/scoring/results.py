"""What a row is told of its text: a verdict for each sentence and for each claim."""

from functools import lru_cache

from pyshape.engine.semantics import Verdict
from pyshape.english.printer import english
from pyshape.errors import InputError
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.descriptions import Description, Sentence
from pyshape.scoring.judging import REMEMBERED_TEXTS, Finding, Judged
from pyshape.scoring.rows import INVALID, UNPARSED, Row

_WORST_FIRST = (INVALID, Verdict.FALSE, Verdict.AMBIGUOUS, Verdict.TRUE)
_english = lru_cache(maxsize=REMEMBERED_TEXTS)(english)


class Result:
    """A sentence is as true as the least true of its claims, and a text as its sentences."""

    def __init__(
        self, description: Description, outcome: Finding | InputError, vocabulary: Vocabulary
    ) -> None:
        self.description, self.vocabulary = description, vocabulary
        text, sentences = description.text, description.sentences
        judged = (
            [outcome] * len(sentences) if isinstance(outcome, InputError) else outcome.sentences
        )
        self.sentences = list(map(_verdict, sentences, judged))  # each with its error, if any
        self.verdict, self._error = _of_text(self.sentences, description.has_unread_heading)
        self._unread = [span.of(text) for span in description.unread]
        self._corrections = [
            {"text": at.of(text), "meant": meant} for at, meant in description.corrections
        ]
        self.claims = [
            {
                "text": claim.span.of(text),
                "caption": _english(claim.sentence, vocabulary),
                "verdict": str(verdict),
                "kind": claim.kind,
            }
            for claims in ([] if isinstance(outcome, InputError) else outcome.sentences)
            for claim, verdict in claims
            if not (claim.is_given and verdict is Verdict.FALSE)  # it was listed when it was made
        ]

    def add_verdicts(self, row: Row, place: str) -> None:
        row["verdict"] = self.verdict
        if self._error:
            row.update(_fields(self.verdict, self._error, place))
        if len(self.sentences) > 1:
            text = self.description.text
            row["sentences"] = [
                {"caption": sentence.span.of(text)} | _fields(*outcome, place)
                for sentence, outcome in zip(
                    self.description.sentences, self.sentences, strict=True
                )
            ]

    def add_claims(self, row: Row) -> None:
        row["claims"], row["unread"] = list(map(dict.copy, self.claims)), self._unread.copy()
        if self._corrections:
            row["corrections"] = list(map(dict.copy, self._corrections))


def _verdict(sentence: Sentence, judged: Judged | InputError) -> tuple[str, str]:
    if not sentence.splits:
        return UNPARSED, sentence.error
    if isinstance(judged, InputError):
        return INVALID, str(judged)
    return str(min((verdict for _, verdict in judged), key=_WORST_FIRST.index)), ""


def _of_text(sentences: list[tuple[str, str]], has_unread_heading: bool) -> tuple[str, str]:
    """Beside others, a sentence that was not read is an ambiguous one."""
    read = [each for each in sentences if each[0] != UNPARSED]
    if not read:
        return sentences[0]
    if has_unread_heading or len(read) < len(sentences):
        read.append((str(Verdict.AMBIGUOUS), ""))
    return min(read, key=lambda each: _WORST_FIRST.index(each[0]))


def _fields(verdict: str, error: str, place: str) -> Row:
    return {"verdict": verdict, "error": f"{place}: {error}"} if error else {"verdict": verdict}
