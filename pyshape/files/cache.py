"""Keeps on disk what is slow to make. Missing, read-only or damaged, it only costs that time."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path

# Entries are spread over 16 folders, so that a write has few others to count.
_BYTES_IN_FOLDER = 8_000_000
_BYTES_IN_ENTRY = 2_000_000
_BLOCK = 4096  # what the smallest file takes
_DIGEST = 32
_USER = os.geteuid() if hasattr(os, "geteuid") else 0  # Windows gives every file this owner


def recall(key: bytes) -> bytes | None:
    """What was kept under a key, which must hold everything that the content depends on."""
    try:
        with _path(key).open("rb") as file:  # some entries are code, so only our own are read
            stored = file.read() if os.fstat(file.fileno()).st_uid == _USER else b""
    except (OSError, RuntimeError):
        return None
    checksum, content = stored[:_DIGEST], stored[_DIGEST:]
    return content if checksum == _checksum(key, content) else None


def keep(key: bytes, content: bytes) -> None:
    """An entry appears whole or not at all, so many processes may read and write at once."""
    if len(content) > _BYTES_IN_ENTRY:
        return
    with suppress(OSError, RuntimeError):
        path = _path(key)
        path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(exist_ok=True)
        _make_room(path.parent, len(content))
        draft = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
        draft.write_bytes(_checksum(key, content) + content)
        draft.replace(path)


def _path(key: bytes) -> Path:
    chosen, name = Path(os.environ.get("XDG_CACHE_HOME", "")), hashlib.sha256(key).hexdigest()
    return Path(
        chosen if chosen.is_absolute() else Path.home() / ".cache", "pyshape", name[0], name
    )


def _checksum(key: bytes, content: bytes) -> bytes:
    return hashlib.sha256(key + content).digest()


def _make_room(folder: Path, needed: int) -> None:
    """Delete the oldest entries."""
    with os.scandir(folder) as entries:
        newest_first = sorted(entries, key=lambda entry: -entry.stat().st_mtime)
    for entry in newest_first:
        needed += max(entry.stat().st_size, _BLOCK)
        if needed > _BYTES_IN_FOLDER:
            os.unlink(entry)
