"""Which things "the" points to: one that was spoken of, the only one, or one that is picked."""

from collections.abc import Callable
from functools import partial

from pyshape import logic
from pyshape.english.everyday.amounts import ALL, EACH, SOME, Unreadable, at_least
from pyshape.english.everyday.determiners import amount_in, amounts_in
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import OPPOSITES, POLE_OF_SIDE, REGION_OF_SIDE, any_of, half
from pyshape.english.lexicon import tables
from pyshape.english.nouns import is_head
from pyshape.logic import ANYTHING, Predicate

_MAX_RANK = 10
_POLE_OF_PLACE: dict[Predicate, str] = {
    **{logic.Property(region): POLE_OF_SIDE[side] for side, region in REGION_OF_SIDE.items()},
    **{half(side): pole for side, pole in POLE_OF_SIDE.items()},
    **dict.fromkeys(map(logic.Property, ("center", "near_center")), "central"),
}
_IN_TURN = {"row", "column", "line", "lined_up", "stack", "evenly_spaced"}


def definite(thing: Thing, said: Said, side: Phrase | None, discourse: Discourse) -> Thing:
    """`side` is as in "the second from the left"."""
    if not (thing.is_plural or said.selector):
        thing.parts, said.selector = by_place(thing.parts, discourse)
    elif (
        said.selector
        and _is_uncounted(thing)
        and (value := _utmost_value(said.selector, discourse))
    ):
        thing.parts, said.selector = [*thing.parts, value], None
    scope, ranks = discourse.description(thing), rank_in(thing.phrase)
    number = next((a.number for a in amounts_in(thing.phrase, before_article=False)), 0)
    means_some = discourse.vocabulary.habits.the == "some"
    if any(isinstance(part, logic.Unread) for part in thing.parts) and not (
        said.selector or thing.is_plural
    ):
        return thing  # "the wobbly square" is at least a square, which is a claim of its own
    if side and ranks:
        pole, (rank,) = POLE_OF_SIDE.get((*side.meanings("SIDE"), "top")[0]), ranks
        if not pole or abs(rank) > _MAX_RANK or thing.is_plural:
            raise Unreadable
        thing.definite = logic.Ordinal(abs(rank), pole if rank > 0 else OPPOSITES[pole], scope)
    elif said.selector and thing.is_plural:  # "the two biggest shapes"
        picked = _ranked(said.selector(scope), list(range(1, min(number, _MAX_RANK + 1) + 1)))
        thing.parts, thing.domain, thing.amount = [picked], [], at_least(number)
    elif said.selector:
        thing.definite = _ranked(said.selector(scope), ranks) if ranks else said.selector(scope)
    elif number and means_some and not thing.amount.is_all:  # "four items, and the two are red"
        pass
    elif thing.is_plural:
        _narrow(thing, discourse)
        if not thing.amount.is_all:
            thing.amount = ALL._replace(total=number) if number else EACH
    elif earlier := _same_as(thing, discourse):
        discourse.refers_back = True
        words = discourse.words(earlier)
        is_alone = _known_as(words, discourse) == [earlier] and discourse.is_asserting
        if is_alone and discourse.vocabulary.habits.things == "all there are":
            discourse.state(logic.Count("exactly", 1, discourse.noun(words)), thing.phrase)
        return earlier
    elif not means_some or thing.phrase.has("ONLY"):
        thing.definite, thing.amount = logic.Unique(scope), SOME
    return thing


def by_place(
    parts: list[Predicate], discourse: Discourse
) -> tuple[list[Predicate], Callable[[Predicate], Predicate] | None]:
    """Where "the ball on the left" is the leftmost ball: the other parts, and the selector."""
    places = [part for part in parts if part in _POLE_OF_PLACE]
    if discourse.vocabulary.habits.places != "among their kind" or len(places) != 1:
        return parts, None
    selector = partial(logic.Selector, _POLE_OF_PLACE[places[0]], "superlative")
    return [part for part in parts if part not in places], selector


def _is_uncounted(thing: Thing) -> bool:
    return thing.is_plural and not amounts_in(thing.phrase, before_article=False)


def _utmost_value(
    selector: Callable[[Predicate], Predicate], discourse: Discourse
) -> Predicate | None:
    """Where there are just two sizes, "the biggest things" are the large ones."""
    table = tables("everyday", discourse.vocabulary).get("utmost_values", {})
    names = table.get(getattr(selector(ANYTHING), "name", ""))
    return logic.Attribute(names[0]) if names else None


def rank_in(core: Phrase) -> list[int]:
    """Its ordinal, if it has one. "Last" is -1."""
    ranks = core.meanings("ORDINAL") or [-1] * core.meanings("OTHER").count("last")
    if ranks[1:]:
        raise Unreadable
    return ranks


def of_last_list(discourse: Discourse, core: Phrase) -> list[Thing]:
    """For "the first" and "the last two", just after some things were listed one by one."""
    listed = next((each for each in reversed(discourse.mains[-3:]) if len(each) != 1), [])
    is_bare = not core.has("adjectives") and not any(h.has("NOUN") for h in core.all("heads"))
    if not (rank_in(core) and core.has("THE") and is_bare and core.kind != "partitive"):
        return []
    if len(listed) < 2 or discourse.order or any(thing.is_plural for thing in listed):
        return []
    (rank,), number = rank_in(core), amount_in(core).number
    if abs(rank) > len(listed) or number > len(listed) or (number > 1 and abs(rank) > 1):
        raise Unreadable
    discourse.refers_back = True
    ordered = listed if rank > 0 else listed[::-1]
    return ordered[abs(rank) - 1 :][:number][:: 1 if rank > 0 else -1]


