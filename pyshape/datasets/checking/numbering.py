"""Finds each prediction's row, whether it has the dataset's index or a position in a split."""

from collections.abc import Collection, Sequence

from pyshape.datasets.checking.predictions import Prediction
from pyshape.datasets.storing.reading import StoredDataset
from pyshape.errors import InputError, unknown
from pyshape.files import located

ALL = "all"
_NEAR_START = 0.1  # of a split's rows, since the first requests may have failed


def by_index(
    lines: Sequence[Prediction], stored: StoredDataset, split: str | None
) -> dict[int, Prediction]:
    """Each prediction under the dataset's index of its row."""
    if split not in (None, ALL) and split not in stored.sizes:
        raise unknown("split", str(split), [*stored.sizes, ALL])
    if all(line.number is None for line in lines):
        return dict(zip(_in_order(lines, stored, split), lines, strict=True))
    numbered = _by_number(lines)
    is_named = any(line.is_named for line in lines)
    if split is None and not is_named:
        with located(lines[0].place):
            _refuse_positions(numbered.keys(), stored)
    if split is None or split == ALL:
        return numbered
    indices = stored.indices(split)
    if not (strays := numbered.keys() - indices):
        return numbered
    if is_named:
        raise InputError(f"{numbered[min(strays)].place}: row {min(strays)} is not in {split}")
    if (last := max(numbered)) >= len(indices):
        raise InputError(
            f"{numbered[last].place}: {last} is no position in {split}, whose rows count from 0 "
            f"to {len(indices) - 1}; and {min(strays)} is not the index of one of them"
        )
    return {indices[position]: line for position, line in numbered.items()}


def _by_number(lines: Sequence[Prediction]) -> dict[int, Prediction]:
    numbered: dict[int, Prediction] = {}
    for line in lines:
        if line.number is None:
            raise InputError(f"{line.place}: it has no index, though other predictions have one")
        if earlier := numbered.get(line.number):
            raise InputError(
                f"{line.place}: row {line.number} is also predicted at {earlier.place}"
            )
        numbered[line.number] = line
    return numbered


def _in_order(
    lines: Sequence[Prediction], stored: StoredDataset, split: str | None
) -> Sequence[int]:
    """The rows that predictions with no index are for."""
    sizes = {ALL: sum(stored.sizes.values()), **stored.sizes}
    if split is None and len(stored.sizes) > 1:
        choices = ", ".join(f"{name} ({size:,} rows)" for name, size in sizes.items())
        raise InputError(
            f"{lines[0].place}: these {len(lines):,} replies have no index; say with --split "
            f"which rows they answer in turn: {choices}"
        )
    if len(lines) != sizes[split := split or ALL]:
        raise InputError(
            f"{lines[0].place}: replies with no index must be one for each row, but there are "
            f"{len(lines):,}, and {split} has {sizes[split]:,} rows"
        )
    return range(sizes[ALL]) if split == ALL else stored.indices(split)


def _refuse_positions(numbers: Collection[int], stored: StoredDataset) -> None:
    """Numbers that start near 0 and keep within a split's size may well count its rows."""
    if any(set(numbers) == set(stored.indices(split)) for split in stored.sizes):
        return  # all the rows of one split, and no others
    first, last = min(numbers), max(numbers)
    fitting = [
        split
        for split, size in stored.sizes.items()
        if last - min(first, 1) < size and first <= 1 + _NEAR_START * size
    ]
    if others := [split for split in fitting if set(numbers).difference(stored.indices(split))]:
        if len(stored.sizes) == 1:
            return  # they count from 1, and the last will be found to name no row
        advice = " or ".join(f"--split {split}" for split in others)
        raise InputError(
            f"the indices run from {first} to {last}, like positions in {' or '.join(others)}, but "
            f"a row's index counts over all splits. Give {advice} if they count its rows from 0, "
            f"or --split {ALL} if they are the dataset's own"
        )
