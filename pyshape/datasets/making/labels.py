"""The verdicts that a dataset may use as labels."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache

import numpy as np

from pyshape import logic
from pyshape.datasets.making import towers
from pyshape.datasets.making.mentions import LEAST_RANKED, count_of
from pyshape.datasets.recipe import SplitRecipe
from pyshape.domains.shapes.batch import Batch, Bools, empty_batch, present
from pyshape.domains.shapes.domain import judge_of
from pyshape.domains.shapes.drawing.visibility import MIN_SHADE_GAP
from pyshape.domains.shapes.margins import ShadesWithinColor
from pyshape.engine.circuits.judge import Judge, Truths
from pyshape.engine.facts import dimensions_of
from pyshape.engine.semantics import Reading, Semantics
from pyshape.english.modifiers import without_each_modifier
from pyshape.scene.domain import domain_named
from pyshape.search.shapes.given_objects import pinned_fields

BOXES = 3  # in each world of a layout
LABEL_DIMENSIONS = frozenset({"shape", "color"})  # those that moving objects cannot change


def slots_of(split: SplitRecipe) -> int:
    """All its worlds are judged with this many, so that one size of circuit serves."""
    return split.counts[-1] + (BOXES if split.layout else 0)


def viewers(root: logic.Node, split: SplitRecipe) -> tuple[Semantics, ...]:
    """The dataset's own semantics, and then the others under which a label must hold too."""
    dimensions = dimensions_of(root, split.query.semantics)
    return _viewers(split, "shade" in dimensions, not dimensions <= LABEL_DIMENSIONS)


@lru_cache(maxsize=256)
def _viewers(split: SplitRecipe, has_shades: bool, has_margins: bool) -> tuple[Semantics, ...]:
    own = split.query.semantics
    found = [own, split.query.plain_semantics] if has_margins else [own]
    # Text that users wrote for the everyday reading may have no strict one.
    if not split.is_lenient and not (split.own_captions and own.reading == "everyday"):
        other: Reading = "strict" if own.reading == "everyday" else "everyday"
        found += [semantics._replace(reading=other) for semantics in found]
    if has_shades:
        # Shade is not brightness, so a picture does not show which of two colours has more.
        values = asdict(own.margins) | {"shade": max(own.margins.shade, MIN_SHADE_GAP)}
        found.append(own._replace(margins=ShadesWithinColor(**values)))
    return tuple(dict.fromkeys(found))


class Labeller:
    """Truths in one batch, but 0 where a world is not fit to be a row of the split."""

    def __init__(self, batch: Batch, split: SplitRecipe) -> None:
        self._split, self._query = split, split.query
        self._batch = batch
        self._judges: dict[Semantics, Judge] = {}
        self.judge = self._judge(split.query.semantics)
        self._fit = _fit(batch, split, self.judge)

    def _judge(self, semantics: Semantics) -> Judge:
        if semantics not in self._judges:
            self._judges[semantics] = judge_of(
                self._batch, semantics, self._query.background, slots_of(self._split)
            )
        return self._judges[semantics]

    def truths(self, root: logic.Node) -> Truths:
        truths = self.judge.truths(root) * (self._fit & self._ranks_enough(root))
        for other in viewers(root, self._split)[1:]:
            truths *= truths == self._judge(other).truths(root)
        return truths

    def strictest_truths(self, root: logic.Node) -> Truths:
        """Under the one viewer that accepts least, which is a quick guess at `truths`."""
        semantics = self._query.plain_semantics
        judge = self._judge(
            semantics if self._split.is_lenient else semantics._replace(reading="strict")
        )
        return judge.truths(root) * self._fit

    def ablated(self, ablations: Sequence[logic.Node]) -> Truths:
        """[world, ablation]: the bare verdicts."""
        verdicts = [self.judge.truths(root) for root in ablations]
        return np.array(verdicts, np.int8).reshape(len(ablations), len(self._batch)).T

    def _ranks_enough(self, root: logic.Node) -> Bools:
        """Whether each superlative picks among enough objects to sound right, and each "middle"
        has one candidate."""
        split, enough = self._split, np.ones(len(self._batch), bool)
        if split.clumsy or split.is_lenient:
            return enough
        for node in root.walk():
            is_superlative = isinstance(node, logic.Selector) and node.degree == "superlative"
            if is_superlative and not node.free_names():
                enough &= self.judge.agreement(node.children()[0])[0].sum(axis=1) >= LEAST_RANKED
            elif isinstance(node, logic.Middle):  # not one across and another down
                enough &= (present(self._batch) & ~self.judge.agreement(node)[1]).sum(axis=1) == 1
        return enough

    def each_word_matters(self, root: logic.Node) -> bool:
        """Whether, for each modifier, one of these worlds has another verdict without it."""
        shorter = without_each_modifier(root, self._query.vocabulary)
        return not any(self.judge.alike(root, other) for other in shorter)

    def targets(self, root: logic.Node) -> tuple[Bools, Bools]:
        """What a phrase picks in each world; and whether it distinguishes that from at least one
        distractor, and would not without any one of its modifiers."""
        agree, disagree = self.judge.agreement(root)

        def is_same(other: tuple[Bools, Bools]) -> Bools:
            return ((other[0] == agree) & (other[1] == disagree)).all(axis=1)

        suits = self._fit & ((agree | disagree) == present(self._batch)).all(axis=1)
        suits &= disagree.any(axis=1) & self._ranks_enough(root)
        members = root.members if isinstance(root, logic.Union) else (root,)
        picks = np.array([self.judge.agreement(member)[0] for member in members])
        suits &= picks.any(axis=2).all(axis=0) & (picks.sum(axis=0) <= 1).all(axis=1)
        for other in viewers(root, self._split)[1:]:
            suits &= is_same(self._judge(other).agreement(root))
        for shorter in without_each_modifier(root, self._query.vocabulary):
            suits &= ~is_same(self.judge.agreement(shorter))
        return agree, suits


def prepare(roots: Sequence[logic.Node], split: SplitRecipe) -> None:
    """Ground what these trees use in one go, which is quicker than as they are met."""
    no_worlds = empty_batch(0, slots_of(split))
    for semantics in _viewers(split, False, False):
        judge_of(
            no_worlds,
            semantics._replace(domain=domain_named("boxes" if split.layout else "shapes")),
        ).prepare(roots)


def _fit(batch: Batch, split: SplitRecipe, judge: Judge) -> Bools:
    """Whether a world has the split's pins, only its kinds of object, and the user's rules kept."""
    pins, barred = split.query.given, ~split.pairs
    for shape, color in pins[["shape", "color"]].tolist():
        # A pin may bring in a shape or a colour that is never drawn.
        barred[shape] &= shape < 0 or split.pairs[shape].any()
        barred[:, color] &= color < 0 or split.pairs[:, color].any()
    fit = (count_of(barred, batch) == 0) & towers.belong(batch, split)
    for field, is_pinned in pinned_fields(pins).items() if len(pins) else ():
        fit &= ((batch[field][:, : len(pins)] == pins[field]) | ~is_pinned).all(axis=1)
    for constraint in split.query.requirements:
        fit &= judge.truths(constraint.caption.root) == 1
    return np.asarray(fit)
