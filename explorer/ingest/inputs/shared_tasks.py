"""Folders as SemEval and DWUG distribute them, of which only a part is the text."""

import re
from collections.abc import Sequence
from dataclasses import replace

from explorer.errors import LexidriftError
from explorer.ingest.inputs.files import File

_SEMEVAL = re.compile(r"(|.*?/)(corpus[12])(?:\.txt$|/)")


def semeval_files(files: Sequence[File], *, lemmatise: bool) -> list[File] | None:
    """The two corpora of a SemEval folder, without their lemmas if those are not wanted. None for any other folder."""
    found = [(match, file) for file in files if (match := _SEMEVAL.match(file.name)) and not file.named]
    # Someone's own corpus1 and corpus2 hold prose, not compressed lemmas with a list of targets beside them.
    has_targets = any(file.name.endswith("/targets.txt") for file in files)
    if len({match[2] for match, _ in found}) < 2 or not (
        has_targets or all(file.compressed for _, file in found)
    ):
        return None
    if len(roots := sorted({match[1] for match, _ in found})) > 1:
        raise LexidriftError(f"There are several corpus pairs here. Build one at a time: {', '.join(roots)}.")
    kept = [
        (match, file) for match, file in found if lemmatise or "/lemma/" not in file.name[match.end() - 1 :]
    ] or found
    return [replace(file, group=match[2]) for match, file in kept]


def dwug_files(files: Sequence[File]) -> list[File] | None:
    """The uses of a DWUG folder, without its judgments and statistics. None for any other folder."""
    uses = [file for file in files if file.name.endswith("/uses.csv")]
    return uses if uses and any(file.name.endswith("/judgments.csv") for file in files) else None
