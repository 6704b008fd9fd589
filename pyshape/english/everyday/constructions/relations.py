"""Relations to things that are named, pointed back to, or left to be understood."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import NONE, Unreadable
from pyshape.english.everyday.constructions.degrees import is_several
from pyshape.english.everyday.determiners import excludes_others
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import modifier, verb
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import (
    CONTACT,
    ON,
    OPPOSITES,
    POLE_OF_SIDE,
    SIDE_OF_POLE,
    against_frame,
    all_of,
    almost_touching,
    any_of,
    half,
)
from pyshape.english.everyday.references import (
    objects_of,
    such_that,
    to_each_other,
    toward,
    towards_sides,
)
from pyshape.english.everyday.rephrasing import phrase_of
from pyshape.english.everyday.words import words_of
from pyshape.english.nouns import Noun
from pyshape.logic import Predicate


@modifier("""
    relation: ((_way COMMA)* _way (AND | OR))? _degree* RELATION objects
    _way: _degree* (DIRECTION | RELATION)
    objects: _opener? object (more_objects* | or_object+ | listed_objects)
        | EACH_OTHER | centre | border
    more_objects.-8: AND object
    or_object: OR object -> more_objects
    listed_objects.-15: (COMMA object)+ COMMA? (AND | OR) object -> more_objects
    centre: THE? SIDE+ _of_frame?
    border: THE? (A | ANY | "one")? SIDE* REGION+ _of_frame? | (THE | A)? BOX REGION | frame
""")
def relation(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """One relation or several, to some things or to a part of the picture.

    > A cross lies above and to the right of the circle.
    a cross is above the circle and to the right of the circle
    > A cross sits left of center.
    a cross is in the left half
    """
    objects = phrase.all("objects")[0]
    if host and not (host.is_plural or discourse.mains) and _points_back_to_host(objects):
        return Said([such_that(discourse, partial(_of_named_host, discourse, phrase))])
    names, known = _names(phrase), discourse.vocabulary.relations
    if discourse.has_denial and not phrase.has("ABOUT", "DEGREE"):
        words = " ".join(map(discourse.quote, phrase.all("RELATION"))).lower().split()
        names[-1] = words_of(discourse.vocabulary).classes(words).get("AT_LEAST", names[-1])
    is_almost = phrase.has("ABOUT") or "almost" in phrase.meanings("DEGREE")
    if is_almost and any(name in known and known[name].is_given for name in names):
        raise Unreadable  # it holds or it does not
    if phrase.has("OR") and not objects.has("object"):
        raise Unreadable
    if objects.has("EACH_OTHER") and host and not (host.is_plural or host.amount.bounds):
        listed = discourse.mains[-1] if discourse.mains else []  # "a cup and a plate touching ..."
        others = [thing for thing in listed if thing is not host]
        if len(others) != 1 or others[0].is_plural:
            raise Unreadable
        return Said([toward(discourse, name, others[0]) for name in names])
    if objects.has("EACH_OTHER"):
        return Said(list(map(partial(to_each_other, discourse), names)))
    if target := objects.first("centre", "border"):
        plain = phrase.meanings("DIRECTION", "RELATION", "VERB")
        if names == ["next_to"] and plain == ["touching"]:
            return Said([almost_touching(target)])
        names = names if "next_to" in names else plain
        try:
            return Said([against_frame(n, target) for name in names for n in name.split("&")])
        except Unreadable:
            raise discourse.misparse(target) from None  # "bigger than the lower one"
    for more in (each for joined in objects.all("more_objects") for each in joined.all("object")):
        core = more.parts[0]
        if core.kind == "headless" and core.has("ANOTHER", "OTHER") and host and host.amount.bounds:
            raise discourse.misparse(objects)  # "one is above it and another below" is two clauses
    for joined in objects.all("more_objects"):
        if host and host.is_plural and _begins_another_kind(objects, joined):
            raise discourse.misparse(joined)
    joints = [part.kind for more in objects.all("more_objects") for part in more.parts]
    is_choice, last_head = "OR" in joints, discourse.last_head
    with discourse.describing(is_choice or objects.has("NEITHER")):
        things = objects_of(discourse, objects, host, may_exclude=True)
    discourse.last_objects = things
    if host and last_head in host.parts:  # "a red one above a square, and a blue one"
        discourse.last_head = last_head
    said, at_side = Said(), list[Predicate]()
    if phrase.has("OR"):  # "above or below"
        names = ["|".join(names)]
    for whole in objects.all("object"):  # "the left edge of the circle"
        if whole.meanings("SIDE") == ["middle"]:
            raise Unreadable
        at_side += towards_sides(discourse, whole.meanings("SIDE"), things[0])
    each = [[toward(discourse, name, thing) for name in names] for thing in things]
    said.parts = [any_of(map(all_of, each))] if is_choice else [p for ps in each for p in ps]
    said.parts += at_side
    if any(excludes_others(thing.phrase) for thing in things):
        said.parts.append(_to_no_other(discourse, names, things, objects))
    if objects.has("NEITHER"):
        said.parts = [logic.Not(all_of(said.parts))]
    return said


@verb("""
    active: DEGREE? VERB objects
