"""The groups that things lie in."""

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import modifier
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import named_place


@modifier("""
    in_group: "in the group" AT THE region | "in" THE region "group"
""")
def in_group(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """A group is told by where it lies.

    > I see a cross in the top left group.
    there is a cross in the group in the top left corner
    """
    place = discourse.checked(named_place(phrase.all("region")[0]))
    if not isinstance(place, logic.Property):
        raise Unreadable
    if discourse.vocabulary.properties[place.name].position != "region":
        raise Unreadable
    return Said([logic.InGroup(place.name)])
