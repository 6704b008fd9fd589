"""Clauses with a subject and a verb."""

from functools import partial
from itertools import combinations

from pyshape import logic
from pyshape.english.each_other import EACH_OTHER
from pyshape.english.everyday.amounts import ALL, EACH, MOST, SOME, Unreadable
from pyshape.english.everyday.clauses import any_one, read_front
from pyshape.english.everyday.determiners import core_of, excludes_others, ranks
from pyshape.english.everyday.discourse import Discourse, Said, Thing
from pyshape.english.everyday.distinctness import keep_apart
from pyshape.english.everyday.exceptions import with_exception
from pyshape.english.everyday.existentials import (
    all_except,
    each_noun_occurs,
    listed_things,
    nothing_but,
    offers_choice,
    take_together,
)
from pyshape.english.everyday.grammar import clause
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.modifiers import read_modifiers
from pyshape.english.everyday.partitives import Whole, features_in
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import all_of, any_of
from pyshape.english.everyday.pronouns import last_two
from pyshape.english.everyday.references import toward
from pyshape.english.everyday.rephrasing import phrase_of, statement, word
from pyshape.english.nouns import (
    conjuncts,
    is_head,
)
from pyshape.logic import Predicate, Sentence

_MUTUAL = ("reciprocal", "COLLECTIVE", "EACH_OTHER", "LINED_UP")


@clause("""
    predication: front? joined FLOAT? predicate (COMMA? exception)?
        | echoed joined
        | front? joined COMMA? exception COMMA? predicate
        | exception COMMA? joined predicate
    echoed: so_be -> predicate
    so_be: (so | NEITHER | NOR) (BE | DO) -> echo
    so: ("so" | "as") -> also
""")
def predication(discourse: Discourse, clause: Phrase) -> None:
    """A subject and what is said of it.

    > The circles are all red.
    the circles are red
    > All shapes but the cross are red.
    the cross is not red
    there is exactly one shape that is not red
    > A circle is red, and so is a square.
    a circle is red
    a square is red
    """
    with_exception(discourse, _neither_as_both(discourse, clause), _of_any_subject)


def _neither_as_both(discourse: Discourse, clause: Phrase) -> Phrase:
    """After "a square and a circle", "neither is red" is about those two and no others."""
    if [part.kind for part in clause.parts] != ["subjects", "predicate"]:
        return clause
    subjects, verb = clause.parts
    is_neither = discourse.quote(subjects).lower() in ("neither", "neither of them")
    if not is_neither or not last_two(discourse) or verb.holds("AND", "BUT", "COMMA", "NOT"):
        return clause
    both = phrase_of("amount", word("QUANTIFIER", subjects, "both"))
    denial = phrase_of("predicate", word("NOT", verb), *verb.parts)
    return statement(phrase_of("phrase", phrase_of("headless", both)), denial)


def _of_any_subject(discourse: Discourse, clause: Phrase) -> None:
    subjects = clause.all("subjects")[0]

    def read(subject: Phrase) -> None:
        parts = tuple(subject if part is subjects else part for part in clause.parts)
        _predication(discourse, clause._replace(parts=parts), *read_front(discourse, clause))

    if offers_choice(subjects):
        options = any_one(discourse, subjects, read)
        discourse.state(logic.Negation(options) if subjects.has("NEITHER") else options, clause)
    else:
        read(subjects)


