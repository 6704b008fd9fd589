"""The things that a text has spoken of, and what it has stated and left unread so far."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from pyshape import logic
from pyshape.english.each_other import EACH_OTHER, among_themselves
from pyshape.english.everyday.amounts import ALL, EACH, SOME, Amount, Unreadable, at_least
from pyshape.english.everyday.partitives import Features, Part, Whole, Wholes
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of
from pyshape.english.nouns import (
    attribute_of,
    attributes_of,
    conjuncts,
    is_defined,
    is_head,
    is_identity,
    noun_from,
    word_class,
)
from pyshape.english.parser import MAX_PARTS
from pyshape.logic import ANYTHING, Predicate, Sentence
from pyshape.scene.vocabulary import Vocabulary

_ANY_CONTENT = {ANYTHING, logic.Property("block")}
_MUTABLE = {list, dict, set}
T = TypeVar("T")

NO_PAUSE = Phrase("pause", 0, 0)
REMEMBERED = 50  # things; a text's time must not grow with its square


@dataclass(eq=False)
class Thing:
    """One object or several that a phrase speaks of."""

    phrase: Phrase
    amount: Amount = SOME
    parts: list[Predicate] = field(default_factory=list)  # its own words, and all said of it since
    domain: list[Predicate] = field(default_factory=list)  # what it is some of
    definite: Predicate | None = None  # such as "the biggest square", if it is one known object
    may_be: list[Predicate] = field(default_factory=list)  # the noun that "the other two" may have
    is_plural: bool = False
    is_other: bool = False
    is_stated: bool = False
    position: tuple[int, int] | None = None  # its sentence and word, where it was first named
    whole: Whole | None = None  # if it is part of one that was spoken of
    sources: dict[Predicate, Phrase] = field(default_factory=dict)  # the words of each part
    contents: "Discourse | None" = None  # of a box: what this sentence has said of them


@dataclass
class Said:
    """What some modifiers or verbs say of a thing."""

    parts: list[Predicate] = field(default_factory=list)
    is_vague: bool = False  # whether more things than were meant may fit it
    selector: Callable[[Predicate], Predicate] | None = None
    afterwards: list[Callable[[Thing], None]] = field(default_factory=list)

    @classmethod
    def of(cls, *several: "Said") -> "Said":
        said = cls()
        for each in several:
            said.add(each)
        return said

    @property
    def is_unread(self) -> bool:
        leaves = (node for part in self.parts for node in part.walk() if not node.children())
        are_unread = all(isinstance(leaf, logic.Unread) for leaf in leaves)
        return bool(self.parts) and are_unread and not self.afterwards

    def add(self, other: "Said") -> None:
        self.parts += other.parts
        self.afterwards += other.afterwards
        self.is_vague |= other.is_vague
        self.selector = other.selector or self.selector


class Stated(NamedTuple):
    sentence: Sentence
    phrase: Phrase
    given: frozenset[Predicate] = frozenset()  # its parts that other statements make
    about: Thing | None = None
    is_cumulative: bool = False  # whether a later one about the same thing says all that it does
    is_implied: bool = False  # by the statement that has the thing as its object


class Discourse:
    def __init__(self, vocabulary: Vocabulary, text: str = "", is_in_box: bool = False) -> None:
        self.vocabulary, self.text, self.is_in_box = vocabulary, text, is_in_box
        self.things: list[Thing] = []
        self.mains: list[list[Thing]] = []  # what "it" and "they" can be, latest last
        self.subjects: list[Thing] = []  # what a verb without a subject is about
        self.wholes = Wholes()
        self.last_head: Predicate = ANYTHING
        self.last_verb: list[Predicate] = []
        self.is_asserting = True  # else a phrase only describes, as under "no" and "all"
        self.is_asking = False  # whether the text is a question
        self.names_in_use = 0
        self.values: set[Predicate] = set()  # those named of a box's contents
        self.listed: list[Thing] = []  # apart from each other, and so different objects
        self.shared: list[Predicate] = []  # the values of things that are being listed one by one
        self.to_come = 0  # how many of those
        self._sentences = 0
        self.begin_sentence(str)

    def begin_sentence(self, quote: Callable[[Phrase], str]) -> None:
        """`quote` gives a phrase of this sentence as it was typed."""
        self.quote = quote
        self._sentences += 1
        self.stated: list[Stated] = []
        self.unread: list[Phrase] = []
        self.misparsed: list[Phrase] = []  # unread phrases for which another parse may be tried
        self.redundant: list[Phrase] = []  # words of logic that rightly add nothing here
        self.sources: dict[Predicate, Phrase] = {}  # the words that each part came from
        self.last_objects: list[Thing] = []
        self.refers_back = False
        self.pause = NO_PAUSE  # the words before the clause that is being read
        self.other_guesses = self.guess_taken = 0  # see `guess`
        self.pieces: list[Phrase] = []  # the clauses of the sentence
        self.compared: list[Predicate] = []  # the things of "of the squares, ..."
        self.order: Phrase | None = None  # as in "counting from the left, ..."
        self.is_verbless = False  # whether the clause that is being read is a fragment
        self.has_denial = False  # or a condition; then "any" means some, and else all
        self.wholes.begin_sentence()
        self.recalled_words: list[frozenset[Predicate]] = []  # of each thing of earlier sentences
        self._recalled: set[Predicate] = set()
        for thing in self.things:
            if thing.phrase.end:
                thing.phrase = thing.phrase._replace(start=0, end=0)
            thing.sources, thing.contents = {}, None
        self._given = {thing: frozenset(thing.parts) for thing in self.things if thing.is_stated}

    def checkpoint(self) -> Callable[[], None]:
        """A function that undoes all that is read from now on. It may be called again and again."""
        things = {*self.things, *self.listed, *self.subjects, *chain(*self.mains)}
        wholes = {*self.wholes.all(), *(thing.whole for thing in things if thing.whole)}
        saved = [(each, _copied(vars(each))) for each in (self, self.wholes, *things, *wholes)]

        def restore() -> None:
            for each, fields in saved:
                vars(each).update(_copied(fields))

        return restore

    # ---- Descriptions ----

    def noun(self, parts: Iterable[Predicate]) -> Predicate:
        return noun_from(map(self.checked, parts), self.vocabulary).predicate

    def checked(self, part: Predicate) -> Predicate:
        """The vocabulary may lack a word that the grammar has put together."""
        if not is_defined(part, self.vocabulary):
            raise Unreadable
        return part

    def verb(self, parts: Iterable[Predicate]) -> Predicate:
        """As a noun only where one of the parts is: "are red", but "are red circles"."""
        flat = [inner for part in parts for inner in conjuncts(part)]
        return (
            self.noun(flat)
            if any(is_head(self.vocabulary, part) for part in flat)
            else all_of(flat)
        )

    def misparse(self, phrase: Phrase) -> Unreadable:
        """The error for words that nobody would mean as they were parsed."""
        self.misparsed.append(phrase)
        return Unreadable()

    def unknown(self, phrase: Phrase) -> Predicate:
        """What stands for words about a thing that are not understood."""
        unread = logic.Unread(self.quote(phrase))
        self.unread.append(phrase)
        self.sources[unread] = phrase
        return unread

    def description(self, thing: Thing) -> Predicate:
        return self.noun(thing.domain + thing.parts)

    def words(self, thing: Thing) -> list[Predicate]:
        """Its noun and its values, as far as they are known."""
        return [part for part in thing.domain + thing.parts if self.is_identity(part)]

    def is_identity(self, part: logic.Node) -> bool:
        return is_identity(part, self.vocabulary)

    def features(self, parts: Iterable[Predicate]) -> Features:
        return attributes_of(parts, self.vocabulary)

    def is_container(self, thing: Thing) -> bool:
        parts = [*thing.domain, *thing.parts, *filter(None, [thing.definite])]
        return any(logic.is_box_kind(part, self.vocabulary) for part in parts)

    def has_rivals(self, parts: Iterable[Predicate]) -> bool:
        """Whether they give one thing two values of an attribute."""
        values = {part for part in parts if isinstance(part, logic.Attribute)}
        attributes = [attribute_of(value, self.vocabulary) for value in values]
        return any(name and attributes.count(name) > 1 for name in attributes)

    def reference(self, thing: Thing) -> Predicate:
        """It drops the thing's relations once it is stated, or a chain of them would pile up."""
        if thing.definite:
            self._recall(thing)
            return thing.definite
        parts = thing.parts
        if thing in self._given:
            self._recall(thing)
            parts = [p for p in parts if self.is_identity(p) or word_class(p, self.vocabulary)]
        reference = self.noun([*thing.domain, *parts])
        if thing.is_stated:
            self._recalled.add(reference)
        return reference

    # ---- Reference back ----

    def _recall(self, thing: Thing) -> None:
        words = frozenset(self.words(thing)) & self._given.get(thing, frozenset())
        is_picked = thing.definite and not isinstance(thing.definite, logic.Unique)
        if len(words) > 1 and not is_picked and words not in self.recalled_words:
            self.recalled_words.append(words)

    def mention(self, things: list[Thing], is_main: bool) -> None:
        for thing in things:
            thing.position = thing.position or (self._sentences, thing.phrase.start)
        self.things += [thing for thing in things if thing not in self.things]
        del self.things[:-REMEMBERED], self.mains[:-REMEMBERED]
        if is_main:
            self.mains.append(things)

    def guess(self, likeliest: T, others: Sequence[T]) -> T:
        """For what a note without verbs leaves open. The sentence is read again for each other."""
        self.other_guesses = max(self.other_guesses, len(others))
        return [likeliest, *others][self.guess_taken if self.guess_taken <= len(others) else 0]

    def word_before(self, phrase: Phrase) -> str:
        return self.quote(Phrase("", phrase.start - 1, phrase.start)).lower()

    def clause_before(self, clause: Phrase) -> Phrase | None:
        return next((each for each in reversed(self.pieces) if each.end <= clause.start), None)

    def take_as_known(self) -> None:
        """In a question about "a cube behind a ball", "it" is the one cube that is so."""
        for thing in self.things:
            if thing.is_stated and thing.amount.number == 1 and not thing.is_plural:
                thing.definite = thing.definite or logic.Unique(self.description(thing))

    def lose_track(self) -> None:
        """An unread clause may have brought in what the next pronoun means."""
        self.mains.append([])
        self.last_verb = []
        self.wholes.has_unread_part = True

    @property
    def has_lost_track(self) -> bool:
        return self.mains[-1:] == [[]]

    def antecedent(self, is_plural: bool, other_than: Thing | None) -> list[Thing]:
        """For "it" or "they": the latest subject that fits, or else the latest thing."""
        singles = [thing for thing in self.things if thing is not other_than][-2:]
        is_pair = other_than and len(singles) == 2 and not any(thing.is_plural for thing in singles)
        recent = [*reversed(self.mains[-2:]), *([singles] if is_plural and is_pair else [])]
        for things in [
            *recent,
            *reversed(self.mains),
            *([thing] for thing in reversed(self.things)),
        ]:
            if not things:
                raise Unreadable
            things = [thing for thing in things if thing is not other_than]
            if (
                other_than
                and is_plural
                and not any(self.words(t) or t.definite for t in things)
                and singles
            ):
                continue  # nothing lies beside all the shapes
            if is_plural and (len(things) > 1 or any(thing.is_plural for thing in things)):
                return things
            if not is_plural and things and not things[-1].is_plural:
                return things[-1:]
        return []

    def earlier(self, words: list[Predicate], is_plural: bool) -> Thing | None:
        """The latest thing that was introduced with these words, and perhaps more."""
        for thing in reversed(self.things):
            is_candidate = thing.is_stated and thing.is_plural == is_plural and thing.amount.number
            if is_candidate and not thing.definite and set(words) <= set(self.words(thing)):
                return thing
        return None

    # ---- Stating ----

    def state(self, sentence: Sentence, phrase: Phrase, about: Thing | None = None) -> Sentence:
        resolved = among_themselves(sentence, self.vocabulary)
        for other, at, *_ in self.stated:  # nobody contradicts themselves within a sentence
            if _exceeds(resolved, other) or _exceeds(other, resolved):
                self.misparsed.append(at)
                raise self.misparse(phrase)
        if EACH_OTHER.name in resolved.free_names() or not isinstance(resolved, Sentence):
            raise Unreadable
        given = frozenset(self._recalled).union(self._given.get(about, ()) if about else ())
        self.stated.append(Stated(resolved, phrase, given, about))
        return resolved

    def note_sources(self, thing: Thing, parts: Iterable[Predicate]) -> None:
        thing.sources |= {part: self.sources[part] for part in parts if part in self.sources}

    def tell(self, thing: Thing, said: Said, phrase: Phrase) -> None:
        """State that the thing is so."""
        amount, verb = self._amount_meant(thing, said), self.verb(said.parts)
        subject = thing.definite or self.description(thing)
        self._recall(thing)
        self.note_sources(thing, said.parts)
        if said.selector:
            verb = all_of([*said.parts, said.selector(self.noun(self.compared))])
        is_counted = bool(amount.number) and not amount.is_definite and not thing.definite
        if (
            thing.is_stated
            and verb != ANYTHING
            and {*conjuncts(verb)} <= {*conjuncts(subject)}
            and is_counted
        ):
            verb = ANYTHING  # it is said again
        is_idle = amount.is_share or (amount.is_definite and not thing.parts and not thing.definite)
        if verb != ANYTHING or said.parts or not (thing.is_stated or is_idle):
            for sentence in (SOME if amount == EACH and verb == ANYTHING else amount).statements(
                subject, verb
            ):
                resolved = self.state(sentence, phrase, thing)
                if is_counted and amount.is_upward:
                    self.stated[-1] = self.stated[-1]._replace(is_cumulative=True)
            verb = getattr(resolved, "verb", verb)
            subject = getattr(resolved, "subject", subject)
        elif amount.total and not thing.is_stated:  # "the four shapes have three colors"
            self.state(logic.Count("exactly", amount.total, subject), phrase)
        if is_counted:
            parts = [part for part in conjuncts(subject) if part not in thing.domain]
            thing.parts, thing.amount = parts + conjuncts(verb), _as_known(amount)
        elif amount.is_share and not amount.is_all:
            thing.parts, thing.amount = thing.parts + conjuncts(verb), EACH
        thing.is_stated = True
        for action in said.afterwards:
            action(thing)

    def tell_of_part(self, thing: Thing, said: Said, phrase: Phrase) -> None:
        """Tell, and note which part of its whole is now described."""
        amount, whole, opened = thing.amount, thing.whole or self.wholes.everything, None
        parts = [thing.definite] if thing.definite else thing.domain + thing.parts
        kind, features = self.words(thing), self.features([*self.words(thing), *said.parts])
        is_all = (amount.is_all or amount.is_definite) and not thing.is_other
        telling = features - whole.features
        if is_all:
            whole.features |= (
                self.features(said.parts) if self.noun(parts) == self.noun(whole.kind) else set()
            )
        if (amount.number or amount.is_share or amount.is_definite) and not thing.is_stated:
            described = self.verb(parts if is_all or thing.definite else parts + said.parts)
            if described != ANYTHING:
                self.wholes.add(Part(described, telling, amount), whole)
            kind += [part for part in said.parts if self.is_identity(part)]
            if thing.is_plural and not is_all and (kind or thing.phrase.kind == "noun"):
                is_named = (
                    thing.phrase.kind == "noun"
                    and not (thing.whole and thing.whole.kind)
                    and not self.features(said.parts)
                )
                number = amount.number if amount.is_bare and not amount.is_share else None
                opened = self.wholes.open(Whole(kind, features, number, is_named), whole)
        self.tell(thing, said, phrase)
        if opened and opened.number:  # "two cups are on the left, one red and one blue"
            known = (part for part in thing.domain + thing.parts if not _has_unread(part))
            opened.kind = list(dict.fromkeys([*opened.kind, *known]))

    def state_all(self, sentences: Iterable[Sentence], phrase: Phrase) -> None:
        for sentence in sentences:
            self.state(sentence, phrase)

    def _amount_meant(self, thing: Thing, said: Said) -> Amount:
        amount = thing.amount
        is_total = self.is_in_box and set(thing.parts + said.parts) <= _ANY_CONTENT
        is_least = self.vocabulary.habits.numbers == "at least" and not is_total
        if said.is_vague or is_least:
            amount = amount.loosened()
        is_doubtful = amount.bounds and not any(
            c in ("exactly", "at_least", "more_than") for c, _ in amount.bounds
        )
        is_doubtful = is_doubtful and not self.is_in_box
        if said.afterwards and (amount.is_none or is_doubtful):  # there may be no such things
            raise Unreadable
        return amount

    @contextmanager
    def describing(self, is_only_describing: bool = True) -> Iterator[None]:
        before = self.is_asserting
        self.is_asserting = before and not is_only_describing
        try:
            yield
        finally:
            self.is_asserting = before

    @contextmanager
    def undone_if_unreadable(self) -> Iterator[None]:
        stated, unread = len(self.stated), len(self.unread)
        try:
            yield
        except Unreadable:
            del self.stated[stated:], self.unread[unread:]
            raise

    def closed(self, read: Callable[[], object]) -> Sentence:
        """All that some words state, as one sentence that a larger one can be made of.

        That may reverse it, so any unread words among them must have their place in it.
        """
        first, unread, before = len(self.stated), len(self.unread), self.is_asserting
        self.is_asserting = True
        try:
            read()
        finally:
            self.is_asserting = before
        stated, self.stated = self.stated[first:], self.stated[:first]
        sentences = [each.sentence for each in latest(stated)]
        if not sentences or self.left_out(sentences, since=unread):
            raise Unreadable
        return conjunction(sentences)

    def left_out(self, sentences: Iterable[Sentence], since: int = 0) -> list[Phrase]:
        """The unread phrases that nothing in the sentences stands for."""
        if not (phrases := self.unread[since:]):
            return []
        nodes = {node for sentence in sentences for node in sentence.walk()}
        return [phrase for phrase in phrases if logic.Unread(self.quote(phrase)) not in nodes]


