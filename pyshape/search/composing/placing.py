"""Puts the roles together: contents in their containers, then arrangements, then relations."""

from collections.abc import Sequence

import numpy as np

from pyshape.search.composing import patterns, words
from pyshape.search.composing.blocks import Blocks
from pyshape.search.composing.gathering import DOWN, RIGHT, by_looks, gather, line_up
from pyshape.search.composing.sketch import Choices, Group, Rank, Roles, Sketch, Stuck
from pyshape.search.composing.words import Vector

_ANY_SIDE: tuple[Vector, ...] = ((-1, 0), (1, 0), (0, 1), (0, -1))
_ASLANT: tuple[Vector, ...] = ((-1, -0.5), (1, 0.5), (1, -0.5), (-1, 0.5))
_SPATIAL = {*words.DIRECTIONS, *words.LINES, *words.CONTACTS, *words.GAPS}
_SHAPED = (
    "grid",
    "ring",
    "surround",
    "row",
    "column",
    "stack",
    *words.SLOPES,
    "cluster",
    "scatter",
)
_MIRRORS = {"symmetric_vertical": 0, "symmetric_horizontal": 1}  # the axis that each reverses
_LINED = ("line", "between", "in_order", *words.TRENDS, *_SPATIAL, *_MIRRORS, "evenly_spaced")


