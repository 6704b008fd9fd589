"""A circuit for each construct of the language, from semantics.lp.

Truth is compositional, so a construct is grounded once with its children left open, and serves
every caption that uses it. A predicate's wires are who agrees, then who disagrees; a sentence's
are true, then false.
"""

import hashlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import and_
from pathlib import Path

import clingo
import msgspec

from pyshape.engine.circuits.circuit import Circuit, Wires
from pyshape.engine.circuits.unrolling import Unrolled, can_unroll, recalled, unrolled
from pyshape.engine.circuits.wiring import GroundProgram, wired
from pyshape.engine.deadline import check_time
from pyshape.engine.facts import Form
from pyshape.engine.grounding import contradiction, ground, may_need, rules_for
from pyshape.engine.indexing import flat_index, slot_variables
from pyshape.engine.semantics import Semantics
from pyshape.files.cache import keep, recall
from pyshape.scene.domain import E, Measurement
from pyshape.scene.terms import Hole, Term, term

Source = int | str  # a child's position, or the atom of a measurement

_REMEMBERED_FORMS = 4096
_PAIRS_AT_ONCE = 20_000  # forms times pairs of slots, which bounds the size of one ground program
_SHORT_WIRE = 4096  # bits; on longer wires it pays to skip those that are empty
_RUNS_WORTH_UNROLLING = 12
_COMPILER = (
    "compiling.py",
    "wiring.py",
    "circuit.py",
    "unrolling.py",
    "../indexing.py",
    "../grounding.py",
)


class _Compiled(msgspec.Struct, array_like=True):
    circuit: Circuit
    sources: list[Source]
    reads: list[tuple[int, int]]  # for each input of the circuit, a source and one of its wires


