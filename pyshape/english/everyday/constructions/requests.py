"""Requests whose verb says how the things are to lie: "stack three squares"."""

from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.constructions.degrees import is_several
from pyshape.english.everyday.discourse import Discourse
from pyshape.english.everyday.grammar import segment
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.rephrasing import being, phrase_of, statement, word
from pyshape.english.nouns import Noun


@segment("""
    _arranging_request: arranging | lining_up | spacing | alternating_them | alternating_so_many
        | hiding | surround_with | making | covering_with
    arranging: ARRANGING subjects _one_on_another?
    _one_on_another: "on top of each other" | "on top of one another"
    %declare ARRANGING
""")
def arranging(discourse: Discourse, phrase: Phrase) -> None:
    """The things are there, and lie so. Of one thing, the words after it must say how.

    > Stack three squares.
    there are at least three squares
    at least three squares form a stack
    > Stack a triangle on a square.
    there is a triangle that rests on a square
    """
    verb, (subjects,) = phrase.parts[0], phrase.all("subjects")
    if phrase.end > subjects.end and verb.meaning != "stack":
        raise discourse.misparse(phrase)
    if subjects.holds("EACH_OTHER"):
        raise discourse.misparse(subjects)
    if is_several(subjects) or subjects.all("phrase")[1:]:
        subjects = _modified(subjects, phrase_of("arranged", verb._replace(kind="ARRANGED")))
    elif verb.meaning == "stack" and any(map(_is_on, subjects.walk())):
        subjects = _resting(subjects)
    else:
        raise Unreadable
    read_clause(discourse, phrase_of("fragment", subjects))


@segment("""
    lining_up.20: (ARRANGING | "arrange" | "lay out") subjects ALONG
    %declare ALONG
""")
def lining_up(discourse: Discourse, phrase: Phrase) -> None:
    """The adverb gives the direction of the line, and not that of each thing.

    > Line up four stars vertically.
    there are at least four stars
    at least four stars form a column
    """
    (subjects,), (along,) = phrase.all("subjects"), phrase.all("ALONG")
    if not is_several(subjects) or phrase.meanings("ARRANGING") not in ([], ["lined_up"]):
        raise discourse.misparse(phrase)
    line = phrase_of("arranged", along._replace(kind="ARRANGED"))
    discourse.redundant += phrase.all("ARRANGING")
    read_clause(discourse, phrase_of("fragment", _modified(subjects, line)))


@segment("""
    spacing: _space "out"? subjects "out"? spaced_evenly (place | filler | in_a_row | arranged)*
    _space: "space" | "spread" | "distribute"
    spaced_evenly: "evenly" | "equally"
""")
def spacing(discourse: Discourse, phrase: Phrase) -> None:
    """The same where an adverb completes the verb.

    > Space four circles evenly along the top.
    there are at least four circles at the top
    at least four circles at the top lie evenly spaced
    """
    evenly = word("ARRANGED", phrase.all("spaced_evenly")[0], "evenly_spaced")
    subjects = _modified(
        phrase.all("subjects")[0], *phrase.all("place", "filler", "in_a_row", "arranged")
    )
    read_clause(
        discourse, phrase_of("fragment", _modified(subjects, phrase_of("arranged", evenly)))
    )


@segment("""
    alternating_them: ALTERNATE subjects
""")
def alternating_them(discourse: Discourse, phrase: Phrase) -> None:
    """The same for things that take turns.

    > Alternate three circles and three squares in a row.
    there are exactly three circles
    there are at least three squares
    at least three squares form a row or on another reading (the shapes that are circles or squares
        form a row or on another reading at least six shapes that are circles or squares form a row)
    the shapes that are circles or squares alternate in shape or on another reading at least six
        shapes that are circles or squares alternate in shape
    """
    verb, subjects = phrase.parts
    in_turns = phrase_of("alternating", verb._replace(kind="ALTERNATING"))
    read_clause(discourse, phrase_of("fragment", _modified(subjects, in_turns)))


