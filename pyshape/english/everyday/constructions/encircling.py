"""Things that lie around another."""

from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.constructions.degrees import is_several, related_as
from pyshape.english.everyday.constructions.forming import (
    Figure,
    figures_in,
    formed,
    may_encircle,
    remember,
    said_to_form,
)
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import modifier, segment, verb
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.references import objects_of
from pyshape.english.everyday.rephrasing import being, phrase_of, statement


@modifier("""
    in_round: (LYING | FORM)? _into? A LOOSE* ROUND PATTERN? COMMA? hub
        | (LYING _into | FORM) A LOOSE* ROUND PATTERN?
    _into: "in" | "into"
    hub: LYING? AROUND one_object | WITH one_object LYING? AT_HUB
    %declare ROUND AROUND AT_HUB
""")
def in_round(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """With no more words, things "in a circle" may be inside one.

    > Six circles in a ring around a square.
    there are at least six circles
    at least six circles form a ring around a square
    > Five squares arranged in a circle.
    there are at least five squares
    at least five squares form a ring
    """
    figures = figures_in(discourse, phrase)
    if hub := phrase.first("hub"):
        figures = around_hub(discourse, figures, hub, host)
    elif host and not host.is_plural and not discourse.things:
        raise discourse.misparse(phrase)  # "a cross placed in a circle"
    return said_to_form(discourse, figures, phrase, host)


@modifier("""
    surrounding: LYING? AROUND one_object
""")
def surrounding(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """Several things go round another, and one thing contains it.

    > Four triangles around a circle.
    there are at least four triangles
    at least four triangles lie all around a circle
    > A square enclosing a cross.
    there is a square that contains a cross
    """
    objects = phrase.all("objects")[0]
    if host is None or is_several(objects) or discourse.is_in_box:
        raise discourse.misparse(phrase)
    if not host.is_plural and not [each for each in discourse.things if each is not host]:
        return related_as(discourse, "containing", objects, host)
    figures = around_hub(discourse, [Figure("surround")], phrase, host)
    return said_to_form(discourse, figures, phrase, host)


@verb("""
    surround: SURROUND one_object | FORM A LOOSE* ROUND hub?
    %declare SURROUND
""")
def surround(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > Six circles surround a square.
    there are at least six circles
    at least six circles lie all around a square
    > The crosses form a circle around the square.
    there is a cross
    the crosses form a ring around the square
    """
    return (in_round if phrase.has("ROUND") else surrounding)(discourse, phrase, host)


@modifier("""
    surrounded: SURROUNDED (objects | _figure_of one_object) | _amidst _figure_of one_object
    _amidst: "in the middle of" | "in the center of" | "at the center of" | "in the centre of"
        | "at the centre of"
    %declare SURROUNDED
""")
def surrounded(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same, said of the thing in the middle.

    > A red square surrounded by six blue circles.
    there is a red square
    at least six blue circles lie all around a red square
    > The cross is at the center of a ring of circles.
    there is the cross
    the circles form a ring around the cross
    """
    objects = phrase.all("objects")[0]
    if phrase.has("A", "no_figure", "line_count"):
        if phrase.has("no_figure", "line_count", "also_arranged"):
            raise Unreadable
        if not may_encircle(discourse, figures := figures_in(discourse, phrase)):
            raise discourse.misparse(phrase)
        return encircled(discourse, figures[0].name, objects, phrase, host)
    if not objects.has("object") or objects.holds("OR", "NEITHER"):
        raise discourse.misparse(phrase)
    if not is_several(objects) and not objects.has("more_objects"):
        return related_as(discourse, "inside", objects, host)
    return encircled(discourse, "surround", objects, phrase, host)


@segment("""
    surround_with: SURROUND member WITH objects
""")
def surround_with(discourse: Discourse, phrase: Phrase) -> None:
    """The same as a request.

    > Surround a square with six circles.
    there is a square
    at least six circles lie all around a square
    """
    verb, middle, *_, objects = phrase.parts
    around = phrase_of("surrounded", verb._replace(kind="SURROUNDED"), objects)
    read_clause(discourse, statement(middle, being(around)))


def encircled(
    discourse: Discourse, name: str, objects: Phrase, phrase: Phrase, host: Thing | None
) -> Said:
    """That the objects form this figure around the host."""
    return amid(discourse, name, objects_of(discourse, objects, host), phrase, host)


def amid(
    discourse: Discourse, name: str, things: list[Thing], phrase: Phrase, host: Thing | None
) -> Said:
    if host is None or host.is_plural or host.amount.is_share or discourse.is_in_box:
        raise Unreadable
    if any(each.is_other and not each.amount.bounds for each in things):
        raise Unreadable  # "surrounded by other things" says little more than that they are there

    def state(thing: Thing) -> None:
        figures = [Figure(name, reference=discourse.reference(thing))]
        discourse.state(formed(discourse, figures, things), phrase)
        remember(things, figures)

    return Said(is_vague=True, afterwards=[state])


def around_hub(
    discourse: Discourse, figures: list[Figure], hub: Phrase, host: Thing | None
) -> list[Figure]:
    """The figures, with the thing that the phrase names in their middle."""
    if not may_encircle(discourse, figures):
        raise discourse.misparse(hub)
    thing, *more = objects_of(discourse, hub.all("objects")[0], host)
    if more or thing.is_plural or thing.amount.is_share or thing.amount.is_none:
        raise Unreadable
    return [figure._replace(reference=discourse.reference(thing)) for figure in figures]
