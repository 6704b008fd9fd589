"""Reads a question's parts as a statement's, with a hole where the answer goes."""

from collections.abc import Iterator, Mapping, Sequence

from pyshape import logic
from pyshape.english.each_other import among_themselves
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.asked import Asked
from pyshape.english.everyday.clauses import read_clause, read_sentence
from pyshape.english.everyday.determiners import excludes_others
from pyshape.english.everyday.discourse import Discourse, Said, Thing, conjunction, latest
from pyshape.english.everyday.existentials import borrowed_head
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import only_says_each_occurs, read_modifiers
from pyshape.english.everyday.noun_phrases import read_phrase
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of, any_of
from pyshape.english.everyday.references import such_that
from pyshape.english.everyday.rephrasing import being, phrase_of, pronoun, statement, word
from pyshape.english.nouns import conjuncts
from pyshape.logic import ANYTHING, Predicate, Sentence

HOLE = logic.Name("?")  # stands for what an answer says of the subject


def predicated(subjects: Phrase, be: Phrase | None, *said: Phrase) -> Phrase:
    """The clause "SUBJECTS BE SAID"."""
    return statement(subjects, being(*said, number=be.meaning if be else "singular"))


def stated_by(discourse: Discourse, *clauses: Phrase) -> Sentence:
    """What the clauses would state, though the text does not state it."""
    first = len(discourse.stated)
    sentence = phrase_of("sentence", *clauses)
    read_sentence(discourse, sentence, stands_apart=True, continues_list=False)
    stated, discourse.stated = discourse.stated[first:], discourse.stated[:first]
    sentences = [each.sentence for each in latest(stated) if not each.is_implied]
    if not sentences:
        raise Unreadable
    return conjunction(sentences)


def with_hole(discourse: Discourse, phrase: Phrase) -> Sentence:
    """That the phrase's subject is HOLE."""
    subjects = subjects_in(phrase)
    hole = word("PLACE", subjects, HOLE)
    frame = stated_by(discourse, predicated(subjects, phrase.first("BE"), hole))
    is_denied = isinstance(frame, logic.Count) and not frame.number
    if is_denied or HOLE.name not in frame.free_names():
        raise Unreadable
    return frame


def subjects_in(phrase: Phrase) -> Phrase:
    """In "what is its size?", that is "it"."""
    if subjects := phrase.first("subjects"):
        return subjects
    (owner,) = phrase.all("POSSESSIVE")
    return phrase_of("subjects", pronoun(owner.meaning, owner))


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
    return not all(map(only_says_each_occurs, said.afterwards))


def _kind(discourse: Discourse, thing: Thing) -> Predicate:
    is_counted = thing.amount.bounds and not (thing.amount.is_all or thing.is_stated)
    if is_counted or excludes_others(thing.phrase):
        raise Unreadable
    return thing.definite or discourse.description(thing)


def sought(discourse: Discourse, phrase: Phrase) -> tuple[Predicate, Predicate]:
    """The things that a question counts or picks from, and what it says of those that it seeks."""
    phrases = phrase.all("phrase")
    subject = any_of(kinds_in(discourse, phrases)) if phrases else discourse.noun([])
    is_nounless = phrase.kind == "how_many" or _is_bare_superlative(phrase)
    if is_nounless and not phrases and [t.is_plural for t in discourse.subjects] == [True]:
        subject = discourse.description(discourse.subjects[0])  # those just spoken of
    for whole in phrase.all("out_of"):
        discourse.compared = kinds_in(discourse, whole.all("phrase"))
        subject = discourse.noun([*discourse.compared, subject])
    for apart in phrase.all("apart"):
        excluded = any_of(kinds_in(discourse, apart.all("phrase")))
        subject = discourse.noun([subject, logic.Not(excluded)])
    verb = said_in(discourse, phrase, subject)
    both = among_themselves(logic.Existential(subject, verb), discourse.vocabulary)
    if both.free_names() or not isinstance(both, logic.Existential):
        raise Unreadable
    others = [word for each in phrases for word in each.parts[0].all("OTHER")]
    if phrase.has("gapped"):  # nothing relates to itself
        discourse.redundant += others
    elif phrase.has("besides") or others:
        return both.subject, all_of([*conjuncts(both.verb), _other_than_related(discourse, both)])
    return both.subject, both.verb


def _is_bare_superlative(phrase: Phrase) -> bool:
    return any(
        each.holds("SUPERLATIVE") and not each.holds("heads", "object")
        for each in phrase.all("predicate")
    )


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
    *before, verb = (p for p in gapped.parts if p.start >= subjects.end and p.kind != "BE")

    def state(name: Predicate) -> None:
        objects = phrase_of("objects", pronoun(name, verb)._replace(kind="object"))
        closed = phrase_of(verb.kind, *verb.parts, objects)
        if be := gapped.first("BE"):
            read_clause(discourse, predicated(subjects, be, *before, closed))
        else:
            read_clause(discourse, statement(subjects, phrase_of("predicate", *before, closed)))

    return such_that(discourse, state)
