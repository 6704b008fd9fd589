"""Evaluates many captions, each in a world of its own.

All uses of one form that are ready together are one run of its circuit, with a bit for each use.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from pyshape import logic
from pyshape.engine.circuits.circuit import Wires, all_worlds, pack, unpack
from pyshape.engine.circuits.compiling import compiled
from pyshape.engine.circuits.judge import Judge, Truths, slots_for, worlds_at_once
from pyshape.engine.circuits.probe import Probe
from pyshape.engine.circuits.uses import NAMED, Nodes
from pyshape.engine.semantics import Semantics
from pyshape.scene.domain import Batch, Bools, Ints, Measurement


class PairedJudge:
    """Each node is judged in one world of the batch, which `rows` gives."""

    def __init__(self, batch: Batch, semantics: Semantics, nodes: Nodes | None = None):
        """Judges of the same trees may share their `nodes`."""
        self._nodes = nodes or Nodes(semantics.vocabulary)
        self.slots = slots_for(batch.slots)
        self._batch, self._semantics = batch, semantics.of(batch)
        # Most runs read only labels, which are measured once for all the worlds.
        self._labels = {measured for measured in self._semantics.labels() if measured.arity == 1}
        meter, slots = batch.meter(semantics.vocabulary, semantics.margins), self.slots
        self._label = cache(lambda measured: _padded(measured.holds(meter), slots))
        if len(batch) == 1:
            self._of_the_world = cache(Probe(batch, slots, self._semantics).wires)

    def truths(self, roots: Sequence[logic.Node], rows: Ints) -> Truths:
        numbers, truths = self._nodes.numbered(roots), np.zeros(len(roots), np.int8)
        named: dict[logic.Node, list[int]] = defaultdict(list)
        for pair in np.flatnonzero(numbers == NAMED).tolist():
            named[roots[pair]].append(pair)
        self._judge(rows[:0]).prepare(named)
        for root, pairs in named.items():
            for some in self._in_parts(np.array(pairs)):
                truths[some] = self._judge(rows[some]).truths(root)
        plain = numbers != NAMED
        true, false = self._values(numbers[plain], rows[plain])[:2].view(np.int8)
        truths[plain] = true - false
        return truths

    def agreement(self, predicates: Sequence[logic.Node], rows: Ints) -> Bools:
        """[slot, predicate]: who agrees. No predicate may have a name."""
        return self._values(self._nodes.numbered(predicates), rows)[: self.slots]

    def _values(self, roots: Ints, rows: Ints) -> Bools:
        """[wire, root]"""
        uses, runs = self._nodes.uses(roots, rows), list(self._nodes.runs)
        counts = np.bincount(uses.run_numbers)
        starts = counts.cumsum() - counts
        by_stage = sorted(np.flatnonzero(counts).tolist(), key=lambda run: runs[run].stage)
        constructs = compiled((runs[run].form for run in by_stage), self.slots, self._semantics)
        order = uses.run_numbers.argsort(kind="stable")
        places = np.empty(len(order), np.int32)  # among the values: each run fills one stretch
        places[order] = np.arange(len(order), dtype=np.int32)
        values = np.empty((len(order), 2 * self.slots), bool)
        for run in by_stage:
            form, start = runs[run].form, starts[run]
            for some in self._in_parts(order[start : start + counts[run]]):
                firsts, children = uses.first_children[some], []
                for position, is_predicate in enumerate(form.sorts[1:]):
                    given = values.take(places[firsts + position], axis=0).T
                    children.append(
                        pack(np.ascontiguousarray(given if is_predicate else given[:2]))
                    )
                measure = self._measurer(uses.rows[some])
                outputs = constructs[form].run(children, measure, all_worlds(len(some)))
                values[start : start + len(some), : len(outputs)] = unpack(outputs, len(some)).T
                start += len(some)
        return values[places[: len(roots)]].T

    def _measurer(self, rows: Any) -> Callable[[Measurement], Wires]:
        probe: Probe | None = None

        def measure(measured: Measurement) -> Wires:
            nonlocal probe
            if len(self._batch) == 1:  # each use has the same bits
                everywhere = all_worlds(len(rows))
                return [wire and everywhere for wire in self._of_the_world(measured)]
            if measured in self._labels:
                return pack(self._label(measured).take(rows, axis=1))
            if probe is None:
                probe = Probe(self._batch.take(rows), self.slots, self._semantics)
            return probe.wires(measured)

        return measure

    def _in_parts(self, items: Ints) -> list[Ints]:
        """Each is few enough to be measured at once."""
        step = worlds_at_once(self.slots)
        return [items[start : start + step] for start in range(0, len(items), step)]

    def _judge(self, rows: Ints) -> Judge:
        return Judge(self._batch.take(rows), self._semantics, self.slots)


def _padded(label: Bools, slots: int) -> Bools:
    return np.pad(label, ((0, slots - len(label)), (0, 0))) if len(label) < slots else label
