"""A text as the claims of its sentences."""

from msgspec import Struct

from pyshape import logic
from pyshape.english.everyday.caption import refusal
from pyshape.english.everyday.discourse import conjunction
from pyshape.english.everyday.layout import Span
from pyshape.english.everyday.parsing import Correction
from pyshape.english.everyday.reader import ReadSentence, read_text
from pyshape.errors import CaptionError
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.claims import Split, Splitter


class Sentence(Struct, frozen=True, gc=False):
    span: Span
    splits: tuple[Split, ...] = ()
    root: logic.Sentence | None = None  # all that it states
    error: str = ""  # why it states nothing


class Description(Struct, eq=False, gc=False):
    text: str
    sentences: tuple[Sentence, ...]
    unread: tuple[Span, ...] = ()
    corrections: tuple[Correction, ...] = ()
    has_unread_heading: bool = False
    read: tuple[ReadSentence, ...] = ()  # kept only if a sentence speaks of an earlier one's things
    wholes: tuple[logic.Sentence, ...] = ()  # of its splits; kept, since every row reads them

    def __post_init__(self) -> None:
        self.wholes = tuple([split.whole.sentence for split in self.splits])

    @property
    def splits(self) -> list[Split]:
        return [split for sentence in self.sentences for split in sentence.splits]

    @property
    def root(self) -> logic.Sentence | None:
        """All that it states, with its unread sentences. None if it has only those."""
        read = [each for each in self.sentences if each.root]
        others = [at for at in self.unread if not any(each.span.holds(at) for each in read)]
        unread = [logic.UnreadClause(span.of(self.text)) for span in others]
        return conjunction([*filter(None, (each.root for each in read)), *unread]) if read else None


def described(text: str, vocabulary: Vocabulary) -> Description:
    try:
        return of_sentences(text, read_text(text, vocabulary), vocabulary)
    except CaptionError as error:
        whole = Span(0, len(text))
        return Description(text, (Sentence(whole, error=str(error)),), (whole,))


def of_sentences(text: str, read: list[ReadSentence], vocabulary: Vocabulary) -> Description:
    """Headings and lead-ins that claim nothing are not counted as sentences."""
    whole = Span(0, len(text))
    unread = tuple(span for each in read for span in each.unread)
    meant = [each for each in read if each.statements or (each.unread and not each.is_heading)] or [
        ReadSentence(whole, unread=unread)
    ]
    return Description(
        text,
        tuple(_sentence(text, each, vocabulary) for each in meant),
        unread,
        tuple(correction for each in read for correction in each.corrections),
        any(each.is_heading and each.unread for each in read),
        tuple(read) if any(each.recalled for each in read) else (),
    )


def _sentence(text: str, read: ReadSentence, vocabulary: Vocabulary) -> Sentence:
    splits = [split for each in read.statements for split in Splitter(each, vocabulary).splits()]
    if splits:
        return Sentence(
            read.span, tuple(splits), conjunction(each.sentence for each in read.statements)
        )
    unread = [Span(start - read.span.start, end - read.span.start) for start, end in read.unread]
    return Sentence(read.span, error=str(refusal(read.span.of(text), unread, vocabulary)))
