"""YOLO's text files: one for each picture, with a line for each box."""

from pathlib import Path
from typing import Any

from pyshape.domains.detections.labels import coco_labels
from pyshape.domains.detections.scenes import CORNERS
from pyshape.errors import InputError
from pyshape.files import located, numbered_lines, read_text
from pyshape.scene.domain import Records

_LISTS_OF_NAMES = ("classes.txt", "labels.txt", "obj.names")
_FOLDERS_UP = 3  # as from labels/val/ to the dataset's own


def label_files(path: Path) -> list[Path]:
    """The file, or those of the folder; none if they are not YOLO's."""
    if path.is_dir():
        found = (each for each in path.iterdir() if each.suffix.lower() == ".txt")
        return sorted(each for each in found if each.name.lower() not in _LISTS_OF_NAMES)
    if path.suffix.lower() != ".txt" or not path.is_file():
        return []
    _, first = next(numbered_lines(path), ("", ""))
    return [] if first.startswith(("{", "[")) else [path]


def yolo_scenes(paths: list[Path]) -> Records:
    names = _names(paths[0].parent)
    classes = list(names.values())
    for path in paths:
        try:
            objects = [_object(place, line, names) for place, line in numbered_lines(path)]
        except InputError as error:
            yield str(path), error
            continue
        scene = {"image_id": path.stem, "width": 1, "height": 1, "classes": classes}
        yield str(path), scene | {"objects": objects}


def _names(folder: Path) -> dict[int, str]:
    """From the nearest list of them, or else COCO's."""
    for parent in (folder.absolute(), *folder.absolute().parents[: _FOLDERS_UP - 1]):
        for path in (parent / name for name in _LISTS_OF_NAMES if (parent / name).is_file()):
            return dict(enumerate(line for _, line in numbered_lines(path)))
        for path in sorted(parent.glob("*.y*ml")):
            if names := _names_in_yaml(path):
                return names
    return dict(enumerate(coco_labels()))


def _names_in_yaml(path: Path) -> dict[int, str]:
    import yaml  # seldom needed

    try:
        data = yaml.load(read_text(path), yaml.BaseLoader)  # all is text, also a class "no"
        names = data.get("names", {}) if isinstance(data, dict) else {}
        pairs = names.items() if isinstance(names, dict) else enumerate(names)
        return {int(number): str(name) for number, name in pairs}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: cannot read its names: {error}") from None


def _object(place: str, line: str, names: dict[int, str]) -> dict[str, Any]:
    """A class, then a centre and a size or else an outline's points, and perhaps a score."""
    with located(place):
        try:
            number, *values = map(float, line.replace(",", " ").split())
        except ValueError:
            values = []
        if len(values) < 4:
            raise InputError(f"expected a class's number, x, y, width and height, got {line!r:.60}")
        if number not in names:
            known = f"there are {len(names)}, from 0; list yours in classes.txt or data.yaml"
            raise InputError(f"no class has the number {number:g}; {known}")
        if not all(-0.05 <= value <= 1.05 for value in values):
            raise InputError(f"expected shares of the picture from 0 to 1, got {line!r:.60}")
        if len(values) < 6 and min(values[2:4]) < 0:
            raise InputError(f"a width or a height is below 0 in {line!r:.60}")
    score = {"score": values.pop()} if len(values) % 2 else {}
    xs, ys = values[::2], values[1::2]
    if len(values) == 4:
        xs, ys = ([centre - size / 2, centre + size / 2] for centre, size in (xs, ys))
    box = dict(zip(CORNERS, (min(xs), min(ys), max(xs), max(ys)), strict=True))
    return {"label": names[int(number)], "box": box, **score}
