"""Questions that ask which box."""

from pyshape import logic
from pyshape.english.everyday.asked import Asked
from pyshape.english.everyday.discourse import Discourse
from pyshape.english.everyday.grammar import interrogative
from pyshape.english.everyday.holes import kinds_in, sought
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.nouns import conjuncts, is_head


@interrogative("""
    which_box: _which some_boxes predicate | "in"? _which some_boxes BE contained ("in" | "inside")?
    some_boxes: bare_boxes -> phrase
    bare_boxes: adjectives? box_heads -> noun
    contained: phrase
    held_by: holder -> predicate
    holder: ("do" | "does") box_phrase HOLD -> housed
""")
def which_box(discourse: Discourse, phrase: Phrase) -> Asked:
    """The left, the middle or the right one, where just one is so.

    > Which box is the square in?
    None
    """
    kind, verb = sought(discourse, phrase)
    for contained in phrase.all("contained"):
        verb = logic.Relation("containing", *kinds_in(discourse, contained.parts))
    every = discourse.noun(part for part in conjuncts(kind) if is_head(discourse.vocabulary, part))
    picks = {
        "left": logic.Selector("left", "superlative", every),
        "middle": logic.Middle(every),
        "right": logic.Selector("right", "superlative", every),
    }
    just_one, fits = logic.Count("exactly", 1, kind, verb), discourse.noun([kind, verb])
    options = {name: logic.Existential(pick, fits) for name, pick in picks.items()}
    return Asked("place", just_one, options, premise=just_one)
