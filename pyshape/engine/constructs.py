"""A circuit for each construct of the language, from semantics.lp.

Truth is compositional, so a construct is grounded once with its children left open, and serves
every caption that uses it. A predicate's wires are who agrees, then who disagrees; a sentence's
are true, then false.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache

from pyshape.engine.circuit import Circuit, GroundProgram, Wires
from pyshape.engine.grounding import ground
from pyshape.engine.measurements import DIMENSIONS, Measurement, labels
from pyshape.vocabulary import Vocabulary

VARIABLES = "ABCD"


class Construct:
    def __init__(self, facts: str, children: int, slots: int, vocabulary: Vocabulary) -> None:
        self._slots = slots
        self._lines = [facts.format(*range(children + 1)), f"slot(0..{slots - 1})."]
        self._sources: list[int | Measurement] = []  # a child's position, or a measurement
        self._firsts = [0]  # the number of each source's first wire
        self._open_children(facts, children)
        for measured in labels(vocabulary):
            self._open(measured, [measured.atom])
        for dimension, measurements in DIMENSIONS.items():
            for measured in measurements:
                self._open(measured, [measured.atom], f"needs({dimension})")
        first_output = self._firsts[-1]
        outputs = self._show(_value_atoms(0, facts.startswith("predicate")), first_output)

        program = GroundProgram()
        ground("\n".join(self._lines), vocabulary, observer=program).solve()
        inputs = {atoms[0]: n for n, atoms in program.shown.items() if n < first_output}
        self._circuit = Circuit(program, inputs, [program.shown.get(n) for n in outputs])
        self._reads = []
        for number, _ in self._circuit.inputs:
            source = bisect_right(self._firsts, number) - 1
            self._reads.append((source, number - self._firsts[source]))
        self._used = {source for source, _ in self._reads}

    def _open_children(self, facts: str, children: int) -> None:
        joins_sentences = facts.startswith(("negation", "conditional", "connective"))
        for child in range(1, children + 1):
            self._open(child - 1, _value_atoms(child, not joins_sentences))
            if not joins_sentences:
                self._lines.append(f"predicate({child}).")

    def _open(self, source: int | Measurement, atoms: list[str], condition: str = "#true") -> None:
        for atom in atoms:
            variables = VARIABLES[: atom.count("{}")]
            domain = "".join(f", slot({variable})" for variable in variables)
            self._lines.append(f"#external {atom.format(*variables)} : {condition}{domain}.")
        self._sources.append(source)
        self._firsts.append(self._show(atoms, self._firsts[-1]).stop)

    def _show(self, atoms: list[str], first: int) -> range:
        """Show each instance of the atoms as a number; decoding symbols would be far slower."""
        number = first
        for atom in atoms:
            variables = VARIABLES[: atom.count("{}")]
            index = "0"
            for variable in variables:
                index = f"({index})*{self._slots}+{variable}"
            self._lines.append(f"#show {number}+{index} : {atom.format(*variables)}.")
            number += self._slots ** len(variables)
        return range(first, number)

    def run(
        self, children: Sequence[Wires], measure: Callable[[Measurement], Wires], everywhere: int
    ) -> Wires:
        blocks = {}
        for position in self._used:
            source = self._sources[position]
            blocks[position] = children[source] if isinstance(source, int) else measure(source)
        values = [blocks[source][index] for source, index in self._reads]
        return self._circuit.run(values, everywhere)


def _value_atoms(node: int, is_predicate: bool) -> list[str]:
    if is_predicate:
        return [f"agree({node},{{}})", f"disagree({node},{{}})"]
    return [f"true({node})", f"false({node})"]


@lru_cache(maxsize=4096)
def compiled(facts: str, children: int, slots: int, vocabulary: Vocabulary) -> Construct:
    return Construct(facts, children, slots, vocabulary)
