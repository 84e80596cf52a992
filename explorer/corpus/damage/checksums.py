"""Checksums of an index's files. A file is read only if it was touched since it last matched."""

import json
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

_RECORD = "verified.json"
_BLOCK_BYTES = 1 << 20


def checksums_of(index: Path, names: Iterable[str]) -> dict[str, int]:
    """Those of a new index, whose files count as verified from now on."""
    stamps = {name: stamp_of(index / name) for name in names}
    found = _read(index, stamps)
    _record(index, {name: [found[name], *stamp] for name, stamp in stamps.items()})
    return found


def altered_file(index: Path, expected: Mapping[str, int]) -> str | None:
    """The first file whose checksum is not the one expected."""
    stamps = {name: stamp_of(index / name) for name in expected}
    now = {name: [expected[name], *stamp] for name, stamp in stamps.items()}
    verified = _recorded(index)
    if not (touched := {name: stamps[name] for name in expected if verified.get(name) != now[name]}):
        return None
    wrong = [name for name, found in _read(index, touched).items() if found != expected[name]]
    if not wrong:
        _record(index, now)
    return next(iter(wrong), None)


def stamp_of(path: Path) -> tuple[int, int]:
    """A faulty copy may be given the original's time of modification, but never its time of change."""
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns


def _read(index: Path, stamps: Mapping[str, tuple[int, int]]) -> dict[str, int]:
    from explorer.corpus.parallel import ordered_map

    found = ordered_map(lambda name: _checksum(index / name, stamps[name]), list(stamps))
    return dict(zip(stamps, found, strict=True))


@lru_cache(maxsize=1024)
def _checksum(path: Path, stamp: tuple[int, int]) -> int:
    """Remembered by its stamp, so that a server reads a damaged or read-only file only once."""
    from zlib_ng.zlib_ng import crc32  # Several times as fast as zlib's.

    value = 0
    with path.open("rb", buffering=0) as file:
        while block := file.read(_BLOCK_BYTES):
            value = crc32(block, value)
    return value


def _recorded(index: Path) -> dict[str, list[int]]:
    try:
        return dict(json.loads((index / _RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _record(index: Path, verified: Mapping[str, list[int]]) -> None:
    draft = index / f".{secrets.token_hex(4)}.partial"
    with suppress(OSError):  # A corpus on a read-only or full disk still opens, only more slowly.
        try:
            draft.write_text(json.dumps(verified), encoding="utf-8")
            draft.replace(index / _RECORD)
        finally:
            draft.unlink(missing_ok=True)
