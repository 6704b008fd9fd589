"""What boxes and towers hold, and things that are in them. The clauses are the general ones."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from pyshape import logic
from pyshape.english.everyday.amounts import ALL, Unreadable, amount_of
from pyshape.english.everyday.clauses import read_clause, read_sentence
from pyshape.english.everyday.contents import held
from pyshape.english.everyday.determiners import core_of
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import adjective, clause, modifier, part, regrouped, verb
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.noun_phrases import read_phrase
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import POLE_OF_SIDE, all_of, named_place
from pyshape.english.everyday.rephrasing import phrase_of, statement, word
from pyshape.english.nouns import conjuncts
from pyshape.logic import Predicate

_BLOCK = logic.Property("block")


@part("""
    holding: COMMA? (AND | BUT)? (NOT? HOLDING | THAT _holds | ("it" | "they" | "each") HOLD) _load
        | lacking | made_of | (COMMA? (OF_WHICH | THAT | AND) | COMMA AND) about_contents
    made_of.-12: "of" contents "each"?
    lacking: COMMA? (AND | BUT)? "without" contents
    _load: alike ((AND | BUT) alike)* | fullest
        | contents (COMMA? "each" | "inside" "it"? | "in it" | "in them")?

    contents: (held_things | held_clause | parity) _more_held*
    held_things: _shown -> fragment
    held_clause.-40: joined predicate -> predication
    about_contents.-3: (predication | presence) _more_held* -> contents
    _more_held: within_pause (predication | presence | fragment | continuation) | within_run_on
    within_pause.-14: (COMMA? (AND | BUT | INCLUDING | OF_WHICH) | COMMA) -> pause
    within_run_on.-30: predication -> run_on
""")
def holding(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """What a box holds is a small text of its own, whose clauses are about that box alone.

    > There's a box with two circles, both red.
    there is a box x that contains exactly two circles such that both circles that are inside x are
        red
    > I see a tower without a blue block.
    there is a tower that does not contain a blue block
    """
    if host is None or not discourse.is_container(host):
        raise discourse.misparse(phrase)
    inner = phrase.first("lacking", "made_of") or phrase
    said = read_modifiers(discourse, inner.all("alike", "fullest"), host)
    for contents in inner.all("contents"):
        housings = [each for each in contents.walk() if each.kind in ("housed", "border")]
        for box in (each for each in contents.walk() if each.kind in ("BOX", "TOWER")):
            if not any(each.start <= box.start < each.end for each in housings):
                ends = range(box.end, max(each.end for each in (phrase, *discourse.pieces)) + 1)
                spans = product(range(host.phrase.end, box.start + 1), ends)
                discourse.misparsed += [Phrase("contents", *span) for span in spans]
                raise Unreadable  # no box holds a box, however its contents are cut
        for later in contents.parts[2:]:
            if later.holds("possession", "holds") and later.holds("REMAINDER", "OTHER"):
                raise discourse.misparse(contents)  # "and the rest have ..." is about boxes
        said.parts += _contents(discourse, _with_only(contents, phrase.first("ONLY")).parts, host)
    return Said([logic.Not(all_of(said.parts))]) if phrase.has("NOT", "lacking") else said


@verb("""
    holds: ONLY? HOLD _load | lacks_contents
    lacks_contents: BE? LACKING contents -> lacking
    _holds: (DO NOT?)? ONLY? HOLD
""")
def holds(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The same as a verb.

    > Each tower has a red base.
    all towers contain a red block at the bottom
    > All boxes except one have a circle.
    at least one box does not contain a circle
    there is exactly one box that does not contain a circle
    """
    return holding(discourse, phrase, host)


def _contents(discourse: Discourse, clauses: Sequence[Phrase], box: Thing) -> list[Predicate]:
    names = discourse.names_in_use
    if names == logic.MAX_FREE_NAMES:
        raise Unreadable
    inner = box.contents = box.contents or Discourse(discourse.vocabulary, is_in_box=True)
    inner.begin_sentence(discourse.quote)
    inner.names_in_use, inner.redundant = names + 1, discourse.redundant
    inner.values |= {w.meaning for each in clauses for w in each.walk() if w.kind == "VALUE"}
    text = phrase_of("sentence", *clauses)
    try:
        sentence = inner.closed(partial(read_sentence, inner, text, True, continues_list=False))
    finally:
        discourse.misparsed += inner.misparsed
    discourse.unread += inner.unread
    return held(sentence, logic.NAMES[names], discourse.vocabulary)


