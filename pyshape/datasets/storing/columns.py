"""The types of a stored row's fields, for Parquet's schema and the dataset's card."""

from typing import Any

from pyshape.datasets.config import Config
from pyshape.datasets.storing.shards import Record
from pyshape.datasets.tasks import task_named
from pyshape.domains.shapes.objects import FIELD_RANGES, Box

IMAGE, LABEL = "image", "label"
LABEL_NAMES = ("false", "true")
PICTURES = ("image", "mask")

# A list stands for a list of its one item, a dict for a struct, and other names are Arrow's.
_OBJECT = {"shape": "string", "color": "string", **dict.fromkeys(FIELD_RANGES, "float64")}
_WORLD = {"version": "int64", "background": "string", "objects": [_OBJECT]}
_BOX = dict.fromkeys(Box.__struct_fields__, "float64")
_MESSAGES = [{"role": "string", "content": "string"}]
_COMMON: dict[str, Any] = {
    **dict.fromkeys(PICTURES, IMAGE),
    "index": "int64",
    "group": "int64",
    "search": "int64",
    "construct": "string",
    "tags": ["string"],
    "world": _WORLD,
    "boxes": [["float64"]],
    "prompt": _MESSAGES,
    "completion": _MESSAGES,
}


def columns_of(config: Config, sample: Record, has_outlines: bool) -> dict[str, Any]:
    """The type of each field that rows like the sample have, in their order."""
    types = {**_COMMON, **task_named(config.task).columns}
    if has_outlines:
        types["world"] = _WORLD | {"objects": [_OBJECT | {"outlined": "bool"}]}
    if "boxes" in sample.fields()["world"]:
        types["world"] = types["world"] | {"boxes": [_BOX]}
    return {name: types[name] for name in (*sample.pictures(), *sample.fields())}
