"""Sentence co-occurrence with scikit-learn and SciPy: STOP_LIST FILE... Prints the sum of all pair counts."""

import gzip
import sys
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer


def lines():
    for name in sys.argv[2:]:
        with (gzip.open if name.endswith(".gz") else open)(name, "rt", encoding="utf-8") as file:
            yield from file


stop = set(Path(sys.argv[1]).read_text(encoding="utf-8").split())
vectorizer = CountVectorizer(analyzer=str.split, dtype="int32")
counts = vectorizer.fit_transform(lines())
kept = (counts.sum(axis=0).A1 >= 3) & [word not in stop for word in vectorizer.get_feature_names_out()]
holds = counts[:, kept]
del counts
holds.data[:] = 1
pairs = holds.T @ holds
print(pairs.data.sum(dtype="int64") - holds.nnz)