def _with_only(phrase: Phrase, only: Phrase | None) -> Phrase:
    """ "Only has circles" as "has only circles"."""
    if only is None or not phrase.parts:
        return phrase
    if phrase.kind in ("noun", "headless"):
        return phrase._replace(parts=(only, *phrase.parts))
    return phrase._replace(parts=(_with_only(phrase.parts[0], only), *phrase.parts[1:]))


@modifier("""
    housed: ("of" | "in" | "inside" | "within" | "from") (box_phrase | same_box)
    same_box: THE? "same" (BOX | TOWER) -> heads
""")
def housed(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """The box only says which things are meant.

    > Two circles touch the wall of a box.
    exactly two circles are touching a wall and inside a box
    """
    if not phrase.has("phrase"):
        raise Unreadable
    with discourse.describing():
        (box,), _ = read_phrase(discourse, phrase.parts[0], Setting(host or Thing(phrase)))
    if box.amount.bounds and box.amount.loosened().bounds != (("at_least", 1),):
        raise Unreadable
    discourse.redundant += core_of(box.phrase).all("amount")
    if discourse.is_in_box and len(box.parts) == 1:
        return Said()
    is_any = box.definite is None or isinstance(box.definite, logic.Unique)
    return Said(
        [
            logic.Relation(
                "inside", discourse.description(box) if is_any else discourse.reference(box)
            )
        ]
    )


@regrouped
def set_in_boxes(discourse: Discourse, phrase: Phrase) -> None:
    """The clauses are about what some boxes hold.

    > I see two circles in each box.
    all boxes contain exactly two circles
    """
    place = phrase.meaning
    contents = phrase.replaced(place, word("filler", place))._replace(kind="contents")
    boxes = place.first("phrase") or phrase_of("phrase", phrase_of("noun", *place.parts[-1:]))
    said = phrase_of("predicate", phrase_of("holds", contents))
    read_clause(discourse, statement(boxes, said))


@adjective("""
    fullest: FULLEST
""")
def fullest(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """No other of its kind holds more, or fewer.

    > The tallest tower has a red base.
    a tower that is not emptier than a tower contains a red block at the bottom
    """
    if host is None or not discourse.is_container(host):
        raise discourse.misparse(phrase)
    loser = "emptier" if phrase.meanings("FULLEST") == ["fuller"] else "fuller"
    return Said([logic.Not(logic.Relation(loser, discourse.noun(discourse.words(host))))])


@adjective("""
    with_so_many: EMPTY | amount ("block" | "blocks")
""")
def with_so_many(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """How much it holds.

    > I see an empty box and a three-block tower.
    there is a box that does not contain a shape
    there is a tower that contains exactly three blocks
    """
    if host is None or not discourse.is_container(host):
        raise discourse.misparse(phrase)
    if phrase.has("EMPTY"):
        return Said([logic.Not(logic.Relation("containing", discourse.noun([])))])
    counts = amount_of(phrase.parts[0]).statements(discourse.noun([_BLOCK]))
    return Said([logic.QuantifiedRelation("containing", each) for each in counts])


@part("""
    box_side: AT THE SIDE
""")
def box_side(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """With "the", a side picks one box of the row.

    > I see a cross in the box on the left.
    the leftmost box contains a cross
    """
    (side,) = phrase.meanings("SIDE")
    if host is None or host.is_plural or not host.phrase.has("THE"):
        return Said([named_place(phrase)])
    pole = POLE_OF_SIDE.get(side)
    return Said(selector=partial(logic.Selector, pole, "superlative") if pole else logic.Middle)


@modifier("""
    alike: (same | "a"? "different") ("in" | "of")? (LOAD | FEATURE? LEVEL FEATURE?) unless_value?
        | (same | "a"? "different") FEATURE NOUN? AT THE? LEVEL
    same: "the"? ("same" | "equal")
    unless_value: THAT BE NOT VALUE
""")
def alike(discourse: Discourse, phrase: Phrase, host: Thing | None) -> Said:
    """In "two towers have the same base", each has it with one other.

    > Two towers are the same height.
    exactly two towers are as full as at least one other tower
    """
    if host is None or not discourse.is_container(host):
        raise discourse.misparse(phrase)
    noun, amount, kind = discourse.noun, host.amount, discourse.description(host)
    if not (amount.is_all or amount.is_definite or amount.number > 1):
        raise Unreadable

    def with_others(name: str, among: Predicate) -> Predicate:
        others = logic.Count("at_least", amount.number - 1, among) if amount.number > 1 else None
        return logic.QuantifiedRelation(name, others or ALL.statements(among)[0])

    if phrase.has("LOAD"):
        if phrase.has("same"):
            return Said([with_others("as_full", kind)])
        if amount.number == 2:
            return Said([logic.Not(logic.QuantifiedRelation("as_full", *ALL.statements(kind)))])
        return Said([logic.Not(logic.Relation("as_full", kind))])
    (level,) = phrase.meanings("LEVEL")
    if isinstance(level.head, logic.Ordinal):
        raise Unreadable
    blocks = noun([level.head, logic.Relation("inside", kind)])
    attribute = next(iter(phrase.meanings("FEATURE")), discourse.vocabulary.background)
    relation = with_others(f"{'same' if phrase.has('same') else 'other'}_{attribute}", blocks)
    discourse.redundant += phrase.all("unless_value")
    barred = [logic.Not(*each.meanings("VALUE")) for each in phrase.all("unless_value")]
    return Said([logic.Relation("containing", noun([level.head, *barred, relation]))])


@modifier("""
    role: "as" (THE | A | "its")? LEVEL | AT "its" LEVEL | AT THE LEVEL "of it"
""")
def role(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """A block's place in its tower.

    > A tower has a red block as its base.
    a tower contains a red block at the bottom
    """
    has_tower = discourse.is_in_box or any(map(discourse.is_container, discourse.things))
    if phrase.has("AT") and not has_tower:
        raise discourse.misparse(phrase)  # "in the middle of it", of a ring
    return Said(conjuncts(phrase.meanings("LEVEL")[0].head))


@modifier("""
    both_ends: AT (THE | "its")? LEVEL AND AT? THE? LEVEL
""")
def both_ends(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """With "a red block at the top and base", there is one in each place.

    > A tower with a red block at the top and base.
    there is a tower that contains (a red block at the top) that contains a red block at the bottom
    """
    (first, second) = phrase.meanings("LEVEL")

    def other_end(thing: Thing) -> None:
        kind = discourse.noun([*discourse.words(thing), second.head])
        discourse.state(logic.Existential(kind), phrase)

    if not discourse.is_in_box or not discourse.is_asserting:
        raise discourse.misparse(phrase)
    return Said(conjuncts(first.head), afterwards=[other_end])


@clause("""
    of_box: box_phrase "'s" owned predicate
    owned: adjectives? heads -> noun
""")
def of_box(discourse: Discourse, phrase: Phrase) -> None:
    """A box's thing is the one in it.

    > The left tower's top block is black.
    for the leftmost tower x, the block at the top that is inside x is black
    """
    box, owned, said = phrase.parts
    the_one = phrase_of("phrase", phrase_of("noun", word("THE", owned), *owned.parts))
    contents = phrase_of("contents", statement(the_one, said))
    read_clause(discourse, statement(box, phrase_of("predicate", phrase_of("holds", contents))))


@clause("""
    holds_more: box_phrase HOLD amount? MORE counted_in "than" box_phrase DO?
    counted_in: _things -> phrase
""")
def holds_more(discourse: Discourse, phrase: Phrase) -> None:
    """Two boxes are compared by one kind of thing.

    > The left box has more squares than the right box.
    there are more squares that are inside the leftmost box than squares that are inside the
        rightmost box
    """
    first, kind, second = phrase.all("phrase")
    if not (first.holds("THE") and second.holds("THE")):
        raise Unreadable
    housed = [phrase_of("phrase", *kind.parts, phrase_of("housed", box)) for box in (first, second)]
    read_clause(discourse, phrase_of("tally", *phrase.all("amount", "MORE"), *housed))
