"""Relations to things that are named, pointed back to, or left to be understood."""

from functools import partial
from itertools import pairwise

from pyshape import logic
from pyshape.english.everyday.amounts import NONE, SOME, Unreadable
from pyshape.english.everyday.constructions.varieties import counted_values
from pyshape.english.everyday.determiners import excludes_others
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import adjective, modifier, verb
from pyshape.english.everyday.modifiers import adjective_of, read_modifiers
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
from pyshape.english.everyday.words import words_of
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


def _points_back_to_host(objects: Phrase) -> bool:
    """As "the square next to it" does, where nothing else has been spoken of."""
    inner = (part for each in objects.all("object") for part in each.all("relation"))
    return any(word.meaning == "it" for each in inner for word in each.walk())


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
    things = objects_of(discourse, phrase, host)
    if len(things) == 1 and things[0].is_plural:
        things *= 2
    if len(things) == 1:
        raise discourse.misparse(phrase)
    if len(things) != 2 or any(thing.amount.is_none for thing in things):
        raise Unreadable
    first, second = map(discourse.reference, things)
    discourse.last_objects = things
    return Said([logic.DoubleRelation(name, first, second)])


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
    both_relations.-6: relation AND relation -> outer
""")
def two_ways(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A second direction from the same reference, or a choice of places.

    > I see a cross above a circle and to the left.
    there is a cross that is above (a circle) that is to the left of a circle
    > A cross below a circle and left of a star.
    there is a cross that is below (a circle) that is to the left of a star
    """
    return read_modifiers(discourse, phrase.parts, host)


@modifier("""
    closest: (THAT BE)? THE? (CLOSEST objects | ("farthest" | "furthest") (AT | "to")? THE? SIDE)
""")
def closest(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The one that is nearest to a thing, or farthest in a direction.

    > The shape farthest left is red.
    the leftmost shape is red
    """
    for side in phrase.meanings("SIDE"):
        if side not in POLE_OF_SIDE:
            raise Unreadable
        return Said(selector=partial(logic.Selector, POLE_OF_SIDE[side], "superlative"))
    (name,), objects = phrase.meanings("CLOSEST"), phrase.all("objects")[0]
    things = objects_of(discourse, objects, host)
    if len(things) != 1:
        raise Unreadable
    anchor = things[0].definite or logic.Unique(discourse.reference(things[0]))
    return Said(selector=lambda scope: logic.Selector(name, "superlative", scope, anchor))


@modifier("""
    collective: _degree* (("of" | "in" | "with") _degree*)? COLLECTIVE | ("in" | FORM) _lined_up
    _lined_up: A (_degree | "rough" | "loose" | "neat")* LINED_UP
""")
def collective(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """What several things are to each other.

    > The circles sit side by side.
    the circles are next to at least one other circle
    """
    if host and discourse.is_container(host) and phrase.has("COLLECTIVE"):
        raise discourse.misparse(phrase)  # `alike` compares boxes
    (name,) = phrase.meanings("COLLECTIVE", "VERB", "INTRANSITIVE", "LINED_UP")
    relation = discourse.vocabulary.relations.get(name)
    attribute, sign = (relation and relation.compares) or ("", 0)
    if host is not None and not host.is_plural and not host.amount.bounds:
        values = [each for each in discourse.values if adjective_of(discourse, each) == attribute]
        if sign < 0 and len(values) == 1:  # "on a different colored one"
            return Said([logic.Not(*values)])
        before = [thing for thing in discourse.things if thing is not host]
        is_verb = relation and relation.is_given
        if not before or before[-1].amount.bounds or sign < 0 or is_verb:
            raise Unreadable
        if len(discourse.mains[-1] if discourse.mains else ()) > 1 and not discourse.is_in_box:
            return Said(afterwards=[partial(_in_turn, discourse, name, phrase)])
        return Said([toward(discourse, name, before[-1])])  # "another of the same size"
    if sign > 0 and discourse.is_in_box and host and host.amount == SOME:
        return counted_values(discourse, attribute, [("exactly", 1)], phrase)  # "of one color"
    is_of_all = host and (host.amount.is_all or host.amount.is_definite or discourse.words(host))
    if "&" in name and not is_of_all:
        raise Unreadable  # only within one kind do two relations to "the others" make one
    return Said([to_each_other(discourse, name)])


@adjective("""
    mutual.-5: COLLECTIVE
""")
def mutual(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same before the noun.

    > I see two overlapping circles.
    there are exactly two circles that overlap at least one other circle
    """
    return collective(discourse, phrase, host)


@verb("""
    reciprocal: VERB EACH_OTHER | INTRANSITIVE | (HAVE | "share") COLLECTIVE | FORM _lined_up
""")
def reciprocal(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > The square and the circle overlap.
    the square overlaps the circle
    there is the circle
    """
    return collective(discourse, phrase, host)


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
    unlike_sizes: ("of" | "in" | "with")? (FLOAT | "a")* "different" _size
    _size: "size" | "sizes" | "in size"
""")
def unlike_sizes(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """No two of the things are the same size.

    > Three circles of different sizes.
    there are exactly three circles
    no circles are the same size as a circle
    """
    if host is None or not host.is_plural:
        raise Unreadable

    def differ(thing: Thing) -> None:
        kind = discourse.noun(discourse.words(thing))
        alike = discourse.checked(logic.Relation("same_size", kind))
        discourse.state_all(NONE.statements(kind, alike), phrase)

    return Said(afterwards=[differ])


def _in_turn(discourse: Discourse, name: str, phrase: Phrase, last: Thing) -> None:
    """In "A, B and C side by side", each is so to the one before."""
    listed = discourse.mains[-1]
    listed = listed if last in listed else [*listed[-1:], last]
    for first, second in pairwise(listed):
        discourse.tell(second, Said([toward(discourse, name, first)]), phrase)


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
