"""Several subjects or places that are paired off, or set against each other."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.determiners import amount_in, core_of, sharing_article, singly
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.existentials import begin_list
from pyshape.english.everyday.grammar import clause, modifier
from pyshape.english.everyday.modifiers import each_occurs
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of, named_place
from pyshape.english.everyday.rephrasing import being, phrase_of, statement

_PLACES = ("place", "bare_region")


@clause("""
    respectively: _numbers_of? joined (copula | MAKE_UP) _paired
    _numbers_of: THE ("numbers" | "counts" | FEATURE) "of"
    _paired: _respectively _partners | _partners _respectively
    _respectively: COMMA? ("respectively" | "in that order") COMMA?
    _partners: partner (_listed partner)+ | RELATION AND RELATION objects
    partner: quality | _modifier | THE? bare_region | one_nominal | amount
    one_nominal: member -> nominal
""")
def respectively(discourse: Discourse, phrase: Phrase) -> None:
    """The first subject goes with the first predicate, and so on.

    > The square and circle are red and blue, respectively.
    the square is red
    the circle is blue
    > The numbers of squares and circles are three and four, respectively.
    there are exactly three squares
    there are exactly four circles
    """
    listed = sharing_article(phrase.all("subjects")[0].all("phrase"))
    subjects = [one for each in listed for one in singly(each)]
    partners = [each.parts[-1] for each in phrase.all("partner")] or [
        phrase_of("relation", name, *phrase.all("objects")) for name in phrase.all("RELATION")
    ]
    if len(subjects) != len(partners) or phrase.holds("OR", "NOT"):
        raise discourse.misparse(phrase)
    for subject, partner in zip(subjects, partners, strict=True):
        if partner.kind == "amount":
            read_clause(discourse, phrase_of("number_is", subject, partner))
        else:
            read_clause(discourse, statement(subject, being(partner)))


@clause("""
    likened: joined COMMA _like COMMA predicate | _like COMMA joined predicate
    _like: ("just"? "like" | unlike) member
    unlike: "unlike"
""")
def likened(discourse: Discourse, phrase: Phrase) -> None:
    """What is said of the subject is said of another thing too, or denied of it.

    > Unlike the circle, the cross is red.
    it is not the case that the circle is red
    the cross is red
    """
    (subjects,), (other,), (said,) = map(phrase.all, ("subjects", "phrase", "predicate"))
    if not other.holds("THE"):
        raise discourse.misparse(phrase)  # a likeness
    stated = partial(read_clause, discourse, statement(other, said))
    if not phrase.has("unlike"):
        stated()
    elif any(word.meaning.is_plural for word in other.walk() if word.kind in ("NOUN", "THING")):
        raise Unreadable
    else:
        discourse.state(logic.Negation(discourse.closed(stated)), other)
    read_clause(discourse, statement(subjects, said))


@clause("""
    shared_copula: front? with_the copula (quality | with_article | place | relation) gap+
    gap.-18: _listed with_the (superlative_alone | with_article)
    with_the: (the_noun outer* | the_one | the_nth from_end) -> phrase
    the_nth: THE ORDINAL ONE? -> headless
    from_end: from_side -> outer
    the_noun: THE ORDINAL? adjectives? heads -> noun
    the_one: THE (unplaced | adjectives ONE) -> headless
    superlative_alone: THE SUPERLATIVE -> quality
    with_article: (with_a | with_the) -> nominal
    with_a: a_thing outer* -> phrase
    a_thing: A adjectives? heads -> noun
""")
def shared_copula(discourse: Discourse, phrase: Phrase) -> None:
    """A later clause leaves out the "is" of the first.

    > The star is the smallest and the square the largest.
    the star is the smallest shape
    the square is the biggest shape
    > The red shape is a star and the blue one a square.
    the red shape is a star
    the blue shape is a square
    """
    front = phrase.all("front")
    subject, _, completion, *gaps = phrase.parts[len(front) :]
    for thing, said in [(subject, completion), *(gap.parts[-2:] for gap in gaps)]:
        read_clause(discourse, statement(thing, being(said), *front))


@modifier("""
    places.-2: _degree* AT "both"? THE? region (_listed THE? region)+ _of_frame?
    bare_places.-5: region (_listed region)+ -> places
""")
def places(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Several things are in several places between them.

    > Crosses sit in the top left and top right corners.
    a cross is in the top left corner or in the top right corner
    there is a cross in the top left corner
    there is a cross in the top right corner
    """
    regions = phrase.all("region")
    noun = tuple(regions[-1].all("REGION"))
    named = (
        each if each.has("REGION") else each._replace(parts=each.parts + noun) for each in regions
    )
    options = [named_place(each, "near" in phrase.meanings("AT")) for each in named]
    if phrase.has("OR") or not host or host.amount.is_none:
        return Said([any_of(options)])
    if not host.is_plural or discourse.is_in_box:
        raise Unreadable
    return Said([any_of(options)], afterwards=[partial(each_occurs, discourse, options)])


@clause("""
    apposed.-3: alone COMMA apposition COMMA predicate
    apposition: subjects
""")
def apposed(discourse: Discourse, phrase: Phrase) -> None:
    """Between commas, what one thing is, or what several are.

    > The biggest shape, a square, is red.
    the biggest shape is red
    the biggest shape is a square
    > Two crosses, one blue and one red, sit near the middle.
    exactly two crosses are near the center
    there is at least one blue cross near the center
    there is at least one red cross near the center
    """
    subject, told, said = (phrase.all(kind)[0] for kind in ("subjects", "apposition", "predicate"))
    told = told.parts[0]
    is_several = len(told.all("phrase")) > 1 or amount_in(core_of(told.parts[0])).bounds
    if not (is_several or subject.holds("THE")) or told.holds("OR", "PROPER"):
        raise discourse.misparse(phrase)
    read_clause(discourse, statement(subject, said))
    if not is_several:
        read_clause(discourse, phrase_of("continuation", being(told._replace(kind="nominal"))))
        return
    things = discourse.subjects
    number = sum(amount_in(core_of(each)).number for each in told.all("phrase"))
    if not things[-1].is_plural or number > (things[-1].amount.total or things[-1].amount.number):
        raise discourse.misparse(phrase)  # a list of subjects
    begin_list(discourse, things)
    read_clause(discourse, phrase_of("fragment", told))
    discourse.subjects = things
