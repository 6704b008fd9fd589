"""Arrangements that say which members look alike: alternating, symmetric and concentric."""

from collections.abc import Iterator
from itertools import pairwise

from pyshape.search.composing.sketch import Group, Roles, Sketch, Tie

_EXTENSIBLE = ("line", "row", "column", "diagonal", "stack", "symmetric_")


def spell_out(sketch: Sketch) -> None:
    """Put their members in order, and add the relations that they imply."""
    groups = dict.fromkeys(sketch.groups)
    sketch.groups = [group for group in groups if not _is_part_of_larger(group, sketch)]
    for turn, group in enumerate(sketch.groups):
        if group.name.startswith("alternating_"):
            sketch.groups[turn] = Group("in_order", _alternated(group, sketch))
        elif group.name.startswith("symmetric_"):
            for kind in _kinds(group.members, sketch):
                for a, b in zip(kind[::2], kind[1::2], strict=False):
                    sketch.ties += [Tie(name, (a,), (b,)) for name in ("same_shape", "same_color")]
        elif group.name == "concentric":
            sketch.ties += _nested(group.members, sketch)


def _is_part_of_larger(group: Group, sketch: Sketch) -> bool:
    """As where "two stars and two hearts in a row" is also read of the hearts alone."""
    wholes = (set(other.members) for other in sketch.groups if other.name == group.name)
    return group.name.startswith(_EXTENSIBLE) and any(set(group.members) < each for each in wholes)


def _kinds(members: Roles, sketch: Sketch) -> list[list[int]]:
    kinds: dict[object, list[int]] = {}
    for at in members:
        role = sketch.roles[at]
        kinds.setdefault((role.labels.tobytes(), frozenset(role.traits)), []).append(at)
    return list(kinds.values())


def _alternated(group: Group, sketch: Sketch) -> Roles:
    """In a grid, as on a chessboard."""
    members, feature = group.members, group.name.removeprefix("alternating_")
    grids = (g for g in sketch.groups if g.name == "grid" and set(g.members) == set(members))
    columns = next((grid.columns for grid in grids), len(members))
    phases = [sum(divmod(slot, columns)) % 2 for slot in range(len(members))]
    first = {rank.role for rank in sketch.ranks if rank.place == 0}
    kinds = sorted(_kinds(members, sketch), key=lambda kind: (-len(kind), first.isdisjoint(kind)))
    waiting = [at for kind in kinds for at in kind]
    even, odd = waiting[: phases.count(0)], waiting[phases.count(0) :]
    if feature != "fill":
        differ = "bigger" if feature == "size" else f"other_{feature}"
        sketch.ties.append(Tie(differ, tuple(even), tuple(odd)))
        for half in (even, odd):
            sketch.ties += [Tie(f"same_{feature}", (a,), (b,)) for a, b in pairwise(half)]
    elif set(even).isdisjoint(sketch.having("outlined")):
        for at in odd:
            sketch.roles[at].traits.add("outlined")
    halves = iter(even), iter(odd)
    return tuple(next(halves[phase]) for phase in phases)


def _nested(members: Roles, sketch: Sketch) -> Iterator[Tie]:
    """The first is outermost, unless the text says which is larger."""
    larger = sketch.pairs("bigger", "containing")
    larger += [(b, a) for a, b in sketch.pairs("smaller", "inside")]

    def size(at: int) -> int:
        traits = sketch.roles[at].traits
        leads = sum((a == at) - (b == at) for a, b in larger)
        return leads + ("large" in traits) - ("small" in traits)

    for outer, inner in pairwise(sorted(members, key=size, reverse=True)):
        yield Tie("concentric_with", (inner,), (outer,))
