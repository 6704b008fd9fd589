"""What boxes hold, in words."""

from pyshape import logic
from pyshape.domains.boxes.explaining.naming import NamesByBox
from pyshape.domains.shapes.world import World
from pyshape.engine.explaining.grounds import after, is_missing, of_object
from pyshape.engine.explaining.labels import is_label, label_fitting
from pyshape.engine.explaining.naming import joined
from pyshape.engine.explaining.trace import Instance, Trace
from pyshape.engine.explaining.wording import amount, words
from pyshape.english.amounts import number_word
from pyshape.english.nouns import DEFINITE

_MOST_COMPARED = 3


def _names(instance: Instance) -> NamesByBox:
    assert isinstance(instance.trace.names, NamesByBox)
    return instance.trace.names


def of_relation(relation: Instance, index: int) -> str:
    """The reason for a relation that goes by boxes; empty if the usual one serves."""
    names, (reference,) = _names(relation), relation.children()
    word, home = getattr(relation.node, "name", ""), names.homes[index]
    if word not in relation.trace.vocabulary.looks or is_missing(relation):
        return ""
    if word == "containing" and index in names.containers:
        text = _held(relation, index)
        missed = _near_miss(reference, index) if text else None
        if missed is None or index in relation.sure:
            return text
        return f"{text} ({of_object(reference, missed).text.replace(names.where(missed), '')})"
    if word in ("fuller", "emptier", "as_full") and index in names.containers:
        return _fullness(relation, index)
    is_to_box = logic.is_box_kind(reference.node, relation.trace.vocabulary)
    if word == "inside" and is_to_box and isinstance(relation.node, logic.Relation):
        if home is None:
            return f"{names.within_box(index)} is in no box" if index not in relation.sure else ""
        if (home in reference.sure) != (index in relation.sure):
            return ""
        text = f"{names.within_box(index)} is inside {names[home]}"
        if isinstance(reference.node, DEFINITE) or (is_label(reference) and index in relation.sure):
            return text
        why = of_object(reference, home)
        rest = after(names[home], why)
        return f"{text}, which {rest}" if rest else f"{text}, and {why.text}"
    return ""


def _held(relation: Instance, box: int) -> str:
    """Such as "the left box contains three circles". It is empty where a count would not tell."""
    names, (reference,) = _names(relation), relation.children()
    quantifier = getattr(relation.node, "quantifier", None)
    if isinstance(quantifier, (logic.Ratio, logic.Each)) or getattr(quantifier, "total", None):
        return ""
    if not (contents := names.contents(box)):
        return f"{names[box]} is empty"
    sure, maybe = ({*contents} & {*found} for found in (reference.sure, reference.maybe))
    if isinstance(reference.node, DEFINITE):
        return f"{names[box]} {'contains' if sure else 'does not contain'} {words(reference)}"
    start = f"{number_word(len(sure))} to " if sure else "at most "
    return f"{names[box]} contains {start * (sure != maybe)}{amount(reference, len(maybe))}"


def _near_miss(reference: Instance, box: int) -> int | None:
    """An object of the box with the noun's shape and colour, if none fits all of the noun."""
    contents = _names(reference).contents(box)
    if not isinstance(reference.node, logic.AllOf) or {*contents} & {*reference.maybe}:
        return None
    fitting = [] if is_label(reference) else label_fitting(reference)
    return next((index for index in fitting if index in contents), None)


def _fullness(relation: Instance, box: int) -> str:
    """Such as "the left box contains two shapes, the middle box one and the right box none"."""
    names, (reference,) = _names(relation), relation.children()
    others = [other for index, other in relation.rows("relies") if index == box][:1]
    others = others or [other for other in reference.maybe if other != box]
    if not 0 < len(others) <= _MOST_COMPARED or not {*others} <= {*names.containers}:
        return ""
    sizes = {other: len(names.contents(other)) for other in (box, *others)}
    first = amount(relation.below(logic.ANYTHING), sizes[box])
    rest = (f"{names[o]} {number_word(sizes[o]) if sizes[o] else 'none'}" for o in others)
    return joined([f"{names[box]} contains {first}", *rest])


def on_its_own(such_that: Instance, box: int) -> Instance | None:
    """The body without "inside x", in a world of just that box, if it speaks of nothing else."""
    trace, node = such_that.trace, such_that.node
    assert isinstance(node, logic.SuchThat)
    # What a world lists by name is not carried over to a part of it.
    if "inside" not in trace.vocabulary.looks or trace.vocabulary.has_given:
        return None
    inside = logic.Relation("inside", logic.Name(node.name))

    def freed(below: logic.Node) -> logic.Node:
        if isinstance(below, logic.AllOf):
            below = logic.AllOf(tuple(part for part in below.parts if part != inside))
        return below.mapped(freed)

    body = freed(node.body)
    if body == node.body or body.free_names() or logic.speaks_of_boxes(body, trace.vocabulary):
        return None
    if not all(_is_confined(kind, inside) for kind in _kinds_counted(node.body)):
        return None
    whole = trace.scene
    part = World(
        [whole.objects[index] for index in _names(such_that).contents(box)],
        whole.background,
        vocabulary=whole.vocabulary,
        boxes=[whole.boxes[trace.names.containers.index(box)]],
    )
    alone = Trace(body, part, trace.semantics).root
    # Margins and groups go by the whole world, so the box alone may fare otherwise.
    return alone if alone.verdict is such_that.body(box).verdict else None


def _kinds_counted(body: logic.Node) -> list[logic.Node]:
    """The nouns that range over objects, as subjects, references and scopes do."""
    fields = ("subject", "other", "reference", "scope", "anchor", "first", "second")
    return [kind for node in body.walk() for f in fields if (kind := getattr(node, f, None))]


def _is_confined(kind: logic.Node, inside: logic.Relation) -> bool:
    """A definite phrase is as confined as its scope, which is asked about in its turn."""
    return isinstance(kind, DEFINITE) or (isinstance(kind, logic.AllOf) and inside in kind.parts)
