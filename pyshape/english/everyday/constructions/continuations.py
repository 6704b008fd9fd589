"""More that is said of the last subject, with no subject of its own."""

from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.constructions.predication import said_of
from pyshape.english.everyday.discourse import Discourse, Thing
from pyshape.english.everyday.grammar import segment
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.phrases import Phrase


@segment("""
    continuation.-5: THAT? (predicate | remarks) | bare_region | bare_places
    remarks: FLOAT? NOT? (quality | _after) _further*
""")
def continuation(discourse: Discourse, clause: Phrase) -> None:
    """More about the last subject or, after "which", about the last thing.

    > I see a cross, slightly tilted.
    a cross is tilted
    """
    if discourse.quote(discourse.pause).lower().split()[-1:] == ["so"] and clause.holds("BE"):
        raise discourse.misparse(clause)  # "and so is the rightmost"
    if clause.has("THAT") and discourse.has_lost_track:
        raise Unreadable
    opener, *later = (leaf.kind for leaf in clause.leaves())
    if opener == "VALUE" and later[:2] == ["DIRECTION", "VALUE"]:
        raise Unreadable  # "red above green"
    if discourse.pause.has("WITH") and opener in ("TAIL", "THE"):
        raise Unreadable  # "with eyes on the ball", "with the biggest at the bottom"
    if discourse.pause.has("INCLUDING") and opener == "VALUE":
        raise Unreadable  # "several colors, including red"
    things = discourse.things[-1:] if clause.has("THAT") else discourse.subjects
    if clause.parts[0].kind == "remarks" and clause.parts[0].has("FLOAT"):
        things = _several_meant(discourse)
    parts = [part for part in clause.parts if part.kind not in ("THAT", "FIELD", "COLON")]
    are_there = (t.amount.number or t.amount.is_all or t.amount.is_definite for t in things)
    if not things or not all(are_there):
        said = read_modifiers(discourse, parts, things[0] if things else None)
        if said.parts or said.afterwards or said.selector:
            is_request = not clause.start and clause.holds("FORM")  # "make a row of ..."
            raise discourse.misparse(clause) if is_request else Unreadable
        return
    said = said_of(discourse, things, parts, clause)
    if any(discourse.has_rivals([*thing.parts, *said.parts]) for thing in things):
        raise Unreadable  # "... and a yellow square, blue at the bottom" is about another
    for thing in things if not said.is_unread else ():  # such words may be about anything
        discourse.tell(thing, said, clause)


def _several_meant(discourse: Discourse) -> list[Thing]:
    """By "both red" or "all red", after a clause with an object."""
    subjects, objects = discourse.subjects, discourse.last_objects
    several = [
        things for things in (subjects, objects) if things[1:] or any(t.is_plural for t in things)
    ]
    if several[1:]:
        raise Unreadable
    return several[0] if several else subjects + objects


@segment("""
    field: FIELD COLON (predicate | remarks | nominal | bare_region)
""")
def field(discourse: Discourse, phrase: Phrase) -> None:
    """A line of a form.

    > A square. Color: red
    there is a square
    a square is red
    """
    continuation(discourse, phrase)
