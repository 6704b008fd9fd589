"""The interface of an output format, and the folder that it writes to."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple, TextIO

from pyshape.datasets.config import Config
from pyshape.datasets.recipe import Recipe
from pyshape.datasets.storing.columns import columns_of
from pyshape.datasets.storing.manifest import Manifest, digest
from pyshape.datasets.storing.shards import Record

METADATA = "metadata.jsonl"


@dataclass
class Layout:
    """Each file has its checksum listed, and each but a picture appears whole or not at all."""

    folder: Path
    aside: Path
    listing: TextIO
    manifest: Manifest
    recipe: Recipe
    records: Callable[[str], Iterator[Record]]  # of one split, in order
    loader_options: dict[str, Any] = field(default_factory=dict)  # for the card's config
    _made: set[str] = field(default_factory=set)

    @cached_property
    def columns(self) -> dict[str, Any]:
        """The type of each field of the rows, in their order."""
        rows = (record for split in self.manifest.rows for record in self.records(split))
        first = next(rows)
        has_outlines = any('"outlined":' in record.json for record in chain([first], rows))
        return columns_of(self.recipe.config, first, has_outlines)

    def put(self, name: str, content: bytes) -> None:
        with self.stream(name) as file:
            file.write(content)

    def put_picture(self, name: str, content: bytes) -> None:
        """In place, which is quicker: no file names a picture until all are written."""
        with open(self._target(name), "wb") as file:
            file.write(content)
        self.listing.write(f"{hashlib.sha256(content).hexdigest()}  {name}\n")

    @contextmanager
    def stream(self, name: str) -> Iterator[IO[bytes]]:
        draft = self.aside / f"draft-{Path(name).name}"
        with draft.open("wb") as file:
            yield file
        checksum = digest(draft) or ""
        os.replace(draft, self._target(name))
        self.listing.write(f"{checksum}  {name}\n")
        self.manifest.checksums[name] = checksum

    def _target(self, name: str) -> str:
        """Its path, in a folder that exists. pathlib would show in the time for each row."""
        if (parent := name.rpartition("/")[0]) not in self._made:
            os.makedirs(self.folder / parent, exist_ok=True)
            self._made.add(parent)
        return f"{self.folder}/{name}"


class Format(NamedTuple):
    write: Callable[[Layout], None]
    read: Callable[[Path, str], Iterator[tuple[str, Any]]]  # a split's rows, each after its place
    hub_files: Callable[[str], list[str]]  # patterns of a split's files, for the datasets library
    require: Callable[[Config], None] = lambda config: None  # raises if it cannot be written
    has_pictures: bool = True  # whether those files give each row its picture
