"""What the words before a noun say about how many things there are, and which."""

from pyshape.english.everyday.amounts import (
    MOST,
    NONE,
    SOME,
    Amount,
    Unreadable,
    amount_of,
    at_least,
)
from pyshape.english.everyday.phrases import Phrase

_NEGATED = {"at_least": "less_than", "more_than": "at_most", "exactly": "not_exactly"}
_NEGATED |= {second: first for first, second in _NEGATED.items()}


def core_of(phrase: Phrase) -> Phrase:
    return phrase.first("noun", "headless", "partitive", "PRONOUN") or phrase


def amounts_in(core: Phrase, before_article: bool) -> list[Amount]:
    """ "Half" in "half the circles" is before the article, and "two" in "the two circles" after."""
    article = core.first("THE", "A")
    if core.has("grouping") and article and article.start < core.all("grouping")[0].start:
        article = next(iter(core.all("THE", "A")[1:]), None)
    return [
        amount_of(part)
        for part in core.all("amount", "range")
        if (article is None or part.start < article.start) == before_article
    ]


def article_in(core: Phrase) -> str | None:
    """ "A" or "THE", but not that of "a group of"."""
    start = core.all("grouping")[0].end if core.has("grouping") else 0
    return next((part.kind for part in core.all("THE", "A") if part.start >= start), None)


def ranks(core: Phrase) -> bool:
    """Whether a superlative picks from the things spoken of, so that an ordinal ranks them."""
    degrees = ("SUPERLATIVE", "COMPARATIVE") if core.has("THE") else ()
    numbers = {amount.start for amount in core.all("amount")}  # "the top two"
    return any(each.has(*degrees) or each.end in numbers for each in core.all("adjectives"))


def excludes_others(core: Phrase) -> bool:
    """As "only the circles" and "circles only" do, but not "the only circle" or "only two"."""
    words = [part.kind for part in core.all("THE", "ONLY")]
    is_only = words[:1] == ["ONLY"] or core.has("AND_NO_MORE")
    return is_only and (words[:2] == ["ONLY", "THE"] or not core.has("amount", "range"))


def amount_in(core: Phrase) -> Amount:
    amounts = [amount_of(part) for part in core.all("amount", "range")]
    if not amounts:
        return MOST if core.has("MOSTLY") else SOME
    amount, *later = amounts
    if article_in(core) == "A" and amount.number > 1 and core.holds("unknown"):
        raise Unreadable  # "a five-sided figure"
    for comparator in core.meanings("OR_MORE"):  # "two circles or more"
        amount = Amount(((comparator, amount.bounds[0][1]),))
    if core.has("ALL_BUT"):
        amount = amount._replace(counts_exceptions=True, is_bare=False)
    if core.has("NOT") and amount.is_bare and amount.number == 1:  # "not one"
        amount = NONE
    elif core.has("NOT"):
        if len(amount.bounds) > 1:
            raise Unreadable
        ((comparator, value),) = amount.bounds
        amount = amount._replace(bounds=((_NEGATED[comparator], value),), is_bare=False)
    if core.has("ONLY", "AND_NO_MORE"):
        is_vague = not amount.is_bare and not amount.is_share and amount.bounds[0][0] == "at_least"
        amount = at_least(1) if is_vague else amount._replace(is_bare=False)  # "only a few"
    if later and amount.is_none and later[0].number != 2:  # "no two" is "no", but "no three" is not
        raise Unreadable
    if later and not amount.is_none:  # "all three"
        if not later[0].is_bare or not (amount.is_share or core.has("THE")):
            raise Unreadable
        amount = amount._replace(total=later[0].number)
    return amount


def denies(phrase: Phrase) -> bool:
    return any(
        part.kind in ("NOT", "NEITHER", "NOR", "without", "denial")
        or part.meaning in ("exactly 0", "neither", "nothing", "nothing_else")
        for part in phrase.walk()
    )


def sharing_article(phrases: list[Phrase]) -> list[Phrase]:
    """In "the square and circle", both have the article."""
    shared = phrases[:1]
    for phrase in phrases[1:]:
        core, articles = core_of(phrase), core_of(shared[-1]).all("THE")
        is_bare = core.kind == "noun" and core.parts[0].kind in ("adjectives", "heads")
        if articles and is_bare and not core_of(shared[-1]).has("amount", "OTHER", "REMAINDER"):
            article = articles[0]._replace(start=core.start, end=core.start)
            phrase = phrase.replaced(core, core._replace(parts=(article, *core.parts)))
        shared.append(phrase)
    return shared


def singly(phrase: Phrase) -> list[Phrase]:
    """ "The square and circle" as two phrases, and so too "the largest and smallest squares"."""
    core = core_of(phrase)
    for listed in reversed(core.all("adjectives", "heads")):
        members = [each for each in listed.parts if each.kind not in ("AND", "COMMA")]
        if len(members) > 1 and listed.has("AND", "COMMA"):
            alone = [phrase.replaced(listed, listed._replace(parts=(each,))) for each in members]
            return [
                _as_single(each) if each.holds("SUPERLATIVE", "located") else each for each in alone
            ]
    return [phrase]


def _as_single(phrase: Phrase) -> Phrase:
    for noun in (w for heads in core_of(phrase).all("heads") for w in heads.all("NOUN", "THING")):
        phrase = phrase.replaced(
            noun, noun._replace(meaning=noun.meaning._replace(is_plural=False))
        )
    return phrase
