"""A row as plain data, whichever library it came through."""

from collections.abc import Mapping
from typing import Any

from pyshape.errors import InputError
from pyshape.files import json_value, located

_UNUSED = ("image", "images", "mask", "prompt", "completion", "completion_ids")
_MAY_BE_JSON = ("world", "boxes", "target_boxes", "choices")


def plain_row(row: Any) -> dict[str, Any]:
    """A row as a file has it, from pandas, `datasets` or a `Dataset`."""
    fields = row._asdict() if hasattr(row, "_asdict") else row
    if not hasattr(fields, "keys"):
        raise InputError(f"expected a row with named fields, got {row!r:.40}")
    plain: dict[str, Any] = _plain({k: v for k, v in fields.items() if k not in _UNUSED})
    for key in _MAY_BE_JSON:
        if isinstance(text := plain.get(key), str) and text.lstrip().startswith(("[", "{")):
            with located(key):
                plain[key] = json_value(text)
    return plain


def _plain(value: Any) -> Any:
    """Tables give None for the fields that only other rows have."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items() if not is_missing(item)}
    return list(map(_plain, value)) if isinstance(value, (list, tuple)) else value


def is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and value != value)
