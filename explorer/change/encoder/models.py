"""Where a model comes from: its hub or a folder, once. Only model files are fetched, and no text is sent."""

import hashlib
import os
import re
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from explorer.errors import LexidriftError, writing
from explorer.progress import Progress, part
from explorer.resources import DATA, home_folder

#: The model that our weights were trained on, the revision that they were trained on, and its `_fingerprint`.
BASE = "sentence-transformers/LaBSE"
BASE_REVISION = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
BASE_FINGERPRINT = "a835ec86f35c"
BASE_SIZE = "1.9 GB"
WEIGHTS = DATA / "encoder" / "senses.safetensors"
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?(@\w[\w.-]*)?", re.ASCII)


def _fingerprint(path: Path) -> str:
    """Of a file's size and of 64 places in it, since a model is too large to read at each start."""
    size = path.stat().st_size
    digest = hashlib.blake2s(b"%d" % size, digest_size=6)
    with path.open("rb") as file:
        for place in range(64):
            file.seek(place * size // 64)
            digest.update(file.read(4096))
    return digest.hexdigest()


@dataclass(frozen=True)
class Model:
    #: As the user gave it: a folder, or a name on the hub with any @revision. None is ours.
    given: str | None = None

    @cached_property
    def _folder(self) -> Path | None:
        if self.given is None:
            return None
        if (folder := Path(self.given).expanduser()).is_dir():
            if missing := [name for name in _FILES if not (folder / name).is_file()]:
                raise LexidriftError(
                    f"{folder} lacks {' and '.join(missing)}. Load the model and its tokenizer with transformers, "
                    "and save both there with save_pretrained."
                )
            return folder
        if not _HUB_NAME.fullmatch(self.given):
            raise LexidriftError(f"“{self.given}” is not a folder, nor a model's name such as {BASE}.")
        return None

    @cached_property
    def _identity(self) -> str:
        """The base model is itself, wherever it comes from."""
        if self._folder:
            found = _fingerprint(self._folder / "model.safetensors")
            return f"{self._folder.resolve().name}@{found}" if found != BASE_FINGERPRINT else BASE
        return self.given or BASE

    @property
    def is_ours(self) -> bool:
        return self._identity == BASE

    @cached_property
    def label(self) -> str:
        """What outputs call it."""
        if not self.is_ours:
            return self._identity
        return f"{BASE.partition('/')[2]}@{BASE_REVISION[:7]} with Lexidrift's weights {_fingerprint(WEIGHTS)[:7]}"

    @property
    def lasting_name(self) -> str:
        """What finds it again from any working folder."""
        return str(self._folder.resolve()) if self._folder else self._identity

    @property
    def key(self) -> str:
        return hashlib.blake2s(self.label.encode(), digest_size=6).hexdigest()

    @property
    def converted(self) -> Path:
        return home_folder() / "models" / f"converted-{self.key}"

    @property
    def source(self) -> Path:
        return self._folder or home_folder() / "models" / self._identity.replace("/", "--")

    @property
    def is_here(self) -> bool:
        """Whether it can be used with no download."""
        return self.converted.is_dir() or all((self.source / name).is_file() for name in _FILES)

    def prepared(self, progress: Progress) -> Path:
        """The folder of its converted form, which is fetched and made first if need be."""
        if self.converted.is_dir():
            return self.converted
        from filelock import FileLock

        from explorer.change.encoder.conversion import convert

        draft = self.converted.with_suffix(".partial")
        with writing(self.converted.parent), FileLock(self.converted.with_suffix(".lock")):
            if not self.converted.is_dir():
                self._fetch(part(progress, 0, 0.95))
                if self.is_ours and _fingerprint(self.source / "model.safetensors") != BASE_FINGERPRINT:
                    raise LexidriftError(
                        f"{self.source} does not hold {BASE} whole. Delete it, and try again."
                    )
                progress("Preparing the model", 0.95)
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                convert(self.source, WEIGHTS if self.is_ours else None, draft)
                draft.rename(self.converted)
        return self.converted

    def _fetch(self, progress: Progress) -> None:
        import requests

        name, _, revision = self._identity.partition("@")
        hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
        address = f"{hub}/{name}/resolve/{BASE_REVISION if self.is_ours else revision or 'main'}"
        for file in (file for file in _FILES if not (self.source / file).is_file()):
            try:
                _download(f"{address}/{file}", self.source / file, progress)
            except requests.RequestException as error:
                status = getattr(error.response, "status_code", None)
                cause = f"the hub answered {status} for {file}" if status else "the hub did not answer"
                raise LexidriftError(
                    f"The model {name} could not be fetched: {cause}. Try again, and it goes on where it stopped. "
                    f"Or, on another machine, download {', '.join(f'{address}/{each}' for each in _FILES)} "
                    f"and put them into {self.source}. The network scorer needs no download."
                ) from error


def _download(address: str, path: Path, progress: Progress) -> None:
    """The hub's own client starts afresh after a break, and a model runs to gigabytes."""
    import requests

    partial, tag = path.with_suffix(".partial"), path.with_suffix(".etag")
    # Its last byte is fetched again, since a range cannot start at the end.
    held = max(partial.stat().st_size - 1, 0) if partial.exists() and tag.exists() else 0
    headers = {"Accept-Encoding": "identity"}
    if held:
        headers |= {"Range": f"bytes={held}-", "If-Range": tag.read_text()}
    with requests.get(
        address, headers={k: v for k, v in headers.items() if v}, stream=True, timeout=30
    ) as response:
        response.raise_for_status()
        held *= response.status_code == 206
        size = held + int(response.headers.get("Content-Length", 0))
        path.parent.mkdir(parents=True, exist_ok=True)
        tag.write_text(response.headers.get("ETag", ""))
        with partial.open("ab") as file:
            file.truncate(held)
            for block in response.iter_content(1 << 20):
                held += file.write(block)
                progress(f"Downloading {path.name}", held / max(size, held))
    partial.replace(path)
    tag.unlink()
