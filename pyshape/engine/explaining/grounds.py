"""What a true or false verdict rests on, in words. They are picked from the trace."""

from collections.abc import Iterable, Sequence

from pyshape import logic
from pyshape.engine.explaining.labels import (
    goes_by_labels,
    is_label,
    is_word_of,
    label_fitting,
    label_noun,
)
from pyshape.engine.explaining.naming import joined
from pyshape.engine.explaining.narrator import Ground
from pyshape.engine.explaining.tallies import (
    MOST_NAMED,
    any_of,
    compared,
    is_about_all,
    quantified,
    size_beside,
    too_few,
    variety,
)
from pyshape.engine.explaining.trace import Instance
from pyshape.engine.explaining.wording import (
    amount,
    census,
    members,
    noun,
    related,
    said,
    words,
)
from pyshape.engine.semantics import Verdict
from pyshape.english.amounts import number_word
from pyshape.english.nouns import DEFINITE
from pyshape.english.printer import with_article

_MOST_JOINED = 3


def of_sentence(sentence: Instance) -> Ground:
    if ground := sentence.trace.narrator.of_sentence(sentence):
        return ground
    match node := sentence.node:
        case logic.Compound():
            return _of_compound(sentence)
        case logic.Existential():
            return _of_existential(sentence, *sentence.children())
        case logic.Count() | logic.Ratio() | logic.Each():
            return _of_quantifier(sentence, node)
        case logic.Difference() | logic.Multiple():
            return about(sentence, compared(sentence))
        case logic.Parity(_, subject):
            return about(sentence, census(sentence.below(subject)))
        case logic.Variety():
            return about(sentence, variety(sentence, node))
    return Ground(f"it is {sentence.verdict} that {words(sentence)}", False)


def about(instance: Instance, text: str) -> Ground:
    return Ground(text, goes_by_labels(instance))


def _best(grounds: Iterable[Ground]) -> Ground:
    return max(grounds, key=lambda ground: ground.is_lasting)


def _all(grounds: Iterable[Ground]) -> Ground:
    found = sorted(dict.fromkeys(grounds), key=lambda ground: not ground.is_lasting)
    texts = [ground.text for ground in found[:_MOST_JOINED]]
    texts += ["so on"] if found[_MOST_JOINED:] else []
    return Ground(", and ".join(texts), all(ground.is_lasting for ground in found))


# ---- Sentences ----


def _of_compound(sentence: Instance) -> Ground:
    node, clauses, verdict = sentence.node, list(sentence.children()), sentence.verdict
    true = [clause for clause in clauses if clause.verdict is Verdict.TRUE]
    false = [clause for clause in clauses if clause.verdict is Verdict.FALSE]
    match node, verdict:
        case logic.Connective("and"), Verdict.FALSE:
            return _best(map(of_sentence, false))
        case logic.Connective("or"), Verdict.TRUE:
            return _best(map(of_sentence, true))
        case logic.Connective("iff"), Verdict.FALSE:
            return _all(map(of_sentence, (true[0], false[0])))
        case logic.Conditional(), Verdict.TRUE:
            if clauses[0].verdict is not Verdict.FALSE:
                return of_sentence(clauses[1])
            text, is_lasting = of_sentence(clauses[0])
            return Ground(f"the condition does not hold, as {text}", is_lasting)
    return _all(map(of_sentence, clauses))


def _of_existential(sentence: Instance, subject: Instance, verb: Instance) -> Ground:
    if not subject.maybe:
        return _absence(subject)
    if sentence.verdict is Verdict.TRUE:
        return _example(subject, verb, sentence.objects("witness")[0])
    has_clauses = isinstance(subject.node, logic.AllOf) and not is_label(subject)
    if has_clauses and is_label(verb) and not {*label_fitting(subject)} & {*verb.maybe}:
        return Ground(said(f"no {label_noun(subject)}", verb), True)
    if len(subject.maybe) == 1:
        return _example(subject, verb, subject.maybe[0])
    if len(subject.maybe) == 2 and not goes_by_labels(verb):
        return _of_each(verb, subject.maybe)
    example = of_object(verb, subject.maybe[0])
    if is_missing(verb):
        return example
    if isinstance(subject.node, DEFINITE):
        names = sentence.trace.names.listed(subject.maybe, "or")
        return about(sentence, f'"{words(subject)}" may be {names}, but {said("none", verb)}')
    none = said(f"no {noun(subject)}", verb)
    if _is_long_winded(verb, subject.maybe[0]):
        none = f"no {noun(subject)} fits"
    if is_label(verb):
        return about(sentence, f"{census(subject)}, and {said('none', verb)}")
    return Ground(f"{none}: for example, {example.text}", goes_by_labels(sentence))


