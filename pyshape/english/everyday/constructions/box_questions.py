"""Questions about boxes and towers."""

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.asked import BLANK, Asked
from pyshape.english.everyday.constructions.boxes import housed
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import interrogative, modifier
from pyshape.english.everyday.holes import built, kinds_in, statement
from pyshape.english.everyday.phrases import Phrase
from pyshape.logic import Predicate


@interrogative("""
    how_many_boxes: _how_many ("of"? THE)? some_boxes (_seen | _box_verbs)?
    some_boxes: box_kind* (BOX | TOWER | painted) box_modifier* -> boxes
    _box_verbs: box_verb (joint box_verb)*
    held_by: holder -> predicate
    holder: ("do" | "does") boxes HOLD -> housed
    box_complement: (NOT | FLOAT)* _box_quality -> box_verb
    _box_quality: EMPTY | VALUE (AND VALUE)* | A? TOWER | FULLEST | alike | place | box_relation
""")
def how_many_boxes(discourse: Discourse, phrase: Phrase) -> Asked:
    """A count of boxes.

    > How many boxes contain a circle?
    0
    """
    return Asked("count", logic.Count("exactly", BLANK, *_boxes_sought(discourse, phrase)))


@interrogative("""
    which_box: _which some_boxes _box_verbs | "in"? _which some_boxes BE phrase ("in" | "inside")?
""")
def which_box(discourse: Discourse, phrase: Phrase) -> Asked:
    """The left, the middle or the right one, where just one is so.

    > Which box is the square in?
    None
    """
    kind, verb = _boxes_sought(discourse, phrase)
    for held in kinds_in(discourse, phrase.all("phrase")):
        verb = logic.Relation("containing", held)
    boxes = phrase.all("boxes")[0]
    every = discourse.noun([(boxes.first("painted") or boxes).meanings("BOX", "TOWER")[0].head])
    picks = {
        "left": logic.Selector("left", "superlative", every),
        "middle": logic.Middle(every),
        "right": logic.Selector("right", "superlative", every),
    }
    just_one, fits = logic.Count("exactly", 1, kind, verb), discourse.noun([kind, verb])
    options = {name: logic.Existential(pick, fits) for name, pick in picks.items()}
    return Asked("place", just_one, options, premise=just_one)


@modifier("""
    in_side_box: ("in" | "inside") side_box
    side_box: THE (BOX | TOWER) box_side -> boxes
    box_side: ("on" | "at" | "in" | "to") "the" SIDE -> box_kind
""")
def in_side_box(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The side tells the box, and not the thing in it.

    > I see a cross in the box on the left.
    there is a cross that is inside the leftmost box
    """
    return housed(discourse, phrase, host)


def _boxes_sought(discourse: Discourse, phrase: Phrase) -> tuple[Predicate, Predicate]:
    """The boxes, and what is said of them."""
    some = statement(discourse, built("of_boxes", *phrase.all("boxes", "box_verb", "joint")))
    if not isinstance(some, logic.Existential):
        raise Unreadable
    return some.subject, some.verb
