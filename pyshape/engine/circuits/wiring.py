"""Turns a stratified ground program into a circuit."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from clingo import Observer, Symbol

from pyshape.engine.circuits.circuit import FALSE, Circuit, Gate, Literals, Threshold
from pyshape.engine.deadline import STEPS_BETWEEN_CHECKS, check_time, in_time
from pyshape.errors import InputError

Outputs = Sequence[Sequence[int] | None]  # each is a conjunction, or None if it never holds
_Rules = tuple[tuple[Literals, ...], tuple[Threshold, ...]]

_LONGEST_FACTORED = 8  # each literal of a body may take one more level of gates
_UNDETERMINED = "the rules leave a verdict undetermined: something depends on its own negation"


class GroundProgram(Observer):
    """The rules that clingo grounds, and the literal of each number that the program shows."""

    def __init__(self) -> None:
        self.bodies: dict[int, list[Sequence[int]]] = defaultdict(list)
        self.thresholds: dict[int, list[Threshold]] = defaultdict(list)
        self.reads: dict[int, list[int]] = defaultdict(list)  # the literals in an atom's rules
        self.shown: dict[int, Sequence[int]] = {}
        self.guesses = False
        self._rules = 0

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._rules += 1
        if not self._rules % STEPS_BETWEEN_CHECKS:
            check_time()
        if self._is_definite(choice, head):
            self.bodies[head[0]].append(tuple(body))  # the garbage collector skips tuples
            self.reads[head[0]] += body

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        if self._is_definite(choice, head):
            literals, weights = zip(*body, strict=True) if body else ((), ())
            self.thresholds[head[0]].append((lower_bound, literals, weights))
            self.reads[head[0]] += literals

    def output_term(self, symbol: Symbol, condition: Sequence[int]) -> None:
        self.shown[symbol.number] = condition
        if not len(self.shown) % STEPS_BETWEEN_CHECKS:
            check_time()

    def _is_definite(self, choice: bool, head: Sequence[int]) -> bool:
        definite = not choice and len(head) == 1
        self.guesses |= not definite
        return definite


def wired(program: GroundProgram, inputs: dict[int, int], outputs: Outputs) -> Circuit:
    """`inputs` gives a number to each input atom."""
    if program.guesses:
        raise InputError(_UNDETERMINED)
    wiring = _Wiring(program)
    roots = [abs(literal) for output in outputs for literal in output or ()]
    for component in in_time(_components(program.reads, roots)):
        atom, reads = component[0], program.reads.get(component[0], [])
        if atom in inputs:
            wiring.add_input(atom, inputs[atom])
        elif len(component) > 1 or atom in reads or -atom in reads:
            wiring.add_cycle(component)
        else:
            wiring.add_gate(atom)
    return wiring.circuit(outputs)


class _Wiring:
    def __init__(self, program: GroundProgram) -> None:
        self._program, self._size = program, FALSE + 1
        self._inputs: list[tuple[int, int]] = []
        self._stages: list[tuple[list[tuple[int, _Rules]], bool]] = []
        self._wire_of: dict[int, int] = {}  # for each literal, of either sign
        self._wire_with: dict[_Rules, int] = {}  # atoms with the same rules share a wire
        self._read: set[int] = set()

    def add_input(self, atom: int, number: int) -> None:
        self._inputs.append((number, self._own_wire(atom)))

    def add_gate(self, atom: int) -> None:
        self._connect(atom, self._wire_for(self._rules(atom)))

    def _wire_for(self, rules: _Rules) -> int:
        bodies, thresholds = rules
        if len(bodies) == 1 == len(bodies[0]) and not thresholds:
            return bodies[0][0]
        if rules not in self._wire_with:
            factored = self._factored(bodies), thresholds
            if not self._stages or self._stages[-1][1]:
                self._stages.append(([], False))
            self._wire_with[rules] = wire = self._new_wire()
            self._stages[-1][0].append((wire, factored))
        return self._wire_with[rules]

    def _factored(self, bodies: tuple[Literals, ...]) -> tuple[Literals, ...]:
        """abc + ade is a(bc + de), which takes fewer and quicker steps."""
        found: list[Literals] = []
        long: list[Literals] = []
        for body in bodies:
            (long if 2 < len(body) <= _LONGEST_FACTORED else found).append(body)
        if len(long) < 2:
            return bodies
        counts, sharing = Counter(chain.from_iterable(long)), defaultdict(list)
        for body in long:
            sharing[max(body, key=counts.__getitem__)].append(body)
        for common, group in sharing.items():
            if len(group) == 1:
                found += group
            else:
                rests = tuple(tuple([each for each in body if each != common]) for body in group)
                found.append((common, self._wire_for((rests, ()))))
        return tuple(found)

    def add_cycle(self, atoms: list[int]) -> None:
        members = set(atoms)
        if any(-literal in members for atom in atoms for literal in self._program.reads[atom]):
            raise InputError(_UNDETERMINED)
        wires = list(map(self._own_wire, atoms))
        self._stages.append((list(zip(wires, map(self._rules, atoms), strict=True)), True))

    def circuit(self, outputs: Outputs) -> Circuit:
        ends = [(FALSE,) if output is None else self._wires(output) for output in outputs]
        inputs = [(number, wire, -wire in self._read) for number, wire in self._inputs]
        stages = [
            ([self._gate(*gate) for gate in in_time(gates)], is_cycle)
            for gates, is_cycle in self._stages
        ]
        return Circuit(self._size, inputs, stages, ends)

    def _gate(self, wire: int, rules: _Rules) -> Gate:
        bodies, thresholds = rules
        couples = [body for body in bodies if 1 <= len(body) <= 2]
        firsts, seconds = (tuple([body[end] for body in couples]) for end in (0, -1))
        others = tuple([body for body in bodies if not 1 <= len(body) <= 2])
        return wire, -wire in self._read, firsts, seconds, others, thresholds

    def _rules(self, atom: int) -> _Rules:
        bodies = tuple(set(map(self._wires, self._program.bodies.get(atom, ()))))
        thresholds = tuple(
            (bound, tuple([self._wires([literal])[0] for literal in literals]), weights)
            for bound, literals, weights in self._program.thresholds.get(atom, ())
        )
        return bodies, thresholds

    def _wires(self, literals: Sequence[int]) -> Literals:
        wires = set(map(self._wire_of.__getitem__, literals))
        self._read |= wires
        return tuple(sorted(wires))

    def _connect(self, atom: int, wire: int) -> None:
        self._wire_of[atom], self._wire_of[-atom] = wire, -wire

    def _own_wire(self, atom: int) -> int:
        self._connect(atom, wire := self._new_wire())
        return wire

    def _new_wire(self) -> int:
        self._size += 1
        return self._size - 1


def _components(reads: dict[int, list[int]], roots: Iterable[int]) -> Iterator[list[int]]:
    """The strongly connected components below the roots, dependencies first (Tarjan)."""
    finished = 1 << 62
    lowest: dict[int, int] = {}
    stack: list[int] = []
    for root in roots:
        if root in lowest:
            continue
        lowest[root] = 0
        stack.append(root)
        path = [(root, 0, iter(reads.get(root, ())))]
        while path:
            atom, position, literals = path[-1]
            for literal in literals:
                below = abs(literal)
                if below not in lowest:
                    lowest[below] = len(stack)
                    path.append((below, len(stack), iter(reads.get(below, ()))))
                    stack.append(below)
                    break
                if lowest[below] < lowest[atom]:
                    lowest[atom] = lowest[below]
            else:
                path.pop()
                if lowest[atom] == position:
                    component = stack[position:]
                    del stack[position:]
                    for member in component:
                        lowest[member] = finished
                    yield component
                else:
                    parent = path[-1][0]
                    lowest[parent] = min(lowest[parent], lowest[atom])
