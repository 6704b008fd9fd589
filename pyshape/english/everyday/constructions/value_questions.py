"""Questions that ask for a value of an attribute, or for several."""

from dataclasses import replace

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.asked import Asked
from pyshape.english.everyday.definites import by_place
from pyshape.english.everyday.discourse import Discourse, conjunction
from pyshape.english.everyday.grammar import interrogative
from pyshape.english.everyday.holes import HOLE, filled, kinds_in, sought, subjects_in, with_hole
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.everyday.rephrasing import being, phrase_of
from pyshape.english.lexicon import exact_values
from pyshape.english.nouns import conjuncts, opened
from pyshape.logic import ANYTHING, Predicate

_SIZES = ("small", "large")


@interrogative("""
    value_of: _which attribute ((_is | HAVE) joined _made? | DO joined (HAVE | _share) | joined BE)
        | (_which _is | "name" | "give")? THE? attribute "of" joined
        | "what" attribute "of" one_known | "there" BE joined "of" _which attribute
        | _which _is (joined "'s" | POSSESSIVE | compound_owner) attribute
        | joined (BE | HAVE) FLOAT? ("of" | _made)? _which attribute
        | "what" _is joined material | joined BE material "what"
        | "how" how_big _is joined | _which kind_of_thing BE plural_subject
    one_known.-8: known_thing -> subjects
    known_thing: known outer* -> phrase
    kind_of_thing.-4: THING -> attribute
    plural_subject: counted_definite -> subjects
    counted_definite: counted_noun outer* -> phrase
    counted_noun: THE amount adjectives? heads -> noun
    attribute: (("kind" | "type" | "sort") "of" | "object")? FEATURE | "object"? KIND
        | (KIND | "sort") "of" THING | size
    compound_owner.-8: nouned -> subjects  // "the cup material"
    size.-1: "size"
    how_big: ("big" | "large" | "small") -> attribute
    material: _made -> attribute
    _made: "made" ("of" | "from" | "out of" | "up of") | "composed of"
""")
def value_of(discourse: Discourse, phrase: Phrase) -> Asked:
    """Where the attribute is plural, each value that occurs is listed.

    > What color is the square?
    red
    > The green thing is what shape?
    triangle
    > What colors are the circles?
    blue and yellow
    > How big is the yellow circle?
    small
    """
    attribute = attribute_in(discourse, phrase.all("attribute")[0])
    if not _is_plural(discourse, phrase):
        frame = with_hole(discourse, phrase)
        return filled(attribute, _of_whichever(discourse, frame), values_of(discourse, attribute))
    kinds = kinds_in(discourse, subjects_in(phrase).all("phrase"))
    are_there = conjunction(map(logic.Existential, kinds))
    return replace(_listed(discourse, attribute, any_of(kinds)), premise=are_there)


def _of_whichever(discourse: Discourse, frame: logic.Sentence) -> logic.Sentence:
    """Careless writers say "the ball" of one of several. If those agree, there is an answer."""
    match frame:
        case logic.Existential(logic.Unique(kind), verb):
            if discourse.vocabulary.habits.typing == "careless":
                return logic.Connective("or", (frame, logic.Each(kind, verb)))
    return frame


@interrogative("""
    background_value: _which FEATURE _is THE BACKDROP _scenery*
        | _which _is THE (FEATURE "of" THE BACKDROP | BACKDROP "'s"? FEATURE) _scenery*
        | THE BACKDROP BE _which FEATURE
""")
def background_value(discourse: Discourse, phrase: Phrase) -> Asked:
    """What the things are seen against.

    > What is the color of the background?
    black
    """
    (attribute,) = phrase.meanings("FEATURE")
    if attribute != discourse.vocabulary.background or phrase.holds("VALUE"):
        raise Unreadable
    options = {name: logic.Background(name) for name in discourse.vocabulary.values[attribute]}
    return Asked(attribute, logic.Connective("or", (*options.values(),)), options)


@interrogative("""
    all_values.-2: _which "different"? attribute (("of" | "among") phrase)? _seen _among?
        | (_which BE | "list" | "name") "all"? THE "different"? attribute _seen? _among?
        | _which "different"? attribute DO phrase "come in"
""")
def all_values(discourse: Discourse, phrase: Phrase) -> Asked:
    """Those that occur, in the vocabulary's order.

    > What colors are there?
    red, green, blue and yellow
    > List the shapes on the right.
    triangle and circle
    """
    attribute = attribute_in(discourse, phrase.all("attribute")[0])
    if not _is_plural(discourse, phrase):
        raise Unreadable
    return _listed(discourse, attribute, discourse.noun(sought(discourse, phrase)))


