"""Comparisons of the numbers of two kinds of thing."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from pyshape import logic
from pyshape.english.everyday.amounts import ALL, Unreadable, amount_of
from pyshape.english.everyday.determiners import excludes_others
from pyshape.english.everyday.discourse import Discourse, Thing, conjunction
from pyshape.english.everyday.existentials import borrowed_head
from pyshape.english.everyday.grammar import SHOWN, clause, shown
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.noun_phrases import read_phrase
from pyshape.english.everyday.partitives import Features, features_in
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of, any_of
from pyshape.english.everyday.rephrasing import word
from pyshape.english.nouns import conjuncts
from pyshape.logic import ANYTHING, Predicate, Sentence

_ROUGHLY = (("at_least", Fraction(2, 3)), ("at_most", Fraction(3, 2)))

Claims = Callable[[Discourse, Phrase, Predicate], list[Sentence]]


@shown("""
    comparison: HEDGE* amount? MORE _compared ("than" _there_are? _compared)? _margin?
    _compared: "of"? phrase
    _there_are: "there" BE
    _margin: "by" amount
""")
def comparison(discourse: Discourse, phrase: Phrase, verb: Predicate) -> list[Sentence]:
    """Where the second kind is left out, it is the things last spoken of.

    > I count two more circles than squares.
    there are exactly two more circles than squares
    > I see no more circles than squares.
    there are at most zero more circles than squares
    """
    return _differences(phrase, _two_kinds(discourse, phrase), verb)


@shown("""
    multiple: ABOUT? COMPARATOR? FACTOR? "as many" _compared _as?
        | ABOUT? COMPARATOR? FACTOR "more" _compared ("than" _there_are? _compared)?
    _as: ("as" | to_as) _there_are? _compared
    to_as.-5: "to"  // "an equal number of cups to plates"
""")
def multiple(discourse: Discourse, phrase: Phrase, verb: Predicate) -> list[Sentence]:
    """ "Three times more" is taken as "three times as many".

    > Twice as many circles as squares.
    there are exactly twice as many circles as squares
    > There aren't as many circles as squares.
    it is not the case that there are at least as many circles as squares
    """
    if discourse.has_denial and not phrase.has("ABOUT", "COMPARATOR", "FACTOR"):
        phrase = phrase._replace(parts=(word("COMPARATOR", phrase, "at_least"), *phrase.parts))
    return _multiples(phrase, _two_kinds(discourse, phrase), verb)


@shown("""
    equality: ABOUT? (A | THE)? ABOUT? EQUAL "of"? joined _as?
""")
def equality(discourse: Discourse, phrase: Phrase, verb: Predicate) -> list[Sentence]:
    """There are as many of each kind as of the next.

    > Equally many red and blue circles.
    there are exactly as many red circles as blue circles
    """
    kinds = _two_kinds(discourse, phrase, is_equality=True)
    if discourse.is_asking and not phrase.has("ABOUT"):  # to one who asks, zero equals zero
        return [logic.Difference("exactly", 0, "more", *pair, verb) for pair in pairwise(kinds)]
    return _multiples(phrase, kinds, verb)


@shown("""
    parts_compared.2: HEDGE* amount? MORE whole_kind of_part "than" _there_are? of_part _margin?
        | ABOUT? COMPARATOR? FACTOR? "as many" whole_kind of_part "as" _there_are? of_part
        | ABOUT? (A | THE)? EQUAL "of" whole_kind of_part (AND | "as" _there_are?) of_part
    whole_kind: bare_noun -> phrase
    of_part: (place | relation | double | relative) -> predicate
