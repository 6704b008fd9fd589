"""A Boolean circuit that runs on many worlds at once. This module knows nothing of captions.

A wire is a Python integer with one bit for each world.
"""

from collections.abc import Iterable
from itertools import compress

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from pyshape.engine.deadline import check_time
from pyshape.scene.domain import Bools

Wires = list[int]
Literals = tuple[int, ...]  # wire w is read as w, and its negation as -w

FALSE = 1  # the wire that always is
ONE_WORLD = 1 << 7  # a wire that holds in a batch of one


# These are plain, flat tuples, since a large circuit has millions.
Threshold = tuple[int, Literals, tuple[int, ...]]  # a bound, and literals with their weights
# A wire, and whether anything reads its negation. It holds where any of the rest does: the firsts
# and seconds of bodies with two literals, which need no inner loop; other bodies; and thresholds.
Gate = tuple[int, bool, Literals, Literals, tuple[Literals, ...], tuple[Threshold, ...]]


class Circuit(Struct, array_like=True, gc=False):
    """Plain data, so that it can be kept on disk."""

    size: int
    inputs: list[tuple[int, int, bool]]  # the number, wire and `is_negated` of those that matter
    stages: list[tuple[list[Gate], bool]]  # each with whether it is a cycle
    outputs: list[Literals]

    def run(self, values: Iterable[int], everywhere: int) -> Wires:
        """`values` follows `self.inputs`. `everywhere` has a bit set for each world."""
        wires = [0] * self.size + [everywhere] * (self.size - 1)
        for (_, wire, is_negated), bits in zip(self.inputs, values, strict=True):
            wires[wire] = bits
            if is_negated:
                wires[-wire] = everywhere ^ bits
        for gates, is_cycle in self.stages:
            while _fire(gates, wires, everywhere) and is_cycle:
                check_time()
        outputs = []
        for literals in self.outputs:
            bits = everywhere
            for literal in literals:
                bits &= wires[literal]
            outputs.append(bits)
        return outputs


def _fire(gates: list[Gate], wires: Wires, everywhere: int) -> bool:
    """Update each gate's wire once, and say whether any changed."""
    changed = False
    for wire, is_negated, firsts, seconds, bodies, thresholds in gates:
        result = 0
        for first, second in zip(firsts, seconds):  # noqa: B905 - a keyword would slow it
            if bits := wires[first] & wires[second]:
                result = result | bits if result else bits
        for body in bodies:
            bits = everywhere
            for literal in body:
                if not (bits := wires[literal] if bits is everywhere else bits & wires[literal]):
                    break
            else:
                result |= bits
        for bound, literals, weights in thresholds:
            result |= reaches(bound, map(wires.__getitem__, literals), weights, everywhere)
        if result != wires[wire]:
            wires[wire], changed = result, True
            if is_negated:
                wires[-wire] = everywhere ^ result
    return changed


def reaches(bound: int, values: Iterable[int], weights: tuple[int, ...], everywhere: int) -> int:
    """Add up the weights in binary, from a start at which reaching the bound overflows."""
    if bound <= 0:
        return everywhere
    if everywhere == ONE_WORLD:
        return everywhere * (sum(compress(weights, values)) >= bound)
    width = bound.bit_length()
    start = (1 << width) - bound
    digits = [everywhere if start >> place & 1 else 0 for place in range(width)]
    overflow = 0
    for bits, weight in zip(values, weights, strict=True):
        lowest = 0
        while bits and weight:
            carry, place = bits if weight & 1 else 0, lowest
            while carry and place < width:
                digit = digits[place]
                digits[place], carry, place = digit ^ carry, digit & carry, place + 1
            overflow |= carry
            weight, lowest = weight >> 1, lowest + 1
    return overflow


def pack(holds: Bools) -> Wires:
    """A wire for each row, where the last axis runs over worlds."""
    return to_wires(np.packbits(holds, axis=-1))


def unpack(wires: Wires, worlds: int) -> Bools:
    return np.unpackbits(to_bytes(wires, (worlds + 7) // 8), axis=1, count=worlds).view(bool)


def to_wires(rows: NDArray[np.uint8]) -> Wires:
    rows = np.ascontiguousarray(rows)
    return list(map(int.from_bytes, rows.view(f"V{rows.shape[-1]}").ravel().tolist()))


def to_bytes(wires: Wires, length: int) -> NDArray[np.uint8]:
    joined = b"".join([bits.to_bytes(length) for bits in wires])
    return np.frombuffer(joined, np.uint8).reshape(len(wires), length)


def all_worlds(worlds: int) -> int:
    """The wire that `pack` makes of something true in each of so many worlds."""
    return ((1 << worlds) - 1) << (-worlds % 8)
