"""What a phrase leaves to earlier text: the noun of "two red ones", or the whole of "half"."""

from typing import NamedTuple

from pyshape import logic
from pyshape.english.everyday.amounts import ALL, EACH, Unreadable
from pyshape.english.everyday.determiners import amount_in, amounts_in, ranks
from pyshape.english.everyday.discourse import Discourse, Thing, bounded
from pyshape.english.everyday.partitives import Features, Whole, features_in
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.nouns import (
    is_head,
)
from pyshape.logic import ANYTHING, Predicate


class Setting(NamedTuple):
    """What is known of a phrase from where it stands."""

    host: Thing | None = None  # what it is the object or the complement of
    head: Predicate | None = None  # a noun to borrow
    said: Features = frozenset()  # those that its verb is going to give
    is_loose: bool = False  # whether it has no verb
    is_plural: bool = False  # by its verb
    whole: Whole | None = None  # what it is certainly a part of


def put_within(discourse: Discourse, thing: Thing, whole: Whole) -> None:
    thing.whole, thing.domain = whole, list(whole.kind)


def guess_whole(discourse: Discourse, thing: Thing, whole: Whole, setting: Setting) -> None:
    """With no verb, a phrase is surely part of a whole only if no other is at hand."""
    wholes = discourse.wholes
    rivals = [w for w in reversed(wholes.all()) if w.kind and not setting.said & w.features]
    others = [each for each in rivals if each.kind != whole.kind]
    if whole.kind and (others or thing.phrase.has("heads") == whole.is_named):
        others.append(wholes.everything)
    is_sure = not setting.is_loose or discourse.is_in_box
    put_within(discourse, thing, whole if is_sure else discourse.guess(whole, others))


def complete_named(discourse: Discourse, thing: Thing, setting: Setting) -> None:
    wholes, amount = discourse.wholes, thing.amount
    if setting.whole:
        put_within(discourse, thing, setting.whole)
    elif setting.is_loose and amount.is_share:  # "all squares", "half red circles"
        guess_whole(discourse, thing, wholes.around(setting.said, is_loose=True), setting)
    elif setting.is_loose and amount.bounds and setting.said and not thing.is_other:
        whole = wholes.just_named(setting.said, amount.number)
        if whole.kind:
            guess_whole(discourse, thing, whole, setting)


def complete_unnamed(
    discourse: Discourse, thing: Thing, setting: Setting, is_modified: bool
) -> None:
    """With no noun, it is part of a whole, or else of the kind last named."""
    core, amount = thing.phrase, thing.amount
    wholes, number = discourse.wholes, amount.total or amount.number * bool(amount.bounds)
    is_kind_said = discourse.vocabulary.noun_attribute in setting.said
    last_head = [] if is_kind_said else [discourse.last_head]
    follows_pick = any(isinstance(each.definite, logic.Selector) for each in discourse.subjects)
    if setting.whole:
        put_within(discourse, thing, setting.whole)
    elif (ranks(core) or (core.has("THE") and core.has("ONE"))) and discourse.compared:
        thing.parts = list(discourse.compared)
    elif setting.head:
        thing.parts = [setting.head]
    elif discourse.has_lost_track:
        raise Unreadable
    elif discourse.vocabulary.is_open and core.has("ANOTHER") and _has_several_kinds(discourse):
        raise Unreadable  # "a burger on a table, with another next to it"
    elif discourse.vocabulary.is_open and setting.host and amount.is_bare and not is_modified:
        raise Unreadable  # "a sandwich cut in two"
    elif setting.host and amount.total and len(core.parts) == 1:
        thing.parts = _kind_of_both(discourse, setting.host)
    elif _picks_one(core, wholes.latest) and (
        not setting.host or setting.host.whole is wholes.latest
    ):
        put_within(discourse, thing, wholes.latest)
        discourse.refers_back = True
    elif setting.host or (ranks(core) and follows_pick):
        thing.parts = _ranked_kind(discourse, last_head) if ranks(core) else last_head
    elif discourse.quote(core).lower() == "either one" and wholes.latest.kind:
        put_within(discourse, thing, wholes.latest)
    elif core.has("ONE", "ONES", "ANOTHER") and not ranks(core):
        thing.parts = last_head if _contrasts(discourse, core) and not _is_sole(discourse) else []
    elif (
        setting.is_loose
        and amount.is_bare
        and not (setting.said or is_modified or core.has("adjectives"))
    ):
        _count_last_named(discourse, thing, setting)
    elif is_modified and setting.is_loose and _is_next_item(discourse, core):
        thing.parts = discourse.words(discourse.things[-1])
    elif not ranks(core) and (counted := _whole_ending_at(discourse, core, setting)):
        put_within(discourse, thing, counted)
    elif amount.is_share and follows_others(discourse):
        raise Unreadable  # "three other shapes, all smaller"
    elif amount.total or (number and core.has("THE") and not (setting.is_loose or ranks(core))):
        guess_whole(discourse, thing, wholes.numbered(number, setting.said), setting)
    elif (whole := wholes.around(setting.said, number, setting.is_loose)).kind:
        guess_whole(discourse, thing, whole, setting)
    elif is_modified and amount.is_bare and wholes.latest.is_named and wholes.latest.kind:
        thing.parts = last_head  # "two circles on the left and three on the right"
    elif amount.is_all and setting.is_loose and discourse.vocabulary.is_open:
        raise Unreadable  # nobody speaks of all that is in a photograph
    elif amount.is_share or ranks(core) or (thing.is_plural and not core.has("adjectives")):
        guess_whole(discourse, thing, whole, setting)
    elif _contrasts(discourse, core):
        thing.parts = discourse.guess(last_head, [[]]) if setting.is_loose else last_head


