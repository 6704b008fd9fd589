"""Reads a question's parts as a statement's, with a hole where the answer goes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from pyshape import logic
from pyshape.english.each_other import among_themselves
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.asked import Asked
from pyshape.english.everyday.clauses import read_sentence
from pyshape.english.everyday.determiners import excludes_others
from pyshape.english.everyday.discourse import Discourse, Said, Thing, conjunction, latest
from pyshape.english.everyday.existentials import borrowed_head
from pyshape.english.everyday.modifiers import each_occurs, read_modifiers
from pyshape.english.everyday.noun_phrases import Setting, read_phrase
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of, any_of
from pyshape.english.nouns import Noun, conjuncts
from pyshape.logic import ANYTHING, Predicate, Sentence

HOLE = logic.Name("?")  # stands for what an answer says of the subject


def built(kind: str, *parts: Phrase) -> Phrase:
    """A phrase that no rule matched, over the words of its parts."""
    return Phrase(kind, min(p.start for p in parts), max(p.end for p in parts), parts)


def unspoken(kind: str, after: Phrase, meaning: object = None) -> Phrase:
    """A word that the statement has and the question lacks."""
    return Phrase(kind, after.end, after.end, (), meaning)


def predicated(subjects: Phrase, be: Phrase | None, *said: Phrase) -> Phrase:
    """The clause "SUBJECTS BE SAID"."""
    copula = built("copula", unspoken("BE", subjects, be.meaning if be else "singular"))
    return built("predication", subjects, built("predicate", copula, *said))


def statement(discourse: Discourse, *clauses: Phrase) -> Sentence:
    """What the clauses would state, though the text does not state it."""
    first = len(discourse.stated)
    sentence = built("sentence", *clauses)
    read_sentence(discourse, sentence, stands_apart=True, continues_list=False)
    stated, discourse.stated = discourse.stated[first:], discourse.stated[:first]
    sentences = [each.sentence for each in latest(stated) if not each.is_implied]
    if not sentences:
        raise Unreadable
    return conjunction(sentences)


def with_hole(discourse: Discourse, phrase: Phrase) -> Sentence:
    """That the phrase's subject is HOLE."""
    subjects = subjects_in(phrase)
    hole = unspoken("PLACE", subjects, HOLE)
    frame = statement(discourse, predicated(subjects, phrase.first("BE"), hole))
    is_denied = isinstance(frame, logic.Count) and not frame.number
    if is_denied or HOLE.name not in frame.free_names():
        raise Unreadable
    return frame


def subjects_in(phrase: Phrase) -> Phrase:
    """In "what is its size?", that is "it"."""
    if subjects := phrase.first("subjects"):
        return subjects
    pronoun = phrase.all("POSSESSIVE")[0]._replace(kind="PRONOUN")
    return built("subjects", built("phrase", pronoun))


def filled(answer_type: str, frame: Sentence, options: Mapping[str, Predicate]) -> Asked:
    """The question whose answers each put their predicate in the hole."""
    statements = {name: frame.substituted({HOLE: each}) for name, each in options.items()}
    return Asked(answer_type, frame.substituted({HOLE: ANYTHING}), statements)


def kinds_in(discourse: Discourse, phrases: Sequence[Phrase]) -> list[Predicate]:
    """What each phrase describes, with no claim that there are such things."""
    return [
        any_of(_kind(discourse, thing) for thing in things)
        for things in _things_in(discourse, phrases)
    ]


def _things_in(discourse: Discourse, phrases: Sequence[Phrase]) -> Iterator[list[Thing]]:
    for position, phrase in enumerate(phrases):
        setting = Setting(Thing(phrase), borrowed_head(list(phrases), position))
        with discourse.describing():
            things, said = read_phrase(discourse, phrase, setting)
        if said.parts or said.selector or _says_more(said):
            raise Unreadable
        yield things


def _says_more(said: Said) -> bool:
    """A statement about "red and blue cups" adds that both occur, which a question leaves open."""
    return any(getattr(each, "func", None) is not each_occurs for each in said.afterwards)


def _kind(discourse: Discourse, thing: Thing) -> Predicate:
    is_counted = thing.amount.bounds and not (thing.amount.is_all or thing.is_stated)
    if is_counted or excludes_others(thing.phrase):
        raise Unreadable
    return thing.definite or discourse.description(thing)


def sought(discourse: Discourse, phrase: Phrase) -> tuple[Predicate, Predicate]:
    """The things that a question counts or picks from, and what it says of those that it seeks."""
    phrases = phrase.all("phrase")
    subject = any_of(kinds_in(discourse, phrases)) if phrases else discourse.noun([])
    for whole in phrase.all("out_of"):
        subject = discourse.noun([*kinds_in(discourse, whole.all("phrase")), subject])
    for apart in phrase.all("apart"):
        excluded = any_of(kinds_in(discourse, apart.all("phrase")))
        subject = discourse.noun([subject, logic.Not(excluded)])
    verb = said_in(discourse, phrase, subject)
    both = among_themselves(logic.Existential(subject, verb), discourse.vocabulary)
    if both.free_names() or not isinstance(both, logic.Existential):
        raise Unreadable
    if phrase.has("besides") or any(each.parts[0].has("OTHER") for each in phrases):
        return both.subject, all_of([*conjuncts(both.verb), _other_than_related(discourse, both)])
    return both.subject, both.verb


def _other_than_related(discourse: Discourse, sought: logic.Existential) -> Predicate:
    """The "other things as big as the cup" are other than the cup."""
    for part in (*conjuncts(sought.subject), *conjuncts(sought.verb)):
        if isinstance(part, logic.Relation):
            return discourse.checked(logic.Relation("besides", part.reference))
    raise Unreadable


def said_in(discourse: Discourse, phrase: Phrase, subject: Predicate) -> Predicate:
    """What the phrase's predicate says, or its clause that lacks an object."""
    if gapped := phrase.first("gapped"):
        return gap_in(discourse, gapped)
    host = Thing(phrase, parts=[subject], is_plural=True)
    with discourse.describing():
        said = read_modifiers(discourse, phrase.all("predicate"), host)
    if _says_more(said):
        raise Unreadable
    if said.selector:
        return said.selector(discourse.noun([subject, *said.parts]))
    return all_of(said.parts)


def gap_in(discourse: Discourse, gapped: Phrase) -> Predicate:
    """In "what does the dog chase", being an x such that the dog chases x."""
    subjects = gapped.all("subjects")[0]
    *before, verb = (part for part in gapped.parts if part.start >= subjects.end)
    with _new_name(discourse) as name:
        noun = built("noun", built("heads", unspoken("NOUN", verb, Noun(head=name))))
        closed = built(verb.kind, *verb.parts, built("objects", built("object", noun)))
        if be := gapped.first("BE"):
            clause = predicated(subjects, be, *before, closed)
        else:
            clause = built("predication", subjects, built("predicate", *before, closed))
        body = statement(discourse, clause).substituted({discourse.noun([name]): name})
    if name.name not in body.free_names() or not isinstance(body, Sentence):
        raise Unreadable
    return logic.SuchThat(name.name, body)


@contextmanager
def _new_name(discourse: Discourse) -> Iterator[logic.Name]:
    discourse.names_in_use += 1
    try:
        yield logic.Name(logic.NAMES[discourse.names_in_use - 1])
    finally:
        discourse.names_in_use -= 1
