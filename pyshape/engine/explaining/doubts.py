"""The causes of doubt in words, with those first that no moving or resizing would cure."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from pyshape import logic
from pyshape.engine.explaining.trace import Instance
from pyshape.engine.explaining.wording import RELATIONS, census, noun, related, said, things, words
from pyshape.engine.semantics import Verdict
from pyshape.english import amounts

_MAX_REASONS = 8


class _Rank(IntEnum):
    PRESUPPOSITION = 0
    LABELS = 1
    MEASUREMENT = 2
    CONSEQUENCE = 3  # it may follow from another doubt, or says little by itself


class Doubt(NamedTuple):
    rank: _Rank
    instance: Instance
    cause: str
    objects: tuple[int, ...] = ()  # none for a presupposition
    about: str = ""  # the attribute or word that the scene leaves out


def doubts_at(instance: Instance) -> list[Doubt]:
    found = [
        Doubt(_unmet_rank(instance, cause), instance, cause) for (cause,) in instance.rows("unmet")
    ]
    if isinstance(instance.node, logic.Connective) and instance.node.name == "readings":
        verdicts = {reading.verdict for reading in instance.children()}
        found += (
            [Doubt(_Rank.PRESUPPOSITION, instance, "readings")]
            if verdicts >= {Verdict.TRUE, Verdict.FALSE}
            else []
        )
    if isinstance(instance.node, (logic.Unread, logic.UnreadClause)):
        found.append(Doubt(_Rank.PRESUPPOSITION, instance, "unread"))
    for about, index in instance.rows("unsaid"):
        found.append(Doubt(_Rank.LABELS, instance, "unsaid", (index,), about))
    for (about,) in instance.rows("unlisted"):
        found.append(Doubt(_Rank.LABELS, instance, "unlisted", (), about))
    for cause, *objects in instance.rows("doubt"):
        found.append(Doubt(_rank(instance, cause), instance, cause, tuple(objects)))
    return found


def doubts_within(root: Instance) -> Iterator[Doubt]:
    """Those that bear on the root, which leaves out any sentence that is settled anyway."""
    pending, seen = [root], set()
    while pending:
        instance = pending.pop()
        is_sentence = isinstance(instance.node, logic.Sentence)
        if instance.term in seen or (is_sentence and instance.verdict is not Verdict.AMBIGUOUS):
            continue
        seen.add(instance.term)
        yield from doubts_at(instance)
        pending += reversed(list(instance.children()))


def reasons(doubts: Iterable[Doubt]) -> tuple[str, ...]:
    found = list(islice(in_words(doubts), _MAX_REASONS + 1))
    return (*found[:_MAX_REASONS], *(["and more"] if found[_MAX_REASONS:] else []))


def in_words(doubts: Iterable[Doubt]) -> Iterator[str]:
    seen = set()
    for doubt in sorted(doubts, key=lambda doubt: doubt.rank):
        text = (
            _doubt(doubt) if doubt.objects or doubt.about else _unmet(doubt.instance, doubt.cause)
        )
        if text not in seen:
            seen.add(text)
            yield text


def _rank(instance: Instance, cause: str) -> _Rank:
    if cause == "no_other":
        (subject,) = instance.children()
        return _Rank.CONSEQUENCE if subject.open else _Rank.PRESUPPOSITION
    if cause == "own_anchor":
        return _Rank.PRESUPPOSITION
    if cause == "doubtful" or cause in instance.trace.narrator.lasting_doubts:
        return _Rank.LABELS
    return _Rank.CONSEQUENCE if cause in ("itself", "rules") else _Rank.MEASUREMENT


def _unmet_rank(instance: Instance, cause: str) -> _Rank:
    """A count that only undecided objects spoil is a consequence of their doubts."""
    if cause in ("uneven", "subsets"):
        return _Rank.MEASUREMENT
    counted = list(instance.children())[1 if cause == "anchor" else 0]
    most = {"unique": 1, "anchor": 1, "comparative": 2}.get(cause)
    if most and len(counted.sure) > most:
        return _Rank.PRESUPPOSITION
    is_certain = isinstance(instance.node, logic.Multiple) or not counted.open
    return _Rank.PRESUPPOSITION if is_certain else _Rank.CONSEQUENCE


def _unmet(instance: Instance, cause: str) -> str:
    if cause == "unread":
        return instance.trace.narrator.unread.format(words(instance))
    if cause == "uneven":
        return f"it is a borderline case whether {words(instance)}"
    if cause == "subsets":
        return f"not all of them lie so, and it is not worked out whether {words(instance)}"
    node, (scope, *others) = instance.node, instance.children()
    if cause == "readings":
        by_verdict = {each.verdict: words(each) for each in (scope, *others)}
        true, false = by_verdict[Verdict.TRUE], by_verdict[Verdict.FALSE]
        return f'it is true on one reading, "{true}", and false on another, "{false}"'
    if isinstance(node, logic.Multiple):
        nouns = f"no {noun(scope)} and no {noun(others[0])}"
        none = f"there is {nouns}" if node.verb == logic.ANYTHING else said(nouns, others[1])
        return f"{none}, so there is nothing to compare"
    if cause == "nothing":
        return f"{census(scope)}, so {_no_share(node)}"
    if cause == "anchor":
        needs = f"distances need just one {things(instance)} to be measured from"
        return f"{needs}, but {_candidates(others[0])}"
    needed = {"unique": "just one", "comparative": "just two"}.get(cause, "two or more")
    if isinstance(node, logic.Plural) and node.number is not None:
        needed = f"just {amounts.number_word(node.number)}"
    return f'"{words(instance)}" needs {needed}, but {census(scope)}'


def _no_share(node: logic.Node) -> str:
    ratio = node.quantifier if isinstance(node, logic.QuantifiedRelation) else node
    assert isinstance(ratio, logic.Ratio)
    return f'"{amounts.ratio(ratio).removesuffix(" of the")}" has nothing to refer to'


def _candidates(anchor: Instance) -> str:
    if not anchor.maybe:
        return f'nothing fits "{words(anchor)}"'
    return f'"{words(anchor)}" may be {anchor.trace.names.listed(anchor.maybe, "or")}'


def _doubt(doubt: Doubt) -> str:
    _, instance, cause, objects, about = doubt
    vocabulary = instance.trace.vocabulary
    sections = (vocabulary.properties, vocabulary.relations)
    word = next((n for each in sections for n in each if each[n].symbol == about), about)
    if cause == "unlisted":
        phrases = vocabulary.relations[word].phrases
        return f"the scene does not list what is {phrases[0]} what"
    node, e = instance.node, instance.trace.names[objects[0]]
    match cause:
        case "doubtful":
            return f"{e} may not be there"
        case "unsaid" if attribute := vocabulary.attributes.get(about):
            return f"the scene does not give the {attribute.phrases[0]} of {e}"
        case "unsaid":
            given = instance.below(logic.Property(word))
            return f"the scene does not say whether {said(e, given)}"
        case "rules":
            return f"your rules leave it open whether {said(e, instance)}"
        case "own_anchor":
            return f"distances are measured from {e}, which may itself be one of those compared"
        case "itself":
            reference = next(child for child in instance.children() if objects[0] in child.maybe)
            if isinstance(reference.node, logic.Name):
                return f"{e} cannot be compared with itself"
            return f'"{words(reference)}" may be {e}, which cannot be compared with itself'
        case "no_other":
            (subject,) = instance.children()
            there = "there may be" if subject.open else "there is"
            also = f" besides {e}" if objects[0] in subject.maybe else ""
            return f"{there} no {noun(subject)}{also}, so {_no_share(node)}"
    special = instance.trace.narrator.doubt(instance, cause, objects)
    if cause == "slight":
        return special or f"{e} is only slightly {_towards(instance, objects)}"
    return special or not_clearly(instance, objects, "it is a borderline case")


def not_clearly(instance: Instance, objects: Sequence[int], flaw: str) -> str:
    name = instance.trace.names[objects[0]]
    return f"{name} is not clearly {_towards(instance, objects)}: {flaw}"


def _towards(instance: Instance, objects: Sequence[int]) -> str:
    """The predicate, with the other objects of a doubt in the place of any references."""
    _, other, third = (instance.trace.names[index] for index in objects)
    return words(
        related(instance, other, third) if isinstance(instance.node, RELATIONS) else instance
    )