def _of_quantifier(sentence: Instance, node: logic.Quantifier) -> Ground:
    subject, verb = sentence.children()
    found, against = sentence.objects("witness"), sentence.objects("against")
    total = getattr(node, "total", None)
    if not subject.maybe:
        return _absence(subject)
    if total is not None and not len(subject.sure) <= total <= len(subject.maybe):
        return about(subject, f"{size_beside(subject, total)}, not {number_word(total)}")
    if node.verb == logic.ANYTHING:
        return about(subject, too_few(subject))
    if isinstance(node, logic.Count) and node.number > len(subject.maybe):
        return about(subject, too_few(subject))
    if len(subject.maybe) == 1 and (found or against):
        ground = _example(subject, verb, subject.maybe[0])
        rest = after(sentence.trace.names[subject.maybe[0]], ground)
        if rest and is_label(subject) and not is_about_all(node):
            return ground._replace(text=f"{census(subject)}, and it {rest}")
        return ground
    if against and is_about_all(node):
        return _example(subject, verb, against[0])
    if found and isinstance(node, logic.Count) and node.number == 0:
        return _example(subject, verb, found[0])
    if is_missing(verb):
        return of_object(verb, subject.maybe[0])
    undecided = [i for i in subject.maybe if i in verb.maybe and i not in found]
    size = len(subject.sure)
    whole = f"the {noun(subject, True)}" if subject.open else f"the {amount(subject, size)}"
    if len(found) == size > 1 and not subject.open:
        share = f"both {noun(subject, True)}" if size == 2 else f"all {amount(subject, size)}"
    elif not found and size == 2 and not subject.open:
        share = f"neither {noun(subject)}"
    else:
        share = f"{number_word(len(found)) if found else 'none'} of {whole}"
    doubt = ""
    if undecided:
        doubt = f", though {sentence.trace.names.listed(undecided)} may count{' too' * bool(found)}"
    if isinstance(node.verb, logic.SuchThat):
        told = found or against
        example = f": for example, {of_object(verb, told[0]).text}" if told else ""
        return about(sentence, f"it holds for {share}{doubt}{example}")
    return about(
        sentence, said(share + members(subject, found), verb, plural=len(found) > 1) + doubt
    )


def _example(subject: Instance, verb: Instance, index: int) -> Ground:
    """One object of the subject, and how it fares with the verb."""
    names, agrees = subject.trace.names, index in verb.agreeing
    name, kind = names[index], subject
    if isinstance(subject.node, (logic.Unique, logic.Plural)):
        kind = next(subject.children())
    is_plain = is_label(kind) or isinstance(kind.node, logic.Name)
    if verb.node == logic.ANYTHING:
        return about(kind, census(kind)) if is_label(kind) else of_object(kind, index)
    ground = of_object(verb, index)
    if agrees and is_word_of(verb, index):
        if not is_plain and index in kind.sure:
            return of_object(kind, index)
        if is_label(kind) and len(kind.maybe) == 1:
            return Ground(said(f"the only {noun(kind)}", verb), True)
        return Ground(f"there is {with_article(names.kinds[index])}", True)
    rest = after(name, ground)
    if is_plain or index not in kind.sure or not rest:
        return ground
    if isinstance(kind.node, DEFINITE):
        is_same = words(kind) == name and index in names.containers
        return ground if is_same else about(kind, f"{words(kind)} is {name}, which {rest}")
    first = of_object(kind, index)
    is_lasting = ground.is_lasting and (first.is_lasting or not agrees)
    if not after(name, first):
        return _all([first, ground])
    return Ground(f"{first.text} {'and' if agrees else 'but'} {rest}", is_lasting)


def after(name: str, ground: Ground) -> str:
    """What the ground says of an object, if that is its subject."""
    return ground.text.removeprefix(f"{name} ") if ground.text.startswith(f"{name} ") else ""


def _of_each(predicate: Instance, objects: Sequence[int]) -> Ground:
    """Of one or two objects that disagree."""
    names = [predicate.trace.names[index] for index in objects]
    grounds = [of_object(predicate, index) for index in objects]
    first, *others = map(after, names, grounds)
    if others == [first] and first.startswith("is not "):
        text = f"neither {joined(names, 'nor')} is {first.removeprefix('is not ')}"
        return grounds[0]._replace(text=text)
    return _all(grounds)


