"""Makes groups that have one question, with each of its answers in another world."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from pyshape import logic
from pyshape.asking.question import Question
from pyshape.asking.reading import read_question
from pyshape.datasets.making.groups import Example, Group, GroupMaker, Offer, Proposal
from pyshape.datasets.making.labels import Labeller
from pyshape.datasets.making.noun_phrases import FEATURES
from pyshape.datasets.making.question_forms import (
    ROWS_PER_GROUP,
    Form,
    QuestionCaptioner,
    question_text,
)
from pyshape.datasets.making.question_worlds import NoRoom, QuestionSampler
from pyshape.datasets.making.shortcuts import answer_shortcuts, chances
from pyshape.datasets.making.world_sampler import can_bar_shortcuts
from pyshape.datasets.recipe import Recipe
from pyshape.domains.shapes.arrays import SQUARE
from pyshape.domains.shapes.batch import Batch, Bools
from pyshape.domains.shapes.layout.sampling import draw_labelled, resize
from pyshape.english import Caption
from pyshape.errors import CaptionError, InputError
from pyshape.search.shapes.candidates import Drafts

_ATTEMPTS_PER_QUESTION = 5
_ATTEMPTS_PER_FORM = 25  # a form outlasts its questions, so that hard answers are no rarer
_LAYOUTS = 32
_FOR_FOILS = (0.25, 0.087, 0.176, 0.124, 0.087)  # widths: two to compare, and others beyond both
_MOST_KEPT = 14  # worlds for one answer
_DRAFTS, _LABEL_DRAFTS = 512, 12  # if the answer rests on geometry, and if not


class Asked(NamedTuple):
    """What a row has besides its world."""

    question: str
    answer: str
    answer_type: str
    choices: tuple[str, ...]


class _Found(NamedTuple):
    example: Example
    luck: tuple[float, ...]  # each shortcut's chance of being right in it


@dataclass
class _Search:
    """One question, and the worlds that have been found for its answers."""

    text: str
    question: Question
    sampler: QuestionSampler
    answers: dict[logic.Node, str]  # by what must be true of their worlds
    shortcuts: list[list[logic.Node]]  # [way, answer]
    found: dict[logic.Node, list[_Found]] = field(default_factory=dict)

    @property
    def per_answer(self) -> int:
        return ROWS_PER_GROUP // len(self.answers)

    def fair_choice(self, rng: Generator) -> list[list[Example]] | None:
        """Worlds for each answer, such that each shortcut is right just as often as chance is."""
        options = [list(combinations(some, self.per_answer)) for some in self.found.values()]
        if not all(options):
            return None
        ways = len(self.shortcuts)
        excess = np.full(ways, -float(self.per_answer))
        for some in options:
            lucks = [[each.luck for each in option] for option in some]
            excess = excess[..., None, :] + np.array(lucks).sum(axis=1)
        if not len(fair := np.argwhere((abs(excess) < 0.17).all(axis=-1))):
            return None
        picks = zip(options, fair[rng.integers(len(fair))], strict=True)
        return [[each.example for each in some[at]] for some, at in picks]


class QuestionMaker(GroupMaker):
    attempts_against_shortcuts = 55
    wish = "question with {construct!r} for {split} that plainly has each of its answers"

    def __init__(self, recipe: Recipe, rng: Generator, series: int) -> None:
        super().__init__(recipe, rng, series)
        self._askers = {n: QuestionCaptioner(s, self.random) for n, s in self.splits.items()}
        self._forms: dict[Group, Form | None] = {}
        self._searches: dict[Group, _Search] = {}
        self._settled_layouts: dict[Hashable, Batch] = {}

    def start(self, split: str, construct: str | None) -> Group:
        if construct and construct not in (known := self._askers[split].constructs()):
            raise InputError(
                f"constructs: the task vqa has no question with {construct!r}; "
                f"choose from {', '.join(known)}"
            )
        return super().start(split, construct)

    def next_caption(self, group: Group) -> Caption | None:
        if group in self._searches and group.attempts % _ATTEMPTS_PER_QUESTION:
            return self._searches[group].sampler.caption
        self._searches.pop(group, None)
        asker, form = self._askers[group.split.name], self._forms.get(group)
        if form is None or group.attempts % _ATTEMPTS_PER_FORM == 0:
            form = self._forms[group] = asker.form(group.construct)
        if form and (caption := asker.asking(group.construct, form.answer_type)):
            with suppress(NoRoom, CaptionError):
                sampler = QuestionSampler(caption, form, group.split, self.rng)
                text = question_text(caption, form.answer_type)
                # An answer is judged by the text as a reader finds it.
                question = read_question(text, caption.vocabulary)
                answers = {_condition(question, answer): answer for answer in form.answers}
                is_patient = group.attempts < self.attempts_against_shortcuts
                is_patient &= can_bar_shortcuts(group.construct, group.split)
                statements: Any = {each: question.statement(each) for each in form.answers}
                cut = answer_shortcuts(statements, group.construct if is_patient else "")
                self._searches[group] = _Search(text, question, sampler, answers, [*cut.values()])
                return caption
        return None

    def proposal(self, group: Group, caption: Caption, spare: int) -> Proposal | None:
        """An offer for each answer and each new way in which the shortcuts fare."""
        search = self._searches[group]
        sampler = search.sampler
        count = _DRAFTS if sampler.has_geometry else _LABEL_DRAFTS
        batch = sampler.placed(self._layouts(sampler), count)
        if found := [each.example.objects for some in search.found.values() for each in some]:
            batch = np.concatenate([batch, sampler.swapped(np.array(found), count)])
        batch = batch[sampler.is_plain(batch)]
        labeller = Labeller(batch, group.split)
        # `keeps` checks what rests on geometry again, under each reading and margin.
        truths = labeller.strictest_truths if sampler.has_geometry else labeller.truths
        guesses = [chances(labeller.ablated(roots)) for roots in search.shortcuts]
        offers, chosen = [], []
        for at, root in enumerate(search.answers):
            taken = Counter(each.luck for each in search.found.setdefault(root, []))
            for row in np.flatnonzero(truths(root) == 1).tolist():
                luck = tuple(float(each[row, at]) for each in guesses)
                if search.question.answer_type in FEATURES and any(0 < each < 1 for each in luck):
                    continue  # a guesser that measures would break the tie, and seldom by chance
                if taken[luck] < search.per_answer and taken.total() < _MOST_KEPT:
                    taken[luck] += 1
                    offers.append(
                        Offer(group, Caption(root, caption.vocabulary), sampler, luck=luck)
                    )
                    chosen.append(row)
        if not offers:
            return None
        drafts = Drafts.of(self.query, batch[chosen], sampler.dimensions)
        return Proposal(offers, [1] * len(offers), drafts, np.ones(len(chosen), np.int8))

    def _layouts(self, sampler: QuestionSampler) -> Batch:
        """Legal worlds of squares. Few shapes reach beyond the square of their width."""
        query, size = self.query, (_LAYOUTS, sampler.split.counts[-1])
        key = size, sampler.style, "groups" in sampler.dimensions, sampler.compares_sizes
        if key not in self._settled_layouts:
            colors = self.rng.choice(query.palette.colors, size)
            batch = draw_labelled(np.full(size, SQUARE), colors, query.vocabulary, self.rng)
            drafts = Drafts.arranged(query, batch, sampler.dimensions, self.rng)
            if sampler.compares_sizes and not sampler.style.sizes:
                resize(drafts.batch, np.resize(_FOR_FOILS, size[1]) * np.ones(size))
            is_settled = drafts.settle(self.rng)
            self._settled_layouts[key] = drafts.batch[is_settled | ~is_settled.any()]
        return self._settled_layouts[key]

    def legalize(self, drafts: Drafts) -> Bools:
        return drafts.legal()

    def keep(self, offer: Offer, examples: list[Example]) -> None:
        search = self._searches[offer.group]
        search.found[offer.caption.root].append(_Found(examples[0], offer.luck))
        if offer.group.examples or not (fair := search.fair_choice(self.rng)):
            return
        answers = self.random.sample(list(search.answers.values()), len(search.answers))
        # Every row of a group lists the same options, so each position is right equally often.
        choices = tuple(answers) if self.random.random() < self.recipe.config.choices else ()
        question = search.question
        claim = Caption(question.claim, offer.caption.vocabulary)
        rows = [
            Example(
                claim,
                1,
                each.objects,
                (),
                Asked(search.text, answer, question.answer_type, choices),
            )
            for answer, some in zip(search.answers.values(), fair, strict=True)
            for each in some
        ]
        super().keep(offer, rows)


def _condition(question: Question, answer: str) -> logic.Node:
    """That this is the answer, and that what each "the" speaks of is there.

    Without the second, "no" or "0" would be a trick.
    """
    if not isinstance(statement := question.statement(answer), logic.Sentence):
        raise NoRoom
    nodes = list(question.claim.walk())
    optional = {member for n in nodes if isinstance(n, logic.Union) for member in n.members}
    definite = (
        n for n in nodes if isinstance(n, (logic.Unique, logic.Selector)) and n not in optional
    )
    parts = [statement, *map(logic.Existential, definite)]
    if question.answer_type == "place":  # of those that hold, the first is the answer
        options: Any = question.options
        parts += (logic.Negation(options[name]) for name in takewhile(answer.__ne__, options))
    return logic.Connective("and", tuple(parts)) if parts[1:] else statement
