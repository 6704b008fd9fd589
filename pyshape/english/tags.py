"""The names of constructs, as configs choose them and rows are tagged with them.

| Construct | Node |
|---|---|
| existence, predication | Existential without a verb, and with one |
| count, ratio, difference, multiple, variety | the sentence of that name |
| parity, arrangement | the sentence of that name |
| form_NAME | the Arrangement with that name |
| none | a Count of exactly 0 |
| bound | the `total` of a Count or a Ratio |
| and, or, iff; if; denial | Connective; Conditional; Negation |
| class | an Attribute that is no value of an attribute |
| negation | Not |
| clause; conjunction | an AllOf that is a noun with clauses; one that is no noun |
| disjunction; coordination | Union; the Union that is a whole phrase |
| unique, plural, ordinal, middle | the predicate of that name; Each is a plural too |
| select_NAME, comparative, superlative | Selector |
| group; name | InGroup; SuchThat and Name |
| quantified | QuantifiedRelation, which also has its relation's name |
| any other | the Property, Relation, DoubleRelation or Proximity with that name |
"""

from collections.abc import Iterator
from functools import lru_cache

from pyshape import logic
from pyshape.english import Caption
from pyshape.english.nouns import as_noun
from pyshape.scene.vocabulary import Vocabulary

STATEMENTS = ("existence", "predication", "count", "ratio", "bound", "difference", "multiple")
CONNECTIVES = ("and", "or", "if", "iff", "denial")
MODIFIERS = ("class", "negation", "clause", "unique", "comparative", "superlative", "group")
PHRASES = ("plural", "coordination")
JOINED_VERBS = ("conjunction", "disjunction")
LOGIC = ("none", "name", "quantified", "ordinal", "middle", "variety", *JOINED_VERBS)
IN_VERBS = ("negation", "clause", "group", "name", "quantified", *JOINED_VERBS)
SELECT = "select_"


def construct_names(vocabulary: Vocabulary) -> list[str]:
    selectors = [SELECT + name for name in vocabulary.selectors]
    words = [*vocabulary.relations, *proximities(vocabulary), *selectors, *vocabulary.properties]
    return [*STATEMENTS, *CONNECTIVES, *MODIFIERS, *PHRASES, *words]


def proximities(vocabulary: Vocabulary) -> list[str]:
    return [name for name, selector in vocabulary.selectors.items() if selector.preposition]


def tags(caption: Caption) -> list[str]:
    """Every construct that the caption uses, in alphabetical order."""
    root, vocabulary = caption.root, caption.vocabulary
    if isinstance(root, logic.Union):
        return sorted({"coordination"}.union(*(_tags(each, vocabulary) for each in root.members)))
    return sorted(_tags(root, vocabulary))


@lru_cache(maxsize=4096)
def _tags(node: logic.Node, vocabulary: Vocabulary) -> frozenset[str]:
    below = (_tags(child, vocabulary) for child in node.children())
    return frozenset(own_tags(node, vocabulary)).union(*below)


def own_tags(node: logic.Node, vocabulary: Vocabulary) -> Iterator[str]:
    match node:
        case logic.Anything():
            pass
        case logic.Attribute(name):
            if not vocabulary.is_value(name):
                yield "class"
        case logic.AllOf():
            noun = as_noun(node, vocabulary)
            if noun is None or noun.clauses:
                yield "clause" if noun else "conjunction"
        case logic.Union():
            yield "disjunction"
        case _:
            yield node.construct()
    if isinstance(node, logic.QuantifiedRelation):
        yield "quantified"
    if isinstance(node, logic.Arrangement):
        yield f"form_{node.name}"
    if isinstance(node, logic.Selector):
        yield node.degree
    if isinstance(node, logic.Count) and (node.comparator, node.number) == ("exactly", 0):
        yield "none"
    if getattr(node, "total", None) is not None:
        yield "bound"


def construction(node: logic.Node) -> str:
    """A caption's form with its words and numbers left out."""
    if isinstance(node, logic.Attribute):
        return "word"
    details = [getattr(node, field, None) for field in ("comparator", "degree")]
    if getattr(node, "total", None) is not None:
        details.append("bound")
    children = [node.scope] if isinstance(node, logic.Unique) else node.children()
    below = (construction(child) for child in children if child != logic.ANYTHING)
    return f"{node.construct()}({' '.join([*filter(None, details), *below])})"
