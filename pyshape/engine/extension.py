"""A user's own words."""

from pyshape.caption.parser import lexicon
from pyshape.errors import InputError
from pyshape.files import PathLike, display_name, located, read_toml
from pyshape.vocabulary import BUILT_IN, Vocabulary, extend


def load_vocabulary(path: PathLike) -> Vocabulary:
    """The built-in vocabulary, with the words of a TOML file added."""
    data = read_toml(path)
    with located(display_name(path)):
        for section in ("relations", "selectors"):
            if section in data:
                raise InputError(f"{section}: a vocabulary adds colors, shapes and classes")
        vocabulary = extend(BUILT_IN, data)
        lexicon(vocabulary)  # refuses a word that is taken
    return vocabulary