""")
def active(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A relation as a verb.

    > A cross abuts a circle or a square.
    a cross touches a circle or touches a square
    """
    return relation(discourse, phrase, host)


def _begins_another_kind(objects: Phrase, joined: Phrase) -> bool:
    """As the last words do in "cups behind the plate or red mugs"."""
    first, other = objects.all("object")[0].parts[0], joined.all("object")[0].parts[0]
    is_bare = other.kind == "noun" and other.parts[0].kind in ("adjectives", "heads")
    is_one = first.has("THE") and not is_several(first)
    return joined.has("OR") and is_bare and is_one and is_several(other)


def _points_back_to_host(objects: Phrase) -> bool:
    """As "the square next to it" does, where nothing else has been spoken of."""
    inner = (part for each in objects.all("object") for part in each.all("relation"))
    return any(part.meaning == "it" for each in inner for part in each.walk())


def _of_named_host(discourse: Discourse, phrase: Phrase, name: Predicate) -> None:
    discourse.mains.append([Thing(phrase, definite=name, is_stated=True)])
    with discourse.describing():
        said = relation(discourse, phrase, Thing(phrase))
    discourse.state(logic.Existential(name, all_of(said.parts)), phrase)


def _to_no_other(
    discourse: Discourse, names: list[str], things: list[Thing], objects: Phrase
) -> Predicate:
    """What "only" adds in "touches only the square and a circle"."""
    is_of_all = objects.parts[0].holds("ONLY") or things[-1].phrase.has("AND_NO_MORE")
    if (
        len(names) > 1
        or {"&", "|"} & set(names[0])
        or not is_of_all
        or any(t.is_other for t in things)
    ):
        raise Unreadable
    other = logic.Not(any_of(map(discourse.reference, things)))
    return toward(discourse, names[0], Thing(objects, NONE, [other]))


