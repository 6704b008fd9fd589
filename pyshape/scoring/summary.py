"""Counts and means over scored rows."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any

from pyshape.engine.semantics import Verdict
from pyshape.english import Caption
from pyshape.english.tags import construction, tags
from pyshape.logic import Sentence
from pyshape.scene.vocabulary import Vocabulary
from pyshape.scoring.inventory import Inventory
from pyshape.scoring.judging import REMEMBERED_TEXTS
from pyshape.scoring.results import Result
from pyshape.scoring.rows import INVALID, UNPARSED

INVENTORY_SHARES = {"invented": "named", "texts_inventing": "texts", "omitted": "present"}
_REMEMBERED_CONSTRUCTIONS = 500_000


class Summary:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._uncounted: dict[Result, int] = defaultdict(int)  # how many rows have each
        self._sentences: Counter[str] = Counter()
        self._tags: Counter[str] = Counter()
        self._kinds: dict[str, Counter[str]] = defaultdict(Counter)
        self._precision = self._coverage = self._quality = 0.0  # totals
        self._precise = self._measured = 0  # the rows with a precision, and with the other two
        self._constructions: set[int] = set()
        self._inventory: Counter[str] = Counter()

    def add(self, result: Result) -> None:
        self._uncounted[result] += 1
        if len(self._uncounted) > REMEMBERED_TEXTS:
            self._count()

    def add_measures(self, precision: float | None, coverage: float, quality: float) -> None:
        self._measured += 1
        self._coverage += coverage
        self._quality += quality
        if precision is not None:
            self._precise += 1
            self._precision += precision

    def add_inventory(self, inventory: Inventory) -> None:
        invented, omitted, named, present = inventory
        self._inventory.update(invented=len(invented), omitted=len(omitted), named=named)
        self._inventory.update(present=present, texts_inventing=bool(invented), texts=1)

    def _count(self) -> None:
        for result, rows in self._uncounted.items():
            self.counts[result.verdict] += rows
            for verdict, _ in result.sentences:
                self._sentences[verdict] += rows
            for claim in result.claims:
                self._kinds[claim["kind"]][claim["verdict"]] += rows
            for root in filter(None, (each.root for each in result.description.sentences)):
                form, names = _construction_and_tags(root, result.vocabulary)
                self._tags.update(dict.fromkeys(names, rows))
                if len(self._constructions) < _REMEMBERED_CONSTRUCTIONS:
                    self._constructions.add(form)
        self._uncounted.clear()

    def to_dict(self) -> dict[str, Any]:
        self._count()
        counts = {kind: self.counts[kind] for kind in (*map(str, Verdict), UNPARSED, INVALID)}
        sentences = self._sentences.total()
        parsed = sentences - self._sentences[UNPARSED]
        judged = parsed - self._sentences[INVALID]
        most_false_first = sorted(self._kinds.items(), key=lambda item: -item[1][Verdict.FALSE])
        return {
            "rows": sum(counts.values()),
            "parsed": sum(counts[verdict] for verdict in Verdict),
            **counts,
            **{name: self.counts[name] for name in ("labelled", "differing", "unreadable_labels")},
            "sentences": sentences,
            "grammaticality": parsed / max(sentences, 1),
            "truthfulness": self._sentences[Verdict.TRUE] / max(judged, 1),
            "diversity": len(self._constructions),
            "constructs": dict(self._tags.most_common()),
            "precision": self._precision / self._precise if self._precise else None,
            "coverage": self._coverage / self._measured if self._measured else None,
            "quality": self._quality / self._measured if self._measured else None,
            "claims": {
                kind: {str(verdict): counts[verdict] for verdict in Verdict}
                for kind, counts in most_false_first
            },
            **{
                part: self._inventory[part] / max(self._inventory[whole], 1)
                for part, whole in INVENTORY_SHARES.items()
                if self._inventory
            },
        }


@lru_cache(maxsize=REMEMBERED_TEXTS)
def _construction_and_tags(root: Sentence, vocabulary: Vocabulary) -> tuple[int, list[str]]:
    """A hash of its construction, and its tags."""
    return hash(construction(root)), tags(Caption(root, vocabulary))
