"""Splits statements into claims so small that one mistake spoils one."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pyshape import logic
from pyshape.english.everyday.layout import Span
from pyshape.english.everyday.reader import Statement
from pyshape.english.nouns import DEFINITE, conjuncts, is_identity, noun_from, word_class
from pyshape.logic import ANYTHING, Predicate, Sentence
from pyshape.scene.vocabulary import Vocabulary

UNREAD = "unread"
_KINDS = {
    logic.Count: "number",
    logic.Ratio: "share",
    logic.Each: "share",
    logic.Difference: "comparison of numbers",
    logic.Multiple: "comparison of numbers",
    logic.Parity: "number",
    logic.Arrangement: "arrangement",
    logic.Variety: "variety",
    logic.Background: "background",
    logic.UnreadClause: UNREAD,
}


class Claim(Struct, frozen=True, gc=False):
    sentence: Sentence
    span: Span
    kind: str
    is_given: bool = False  # whether another statement has made it
    needs: tuple[Sentence, ...] = ()  # the claims that its things are there

    @property
    def key(self) -> Hashable:
        """The same for "there is a red square" and "a square is red"."""
        if self.kind == UNREAD:
            return self.span
        counted = counted_things(self.sentence)
        if counted is None:
            return self.sentence
        return getattr(self.sentence, "comparator", "at_least"), counted[0], frozenset(counted[1])


class Split(Struct, frozen=True, gc=False):
    """The whole implies each of its parts, and may say more than all of them."""

    whole: Claim
    parts: tuple[Claim, ...]


@lru_cache(maxsize=16_384)
def counted_things(sentence: Sentence) -> tuple[int, tuple[Predicate, ...]] | None:
    """If it says that there are some things: how many at least, and all that it says of them."""
    match sentence:
        case logic.Existential(subject, verb):
            return 1, (*conjuncts(subject), *conjuncts(verb))
        case logic.Count(
            "exactly" | "at_least" | "more_than" as comparator, n, subject, verb, None
        ):
            least = n + (comparator == "more_than")
            return (least, (*conjuncts(subject), *conjuncts(verb))) if least else None
    return None


class Splitter:
    def __init__(self, statement: Statement, vocabulary: Vocabulary) -> None:
        self._statement, self._vocabulary = statement, vocabulary
        self._sources = dict(statement.sources)
        self._identity = " and ".join(vocabulary.attributes) or "existence"  # a kind of claim

    def splits(self, sentence: Sentence | None = None) -> Iterator[Split]:
        sentence, span = sentence or self._statement.sentence, self._statement.span
        if isinstance(sentence, logic.Connective) and sentence.name == "and":
            for clause in sentence.clauses:
                yield from self.splits(clause)
            return
        whole = Claim(sentence, span, self._kind_of(sentence))
        parts: list[Claim] = []
        if counted := counted_things(sentence):
            parts = list(self._of_things(*counted, self._statement.subject or span))
            if len(parts) < 2:
                whole, parts = replace(parts[0], sentence=sentence) if parts else whole, []
        elif logic.is_universal(sentence):
            parts = self._of_all(sentence)
        if len(parts) > 1:
            is_exact = getattr(sentence, "comparator", None) == "exactly" and counted
            whole = replace(whole, kind="number" if is_exact else "several things at once")
        if all(part.is_given for part in parts):  # a sentence that only repeats still claims
            parts = [replace(part, is_given=False) for part in parts]
        yield Split(replace(whole, is_given=False), tuple(parts) if len(parts) > 1 else ())

    def _of_things(
        self, number: int, said: Sequence[Predicate], span: Span, is_given: bool = False
    ) -> Iterator[Claim]:
        """That they are there, and then each other thing about them."""
        given, words = self._statement.given, [part for part in said if self._is_word(part)]
        is_definite = len(words) == 1 and isinstance(words[0], DEFINITE)
        subject = words[0] if is_definite else self._noun(words)

        def claim(verb: Predicate) -> Sentence:
            if number == 1:
                return logic.Existential(subject, verb)
            return logic.Count("at_least", number, subject, verb)

        there = claim(ANYTHING)
        if len(words) == len(said) or not (is_definite or (not words and number == 1)):
            is_known = is_given or (bool(words) and given.issuperset(words))
            yield Claim(there, span, self._kind_of(there), is_known)
        for part in dict.fromkeys(part for part in said if part not in words):
            source, is_known, needs = (
                self._sources.get(part, span),
                is_given or part in given,
                [there],
            )
            if isinstance(part, logic.Relation) and self._is_indefinite(part.reference):
                further = conjuncts(part.reference)
                yield from self._of_things(1, further, source, is_known or part.reference in given)
                part = replace(part, reference=self._noun([p for p in further if self._is_word(p)]))
                needs.append(logic.Existential(part.reference))
            yield Claim(claim(part), source, self._kind(part), is_known, tuple(needs))

    def _of_all(self, sentence: Sentence) -> list[Claim]:
        said = conjuncts(getattr(sentence, "verb", ANYTHING))
        words = [part for part in said if self._is_word(part)]
        span = self._statement.span
        claims = [Claim(replace(sentence, verb=self._noun(words)), span, "share")] if words else []
        return claims + [
            Claim(replace(sentence, verb=part), self._sources.get(part, span), self._kind(part))
            for part in said
            if part not in words
        ]

    def _is_word(self, part: Predicate) -> bool:
        """Whether it says which thing is meant, and not how the thing is."""
        return isinstance(part, DEFINITE) or is_identity(part, self._vocabulary)

    def _is_indefinite(self, reference: Predicate) -> bool:
        parts = conjuncts(reference)
        return (
            bool(parts)
            and not reference.free_names()
            and not any(isinstance(p, DEFINITE) for p in parts)
        )

    def _noun(self, words: list[Predicate]) -> Predicate:
        return noun_from(words, self._vocabulary).predicate

    def _kind_of(self, sentence: Sentence) -> str:
        is_existence = isinstance(sentence, logic.Existential)
        return self._identity if is_existence else _KINDS.get(type(sentence), "logic")

    def _kind(self, part: logic.Node) -> str:
        if isinstance(part, logic.Unread):
            return UNREAD
        if isinstance(part, (logic.Not, logic.Union, logic.AllOf)) and part.children():
            return self._kind(part.children()[0])
        if isinstance(part, (logic.Relation, logic.QuantifiedRelation, logic.DoubleRelation)):
            return self._vocabulary.relations[part.name].phrases[0]
        if is_identity(part, self._vocabulary):
            return self._identity
        if isinstance(part, logic.Attribute) and self._vocabulary.words[part.name].is_own:
            return self._identity
        if isinstance(part, logic.Property) and self._vocabulary.properties[part.name].is_own:
            return self._vocabulary.properties[part.name].phrases[0]
        word = word_class(part, self._vocabulary)
        return {"place": "place", "adjective": "size, tone or pose"}.get(word or "", "logic")
