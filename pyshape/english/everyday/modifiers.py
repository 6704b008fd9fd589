"""What a row of adjectives, modifiers and verbs says of a thing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from pyshape import logic
from pyshape.english.each_other import EACH_OTHER
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.chart import RUNS
from pyshape.english.everyday.contents import all_blocks
from pyshape.english.everyday.discourse import NO_PAUSE, Discourse, Said, Thing, bounded
from pyshape.english.everyday.grammar import MODIFIERS
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import CUT_OFF, all_of, any_of, centered, named_place
from pyshape.english.nouns import (
    DEFINITE,
    attribute_of,
    conjuncts,
    is_value,
    opened,
    word_class,
)
from pyshape.logic import Predicate

# These say nothing by themselves. Any other kind that has no meaning is left unread.
_SMALL_WORDS = {
    *("BE", "DO", "LIGHT", "LYING", "ADVERB", "HEDGE", "ABOUT", "DEGREE", "FLOAT", "EITHER"),
    *("MOSTLY", "NEUTRAL", "IN_ALL", "FEATURE", "THE", "THAT", "COLON", "SHADES_OF", "joint"),
    *("WHOLLY", "PARTLY", "NOT_ONLY"),
}
_WRAPPERS = {
    *("outer", "last_modifier", "relative", "quality", "adjectives_alone"),
    *("adjectives", "predicate", "remarks", "copula", "front"),
}


def read_modifiers(discourse: Discourse, parts: Iterable[Phrase], host: Thing | None) -> Said:
    """A "not" reaches over "or" and "nor", up to the next "and", "but" or comma."""
    options = [Said()]
    denied: list[Phrase] = []
    flat, is_lost = list(_flattened(_cut_at_unread_thing(parts))), False
    for part in [*flat, None]:
        is_or = part is not None and part.has("OR") and part.kind == "joint"
        is_of_both = [discourse.quote(each).lower() for each in denied[1:2]] == ["both"]
        goes_on = is_or or (is_of_both and part is not None and not part.has("COMMA", "BUT"))
        if denied and (part is None or (part.kind == "joint" and not goes_on)):
            options[-1].add(_denial(discourse, denied, host))
            denied = []
        if part is None:
            break
        if denied or part.kind in ("NOT", "NEITHER"):
            denied.append(part)
        elif is_or:
            options.append(Said())
        elif options[1:] and part.kind == "joint" and (part.has("BUT") or part.parts[1:]):
            options = [_either(discourse, options)]  # "blue or brown, but not small"
        else:
            said = _one(discourse, part, host)
            if is_lost and not said.is_unread:  # it may be about that thing instead
                said.parts = [_perhaps(discourse, each, part) for each in said.parts]
            if discourse.vocabulary.is_open and said.is_unread:  # any of its words may be a noun
                is_lost |= names_unread_thing(part) or part.end - part.start > 2
            options[-1].add(said)
    if len(options) == 1:
        options[0].parts = _with_one_standard(options[0].parts)
        return _spread(discourse, options[0], host, flat)
    return _either(discourse, options)


def _either(discourse: Discourse, options: list[Said]) -> Said:
    if any(option.afterwards or not option.parts for option in options):
        raise Unreadable
    return Said(
        [_alternatives([option.parts for option in options], partial(adjective_of, discourse))]
    )


def _with_one_standard(parts: list[Predicate]) -> list[Predicate]:
    """In "the same color as the cup but a different size", both are compared with the cup."""
    for at, part in enumerate(parts):
        is_likeness = isinstance(part, logic.Relation) and part.name.startswith(("same_", "other_"))
        if is_likeness and (standard := part.children()[0]) != EACH_OTHER:
            later: list[Any] = [each.substituted({EACH_OTHER: standard}) for each in parts[at:]]
            return parts[:at] + later
    return parts


def _perhaps(discourse: Discourse, part: Predicate, words: Phrase) -> Predicate:
    """True where the part is, and never false."""
    either = any_of([part, logic.Unread(discourse.quote(words))])
    discourse.sources[either] = words
    return either


def _denial(discourse: Discourse, parts: list[Phrase], host: Thing | None) -> Said:
    with discourse.describing():
        said = read_modifiers(discourse, parts[1:], host)
    if said.selector:
        said.parts.append(said.selector(discourse.noun(discourse.compared)))
    # "Not much bigger" is less than "not bigger", so a hedge cannot be left out of a denial.
    if said.afterwards or not said.parts or any(part.holds("HEDGE") for part in parts):
        return unread(discourse, Phrase("denial", parts[0].start, parts[-1].end))
    match said.parts:  # who asks what is "not the same color as the cup" does not mean the cup
        case [logic.Relation(name, own)] if discourse.is_asking and isinstance(own, DEFINITE):
            if name.startswith("same_") and own != EACH_OTHER:
                return Said([logic.Not(said.parts[0]), logic.Not(own)])
        case [logic.QuantifiedRelation(name, logic.Each() | logic.Ratio("exactly", 1, 1) as rest)]:
            is_picked = host and not host.is_plural and host.phrase.has("THE")
            if discourse.is_asking and is_picked and name.startswith("same_"):
                # Of "the one that is not the same size as the others", none of them is that size.
                return Said([logic.Not(logic.Relation(name, rest.subject))])
    return Said([logic.Not(all_of(said.parts))])


def _one(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    try:
        with discourse.undone_if_unreadable():
            said = _meaning(discourse, phrase, host)
            said.parts = [discourse.checked(bounded(part)) for part in said.parts]
    except Unreadable:
        return unread(discourse, phrase)
    said.afterwards = [partial(_say_later, discourse, phrase, each) for each in said.afterwards]
    for part in said.parts:
        discourse.sources[part] = phrase
    return said


def _say_later(
    discourse: Discourse, phrase: Phrase, say: Callable[[Thing], None], thing: Thing
) -> None:
    """The thing is stated by now, and stays so if the rest cannot be read."""
    try:
        with discourse.undone_if_unreadable():
            say(thing)
    except Unreadable:
        discourse.unread.append(phrase)


def unread(discourse: Discourse, phrase: Phrase) -> Said:
    return Said([discourse.unknown(phrase)])


def _meaning(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    if meaning := MODIFIERS.get(phrase.kind):
        return meaning(discourse, phrase, host)
    match phrase.kind:
        case "ADJECTIVE" | "VALUE" | "PLACE" | "POSE":
            return Said([phrase.meaning])
        case "COMPARATIVE":
            return _comparative(discourse, phrase, host)
        case "SUPERLATIVE":
            return Said(selector=partial(logic.Selector, phrase.meaning, "superlative"))
        case "from_side":  # with no ordinal
            raise discourse.misparse(phrase)
        case "NEUTRAL" if discourse.quote(phrase).lower() == "different":
            if host is None or phrase.end > host.phrase.end:  # only before a noun is it "distinct"
                raise Unreadable
        case "valueless":
            raise discourse.misparse(phrase._replace(kind="adjectives_alone"))
        case "bare_region":
            return Said([named_place(phrase)])
        case "NEUTRAL" if phrase.meaning == "style" and discourse.has_denial:
            raise Unreadable  # to call a thing colorful claims nothing, but to deny it does
        case kind if kind not in _SMALL_WORDS:
            raise Unreadable
    return Said()


def _comparative(discourse: Discourse, word: Phrase, host: Thing | None) -> Said:
    """With no "than", it compares with another of its kind, or else with the last subject."""
    vocabulary, name = discourse.vocabulary, word.meaning
    if discourse.compared:  # "of the two, the red one is bigger"
        return Said(selector=partial(logic.Selector, name, "superlative"))
    words = discourse.words(host) if host else []
    head = [each for each in words if word_class(each, vocabulary) == "noun"]
    kin = [t for t in discourse.things if t is not host and set(head) <= set(discourse.words(t))]
    last = [thing for things in discourse.mains[-1:] for thing in things if thing is not host]
    is_predicated = host and not host.is_plural and word.start >= host.phrase.end
    if is_predicated and not kin and len(last) == 1 and not last[0].is_plural:
        return Said([logic.Relation(name, discourse.reference(last[0]))])
    kind = discourse.noun(head if kin else [])
    return Said([logic.QuantifiedRelation(name, logic.Count("at_least", 1, kind))], is_vague=True)


def adjective_of(discourse: Discourse, part: Predicate) -> str:
    """The attribute, if the part is an adjective for one of its values."""
    vocabulary = discourse.vocabulary
    return attribute_of(part, vocabulary) if is_value(part, vocabulary) else ""


def _is_region(discourse: Discourse, part: Predicate) -> bool:
    vocabulary = discourse.vocabulary
    is_place = word_class(part, vocabulary) == "place" and part != CUT_OFF
    is_place &= isinstance(part, logic.Property)
    return is_place and not vocabulary.properties[part.construct()].is_own


def _is_blend(discourse: Discourse, values: list[Predicate]) -> bool:
    """Such as "olive-yellow", which is one shade."""
    if list(map(type, values)) != [logic.Property, logic.Attribute]:
        return False
    first, second = map(discourse.sources.get, values)
    return bool(first and second and first.end == second.start)


def _spread(discourse: Discourse, said: Said, host: Thing | None, words: list[Phrase]) -> Said:
    """Things that are "red and blue", or "at the top and on the left", are each one."""
    if not said.parts:
        return said
    if host and discourse.is_container(host):
        return _of_contents(discourse, said, host)
    is_plural = host and host.is_plural
    said.parts = said.parts if is_plural else list(map(discourse.checked, centered(said.parts)))
    rivals = [
        [part for part in said.parts if adjective_of(discourse, part) == attribute]
        for attribute in discourse.vocabulary.attributes
    ]
    rivals = [values for values in rivals if not _is_blend(discourse, values)]
    is_listed = discourse.is_in_box and discourse.is_asserting  # "a red and blue block"
    is_one = host is not None and not (is_plural or is_listed)
    is_one &= not host or not host.amount.bounds or host.amount.is_bare  # not "some" or "no"
    is_one &= not host or host.phrase.kind != "headless" or host.phrase.has("A", "THE", "ONE")
    has_and = any(word.has("AND") for word in words)
    is_one |= bool(host and host.amount.is_none) and has_and and any(w.kind == "BE" for w in words)
    unread = [part for part in said.parts if isinstance(part, logic.Unread)]
    regions = list(filter(partial(_is_region, discourse), said.parts)) if is_plural else []
    for options in (*rivals, regions):
        options = list(dict.fromkeys(options))
        if is_one and len(options) > 1:  # it cannot be both, though that may be what is said
            first, second, *_ = (discourse.sources[each] for each in options)
            if not has_and:
                raise discourse.misparse(Phrase("adjectives", first.start, second.end))
            if discourse.vocabulary.is_open:  # a real thing can, and a scene gives only one
                both = discourse.unknown(Phrase("adjectives", first.start, second.end))
                said.parts = [*(p for p in said.parts if p not in options), any_of(options), both]
        elif len(options) > 1 or (options and unread and is_plural and has_and):
            said.parts = [part for part in said.parts if part not in options + unread]
            said.parts.append(any_of(options + unread))
            is_note = host and host.phrase.kind == "headless" and not host.amount.bounds and has_and
            if host and (is_plural or is_listed or is_note) and not host.amount.is_none:
                said.afterwards.append(partial(each_occurs, discourse, options))
    return said


def _of_contents(discourse: Discourse, said: Said, host: Thing) -> Said:
    """A tower's values are those of its blocks. A box has none."""
    if values := [part for part in said.parts if adjective_of(discourse, part)]:
        if logic.Property("tower") not in opened([discourse.reference(host)]):
            raise Unreadable
        others = [part for part in said.parts if part not in values]
        said.parts = [*conjuncts(all_blocks(values, discourse.vocabulary)), *others]
    return said


