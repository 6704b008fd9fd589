"""The one answer that a model's reply commits to, if there is one.

An answer counts only if the reply asserts it, and of the things that were asked about. Of those, a
marked answer, a correction and a conclusion each overrule what came before. Several that are left
are no answer.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from pyshape.domains.shapes.words import BUILT_IN, for_replies
from pyshape.english.everyday.retractions import RETRACTS
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.reply_stance import asserted, is_aside
from pyshape.scoring.reply_text import announced, enclosed, spoken
from pyshape.scoring.reply_topics import Bearing, Topic, topic_of
from pyshape.scoring.reply_words import Named, before, named_in

_MARKUP = re.compile(r"\\(?:text|math)[a-z]{0,4}|\\[()\[\] ,]|</?[a-z_]{1,20}>|[*_`$#{}\"“”]")
_BULLET = re.compile(r"^(?:[-•>]|\d{1,2}[.)]) (?=\w)")
_NUMBERED = re.compile(r"\d{1,2}\. (?=\w)")
_HEDGE = re.compile(
    r"\b(?:maybe|perhaps|possibly|probably|might|(?:may|could) (?:also )?be|whether"
    r"|or (?:not|so)\b(?! \w)|(?:yes|no) (?:if|unless)\b)",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"\b(?:unsure|uncertain|unclear|unknown"
    r"|ambiguous|depends|not (?:sure|certain|able)|unable|(?:don't|do not) know|no idea"
    r"|(?:can't|cannot|can not|won't|(?:hard|difficult|impossible|not possible) to) "
    r"(?:be |really )?(?:tell|say|determine|answer|help|assist|know|decide|provide|view))"
    r"|\b(?:can't|cannot|can not) see (?:the |any |an )?(?:image|picture)"
    r"|\b(?:is|see|have) no (?:image|picture|way)\b(?! of)",
    re.IGNORECASE,
)
_BETWEEN_ITEMS = re.compile(r"(?:\W|\b(?:or|and|to|nor|a|an|the|also|option)\b)*", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"\b(?:or|otherwise|alternatively)\b", re.IGNORECASE)
_STATED = re.compile(
    r"(?:\b(?:is|are|be|has|see|count|total|so|therefore|thus|hence|choose|makes|making|gives"
    r"|giving|leaves|leaving)|'s|[:=])[,:]?"
    r"(?: (?:a|an|the|in|on|at|of|only|just|exactly|located|colou?red|option|total|actually"
    r"|really|clearly|indeed)\b){0,4} \(?$",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_REVISES = re.compile(r"\b(?:wait|actually|however|correction|on second thought)\b", re.IGNORECASE)
# A correction opens a clause. One that retracts leaves no answer unless it gives another.
_CORRECTS = re.compile(
    r"(?:(?<=[.,;:!?(\n\u2013\u2014…-])|(?<=\bbut)|(?<=\boh)|(?= no,? wait)) ?"
    rf"(?:(?P<retracts>{RETRACTS})"
    r"|wait|actually|sorry|hold on|on (?:second thought|closer (?:look|inspection))s?"
    r"|(?:let me (?:look|count|check)|looking|counting) (?:again|closer|more \w+)"
    r"|let me recount)\b",
    re.IGNORECASE,
)
_SAYS_NO = re.compile(r"(?<=[,.?\u2013\u2014…-]) ?(?P<retracts>no)[,.!:\u2013\u2014]", re.I)
_MOST_CORRECTIONS = 8  # the last ones are read
_SUM = re.compile(r"\b\d{1,3}(?: ?[+-] ?\d{1,3}){1,20} ?=")
_QUESTION = re.compile(
    r"(?:what|which|where|how|is|are|do|does|true or|yes or) .*\?", re.IGNORECASE
)
_CONTRAST = re.compile(r", (?:while|whereas) [^.!?]*")
_BARE_HEDGE = 4  # words; a longer sentence that names no answer is about something else
_CONCLUDES = re.compile(
    r"(?:[.!?,;\u2013\u2014-]| and) (?=(?:so|therefore|thus|hence|in total|altogether|in all|total"
    r"|(?:for|giving|making) a total|making|(?:which|that) (?:makes|gives|leaves|means))\b)",
    re.IGNORECASE,
)
_AND = re.compile(r"[^.!?;:]*(?:,|\band|\bplus) ", re.IGNORECASE)


class _Line(NamedTuple):
    answer: str | None = None
    is_undecided: bool = False  # it hedges, or offers several answers
    frame: str = ""  # its other words
    leads: bool = False  # it starts with its answer, as "No, there is none" does

    @property
    def is_bare(self) -> bool:
        return self.answer is not None and not self.frame


_Finder = Callable[[str], list[Named]]


class _Asked(NamedTuple):
    topic: Topic
    choices: Sequence[str]

    def finder(self, text: str) -> _Finder:
        """It finds, in a line of the text, the answers that are as near the question as any."""

        @cache
        def weighed(line: str) -> list[tuple[Bearing, Named]]:
            named = named_in(line, self.topic.answer_type, self.choices, self.topic.vocabulary)
            kept = asserted(line, named, self.topic.answer_type)
            return [(self.topic.bearing(line, each), each) for each in kept]

        found = [bearing for line in _lines(text) for bearing, _ in weighed(line)]
        nearest = min(found, default=Bearing.OTHER)
        if nearest is Bearing.OTHER or (nearest is Bearing.PART and found.count(nearest) > 1):
            return lambda line: []  # a breakdown without its total gives no answer
        return lambda line: [each for bearing, each in weighed(line) if bearing <= nearest]


def answer_in(
    text: object,
    answer_type: str,
    choices: Sequence[str] = (),
    vocabulary: Vocabulary | None = None,
    question: str = "",
    in_scene: Iterable[str] = (),
) -> str | None:
    """ "yes" or "no", digits, a value of an attribute, or a place such as "top right".

    With `choices`, a letter gives that option. With the `question`, what is said of other things
    is passed over. A reply that is empty, refuses, hedges or offers several answers gives None.
    No reply raises. "Pink" and "purple" give magenta unless they are choices or `in_scene`.
    """
    vocabulary = vocabulary or BUILT_IN
    in_play = frozenset(filter(vocabulary.goes_by_looks, (*choices, *in_scene)))
    asked = _Asked(topic_of(question, answer_type, for_replies(vocabulary, in_play)), choices)
    said = spoken(text)
    answers = {_answer(part, asked) for part in enclosed(said) or [said]}
    return answers.pop() if len(answers) == 1 else None


def _answer(text: str, asked: _Asked) -> str | None:
    parts = announced(_REVISES.split(text)[-1]) or announced(text)
    parts = [_corrected(part, asked) for part in parts]
    answers = {answer for part in parts for answer in _announced(part, asked.finder(part))}
    if answers:
        return answers.pop() if len(answers) == 1 else None
    text = _corrected(text, asked)
    return _unmarked(text, asked.finder(text))


def _corrected(text: str, asked: _Asked) -> str:
    """What stands after the last correction that gives an answer or takes one back."""
    text = "\n".join(_lines(text))
    marks = list(_CORRECTS.finditer(text))
    if asked.topic.answer_type != "yes_no":
        marks = sorted([*marks, *_SAYS_NO.finditer(text)], key=re.Match.end)
    if not marks:
        return text
    find = asked.finder(text)
    for mark in reversed(marks[-_MOST_CORRECTIONS:]):
        rest = text[mark.end() :].lstrip(" ,.:;!-\u2013\u2014…")
        if mark["retracts"] or any(_is_firm(line, find) for line in rest.splitlines()):
            return rest
    return text


def _is_firm(line: str, find: _Finder) -> bool:
    """Whether it states an answer or starts with one, and does not just have one in it."""
    named = find(line)
    opens = bool(named) and line[: named[0].start].lower() in ("", "a ", "an ", "the ")
    return opens or bool(_stated(line, named)) or any(_is_a_clause(line, each) for each in named)


def _unmarked(text: str, find: _Finder) -> str | None:
    texts = _lines(text)
    if not texts or _REFUSAL.search(texts[-1]):
        return None
    lines = [_read(line, find) for line in texts]
    first, final = lines[0], lines[-1]
    chosen = first if first.leads and not final.leads else final
    if chosen.answer is None and not chosen.is_undecided:
        chosen = first
    rivals = (line for line in lines if line.answer not in (None, chosen.answer))
    if any(_are_alike(line, chosen) for line in rivals):
        return None
    return chosen.answer


def _announced(part: str, find: _Finder) -> Iterator[str | None]:
    """The answer after a lead-in, and any rivals that follow it."""
    for each in announced(part):  # a plain "Answer:" after the final one
        yield from _announced(each, find)
    lines = [_read(line, find) for line in _lines(part)]
    if lines and (lines[0].answer or lines[0].is_undecided):
        first = lines[0]
        rivals = [line for line in lines if line.is_bare or _are_alike(line, first)]
        yield first.answer
        yield from (line.answer for line in rivals if line.answer)


def _are_alike(line: _Line, chosen: _Line) -> bool:
    """Two answers that are given in the same way are a list."""
    return line.frame == chosen.frame or (line.leads and chosen.leads and not chosen.is_bare)


def _lines(text: str) -> list[str]:
    plain = _MARKUP.sub(" ", text.replace("\u2019", "'"))
    lines = [" ".join(line.split()) for line in plain.splitlines()]
    numbered = [line for line in lines if _NUMBERED.match(line)]
    counts = numbered if len(numbered) == 1 and not _opens_a_list(numbered[0]) else []
    lines = [line if line in counts else _BULLET.sub("", line) for line in lines]
    return [line for line in lines if any(map(str.isalnum, line)) or line.strip(" .!'()") == "+"]


def _opens_a_list(line: str) -> bool:
    """As "1. There are three" may. "3. They are red" gives a count."""
    return line.startswith("1. ") and bool(named_in(line[3:], "count", (), BUILT_IN))


def _without_reasons(line: str, find: _Finder) -> str:
    """A line without the questions, musings, sums and breakdowns around its answer."""
    *reasons, conclusion = _CONCLUDES.split(line)
    if reasons and _is_firm(conclusion, find):
        line = conclusion
    if find(plain := _CONTRAST.sub("", line)):
        line = plain
    *earlier, last = _SENTENCE_END.split(line)

    def muses(sentence: str) -> bool:
        is_long = len(sentence.split()) > _BARE_HEDGE
        return is_long and bool(_HEDGE.search(sentence)) and not find(sentence)

    def asks(sentence: str) -> bool:
        return "whether" in sentence or bool(_QUESTION.fullmatch(sentence))

    kept = [each for each in earlier if not muses(each) and not asks(each)]
    if _stated(last, find(last)):
        kept = [each for each in kept if not _surveys(each, find)]
    line = " ".join(kept if kept and muses(last) else [*kept, last])
    line = _SUM.sub("=", line)
    head, _, details = line.partition(": ")
    is_total = any(each.answer.isdigit() for each in _stated(head, find(head)))
    return head if details and is_total else line


def _surveys(sentence: str, find: _Finder) -> bool:
    """As "I see a blue one and a red one" does, which gives neither as its answer."""
    named = find(sentence)
    is_several = len({each.answer for each in named}) > 1
    return is_several and not _is_list(sentence, named) and not _is_a_clause(sentence, named[0])


def _stated(line: str, named: list[Named]) -> list[Named]:
    """In "there are 3 circles and 2 squares", both numbers are."""
    stated: list[Named] = []
    for each in named:
        is_joined = (
            stated and each.answer.isdigit() and _AND.fullmatch(line, stated[-1].end, each.start)
        )
        if is_joined or _STATED.search(before(line, each.start)):
            stated.append(each)
    return stated


def _read(line: str, find: _Finder) -> _Line:
    line = _without_reasons(line, find)
    named = find(line)
    if _HEDGE.search(line) or _REFUSAL.search(line) or _is_list(line, named):
        return _Line(is_undecided=True)
    named = [each for each in named if not is_aside(line, each)]
    if not named or line.endswith("?"):
        return _Line()
    ends = [0, *(end for each in named for end in (each.start, each.end)), len(line)]
    gaps = [line[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True)]
    alone = [each for each in named if _is_a_clause(line, each)]
    stated = _stated(line, named)
    answers = {each.answer for each in alone or stated or named}
    if len(answers) > 1 or _contradicts(answers, stated):
        return _Line(is_undecided=True)
    frame = "".join(filter(str.isalpha, "".join(gaps).lower()))
    leads = named[0] in alone and not any(map(str.isalnum, gaps[0]))
    return _Line(answers.pop(), False, frame, leads)


def _contradicts(answers: set[str], stated: list[Named]) -> bool:
    """As "Yes, it is false" does. The reasons for other answers name other things."""
    return {"yes", "no"} <= answers | {each.answer for each in stated}


def _is_list(line: str, named: list[Named]) -> bool:
    gaps = (line[a.end : b.start] for a, b in pairwise(named) if a.answer != b.answer)
    return any(_BETWEEN_ITEMS.fullmatch(gap) or _ALTERNATIVE.search(gap) for gap in gaps)


def _is_a_clause(line: str, named: Named) -> bool:
    lead, rest = before(line, named.start).rstrip(" (['"), line[named.end : named.end + 3].lstrip()
    return lead[-1:] in ("", *".!?;") and rest[:1] in ("", *".,!;:()]'-\u2013\u2014")
