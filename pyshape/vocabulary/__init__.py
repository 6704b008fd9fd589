"""The words of the language as data: colours, shapes, classes, relations and selectors."""

from pyshape.vocabulary.reading import BUILT_IN, extend
from pyshape.vocabulary.words import Vocabulary, standard_name

__all__ = ["BUILT_IN", "Vocabulary", "extend", "standard_name"]
