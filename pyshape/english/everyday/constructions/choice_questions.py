"""Questions that offer alternatives. The answer is each that holds, in the question's words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from pyshape import logic
from pyshape.english.everyday.amounts import MOST, Unreadable
from pyshape.english.everyday.asked import Asked
from pyshape.english.everyday.constructions.value_questions import values_of
from pyshape.english.everyday.discourse import Discourse, conjunction
from pyshape.english.everyday.grammar import interrogative
from pyshape.english.everyday.holes import filled, kinds_in, said_in, with_hole
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of
from pyshape.english.everyday.references import objects_of, toward
from pyshape.english.everyday.rephrasing import phrase_of
from pyshape.english.nouns import DEFINITE, attribute_of, conjuncts, opened, with_clauses
from pyshape.logic import Predicate, Sentence


@interrogative("""
    which_leads: _asker _is _leading (COMMA | COLON)? offered | BE offered _leading
        | ("of" | "between") offered_both COMMA _asker _is _leading
        | _which ONE? "of" offered_both _is _leading
    _leading: THE? (COMPARATIVE | SUPERLATIVE) ONE? | "more"? DIRECTION | (CLOSEST | nearer) object
        | JUNK
    nearer: ("closer" | "nearer") "to" | "nearer" | remoter
    remoter: ("farther" | "further") "away"? "from"
    offered: _option (COMMA _option)* COMMA? OR _option
    offered_both: _option (COMMA _option)* COMMA? AND _option -> offered
    _option: phrase | adjectival
    adjectival.-1: adjectives_only -> phrase
    adjectives_only: THE? unplaced -> headless
""")
def which_leads(discourse: Discourse, phrase: Phrase) -> Asked:
    """The one that is more so than each of the others.

    > Which is bigger, the square or the yellow circle?
    square
    > Is the square or the triangle closer to the blue circle?
    triangle
    """
    things = _definite(discourse, phrase)
    name, anchors = _pole(discourse, phrase), kinds_in(discourse, phrase.all("object"))

    def ahead_of(rival: Predicate) -> Predicate:
        if anchors:
            return logic.Proximity(name, anchors[0], rival)
        return discourse.checked(logic.Relation(name, rival))

    options = {
        label: logic.Existential(own, all_of(ahead_of(r) for r in things.values() if r != own))
        for label, own in things.items()
    }
    return _choice(options, conjunction(map(logic.Existential, things.values())))


@interrogative("""
    which_leads_again.3: BE phrase COMPARATIVE COMMA? OR BE phrase COMPARATIVE
""")
def which_leads_again(discourse: Discourse, phrase: Phrase) -> Asked:
    """The same, where the comparison is said of each.

    > Is the square bigger or is the yellow circle bigger?
    square
    """
    first, second = phrase.all("COMPARATIVE")
    if first.meaning != second.meaning:
        raise Unreadable
    offered = phrase_of("offered", *phrase.all("phrase"))
    return which_leads(discourse, phrase_of("which_leads", offered, first))


@interrogative("""
    which_is_nearer.3: BE phrase nearer either_anchor
    either_anchor: phrase OR ("to" | "from")? phrase -> offered
""")
def which_is_nearer(discourse: Discourse, phrase: Phrase) -> Asked:
    """The one that a thing is nearer to, or farther from.

    > Is the triangle closer to the square or to the blue circle?
    blue circle
    """
    (own,) = kinds_in(discourse, phrase.all("phrase"))
    things = _definite(discourse, phrase_of("which", *phrase.all("offered")))
    name, (first, second) = "farther" if phrase.holds("remoter") else "closer", things.values()
    if not isinstance(own, DEFINITE) or name not in discourse.vocabulary.selectors:
        raise Unreadable
    options = {
        label: logic.Existential(one, logic.Proximity(name, own, second if one == first else first))
        for label, one in things.items()
    }
    return _choice(options, conjunction(map(logic.Existential, (own, first, second))))


def _pole(discourse: Discourse, phrase: Phrase) -> str:
    """A user's "taller than" gives no word "taller", so that is looked up among the relations."""
    vocabulary = discourse.vocabulary
    for word in phrase.all("JUNK"):
        than = f"{discourse.quote(word).lower()} than"
        for name, relation in vocabulary.relations.items():
            if than in relation.phrases:
                return name
        raise Unreadable
    named = phrase.meanings("COMPARATIVE", "SUPERLATIVE", "DIRECTION", "CLOSEST")
    name = named[0] if named else "farther" if phrase.holds("remoter") else "closer"
    if name not in vocabulary.selectors:
        raise Unreadable
    return name


