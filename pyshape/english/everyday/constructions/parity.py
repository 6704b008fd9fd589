"""Odd and even numbers of things."""

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_front
from pyshape.english.everyday.constructions.scenery import state_scenery
from pyshape.english.everyday.discourse import Discourse
from pyshape.english.everyday.grammar import clause
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.noun_phrases import read_phrase
from pyshape.english.everyday.phrases import Phrase


@clause("""
    parity: (front? _presenter)? A _odd_or_even _count_of_kind parity_kind
        | A _odd_or_even _count_of_kind parity_kind predicate
        | THE "total"? _count_of_kind parity_kind BE NOT? (_odd_or_even | A _odd_or_even "number")
        | THE parity_kind BE NOT? _odd_or_even "in number"
    _odd_or_even: odd | "even"
    odd: "odd" | "uneven"
    _count_of_kind: ("number" | "count" | "amount") "of" "the"?
    parity_kind: (parity_noun outer* | _boxes) -> phrase
    parity_noun: adjectives? parity_head -> noun
    parity_head: _head -> heads
""")
def parity(discourse: Discourse, phrase: Phrase) -> None:
    """Of one kind only: "an even number of circles and squares" may mean as many of each.

    > The number of squares is odd.
    there is an odd number of squares
    > An even number of the circles are red.
    there is an even number of red circles
    """
    front, whole = read_front(discourse, phrase)
    state_scenery(discourse, phrase)
    with discourse.describing():
        (thing,), said = read_phrase(discourse, phrase.all("phrase")[0], Setting(whole=whole))
        said.add(read_modifiers(discourse, phrase.all("predicate"), thing))
    if said.afterwards or said.selector:
        raise Unreadable
    counted = discourse.noun([*thing.domain, *thing.parts, *said.parts, *front.parts])
    discourse.state(logic.Parity(phrase.has("odd") != phrase.has("NOT"), counted), phrase)