def counted_up_to(thing: Thing, discourse: Discourse) -> Thing:
    """ "A third circle" and "the third circle" need three. No direction says which is meant.

    It is one more to a text that has spoken of such things, and else third in a row or a column.
    """
    (rank,), core = rank_in(thing.phrase), thing.phrase
    heads = _heads(thing, discourse)
    if thing.is_plural or abs(rank) > _MAX_RANK or not discourse.is_asserting:
        raise Unreadable
    known = _unranked(heads, discourse)
    figures = figures_formed(known)
    discourse.state_all(at_least(abs(rank)).statements(discourse.noun(heads)), core)
    if core.has("THE") and (figures or not known):
        if not figures <= _IN_TURN:  # a ring has no first
            raise Unreadable
        poles = ["left", "above"] if rank > 0 else ["right", "below"]
        sides = {
            side for side, name in REGION_OF_SIDE.items() if logic.Property(name) in thing.parts
        }
        places = (discourse.quote(each).lower() for each in thing.sources.values())
        if sides in ({"left"}, {"right"}) and not any("column" in each for each in places):
            poles = list(sides)  # "the last one on the right"
        elif len(sides) == 1:  # "in the top row"
            poles = poles[:1] if sides <= {"top", "bottom"} else poles[1:]
        elif len(figures & {"row", "column"}) == 1:
            poles = poles[:1] if "row" in figures else poles[1:]
        if not discourse.vocabulary.selectors.keys() >= set(poles):
            raise Unreadable
        scope = discourse.description(thing)
        in_turn = any_of(logic.Ordinal(abs(rank), pole, scope) for pole in poles)
        thing.parts, thing.is_other = [*thing.parts, in_turn], False
    return thing


def is_last_in_line(thing: Thing, discourse: Discourse) -> bool:
    """Whether "the last star" is one by its place, and not the last that the text gets to."""
    if rank_in(thing.phrase) != [-1] or not thing.phrase.has("THE") or thing.is_plural:
        return False
    known = _unranked(_heads(thing, discourse), discourse)
    return not discourse.is_in_box and all(each.phrase.has("formed") for each in known)


def names_a_figure(thing: Thing, discourse: Discourse) -> bool:
    """After things have formed a ring, "the ring" is no object."""
    names = {part.name for part in thing.parts if isinstance(part, logic.Attribute)}
    figures = figures_formed(discourse.things)
    return not names.isdisjoint(figures) and not _known_as(discourse.words(thing), discourse)


def figures_formed(things: list[Thing]) -> set[str]:
    return {name for thing in things for name in thing.phrase.meanings("formed")}


def _heads(thing: Thing, discourse: Discourse) -> list[Predicate]:
    return [part for part in discourse.words(thing) if is_head(discourse.vocabulary, part)]


def _known_as(words: list[Predicate], discourse: Discourse) -> list[Thing]:
    return [each for each in discourse.things if set(words) <= set(discourse.words(each))]


def _unranked(words: list[Predicate], discourse: Discourse) -> list[Thing]:
    """Without those that were told by their turn in a line, as "the first circle" is."""
    return [
        thing
        for thing in _known_as(words, discourse)
        if not any(isinstance(node, logic.Ordinal) for part in thing.parts for node in part.walk())
    ]


def _ranked(first: Predicate, ranks: list[int]) -> Predicate:
    if (
        not isinstance(first, logic.Selector)
        or first.anchor
        or not 0 < max(ranks, default=0) <= _MAX_RANK
    ):
        raise Unreadable
    return any_of(logic.Ordinal(rank, first.name, first.scope) for rank in ranks)


def _same_as(thing: Thing, discourse: Discourse) -> Thing | None:
    """Such as "the square" after "a red square"."""
    words = [part for part in thing.parts if part != ANYTHING]
    if thing.phrase.has("ONLY") or not all(map(discourse.is_identity, words)):
        return None
    if not words:  # "this shape"
        main = next((each for each in discourse.antecedent(False, None) if each.is_stated), None)
        last = discourse.things[-1] if main else None
        if (
            main
            and last
            and last is not main
            and main.phrase.has("THE")
            and not last.phrase.has("THE")
        ):
            raise Unreadable  # "the cup is like another thing. What is that thing?"
        return main
    return discourse.earlier(words, is_plural=False)


def _narrow(thing: Thing, discourse: Discourse) -> None:
    """After "two red circles" and no other circle, "the circles" are the red ones."""
    heads = {part for part in thing.parts if is_head(discourse.vocabulary, part)}
    kin = [t for t in discourse.things if t.is_stated and heads <= set(discourse.words(t))]
    is_only = heads and len(kin) == 1 and kin[0] is discourse.earlier(thing.parts, is_plural=True)
    if is_only and kin[0].phrase.kind == "noun" and not kin[0].whole:
        thing.parts = [*discourse.words(kin[0]), *thing.parts]
        discourse.refers_back = True
