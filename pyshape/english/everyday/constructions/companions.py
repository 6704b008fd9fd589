"""Things that come with another: "with a circle above it"."""

from pyshape import logic
from pyshape.english.everyday.amounts import ALL, Unreadable
from pyshape.english.everyday.constructions.degrees import related_as
from pyshape.english.everyday.determiners import amount_in, core_of, denies
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.existentials import state_present
from pyshape.english.everyday.grammar import modifier, verb
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.lattice import UNREAD
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of
from pyshape.english.everyday.references import such_that
from pyshape.english.everyday.rephrasing import phrase_of, pronoun, related
from pyshape.english.nouns import word_class

_EACH = ("each", "each one", "each of them")


@modifier("""
    companion: (WITH | "having") (subjects | both_placed)
    both_placed: unplaced_thing AND placed_thing -> subjects
    unplaced_thing: named -> phrase
    placed_thing: named by_it -> phrase
    by_it: to_it -> outer
    to_it: _degree* RELATION it_object -> relation
    it_object: pronoun_object -> objects
    pronoun_object: PRONOUN -> object
""")
def companion(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Other things that are there too, and may be placed by this one.

    > A square with a circle above it.
    there is a square
    there is a circle that is above a square
    > Every square with a circle above it is red.
    all squares x such that (there is a circle that is above x) are red
    """
    if host and discourse.is_container(host):
        raise discourse.misparse(phrase)  # what a box has is in it
    if not (subjects := phrase.first("subjects")):
        return read_modifiers(discourse, phrase.all("relation", "variety"), host)
    if host and (said := _by_boxes(discourse, phrase, host)):
        return said
    objects = (part for part in subjects.walk() if part.kind == "object")
    each = next((o for o in objects if discourse.quote(o).lower() in _EACH), None)
    if each and host and host.is_plural:  # "with a triangle above each"
        of_one = phrase.replaced(each, pronoun("it", each)._replace(kind="object"))
        return each_with(discourse, phrase_of("each_with", of_one._replace(kind="companion")), host)
    is_picture = discourse.vocabulary.background or discourse.vocabulary.is_open
    if not (subjects.holds("PRONOUN", "POSSESSIVE") or is_picture):
        raise Unreadable  # only in a picture can "with" say no more than that both are there
    is_exact = host and not host.amount.is_upward
    is_placed = host and any(word_class(p, discourse.vocabulary) == "place" for p in host.parts)
    earlier = (part for piece in discourse.pieces for part in piece.walk())
    is_placed = is_placed or any(p.kind == "place" and p.end == phrase.start for p in earlier)
    if subjects.holds("EACH_CORNER") and not (is_placed or subjects.holds("frame")):
        raise Unreadable  # they may be the thing's own corners
    subjects = _placed_by_host(discourse, subjects, "they" if host and host.is_plural else "it")
    is_vague = subjects.holds(*UNREAD) or not subjects.holds("PRONOUN", "POSSESSIVE")
    if phrase.kind == "possession" and is_exact and is_vague:
        raise Unreadable  # it decides which things are counted
    said = _companions(discourse, subjects, host, is_denied=phrase.kind == "without")
    said.parts += map(discourse.unknown, phrase.all("AMID"))
    return said


@modifier("""
    without: "without" subjects
""")
def without(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Such things are not there.

    > A square without a circle above it.
    there is a square x such that it is not the case that there is a circle that is above x
    """
    return companion(discourse, phrase, host)


@modifier("""
    among.-30: AMID subjects
""")
def among(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The others are there, but how they lie is not read.

    > A square amid circles.
    there is a square that is "amid"
    there is a circle
    ? amid
    """
    return companion(discourse, phrase, host)


@verb("""
    possession: HAVE (bare_variety | relation | subjects)
""")
def possession(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The square has a circle to its left.
    there is the square
    there is a circle that is to the left of the square
    """
    return companion(discourse, phrase, host)


def _by_boxes(discourse: Discourse, phrase: Phrase, host: Thing) -> Said | None:
    """In a photograph a thing can have another, though "two cats with one dog" only counts."""
    (subjects,) = phrase.all("subjects")
    if "having" not in discourse.vocabulary.looks or subjects.holds("PRONOUN", "POSSESSIVE"):
        return None
    name, members = "having" if phrase.kind == "possession" else "with", subjects.all("phrase")
    amounts = [amount_in(core_of(each)) for each in members]
    if phrase.kind == "among" or (
        phrase.kind == "companion" and amounts[0].bounds and amounts[0].number
    ):
        return None
    is_denied = phrase.kind == "without"
    if subjects.has("OR") and not is_denied:
        raise Unreadable
    with discourse.describing(is_denied):
        objects = (phrase_of("objects", each._replace(kind="object")) for each in members)
        said = [related_as(discourse, name, each, host) for each in objects]
    return Said([logic.Not(all_of(each.parts)) for each in said]) if is_denied else Said.of(*said)


def _companions(
    discourse: Discourse, subjects: Phrase, host: Thing | None, is_denied: bool
) -> Said:
    """Such as "with a circle above it". Under a quantifier, "it" has to be a name."""
    told = list[Thing]()

    def accompany(thing: Thing) -> None:
        if told:  # the first of several subjects brought them in
            return
        told.append(thing)
        subjects_before, discourse.last_objects = discourse.subjects, []
        discourse.mains.append(subjects_before if thing in subjects_before else [thing])
        is_vague = discourse.names_in_use == 0
        try:
            state_present(discourse, subjects, Said(is_vague=is_vague), Setting(), is_main=False)
        finally:
            discourse.mains.pop()
            discourse.subjects = subjects_before

    points_back = subjects.holds("PRONOUN", "POSSESSIVE")
    is_aside = host and host.is_plural and host.amount.is_upward and not points_back
    is_bounded = denies(subjects) or subjects.holds("ONLY", "COMPARATOR")
    is_bounded |= bool(host and not host.amount.is_upward and not host.amount.is_bare)
    if (discourse.is_asserting or is_aside) and not is_denied and not (is_bounded and points_back):
        return Said(afterwards=[accompany])
    said = such_that(discourse, lambda name: accompany(Thing(subjects, definite=name)))
    return Said([logic.SuchThat(said.name, logic.Negation(said.body)) if is_denied else said])


def _placed_by_host(discourse: Discourse, subjects: Phrase, host: str) -> Phrase:
    """Here "on top" is on top of it. In "with A and B above it", both are above."""
    for outer in (each for phrase in subjects.all("phrase") for each in phrase.all("outer")):
        if discourse.quote(outer).lower() == "on top" and not discourse.is_in_box:
            on_it = related("above|covering", pronoun(host, outer))
            subjects = subjects.replaced(outer, phrase_of("outer", on_it))
    *before, last = subjects.all("phrase")
    shared = [each for each in last.all("outer") if each.holds("PRONOUN", "POSSESSIVE")]
    for phrase in before if not any(each.has("outer") for each in before) else ():
        subjects = subjects.replaced(phrase, phrase._replace(parts=(*phrase.parts, *shared)))
    return subjects


@modifier("""
    each_with.-2: COMMA? "each" "one"? companion
""")
def each_with(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Each of several things has companions of its own.

    > Three squares, each with a triangle on top.
    there are exactly three squares
    for every square x, there is a triangle that is above x or covers x
    """
    if host is None or not host.is_plural:
        raise Unreadable
    with discourse.describing():
        said = companion(discourse, phrase.all("companion")[0], Thing(phrase))

    def of_all(thing: Thing) -> None:
        kind = discourse.noun(discourse.words(thing))
        discourse.state_all(ALL.statements(kind, all_of(said.parts)), phrase)

    return Said(afterwards=[of_all])
