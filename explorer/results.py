"""What every result knows: its title, its verdict, its table, and the command that makes it again."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from explorer.corpus.store import Corpus
from explorer.resources import corpora_folder
from explorer.settings import Option
from explorer.wording import shell_line


@dataclass(frozen=True)
class Command:
    verb: str
    words: Sequence[str]
    options: Sequence[Option]

    def line(self, corpus: Corpus, *, with_path: bool = False, windows: bool = os.name == "nt") -> str:
        """Exports say CORPUS, since a path would tell their readers about the owner's machine."""
        folder = corpus.folder.resolve()
        named = (
            "demo"
            if folder == (corpora_folder() / "demo").resolve()
            else str(folder)
            if with_path
            else "CORPUS"
        )
        given = [
            (
                name,
                "FOLDER" if name == "model" and not with_path and Path(str(value)).is_absolute() else value,
            )
            for name, value in (*(("within", each) for each in corpus.filters), *self.options)
        ]
        options = [
            f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}") for name, value in given
        ]
        # After --, a word such as -ne is not taken for an option.
        dashed = any(word.startswith("-") for word in self.words)
        arguments = [*options, "--", named, *self.words] if dashed else [named, *self.words, *options]
        return shell_line("lexidrift", self.verb, *arguments, windows=windows)

    def making(self, kind: str) -> "Command":
        """The one that prints this kind of file."""
        return replace(self, options=[*self.options, ("format", kind)])

    def source(self, corpus: Corpus) -> str:
        """The line that an export carries."""
        return f"{corpus.manifest.name} (fingerprint {corpus.manifest.fingerprint}). {self.line(corpus)}"


@dataclass(frozen=True, kw_only=True)
class Result(ABC):
    """Worked out once. The screen, the notebook, exports, commands and calls only present it."""

    title: str
    command: Command
    #: What it shows, in a sentence.
    verdict: str = ""

    @abstractmethod
    def table(self) -> pl.DataFrame:
        """Under the column names that programs rely on."""

    def headed(self) -> pl.DataFrame:
        """The same rows for people, under the screen's headings."""
        return self.table()
