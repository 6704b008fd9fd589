"""Questions that ask yes or no. Each is a clause, most often with its verb moved to the front."""

from typing import cast

from pyshape import logic
from pyshape.english.everyday.amounts import Unreadable
from pyshape.english.everyday.asked import Asked, yes_or_no
from pyshape.english.everyday.constructions.likenesses import alike_to_one, respects_in
from pyshape.english.everyday.constructions.value_questions import attribute_in
from pyshape.english.everyday.discourse import Discourse
from pyshape.english.everyday.grammar import CLAUSES, interrogative
from pyshape.english.everyday.holes import HOLE, kinds_in, predicated, sought, stated_by, with_hole
from pyshape.english.everyday.phrases import Phrase
from pyshape.english.everyday.places import any_of
from pyshape.english.everyday.references import objects_of, toward
from pyshape.english.everyday.rephrasing import being, phrase_of, word


@interrogative("""
    polar.-2: _inverted
    _inverted: fronted_be | DO "not"? (_clause | any_do) | inverted_clause | surely_inverted
        | "is it" ("true" | "the case" | "correct") "that" (_clause | _whole_sentence)
    fronted_be: BE "not"? (joined | any_of) _excepted_complement
    _excepted_complement: complement (COMMA? exception)? | COMMA? exception COMMA? complement
    complement: _before_complement* (nominal | quality | _modifier | bare_variety) _and_more*
        | _before_complement* (likened_to | all_alike) _and_more*
    likened_to.6: COMPARING objects -> relation
    all_alike.6: COLLECTIVE -> collective
    %declare COMPARING
    _before_complement: NOT | NEITHER | EITHER | FLOAT | MOSTLY | _adverb | LYING
    _and_more: _further | joint _adverb* _verbal
    any_do: any_of predicate -> predication
    any_of: any_phrase -> subjects
    any_phrase: any_part outer* -> phrase
    any_part: ANY ONE? "of" _core -> partitive

    starts_with_any.-20: any_noun_phrase -> subjects
    any_noun_phrase: any_noun outer* -> phrase
    any_noun: ANY adjectives? heads -> noun

    would: "would"
    _be: ("is" | "are" | "was" | "were") "not"?
    inverted_clause: _be "there" (NOT | LYING | _adverb)* _shown (COMMA? exception)? -> presence
        | starts_with_any filler* -> presence
        | (_be ("this" | "it") _wrapper | "has" frame "got" | would "there be") _shown -> presence
        | _be THE BACKDROP _scenery* NOT? _scene_word* VALUE -> background
        | _be THE region _of_frame? _adverb* ("empty" | "blank") -> emptiness
        | _be _number_of NOT? HEDGE* amount? MORE "than" _other_number _margin? -> tally
        | _be _number_of NOT? ABOUT? _equal ("as" | "to") _other_number -> equal_numbers
        | _be THE? ("number" | "numbers") "of" joined NOT? ABOUT? _equal -> equal_numbers
        | _be joined ABOUT? EQUAL "in number"? -> equal_numbers
        | _be _number_of NOT? amount -> number_is
        | _be (_one_value NOT? _most_common | _most_common NOT? A? _one_value) -> commonest
        | _be _shown_instead bare_complement -> compared_predication
        | _be MORE "of"? phrase bare_complement "than" BE? (quality | nominal) -> more_so
    surely_inverted.5: _be "there" _more_than_others -> commonest
        | _be "there" A _odd_or_even _count_of_kind parity_kind filler* -> parity
        | _be THE "total"? _count_of_kind parity_kind _is_odd_or_even -> parity
    _is_odd_or_even: _odd_or_even | A _odd_or_even "number"
    bare_complement: _before_complement* (nominal | quality | _modifier) -> predicate
""")
def polar(discourse: Discourse, phrase: Phrase) -> Asked:
    """A "not" that goes with the verb only hints at the answer.

    > Isn't the square red?
    yes
    > Does any circle touch the triangle?
    no
    > Is the number of circles greater than the number of squares?
    yes
    > Is the circle above the triangle the same color as the square?
    no
    """
    for asked in phrase.all("fronted_be"):
        words = {part.kind for each in asked.all("complement") for part in each.walk()}
        subjects = asked.all("subjects")[0]
        if words == {"complement", "filler", "ADVERB"} and subjects.holds("headless"):
            raise discourse.misparse(subjects)  # "is the other one red too?"
    for noun in (part for part in phrase.walk() if part.kind in ("noun", "headless", "partitive")):
        if noun.start == phrase.start + 1 and noun.parts[0].kind == "NOT":
            raise discourse.misparse(noun)  # "aren't both red?"
    claims, restore = [], discourse.checkpoint()
    for clause in _clauses(discourse, phrase):
        restore()
        claims.append(stated_by(discourse, clause))
        if discourse.unread:
            raise Unreadable
    return yes_or_no(logic.Connective("readings", tuple(claims)) if claims[1:] else claims[0])


