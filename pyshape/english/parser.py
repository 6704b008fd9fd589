"""Controlled English to logic."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import dropwhile, groupby, takewhile
from typing import Any, cast

from lark import Token
from msgspec.structs import replace

from pyshape import logic
from pyshape.english import grammar
from pyshape.english.backtracking import find_route
from pyshape.english.binding import name_faults
from pyshape.english.builder import OnlyEveryday, WrongWord
from pyshape.english.each_other import among_themselves
from pyshape.english.mistakes import error_at, mistake
from pyshape.english.nouns import conjuncts, joins_rivals, paints_box
from pyshape.english.parse_table import MAX_DEPTH, TOO_DEEP
from pyshape.english.printer import with_article
from pyshape.english.scanner import NAME_TERMINALS, Lexeme
from pyshape.errors import CaptionError
from pyshape.scene.vocabulary import Vocabulary

MAX_LENGTH = 20_000
MAX_PARTS = 400

_FEW_LEXEMES = 16  # too few for MAX_PARTS, though each "between the squares" doubles the tree
_FREE_CHOICE = re.compile(r"(^|\bthan)\s*any\b")  # where "any" means all
_DENIAL = re.compile(r"\b(no|not|none|if)\b")
# In "the shape above the square and the star are red", only the verb shows what "and" joins.
_JOINED_SUBJECT = re.compile(r"^(the|an?) .* and (the|an?)( (?!that|which)\w+)+ are ")
_OF_HEIGHT = ("taller", "shorter", "same_height")
_NAMING = {*NAME_TERMINALS, "EACH_OTHER", "COLLECTIVE", "ARRANGEMENT"}


def parse_controlled(text: str, vocabulary: Vocabulary, start: str = "caption") -> Any:
    root = _tree(text, vocabulary, start)
    if root is None:
        raise first_mistake(text, vocabulary, start)
    return root


@lru_cache(maxsize=8192)
def controlled_tree(text: str, vocabulary: Vocabulary) -> logic.Sentence | None:
    """None where the words do not fit the grammar."""
    return cast(logic.Sentence | None, _tree(text, vocabulary, "caption"))


def is_doubtful(text: str, root: logic.Sentence, vocabulary: Vocabulary) -> bool:
    """Whether the words fit in a way that nobody means. Everyday English then goes first."""
    lower = text.lower()
    if vocabulary.has_own_english:
        return True
    if "box" in lower or "tower" in lower:  # a tower's height is the number of its blocks
        nodes = list(root.walk())
        if any(paints_box(n, vocabulary) or n.construct() in _OF_HEIGHT for n in nodes):
            return True
    if "any" in lower and _FREE_CHOICE.search(lower) and not _DENIAL.search(lower):
        return True
    if "not one of" in lower and _is_none_of(root):
        return True
    if "the other" in lower and any(map(_is_beyond_itself, root.walk())):
        return True
    if " are " in lower and isinstance(root, logic.Existential) and _JOINED_SUBJECT.search(lower):
        return True
    clauses = root.clauses if isinstance(root, logic.Connective) else [root]
    return " and " in lower and any(joins_rivals(clause, vocabulary) for clause in clauses)


def _is_none_of(root: logic.Sentence) -> bool:
    """ShapeWorld's "not one of the five" is "not exactly one". With no total, people mean none."""
    counts = (node for node in root.walk() if isinstance(node, logic.Count))
    return any((c.comparator, c.number, c.total) == ("not_exactly", 1, None) for c in counts)


def _is_beyond_itself(node: logic.Node) -> bool:
    """In "the squares are below the other shapes", nobody means that each is below the others."""
    match node:
        case logic.Each(subject, logic.QuantifiedRelation(_, others)):
            is_all = isinstance(others, logic.Each) or getattr(others, "denominator", 0) == 1
            return is_all and bool(conjuncts(subject)) and not conjuncts(others.subject)
    return False


def first_mistake(text: str, vocabulary: Vocabulary, start: str = "caption") -> CaptionError:
    scan = grammar.scanner(vocabulary).scan(text)
    return mistake(text, scan, find_route(scan, grammar.table(start)), vocabulary, start)


def _tree(text: str, vocabulary: Vocabulary, start: str) -> Any:
    require_length(text)
    scan = grammar.scanner(vocabulary).scan(text)
    lexemes = scan.likeliest()
    try:
        root = grammar.table(start).built(lexemes)
    except OnlyEveryday:
        return None
    except WrongWord:
        root = None
    if root is None:
        if scan.has_unknown_word():
            return None
        route = find_route(scan, grammar.table(start))
        if route.lexemes is None:
            return None
        lexemes = route.lexemes
        root = _built_or_refused(text, scan.placed(lexemes), start)
    if len(lexemes) > _FEW_LEXEMES:
        require_small(root)
    if not _NAMING.isdisjoint([lexeme.terminal for lexeme in lexemes]):
        root = among_themselves(root, vocabulary)
        require_small(root)
        if any(name_faults(root, "")):
            raise _name_error(text, scan.placed(lexemes), vocabulary, start)
    if start == "phrase":
        _require_singular_selectors(root, text, scan.placed(lexemes))
    return root


def _built_or_refused(text: str, lexemes: Iterable[Lexeme], start: str) -> Any:
    try:
        return grammar.table(start).built(lexemes)
    except WrongWord as wrong:
        expected = [wrong.wanted] if wrong.wanted else []
        raise error_at(text, wrong.found.span, wrong.problem, expected, wrong.wanted) from None


def require_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise CaptionError(f"the caption has {len(text):,} characters; the limit is {MAX_LENGTH:,}")


def require_small(root: logic.Node) -> None:
    level, parts = [root], 0
    for _ in range(MAX_DEPTH):
        parts += len(level)
        if parts > MAX_PARTS:
            raise CaptionError(f"the caption has more than {MAX_PARTS} parts, which is the limit")
        level = [
            child for node in level for child in node.children() if child is not logic.ANYTHING
        ]
        if not level:
            return
    raise CaptionError(TOO_DEEP)


def _name_error(
    text: str, lexemes: list[Lexeme], vocabulary: Vocabulary, start: str
) -> CaptionError:
    """Nodes have no places, so the tree is built again of words that know their own."""
    placed = [
        replace(lexeme, meaning=Token("", lexeme.meaning, start_pos=position))
        if isinstance(lexeme.meaning, str)
        else lexeme
        for position, lexeme in enumerate(lexemes)
    ]
    root = among_themselves(grammar.table(start).built(placed), vocabulary)
    word, problem = next(name_faults(root, with_article(vocabulary.things.phrases[0])))
    rest = lexemes[cast(Token, word).start_pos :]
    return error_at(text, next(x.span for x in rest if x.terminal in _NAMING), problem)


def _require_singular_selectors(root: logic.Predicate, text: str, lexemes: list[Lexeme]) -> None:
    def is_noun(lexeme: Lexeme) -> bool:
        return lexeme.terminal in ("NOUN", "PROPER", "THING")

    members = root.members if isinstance(root, logic.Union) else (root,)
    parts = groupby(lexemes, lambda lexeme: lexeme.terminal in ("AND", "COMMA"))
    for member, words in zip(
        members, (list(p) for is_joint, p in parts if not is_joint), strict=False
    ):
        head = list(takewhile(is_noun, dropwhile(lambda word: not is_noun(word), words)))
        if isinstance(member, logic.Selector) and head[-1].meaning.is_plural:
            raise error_at(
                text, head[-1].span, "a selector picks one object, so its noun is singular"
            )