class Placing:
    def __init__(self, sketch: Sketch, blocks: Blocks, choices: Choices, filled: float) -> None:
        """A thing inside another reaches the share `filled` of the way to its outline."""
        self._sketch, self._blocks, self._choices, self._filled = sketch, blocks, choices, filled
        held = sketch.pairs(*words.WITHIN) + [(b, a) for a, b in sketch.pairs(*words.AROUND)]
        small, large = sketch.having("small"), sketch.having("large")
        held += [(a, b) for a, b in sketch.pairs("covering") if a in small and b in large]
        self._container: dict[int, int] = {}
        for inner, outer in held:
            if inner in self._containers(outer):
                raise Stuck
            if inner not in self._container or self._container[inner] in self._containers(outer):
                self._container[inner] = outer

    def _containers(self, at: int) -> list[int]:
        """The role, and all that it lies within."""
        return [at, *(self._containers(self._container[at]) if at in self._container else ())]

    def arrange(self, within: int | None = None) -> list[int]:
        """Join what the text relates, in one container or in the frame, and give those roles."""
        level = [at for at in range(len(self._sketch.roles)) if self._container.get(at) == within]
        for at in level:
            if at in self._container.values():
                self._fill(at, self.arrange(at))

        def lifted(some: Roles) -> Roles:
            return tuple(dict.fromkeys(c for a in some for c in self._containers(a) if c in level))

        relations: dict[tuple[Roles, Roles], list[str]] = {}
        for tie in self._sketch.ties:
            if tie.name in _SPATIAL:
                relations.setdefault((lifted(tie.subjects), lifted(tie.references)), []).append(
                    tie.name
                )
        for group in self._groups():
            self._form(group._replace(members=lifted(group.members), around=lifted(group.around)))
        firmest_first = sorted(relations.items(), key=lambda each: _firmness(each[1]))
        for (subjects, references), names in self._choices.in_order(firmest_first):
            if subjects and references:
                self._relate(subjects, references, names)
        for at in lifted(tuple(self._sketch.having("isolated"))):
            if others := [other for other in level if other != at and not self._is_pinned([other])]:
                gather(self._blocks, self._choices, others)
                self._relate((at,), tuple(others), ["far"])
        return level

    def _is_pinned(self, some: Sequence[int]) -> bool:
        return bool(np.isin(self._blocks.whole(some), self._sketch.having(*words.PLACES)).any())

    def _fill(self, outer: int, contents: list[int]) -> None:
        blocks = self._blocks
        if "tower" in self._sketch.roles[outer].traits:
            self._pile(outer, contents)
            return
        gather(self._blocks, self._choices, contents)
        middle, room = blocks.room_in(outer)
        is_alone = len(contents) == 1
        own = blocks.room_in(contents[0])[0] if is_alone else blocks.centre(contents)
        is_concentric = (contents[0], outer) in self._sketch.pairs("concentric_with")
        if is_concentric:
            middle, own = blocks.centre([outer]), blocks.centre(contents)
        blocks.move(contents, -own)
        share = self._filled if is_alone else 0.85
        factor = share * room / blocks.radius(blocks.whole(contents), np.zeros(2))
        if not is_alone and blocks.fills_its_box(outer):
            sides = (np.ptp(blocks.box(each), axis=1) for each in ([outer], blocks.whole(contents)))
            factor = 0.75 * np.divide(*sides).min()
        if is_concentric and len(set(blocks.objects["shape"][[outer, *contents]])) == 1:
            rings = len(blocks.whole(contents))  # all are to be equally wide
            share = min(rings / (rings + 1), share if share < 0.5 else 1)
            share = 0.85 * blocks.hole(outer) or share
            factor = share * blocks.lengths([outer])[0] / blocks.lengths(contents)[0]
        is_small = set(contents) & set(self._sketch.having("small"))
        blocks.scale(contents, min(factor, 1) if is_small else factor)
        blocks.move(contents, middle)
        blocks.join([outer, *contents])

    def _pile(self, box: int, contents: list[int]) -> None:
        blocks, roles = self._blocks, self._sketch.roles
        heights = {
            at: ("at_bottom" in roles[at].traits) - ("at_top" in roles[at].traits)
            for at in contents
        }
        line_up(
            self._blocks,
            self._ordered(sorted(blocks.distinct(contents), key=heights.__getitem__), 1),
            DOWN,
            0.0,
        )
        share = 1 / max(len(contents) + 0.5, 4)
        blocks.scale(contents, share * blocks.lengths([box])[0] / blocks.lengths(contents).max())
        floor, base = blocks.box([box])[1, 1], blocks.box(contents)[1, 1]
        across = blocks.centre([box])[0] - blocks.centre(contents)[0]
        blocks.move(contents, np.array([across, floor - base - 0.002]))
        blocks.join([box, *contents])
        for at in contents:  # its places were those in the tower
            roles[at].traits -= words.PLACES.keys()

    # ---- Arrangements ----

    def _groups(self) -> list[Group]:
        """Those that say most go first. To be leftmost, or in the middle, is to be in a line."""
        sketch = self._sketch
        order = {name: turn for turn, name in enumerate((*_SHAPED, *_LINED))}
        groups = sorted((g for g in sketch.groups if g.name in order), key=lambda g: order[g.name])
        groups += [Group(("row", "column")[rank.axis], rank.among) for rank in _by_ends(sketch)]
        return [*groups, Group("cluster", tuple(sketch.having("clustered")))]

    def _form(self, group: Group) -> None:
        blocks, name = self._blocks, group.name
        members = blocks.distinct(group.members)
        places = {frozenset(self._sketch.roles[at].traits & words.PLACES.keys()) for at in members}
        if len(members) < 2 or (len(places) > 1 and all(places)):
            return
        if name == "grid":
            points = patterns.rows(patterns.row_lengths(len(members), group.columns))
            if self._go_across(members):  # its columns are spoken of
                blocks.set_on(
                    self._ordered(members, 0), points[points[:, 0].argsort(kind="stable")]
                )
            else:
                blocks.set_on(self._ordered(self._ordered(members, 0), 1), points)
        elif name in ("ring", "surround"):
            alike = (g for g in self._sketch.groups if set(g.members) == set(group.members))
            around = group.around or next((g.around for g in alike if g.around), ())
            self._encircle(self._ordered(members, 0), around)
        elif name in _MIRRORS and not self._go_across(members):
            self._mirror(members, _MIRRORS[name])
        elif name == "cluster":
            blocks.set_on(members, patterns.cluster(len(members)), 0.4)
        elif name in ("scatter", "far"):
            points = patterns.scatter(len(members), self._choices.rng)
            blocks.set_on(members, points, words.GAPS.get(name, 2))
        else:
            way = self._way_of(group)
            names = [g.name for g in self._sketch.groups if set(g.members) >= set(group.members)]
            shares = [words.CONTACTS[n] for n in names if n in words.CONTACTS]
            share = max(shares, default=0.0 if "stack" in names else None)
            line_up(self._blocks, self._ordered(members, int(not way[0])), way, share)

    def _go_across(self, members: list[int]) -> bool:
        return any({*pair} <= {*members} for pair in self._sketch.pairs("left", "right"))

    def _way_of(self, group: Group) -> Vector:
        if group.name in words.SLOPES:
            return self._choices.any_of(words.SLOPES[group.name])
        axes = [
            words.AXES[g.name]
            for g in (group, *self._sketch.groups)
            if g.name in words.AXES and set(g.members) >= set(group.members)
        ]
        upright = self._sketch.pairs(*(n for n, (x, _) in words.DIRECTIONS.items() if not x))
        if not axes and any({a, b} <= set(group.members) for a, b in upright):
            return DOWN
        places = (words.PLACES.get(t) for t in self._sketch.roles[group.members[0]].traits)
        if not axes and any(place and place.y is None for place in places):  # "down the left side"
            return DOWN
        return (RIGHT, DOWN)[axes[0]] if axes else self._choices.first_of((RIGHT, DOWN))

    def _ordered(self, members: list[int], axis: int) -> list[int]:
        """As the text brought them in, but for what it says of their order."""
        sketch = self._sketch
        for group in sketch.groups:
            if group.name in ("between", "in_order") and set(group.members) <= set(members):
                slots = sorted(map(members.index, group.members))
                for slot, at in zip(slots, group.members, strict=True):
                    members[slot] = at
            elif _MIRRORS.get(group.name) == axis:
                members = _palindrome(by_looks(self._blocks, members))
        before = [
            pair if way[axis] < 0 else pair[::-1]
            for name, way in words.DIRECTIONS.items()
            for pair in sketch.pairs(name)
            if way[axis] and set(pair) <= set(members)
        ]
        ordered: list[int] = []
        while waiting := [at for at in members if at not in ordered]:
            ready = (b for b in waiting if not any((a, b) in before for a in waiting))
            ordered.append(next(ready, waiting[0]))
        for rank in sketch.ranks:
            slots = [slot for slot, at in enumerate(ordered) if at in rank.among]
            if rank.axis == axis and len(slots) == len(rank.among):
                here, there = ordered.index(rank.role), slots[rank.place]
                ordered[here], ordered[there] = ordered[there], ordered[here]
        return ordered

    def _encircle(self, members: list[int], around: Roles) -> None:
        points = patterns.ring(len(members))
        if around and not self._blocks.are_joined(members, around):
            gather(self._blocks, self._choices, around)
            members, points = [*members, around[0]], np.vstack([points, (0, 0)])
        self._blocks.set_on(members, points, 0.7)

    def _mirror(self, members: list[int], axis: int) -> None:
        """Each kind in a line of its own, across the mirror."""
        kinds = by_looks(self._blocks, members)
        points = patterns.rows(list(map(len, kinds)))
        points[:, 0] *= np.repeat(
            1 + np.arange(len(kinds)) % 2 * (len(kinds) > 2), list(map(len, kinds))
        )
        self._blocks.set_on(
            [at for kind in kinds for at in kind], points[:, ::-1] if axis else points
        )

    # ---- Relations ----

    def _relate(self, subjects: Roles, references: Roles, names: list[str]) -> None:
        blocks = self._blocks
        share = max((words.CONTACTS[n] for n in names if n in words.CONTACTS), default=None)
        is_settled = share is None and self._is_pinned(subjects) and self._is_pinned(references)
        if is_settled or blocks.are_joined(subjects, references):
            return
        figures = self._figure_of(subjects), self._figure_of(references)
        if share is None and all(figures):  # "a stack next to a row" is said of one from each
            subjects, references = figures
        gaps = next((words.GAPS[name] for name in names if name in words.GAPS), 1.0)
        stated = np.sign(np.sum([words.DIRECTIONS.get(name, (0, 0)) for name in names], axis=0))
        ways = next((words.LINES[name] for name in names if name in words.LINES), None)
        ways = ((stated[0], stated[1]),) if stated.any() else ways
        if ways is None and gaps <= 1:  # several things by one each take a side of it
            many, one = sorted((subjects, references), key=len, reverse=True)
            if len(one) == 1 and len(loose := blocks.distinct(many)) > 1:
                for at, (x, y) in zip(loose, patterns.ring(len(loose)), strict=True):
                    self._attach((at,), one, ((x, y),), share, gaps)
                return
        ways = ways or (_ASLANT if share else _ANY_SIDE)
        for side in (subjects, references):
            gather(self._blocks, self._choices, side, across=DOWN if ways[0][0] else RIGHT)
        self._attach(subjects, references, ways, share, gaps)

    def _figure_of(self, some: Roles) -> Roles:
        """The members of an arrangement that these are in, if any."""
        figures = (group.members for group in self._sketch.groups if group.name in _SHAPED)
        return next((members for members in figures if set(some) <= set(members)), ())

    def _attach(
        self, some: Roles, others: Roles, ways: Sequence[Vector], share: float | None, gaps: float
    ) -> None:
        """On the first side that is free."""
        blocks, ways = self._blocks, self._choices.in_order(ways)

        def detour(way: Vector) -> float:
            alone = (np.ptp(blocks.box(some), axis=1) + np.ptp(blocks.box(others), axis=1)) / 2
            direct = min(alone[axis] / abs(way[axis]) for axis in (0, 1) if abs(way[axis]) > 1e-9)
            return round(blocks.distance(some, others, way, 0) - float(direct), 1)

        way = min(ways, key=detour)
        if share is None:
            blocks.attach(some, others, way, blocks.distance(some, others, way, gaps))
        else:
            blocks.attach(some, others, way, blocks.contact(some, others, way, share))


def _palindrome(kinds: list[list[int]]) -> list[int]:
    first = [at for kind in kinds for at in kind[: len(kind) // 2]]
    middle = [kind[len(kind) // 2] for kind in kinds if len(kind) % 2]
    last = [at for kind in kinds for at in kind[(len(kind) + 1) // 2 :]]
    return first + middle + last[::-1]


def _firmness(names: list[str]) -> tuple[bool, bool]:
    return words.CONTACTS.keys().isdisjoint(names), words.DIRECTIONS.keys().isdisjoint(names)


def _by_ends(sketch: Sketch) -> list[Rank]:
    """The middle has a rank on both axes, so it leaves the choice to the others."""
    return sorted(sketch.ranks, key=lambda rank: sum(r.role == rank.role for r in sketch.ranks))
