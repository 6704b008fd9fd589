"""Tells the captions that a person would write from those that are merely in the language."""

from collections.abc import Iterator
from itertools import pairwise

from pyshape import logic
from pyshape.domains.shapes.word_groups import CONTAINERS
from pyshape.english import Caption, Phrase, parse_phrase
from pyshape.english.attachment import RELATIONS
from pyshape.english.tags import tags
from pyshape.errors import CaptionError
from pyshape.evaluation.parsing import parse

_UNLIKE = ("other_shape", "other_color", "besides")
_UPPER_BOUNDS = ("at_most", "less_than")
_COMPARING = (*RELATIONS, logic.DoubleRelation, logic.Proximity, logic.Selector)
_FEWEST_FOR_MOST = 4  # "most of the three" is "two or three"


def reads_well(caption: Caption) -> bool:
    return is_natural(caption.root) and not _names_what_it_compares(caption)


def reads_back(caption: Caption) -> bool:
    """A user's word may have taken over a phrase that the printer uses for something else."""
    if not caption.vocabulary.origin.words:
        return True
    read = parse_phrase if isinstance(caption, Phrase) else parse
    try:
        return tags(read(str(caption), vocabulary=caption.vocabulary)) == tags(caption)
    except CaptionError:
        return False


def _names_what_it_compares(caption: Caption) -> bool:
    """Such as "a blue shape is the same color as two red shapes"."""
    words = caption.vocabulary.words
    for statement in (node for node in caption.root.walk() if hasattr(node, "subject")):
        below = list(statement.walk())
        named = [words[node.name] for node in below if isinstance(node, logic.Attribute)]
        compared = {node.construct() for node in below}
        for of in ("color", "shape"):
            if compared & {f"same_{of}", f"other_{of}"} and any(word.values(of) for word in named):
                return True
    return False


def is_natural(root: logic.Node) -> bool:
    if isinstance(root, logic.Union) and _runs_together(root.members):
        return False
    tests = (_is_clumsy, _misleads, _is_odd_amount, _denies_twice, _repeats_itself)
    return not any(test(node) for node in root.walk() for test in tests)


def _is_clumsy(node: logic.Node) -> bool:
    match node:
        case logic.Not(logic.Relation(name)) if name in _UNLIKE:
            return True
        case logic.AllOf((logic.Relation() as first, logic.Relation() as second)) if (
            first.name == second.name
        ):
            return _overlap(first.reference, second.reference)
        case logic.Connective(clauses=parts) | logic.Union(parts) | logic.AllOf(parts):
            return len(set(parts)) < len(parts)
        case logic.DoubleRelation(_, first, second) | logic.Proximity(_, first, second):
            return _overlap(first, second)
        case logic.Selector(scope=scope, anchor=logic.Predicate() as anchor) if scope.children():
            return _overlap(scope, anchor)
        case logic.Conditional(condition, consequence):
            return condition == consequence
        case logic.Existential(logic.AllOf((logic.Anything(),))):
            return True  # "a shape is a red square"
        case logic.Relation(_, logic.AllOf((logic.Anything(),))):
            return True  # "above a shape"
        case logic.Ratio(verb=logic.Not()) | logic.Difference(verb=logic.Not()):
            return True  # "all squares are not red" is read in two ways
        case logic.Multiple(verb=logic.Not()):
            return True
        case logic.Selector(degree="comparative", scope=scope) if not scope.children():
            return True  # "the left shape" needs a world of two
    return False


def _misleads(node: logic.Node) -> bool:
    """Whether a reader would first join two clauses wrongly, or take two things for one."""
    if not isinstance(node, (logic.Connective, logic.Conditional)):
        return False
    clauses = node.children()
    subjects = [clause.subject for clause in clauses if isinstance(clause, logic.Existential)]
    if len(set(subjects)) < len(subjects):
        return True  # "a green shape is a pentagon and a green shape is an ellipse"
    # "A square is above a circle and a cross is red" begins as if it were above both.
    return node.construct() in ("and", "or") and any(
        not isinstance(_verb(first), (logic.Attribute, logic.Property))
        and _verb(second) != logic.ANYTHING
        for first, second in pairwise(clauses)
    )


def _verb(clause: logic.Node) -> logic.Node:
    return getattr(clause, "verb", logic.ANYTHING)


