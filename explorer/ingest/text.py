"""From a file to text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from explorer.errors import LexidriftError

_MIXED = "{} mixes encodings. Save it again as UTF-8."
_SAMPLE_BYTES = 8_000_000
# What editors save in. ASCII is left out: a file that opens in ASCII may go on in UTF-8.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
]


def _encoding(sample: bytes, name: object) -> str:
    import chardet

    found = chardet.detect(
        sample, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS, prefer_superset=False
    )
    if found["encoding"] is None:
        raise LexidriftError(f"{name} is not a text file. Save it as plain text (.txt).")
    return found["encoding"]


def decode(data: bytes, name: str) -> str:
    """Bytes as text, in whatever encoding they were saved."""
    try:
        return data.decode(_encoding(data, name))
    except UnicodeDecodeError as error:
        raise LexidriftError(_MIXED.format(name)) from error


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Open a plain or compressed text file in whatever encoding it was saved."""
    from xopen import xopen

    try:
        with xopen(path, "rb", threads=0) as file:
            encoding = _encoding(file.read(_SAMPLE_BYTES), path)
        with io.TextIOWrapper(xopen(path, "rb", threads=0), encoding) as text:
            yield text
    except UnicodeDecodeError as error:
        raise LexidriftError(_MIXED.format(path)) from error
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise LexidriftError(f"{path} cannot be read: {error.strerror}.") from error
    except LexidriftError:
        raise
    except Exception as error:  # Each decompressor has errors of its own.
        raise LexidriftError(f"{path} is damaged or incomplete ({error}). Copy it again.") from error
