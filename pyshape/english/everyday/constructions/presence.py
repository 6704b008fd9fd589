"""Clauses that say what is there: "there are" and "the image shows"."""

from functools import partial

from pyshape.english.everyday.amounts import ALL, EACH, Unreadable
from pyshape.english.everyday.clauses import any_one, read_front
from pyshape.english.everyday.constructions.comparisons import state_comparison
from pyshape.english.everyday.constructions.scenery import state_scenery
from pyshape.english.everyday.definites import figures_formed
from pyshape.english.everyday.determiners import amount_in, core_of
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.exceptions import with_exception
from pyshape.english.everyday.existentials import (
    all_except,
    offers_choice,
    state_absent,
    state_present,
)
from pyshape.english.everyday.grammar import SHOWN, clause
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.noun_phrases import read_phrase
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of, any_of
from pyshape.english.nouns import conjuncts
from pyshape.logic import ANYTHING


@clause("""
    presence: front? _presenter _shown
        | front _adverb* (BE | LIGHT | BE? SHOW | HAVE) (LIGHT | LYING)? _shown
        | exception COMMA? _presenter (subjects | varieties)
    _presenter: "there" _adverb* (BE | LIGHT | DO) (NOT | LIGHT | LYING | BE | _adverb)*
        | (frame | VIEWER | "it") (_adverb | DO | NOT)* (SHOW | HAVE | BE) (NOT | SHOW | _adverb)*
        | THE THING LYING? ("include" | "includes" | "consist of" | "comprise")
        | "look at" | "consider" | "find" | "locate" | _request
    _shown: _wrapper* (subjects | _shown_instead | varieties) (COMMA? exception)?
    _wrapper: frame _scenery* ("of" | WITH | THAT? SHOW | COLON)
    varieties: ONLY? bare_variety (_listed bare_variety)*
""")
def presence(discourse: Discourse, clause: Phrase) -> None:
    """Things are there, or are not.

    > We can see two crosses and a triangle.
    there are exactly two crosses
    there is a triangle
    > Near the top is a red square.
    a red square is at the top
    > There isn't any circle.
    there are no circles
    """
    with_exception(discourse, clause, _presence)


def _presence(discourse: Discourse, clause: Phrase) -> None:
    said, whole = read_front(discourse, clause)
    state_scenery(discourse, clause)
    is_denied, kind = clause.has("NOT"), whole.kind if whole else []
    heading = discourse.features(
        v for front in clause.all("front") for v in front.meanings("VALUE")
    )
    setting = Setting(said=heading, is_loose=clause.kind == "fragment", whole=whole)
    said.is_vague |= discourse.pause.has("INCLUDING")
    is_main = not discourse.pause.has("WITH")
    if _is_line_of_grid(discourse, clause) or any(map(_is_not_just_one, clause.all("subjects"))):
        raise Unreadable
    discourse.unread += _steps_onward(discourse, clause)
    if compared := clause.first(*SHOWN):
        verb = all_of([*said.parts, *kind])
        state_comparison(discourse, compared, SHOWN[compared.kind], verb, is_denied)
    elif varieties := clause.first("varieties"):
        if is_denied:
            raise Unreadable
        everything = Thing(clause, EACH, said.parts, kind, is_plural=True, is_stated=True)
        for each in varieties.all("variety"):
            discourse.tell(everything, read_modifiers(discourse, [each], None), each)
    elif clause.has("exception"):
        _with_exception(discourse, clause, said, setting, is_denied)
    elif is_denied or (subjects := clause.all("subjects")[0]).has("NEITHER"):
        said.parts += kind
        state_absent(discourse, clause.all("subjects")[0], said)
    elif _is_of_region(clause, subjects):
        everything = Thing(clause, EACH, said.parts, is_plural=True, is_stated=True)
        values = read_modifiers(discourse, core_of(subjects.parts[0]).parts, everything)
        discourse.tell(everything, values, clause)
    elif offers_choice(subjects):
        present = partial(state_present, discourse, said=said, setting=Setting(), is_main=False)
        discourse.state(any_one(discourse, subjects, present), clause)
    else:
        things = state_present(discourse, subjects, said, setting, is_main)
        if "all" in clause.meanings("SHOW") and clause.end >= discourse.pieces[-1].end:
            _nothing_else(discourse, things, said, clause)


