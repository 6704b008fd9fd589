"""One photograph's boxes, in the form that transformers' object-detection pipeline gives."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from pyshape.domains.detections.labels import KIND, coco_labels, kind_of, with_kinds
from pyshape.domains.listed import ListedScene
from pyshape.errors import InputError
from pyshape.files import located
from pyshape.scene.given import DOUBTFUL, Given, plain, read_given, scene_of_row, standard_keys
from pyshape.scene.vocabulary import Vocabulary

# A box's centre and size in pixels, and its centre as shares of the picture. Then its score, and
# its greatest overlap with a likelier box: of its own kind, and of another.
NUMBERS = ("x", "y", "width", "height", "across", "down", "score", "copy", "rival")
CORNERS = ("xmin", "ymin", "xmax", "ymax")
CROWD, UNLISTED = "iscrowd", "unlisted"
MAX_BOXES = 2000

_NAMES = ("image_id", "file_name", "image")
_SCORES = ("score", "confidence", "conf")
_PLACEHOLDER = re.compile(r"LABEL_\d+")  # of a model that has no names
_OVERSHOOT = 0.05  # of the picture; detectors' boxes often reach a little past it
_UNPLACED = (math.nan,) * 6 + (1.0, 0.0, 0.0)
_CONVERSES = {"behind": "in_front", "in_front": "behind"}

Box = tuple[float, ...]  # its corners


@dataclass(frozen=True, repr=False)
class Photograph(ListedScene):
    """Where its vocabulary has kinds that its detector cannot find, two last objects stand for
    whatever of those may be there. Two, since they may be related to each other."""

    kinds: frozenset[str] = frozenset()  # those that the detector can find
    boxes_drawn: tuple[Box, ...] = ()
    source: Mapping[str, Any] = field(default_factory=dict, compare=False)
    path: Path | None = field(default=None, compare=False)  # of its file

    @property
    def objects(self) -> list[dict[str, Any]]:
        return list(self.source["objects"])

    @property
    def names(self) -> tuple[object, ...]:
        found = (self.source.get(key) for key in _NAMES)
        return tuple(name for name in found if isinstance(name, (str, int)))

    def to_dict(self) -> dict[str, Any]:
        return dict(self.source)


def decode_photograph(data: Any, vocabulary: Vocabulary) -> Photograph:
    data = standard_keys({"objects": data} if isinstance(data := plain(data), list) else data)
    if not isinstance(data, dict):
        raise InputError(f'expected a scene such as {{"objects": [...]}}, got {data!r:.40}')
    if "objects" not in data and (inner := scene_of_row(data)):
        return decode_photograph(inner, vocabulary)
    if "objects" not in data and is_columns(data):
        data = _from_columns(data)
    if not isinstance(items := plain(data.get("objects")), list):
        raise InputError(f'a scene needs a list of "objects", got {items!r:.40}')
    if len(items) > MAX_BOXES:
        raise InputError(f"the scene has {len(items):,} boxes; the limit is {MAX_BOXES:,}")
    base, frame = vocabulary.before_labels or vocabulary, _frame(data)
    objects, boxes, scores = list[dict[str, Any]](), list[Box](), list[float]()
    for index, item in enumerate(items):
        with located(f"objects[{index}]"):
            item = standard_keys(item)
            boxes.append(_box(item, frame))
            scores.append(_score(item))
            objects.append({**item, KIND: kind_of(_label(item), base)})
    kinds = _classes(data.get("classes"), base).union(each[KIND] for each in objects)
    vocabulary = with_kinds(vocabulary, kinds)
    listed = [{key: each[key] for key in each if key not in ("label", "class")} for each in objects]
    given, _ = read_given(data | {"objects": listed}, vocabulary)
    values = [
        {**own, CROWD: True} if each.get(CROWD) else own
        for own, each in zip(given.objects, objects, strict=True)
    ]
    numbers = _numbers(objects, boxes, scores, frame)
    if stand_in := _stand_in(kinds, vocabulary):
        values, numbers = [*values, stand_in, stand_in], [*numbers, _UNPLACED, _UNPLACED]
    relations = dict(given.relations)
    for name in _CONVERSES.keys() & given.relations.keys():
        relations.setdefault(_CONVERSES[name], tuple(edge[::-1] for edge in relations[name]))
    given, source = Given(tuple(values), relations), data | {"objects": items}
    if not (items or "classes" in data or "width" in data):
        source["classes"] = list(coco_labels())  # or nothing would tell its domain
    return Photograph(given, vocabulary, (), tuple(numbers), kinds, tuple(boxes), source)


def is_columns(data: Any) -> bool:
    """As transformers' post-processing gives them."""
    return isinstance(data, dict) and data.keys() >= {"scores", "labels", "boxes"}


def _from_columns(data: dict[str, Any]) -> dict[str, Any]:
    keys = ("text_labels" if data.get("text_labels") else "labels", "scores", "boxes")
    columns = [plain(data[key]) for key in keys]
    if not all(isinstance(each, list) and len(each) == len(columns[0]) for each in columns):
        raise InputError("labels, scores and boxes must be lists of one length")
    objects = []
    for index, (label, score, box) in enumerate(zip(*columns, strict=True)):
        if not isinstance(box := plain(box), (list, tuple)) or len(box) != len(CORNERS):
            raise InputError(f"boxes[{index}]: expected [{', '.join(CORNERS)}], got {box!r:.40}")
        corners = dict(zip(CORNERS, map(plain, box), strict=True))
        objects.append({"label": plain(label), "score": plain(score), "box": corners})
    others = {key: data[key] for key in data if key not in (*keys, "labels")}
    return others | {"objects": objects}


