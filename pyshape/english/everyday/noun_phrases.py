"""Noun phrases: which things they speak of, and how many."""

from collections.abc import Sequence
from functools import partial

from pyshape import logic
from pyshape.english.everyday.adjectives import read_adjectives
from pyshape.english.everyday.amounts import ALL, EACH, SOME, Unreadable, at_least
from pyshape.english.everyday.definites import (
    counted_up_to,
    definite,
    is_last_in_line,
    names_a_figure,
    of_last_list,
    rank_in,
)
from pyshape.english.everyday.determiners import amount_in, amounts_in, article_in, core_of, ranks
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.implied_nouns import (
    Setting,
    complete_named,
    complete_others,
    complete_unnamed,
    follows_others,
    guess_whole,
    leave_out_counted,
    put_within,
    rest_of,
)
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.partitives import features_in
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.everyday.pronouns import all_of_object, both_of, plural_object, pronoun_things
from pyshape.english.everyday.words import words_of
from pyshape.english.nouns import (
    Noun,
    conjuncts,
    is_head,
    opened,
)
from pyshape.logic import ANYTHING, Predicate


def read_phrase(discourse: Discourse, phrase: Phrase, setting: Setting) -> tuple[list[Thing], Said]:
    """The things, and what is left to say once they are stated."""
    core = core_of(phrase)
    modifiers = phrase.parts[phrase.parts.index(core) + 1 :] if core in phrase.parts else ()
    setting = setting._replace(said=setting.said | features_in(phrase, discourse.vocabulary))
    if phrase.has("POSSESSIVE") or core.kind == "PRONOUN":
        things = pronoun_things(discourse, phrase.first("POSSESSIVE") or core, setting)
        if any(thing.is_stated for thing in things):
            return things, read_modifiers(discourse, modifiers, things[-1])
        (thing,) = things
    elif things := _named_before(discourse, core, setting):
        return things, read_modifiers(discourse, modifiers, things[-1])
    elif _has_unknown_noun(core, modifiers) or _is_compound(discourse, core, modifiers):
        raise Unreadable
    else:
        is_in_all = any(each.holds("IN_ALL") for each in (core, *modifiers))
        thing = _bare(discourse, core, setting, bool(modifiers), is_in_all)
    side = next((p for m in modifiers for p in m.walk() if p.kind == "from_side"), None)
    if side and core.has("ORDINAL"):
        modifiers = tuple(m for m in modifiers if (m.start, m.end) != (side.start, side.end))
        thing.is_other = False
    elif not side and discourse.order and core.has("THE") and rank_in(core):
        side, thing.is_other = discourse.order, False
    asides = [each for each in modifiers if _is_aside(discourse, each, thing, setting)]
    modifiers = tuple(each for each in modifiers if each not in asides)
    said = read_adjectives(discourse, core, thing)
    if core.has("THE") and core.has("ONES"):
        _without_borrowed_noun(discourse, thing, list(filter(discourse.is_identity, said.parts)))
    thing.parts += said.parts
    discourse.note_sources(thing, said.parts)
    is_total = discourse.is_in_box and not thing.parts and not thing.amount.is_none
    with discourse.describing(not (thing.amount.number or is_total) or thing.amount.is_definite):
        after = read_modifiers(discourse, modifiers, thing)
    if discourse.has_rivals([*thing.parts, *after.parts]) and phrase.holds("nominal", "values"):
        raise discourse.misparse(phrase)  # "a triangle that is a circle"
    is_note = discourse.is_verbless and not setting.host and core.has("ONE")
    if (
        is_note
        and (said.selector or core.has("ORDINAL"))
        and any(m.has("state") for m in modifiers)
    ):
        raise discourse.misparse(phrase)  # "the middle one upside down" is a clause
    thing.parts += after.parts
    discourse.note_sources(thing, after.parts)
    said.add(after)
    if said.is_vague:
        thing.amount = thing.amount.loosened()
    is_counted = amounts_in(core, before_article=True) and not amount_in(core).is_all
    if article_in(core) == "THE" and not is_counted and not thing.is_other:
        if names_a_figure(thing, discourse):
            raise Unreadable
        thing = definite(thing, said, side, discourse)
    elif said.selector:
        thing.parts.append(said.selector(discourse.description(thing)))
    elif core.has("ORDINAL") or is_last_in_line(thing, discourse):
        thing = counted_up_to(thing, discourse)
    if setting.host:  # nothing relates to itself, and "the two squares" only says which
        is_presupposed = core.has("THE") and not is_counted
        discourse.redundant += core.all("OTHER", "REMAINDER", *["amount"] * is_presupposed)
        _state_total(discourse, thing)
    elif phrase.holds("objects") or not (thing.parts or core.has("THE", "amount")):
        discourse.redundant += core.all("OTHER")  # "circles and other things", "others like it"
    if setting.whole and discourse.has_rivals(thing.domain + thing.parts):
        raise discourse.misparse(phrase)
    later = [partial(_tell_aside, discourse, aside) for aside in asides]
    return [thing], Said(afterwards=[*said.afterwards, *later])


