"""What a search asks of a world of shapes, and which candidates meet that."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, islice
from typing import Self

import numpy as np
from numpy.random import Generator

from pyshape import logic
from pyshape.domains.boxes.domain import BOXES
from pyshape.domains.shapes.arrays import to_array
from pyshape.domains.shapes.batch import Batch, Bools, to_worlds
from pyshape.domains.shapes.domain import WorldBatch
from pyshape.domains.shapes.drawing.visibility import MIN_SHADE_GAP, Visibility, background_for
from pyshape.domains.shapes.layout.layout import Layout
from pyshape.domains.shapes.layout.sampling import INNER_WIDTHS, OUTER_WIDTHS, Palette
from pyshape.domains.shapes.layout.style import SHAPEWORLD, Need, Style
from pyshape.domains.shapes.margins import Margins
from pyshape.domains.shapes.measuring.measurements import BACKGROUND
from pyshape.domains.shapes.measuring.ruler import background_numbers
from pyshape.domains.shapes.word_groups import PROPORTIONS
from pyshape.domains.shapes.words import LATER_VALUES
from pyshape.domains.shapes.world import World
from pyshape.engine.circuits.judge import Judge, require_circuit
from pyshape.engine.semantics import TRUTH_VALUES, Semantics, Verdict
from pyshape.english.lexicon import value_word
from pyshape.errors import InputError
from pyshape.evaluation.arguments import listed
from pyshape.files import located
from pyshape.scene.domain import Measurement
from pyshape.scene.given import Given
from pyshape.scene.terms import constant
from pyshape.scene.vocabulary import Vocabulary
from pyshape.search.arguments import LabelNames
from pyshape.search.exact.choices import unlisted
from pyshape.search.exact.completing import completion
from pyshape.search.query import Query, Requirement
from pyshape.search.shapes.given_objects import (
    NO_PINS,
    GivenWorld,
    given_first,
    read_pins,
    split_listed,
)
from pyshape.search.shapes.palettes import Palettes
from pyshape.search.shapes.style_needs import NEARNESS, needs_of

_MOST_COMPLETED = 16


@dataclass(frozen=True, eq=False)
class WorldQuery(Query):
    shapes: tuple[str, ...] | None = None  # None leaves them open
    colors: tuple[str, ...] | None = None
    given: Batch = field(default_factory=lambda: NO_PINS)
    given_background: str | None = None
    legal_only: bool = True
    label_rules: tuple[str, ...] = ()  # what else a proof may assume of shapes and colours
    style: Style = SHAPEWORLD
    asked_margins: Margins | None = None  # the user's, if the semantics has the style's plain ones
    assumed: Given | None = None  # what arrays are taken to list by name, slot by slot

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.style.background is not None and self.given_background is None:
            with located("background"):
                name = self.vocabulary.value_named("color", self.style.background)
            object.__setattr__(self, "given_background", name)

    def restricted(self, shapes: LabelNames, colors: LabelNames, given: GivenWorld = None) -> Self:
        with located("given"):
            given, named = split_listed(given, self.vocabulary)
            pins, background = read_pins(given, self.vocabulary)
        return replace(
            self,
            shapes=self._label_names("shapes", shapes),
            colors=self._label_names("colors", colors),
            given=pins,
            given_background=background,
            listed=named,
        )

    def _label_names(self, kind: str, names: LabelNames) -> tuple[str, ...] | None:
        if names is None:
            return None
        found = (self.vocabulary.value_named(kind.removesuffix("s"), n) for n in listed(names))
        if not (different := tuple(dict.fromkeys(found))):
            raise InputError(f"{kind}: give at least one")
        return different

    @property
    def given_count(self) -> int:
        return len(self.given)

    @property
    def margins(self) -> Margins:
        return self.semantics.margins

    @cached_property
    def plain_semantics(self) -> Semantics:
        """With the margins at which a difference is plain to the eye, in this style."""
        wider = {n: max(m, getattr(self.margins, n)) for n, m in self.style.plain_margins}
        narrower = {n: min(m, getattr(self.margins, n)) for n, m in self.style.plain_limits}
        return self.semantics._replace(margins=replace(self.margins, **wider, **narrower))

    def plainly(self) -> Self:
        """To search with: its verdicts hold at the plain margins as well. It proves nothing."""
        if self.plain_semantics == self.semantics:
            return self
        return replace(self, semantics=self.plain_semantics, asked_margins=self.margins)

    def as_asked(self) -> Self:
        if self.asked_margins is None:
            return self
        semantics = self.semantics._replace(margins=self.asked_margins)
        return replace(self, semantics=semantics, asked_margins=None)

    @cached_property
    def needs(self) -> Need:
        return needs_of(self.facts.dimensions())

    @cached_property
    def granted(self) -> Style:
        """The style, with what these captions need of it."""
        return self.style.granting(self.needs)

    @property
    def speaks_of_boxes(self) -> bool:
        return any(logic.speaks_of_boxes(root, self.vocabulary) for root in self.roots)

    def with_boxes(self) -> Self:
        """The same query, of worlds that may have boxes."""
        return replace(self, semantics=self.semantics._replace(domain=BOXES))

    def restrictions(self) -> dict[str, str]:
        found = super().restrictions()
        labels = {"shapes": self.shapes, "colors": self.colors}
        lists = {name: f"--{name} {','.join(some)}" for name, some in labels.items() if some}
        return {"objects": found["objects"]} | lists | found

    def program(self, slots: int) -> str:
        numbers = (
            f"{kind}_number({constant(name)},{position}).\n"
            for kind in ("shape", "color")
            for position, name in enumerate(self.vocabulary.values[kind])
        )
        background = f"background({constant(self.background)}).\n"
        return "".join([super().program(slots), *numbers, background])

    @cached_property
    def geometry(self) -> list[Measurement]:
        """The measurements that verdicts rest on, but for what worlds list by name."""
        return unlisted(self.facts.comparisons(), self.vocabulary)

    def depends_on(self, *fields: str) -> bool:
        """Whether a verdict may rest on any of these fields. "z" is the place in the list."""
        measured = {field for each in self.geometry for field in each.fields}
        return not {"shape", "color", *measured}.isdisjoint(fields)

    @property
    def is_about_nearness(self) -> bool:
        return not NEARNESS.isdisjoint(self.facts.dimensions())

    @cached_property
    def mentioned(self) -> tuple[set[str], set[str]]:
        """The shapes and the colours that the captions' words name."""
        return mentioned_labels(self.facts.numbers, self.vocabulary)

    @cached_property
    def palettes(self) -> Palettes:
        return Palettes(
            self.vocabulary,
            self.shapes,
            self.colors,
            self.mentioned,
            self.given,
            self.given_background,
            is_pictured=self.legal_only,
            shade_margin=self.margins.shade if "shade" in self.facts.dimensions() else None,
            outlines=not {"outlined", "filled"}.isdisjoint(self.facts.dimensions()),
        )

    @property
    def palette(self) -> Palette:
        return self.palettes.allowed

    @property
    def visibility(self) -> Visibility:
        return self.palettes.visibility

    @property
    def background(self) -> str:
        return self.palettes.background

    def each_background(self) -> list[Self]:
        """One query for each background that the captions can tell from the others, the usual
        one first; just this query if its background is given or is not spoken of."""
        if self.given_background or BACKGROUND not in self.facts.dimensions():
            return [self]
        vocabulary, named = self.vocabulary, set[str]()
        for node in self.facts.numbers:
            if isinstance(node, logic.Background) and node.name in vocabulary.words:
                named.update(vocabulary.words[node.name].values("color"))
        if BACKGROUND in vocabulary.rules.program:
            named.update(vocabulary.values["color"])
        if unnamed := [name for name in vocabulary.values["color"] if name not in named]:
            named.add(background_for(vocabulary, self.palettes.wanted_colors, unnamed))
        names = [name for name in vocabulary.values["color"] if name in named]
        names.sort(key=lambda name: name != self.background)
        return [replace(self, given_background=name) for name in names]

    def layout(self, rng: Generator) -> Layout:
        """Makes the worlds and the edits that the captions may need."""
        drawn, named = self.palettes.drawn, self.palettes.named
        palette = drawn if len(drawn.colors) else self.palette
        layout = Layout(palette, named, self.visibility, rng, 0.6 * self.is_about_nearness)
        if "inside" in self.facts.dimensions():
            layout = replace(layout, widths=(*layout.widths, INNER_WIDTHS, OUTER_WIDTHS))
        if palette.outlines and not self.given_count:  # no edit of a flip changes an outline
            layout = replace(layout, refills=True)
        if not PROPORTIONS.isdisjoint(self.facts.dimensions()):
            layout = replace(layout, stretches=True)
        return layout.styled(self.granted, self.most)

    @cached_property
    def loosened(self) -> tuple[Requirement, ...]:
        """For arrays, which list nothing by name: a caption about such things may be ambiguous."""
        if self.assumed or not self.vocabulary.has_given:
            return self.requirements
        names = [name for name, entry in self.vocabulary.attributes.items() if entry.is_given]
        found = []
        for each in self.requirements:
            alone = replace(self, requirements=(each,))
            groups = (alone.alike(name, [*self.vocabulary.values[name], ""]) for name in names)
            if alone.geometry != alone.facts.comparisons() or any(len(g) > 1 for g in groups):
                each = replace(each, verdicts=(*each.verdicts, Verdict.AMBIGUOUS))
            found.append(each)
        return tuple(found)

    def judge(self, batch: Batch, given: Sequence[Given] = ()) -> Judge:
        backgrounds = background_numbers(self.background, len(batch), self.vocabulary)
        given = [self.assumed] * len(batch) if self.assumed else given
        return Judge(WorldBatch(batch, backgrounds, given), self.semantics)

    def holds(self, batch: Batch, given: Sequence[Given] = ()) -> Bools:
        """Which worlds have all the verdicts asked for. Without what each lists, which may."""
        require_circuit(batch.shape[1], self.facts.arity())
        passing, judge = np.ones(len(batch), bool), self.judge(batch, given)
        judge.prepare(self.roots)
        for requirement in self.requirements if given else self.loosened:
            allowed = [TRUTH_VALUES[verdict] for verdict in requirement.verdicts]
            passing &= np.isin(judge.truths(requirement.caption.root), allowed)
        if self.asked_margins is not None and passing.any():
            passing[passing] = self.as_asked().holds(batch[passing], [*compress(given, passing)])
        return passing

    def completable(self, batch: Batch, enough: int = 8) -> Batch:
        """Of worlds that may have the verdicts, some for which values and pairs give them.
        Each takes a run of clingo, so only the first few are tried."""
        if self.loosened == self.requirements:
            return batch
        worlds = enumerate(to_worlds(batch[:_MOST_COMPLETED], self.vocabulary, self.background))
        rows = (row for row, world in worlds if completion(self, world, self._slots(world)))
        return batch[list(islice(rows, enough))]

    def worlds(self, batch: Batch, rng: Generator) -> Iterator[World]:
        """With random values and pairs, where the vocabulary adds any."""
        for world in to_worlds(batch, self.vocabulary, self.background):
            if not self.vocabulary.has_given:
                yield world
            elif given := completion(self.plainly(), world, self._slots(world), rng):
                world = replace(world, given=given)
                if self.as_asked().is_met_by(world):
                    yield world

    def _slots(self, world: World) -> list[int]:
        return given_first(self.given, to_array(world.objects, self.vocabulary))

    def shows(self, batch: Batch) -> Bools:
        """Of worlds that have the verdicts, which keep them with only the shades that show."""
        if not self.legal_only or "shade" not in self.facts.dimensions():
            return np.ones(len(batch), bool)
        shown = self.visibility.as_shown(batch)
        if self.margins.shade < MIN_SHADE_GAP:
            margins = replace(self.margins, shade=MIN_SHADE_GAP)
            return replace(self, semantics=self.semantics._replace(margins=margins)).holds(shown)
        if np.array_equal(shown["shade"], batch["shade"], equal_nan=True):
            return np.ones(len(batch), bool)
        return self.holds(shown)


def mentioned_labels(
    nodes: Iterable[logic.Node], vocabulary: Vocabulary
) -> tuple[set[str], set[str]]:
    shapes: set[str] = set()
    colors: set[str] = set()
    for node in nodes:
        if name := value_word(node, vocabulary):
            word = vocabulary.words[name]
            # "Round" alone brings no rings into ShapeWorld's worlds.
            unasked = LATER_VALUES - {name} if not word.is_own else frozenset()
            own = (shape for shape in word.values("shape") if shape not in unasked)
            shapes.update(own, (shape for shape, _ in word.pairs))
            colors.update(word.values("color"), (color for _, color in word.pairs))
    return shapes, colors
