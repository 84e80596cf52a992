"""Names for documents and sentences that follow from their text, so that they outlast any rebuild.

A document's is a digest of its text, then one of its date. A sentence's is its document's, a digest of its own text
and, if that document says the same thing earlier, how often: 3f9a1c07be52d1-05b9e4c2a7f0-2.
"""

import hashlib
import re
from collections import Counter

import numpy as np
import polars as pl

from explorer.corpus.arrays import batches, spans, starts_of
from explorer.corpus.cache import remembered, stored
from explorer.corpus.store import Corpus

_IDENTITY = re.compile(r"([0-9a-f]{10})([0-9a-f]{4})-(([0-9a-f]{3})[0-9a-f]{9})(?:-(\d{1,9}))?")
# A document is told by its size and this much of each end, so that none has to be read whole.
_END_BYTES = 2_000
# A sentence's digest starts with its length, so that few have to be read to find it.
_LENGTHS = 16**3


def _digest(data: bytes, digits: int) -> str:
    return hashlib.blake2s(data, digest_size=8).hexdigest()[:digits]


@remembered
def first_sentences(corpus: Corpus) -> np.ndarray:
    """The first sentence of each document, and last the number of sentences."""
    return starts_of(corpus.documents["sentences"].to_numpy())


def document_identities(corpus: Corpus, documents: np.ndarray) -> list[str]:
    starts, ends = (corpus.texts.starts[first_sentences(corpus)[documents + n]].tolist() for n in (0, 1))
    times = corpus.documents[documents].select("date", "year", "group").iter_rows()
    identities = []
    for start, end, (date, year, group) in zip(starts, ends, times, strict=True):
        text = corpus.texts.values[start:end]
        sample = b"%d %s%s" % (len(text), text[:_END_BYTES].tobytes(), text[-_END_BYTES:].tobytes())
        when = date or (corpus.manifest.groups[group] if year is None else str(year))
        identities.append(_digest(sample, 10) + _digest(when.encode(), 4))
    return identities


def _text_digest(corpus: Corpus, sentence: int) -> str:
    text = corpus.texts[sentence].tobytes()
    return f"{len(text) % _LENGTHS:03x}{_digest(text, 9)}"


def use_identities(corpus: Corpus, sentences: np.ndarray) -> list[str]:
    """With a word, each names its use in a sentence. What a document says twice is the same use."""
    documents, places = np.unique(corpus.sentence_documents[sentences], return_inverse=True)
    owners = document_identities(corpus, documents)
    return [
        f"{owners[place]}-{_text_digest(corpus, sentence)}"
        for place, sentence in zip(places.tolist(), sentences.tolist(), strict=True)
    ]


def wording(identity: str) -> str:
    """The part of an identity that depends on the sentence's text alone."""
    return identity.partition("-")[2]


def _worded(corpus: Corpus, documents: np.ndarray, digest: str) -> list[int]:
    """The sentences of these documents that have this digest."""
    firsts = first_sentences(corpus)
    sentences = spans(firsts[documents], firsts[documents + 1] - firsts[documents])
    alike = sentences[corpus.texts.lengths(sentences) % _LENGTHS == int(digest[:3], 16)]
    return [sentence for sentence in alike.tolist() if _text_digest(corpus, sentence) == digest]


def sentence_identities(corpus: Corpus, sentences: np.ndarray) -> list[str]:
    """For many at once. Only one that is shaped like another sentence of its document can repeat that."""
    documents, firsts = np.unique(corpus.sentence_documents[sentences]), first_sentences(corpus)
    repeats: dict[int, str] = {}
    for run in batches(firsts[documents + 1] - firsts[documents]):
        every = spans(firsts[documents[run]], firsts[documents[run] + 1] - firsts[documents[run]])
        # Its first and last words, which are cheap to read, leave few in doubt.
        ends = (
            corpus.tokens.values[corpus.tokens.starts[every + step] - step].astype(np.int64)
            for step in (0, 1)
        )
        keys = pl.DataFrame([corpus.sentence_documents[every], corpus.texts.lengths(every), *ends])
        shapes = keys.hash_rows()
        wanted = shapes.filter(np.isin(every, sentences)).implode()
        doubtful = every[(shapes.is_duplicated() & shapes.is_in(wanted)).to_numpy()]
        seen = Counter[tuple[int, str]]()
        for sentence in doubtful.tolist():
            key = (corpus.sentence_documents.item(sentence), _text_digest(corpus, sentence))
            repeats[sentence] = f"-{seen[key]}" if seen[key] else ""
            seen[key] += 1
    return [
        identity + repeats.get(sentence, "")
        for sentence, identity in zip(sentences.tolist(), use_identities(corpus, sentences), strict=True)
    ]


@remembered
def sentence_identity(corpus: Corpus, sentence: int) -> str:
    [identity] = use_identities(corpus, np.array([sentence]))
    earlier = _worded(corpus, corpus.sentence_documents[[sentence]], wording(identity)).index(sentence)
    return f"{identity}-{earlier}" if earlier else identity


def document_digests(corpus: Corpus) -> dict[str, np.ndarray]:
    def compute() -> dict[str, np.ndarray]:
        identities = document_identities(corpus, np.arange(corpus.manifest.documents))
        numbers = np.array([int(identity, 16) for identity in identities])
        return {"texts": numbers >> 16, "dates": numbers & 0xFFFF}

    return stored(corpus, "document-identities-1", compute)


@remembered
def locate(corpus: Corpus, identity: str) -> int | None:
    """The sentence, if it is still in its document. That may have been dated anew, or had its text corrected."""
    if not (parts := _IDENTITY.fullmatch(identity)):
        return None
    digests = document_digests(corpus)
    same_text, same_date = digests["texts"] == int(parts[1], 16), digests["dates"] == int(parts[2], 16)
    for documents in (same_text & same_date, same_text, same_date):
        if found := _worded(corpus, np.flatnonzero(documents), parts[3]):
            return found[min(int(parts[5] or 0), len(found) - 1)]
    return None
