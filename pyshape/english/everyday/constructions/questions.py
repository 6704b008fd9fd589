"""A whole question: its premises, the words that only frame it, and the parts that all kinds share.

The modules whose names end in "_questions" fill the slot `_interrogative`.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.asked import Asked
from pyshape.english.everyday.clauses import read_sentence
from pyshape.english.everyday.discourse import Discourse, conjunction, latest
from pyshape.english.everyday.grammar import QUESTIONS, whole_question
from pyshape.english.everyday.holes import kinds_in
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.lexicon import exact_values
from pyshape.english.nouns import as_noun, attribute_of


@whole_question("""
    question: _lead* _setting? _courtesy* _interrogative _closing?
        | _lead* _interrogative COMMA? (removal | change)
    _setting: premise | removal | change | counted_from COMMA?
    _supposing: "if" | ("suppose" | "imagine" | "pretend") "that"?
    change: _supposing joined ("were" | "was") ("all" | "both" | "made" "of"? | LYING)? VALUE COMMA?
    premise.-5: "if" clauses COMMA? "then"? | sentence (COMMA | COLON) _lead* | run_in
    run_in.-20: presence -> sentence
    removal: (_supposing | "when" | "after" | "once") _removed COMMA? "then"?
        | (REMOVE | "ignore") joined filler* COMMA AND? "then"?
    _removed: VIEWER? ("were to" | "was to")? REMOVE joined filler* | joined _vanished filler*
    _vanished: BE REMOVED | "vanished" | "disappeared" | "went away" | "rolled away"
    %declare REMOVE REMOVED
    _courtesy: ("please" | ("can" | "could") "you" "please"? "tell me" | "tell me") COMMA?
        | ("in" | "looking at") frame COMMA? | "question" COLON
    _closing: COMMA? ("please" | "yes or no" | "true or false" | "or not") | COLON

    _which: "what" | "which"
    _is: BE | "'s"
    _seen: DO VIEWER _adverb* SHOW filler* | DO frame (SHOW | HAVE) filler*
        | ("there" BE | BE ("used" | "represented")?) filler* | left_over filler*
    left_over: ("would" | "will") ("there be" _left? | "be"? _left) | BE _left
    _left: "left" "over"? | "remain" | "remaining"
    out_of: ("of" | "out of" | "among") phrase COMMA?
    gapped: DO joined NOT? _adverb* bare_verb | _is joined (NOT | LYING)* bare_relation
    gap_last: joined BE bare_relation -> gapped  // "the cube is behind what?"
    bare_verb: DEGREE? VERB -> active
    bare_relation: _degree* RELATION -> relation
""")
def question(discourse: Discourse, phrase: Phrase) -> Asked | None:
    """What is stated on the way is a premise, without which there is no answer.

    > Please tell me, how many circles can you see?
    2
    > If there is a red shape, what shape is it?
    square
    > If there is a cross, how many circles are there?
    None
    > If the circles were removed, how many shapes would be left?
    2
    > Take away the circles. How many shapes are left?
    2
    > Going from left to right, what shape is the first object?
    square
    > If the circles were red, how many red shapes would there be?
    3
    """
    for premise in phrase.all("premise"):
        words = discourse.quote(premise).lower().split()
        if words[0] == "if" and "would" in discourse.quote(phrase).lower().split():
            raise Unreadable  # it is about another scene than this one
        read_sentence(discourse, premise.all("clauses", "sentence")[0], True, continues_list=False)
        if premise.has("sentence"):
            discourse.take_as_known()
    discourse.order = phrase.first("counted_from")
    if not (interrogative := phrase.first(*QUESTIONS)):
        return None
    try:
        asked = QUESTIONS[interrogative.kind](discourse, _as_defined(discourse, interrogative))
    except Unreadable:
        discourse.misparsed = discourse.misparsed or [interrogative]  # another kind may fit
        return None
    for removal in phrase.all("removal"):
        asked = _without(discourse, asked, removal)
    for change in phrase.all("change"):
        asked = _changed(discourse, asked, change)
    if interrogative.holds("would") and not phrase.has("removal", "change"):
        raise Unreadable
    premises = [each.sentence for each in latest(discourse.stated) if not each.is_implied]
    premises += [asked.premise] if asked.premise else []
    return replace(asked, premise=conjunction(premises)) if premises else asked


def _without(discourse: Discourse, asked: Asked, removal: Phrase) -> Asked:
    """The question about the things that are left: each of its nouns leaves the others out."""
    gone = any_of(kinds_in(discourse, removal.all("subjects")[0].all("phrase")))

    def left(node: Any) -> Any:
        node = node.mapped(left)
        is_noun = isinstance(node, logic.AllOf) and as_noun(node, discourse.vocabulary)
        return logic.AllOf((*node.parts, logic.Not(gone))) if is_noun else node

    return _rewritten(asked, left)


def _changed(discourse: Discourse, asked: Asked, change: Phrase) -> Asked:
    """The question as if some things had another value. Only values can be worked out so."""
    vocabulary, (value,) = discourse.vocabulary, change.meanings("VALUE")
    things = any_of(kinds_in(discourse, change.all("subjects")[0].all("phrase")))
    attribute = attribute_of(value, vocabulary)
    values = exact_values(attribute, vocabulary).values() if attribute else ()

    def changed(node: Any) -> Any:
        if node == value:
            return logic.Union((node, things))
        if node in values:
            return logic.AllOf((node, logic.Not(things)))
        is_class = isinstance(node, logic.Attribute) and node.name not in plain
        if node.measures or is_class or isinstance(node, logic.Unique):
            raise Unreadable
        return node.mapped(changed)

    plain = {name for names in vocabulary.values.values() for name in names}
    if value not in values:
        raise Unreadable
    return _rewritten(asked, changed)


def _rewritten(asked: Asked, rewrite: Callable[[Any], Any]) -> Asked:
    options = {answer: rewrite(each) for answer, each in asked.options.items()}
    return replace(asked, claim=rewrite(asked.claim), options=options)


def _as_defined(discourse: Discourse, phrase: Phrase) -> Phrase:
    """A phrase of the vocabulary keeps its sense, as in a statement of the controlled language.

    Everyday text takes "just above" and "on the left side" more loosely.
    """
    vocabulary, parts = discourse.vocabulary, phrase.parts
    if phrase.kind == "place":
        if name := _named(discourse.quote(phrase), vocabulary.properties):
            return Phrase("PLACE", phrase.start, phrase.end, (), logic.Property(name))
    elif phrase.kind == "relation" and [part.kind for part in parts[:2]] == ["DEGREE", "RELATION"]:
        words = Phrase("RELATION", parts[0].start, parts[1].end)
        if name := _named(discourse.quote(words), vocabulary.relations):
            parts = (words._replace(meaning=name), *parts[2:])
    return phrase._replace(parts=tuple(_as_defined(discourse, part) for part in parts))


def _named(words: str, entries: Mapping[str, Any]) -> str | None:
    return next((name for name, each in entries.items() if words.lower() in each.phrases), None)