@interrogative("""
    both_so.-5: fronted_be (COMMA? AND (fronted_be | second_subject))+
    second_subject: joined complement
""")
def both_so(discourse: Discourse, phrase: Phrase) -> Asked:
    """Several clauses, of which the later ones may leave out their verb.

    > Is the square red and the triangle green?
    yes
    """
    if phrase.holds("exception"):
        raise Unreadable
    clauses = (
        predicated(each.all("subjects")[0], each.first("BE"), *each.all("complement")[0].parts)
        for each in phrase.all("fronted_be", "second_subject")
    )
    return yes_or_no(stated_by(discourse, *map(_with_some, clauses)))


@interrogative("""
    anything_so: (BE "there" | DO VIEWER SHOW) ("anything" | "something") besides? so_described
    besides: "else"
    so_described: (quality | relative | _modifier) _further* -> predicate
""")
def anything_so(discourse: Discourse, phrase: Phrase) -> Asked:
    """These pronouns have their adjectives after them.

    > Is there anything else that has the same shape as the blue circle?
    yes
    """
    return yes_or_no(logic.Existential(*sought(discourse, phrase)))


@interrogative("""
    any_other_so.3: (BE | DO) ANY others_sought bare_complement | DO ANY others_sought predicate
    others_sought: other_noun -> phrase
    other_noun: OTHER adjectives? heads -> noun
""")
def any_other_so(discourse: Discourse, phrase: Phrase) -> Asked:
    """They are other than the thing that they are compared with.

    > Are any other shapes the same color as the square?
    no
    """
    return yes_or_no(logic.Existential(*sought(discourse, phrase)))


@interrogative("""
    tagged.-25: (_clause | _whole_sentence) (COMMA _tag)?
    _tag: "right" | "correct" | (BE | DO) "not"? ("it" | "they" | "there")
""")
def tagged(discourse: Discourse, phrase: Phrase) -> Asked:
    """A statement, put as a question.

    > There is a cross, isn't there?
    no
    """
    return yes_or_no(stated_by(discourse, phrase.all(*CLAUSES)[0]))


@interrogative("""
    of_each: CONDITION main_clause COMMA? "then"? (BE _them complement | DO _them predicate)
    _them: "it" | "they"
""")
def of_each(discourse: Discourse, phrase: Phrase) -> Asked:
    """After "if a thing is so", "it" is each such thing.

    > If a shape is round, is it blue?
    no
    """
    joint, named, *_, said = phrase.parts
    of_it = phrase_of("of_it", being(*said.parts) if said.kind == "complement" else said)
    conditional = phrase_of("conditional_of_each", joint, named, of_it)
    return yes_or_no(stated_by(discourse, conditional))


@interrogative("""
    is_value_of: BE quality THE attribute "of" joined
""")
def is_value_of(discourse: Discourse, phrase: Phrase) -> Asked:
    """The value comes first.

    > Is red the color of the square?
    yes
    """
    (subjects,), (value,) = phrase.all("subjects"), phrase.all("quality")
    return yes_or_no(stated_by(discourse, predicated(subjects, phrase.first("BE"), value)))


@interrogative("""
    same_value: BE _value_of_subject (_same | differs) _value_of_object
        | DO _value_of_subject ("match" | "equal" | differs) _value_of_object
    _value_of_subject: THE attribute "of" joined | joined "'s" attribute | POSSESSIVE attribute
    _value_of_object: ("that of" | THE attribute "of")? object | object "'s" attribute?
    _same: "the"? "same" attribute? "as" | "equal to" | "identical to"
    differs: "different" ("from" | "than" | "to") | "differ from"
""")
def same_value(discourse: Discourse, phrase: Phrase) -> Asked:
    """Two things' values of one attribute.

    > Is the color of the square the same as that of the triangle?
    no
    > Is the shape of the blue thing different from the shape of the yellow one?
    no
    """
    attributes = {attribute_in(discourse, each) for each in phrase.all("attribute")}
    frame = with_hole(discourse, phrase)
    with discourse.describing():
        things = objects_of(discourse, phrase, None)
    if len(attributes) > 1 or len(things) > 1:
        raise Unreadable
    same = toward(discourse, f"same_{attributes.pop()}", things[0])
    claim = frame.substituted({HOLE: logic.Not(same) if phrase.has("differs") else same})
    return yes_or_no(cast(logic.Sentence, claim))


