"""The one place where clingo is given semantics.lp."""

from collections.abc import Sequence
from functools import lru_cache

from clingo import Control, MessageCode, Observer, Symbol

from pyshape.engine.measurements import DIMENSIONS
from pyshape.errors import InputError, PyshapeError
from pyshape.files import RESOURCES
from pyshape.vocabulary import Vocabulary

SEMANTICS = (RESOURCES / "semantics.lp").read_text(encoding="utf-8")


def ground(
    program: str,
    vocabulary: Vocabulary,
    options: Sequence[str] = (),
    observer: Observer | None = None,
) -> Control:
    """Ground the program with semantics.lp. An observer takes the place of the solver."""
    messages: list[str] = []

    def record(_code: MessageCode, message: str) -> None:
        messages.append(message.strip())

    # Equivalence preprocessing has given wrong models, and wrong proofs, for sums.
    control = Control(["--eq=0", *options], logger=record)
    if observer is not None:
        control.register_observer(observer, replace=True)
    try:
        control.add(SEMANTICS + vocabulary.rules.program)
        control.add(program)
        control.ground()
    except RuntimeError as error:
        messages.append(str(error))
    # clingo drops a rule that it cannot make sense of, and says so only in its log.
    if messages:
        raise PyshapeError("clingo rejected the rules: " + "\n".join(messages))
    return control


def shown(program: str, vocabulary: Vocabulary) -> Sequence[Symbol]:
    """What is shown of the one model of a program whose inputs are all facts."""
    models: list[Sequence[Symbol]] = []
    control = ground(program + "\n#defined contradiction/1. #show contradiction/1.", vocabulary)
    control.solve(on_model=lambda model: models.append(model.symbols(shown=True)))
    for symbol in models[0] if vocabulary.rules.program else ():
        if symbol.match("contradiction", 1):
            raise contradiction(str(symbol.arguments[0]))
    return models[0]


def contradiction(word: str) -> InputError:
    return InputError(f"by the rules for {word}, an object can both agree and disagree")


@lru_cache(maxsize=4096)
def needs(caption_facts: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    """The dimensions that must be measured for a caption."""
    control = ground(caption_facts, vocabulary)  # must outlive its atoms
    atoms = control.symbolic_atoms.by_signature("needs", 1)
    needed = {atom.symbol.arguments[0].name for atom in atoms}
    return tuple(dimension for dimension in DIMENSIONS if dimension in needed)


@lru_cache(maxsize=16)
def opposite_poles(vocabulary: Vocabulary) -> dict[str, str]:
    """Such as left for right, and bigger for smaller."""
    control = ground("opposed(N, M) :- pole(N, D, Sign), pole(M, D, -Sign).", vocabulary)
    pairs = (atom.symbol.arguments for atom in control.symbolic_atoms.by_signature("opposed", 2))
    return {first.name: second.name for first, second in pairs}
