"""Text to logic, and logic to text."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pyshape.english.mistakes import completions
from pyshape.english.outline import outline
from pyshape.english.parser import MAX_LENGTH, controlled_tree, is_doubtful, parse_controlled
from pyshape.english.printer import english, phrase
from pyshape.errors import CaptionError
from pyshape.logic import Node
from pyshape.scene.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Caption:
    """A parsed caption. `str` gives its canonical English."""

    root: Node
    vocabulary: Vocabulary = field(compare=False)

    def __str__(self) -> str:
        return english(self.root, self.vocabulary)

    def __repr__(self) -> str:
        return f"Caption({str(self)!r})"

    def to_dict(self) -> dict[str, Any]:
        """The tree as plain data, in which each node names its `kind`."""
        return outline(self.root, self.vocabulary)


class Phrase(Caption):
    """A parsed referring expression. `str` gives it in as few words as English allows."""

    __slots__ = ()

    def __str__(self) -> str:
        return phrase(self.root, self.vocabulary)


def parse_phrase(text: str, vocabulary: Vocabulary) -> Phrase:
    """What the controlled language refuses may still be a noun phrase of everyday English."""
    try:
        return Phrase(parse_controlled(text, vocabulary, "phrase"), vocabulary)
    except CaptionError:
        from pyshape.english.everyday.caption import read_referring  # slow to load

        if len(text) > MAX_LENGTH or (root := read_referring(text, vocabulary)) is None:
            raise
    return Phrase(root, vocabulary)


class Completion(NamedTuple):
    """A phrase that can take the place of the text from `start` on."""

    start: int
    phrase: str


def completions_of(text: str, vocabulary: Vocabulary) -> list[Completion]:
    if len(text) > MAX_LENGTH:
        return []
    return [Completion(*found) for found in completions(text, vocabulary)]


def read_caption(text: str, vocabulary: Vocabulary, may_correct: bool) -> Caption:
    """A slip is corrected with a warning, or else refused with the suggestion."""
    root = controlled_tree(text, vocabulary)
    if root is not None and not is_doubtful(text, root, vocabulary):
        return Caption(root, vocabulary)
    from pyshape.english.everyday.caption import read_whole  # its words take a while to load

    return Caption(read_whole(text, vocabulary, may_correct), vocabulary)