def _picks_one(core: Phrase, whole: Whole) -> bool:
    """Whether it is "the smaller" of two, or "the middle one" of some that were counted."""
    is_placed = core.has("THE") and core.has("ONE") and core.holds("located")
    return bool(whole.kind and whole.number and (is_placed or (whole.number == 2 and ranks(core))))


def _is_sole(discourse: Discourse) -> bool:
    """After "the triangle", "the yellow one" is no triangle."""
    named = [thing for thing in discourse.things if discourse.last_head in thing.parts]
    return any(t.definite == logic.Unique(discourse.noun([discourse.last_head])) for t in named)


def _count_last_named(discourse: Discourse, thing: Thing, setting: Setting) -> None:
    """As in "mostly circles, seven of them" and "square (1)"."""
    for last in discourse.things[-1:]:
        is_bare_noun = last.phrase.end and last.phrase.parts[0].kind in ("adjectives", "heads")
        if is_bare_noun and not last.is_plural and thing.amount.number == 1:
            thing.parts = discourse.words(last)
            return
    guess_whole(discourse, thing, discourse.wholes.latest, setting)


def _kind_of_both(discourse: Discourse, host: Thing) -> list[Predicate]:
    """For "touches both" and "touches neither": the last several things, or two of a kind."""
    others = [thing for thing in discourse.things if thing is not host]
    if plurals := [thing for thing in others if thing.is_plural]:
        return discourse.words(plurals[-1])
    pair = [discourse.words(thing) for thing in others[-2:]]
    if shared := [word for word in pair[0] if word in pair[1]] if pair[1:] else []:
        return shared
    raise Unreadable


def _whole_ending_at(discourse: Discourse, core: Phrase, setting: Setting) -> Whole | None:
    """ "The third" is the last of three that were counted."""
    wholes = (discourse.wholes.numbered(rank, setting.said) for rank in core.meanings("ORDINAL"))
    return next((whole for whole in wholes if whole.number and whole.kind), None)


def follows_others(discourse: Discourse) -> bool:
    return any(t.is_other and t.is_plural and t.phrase.end for t in discourse.things[-1:])


def _has_several_kinds(discourse: Discourse) -> bool:
    words = (word for thing in discourse.things for word in discourse.words(thing))
    return discourse.has_rivals(word for word in words if is_head(discourse.vocabulary, word))


def _is_next_item(discourse: Discourse, core: Phrase) -> bool:
    """As the last words are in "three red triangles pointing up and one pointing down"."""
    before = discourse.things[-1:]
    follows_noun = before and before[0].phrase.kind == "noun" and before[0].phrase.end
    follows_and = discourse.word_before(core) == "and"
    is_number = [part.kind for part in core.parts] == ["amount"] and amount_in(core).is_bare
    return bool(follows_noun and follows_and and is_number)


