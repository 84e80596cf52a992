"""How often each word and phrase is used in each document. A reprinted passage counts where it was first printed."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from explorer.corpus.cache import Arrays, remembered, stored
from explorer.corpus.parallel import ordered_map
from explorer.corpus.queries.matching import Run
from explorer.corpus.reprints import once
from explorer.corpus.store import Corpus
from explorer.reading.vocabulary.phrases import common_phrases, phrases_in

#: Where each period is a single text, runs of this many sentences stand in for documents.
PASSAGE_SENTENCES = 50


@dataclass(frozen=True)
class Tallies:
    #: The words of the vocabulary, and then the phrases.
    terms: pl.Series
    #: A row a term and a column a part, which is a document or a passage.
    counts: sparse.csr_array
    squares: sparse.csr_array
    #: For each part: its document, and its tokens.
    documents: np.ndarray
    tokens: np.ndarray


@remembered
def tallies(corpus: Corpus, in_passages: bool) -> Tallies:
    found = stored(corpus, f"tallies-1-{int(in_passages)}", lambda: _counted(corpus, in_passages))
    phrases = pl.Series(found["phrases"].tobytes().decode().split("\n")[:-1], dtype=pl.String)
    terms = pl.concat([corpus.vocabulary.words.head(corpus.manifest.vocabulary), phrases])
    counts, squares = (
        sparse.csr_array((data, found["parts"], found["starts"]), (len(terms), len(found["tokens"])))
        for data in (found["counts"].astype(float), found["counts"].astype(float) ** 2)
    )
    return Tallies(terms, counts, squares, found["documents"], found["tokens"])


def _counted(corpus: Corpus, in_passages: bool) -> Arrays:
    vocabulary, size, sentences = (
        corpus.vocabulary,
        corpus.manifest.vocabulary,
        once(corpus, np.arange(len(corpus.tokens))),
    )
    keys, phrases = common_phrases(corpus)
    documents = corpus.sentence_documents[sentences]
    begins = (np.diff(documents, prepend=-1) > 0) | (
        in_passages & (np.arange(len(sentences)) % PASSAGE_SENTENCES == 0)
    )
    parts = np.zeros(len(corpus.tokens), np.int32)
    parts[sentences] = np.cumsum(begins) - 1
    shape = (size + len(keys), int(begins.sum()))

    def count(some: np.ndarray) -> sparse.coo_array:
        run = Run.of(corpus, some)
        owners, spelled = np.repeat(parts[some], np.diff(run.starts)), vocabulary.spelled_as.take(run.forms)
        places, own = phrases_in(corpus, run)
        is_common = np.isin(own, keys)
        # A word takes the same forms as when it is searched for.
        words, namesakes = (
            vocabulary.is_context[run.words],
            (spelled != run.words) & vocabulary.is_context[spelled],
        )
        rows = np.concatenate(
            [run.words[words], spelled[namesakes], size + keys.searchsorted(own[is_common])]
        )
        columns = np.concatenate([owners[words], owners[namesakes], owners[places[is_common]]])
        return sparse.csr_array(
            (np.ones(len(rows), np.int32), (rows.astype(np.int32), columns)), shape
        ).tocoo()

    pieces = list(ordered_map(count, corpus.tokens.runs(sentences)))
    data, rows, columns = (
        np.concatenate([getattr(each, name) for each in pieces]) for name in ("data", "row", "col")
    )
    counts = sparse.csr_array((data, (rows, columns)), shape)
    return {
        "counts": counts.data.astype(np.min_scalar_type(counts.data.max(initial=0))),
        "parts": counts.indices,
        "starts": counts.indptr,
        "documents": documents[begins],
        "tokens": np.bincount(parts[sentences], corpus.tokens.lengths(sentences)),
        "phrases": np.frombuffer("".join(f"{each}\n" for each in phrases).encode(), np.uint8),
    }
