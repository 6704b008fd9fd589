"""Which values of an attribute some things have between them."""

from functools import partial
from typing import Any

from pyshape import logic
from pyshape.english.everyday.amounts import ALL, EACH, Amount, Unreadable, amount_of
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import clause, modifier
from pyshape.english.everyday.modifiers import each_occurs, read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of

_OF_VALUES = {"VALUE", "FEATURE", "ONLY", "AND_NO_MORE", "SHADES_OF", "MADE_OF", "WITH", "NEUTRAL"}
_JOINTS = {"AND", "OR", "COMMA", "EITHER", "HEDGE", "ADVERB"}


@modifier("""
    per_kind: (("of" | "in" | "for") ("each" | "every") | "per") (FEATURE | KIND) | "of each"
""")
def per_kind(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """So many with each value that such things have, and they have several.

    > Two circles of each color.
    there are at least two circles
    there are at least two different colors among the circles
    all circles are the same color as exactly one other circle
    """
    if not host or not discourse.is_asserting:
        raise Unreadable
    unknown = discourse.vocabulary.attributes.keys() - discourse.features(host.domain + host.parts)
    features = phrase.meanings("FEATURE", "KIND") or list(unknown)
    named = [discourse.quote(each).lower() for each in phrase.all("KIND")]
    is_vague = (
        named and named[0] not in discourse.vocabulary.things.phrases and unknown != {*features}
    )
    if len(features) != 1 or is_vague:  # "of each kind" may mean each combination of values
        raise Unreadable
    (feature,) = features
    number = host.amount.number if host.amount.is_bare else None

    def count(thing: Thing) -> None:
        kind = discourse.description(thing)
        discourse.state(logic.Variety("at_least", 2, feature, kind), phrase)
        if number:
            alike = logic.QuantifiedRelation(
                f"same_{feature}", logic.Count("exactly", number - 1, kind)
            )
            discourse.state_all(ALL.statements(kind, alike), phrase)

    return Said(is_vague=True, afterwards=[count])


@modifier("""
    values: ("in" | "of" | MADE_OF | WITH ONLY) ONLY? _values FEATURE? AND_NO_MORE?
    _values: (_scene_word* SHADES_OF | _opener)? VALUE (_listed? _adjective)*
""")
def values(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The values of a thing, or of a whole list.

    > Squares and circles in red and blue.
    there is a shape that is a square or a circle
    there is a square
    there is a circle
    there is a red shape that is a square or a circle
    there is a blue shape that is a square or a circle
    """
    if not {each.kind for each in phrase.parts} <= _OF_VALUES | _JOINTS:
        raise Unreadable
    if "different" in (discourse.quote(each).lower() for each in phrase.all("NEUTRAL")):
        raise Unreadable  # "in different shades of gray"
    values = list(dict.fromkeys(phrase.meanings("VALUE")))
    attributes = [discourse.vocabulary.attributes[name] for name in discourse.features(values)]
    if len(attributes) == len(values) and any(each.is_given for each in attributes):
        return Said(values)  # "two mugs made of glass" leaves room for other mugs
    if len(attributes) > 1:
        raise Unreadable
    is_counted = (
        host and host.amount.bounds and (discourse.is_in_box or not host.phrase.has("heads"))
    )
    if len(values) == 1 and (is_counted or not (host and host.is_plural)):
        return Said(values)

    if discourse.is_in_box:
        discourse.redundant += phrase.all("ONLY", "AND_NO_MORE")

    def of_the_list(thing: Thing) -> None:
        listed = next((things for things in reversed(discourse.mains) if thing in things), [thing])
        kinds = [any_of(map(discourse.description, listed))]
        is_only = phrase.has("ONLY", "AND_NO_MORE") or discourse.is_in_box
        if is_only or all(each.amount.bounds and each.is_plural for each in listed):
            (every,) = ALL.statements(discourse.noun(kinds), any_of(values))
            discourse.state(every, phrase)
        for value in values:
            discourse.state(logic.Existential(discourse.noun([value, *kinds])), phrase)

    if not discourse.is_asserting or phrase.has("OR"):
        said = Said([any_of(values)])
        if host and host.amount == EACH and values[1:] and not phrase.has("OR"):
            said.afterwards.append(partial(each_occurs, discourse, values))
        return said
    return Said(afterwards=[of_the_list])


@modifier("""
    variety.-1: ("in" | "of" | MADE_OF | WITH) _variety
    bare_variety.-1: _variety -> variety
    _variety: ONLY? ("all" THE? | A)? (amount | "either") _of_feature OR_MORE? | "both" KIND
    _of_feature: (NEUTRAL | ADJECTIVE | "kinds of")* (FEATURE | "different" KIND)
""")
def variety(discourse: Discourse, phrase: Phrase, _host: Thing | None = None) -> Said:
    """How many values occur.

    > Circles in three colors.
    there is a circle
    there are exactly three different colors among the circles
    """
    (feature,), found = phrase.meanings("FEATURE", "KIND"), phrase.first("amount", "range")
    amount = amount_of(found) if found else ALL._replace(total=2)
    for comparator in phrase.meanings("OR_MORE"):
        amount = Amount(((comparator, amount.bounds[0][1]),))
    bounds: Any = [("exactly", amount.total)] if amount.total else amount.bounds
    if (amount.is_share and not amount.total) or phrase.has("ADJECTIVE"):
        raise Unreadable
    return counted_values(discourse, feature, bounds, phrase)


@clause("""
    of_values: _presenter? (THE? THING "of")? bare_variety (THAT? BE)? (relation | place)
""")
def of_values(discourse: Discourse, clause: Phrase) -> None:
    """How many values occur in a place.

    > Only one color is on the left.
    there is exactly one color among the shapes on the left
    """
    with discourse.describing():
        said = read_modifiers(discourse, clause.all("relation", "place"), None)
    if said.afterwards or clause.has("NOT"):
        raise Unreadable
    things = Thing(clause, EACH, said.parts, is_plural=True, is_stated=True)
    discourse.tell(things, variety(discourse, clause.all("variety")[0]), clause)


def counted_values(discourse: Discourse, attribute: str, bounds: Any, phrase: Phrase) -> Said:
    """The things have so many of the attribute's values."""

    def count(thing: Thing) -> None:
        kind = discourse.description(thing)
        for name, number in bounds:
            discourse.state(logic.Variety(name, int(number), attribute, kind), phrase)

    return Said(afterwards=[count])
