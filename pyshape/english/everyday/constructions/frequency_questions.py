"""Questions that ask for a value by how many things have it, or by which things share it."""

from pyshape import logic
from pyshape.english.everyday.amounts import NONE, Amount, Unreadable, amount_of, at_least
from pyshape.english.everyday.asked import Asked
from pyshape.english.everyday.constructions.frequencies import is_commonest
from pyshape.english.everyday.constructions.value_questions import attribute_in, values_of
from pyshape.english.everyday.discourse import Discourse, conjunction
from pyshape.english.everyday.grammar import interrogative
from pyshape.english.everyday.holes import kinds_in, sought, subjects_in
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.nouns import opened

_ONE = Amount((("exactly", 1),))


@interrogative("""
    commonest_value: _which _is THE _commonest attribute _among?
        | _which _of_things (_is THE? _commonest | _occurs THE? oftenest) _among?
        | _which _of_things (BE "there" | DO VIEWER (SHOW | HAVE)) THE? oftenest THING? "of" _among?
        | _which _of_things BE THE? oftenest LYING _among?
        | _which _of_things ("dominates" | "dominate" | "predominates") _among?
        | _which attribute HAVE THE? oftenest (_how_numerous? phrase | _numerousness)? _seen?
        | _which _is THE attribute (WITH | THAT HAVE) THE? oftenest (THING | _numerousness) _seen?
        | _which _is THE attribute THAT (_is THE? _commonest | _occurs THE? oftenest) _among?
        | _which attribute _occurs ("on" | "in" | "by") THE oftenest phrase _seen?
        | _which (_is THE attribute THAT | attribute DO) most "of" phrase _share
    _of_things: attribute ("of"? THING)? | any_kind
    any_kind.-1: THING -> attribute
    _occurs: "only"? (LIGHT | "repeats" | "shows up") | BE "only"? (LYING | _repeated)
    _repeated: "used" | "repeated" | "occurring"
    _commonest: ORDINAL? COMMONEST
    _numerousness: "number" | "amount" | "quantity" | "count" | "population" | "examples"
    _how_numerous: _numerousness "of"
    oftenest: (most | least) ("often" | "frequently" | "commonly" | "times")?
    most: "most" | "more" | "highest" | "greatest"
    least: "least" | "fewest" | "fewer" | "less" | "lowest"
    _among: LYING? ("of" | "among" | "amongst" | "for" | in_things) phrase _seen? | filler+
        | said_there
    in_things.-10: "in"
    said_there.-1: _modifier+ -> predicate
""")
def commonest_value(discourse: Discourse, phrase: Phrase) -> Asked:
    """A tie has no answer.

    > What is the most common shape?
    circle
    > Which color appears least often among the circles?
    None
    """
    attribute = attribute_in(discourse, phrase.all("attribute")[0])
    among = discourse.noun(sought(discourse, phrase))
    is_least = any(each.has("least") for each in phrase.all("oftenest"))
    direction = next(iter(phrase.meanings("COMMONEST")), "fewer" if is_least else "more")
    rank = next(iter(phrase.meanings("ORDINAL")), 1)
    if attribute not in discourse.vocabulary.attributes:
        raise Unreadable
    options = {
        name: is_commonest(discourse, value, direction, rank, among)
        for name, value in values_of(discourse, attribute).items()
    }
    return Asked(attribute, logic.Existential(among), options)


@interrogative("""
    value_by_number: out_of? _which _of_things _occurs _so_often _among?
        | _which _of_things (repeats | BE repeats) _among?
        | _which _is THE ONLY? repeats attribute _among?
        | _which _is THE ONLY? attribute THAT BE? repeats _among?
        | _which _is THE attribute THAT _occurs _so_often _among?
        | _which _is THE attribute (THAT BE)? "shared by" so_many
        | _which (attribute | _is THE ONLY? attribute THAT) _had_by so_many
        | _which _of_things (DO so_many _share | BE "there" _so_many_times THING? "of" filler*)
        | so_many _share _which attribute
        | _which attribute (BE ABSENT | (BE | DO) NOT (LYING | LIGHT)) (("from" | "in") frame)?
    repeats: "repeats" "itself"? | "repeated" | "repeating" | "duplicated" | "not unique"
    _had_by: "only"? HAVE | BE "shared by" | (_occurs | BE "only"?) ("by" | "in" | "on" | "for")
    _so_often: "only"? times "only"?
    _so_many_times: "only"? amount
    so_many: "only"? (amount | A "single") ("of" THE)? kind_sought (filler | "here")*
    _share: "share" | "have in common"
""")
def value_by_number(discourse: Discourse, phrase: Phrase) -> Asked:
    """The value that so many things have, or that none has.

    > Which shape appears twice?
    circle
    > What shape is shared by two of the things?
    circle
    """
    attribute = attribute_in(discourse, phrase.all("attribute")[0])
    counted = phrase.first("so_many") or phrase
    amount, among = how_often(phrase), discourse.noun(sought(discourse, counted))
    options = {
        name: conjunction(amount.statements(among, value))
        for name, value in values_of(discourse, attribute).items()
    }
    return Asked(attribute, logic.Existential(among), options)


def how_often(phrase: Phrase) -> Amount:
    """How many things have the value that is asked about."""
    counted = phrase.first("so_many") or phrase
    if amount := counted.first("amount", "range"):
        return amount_of(amount)
    return at_least(2) if phrase.has("repeats") else _ONE if counted.has("A") else NONE


@interrogative("""
    shared_value.-2: _which (attribute BE | _is THE? attribute (THAT BE)?) "shared by" joined
        | _which attribute DO joined _share
        | _which _of_things (BE NOT? LYING? _made? | LIGHT) "in"? "both" both_kinds _versions?
    _versions: "versions" | "forms"
    both_kinds.4: adjectival AND adjectival -> subjects
""")
def shared_value(discourse: Discourse, phrase: Phrase) -> Asked:
    """The value that things of each of several kinds have.

    > What shape is shared by a blue thing and a yellow thing?
    circle
    """
    attribute = attribute_in(discourse, phrase.all("attribute")[0])
    kinds = kinds_in(discourse, subjects_in(phrase).all("phrase"))
    if len(kinds) < 2:
        raise Unreadable

    def is_shared(value: logic.Predicate) -> logic.Sentence:
        by_all = conjunction(logic.Existential(kind, value) for kind in kinds)
        if phrase.has("NOT"):
            return conjunction([logic.Existential(discourse.noun([value])), logic.Negation(by_all)])
        return by_all

    options = {name: is_shared(value) for name, value in values_of(discourse, attribute).items()}
    return Asked(attribute, conjunction(map(logic.Existential, kinds)), options)


@interrogative("""
    in_common: "what" DO joined FLOAT? "have in common"
""")
def in_common(discourse: Discourse, phrase: Phrase) -> Asked:
    """Each value that they all have, and that the question does not name.

    > What do the blue thing and the yellow thing have in common?
    circle
    """
    kinds = kinds_in(discourse, subjects_in(phrase).all("phrase"))
    named = frozenset.intersection(*(discourse.features(opened([kind])) for kind in kinds))
    options = {
        name: conjunction(logic.Each(kind, value) for kind in kinds)
        for attribute in discourse.vocabulary.attributes.keys() - named
        for name, value in values_of(discourse, attribute).items()
    }
    there = conjunction(map(logic.Existential, kinds))
    ordered = dict(sorted(options.items()))
    return Asked("choice", there, ordered, is_open=True, if_none="nothing", premise=there)
