"""Writes a dataset so that a run can be killed at any point and resumed to the same bytes.

Workers make shards, which are kept in a hidden folder. Meanwhile they are laid out, in order, in
the chosen format. The manifest comes last, and marks the dataset as whole.
"""

import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from pyshape.datasets.formats import FORMATS
from pyshape.datasets.formats.layout import Layout
from pyshape.datasets.manifest import (
    CHECKSUMS,
    MANIFEST,
    Manifest,
    altered_files,
    digest,
    read_manifest,
)
from pyshape.datasets.rows import Rows
from pyshape.datasets.shards import Record, is_whole, make_shard, read_shard
from pyshape.datasets.workers import MAX_WORKERS, available_cores, run_jobs
from pyshape.errors import InputError, require_whole, unknown
from pyshape.files import PathLike

UNFINISHED = ".unfinished"


def build(
    rows: Rows,
    n: int,
    path: PathLike,
    format: str,
    workers: int | None,
    scheduler: str | None,
    on_progress: Callable[[int], object],
) -> None:
    if format not in FORMATS:
        raise unknown("format", format, FORMATS)
    FORMATS[format].require(rows.recipe.config)
    workers = available_cores() if workers is None else workers
    require_whole("workers", workers, 1, MAX_WORKERS)
    folder, manifest = Path(path), Manifest.of(rows, n, format)
    aside = folder / UNFINISHED
    try:
        if not _is_finished(folder, manifest):
            aside.mkdir(parents=True, exist_ok=True)
            _put(aside / MANIFEST, manifest.encoded(), aside)
            # Closed, so that an error here stops the workers.
            with closing(_Shards(rows, n, aside, workers, scheduler, on_progress)) as shards:
                _lay_out(rows, shards.records, folder, manifest)
        if aside.exists():
            shutil.rmtree(aside)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot write it: {error.strerror or error}. "
            "What is done is kept; run the same command again to resume"
        ) from None


class _Shards:
    """Those in the hidden folder, and the rest as the workers deliver them."""

    def __init__(
        self,
        rows: Rows,
        n: int,
        aside: Path,
        workers: int,
        scheduler: str | None,
        on_progress: Callable[[int], object],
    ) -> None:
        self._paths = [aside / f"shard-{block}" for block in range(-(-n // rows.per_block))]
        self._missing = {
            block
            for block, path in enumerate(self._paths)
            if not path.exists() or not is_whole(path.read_bytes())
        }
        job = partial(make_shard, rows, n=n)
        self._made = run_jobs(job, sorted(self._missing), workers, scheduler)
        self._n, self._per_block, self._on_progress = n, rows.per_block, on_progress

    def records(self, split: str) -> Iterator[Record]:
        for block, path in enumerate(self._paths):
            while block in self._missing:
                self._keep(*next(self._made))
            yield from (record for record in read_shard(path.read_bytes()) if record.split == split)

    def _keep(self, block: int, shard: bytes) -> None:
        path = self._paths[block]
        _put(path, shard, path.parent)
        self._missing.remove(block)
        done = len(self._paths) - len(self._missing)
        self._on_progress(min(self._n, done * self._per_block))

    def close(self) -> None:
        self._made.close()


def _put(path: Path, content: bytes, aside: Path) -> None:
    """Drafts go in the hidden folder, so that a killed run leaves none among the data."""
    draft = aside / f"draft-{os.getpid()}"
    draft.write_bytes(content)
    draft.replace(path)


def _is_finished(folder: Path, wanted: Manifest) -> bool:
    """Whether this very dataset is there and whole. Refuses a folder that holds anything else."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(f"{folder}: it is not a folder")
    markers = (folder / MANIFEST, folder / UNFINISHED / MANIFEST)
    marker = next((path for path in markers if path.exists()), None)
    if marker is None:
        # A run that was killed before its first write leaves at most a draft.
        ours = {folder / UNFINISHED, *folder.glob(f"{UNFINISHED}/draft-*")}
        if others := {*folder.glob("*"), *folder.glob(f"{UNFINISHED}/*")} - ours:
            other = min(others).relative_to(folder)
            raise InputError(f"{folder}: it holds other files, such as {other}; use a new folder")
        return False
    try:
        found = read_manifest(marker)
    except InputError as error:
        raise InputError(f"{folder}: it holds other files; use a new folder ({error})") from None
    if differences := wanted.differences(found):
        what = ", ".join(differences)
        raise InputError(f"{folder}: it holds a dataset with another {what}; use a new folder")
    if marker == markers[0] and (altered := next(altered_files(folder, found), None)):
        raise InputError(f"{folder}: {altered} has changed since it was written; use a new folder")
    return marker == markers[0]


def _lay_out(
    rows: Rows, records: Callable[[str], Iterator[Record]], folder: Path, manifest: Manifest
) -> None:
    recipe, aside = rows.recipe, folder / UNFINISHED
    counts = Counter(recipe.split_of(number // rows.per_group) for number in range(manifest.n))
    manifest.rows = {split: counts[split] for split in recipe.sources if counts[split]}
    with (aside / CHECKSUMS).open("w", encoding="utf-8", newline="\n") as listing:
        layout = Layout(folder, aside, listing, manifest, recipe, records)
        FORMATS[manifest.format].write(layout)
    (aside / CHECKSUMS).replace(folder / CHECKSUMS)
    manifest.checksums[CHECKSUMS] = digest(folder / CHECKSUMS) or ""
    _put(folder / MANIFEST, manifest.encoded(), aside)
