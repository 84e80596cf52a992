"""Phrases worth counting: two content words that keep together, alone or around one stop word, as in rule of law."""

import numpy as np
import polars as pl

from explorer.corpus.arrays import evenly
from explorer.corpus.queries.matching import Run
from explorer.corpus.reprints import once
from explorer.corpus.store import Corpus

_TOKENS_SEARCHED = 8_000_000
_FEWEST_USES, _MOST_PHRASES = 8, 30_000
#: Its words must stand so this many times as often as chance would have it.
_BOND = 16
_BITS = 21
_WORD = (1 << _BITS) - 1


def phrases_in(corpus: Corpus, run: Run) -> tuple[np.ndarray, np.ndarray]:
    """The place and the key of every candidate."""
    words, is_last = run.words, np.zeros(len(run.words), bool)
    is_last[run.starts[1:] - 1] = True
    is_small = words < _WORD
    is_content, is_stop = (
        marks.take(words) & is_small for marks in (corpus.vocabulary.is_context, corpus.vocabulary.is_stop)
    )
    opens = is_content & ~is_last
    pairs = np.flatnonzero(opens[:-1] & is_content[1:])
    triples = np.flatnonzero(opens[:-2] & is_stop[1:-1] & ~is_last[1:-1] & is_content[2:])
    places = np.concatenate([pairs, triples])
    middles = np.concatenate([np.full(len(pairs), _WORD), words[triples + 1]])
    lasts = np.concatenate([words[pairs + 1], words[triples + 2]])
    return places, words[places].astype(np.int64) << 2 * _BITS | middles << _BITS | lasts


def common_phrases(corpus: Corpus) -> tuple[np.ndarray, pl.Series]:
    """Their sorted keys, and how each is most often written."""
    count, counts = len(corpus.tokens), corpus.vocabulary.counts
    run = Run.of(
        corpus, once(corpus, evenly(np.arange(count), _TOKENS_SEARCHED * count // corpus.manifest.tokens + 1))
    )
    places, keys = phrases_in(corpus, run)
    distinct, uses = np.unique(keys, return_counts=True)
    by_chance = (
        len(run.forms)
        * (counts[distinct >> 2 * _BITS] / counts.sum())
        * (counts[distinct & _WORD] / counts.sum())
    )
    bound = np.flatnonzero((uses >= _FEWEST_USES) & (uses > _BOND * by_chance))
    chosen = np.sort(distinct[bound[np.argsort(-uses[bound], kind="stable")[:_MOST_PHRASES]]])
    forms = corpus.vocabulary.forms if corpus.manifest.unit == "tokens" else corpus.vocabulary.folded_forms
    found = pl.DataFrame({"key": keys, "place": places}).filter(
        pl.col("key").is_in(pl.Series(chosen).implode())
    )
    parts = [forms.gather(run.forms.take(found["place"] + step, mode="clip")) for step in range(3)]
    is_long = pl.Series(found["key"].to_numpy() >> _BITS & _WORD != _WORD)
    written = found.select(
        "key",
        text=pl.concat_str(*parts[:2], pl.when(is_long).then(parts[2]), separator=" ", ignore_nulls=True),
    )
    usual = (
        written.group_by("key", "text")
        .len()
        .sort("key", "len", "text")
        .unique("key", keep="last", maintain_order=True)
    )
    return chosen, usual["text"].str.replace_all(r"\s+", " ")
