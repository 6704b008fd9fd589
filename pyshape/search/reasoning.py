"""`entails`, `equivalent` and `trivial`: questions about all scenes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, Literal

from pyshape import logic
from pyshape.domains.boxes.domain import BOXES
from pyshape.domains.shapes.margins import Margins
from pyshape.engine.semantics import Reading, Verdict
from pyshape.english import Caption
from pyshape.english.modifiers import without_each_modifier
from pyshape.errors import GaveUp, Impossible
from pyshape.evaluation.arguments import CaptionLike, Captions, listed, parsed, semantics_of
from pyshape.scene.domain import Scene
from pyshape.scene.vocabulary import Vocabulary
from pyshape.search.arguments import deadline_after, has_geometry
from pyshape.search.bounds import USUAL_BOUND, objects_needed, widening
from pyshape.search.exact.solver import SceneSolver
from pyshape.search.proof import Prover
from pyshape.search.query import Query, Requirement
from pyshape.search.shapes.counterexamples import (
    STRICT_READING,
    counterexamples,
    everyday_allows,
    has_no_world,
)
from pyshape.search.shapes.proof import WorldProver
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline

_NOT_TRUE = (Verdict.FALSE, Verdict.AMBIGUOUS)
_NOT_FALSE = (Verdict.TRUE, Verdict.AMBIGUOUS)
_ROUNDS_AT_A_SIZE = 6  # a hard proof about small worlds must not keep larger ones untried
_NEVER_TRUE = "it is never true"
Reply = Literal["yes", "no", "unknown"]


@dataclass(frozen=True)
class Answer:
    """The reply to a question about all worlds. As a condition, only "yes" holds.

    `world` is the counterexample, where one settles the question.
    """

    answer: Reply
    reason: str
    world: Any = None

    def __bool__(self) -> bool:
        return self.answer == "yes"


def entails(
    premises: Captions,
    conclusion: CaptionLike,
    *,
    max_objects: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
    reading: Reading = "strict",
) -> Answer:
    """Is the conclusion true in every world in which the premises are?

    Arguments that are not listed here are as in `generate`.

    Args:
        premises: a caption, or several.
        conclusion: the caption that should follow.
        max_objects: the most that a world has: 10, or as many as the captions' numbers call for.
        time_limit: seconds until the answer is "unknown"; 30 by default.
    """
    inquiry = _Inquiry(
        [*listed(premises), conclusion], max_objects, seed, vocabulary, margins, reading
    )
    *given, wanted = inquiry.captions
    case = [Requirement(premise, (Verdict.TRUE,)) for premise in given]
    deadline, what = deadline_after(time_limit), "the premises are true and the conclusion is not"
    reply = inquiry.rule_out([[*case, Requirement(wanted, _NOT_TRUE)]], what, deadline)
    if reply and given and inquiry.never(case, deadline):
        reason = f"the premises can never hold in a world of {inquiry.size}"
        return Answer("yes", f"{reason}, so they entail anything{inquiry.advice(case, deadline)}")
    return reply


def equivalent(
    first: CaptionLike,
    second: CaptionLike,
    *,
    max_objects: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
    reading: Reading = "strict",
) -> Answer:
    """Do the two captions have the same verdict in every world? The rest is as in `entails`."""
    inquiry = _Inquiry([first, second], max_objects, seed, vocabulary, margins, reading)
    cases, deadline = _disagreements(*inquiry.captions), deadline_after(time_limit)
    reply = inquiry.rule_out(cases, "their verdicts differ", deadline)
    case = [Requirement(inquiry.captions[0], (Verdict.TRUE,))]
    if reply and inquiry.never(case, deadline):
        advice = inquiry.advice(case, deadline)
        return Answer("yes", f"{reply.reason}, and none where either is true{advice}")
    return reply


def trivial(
    caption: CaptionLike,
    *,
    max_objects: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
    reading: Reading = "strict",
) -> Answer:
    """Is the caption always true, never true, or unchanged without one of its modifiers?

    The other arguments are as in `entails`.
    """
    inquiry = _Inquiry([caption], max_objects, seed, vocabulary, margins, reading)
    (whole,) = inquiry.captions
    suspicions = {
        "it is always true": [[Requirement(whole, _NOT_TRUE)]],
        _NEVER_TRUE: [[Requirement(whole, (Verdict.TRUE,))]],
    }
    for root in without_each_modifier(whole.root, whole.vocabulary):
        shorter = Caption(root, whole.vocabulary)
        suspicions[f'it means the same as "{shorter}"'] = list(_disagreements(whole, shorter))
    deadline, open_questions = deadline_after(time_limit), []
    for position, (suspicion, cases) in enumerate(suspicions.items()):
        share = deadline.share(min(2, len(suspicions) - position))
        reply = inquiry.rule_out(cases, "", share).answer
        if reply == "yes":
            advice = inquiry.advice(cases[0], deadline) if suspicion == _NEVER_TRUE else ""
            return Answer("yes", f"{suspicion}, in worlds of {inquiry.size}{advice}")
        if reply == "unknown":
            open_questions.append(suspicion)
    if open_questions:
        return Answer("unknown", f"gave up on whether {open_questions[0]}")
    return Answer("no", "it can be true, it can fail to be, and each modifier matters")


def _disagreements(first: Caption, second: Caption) -> Iterator[list[Requirement]]:
    for one, other in ((first, second), (second, first)):
        yield [Requirement(one, (Verdict.TRUE,)), Requirement(other, _NOT_TRUE)]
        yield [Requirement(one, (Verdict.FALSE,)), Requirement(other, _NOT_FALSE)]


def _variants(query: Query) -> Sequence[Query]:
    return query.each_background() if isinstance(query, WorldQuery) else [query]


def _prover(query: Query) -> Prover:
    return WorldProver(query) if isinstance(query, WorldQuery) else SceneSolver(query)


def _counterexamples(
    query: Query, seed: int, deadline: Deadline, blame: bool
) -> Iterator[Scene | None]:
    if isinstance(query, WorldQuery):
        return counterexamples(query, seed, deadline, blame)
    return SceneSolver(query).random(query.random(seed), deadline, blame, smallest=True)


class _Inquiry:
    def __init__(
        self,
        captions: list[CaptionLike],
        max_objects: int | None,
        seed: int,
        vocabulary: Vocabulary | None,
        margins: Margins | None,
        reading: Reading,
    ) -> None:
        semantics = semantics_of(vocabulary, margins, reading, captions)
        self.captions = [parsed(caption, semantics.vocabulary) for caption in captions]
        self.seed, self.may_widen = seed, max_objects is None
        self.proved = USUAL_BOUND if max_objects is None else max_objects  # by the last "yes"
        self.any_world = Query.of(semantics, objects=(0, self.proved))
        if has_geometry(semantics, margins=margins):
            query = replace(WorldQuery.of(semantics, objects=(0, self.proved)), legal_only=False)
            has_boxes = any(logic.speaks_of_boxes(c.root, query.vocabulary) for c in self.captions)
            self.any_world = query.with_boxes() if has_boxes else query

    @property
    def size(self) -> str:
        boxes = " and boxes" if self.any_world.semantics.domain.name == BOXES.name else ""
        return f"up to {self.proved} objects{boxes}"

    def rule_out(self, cases: Iterable[list[Requirement]], what: str, deadline: Deadline) -> Answer:
        """Yes if no case has a world. The cases take turns, so a hard one cannot hide the rest."""
        queries = [q for case in cases for q in _variants(self.any_world.requiring(case))]

        def search(index: int, query: Query) -> Iterator[Scene | None]:
            queries[index] = query  # with the bound that it has reached
            may_grow = self.may_widen and objects_needed(query) > query.most
            found = _counterexamples(query, self.seed, deadline, blame=may_grow)
            return islice(found, _ROUNDS_AT_A_SIZE) if may_grow else found

        searches = {
            index: widening(query, partial(search, index))
            if self.may_widen
            else search(index, query)
            for index, query in enumerate(queries)
        }
        doubt = ""
        while searches:
            for index, rounds in list(searches.items()):
                try:
                    with deadline.enforced():
                        found = next(rounds)
                except Impossible:
                    del searches[index]
                except GaveUp as limit:
                    del searches[index]
                    doubt = doubt or self._undecided(limit, queries[index])
                else:
                    if found:
                        return Answer("no", f"in this world {what}", found)
        if doubt:
            return Answer("unknown", doubt)
        self.proved = min(query.most for query in queries)
        return Answer("yes", f"there is no world of {self.size} where {what}")

    def _undecided(self, limit: GaveUp, query: Query) -> str:
        reason = f"{limit}, with neither a proof nor a counterexample"
        if not _prover(query).is_affordable:
            reason += f"; {query.most} objects are too many for a proof"
        if query.most > self.any_world.most:
            reason += "; to ask only of smaller worlds, set --max-objects"
        return reason

    def _as_proved(self, case: list[Requirement]) -> Query:
        return replace(self.any_world.requiring(case), most=self.proved)

    def never(self, case: list[Requirement], deadline: Deadline) -> bool:
        """Whether a short proof shows that the case has no world, and not for want of objects."""
        query = self._as_proved(case)
        if self.may_widen:
            query = replace(query, most=max(query.most, objects_needed(query)))
        return has_no_world(_prover(query), deadline)

    def advice(self, case: list[Requirement], deadline: Deadline) -> str:
        """For a case that has no world."""
        return f": {STRICT_READING}" if everyday_allows(self._as_proved(case), deadline) else ""