def each_occurs(discourse: Discourse, options: Sequence[Predicate], thing: Thing) -> None:
    if not (thing.is_plural or discourse.is_in_box):
        kind = [any_of(map(discourse.reference, discourse.subjects or [thing]))]  # of several
    else:
        kind = [word for word in discourse.words(thing) if word != any_of(options)]
    for option in options:
        source = discourse.sources.get(option, thing.phrase)
        discourse.state(logic.Existential(discourse.noun([option, *kind])), source)


def only_says_each_occurs(action: Callable[[Thing], None]) -> bool:
    if isinstance(action, partial) and action.func is _say_later:
        action = action.args[-1]
    return isinstance(action, partial) and action.func is each_occurs


def _alternatives(
    options: list[list[Predicate]], adjective_of: Callable[[Predicate], str]
) -> Predicate:
    """In "red, green or blue" the comma is "or" too. "Large red or blue" is large either way."""
    attribute, *more = {adjective_of(part) for option in options[1:] for part in option}
    others = [part for part in options[0] if adjective_of(part) != attribute]
    if attribute and not more and len(others) < len(options[0]):
        values = [part for option in options for part in option if part not in others]
        return all_of([*others, any_of(values)])
    return any_of(map(all_of, options))


def _flattened(parts: Iterable[Phrase]) -> Iterable[Phrase]:
    for part in parts:
        if {each.kind for each in part.parts} == {"NEUTRAL", "FEATURE"}:
            yield part._replace(kind="valueless")  # "different colors" gives no value
        elif part.kind in _WRAPPERS:
            yield from _flattened(part.parts)
        elif part.kind in ("OR", "AND", "COMMA"):  # between adjectives
            yield Phrase("joint", part.start, part.end, (part,))
        else:
            yield part


def names_unread_thing(unread: Phrase) -> bool:
    """Whether it may bring in a thing, which a later "it" or "which" would then mean."""
    return any(
        part.kind in ("A", "THE", "heads") or (part.kind in RUNS and part.meaning)
        for part in unread.walk()
    )


def _cut_at_unread_thing(parts: Iterable[Phrase]) -> Iterator[Phrase]:
    """In "dwarfs a circle, which is red", the relative clause is unread too."""
    is_lost = False
    for before, part in pairwise([NO_PAUSE, *parts]):
        inner = part.parts[0] if part.kind in ("outer", "last_modifier") else part
        if part.kind == "predicate":
            yield part._replace(parts=tuple(_cut_at_unread_thing(part.parts)))
        elif before.kind in ("has_match", "has_inside") and part.kind == "last_modifier":
            yield Phrase("TAIL", part.start, part.end)  # it may be about the other thing
        else:
            yield Phrase("TAIL", part.start, part.end) if is_lost and inner.has("THAT") else part
        is_lost |= inner.kind in ("tail", "said_junk") and names_unread_thing(inner)
