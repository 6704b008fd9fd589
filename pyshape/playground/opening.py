"""The scenes of a file that is opened, each with what else the file holds for it."""

import io
import warnings
from itertools import islice
from threading import Lock
from typing import Any

from pyshape.domains.shapes.reading import SUFFIXES
from pyshape.errors import InputError, InputWarning
from pyshape.files import json_records, lines_in, located
from pyshape.playground.payloads import MAX_CAPTION_LENGTH, MAX_CAPTIONS, checked_world, shown_world
from pyshape.scene.domain import domain_named
from pyshape.scene.given import scene_of_row

MOST_SCENES = 200
_TEXT_KEYS = ("caption", "question", "description", "sentence")
_WORLD_KEYS = {"version", "background", "objects", "boxes", "aspect"}
_catching = Lock()  # warnings are caught for the whole process


def opened(name: str, content: bytes) -> dict[str, Any]:
    """Its first `scenes`, whether it `hasMore`, and `warnings`, which take in its bad worlds."""
    if name.lower().endswith(SUFFIXES):
        with located(name):
            scene = {"world": checked_world(content).to_dict()}
        return {"scenes": [scene], "hasMore": False, "warnings": []}
    records = list(islice(json_records(name, lines_in(name, io.BytesIO(content))), MOST_SCENES + 1))
    scenes, errors = [], []
    with _catching, warnings.catch_warnings(record=True, action="always") as caught:
        for place, record in records[:MOST_SCENES]:
            try:
                scenes.append(_scene(place, record))
            except InputError as error:
                errors.append(error)
    if not scenes:
        raise errors[0] if errors else InputError(f"{name}: it is empty")
    notes = [*errors, *(each.message for each in caught or () if each.category is InputWarning)]
    has_more = len(records) > MOST_SCENES
    return {"scenes": scenes, "hasMore": has_more, "warnings": [*dict.fromkeys(map(str, notes))]}


def _scene(place: str, record: Any) -> dict[str, Any]:
    if isinstance(record, InputError):
        raise record
    with located(place):
        if _is_of_another_domain(record):
            return {"world": shown_world({"background": "white", "objects": [], "fixed": record})}
        scene: dict[str, Any] = {"world": checked_world(record).to_dict()}
        if captions := _captions(record):
            scene["captions"] = captions
    if record.get("reading") in ("strict", "everyday"):
        scene["reading"] = record["reading"]
    inner = scene_of_row(record) or record
    taken = _WORLD_KEYS | scene.keys()
    if "objects" in inner and (own := {k: v for k, v in inner.items() if k not in taken}):
        scene["own"] = own
    return scene


def _is_of_another_domain(record: Any) -> bool:
    return any(domain_named(name).recognises(record) for name in ("clevr", "detections"))


def _captions(record: dict[str, Any]) -> list[dict[str, str]]:
    """Those that Save wrote, or the text of a dataset's row."""
    wanted = "false" if record.get("label") in (0, "false") else "true"
    listed = record.get("captions")
    listed = listed if isinstance(listed, list) else list(filter(None, map(record.get, _TEXT_KEYS)))
    found = [
        each if isinstance(each, dict) else {"text": each, "wanted": wanted} for each in listed
    ]
    if not all(isinstance(each.get("text"), str) for each in found):
        return []
    if len(found) > MAX_CAPTIONS or any(len(each["text"]) > MAX_CAPTION_LENGTH for each in found):
        raise InputError(
            f"a scene has up to {MAX_CAPTIONS} captions of {MAX_CAPTION_LENGTH} characters"
        )
    return [{"text": each["text"], "wanted": str(each.get("wanted", "true"))} for each in found]
