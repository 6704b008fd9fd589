"""The words before a noun, one of which may pick its thing out: "the left", "the bigger"."""

from functools import partial

from pyshape import logic
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import POLE_OF_SIDE, any_of
from pyshape.logic import Predicate

_RANKED_NUMBER = ["THE", "adjectives", "amount"]  # "the top two"


def read_adjectives(discourse: Discourse, core: Phrase, thing: Thing) -> Said:
    words = [part for each in core.all("adjectives") for part in each.parts]
    said = Said()
    is_ranked = [part.kind for part in core.parts[:3]] == _RANKED_NUMBER
    for word in words if core.has("THE") and (is_ranked or not thing.is_plural) else ():
        side, *more_sides = word.meanings("SIDE") or [None]
        if word.kind == "COMPARATIVE":
            said.selector = partial(logic.Selector, word.meaning, "comparative")
        elif word.kind == "located" and not more_sides:
            has_center = "central" in discourse.vocabulary.selectors
            pole = POLE_OF_SIDE.get(side or "", "central" if has_center else "")
            said.selector = partial(logic.Selector, pole, "superlative") if pole else logic.Middle
            if not pole and discourse.quote(word).lower() != "middle":
                said.selector = partial(_central, discourse)
        if said.selector:
            words.remove(word)
            break
    while words and words[-1].kind == "COMMA":
        words.pop()
    said.add(read_modifiers(discourse, words, thing))
    return said


def _central(discourse: Discourse, scope: Predicate) -> Predicate:
    """ "The central one" is the middle one of its kind, or the one in the picture's center."""
    if discourse.is_in_box or logic.is_box_kind(scope, discourse.vocabulary):
        return logic.Middle(scope)
    centered = logic.Unique(discourse.noun([scope, logic.Property("center")]))
    return any_of([logic.Middle(scope), centered])
