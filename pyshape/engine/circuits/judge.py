"""Evaluates caption trees on a batch of worlds by composing the circuits of their constructs."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pyshape import logic
from pyshape.engine.circuits.bindings import Bindings, Names
from pyshape.engine.circuits.circuit import Wires, all_worlds, unpack
from pyshape.engine.circuits.compiling import Construct, compiled, known_constructs
from pyshape.engine.circuits.probe import Probe
from pyshape.engine.facts import Form, form_of
from pyshape.engine.limits import require_room_for_names
from pyshape.engine.semantics import Semantics
from pyshape.errors import InputError
from pyshape.scene.domain import MAX_EVALUATED, Batch, Bools, Measurement, require_evaluable

Truths = NDArray[np.int8]

# Each number of slots needs circuits of its own, so worlds are padded to one of a few.
SLOTS = (10, 15, 20, 30, 40, 60, 100, 125, 160, 200, MAX_EVALUATED)
_REMEMBERED_NODES = 4096
_COMPARISONS_AT_ONCE = 4_500_000
_MAX_TUPLES = 20**4
_NAMED_BITS_AT_ONCE = 200_000_000  # worlds times bindings times pairs of slots
WIRING = (logic.Name, logic.SuchThat)  # these have no circuit


def slots_for(objects: int) -> int:
    require_evaluable(objects)
    return SLOTS[bisect_left(SLOTS, objects)]


def fits_circuit(objects: int, arity: int) -> bool:
    """Whether rules that relate so many objects at a time make a circuit of bearable size."""
    return bool(slots_for(objects) ** arity <= _MAX_TUPLES)


def require_circuit(objects: int, arity: int) -> None:
    if not fits_circuit(objects, arity):
        raise InputError(
            f"{objects} objects are too many; the limit is 40 where a caption or a rule "
            "relates three objects at a time, and 20 where a rule relates four"
        )


def worlds_at_once(slots: int) -> int:
    """How many worlds to give one Judge, so that its measurements fit in memory."""
    return _COMPARISONS_AT_ONCE // slots**2


@lru_cache(maxsize=65_536)
def most_names(node: logic.Node) -> int:
    """How many names are free at once anywhere in the tree."""
    bound = 1 if isinstance(node, logic.SuchThat) else 0  # even if its body does not use the name
    return max(bound, len(node.free_names()), *map(most_names, node.children()))


class Judge:
    """Any captions on one batch. Measurements, and parts that captions share, are computed once."""

    def __init__(self, batch: Batch, semantics: Semantics, slots: int = 0) -> None:
        """Its circuits have at least so many slots."""
        semantics = semantics.of(batch)
        self._objects, self._slots = batch.slots, slots_for(max(slots, batch.slots))
        self._batch, self._semantics = batch, semantics
        self._probe = Probe(batch, self._slots, semantics)
        self._constructs = known_constructs(self._slots, semantics.unmeasured)
        self._bindings, self._everywhere = Bindings(len(batch), self._slots), all_worlds(len(batch))
        self._measured: dict[object, Wires] = {}
        self._values: dict[logic.Node, Wires] = {}
        self._expected: Iterable[logic.Node] = ()
        self._has_names = False  # whether it has met any

    def prepare(self, roots: Iterable[logic.Node]) -> None:
        """Ground all that these trees use in one go, which is quicker than as they are met."""
        nodes = {node for root in roots for node in root.walk() if not isinstance(node, WIRING)}
        forms = {form_of(node, self._semantics.vocabulary) for node in nodes}
        if not self._constructs.keys() >= forms:
            compiled(forms, self._slots, self._semantics)

    def expect(self, roots: Iterable[logic.Node]) -> None:
        """Prepare for these trees, but only if a circuit turns out to be missing."""
        self._expected = roots

    def truths(self, sentence: logic.Node) -> Truths:
        """+1, 0 or -1 for each world."""
        if not len(self._batch):
            return np.zeros(0, np.int8)
        true, false = self._unpacked(sentence).view(np.int8)
        return np.asarray(true - false)

    def agreement(self, predicate: logic.Node) -> tuple[Bools, Bools]:
        """[world, object]: who agrees, and who disagrees."""
        agree, disagree = np.split(self._unpacked(predicate), 2)
        return agree[: self._objects].T, disagree[: self._objects].T

    def truth(self, sentence: logic.Node) -> int:
        """+1, 0 or -1 in the batch's only world."""
        true, false = self._wires(sentence)
        return 1 if true else -1 if false else 0

    def agreeing(self, predicate: logic.Node) -> int:
        """A bit for each object of the batch's only world that agrees."""
        wires = self._wires(predicate)[: self._objects]
        return sum(1 << slot for slot, wire in enumerate(wires) if wire)

    def alike(self, first: logic.Node, second: logic.Node) -> bool:
        """Whether the two have the same value in every world."""
        return self._wires(first) == self._wires(second)

    def _unpacked(self, root: logic.Node) -> Bools:
        """Names make wires long, so a large batch is then taken a run of worlds at a time."""
        worlds = step = len(self._batch)
        if names := most_names(root):
            step = max(8, _NAMED_BITS_AT_ONCE // self._slots ** (names + 2))
        if worlds <= step:
            return unpack(self._wires(root), worlds)
        runs = (slice(start, start + step) for start in range(0, worlds, step))
        judges = (Judge(self._batch.take(run), self._semantics, self._slots) for run in runs)
        return np.hstack([judge._unpacked(root) for judge in judges])

    def _wires(self, node: logic.Node) -> Wires:
        wires = self._values.get(node)
        if wires is None:
            wires = self._computed(node)
            if len(self._values) >= _REMEMBERED_NODES:
                self._values.clear()
            if not self._has_names or len(node.free_names()) < 2:  # the others are long
                self._values[node] = wires
        return wires

    def _computed(self, node: logic.Node) -> Wires:
        if isinstance(node, WIRING):
            return self._named(node)
        children = [self._wires(child) for child in node.children()]
        form = form_of(node, self._semantics.vocabulary)
        circuit = self._constructs.get(form) or self._missing(form)
        if not (self._has_names and node.free_names()):
            return circuit.run(children, self._measure, self._everywhere)
        names, own = _names(node), map(_names, node.children())
        children = [self._bindings.spread(*c, names) for c in zip(children, own, strict=True)]
        (everywhere,) = self._bindings.spread([self._everywhere], (), names)
        return circuit.run(children, lambda measured: self._measure(measured, names), everywhere)

    def _named(self, node: logic.Name | logic.SuchThat) -> Wires:
        self._has_names = True
        if isinstance(node, logic.Name):
            return self._bindings.name(self._present())
        objects = self._batch.most_objects()
        require_room_for_names(node.walk(), objects, self._semantics.vocabulary)
        body = self._wires(node.body)
        return self._bindings.such_that(body, _names(node.body), node.name, self._present())

    def _missing(self, form: Form) -> Construct:
        expected, self._expected = self._expected, ()
        self.prepare(expected)
        return compiled([form], self._slots, self._semantics)[form]

    def _present(self) -> Wires:
        """Which slots hold an object."""
        return self._measure(self._semantics.labels()[0])

    def _measure(self, measurement: Measurement, names: Names = ()) -> Wires:
        key = (measurement.holds, len(names)) if names else measurement.holds
        if (wires := self._measured.get(key)) is None:
            if names:
                wires = self._bindings.spread(self._measure(measurement), (), names)
            else:
                wires = self._probe.wires(measurement)
            self._measured[key] = wires
        return wires


def _names(node: logic.Node) -> Names:
    return tuple(sorted(node.free_names()))
