"""Lists of things that are said to be there, or not to be."""

from collections.abc import Iterator
from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import ALL, NONE, SOME, Unreadable
from pyshape.english.everyday.chart import RUNS
from pyshape.english.everyday.determiners import (
    amount_in,
    core_of,
    excludes_others,
    sharing_article,
)
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.distinctness import keep_apart
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.noun_phrases import read_phrase
from pyshape.english.everyday.partitives import Whole
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of, any_of
from pyshape.english.nouns import (
    conjuncts,
    is_head,
    opened,
)
from pyshape.logic import ANYTHING, Predicate

Item = tuple[Thing, Said]  # with what is left to say once it is stated


def begin_list(discourse: Discourse, of: list[Thing]) -> None:
    """In "two yellow shapes: a triangle and a cross", each of the two is yellow."""
    discourse.shared, discourse.to_come = [], 0
    if len(of) == 1 and of[0].is_plural and of[0].amount.number:
        parts = of[0].domain + of[0].parts
        shared = [part for part in parts if not isinstance(part, logic.Unread)]
        if shared and discourse.vocabulary.noun_attribute not in discourse.features(shared):
            discourse.shared, discourse.to_come = shared, of[0].amount.number


def listed_things(
    discourse: Discourse, subjects: Phrase, setting: Setting, may_skip: bool = False
) -> Iterator[Item]:
    """One at a time, since each may point back to those before it."""
    phrases = sharing_article(subjects.all("phrase"))
    if _is_one_quantity(phrases) or (subjects.has("OR") and amount_in(core_of(phrases[0])).is_none):
        yield _merged(discourse, phrases, setting)
        return
    for position, phrase in enumerate(phrases):
        head = borrowed_head(phrases, position) if subjects.has("AND", "OR") else None
        if position and not setting.is_loose:
            head = head or _head_of_sibling(subjects, phrases[position - 1], phrase)
        last_head = discourse.last_head
        try:
            things, said = read_phrase(discourse, phrase, setting._replace(head=head))
        except Unreadable:
            if not may_skip or len(phrases) == 1:
                raise
            if phrase.holds("NOUN", *RUNS):
                # The list may be its own, as in "an absence of squares and circles".
                discourse.unread.append(Phrase("JUNK", phrase.start, subjects.end))
                return
            discourse.unread.append(phrase)
            continue
        if position and discourse.word_before(phrase) == "(":
            discourse.last_head = last_head  # "a big shape (a circle) and two small ones"
        yield from ((thing, said) for thing in things)
        if discourse.is_asking:  # "the ball and the cube next to it"
            discourse.mention(things, is_main=False)


def _head_of_sibling(subjects: Phrase, before: Phrase, phrase: Phrase) -> Predicate | None:
    """In "two cups to its left and one to its right", the one is a cup, but not of the two."""
    is_number = {part.kind for part in core_of(phrase).parts} - {"ONLY"} == {"amount"}
    is_joined = any(joint.end == phrase.start for joint in subjects.all("AND"))
    if not (is_number and is_joined and before.has("outer") and phrase.has("outer")):
        return None
    nouns = [noun for heads in core_of(before).all("heads") for noun in heads.parts]
    return nouns[0].meaning.head if len(nouns) == 1 else None


def _merged(discourse: Discourse, phrases: list[Phrase], setting: Setting) -> Item:
    things = list[Thing]()
    with discourse.describing():
        for position, phrase in enumerate(phrases):
            things += read_phrase(
                discourse, phrase, setting._replace(head=borrowed_head(phrases, position))
            )[0]
    first = things[0]
    first.parts = [any_of(discourse.noun(thing.parts) for thing in things)]
    return first, Said()


def state_present(
    discourse: Discourse, subjects: Phrase, said: Said, setting: Setting, is_main: bool = True
) -> list[Thing]:
    """State that the things are there, and that each is as said."""
    if offers_choice(subjects):
        raise Unreadable  # the clause must state one of them
    things = list[Thing]()
    mains, is_only = len(discourse.mains), core_of(subjects.all("phrase")[0]).has("ONLY")
    is_only |= any(core_of(each).has("AND_NO_MORE") for each in subjects.all("phrase"))
    new: list[Thing] = []
    for thing, own in listed_things(discourse, subjects, setting, may_skip=not is_only):
        things.append(thing)
        new += [] if thing.is_stated else [thing]
        if is_main:
            discourse.mains[mains:] = [things]
        _introduce(discourse, thing, Said.of(said, own))
        if any(joint.end == thing.phrase.start for joint in subjects.all("AND")):
            take_together(discourse, things)
    if not things:
        raise Unreadable
    keep_apart(discourse, new)
    if subjects.all("phrase")[-1].holds("COLLECTIVE", "EACH_OTHER") and len(things) == 2:
        discourse.subjects = things  # "a cup and a plate side by side, above a knife"
    if is_only or any(thing.phrase.has("ONLY") for thing in things):
        _only(discourse, things, said, subjects)
    return things


