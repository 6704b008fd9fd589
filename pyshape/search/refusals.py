"""Says which parts of a text clash, in the words in which they were written."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pyshape import logic
from pyshape.engine.semantics import Verdict
from pyshape.english import Caption
from pyshape.english.parser import controlled_tree
from pyshape.errors import GaveUp, Impossible
from pyshape.scene.vocabulary import Vocabulary
from pyshape.search.bounds import USUAL_BOUND, objects_needed
from pyshape.search.query import Requirement
from pyshape.search.shapes.counterexamples import has_no_world
from pyshape.search.shapes.proof import WorldProver
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline


@dataclass(frozen=True)
class _Quoted(Requirement):
    words: str

    def __str__(self) -> str:
        return f'"{self.words}"' + (
            "" if Verdict.TRUE in self.verdicts else f" is {self.verdicts[0]}"
        )


def clash_in(query: WorldQuery, texts: Sequence[object], deadline: Deadline) -> Impossible | None:
    """If a short proof rules the query out. The texts are its first requirements, as given."""
    parts = [p for each in zip(query.requirements, texts, strict=False) for p in _parts(*each)]
    most = max(USUAL_BOUND, objects_needed(query))
    apart = (*parts, *query.requirements[len(texts) :])
    prover = WorldProver(replace(query, requirements=apart, fewest=0, most=most))
    with suppress(GaveUp), deadline.enforced():
        if has_no_world(prover, deadline):
            bound = prover.restrictions()["objects"]
            causes = [cause for cause in prover.needed(deadline, keeping=bound) if cause != bound]
            clashing = [each for each in parts if str(each) in causes]
            if len(causes) == 1 and (lack := _lacking_word(clashing, query.vocabulary)):
                return Impossible(lack, causes)
            what = "these parts clash" if causes[1:] else "this cannot be so"
            return Impossible(f"{what} in any picture of up to {most} objects:", causes)
    return None


def _lacking_word(requirements: Sequence[Requirement], vocabulary: Vocabulary) -> str | None:
    """Says so if they use a word that no object can have, such as "arrow"."""
    for node in (node for each in requirements for node in each.caption.root.walk()):
        word = vocabulary.words.get(node.name) if isinstance(node, logic.Attribute) else None
        if word and word.attribute and not word.options:
            kind, known = word.attribute, ", ".join(vocabulary.values[word.attribute])
            return f"there is no {kind} {word.phrases[0]!r} (the {kind}s are {known}):"
    return None


def _parts(requirement: Requirement, text: object) -> Iterator[Requirement]:
    """Each clause of a text that must be true, with all that it states."""
    from pyshape.english.everyday.discourse import conjunction  # slow to load
    from pyshape.english.everyday.reader import read_text

    vocabulary, verdicts = requirement.caption.vocabulary, requirement.verdicts
    clauses: dict[str, list[logic.Sentence]] = {}
    if isinstance(text, str) and verdicts == (Verdict.TRUE,):
        for sentence in read_text(text, vocabulary):
            for each in sentence.statements:
                if not each.is_implied:
                    clauses.setdefault(each.span.of(text).rstrip("."), []).append(each.sentence)
    if len(clauses) < 2:
        yield _Quoted(requirement.caption, verdicts, str(text))
        return
    for words, stated in clauses.items():
        yield _Quoted(Caption(conjunction(stated), vocabulary), verdicts, words)


def as_written(
    proof: Impossible, query: WorldQuery, texts: Sequence[object], deadline: Deadline
) -> Impossible:
    """The proof, with the user's words in the place of what everyday text was translated into."""
    quoted = {
        str(each): f'"{text}" is {each.verdicts[0]}'
        for each, text in zip(query.requirements, texts, strict=False)
        if str(each) in proof.conflict and _is_everyday(text, query.vocabulary)
    }
    if not quoted:
        return proof
    is_of_texts = set(proof.conflict) <= set(map(str, query.requirements))
    if is_of_texts and not query.given_count and (clash := clash_in(query, texts, deadline)):
        return clash
    heading = str(proof).partition("\n")[0]
    return Impossible(heading, [quoted.get(cause, cause) for cause in proof.conflict])


def _is_everyday(text: object, vocabulary: Vocabulary) -> bool:
    return isinstance(text, str) and controlled_tree(text, vocabulary) is None
