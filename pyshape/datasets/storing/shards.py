"""A shard is a run of finished rows, as bytes that any worker can send and any format use."""

import json
import zlib
from typing import Any

import msgspec

from pyshape.datasets.making.rows import Rows
from pyshape.datasets.storing.png import png
from pyshape.engine.collector import collector_paused


class Record(msgspec.Struct, array_like=True):
    split: str
    number: int
    json: str
    image: bytes | None
    mask: bytes | None

    def fields(self) -> dict[str, Any]:
        return dict(json.loads(self.json))

    def pictures(self) -> dict[str, bytes]:
        named = {"image": self.image, "mask": self.mask}
        return {name: content for name, content in named.items() if content}


@collector_paused()
def make_shard(rows: Rows, number: int, n: int) -> bytes:
    block, start = divmod(number * rows.per_shard, rows.per_block)
    made = [row for row in rows.block(block, n)[start : start + rows.per_shard] if row.number < n]
    config = rows.recipe.config
    # A trainer would show any picture to the model, and here it is of a right answer.
    is_text_only = config.chat and not rows.task.shows_picture
    images = [None] * len(made) if is_text_only else map(png, rows.images(made))
    records = [
        Record(
            row.split,
            row.number,
            msgspec.json.encode(fields).decode(),
            image,
            png(rows.mask(row)) if config.masks and image else None,
        )
        for row, fields, image in zip(made, rows.fields(made), images, strict=True)
    ]
    content = msgspec.msgpack.encode(records)
    return zlib.crc32(content).to_bytes(4) + content


def is_whole(shard: bytes) -> bool:
    return len(shard) > 4 and shard[:4] == zlib.crc32(shard[4:]).to_bytes(4)


def read_shard(shard: bytes) -> list[Record]:
    return msgspec.msgpack.decode(shard[4:], type=list[Record])
