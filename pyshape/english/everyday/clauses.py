"""A sentence, clause by clause, and what several kinds of clause share."""

from collections.abc import Callable, Sequence
from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.determiners import amount_in, core_of, denies, excludes_others
from pyshape.english.everyday.discourse import NO_PAUSE, Discourse, Said, Thing
from pyshape.english.everyday.existentials import begin_list
from pyshape.english.everyday.grammar import CLAUSES
from pyshape.english.everyday.modifiers import names_unread_thing, read_modifiers
from pyshape.english.everyday.noun_phrases import kind_named
from pyshape.english.everyday.partitives import Whole
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import MIDDLE_LINES, any_of
from pyshape.logic import Sentence

_WITHOUT_SUBJECTS = ("continuation", "field", "aside", "rest", "scenery", "lead_in")


def read_sentence(
    discourse: Discourse, sentence: Phrase, stands_apart: bool, continues_list: bool
) -> None:
    """A clause that cannot be read costs only itself."""
    discourse.has_denial = denies(sentence) or sentence.holds("CONDITION")
    discourse.pieces = [part for part in sentence.parts if part.parts and part.kind != "pause"]
    listed = discourse.listed = discourse.listed if continues_list else []
    has_subject = any(piece.kind not in _WITHOUT_SUBJECTS for piece in discourse.pieces)
    if (stands_apart or has_subject) and sentence.parts[0].kind != "field":
        discourse.subjects = []
    pause, main_subjects = sentence._replace(parts=()), list[Thing]()
    follows_unread = has_read = False
    for part in _with_settings(sentence.parts, discourse.is_in_box):
        if part.kind == "pause":
            pause = part
            if pause.has("COLON", "INCLUDING", "OF_WHICH"):
                begin_list(discourse, discourse.subjects if pause.has("COLON") else [])
                discourse.listed = []  # what follows tells the same things again
                listed = listed or discourse.listed
            continue
        if not part.parts:  # "and", "also"
            continue
        clause = part.parts[0] if part.kind == "run_on" else part
        if clause.kind == "continuation" and clause.has("predicate") and not clause.has("THAT"):
            discourse.subjects = main_subjects or discourse.subjects
        # It may go on with the unread words: "it does away with a square and a circle". Those
        # that open a sentence may govern all of it: "allegedly, the square is blue".
        goes_on = part.kind == "run_on" or not _has_verb(clause) or not has_read
        if follows_unread and goes_on:
            discourse.unread.append(Phrase("JUNK", discourse.unread[-1].start, clause.end))
            continue
        unread = len(discourse.unread)
        if not _attempt(discourse, clause, pause):
            follows_unread = not main_subjects or _has_verb(clause)
            if (follows_unread or names_unread_thing(clause)) and not stands_apart:
                discourse.lose_track()
            continue
        follows_unread, has_read = False, True
        if any(map(names_unread_thing, discourse.unread[unread:])):
            discourse.lose_track()
        is_anew = clause.kind == "fragment" and pause.has("AND", "BUT")
        if clause.kind == "predication" or is_anew or not main_subjects:
            main_subjects = discourse.subjects
    discourse.listed = listed
    begin_list(discourse, [])


def _attempt(discourse: Discourse, clause: Phrase, pause: Phrase) -> bool:
    """Whether the clause was read."""
    try:
        with discourse.undone_if_unreadable():
            read_clause(discourse, clause, pause)
    except Unreadable:
        discourse.subjects = []
        discourse.unread.append(clause)
        return False
    return True


def read_clause(discourse: Discourse, clause: Phrase, pause: Phrase = NO_PAUSE) -> None:
    if clause.kind not in CLAUSES:
        raise Unreadable
    if clause.kind not in ("continuation", "field"):
        discourse.last_objects = []
    discourse.pause, discourse.is_verbless = pause, clause.kind == "fragment"
    CLAUSES[clause.kind](discourse, clause)


