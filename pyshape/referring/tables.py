"""A table of entities as a scene, and the plainer English that arbitrary words allow."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from pyshape import logic
from pyshape.domains.custom.domain import DOMAIN
from pyshape.domains.listed import ListedScene
from pyshape.engine.deadline import check_time
from pyshape.engine.facts import world_facts
from pyshape.errors import GaveUp, InputError, unknown
from pyshape.evaluation.arguments import semantics_of
from pyshape.files import PathLike, read_table
from pyshape.referring.columns import Column
from pyshape.referring.options import MAIN, NOUNS, Description, Option, Options
from pyshape.referring.similarity import normal
from pyshape.referring.word_order import names_a_person, place
from pyshape.referring.wording import Fit, Wording
from pyshape.scene.given import Given
from pyshape.scene.vocabulary import Property

TableLike = PathLike | Iterable[Mapping[str, Any]] | Mapping[str, Any]

MAX_ENTITIES = 1000
_MAX_WORDS = 300  # of the targets, in the search for a shortest phrase
_MAX_PAIRS = 60_000  # of such a word and an entity, each of which must be grounded
_ID, _NOUN_COLUMNS = "id", ("type", "kind", "noun")
_ARTICLES = [
    Option(article(NOUNS[MAIN]), "determiner", length=1, slots=("determiner",))
    for article in (logic.Unique, logic.Plural)
]


class TableWording(Wording):
    """Each word is a given property, which an entity has or lacks. The targets are numbered first.

    The same word in two columns is one property, since a listener could not tell them apart.
    """

    def __init__(self, source: TableLike, targets: list[Any], noun: str | None) -> None:
        names, self._columns = _read(source)
        chosen = sorted({_index(target, names) for target in targets})
        self.names = list(dict.fromkeys([*(names[index] for index in chosen), *names]))
        self.targets, noun = list(range(len(chosen))), _noun_column(noun, self._columns)
        self.kinds = sorted(self._columns, key=lambda name: name != noun)
        self.always = {"", noun or ""}
        numbers = {name: number for number, name in enumerate(self.names)}
        words: dict[tuple[str, bool], Option] = {}
        self._holders: dict[Option, set[int]] = defaultdict(set)
        self._held: list[dict[Option, tuple[str, str]]] = [{} for _ in names]  # heading and cell
        for column in map(self._columns.__getitem__, self.kinds):
            check_time()
            for entity, value, text in column.readings(is_noun := column.name == noun):
                if (word := words.get((text, is_noun))) is None:
                    word = words[text, is_noun] = _word(len(words), text, column, is_noun)
                self._holders[word].add(numbers[entity])
                self._held[numbers[entity]].setdefault(word, (column.heading, value))
        self.words = list(dict.fromkeys(w.content for w in self._holders if w.role != "place"))
        # Only the targets' words can be said.
        self._names = {
            word: f"w{number}"
            for number, word in enumerate(words.values())
            if min(self._holders[word]) < len(chosen)
        }
        self.options = [*_ARTICLES[: len(chosen)], *self._names]
        given = Property((), is_given=True, fact="trait")
        entries = {name: replace(given, phrases=(w.content,)) for w, name in self._names.items()}
        self.vocabulary = replace(DOMAIN.vocabulary(), properties=entries)
        self.semantics = semantics_of(self.vocabulary)

    def labels(self, index: int) -> list[Option]:
        return list(self._held[index])

    def confusion(self, target: int, other: int) -> str:
        """No word is denied, so the target needs one that the other lacks."""
        if not self._held[target].keys() <= self._held[other].keys():
            return ""
        gaps = [
            f"{cell.text} under {column.heading!r} counts as a missing value"
            for column in self._columns.values()
            for cell in column.skipped
            if cell.entity == self.names[target]
        ]
        return "; ".join([f"nothing tells {self.names[target]} from {self.names[other]}", *gaps])

    def scene_facts(self, options: Sequence[Option]) -> str:
        """Of the targets and their hardest rivals, which keeps a large table quick to ground."""
        shared = [self._names.keys() & held for held in self._held]
        hardest: list[set[Option]] = []  # to rule one out is to rule out any with part of its words
        for words in sorted(shared[len(self.targets) :], key=len, reverse=True):
            if not any(words <= harder for harder in hardest):
                hardest.append(words)
        entities = shared[: len(self.targets)] + hardest
        if len(self._names) > _MAX_WORDS or len(self._names) * len(entities) > _MAX_PAIRS:
            raise GaveUp("gave up: the targets have too many values for a shortest phrase")
        objects = ({name: w in held for w, name in self._names.items()} for held in entities)
        scene = ListedScene(Given(tuple(objects)), self.vocabulary)
        nouns = (
            f"noun_of({target},{number})."
            for number, option in enumerate(options)
            for target in self.targets
            if option.role == "head" and option in self._held[target]
        )
        return world_facts(list(self.vocabulary.properties), scene, self.semantics) + "".join(nouns)

    def fits(self, candidates: Sequence[Options]) -> Iterator[Fit]:
        everyone = frozenset(range(len(self.names)))
        for words in candidates:
            holders = everyone.intersection(*(self._holders[word] for word in words))
            yield holders, holders

    def phrase(self, conjuncts: Sequence[Description]) -> str:
        """Arbitrary words cannot be inflected, so a plural is "every ..."."""
        phrases = []
        for picked, options in conjuncts:
            said = _in_spoken_order(options)
            front = [word for word in said if word.role != "place"]
            words = ["the" if len(picked) == 1 else "every", *(word.content for word in front)]
            if not any(word.role == "head" or names_a_person(word.kind) for word in front[-1:]):
                words.append("one")
            if back := [word.content for word in said if word.role == "place"]:
                words += ["with", " and ".join(back)]
            phrases.append(" ".join(words))
        return " and ".join(phrases)

    def properties(self, description: Description) -> Iterator[tuple[str, str]]:
        for word in _in_spoken_order(description.options):
            yield self._held[min(description.picked)][word]


def _in_spoken_order(options: Options) -> list[Option]:
    return sorted((option for option in options if option.content), key=attrgetter("position"))


def _word(number: int, text: str, column: Column, is_noun: bool) -> Option:
    follows_noun = not is_noun and column.sort in ("codes", "numbers")
    role = "head" if is_noun else "place" if follows_noun else "adjective"
    position = follows_noun, is_noun, 0 if follows_noun else place(column.name, text), number
    node, length = logic.Property(f"w{number}"), min(len(text.split()), 6)
    return Option(node, role, MAIN, column.name, length, text, position=position, is_value=True)


def _read(source: TableLike) -> tuple[list[str], dict[str, Column]]:
    """The entities' names, and each column by its own."""
    written = _rows(source)
    rows = [_normal_row(row) for row in written]
    names = _names(rows)
    headings = {normal(str(key)): str(key).strip() for row in written for key in row}
    columns = {}
    for name in dict.fromkeys(name for row in rows for name in row if name != _ID):
        check_time()
        cells = {entity: row.get(name) for entity, row in zip(names, rows, strict=True)}
        columns[name] = Column(headings[name], cells)
    return names, columns


