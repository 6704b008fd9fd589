"""Which value of an attribute is the most common, or the least."""

from typing import Any

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.constructions.comparisons import state_comparison
from pyshape.english.everyday.discourse import Discourse, conjunction
from pyshape.english.everyday.grammar import clause
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.lexicon import exact_values, value_word
from pyshape.english.nouns import attribute_of
from pyshape.logic import ANYTHING, Predicate, Sentence


@clause("""
    commonest: _one_value BE NOT? _most_common | _most_common BE NOT? A? _one_value
        | _one_value (LIGHT | BE "used") oftener (FEATURE | KIND)
        | "there" BE _more_than_others
    _more_than_others: "more" (VALUE THING | NOUN) "than any other" (FEATURE | KIND | THING) filler*
    _one_value: VALUE | THE? NOUN
    _most_common: THE ORDINAL? COMMONEST (FEATURE | KIND | THING | ONE)? (filler | "of" THE THING)*
    oftener: ("more often" | "more" | "more frequently") "than" ("any" | "every") "other"
""")
def commonest(discourse: Discourse, phrase: Phrase) -> None:
    """Of the values that occur, it has more things than each other one, or fewer.

    > Red is the most common color.
    there are more red shapes than green shapes and there are more red shapes than blue shapes and
        there are more red shapes than yellow shapes and there are more red shapes than magenta
        shapes and there are more red shapes than cyan shapes and there are more red shapes than
        gray shapes and there are more red shapes than black shapes and there are more red shapes
        than white shapes and there are more red shapes than orange shapes and there are more red
        shapes than purple shapes and there are more red shapes than pink shapes and there are more
        red shapes than brown shapes
    """

    def claims(discourse: Discourse, phrase: Phrase, _verb: Predicate) -> list[Sentence]:
        (word,) = phrase.meanings("VALUE", "NOUN")
        if phrase.has("THING") and not phrase.has("COMMONEST", "NOUN", "FEATURE"):
            raise Unreadable  # "more red things than other things" may count those together
        word = getattr(word, "head", word)
        attribute = attribute_of(word, discourse.vocabulary)
        is_of_another = any(each != attribute for each in phrase.meanings("FEATURE"))
        if not value_word(word, discourse.vocabulary) or not attribute or is_of_another:
            raise Unreadable
        rank = next(iter(phrase.meanings("ORDINAL")), 1)
        return [is_commonest(discourse, word, (*phrase.meanings("COMMONEST"), "more")[0], rank)]

    state_comparison(discourse, phrase, claims)


def is_commonest(
    discourse: Discourse,
    value: Predicate,
    direction: Any,
    rank: int = 1,
    among: Predicate = ANYTHING,
) -> Sentence:
    """`direction` is "more" or "fewer". A tie is no win, and a value that is absent no rival."""
    vocabulary, own = discourse.vocabulary, discourse.noun([value, among])
    values = exact_values(attribute_of(value, vocabulary), vocabulary)
    values.pop(value_word(value, vocabulary) or "", None)
    rivals = [discourse.noun([each, among]) for each in values.values()]

    def beats(first: Predicate, second: Predicate) -> Sentence:
        ahead = logic.Difference("more_than", 0, direction, first, second)
        if direction == "more":
            return ahead
        return logic.Connective("or", (ahead, logic.Count("exactly", 0, second)))

    def is_next(best: Predicate) -> Sentence:
        behind = (beats(own, rival) for rival in rivals if rival != best)
        return conjunction([logic.Existential(best), beats(best, own), *behind])

    if rank > 2 or not rivals:
        raise Unreadable
    wins = [beats(own, rival) for rival in rivals]
    if rank == 2:
        wins = [logic.Connective("or", tuple(map(is_next, rivals)))]
    return conjunction(wins if direction == "more" else [logic.Existential(own), *wins])