def read_front(discourse: Discourse, clause: Phrase) -> tuple[Said, Whole | None]:
    """What the words before the subject say, and the things that "among them" names."""
    whole = None
    parts = [part for front in clause.all("front") for part in front.parts]
    for within in (part for part in parts if part.kind == "within"):
        if any(part.start == within.end and part.kind in ("place", "relation") for part in parts):
            raise discourse.misparse(within)  # "of the two on the right" is one phrase
        kind = discourse.compared = kind_named(discourse, within)
        known = discourse.wholes.of_kind(kind)
        whole = known or discourse.wholes.open(
            Whole(kind, discourse.features(kind)), discourse.wholes.everything
        )
    for between in (part for part in parts if part.kind == "double"):
        compares = any(each.holds("COMPARATIVE", "SUPERLATIVE") for each in clause.all("predicate"))
        if compares or (clause.kind == "predication" and not between.has("DOUBLE_JOINT")):
            raise discourse.misparse(between)  # "between the two, the square is bigger"
    for front in (each for each in clause.all("front") if each.has("VALUE")):
        before = discourse.word_before(front)
        is_pronoun = any(
            core_of(each.parts[0]).kind == "PRONOUN" for each in clause.all("subjects")
        )
        if front.start and (before in ("or", "nor") or is_pronoun):
            raise discourse.misparse(front)  # "neither red nor yellow: it is blue"
    for order in (part for part in parts if part.kind == "counted_from"):
        discourse.order = order
    others = (part for part in parts if part.kind not in ("within", "counted_from"))
    said = read_modifiers(discourse, others, None)
    discourse.last_objects = []
    if [discourse.quote(part).lower() for part in parts] == ["middle", ":"]:  # a row, or a column
        said.parts = [any_of(map(logic.Property, MIDDLE_LINES.values()))]
    if said.afterwards or said.selector:
        raise Unreadable
    return said, whole


def any_one(discourse: Discourse, subjects: Phrase, read: Callable[[Phrase], object]) -> Sentence:
    options = []
    for phrase in subjects.all("phrase"):
        if excludes_others(core_of(phrase)):
            raise Unreadable
        discourse.listed = []
        options.append(discourse.closed(partial(read, subjects._replace(parts=(phrase,)))))
    return logic.Connective("or", tuple(options))


def _has_verb(clause: Phrase) -> bool:
    """And a subject, both of its own."""
    if clause.kind == "predication":
        verb = clause.all("predicate")[0]
        return not verb.has("quality", "nominal") or verb.has("copula")
    return clause.kind not in ("fragment", "continuation", "field", "aside", "rest")


def _with_settings(parts: Sequence[Phrase], is_in_box: bool) -> list[Phrase]:
    """A clause that is set in some boxes takes in those after it that name no others."""
    grouped: list[Phrase] = []
    for part in parts:
        is_free = not part.holds("BOX", "TOWER", "aside", "rest")
        if grouped and grouped[-1].kind == "set_in_boxes" and is_free:
            last = grouped[-1]
            grouped[-1] = last._replace(end=part.end, parts=(*last.parts, part))
        elif not is_free and (housed := setting_of(part, is_in_box)):
            grouped.append(Phrase("set_in_boxes", part.start, part.end, (part,), housed))
        else:
            grouped.append(part)
    return grouped


def setting_of(clause: Phrase, is_in_box: bool) -> Phrase | None:
    """The boxes that the whole clause is about, as in "the top of a tower is red".

    In "two circles touch the wall of a box" and "no circle is in a box", each thing has its own.
    """
    subjects = clause.first("subjects")
    if is_in_box or clause.kind not in ("predication", "presence", "fragment"):
        return None
    if subjects and any(core_of(each).holds("BOX", "TOWER") for each in subjects.all("phrase")):
        return None
    for housed in (part for part in clause.walk() if part.kind == "housed"):
        amount = amount_in(core_of(housed.parts[-1]))
        if not housed.has("phrase") or amount.is_share:
            return housed
        before = [part for part in clause.walk() if part.end == housed.start]
        is_of_place = any(p.kind in ("role", "place", "border", "centre") for p in before)
        amounts = [amount_in(core_of(each)) for each in subjects.all("phrase")] if subjects else []
        is_open = not any(amount.is_none or amount.is_share for amount in amounts)
        if amount.bounds or (is_open and not is_of_place):
            return housed
    return None
