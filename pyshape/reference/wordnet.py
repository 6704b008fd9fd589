"""Lin's similarity over the nouns of WordNet, from its database files."""

import math
import os
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from pyshape.errors import InputError
from pyshape.files import read_lines

NOUNS = "data.noun"
INSTALL = "install WordNet (on Debian: apt-get install wordnet-base) or set WNSEARCHDIR"


def installed_wordnet() -> Path | None:
    """WNSEARCHDIR is WordNet's own setting for where its files are."""
    folder = Path(os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet")
    return folder if (folder / NOUNS).is_file() else None


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._senses: dict[str, list[str]] = defaultdict(list)
        self._parents: dict[str, list[str]] = {}
        self._children: dict[str, list[str]] = defaultdict(list)
        self._contents: dict[str, float] = {}
        for number, line in enumerate(read_lines(folder / NOUNS), 1):
            if not line.startswith(" "):  # the licence
                try:
                    self._add(line.partition("|")[0].split())
                except (ValueError, IndexError):
                    raise InputError(f"{folder / NOUNS}:{number}: not a WordNet synset") from None

    def _add(self, fields: list[str]) -> None:
        """A line has its offset, two codes, its words, and then pointers of four fields each."""
        synset, pointers = fields[0], 5 + 2 * int(fields[3], 16)
        for word in fields[4 : pointers - 1 : 2]:
            self._senses[word.lower().replace("_", " ")].append(synset)
        kinds, targets = fields[pointers::4], fields[pointers + 1 :: 4]
        self._parents[synset] = [
            t for kind, t in zip(kinds, targets, strict=True) if kind[0] == "@"
        ]
        for parent in self._parents[synset]:
            self._children[parent].append(synset)

    def knows(self, word: str) -> bool:
        return word in self._senses

    def between(self, first: str, second: str) -> float:
        """The best over all senses of 2 IC(common ancestor) / (IC(first) + IC(second))."""
        return max(self._lin(a, b) for a in self._senses[first] for b in self._senses[second])

    def _lin(self, a: str, b: str) -> float:
        if a == b:
            return 1.0
        common = _closure(a, self._parents) & _closure(b, self._parents)
        shared = max(map(self._content, common), default=0.0)
        return 2 * shared / (self._content(a) + self._content(b))

    def _content(self, synset: str) -> float:
        """Information content, from how many synsets lie at or below this one."""
        if synset not in self._contents:
            below = len(_closure(synset, self._children))
            self._contents[synset] = 1 - math.log(below) / math.log(len(self._parents))
        return self._contents[synset]


def _closure(start: str, edges: dict[str, list[str]]) -> set[str]:
    found, frontier = {start}, {start}
    while frontier := {other for node in frontier for other in edges.get(node, ())} - found:
        found |= frontier
    return found


load_wordnet = lru_cache(maxsize=1)(WordNet)
