"""Finds worlds in the file that a WORLD argument names."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from pyshape.cli.output import Problems
from pyshape.domains.loading import read_worlds
from pyshape.errors import InputError
from pyshape.files import display_name
from pyshape.scene.vocabulary import Vocabulary


def good_worlds(
    path: str, only: int | None, vocabulary: Vocabulary | None, problems: Problems
) -> Iterator[tuple[int, Any]]:
    """Each good world after its index."""
    index = -1
    for index, world in enumerate(read_worlds(path, vocabulary)):
        if only in (None, index):
            if isinstance(world, InputError):
                problems.report(world)
            else:
                yield index, world
    if index < 0:
        raise InputError(f"{display_name(path)}: it holds no world")
    if only is not None and not 0 <= only <= index:
        raise InputError(f"{display_name(path)}: no world {only}; its worlds are 0 to {index}")


def with_their_words(
    worlds: Iterator[tuple[int, Any]], vocabulary: Vocabulary | None
) -> tuple[Vocabulary | None, Iterator[tuple[int, Any]]]:
    """The vocabulary that was given or that the worlds' format implies, and all the worlds."""
    first = list(islice(worlds, 1))
    return first[0][1].vocabulary if first else vocabulary, chain(first, worlds)


def one_world(path: str, only: int | None, vocabulary: Vocabulary | None) -> Any:
    problems = Problems()
    worlds = list(islice(good_worlds(path, only, vocabulary, problems), 2))
    problems.exit_if_any()
    if len(worlds) > 1:
        raise InputError(f"{display_name(path)}: it holds several worlds; choose one with --world")
    return worlds[0][1]
