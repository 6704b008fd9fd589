"""A vocabulary: the attributes that objects have, and the words for them and their relations."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from pyshape.errors import unknown

Value = tuple[str, str]  # an attribute, and one of its values


def standard_name(text: str) -> str:
    """The name of a field or a kind, such as "Colour", spelled our way."""
    return text.strip().lower().replace("colour", "color")


class Attribute(Struct, frozen=True):
    """A respect in which each object has one value, such as its material."""

    phrases: tuple[str, ...]
    plurals: tuple[str, ...]
    is_noun: bool = False  # whether its values are nouns, and not adjectives
    is_given: bool = False  # whether scenes list it by name, and so may leave it out
    is_proper: bool = False  # whether its values are names, which take no article


class Entry(Struct, frozen=True, kw_only=True):
    is_own: bool = False  # whether the user defined it


class Word(Entry, frozen=True):
    """A word for some values: one, a class of several, or none that any object has."""

    phrases: tuple[str, ...]
    plurals: tuple[str, ...] = ()  # only nouns have them
    options: tuple[tuple[Value, ...], ...] = ()  # an object fits if it has all the values of one
    attribute: str = ""  # the one that it gives a single value to, if any
    proper: str = ""  # how it is written, if it is a name such as "Alice"
    written: str = ""  # how answers give it, where another value has taken its name

    def values(self, attribute: str) -> tuple[str, ...]:
        """Those of this attribute that are enough by themselves."""
        return tuple(one[0][1] for one in self.options if len(one) == 1 and one[0][0] == attribute)

    @property
    def pairs(self) -> tuple[tuple[str, str], ...]:
        """The values that count only together, in the order of the vocabulary's attributes."""
        return tuple((one[0][1], one[1][1]) for one in self.options if len(one) == 2)


class Relation(Entry, frozen=True):
    phrases: tuple[str, ...]
    verb: Literal["be", "exist"] = "be"
    verbs: tuple[str, str] | None = None  # an active form, in the singular and the plural
    joint: str | None = None  # the words between its references, if it has two
    chains: bool = False  # whether "each other" needs only each to be so to one of the others
    is_given: bool = False  # whether scenes list the objects that it holds of
    fact: str = "relation"  # the predicate that states a use of it; see semantics.lp
    symbol: str = ""  # its name in facts, where its own name is taken
    compares: tuple[str, int] | None = None  # an attribute, and 1 for the same value or else -1

    @property
    def arity(self) -> int:
        return 3 if self.joint else 2


class Property(Entry, frozen=True):
    """A predicate that is no attribute. It stands before its noun, after it, or is one."""

    phrases: tuple[str, ...]
    position: Literal["before", "after", "region", "noun"] = "before"
    plurals: tuple[str, ...] = ()
    is_given: bool = False  # whether scenes say of each object if it holds
    fact: str = "property"
    symbol: str = ""
    attribute: str = ""  # the one that it is spoken of as a value of, as "pink" is a colour
    is_container: bool = False  # whether it is a noun for objects that are not among the "things"

    @property
    def arity(self) -> int:
        return 1


class Selector(Struct, frozen=True, forbid_unknown_fields=True):
    comparative: tuple[str, ...]
    superlative: tuple[str, ...]
    preposition: Literal["to", "from"] | None = None


class Rules(Struct, frozen=True):
    """A user's rules, ready to be grounded with semantics.lp."""

    program: str = ""
    constraints: tuple[str, ...] = ()  # the place of each
    arity: int = 0  # the most objects that one rule relates
    reads_order: bool = False  # whether a rule asks which of two objects is listed first


class Habits(Struct, frozen=True, forbid_unknown_fields=True):
    """How some writers mean their everyday English."""

    numbers: Literal["exactly", "at least"] = "exactly"  # a bare one, unless it is a box's total
    the: Literal["the only", "some"] = "the only"
    typing: Literal["careful", "careless"] = "careful"  # how readily a word is taken for a slip
    # Whether "the ball on the left" is in the left of the picture, or is the leftmost ball.
    places: Literal["in the picture", "among their kind"] = "in the picture"
    answers: Literal["as asked", "as values"] = "as asked"  # "cubes" or "cube", of a choice
    things: Literal["among others", "all there are"] = "among others"  # those that a text names
    panels: Literal["shapes", "boxes"] = "shapes"  # what the light panels of a picture are
    # Whether scenes may have things that no word is known for, as a photograph does.
    nouns: Literal["all known", "open"] = "all known"


