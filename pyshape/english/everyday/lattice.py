"""What each stretch of a sentence can be: a known phrase, or a run of words that is left unread.

Costs are on the scale of those in everyday.lark.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, chain, dropwhile, takewhile
from typing import Any

from pyshape.english.everyday.chart import RUNS, Lattice
from pyshape.english.everyday.open_nouns import OpenSentence
from pyshape.english.everyday.phrases import Phrase, new_phrase
from pyshape.english.everyday.words import Words
from pyshape.english.nouns import is_name
from pyshape.english.scanner import numeral

UNREAD = (*RUNS, "UNKNOWN")

_NUMERAL = re.compile(r"[0-9][0-9.,/ ]*(%|percent)?")
_RUN_COST, _WORD_COST, _NOUN_COST, _UNLIKELY_COST = 60, 25, 80, 20
_LONGEST_RUN = 30
# The words of such a phrase are seldom meant one by one: "half circle", "each other".
_IDIOMS = {
    *("EACH_OTHER", "NOUN", "VALUE", "ADJECTIVE", "COLLECTIVE", "QUANTIFIER", "EXCEPT"),
    *("PRONOUN", "FRACTION", "NUMBER", "NOT", "NOT_ONLY", "CONDITION"),
}
_DEPENDING_ON_CONTEXT = {  # those that `_cannot_be` may rule out
    *("NOUN", "BOX", "FIGURE", "QUANTIFIER", "NUMBER", "NOT", "AND_NO_MORE", "OR", "BE"),
    *("DEGREE", "HEDGE", "NOT_ONLY", "COLON"),
}
_OF_SEVERAL_USES = {"NOUN", "RELATION", "PRONOUN", "VERB", "COLLECTIVE", "NUMBER"}
_BEFORE_PLACES = ("on", "at", "in", "from", "as", "touching", "touches", "touch", "near", "to")
_OF_BOXES = ("HOLD", "HOLDING", "EMPTY", "FULLEST", "LOAD", "BOX_RELATION")
_OF_OR_FOR_BOXES = {*_OF_BOXES, "BOX", "TOWER"}
_STOPS = ("COMMA", "COLON")  # no unread run goes past one
_BOUNDARIES = (*_STOPS, "AND", "BUT", "WITH", "INCLUDING")
_INDEFINITE = ("A", "ANOTHER", "NUMBER", "QUANTIFIER")
_COSTLY = ("NOUN", "VALUE", "BOX", "TOWER")
_OF_THINGS = ("A", "THE", "NOUN", "THING")
_OF_SUBJECTS = {*_INDEFINITE, "THE", "ANY", "PRONOUN", "NOUN", "FILLER"}
_OPENERS = (*_INDEFINITE, "THE", "PRONOUN", "FILLER", "BE", "LIGHT", "VERB", "HAVE")
_ADJECTIVES = ("ADJECTIVE", "VALUE", "NEUTRAL", "UNSEEN", "COMPARATIVE", "SUPERLATIVE")
_BEFORE_ADJECTIVES = {
    *(*_ADJECTIVES, *_INDEFINITE, *_BOUNDARIES, "UNKNOWN", "THE", "ANY", "ONLY", "OTHER", "MORE"),
    *("ORDINAL", "OR", "SHOW", "HAVE", "HOLD", "RELATION", "VERB", "HEDGE"),
}
_BEFORE_NOUN = {*_ADJECTIVES, "SIDE", "ORDINAL", "NUMBER"}
_AFTER_ADJECTIVES = (*_ADJECTIVES, "NOUN", "THING", "ONE", "ONES", "FRAME", "BACKDROP")
# A tail cannot begin with these, or it would cut off the end of the phrase before it.
_CONTINUING = (
    *(*_INDEFINITE, "THE", "NOUN", "THING", "VALUE"),
    *("POSSESSIVE", "PRONOUN", "FRAME", "BACKDROP"),
)


class Tagged:
    """A sentence's words with their lattice."""

    def __init__(self, words: list[str], known: Words, follows_box: bool) -> None:
        """`follows_box` says whether the text has spoken of one, which a pronoun may then mean."""
        self.words, self._known, self._follows_box = words, known, follows_box
        self.lattice: Lattice = [defaultdict(dict) for _ in words]
        self._is_open = known.vocabulary.is_open
        self._add_phrases()
        if self._is_open:
            OpenSentence(words, self.lattice, known).narrow_senses()
        self._add_uses()
        self._add_label()
        self._add_box_words()
        self._add_unknown_words()

    def with_runs(self) -> Lattice:
        """With the runs of unread words too, which most sentences are read without."""
        if self._known.conditional.isdisjoint(self.words):
            return self._unread_runs()
        return self.lattice

    def _add(self, kind: str, start: int, end: int, meaning: Any = None, cost: int = 0) -> None:
        self.lattice[start][kind][end] = cost, (new_phrase((kind, start, end, (), meaning)),)

    def _is_a(self, at: int, kinds: Iterable[str]) -> bool:
        return 0 <= at < len(self.words) and not self.lattice[at].keys().isdisjoint(kinds)

    def _add_phrases(self) -> None:
        words, known, idiom_end = self.words, self._known, 0
        for start, word in enumerate(words):
            for end, kinds in known.phrases_at(words, start):
                if word in ("a", "half") and self._is_misleading(kinds, start, end):
                    continue
                for kind, meaning in kinds.items():
                    if kind in _DEPENDING_ON_CONTEXT and self._cannot_be(kind, kinds, start):
                        continue
                    is_split = end <= idiom_end and not (word == "different" or kind == "FEATURE")
                    is_unlikely = is_split or self._is_seldom(kind, kinds, start, end)
                    self._add(kind, start, end, meaning, _UNLIKELY_COST if is_unlikely else 0)
                if end > start + 1 and not _IDIOMS.isdisjoint(kinds):
                    idiom_end = max(idiom_end, end)
            if word in known.reversing:
                self._add("REVERSING", start, start + 1)
            if _NUMERAL.fullmatch(word):
                kind, value = numeral(word)
                self._add(kind, start, start + 1, value)

    def _add_uses(self) -> None:
        """A name is "the" with a noun. A user's verb goes without an object only at a pause."""
        for start, kinds in enumerate(self.lattice):
            if _OF_SEVERAL_USES.isdisjoint(kinds):
                continue
            for end, (cost, (noun,)) in list(kinds.get("NOUN", {}).items()):
                if is_name(noun.meaning, self._known.vocabulary):
                    name, heads = Phrase("PROPER", start, end), Phrase("heads", start, end, (noun,))
                    kinds["PROPER"][end] = cost, (name, Phrase("THE", start, start), heads)
                    self._add("NOUN", start, end, noun.meaning, _UNLIKELY_COST)
                    if self._is_a(start - 1, ("AND", "OR", "COMMA")):  # "a doctor and Bob"
                        del kinds["NOUN"][end]
            for end, match in kinds.get("RELATION", {}).items():
                words = self.words[start:end]  # these seldom follow a noun with no "that is"
                if words[0] != "of" and not {"than", "as", "different"}.isdisjoint(words):
                    kinds["COMPARING"][end] = match
            for end, match in kinds.get("NUMBER", {}).items():
                if match[1][0].meaning > 1:
                    kinds["ABOVE_ONE"][end] = match
            for end, match in kinds.get("PRONOUN", {}).items():
                if match[1][0].meaning in ("nothing", "something", "nothing_else"):
                    kinds["SOMETHING"][end] = match
            for kind in ("VERB", "COLLECTIVE"):
                for end, (cost, (word,)) in list(kinds.get(kind, {}).items()):
                    is_own = " ".join(self.words[start:end]) in self._known.own
                    if is_own and end < len(self.words) and not self._is_a(end, _BOUNDARIES):
                        kinds["COLLECTIVE"].pop(end, None)
                    elif kind == "VERB":
                        self._add("INTRANSITIVE", start, end, word.meaning, cost)

    def _add_label(self) -> None:
        """Before a colon, words such as "key details" claim nothing."""
        label = list(takewhile(lambda word: word != ":", self.words))
        if 0 < len(label) < len(self.words) and self._known.preamble.issuperset(label):
            self._add("LEAD_IN", 0, len(label), cost=_UNLIKELY_COST)

    def _add_unknown_words(self) -> None:
        """Where such a word can only be an adjective or a noun: before a noun, or last in a clause.

        Elsewhere it may govern what follows, as in "is dwarfed by a square", and so begins a run.
        """
        words, known = self.words, self._known
        unknown = [at for at, w in enumerate(words) if w not in known.known and w[0].isalpha()]
        if self._is_open:
            unknown = OpenSentence(words, self.lattice, known).unknown_places()
        ending: dict[int, set[str]] = defaultdict(set)  # the classes that end at each place
        for kinds in self.lattice if unknown else ():
            for kind, matches in kinds.items():
                for end in matches:
                    ending[end].add(kind)
        for at in unknown:
            is_last = at + 1 == len(words) or self._is_a(at + 1, (*_BOUNDARIES, "OR"))
            opens = not at or words[at - 1] == "of" or words[at - 2 : at - 1] == ["there"]
            opens = opens or not ending[at].isdisjoint(_BEFORE_ADJECTIVES)
            goes_on = at + 1 in unknown or self._is_a(at + 1, _AFTER_ADJECTIVES)
            if is_last or (opens and goes_on):
                self._add("UNKNOWN", at, at + 1)
                ending[at + 1].add("UNKNOWN")

    def _add_box_words(self) -> None:
        """Some words change where a sentence speaks of boxes or blocks."""
        words = self.words
        has_box = self._follows_box or not {"BOX", "TOWER"}.isdisjoint(chain(*self.lattice))
        for kinds in (each for each in self.lattice if not _OF_OR_FOR_BOXES.isdisjoint(each)):
            is_holding = has_box and not {"HOLD", "HOLDING"}.isdisjoint(kinds)
            for kind in ("VERB", "RELATION") if is_holding else ():
                for end, (cost, found) in kinds.get(kind, {}).items():
                    kinds[kind][end] = cost + _UNLIKELY_COST // 2, found
            for kind in ("BOX", "TOWER"):  # each is a noun too, though no rule takes it for one
                for end, (cost, (box,)) in list(kinds.get(kind, {}).items()):
                    kinds[kind][end] = cost, (box, box._replace(kind="NOUN"))
            for kind in _OF_BOXES if not has_box else ():
                kinds.pop(kind, None)
            for end, (cost, (word,)) in kinds.pop("BOX_RELATION", {}).items():
                kinds["RELATION"][end] = cost, (word._replace(kind="RELATION"),)
        if not has_box and {"block", "blocks"}.isdisjoint(words):
            return
        for start, kinds in enumerate(self.lattice):
            # "The top" can be a block, though not in "at the top".
            before = start - 1 - self._is_a(start - 1, ("THE", "A", "ANY", "POSSESSIVE"))
            is_place = before >= 0 and words[before] in _BEFORE_PLACES
            for end, (_, (level,)) in list(kinds.get("LEVEL", {}).items()):
                if not is_place or words[end - 1].startswith("block"):
                    self._add("NOUN", start, end, level.meaning)
            # A box with "single block" has no other.
            for end in list(kinds.get("SINGLE", ())) if has_box else ():
                self._add("QUANTIFIER", start, end, "exactly 1")
                kinds["NUMBER"].pop(end, None)
            for end in kinds.get("ALL_HELD", ()):
                if self._is_a(end, ["BE"]):
                    self._add("PRONOUN", start, end, "everything")

    def _is_misleading(self, kinds: Any, start: int, end: int) -> bool:
        """ "A third circle" is no fraction, and "the other half circles" no shape."""
        first, before, after = self.words[start], start - 1, self.words[end : end + 1]
        if "FRACTION" in kinds and first == "a":
            return after not in (["of"], ["are"], ["is"]) and not self._has_plural_after(end)
        if "NOUN" in kinds and first == "half" and kinds["NOUN"].is_plural:
            return not start or self._is_a(before, (*_STOPS, "BE", "OTHER", "NOUN"))
        return False

    def _cannot_be(self, kind: str, kinds: Any, at: int) -> bool:
        before, word, after = self.words[:at], self.words[at], self.words[at + 1 :]
        match kind, word:
            case "NOUN", _ if "BOX" in kinds:  # a "red box" is no container
                return not self._is_a(at - 1, ("VALUE", "ADJECTIVE"))
            case "BOX", _ if "NOUN" in kinds:
                return self._is_a(at - 1, ["VALUE"])
            case "FIGURE", _ if "TOWER" in kinds:  # a tower of blocks stands in a box
                return not {"block", "blocks", "base", "box", "boxes"}.isdisjoint(self.words)
            case "QUANTIFIER", "neither":
                subject = takewhile(lambda each: "BE" not in self._known.classes([each]), after)
                is_echo = after[:1] in (["is"], ["are"], ["does"], ["do"])  # "neither is the cup"
                has_subject = not _OF_SUBJECTS.isdisjoint(self._known.classes(after[1:2]))
                return "nor" in subject or (is_echo and has_subject)
            case "QUANTIFIER", "each":  # "two of each shape" is no part of every shape
                return before[-1:] == ["of"] and "THING" in self._known.classes(after[:1])
            case "NUMBER", "one" if before[-2:-1] == ["the"]:  # "the middle one green"
                is_place = self._is_a(at - 3, ["AT"]) or before[-3:-2] in (["to"], ["from"])
                return self._is_a(at - 1, ("SIDE", "ORDINAL")) and not is_place
            case "NOT", "nowhere":  # "nowhere near as big", but not "nowhere near the star"
                return after[1:2] in (["the"], ["a"], ["an"], ["any"], ["it"])
            case "AND_NO_MORE", _:
                return after[:1] in (["if"], ["when"])
            case "OR", "nor":
                return after[:1] in (["is"], ["are"], ["does"], ["do"])
            case "BE", "'s":  # not in "the tower's top block"
                classes = (self._known.classes([each]) for each in after)
                words = dropwhile(lambda each: not _BEFORE_NOUN.isdisjoint(each), classes)
                return not {"NOUN", "THING", "FEATURE"}.isdisjoint(next(words, {}))
            case "DEGREE", "right":  # "in the upper right near the edge"
                return self._is_a(at - 1, ["SIDE", "THE"])
            case "HEDGE", "far":  # "far the top" is not "near the top"
                return after[:1] == ["the"]
            case "HEDGE", "a":  # "a little green circle"
                return not {"VALUE", "NOUN", "THING"}.isdisjoint(self._known.classes(after[1:2]))
            case "NOT_ONLY", _:  # alone, it says that there is more
                return "but" not in after
            case "NOT", "far":  # "far from blue", but not "far from blue circles"
                return any("NOUN" in self._known.classes([each]) for each in after[1:4])
            case "NOT", "no":  # only as in "no bigger than"
                return after[1:2] != ["than"] or after[0] in ("more", "fewer", "less")
            case "COLON", ":":  # a list after a denial may name what is missing
                return not self._known.reversing.isdisjoint(before)
        return False

    def _has_plural_after(self, at: int) -> bool:
        classes = (self._known.classes([word]) for word in self.words[at : at + 2])
        nouns = (each.get("NOUN") or each.get("THING") for each in classes)
        return any(noun and noun.is_plural for noun in nouns)

    def _is_seldom(self, kind: str, kinds: Any, start: int, end: int) -> bool:
        if kind == "QUANTIFIER" and "FLOAT" in kinds:  # as in "they are all circles"
            return self._is_a(start - 1, ["BE"])
        if kind not in self._known.seldom and kind != "RELATION":
            return kind == "UNSEEN"
        word = " ".join(self.words[start:end])
        if kind == "RELATION" and word in self._known.own & {"in", "on"}:  # "in the scene"
            ahead = (self._known.classes([each]) for each in self.words[end + 1 : end + 3])
            return any("FRAME" in each or "BACKDROP" in each for each in ahead)
        return kind == "UNSEEN" or (
            word in self._known.seldom.get(kind, ()) and word not in self._known.own
        )

    def _unread_runs(self) -> Lattice:
        """JUNK ends where a clause can, and a TAIL is JUNK that may follow a phrase directly.

        REST begins a clause and takes the rest of the sentence, whatever is in it. A run's meaning
        is whether it may name a thing.
        """
        words, is_a, places = self.words, self._is_a, range(len(self.words) + 1)
        costs = (_WORD_COST + _NOUN_COST * is_a(at, _COSTLY) for at in places)
        spent = list(accumulate(costs, initial=0))
        things = list(accumulate((is_a(at, _OF_THINGS) for at in places), initial=0))
        ends = [at for at in places if self._can_end_clause(at)]
        stops = [at for at, word in enumerate(words) if word in self._known.reversing]
        stops += [at for at, word in enumerate(words) if word == ":" or is_a(at, _STOPS)]
        lattice: Lattice = [defaultdict(dict, kinds) for kinds in self.lattice]

        def add(kind: str, start: int, end: int, cost: int) -> None:
            run = new_phrase((kind, start, end, (), things[end] > things[start]))
            lattice[start][kind][end] = cost + spent[end] - spent[start], (run,)

        for start, first in enumerate(words):
            if is_a(start - 1, _BOUNDARIES) and first not in ("or", "nor"):
                add("REST", start, len(words), 2 * _RUN_COST)
            may_follow = first not in ("of", "than", "'s")
            may_follow &= not is_a(start, _CONTINUING + _BOUNDARIES)
            last = min([start + _LONGEST_RUN, *(stop for stop in stops if stop >= start)])
            for end in (end for end in ends if start < end <= last):
                add("JUNK", start, end, _RUN_COST)
                if may_follow:
                    add("TAIL", start, end, _RUN_COST)
        return lattice

    def _can_end_clause(self, at: int) -> bool:
        if self._is_open and self._is_a(at, ("RELATION", "DOUBLE_RELATION")):
            return not self._is_a(at - 1, ("RELATION", "A", "THE"))  # "sleeping" on a bed
        is_within_list = self._is_a(at, ["AND"]) and not self._is_a(at + 1, _OPENERS)
        return at == len(self.words) or (self._is_a(at, _BOUNDARIES) and not is_within_list)
