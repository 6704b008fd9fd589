"""What the cells of one column mean: words, codes, yes and no, or numbers."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

import numpy as np

from pyshape.errors import InputError
from pyshape.grouping.clustering import cluster, euclidean
from pyshape.referring.similarity import normal

Sort = Literal["words", "codes", "flags", "numbers"]

_YES, _NO = {"yes", "true"}, {"no", "false"}
_BLANK = {"", "n/a"}
_MAYBE_MISSING = {"na", "nan"}
_MISSING_AMONG_WORDS = ("NA", "NaN")  # as R and pandas spell them; "Nan" is a name


class Cell(NamedTuple):
    entity: str
    text: str
    word: str  # the text in lower case


class Column:
    """All the cells decide how each is read: NO is a country beside SE, and a denial beside YES."""

    def __init__(self, heading: str, contents: dict[str, Any]) -> None:
        self.heading, self.name = heading, normal(heading)
        cells = [
            Cell(entity, text, normal(text))
            for entity, content in contents.items()
            for text in _texts(content, heading)
        ]
        plain = [cell for cell in cells if cell.word not in _MAYBE_MISSING]
        self._has_two_letter_codes = bool(plain) and all(
            re.fullmatch("[a-z]{2}", cell.word) for cell in plain
        )
        self.sort = self._sort(plain)
        self.cells = [cell for cell in cells if not self._is_missing(cell)]
        self.skipped = sorted(set(cells) - set(self.cells))
        if self.sort == "words" and any(cell.word in _MAYBE_MISSING for cell in self.cells):
            self.sort = "codes"

    def _sort(self, cells: list[Cell]) -> Sort:
        words = {cell.word for cell in cells}
        if words <= _YES | _NO and {cell.text for cell in cells} != {"NO"}:
            return "flags" if words else "words"
        if self._has_two_letter_codes:
            return "codes"
        if any(re.fullmatch(r"0\d+", word) for word in words):
            return "codes"
        if 2 * sum(_is_number(cell.word.replace(",", ".")) for cell in cells) > len(cells):
            self._require_numbers(cells)
            return "numbers"
        # Amounts such as "$5" or "2 kg" need their heading as much as a lone "no" does.
        are_amounts = all(re.match(r"\W?\d", word) for word in words)
        return "codes" if are_amounts or words & (_YES | _NO) else "words"

    def _require_numbers(self, cells: list[Cell]) -> None:
        """A stray value among numbers would silently turn them all into words."""
        for cell in cells:
            if not _is_number(cell.word):
                raise InputError(
                    f"{self.name} of {cell.entity!r}: expected a number such as 1.5, as in the "
                    f"rest of the column, or an empty cell; got {cell.text!r:.40}"
                )

    def _is_missing(self, cell: Cell) -> bool:
        if self.sort in ("flags", "numbers"):
            return cell.word in _MAYBE_MISSING
        is_code = self._has_two_letter_codes and cell.text == "NA"
        return cell.text in _MISSING_AMONG_WORDS and not is_code

    def readings(self, is_noun: bool) -> Iterator[tuple[str, str, str]]:
        """Each entity, with its value and the words that say it."""
        if self.sort == "numbers":
            ranges = _ranges(float(cell.word) for cell in self.cells)
            for cell in self.cells:
                value = ranges[float(cell.word)]
                yield cell.entity, value, f"{self.name} {value}"
            return
        for cell in self.cells:
            if self.sort == "flags":
                yield cell.entity, cell.text, self.name if cell.word in _YES else f"non-{self.name}"
            elif self.sort == "codes" and not is_noun:
                yield cell.entity, cell.text, f"{self.name} {cell.word}"
            else:
                yield cell.entity, cell.text, cell.word


def _texts(content: Any, heading: str) -> Iterator[str]:
    for value in content if isinstance(content, (list, tuple)) else [content]:
        if isinstance(value, (Mapping, list)):
            raise InputError(
                f"{heading}: expected a word, a number or a list of them, got {content!r:.40}"
            )
        is_nan = isinstance(value, (float, np.floating)) and math.isnan(value)
        if value is not None and not is_nan and normal(str(value)) not in _BLANK:
            yield str(value).strip()


def _is_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False


def _ranges(numbers: Iterable[float]) -> dict[float, str]:
    """The range of each number's cluster, such as "20 to 25"."""
    levels = np.unique(list(numbers))
    # The method joins any lone pair, which would leave a column of 0 and 1 with nothing to say.
    groups: Iterable[tuple[int, ...]] = [(level,) for level in range(len(levels))]
    if len(levels) > 2:
        groups = cluster(euclidean(levels[:, None] / np.abs(levels).max())).groups
    spans: list[list[int]] = []
    for first, last in sorted((group[0], group[-1]) for group in groups):
        # Clusters can interleave, and a number must lie in no range but its own.
        if spans and first <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], last)
        else:
            spans.append([first, last])
    ranges = {}
    for first, last in spans:
        low, high = f"{levels[first]:.15g}", f"{levels[last]:.15g}"
        name = low if first == last else f"{low} to {high}"
        ranges.update(dict.fromkeys(levels[first : last + 1].tolist(), name))
    return ranges