@segment("""
    alternating_so_many: two_in_turn "in" A _figure_noun "of" NUMBER
        | A? _figure_noun "of" NUMBER? kinds_in_turn _figure_end?
    two_in_turn: ALTERNATE "between"? _two -> alternating
    kinds_in_turn: ALTERNATING kind_in_turn AND kind_in_turn -> alternating
""")
def alternating_so_many(discourse: Discourse, phrase: Phrase) -> None:
    """The number is that of both kinds together.

    > Alternate hearts and stars in a row of six.
    there are at least six shapes that are hearts or stars
    at least six shapes that are hearts or stars alternate in shape
    at least six shapes that are hearts or stars form a row
    > A ring of eight alternating red stars and blue circles.
    there are at least eight shapes that are red stars or blue circles
    at least eight shapes that are red stars or blue circles alternate in color
    at least eight shapes that are red stars or blue circles form a ring
    """
    (in_turns,) = phrase.all("alternating")
    figure = (part for part in phrase.parts if part.kind not in ("alternating", "NUMBER"))
    heads = phrase_of("heads", word("THING", in_turns, Noun(is_plural=True)))
    noun = phrase_of("noun", *(phrase_of("amount", n) for n in phrase.all("NUMBER")), heads)
    members = _modified(phrase_of("subjects", phrase_of("phrase", noun)), in_turns)
    read_clause(discourse, phrase_of("figure_alone", *figure, members))


@segment("""
    hiding: "hide" member (WHOLLY | PARTLY)? behind_it objects
    behind_it: "behind" | "under"
""")
def hiding(discourse: Discourse, phrase: Phrase) -> None:
    """To hide a thing is to hide all of it, unless a degree is given.

    > Hide a circle behind a square.
    a circle is completely hidden by a square
    """
    (hidden,), (behind,) = phrase.all("phrase"), phrase.all("behind_it")
    degree = phrase.first("PARTLY", "WHOLLY") or word("WHOLLY", behind)
    discourse.redundant += phrase.all("WHOLLY")
    how = phrase_of("in_degree", degree, word("RELATION", behind, "behind"), phrase.parts[-1])
    read_clause(discourse, statement(hidden, being(how)))


@segment("""
    making.-12: MAKING joined (made_so | FLOAT? predicate) | TURNING joined turned_so
    made_so: FLOAT? (quality | nominal | _after) _further* -> predicate
    turned_so: (quality | heading | "to" heads_for) _further* -> predicate
    %declare MAKING TURNING
""")
def making(discourse: Discourse, phrase: Phrase) -> None:
    """The verb's object is the subject of what follows it.

    > Let a circle overlap a square.
    a circle overlaps a square
    """
    (subjects,), (said,) = phrase.all("subjects"), phrase.all("predicate")
    if not said.has("copula", "LIGHT", "active", "reciprocal", "arrange", "heads_for"):
        said = being(*said.parts)
    read_clause(discourse, statement(subjects, said))


@segment("""
    covering_with: (WHOLLY | PARTLY)? COVERING member (WHOLLY | PARTLY)? "up"? WITH objects
    %declare COVERING
""")
def covering_with(discourse: Discourse, phrase: Phrase) -> None:
    """What a thing is covered with is in front of it, and what it is topped with rests on it.

    > Partly cover a circle with a square.
    a circle is partly hidden by a square
    > Top a square with a triangle.
    for a square u, a triangle rests on u
    """
    (covered,), (verb,) = phrase.all("phrase"), phrase.all("COVERING")
    how = phrase_of("relation", verb._replace(kind="RELATION"), phrase.parts[-1])
    if degrees := phrase.all("PARTLY", "WHOLLY"):
        how = phrase_of("in_degree", *degrees, *how.parts)
    read_clause(discourse, statement(covered, being(how)))


def _is_on(part: Phrase) -> bool:
    return part.kind == "RELATION" and {*part.meaning.split("|")} == {"above", "covering"}


def _resting(phrase: Phrase) -> Phrase:
    """What is stacked on a thing rests on it."""
    if _is_on(phrase):
        return phrase._replace(meaning="resting_on")
    return phrase._replace(parts=tuple(map(_resting, phrase.parts)))


def _modified(subjects: Phrase, *modifiers: Phrase) -> Phrase:
    """As if the modifiers followed the last of the subjects."""
    last = subjects.all("phrase")[-1]
    outers = (phrase_of("outer", each) for each in modifiers)
    return subjects.replaced(last, last._replace(parts=(*last.parts, *outers)))
