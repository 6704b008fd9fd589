"""What "it", "they", "both" and "everything else" stand for."""

from pyshape.english.everyday.amounts import ALL, ALMOST_ALL, EACH, NONE, SOME, Unreadable
from pyshape.english.everyday.determiners import amount_in
from pyshape.english.everyday.discourse import Discourse, Thing
from pyshape.english.everyday.implied_nouns import (
    Setting,
    rest_of,
)
from pyshape.english.everyday.phrases import Phrase
from pyshape.logic import Predicate

_TOTALITIES = {
    "everything": ALL,
    "almost_everything": ALMOST_ALL,
    "something": SOME,
    "nothing": NONE,
}


_RESTS = {"rest": EACH, "nothing_else": NONE}


def both_of(discourse: Discourse, core: Phrase, setting: Setting) -> list[Thing]:
    """The last two things, if "both" stands alone and they were brought in one by one."""
    is_alone = core.kind == "headless" and len(core.parts) == 1 and not setting.host
    is_both = is_alone and core.parts[0].meanings("QUANTIFIER") == ["both"]
    return last_two(discourse) if is_both else []


def last_two(discourse: Discourse) -> list[Thing]:
    latest = discourse.things[-2:]
    are_single = len(latest) == 2 and all(t.is_stated and not t.is_plural for t in latest)
    return latest if are_single else []


def plural_object(discourse: Discourse) -> Thing | None:
    """The circles of "a star is above four circles", or of "the circles". No whole holds them."""
    plurals = [thing for thing in discourse.things if thing.is_plural]
    if len(plurals) != 1 or discourse.wholes.latest.kind or not discourse.mains:
        return None
    (several,) = plurals
    is_object = several in discourse.things[-2:] and several not in discourse.mains[-1]
    is_just_named = several is discourse.things[-1] and several.phrase.has("THE")
    return several if (is_object or is_just_named) and discourse.words(several) else None


def all_of_object(discourse: Discourse, core: Phrase, setting: Setting) -> list[Thing]:
    """For "all" or "each of them" after such an object."""
    if core.kind not in ("headless", "partitive") or setting.host or not amount_in(core).is_all:
        return []
    rest = [part.meaning for part in core.parts[1:]]
    is_about_them = rest in (["they"], ["which"]) or (setting.is_loose and not rest)
    several = plural_object(discourse) if is_about_them else None
    return [several] if several and several.is_stated else []


def pronoun_things(discourse: Discourse, word: Phrase, setting: Setting) -> list[Thing]:
    meaning = word.meaning
    if isinstance(meaning, Predicate):
        return [Thing(word, definite=meaning, is_stated=True)]
    if meaning == "something_else":
        domain = (
            [] if setting.host else rest_of(discourse, discourse.wholes.everything, frozenset())
        )
        return [Thing(word, domain=domain)]
    if amount := _TOTALITIES.get(meaning):
        return [Thing(word, amount, is_plural=amount != SOME)]
    if meaning in _RESTS and setting.host:  # "bigger than everything else"
        return [Thing(word, _RESTS[meaning], is_plural=True)]
    if amount := _RESTS.get(meaning):
        domain = rest_of(discourse, discourse.wholes.everything, setting.said)
        return [Thing(word, amount, domain=domain, is_plural=True, is_other=True)]
    discourse.refers_back = True
    latest = [thing for thing in discourse.things if thing is not setting.host][-2:]
    last_named = sorted(discourse.things, key=lambda thing: thing.position or (0, 0))
    last_named = [thing for thing in last_named if thing is not setting.host][-2:]
    pair = next((each for each in reversed(discourse.mains) if len(each) != 1), last_named)
    pair = pair if len(pair) == 2 or not pair else last_named
    if meaning == "which":
        found = latest[-1:]
    elif meaning in ("former", "latter"):
        found = pair[:-1] if meaning == "former" else pair[-1:]
    else:
        found = discourse.antecedent(meaning == "they", setting.host)
    if not found and meaning == "they" and not (found := _related_pair(discourse, latest)):
        return [Thing(word, EACH, is_plural=True)]
    if not found:
        raise Unreadable
    for thing in found:
        thing.is_stated = True
    return found


def _related_pair(discourse: Discourse, latest: list[Thing]) -> list[Thing]:
    """For "they" after "the star is above the square". Among more things, it needs "both"."""
    is_pair = len(latest) == 2 and discourse.mains[-1:] == [latest[:1]]
    floats = (part for piece in discourse.pieces for part in piece.walk() if part.kind == "FLOAT")
    said = {discourse.quote(each).lower() for each in floats}
    if not is_pair or "all" in said:
        return []
    if discourse.things[2:] and "both" not in said:
        raise Unreadable
    return latest
