"""The one place where clingo is given semantics.lp."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from time import monotonic

from clingo import Control, MessageCode, Observer, Symbol

from pyshape.engine.deadline import STEPS_BETWEEN_CHECKS, check_time
from pyshape.engine.semantics import Reading, Semantics
from pyshape.errors import InputError, PyshapeError
from pyshape.files import RESOURCES
from pyshape.files.cache import keep, recall
from pyshape.scene.domain import Domain
from pyshape.scene.terms import constant

# The parts of semantics.lp that all domains share, each with the facts that call for it.
SHARED_PARTS = {
    "names.lp": ("is", "such_that", "quantified"),
    "graded.lp": ("trait", "link"),
    "order.lp": ("ordinal", "middle"),
    "everyday.lp": ("reading",),
}

_RULES_WORTH_WATCHING = 300_000  # fewer take under a second
_PREPROCESSING_SHARE = 0.25  # of the time that a watched grounding takes

_expected_rules = ContextVar("expected_rules", default=0)


@contextmanager
def expecting(rules: int) -> Iterator[None]:
    """Say roughly how large the programs are that will be grounded within this."""
    token = _expected_rules.set(rules)
    try:
        yield
    finally:
        _expected_rules.reset(token)


class _Watch(Observer):
    """Lets a deadline or Ctrl-C stop clingo, which only an exception from a callback can do.

    It doubles the time of grounding, so small programs go without.
    """

    def __init__(self) -> None:
        self._start, self._rules = monotonic(), 0

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._rules += 1
        if not self._rules % STEPS_BETWEEN_CHECKS:
            # Nothing can stop the solver's preprocessing, so there must be time left for it.
            check_time(_PREPROCESSING_SHARE * (monotonic() - self._start))


@cache
def read_program(path: Path) -> str:
    """The rules of one of the package's .lp files, without comments and includes."""
    return re.sub("#include.*|%.*", "", path.read_text(encoding="utf-8"))


def parts_for(
    parts: Mapping[str, tuple[str, ...]], inputs: frozenset[str], reading: Reading
) -> list[str]:
    """The files that these predicates, or the reading, call for."""
    if reading != "strict":
        inputs |= {"reading"}
    return [name for name, facts in parts.items() if not facts or not inputs.isdisjoint(facts)]


@lru_cache(maxsize=256)
def _rules(inputs: frozenset[str], reading: Reading, domain: Domain) -> str:
    """semantics.lp without the parts that read none of these predicates, and so derive nothing."""
    needed = parts_for({**SHARED_PARTS, **domain.rules}, inputs, reading)
    files = [RESOURCES / "semantics.lp", *(RESOURCES / "semantics" / name for name in needed)]
    return "\n".join(map(read_program, files))


@lru_cache(maxsize=64)
def setting_facts(semantics: Semantics) -> str:
    """The domain, the reading, and which graded words are the user's."""
    sections = (semantics.vocabulary.properties, semantics.vocabulary.relations)
    own = " ".join(
        f"own({constant(entry.symbol or name)})."
        for section in sections
        for name, entry in section.items()
        if entry.is_own and entry.fact in SHARED_PARTS["graded.lp"]
    )
    reading = "" if semantics.reading == "strict" else f"reading({semantics.reading})."
    return "".join(f"{line}\n" for line in (semantics.domain.facts, reading, own) if line)


def rules_for(semantics: Semantics, inputs: frozenset[str]) -> str:
    """All that is grounded beside a program whose captions state these predicates."""
    built_in = _rules(inputs, semantics.reading, semantics.domain)
    return f"{built_in}\n{setting_facts(semantics)}{semantics.vocabulary.rules.program}"


def ground(
    program: str,
    semantics: Semantics,
    inputs: frozenset[str] = frozenset(),
    options: Sequence[str] = (),
    observer: Observer | None = None,
) -> Control:
    """Ground the program with semantics.lp. `inputs` names the predicates of its captions' facts.

    An observer takes the place of the solver.
    """
    messages: list[str] = []

    def record(_code: MessageCode, message: str) -> None:
        messages.append(message.strip())

    # Equivalence preprocessing has given wrong models, and wrong proofs, for sums.
    control = Control(["--eq=0", *options], logger=record)
    if observer is not None:
        check_time()
        control.register_observer(observer, replace=True)
    elif _expected_rules.get() > _RULES_WORTH_WATCHING:
        check_time()
        control.register_observer(_Watch())
    try:
        control.add(rules_for(semantics, inputs))
        control.add(program)
        control.ground()
    except RuntimeError as error:
        messages.append(str(error))
    # clingo drops a rule that it cannot make sense of, and says so only in its log.
    if messages:
        raise PyshapeError("clingo rejected the rules: " + "\n".join(messages))
    return control


def shown(program: str, semantics: Semantics, inputs: frozenset[str]) -> Sequence[Symbol]:
    """What is shown of the one model of a program whose inputs are all facts."""
    models: list[Sequence[Symbol]] = []
    program += "\n#defined contradiction/1. #show contradiction/1."
    control = ground(program, semantics, inputs)
    control.solve(on_model=lambda model: models.append(model.symbols(shown=True)))
    for symbol in models[0] if semantics.vocabulary.rules.program else ():
        if symbol.match("contradiction", 1):
            raise contradiction(str(symbol.arguments[0]))
    return models[0]


def contradiction(word: str) -> InputError:
    return InputError(f"by the rules for {word}, an object can both agree and disagree")


def may_need(semantics: Semantics, inputs: frozenset[str]) -> list[str]:
    """The dimensions that the rules could ask for, found without grounding them."""
    rules = rules_for(semantics, inputs)
    return [
        dimension
        for dimension, group in semantics.measurements().items()
        if any(f"{measured.atom.name}(" in rules for measured in group)
    ]


def needs(caption_facts: str, semantics: Semantics, inputs: frozenset[str]) -> tuple[str, ...]:
    """The dimensions that must be measured for some facts of a caption."""
    return _needs(caption_facts, semantics.unmeasured, inputs)


@lru_cache(maxsize=4096)
def _needs(caption_facts: str, semantics: Semantics, inputs: frozenset[str]) -> tuple[str, ...]:
    key = f"needs of {caption_facts} by {rules_for(semantics, inputs)}".encode()
    if (kept := recall(key)) is None:
        found = derived("needs", 1, caption_facts, semantics, inputs)
        keep(key, kept := "\n".join(name for (name,) in found).encode())
    needed = kept.decode().splitlines()
    return tuple(name for name in semantics.measurements() if constant(name) in needed)


def derived(
    predicate: str, arity: int, caption_facts: str, semantics: Semantics, inputs: frozenset[str]
) -> list[list[str]]:
    """The arguments of each atom of a predicate that depends on the caption alone."""
    one_object = "object(0). slot(0)."  # for a name to stand for
    control = ground(caption_facts + one_object, semantics, inputs)  # must outlive its atoms
    atoms = control.symbolic_atoms.by_signature(predicate, arity)
    return [list(map(str, atom.symbol.arguments)) for atom in atoms]


@cache
def opposite_poles(semantics: Semantics) -> dict[str, str]:
    """Such as left for right, and bigger for smaller."""
    control = ground("opposed(N, M) :- pole(N, D, Sign), pole(M, D, -Sign).", semantics)
    pairs = (atom.symbol.arguments for atom in control.symbolic_atoms.by_signature("opposed", 2))
    return {first.name: second.name for first, second in pairs}
