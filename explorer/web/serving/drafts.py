"""Uploaded files on their way to being a corpus. A draft lives on the server, so it outlasts a reload."""

import secrets
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

import explorer
from explorer.corpus.staging import amend
from explorer.errors import LexidriftError, writing
from explorer.ingest import limits
from explorer.ingest.build import build_corpus
from explorer.ingest.inputs.files import File, bare_name, is_litter, natural_order, printable
from explorer.ingest.inputs.survey import Survey
from explorer.ingest.preview import Preview, preview
from explorer.ingest.recipe import Recipe
from explorer.progress import CancelledError, Progress, part
from explorer.web.serving.jobs import Job

_ABANDONED_SECONDS = 24 * 3600
_SUGGESTED_WORDS = 6


class Draft:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, Path] = {}
        self.survey: Survey | None = None
        self.build: Job | None = None
        self._claimed = 0
        self._lock = threading.Lock()

    def receive(self, name: str, stream: IO[bytes], size: int) -> None:
        """Store one file under a name of ours. Its own name is only ever a label."""
        with self._lock:
            if self._claimed + size > limits.MAX_UPLOAD_BYTES or len(self.files) >= limits.MAX_FILES:
                raise LexidriftError(
                    f"An upload can be up to {limits.MAX_UPLOAD_BYTES // 10**9} GB and {limits.MAX_FILES:,} files. "
                    "Pack the files as a zip archive, or use the build command."
                )
            self._claimed += size
        path = self.folder / secrets.token_hex(8)
        with writing(self.folder), path.open("wb") as copy:
            shutil.copyfileobj(stream, copy, 1 << 20)
        if not is_litter(name := printable(name).strip("/") or "unnamed"):
            with self._lock:
                # Two files of one name, dropped from different folders, are both kept.
                unique = name if name not in self.files else f"{len(self.files)}/{name}"
                self.files[unique], self.survey = path, None

    @property
    def default_name(self) -> str:
        tops = {name.partition("/")[0] for name in self.files}
        return bare_name(tops.pop()).removesuffix(".tar")[:80] if len(tops) == 1 else "My corpus"

    def surveyed(self) -> Survey:
        """Each file or folder that was dropped is one input."""
        if not self.files:
            raise LexidriftError("There are no files here, apart from the system's own. Choose others.")
        if self.survey is None:
            files = [
                File(
                    name,
                    self.files[name],
                    name.split("/")[0] if "/" in name else bare_name(name),
                    len(self.files) == 1,
                )
                for name in sorted(self.files, key=natural_order)
            ]
            self.survey = Survey(files, self.folder)
        return self.survey

    def preview(self, recipe: Recipe, progress: Progress) -> Preview:
        with writing(self.folder):
            return preview(self.surveyed().material(recipe, progress), recipe)

    def make(self, recipe: Recipe, out: Path, progress: Progress) -> Path:
        survey = self.surveyed()
        build_corpus(lambda _, step: survey.material(recipe, step), out, recipe, part(progress, 0, 0.7))
        shutil.rmtree(self.folder, ignore_errors=True)
        self.files, self.survey = {}, None
        with suppress(
            CancelledError, LexidriftError
        ):  # The corpus is whole by now, and can open on any word.
            _suggest_words(out, part(progress, 0.7, 1))
        return out


def _suggest_words(folder: Path, progress: Progress) -> None:
    """So that the first screen shows a finding: well attested words that changed most."""
    ranking = explorer.score(explorer.open_corpus(folder), progress=progress).drop_nulls("score")
    if ranking.is_empty():
        return
    evidence = ranking.select("earlier_sentences", "later_sentences").min_horizontal()
    amend(
        folder,
        suggested_words=ranking.filter(evidence >= evidence.quantile(0.75))["word"].to_list()[
            :_SUGGESTED_WORDS
        ],
    )


class Drafts:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._drafts: dict[str, Draft] = {}
        for left in folder.glob("*"):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left, ignore_errors=True)

    def new(self) -> str:
        key = secrets.token_hex(12)
        with writing(self._folder):
            (self._folder / key).mkdir(parents=True)
        self._drafts[key] = Draft(self._folder / key)
        return key

    def get(self, key: str) -> Draft | None:
        return self._drafts.get(key)

    def require(self, key: str) -> Draft:
        if not (draft := self.get(key)):
            raise LexidriftError("Those files are no longer held. Drop them in again.")
        return draft

    def discard(self, key: str) -> None:
        if draft := self._drafts.pop(key, None):
            shutil.rmtree(draft.folder, ignore_errors=True)
