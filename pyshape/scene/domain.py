"""The seam between the engine and a kind of scene: `Scene`, `Batch`, `Measurement` and `Domain`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from pyshape.errors import InputError, unknown
from pyshape.files import NearMisses, PathLike, items_of
from pyshape.scene.readable import Readables
from pyshape.scene.terms import Hole, Term
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scene.vocabulary_file import extend

Bools = NDArray[np.bool_]
Ints = NDArray[np.intp]
Records = Iterator[tuple[str, Any]]  # decoded values, each after its place

MAX_OBJECTS = 200  # to search
MAX_EVALUATED = 320
E, OTHER, THIRD = map(Hole, range(3))  # the objects of a measurement's atom
GRADES = ("surely", "roughly")
_FOLDER_OF = {"none": "custom"}  # any other domain is in the folder of its name


class Scene(ABC):
    """Objects that a caption can be true of: a `World` of shapes, or a scene of another domain."""

    __slots__ = ()
    vocabulary: Vocabulary  # the one that it was read with
    is_seen: ClassVar[bool] = False  # whether it was read from a picture, and so is not exact

    @property
    @abstractmethod
    def domain(self) -> "Domain": ...

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of objects."""

    @property
    def names(self) -> tuple[object, ...]:
        """Its picture's id and file name, where it has them. Rows may find it by either."""
        return ()

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The scene as its files hold it."""


class Batch(ABC):
    """Scenes side by side, each with the same number of slots. A slot holds an object or none."""

    domain: "Domain"
    slots: int

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def most_objects(self) -> int: ...

    @abstractmethod
    def take(self, rows: Ints | slice) -> "Batch": ...

    @abstractmethod
    def meter(self, vocabulary: Vocabulary, margins: Any) -> Any:
        """What the domain's measurements read. It may leave out trailing empty slots."""


class Measurement(NamedTuple):
    """One input of semantics.lp: its atom with a hole for each object, and where it holds."""

    atom: Term
    fields: tuple[str, ...]  # the objects' fields that it depends on, which searches may change
    holds: Callable[[Any], Bools]  # from a batch's meter, as [slot, ..., scene]
    is_local: bool = True  # whether it depends on its own objects alone

    def __hash__(self) -> int:
        return id(self.holds)  # hashing the atom would show in the time of small batches

    @property
    def arity(self) -> int:
        return list(map(type, self.atom.arguments)).count(Hole)


class Stack(NamedTuple):
    """Many scenes, ready to be cut into batches."""

    sizes: Ints
    batch: Callable[[Ints, int], Batch]  # of the scenes at these positions, with so many slots


class TypedFormat(Protocol):
    """Scenes in their usual form, which msgspec checks as it decodes them."""

    kind: Any  # the type to decode into, alone or as the field of a row
    decode: Callable[[str], Any]

    def world(self, decoded: Any, vocabulary: Vocabulary) -> Scene: ...