class Origin(Struct, frozen=True):
    """What a user's vocabulary was made from, so that a dataset can carry it along."""

    words: dict[str, Any] = {}
    rules: tuple[tuple[str, str], ...] = ()  # each file's name and text


class Vocabulary(Struct, frozen=True, dict=True):
    """The words in force. Get one from `load_vocabulary`; its fields are not public."""

    base: str = "none"  # the name of its domain
    attributes: Mapping[str, Attribute] = {}
    # By attribute, each value with what its domain knows of it, such as a colour's RGB.
    values: Mapping[str, Mapping[str, Any]] = {}
    things: Word = Word(("thing", "object"), ("things", "objects"))  # the nouns for any object
    words: Mapping[str, Word] = {}
    relations: Mapping[str, Relation] = {}
    selectors: Mapping[str, Selector] = {}
    properties: Mapping[str, Property] = {}
    rules: Rules = Rules()
    origin: Origin = Origin()
    margins: tuple[tuple[str, float], ...] = ()  # those that differ from the usual defaults
    paraphrases: Mapping[str, str] = {}
    habits: Habits = Habits()
    word_folders: tuple[str, ...] = ()  # those of grammar/ that have its domain's other words
    background: str = ""  # the attribute that a background has, where scenes are pictures
    before_labels: "Vocabulary | None" = None  # what it was before some scenes' labels were added

    def __hash__(self) -> int:
        return self._digest

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies from other processes become one object, since equal ones are slow to compare."""
        return _shared, astuple(self)

    def __repr__(self) -> str:
        counts = (f"{len(self.values[n])} {each.plurals[0]}" for n, each in self.attributes.items())
        return f"<Vocabulary of {' and '.join(counts) or 'no attributes'}>"

    @cached_property
    def has_own_english(self) -> bool:
        return bool(self.paraphrases) or replace(self.habits, things="among others") != Habits()

    @property
    def is_open(self) -> bool:
        return self.habits.nouns == "open"

    @cached_property
    def noun_attribute(self) -> str:
        """The attribute that says what an object is: the first of common nouns, or of names."""
        nouns = [name for name, each in self.attributes.items() if each.is_noun]
        return min(nouns, key=lambda name: self.attributes[name].is_proper, default="")

    @cached_property
    def has_given(self) -> bool:
        """Whether scenes may list any attribute, property or relation by name."""
        sections = (self.attributes, self.properties, self.relations)
        return any(entry.is_given for section in sections for entry in section.values())

    @cached_property
    def predicates(self) -> tuple[tuple[str, Property | Relation], ...]:
        """The properties and then the relations, by name. One of each may share a name."""
        return (*self.properties.items(), *self.relations.items())

    @cached_property
    def own_predicates(self) -> frozenset[str]:
        """The names of those that the user defined."""
        return frozenset(name for name, entry in self.predicates if entry.is_own)

    @cached_property
    def looks(self) -> frozenset[str]:
        """The built-in properties and relations that go by how things look."""
        return frozenset(
            name
            for name, entry in self.predicates
            if not entry.is_own and entry.fact not in ("property", "relation")
        )

    @cached_property
    def _digest(self) -> int:
        return hash((*self.words, *self.relations, *self.properties, self.rules))

    @cached_property
    def _spellings(self) -> dict[Value, str]:
        return {
            (word.attribute, phrase): name
            for name, word in self.words.items()
            for phrase in word.phrases + word.plurals
        }

    def is_value(self, word: str) -> bool:
        """Whether the word's name is that of a value, which a scene can give an object."""
        return word in self.values.get(self.words[word].attribute, ())

    def goes_by_looks(self, word: str) -> bool:
        """Whether the word for a value is also a property, which fits that value and more."""
        return word in self.looks and word in self.words and not self.words[word].is_own

    def written(self, value: str) -> str:
        """A value as answers and explanations give it, so a name with its capitals."""
        return self.words[value].proper or self.words[value].written or value

    def value_named(self, attribute: str, text: str) -> str:
        """The name of one of the attribute's values, from any of its spellings."""
        name = self._spellings.get((attribute, text.strip().lower()), text)
        if name not in self.values[attribute]:
            raise unknown(attribute, text, self.values[attribute])
        return name


def _shared(*fields: Any) -> Vocabulary:
    return _first_equal(Vocabulary(*fields))


@lru_cache(maxsize=16)
def _first_equal(vocabulary: Vocabulary) -> Vocabulary:
    return vocabulary
