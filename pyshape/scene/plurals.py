"""English inflection: the plurals of nouns, and the participles of verbs."""

import re

_IRREGULAR = {
    **{"person": "people", "child": "children", "man": "men", "woman": "women", "ox": "oxen"},
    **{"mouse": "mice", "goose": "geese", "foot": "feet", "tooth": "teeth", "die": "dice"},
    **{noun: noun for noun in ("sheep", "deer", "fish", "aircraft", "series", "species")},
}
_PAST = {
    **{"know": "known", "see": "seen", "hide": "hidden", "eat": "eaten", "beat": "beaten"},
    **{"hold": "held", "teach": "taught", "feed": "fed", "lead": "led", "meet": "met"},
}
_ENDINGS = (
    (r"(kni|wi|li)fe$", r"\1ves"),
    (r"(lea|loa|shel|wol|cal|hal|scar|thie)f$", r"\1ves"),
    (r"(gentle|police|fire|business|fisher|sales|sports|snow)(wo)?man$", r"\1\2men"),
    (r"(tomat|potat|her|ech)o$", r"\1oes"),
)


def plurals_of(nouns: tuple[str, ...], first: str | None = None) -> tuple[str, ...]:
    """Each noun's usual plural, and then the regular forms, which people write too.

    `first` is the plural of the first noun, if it is known.
    """
    others = nouns[1:] if first else nouns
    found = [*([first] if first else []), *map(_usual, others), *map(_regular, others)]
    return tuple(dict.fromkeys(found))


def _usual(noun: str) -> str:
    before, space, last = noun.rpartition(" ")
    if last in _IRREGULAR:
        return before + space + _IRREGULAR[last]
    for ending, plural in _ENDINGS:
        if re.search(ending, noun):
            return re.sub(ending, plural, noun)
    return _regular(noun)


def _regular(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def participles_of(verb: str) -> tuple[str, str]:
    """Present and past: "liking" and "liked", or "sitting on" and none."""
    first, space, rest = verb.partition(" ")
    is_short = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", first)
    stem = first + first[-1] if is_short else re.sub("(?<=.[^e])e$", "", first)
    past = _PAST.get(first) or re.sub("(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"
    return re.sub("(?<=^.)i$", "y", stem) + "ing" + space + rest, "" if rest else past
