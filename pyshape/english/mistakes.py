"""The place of a mistake, and what could have stood there or could come next."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from pyshape.english import grammar
from pyshape.english.backtracking import Route, find_route
from pyshape.english.parse_table import END
from pyshape.english.scanner import BAD_NUMBER, NAME_TERMINALS, UNKNOWN, Lexeme, Scan, Scanner
from pyshape.errors import CaptionError, nearest
from pyshape.scene.vocabulary import Vocabulary

# The kinds of phrase that messages name, likeliest first, with their terminals.
# The braces are for an example from the vocabulary.
_KINDS = {
    "an adjective ({})": "ADJECTIVE COLLECTIVE",
    "a noun ({})": "NOUN THING",
    "a verb (is)": "IS ARE DO DOES EXIST EXISTS VERB",
    "a name ({})": "PROPER",
    "an article (a, the)": "A AN SOME THE",
    "a quantity (two, half)": "NUMBER COMPARATOR FRACTION ALL EVERY EACH MOST NO NONE BOTH",
    "a relation ({})": "RELATION DOUBLE_RELATION",
    "a place ({})": "REGION PLACE ARRANGEMENT",
    "a selector ({})": "SELECTOR DISTANCE_SUPERLATIVE",
    "an ordinal (second)": "ORDINAL",
    "a name (x)": "NAME NEW_NAME BOUND_NAME",
}
_KIND_OF = {terminal: kind for kind, terminals in _KINDS.items() for terminal in terminals.split()}
_MOST_EXPECTED = 5


def _in_order(terminals: Collection[str]) -> list[str]:
    known = [terminal for terminal in _KIND_OF if terminal in terminals]
    return known + sorted(set(terminals) - set(known))


def completions(text: str, vocabulary: Vocabulary) -> list[tuple[int, str]]:
    """The phrases that can end or follow the text, each after the offset where it would begin."""
    words = grammar.scanner(vocabulary)
    found: dict[tuple[int, str], None] = {}
    # The text may end inside a phrase of several words, so try each recent word as its start.
    starts = [match.start() for match in re.finditer(r"[^\s(),]+", text)][-words.most_words :]
    for start in [*starts, len(text)] if re.search(r"(^|[\s(),])\Z", text) else starts:
        scan, typed = words.scan(text[:start]), re.sub(r"\s+", " ", text[start:].lower())
        if typed and not any(phrase.startswith(typed) for phrase in words.known):
            continue
        with suppress(CaptionError):
            route = find_route(scan, grammar.table("caption"), may_end=False)
            for terminal in _in_order(route.following) if route.reached == len(scan.words) else ():
                found |= {(start, p): None for p in words.phrases(terminal) if p.startswith(typed)}
    return list(found)


def mistake(
    text: str, scan: Scan, route: Route, vocabulary: Vocabulary, start: str
) -> CaptionError:
    """The error for the farthest place that any reading of the text came to."""
    words, end = grammar.scanner(vocabulary), len(text.rstrip().removesuffix(".").rstrip())
    is_over = route.reached == len(scan.words)
    found = Lexeme(END, None) if is_over else scan.lexemes(route.reached)[0]
    span = (end, end) if is_over else scan.span(route.reached, found.words)
    if found.terminal == BAD_NUMBER:
        return error_at(text, span, found.meaning)
    word = text[slice(*span)]
    if is_over:
        problem = f"the {start} ends too soon" if scan.words else f"the {start} is empty"
    elif found.terminal == UNKNOWN and word.lower() not in words.known_words:
        problem = f"unknown word {word[:40]!r}"
    else:
        problem = f"{word!r} cannot come here"
    if _parentheses_mend(text, scan, route.reached, words, start):
        problem += "; add parentheses to show what belongs together"
    terminals = [t for t in _in_order(route.following) if t == END or words.phrases(t)]
    expected = list(dict.fromkeys(phrase for t in terminals for phrase in words.phrases(t)))
    guess = _guess(scan.words[route.reached :], expected, words)
    return error_at(text, span, problem, expected, guess, _summary(terminals, words))


def _summary(terminals: list[str], words: Scanner) -> list[str]:
    """A kind is named where its first terminal can come; any other phrase stands for itself."""
    kinds, others = ["the end"] if END in terminals else [], []
    for terminal in terminals:
        kind = _KIND_OF.get(terminal)
        if kind and (terminal in NAME_TERMINALS or _KINDS[kind].split()[0] in terminals):
            phrases = words.phrases(_KINDS[kind].split()[0])
            kinds.append(kind.format(min(phrases, key=_how_unusual)))
        elif terminal != END:
            others.append(repr(words.phrases(terminal)[0]))
    items = list(dict.fromkeys(kinds + others))
    return items if len(items) <= _MOST_EXPECTED + 1 else [*items[:_MOST_EXPECTED], "..."]


def _how_unusual(example: str) -> tuple[bool, int, bool]:
    """One word is the best example, and of a selector its superlative."""
    return len(example) == 1, example.count(" "), not example.endswith("most")


def _parentheses_mend(text: str, scan: Scan, reached: int, words: Scanner, start: str) -> bool:
    """Whether the text parses when closed off before, or from, the last connective reached."""
    joiners = [
        at for at, word in enumerate(scan.words[: reached + 1]) if word in ("and", "or", "if")
    ]
    if not joiners:
        return False
    cut, _ = scan.span(joiners[-1])
    before, after = text[:cut], text[cut:].rstrip(". ")
    mended = (f"({before}) {after}", f"{before}({after})")
    with suppress(CaptionError):
        return any(find_route(words.scan(m), grammar.table(start)).lexemes for m in mended)
    return False


def _guess(rest: list[str], expected: list[str], words: Scanner) -> str | None:
    """The expected phrase that the words at the mistake are a misspelling of."""
    for length in range(min(words.most_words, len(rest)), 0, -1):
        typed = " ".join(rest[:length])
        if typed not in words.known and (guess := nearest(typed, expected)):
            return guess
    return None


def error_at(
    text: str,
    span: tuple[int, int],
    problem: str,
    expected: Sequence[str] = (),
    guess: str | None = None,
    summary: Sequence[str] = (),
) -> CaptionError:
    start, end = span
    first = max(0, start - 60)
    excerpt = "".join(c if c.isprintable() else " " for c in text[first : start + 40])
    lines = [
        f"column {start + 1}: {problem}" + (f"; did you mean {guess!r}?" if guess else ""),
        f"  {excerpt}",
        "  " + " " * (start - first) + "^" * min(40, max(1, end - start)),
    ]
    if summary:
        lines.append(f"  expected: {', '.join(summary)}")
    return CaptionError("\n".join(lines), start, expected, guess)