def _has_unread(part: Predicate) -> bool:
    return any(isinstance(node, logic.Unread) for node in part.walk())


def _exceeds(sentence: logic.Node, exact: logic.Node) -> bool:
    """Whether the first needs more things of a kind than the second says that there are."""
    if not isinstance(exact, logic.Count) or exact.comparator != "exactly":
        return False
    match sentence:
        case logic.Existential(subject, verb) | logic.Each(subject, verb):
            number = 1
        case logic.Count("exactly" | "at_least", number, subject, verb):
            pass
        case _:
            return False
    kind = {*conjuncts(exact.subject), *conjuncts(exact.verb)}
    return number > exact.number and kind <= {*conjuncts(subject), *conjuncts(verb)}


def _copied(fields: dict[str, Any]) -> dict[str, Any]:
    return {k: v.copy() if type(v) in _MUTABLE else v for k, v in fields.items()}


def _as_known(amount: Amount) -> Amount:
    """Once things are counted, more can be said of them without counting others out."""
    if not amount.bounds:
        return amount
    return at_least(amount.number) if not amount.is_all else ALL


def latest(stated: list[Stated]) -> list[Stated]:
    """Without the statements that later ones include."""
    last = {each.about: each for each in stated if each.is_cumulative}
    return [each for each in stated if not each.is_cumulative or last[each.about] is each]


def conjunction(sentences: Iterable[Sentence]) -> Sentence:
    clauses = tuple(dict.fromkeys(sentences))
    return clauses[0] if len(clauses) == 1 else logic.Connective("and", clauses)


def bounded(part: Predicate) -> Predicate:
    """ "On top of" and "the rest" repeat what they refer to, so a chain of them keeps doubling."""
    if next(islice(part.walk(), MAX_PARTS, None), None):
        raise Unreadable
    return part