@modifier("""
    double: _degree* DOUBLE_RELATION object (DOUBLE_JOINT object)?
""")
def double(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A relation to two things.

    > A cross sits midway between the squares.
    a cross is between two squares
    """
    (name,) = phrase.meanings("DOUBLE_RELATION")
    if any(discourse.quote(each).lower() in ("is", "are") for each in phrase.parts[-1].all("tail")):
        raise Unreadable  # "closer to the cup than the plate is"
    things = objects_of(discourse, phrase, host)
    if len(things) == 1 and things[0].is_plural:
        if things[0].amount.number == 2:  # it says no more than "between" does
            discourse.redundant += things[0].phrase.all("amount")
        things *= 2
    if len(things) == 1:
        raise discourse.misparse(phrase)
    if len(things) != 2 or any(thing.amount.is_none for thing in things):
        raise Unreadable
    first, second = map(discourse.reference, things)
    discourse.last_objects = things
    return Said([logic.DoubleRelation(name, first, second)])


@modifier("""
    between_kinds.5: _degree* DOUBLE_RELATION (THE | A) unplaced AND unplaced shared_head
    shared_head: (NOUN | THING) -> heads
""")
def between_kinds(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same, where the two share their noun.

    > A cross sits between the red and blue circles.
    a cross is between the red circle and the blue circle
    """
    (heads,), article = phrase.all("heads"), phrase.all("THE", "A")[0]
    (noun,) = heads.parts
    one = heads._replace(parts=(noun._replace(meaning=Noun(head=noun.meaning.head)),))
    nouns = (phrase_of("noun", article, each, one) for each in phrase.all("adjectives"))
    objects = (phrase_of("object", each) for each in nouns)
    return double(discourse, phrase_of("double", *phrase.all("DOUBLE_RELATION"), *objects), host)


@modifier("""
    sideways: _degree* ("to" | "on" | "at") POSSESSIVE _degree? SIDE+ REGION?
        | _degree* "to" THE SIDE SIDE
""")
def sideways(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A side of something that was spoken of.

    > A cross. A circle is to its left.
    there is a cross
    a circle is to the left of a cross
    """
    poles = [POLE_OF_SIDE.get(side, "") for side in phrase.meanings("SIDE")]
    if not phrase.has("POSSESSIVE"):
        return Said([_direction(discourse, pole, phrase, host) for pole in poles])
    things = discourse.antecedent(phrase.meanings("POSSESSIVE") == ["they"], host)
    if not things:
        raise Unreadable
    discourse.last_objects = things
    return Said([toward(discourse, pole, thing) for thing in things for pole in poles])


@modifier("""
    direction.-20: _degree* DIRECTION
""")
def direction(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A relation whose reference is understood.

    > A cross. A circle sits lower down.
    there is a cross
    a circle is below a cross or in the lower half
    """
    (name,) = phrase.meanings("DIRECTION")
    if discourse.compared and name in OPPOSITES:  # "of the two, the red one is further left"
        return Said(selector=partial(logic.Selector, name, "superlative"))
    return Said([_direction(discourse, name, phrase, host)], is_vague=True)


def _direction(discourse: Discourse, name: str, phrase: Phrase, host: Thing | None) -> Predicate:
    """From the last reference, or else from the last thing or the middle of the picture."""
    if name not in (*OPPOSITES, "nearby"):
        raise Unreadable
    if objects := [thing for thing in discourse.last_objects if thing is not host]:
        if phrase.has("HEDGE") and name in OPPOSITES:  # "a little to the left"
            return logic.Not(all_of(toward(discourse, OPPOSITES[name], t) for t in objects))
        return all_of(toward(discourse, name, thing) for thing in objects)
    before = discourse.antecedent(False, host)
    options = [toward(discourse, name, thing) for thing in before]
    if name in SIDE_OF_POLE:
        options.append(half(SIDE_OF_POLE[name]))
    if not options:
        raise Unreadable
    return any_of(options)


@modifier("""
    two_ways: (relation | direction) AND (direction | sideways) | place OR place | both_relations
    both_relations.-6: "both"? relation AND relation -> outer
""")
def two_ways(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A second direction from the same reference, or a choice of places.

    > I see a cross above a circle and to the left.
    there is a cross that is above (a circle) that is to the left of a circle
    > A cross below a circle and left of a star.
    there is a cross that is below (a circle) that is to the left of a star
    """
    return read_modifiers(discourse, phrase.parts, host)


def _names(phrase: Phrase) -> list[str]:
    """The relations that are named, as their words of degree change them."""
    *before, name = phrase.meanings("DIRECTION", "RELATION", "VERB")
    degrees = phrase.meanings("DEGREE")
    if name in (*CONTACT, "containing") and (phrase.has("ABOUT") or "almost" in degrees):
        return ["next_to"]
    axis = "above" if name == ON else name.partition("|")[0]
    if axis in OPPOSITES and "just" in degrees:
        return [*before, name, "nearby"]
    if axis in OPPOSITES and "directly" in degrees and not before:
        return [f"directly_{axis}"]
    return [*before, name]


@modifier("""
    to_something.-25: _degree* TO_SOMETHING
    %declare TO_SOMETHING
""")
def to_something(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """A relation with no reference, which any other thing may be.

    > The square lies in front.
    the square is in front of a shape
    """
    (name,) = phrase.meanings("TO_SOMETHING")
    return Said([logic.Relation(name, discourse.noun([]))])


@modifier("""
    outside: "outside" "of"? objects
""")
def outside(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """No part of it is within the other.

    > The cross is outside the circle.
    the cross does not overlap the circle
    """
    things = objects_of(discourse, phrase.all("objects")[0], host)
    if not things:
        raise Unreadable
    return Said([logic.Not(toward(discourse, "overlapping", thing)) for thing in things])
