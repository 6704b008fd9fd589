"""Parses of a whole sentence that fit the grammar, but are seldom what is meant."""

from itertools import pairwise

from pyshape.english.everyday.phrases import Phrase

_OF_NO_THING = ("copula", "LYING", "backdrop")  # "are set against black"


def runs_on(sentence: Phrase) -> bool:
    """Commas are left out only between like clauses, and before numbers: "5 red 2 blue"."""
    for first, second in pairwise(sentence.parts):
        if second.kind == "run_on" and not (first.has("predicate") and second.has("predication")):
            opener = second.leaves()[0]
            has_verb = first.holds("BE", "copula") and first.kind not in ("presence", "fragment")
            is_bare = opener.kind == "A" or not second.holds("adjectives", "heads")
            if first.walk()[-1].kind == "COLLECTIVE" and first.kind == "presence":
                return True  # "the same three shapes"
            if opener.kind == "REQUEST" and first.kind == "fragment" and first.holds("THE"):
                return True  # "the small shapes include a circle"
            is_fronted = second.parts[0].has("front") and not first.holds("front")
            if has_verb or is_fronted or (is_bare and not second.has("predication")):
                return True
    return False


def has_apposition(sentence: Phrase) -> bool:
    """As "Alice, a doctor, likes Bob" has, which parses as a list of two things and a verb."""
    if not sentence.holds("PROPER", "COMMA", "COLON"):
        return False
    parts = sentence.walk()
    names = {part.end: part.start for part in parts if part.kind == "PROPER"}
    stops = {part.end: part.kind for part in parts if part.kind in ("COMMA", "COLON")}
    lists = [each for part in sentence.all("fragment", "presence") for each in part.all("subjects")]
    for last in (each.all("phrase")[-1] for each in lists):
        stop, is_name = stops.get(last.start), names.get(last.end) == last.start
        follows_name = last.start - 1 in names
        if (stop and follows_name and not is_name) or (
            stop == "COMMA" and is_name and not follows_name
        ):
            return True
    has_verb = any(each.has("predicate") for each in sentence.all("continuation"))
    is_several = sum(len(each.all("phrase")) for each in lists) > 1
    if names and (sentence.has("run_on") or (has_verb and is_several)):
        return True
    # "The biggest shape, a square, is red", and "... is left of the biggest shape, a square".
    verbs = (each.parts[0] for each in sentence.all("continuation"))
    before_verb = {
        verb.start - 1
        for verb in verbs
        if verb.kind == "predicate" and any(part.kind not in _OF_NO_THING for part in verb.parts)
    }
    subjects = [each for part in sentence.all("fragment") for each in part.all("subjects")]
    if any(each.has("COMMA") and each.end in before_verb for each in subjects):
        return True
    nouns = [part for part in parts if part.kind == "noun"]
    return any(
        first.has("THE")
        and second.has("A")
        and second.end == sentence.end
        and stops.get(second.start) == "COMMA"
        and first.end + 1 == second.start
        for first, second in pairwise(nouns)
    )
