"""Things that are said not to be there, other than by "no" and "not"."""

from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause, read_front
from pyshape.english.everyday.constructions.scenery import state_scenery
from pyshape.english.everyday.determiners import amount_in, core_of
from pyshape.english.everyday.discourse import Discourse, Said
from pyshape.english.everyday.existentials import state_absent
from pyshape.english.everyday.grammar import clause, segment
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.rephrasing import being, phrase_of, statement


@clause("""
    absence: joined (BE | LIGHT) (FLOAT | _adverb)* ABSENT _in_frame?
        | joined (BE | DO) FLOAT? NOT (BE? LYING | "there" | "appear" | "exist") _in_frame?
        | (frame | "it" | front) (BE | _adverb)* LACKING ":"? subjects
        | (ABSENT | NOT (LYING | "there")?) _in_frame? (BE | ":") subjects
        | ("this" BE)? frame "without" subjects
        | "nowhere" _in_frame? BE "there" subjects
    _in_frame: ("from" | "in") frame
""")
def absence(discourse: Discourse, phrase: Phrase) -> None:
    """None of the kinds occurs, whether they come with "a" or with "the".

    > The picture lacks a pentagon.
    there are no pentagons
    > The circle and the cross are missing.
    there are no circles
    there are no crosses
    """
    subjects = phrase.all("subjects")[0]
    cores = [core_of(each) for each in subjects.all("phrase")]
    for core in cores:
        if core.kind == "PRONOUN" or amount_in(core).bounds or core.has("OTHER"):
            raise discourse.misparse(core)
    if subjects.has("NEITHER"):
        raise Unreadable
    for article in (word for core in cores for word in core.all("THE")):
        subjects = subjects.replaced(article, article._replace(kind="A"))
    discourse.redundant += phrase.all("NOT")
    state_scenery(discourse, phrase)
    where, whole = read_front(discourse, phrase)
    state_absent(discourse, subjects, Said([*where.parts, *(whole.kind if whole else ())]))


@segment("""
    lacks: LACKING subjects
""")
def lacks(discourse: Discourse, phrase: Phrase) -> None:
    """The same, where the picture was the last subject.

    > The picture has crosses but lacks pentagons.
    there is a cross
    there are no pentagons
    """
    before = discourse.clause_before(phrase)
    if before is None or not before.has("frame"):
        raise Unreadable
    absence(discourse, phrase)


@segment("""
    excluded.-3: NOT subjects
""")
def excluded(discourse: Discourse, phrase: Phrase) -> None:
    """What was just said does not hold with these in the place of its things.

    > I see a circle, but not a cross.
    there is a circle
    there are no crosses
    > The largest shape is a circle rather than a cross.
    the biggest shape is a circle
    the biggest shape is not a cross
    > The circle is red, not the cross.
    the circle is red
    the cross is not red
    """
    discourse.redundant += phrase.all("NOT")  # the construction has no form without it
    before, subjects = discourse.clause_before(phrase), phrase.all("subjects")[0]
    cores = [core_of(each) for each in subjects.all("phrase")]
    if before is None or before.holds("NOT") or any(amount_in(core).bounds for core in cores):
        raise Unreadable
    if before.kind in ("presence", "fragment") and not before.holds("objects"):
        if before.has("front") or any(core.has("THE") for core in cores):
            raise Unreadable
        state_absent(discourse, subjects, Said())
    elif before.holds("objects") or not before.holds("predicate"):
        raise Unreadable  # they may stand for its subject, or for its object
    elif all(core.has("THE") for core in cores):
        denial = phrase_of("predicate", phrase_of("echo", *phrase.all("NOT")))
        read_clause(discourse, statement(subjects, denial))
    elif before.holds("nominal"):
        denial = being(*phrase.all("NOT"), subjects._replace(kind="nominal"))
        read_clause(discourse, phrase_of("continuation", denial))
    else:
        raise Unreadable