def _only(discourse: Discourse, things: list[Thing], said: Said, phrase: Phrase) -> None:
    """Such as "only circles and squares", and "no blue circles, only red ones"."""
    start = next((at for at, thing in enumerate(things) if thing.phrase.has("ONLY")), 0)
    end = next((at for at, t in enumerate(things) if t.phrase.has("AND_NO_MORE")), len(things))
    first, *_ = named = things[start : end + 1] or things
    last = named[-1]
    where = [  # "only circles on the left" leaves room for other things elsewhere
        part
        for part, words in last.sources.items()
        if words.start >= last.phrase.end and not discourse.is_identity(part)
    ]
    among = [*(said.parts or first.domain), *where]
    if first.phrase.has("ONES"):
        among = [*among, *(p for p in first.parts if is_head(discourse.vocabulary, p))]
    if start and things[start - 1].amount.is_none:  # "no green circles, only green squares"
        among += [part for part in discourse.words(things[start - 1]) if part in first.parts]
    exclude = partial(nothing_but, discourse, named, all_of(among), phrase)
    if any(excludes_others(thing.phrase) for thing in named):
        exclude()
    elif (
        first.amount.bounds
        and named[1:]
        and last.amount.number
        and not (start or discourse.is_in_box)
    ):
        # In "only two circles and a square", it may belong to the number alone.
        there = logic.Existential(discourse.description(last))
        discourse.state(logic.Connective("readings", (discourse.closed(exclude), there)), phrase)


def _introduce(discourse: Discourse, thing: Thing, said: Said) -> None:
    amount = thing.amount
    if discourse.to_come > 0:
        features = discourse.features(thing.parts)
        is_member = not thing.is_stated and discourse.vocabulary.noun_attribute in features
        is_member &= features.isdisjoint(discourse.features(discourse.shared))
        is_member &= 0 < amount.number <= discourse.to_come and not discourse.features(said.parts)
        thing.parts = [*discourse.shared, *thing.parts] if is_member else thing.parts
        discourse.to_come = discourse.to_come - amount.number if is_member else 0
    is_rest = thing.is_other and amount.is_definite
    is_share = amount.is_share and not (amount.total and thing.phrase.parts[0].kind == "THE")
    is_share |= amount.is_share and thing.is_other
    if not thing.is_stated and (is_share or is_rest):
        _as_predication(discourse, thing, said)
    if not thing.is_stated and not amount.bounds:
        said.afterwards.insert(0, partial(each_noun_occurs, discourse, thing.phrase))
    if thing.is_other and amount.is_none and not said.parts:
        _no_more(discourse, thing)
    discourse.mention([thing], is_main=False)
    discourse.tell_of_part(thing, said, thing.phrase)
    discourse.subjects = [thing]


def _no_more(discourse: Discourse, thing: Thing) -> None:
    """After "a square", "no other squares" also says that there is just the one."""
    words = set(thing.parts) - {ANYTHING}
    named = [
        each for each in discourse.things if each.is_stated and words <= set(discourse.words(each))
    ]
    if named and all(not each.is_plural and not each.whole for each in named):
        discourse.state(
            logic.Count("at_most", len(named), discourse.noun(thing.parts)), thing.phrase
        )


def _as_predication(discourse: Discourse, thing: Thing, said: Said) -> None:
    """With no verb, "all blue circles" says of the things at hand that all are blue circles."""
    words = [part for part in thing.parts if discourse.is_identity(part)]
    if len(words) == len(thing.parts) or thing.phrase.kind != "noun" or thing.is_other:
        words = []
    else:  # "all circles on the left" says where the circles are
        thing.domain = []
    said.parts = [part for part in thing.parts if part not in words] + said.parts
    thing.parts = words
    if not said.parts and not said.afterwards:
        raise Unreadable


def take_together(discourse: Discourse, things: list[Thing]) -> None:
    """After "circles and squares", "half are red" is about both."""
    named = [t for t in things if t.phrase.kind == "noun" and t.amount.number and not t.is_other]
    if len(named) > 1 and named[-1] is things[-1] and not any(t.whole for t in named):
        last = discourse.wholes.latest
        kinds = conjuncts(any_of(discourse.verb(discourse.words(thing)) for thing in named))
        known = frozenset.intersection(*(discourse.features(discourse.words(t)) for t in named))
        number = None if any(thing.is_plural for thing in named) else len(named)
        discourse.wholes.open(
            Whole(kinds, known, number, last=last if named[-1].is_plural else None),
            discourse.wholes.everything,
        )


