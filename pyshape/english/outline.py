"""A caption as plain data, with its nouns laid out as English has them."""

from typing import Any

from msgspec.structs import asdict

from pyshape import logic
from pyshape.english.nouns import as_noun
from pyshape.scene.vocabulary import Vocabulary


def outline(value: Any, vocabulary: Vocabulary) -> Any:
    """Each node names its `kind`. A head or a verb that says nothing is None."""
    if isinstance(value, tuple):
        return [outline(item, vocabulary) for item in value]
    if not isinstance(value, logic.Node):
        return value
    if value == logic.ANYTHING:
        return None
    kind, fields = type(value).__name__.lower(), asdict(value)
    if isinstance(value, logic.Attribute):
        fields = {"name": value.name}
    if isinstance(value, logic.AllOf) and (noun := as_noun(value, vocabulary)):
        kind = "noun"
        fields = {"adjectives": noun.adjectives, "head": noun.head, "clauses": noun.clauses}
    return {"kind": kind} | {name: outline(field, vocabulary) for name, field in fields.items()}
