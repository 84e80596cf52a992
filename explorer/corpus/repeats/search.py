"""The search: find passages that are plainly repeated, then follow each through the sentences around it."""

from collections.abc import Callable

import numpy as np
import polars as pl

from explorer.corpus.arrays import batches
from explorer.corpus.parallel import ordered_map
from explorer.corpus.repeats.overlap import RUN_WORDS, overlap, total
from explorer.corpus.repeats.sketches import Sketches, sharing, sketch
from explorer.corpus.repeats.wording import Tokens, Wording, form_codes
from explorer.progress import Progress, silent

#: Fewer words than this are often the same by chance.
LEAST_WORDS = 8
#: The share of each one's words that two passages must have in common, with nothing around them to go by.
LEAST_SHARE = 0.8
#: A run is followed this many sentences at a step, and a sentence may lie this many words from its place.
_REACH, _SLACK = 3, 4
_MOST_STEPS = 50
_RUN_SENTENCES = 500_000
_UNLIKE = 2**30


def find_printings(
    tokens: Tokens, forms: pl.Series, documents: np.ndarray, progress: Progress = silent
) -> np.ndarray:
    """For each sentence, the first of which it is a printing. `documents` has each sentence's document."""
    codes = form_codes(forms)
    sketches = sketch(tokens, codes)
    search = _Search(Wording(tokens, codes, sketches.starts), sketches, documents, progress)
    search.match_passages()
    search.follow_runs()
    firsts = search.sources
    while not np.array_equal(further := firsts[firsts], firsts):
        firsts = further
    return firsts