def _predication(discourse: Discourse, clause: Phrase, front: Said, whole: Whole | None) -> None:
    subjects, verb = clause.all("subjects")[0], clause.all("predicate")[0]
    opening, core = _opening(verb), core_of(subjects.all("phrase")[0])
    if front.parts and not whole and core.has("THE") and (ranks(core) or core.has("ORDINAL")):
        whole = Whole(front.parts)  # "on the left, the biggest one is red"
    setting = Setting(
        whole=whole,
        said=features_in(verb, discourse.vocabulary),
        is_loose=not verb.has(
            "copula", "active", "possession", "holds", "reciprocal", "LIGHT", "makes_up", "echo"
        ),
        is_plural=any(word.meaning == "plural" for word in opening if word.kind == "BE"),
    )
    is_singular = any(word.meaning == "singular" for word in opening if word.kind == "BE")
    if is_singular and subjects.has("AND") and subjects.all("phrase")[-1].has("PRONOUN"):
        raise discourse.misparse(subjects)  # "one square and it is blue"
    if is_singular and subjects.has("AND") and subjects.parts[0].holds("TAIL"):
        raise discourse.misparse(subjects)  # "a cup wobbles and a plate is red"
    before = discourse.clause_before(clause)
    if before and before.kind == "cleft" and subjects.holds("PRONOUN") and verb.has("nominal"):
        raise Unreadable  # "it's not the cup that is red, it's the plate"
    is_named = subjects.holds("heads")
    items = list(
        listed_things(
            discourse, subjects, setting._replace(is_loose=setting.is_loose and not is_named)
        )
    )
    things = [thing for thing, _ in items]
    if setting.is_plural and not (things[1:] or things[0].is_plural):
        for more in (part for part in subjects.walk() if part.kind == "more_objects"):
            # "The cup above the plate and the mug are red". An "it" or a "one" could be either.
            raise Unreadable if more.holds("ONE", "PRONOUN") else discourse.misparse(more)
    new = [thing for thing in things if not thing.is_stated]
    first = things[0].phrase
    is_only = excludes_others(first) or clause.has("ONLY")
    is_only |= len(things) > 1 and first.has("ONLY") and first.has("amount")
    if len(new) == len(things) == 1:
        _open_whole(discourse, things[0])
    if clause.has("exception"):
        if len(things) > 1 or is_only:
            raise Unreadable
        with discourse.describing():
            said = read_modifiers(discourse, [verb], things[0])
        all_except(discourse, things[0], said, clause)
        return
    rivals = _rivals(discourse, things[0], whole, clause)
    if verb.holds("SUPERLATIVE") and first.has("ONE") and not discourse.compared:
        discourse.compared = rivals  # "the red one is the largest"
    discourse.mention(things, is_main=False)
    said = said_of(discourse, things, [verb], clause)
    if verb.all("copula")[1:] and discourse.has_rivals([*things[0].parts, *said.parts]):
        raise discourse.misparse(verb)  # the second "is" begins another clause
    discourse.mention(things, is_main=True)
    discourse.subjects = things
    if is_only:  # "only the crosses and the square are green"
        is_idle = not (said.parts or clause.has("ONLY"))
        if is_idle or said.selector or (len(things) > 1 and verb.holds(*_MUTUAL)):
            raise Unreadable
        nothing_but(discourse, things, all_of([*rivals, *front.parts, *said.parts]), clause)
    for thing, own in items:
        _predicate(
            discourse,
            thing,
            Said.of(front, said, own, Said(is_vague=discourse.pause.has("INCLUDING"))),
            [w.kind for w in opening],
            clause,
            is_only,
        )
    listed, discourse.listed = discourse.listed, []
    keep_apart(discourse, [thing for thing in new if thing.is_other or len(things) > 1])
    discourse.listed = listed
    take_together(discourse, things)


def _rivals(
    discourse: Discourse, thing: Thing, whole: Whole | None, clause: Phrase
) -> list[Predicate]:
    """The things that the text sets it apart from, where those are not all that there are."""
    if whole:
        return list(whole.kind)
    last = [each.definite for things in discourse.mains[-1:] for each in things if each.definite]
    if len(last) == 2 and thing.definite in last:
        return [any_of(last)]
    heads = [part for part in thing.parts if is_head(discourse.vocabulary, part)]
    kin = (each for each in discourse.things if each.is_plural and {*heads} <= {*each.parts})
    return heads if clause.holds("ONE", "ONES") and any(kin) else []


def _open_whole(discourse: Discourse, thing: Thing) -> None:
    """After "most circles are red", "the rest" and "two" are circles."""
    wholes = discourse.wholes
    if thing.whole or (thing.is_other and thing.phrase.kind != "partitive"):
        return
    if isinstance(thing.definite, (logic.Selector, logic.Ordinal, logic.Middle)):
        kind = conjuncts(thing.definite.scope)
    elif thing.amount.bounds or (thing.is_plural and not thing.definite):
        kind = [inner for part in thing.domain + thing.parts for inner in conjuncts(part)]
    else:
        return
    if not kind:
        wholes.reset()
    elif not (same := wholes.of_kind(kind)):
        whole = Whole(kind, discourse.features(kind), thing.amount.total)
        thing.whole = wholes.open(whole, wholes.everything)
    else:
        thing.whole = same


def said_of(discourse: Discourse, things: list[Thing], verbs: list[Phrase], clause: Phrase) -> Said:
    host = things[0] if len(things) == 1 else Thing(clause, is_plural=True)
    if len(things) > 1 and all(map(discourse.is_container, things)):
        host.domain = [any_of(discourse.noun(discourse.words(thing)) for thing in things)]
    with discourse.describing(not host.amount.number or host.amount.is_definite):
        said = read_modifiers(discourse, verbs, host)
    mutual = [part for part in said.parts if EACH_OTHER.name in part.free_names()]
    if len(things) > 1 and mutual:  # "the square and the circle overlap" relates the two
        said.parts = [part for part in said.parts if part not in mutual]
        if any(thing.is_plural for thing in things) and any(
            isinstance(p, logic.Not) for p in mutual
        ):
            raise Unreadable
        for first, second in combinations(things, 2):
            parts = [_directed(discourse, second, part) for part in mutual]
            discourse.tell(first, Said(parts), clause)
            if back := [
                _directed(discourse, first, part)
                for part in mutual
                if _has_direction(discourse, part)
            ]:
                discourse.tell(second, Said(back), clause)
    return said