def each_noun_occurs(discourse: Discourse, phrase: Phrase, thing: Thing) -> None:
    """In "red squares and circles", it is unclear whether the circles are red."""
    heads = phrase.first("heads")
    if not heads or heads.has("OR") or len(nouns := heads.all("NOUN")) < 2:
        return
    any_head = any_of(noun.meaning.head for noun in nouns)
    others = [part for part in discourse.words(thing) if part != any_head]
    is_unclear = (
        len(others) == 1 and not isinstance(others[0], logic.Union) and phrase.has("adjectives")
    )
    for position, noun in enumerate(nouns):
        claim: logic.Sentence = logic.Existential(discourse.noun([noun.meaning.head, *others]))
        if position and is_unclear:
            alone = logic.Existential(discourse.noun([noun.meaning.head]))
            claim = logic.Connective("readings", (claim, alone))
        discourse.state(claim, noun)


def nothing_but(
    discourse: Discourse, things: list[Thing], among: Predicate, phrase: Phrase
) -> None:

    def kind(thing: Thing) -> Predicate:
        own = (part for part in thing.domain + thing.parts if part not in conjuncts(among))
        return thing.definite or discourse.verb([*discourse.words(thing), *own])

    if all(map(discourse.is_container, things)):  # "only the left box has a cross"
        heads = (p for t in things for p in opened([discourse.reference(t)]))
        among = all_of([any_of(p for p in heads if is_head(discourse.vocabulary, p)), among])
    kinds = any_of(map(kind, things))
    discourse.state_all(ALL.statements(discourse.noun([among]), kinds), phrase)


def state_absent(discourse: Discourse, subjects: Phrase, said: Said) -> None:
    if any(core_of(each).has("ONLY") for each in subjects.all("phrase")[1:]):
        raise discourse.misparse(subjects)  # "I don't see a cup, only a plate"
    with discourse.describing():
        items = list(listed_things(discourse, subjects, Setting()))
    for thing, own in items:
        if own.afterwards or thing.amount.is_share or excludes_others(thing.phrase):
            raise Unreadable
        subject = discourse.noun([thing.definite or discourse.description(thing), *said.parts])
        if thing.amount == SOME:
            discourse.state_all(NONE.statements(subject), thing.phrase)
        elif len(thing.amount.bounds) == 1:
            discourse.state(logic.Negation(*thing.amount.statements(subject)), thing.phrase)
        else:
            raise Unreadable


def all_except(discourse: Discourse, thing: Thing, said: Said, clause: Phrase) -> None:
    """The clause's exceptions are just those of the things that are not as said."""
    amount, verb = thing.amount, discourse.verb(said.parts)
    is_general = amount.is_share or (thing.is_plural and (thing.is_stated or not amount.bounds))
    if verb == ANYTHING or not (is_general or amount.is_none):
        raise Unreadable
    among = discourse.words(thing) if thing.is_stated else thing.domain + thing.parts
    if amount.total:
        discourse.state(logic.Count("exactly", amount.total, discourse.noun(among)), thing.phrase)
    odd = verb if amount.is_none else logic.Not(verb)
    discourse.listed = []
    setting = Setting(whole=Whole([inner for part in among for inner in conjuncts(part)]))
    excepted = clause.all("exception")[0].all("subjects")[0]
    things = state_present(discourse, excepted, Said([odd]), setting)
    all_odd = discourse.noun([*among, odd])
    if all(amount_in(each.phrase).is_bare or not each.is_plural for each in things):
        count = sum(each.amount.total or each.amount.number for each in things)
        discourse.state(logic.Count("exactly", count, all_odd), clause)
    else:
        nothing_but(discourse, things, all_odd, clause)


def offers_choice(subjects: Phrase) -> bool:
    """As "a circle or a square" does, and "no circle or square" does not."""
    phrases = subjects.all("phrase")
    is_none = amount_in(core_of(phrases[0])).is_none
    return subjects.has("OR") and not (is_none or _is_one_quantity(phrases))


def _is_one_quantity(phrases: list[Phrase]) -> bool:
    """Such as "no red circles or blue squares"."""
    first, *others = map(core_of, phrases)
    are_bare = others and all(
        core.parts and core.parts[0].kind in ("adjectives", "heads") for core in others
    )
    return bool(are_bare) and (amount_in(first).is_none or amount_in(first).is_share)


def borrowed_head(phrases: list[Phrase], position: int) -> Predicate | None:
    """In "one green and two blue circles", the first phrase takes the noun of a later one."""
    own, *later = map(core_of, phrases[position:])
    is_first = not any(core_of(phrase).kind == "noun" for phrase in phrases[:position])
    is_first |= own.has("A")  # "a red circle, and a red and a blue square"
    if (
        own.kind != "headless"
        or own.has("ONE", "ONES")
        or not own.has("adjectives")
        or not is_first
    ):
        return None
    for core in later:
        if not core.has("adjectives") or amount_in(own).is_share:
            return None
        for heads in core.all("heads"):
            return any_of([noun.head for noun in heads.meanings("NOUN")] or [ANYTHING])
    return None