@interrogative("""
    which_outnumbers: BE "there" MORE offered (filler+ | said_there)?
        | _asker (_is MORE _common | BE "there" MORE "of") (COMMA | COLON)? offered
        | _which attribute HAVE MORE phrase? LYING? (COMMA | COLON) offered
        | BE "there" MORE compared_twice
        | BE offered MORE _common
        | BE ("there" MORE | MORE "of") phrase (THAT BE)? ways
    compared_twice.2: _option COMMA? OR (BE "there")? "more" _option -> offered
    _common: "common" | "numerous" | "frequent"
""")
def which_outnumbers(discourse: Discourse, phrase: Phrase) -> Asked:
    """The kind that there is more of, or less.

    > Are there more circles or squares?
    circles
    > Are there fewer triangles on the left or on the right?
    on the left
    > Which is more common, red or blue?
    neither
    """
    if phrase.has("ways"):
        (kind,) = kinds_in(discourse, phrase.all("phrase"))
        ways = _ways(discourse, phrase).items()
        kinds = {label: discourse.noun([kind, way]) for label, way in ways}
    else:
        kinds = _offered(discourse, phrase)
    verb, (direction,) = said_in(discourse, phrase, discourse.noun([])), phrase.meanings("MORE")
    options = {
        label: conjunction(
            logic.Difference("more_than", 0, direction, own, rival, verb)
            for rival in kinds.values()
            if rival != own
        )
        for label, own in kinds.items()
    }
    return _choice(options)


@interrogative("""
    mostly_which.2: BE phrase MOSTLY _made? ways | BE "most of" phrase _made? ways
""")
def mostly_which(discourse: Discourse, phrase: Phrase) -> Asked:
    """What more than half of some things are.

    > Are the shapes mostly on the left or on the right?
    neither
    > Are most of the circles red or round?
    round
    """
    (kind,) = kinds_in(discourse, phrase.all("phrase"))
    ways = _ways(discourse, phrase).items()
    options = {label: conjunction(MOST.statements(kind, way)) for label, way in ways}
    return _choice(options, logic.Existential(kind))


@interrogative("""
    which_of.-1: _asker (predicate | gapped) (COMMA | COLON) offered | gapped offered
""")
def which_of(discourse: Discourse, phrase: Phrase) -> Asked:
    """Those of some known things that are as said.

    > Which is green, the square or the triangle?
    triangle
    > Is the triangle below the square or the blue circle?
    square and blue circle
    """
    things = _definite(discourse, phrase)
    verb = said_in(discourse, phrase, discourse.noun([]))
    options = {label: logic.Existential(thing, verb) for label, thing in things.items()}
    return _choice(options, conjunction(map(logic.Existential, things.values())))


@interrogative("""
    which_way.-1: BE joined LYING? _made? ways
    ways: way (COMMA way)* COMMA? OR way
    way: (_adjective | place | relation | one_noun) -> predicate
    one_noun: a_noun -> nominal
    a_noun: indefinite -> phrase
    indefinite: A? adjectives? one_head -> noun
    one_head: (NOUN | THING) -> heads
""")
def which_way(discourse: Discourse, phrase: Phrase) -> Asked:
    """Where values of one attribute are offered, the answer may be any other of them too.

    > Is the triangle red or blue?
    green
    > Is the yellow circle large or small?
    small
    """
    frame, ways = definite_frame(discourse, phrase), _ways(discourse, phrase)
    words = chain.from_iterable(map(conjuncts, ways.values()))
    attribute, *others = {
        attribute_of(word, discourse.vocabulary) if isinstance(word, logic.Attribute) else ""
        for word in words
    }
    if attribute and not others:
        return filled(attribute, frame, values_of(discourse, attribute))
    asked = filled("choice", frame, ways)
    return _choice(asked.options, asked.claim)


@interrogative("""
    which_relation: BE joined LYING? _related (COMMA _related)* COMMA? OR RELATION objects
    _related: COMPARATIVE | RELATION
""")
def which_relation(discourse: Discourse, phrase: Phrase) -> Asked:
    """Several relations to the same things.

    > Is the yellow circle bigger or smaller than the square?
    smaller
    > Is the square bigger, smaller or the same size as the yellow circle?
    bigger
    """
    frame = definite_frame(discourse, phrase)
    ways = {
        _label(discourse, word).removesuffix(" than"): related(discourse, phrase, word.meaning)
        for word in phrase.all("COMPARATIVE", "RELATION")
    }
    asked = filled("choice", frame, ways)
    return _choice(asked.options, asked.claim)