""")
def parts_compared(discourse: Discourse, phrase: Phrase, verb: Predicate) -> list[Sentence]:
    """Things of one kind in two places.

    > There are more circles on the left than on the right.
    there are more circles on the left than circles on the right
    > I see twice as many circles above the star as below it.
    there are exactly twice as many circles that are above the star as circles that are below the
        star
    """
    (kind,) = _kinds(discourse, phrase)
    kinds = [discourse.noun([kind, _verb(discourse, [each])]) for each in phrase.all("predicate")]
    return (_differences if phrase.has("MORE") else _multiples)(phrase, kinds, verb)


@shown("""
    evenness: ABOUT? (A | THE | ANY)? ABOUT? EQUAL ("of" | "in") _each_of_two (FEATURE | KIND)?
    _each_of_two: "each" | "both" | "the two"
""")
def evenness(discourse: Discourse, phrase: Phrase, verb: Predicate) -> list[Sentence]:
    """Several values occur, and each as often as any other.

    > Equal numbers of each color.
    there are at least two different colors
    for every shape v, for every shape w, there are exactly zero more shapes that are v or the same
        color as v than shapes that are w or the same color as w
    """
    features = phrase.meanings("FEATURE", "KIND")
    if not features or phrase.has("ABOUT"):
        raise Unreadable
    kind = discourse.noun([*_among(discourse, frozenset(features), is_named=False), verb])
    names = logic.NAMES[-2:]
    first, second = (discourse.noun([kind, sharing(discourse, features[0], n)]) for n in names)
    is_even: Sentence = logic.Difference("exactly", 0, "more", first, second)
    for name in reversed(names):
        (is_even,) = ALL.statements(kind, logic.SuchThat(name, is_even))
    is_two = discourse.quote(phrase).lower().split()[-2] in ("both", "two")
    return [logic.Variety("exactly" if is_two else "at_least", 2, features[0], kind), is_even]


def sharing(discourse: Discourse, attribute: str, name: str) -> Predicate:
    """The named thing, or one with its value."""
    itself = logic.Name(name)
    return logic.Union((itself, discourse.checked(logic.Relation(f"same_{attribute}", itself))))


@clause("""
    tally: _number_of BE NOT? HEDGE* amount? MORE "than" _other_number _margin?
        | _number_of "exceeds" _other_number _margin?
        | phrase (DO NOT?)? _adverb* OUTNUMBER phrase (_margin | "by"? odds)?
        | phrase BE NOT? _adverb* outnumbered phrase (_margin | "by"? odds)?
    outnumbered: "outnumbered by"
    odds: NUMBER ("to" | COLON) NUMBER
    _number_of: THE? "total"? ("number" | "amount" | "count") "of" phrase
    _other_number: _number_of | "that of"? phrase
""")
def tally(discourse: Discourse, phrase: Phrase) -> None:
    """One number is greater than another.

    > Circles outnumber squares by three.
    there are exactly three more circles than squares
    > Squares are outnumbered by circles two to one.
    there are exactly twice as many circles as squares
    > The number of circles is smaller than that of squares.
    there are fewer circles than squares
    """

    def claims(discourse: Discourse, phrase: Phrase, verb: Predicate) -> list[Sentence]:
        kinds = _two_kinds(discourse, phrase)[:: -1 if phrase.has("outnumbered") else 1]
        if not (odds := phrase.first("odds")):
            return _differences(phrase, kinds, verb)
        more, fewer = odds.meanings("NUMBER")
        if not more > fewer > 0:
            raise Unreadable
        return [logic.Multiple("exactly", *Fraction(more, fewer).as_integer_ratio(), *kinds)]

    state_comparison(discourse, phrase, claims)


@clause("""
    proportion: THE ("ratio" | "proportion") "of" phrase "to" phrase BE NOT? "exactly"? odds
