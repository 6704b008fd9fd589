"""Other ways to say "only"."""

from pyshape import logic
from pyshape.english.everyday.amounts import ALL
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.discourse import Discourse
from pyshape.english.everyday.grammar import clause
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.everyday.rephrasing import being, phrase_of, statement, word

_NOUNS = ("NOUN", "THING")


@clause("""
    only_ones: joined BE the_only | the_only BE joined | joined "alone" predicate
    the_only: only_noun outer* -> phrase
    only_noun: THE ONLY adjectives? (heads | ONE | ONES) -> noun
""")
def only_ones(discourse: Discourse, phrase: Phrase) -> None:
    """They are so, and nothing else is.

    > The circles are the only red shapes.
    all red shapes are circles
    the circles are red
    > The only shapes on the left are a cross and a circle.
    all shapes on the left are crosses or circles
    a cross is on the left
    a circle is on the left
    > The pentagon alone is blue.
    all blue shapes are the pentagon
    the pentagon is blue
    """
    subjects, kind = phrase.all("subjects")[0], phrase.first("phrase")
    if kind is None:
        said = phrase.all("predicate")[0]
    else:
        core = kind.parts[0]
        is_plural = core.has("ONES") or any(n.is_plural for n in core.parts[-1].meanings(*_NOUNS))
        if kind.start < subjects.start and not is_plural:
            raise discourse.misparse(phrase)  # "the only circle is a red one" describes it
        discourse.redundant += core.all("ONLY")
        words = core.parts[2:] if is_plural else (word("A", core.parts[0]), *core.parts[2:])
        bare = core._replace(parts=words, kind="noun" if core.has("heads") else "headless")
        said = being(phrase_of("nominal", kind.replaced(core, bare)))
    read_clause(discourse, statement(subjects, said, word("ONLY", phrase)))


@clause("""
    all_there_is: ALL_THERE_IS subjects
""")
def all_there_is(discourse: Discourse, phrase: Phrase) -> None:
    """They are there, and nothing else is.

    > All I see is a red square.
    there is a red square
    all shapes are red squares
    """
    read_clause(
        discourse, phrase_of("presence", word("SHOW", phrase, "all"), *phrase.all("subjects"))
    )


@clause("""
    values_used: THE ONLY? FEATURE _used BE COLON? listed_values
        | listed_values BE THE ONLY FEATURE _used
    listed_values: (VALUE | NOUN) (_listed (VALUE | NOUN))*
    _used: (filler | "used")*
""")
def values_used(discourse: Discourse, phrase: Phrase) -> None:
    """Each of the values occurs, and no other does.

    > The colours are red and blue.
    all shapes are red or blue
    there is a red shape
    there is a blue shape
    """
    listed, (feature,) = phrase.all("listed_values")[0], phrase.all("FEATURE")
    values = [getattr(each, "head", each) for each in listed.meanings("VALUE", "NOUN")]
    is_of_one = len(values) == 1 and not phrase.has("ONLY") and discourse.things
    if is_of_one or listed.has("OR") or discourse.features(values) != {feature.meaning}:
        raise discourse.misparse(phrase)
    if feature.meaning == discourse.vocabulary.noun_attribute and discourse.things:
        raise discourse.misparse(phrase)  # "the shapes" may be those that were spoken of
    discourse.state_all(ALL.statements(discourse.noun([]), any_of(values)), phrase)
    discourse.state_all((logic.Existential(discourse.noun([each])) for each in values), phrase)
