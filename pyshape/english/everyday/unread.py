"""What a sentence still asserts, whatever its unread words mean."""

from msgspec.structs import replace

from pyshape import logic
from pyshape.english.everyday.chart import RUNS
from pyshape.english.everyday.discourse import Discourse, Stated, latest
from pyshape.english.everyday.parsing import Parsed
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.lexicon import tables
from pyshape.english.nouns import conjuncts, with_clauses
from pyshape.english.parser import require_small
from pyshape.errors import CaptionError
from pyshape.logic import Sentence

_SUBJECTS = {"A", "THE", "PRONOUN", "NUMBER", "QUANTIFIER", "FILLER", "NOUN", "VALUE", "POSSESSIVE"}
_VERBS = {"BE", "DO", "REVERSING"}
_OF_AMOUNTS = {"NUMBER", "QUANTIFIER", "NOUN", "EXCEPT", "NOT", "CONDITION", "REVERSING"}
_SOME_AT_LEAST = ("exactly", "at_least", "more_than")


def asserted(discourse: Discourse, parsed: Parsed) -> tuple[list[Stated], list[Phrase]]:
    """The statements that stand, and the phrases of those that do not."""
    runs = [each for each in discourse.unread if each.holds(*RUNS)]
    left_out = discourse.left_out(each.sentence for each in discourse.stated)
    afterthoughts = [
        each
        for each in discourse.unread
        if (each in runs or each.kind == "companion" or (each in left_out and each.parts))
        and (each.kind != "unknown" or _is_alone(each, parsed))
    ]
    # An exception may undo anything but that things are there, wherever it stands.
    has_exception = any("EXCEPT" in _classes_in(each, parsed) for each in discourse.unread)
    # What is said of boxes may reach to the end of the sentence.
    has_exception |= bool(runs and parsed.parse and parsed.parse.holds("BOX", "TOWER"))
    standing, dropped = list[Stated](), list[Phrase]()
    for stated in latest(discourse.stated):
        sentence: Sentence | None = stated.sentence
        later = [each for each in afterthoughts if each.start > stated.phrase.start]
        for each in later:
            sentence = sentence and _beside(sentence, stated.phrase, each, parsed, discourse)
        if has_exception and not is_positive(stated.sentence):
            sentence = None
        if sentence and _is_small(sentence):
            standing.append(stated._replace(sentence=sentence))
        else:
            dropped.append(stated.phrase)
    return standing, dropped


def _is_alone(word: Phrase, parsed: Parsed) -> bool:
    """Whether an unknown word stands after a pause, and so is no adjective of what came before."""
    return bool(word.start) and "COMMA" in parsed.lattice[word.start - 1]


def _classes_in(phrase: Phrase, parsed: Parsed) -> set[str]:
    return {kind for kinds in parsed.lattice[phrase.start : phrase.end] for kind in kinds}


def _beside(
    sentence: Sentence, phrase: Phrase, later: Phrase, parsed: Parsed, discourse: Discourse
) -> Sentence | None:
    """What is left of a statement, given some unread words after its own."""
    pieces = [each for each in parsed.parse.parts if each.kind != "pause"] if parsed.parse else []
    between = [p for p in pieces if p.parts and p.end > phrase.start and p.start < later.start]
    classes, unread = _classes_in(later, parsed), logic.Unread(discourse.quote(later))
    opens_with_subject = bool(_classes_in(later._replace(end=later.start + 1), parsed) & _SUBJECTS)
    if all(piece.kind == "fragment" for piece in between) and classes & _VERBS:
        # "A cross and a circle were left out" has been cut off from its verb.
        is_cut_off = parsed.words[later.start - 1].text in ("and", ":") or not opens_with_subject
        return None if is_cut_off and not later.holds("predicate") else sentence
    if opens_with_subject and "BE" in classes:  # a clause of its own
        return sentence
    if discourse.vocabulary.is_open and _is_tag(later, parsed, discourse):
        return sentence
    match sentence:
        case logic.Count() if unread in conjuncts(sentence.subject):
            return sentence
        case logic.Count(number=0) | logic.Ratio(numerator=1, denominator=1) | logic.Each():
            # They may exempt any thing: "all are red, bar the odd one".
            return replace(sentence, subject=with_clauses(sentence.subject, (unread,)))
    is_aside = len(between) == 1 and between[0].end <= later.start
    is_aside &= classes.isdisjoint(("BE", "NUMBER", "VALUE")) or "REVERSING" in classes
    if not is_aside or isinstance(sentence, (logic.Existential, logic.Background)):
        return sentence
    # They may blur a number: "five circles, give or take".
    if isinstance(sentence, logic.Count) and sentence.comparator in _SOME_AT_LEAST:
        return logic.Existential(sentence.subject, sentence.verb)
    return None


def _is_tag(phrase: Phrase, parsed: Parsed, discourse: Discourse) -> bool:
    """Such as "oil painting" after a prompt. It has no word that could bear on an amount."""
    blurring = tables("everyday", discourse.vocabulary).get("blurring", {}).get("", ())
    words = {word.text for word in parsed.words[phrase.start : phrase.end]}
    has_amount = not _classes_in(phrase, parsed).isdisjoint(_OF_AMOUNTS)
    return _is_alone(phrase, parsed) and not has_amount and words.isdisjoint(blurring)


def is_positive(sentence: logic.Sentence) -> bool:
    """Whether it only says that there are such things, which no exception can undo."""
    is_least = isinstance(sentence, logic.Count) and sentence.comparator == "at_least"
    return is_least or isinstance(sentence, (logic.Existential, logic.Background))


def _is_small(sentence: logic.Sentence) -> bool:
    try:
        require_small(sentence)
    except CaptionError:
        return False
    return True