""")
def proportion(discourse: Discourse, phrase: Phrase) -> None:
    """The quotient of two numbers.

    > The ratio of circles to squares is 3:2.
    there are exactly 3/2 as many circles as squares
    """

    def claims(discourse: Discourse, phrase: Phrase, _verb: Predicate) -> list[Sentence]:
        first, second = phrase.all("odds")[0].meanings("NUMBER")
        if not (first and second):
            raise Unreadable
        ratio = Fraction(first, second).as_integer_ratio()
        return [logic.Multiple("exactly", *ratio, *_two_kinds(discourse, phrase))]

    state_comparison(discourse, phrase, claims)


@clause("""
    equal_numbers: _number_of (BE NOT? ABOUT? _equal ("as" | "to") | _equals) _other_number
        | THE? ("number" | "numbers" | "amount") "of" joined BE NOT? ABOUT? _equal
        | joined (BE | LIGHT)? (LYING | "in" | "of")* ABOUT? A? EQUAL ("in number" | "in numbers")?
    _equal: EQUAL | "the same"
    _equals: "equals" | "matches"
""")
def equal_numbers(discourse: Discourse, phrase: Phrase) -> None:
    """The same with the kinds as its subject.

    > Circles and squares are equal in number.
    there are exactly as many circles as squares
    """
    state_comparison(discourse, phrase, equality)


@clause("""
    more_so: MORE "of"? phrase predicate "than" BE? (quality | nominal)
""")
def more_so(discourse: Discourse, phrase: Phrase) -> None:
    """Two parts of one kind.

    > More of the circles are red than blue.
    there are more red circles than blue circles
    """

    def claims(discourse: Discourse, phrase: Phrase, verb: Predicate) -> list[Sentence]:
        kind, *_ = _kinds(discourse, phrase)
        options = (_verb(discourse, [p]) for p in phrase.all("predicate", "quality", "nominal"))
        return _differences(phrase, [discourse.noun([kind, each]) for each in options], verb)

    state_comparison(discourse, phrase, claims)


@clause("""
    compared_predication: _shown_instead predicate
""")
def compared_predication(discourse: Discourse, phrase: Phrase) -> None:
    """A comparison as the subject.

    > More circles than squares sit on the left.
    more circles than squares are on the left
    """

    def claims(discourse: Discourse, phrase: Phrase, _: Predicate) -> list[Sentence]:
        compared, *verbs = phrase.parts
        return SHOWN[compared.kind](discourse, compared, _verb(discourse, verbs))

    state_comparison(discourse, phrase, claims)


@clause("""
    number_is: _number_of BE NOT? amount | THE bare_kind_of "count" BE NOT? amount
        | joined filler? MAKE_UP total filler? | joined (LIGHT | BE? "used") times
    bare_kind_of: named -> phrase
    total: ABOUT? COMPARATOR? NUMBER -> amount
    times: (ABOUT? (COMPARATOR | "only")? (NUMBER "times" | TIMES)) -> amount
    %declare TIMES
