"""Writes a dataset so that a run can be killed at any point and resumed to the same bytes.

Workers make shards, which are kept in a hidden folder. Meanwhile they are laid out, in order, in
the chosen format. The manifest comes last, and marks the dataset as whole.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import filelock

from pyshape.datasets.making.rows import Rows
from pyshape.datasets.storing.card import card
from pyshape.datasets.storing.formats import format_named
from pyshape.datasets.storing.formats.layout import Layout
from pyshape.datasets.storing.identity import short_identity
from pyshape.datasets.storing.manifest import (
    CARD,
    CHECKSUMS,
    DAMAGES,
    MANIFEST,
    Manifest,
    damaged_files,
    digest,
    read_manifest,
)
from pyshape.datasets.storing.shards import Record, is_whole, make_shard, read_shard
from pyshape.datasets.storing.workers import run_jobs
from pyshape.errors import InputError, require_whole
from pyshape.files import PathLike
from pyshape.files.processes import MAX_WORKERS, available_cores

UNFINISHED = ".unfinished"
_LOCK = f"{UNFINISHED}/lock"
_LOCK_SECONDS = 0.2  # for the workers of a killed run to follow it


def build(
    rows: Rows,
    n: int,
    path: PathLike,
    format: str,
    workers: int | None,
    scheduler: str | None,
    on_progress: Callable[[int], object],
) -> None:
    format_named(format).require(rows.recipe.config)
    workers = available_cores() if workers is None else workers
    require_whole("workers", workers, 1, MAX_WORKERS)
    folder, manifest = Path(path), Manifest.of(rows, n, format)
    aside = folder / UNFINISHED
    try:
        # Asked before locking too, which would leave a file in a folder that is not ours.
        if _is_finished(folder, manifest) and not aside.exists():
            return
        with _locked(folder):
            if not _is_finished(folder, manifest):
                _put(aside / MANIFEST, manifest.encoded(), aside)
                shards = _Shards(rows, n, aside, workers, scheduler, on_progress)
                with closing(shards.made):  # so that an error here stops the workers
                    _lay_out(rows, shards.records, folder, manifest)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot write it: {error.strerror or error}. "
            "What is done is kept; run the same command again to resume"
        ) from None


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keeps other runs out. The system frees the lock if this one is killed."""
    (folder / UNFINISHED).mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / _LOCK)
    try:
        lock.acquire(timeout=_LOCK_SECONDS)
    except filelock.Timeout:
        raise InputError(
            f"{folder}: another run is writing to it; wait for that one, or use a new folder"
        ) from None
    try:
        yield
    finally:
        lock.release()
        # Deleting a lock file could let two runs in, but none writes to a finished dataset.
        if (folder / MANIFEST).exists():
            shutil.rmtree(folder / UNFINISHED, ignore_errors=True)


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
        # Shards that another version made have other names, so its rows are never mixed in.
        self._aside, self._prefix = aside, f"shard-{short_identity()}-"
        self._numbers = range(-(-n // rows.per_shard))
        self._kept = {
            int(path.name.removeprefix(self._prefix))
            for path in aside.glob(f"{self._prefix}*")
            if is_whole(path.read_bytes())
        }
        missing = (number for number in self._numbers if number not in self._kept)
        self.made = run_jobs(partial(make_shard, rows, n=n), missing, workers, scheduler)
        self._n, self._per_shard, self._on_progress = n, rows.per_shard, on_progress

    def records(self, split: str) -> Iterator[Record]:
        for number in self._numbers:
            while number not in self._kept:
                self._keep(*next(self.made))
            shard = self._path(number).read_bytes()
            yield from (record for record in read_shard(shard) if record.split == split)

    def _path(self, number: int) -> Path:
        return self._aside / f"{self._prefix}{number}"

    def _keep(self, number: int, shard: bytes) -> None:
        _put(self._path(number), shard, self._aside)
        self._kept.add(number)
        self._on_progress(min(self._n, len(self._kept) * self._per_shard))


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
        # A run that was killed before its first write leaves at most the lock and a draft.
        ours = {folder / UNFINISHED, folder / _LOCK, *folder.glob(f"{UNFINISHED}/draft-*")}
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
    if marker != markers[0]:
        return False
    if found.source != wanted.source:
        raise InputError(
            f"{folder}: it holds a dataset that another revision of pyshape wrote, whose rows may "
            "differ from this one's; use a new folder"
        )
    for name, damage in damaged_files(folder, found):
        raise InputError(f"{folder}: {name} {DAMAGES[damage]}; use a new folder")
    return True


def _lay_out(
    rows: Rows, records: Callable[[str], Iterator[Record]], folder: Path, manifest: Manifest
) -> None:
    recipe, aside = rows.recipe, folder / UNFINISHED
    counts = {
        split: len(recipe.schedule.rows_in(split, manifest.n, rows.per_group))
        for split in recipe.splits
    }
    manifest.rows = {split: count for split, count in counts.items() if count}
    with (aside / CHECKSUMS).open("w", encoding="utf-8", newline="\n") as listing:
        layout = Layout(folder, aside, listing, manifest, recipe, records)
        format = format_named(manifest.format)
        format.write(layout)
        layout.put(CARD, card(layout, format))
    (aside / CHECKSUMS).replace(folder / CHECKSUMS)
    manifest.checksums[CHECKSUMS] = digest(folder / CHECKSUMS) or ""
    _put(folder / MANIFEST, manifest.encoded(), aside)
