"""The one error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class LexidriftError(Exception):
    """A mistake the user can mend. The message gives the value, the cause and the fix."""


class BusyError(LexidriftError):
    """The same request may succeed in a moment."""

    def __init__(self) -> None:
        super().__init__("The server is busy with other readers.")


class UnknownWordError(LexidriftError):
    """The corpus does not hold a word; `suggestions` are its nearest spellings."""

    def __init__(self, word: str, suggestions: list[str]) -> None:
        self.cause = f"“{word}” does not occur in this corpus."
        hint = f" Did you mean: {', '.join(suggestions)}?" if suggestions else ""
        super().__init__(self.cause + hint)
        self.word = word
        self.suggestions = suggestions


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a full disk or a forbidden folder as the user's to mend."""
    try:
        yield
    except OSError as error:
        raise LexidriftError(f"{path} could not be written: {error.strerror or error}.") from error


@contextmanager
def damage_to(name: object) -> Iterator[None]:
    """Report a failure of the library that reads a file as damage to the file. Each has errors of its own."""
    try:
        yield
    except (LexidriftError, MemoryError):
        raise
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise LexidriftError(f"{name} cannot be read: {error.strerror}.") from error
    except Exception as error:
        cause = " ".join(str(error).split())[:160]
        raise LexidriftError(f"{name} is damaged or incomplete ({cause}). Save or copy it again.") from error


@contextmanager
def needing(library: str, purpose: str) -> Iterator[None]:
    """For importing a library that is left out of the install where it has no wheel."""
    try:
        yield
    except ImportError as error:
        raise LexidriftError(
            f"{purpose} needs {library}, which has no ready build for this Python or processor. "
            f"Use Python 3.13 for x86-64, or build it with: pip install {library}"
        ) from error