class Domain(ABC):
    """A kind of scene: its words, its rules, how it is read from files, and what is measured of it.

    Each is the `DOMAIN` of `pyshape/domains/NAME/domain.py`, and nothing else needs to list it.
    """

    name: ClassVar[str]
    readings: ClassVar[tuple[str, ...]] = ("everyday",)
    # Its parts of semantics.lp, each with the caption facts that call for it; none for always.
    rules: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    facts: ClassVar[str] = ""  # what holds in all its scenes

    def __reduce__(self) -> tuple[Any, ...]:
        return domain_named, (self.name,)

    # ---- Words ----

    @abstractmethod
    def vocabulary(self) -> Vocabulary:
        """Its built-in words."""

    def extend(self, vocabulary: Vocabulary, data: dict[str, Any]) -> Vocabulary:
        """The vocabulary with the entries of a user's file added."""
        return extend(vocabulary, data)

    def vocabulary_for(self, vocabulary: Vocabulary, scenes: Iterable[Any]) -> Vocabulary:
        """With the words that the scenes bring along, as a detector's labels do."""
        return vocabulary

    def margins(self, vocabulary: Vocabulary) -> Hashable:
        """The thresholds of its measurements, where the user asks for no others."""
        if vocabulary.margins:
            raise InputError(f'margins: nothing is measured where the base is "{self.name}"')
        return None

    def readable(self, vocabulary: Vocabulary) -> Readables:
        """What a user's rules may read, beyond attributes and what `holds`."""
        return {}

    def narrator(self) -> Any:
        """Its own names and reasons in explanations, if any: see engine/explaining/narrator.py."""
        return None

    def figure(self, scene: Any) -> Any:
        """A drawing of the scene, if it has places: see domains/shapes/drawing/figure.py."""
        return None

    # ---- Files ----

    def recognises(self, data: Any) -> bool:
        """Whether decoded JSON is plainly of this domain, so that no vocabulary need say so."""
        return False

    def own_files(self, path: PathLike) -> Records | None:
        """What `decode` takes, if the file or folder is in a format of its own that is not JSON."""
        return None

    def scenes_in(self, records: Records, path: PathLike) -> Records:
        """What `decode` takes, where a file's value may hold many scenes, or part of one."""
        return (item for record in records for item in items_of(*record))

    def found_in(self, scene: Any, path: PathLike) -> Scene:
        """The scene, now that its file is known. Its picture may lie beside that."""
        return scene

    @abstractmethod
    def decode(self, data: Any, vocabulary: Vocabulary, misses: NearMisses, place: str) -> Scene:
        """A scene from decoded JSON. `place` is for warnings; errors get theirs from the caller."""

    def typed_format(self, vocabulary: Vocabulary) -> TypedFormat | None:
        """A quicker way to read the scenes of JSON Lines, where there is one."""
        return None

    def sequence(self, scenes: Iterable[Any], vocabulary: Vocabulary) -> Sequence[Scene]:
        """Loaded scenes, in a form that `stack` takes quickly."""
        return tuple(scenes)

    # ---- Measuring ----

    @abstractmethod
    def labels(self, vocabulary: Vocabulary) -> tuple[Measurement, ...]:
        """The measurements that are always taken. The first is `object(E)`."""

    @abstractmethod
    def measurements(self, vocabulary: Vocabulary) -> Mapping[str, tuple[Measurement, ...]]:
        """For each dimension D, what is measured when the rules derive `needs(D)`."""

    @abstractmethod
    def batch(self, scenes: Sequence[Any], vocabulary: Vocabulary, slots: int) -> Batch: ...

    def meter_of(self, scene: Scene, vocabulary: Vocabulary, margins: Any) -> Any:
        """The meter of a batch that holds just this scene."""
        return self.batch([scene], vocabulary, scene.size).meter(vocabulary, margins)

    def stack(self, scenes: Sequence[Any], vocabulary: Vocabulary) -> Stack:
        return Stack(
            np.array([scene.size for scene in scenes], np.intp),
            lambda rows, slots: self.batch([scenes[row] for row in rows], vocabulary, slots),
        )

    @abstractmethod
    def sample(self, sizes: Ints, vocabulary: Vocabulary, rng: np.random.Generator) -> Batch:
        """Random scenes with so many objects each, to try rules and claims on."""


@cache
def domain_names() -> list[str]:
    name_of = {folder: name for name, folder in _FOLDER_OF.items()}
    modules = iter_modules(import_module("pyshape.domains").__path__)
    return [name_of.get(module.name, module.name) for module in modules if module.ispkg]


@cache
def domain_named(name: str) -> Domain:
    if name not in domain_names():
        raise unknown("base", name, domain_names())
    domain: Domain = import_module(f"pyshape.domains.{_FOLDER_OF.get(name, name)}.domain").DOMAIN
    return domain


def require_evaluable(objects: int) -> None:
    if objects > MAX_EVALUATED:
        raise InputError(f"the world has {objects:,} objects; the limit is {MAX_EVALUATED}")
