"""A word through time: its frequency, its distance from its early uses, its turning point, and its neighbours."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from explorer.change.attestation import FEW_SOURCES, Sources
from explorer.change.rules import LEAST_EFFECT
from explorer.change.scorers.company import company_scores, score_columns
from explorer.change.scorers.contrast import Sample, contrast, summed_by_source
from explorer.change.scorers.task import Task
from explorer.change.scoring import Scoring
from explorer.corpus.cache import remembered
from explorer.corpus.comparison import FEW_SENTENCES
from explorer.corpus.periods import timeline, together
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.network.association import Associations
from explorer.network.top import strongest
from explorer.reading.trace import Trace, trace
from explorer.results import Command, Result

SHUFFLES = 99
_DIMENSIONS = 10
NEIGHBOURS_SHOWN = 22
# The early uses that later ones are compared with: whole slices, until they hold this many sources or a quarter of all.
_EARLY_SOURCES = 40
_HEADINGS = {
    "period": "Period",
    "sentences": "Sentences",
    "per_million": "Sentences per million words",
    "baseline": "Early uses",
    "score": "Change",
    "low": "95% low",
    "high": "95% high",
    "turning_point": "Turning point",
    "verdict": "Finding",
}


@dataclass(frozen=True, kw_only=True)
class History(Result):
    #: A row a slice: `period`, `sentences`, `per_million`, `baseline`, and the `score` from `low` to `high`.
    slices: pl.DataFrame
    #: The first year after the sharpest break, if that is a change.
    turning_point: int | None
    corpus: Corpus
    target: Target

    @property
    def neighbours(self) -> pl.DataFrame:
        return neighbour_history(self.corpus, self.target)

    def headed(self) -> pl.DataFrame:
        shared = (
            own["sentences"].alias(f"With “{own['word'][0]}”") for own in self.neighbours.partition_by("word")
        )
        return self.table().rename(_HEADINGS).with_columns(*shared)

    def table(self) -> pl.DataFrame:
        return self.slices.with_columns(
            turning_point=pl.lit(self.turning_point, pl.Int64), verdict=pl.lit(self.verdict)
        )


def word_history(corpus: Corpus, target: Target) -> History:
    slices, year, verdict = _through_time(corpus, target)
    command, title = Command("history", [target.label], []), f"“{target.label}” through time"
    return History(
        title=title,
        verdict=verdict,
        command=command,
        slices=slices,
        turning_point=year,
        corpus=corpus,
        target=target,
    )


@remembered
def _through_time(corpus: Corpus, target: Target) -> tuple[pl.DataFrame, int | None, str]:
    line, uses = timeline(corpus), trace(corpus, target)
    count = len(line.slices)
    sentences = np.array([len(each.select(corpus, target.sentences(corpus))) for each in line.slices])
    dated = uses.slices < count
    uses = Trace(uses.sentences[dated], uses.slices[dated], uses.vectors[dated])
    sample, firsts = summed_by_source(
        uses.vectors, uses.slices, Sources(corpus, together(line.slices)).of(uses.sentences)
    )
    sources = np.bincount(sample.owners, minlength=count)
    early = np.arange(count) <= np.argmax(
        np.cumsum(sources) >= max(min(_EARLY_SOURCES, sources.sum() / 4), FEW_SOURCES)
    )
    is_early = early[sample.owners]
    # The early uses stand once against each later slice, as though each were another word.
    repeated = Sample(
        np.tile(sample.sums[is_early], (count, 1)),
        np.tile(sample.weights[is_early], count),
        np.repeat(np.arange(count), is_early.sum()),
    )
    scored = (
        ~early
        & (sources >= FEW_SOURCES)
        & (sentences >= FEW_SENTENCES)
        & (sentences[early].sum() >= FEW_SENTENCES)
    )
    scores = score_columns(contrast(repeated, sample, count), prior=0).select(
        pl.when(pl.Series(scored)).then(pl.col("score", "low", "high"))
    )
    table = pl.DataFrame(
        {
            "period": [each.label for each in line.slices],
            "sentences": sentences,
            "per_million": sentences * 1e6 / [each.tokens for each in line.slices],
            "baseline": early,
        }
    )
    times = line.times[corpus.sentence_documents[uses.sentences[firsts]]]
    return table.hstack(scores), *_judged(corpus, target, sharpest_break(sample, times))


def _judged(corpus: Corpus, target: Target, year: int | None) -> tuple[int | None, str]:
    """In much text, nearly every word has a break that chance would not give. Only a large one is a turn."""
    if year is None:
        return None, "No turning point stands out from chance, or there is too little evidence for one."
    line = timeline(corpus)
    when = line.label(year, year)
    shift = company_scores(Task(corpus, line.ends(year), [target], None, Scoring())).row(0, named=True)
    if shift["score"] is not None and shift["high"] < LEAST_EFFECT:
        return (
            None,
            f"Its sharpest shift was in {when}, but too small to call a change (score {shift['score']:.2f}).",
        )
    return year, f"Its use most likely turned in {when}."


def sharpest_break(sample: Sample, times: np.ndarray) -> int | None:
    """The split with the largest weighted distance between the mean uses before and after, if it beats chance."""
    order = np.argsort(times, kind="stable")
    times, weights = times[order], sample.weights[order].astype(np.float32)
    cuts = np.flatnonzero(np.diff(times)) + 1
    cuts = cuts[(cuts >= FEW_SOURCES) & (cuts <= len(times) - FEW_SOURCES)]
    if not len(cuts) or len(np.unique(times)) < 3:  # Between two times there is no other place to turn.
        return None
    deviations = sample.sums[order] - np.outer(weights, sample.sums.sum(axis=0) / weights.sum())
    # A change of sense lies along the directions in which uses vary most. The rest is noise.
    deviations = deviations @ np.linalg.eigh(deviations.T @ deviations)[1][:, -_DIMENSIONS:]
    before = np.arange(len(times)) < cuts[:, None]

    def distances(places: np.ndarray) -> np.ndarray:
        earlier = before[:, places].astype(np.float32)
        weight = earlier @ weights
        return np.square(earlier @ deviations).sum(axis=1) / (weight * (weights.sum() - weight))

    observed, random = distances(np.arange(len(times))), np.random.default_rng(0)
    # Two dozen cuts are enough to learn what chance gives.
    before = before[:: len(cuts) // 24 + 1]
    as_sharp = sum(distances(random.permutation(len(times))).max() >= observed.max() for _ in range(SHUFFLES))
    return None if as_sharp else int(times[cuts[observed.argmax()]])


@remembered
def neighbour_history(corpus: Corpus, target: Target) -> pl.DataFrame:
    """The strongest neighbours of each slice, from early to late, with the sentences that they share in every slice."""
    slices = timeline(corpus).slices
    network = Associations(corpus, [target], slices)
    counts = network.target_counts(slice(network.first_target))
    words = np.flatnonzero(counts.max(axis=0, initial=0) >= 2)
    nodes, counts = network.target_nodes[:, None], counts[:, words]
    strengths = network.strength(
        "weighted", nodes, words[None, :], counts, network.ppmi(nodes, words[None, :], counts)
    )
    # Every slice names its best before any names its second, and better attested slices go first.
    best = np.array([strongest(row, NEIGHBOURS_SHOWN) for row in strengths])
    offers = [
        (place, -strengths[row, column], column)
        for (row, place), column in np.ndenumerate(best)
        if counts[row, column] >= 3
    ]
    chosen = np.array(
        list(dict.fromkeys(column for _, _, column in sorted(offers)))[:NEIGHBOURS_SHOWN], np.int64
    )
    # A slice with one sentence would otherwise give each of its words a share of 1.
    shares = counts[:, chosen] / np.maximum(
        [[len(node.sentences)] for node in network.targets], 2 * FEW_SENTENCES
    )
    order = np.argsort(np.arange(len(slices)) @ shares / shares.sum(axis=0), kind="stable")
    return pl.DataFrame(
        {
            "word": corpus.vocabulary.words.gather(np.repeat(words[chosen[order]], len(slices))),
            "period": pl.Series([each.label for each in slices] * len(chosen), dtype=pl.String),
            "sentences": counts[:, chosen[order]].T.ravel(),
            "share": shares[:, order].T.ravel(),
        }
    )
