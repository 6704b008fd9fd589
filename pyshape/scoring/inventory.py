"""The kinds of thing that a text invents, and those that it leaves out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pyshape import logic
from pyshape.english.nouns import is_head
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.claims import counted_things
from pyshape.scoring.descriptions import Description


class Inventory(NamedTuple):
    """The counts leave out the kinds of which the scene does not say whether they are there."""

    invented: list[str]
    omitted: list[str]
    named: int
    present: int


class Nouns(NamedTuple):
    named: list[str]  # by the text, as there
    labelled: list[str]  # by the scene
    spoken_of: set[str]  # by the text, in any way

    def claims(self) -> list[logic.Sentence]:
        return [logic.Existential(logic.Attribute(name)) for name in self.named + self.labelled]

    def inventory(self, truths: Sequence[int], vocabulary: Vocabulary) -> Inventory:
        """From the truths of its claims."""
        truth = dict(zip(self.named + self.labelled, truths, strict=True))
        said = {one[0][1] for name in self.spoken_of for one in vocabulary.words[name].options}
        present = [name for name in self.labelled if truth[name] > 0]
        return Inventory(
            [vocabulary.written(name) for name in self.named if truth[name] < 0],
            [vocabulary.written(name) for name in present if name not in said],
            sum(truth[name] != 0 for name in self.named),
            len(present),
        )


def nouns_of(text: Description, scene: Any, vocabulary: Vocabulary) -> Nouns:
    named = {name for whole in text.wholes for name in _said_to_be_there(whole, vocabulary)}
    kinds = {each.get(vocabulary.noun_attribute) for each in scene.given.objects}
    words = (node for whole in text.wholes for node in whole.walk())
    spoken_of = {word.name for word in words if isinstance(word, logic.Attribute)}
    return Nouns(sorted(named), sorted(kinds & vocabulary.words.keys()), spoken_of)


def _said_to_be_there(node: logic.Node, vocabulary: Vocabulary) -> set[str]:
    if isinstance(node, logic.Attribute):
        return {node.name} if is_head(vocabulary, node) else set()
    is_counted = isinstance(node, logic.Sentence) and counted_things(node)
    is_denial = isinstance(node, (logic.Not, logic.Sentence)) and not isinstance(node, logic.Each)
    if is_denial and not is_counted:
        return set()
    below = [_said_to_be_there(child, vocabulary) for child in node.children()]
    return set.intersection(*below) if isinstance(node, logic.Union) else set().union(*below)
