"""A caption part by part, each with its objects and the causes of any doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pyshape import logic
from pyshape.engine.explaining.doubts import doubts_at, reasons
from pyshape.engine.explaining.labels import is_label, label_fitting
from pyshape.engine.explaining.trace import Instance
from pyshape.engine.semantics import Verdict
from pyshape.english.nouns import Noun, as_noun
from pyshape.english.printer import english

_MOST_NAMED = 5  # a longer list gives just numbers
_MOST_BODIES = 3


@dataclass(frozen=True)
class Part:
    """A sentence or predicate within a caption. Only a sentence has a verdict.

    `objects` are those that a sentence counts or that agree with a predicate. `against` fit a
    sentence's subject but not its verb.
    """

    text: str
    verdict: Verdict | None
    objects: tuple[int, ...]
    against: tuple[int, ...]
    undecided: tuple[int, ...]
    reasons: tuple[str, ...]
    parts: tuple["Part", ...]

    def all_reasons(self) -> Iterator[str]:
        yield from self.reasons
        for part in self.parts:
            yield from part.all_reasons()


def part_of(instance: Instance, candidates: Sequence[int] = ()) -> Part:
    """`candidates` are the objects that the words around a predicate ask it of."""
    node = instance.node
    is_sentence = isinstance(node, logic.Sentence)
    return Part(
        english(node, instance.trace.vocabulary),
        instance.verdict if is_sentence else None,
        instance.objects("witness") if is_sentence else instance.sure,
        instance.objects("against"),
        instance.objects("in_doubt") if is_sentence else instance.open,
        reasons(doubts_at(instance)),
        tuple(_parts_below(instance, candidates)),
    )


def _parts_below(instance: Instance, candidates: Sequence[int]) -> Iterator[Part]:
    node, below = instance.node, instance.node.children()
    if isinstance(node, logic.SuchThat):
        for index in _examples(instance, candidates):
            part = part_of(instance.body(index))
            name = instance.trace.names[index]
            yield replace(part, text=f"with {name} as {node.name}, {part.text}")
        return
    if isinstance(node, logic.AllOf) and (noun := as_noun(node, instance.trace.vocabulary)):
        words = (word for word in (*noun.adjectives, noun.head) if _is_shown(instance.below(word)))
        below, candidates = [*words, *noun.clauses], label_fitting(instance)
    elif isinstance(node, (logic.Existential, logic.Quantifier)):
        candidates = instance.below(node.subject).maybe
    for child in below:
        if child in (logic.ANYTHING, Noun().predicate) or isinstance(child, logic.Name):
            continue
        if isinstance(child, logic.SuchThat):  # it has no words apart from its sentence
            yield from _parts_below(instance.below(child), candidates)
            continue
        part = part_of(instance.below(child), candidates)
        # The trace follows no doubt within a name's body that is settled anyway.
        if part.verdict is not Verdict.AMBIGUOUS or any(part.all_reasons()):
            yield part


def _is_shown(word: Instance) -> bool:
    """A noun's attributes speak for themselves, unless the scene leaves one out."""
    if is_label(word):
        return word.node != logic.ANYTHING and bool(word.objects("in_doubt"))
    return word.node.measures


def _examples(such_that: Instance, candidates: Sequence[int]) -> list[int]:
    """A few of the objects that a name stands for: those in doubt, then one of each verdict.

    Within the reach of another name there is just one, lest the outline multiply.
    """
    sure, maybe = such_that.sure, such_that.maybe
    failing = [index for index in candidates if index not in maybe]
    passing = [index for index in candidates if index in sure]
    doubted = such_that.objects("in_doubt")
    if such_that.binding:
        return [*doubted, *passing, *failing][:1]
    return [*doubted[:2], *failing[:1], *passing[:1]][:_MOST_BODIES]


def lines(part: Part, kinds: Sequence[str]) -> Iterator[str]:
    """`kinds` has a few words for each object."""

    def listed(objects: Sequence[int]) -> str:
        is_short = len(objects) <= _MOST_NAMED
        return ", ".join(f"{kinds[i]} #{i}" if is_short else f"#{i}" for i in objects)

    fitting = "fits" if part.verdict is None else "holds for"
    sets = {fitting: part.objects, "fails for": part.against, "unclear for": part.undecided}
    notes = [f"{label} {listed(found)}" for label, found in sets.items() if found]
    verdict = [] if part.verdict is None else [part.verdict.upper()]
    yield f"{part.text}: {'; '.join(verdict + notes) or 'fits nothing'}"
    yield from (f"  ? {reason}" for reason in part.reasons)
    for below in part.parts:
        yield from (f"  {line}" for line in lines(below, kinds))
