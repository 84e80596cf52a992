"""What the encoder is given: sentences with their words in dictionary form, so that no ending passes for a sense."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np

from explorer.corpus.store import Corpus

#: A longer sentence is cut into equal parts, each with a margin of context.
_WHOLE, _PART, _MARGIN = 44, 28, 8
#: The commonest words carry the grammar, and stay as they were written.
AS_WRITTEN = 100
_LONGEST_WORD = 40
# What lemmatised corpora add to a word: dico#2, plane_nn.
_MARK = re.compile(r"(?<=.)(#\d+|_[A-Za-z]{1,5})$")


@dataclass(frozen=True)
class Passage:
    text: str
    #: The first character of each use that is wanted, and the one after its last.
    spans: Sequence[tuple[int, int]]


def passages_of(
    corpus: Corpus, sentences: np.ndarray, places: np.ndarray, lengths: np.ndarray
) -> Iterator[Passage]:
    """For uses in order of sentence and place. A use's passage is the same whichever others are wanted."""
    vocabulary, uses = (
        corpus.vocabulary,
        zip(sentences.tolist(), places.tolist(), lengths.tolist(), strict=True),
    )
    for sentence, own in groupby(uses, itemgetter(0)):
        forms = corpus.tokens[sentence]
        words, written = vocabulary.form_words[forms], vocabulary.forms.gather(forms).to_list()
        spelled = [
            _MARK.sub("", form if word < AS_WRITTEN and form else lemma)[:_LONGEST_WORD]
            for word, form, lemma in zip(words.tolist(), written, vocabulary.spell(words), strict=True)
        ]
        gaps, count = _gaps(corpus.text(sentence), written), len(forms)
        size = count if count <= _WHOLE else -(-count // -(-count // _PART))
        for number, inside in groupby(((at // size, at, length) for _, at, length in own), itemgetter(0)):
            first, last = max(number * size - _MARGIN, 0), min((number + 1) * size + _MARGIN, count)
            text, starts = "" if first else gaps[0].lstrip(), []
            for place in range(first, last):
                starts.append(len(text))
                text += spelled[place] + gaps[place + 1]
            ends = [start + len(word) for start, word in zip(starts, spelled[first:], strict=False)]
            spans = [
                (starts[at - first], ends[min(at + length, last) - 1 - first]) for _, at, length in inside
            ]
            yield Passage(text.rstrip(), spans)


def _gaps(text: str, forms: list[str]) -> list[str]:
    """The punctuation before each form and after the last, with its spaces made plain."""
    gaps, end = [], 0
    for form in forms:
        start = text.index(form, end)
        gaps.append(text[end:start])
        end = start + len(form)
    return [gap if gap == " " else re.sub(r"\s+", " ", gap)[:4] or " " for gap in (*gaps, text[end:])]
