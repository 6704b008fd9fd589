"""The parts of a thing. Only contact carries over from a part to the whole."""

from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import clause, modifier
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.noun_phrases import read_phrase
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import CONTACT


@clause("""
    partly: part _contact
    part: _part_of _core | _core "'s" _part_name | POSSESSIVE _part_name
    _contact: BE? (relation | border_contact | state) | _adverb* active
""")
def partly(discourse: Discourse, phrase: Phrase) -> None:
    """A part as the subject.

    > Part of the oval is cut off.
    the ellipse is cut off by the edge
    > Most of a cross is covered by a circle.
    a cross is mostly hidden by a circle
    """
    if discourse.quote(phrase).lower().startswith("most of"):
        for word in [each for each in phrase.walk() if each.meaning == "behind"][:1]:
            phrase = phrase.replaced(word, word._replace(meaning="mostly_hidden_by"))
    (thing, *_), _ = read_phrase(discourse, phrase.parts[0], Setting())
    said = whose(discourse, phrase, thing)
    discourse.mention([thing], is_main=True)
    discourse.tell(thing, said, phrase)


@modifier("""
    whose: ("whose" | COMMA? WITH? POSSESSIVE) _part_name _contact
""")
def whose(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """A part of the thing just named.

    > A triangle whose tip touches a circle.
    there is a triangle that touches a circle
    """
    said = read_modifiers(
        discourse, phrase.all("relation", "border_contact", "state", "active"), host
    )
    names = {
        getattr(node, "name", None) for part in said.parts for node in (part, *part.children())
    }
    if names.isdisjoint((*CONTACT, "behind", "mostly_hidden_by", "cut_off")):
        raise Unreadable
    return said
