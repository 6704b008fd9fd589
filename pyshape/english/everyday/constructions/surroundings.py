"""Where a thing is on, in or around another, and places that each have a thing."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable, at_least
from pyshape.english.everyday.constructions.degrees import is_several, related_as
from pyshape.english.everyday.constructions.encircling import encircled
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.existentials import state_present
from pyshape.english.everyday.grammar import clause, modifier, verb
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import POLE_OF_SIDE, any_of
from pyshape.english.everyday.references import objects_of, toward, towards_sides
from pyshape.english.everyday.words import words_of
from pyshape.logic import Predicate

_CORNERS: list[Predicate] = [
    logic.Property(f"{y}_{x}") for y in ("top", "bottom") for x in ("left", "right")
]


@modifier("""
    at_side_of: _degree* AT THE SIDE+ REGION? "of" one_object
    one_object: object -> objects
""")
def at_side_of(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A side of a thing, and not of the picture.

    > The square is at the bottom of the blue circle.
    the square is below the blue circle and near the blue circle
    > A cross sits in the middle of a square.
    a cross is centered on a square
    """
    sides, objects = phrase.meanings("SIDE"), phrase.all("objects")[0]
    if discourse.is_in_box:
        raise Unreadable
    words = discourse.quote(phrase._replace(end=objects.start)).lower().split()
    is_flat = "centered_on" in discourse.vocabulary.relations
    if not is_flat and words_of(discourse.vocabulary).classes(words):
        raise discourse.misparse(phrase)  # on the ground, "in the front of" is "in front of"
    if objects.holds("frame") or is_several(objects):
        raise Unreadable  # "in the middle of the circles" is among them
    names = [POLE_OF_SIDE[side] for side in sides if side != "middle"]
    if names and discourse.quote(phrase.all("AT")[0]).lower() in ("in", "inside", "within"):
        said = related_as(discourse, "inside", objects, host)
        return Said.of(said, Said(towards_sides(discourse, sides, discourse.last_objects[0])))
    if not names:
        names = ["centered_on"]
    elif not {*names} & {"left", "right"} or phrase.meanings("AT") == ["near"]:
        names.append("nearby")
    return related_as(discourse, "&".join(names), objects, host)