def _index(target: int | str, names: list[str]) -> int:
    """An entity's position, from its id or from that position."""
    if isinstance(target, str) and target in names:
        return names.index(target)
    # Where ids are numbers, a mistyped id must not pass for a position.
    is_id = isinstance(target, str) and any(name.isdecimal() for name in names)
    if not is_id and str(target) in map(str, range(len(names))):
        return int(target)
    raise unknown("entity", str(target), names[:50])


def _noun_column(wanted: str | None, columns: dict[str, Column]) -> str | None:
    usable = [name for name, column in columns.items() if column.sort in ("words", "codes")]
    if wanted is None:
        return next((name for name in _NOUN_COLUMNS if name in usable), None)
    name = normal(str(wanted))
    if name not in columns:
        raise unknown("column", name, columns)
    if name not in usable:
        raise InputError(f"noun: the column {name!r} has numbers or yes and no, not words")
    return name


def _names(rows: list[dict[str, Any]]) -> list[str]:
    if not 1 <= len(rows) <= MAX_ENTITIES:
        raise InputError(f"a table has 1 to {MAX_ENTITIES:,} entities, not {len(rows):,}")
    ids = [row.get(_ID, index) for index, row in enumerate(rows)]
    names = ["" if value is None else str(value).strip() for value in ids]
    if "" in names:
        raise InputError(f"entity {names.index('')}, counting from 0, has an empty id")
    if len(set(names)) < len(rows):
        raise InputError(f"the id {max(names, key=names.count)!r} is given twice")
    return names


def _rows(source: TableLike) -> list[Mapping[Any, Any]]:
    """From rows, or from a mapping of each id to its row or to its list of properties."""
    rows: list[Any]
    if isinstance(source, (str, os.PathLike)):
        rows = [row for _, row in read_table(source)]
    else:
        rows = [source] if isinstance(source, Mapping) else list(source)
    if not all(isinstance(row, Mapping) for row in rows):
        raise InputError("expected a World, or a table whose rows have named fields")
    if len(rows) == 1 and all(isinstance(value, (Mapping, list)) for value in rows[0].values()):
        entries = rows[0].items()
        rows = [{_ID: k, **(v if isinstance(v, Mapping) else {"property": v})} for k, v in entries]
    return rows


def _normal_row(row: Mapping[Any, Any]) -> dict[str, Any]:
    fields = {normal(str(column)): value for column, value in row.items()}
    if len(fields) < len(row):
        raise InputError("a column is named twice; letter case does not tell columns apart")
    # pandas and R write the names of the rows in a column without a heading.
    if label := fields.pop("", None):
        fields.setdefault(_ID, label)
    return fields
