"""Write tokenised text with a Zipfian vocabulary that never stops growing.

    python -m benchmarks.zipf FOLDER TOKENS

Frequency falls as 1/rank over a core of words, and as rank^-1.77 beyond it, which is what Gerlach and Altmann
(2013) found in Google Books. Words are drawn independently and none is a stop word, so a sentence makes
more pairs, and more distinct ones, than one of real text.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from explorer.corpus.parallel import ordered_map

CORE, TAIL = 7873, 1.77
YEARS = range(1901, 2001)
SENTENCE = 20
_SYLLABLES = pl.Series([consonant + vowel for consonant in "bcdfghjklmnpqrstvwxz" for vowel in "aeiou"])


def spelled(ranks):
    """A word for each rank, from 1. Commoner words are shorter."""
    places = [
        pl.when(pl.lit(ranks >= 100**place)).then(_SYLLABLES.gather(ranks // 100**place % 100))
        for place in range(6)
    ]
    return pl.select(pl.concat_str(places, ignore_nulls=True)).to_series()


def _ranks(random, count):
    core = np.log((CORE + 0.5) / 0.5)
    mass = random.random(count) * (core + 1 / (TAIL - 1))
    beyond = np.maximum(1 - (mass - core) * (TAIL - 1), 1e-6) ** (1 / (1 - TAIL)) * (CORE + 0.5)
    return np.rint(np.where(mass < core, 0.5 * np.exp(mass), beyond)).astype(np.int64).clip(1)


def write_corpus(folder, tokens):
    """A file for each year, and the list of them. A folder that is complete is left as it is."""
    paths = [folder / f"{year}.txt" for year in YEARS]
    common = spelled(np.arange(100_000))

    def write(path):
        random, count = np.random.default_rng(int(path.stem)), tokens // len(YEARS)
        ranks = _ranks(random, count)
        rare = np.flatnonzero(ranks >= len(common))
        words = common.gather(ranks.clip(max=len(common) - 1)).scatter(rare, spelled(ranks[rare]))
        lengths = np.ceil(random.gamma(4, (SENTENCE - 0.5) / 4, count // 10 + 10)).astype(int)
        sentences = pl.Series(np.repeat(np.arange(len(lengths)), lengths)[:count]).set_sorted()
        lines = pl.DataFrame({"word": words}).group_by(sentences, maintain_order=True).agg("word")
        partial = path.with_name(f".{path.name}")
        lines.select(pl.col("word").list.join(" ")).write_csv(partial, include_header=False)
        partial.rename(path)

    folder.mkdir(parents=True, exist_ok=True)
    list(ordered_map(write, [path for path in paths if not path.exists()]))
    return paths


if __name__ == "__main__":
    write_corpus(Path(sys.argv[1]), int(float(sys.argv[2])))
