"""A circuit as one Python function. Where wires are short, looping over gates is most of the cost.

The source has only names and numbers that are made here, and nothing of a user's.
"""

import marshal
from collections import Counter
from collections.abc import Callable, Sequence
from importlib.util import MAGIC_NUMBER
from typing import Any, cast

from pyshape.engine.circuits.circuit import FALSE, Circuit, Gate, Literals, Wires, reaches
from pyshape.files.cache import keep, recall

Unrolled = Callable[[Sequence[Wires], int], Wires]  # from the sources' wires, and `everywhere`

_MOST_WIRES = 12_000
_OPERANDS = 100  # in one chain, since Python's compiler recurses along it


def can_unroll(circuit: Circuit) -> bool:
    return circuit.size <= _MOST_WIRES and not any(is_cycle for _, is_cycle in circuit.stages)


def unrolled(circuit: Circuit, reads: Sequence[tuple[int, int]], key: bytes) -> Unrolled:
    """`reads` has a source and one of its wires for each input. It is kept on disk under `key`."""
    code = marshal.dumps(compile(_source(circuit, reads), "<circuit>", "exec"))
    keep(_full_key(key), code)
    return _function(code)


def recalled(key: bytes) -> Unrolled | None:
    code = recall(_full_key(key))
    return _function(code) if code else None


def _full_key(key: bytes) -> bytes:
    return b"unrolled for " + MAGIC_NUMBER + key


def _function(code: bytes) -> Unrolled:
    scope: dict[str, Any] = {"reaches": reaches}
    exec(marshal.loads(code), scope)
    return cast(Unrolled, scope["run"])


def _source(circuit: Circuit, reads: Sequence[tuple[int, int]]) -> str:
    gates = [gate for stage, _ in circuit.stages for gate in stage]
    uses = Counter(literal for gate in gates for literal in _literals(gate))
    uses.update(literal for output in circuit.outputs for literal in output)
    terms = {FALSE: "0", -FALSE: "every"}
    lines = [f"s{source} = sources[{source}]" for source in dict(reads)]

    def define(wire: int, value: str, is_short: bool) -> None:
        """What is read just once stands where it is read."""
        if uses[wire] + uses[-wire] > 1 or not is_short:
            lines.append(f"w{wire} = {value}")
            value = f"w{wire}"
        terms[wire], terms[-wire] = value, f"(every ^ {value})"
        if uses[-wire] > 1:
            lines.append(f"n{wire} = {terms[-wire]}")
            terms[-wire] = f"n{wire}"

    def all_of(literals: Literals) -> str:
        return _chain("&", [terms[literal] for literal in dict.fromkeys(literals)] or ["every"])

    for (_, wire, _), (source, at) in zip(circuit.inputs, reads, strict=True):
        define(wire, f"s{source}[{at}]", is_short=True)
    for wire, _, firsts, seconds, bodies, thresholds in gates:
        options = list(map(all_of, (*zip(firsts, seconds, strict=True), *bodies)))
        for bound, literals, weights in thresholds:
            values = ", ".join(map(terms.__getitem__, literals))
            options.append(f"reaches({bound}, [{values}], {tuple(weights)}, every)")
        value = _chain("|", options or ["0"])
        define(wire, value, is_short=value.count("(") < 8)
    lines.append(f"return [{', '.join(map(all_of, circuit.outputs))}]")
    return "\n ".join(["def run(sources, every):", *lines])


def _literals(gate: Gate) -> list[int]:
    _, _, firsts, seconds, bodies, thresholds = gate
    couples = (set(couple) for couple in zip(firsts, seconds, strict=True))
    summed = (literals for _, literals, _ in thresholds)
    return [literal for some in (*couples, *bodies, *summed) for literal in some]


def _chain(operator: str, operands: list[str]) -> str:
    if len(operands) > _OPERANDS:
        starts = range(0, len(operands), _OPERANDS)
        return _chain(operator, [_chain(operator, operands[at : at + _OPERANDS]) for at in starts])
    return f"({operator.join(operands)})" if operands[1:] else operands[0]
