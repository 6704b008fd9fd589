"""One large world, without a circuit that grows with the square of its objects.

Under the everyday reading, what relates E to some O rests on those two alone. So such a construct
runs on every world of two objects at once, with a bit for each pair.
"""

from collections.abc import Iterable
from itertools import product

import numpy as np

from pyshape import logic
from pyshape.engine.circuits.circuit import Wires, all_worlds, pack, unpack
from pyshape.engine.circuits.compiling import Construct, compiled
from pyshape.engine.circuits.judge import Judge, most_names
from pyshape.engine.facts import form_of
from pyshape.engine.semantics import Semantics
from pyshape.scene.domain import Bools, Measurement, Scene


class LargeJudge(Judge):
    """Arrays are by [E, O], after any axis for agreeing and disagreeing."""

    def __init__(self, world: Scene, semantics: Semantics) -> None:
        self._size, vocabulary = world.size, semantics.vocabulary
        super().__init__(semantics.domain.batch([world], vocabulary, world.size), semantics)
        self._meter = self._batch.meter(vocabulary, semantics.margins)

    def suited(self, roots: Iterable[logic.Node]) -> set[logic.Node]:
        """Those that it can judge, for which it is then prepared."""
        semantics = self._semantics
        has_more_ties = semantics.vocabulary.rules.program or any(
            measured.arity > 1 for measured in semantics.labels()
        )
        plain = [] if has_more_ties else [root for root in roots if not most_names(root)]
        self._of_two = self._circuits((n for root in plain for n in root.walk()), 2)
        found = {root for root in plain if all(map(self._can_judge, root.walk()))}
        nodes = {node for root in found for node in root.walk()}
        quantifiers = (n.quantifier for n in nodes if isinstance(n, logic.QuantifiedRelation))
        linear = (node for node in nodes if not self._relates(node))
        self._of_all = self._circuits((*linear, *quantifiers), self._slots)
        return found

    def _circuits(self, nodes: Iterable[logic.Node], slots: int) -> dict[logic.Node, Construct]:
        forms = {node: form_of(_for_two(node), self._semantics.vocabulary) for node in nodes}
        circuits = compiled(forms.values(), slots, self._semantics, are_linear=slots > 2)
        return {node: circuits[form] for node, form in forms.items()}

    def _relates(self, node: logic.Node) -> bool:
        is_related = node.objects_related() > 1 and not isinstance(node, logic.Unique)
        return is_related or node.objects_related() > 2 or self._of_two[node].arity > 1

    def _can_judge(self, node: logic.Node) -> bool:
        is_pairwise = isinstance(node, (logic.Relation, logic.QuantifiedRelation)) or (
            isinstance(node, logic.Selector) and not node.anchor
        )
        return not self._relates(node) or (is_pairwise and self._semantics.reading == "everyday")

    def _computed(self, node: logic.Node) -> Wires:
        if not self._relates(node):
            children = [self._wires(child) for child in node.children()]
            return self._of_all[node].run(children, self._measure, self._everywhere)
        (child,) = node.children()
        values = unpack(self._wires(child), 1).reshape(2, -1)[:, : self._size]
        if isinstance(node, logic.QuantifiedRelation):
            agree, disagree = self._counted(node, values)
        else:
            found = self._in_pairs(node, self._of_each(values))
            agrees, disagrees = (_over_others(each) for each in found)
            # A relation needs one reference, and a selector must beat every rival.
            is_relation = isinstance(node, logic.Relation)
            agree = agrees.any(axis=1) if is_relation else agrees.all(axis=1)
            disagree = disagrees.all(axis=1) if is_relation else disagrees.any(axis=1)
        padded = np.pad([agree, disagree], ((0, 0), (0, self._slots - self._size)))
        return pack(padded.reshape(-1, 1))

    def _counted(self, node: logic.QuantifiedRelation, subject: Bools) -> Bools:
        """As names.lp has it: the quantifier, of the others and of those that E is so to."""
        everywhere, itself = all_worlds(self._size), np.eye(self._size, dtype=bool)
        only_the_other = [0, *[all_worlds(self._size**2)] * 2, 0]
        reached = self._in_pairs(node, only_the_other)
        others = np.array([subject[0] & ~itself, subject[1] | itself])
        children = (
            pack(np.pad(each, ((0, 0), (0, 0), (0, self._slots - self._size))).swapaxes(1, 2))
            for each in (others, reached)
        )
        truths = self._of_all[node.quantifier].run(
            list(children),
            lambda measured: [wire and everywhere for wire in self._measure(measured)],
            everywhere,
        )
        return unpack(truths, self._size)

    def _in_pairs(self, node: logic.Node, child: Wires) -> Bools:
        """Whether E agrees, and whether it disagrees, in a world with just E and O."""

        def measure(measured: Measurement) -> Wires:
            return self._of_each(measured.holds(self._meter)[None, ..., 0])

        pairs = self._size**2
        wires = self._of_two[node].run([child], measure, all_worlds(pairs))
        return unpack(wires[::2], pairs).reshape(2, self._size, self._size)

    def _of_each(self, arrays: Bools) -> Wires:
        """For each array over objects, a wire for each way to fill its axes with E and O."""
        both = np.indices((self._size, self._size), sparse=True)
        return [
            wire
            for array in arrays
            for axes in product(both, repeat=array.ndim)
            for wire in pack(np.broadcast_to(array[axes], (self._size,) * 2).reshape(1, -1))
        ]


def _for_two(node: logic.Node) -> logic.Node:
    """Between two objects, a quantified relation is the plain one."""
    is_quantified = isinstance(node, logic.QuantifiedRelation)
    return logic.Relation(node.construct(), logic.ANYTHING) if is_quantified else node


def _over_others(pairs: Bools) -> Bools:
    return pairs[~np.eye(len(pairs), dtype=bool)].reshape(len(pairs), -1)