@modifier("""
    with_inside: (WITH | "having") _held
    _held: one_object LYING? (inside_it | around_it)
    inside_it: ("in" | "inside" | "inside of" | "within") ("it" | "them") | "inside" | "within"
    around_it: ("around" | "surrounding" | "enclosing") ("it" | "them")
""")
def with_inside(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """What a thing holds, or what holds it.

    > A square with a circle in it.
    there is a square that contains a circle
    > A square with a circle around it.
    there is a square that is inside a circle
    """
    objects = phrase.all("objects")[0]
    if "containing" not in discourse.vocabulary.looks:  # "in" may be the domain's own relation
        raise discourse.misparse(phrase)
    if phrase.has("around_it") and is_several(objects):
        return encircled(discourse, "surround", objects, phrase, host)
    return related_as(
        discourse, "inside" if phrase.has("around_it") else "containing", objects, host
    )


@verb("""
    has_inside: HAVE _held
""")
def has_inside(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > No square has a cross inside.
    no squares contain a cross
    """
    return with_inside(discourse, phrase, host)


@modifier("""
    in_thing.-12: "in" outer_objects
    outer_objects: outer_object -> objects
    outer_object: outer_noun -> object
    outer_noun: (A | THE) adjectives? outer_head -> noun
    outer_head: NOUN -> heads
""")
def in_thing(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Before a thing's noun, "in" is "inside".

    > I see a cross in a red circle.
    there is a cross that is inside a red circle
    """
    may_form_it = host and host.is_plural and not discourse.vocabulary.is_open
    if host is None or may_form_it or discourse.is_in_box:
        raise Unreadable  # "squares in a circle" may form one
    return related_as(discourse, "inside", phrase.all("objects")[0], host)


@modifier("""
    centered_on: CENTERED ("on" | "in" | "inside" | "within") one_object
        | CENTERED (RELATION objects | double)
    %declare CENTERED
""")
def centered_on(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Centered by another thing, and not in the picture.

    > A cross is centered below the circle.
    a cross is directly below the circle
    """
    if phrase.has("double"):
        return read_modifiers(discourse, phrase.all("double"), host)
    poles = [meaning.partition("|")[0] for meaning in phrase.meanings("RELATION")]
    if poles and poles[0] not in POLE_OF_SIDE.values():
        raise Unreadable
    name = f"directly_{poles[0]}" if poles else "centered_on"
    return related_as(discourse, name, phrase.all("objects")[0], host)


@modifier("""
    off_center: _degree* "off" ("center" | "centre" | "centered" | "centred")
""")
def off_center(_discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """Not in the center. What is only a little off it may still count as there.

    > The cross is off-center.
    the cross is not in the center
    """
    if phrase.has("HEDGE"):
        raise Unreadable
    return Said([logic.Not(logic.Property("center"))])


@modifier("""
    diagonally: "diagonally" RELATION objects
""")
def diagonally(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A direction that is well off the axes.

    > The cross is diagonally above the circle.
    the cross is above the circle and diagonal from the circle
    """
    (name,) = phrase.meanings("RELATION")
    name = name if "&" in name else "|".join(f"{each}&slanting" for each in name.split("|"))
    return related_as(discourse, name, phrase.all("objects")[0], host)


@modifier("""
    in_each_corner: ("in" | "at" | "near") EACH_CORNER _of_frame? | "per corner"
    %declare EACH_CORNER
""")
def in_each_corner(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Every corner has its own.

    > There is a circle in each corner.
    there is a circle that is in the top left corner or in the top right corner or in the bottom
        left corner or in the bottom right corner
    at least one circle is in the top left corner
    at least one circle is in the top right corner
    at least one circle is in the bottom left corner
    at least one circle is in the bottom right corner
    """
    return _in_each(discourse, _CORNERS, phrase, host, phrase.meanings("EACH_CORNER") != ["shared"])


@clause("""
    each_corner_has: EACH_CORNER _of_frame? (HAVE | SHOW) subjects "in it"?
""")
def each_corner_has(discourse: Discourse, phrase: Phrase) -> None:
    """The same with the corners as the subject.

    > Every corner holds a shape.
    a shape is in the top left corner
    a shape is in the top right corner
    a shape is in the bottom left corner
    a shape is in the bottom right corner
    """
    subjects = phrase.all("subjects")[0]
    if len(subjects.all("phrase")) > 1:
        raise Unreadable
    for corner in _CORNERS:
        discourse.listed = []
        state_present(discourse, subjects, Said([corner]), Setting())


@modifier("""
    on_each_side: ("on" | "to" | "at") EACH_SIDE ("of" one_object | _of_frame)?
    %declare EACH_SIDE
""")
def on_each_side(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """To the left and to the right, of a thing or in the picture.

    > There is a square on either side of the circle.
    there is a square that is to the left of the circle or to the right of the circle
    at least one square is to the left of the circle
    at least one square is to the right of the circle
    """
    sides: list[Predicate] = [logic.Property("left_half"), logic.Property("right_half")]
    if objects := phrase.first("objects"):
        around = objects_of(discourse, objects, host)
    else:  # "the circle has a square on each side"
        around = [] if phrase.has("frame") else discourse.antecedent(False, host)
    if len(around) > 1 or any(thing.is_plural for thing in around):
        raise Unreadable
    if around:
        sides = [toward(discourse, pole, around[0]) for pole in ("left", "right")]
    return _in_each(discourse, sides, phrase, host, phrase.meanings("EACH_SIDE") == ["each"])


def _in_each(
    discourse: Discourse, places: list[Predicate], phrase: Phrase, host: Thing | None, is_each: bool
) -> Said:
    """The things are in these places, and each place has some."""
    if host is None or not (host.amount.is_bare or host.amount.is_upward) or discourse.has_denial:
        raise Unreadable
    # "Two circles on each side" are four, but "on either side" may share them out.
    number = max(host.amount.number, 1) if is_each and not host.is_stated else 1
    state = partial(_state_each, discourse, places, number, phrase, host)
    return Said([any_of(places)], is_vague=True, afterwards=[state])


def _state_each(
    discourse: Discourse,
    places: list[Predicate],
    number: int,
    phrase: Phrase,
    host: Thing,
    thing: Thing,
) -> None:
    things = discourse.subjects if thing is not host and discourse.subjects[1:] else [thing]
    if thing is not things[-1]:
        return
    kinds = (
        each.definite or discourse.noun(p for p in each.domain + each.parts if p != any_of(places))
        for each in things
    )
    kind = discourse.noun([any_of(kinds)])
    for place in places:
        discourse.state_all(at_least(number).statements(kind, place), phrase)
