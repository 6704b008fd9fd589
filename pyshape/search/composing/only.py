"""`generate(only=True)`: pictures of what the text names, and nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs
from numpy.random import Generator

from pyshape.domains.shapes.batch import to_batch, to_worlds
from pyshape.domains.shapes.world import World
from pyshape.errors import GaveUp
from pyshape.scene.vocabulary import Vocabulary
from pyshape.search.composing.composer import Composer
from pyshape.search.composing.hints import hints_in
from pyshape.search.composing.sketch import Choices
from pyshape.search.refusals import clash_in
from pyshape.search.shapes.counterexamples import smallest
from pyshape.search.shapes.generation import new_worlds, presences
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline

# How daring each attempt at one picture is.
_USUAL, _DARING = (0.0,) * 3 + (0.15,) * 5, (0.15,) * 20 + (0.4,) * 60


def for_drawing(vocabulary: Vocabulary) -> Vocabulary:
    """With the words that are too vague to judge, in the sense that they have in a request."""
    return structs.replace(
        vocabulary,
        word_folders=(*vocabulary.word_folders, "shapes/requests"),
        habits=structs.replace(vocabulary.habits, things="all there are"),
    )


def pictures(
    query: WorldQuery, texts: Sequence[object], rng: Generator, deadline: Deadline
) -> Iterator[World]:
    """Composed ones, or else the plainest that the other searches find.

    The texts are the query's first requirements, as the user gave them.
    """
    query = query.with_boxes() if query.speaks_of_boxes else query
    composer = Composer(query, hints_in(" ".join(map(str, texts)), query.vocabulary))
    world = _composed(composer, _USUAL, rng, deadline)
    if world is None and (clash := clash_in(query, texts, deadline)):
        raise clash
    world = world or _composed(composer, _DARING, rng, deadline)
    if world is None:
        yield from _searched(query, rng, deadline)
    while True:
        if world:
            yield world
            if not world.size:
                raise GaveUp("the text names no object, so there is nothing to vary")
        world = _composed(composer, _USUAL + _DARING, rng, deadline)


def _composed(
    composer: Composer, darings: Sequence[float], rng: Generator, deadline: Deadline
) -> World | None:
    for daring in darings:
        deadline.check()
        if attempt := composer.attempt(Choices(rng, daring)):
            objects, query = attempt
            (world,) = to_worlds(objects[None], query.vocabulary, query.background)
            if not query.visibility.unseen(objects).any() and query.is_met_by(world):
                return world
    return None


def _searched(query: WorldQuery, rng: Generator, deadline: Deadline) -> Iterator[World]:
    """Each without the objects that it can spare."""
    for world in new_worlds(query, 1, None, None, True, rng, deadline):
        if world.boxes or query.vocabulary.has_given:
            yield world
            continue
        found = to_batch([world], query.vocabulary)
        on_it = replace(query, given_background=world.background).requiring(presences(query))
        yield from on_it.worlds(smallest(found, on_it.plainly(), deadline), rng)