def _frame(data: dict[str, Any]) -> tuple[float, float]:
    """NaN where the scene does not give its size."""
    if data.get("width") is None and data.get("height") is None:
        return math.nan, math.nan
    width, height = (_number(data, key) for key in ("width", "height"))
    if min(width, height) <= 0:
        raise InputError(f"width and height must be above 0, not {width:g} and {height:g}")
    return width, height


def _number(data: Mapping[str, Any], key: str) -> float:
    value = plain(data.get(key))
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not -1e9 < value < 1e9:
        raise InputError(f"{key}: expected a number, got {value!r:.40}")
    return float(value)


def _label(item: dict[str, Any]) -> str:
    label = item.get("label")
    if not isinstance(label, str) or not label.strip() or _PLACEHOLDER.fullmatch(label.strip()):
        advice = "; a model's names are in its config's id2label" * (label is not None)
        raise InputError(f'label: expected a name such as "dog", got {label!r:.40}{advice}')
    return label


def _score(item: dict[str, Any]) -> float:
    key = next((key for key in _SCORES if item.get(key) is not None), None)
    score = _number(item, key) if key else 1.0
    if not 0 <= score <= 1:
        raise InputError(f"{key}: expected a number from 0 to 1, got {score:g}")
    return score


def _box(item: Any, frame: tuple[float, float]) -> Box:
    if not isinstance(item, dict):
        raise InputError(f'expected an object with a "label" and a "box", got {item!r:.40}')
    if not isinstance(box := standard_keys(item.get("box")), dict):
        cause = "some tools list corners and others sizes, so " if box or "bbox" in item else ""
        wanted = ", ".join(f'"{corner}": ...' for corner in CORNERS)
        raise InputError(f'{"bbox" if "bbox" in item else "box"}: {cause}give "box": {{{wanted}}}')
    with located("box"):
        corners = tuple(_number(box, corner) for corner in CORNERS)
        for axis, low, high, size in zip("xy", corners[:2], corners[2:], frame, strict=True):
            if low > high:
                raise InputError(f"{axis}min is {low:g}, which is past {axis}max, {high:g}")
            if low < -_OVERSHOOT * size or high > (1 + _OVERSHOOT) * size:
                span = f"{axis} runs from {low:g} to {high:g}"
                raise InputError(f"it is outside the picture: {span}, and not within 0 to {size:g}")
    if min(frame) > 16 and 0 < max(corners) <= 1:
        raise InputError("box: it seems to be in shares; give pixels, or a width and height of 1")
    return corners


def _classes(labels: Any, vocabulary: Vocabulary) -> frozenset[str]:
    if (labels := plain(labels)) is None:
        labels = coco_labels()
    if not isinstance(labels, (list, tuple)) or not all(isinstance(each, str) for each in labels):
        raise InputError(f'classes: expected a list such as ["dog", "cat"], got {labels!r:.40}')
    return _kinds(tuple(labels), vocabulary)


@lru_cache(maxsize=256)
def _kinds(labels: tuple[str, ...], vocabulary: Vocabulary) -> frozenset[str]:
    return frozenset(kind_of(label, vocabulary) for label in labels)


@lru_cache(maxsize=256)
def _stand_in(kinds: frozenset[str], vocabulary: Vocabulary) -> dict[str, str | bool]:
    """It may be of each kind that is not among these. Empty if there is none."""
    others = {may_be(kind): True for kind in vocabulary.values[KIND] if kind not in kinds}
    return {KIND: UNLISTED, DOUBTFUL: True, CROWD: True, **others} if others else {}


def may_be(kind: object) -> str:
    return f"may be {kind}"


def _numbers(
    objects: list[dict[str, Any]], boxes: list[Box], scores: list[float], frame: tuple[float, float]
) -> list[tuple[float, ...]]:
    if not objects:
        return []
    corners, kinds = np.array(boxes), np.array([each[KIND] for each in objects])
    is_crowd = np.array([bool(each.get(CROWD)) for each in objects])
    low, high = corners[:, :2], corners[:, 2:]
    sizes = np.maximum(high - low, 1e-9)
    areas = sizes.prod(axis=1)
    shared = (np.minimum(high[:, None], high) - np.maximum(low[:, None], low)).clip(0).prod(axis=2)
    overlaps = shared / (areas[:, None] + areas - shared) * ~(is_crowd[:, None] | is_crowd)
    leads = np.subtract.outer(scores, scores)  # below 0 where the other is likelier
    is_earlier = np.tri(len(objects), k=-1, dtype=bool)
    is_alike = kinds[:, None] == kinds
    copies = overlaps * (is_alike & ((leads < 0) | ((leads == 0) & is_earlier)))
    rivals = overlaps * (~is_alike & (leads < 0))
    places = np.hstack([(low + high) / 2, sizes, (low + high) / 2 / frame])
    places[is_crowd] = math.nan  # its members may be anywhere in it
    columns = np.column_stack([places, scores, copies.max(axis=1), rivals.max(axis=1)])
    return list(map(tuple, columns.tolist()))
