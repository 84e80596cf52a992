"""The written forms that a target takes, and the query that leaves one out."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import polars as pl

from explorer.corpus.arrays import evenly
from explorer.corpus.cache import remembered
from explorer.corpus.queries.matching import Run
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve

MOST_SENTENCES = 200_000
_MOST_FORMS = 60
_BREAK = re.compile(r"(?<=[-‐¬⸗\u00ad])\s+")
_LEFT_OUT = re.compile(r' -(?:=(\S+)|"(=[^"]+)")$')


def form_counts(corpus: Corpus, target: Target, sentences: np.ndarray) -> list[tuple[str, int]]:
    """How `target` is written in these sentences, commonest form first."""
    spellings: Counter[str] = Counter()
    for some in corpus.tokens.runs(sentences):
        found = target.uses(run := Run.of(corpus, some))
        lengths = found.ends - found.starts
        for length in np.unique(lengths).tolist():
            uses = pl.DataFrame(
                run.forms[found.starts[lengths == length, None] + np.arange(length)], orient="row"
            )
            for *written, count in uses.group_by(pl.all(), maintain_order=True).len().iter_rows():
                spellings[" ".join(_BREAK.sub("", corpus.vocabulary.forms[form]) for form in written)] += (
                    count
                )
    return [(spelling, count) for spelling, count in spellings.most_common() if spelling]


@dataclass(frozen=True)
class Form:
    written: str
    count: int
    is_taken: bool
    #: The query that takes it if this one does not, and the other way round.
    toggled: str


def _leaving_out(query: str, forms: list[str]) -> str:
    exact = (" ".join(f"={word}" for word in form.split()) for form in forms)
    return query + "".join(f' -"{each}"' if " " in each else f" -{each}" for each in exact)


@remembered
def choice_of_forms(corpus: Corpus, target: Target) -> tuple[list[Form], int]:
    """The commonest forms, with those that the query ends by leaving out, and how many there are in all."""
    query, left_out = target.label, list[str]()
    while found := _LEFT_OUT.search(query):
        query, form = query[: found.start()], found[1] or re.sub("(^| )=", r"\1", found[2])
        left_out.insert(0, form)
    full = resolve(corpus, query)
    counts = form_counts(corpus, full, evenly(full.sentences(corpus), MOST_SENTENCES))
    forms = []
    for form, count in counts[:_MOST_FORMS]:
        others = [each for each in left_out if each != form]
        is_taken = len(others) == len(left_out)
        forms.append(Form(form, count, is_taken, _leaving_out(query, others + [form] * is_taken)))
    return forms, len(counts)