def _absence(predicate: Instance) -> Ground:
    """Why every object disagrees."""
    node = predicate.node
    if isinstance(node, DEFINITE):
        scope = next(predicate.children())
        if not scope.maybe:
            return _absence(scope)
        return about(predicate, f"{census(scope)}, and none is {words(predicate)}")
    if not isinstance(node, logic.AllOf) or is_label(predicate):
        return about(predicate, census(predicate))
    candidates = label_fitting(predicate)
    if not candidates:
        return Ground(f"there is no {label_noun(predicate)}", True)
    example = of_object(predicate, candidates[0])
    if len(candidates) <= 2 or any(map(is_missing, predicate.children())):
        return _of_each(predicate, candidates[:2])
    if _is_long_winded(predicate, candidates[0]):
        return Ground(f"no {label_noun(predicate)} fits: for example, {example.text}", False)
    if not any(part.node.children() for part in predicate.children()):
        return about(predicate, census(predicate))
    return about(predicate, f"{census(predicate)}: for example, {example.text}")


def _is_long_winded(predicate: Instance, index: int) -> bool:
    """Whether what is said of a container needs a name or brackets, and would bury the reason."""
    has_name = any(isinstance(node, logic.SuchThat) for node in predicate.node.walk())
    return index in predicate.trace.names.containers and (has_name or "(" in words(predicate))


def is_missing(predicate: Instance) -> bool:
    """Whether it is a relation to something that is not there."""
    is_relation = isinstance(
        predicate.node, (logic.Relation, logic.DoubleRelation, logic.Proximity)
    )
    return is_relation and not all(child.maybe for child in predicate.children())


# ---- Predicates ----


def of_object(predicate: Instance, index: int) -> Ground:
    """Why an object agrees or disagrees."""
    if ground := predicate.trace.narrator.of_object(predicate, index):
        return ground
    node, name, agrees = predicate.node, predicate.trace.names[index], index in predicate.agreeing
    match node:
        case logic.Not():
            return of_object(next(predicate.children()), index)
        case logic.SuchThat():
            return of_sentence(predicate.body(index))
        case logic.AllOf() | logic.Union() if not is_label(predicate):
            return _all(of_parts(predicate, index))
        case logic.Relation() | logic.Proximity() | logic.DoubleRelation():
            return _of_relation(predicate, index, agrees)
        case logic.QuantifiedRelation():
            return about(predicate, quantified(predicate, node, index))
        case logic.Name() if agrees:
            return Ground(f"{node.name} is {name}", True)
        case logic.Selector() | logic.Ordinal() | logic.Middle() if len(predicate.sure) == 1:
            picked = predicate.trace.names[predicate.sure[0]]
            text = f"{words(predicate)} is {picked}"
            return about(predicate, text if agrees else f"{text}, not {name}")
        case logic.Unique() if predicate.sure and not agrees:
            if index in next(predicate.children()).maybe:  # but another fits better
                picked = predicate.trace.names[predicate.sure[0]]
                return about(predicate, f"{words(predicate)} is {picked}, not {name}")
    return about(predicate, said(name, predicate, agrees))


def of_parts(predicate: Instance, index: int) -> list[Ground]:
    """Why an object agrees or disagrees with a conjunction or a union."""
    agrees = index in predicate.agreeing
    parts = [
        part
        for part in predicate.children()
        if (index in part.agreeing if agrees else index not in part.maybe)
    ]
    if agrees == isinstance(predicate.node, logic.Union):  # then one part decides
        return [_best(of_object(part, index) for part in parts)]
    # The object's name already gives its attributes.
    return [of_object(part, index) for part in parts if not (agrees and is_label(part))]


def _of_relation(relation: Instance, index: int, agrees: bool) -> Ground:
    names, references = relation.trace.names, list(relation.children())
    if agrees:
        if row := next((row for row in relation.rows("relies") if row[0] == index), None):
            told = related(relation, *(names[other] for other in row[1:]))
        elif all(len(reference.maybe) == 1 for reference in references):
            told = related(relation, *(names[reference.maybe[0]] for reference in references))
        else:
            told = relation
        return about(relation, said(names[index], told))
    texts = []
    for reference in references:
        others = [other for other in reference.maybe if other != index]
        if not reference.maybe:
            return _absence(reference)
        if not others and not isinstance(reference.node, DEFINITE):
            return about(reference, f"there is no {noun(reference)} besides {names[index]}")
        if not others:
            return about(reference, f"both sides speak of the same thing, {names[index]}")
        within_reach = relation.trace.narrator.within_reach(relation, index, others)
        if isinstance(within_reach, Ground):
            return within_reach
        if not isinstance(reference.node, DEFINITE) and len(within_reach) <= MOST_NAMED:
            others = within_reach
        texts.append(any_of(reference, others, 1 if references[1:] else MOST_NAMED))
    is_of_two = len(texts) == 2 and texts[0] == texts[1]  # as in "between two squares"
    told = relation if is_of_two else related(relation, *texts)
    return about(relation, said(names[index], told, holds=False))
