"""Text about photographs, most of whose words name what no scene holds."""

from collections.abc import Iterable, Iterator
from itertools import chain

from pyshape import logic
from pyshape.english.everyday.chart import Lattice
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.words import Words
from pyshape.english.lexicon import tables
from pyshape.english.nouns import Noun, conjuncts, noun_from

_VERBS = ("BE", "DO", "HAVE", "VERB", "LIGHT", "LYING", "RELATION", "REVERSING")
_VERB_ENDINGS = ("s", "ing", "ed", "ly")
_DETERMINERS = ("A", "THE", "ANOTHER", "NUMBER", "QUANTIFIER", "POSSESSIVE", "ANY")
_BEFORE_AMOUNTS = ("BE", "SHOW", "HAVE", "WITH", "AND", "COMMA", "HEDGE", "REQUEST", "RELATION")
_DENYING_A_NOUN = (["no"], ["without"], ["without", "a"], ["without", "an"], ["without", "any"])


class OpenSentence:
    def __init__(self, words: list[str], lattice: Lattice, known: Words) -> None:
        self._words, self._lattice, self._known = words, lattice, known

    def _listed(self, name: str) -> list[str]:
        return tables("everyday", self._known.vocabulary).get(name, {}).get("", [])

    def _is_a(self, at: int, kinds: Iterable[str]) -> bool:
        return 0 <= at < len(self._words) and not self._lattice[at].keys().isdisjoint(kinds)

    def _nouns(self) -> Iterator[Phrase]:
        """The longest at each place, so no "dog" within "hot dog"."""
        end = 0
        for start, kinds in enumerate(self._lattice):
            if start >= end and kinds.get("NOUN"):
                end = max(kinds["NOUN"])
                yield kinds["NOUN"][end][1][0]

    # ---- Before parsing ----

    def narrow_senses(self) -> None:
        """Takes out of the lattice what its words do not mean here."""
        nouns = list(self._nouns())
        heads = {(noun.start, noun.end) for noun in nouns if self._is_head(noun)}
        compares_numbers = {"number", "than"} <= {*self._words}
        for start, kinds in enumerate(self._lattice):
            matches = {end: m for end, m in kinds.pop("NOUN", {}).items() if (start, end) in heads}
            kinds.update({"NOUN": matches} if matches else {})
            before = [noun.meaning for noun in nouns if noun.end <= start]
            if self._words[start] in self._listed("postures") and all(map(self._acts, before[-1:])):
                kinds.pop("LIGHT", None)
                kinds.pop("LYING", None)
            goes_on = self._words[start + 1 :] and not self._is_a(start + 1, ("AND", "COMMA"))
            if "RELATION" in kinds and goes_on:  # "beneath white sheets" has its object
                kinds.pop("DIRECTION", None)
            after = next((self._words[noun.end - 1] for noun in nouns if noun.start > start), "")
            if after in self._listed("paired"):
                self._count_pairs(start, is_halved=after in self._listed("halves"))
            if self._words[start] == "on" and self._is_using(start, nouns):
                kinds.pop("RELATION", None)
            if "RELATION" in kinds and start and not self._is_a(start - 1, _BEFORE_AMOUNTS):
                kinds.pop("COMPARATOR", None)  # "a kite flies over two people"
            if self._describes(start):
                kinds.pop("NUMBER")
            for end, (cost, (word,)) in kinds.get("QUANTIFIER", {}).items():
                if compares_numbers and word.meaning == "at_least 2":  # it says what "a few" are
                    kinds["QUANTIFIER"][end] = cost, (word._replace(meaning="at_least 1"),)

    def _count_pairs(self, at: int, is_halved: bool) -> None:
        kinds = self._lattice[at]
        for end, (cost, (word,)) in kinds.pop("NUMBER", {}).items():
            is_paired = not {"pair", "pairs"}.isdisjoint(self._words[at:end])
            is_two = is_halved and word.meaning == 2 and "pairs" not in self._words[end : end + 1]
            if word.meaning == 2 and (is_paired or is_two):
                kinds["A"][end] = cost, (word._replace(kind="A"),)
            else:
                kinds["NUMBER"][end] = (
                    cost,
                    (word._replace(meaning=word.meaning // (1 + is_paired)),),
                )

    def _is_using(self, at: int, nouns: list[Phrase]) -> bool:
        """Whether a person is "on the phone"."""
        used = (noun for noun in nouns if at < noun.start <= at + 3)
        is_device = any(self._is_of(noun.meaning, self._listed("used")) for noun in used)
        before = [noun.meaning for noun in nouns if noun.end <= at]
        return is_device and any(self._is_of(noun, ["person"]) for noun in before)

    def _describes(self, at: int) -> bool:
        """Whether a number is part of an adjective, as in "a ten speed bike"."""
        numbers = [word.meaning for _, (word,) in self._lattice[at].get("NUMBER", {}).values()]
        noun = next((noun for noun in self._nouns() if noun.start == at + 2), None)
        is_one = noun and not (noun.meaning.is_plural or noun.meaning.may_be_plural)
        return bool(is_one and max(numbers, default=0) > 1 and self._is_a(at - 1, ("A", "THE")))

    def unknown_places(self) -> list[int]:
        """Also of a word that is known only within a phrase, as "stop" is."""
        ends = ([end for matches in kinds.values() for end in matches] for kinds in self._lattice)
        covered = {at for start, own in enumerate(ends) for at in range(start, max([0, *own]))}
        others = (at for at in range(len(self._words)) if at not in covered)
        return [at for at in others if self._words[at] not in self._listed("after_nouns")]

    def _acts(self, noun: Noun) -> bool:
        return self._is_of(noun, self._listed("actors"))

    def _is_of(self, noun: Noun, names: list[str]) -> bool:
        words = self._known.vocabulary.words
        kinds = {*chain(*(words[name].options for name in names if name in words))}
        heads = (part for part in conjuncts(noun.head) if isinstance(part, logic.Attribute))
        return any(not kinds.isdisjoint(words[head.name].options) for head in heads)

    def _is_head(self, noun: Phrase) -> bool:
        """It is not in "train station" and "dog bed", nor in "the cup is orange"."""
        if self._is_a(noun.start, ["VALUE"]):
            goes_on = self._is_a(noun.end, ("AND", "COMMA")) and self._is_a(noun.end + 1, ["VALUE"])
            if goes_on or not self._is_a(noun.start - 1, (*_DETERMINERS, "VALUE", "UNSEEN")):
                return False
        around = (
            self._words[max(noun.start - 1, 0) : noun.end],
            self._words[noun.start : noun.end + 1],
        )
        if any(" ".join(words) in self._listed("other_things") for words in around):
            return False
        if self._is_an_animals(noun):
            return False
        following = "".join(self._words[noun.end : noun.end + 1])
        if noun.meaning.is_plural or not following.isalpha():
            return True
        if self._is_a(noun.end, ("NOUN", "VALUE")) or following in self._listed("compound_ends"):
            return False
        return (
            following in (*self._listed("after_nouns"), *self._listed("parts"))
            or following.endswith(_VERB_ENDINGS)
            or self._is_a(noun.end, _VERBS + _DETERMINERS)
            or noun.meaning.may_be_plural  # "sheep graze"
        )

    def _is_an_animals(self, noun: Phrase) -> bool:
        """ "Its mother" is no person, and nor is the last word of "a giraffe and her baby"."""
        owner = "".join(self._words[: noun.start][-1:])
        if owner not in ("his", "her", "their") or not self._is_of(noun.meaning, ["person"]):
            return owner == "its"
        named = [each for each in self._nouns() if each.end < noun.start]
        return any(self._is_of(each.meaning, ["animal"]) for each in named[-1:])

    # ---- After parsing ----

    def things_named(self) -> Iterator[tuple[Phrase, logic.Sentence]]:
        """Whatever a caption says of the things that it names, they are there, unless it denies."""
        words, nouns, end = self._words, list(self._nouns()), len(self._words)
        denials = [at for at in range(end) if self._is_a(at, ("REVERSING", "LACKING"))]
        if denials:
            last = nouns.pop() if nouns and nouns[-1].end == end else None
            if not last or words[denials[0] : last.start] not in _DENYING_A_NOUN:
                return
            if isinstance(last.meaning.head, logic.Attribute):  # "a street with no cars"
                yield last._replace(start=denials[0]), logic.Count("exactly", 0, self._kind(last))
        for noun in nouns:
            opening = max(at for at in range(noun.start + 1) if not at or words[at - 1] in ",;:")
            if {*words[opening : noun.start]}.isdisjoint(self._listed("unasserting")):
                yield self._counted(noun)

    def _kind(self, noun: Phrase) -> logic.Predicate:
        return noun_from(conjuncts(noun.meaning.head)[:1], self._known.vocabulary).predicate

    def _counted(self, noun: Phrase) -> tuple[Phrase, logic.Sentence]:
        at = noun.start - 1
        is_counted = noun.meaning.is_plural and self._is_a(at, ["NUMBER"])
        is_bounded = {"to", "most", "under", "about", "around"} & {*self._words[: max(at, 0)][-1:]}
        if is_counted and not is_bounded and (number := self._lattice[at]["NUMBER"].get(at + 1)):
            claim = logic.Count("at_least", number[1][0].meaning, self._kind(noun))
            return noun._replace(start=at), claim
        return noun, logic.Existential(self._kind(noun))
