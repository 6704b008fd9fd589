"""A finite domain of worlds, and the program whose models are those worlds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import combinations, product
from pathlib import Path

import numpy as np

from pyshape.domains.shapes.batch import OBJECT, Batch, Bools
from pyshape.domains.shapes.measuring.ruler import Ruler
from pyshape.engine.deadline import in_time
from pyshape.engine.facts import atoms
from pyshape.engine.indexing import flat_index, slot_variables
from pyshape.errors import InputError
from pyshape.scene.domain import Measurement
from pyshape.search.exact.choices import SHOW, Choices
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import MAX_GROUND_SIZE, Deadline

RULES_PER_ENTRY = 4  # what an entry of a table costs to ground

_RULES = Path(__file__).with_name("grid.lp").read_text(encoding="utf-8")
_MAX_TABLE = 4_000_000
_PAIRS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Grid:
    """Objects at cell centres, listed row by row, upright, with one of the values of each field."""

    columns: int
    rows: int
    values: Mapping[str, Sequence[float]]  # for shape, color, width and shade
    query: WorldQuery
    is_merged: bool = False

    @cached_property
    def choices(self) -> Choices:
        """Of what the vocabulary adds to shapes."""
        return Choices(self.query, self.cells, merged=self.is_merged)

    @property
    def cells(self) -> int:
        return self.columns * self.rows

    def objects(self, fields: Sequence[str]) -> Batch:
        """[cell, option]: an object for each way to choose these fields."""
        options = [
            self.values[name] if name in fields else self.values[name][:1] for name in self.values
        ]
        choices = np.array(list(product(*options)))
        objects = np.zeros((self.cells, len(choices)), OBJECT)
        for name, column in zip(self.values, choices.T, strict=True):
            objects[name] = column
        row, column = np.divmod(np.arange(self.cells)[:, None], self.columns)
        objects["x"], objects["y"] = (column + 0.5) / self.columns, (row + 0.5) / self.rows
        aspects = np.array(
            [shape.aspect for shape in self.query.vocabulary.values["shape"].values()]
        )
        objects["height"] = objects["width"] * aspects[objects["shape"]]
        return objects

    def least_size(self) -> int:
        """The number of ground rules before any table, or an error if that is too many."""
        options = sum(map(len, self.values.values()))
        size = self.query.ground_size(self.cells) + self.cells * options
        self._require_small(size)
        return size

    def program(self, deadline: Deadline) -> str:
        """The rules, or an error if they would be too many to ground."""
        query, size = self.query, self.least_size()
        lines = [query.program(self.cells), _RULES, f"fewest({query.fewest}). most({query.most})."]
        if query.vocabulary.has_given:
            lines += [self.choices.program(), SHOW]
        for field, values in self.values.items():
            lines.append(f"option({field},0..{len(values) - 1}).")
            if field in ("shape", "color"):
                lines += [f"listed({field},{i},{value})." for i, value in enumerate(values)]
        for number, measured in enumerate(query.geometry):
            if not measured.is_local:
                continue
            table = list(self._table(f"table{number}", measured, size, deadline))
            size += RULES_PER_ENTRY * len(table)
            lines += table
        if whole := [measured for measured in query.geometry if not measured.is_local]:
            lines += self._layout_table(whole, size, deadline)
        return "\n".join([*lines, ""])

    def _layout_table(
        self, measurements: list[Measurement], size: int, deadline: Deadline
    ) -> Iterator[str]:
        """Measure what depends on the whole layout, such as groups, for each choice of cells."""
        query, objects = self.query, self.objects(())[:, 0]
        if any(set(measured.fields) - {"x", "y"} for measured in measurements):
            raise InputError(
                'enumerate can take "hidden" only with what hides: "hidden by a shape"'
            )
        counts = range(max(1, query.fewest), min(query.most, self.cells) + 1)
        self._require_small(size + sum(math.comb(self.cells, n) * n * (n + 2) for n in counts))
        for count in counts:
            deadline.check()
            layouts = np.array(list(combinations(range(self.cells), count)))
            yield f"filled({count}) :- #count {{ E : object(E) }} = {count}."
            for number, cells in enumerate(layouts.tolist()):
                occupied = ", ".join(map("object({})".format, cells))
                yield f"layout({count},{number}) :- filled({count}), {occupied}."
            ruler = Ruler(objects[layouts], query.vocabulary, query.margins)
            for measured in measurements:
                for *slots, number in in_time(np.argwhere(measured.holds(ruler))):
                    atom = measured.atom.format(*layouts[number, slots])
                    yield f"{atom} :- layout({count},{number})."

    def _table(
        self, name: str, measured: Measurement, size: int, deadline: Deadline
    ) -> Iterator[str]:
        """Measure every option of every cell against every other, once."""
        fields = [field for field in self.values if field in options_read(measured)]
        options = math.prod(len(self.values[field]) for field in fields)
        if (entries := (self.cells * options) ** measured.arity) > _MAX_TABLE:
            self._require_small(size + entries)
        holds = self._measure(measured, self.objects(fields), deadline)
        self._require_small(size + RULES_PER_ENTRY * int(holds.sum()))
        variables = slot_variables(measured.arity)
        chosen = ", ".join(f"{name}_option(I{v}), {v} = I{v} / {options}" for v in variables)
        indices = ",".join(f"I{variable}" for variable in variables)
        yield f"#defined {name}/{measured.arity}."
        yield self.numbering(f"{name}_option({{}}) :- {{}}.", fields)
        yield f"{measured.atom.format(*variables)} :- {name}({indices}), {chosen}."
        yield from atoms(f"{name}({','.join(['{}'] * measured.arity)}).", holds)

    def _measure(self, measured: Measurement, objects: Batch, deadline: Deadline) -> Bools:
        query, flat = self.query, objects.ravel()
        if measured.arity != 2:
            return measured.holds(Ruler(flat[None], query.vocabulary, query.margins))[..., 0]
        # Overlap is slow to measure, so go a block at a time, and skip the options of one cell.
        cell = np.arange(flat.size) // objects.shape[1]
        pairs = np.argwhere(cell[:, None] < cell)
        holds = np.zeros((flat.size, flat.size), bool)
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            deadline.check()
            block = pairs[start : start + _PAIRS_AT_ONCE]
            found = measured.holds(Ruler(flat[block], query.vocabulary, query.margins))
            first, second = block.T
            holds[first, second], holds[second, first] = found[0, 1], found[1, 0]
        return holds

    def numbering(self, template: str, fields: Sequence[str]) -> str:
        """A statement about each object's position in `objects(fields)`, flattened."""
        index = flat_index(map(str.title, fields), (len(self.values[f]) for f in fields), "E")
        body = ["object(E)", *(f"takes_value(E,{field},{field.title()})" for field in fields)]
        return template.format(index, ", ".join(body))

    def _require_small(self, size: int) -> None:
        if size <= MAX_GROUND_SIZE:
            return
        kinds = math.prod(map(len, self.values.values()))
        worlds = sum(math.comb(self.cells, n) * kinds**n for n in self.query.counts.tolist())
        count = f"{worlds:,}" if worlds < 10**15 else f"{Decimal(worlds):.2e}"
        raise InputError(
            f"the domain is too large to ground: its {self.cells:,} cells and {count} worlds need "
            f"about {size:,} rules; the limit is {MAX_GROUND_SIZE:,}. "
            "Use a smaller grid or shorter lists"
        )


def options_read(measured: Measurement) -> set[str]:
    """The fields that a measurement depends on here, where a height follows from two others."""
    return {*measured.fields, *(("shape", "width") if "height" in measured.fields else ())}
