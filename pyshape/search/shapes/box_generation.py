"""New scenes of boxes with the verdicts asked for: by sampling, and else by climbing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple, get_args

import numpy as np
from numpy.random import Generator

from pyshape import logic
from pyshape.domains.boxes.sampling import (
    CAPACITY,
    LayoutName,
    fillings,
    is_object,
)
from pyshape.domains.shapes.batch import Batch, Bools, Ints
from pyshape.domains.shapes.drawing.visibility import background_for, visibility_of
from pyshape.domains.shapes.geometry.boxes import is_box
from pyshape.domains.shapes.measuring.measurements import BACKGROUND
from pyshape.domains.shapes.word_groups import TOWER_WORDS
from pyshape.errors import InputError, require_whole, unknown
from pyshape.search.shapes.box_layouts import box_layout, useful_kinds, with_few_labels
from pyshape.search.shapes.heuristic import shortfalls
from pyshape.search.shapes.local_search import LocalSearch
from pyshape.search.shapes.proof import WorldProver
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.shapes.visibility_checks import require_clear_colors
from pyshape.search.solving import Deadline

MOST_BOXES = 6
USUAL_BOXES = 3
GROWING_SLOTS = (15, 20, 30)  # for objects and boxes; circuits come in these sizes
USUAL_SHAPES = ("circle", "square", "triangle")
USUAL_COLORS = ("black", "blue", "yellow")
_USUAL_BACKGROUND = "gray"
_SAMPLES = 512
_CLIMBERS = 8


class _Attempt(NamedTuple):
    layout: LayoutName
    boxes: tuple[int, ...]
    slots: int
    least: int = 1  # objects in each box
    has_all_labels: bool = False


@dataclass(frozen=True)
class Scenes:
    """The scenes that a search may choose from. What is None is left to it."""

    query: WorldQuery
    layout: LayoutName | None
    boxes: int | None
    slots: tuple[int, ...]  # the limits on objects and boxes together, to be tried in this order

    @classmethod
    def of(cls, query: WorldQuery, layout: str | None, boxes: int | None, grows: bool) -> "Scenes":
        """If it `grows`, the query's most objects are only a default, and more may be used."""
        names = {name: name for name in get_args(LayoutName)}
        chosen = None if layout is None else names.get(str(layout).strip().lower())
        if layout is not None and chosen is None:
            raise unknown("layout", str(layout), names)
        if boxes is not None:
            require_whole("boxes", boxes, 1, MOST_BOXES)
        if len(query.given) or (query.given_background and not query.style.background):
            raise InputError("--given cannot be used with boxes or towers")
        if chosen == "towers" and "square" not in (query.shapes or ["square"]):
            raise InputError("towers are made of squares, so --shapes must list square")
        query, most_boxes = query.with_boxes(), boxes or MOST_BOXES
        if query.fewest > (room := CAPACITY[chosen or "boxes"] * most_boxes):
            held = f"{most_boxes} {chosen or 'boxes'}" if most_boxes > 1 else "one box"
            raise InputError(f"objects: at most {room} fit in {held}")
        if grows:
            query, sizes = replace(query, fewest=0, most=GROWING_SLOTS[-1]), GROWING_SLOTS
            return cls(query, chosen, boxes, sizes)
        totals = {query.most + (boxes or USUAL_BOXES), query.most + most_boxes}
        return cls(query, chosen, boxes, tuple(sorted(totals)))

    def backgrounds(self) -> list[WorldQuery]:
        """Gray, unless the captions speak of the background or need a colour like it."""
        query = self.query
        if query.given_background or BACKGROUND in query.facts.dimensions():
            return query.each_background()
        usual = visibility_of(query.vocabulary, _USUAL_BACKGROUND, ())
        name = _USUAL_BACKGROUND
        if any(np.isnan(usual.span(color)) for color in query.palettes.wanted_colors):
            name = background_for(
                query.vocabulary, query.palettes.wanted_colors.union(USUAL_COLORS)
            )
        return [replace(query, given_background=name)]

    def laps(
        self, query: WorldQuery, rng: Generator, deadline: Deadline
    ) -> Iterator[Iterator[Batch]]:
        """Lap after lap of batches, some empty, for one of the backgrounds. Each lap has more
        patience than the last. An attempt is repeated for as long as it yields."""
        require_clear_colors(query)
        query = query.plainly()
        few, attempts = with_few_labels(query, USUAL_SHAPES, USUAL_COLORS), self._attempts()
        for lap in count():
            yield (
                batch
                for attempt in attempts
                for batch in _batches(
                    query if attempt.has_all_labels else few, attempt, lap, rng, deadline
                )
            )

    def prover(self) -> WorldProver:
        """For the largest size that the search would try. Each option rules something out."""
        query, slots, faults = self.query, self.slots[-1], {}
        if query.most < slots:
            objects = f"{query.fewest} <= #count {{ E : object(E), not box(E) }} <= {query.most}"
            faults[query.restrictions()["objects"]] = [f"not {objects}"]
        if self.boxes:
            faults[f"--boxes {self.boxes}"] = [f"#count {{ B : box(B) }} != {self.boxes}"]
        if self.layout:
            own = ["not some_box", "object(E), not box(E), not in_box(E, _)"]
            if self.layout == "towers":
                own.append("has(_, shape, Shape), Shape != square")
                own.append(f"box(B), #count {{ E : in_box(E, B) }} > {CAPACITY['towers']}")
            faults[f"--layout {self.layout}"] = own
        return WorldProver(replace(query, fewest=0, most=slots), assumed=faults)

    def _attempts(self) -> list[_Attempt]:
        """The most usual scenes first."""
        first, *others = self._layouts()
        usual = (self.boxes or USUAL_BOXES,)
        every = usual if self.boxes else tuple(range(1, MOST_BOXES + 1))
        sizes = [self.slots[0], *filter(self.query.fits, self.slots[1:])]
        small, middle, large = sizes[0], sizes[min(1, len(sizes) - 1)], sizes[-1]
        attempts = [_Attempt(first, usual, small), _Attempt(first, usual, middle)]
        attempts += [_Attempt(layout, usual, small) for layout in others]
        attempts += [_Attempt(first, usual, small, least=0)]
        attempts += [_Attempt(first, usual, small, has_all_labels=True)]
        attempts += [_Attempt(first, usual, large), _Attempt(first, every, middle)]
        attempts += [_Attempt(layout, every, large, 0, True) for layout in (first, *others)]
        return list(dict.fromkeys(attempts))

    def _layouts(self) -> list[LayoutName]:
        if self.layout:
            return [self.layout]
        if "square" not in (self.query.shapes or ["square"]):
            return ["boxes"]
        nodes = self.query.facts.numbers
        words = {node.name for node in nodes if isinstance(node, (logic.Property, logic.Relation))}
        return ["towers", "boxes"] if words & TOWER_WORDS else ["boxes", "towers"]