@interrogative("""
    pair_alike.-3: BE "there" one_of_pair AND one_of_pair (THAT (BE | HAVE))? respects
        | BE "there" A? adjectival AND one_of_pair (THAT (BE | HAVE))? respects
    one_of_pair: indefinite -> phrase
""")
def pair_alike(discourse: Discourse, phrase: Phrase) -> Asked:
    """Whether one thing of each kind can be found, such that the two are alike.

    > Is there a square and a circle of the same color?
    no
    > Is there a blue and a yellow thing that have the same shape?
    yes
    """
    first, second = kinds_in(discourse, phrase.all("phrase"))
    alike = alike_to_one(respects_in(phrase.all("respects")[0]), second)
    return yes_or_no(logic.Existential(first, discourse.checked(alike)))


@interrogative("""
    values_alike: BE THE attribute "of" joined ("the same" | "alike" | "identical" | "equal")
        | BE two_of_a_kind COLLECTIVE
    two_of_a_kind.-4: the_adjectival AND rest_of_pair -> subjects
    the_adjectival: the_adjectives -> phrase
    the_adjectives: THE unplaced -> headless
    rest_of_pair: pair_noun -> phrase
    pair_noun: ORDINAL? adjectives one_head -> noun
""")
def values_alike(discourse: Discourse, phrase: Phrase) -> Asked:
    """Whether some things have the same value.

    > Is the color of the square and the triangle the same?
    no
    > Are the blue and yellow circle the same size?
    no
    """
    subjects = phrase.all("subjects")[0]
    if named := phrase.first("attribute"):
        alike = word("COLLECTIVE", named, f"same_{attribute_in(discourse, named)}")
    else:
        alike, (first, joint, second) = phrase.all("COLLECTIVE")[0], subjects.parts
        (article, adjectives), noun = first.parts[0].parts, second.parts[0]
        nouns = [(article, adjectives, noun.parts[-1]), (article, *noun.parts)]
        one, other = (phrase_of("phrase", phrase_of("noun", *each)) for each in nouns)
        subjects = phrase_of("subjects", one, joint, other)
    said = phrase_of("collective", alike)
    return yes_or_no(stated_by(discourse, predicated(subjects, None, said)))


@interrogative("""
    outnumbers_all.-8: BE "there" MORE phrase "than" phrase (AND phrase)+
""")
def outnumbers_all(discourse: Discourse, phrase: Phrase) -> Asked:
    """The kinds after "than" are counted together.

    > Are there more circles than red things and green things?
    no
    """
    first, *others = kinds_in(discourse, phrase.all("phrase"))
    rest = discourse.noun([any_of(others)])
    return yes_or_no(logic.Difference("more_than", 0, phrase.meanings("MORE")[0], first, rest))


def _clauses(discourse: Discourse, phrase: Phrase) -> list[Phrase]:
    """The clause in a statement's order; or two, where the subject may end in two places."""
    if not (fronted := phrase.first("fronted_be")):
        return [_with_some(phrase.all(*CLAUSES)[0])]
    (be, subjects), complement = fronted.parts[:2], fronted.all("complement")[0]
    splits = [(subjects, complement.parts)]
    modifier, last = _last_relation(complement.parts[-1])
    is_settled = subjects.holds("PRONOUN") or (last and _compares(discourse, complement.parts[-1]))
    if last and not is_settled and len(complement.parts) == len(subjects.parts) == 1:
        longer = phrase_of("phrase", *subjects.parts[0].parts, phrase_of("outer", modifier))
        late = (phrase_of("subjects", longer), (last,))
        splits = [late] if _compares(discourse, last) else [*splits, late]
    clauses = (predicated(subject, be, *said) for subject, said in splits)
    return [_with_some(phrase_of(c.kind, *c.parts, *fronted.all("exception"))) for c in clauses]


def _last_relation(phrase: Phrase) -> tuple[Phrase, Phrase | None]:
    """ "Left of the cup above the plate" as "left of the cup", and "above the plate"."""
    if phrase.kind not in ("relation", "objects", "object") or not phrase.parts:
        return phrase, None
    *before, last = phrase.parts
    shorter, found = _last_relation(last)
    if found:
        return phrase_of(phrase.kind, *before, shorter), found
    if phrase.kind == "object" and last.kind == "relation":
        return phrase_of(phrase.kind, *before), last
    return phrase, None


def _compares(discourse: Discourse, relation: Phrase) -> bool:
    """As "bigger than" and "the same size as" do, which seldom follow a noun with no "that is"."""
    words = discourse.quote(relation.all("RELATION")[0]).lower().split()
    return not {"than", "as", "different"}.isdisjoint(words)


def _with_some(clause: Phrase) -> Phrase:
    """In a question's subject, "any" never means all."""
    for subjects in clause.all("subjects") if clause.kind == "predication" else ():
        for any_ in subjects.all("phrase")[0].parts[0].all("ANY"):
            some = phrase_of("amount", word("QUANTIFIER", any_, "at_least 1"))
            is_counted = subjects.all("phrase")[0].parts[0].has("amount")  # "any two"
            return clause.replaced(any_, word("ADVERB", any_) if is_counted else some)
    return clause
