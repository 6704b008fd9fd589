"""Cuts paragraphs and Markdown into sentences, and sentences into words that keep their places."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# A bullet, a number or a heading's marks at the start of a line.
_MARKER = re.compile(r"[ \t\ufeff>]*(?:(?P<item>[-*+\u2022\u00b7\u2013]|\d{1,3}[.)])|#{1,6})[ \t]+")
_HEADING = re.compile(r"\s*(?:\*\*[^*.]+\*\*:?|[^.]*:\**)\s*")
_SENTENCE = re.compile(r"(?:[^.!?;]+|[.!?;](?![.!?;*_\"'\u201d)]*(?:\s|$)))+\?*")
_ONE_SENTENCE = re.compile(r"([A-Za-z][\w ,]*[A-Za-z]) ?\.?")  # the commonest text
_TABLE_RULE = re.compile(r"[ \t|]*:?-+:?[ \t]*\|[-:| \t]*")
_NUMBERED = re.compile(r"(?:^|(?<=[\s:,;]))\(?(\d{1,2})\)\s+")  # "1) a square 2) a circle"
_WORD = re.compile(
    r"\d+(?:\.\d+)?\s*(?:%|percent\b)|\d+\s*/\s*\d+|\d+(?:[.,]\d+)+"
    r"|[^\W_]+?(?=n['\u2019]t\b)|n['\u2019]t\b|(?<=\w)['\u2019](?:s|re|ve|m|d|ll)\b|[^\W_]+"
    r"|(?<=\d)-(?=\d)|(?<!\w)-+(?!\w)|--+|[^\s\w\ufeff\u200b*`\"'\u2018\u2019\u201c\u201d.!-]",
    re.IGNORECASE,
)
_SHORT_FORMS = {"n't": "not", "'re": "are", "'ve": "have", "'m": "am", "ca": "can"}
_SHORT_FORMS |= {"'d": "would", "'ll": "will", "wo": "will"}
_BEFORE_IS = ("there", "it", "here", "that", "what", "one", "everything", "nothing")


class Span(NamedTuple):
    """Offsets in the whole text."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


class Piece(NamedTuple):
    """One sentence, or one line of a list."""

    span: Span
    is_item: bool
    is_heading: bool  # or a line that leads in to a list
    header: Span | None = None  # of the table, if it is one of its rows
    parts: tuple[Span, ...] = ()  # a heading and its items, if they are read as one sentence


class Word(NamedTuple):
    text: str  # in lower case, and written out if it was contracted
    span: Span


def pieces(text: str) -> Iterator[Piece]:
    if plain := _ONE_SENTENCE.fullmatch(text):
        yield Piece(Span(*plain.span(1)), is_item=False, is_heading=False)
        return
    lines = [Span(*line.span()) for line in re.finditer(r"[^\r\n]+", text)]
    header = None
    for line, following in zip(lines, [*lines[1:], Span(0, 0)], strict=False):
        has_cells = "|" in line.of(text)
        if has_cells and _TABLE_RULE.fullmatch(text, *following):
            header = line
        elif not (has_cells and header):
            header = None
            yield from _of_line(text, line)
        elif not _TABLE_RULE.fullmatch(text, *line):
            yield Piece(line, is_item=True, is_heading=False, header=header)


def _of_line(text: str, line: Span) -> Iterator[Piece]:
    marks = list(_NUMBERED.finditer(line.of(text)))
    if marks[1:] and [int(mark[1]) for mark in marks] == list(range(1, len(marks) + 1)):
        starts = [line.start + mark.end() for mark in marks]
        lead_in, *ends = [*(line.start + mark.start() for mark in marks), line.end]
        yield from _sentences(text, Span(line.start, lead_in), is_item=False, is_heading=True)
        for start, end in zip(starts, ends, strict=True):
            yield from _sentences(text, Span(start, end), is_item=True, is_heading=False)
        return
    marker = _MARKER.match(text, *line)
    is_item = bool(marker and marker["item"])
    rest = Span(marker.end() if marker else line.start, line.end)
    is_heading = bool(marker and not is_item) or bool(_HEADING.fullmatch(text, *rest))
    yield from _sentences(text, rest, is_item, is_heading)


def _sentences(text: str, line: Span, is_item: bool, is_heading: bool) -> Iterator[Piece]:
    for found in _SENTENCE.finditer(text, *line):
        if any(map(str.isalnum, found[0])):
            start = found.end() - len(found[0].lstrip(" \t)"))
            yield Piece(Span(start, found.start() + len(found[0].rstrip())), is_item, is_heading)


def words_in(text: str, span: Span) -> list[Word]:
    """Emphasis, quotation marks and hyphens are dropped, and all dashes are one."""
    words: list[Word] = []
    for found in _WORD.finditer(text, *span):
        word = found[0].lower().replace("\u2019", "'")
        if word == "'s" and words and words[-1].text in _BEFORE_IS:
            word = "is"
        elif word[0] in "-\u2013":
            is_range = text[found.start() - 1 : found.end() + 1 : 2].isdigit()  # as in 2-3
            word = "to" if is_range and len(word) == 1 else "\u2014"
        for part in ("can", "not") if word == "cannot" else (_SHORT_FORMS.get(word, word),):
            words.append(Word(part, Span(*found.span())))
    return words