def _steps_onward(discourse: Discourse, clause: Phrase) -> list[Phrase]:
    """The "then" of "under it is a square, then a heart", which may place the heart."""
    fronts = [front for piece in discourse.pieces[:1] for front in piece.all("front")]
    if not any(front.has("relation", "sideways", "direction") for front in fronts):
        return []
    return [front for front in clause.all("front") if discourse.quote(front).lower() == "then"]


def _is_not_just_one(subjects: Phrase) -> bool:
    """Such as "not just one circle but two", whose number is not meant."""
    if not subjects.has("NOT_ONLY"):
        return False
    amount = amount_in(core_of(subjects.all("phrase")[0]))
    return amount.is_bare and amount.number == 1


def _is_line_of_grid(discourse: Discourse, clause: Phrase) -> bool:
    """A grid's top row need not be at the top of the picture."""
    regions = {
        part.meaning for f in clause.all("front") for part in f.walk() if part.kind == "REGION"
    }
    figures = figures_formed(discourse.things)
    return bool(regions & {"row", "column"} and figures & {"grid", "checkerboard"})


def _is_of_region(clause: Phrase, subjects: Phrase) -> bool:
    """ "The top row is red" is about all that is there."""
    is_subject = any(front.has("bare_region") and front.has("THE") for front in clause.all("front"))
    words = [part.kind for phrase in subjects.parts for core in phrase.parts for part in core.parts]
    return is_subject and clause.has("BE") and words == ["adjectives"]


def _nothing_else(discourse: Discourse, things: list[Thing], said: Said, clause: Phrase) -> None:
    """What "consists of" adds, if the list surely ends here."""
    kinds = [discourse.verb(discourse.words(thing)) for thing in things]
    if ANYTHING not in kinds and not discourse.unread and not clause.holds("companion"):
        discourse.state_all(ALL.statements(discourse.noun(said.parts), any_of(kinds)), clause)


def _with_exception(
    discourse: Discourse, clause: Phrase, said: Said, setting: Setting, is_denied: bool
) -> None:
    """Such as "all circles, except for one square" and "no circles but the red one"."""
    subjects, exception = clause.all("subjects")[0], clause.all("exception")[0]
    *before, last = subjects.all("phrase")
    others, amount = exception.all("subjects")[0], amount_in(core_of(last))
    is_contrast = not exception.has("EXCEPT") and any(
        amount_in(core_of(each)).is_none for each in others.all("phrase")
    )
    if amount.is_none and not exception.has("EXCEPT"):  # "no cups, but a plate"
        is_contrast |= _are_of_two_kinds(discourse, last, others.all("phrase")[0])
    if (
        is_denied
        or is_contrast
        or not (amount.is_share or amount.is_none or exception.has("EXCEPT"))
        or amount.number > 1
    ):
        if is_denied or exception.has("EXCEPT"):
            raise Unreadable
        state_present(discourse, subjects, said, setting)  # "circles but no squares"
        state_present(discourse, others, said, setting)
        return
    if before and exception.end <= subjects.start:
        raise Unreadable  # "besides the star, there are four shapes, all small"
    if before:
        state_present(discourse, subjects._replace(parts=tuple(before)), said, setting)
    with discourse.describing():
        (thing, *more), _ = read_phrase(discourse, last, setting._replace(is_loose=True))
    if more or said.parts:
        raise Unreadable
    verb, thing.parts = Said(thing.parts), []
    all_except(discourse, thing, verb, clause)


def _are_of_two_kinds(discourse: Discourse, *phrases: Phrase) -> bool:
    heads = (each for phrase in phrases for each in core_of(phrase).all("heads"))
    nouns = (
        part for each in heads for noun in each.meanings("NOUN") for part in conjuncts(noun.head)
    )
    return discourse.has_rivals(nouns)
