"""The options of a build. Light on imports, so that the command line can list them at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.errors import LexidriftError


@dataclass(frozen=True)
class Recipe:
    """How to read texts and build a corpus. What is None is worked out from the texts."""

    name: str = ""
    language: str | None = None
    tokenised: bool = False
    lemmatise: bool = True
    #: Keep parts of speech apart, as in bank_NOUN. Only annotated text has them.
    pos: bool = False
    min_count: int = 3
    #: None for the language's own, and empty to keep every word.
    stop_list: frozenset[str] | None = None
    text_column: str | None = None
    date_column: str | None = None
    group_by: str | None = None
    reverse: bool = False
    #: The address of a Dask scheduler whose workers share the build. It does not change the corpus.
    scheduler: str | None = None
    credit: str = ""
    suggested_words: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.min_count < 1:
            raise LexidriftError(f"The minimum count is {self.min_count}. It must be 1 or more.")