def _overlap(first: logic.Node, second: logic.Node) -> bool:
    """Whether one noun takes in the other, as in "between a square and a green square"."""
    ours, theirs = ({w for n in noun.walk() for w in _words(n)} for noun in (first, second))
    return ours <= theirs or theirs <= ours


def _is_odd_amount(node: logic.Node) -> bool:
    match node:
        case logic.Count("not_exactly") | logic.Count("less_than", 1 | 2):
            return True
        case logic.Count(comparator, number, total=int(total)):
            # Some of these are "all" or "none" in disguise: "more than two of the three".
            lowest = 0 if comparator == "exactly" else 1
            highest = total - 1 - (comparator == "more_than")
            return not lowest <= number <= highest
        case logic.Ratio("not_exactly", denominator=denominator, total=total):
            return denominator > 1 or total is not None  # "not all" is fine
        case logic.Ratio(comparator, denominator=denominator, total=int(total)) if denominator > 1:
            # Who knows the total gives a number, and not "more than two thirds of the three".
            is_half_or_most = denominator == 2 and comparator in ("exactly", "more_than")
            return not is_half_or_most or total < _FEWEST_FOR_MOST
        case logic.Multiple(comparator, numerator, denominator):
            more = ("more_than",) if numerator > denominator else ()
            return comparator not in ("exactly", "at_least", *more)
        case logic.Difference(comparator, number, direction) if number:
            # "One more square than circles" agrees with neither noun.
            return number == 1 or (comparator != "exactly" and direction == "fewer")
    return False


def _denies_twice(node: logic.Node) -> bool:
    """Such as "no square is not red", and "at most two are a different color from a cross"."""
    is_statement = hasattr(node, "subject") or isinstance(node, logic.Negation)
    return is_statement and sum(map(_is_negative, _said(node))) > 1


def _is_negative(node: logic.Node) -> bool:
    match node:
        case logic.Not() | logic.Negation() | logic.Count(number=0):
            return True
        case logic.Relation(name) | logic.QuantifiedRelation(name):
            return name in _UNLIKE
    return getattr(node, "comparator", None) in ("not_exactly", *_UPPER_BOUNDS)


def _said(node: logic.Node) -> Iterator[logic.Node]:
    """All its nodes, with the quantifiers of references."""
    for each in node.walk():
        yield each
        if isinstance(each, logic.QuantifiedRelation):
            yield each.quantifier


def _repeats_itself(node: logic.Node) -> bool:
    """Such as "a square is above the square", and "... that is above a cross is above a circle"."""
    if not hasattr(node, "subject"):
        return False
    # "The left square is bigger than the right square" tells the two apart.
    below = list(_without_picked_references(node))
    nouns = [words for n in below if (words := _words(n)) and not _is_container(words)]
    relations = [n.name for n in below if isinstance(n, _COMPARING) and n.name != "containing"]
    is_tower = relations == ["stacked_on"]  # "a red block is stacked on a red block" is news
    return len(set(relations)) < len(relations) or (len(set(nouns)) < len(nouns) and not is_tower)


def _without_picked_references(node: logic.Node) -> Iterator[logic.Node]:
    yield node
    if not (isinstance(node, logic.Relation) and isinstance(node.reference, logic.Selector)):
        for child in node.children():
            yield from _without_picked_references(child)


def _words(node: logic.Node) -> tuple[logic.Node, ...]:
    parts = node.parts if isinstance(node, logic.AllOf) else ()
    return tuple(part for part in parts if isinstance(part, (logic.Attribute, logic.Property)))


def _is_container(words: tuple[logic.Node, ...]) -> bool:
    return any(words == (logic.Property(name),) for name in CONTAINERS)


def _runs_together(members: tuple[logic.Predicate, ...]) -> bool:
    """Whether a list of phrases can be read as fewer.

    In "the cross closest to the square and the circle", the circle may be a second anchor. In "the
    red squares and the circles on the left", the place may be that of both.
    """
    return any(map(_has_tail, members))


def _has_tail(phrase: logic.Node) -> bool:
    """Whether any words follow its noun."""
    noun, *anchors = phrase.children()
    return bool(anchors) or not all(isinstance(word, logic.Attribute) for word in noun.children())
