"""Sorts worlds into batches by their size, and chooses between circuits and facts for each."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import compress

import numpy as np

from pyshape import logic
from pyshape.engine.circuits.circuit import to_wires
from pyshape.engine.circuits.judge import (
    SLOTS,
    Judge,
    Truths,
    fits_circuit,
    most_names,
    slots_for,
    worlds_at_once,
)
from pyshape.engine.circuits.large import LargeJudge
from pyshape.engine.circuits.pairs import PairedJudge
from pyshape.engine.circuits.uses import Nodes
from pyshape.engine.facts import CaptionFacts
from pyshape.engine.semantics import TRUTH_VALUES, Semantics, Verdict
from pyshape.scene.domain import Batch, Ints, Scene, require_evaluable

_SLOTS_OF_A_SMALL_CIRCUIT = 20
_WORLDS_WORTH_A_LARGE_CIRCUIT = 16
_SLOTS_OF_A_LARGE_CIRCUIT, _FEW_FOR_A_HUGE_CIRCUIT = 60, 200
_PAIRED_SLOTS_AT_ONCE = 500_000  # worlds times slots
_PAIRS_AT_ONCE = 125_000  # of a caption and a world


def truth_of(root: logic.Node, world: Scene, semantics: Semantics) -> int:
    if not suits_circuit(root, slots_for(world.size), 1, semantics):
        return truths_in_large([root], world, semantics)[0]
    judge = _judge_of(world, semantics)
    judge.expect([root])
    return judge.truth(root)


def _judge_of(world: Scene, semantics: Semantics) -> Judge:
    return Judge(semantics.domain.batch([world], semantics.vocabulary, world.size or 1), semantics)


def truths_of_all(
    roots: Sequence[logic.Node], worlds: Sequence[Scene], semantics: Semantics
) -> Truths:
    """[root, world]"""
    parts = [(np.zeros(0, np.intp), np.zeros((len(roots), 0), np.int8))]
    for positions, batch in _batches(worlds, semantics, worlds_at_once):
        judge, slots = Judge(batch, semantics), batch.slots
        suited = {root for root in roots if suits_circuit(root, slots, len(batch), semantics)}
        judge.prepare(suited)
        found = np.empty((len(roots), len(batch)), np.int8)
        for row, root in enumerate(roots):
            if root in suited:
                found[row] = judge.truths(root)
        if rest := [row for row, root in enumerate(roots) if root not in suited]:
            for column, at in enumerate(positions):
                found[rest, column] = truths_in_large(
                    [roots[r] for r in rest], worlds[at], semantics
                )
        parts.append((positions, found))
        del judge, batch  # so that the next can have their memory
    order = np.concatenate([positions for positions, _ in parts]).argsort()
    return np.hstack([found for _, found in parts]).take(order, axis=1)


def truths_of_pairs(
    roots: Sequence[logic.Node], worlds: Sequence[Scene], semantics: Semantics
) -> Truths:
    """The truth of roots[i] in worlds[i]."""
    truths = np.zeros(len(roots), np.int8)
    for start in range(0, len(roots), _PAIRS_AT_ONCE):
        some = slice(start, start + _PAIRS_AT_ONCE)
        own = worlds if len(worlds) <= _PAIRS_AT_ONCE else worlds[some]  # a slice has no table
        truths[some] = Pairing(own, semantics).truths(roots[some], np.arange(len(own)))
    return truths


def pairing_of(worlds: Sequence[Scene], semantics: Semantics) -> "Pairing | _OneWorld":
    is_one = len(worlds) == 1 and worlds[0].size <= _SLOTS_OF_A_SMALL_CIRCUIT
    return _OneWorld(worlds[0], semantics) if is_one else Pairing(worlds, semantics)


class _OneWorld:
    """What a Pairing does, without the arrays that pay only for many worlds."""

    def __init__(self, world: Scene, semantics: Semantics) -> None:
        self._judge = _judge_of(world, semantics)

    def truths(self, roots: Sequence[logic.Node], owners: Ints) -> Truths:
        self._judge.expect(roots)
        return np.array(list(map(self._judge.truth, roots)), np.int8)

    def agreeing(self, predicates: Sequence[logic.Node], owners: Ints) -> list[int]:
        self._judge.expect(predicates)
        return list(map(self._judge.agreeing, predicates))


class Pairing:
    """Worlds in which to evaluate nodes. `owners` gives the position of each node's own world."""

    def __init__(self, worlds: Sequence[Scene], semantics: Semantics) -> None:
        self._worlds, self._semantics = worlds, semantics
        self._judges: list[PairedJudge] = []
        self._judge_of, self._row_of = np.zeros((2, len(worlds)), np.intp)
        nodes = Nodes(semantics.vocabulary)
        batches = _batches(worlds, semantics, lambda n: _PAIRED_SLOTS_AT_ONCE // n)
        for number, (positions, batch) in enumerate(batches):
            self._judges.append(PairedJudge(batch, semantics, nodes))
            self._judge_of[positions], self._row_of[positions] = number, np.arange(len(positions))

    def truths(self, roots: Sequence[logic.Node], owners: Ints) -> Truths:
        truths, semantics = np.zeros(len(roots), np.int8), self._semantics
        for judge, pairs, chosen in self._by_judge(roots, owners):
            if judge.slots > _SLOTS_OF_A_SMALL_CIRCUIT:
                worlds = len(set(owners[pairs].tolist()))
                suits = np.array([suits_circuit(r, judge.slots, worlds, semantics) for r in chosen])
                for world, own in self._by_world(pairs[~suits], owners):
                    truths[own] = truths_in_large([roots[at] for at in own], world, semantics)
                pairs, chosen = pairs[suits], list(compress(chosen, suits))
            truths[pairs] = judge.truths(chosen, self._row_of[owners[pairs]])
        return truths

    def agreeing(self, predicates: Sequence[logic.Node], owners: Ints) -> list[int]:
        """For each predicate, a bit for each object that agrees. None may relate objects."""
        found = np.zeros(len(predicates), object)
        for judge, pairs, chosen in self._by_judge(predicates, owners):
            if judge.slots > _SLOTS_OF_A_LARGE_CIRCUIT and len(pairs) < _FEW_FOR_A_HUGE_CIRCUIT:
                for world, own in self._by_world(pairs, owners):
                    found[own] = self._agreeing_in_large([predicates[at] for at in own], world)
                continue
            agree = judge.agreement(chosen, self._row_of[owners[pairs]])
            found[pairs] = to_wires(np.packbits(agree.T, axis=1, bitorder="little")[:, ::-1])
        return list(found)

    def _agreeing_in_large(self, predicates: list[logic.Node], world: Scene) -> list[int]:
        judge = LargeJudge(world, self._semantics)
        suited = judge.suited(predicates)

        def by_facts(predicate: logic.Node) -> int:
            facts = CaptionFacts([predicate], self._semantics.of(world))
            return sum(1 << index for index in facts.objects_that("agree", world))

        return [judge.agreeing(each) if each in suited else by_facts(each) for each in predicates]

    def _by_world(self, pairs: Ints, owners: Ints) -> Iterator[tuple[Scene, list[int]]]:
        own = defaultdict(list)
        for pair in pairs.tolist():
            own[owners[pair]].append(pair)
        return ((self._worlds[owner], some) for owner, some in own.items())

    def _by_judge(
        self, nodes: Sequence[logic.Node], owners: Ints
    ) -> Iterator[tuple[PairedJudge, Ints, list[logic.Node]]]:
        for number, judge in enumerate(self._judges):
            if len(pairs := np.flatnonzero(self._judge_of[owners] == number)):
                yield judge, pairs, [nodes[pair] for pair in pairs.tolist()]


def truths_in_large(roots: list[logic.Node], world: Scene, semantics: Semantics) -> list[int]:
    """In a world whose usual circuits would cost more than they save."""
    judge = LargeJudge(world, semantics)
    suited = judge.suited(roots)
    found = {
        root: judge.truth(root) if root in suited else truth_from_facts(root, world, semantics)
        for root in dict.fromkeys(roots)
    }
    return [found[root] for root in roots]


def truth_from_facts(root: logic.Node, world: Scene, semantics: Semantics) -> int:
    (verdict,) = CaptionFacts([root], semantics.of(world)).shown_in(world)
    return TRUTH_VALUES[Verdict(verdict.arguments[1].name)]


def suits_circuit(root: logic.Node, slots: int, worlds: int, semantics: Semantics) -> bool:
    if slots <= _SLOTS_OF_A_SMALL_CIRCUIT:
        return True
    # A name multiplies the facts, but only lengthens a circuit's wires.
    is_worth = worlds >= _WORLDS_WORTH_A_LARGE_CIRCUIT or (slots <= 40 and most_names(root) > 1)
    return is_worth and fits_circuit(slots, CaptionFacts([root], semantics).arity())


def _batches(
    worlds: Sequence[Scene], semantics: Semantics, at_once: Callable[[int], int]
) -> Iterator[tuple[Ints, Batch]]:
    """Each with its worlds' positions. `at_once` says how many of so many slots fit in memory."""
    sizes, batch = semantics.domain.stack(worlds, semantics.vocabulary)
    require_evaluable(int(sizes.max(initial=0)))
    needed = np.take(SLOTS, np.searchsorted(SLOTS, sizes))
    for slots in sorted(set(needed.tolist())):
        alike, step = np.flatnonzero(needed == slots), at_once(slots)
        alike = alike[sizes[alike].argsort(kind="stable")]  # so that fewer empty slots are measured
        for positions in (alike[start : start + step] for start in range(0, len(alike), step)):
            yield positions, batch(positions, slots)
