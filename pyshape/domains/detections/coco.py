"""COCO's annotation and result files, as scenes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from pyshape.domains.detections.labels import coco_ids
from pyshape.domains.detections.scenes import CORNERS, CROWD
from pyshape.errors import InputError
from pyshape.files import convert, located
from pyshape.scene.domain import Records

_Id = int | str


class _Image(Struct):
    id: _Id
    file_name: str | None = None
    width: float | None = None
    height: float | None = None


class _Category(Struct):
    id: _Id
    name: str


class _Annotation(Struct):
    image_id: _Id
    category_id: _Id
    bbox: tuple[float, float, float, float]
    score: float | None = None
    iscrowd: int | bool = 0
    color: str | None = None


def is_annotation(data: Any) -> bool:
    return isinstance(data, dict) and data.keys() >= {"image_id", "category_id"}


def is_annotation_file(data: Any) -> bool:
    return isinstance(data, dict) and data.keys() >= {"images", "categories"}


def annotated_scenes(place: str, data: dict[str, Any]) -> Records:
    """One for each image, also for one with no box."""
    with located(place):
        with located("categories"):
            names = {each.id: each.name for each in convert(data["categories"], list[_Category])}
        with located("images"):
            images = convert(data["images"], list[_Image])
        with located("annotations"):
            annotations = convert(data.get("annotations", []), list[Any])
    placed = ((f"{place}: annotations[{at}]", each) for at, each in enumerate(annotations))
    objects, classes = _by_image(placed, names), list(names.values())
    for stray in objects.keys() - {image.id for image in images}:
        raise InputError(f"{place}: annotations: no image has the id {stray!r:.40}")
    for image in images:
        size = {"width": image.width, "height": image.height} if image.width else {}
        own = {"image_id": image.id, "file_name": image.file_name, **size}
        scene = own | {"classes": classes, "objects": objects[image.id]}
        yield f"{place}: image {image.id}", scene


def result_scenes(name: str, results: Records) -> Records:
    """Such a file gives no sizes, and leaves out the images in which nothing was found."""
    for image, objects in _by_image(results, coco_ids()).items():
        yield f"{name}: image {image}", {"image_id": image, "objects": objects}


def _by_image(
    annotations: Iterable[tuple[str, Any]], names: Mapping[Any, str]
) -> dict[_Id, list[dict[str, Any]]]:
    objects = defaultdict(list)
    for place, data in annotations:
        if isinstance(data, InputError):
            raise data
        with located(place):
            each = convert(data, _Annotation)
            if each.category_id not in names:
                raise InputError(f"category_id: no category has the id {each.category_id!r:.40}")
            x, y, width, height = each.bbox
            if not (width >= 0 and height >= 0):
                raise InputError(f"bbox: expected x, y, width and height, got {list(each.bbox)}")
        box = dict(zip(CORNERS, (x, y, x + width, y + height), strict=True))
        others = {"score": each.score, "color": each.color, CROWD: each.iscrowd or None}
        given = {key: value for key, value in others.items() if value is not None}
        objects[each.image_id].append({"label": names[each.category_id], "box": box, **given})
    return objects
