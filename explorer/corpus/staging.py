"""Writing a corpus so that a reader sees the old one or the new one, and never half of either."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl
from filelock import FileLock, Timeout

from explorer.corpus.arrays import array_path
from explorer.corpus.damage.checksums import checksums_of
from explorer.corpus.manifest import FILE_NAME, INDEX_NAME, Manifest, is_corpus, read_manifest
from explorer.corpus.store import release
from explorer.errors import LexidriftError, writing

_FINGERPRINTED = {
    "documents": ["year", "date", "group", "metadata", "sentences"],
    "words": ["word", "context"],
    "forms": ["word"],
}


@contextmanager
def sole_writer(out: Path) -> Iterator[Path]:
    """Keeps builds and other changes away from `out`, and gives a folder beside it to work in."""
    holder = out.parent / f".{out.name}.building"
    holder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(holder / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise LexidriftError(f"Another build is writing {out}. Wait for it to end.") from None
    try:
        yield holder
    finally:
        lock.release()
        with suppress(OSError):  # The next build may have moved in already.
            (holder / "lock").unlink(missing_ok=True)
            holder.rmdir()


@contextmanager
def staging_folder(out: Path, *, reserved: bool = False) -> Iterator[Path]:
    """An empty folder beside `out` for one build. What a killed build left there is cleared first.

    A folder that is `reserved` for a corpus may hold other files, which its deletion left there.
    """
    in_the_way = FILE_NAME if reserved else "*"
    if out.exists() and not (out.is_dir() and (is_corpus(out) or not any(out.glob(in_the_way)))):
        raise LexidriftError(f"{out} already exists and is not a corpus. Choose a new or empty folder.")
    with sole_writer(out) as holder:
        stage = holder / "stage"
        try:
            shutil.rmtree(stage, ignore_errors=True)
            stage.mkdir()
            yield stage
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def new_index(stage: Path) -> Path:
    """An empty folder for an index. No other has had its name, so what is cached by its path is never stale."""
    (index := stage / f"index-{secrets.token_hex(6)}").mkdir()
    return index


def publish(index: Path, manifest: Manifest, out: Path) -> None:
    """Make the staged `index` folder the corpus at `out`. Other files in `out` are the user's, and stay."""
    ready = index.parent / "ready"
    ready.mkdir()
    index.rename(ready / manifest.index)
    (ready / FILE_NAME).write_text(manifest.to_json(), encoding="utf-8")
    for path in ready.rglob("*.*"):
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    if not out.exists():
        ready.rename(out)
        return
    (ready / manifest.index).rename(out / manifest.index)
    (ready / FILE_NAME).replace(out / FILE_NAME)
    release(out)
    for child in out.iterdir():
        if INDEX_NAME.fullmatch(child.name) and child.name != manifest.index:
            shutil.rmtree(
                child, ignore_errors=True
            )  # Another program may have it mapped. The next build tries again.


def sealed(index: Path) -> dict[str, Any]:
    """The fields of a manifest that follow from a finished index.

    The fingerprint covers all that results depend on, so the same text and options give the same one anywhere.
    """
    digest = hashlib.sha256()
    for name in ("tokens", "token_starts"):
        with array_path(index, name).open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    for table, columns in _FINGERPRINTED.items():
        digest.update(
            pl.read_parquet(index / f"{table}.parquet", columns=columns, glob=False).write_csv().encode()
        )
    sizes = {path.relative_to(index).as_posix(): path.stat().st_size for path in sorted(index.rglob("*.*"))}
    return {
        "fingerprint": digest.hexdigest()[:16],
        "index": index.name,
        "files": sizes,
        "checksums": checksums_of(index, sizes),
    }


def amend(folder: Path, **changes: Any) -> None:
    """Change what a corpus's manifest says of it, such as its name."""
    with writing(folder), staging_folder(folder) as stage:
        with (stage / FILE_NAME).open("w", encoding="utf-8") as file:
            file.write(replace(read_manifest(folder), **changes).to_json())
            file.flush()
            os.fsync(file.fileno())
        (stage / FILE_NAME).replace(folder / FILE_NAME)
