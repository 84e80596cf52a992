"""A converted model at work, on all cores."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import ctranslate2
import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from explorer.change.encoder.passages import Passage
from explorer.corpus.parallel import WORKERS, ordered_map
from explorer.errors import damage_to

_BATCH_PIECES = 500
_MOST_PIECES = 256


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=WORKERS, intra_threads=1
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)
        self._head = load_file(folder / "head.safetensors")

    def vectors(self, passages: Sequence[Passage]) -> np.ndarray:
        """For each span in turn, the mean of its pieces in the last layer. One pass serves a whole passage."""
        pieces = self._tokenizer.encode_batch([each.text for each in passages])

        def read(rows: list[int]) -> list[np.ndarray]:
            states = np.asarray(
                self._model.forward_batch([pieces[row].ids for row in rows]).last_hidden_state
            )
            found = []
            for row, own in zip(rows, states, strict=True):
                (starts, ends), spans = np.array(pieces[row].offsets).T, np.array(passages[row].spans)
                inside = ((ends > spans[:, :1]) & (starts < spans[:, 1:])).astype(np.float32)
                found.append(np.einsum("up,pd->ud", inside / inside.sum(axis=1, keepdims=True).clip(1), own))
            return found

        # Only passages of one length go together, so that no vector depends on how its passage was padded.
        jobs, order = [], sorted(range(len(pieces)), key=lambda row: -len(pieces[row]))
        for length, alike in groupby(order, lambda row: len(pieces[row])):
            rows, size = list(alike), _BATCH_PIECES // length
            jobs += [rows[start : start + size] for start in range(0, len(rows), size)]
        found = [each for job in ordered_map(read, jobs) for each in job]
        vectors = np.vstack([found[place] for place in np.argsort(order)])
        return vectors @ self._head["head.weight"].T + self._head["head.bias"] if self._head else vectors


@lru_cache(maxsize=1)  # One model serves every corpus, and takes half a gigabyte.
def encoder_in(folder: Path) -> Encoder:
    with damage_to(folder):
        return Encoder(folder)