@interrogative("""
    which_one.-3: (out_of | apart COMMA)? _asker (predicate | gapped)
        | out_of? _asker "'s" bare_complement
        | _which "other"? attribute _is ("there" | LYING) filler* apart
        | gap_last _asker | _asker DO VIEWER SHOW (filler+ | said_there)?
        | placed_first BE _asker | _which _is THE? attribute placed_first
    placed_first.-6: (relation | double | place) -> predicate
    _asker: "what" | who | _which (attribute | (attribute "of"?)? kind_sought | ONE | ONES)?
        | _which ONE? "of" phrase
    who: "who" | "whom"
    kind_sought: bare_noun outer* -> phrase
    bare_noun: OTHER? adjectives? heads -> noun
""")
def which_one(discourse: Discourse, phrase: Phrase) -> Asked:
    """Things are told by their names, else by their nouns, else by another attribute.

    Where scenes list the attribute, or the question is plural, each value that fits is given.

    > What is below the blue circle?
    triangle
    > Which circle is the biggest?
    blue
    > What is the blue circle directly above?
    triangle
    > Which shapes are not green?
    square and circle
    > Apart from the blue one, which circle is small?
    yellow
    """
    subject, verb = sought(discourse, phrase)
    named = phrase.first("attribute")
    attribute = attribute_in(discourse, named) if named else _telling(discourse, phrase, subject)
    kind, entry = discourse.noun([subject, verb]), discourse.vocabulary.attributes.get(attribute)
    has_places = bool(discourse.vocabulary.selectors)  # then one of several may be the plainest
    if (
        (entry and entry.is_given and not has_places)
        or _is_plural(discourse, phrase)
        or verb == ANYTHING
    ):
        listed = _listed(discourse, attribute, kind)
        return replace(listed, if_none="nobody") if phrase.has("who") else listed
    parts, selector = by_place(conjuncts(kind), discourse)
    kind = selector(discourse.noun(parts)) if selector else kind
    all_or_the_one = logic.Each(kind, HOLE), logic.Existential(logic.Unique(kind), HOLE)
    frame, values = logic.Connective("or", all_or_the_one), values_of(discourse, attribute)
    return replace(filled(attribute, frame, values), claim=logic.Existential(kind))


@interrogative("""
    which_nearest: near_subject BE CLOSEST _asker
    near_subject: known_object -> objects
    known_object: known _after* -> object
""")
def which_nearest(discourse: Discourse, phrase: Phrase) -> Asked:
    """What a thing is closest to is the one that is closest to it.

    > The triangle is closest to what shape?
    circle
    """
    objects, be, closest, *asker = phrase.parts
    said = being(phrase_of("closest", closest, objects), number=be.meaning)
    return which_one(discourse, phrase_of("which_one", *asker, said))


def attribute_in(discourse: Discourse, phrase: Phrase) -> str:
    """The attribute that the phrase names. "Size" may be none, and go by looks."""
    if named := phrase.meanings("FEATURE", "KIND"):
        return str(named[0])
    if phrase.has("THING"):
        return discourse.vocabulary.noun_attribute
    return "material" if discourse.quote(phrase).lower().startswith("made") else "size"


def values_of(discourse: Discourse, attribute: str) -> dict[str, Predicate]:
    """By the answer that each is."""
    vocabulary = discourse.vocabulary
    if attribute in vocabulary.attributes:
        values = exact_values(attribute, vocabulary)
        return {vocabulary.written(name): value for name, value in values.items()}
    if attribute != "size":
        raise Unreadable
    sizes = {name: discourse.checked(logic.Property(name)) for name in _SIZES}
    return sizes | {"medium": logic.Not(logic.Union((*sizes.values(),)))}


def _listed(discourse: Discourse, attribute: str, kind: Predicate) -> Asked:
    values = values_of(discourse, attribute)
    options = {name: logic.Existential(kind, value) for name, value in values.items()}
    return Asked(attribute, logic.Existential(kind), options, is_open=True, if_none="nothing")


def _is_plural(discourse: Discourse, phrase: Phrase) -> bool:
    """Whether the words for what is asked are."""
    for named in phrase.all("attribute"):
        entry = discourse.vocabulary.attributes.get(attribute_in(discourse, named))
        word = discourse.quote(named).lower().split()[0]
        return word in ("kinds", "types") or bool(
            entry and word in entry.plurals and word not in entry.phrases
        )
    nouns = (each for part in phrase.all("phrase") for each in part.parts[:1])
    heads = (h for noun in nouns if not noun.has("THE") for h in noun.all("heads"))
    are_plural = (word.is_plural for each in heads for word in each.meanings("NOUN", "THING"))
    return phrase.has("ONES") or any(are_plural)


def _telling(discourse: Discourse, phrase: Phrase, subject: Predicate) -> str:
    """The attribute that best tells which of these things is meant."""
    vocabulary = discourse.vocabulary
    names = [name for name, each in vocabulary.attributes.items() if each.is_proper]
    nouns = [vocabulary.noun_attribute]
    order = [*names, *nouns] if phrase.has("phrase", "who") else [*nouns, *names]
    known = discourse.features(opened([subject]))
    order += sorted(vocabulary.attributes, key=lambda name: -len(vocabulary.values[name]))
    open_ones = (name for name in order if name and name not in known)
    if phrase.has("who") and not names:
        raise Unreadable
    return next(open_ones, "")