def _named_before(discourse: Discourse, core: Phrase, setting: Setting) -> list[Thing]:
    return (
        both_of(discourse, core, setting)
        or all_of_object(discourse, core, setting)
        or of_last_list(discourse, core)
    )


def _state_total(discourse: Discourse, thing: Thing) -> None:
    """ "Between the two squares" says that there are two, unless it points back to some."""
    is_new = not discourse.earlier(discourse.words(thing), is_plural=True)
    is_new &= sum(set(thing.parts) <= set(each.parts) for each in discourse.things) < 2
    if thing.amount.total and is_new and discourse.is_asserting and not thing.is_other:
        count = logic.Count("exactly", thing.amount.total, discourse.description(thing))
        discourse.state(count, thing.phrase)


def _without_borrowed_noun(discourse: Discourse, thing: Thing, values: list[Predicate]) -> None:
    """ "The red ones" are those that were spoken of, though the last noun was another."""
    known = [set(discourse.words(each)) for each in discourse.things if each.is_stated]
    alike = [words for words in known if {*values} <= words]
    if values and alike and not any({*thing.parts} <= words for words in alike):
        thing.parts = []


def _is_aside(discourse: Discourse, modifier: Phrase, thing: Thing, setting: Setting) -> bool:
    """A box with "one item which is red" has no other item, and "the largest, which is red" is
    not the largest of the red ones."""
    is_set_off = (modifier.first("relative") or modifier).has("COMMA") and modifier.holds("THAT")
    if is_set_off and thing.phrase.has("THE") and (ranks(thing.phrase) or rank_in(thing.phrase)):
        return not thing.is_plural
    is_counted = thing.amount.number and not thing.amount.is_upward and not setting.host
    is_which = any("which" in part.meanings("THAT") for part in modifier.all("relative"))
    is_of_place = modifier.holds("relation", "active")
    return bool(discourse.is_in_box and is_counted and is_which and not is_of_place)


def _tell_aside(discourse: Discourse, aside: Phrase, thing: Thing) -> None:
    discourse.tell(thing, read_modifiers(discourse, [aside], thing), aside)


def kind_named(discourse: Discourse, phrase: Phrase) -> list[Predicate]:
    """For "among the red ones" and "of those"."""
    kinds = []
    for member in phrase.all("phrase") or [phrase]:
        thing, core = Thing(member), core_of(member)
        if amount_in(core).bounds and not (core.has("THE") or core.kind == "headless"):
            raise Unreadable  # "for every circle"
        _part_of(discourse, thing, core, Setting())
        discourse.redundant += core.all("amount")  # "of the two circles"
        with discourse.describing():
            said = read_modifiers(discourse, member.all("outer"), thing)
        if said.afterwards or said.selector:
            raise Unreadable
        kinds.append([inner for part in thing.domain + said.parts for inner in conjuncts(part)])
    return kinds[0] if len(kinds) == 1 else [any_of(map(discourse.verb, kinds))]


