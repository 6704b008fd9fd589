"""What belongs to a thing: its attributes, its sides and its neighbours."""

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.determiners import core_of
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import clause, modifier
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.noun_phrases import read_phrase
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import POLE_OF_SIDE
from pyshape.english.everyday.references import toward
from pyshape.english.everyday.rephrasing import being, phrase_of, pronoun, related, statement, word

_SIZES = {"same": "same_size", "more": "bigger", "fewer": "smaller"}


@clause("""
    of_aspect: aspect predicate
    aspect: (owner | plural_owner) _aspect_name | THE? _aspect_name "of" (phrase | joined)
    _aspect_name: FEATURE | FIELD
    owner: _core outer* "'s" | POSSESSIVE
    plural_owner.-10: noun -> owner  // a plural's apostrophe is lost
""")
def of_aspect(discourse: Discourse, phrase: Phrase) -> None:
    """What is said of a thing's attribute is said of the thing.

    > The pentagon's colour is magenta.
    the pentagon is magenta
    > I see a square. Its size is small.
    there is a square
    a square is small
    """
    aspect, said = phrase.parts
    if said.holds("objects", "COLLECTIVE"):
        raise discourse.misparse(phrase)
    read_clause(discourse, statement(_owner_in(aspect), said))


@clause("""
    aspects_compared: aspect (BE | DO)? NOT? _adverb* _likened _other_aspect
    _likened: LIKENED | MORE "than"
    _other_aspect: aspect | owner | ("that" | "those") "of" phrase
""")
def aspects_compared(discourse: Discourse, phrase: Phrase) -> None:
    """Two things have the same value, or not. Sizes can be greater too.

    > The square's colour matches the triangle's.
    the square is the same color as the triangle
    > The size of the circle exceeds that of the square.
    the circle is bigger than the square
    """
    first, second = phrase.parts[0], phrase.parts[-1]
    (name, *others), (how,) = (
        {each for part in (first, second) for each in _aspects(discourse, part)},
        phrase.meanings("LIKENED", "MORE"),
    )
    denial = phrase.all("NOT")
    if name != "size":
        relation = f"{how}_{name}"
    elif how == "other" and not denial:
        relation, denial = _SIZES["same"], [word("NOT", phrase)]
    else:
        relation = _SIZES.get(how, "")
    if others or second.has("subjects") or relation not in discourse.vocabulary.relations:
        raise Unreadable
    said = being(*denial, related(relation, _owner_in(second)))
    read_clause(discourse, statement(_owner_in(first), said))


@modifier("""
    on_side_of_owner: _degree* ("to" | "on" | "at") _core "'s" _degree? SIDE ("side" | "hand side")?
""")
def on_side_of_owner(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as "to the left of".

    > A cross is to the square's left.
    a cross is to the left of the square
    """
    (side,) = phrase.meanings("SIDE")
    if side not in ("left", "right"):
        raise Unreadable
    relation = related(side, phrase_of("phrase", core_of(phrase)))
    degrees = tuple(phrase.all("DEGREE", "WHOLLY"))
    return read_modifiers(discourse, [relation._replace(parts=degrees + relation.parts)], host)


@clause("""
    of_neighbour: neighbour predicate | joined BE neighbour
    neighbour: owner _which_neighbour | THE _which_neighbour "of" phrase
    _which_neighbour: (SIDE | "nearest" | "closest") ("neighbour" | "neighbor")
""")
def of_neighbour(discourse: Discourse, phrase: Phrase) -> None:
    """The nearest thing, on one side if that is given.

    > The circle's left neighbour is a square.
    the shape closest to (the circle) that is to the left of the circle is a square
    """
    (neighbour,) = phrase.all("neighbour")
    (thing, *more), _ = read_phrase(discourse, _owner_in(neighbour), Setting(Thing(phrase)))
    sides = [POLE_OF_SIDE.get(side, "") for side in neighbour.meanings("SIDE")]
    if more or thing.is_plural or "closer" not in discourse.vocabulary.selectors:
        raise Unreadable
    anchor = thing.definite or logic.Unique(discourse.reference(thing))
    scope = discourse.noun(toward(discourse, side, thing) for side in sides)
    nearest = pronoun(logic.Selector("closer", "superlative", scope, anchor), neighbour)
    if subjects := phrase.first("subjects"):
        read_clause(discourse, statement(subjects, being(phrase_of("nominal", nearest))))
    else:
        read_clause(discourse, statement(nearest, phrase.parts[-1]))


def _aspects(discourse: Discourse, aspect: Phrase) -> list[str]:
    fields = (discourse.quote(each).lower() for each in aspect.all("FIELD") if not each.meaning)
    return [*filter(None, aspect.meanings("FEATURE", "FIELD")), *fields]


def _owner_in(phrase: Phrase) -> Phrase:
    """The noun phrase of the thing to which something belongs."""
    owner = phrase.first("owner", "phrase", "subjects") or phrase
    if owner.kind == "subjects":
        return owner
    if possessive := owner.first("POSSESSIVE"):
        return pronoun(possessive.meaning, possessive)
    return phrase_of("phrase", *owner.parts)
