"""Changes to the words of a sentence before it is parsed."""

from pyshape.english.everyday.layout import Span, Word
from pyshape.english.everyday.words import Words

_AFTER_HYPHEN = {"NOUN", "THING", "VALUE", "ADJECTIVE", "LIKE_SUFFIX", "NEUTRAL", "AND", "TOWER"}


def with_compounds(words: list[Word], text: str, known: Words) -> list[Word]:
    """A "pentagon-free" picture has none, and what is "red-adjacent" may not be red."""
    joined = words[:1]
    for word in words[1:]:
        last = joined[-1]
        if text[last.span.end : word.span.start] != "-":
            joined.append(word)
            continue
        is_compound = not {"NOUN", "VALUE"}.isdisjoint(known.classes([last.text]))
        is_read = known.classes([last.text, word.text]) or not _AFTER_HYPHEN.isdisjoint(
            known.classes([word.text])
        )
        if not is_compound or is_read:
            joined.append(word)
        elif word.text == "free":
            joined[-1:] = [word, word._replace(text="of"), last]
        else:
            joined[-1] = Word(f"{last.text}-{word.text}", Span(last.span.start, word.span.end))
    return joined


def paraphrased(words: list[Word], meanings: dict[tuple[str, ...], list[str]]) -> list[Word]:
    """The longest phrase is replaced first, and what is put in is left as it is."""
    if not meanings or {written[0] for written in meanings}.isdisjoint(w.text for w in words):
        return words
    found, start, longest = [], 0, max(map(len, meanings))
    while start < len(words):
        for end in range(min(len(words), start + longest), start, -1):
            if (meant := meanings.get(tuple(word.text for word in words[start:end]))) is not None:
                span = Span(words[start].span.start, words[end - 1].span.end)
                found += [Word(text, span) for text in meant]
                break
        else:
            found.append(words[start])
            end = start + 1
        start = end
    return found
