"""README.md: a dataset's card, with the front matter that the Hugging Face hub reads."""

import hashlib
import json
from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from textwrap import indent
from typing import Any

import msgspec

from pyshape.datasets.config import Config
from pyshape.datasets.storing.columns import IMAGE, LABEL, LABEL_NAMES
from pyshape.datasets.storing.formats.layout import Format, Layout
from pyshape.datasets.storing.manifest import CHECKSUMS, MANIFEST
from pyshape.datasets.tasks import task_named
from pyshape.domains.shapes.words import BUILT_IN

_ROWS_MEASURED = 100
_SIZES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M", "100M<n<1B")
_TEXT = """\
# {title}

{n:,} rows about worlds of coloured shapes, pictured {size} pixels square.
pyshape {version} drew each world at random and derived each answer from its rules of meaning.
No person or model labelled them.

| Split | Rows |
|---|--:|
{splits}

Each row has {fields}.
`construct` names what the row tests, and `world` lists the objects in its picture.
Rows of one `group` belong together. Groups of one `search` are alike: cluster intervals on it.

A model is asked, for example:

{prompt}

and a right reply is:

{solution}

## How it was made

The seed is {seed}. These settings differ from the defaults:

{settings}

`{manifest}` has the whole config{own_words} and the versions of the libraries.
With the same versions, this makes the same rows again. The second command checks every answer.

    pyshape dataset {manifest} -o ../again
    pyshape audit .

`sha256sum -c {checksums}` checks the files.

## Credit

The shapes, the kinds of caption and their three-valued semantics come from
[ShapeWorld](https://github.com/AlexKuhnle/ShapeWorld) by Alexander Kuhnle.
"""


def card(layout: Layout, format: Format) -> bytes:
    """To be made after the data, whose checksums it needs."""
    manifest, config = layout.manifest, layout.recipe.config
    sample, task = next(layout.records(next(iter(manifest.rows)))), task_named(config.task)
    columns, title = layout.columns, f"pyshape {config.task.replace('_', ' ')}"
    front = {
        "pretty_name": title,
        "language": ["en"],
        "task_categories": ["image-text-to-text" if task.shows_picture else "text-generation"],
        "tags": ["synthetic", "shapeworld", "pyshape"],
        "size_categories": [_SIZES[max(0, len(str(manifest.n)) - 3)]],
        **_loading(layout, columns, format),
    }
    is_extended = manifest.vocabulary != BUILT_IN.origin
    text = _TEXT.format(
        title=title,
        n=manifest.n,
        size=config.size,
        version=manifest.versions["pyshape"],
        splits="\n".join(f"| {split} | {rows:,} |" for split, rows in manifest.rows.items()),
        fields=", ".join(f"`{name}`" for name in columns),
        prompt=_quoted(task.prompt(sample.fields())),
        solution=_quoted(task.solution(sample.fields())),
        seed=manifest.seed,
        settings=_quoted("\n".join(_settings(config))),
        manifest=MANIFEST,
        own_words=", the added words and rules," if is_extended else "",
        checksums=CHECKSUMS,
    )
    return "\n".join(["---", *_yaml(front), "---", "", text]).encode()


def _quoted(text: str) -> str:
    """An indented block, which nothing in a user's text can end or turn into markup."""
    return indent("\n".join(text.splitlines()), "    ")


def _settings(config: Config) -> Iterator[str]:
    usual = msgspec.to_builtins(Config())
    for key, value in msgspec.to_builtins(config).items():
        if value != usual[key]:
            yield f"{key}: {json.dumps(value, ensure_ascii=False)}"


def _loading(layout: Layout, columns: dict[str, Any], format: Format) -> dict[str, Any]:
    manifest = layout.manifest
    if not format.has_pictures:
        columns = {name: column for name, column in columns.items() if column != IMAGE}
    # The datasets library caches a folder by its name and front matter, so that must differ
    # whenever the data does.
    digest = hashlib.sha256(msgspec.json.encode([manifest.config, manifest.checksums]))
    config = {
        "config_name": "default",
        "description": f"data {digest.hexdigest()[:16]}",
        "data_files": [{"split": name, "path": format.hub_files(name)} for name in manifest.rows],
        "features": _features(columns),  # the loader of pictures looks only here
        **layout.loader_options,
    }
    splits = [
        {"name": name, "num_examples": rows, "num_bytes": round(rows * _row_bytes(layout, name))}
        for name, rows in manifest.rows.items()
    ]
    return {"configs": [config], "dataset_info": {"features": _features(columns), "splits": splits}}


def _row_bytes(layout: Layout, split: str) -> float:
    """An estimate, which spares reading every row again."""
    records = islice(layout.records(split), _ROWS_MEASURED)
    return fmean(len(r.json) + sum(map(len, r.pictures().values())) for r in records)


def _features(columns: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"name": name, **_feature(column)} for name, column in columns.items()]


def _feature(column: Any) -> dict[str, Any]:
    if isinstance(column, dict):
        return {"struct": _features(column)}
    if isinstance(column, list):
        item = _feature(column[0])
        return {"list": item.get("dtype") or item.get("struct") or item}
    if column == LABEL:
        return {"dtype": {"class_label": {"names": list(LABEL_NAMES)}}}
    return {"dtype": column}


def _yaml(value: Any) -> Iterator[str]:
    """The lines of a value in block style. A scalar is written as JSON, which YAML includes."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if isinstance(inner, (dict, list)):
                yield from (f"{key}:", *(f"  {line}" for line in _yaml(inner)))
            else:
                yield f"{key}: {json.dumps(inner)}"
    elif isinstance(value, list):
        for item in value:
            first, *rest = _yaml(item)
            yield from (f"- {first}", *(f"  {line}" for line in rest))
    else:
        yield json.dumps(value)