def _ranked_kind(discourse: Discourse, last_head: list[Predicate]) -> list[Predicate]:
    """For "the smaller one", a kind that there is just one of is passed over."""
    for head in last_head:
        alike = [thing for thing in discourse.things if head in thing.parts]
        if head != ANYTHING and len(alike) == 1 and not (alike[0].is_plural or alike[0].definite):
            for thing in reversed(discourse.things):
                heads = [part for part in thing.parts if is_head(discourse.vocabulary, part)]
                if heads and (thing.is_plural or isinstance(thing.definite, logic.Selector)):
                    return heads
    return last_head


def _contrasts(discourse: Discourse, core: Phrase) -> bool:
    """ "Red ones" are circles after "blue circles", but not after "half are circles"."""
    vocabulary = discourse.vocabulary
    if features_in(core, vocabulary) <= {vocabulary.noun_attribute} or core.has("ONE"):
        return True
    named = [thing for thing in discourse.things if discourse.last_head in thing.parts]
    return any(thing.phrase.kind == "noun" for thing in named[-1:])


def complete_others(discourse: Discourse, thing: Thing, setting: Setting) -> None:
    """Such as "the rest", "the other circles" and "the other half"."""
    core = thing.phrase
    for last in discourse.things[-1:]:  # "two cups and two others. The others ..."
        if last.is_other and last.is_plural and not (last.parts or thing.parts or last.phrase.end):
            thing.domain, thing.amount = last.domain, EACH
            if not last.domain or amounts_in(core, before_article=True):
                raise Unreadable
            return
    is_restricted = thing.parts and not setting.is_loose
    whole = discourse.wholes.with_rest(setting.said)
    is_of_a_kind = discourse.vocabulary.noun_attribute in discourse.features(whole.kind)
    if is_restricted or (is_of_a_kind and core.holds("THING")):  # "the other shapes" are any
        whole = discourse.wholes.everything
    put_within(discourse, thing, whole)
    if amounts_in(core, before_article=True) or not thing.amount.is_share:
        thing.domain = rest_of(discourse, whole, frozenset() if is_restricted else setting.said)
        if not amounts_in(core, before_article=True):
            thing.domain += _without_objects(discourse, thing)
            number = thing.amount.number if thing.amount.is_bare else None  # "the other two"
            thing.amount = ALL._replace(total=number) if number else EACH
            if number and not (whole.kind or core.has("heads")):  # shapes, or the subject's kind
                named = (
                    part for things in discourse.mains[-1:] for t in things for part in t.parts
                )
                kinds = [[head] for head in named if is_head(discourse.vocabulary, head)]
                thing.domain = [*discourse.guess([], kinds[:1]), *thing.domain]


def _without_objects(discourse: Discourse, others: Thing) -> list[Predicate]:
    """After "a star is above a red circle", "the other circles" are not red."""
    heads = {part for part in others.parts if is_head(discourse.vocabulary, part)} - {ANYTHING}
    kin = [thing for thing in discourse.things if heads and heads <= {*thing.parts}]
    if any(thing in things for thing in kin for things in discourse.mains):
        return []
    if any(not thing.definite and {*thing.parts} <= {*others.parts} for thing in kin):
        raise Unreadable
    return [logic.Not(thing.definite or discourse.description(thing)) for thing in kin]


def leave_out_counted(discourse: Discourse, thing: Thing) -> None:
    """After "three are at the top", which leaves no more there, "the other one" is elsewhere."""
    before = [thing for things in discourse.mains[-1:] for thing in things]
    stated = [part for whole in discourse.wholes.all() for part in whole.parts[-1:]]
    for part in stated if before and before[0].is_plural else ():
        is_exact = part.amount.is_bare and not part.amount.is_share and part.amount.number > 1
        if is_exact and not discourse.is_identity(part.description):
            thing.domain = [*thing.domain, logic.Not(part.description)]
            return


def rest_of(discourse: Discourse, whole: Whole, said: Features) -> list[Predicate]:
    described = [part for part in whole.described(said) if part != discourse.verb(whole.kind)]
    if not described or discourse.wholes.has_unread_part:
        raise Unreadable
    discourse.refers_back = True
    return [*whole.kind, bounded(logic.Not(any_of(described)))]
