"""data/SPLIT-00000-of-0000N.parquet, with the schema that the `datasets` library writes."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from pyshape.datasets.config import Config
from pyshape.datasets.storing.columns import IMAGE, LABEL, LABEL_NAMES, PICTURES
from pyshape.datasets.storing.formats.layout import Layout
from pyshape.datasets.storing.shards import Record
from pyshape.errors import InputError, optional_module

_ROWS_PER_FILE = 50_000
_ROWS_PER_GROUP = 500


def require(_config: Config) -> None:
    _library()


def _library() -> tuple[Any, Any]:
    return optional_module("pyarrow", "parquet"), optional_module("pyarrow.parquet", "parquet")


def write(layout: Layout) -> None:
    arrow, parquet = _library()
    for split, count in layout.manifest.rows.items():
        rows, files = map(_row, layout.records(split)), -(-count // _ROWS_PER_FILE)
        columns = layout.columns
        metadata = {"huggingface": json.dumps({"info": {"features": _feature(columns)}})}
        schema = arrow.schema(_arrow_type(columns, arrow), metadata)
        for number in range(files):
            in_file = islice(rows, _ROWS_PER_FILE)
            with (
                layout.stream(f"data/{split}-{number:05}-of-{files:05}.parquet") as file,
                parquet.ParquetWriter(file, schema) as writer,
            ):
                while group := list(islice(in_file, _ROWS_PER_GROUP)):
                    writer.write_table(arrow.Table.from_pylist(group, schema))


def _row(record: Record) -> dict[str, Any]:
    path = f"{record.number:08}.png"
    pictures = {name: {"bytes": data, "path": path} for name, data in record.pictures().items()}
    return pictures | record.fields()


def _arrow_type(column: Any, arrow: Any) -> Any:
    if isinstance(column, list):
        return arrow.list_(_arrow_type(column[0], arrow))
    if isinstance(column, dict):
        return arrow.struct({name: _arrow_type(inner, arrow) for name, inner in column.items()})
    if column == IMAGE:
        return _arrow_type({"bytes": "binary", "path": "string"}, arrow)
    return arrow.type_for_alias("int64" if column == LABEL else column)


def _feature(column: Any) -> Any:
    if isinstance(column, list):
        return [_feature(column[0])]  # the spelling that old and new versions both read
    if isinstance(column, dict):
        return {name: _feature(inner) for name, inner in column.items()}
    if column == LABEL:
        return {"names": LABEL_NAMES, "_type": "ClassLabel"}
    return {"_type": "Image"} if column == IMAGE else {"dtype": column, "_type": "Value"}


def hub_files(split: str) -> list[str]:
    return [f"data/{split}-*.parquet"]


def read(folder: Path, split: str) -> Iterator[tuple[str, Any]]:
    arrow, parquet = _library()
    for path in sorted(folder.glob(f"data/{split}-*.parquet")):
        try:
            file = parquet.ParquetFile(path)
            names = [name for name in file.schema_arrow.names if name not in PICTURES]
            batches = file.iter_batches(_ROWS_PER_GROUP, columns=names)
            for number, row in enumerate(row for batch in batches for row in batch.to_pylist()):
                yield f"{path}: row {number}", row
        except (arrow.ArrowException, OSError) as error:
            raise InputError(f"{path}: cannot read it: {error}") from None
