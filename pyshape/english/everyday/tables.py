"""Puts the cells of a Markdown table's row in the order of a noun phrase."""

from pyshape.english.everyday.layout import Span, Word, words_in
from pyshape.english.everyday.words import Words

_INDEXES = ("#", "no", "id", "index", "row", "item", "object")
_COUNTS = ("count", "counts", "number", "quantity", "qty", "amount", "how", "total")
_PRESENCE = ("present", "shown", "visible", "there", "included")
_PLAIN = ("description", "details", "notes", "note", "name", "type", "kind")
_HEADINGS = {"FEATURE", "FIELD", "KIND", "THING"}
_BEFORE_NOUNS = {"VALUE", "ADJECTIVE", "NEUTRAL", "UNSEEN", "SUPERLATIVE"}
_BLANK = ("", "—", "n / a")


def row_words(text: str, row: Span, header: Span, known: Words) -> list[Word]:
    """ "| circle | 2 | red | top |" is "2 red circle, top". Empty if a heading is unknown.

    Where the headings are values, each cell counts the things with its row's and its column's.
    """
    cells, headings = (_cells(text, each) for each in (row, header))
    if len(cells) != len(headings):
        return []
    number, adjectives, noun, others = list[Word](), list[Word](), list[Word](), list[Word]()
    crossed: list[tuple[list[Word], list[Word]]] = []
    for cell, heading in zip(cells, headings, strict=True):
        words, title = [word.text for word in cell], [word.text for word in heading] or [""]
        is_number = "NUMBER" in known.classes(words) or "".join(words).isdigit()
        if " ".join(words) in _BLANK or (is_number and title[0] in _INDEXES and cell is cells[0]):
            continue
        if title[0] in _PRESENCE and words in (["yes"], ["no"]) and not number:
            number = cell if words == ["no"] else []
        elif is_number and title[0] in _COUNTS and not number and _is_plain(title[1:], known):
            number = cell
        elif is_number and not {"VALUE", "NOUN"}.isdisjoint(known.classes(title)):
            crossed.append((cell, heading))
        elif is_number or not _is_plain(title, known):
            return []
        elif not noun and any("NOUN" in known.classes([each]) for each in words):
            noun = cell
        elif not _BEFORE_NOUNS.isdisjoint(known.classes(words)):
            adjectives += cell
        else:
            others += [Word(",", cell[0].span), *cell]
    thing = [Word(known.vocabulary.things.plurals[0] if number or crossed else "one", row)]
    if not crossed:
        is_total = [word.text for word in others] == [",", "total"]
        article = [] if noun or number else [Word("a", row)]
        return [*article, *number, *adjectives, *(noun or thing), *([] if is_total else others)]
    listed = []
    for count, heading in crossed if not others else ():
        is_noun = "NOUN" in known.classes([word.text for word in heading])
        named = [*adjectives, *heading] if is_noun else [*adjectives, *heading, *(noun or thing)]
        listed += [Word(word.text, row) for word in (Word(",", row), *count, *named)]
    return listed[1:]


def _is_plain(title: list[str], known: Words) -> bool:
    """Whether a heading only says what sort of word its column has."""
    return all(
        word in (*_PLAIN, "", "of", "many") or not _HEADINGS.isdisjoint(known.classes([word]))
        for word in title
    )


def _cells(text: str, row: Span) -> list[list[Word]]:
    cells: list[list[Word]] = [[]]
    for word in words_in(text, row):
        if word.text == "|":
            cells.append([])
        else:
            cells[-1].append(word)
    line = row.of(text).strip()
    return cells[line.startswith("|") : len(cells) - line.endswith("|")]
