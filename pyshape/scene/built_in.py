"""The vocabulary files in grammar/, which may say more than a user's."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from pyshape.files import RESOURCES, read_toml
from pyshape.scene.plurals import plurals_of
from pyshape.scene.vocabulary import Vocabulary, Word
from pyshape.scene.vocabulary_file import extend


def with_built_in(
    base: Vocabulary, name: str, extended: Callable[..., Vocabulary] = extend
) -> Vocabulary:
    """A built-in file also says how the rules know each word, and lists words that fit nothing."""
    data = read_toml(RESOURCES / "grammar" / name)
    facts, absent = data.pop("facts", {}), data.pop("absent", {})
    fields: dict[tuple[str, str], dict[str, Any]] = {}
    for section in ("properties", "relations"):
        for word, entry in data.get(section, {}).items():
            own = entry.pop("built_in", {}) if isinstance(entry, dict) else {}
            own = {key: tuple(v) if isinstance(v, list) else v for key, v in own.items()}
            fields[section, word] = ({"fact": facts[section]} if facts else {}) | own
    vocabulary = extended(base, data, is_own=False)
    sections = {name: dict(getattr(vocabulary, name)) for name in ("properties", "relations")}
    for (section, word), own in fields.items():
        sections[section][word] = replace(sections[section][word], **own)
    words = dict(vocabulary.words)
    for attribute, names in absent.items():
        is_noun = vocabulary.attributes[attribute].is_noun
        words |= {n: Word((n,), plurals_of((n,)) if is_noun else (), (), attribute) for n in names}
    return replace(vocabulary, words=words, **sections)
