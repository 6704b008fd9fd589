"""A seeded dataset, in memory or written to a folder."""

import json
import operator
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from typing import Any

import msgspec
import numpy as np

from pyshape.datasets.making.rows import Row, Rows
from pyshape.datasets.recipe import Recipe
from pyshape.datasets.splits import RowNumbers
from pyshape.datasets.storing.identity import identity
from pyshape.datasets.storing.sources import MAX_ROWS, read_source
from pyshape.datasets.tasks import task_named
from pyshape.domains.shapes.batch import widened
from pyshape.domains.shapes.geometry.boxes import is_box
from pyshape.domains.shapes.world import World
from pyshape.errors import InputError, require_whole, unknown
from pyshape.files import PathLike, located
from pyshape.files.cache import keep, recall
from pyshape.search.arguments import seeded

_REMEMBERED_ROWS = 131_072
_MIXED_ROWS = 16_384  # by `shuffled`; the first of them wait until all their blocks are made


class Dataset:
    """Rows of pictures, texts and exact labels, made on demand. Only `write` makes files.

    Row i depends only on the config, the seed and i. The arguments from `style` on replace the
    config's keys of those names.

    Args:
        config: a preset's name, a TOML file, a mapping, or a dataset's manifest.json or folder.
        n: how many rows, over all splits. By default 1,000, or the manifest's.
        seed: by default 0, or the manifest's.
        split: "train", "validation" or "test", to index only that split's rows.
        style: how worlds look: "shapeworld" or "clear".
        difficulty: from 1 to 5, for more objects, more nesting and closer distractors.
        reading: "strict" or "everyday", which the labels follow.
        chat: whether rows also have a `prompt` and a `completion`, as chat messages.
        evaluation: whether all `n` rows are test rows that no training split of any seed holds.
    """

    def __init__(
        self,
        config: PathLike | Mapping[str, Any],
        n: int | None = None,
        *,
        seed: int | None = None,
        split: str | None = None,
        style: str | None = None,
        difficulty: int | None = None,
        reading: str | None = None,
        chat: bool | None = None,
        evaluation: bool | None = None,
    ) -> None:
        keys = {"style": style, "difficulty": difficulty, "reading": reading, "chat": chat}
        source = read_source(config, **keys, evaluation=evaluation)
        n, seed = source.n if n is None else n, source.seed if seed is None else seed
        require_whole("n", n, 1, MAX_ROWS)
        with located(source.name):
            task_named(source.config.task)  # a misspelt one is the first thing to say
            self._rows = rows = Rows(Recipe(source.config, source.vocabulary), seed)
            if rows.task.has_whole_groups and n % rows.per_group:
                raise InputError(
                    f"n: expected a multiple of {rows.per_group}, the rows in each group of "
                    f"{source.config.task}, got {n}"
                )
            if split is not None and split not in rows.recipe.splits:
                raise unknown("split", split, rows.recipe.splits)
            _require_feasible(rows)
        self._n, self._split, self._format = int(n), split, source.format

    def __repr__(self) -> str:
        return f"<Dataset of {len(self):,} rows>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("_rows", "_n", "_split", "_format")}

    @cached_property
    def _numbers(self) -> range | RowNumbers:
        """The row numbers that are indexed."""
        if self._split is None:
            return range(self._n)
        return self._rows.recipe.schedule.rows_in(self._split, self._n, self._rows.per_group)

    @cached_property
    def _block(self) -> Callable[[int], list[Row]]:
        make = partial(self._rows.block, n=self._n)
        return lru_cache(maxsize=_REMEMBERED_ROWS // self._rows.per_block)(make)

    def _row(self, index: int) -> Row:
        block, offset = divmod(self._numbers[operator.index(index)], self._rows.per_block)
        return self._block(block)[offset]

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> dict[str, Any]:
        """Numbers, text and arrays of fixed shape, so that any loader can stack them."""
        row, rows = self._row(index), self._rows
        objects, (fields,) = row.example.objects[~is_box(row.example.objects)], rows.fields([row])
        slots = max(split.counts[-1] for split in rows.recipe.splits.values())
        padded = widened(objects[None], slots)[0]
        item: dict[str, Any] = fields | {
            "image": next(rows.images([row])).copy(),
            "split": row.split,
            "tags": ",".join(fields["tags"]),
            "world": json.dumps(fields["world"]),
            "boxes": np.pad(np.float32(fields["boxes"]), ((0, slots - len(objects)), (0, 0))),
            "shapes": padded["shape"].astype(np.int64),
            "colors": padded["color"].astype(np.int64),
        }
        item |= rows.task.arrays(row.example, item)
        return item | {"mask": rows.mask(row)} if rows.recipe.config.masks else item

    def world(self, index: int) -> World:
        return self._rows.world(self._row(index))

    def shuffled(self, seed: int = 0) -> list[int]:
        """Every index once, in a random order that makes no block of rows twice.

        It serves as the `sampler` of a PyTorch DataLoader.
        """
        rng, size = seeded(seed), self._rows.per_block
        starts = [bisect_left(self._numbers, row) for row in range(0, self._n + size, size)]
        blocks = [np.arange(*starts[at : at + 2]) for at in rng.permutation(len(starts) - 1)]
        step = _MIXED_ROWS // size
        mixed = (np.concatenate(blocks[at : at + step]) for at in range(0, len(blocks), step))
        return np.concatenate([rng.permutation(some) for some in mixed]).tolist()

    def batches(self, size: int) -> Iterator[dict[str, Any]]:
        """The rows in order, `size` at a time, with each field stacked into one array."""
        require_whole("size", size, 1, MAX_ROWS)
        for start in range(0, len(self), size):
            items = [self[index] for index in range(start, min(start + size, len(self)))]
            yield {name: np.array([item[name] for item in items]) for name in items[0]}

    def write(
        self,
        folder: PathLike,
        *,
        format: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        on_progress: Callable[[int], object] | None = None,
    ) -> None:
        """Write all splits to a new or empty folder, or resume an interrupted run there.

        Args:
            folder: where the files go.
            format: "imagefolder" (the default, unless a manifest has another), "parquet",
                "shapeworld" or "npz".
            workers: how many processes; by default one for each core.
            scheduler: the address of a Dask cluster to use instead.
            on_progress: called with the number of rows that are done.
        """
        from pyshape.datasets.storing.writing import build

        if self._split is not None:
            raise InputError("write covers all splits; make the Dataset without `split`")
        format = self._format if format is None else format
        build(self._rows, self._n, folder, format, workers, scheduler, on_progress or bool)


def _require_feasible(rows: Rows) -> None:
    """A trial that passed without a warning is remembered, since it would pass again."""
    recipe = rows.recipe
    key = msgspec.json.encode(("trial", identity(), recipe.config, recipe.vocabulary.origin))
    if recall(key) is None:
        rows.require_feasible()
        if not recipe.lenient:
            keep(key, b"")
