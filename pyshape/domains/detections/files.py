"""Which JSON holds detections, and the scenes in it."""

import os
from itertools import chain, islice
from typing import Any

from pyshape.domains.detections import coco
from pyshape.domains.detections.labels import MAX_KINDS, coco_labels
from pyshape.domains.detections.scenes import is_columns
from pyshape.files import PathLike, display_name, items_of, read_records
from pyshape.scene.domain import Records
from pyshape.scene.given import scene_of_row


def is_detections(data: Any) -> bool:
    match data:
        case [*items]:
            first = next((item for item in items if item != []), None)
            return is_detections(first) if first is not None else True
        case {"objects": [first, *_]}:  # even if it lacks its label
            return isinstance(first, dict) and _is_detection(first | {"label": ""})
        case {"objects": []}:
            return "classes" in data or data.keys() >= {"width", "height"}
    tests = (_is_detection, is_columns, coco.is_annotation, coco.is_annotation_file)
    return any(test(data) for test in tests)


def _is_detection(data: Any) -> bool:
    keys = {str(key).strip().lower() for key in data} if isinstance(data, dict) else set()
    return not keys.isdisjoint(("box", "bbox")) and "label" in keys and "shape" not in keys


def scenes_of_file(records: Records, path: PathLike) -> Records:
    """A label anywhere in the file is one that the detector can find, so it is read twice."""
    name = display_name(path)
    if os.path.isfile(path):
        first, second = records, read_records(path, keeps_lists=True)
    else:
        first, second = (iter(kept) for kept in [list(records)] * 2)
    labels = dict.fromkeys(coco_labels())
    for _, scene in _scenes(first, name):
        if isinstance(scene, dict) and "classes" not in scene and len(labels) <= MAX_KINDS:
            labels |= dict.fromkeys(_labels(scene))
    classes = {"classes": list(labels)} if len(labels) > len(coco_labels()) else {}
    for place, scene in _scenes(second, name):
        yield place, classes | scene if isinstance(scene, dict) else scene


def _labels(scene: dict[str, Any]) -> list[str]:
    if is_columns(scene) and isinstance(named := scene.get("text_labels", scene["labels"]), list):
        return [label for label in named if isinstance(label, str)]
    objects = scene.get("objects")
    found = (o.get("label") for o in objects if type(o) is dict) if type(objects) is list else ()
    return [label for label in found if isinstance(label, str)]


def _scenes(records: Records, name: str) -> Records:
    head = list(islice(records, 1))
    first, records = next(items_of(*head[0]), ("", None))[1] if head else None, chain(head, records)
    if coco.is_annotation(first):
        yield from coco.result_scenes(name, (each for r in records for each in items_of(*r)))
    elif head and _is_detection(head[0][1]):  # one on each line
        yield name, {"objects": [record for _, record in records]}
    else:
        for place, record in records:
            yield from _scenes_of_value(place, record)


def _scenes_of_value(place: str, value: Any) -> Records:
    if coco.is_annotation_file(value):
        yield from coco.annotated_scenes(place, value)
    elif not isinstance(value, list):
        is_row = isinstance(value, dict) and isinstance(value.get("world"), dict)
        yield place, scene_of_row(value) if is_row else value
    elif not value or _is_detection(value[0]):
        yield place, {"objects": value}
    else:
        for index, item in enumerate(value):
            yield from _scenes_of_value(f"{place}[{index}]", item)
