"""The share of a scene's objects of which true claims give every attribute."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from math import ceil, floor
from operator import and_
from typing import Any

from msgspec import Struct, structs

from pyshape import logic
from pyshape.engine.semantics import Semantics
from pyshape.english.nouns import is_identity, noun_from, opened
from pyshape.logic import Predicate, Sentence
from pyshape.scene.given import DOUBTFUL
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.claims import counted_things

_LOCAL = ("trait", "box_word")  # the facts of the properties that an object has by itself
Objects = int  # a bit for each


class Mention(Struct, frozen=True, gc=False):
    """Some objects that a claim speaks of."""

    kind: Predicate  # what they are. It may fit more objects than are meant, but relates none
    tells: frozenset[str]  # the attributes that it gives one value to
    number: int | None = None  # None for all that fit, or for a share
    whole: Predicate | None = None  # what they are a share of
    share: Fraction = Fraction(0)
    is_more: bool = False  # whether they are more than that share

    def counts(self, whole: Objects) -> int | None:
        if self.whole is None:
            return self.number
        exact = self.share * whole.bit_count()
        return floor(exact) + 1 if self.is_more else ceil(exact)


def mentions_in(sentence: Sentence, vocabulary: Vocabulary) -> list[Mention | None]:
    """A box is not among the objects to cover, but what it is said to contain is."""
    if isinstance(sentence, logic.Connective) and sentence.name == "readings":
        sentence = sentence.clauses[0]  # all of them are true
    if not logic.is_box_kind(getattr(sentence, "subject", logic.ANYTHING), vocabulary):
        return [_mention_in(sentence, vocabulary)]
    said: Sequence[Predicate] = (counted_things(sentence) or (0, ()))[1]
    if logic.is_universal(sentence):
        said = opened([getattr(sentence, "verb", logic.ANYTHING)])
    contents = [
        part.quantifier
        if isinstance(part, logic.QuantifiedRelation)
        else logic.Existential(part.reference)
        for part in said
        if isinstance(part, (logic.Relation, logic.QuantifiedRelation))
        and part.name == "containing"
    ]
    return [_mention_in(each, vocabulary) for each in contents]


def _mention_in(sentence: Sentence, vocabulary: Vocabulary) -> Mention | None:
    def mention(parts: list[Predicate], number: int | None = None) -> Mention:
        kept = [part for part in parts if _relates_none(part, vocabulary)]
        return Mention(noun_from(kept, vocabulary).predicate, _told(kept, vocabulary), number)

    if counted := counted_things(sentence):
        return mention(opened(counted[1]), counted[0])
    if not isinstance(sentence, (logic.Count, logic.Ratio, logic.Each)):
        return None
    subject, verb = opened([sentence.subject]), opened([sentence.verb])
    if isinstance(sentence, logic.Count):
        counted = counted_things(
            logic.Count(sentence.comparator, sentence.number, sentence.subject)
        )
        return mention(subject + verb, counted[0]) if counted else None
    if not all(_relates_none(part, vocabulary) for part in subject):
        return mention(subject + verb, 1) if logic.is_universal(sentence) else None
    found = mention(subject + verb)
    if isinstance(sentence, logic.Each):
        return found
    # Without such things a share is undecided, so "all red circles are red" would risk nothing.
    if found.tells == _told(subject, vocabulary) or sentence.comparator not in (
        "exactly",
        "at_least",
        "more_than",
    ):
        return None
    if logic.is_universal(sentence):
        return found
    share = Fraction(sentence.numerator, sentence.denominator)
    return structs.replace(
        found, whole=mention(subject).kind, share=share, is_more=sentence.comparator == "more_than"
    )


def _relates_none(part: Predicate, vocabulary: Vocabulary) -> bool:
    return all(
        isinstance(node, (logic.AllOf, logic.Union, logic.Not))
        or is_identity(node, vocabulary)
        or isinstance(node, logic.Attribute)
        or (isinstance(node, logic.Property) and vocabulary.properties[node.name].fact in _LOCAL)
        for node in part.walk()
    )


def _told(parts: Iterable[Predicate], vocabulary: Vocabulary) -> frozenset[str]:
    """A word tells an attribute if it allows just one value, as "polygon" does not."""
    told: set[str] = set()
    for part in parts:
        if isinstance(part, logic.Attribute) and (options := vocabulary.words[part.name].options):
            told.update(name for name, _ in set(options[0]).intersection(*options))
        elif isinstance(part, logic.Property):
            told.add(vocabulary.properties[part.name].attribute)
    return frozenset(told - {""})


def coverage(
    mentions: Iterable[tuple[Mention, Objects, Objects]], scene: Any, semantics: Semantics
) -> float:
    """Each mention comes with the objects that fit its kind, and those that fit its whole.

    Mentions that could be of the same objects are taken to be, so repeating one gains nothing.
    No text can give what the scene does not, so that is not asked for.
    """
    vocabulary = semantics.vocabulary
    wanted = (1 << scene.size - len(getattr(scene, "boxes", ()))) - 1
    known, counted = dict.fromkeys(vocabulary.attributes, 0), []
    if vocabulary.has_given:
        known = {name: _lacking(name, scene, vocabulary) & wanted for name in known}
        wanted &= _surely_there(scene, semantics.of(scene)) & ~reduce(and_, known.values(), wanted)
    total = wanted.bit_count()
    for mention, objects, whole in mentions:
        number = mention.counts(whole)
        if number is not None and not 1 < total <= number:  # "three red shapes" may be all
            counted.append((mention.tells, objects & wanted, number))
        else:
            for attribute in mention.tells:
                known[attribute] |= objects
    done = reduce(and_, known.values(), wanted)
    for tells, objects, number in sorted(counted, key=lambda each: each[1].bit_count()):
        told = objects
        for attribute in known.keys() - tells:
            told &= known[attribute]
        unsure = (objects & ~told).bit_count()  # any of these may be the ones meant
        for _ in range(min(total, number - unsure - (told & done).bit_count())):
            new = told & ~done
            done |= new & -new  # the first of them
    return done.bit_count() / max(1, total)


def _surely_there(scene: Any, semantics: Semantics) -> Objects:
    meter = semantics.domain.meter_of(scene, semantics.vocabulary, semantics.margins)
    there, *labels = semantics.labels()
    doubts = (each.holds(meter) for each in labels if each.atom.name == DOUBTFUL)
    sure = there.holds(meter) & ~next(doubts)
    return sum(1 << at for at, is_sure in enumerate(sure[:, 0]) if is_sure)


def _lacking(attribute: str, scene: Any, vocabulary: Vocabulary) -> Objects:
    """Those for which the scene does not give it."""
    if not vocabulary.attributes[attribute].is_given:
        return 0
    return ~sum(1 << at for at, own in enumerate(scene.given.objects) if attribute in own)
