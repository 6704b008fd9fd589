"""Clauses with a part moved out of its place: object relatives and clefts."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import clause, part
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.references import such_that
from pyshape.english.everyday.rephrasing import being, phrase_of, pronoun, related, statement, word
from pyshape.english.nouns import Noun
from pyshape.logic import Predicate


@part("""
    object_relative.-3: COMMA? THAT gap_subject _gap | bare_relative
        | _preposition "which" gap_subject copula LYING?
    bare_relative.-15: known_subject _gap
    _gap: copula NOT? _degree* _preposition | (DO NOT)? _degree* VERB
    _preposition: RELATION | inside
    inside: "in"
    gap_subject: member -> subjects
    known_subject: known_phrase -> subjects
    known_phrase: known -> phrase
    known: (THE amount? adjectives? heads | PROPER) -> noun | THE adjectives ONE -> headless
""")
def object_relative(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """The thing is the object of the clause.

    > The shape that the square overlaps is blue.
    the shape x such that (the square overlaps x) is blue
    > The shape in which the circle lies is a square.
    the shape x such that (the circle is inside x) is a square
    """
    phrase = phrase.first("bare_relative") or phrase
    (subjects,), (joint,) = phrase.all("subjects"), phrase.all("RELATION", "VERB", "inside")
    degrees = phrase.all("DEGREE", "ABOUT", "HEDGE", "WHOLLY", "PARTLY")

    def state(name: Predicate) -> None:
        relation = related(joint.meaning or "inside", pronoun(name, joint))
        relation = relation._replace(parts=(*degrees, *relation.parts))
        read_clause(discourse, statement(subjects, being(*phrase.all("NOT"), relation)))

    return Said([such_that(discourse, state)])


@clause("""
    cleft: "it" BE NOT? joined THAT predicate
        | "it" BE NOT joined COMMA? BUT joined THAT predicate
        | "it" BE joined COMMA? AND? NOT joined COMMA? THAT predicate
""")
def cleft(discourse: Discourse, phrase: Phrase) -> None:
    """The subject is brought forward.

    > It's the yellow square that is the largest.
    the yellow square is the biggest shape
    > It is not the circle but the square that is gray.
    it is not the case that the circle is gray
    the square is gray
    """
    (said,) = phrase.all("predicate")
    for subjects in phrase.all("subjects"):
        if discourse.things and not subjects.holds("THE", "ONLY"):
            raise discourse.misparse(phrase)  # this "it" points back
        stated = partial(read_clause, discourse, statement(subjects, said))
        if not any(word.end == subjects.start for word in phrase.all("NOT")):
            stated()
        elif len(subjects.all("phrase")) == 1:
            discourse.state(logic.Negation(discourse.closed(stated)), subjects)
        else:
            raise Unreadable


@clause("""
    free_relative.-3: (what | "whatever" | "whichever" THING) (predicate | _what_of) predicate
    _what_of: bare_relative | VIEWER DO? SHOW placed
    placed: (place | relation)+ -> predicate
    what: "what"
""")
def free_relative(discourse: Discourse, phrase: Phrase) -> None:
    """All that is one way is another way too.

    > Whatever is green is a square.
    all green shapes are squares
    """
    which, said = phrase.all("predicate", "bare_relative")
    relative = phrase_of("relative" if which.kind == "predicate" else "object_relative", which)
    is_plural = not phrase.has("what") or any(each.meaning == "plural" for each in said.walk())
    things = phrase_of("heads", word("THING", which, Noun(is_plural=is_plural)))
    every = phrase_of("amount", word("QUANTIFIER", which, "exactly 1/1"))
    noun = phrase_of("noun", word("THE", which) if phrase.has("what") else every, things)
    read_clause(discourse, statement(phrase_of("phrase", noun, relative), said))


@clause("""
    separated: joined BE NOT? "separated by" member
""")
def separated(discourse: Discourse, phrase: Phrase) -> None:
    """The passive of "between".

    > The two circles are separated by a square.
    there are exactly two circles and a square is between two circles
    """
    ends, middle = phrase.all("subjects")[0], phrase.parts[-1]
    if "between" not in discourse.vocabulary.relations or ends.has("OR", "NEITHER"):
        raise Unreadable
    objects = (each._replace(kind="object") for each in ends.all("phrase"))
    between = phrase_of("double", word("DOUBLE_RELATION", ends, "between"), *objects)
    stated = discourse.closed(partial(read_clause, discourse, statement(middle, being(between))))
    discourse.state(logic.Negation(stated) if phrase.has("NOT") else stated, phrase)