def _bare(
    discourse: Discourse, core: Phrase, setting: Setting, is_modified: bool, is_in_all: bool
) -> Thing:
    """The thing with its amount and its noun, and without its adjectives and modifiers."""
    amount = amount_in(core)
    if core.has("A") and core.kind == "headless" and amount.number > 1 and not core.has("grouping"):
        raise discourse.misparse(core)  # "a blue two"
    if core.kind == "partitive" and core.parts[0].has("located") and not core.has("ONE", "ONES"):
        raise discourse.misparse(core)  # "left of a star"
    if core.has("THE") and core.has("A") and not core.has("grouping"):
        raise discourse.misparse(core)
    for after in amounts_in(core, before_article=False) if core.has("THE") else ():
        if after.is_none or (after.is_share and not core.has("OTHER", "REMAINDER")):
            raise discourse.misparse(core)  # "the no circle"
    nouns = [noun for heads in core.all("heads") for noun in heads.meanings("NOUN", "THING")]
    if setting.host and core.has("THE") and _is_one_or_several(core, nouns):
        raise discourse.misparse(core)  # "behind the cube or things on the left"
    is_singular = nouns and not any(noun.is_plural or noun.may_be_plural for noun in nouns)
    if (amount.total or 0) > 1 and is_singular and core.has("THE") and not discourse.is_in_box:
        raise discourse.misparse(core)  # "both the square and the circle"
    is_one = amount.number == 1 and bool(amount.bounds) and not amount.is_share
    is_single = is_one or article_in(core) == "A" or core.has("ANOTHER", "ONE")
    is_plural = (
        any(noun.is_plural for noun in nouns)
        or core.has("ONES")
        or (bool(amount.bounds) and not is_single)
    )
    if any(noun.may_be_plural for noun in nouns) and not is_single:
        is_plural |= setting.is_plural or not core.has("THE")
    is_plural |= len(nouns) > 1 and core.has("THE")  # "the base and top"
    is_plural |= not nouns and not is_single and (core.has("REMAINDER") or setting.is_plural)
    is_plural |= not nouns and any("at_least 1" in a.meanings("QUANTIFIER") for a in core.parts)
    is_other = core.has("OTHER", "ANOTHER", "REMAINDER") or (
        core.has("ORDINAL") and not ranks(core)
    )
    thing = Thing(core, amount, is_plural=is_plural, is_other=is_other)
    for grouping in core.all("grouping"):
        _leave_unread(discourse, grouping)
        if amount == SOME and not core.has("THE") and len(nouns) == 1:
            thing.amount = at_least(2)
    if heads := [noun.head for noun in nouns if noun.head != ANYTHING]:
        thing.parts = conjuncts(any_of(heads))
    if nouns and (core.has("adjectives") or not amount.is_none):
        is_kind = all(is_head(discourse.vocabulary, head) for head in heads)
        discourse.last_head = any_of(heads) if heads and is_kind else ANYTHING
    if core.kind == "partitive":
        _part_of(discourse, thing, core_of(core), setting)
        if core.has("REMAINDER") and not setting.host:  # "the rest of the circles"
            thing.parts = [inner for part in thing.domain for inner in conjuncts(part)]
            complete_others(discourse, thing, setting)
    elif (
        is_other
        and is_plural
        and not setting.host
        and (core.has("THE", "REMAINDER") or amount.is_share)
    ):
        complete_others(discourse, thing, setting)
    elif is_other and is_plural and core.has("THE"):
        if not amounts_in(core, before_article=True):
            thing.amount = ALL._replace(total=amount.number) if amount.is_bare else EACH
        if amount.is_bare and not nouns and setting.host:
            own = opened(discourse.words(setting.host))
            thing.may_be = [part for part in own if is_head(discourse.vocabulary, part)]
            for whole in discourse.wholes.all():  # "three are blue. One is above the other two"
                if whole.number == amount.number + 1 and whole.kind:
                    thing.may_be = list(whole.kind)
    elif (
        is_other
        and not setting.host
        and amount.bounds
        and not amount.is_upward
        and not amount.is_bare
    ):
        thing.domain = rest_of(
            discourse, discourse.wholes.everything, frozenset()
        )  # "no other squares"
    elif nouns:
        complete_named(discourse, thing, setting)
    elif is_in_all and (uncounted := _uncounted(discourse)):  # "red circles, six in all"
        thing.parts = discourse.guess(discourse.words(uncounted), [[]])
    elif not is_in_all:
        complete_unnamed(discourse, thing, setting, is_modified)
    if core.has("THE") and core.has("OTHER", "REMAINDER") and not (is_plural or setting.host):
        leave_out_counted(discourse, thing)
    if is_other or (not nouns and is_single and not (core.has("ONLY") or setting.head)):
        thing.amount = thing.amount.loosened()
    return thing


def _is_one_or_several(core: Phrase, nouns: list[Noun]) -> bool:
    is_choice = any(heads.has("OR") for heads in core.all("heads"))
    return is_choice and not nouns[0].is_plural and nouns[-1].is_plural


def _uncounted(discourse: Discourse) -> Thing | None:
    """The only plural so far, if it has no number."""
    plurals = [thing for thing in discourse.things if thing.is_plural]
    return plurals[0] if len(plurals) == 1 and not plurals[0].phrase.has("amount") else None


