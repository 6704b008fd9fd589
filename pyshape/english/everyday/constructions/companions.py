"""Things that come with another: "with a circle above it"."""

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.determiners import denies
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.existentials import state_present
from pyshape.english.everyday.grammar import modifier, verb
from pyshape.english.everyday.lattice import UNREAD
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.noun_phrases import Setting
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.references import such_that


@modifier("""
    companion: (WITH | "having") subjects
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
    if not (phrase.holds("PRONOUN", "POSSESSIVE") or discourse.vocabulary.background):
        raise Unreadable  # only in a picture can "with" say no more than that both are there
    is_exact = host and not host.amount.is_upward
    is_vague = subjects.holds(*UNREAD) or not phrase.holds("PRONOUN", "POSSESSIVE")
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
