"""Where a result came from, and the command that makes it again."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from explorer.corpus.store import Corpus
from explorer.resources import corpora_folder


@dataclass(frozen=True)
class Source:
    corpus: Corpus
    verb: str
    words: Sequence[str]
    options: Iterable[tuple[str, Any]]

    def command(self, *, with_path: bool = False) -> str:
        """Exports say CORPUS, since a path would tell their readers about the owner's machine."""
        folder = self.corpus.folder.resolve()
        corpus = (
            "demo"
            if folder == (corpora_folder() / "demo").resolve()
            else str(folder)
            if with_path
            else "CORPUS"
        )
        options = [
            f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
            for name, value in self.options
            if value is not None and value is not False
        ]
        # After --, a word such as -ne is not taken for an option.
        dashed = any(word.startswith("-") for word in self.words)
        arguments = [*options, "--", corpus, *self.words] if dashed else [corpus, *self.words, *options]
        return shlex.join(["lexidrift", self.verb, *arguments])

    def __str__(self) -> str:
        return (
            f"{self.corpus.manifest.name} (fingerprint {self.corpus.manifest.fingerprint}). {self.command()}"
        )
