"""Phrases about boxes and towers, and the clauses that have one as their subject or setting."""

from collections.abc import Sequence
from typing import NamedTuple

from pyshape import logic
from pyshape.english.everyday.amounts import ALL, EACH, SOME, Amount, Unreadable, amount_of
from pyshape.english.everyday.clauses import read_sentence
from pyshape.english.everyday.contents import all_blocks, held
from pyshape.english.everyday.determiners import amount_in, amounts_in
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.grammar import clause, modifier, regrouped
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import POLE_OF_SIDE, all_of, named_place
from pyshape.english.nouns import (
    conjuncts,
)
from pyshape.logic import ANYTHING, Predicate, Sentence

_BLOCK, _TOWER = logic.Property("block"), logic.Property("tower")


class _Boxes(NamedTuple):
    amount: Amount
    head: Predicate
    kind: Predicate  # the head with all that describes it
    inner: Discourse  # what has been said of its contents


@clause("""
    of_boxes: _presenter? boxes (COMMA? "each")?
        | boxes FLOAT? box_verb (joint box_verb)* (COMMA? "each")?
    boxes: _determiners _of_the? box_kind* (BOX | TOWER | painted) box_modifier*
    _of_the: ("of" | "out of") THE? of_so_many?
    of_so_many: NUMBER
    painted: VALUE (AND VALUE)* TOWER
    box_kind: EMPTY | FULLEST | SIDE | SUPERLATIVE | amount ("block" | "blocks")
    box_modifier: COMMA? (AND | BUT)? (THAT box_verb | NOT? HOLDING _held_there | lacking)
        | COMMA? (AND | BUT)? ("it" | "they" | "each") HOLD _held_there
        | (COMMA? (OF_WHICH | THAT | AND) | COMMA AND) about_contents
        | box_aside
    box_aside.-12: "of" contents | place | box_relation | from_side
    lacking: "without" contents
    box_verb: (DO NOT?)? ONLY? HOLD _held_there
        | box_state
    box_state.-3: BE (NOT | FLOAT)* (EMPTY | VALUE (AND VALUE)* | A? TOWER | FULLEST)
        | BE (NOT | FLOAT)* (alike | place | box_relation)
    _held_there: alike ((AND | BUT) alike)* | FULLEST | contents ("each" | "inside")?
    box_relation: (RELATION | FULLER | AS_FULL) boxes
    alike: (same | "a"? "different") ("in" | "of")? (LOAD | _level_value) unless_value?
        | (same | "a"? "different") FEATURE NOUN? AT THE? LEVEL
    same: "the"? ("same" | "equal")
    _level_value: FEATURE? LEVEL FEATURE?
    unless_value: THAT BE NOT VALUE
    contents: (held_things | held_clause) _more_held*
    held_things: _shown -> fragment
    held_clause.-40: joined predicate -> predication
    about_contents.-3: (predication | presence) _more_held* -> contents
    _more_held: within_pause (predication | presence | fragment | continuation) | within_run_on
    within_pause.-14: (COMMA? (AND | BUT | INCLUDING | OF_WHICH) | COMMA) -> pause
    within_run_on.-30: predication -> run_on
""")
def of_boxes(discourse: Discourse, clause: Phrase) -> None:
    """Boxes as the subject.

    > Each tower has a red base.
    all towers contain a red block at the bottom
    """
    boxes = _boxes(discourse, clause.all("boxes")[0])
    if any(joint.has("OR") for joint in clause.all("joint")):
        raise Unreadable
    verbs = [_said(discourse, verb, boxes) for verb in clause.all("box_verb")]
    if verbs and boxes.amount.number == 1:  # "one box has a circle" allows that others do too
        boxes = boxes._replace(amount=boxes.amount.loosened())
    _state(discourse, boxes, all_of(verbs), clause, is_denied=clause.has("NOT"))


@regrouped
def set_in_boxes(discourse: Discourse, phrase: Phrase) -> None:
    """The clauses are about what some boxes hold.

    > I see two circles in each box.
    all boxes contain exactly two circles
    """
    clauses, housed = phrase.parts, phrase.meaning
    whole = Phrase("contents", clauses[0].start, clauses[-1].end)
    inner = _without(whole._replace(parts=tuple(clauses)), housed)
    if housed.has("boxes"):
        boxes = _boxes(discourse, housed.parts[0])
    else:  # "in the same box"
        head = housed.meanings("BOX", "TOWER")[0].head
        boxes = _plain(discourse, SOME, head)
    _state(discourse, boxes, all_of(_contents(discourse, inner.parts, boxes)), whole)


