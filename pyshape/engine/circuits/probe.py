"""Measurements of a batch, as wires."""

from typing import Any

import numpy as np

from pyshape.engine.circuits.circuit import ONE_WORLD, Wires, to_wires
from pyshape.engine.deadline import check_time
from pyshape.engine.semantics import Semantics
from pyshape.scene.domain import Batch, Bools, Measurement

_PAIRS_AT_ONCE = 500_000  # worlds times pairs of slots; larger arrays outgrow the processor's cache
_AS_WIRE = bytes([0, *[ONE_WORLD] * 255])
_BUFFER = 512  # NumPy copies rows that are shorter than its buffer, which halves its speed


class Probe:
    """It measures a part of the worlds at a time, and only the slots that some of them fill."""

    def __init__(self, batch: Batch, slots: int, semantics: Semantics) -> None:
        self._slots, self._bytes = slots, (len(batch) + 7) // 8
        self._is_single = len(batch) == 1
        self._parts: list[tuple[slice, Any]] = []  # each meter with its bytes of a wire
        step = 1 + _PAIRS_AT_ONCE // (8 * slots**2)
        for start in range(0, self._bytes, step):
            part = batch.take(slice(8 * start, 8 * (start + step))) if step < self._bytes else batch
            meter = part.meter(semantics.vocabulary, semantics.margins)
            self._parts.append((slice(start, start + step), meter))

    def wires(self, measured: Measurement) -> Wires:
        if self._is_single:
            return self._of_one_world(measured.holds(self._parts[0][1]))
        packed = np.zeros((*[self._slots] * measured.arity, self._bytes), np.uint8)
        with np.errstate():  # which restores the size of NumPy's buffers
            np.setbufsize(_BUFFER)
            for own, meter in self._parts:
                check_time()
                part = np.packbits(measured.holds(meter), axis=-1)
                packed[(*map(slice, part.shape[:-1]), own)] = part
        return to_wires(packed)

    def _of_one_world(self, holds: Bools) -> Wires:
        """Packing would cost more than measuring."""
        if holds.ndim > 2:
            padded = np.zeros((*[self._slots] * (holds.ndim - 1), 1), bool)
            padded[tuple(map(slice, holds.shape))] = holds
            holds = padded
        flags = holds.tobytes().ljust(self._slots if holds.ndim > 1 else 1, b"\0")
        return list(flags.translate(_AS_WIRE))