def _part_of(discourse: Discourse, thing: Thing, of: Phrase, setting: Setting) -> None:
    said = setting.said
    is_pronoun = of.kind == "PRONOUN" and of.meaning in ("they", "which")
    if discourse.quote(of).lower() == "each":
        raise discourse.misparse(thing.phrase)  # "two of each"
    if discourse.quote(of).lower() == "it" and thing.amount.is_share and not discourse.is_in_box:
        raise Unreadable  # "most of it" is a part of one thing
    is_number = of.kind == "headless" and not of.has("adjectives", "OTHER", "REMAINDER")
    if is_ranked := ranks(thing.phrase):
        discourse.redundant += of.all("amount")  # "the largest of the three"
    if is_number and amount_in(of).is_bare:  # "three of the four"
        if setting.is_loose and not said:  # "(4 of 5)" counts what has just been said
            raise Unreadable
        thing.amount = thing.amount._replace(total=amount_in(of).number)
        put_within(discourse, thing, discourse.wholes.numbered(amount_in(of).number, said))
        pair = [each for each in discourse.things[-2:] if each.is_stated and not each.is_plural]
        if is_ranked and not thing.domain and len(pair) == amount_in(of).number:
            thing.domain = [any_of(map(discourse.reference, pair))]  # "the larger of the two"
        return
    if is_pronoun and not setting.host:
        if discourse.has_lost_track or (
            follows_others(discourse) and not discourse.wholes.latest.kind
        ):
            raise Unreadable
        discourse.refers_back = True
        if several := plural_object(discourse):
            if not thing.amount.is_bare and not thing.amount.is_upward:
                raise Unreadable  # there may be more of their kind
            thing.domain, thing.amount = discourse.words(several), thing.amount.loosened()
            return
        whole = discourse.wholes.pointed_to(said) if said else discourse.wholes.latest
        guess_whole(discourse, thing, whole, setting)
        return
    with discourse.describing():
        wholes, _ = read_phrase(
            discourse,
            Phrase("phrase", of.start, of.end, (of,)),
            Setting(None if is_pronoun and is_ranked else setting.host, said=said, is_plural=True),
        )
    if is_ranked:
        _state_total(discourse, wholes[0])
    if (
        len(wholes) == 1
        and not wholes[0].is_plural
        and of.has("THE", "A")
        and thing.amount.is_share
    ):
        raise discourse.misparse(thing.phrase)  # "most of the square" is a part of it
    if any(each.amount.is_none for each in wholes):
        raise Unreadable
    if (
        setting.is_loose
        and thing.amount.is_share
        and of.parts
        and of.parts[0].kind in ("adjectives", "heads")
    ):
        thing.parts = wholes[0].parts  # "a majority of blue squares"
        return
    parts = (
        discourse.words(each) if each.is_stated else each.domain + each.parts for each in wholes
    )
    thing.domain = [
        any_of(
            each.definite or discourse.noun(own) for each, own in zip(wholes, parts, strict=True)
        )
    ]
    thing.is_other |= any(each.is_other and not each.is_stated for each in wholes)
    first, *others = wholes
    total = first.amount.total or (first.amount.number if first.amount.is_bare else None)
    if total and not others and not first.is_stated and thing.amount.bounds:
        thing.amount = thing.amount._replace(total=total)


def _is_compound(discourse: Discourse, core: Phrase, modifiers: Sequence[Phrase]) -> bool:
    """In "there is a pentagon shortage", the unknown word may be the noun."""
    tails = [each for first in modifiers[:1] for each in first.walk() if each.kind == "TAIL"]
    if discourse.is_verbless or not tails or tails[0].start != core.end or not core.has("A"):
        return False
    first, *others = discourse.quote(tails[0]).lower().split()
    is_unknown = first not in words_of(discourse.vocabulary).known
    return is_unknown and not others and not first.endswith(("ing", "ed", "ly"))


def _has_unknown_noun(core: Phrase, modifiers: Sequence[Phrase]) -> bool:
    """Such as "three vertices" and "the outline of a square", which may be no objects at all."""
    if core.kind not in ("headless", "partitive") or core.has("ONE", "ONES"):
        return False
    last = [part for adjectives in core.all("adjectives") for part in adjectives.parts][-1:]
    following = [part for modifier in modifiers[:1] for part in modifier.walk()][:2]
    nouns = ("unknown", "UNSEEN", "tail", "outline_after")
    return any(part.kind in nouns for part in last + following)


def _leave_unread(discourse: Discourse, grouping: Phrase) -> None:
    """ "A group of" says nothing. "A tight row of" does, but nothing that is read."""
    arranged = [word for word in grouping.all("GROUPING") if word.meaning == "arranged"]
    discourse.unread += arranged + grouping.all("VALUE", "ADJECTIVE", "UNSEEN", "unknown")