def _batches(
    query: WorldQuery, attempt: _Attempt, lap: int, rng: Generator, deadline: Deadline
) -> Iterator[Batch]:
    name, _, slots, least, _ = attempt
    capacity, is_piled = CAPACITY[name], name == "towers"
    totals = {
        n: np.arange(max(query.fewest, least * n), min(query.most, slots - n, capacity * n) + 1)
        for n in attempt.boxes
    }
    totals = {boxes: each for boxes, each in totals.items() if len(each)}
    if not totals:
        return
    layout = replace(box_layout(query, np.full(slots, is_piled), rng), least=least)
    samples = max(8, int(_SAMPLES * min(1, (15 / slots) ** 2)) // len(totals))

    def allows(batch: Batch, _rows: Ints | None = None) -> Bools:
        objects, filled = is_object(batch), fillings(batch)
        is_faulty = is_box(batch) & ((filled < least) | (filled > capacity))
        is_faulty |= objects & query.visibility.unclear(batch)
        return ~is_faulty.any(axis=1) & np.isin(objects.sum(axis=1), query.counts)

    fixed = ("reshape", "resize", "rotate") if is_piled else ()
    kinds = [kind for kind in useful_kinds(query) if kind not in fixed]
    search = LocalSearch(query, layout, kinds, allows, deadline)
    while True:
        deadline.check()
        parts = [
            replace(layout, boxes=n).sample(rng.choice(totals[n], samples), slots) for n in totals
        ]
        drawn = rng.permutation(np.concatenate(parts))
        drawn = drawn[allows(drawn)]
        found = drawn[query.holds(drawn)]
        if len(drawn) and not len(found):
            # Half start from the best samples, and half from anywhere, in case those mislead.
            best = np.argsort(shortfalls(query, drawn), kind="stable")[: _CLIMBERS // 2]
            starts = np.concatenate([drawn[best], drawn[: _CLIMBERS // 2]])
            found = starts[search.climb(starts, 6 << min(lap, 3), enough=2)]
        yield (found := query.completable(found[query.shows(found)]))
        if not len(found):
            return