@modifier("""
    housed.-2: ("of" | "in" | "inside" | "within" | "from") (boxes | THE? "same" (BOX | TOWER))
""")
def housed(discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """The box that a thing is in.

    > Two circles touch the wall of a box.
    exactly two circles are touching a wall and inside a box
    """
    if not phrase.has("boxes"):
        raise Unreadable
    boxes = _boxes(discourse, phrase.parts[0], is_setting=False)
    if boxes.amount.bounds and boxes.amount.loosened().bounds != (("at_least", 1),):
        raise Unreadable
    if discourse.is_in_box and boxes.kind == discourse.noun([boxes.head]):
        return Said()
    return Said([logic.Relation("inside", boxes.kind)])


def _state(
    discourse: Discourse, boxes: _Boxes, verb: Predicate, at: Phrase, is_denied: bool = False
) -> None:
    amount = boxes.amount
    if verb == ANYTHING and (amount.is_share or amount.is_definite):
        raise Unreadable
    if verb != ANYTHING and amount.is_all and isinstance(verb, logic.Not):
        not_all = logic.Negation(*amount.statements(boxes.kind, verb.predicate))
        readings = logic.Connective("readings", (*amount.statements(boxes.kind, verb), not_all))
        statements: list[Sentence] = [readings]
    else:
        statements = amount.statements(boxes.kind, verb)
    if is_denied:
        statements = [logic.Negation(*statements)] if len(statements) == 1 else []
    if not statements:
        raise Unreadable
    discourse.state_all(statements, at)
    # A pronoun after this could mean a box, or what one holds.
    discourse.things, discourse.mains, discourse.subjects = [], [], []


def _boxes(discourse: Discourse, phrase: Phrase, is_setting: bool = True) -> _Boxes:
    painted = phrase.first("painted")
    (noun,) = (painted or phrase).meanings("BOX", "TOWER")
    if phrase.has("OTHER", "ANOTHER", "REMAINDER"):
        raise Unreadable
    amount = _amount(discourse, phrase, noun.is_plural)
    boxes = _plain(discourse, amount, noun.head)
    parts = [all_blocks(painted.meanings("VALUE"), discourse.vocabulary)] if painted else []
    described = phrase.all("box_kind", "box_modifier")
    picks = [each for each in described if _is_pick(each)]
    parts += [_said(discourse, each, boxes) for each in described if each not in picks]
    kind = discourse.noun([noun.head, *parts])
    if picks or phrase.has("ORDINAL"):
        return boxes._replace(amount=SOME, kind=_picked(kind, picks, phrase.meanings("ORDINAL")))
    is_the_one = phrase.has("THE") and amount == SOME and not noun.is_plural
    if is_the_one and is_setting and discourse.vocabulary.habits.the != "some":
        kind = logic.Unique(kind)
    return boxes._replace(kind=kind)


def _plain(discourse: Discourse, amount: Amount, head: Predicate) -> _Boxes:
    inner = Discourse(discourse.vocabulary, is_in_box=True)
    inner.begin_sentence(discourse.quote)
    inner.names_in_use = discourse.names_in_use + 1
    return _Boxes(amount, head, discourse.noun([head]), inner)


def _amount(discourse: Discourse, phrase: Phrase, is_plural: bool) -> Amount:
    amount, habits = amount_in(phrase), discourse.vocabulary.habits
    if total := phrase.first("of_so_many"):
        amount = amount._replace(total=total.parts[0].meaning)
    if phrase.has("THE") and not amounts_in(phrase, before_article=True):
        if amount.bounds and habits.the != "some":  # "the two towers"
            return ALL._replace(total=amount.number)
        if is_plural and not amount.bounds:
            return EACH
    return amount.loosened() if habits.numbers == "at least" else amount


def _said(discourse: Discourse, phrase: Phrase, boxes: _Boxes) -> Predicate:
    """For a word before the noun, a modifier after it, or a verb."""
    parts: list[Predicate] = []
    if values := phrase.meanings("VALUE"):
        if boxes.head != _TOWER:
            raise Unreadable
        parts.append(all_blocks(values, discourse.vocabulary))
    for part in phrase.parts:
        match part.kind:
            case "box_verb" | "box_state" | "box_aside":
                parts.append(_said(discourse, part, boxes))
            case "contents":
                parts += _contents(discourse, _with_only(part, phrase.first("ONLY")).parts, boxes)
            case "lacking":
                absent = _contents(
                    discourse, part.parts[0].parts, _plain(discourse, SOME, boxes.head)
                )
                parts.append(logic.Not(all_of(absent)))
            case "amount":  # "a three-block tower"
                counts = amount_of(part).statements(discourse.noun([_BLOCK]))
                parts += [logic.QuantifiedRelation("containing", each) for each in counts]
            case "EMPTY":
                parts.append(logic.Not(logic.Relation("containing", discourse.noun([]))))
            case "FULLEST":
                loser = "emptier" if part.meaning == "fuller" else "fuller"
                parts.append(logic.Not(logic.Relation(loser, boxes.kind)))
            case "TOWER":
                parts.append(_TOWER)
            case "place":
                parts.append(named_place(part.all("region")[0]))
            case "box_relation":
                parts.append(_relation(discourse, part))
            case "alike":
                parts.append(_alike(discourse, part, boxes))
    said = all_of(inner for part in parts for inner in conjuncts(part))
    return logic.Not(said) if phrase.has("NOT") else said


def _contents(discourse: Discourse, clauses: Sequence[Phrase], boxes: _Boxes) -> list[Predicate]:
    names, inner = discourse.names_in_use, boxes.inner
    if names == logic.MAX_FREE_NAMES:
        raise Unreadable
    words = (word for clause in clauses for word in clause.walk())
    inner.values |= {word.meaning for word in words if word.kind == "VALUE"}
    sentence = inner.closed(lambda: _read_within_box(inner, clauses))
    discourse.unread += inner.unread
    return held(sentence, logic.NAMES[names], discourse.vocabulary)


def _relation(discourse: Discourse, phrase: Phrase) -> Predicate:
    word, others = phrase.parts[0], _boxes(discourse, phrase.parts[-1])
    name = "as_full" if word.kind == "AS_FULL" else word.meaning
    if name not in discourse.vocabulary.relations or name in ("containing", "inside"):
        raise Unreadable
    if others.amount == SOME:
        return logic.Relation(name, others.kind)
    quantifiers = others.amount.loosened().statements(others.kind)
    return all_of(logic.QuantifiedRelation(name, each) for each in quantifiers)


def _alike(discourse: Discourse, phrase: Phrase, boxes: _Boxes) -> Predicate:
    """In "two towers have the same base", each has it with one other."""
    noun, amount = discourse.noun, boxes.amount
    if not (amount.is_all or amount.is_definite or amount.number > 1):
        raise Unreadable

    def with_others(name: str, kind: Predicate) -> Predicate:
        others = logic.Count("at_least", amount.number - 1, kind) if amount.number > 1 else None
        return logic.QuantifiedRelation(name, others or ALL.statements(kind)[0])

    if phrase.has("LOAD"):
        if phrase.has("same"):
            return with_others("as_full", boxes.kind)
        if amount.number == 2:
            return logic.Not(logic.QuantifiedRelation("as_full", *ALL.statements(boxes.kind)))
        return logic.Not(logic.Relation("as_full", boxes.kind))
    (level,) = phrase.meanings("LEVEL")
    if isinstance(level.head, logic.Ordinal):
        raise Unreadable
    blocks = noun([level.head, logic.Relation("inside", boxes.kind)])
    attribute = next(iter(phrase.meanings("FEATURE")), discourse.vocabulary.background)
    relation = with_others(f"{'same' if phrase.has('same') else 'other'}_{attribute}", blocks)
    barred = [logic.Not(*each.meanings("VALUE")) for each in phrase.all("unless_value")]
    return logic.Relation("containing", noun([level.head, *barred, relation]))


@modifier("""
    role: "as" (THE | A | "its")? LEVEL | AT "its" LEVEL | AT THE LEVEL "of it"
""")
def role(_discourse: Discourse, phrase: Phrase, _host: Thing | None) -> Said:
    """A block's place in its tower.

    > A tower has a red block as its base.
    a tower contains a red block at the bottom
    """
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


def _read_within_box(discourse: Discourse, clauses: Sequence[Phrase]) -> None:
    sentence = Phrase("sentence", clauses[0].start, clauses[-1].end, tuple(clauses))
    read_sentence(discourse, sentence, stands_apart=True, continues_list=False)


def _without(phrase: Phrase, housed: Phrase) -> Phrase:
    if phrase is housed:
        return Phrase("filler", phrase.start, phrase.end)
    return phrase._replace(parts=tuple(_without(part, housed) for part in phrase.parts))


def _with_only(phrase: Phrase, only: Phrase | None) -> Phrase:
    """ "Only has circles" as "has only circles"."""
    if only is None or not phrase.parts:
        return phrase
    if phrase.kind in ("noun", "headless"):
        return phrase._replace(parts=(only, *phrase.parts))
    return phrase._replace(parts=(_with_only(phrase.parts[0], only), *phrase.parts[1:]))


def _is_pick(phrase: Phrase) -> bool:
    from_side = any(aside.has("from_side") for aside in phrase.all("box_aside"))
    return from_side or phrase.has("SIDE", "SUPERLATIVE")


def _picked(kind: Predicate, picks: list[Phrase], ranks: list[int]) -> Predicate:
    """Such as "the left box", "the middle tower" and "the second box from the right"."""
    if len(picks) > 1 or (not ranks and picks[0].kind == "box_modifier"):
        raise Unreadable
    words = [word for pick in picks for word in pick.walk() if word.kind in ("SIDE", "SUPERLATIVE")]
    pole = POLE_OF_SIDE.get(words[0].meaning, words[0].meaning) if words else "left"
    if pole == "middle":
        return logic.Middle(kind)
    return (
        logic.Ordinal(ranks[0], pole, kind) if ranks else logic.Selector(pole, "superlative", kind)
    )