""")
def number_is(discourse: Discourse, phrase: Phrase) -> None:
    """A count with its kind as the subject.

    > Squares and crosses add up to six.
    there are exactly six shapes that are squares or crosses
    > Red is used twice.
    there are exactly two red shapes
    > The number of circles is three.
    there are exactly three circles
    """

    def claims(discourse: Discourse, phrase: Phrase, _verb: Predicate) -> list[Sentence]:
        amount = amount_of(phrase.all("amount", "range")[0])
        return amount.statements(discourse.noun([any_of(_kinds(discourse, phrase))]))

    state_comparison(discourse, phrase, claims)


def state_comparison(
    discourse: Discourse,
    phrase: Phrase,
    claims_of: Claims,
    verb: Predicate = ANYTHING,
    is_denied: bool = False,
) -> None:
    unread = len(discourse.unread)
    with discourse.describing():
        claims = claims_of(discourse, phrase, verb)
    if discourse.left_out(claims, since=unread):
        raise Unreadable
    is_negated = is_denied != phrase.has("NOT")
    discourse.state_all([logic.Negation(conjunction(claims))] if is_negated else claims, phrase)
    discourse.subjects = []
    if not discourse.is_verbless:
        discourse.wholes.reset()
        discourse.mains.append([])  # a pronoun may mean either kind, or both


def _differences(phrase: Phrase, kinds: list[Predicate], verb: Predicate) -> list[Sentence]:
    direction: Any = next(iter(phrase.meanings("MORE")), "more")
    bounds: Any = [("more_than", 0)]
    for part in phrase.all("amount", "range"):
        amount = amount_of(part)
        if amount.is_none:
            bounds = [("at_most", 0)]
        elif amount.is_share:
            raise Unreadable
        elif not part.has("QUANTIFIER"):  # "a few more" says no more than "more"
            bounds = amount.bounds
    return [logic.Difference(name, n, direction, kinds[0], kinds[1], verb) for name, n in bounds]


def _multiples(phrase: Phrase, kinds: list[Predicate], verb: Predicate) -> list[Sentence]:
    factor = next(iter(phrase.meanings("FACTOR")), Fraction(1))
    comparator = next(iter(phrase.meanings("COMPARATOR")), "exactly")
    bounds: Any = _ROUGHLY if phrase.has("ABOUT") else [(comparator, 1)]
    factors = [(name, factor * share) for name, share in bounds]
    return [
        logic.Multiple(name, times.numerator, times.denominator, first, second, verb)
        for first, second in pairwise(kinds)
        for name, times in factors
    ]


def _verb(discourse: Discourse, parts: Sequence[Phrase]) -> Predicate:
    said = read_modifiers(discourse, parts, None)
    if said.afterwards or said.selector:
        raise Unreadable
    return all_of(said.parts)


def _among(discourse: Discourse, features: Features, is_named: bool) -> list[Predicate]:
    """The things that the compared ones are parts of."""
    if is_named:
        kind = discourse.wholes.just_named(features, 0).kind if discourse.is_verbless else []
        return discourse.guess(kind, [[]] if kind else [])
    return discourse.wholes.around(features, is_loose=discourse.is_verbless).kind


def _two_kinds(discourse: Discourse, whole: Phrase, is_equality: bool = False) -> list[Predicate]:
    """In "two circles, and twice as many squares", the second is the kind last spoken of."""
    kinds = _kinds(discourse, whole, is_equality)
    if len(kinds) > 1:
        return kinds
    if not discourse.subjects or not discourse.words(discourse.subjects[-1]):
        raise Unreadable
    return [*kinds, discourse.noun(discourse.words(discourse.subjects[-1]))]


def _kinds(discourse: Discourse, whole: Phrase, is_equality: bool = False) -> list[Predicate]:
    """One for each phrase, though "equally many red and blue circles" has two."""
    things = list[Thing]()
    phrases = [phrase for part in (whole, *whole.all("subjects")) for phrase in part.all("phrase")]
    is_choice = whole.holds("OR") and (len(phrases) == 1 or not whole.has("phrase"))
    if is_choice and is_equality:
        raise Unreadable
    features = frozenset[str]().union(*(features_in(p, discourse.vocabulary) for p in phrases))
    is_named = whole.holds("heads")
    has_both = len(phrases) > 1 or (is_equality and whole.holds("AND"))
    among = _among(discourse, features, is_named) if has_both else []
    for position, phrase in enumerate(phrases):
        head = borrowed_head(phrases, position) if is_named or len(phrases) == 1 else ANYTHING
        things += read_phrase(discourse, phrase, Setting(Thing(whole), head, is_plural=True))[0]
    if any(
        t.amount.bounds or t.definite or t.is_other or excludes_others(t.phrase) for t in things
    ):
        raise Unreadable
    kinds = [discourse.noun([*among, discourse.description(thing)]) for thing in things]
    parts = conjuncts(kinds[0])
    unions = [part for part in parts if isinstance(part, logic.Union) and part not in among]
    if len(kinds) > 1 or not is_equality or len(unions) != 1:
        return kinds
    others = [part for part in parts if part != unions[0]]
    return [discourse.noun([member, *others]) for member in unions[0].members]
