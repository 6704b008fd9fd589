"""The kinds of object that a caption mentions, as masks over [shape, colour]."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pyshape import logic
from pyshape.domains.shapes.batch import OBJECT, Batch, Bools, Ints
from pyshape.domains.shapes.domain import judge_of
from pyshape.english import Caption
from pyshape.evaluation.arguments import semantics_of
from pyshape.scene.vocabulary import Vocabulary

LEAST_RANKED = 3  # of two, people say "the bigger", not "the biggest"


class Kind(NamedTuple):
    pairs: Bools
    least: int  # how many the caption presupposes
    exact: bool  # whether it presupposes no more than that


@lru_cache(maxsize=1024)
def word_pairs(word: logic.Attribute, vocabulary: Vocabulary) -> Bools:
    """Which objects a word fits, found by asking semantics.lp about one of each."""
    objects = np.zeros((len(vocabulary.values["shape"]), len(vocabulary.values["color"])), OBJECT)
    objects["shape"], objects["color"] = np.indices(objects.shape)
    objects["width"] = objects["height"] = 0.1  # some words go by looks too
    agree, _ = judge_of(objects.reshape(-1, 1), semantics_of(vocabulary)).agreement(word)
    return agree.reshape(objects.shape)


def kinds(caption: Caption) -> list[Kind]:
    """One for each different noun and each adjective that stands alone, in the caption's order."""
    found: dict[frozenset[logic.Attribute], tuple[int, bool]] = {}

    def visit(node: logic.Node, least: int = 1, exact: bool = False) -> None:
        below = node.children()
        if isinstance(node, (logic.AllOf, logic.Attribute)):
            words = frozenset(w for w in [node, *below] if isinstance(w, logic.Attribute))
            below = [part for part in below if part not in words]
            if words:
                found[words] = max(found.get(words, (0, False)), (least, exact and not below))
        for position, child in enumerate(below):
            visit(child, *(_presupposed(node) if position == 0 else (1, False)))

    visit(caption.root)
    return [
        Kind(np.logical_and.reduce([word_pairs(word, caption.vocabulary) for word in words]), *need)
        for words, need in found.items()
    ]


def _presupposed(node: logic.Node) -> tuple[int, bool]:
    match node:
        case logic.Unique():
            return 1, True
        case logic.Selector(degree=degree):
            return (2, True) if degree == "comparative" else (LEAST_RANKED, False)
        case logic.Count(total=int(total)) | logic.Ratio(total=int(total)):
            return total, True
        case logic.Plural(number=number):
            return number or 2, number is not None
        case logic.Ordinal(rank=rank):
            return rank + 1, False
        case logic.Middle():
            return 3, False
        case logic.Ratio() | logic.Variety():
            return 2, False
    return 1, False


def words_of(caption: Caption) -> list[Bools]:
    found = dict.fromkeys(n for n in caption.root.walk() if isinstance(n, logic.Attribute))
    return [word_pairs(word, caption.vocabulary) for word in found]


def count_of(pairs: Bools, batch: Batch) -> Ints:
    """How many objects of each world are among the pairs."""
    colors = batch["color"].copy()
    found = pairs.take(batch["shape"] * pairs.shape[1] + colors, mode="clip") & (colors >= 0)
    return np.einsum("...o->...", found, dtype=np.intp)


def signatures(mentioned: list[Kind], batch: Batch) -> Bools:
    """[world, trait]: whether each kind is present, and in the number that is presupposed."""
    traits = [np.ones(len(batch), bool)]
    for kind in mentioned:
        count = count_of(kind.pairs, batch)
        traits += [count > 0, count == kind.least if kind.exact else count >= kind.least]
    return np.array(traits).T


def asserts_presence(caption: Caption) -> bool:
    """Whether a part says only that some kind is there, so that presence is its meaning."""
    for node in caption.root.walk():
        match node:
            case logic.Relation("besides") | logic.Existential(logic.AllOf((logic.Anything(),))):
                return True
            case logic.Existential(subject, logic.Anything()) if is_bare_noun(subject):
                return True
    return False


def is_bare_noun(node: logic.Node) -> bool:
    """Whether it only names a shape, a colour or both."""
    words = (isinstance(part, logic.Attribute) for part in node.children())
    return isinstance(node, logic.AllOf) and all(words)


def row_keys(rows: Bools) -> Ints:
    """One number for each row; equal rows get equal numbers."""
    if rows.shape[1] < 63:
        return rows @ (1 << np.arange(rows.shape[1]))
    return np.unique(rows, axis=0, return_inverse=True)[1]