def definite_frame(discourse: Discourse, phrase: Phrase) -> Sentence:
    """Only of known things is "or" a choice: "is any circle red or blue?" asks yes or no."""
    cores = [each.parts[0] for each in phrase.all("subjects")[0].all("phrase")]
    are_known = all(
        (core.has("THE") and not core.has("amount")) or core.meaning in ("it", "they")
        for core in cores
    )
    if not are_known:
        raise Unreadable
    return with_hole(discourse, phrase)


def related(discourse: Discourse, phrase: Phrase, relation: str) -> Predicate:
    """Being so to each of the phrase's objects."""
    objects = phrase.all("objects")[0]
    if objects.holds("OR", "NEITHER") or not objects.has("object"):
        raise Unreadable
    with discourse.describing():
        things = objects_of(discourse, objects, None)
    return all_of(toward(discourse, relation, thing) for thing in things)


def _choice(options: Mapping[str, logic.Node], there: logic.Node | None = None) -> Asked:
    """`there` says that the things to choose between exist."""
    premise = there if isinstance(there, Sentence) else None
    claim = premise or logic.Count("at_least", 0, logic.ANYTHING)
    return Asked("choice", claim, options, is_open=True, if_none="neither", premise=premise)


def _offered(discourse: Discourse, phrase: Phrase) -> dict[str, Predicate]:
    """A noun in the question narrows each: "which circle is bigger, the red or the blue one?"."""
    phrases, nouns = phrase.all("offered")[0].all("phrase"), phrase.all("phrase")
    kinds = _labelled(discourse, phrases, kinds_in(discourse, phrases))
    among = tuple(each for kind in kinds_in(discourse, nouns) for each in conjuncts(kind))
    return {label: with_clauses(kind, among) for label, kind in kinds.items()}


def _definite(discourse: Discourse, phrase: Phrase) -> dict[str, Predicate]:
    things = _offered(discourse, phrase)
    if not all(isinstance(thing, DEFINITE) for thing in things.values()):
        raise Unreadable
    return things


def _ways(discourse: Discourse, phrase: Phrase) -> dict[str, Predicate]:
    ways, anything = phrase.all("ways")[0].all("predicate"), discourse.noun([])
    if len({way.has("nominal") for way in ways}) > 1:  # "left of a cup or a plate"
        raise Unreadable
    if any(way.has("COMPARATIVE") for way in ways):
        raise Unreadable
    said = [said_in(discourse, phrase_of("way", way), anything) for way in ways]
    return _labelled(discourse, ways, said)


def _labelled(
    discourse: Discourse, phrases: Sequence[Phrase], meanings: Sequence[Predicate]
) -> dict[str, Predicate]:
    if len(set(meanings)) < len(meanings) or logic.ANYTHING in meanings:
        raise Unreadable
    labels = [_label(discourse, each) for each in phrases]
    if discourse.vocabulary.habits.answers == "as values":
        labels = _telling_values(discourse, meanings) or labels
    return dict(zip(labels, meanings, strict=True))


def _telling_values(discourse: Discourse, meanings: Sequence[Predicate]) -> list[str]:
    """Those of an attribute in which all differ, or else the one value that each has alone."""
    vocabulary = discourse.vocabulary
    words = [[p for p in opened([each]) if isinstance(p, logic.Attribute)] for each in meanings]
    values = [{attribute_of(word, vocabulary): word.name for word in own} for own in words]
    for attribute in (vocabulary.noun_attribute, *vocabulary.attributes):
        names = [own.get(attribute, "") for own in values]
        if all(names) and len(set(names)) == len(names):
            return names
    counts = Counter(name for own in values for name in own.values())
    alone = [[name for name in own.values() if counts[name] == 1] for own in values]
    return [names[0] for names in alone] if all(len(names) == 1 for names in alone) else []


def _label(discourse: Discourse, phrase: Phrase) -> str:
    """Its words as they were typed, without an article."""
    first, *rest = words = discourse.quote(phrase).split()
    return " ".join(rest if first.lower() in ("the", "a", "an") else words)
