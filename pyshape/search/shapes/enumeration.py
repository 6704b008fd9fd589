"""Lists or counts every world of a grid in which the captions have their verdicts."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from clingo import Control, Model

from pyshape.domains.shapes.objects import checked_field, to_objects
from pyshape.domains.shapes.world import World
from pyshape.engine.grounding import expecting
from pyshape.errors import InputError, require_whole
from pyshape.scene.given import Given
from pyshape.search.arguments import LabelNames
from pyshape.search.shapes.grid import RULES_PER_ENTRY, Grid, options_read
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import (
    Deadline,
    each_model,
    exhaust,
    filling,
    numbers,
    require_consistent,
)

MAX_SIDE = 1_000_000
MAX_VALUES = 20


def grid_of(
    query: WorldQuery,
    grid: tuple[int, int] | None,
    shapes: LabelNames,
    colors: LabelNames,
    sizes: Iterable[float] | None,
    shades: Iterable[float] | None,
) -> Grid:
    query, grid = query.restricted(shapes, colors), (3, 3) if grid is None else grid
    if query.speaks_of_boxes:
        raise InputError(
            "enumerate cannot take boxes or towers, as its worlds have none; use generate"
        )
    if not isinstance(grid, (tuple, list)) or len(grid) != 2:
        raise InputError(f"grid: expected (columns, rows), got {grid!r}")
    for side in grid:
        require_whole("grid", side, 1, MAX_SIDE)
    values = {"shape": query.palette.shapes.tolist(), "color": query.palette.colors.tolist()}
    for name, field, given, usual in (
        ("sizes", "width", sizes, 0.15),
        ("shades", "shade", shades, 0),
    ):
        options = [usual] if given is None else given
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise InputError(f"{name}: expected a list of numbers, got {given!r}")
        values[field] = list({checked_field(field, v, query.vocabulary): None for v in options})
        if not 1 <= len(values[field]) <= MAX_VALUES:
            raise InputError(f"{name}: give 1 to {MAX_VALUES} values")
    whole = Grid(*grid, values, query)
    whole.least_size()
    return whole


def grid_worlds(grid: Grid, deadline: Deadline) -> Iterator[World]:
    """The first is grounded at once, so that a grid that is too large is refused by this call."""
    first, *others = _each_background(grid)
    more = (_worlds(each, _grounded(each, deadline), deadline) for each in others)
    return chain(_worlds(first, _grounded(first, deadline), deadline), chain.from_iterable(more))


def _each_background(grid: Grid) -> list[Grid]:
    """The same objects on each background that the captions can tell from the others."""
    return [replace(grid, query=query) for query in grid.query.each_background()]


def _grounded(grid: Grid, deadline: Deadline, is_shown: bool = True) -> Control:
    with deadline.enforced():
        program = grid.program(deadline)
        if is_shown:
            program += grid.numbering("#show {} : {}.", list(grid.values))
        with expecting(grid.least_size() + RULES_PER_ENTRY * program.count("\n")):
            control = grid.query.facts.ground(program, ["--models=0"])
    require_consistent(control, deadline)
    return control


def _worlds(grid: Grid, control: Control, deadline: Deadline) -> Iterator[World]:
    query, objects = grid.query, grid.objects(list(grid.values))
    options = to_objects(objects.ravel(), query.vocabulary)
    for model in each_model(control, deadline):
        chosen, given = sorted(number for number in model if number >= 0), Given()
        if query.vocabulary.has_given:
            given = grid.choices.given(model, [number // objects.shape[1] for number in chosen])
        items = [options[number] for number in chosen]
        yield World(items, query.background, vocabulary=query.vocabulary, given=given)


def count_grid(whole: Grid, deadline: Deadline) -> int:
    merged, weights = _merged(whole)
    return sum(_count(each, weights, deadline) for each in _each_background(merged))


def _count(grid: Grid, weights: list[int], deadline: Deadline) -> int:
    deadline.check()
    query, cells = grid.query, grid.cells
    most, is_weighted = min(query.most, cells), max(weights) > 1 or query.vocabulary.has_given
    has_places = query.depends_on("x", "y", "z")
    # Where places do not matter, the first cells of one row stand for all choices of as many.
    grid = grid if has_places else replace(grid, columns=max(most, 1), rows=1)
    control = _grounded(grid, deadline, is_weighted)

    def total(assumptions: Sequence[int] = ()) -> int:
        found = 0

        def add(model: Model) -> None:
            nonlocal found
            shown = numbers(model)
            each = [weights[number % len(weights)] for number in shown if number >= 0]
            listed = grid.choices.weight(shown, len(each)) if query.vocabulary.has_given else 1
            found += math.prod(each) * listed

        models = exhaust(control, deadline, add if is_weighted else None, assumptions)
        return found if is_weighted else models

    if has_places:
        return total()
    counts = range(query.fewest, most + 1)
    return sum(math.comb(cells, count) * total(filling(control, count)) for count in counts)


def _merged(grid: Grid) -> tuple[Grid, list[int]]:
    """The grid with one of each set of values that the captions cannot tell apart, and how
    many objects each of a cell's options then stands for."""
    query, values, weights = grid.query, {}, [1]
    compared = {field for measured in query.geometry for field in options_read(measured)}
    if "shade" in query.facts.dimensions():
        compared.add("color")
    for field, options in grid.values.items():
        groups = [[value] for value in options] if field in compared else [list(options)]
        if field in ("shape", "color") and field not in compared:
            names = list(query.vocabulary.values[field])
            alike = query.alike(field, (names[int(value)] for value in options))
            groups = [list(map(names.index, group)) for group in alike]
        values[field] = [group[0] for group in groups]
        weights = [weight * len(group) for weight in weights for group in groups]
    return replace(grid, values=values, is_merged=True), weights