class Construct:
    def __init__(self, form: Form, compiled: _Compiled, semantics: Semantics, key: bytes) -> None:
        self._name, self._circuit, self._reads = form.construct, compiled.circuit, compiled.reads
        named = _measurements_by_atom(semantics)
        self._sources = [s if isinstance(s, int) else named[s] for s in compiled.sources]
        measured = (source for source in self._sources if not isinstance(source, int))
        self.arity = max((each.arity for each in measured), default=0)  # of what it measures
        self._key, self._short_runs = key, 0
        self._unrolled: Unrolled | None = None
        self._may_contradict = form.sorts[0] and bool(semantics.vocabulary.rules.program)

    def run(
        self, children: Sequence[Wires], measure: Callable[[Measurement], Wires], everywhere: int
    ) -> Wires:
        check_time()
        blocks = [children[s] if isinstance(s, int) else measure(s) for s in self._sources]
        is_short = everywhere.bit_length() <= _SHORT_WIRE
        if is_short and (run := self._unrolled or self._unrolled_once_busy()):
            wires = run(blocks, everywhere)
        else:
            wires = self._circuit.run([blocks[at][wire] for at, wire in self._reads], everywhere)
        if self._may_contradict and any(map(and_, wires, wires[len(wires) // 2 :])):
            raise contradiction(self._name)
        return wires

    def _unrolled_once_busy(self) -> Unrolled | None:
        self._short_runs += 1
        if self._short_runs == 1:
            self._unrolled = recalled(self._key)
        elif self._short_runs == _RUNS_WORTH_UNROLLING and can_unroll(self._circuit):
            self._unrolled = unrolled(self._circuit, self._reads, self._key)
        return self._unrolled


@lru_cache(maxsize=64)
def _measurements_by_atom(semantics: Semantics) -> dict[str, Measurement]:
    groups = [semantics.labels(), *semantics.measurements().values()]
    return {measured.atom.template: measured for group in groups for measured in group}


class _OpenProgram:
    """Several constructs over the same open world and the same open children."""

    def __init__(
        self, forms: Sequence[Form], slots: int, semantics: Semantics, are_linear: bool
    ) -> None:
        self._slots, self._semantics = slots, semantics
        self._inputs = frozenset[str]().union(*(form.inputs for form in forms))
        self._lines = [f"slot(0..{slots - 1}).", "linear." * are_linear]
        self._shown = 0
        self._sources: list[Source] = []
        self._firsts: list[int] = []  # the number of each source's first wire
        self._children: set[Term] = set()
        facts = [
            form.template.format(node, *(self._child(*c) for c in enumerate(form.sorts[1:])))
            for node, form in enumerate(forms)
        ]
        self._lines += facts
        for measured in semantics.labels():
            self._open(measured.atom.template, [measured.atom])
        measurements = semantics.measurements()
        for dimension in may_need(semantics, self._inputs):
            for atom, *_ in measurements[dimension]:
                self._open(atom.template, [atom], term("needs", dimension).template)
        self._first_output = self._shown
        self._outputs = [
            self._show(_value_atoms(node, form.sorts[0])) for node, form in enumerate(forms)
        ]

    def constructs(self) -> list[_Compiled]:
        program = GroundProgram()
        ground("\n".join(self._lines), self._semantics, self._inputs, observer=program).solve()
        inputs = {atoms[0]: n for n, atoms in program.shown.items() if n < self._first_output}
        return [
            self._with_sources(wired(program, inputs, [program.shown.get(n) for n in numbers]))
            for numbers in self._outputs
        ]

    def _with_sources(self, circuit: Circuit) -> _Compiled:
        positions: dict[Source, int] = {}
        reads = []
        for number, *_ in circuit.inputs:
            source = bisect_right(self._firsts, number) - 1
            position = positions.setdefault(self._sources[source], len(positions))
            reads.append((position, number - self._firsts[source]))
        return _Compiled(circuit, list(positions), reads)

    def _child(self, position: int, is_predicate: bool) -> str:
        child = term("open_predicate" if is_predicate else "open_sentence", position)
        if child not in self._children:
            self._children.add(child)
            self._open(position, _value_atoms(child, is_predicate))
            if is_predicate:
                self._lines.append(f"predicate({child.template}).")
        return child.template

    def _open(self, source: Source, atoms: list[Term], condition: str = "#true") -> None:
        for atom in atoms:
            variables = _variables(atom)
            domain = "".join(f", slot({variable})" for variable in variables)
            self._lines.append(f"#external {atom.format(*variables)} : {condition}{domain}.")
        self._sources.append(source)
        self._firsts.append(self._show(atoms).start)

    def _show(self, atoms: list[Term]) -> range:
        """Show each instance of the atoms as a number; decoding symbols would be far slower."""
        first = self._shown
        for atom in atoms:
            variables = _variables(atom)
            index = flat_index(variables, [self._slots] * len(variables))
            self._lines.append(f"#show {self._shown}+{index} : {atom.format(*variables)}.")
            self._shown += self._slots ** len(variables)
        return range(first, self._shown)


def _variables(atom: Term) -> str:
    return slot_variables(sum(isinstance(argument, Hole) for argument in atom.arguments))


def _value_atoms(node: int | Term, is_predicate: bool) -> list[Term]:
    if is_predicate:
        return [term("agree", node, E), term("disagree", node, E)]
    return [term("true", node), term("false", node)]


@lru_cache(maxsize=64)
def known_constructs(slots: int, semantics: Semantics) -> dict[Form, Construct]:
    """The store of constructs for these arguments, which serve only as its key."""
    return {}


def compiled(
    forms: Iterable[Form], slots: int, semantics: Semantics, are_linear: bool = False
) -> dict[Form, Construct]:
    """Ask for many forms at once: starting clingo costs more than grounding one of them.

    Linear forms relate no two objects, so their circuits are small for any number of slots.
    """
    semantics = semantics.unmeasured
    known = known_constructs(slots, semantics)
    found = {form: known.get(form) for form in forms}
    ready = {form: construct for form, construct in found.items() if construct}
    missing = []
    # Forms that are alike share ground rules.
    for form in sorted(found.keys() - ready.keys(), key=lambda form: (form.template, form.sorts)):
        if kept := recall(key := _key(form, slots, semantics)):
            made = msgspec.msgpack.decode(kept, type=_Compiled)
            ready[form] = Construct(form, made, semantics, key)
        else:
            missing.append(form)
    step = max(1, _PAIRS_AT_ONCE // slots ** (1 if are_linear else 2))
    for start in range(0, len(missing), step):
        some = missing[start : start + step]
        program = _OpenProgram(some, slots, semantics, are_linear)
        for form, made in zip(some, program.constructs(), strict=True):
            keep(key := _key(form, slots, semantics), msgspec.msgpack.encode(made))
            ready[form] = Construct(form, made, semantics, key)
    if len(known) > _REMEMBERED_FORMS:
        known.clear()
    known.update(ready)
    return ready


def _key(form: Form, slots: int, semantics: Semantics) -> bytes:
    return _digest(semantics, form.inputs) + repr((form.template, form.sorts, slots)).encode()


@lru_cache(maxsize=1024)
def _digest(semantics: Semantics, inputs: frozenset[str]) -> bytes:
    return hashlib.sha256(_compiler(semantics) + rules_for(semantics, inputs).encode()).digest()


@lru_cache(maxsize=64)
def _compiler(semantics: Semantics) -> bytes:
    """All but the rules: clingo, the code that compiles, and what can be measured."""
    by_dimension = {
        dimension: [measured.atom for measured in group]
        for dimension, group in semantics.measurements().items()
    }
    measured = repr((clingo.__version__, by_dimension, list(_measurements_by_atom(semantics))))
    code = b"".join((Path(__file__).parent / name).read_bytes() for name in _COMPILER)
    return hashlib.sha256(code + measured.encode()).digest()
