"""Notes with no verb, which stand alone or go on with the clause before them."""

from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.clauses import read_clause
from pyshape.english.everyday.constructions.presence import presence
from pyshape.english.everyday.determiners import amount_in, core_of
from pyshape.english.everyday.discourse import Discourse, Said
from pyshape.english.everyday.existentials import (
    begin_list,
    state_present,
)
from pyshape.english.everyday.grammar import segment
from pyshape.english.everyday.implied_nouns import Setting
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.rephrasing import being, phrase_of, statement
from pyshape.scene.domain import MAX_EVALUATED


@segment("""
    fragment.-5: front? _shown
        | front? alone bare_quality (COMMA? exception)? -> predication
        | front? some bare_kind (COMMA? exception)? -> predication
        | tallied_list
    tallied_list: tallied_phrase -> subjects
    tallied_phrase: tallied -> phrase
    tallied: adjectives? heads COLON amount IN_ALL? -> noun
    alone: phrase -> subjects
    some: some_phrase -> subjects
    some_phrase: (some_core | partitive | PRONOUN) -> phrase
    some_core: _determiners (OTHER | REMAINDER) amount? -> headless
        | THE adjectives ONES -> headless
    bare_quality.-10: _verbless* (quality | collective) _further* -> predicate
    _verbless: FLOAT | MOSTLY | NOT | "being"
    bare_kind.-12: (FLOAT | NOT | "being")* nominal _further* -> predicate
""")
def fragment(discourse: Discourse, phrase: Phrase) -> None:
    """Things with no verb. Where they have none of their own, "are" is understood.

    > Top left: a cross
    a cross is in the top left corner
    > Squares: 0
    there are no squares
    > Only one circle is red: the one on the left.
    exactly one circle is red
    the circle on the left is red
    > Two shapes are large, including the star.
    exactly two shapes are large
    the star is large
    > The circle is not only blue but also the largest shape.
    the circle is blue
    the circle is the biggest shape
    """
    if _says_which(discourse, phrase):
        said, setting = Said(list(discourse.last_verb)), Setting(is_loose=True)
        state_present(discourse, phrase.parts[0], said, setting)
    elif _counts_in_brackets(discourse, phrase):
        raise Unreadable
    elif _gives_examples(discourse, phrase):
        so_are = phrase_of("predicate", Phrase("echo", phrase.end, phrase.end))
        read_clause(discourse, statement(phrase.parts[0], so_are), discourse.pause)
    elif _says_more_of_subject(discourse, phrase):
        said_of_it = being(phrase.parts[0]._replace(kind="nominal"))
        read_clause(discourse, phrase_of("continuation", said_of_it))
    else:
        _begin_examples(discourse, phrase)
        presence(discourse, phrase)


def _begin_examples(discourse: Discourse, phrase: Phrase) -> None:
    """In "small shapes, such as a circle", the circle is small. A comma may end the examples."""
    before = discourse.clause_before(phrase)
    is_shown = before and before.kind in ("presence", "fragment") and not before.holds("outer")
    if is_shown and discourse.pause.has("INCLUDING") and not phrase.holds("COMMA"):
        begin_list(discourse, discourse.subjects)
        if discourse.to_come and not discourse.subjects[0].amount.is_bare:
            discourse.to_come = MAX_EVALUATED


def _says_more_of_subject(discourse: Discourse, phrase: Phrase) -> bool:
    """Whether it is only "the largest shape" or the like, after a clause with "is"."""
    before, kinds = discourse.clause_before(phrase), [leaf.kind for leaf in phrase.leaves()]
    is_utmost = kinds in (["THE", "SUPERLATIVE", "THING"], ["THE", "SUPERLATIVE", "ONE"])
    is_of_one = [thing.is_plural for thing in discourse.subjects] == [False]
    return is_utmost and is_of_one and bool(before and before.has("predicate"))


def _says_which(discourse: Discourse, phrase: Phrase) -> bool:
    """Whether it names the things that the clause before it has counted and given a value."""
    before, cores = discourse.clause_before(phrase), list(map(core_of, phrase.parts[0].parts))
    if not (before and before.has("predicate")) or discourse.pause.has("AND", "BUT", "WITH"):
        return False
    if [part.kind for part in phrase.parts] != ["subjects"] or phrase.holds("VALUE", "OTHER", "OR"):
        return False
    named = [core for core in cores if core.parts]
    is_definite = all(core.kind == "headless" and core.has("THE") for core in named)
    counts = [each.amount.number for each in discourse.subjects if each.amount.bounds]
    has_value = discourse.last_verb and all(map(discourse.is_identity, discourse.last_verb))
    return is_definite and counts == [len(named)] and bool(has_value)


def _counts_in_brackets(discourse: Discourse, phrase: Phrase) -> bool:
    """In "most are red (three shapes)", the number is not of all shapes."""
    before, kinds = discourse.clause_before(phrase), [leaf.kind for leaf in phrase.leaves()]
    is_aside = kinds == ["NUMBER", "THING"] and discourse.quote(discourse.pause) == "("
    return is_aside and before is not None and before.kind not in ("presence", "fragment")


def _gives_examples(discourse: Discourse, phrase: Phrase) -> bool:
    """Whether it names some of the things that the clause before it has counted."""
    before, subjects = discourse.clause_before(phrase), phrase.parts[0]
    if not (before and before.has("predicate") and discourse.pause.has("COLON", "INCLUDING")):
        return False
    if (
        before.holds("SUPERLATIVE")
        or discourse.unread
        or subjects.kind != "subjects"
        or phrase.parts[1:]
    ):
        return False
    cores = list(map(core_of, subjects.all("phrase")))
    amounts = list(map(amount_in, cores))
    are_named = all(core.kind == "noun" and not core.has("OTHER", "REMAINDER") for core in cores)
    are_picked = all(c.has("THE") or a.total for c, a in zip(cores, amounts, strict=True))
    is_counted = [bool(t.amount.bounds and not t.amount.is_none) for t in discourse.subjects]
    is_one = not any(thing.is_plural for thing in discourse.subjects) and not cores[1:]
    # After "... is above two shapes:", the list is of those two.
    has_several = any(
        each.kind == "object" and not (core_of(each).has("THE") and core_of(each).has("heads"))
        for each in before.walk()
    )
    is_of_each = discourse.last_verb and not any(part.free_names() for part in discourse.last_verb)
    is_plain = is_counted == [True] and is_of_each and not has_several and not discourse.is_in_box
    return bool(is_plain and are_named and (are_picked or (is_one and cores[0].has("A"))))