class _Search:
    def __init__(
        self, wording: Wording, sketches: Sketches, documents: np.ndarray, progress: Progress
    ) -> None:
        self.wording, self.starts, self.documents = wording, wording.starts, documents
        self.sketches, self._sums = sketches, np.cumsum(sketches.wholes, dtype=np.uint32)
        self._progress = progress
        #: One earlier sentence each, so that two run together in a reprint do not make their originals one.
        self.sources = np.arange(len(documents), dtype=np.int32)
        #: How many words back the text that starts at a sentence was printed before, or 0.
        self.shifts = np.zeros(len(documents), np.int32)

    def match_passages(self) -> None:
        """Match long sentences that are the same, then those nearly so, then the same short ones in a row."""
        sketches, lengths = self.sketches, np.diff(self.starts)
        long = np.flatnonzero(lengths >= LEAST_WORDS).astype(np.int32)
        for keys in (sketches.wholes, *sketches.least):
            for these, those in sharing(keys[long], long):
                likely = (self.shifts[these] == 0) & sketches.resemble(these, those)
                these, those = self._match(these[likely], those[likely])
                self.sources[these] = those
        short = np.flatnonzero((lengths > 0) & (lengths < LEAST_WORDS)).astype(np.int32)
        short = short[self.starts[short] + LEAST_WORDS <= self.starts[-1]]
        ends = self._passage_ends(short)
        within = self.documents[short] == self.documents[ends - 1]
        for these, those in sharing(self._key(short, ends)[within], short[within]):
            likely = (self.shifts[these] == 0) & sketches.resemble(these, those)
            self._match(these[likely], those[likely])

    def _passage_ends(self, sentences: np.ndarray) -> np.ndarray:
        """A passage is the fewest whole sentences that have `LEAST_WORDS`."""
        return self.starts.searchsorted(self.starts[sentences] + LEAST_WORDS)

    def _match(self, these: np.ndarray, those: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The pairs whose passages are printings of each other. Their shifts are noted."""
        ends = self._passage_ends(these), self._passage_ends(those)
        places = np.array([self.starts[at] for at in (these, ends[0], those, ends[1])])
        # Pairs with the same wordings come out the same, so one of each is compared.
        own_key, other_key = self._key(these, ends[0]), self._key(those, ends[1])
        keys = (own_key.astype(np.uint64) << 32 | other_key) + (places[1] - places[0]).astype(np.uint64)
        _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
        order = np.argsort(firsts)
        here, end, there, other_end = places[:, firsts[order]]

        def offsets(run: slice) -> np.ndarray:
            own, other = (
                self.wording.between(here[run], end[run]),
                self.wording.between(there[run], other_end[run]),
            )
            found = overlap(own, other)
            longer = np.maximum(np.diff(own.starts), np.diff(other.starts))
            alike = np.minimum(total(found.own), total(found.other)) >= LEAST_SHARE * longer
            return np.where(alike & (found.variety >= LEAST_WORDS - 1), found.offsets, _UNLIKE)

        found = self._in_runs(offsets, end - here + other_end - there)[np.argsort(order)][kinds]
        self.shifts[these] = found = np.where(found == _UNLIKE, 0, places[0] - places[2] - found)
        return these[found != 0], those[found != 0]

    def _key(self, firsts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """A hash of each passage."""
        return self._sums[ends - 1] - self._sums[firsts] + self.sketches.wholes[firsts] * np.uint32(3)

    def follow_runs(self) -> None:
        """Look for the sentences around each match at the same distance back, whatever their length and breaks."""
        front = np.flatnonzero(self.shifts)
        steps = sorted(range(-_REACH, _REACH + 1), key=abs)
        for _ in range(_MOST_STEPS):
            if not len(front):
                break
            runs = np.split(front, range(_RUN_SENTENCES, len(front), _RUN_SENTENCES))
            front = np.concatenate([self._follow(run, step) for step in steps for run in runs])

    def _follow(self, matched: np.ndarray, step: int) -> np.ndarray:
        """Those of the sentences `step` from the `matched` ones that turn out to be printings too."""
        matched = matched[(matched + step >= 0) & (matched + step < len(self.sources))]
        these, shift = matched + step, self.shifts[matched].astype(np.int64)
        here, end = self.starts[these].astype(np.int64), self.starts[these + 1].astype(np.int64)
        unmatched = (self.sources[these] == these) & (self.documents[these] == self.documents[matched])
        wanted = unmatched & (end > here) & (end > shift) & (shift >= end - here - _SLACK) & (shift > 0)
        around = [self.wording.sentences_at((at - shift)[wanted].clip(0)) for at in (here, end - 1)]
        wanted[wanted] = self.sketches.may_lie_in(these[wanted], *around)
        these, shift, here, end = these[wanted], shift[wanted], here[wanted], end[wanted]
        last = int(self.starts[-1])

        def shifts(run: slice) -> np.ndarray:
            # With the word on either side, since a sentence of one word has no pair of its own.
            start, stop = (here[run] - 1).clip(0), (end[run] + 1).clip(0, last)
            there = (here[run] - shift[run] - _SLACK).clip(0)
            found = overlap(
                self.wording.between(start, stop),
                self.wording.between(there, (end[run] - shift[run] + _SLACK).clip(0, last)),
            )
            flags, length = found.own, end[run] - here[run]
            flags.values[flags.starts[:-1][start < here[run]]] = False
            flags.values[flags.starts[1:][stop > end[run]] - 1] = False
            return (start - there - found.offsets) * (length - total(flags) <= (length + 1) // 3)

        shift = self._in_runs(shifts, 2 * (end - here + _SLACK))
        sources = self.wording.sentences_at(((here + end) // 2 - shift).clip(0))
        found = sources < these
        self.sources[these[found]], self.shifts[these[found]] = sources[found], shift[found]
        return these[found]

    def _in_runs(self, work: Callable[[slice], np.ndarray], words: np.ndarray) -> np.ndarray:
        runs, found = batches(words, RUN_WORDS), [np.empty(0, np.int64)]
        for result in (ordered_map if len(runs) > 1 else map)(work, runs):
            self._progress("Finding reprints", 0)  # Also where a build can be cancelled.
            found.append(result)
        return np.concatenate(found)