def _has_direction(discourse: Discourse, part: Predicate) -> bool:
    """Whether it has a user's relation, which may hold one way and not the other."""
    relations = discourse.vocabulary.relations
    return any(isinstance(n, logic.Relation) and relations[n.name].is_own for n in part.walk())


def _directed(discourse: Discourse, thing: Thing, node: Predicate) -> Predicate:
    if isinstance(node, logic.Relation) and node.reference == EACH_OTHER:
        return toward(discourse, node.name, thing)
    return node.mapped(partial(_directed, discourse, thing))


def _predicate(
    discourse: Discourse,
    thing: Thing,
    said: Said,
    opening: list[str],
    clause: Phrase,
    is_only: bool,
) -> None:
    core, is_new = thing.phrase, not thing.is_stated
    is_general = thing.is_plural and not is_only and any(map(discourse.is_identity, said.parts))
    if thing.amount.is_none and clause.holds("HEDGE"):
        raise Unreadable
    if thing.is_plural and said.parts and "MOSTLY" in opening:
        thing.amount = MOST
    elif is_new and core.has("ANY") and (not discourse.has_denial or clause.holds("echo")):
        thing.amount = ALL
    elif is_general and is_new and thing.amount == SOME and not core.has("OTHER", "ANY"):
        thing.amount = ALL  # "circles are red"
    elif not is_new and thing.is_plural and not thing.amount.bounds:
        thing.amount = EACH  # "there are circles, and they are red"
    elif thing.amount.number == 1 and not _is_against_the_rest(discourse, clause):
        thing.amount = thing.amount.loosened()  # "one is red, and one is blue"
    discourse.last_verb = said.parts
    if _is_denied_of_all(discourse, thing, said, opening, clause):
        return
    if thing.amount.is_share and not (said.parts or said.afterwards or said.selector):
        raise Unreadable
    if said.is_unread and core.kind != "noun" and not discourse.words(thing):
        raise Unreadable  # "the rest is blank" may be about no object
    if core.has("AND_NO_MORE"):
        raise Unreadable
    if is_new and core.has("ONLY") and not is_only:
        _only(discourse, thing, said, clause)
    if is_new and thing.amount == SOME and thing.is_plural:
        said.afterwards.insert(0, partial(each_noun_occurs, discourse, core))
    discourse.tell_of_part(thing, said, clause)


def _is_against_the_rest(discourse: Discourse, clause: Phrase) -> bool:
    """In "one is red and the others are blue", just one is red."""
    first, *others = discourse.pieces or [clause]
    subjects = [each for piece in others[:1] for each in piece.all("subjects")]
    is_first = (first.start, first.end) == (clause.start, clause.end)
    return is_first and any(
        discourse.quote(s).lower() in ("the others", "the rest") for s in subjects
    )


def _is_denied_of_all(
    discourse: Discourse, thing: Thing, said: Said, opening: list[str], clause: Phrase
) -> bool:
    """ "They are not all red" denies the whole. "All are not red" may, or may mean none."""
    denied = all_of(said.parts)
    if "NOT" not in opening or not isinstance(denied, logic.Not):
        return False
    is_floating = "FLOAT" in opening[opening.index("NOT") :]
    if not is_floating and (not thing.amount.is_all or thing.amount.total):
        return False
    subject = discourse.description(thing)
    not_all: Sentence = logic.Negation(*ALL.statements(subject, denied.predicate))
    if not is_floating:
        not_all = logic.Connective("readings", (*ALL.statements(subject, denied), not_all))
    discourse.state(not_all, clause)
    return True


def _only(discourse: Discourse, thing: Thing, said: Said, clause: Phrase) -> None:
    core = thing.phrase
    article, only = core.first("THE"), core.all("ONLY")[0]
    if article and article.start < only.start:  # "the only circle"
        if not thing.is_plural:
            discourse.state(logic.Count("exactly", 1, discourse.description(thing)), core)
    elif any(each.meanings("QUANTIFIER") == ["at_least 1"] for each in core.all("amount")):
        every = ALL.statements(discourse.description(thing), all_of(said.parts))
        discourse.state(logic.Negation(*every), clause)  # "only some" is not all


def _opening(verb: Phrase) -> list[Phrase]:
    """The small words around the first verb."""
    words: list[Phrase] = []
    for part in verb.parts:
        if part.parts and part.kind != "copula":
            break
        words += part.parts or [part]
    return words
