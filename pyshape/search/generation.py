"""`generate`: new scenes with the verdicts asked for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

from pyshape.domains.shapes.margins import Margins
from pyshape.domains.shapes.world import Worlds
from pyshape.engine.semantics import Reading
from pyshape.errors import GaveUp, Impossible, InputError, require_whole
from pyshape.evaluation.arguments import Captions, listed, semantics_of
from pyshape.scene.domain import Scene
from pyshape.scene.vocabulary import Vocabulary
from pyshape.search.arguments import LabelNames, ObjectCounts, deadline_after, has_geometry
from pyshape.search.bounds import USUAL_BOUND, widening
from pyshape.search.composing.only import for_drawing, pictures
from pyshape.search.composing.paints import Paints
from pyshape.search.exact.solver import SceneSolver, scene_query
from pyshape.search.query import Query
from pyshape.search.refusals import as_written
from pyshape.search.shapes.generation import new_worlds, style_advice, styled
from pyshape.search.shapes.query import WorldQuery
from pyshape.search.solving import Deadline

MAX_WORLDS = 1_000_000
USUAL_OBJECTS = (3, USUAL_BOUND)
_STYLES_OF_ONLY = ("shapeworld", "clear")  # the default, and the one that it draws in
_ONLY_ADVICE = ". Nothing in the text was shown to clash, but no way to draw it was found"


def generate(
    true: Captions = (),
    *,
    false: Captions = (),
    ambiguous: Captions = (),
    only: bool = False,
    n: int = 1,
    objects: ObjectCounts | None = None,
    shapes: LabelNames = None,
    colors: LabelNames = None,
    given: Any = None,
    layout: str | None = None,
    boxes: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    on_world: Callable[[Any], object] | None = None,
    vocabulary: Vocabulary | None = None,
    margins: Margins | None = None,
    reading: Reading | None = None,
    style: str = "shapeworld",
    background: str | None = None,
    rotation: bool | None = None,
    shading: bool | None = None,
    sizes: Sequence[float] | float | None = None,
    overlap: bool | None = None,
    clipping: bool | None = None,
) -> Sequence[Any]:
    """Different scenes in which the captions have these verdicts. For shapes, legal `Worlds`.

    Raises Impossible on a proof that there are none, or fewer than `n`, and GaveUp with those
    found so far at the time limit. Only shapes take the arguments that are marked with a star.

    Args:
        true: a caption, or several, that must be true.
        false: those that must be false.
        ambiguous: those that must be ambiguous.
        only: * draw what the captions name and nothing else, tidily, as a person would. It
            chooses the number of objects, their layout and their style.
        n: how many scenes.
        objects: how many each has, or a range: 3 to 10, or what the captions need if that is
            ruled out. In a user's own domain, as many as a given scene has.
        shapes: * the shapes allowed.
        colors: * the colours allowed.
        given: a scene, or its objects. What it says stays, and the rest is chosen.
        layout: * "boxes" to scatter the objects in boxes, or "towers" to pile them up. Captions
            that speak of either get a layout without asking.
        boxes: * how many boxes, from 1 to 6.
        seed: the same seed gives the same scenes.
        time_limit: seconds in all. Without it, 30 seconds for each new scene.
        on_world: is called with each scene as it is found.
        vocabulary: the words and the domain, from `load_vocabulary`.
        margins: * the thresholds of the measurements.
        reading: "strict" or "everyday". By default strict, or everyday with `only`.
        style: * "shapeworld", or "clear" for plain differences between shapes that are whole,
            apart, upright and unshaded unless a caption needs otherwise. The rest override it.
        background: * the colour behind the objects.
        rotation: * whether objects are turned.
        shading: * whether colours come in shades.
        sizes: * the least and the greatest width, as shares of the picture's side.
        overlap: * whether objects may touch and overlap.
        clipping: * whether the frame may cut objects.
    """
    verdicts = [listed(true), listed(false), listed(ambiguous)]
    reading = reading or ("everyday" if only else "strict")
    semantics = semantics_of(vocabulary, margins, reading, *verdicts, [given])
    require_whole("n", n, 1, MAX_WORLDS)
    deadline = deadline_after(time_limit)
    look = {"style": style, "background": background, "rotation": rotation, "shading": shading}
    settings: dict[str, Any] = {**look, "sizes": sizes, "overlap": overlap, "clipping": clipping}
    labels: dict[str, Any] = {"shapes": shapes, "colors": colors}
    query: Query
    scenes: Iterator[Scene | None]
    if only and has_geometry(semantics, only=only):
        words = semantics.vocabulary
        paints = Paints(chain(*verdicts), words, is_background_open=background is None)
        verdicts = [[paints.named(text) for text in each] for each in verdicts]
        semantics = semantics._replace(vocabulary=for_drawing(words))
        _require_unset(objects=objects, given=given, layout=layout, boxes=boxes, **settings)
        query = WorldQuery.of(semantics, verdicts, (1, USUAL_BOUND)).restricted(shapes, colors)
        query = styled(query, "clear", background=background)
        drawn = pictures(query, list(chain(*verdicts)), query.random(seed), deadline)
        scenes = map(paints.painted, drawn)
    elif has_geometry(semantics, layout=layout, boxes=boxes, margins=margins, **labels, **settings):
        query = WorldQuery.of(semantics, verdicts, USUAL_OBJECTS if objects is None else objects)
        query = styled(query.restricted(shapes, colors, given), **settings)
        scenes = new_worlds(query, n, layout, boxes, objects is None, query.random(seed), deadline)
    else:
        query = scene_query(semantics, verdicts, objects, given, USUAL_OBJECTS)
        scenes = _solved(query, objects is None and given is None, seed, deadline)
    found: dict[Any, None] = {}
    kept = Worlds if isinstance(query, WorldQuery) else tuple
    try:
        while len(found) < n:
            with deadline.enforced():
                scene = next(scenes)
            if scene is None:
                few = "only 1 world meets" if len(found) == 1 else f"only {len(found)} worlds meet"
                raise Impossible(f"{few} all of these, and {n} were asked for:", query.premises())
            if scene in found:
                continue
            found[scene] = None
            if on_world:
                on_world(scene)
            if time_limit is None:
                deadline.restart()
    except Impossible as proof:
        if isinstance(query, WorldQuery):
            raise as_written(proof, query, list(chain(*verdicts)), deadline) from None
        raise
    except GaveUp as limit:
        message = f"{limit}, with {len(found)} of {n} worlds found; more may exist"
        if isinstance(query, WorldQuery) and not found:
            message += _ONLY_ADVICE if only else style_advice(query)
        raise GaveUp(message, kept(found)) from None
    return kept(found)


def _require_unset(style: str, background: str | None, **options: object) -> None:
    """`only` takes a background, and decides the rest."""
    for name, value in (options | {"style": None if style in _STYLES_OF_ONLY else style}).items():
        if value is not None:
            raise InputError(f"{name}: this cannot be set with only, which goes by the text")


def _solved(query: Query, may_widen: bool, seed: int, deadline: Deadline) -> Iterator[Scene | None]:
    """None follows the last that there is."""
    rng = query.random(seed)

    def search(each: Query) -> Iterator[Scene | None]:
        yield from filter(None, SceneSolver(each).random(rng, deadline))
        yield None

    return widening(query, search) if may_widen else search(query)
