"""A word through time: its frequency, its distance from its early uses, its turning point, and its neighbours."""

from dataclasses import astuple, dataclass

import numpy as np
import polars as pl

from explorer.change.scorers.company import ordinary
from explorer.change.scorers.contrast import Sample, contrast, source_weights
from explorer.change.verdict import verdict_on
from explorer.change.wording import is_in_time
from explorer.corpus.cache import remembered
from explorer.corpus.comparison import FEW_SENTENCES, Judging
from explorer.corpus.periods import timeline
from explorer.corpus.sources import FEW_SOURCES, counted_tokens, sources_of
from explorer.corpus.store import Corpus
from explorer.corpus.subcorpus import compared_in
from explorer.corpus.targets import Target
from explorer.network.separate import network_of
from explorer.network.top import strongest
from explorer.reading.trace import Lens, lens_of, trace
from explorer.reading.turning import Turn, find_turn
from explorer.results import Command, Result

NEIGHBOURS_SHOWN = 22
# The early uses that later ones are compared with: whole slices, until they hold this many sources or a quarter of all.
_EARLY_SOURCES = 40
_HEADINGS = {
    "period": "Period",
    "sentences": "Sentences",
    "per_million": "Sentences per million words",
    "baseline": "Early uses",
    "score": "Distance",
    "low": "95% low",
    "high": "95% high",
    "turning_point": "Turning point",
    "verdict": "Finding",
    "turning_low": "Turning point, 95% low",
    "turning_high": "Turning point, 95% high",
}


@dataclass(frozen=True, kw_only=True)
class History(Result):
    #: A row a slice: `period`, `sentences`, `per_million`, `baseline`, and the `score` from `low` to `high`.
    slices: pl.DataFrame
    #: Only for a word that changed, and in a step.
    turn: Turn | None
    #: The part of the corpus that is compared.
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
        years = astuple(self.turn)[:3] if self.turn else [None] * 3
        year, low, high = (pl.lit(each, pl.Int64) for each in years)
        return self.slices.with_columns(
            turning_point=year, verdict=pl.lit(self.verdict), turning_low=low, turning_high=high
        )


def word_history(corpus: Corpus, target: Target, judging: Judging) -> History:
    verdict, corpus = verdict_on(corpus, target, judging), compared_in(corpus, judging)
    line = timeline(corpus)
    in_time, lens = (
        is_in_time(sources_of(corpus, line.ends(judging.when), judging.voice)),
        lens_of(corpus, judging),
    )
    turn = _turn(corpus, target, lens) if verdict.changed and in_time else None
    when = ""
    if turn and turn.is_sharp:
        year, span = line.label(turn.year, turn.year), line.label(turn.first, turn.last)
        when = f" Its use most likely turned in {year} (95% interval {span})."
    elif turn:
        when = " No one turn stands out from a gradual drift."
    return History(
        title=f"“{target.label}” through time",
        verdict=f"“{target.label}” {verdict.words}{when} {verdict.method}".strip(),
        command=Command("history", [target.label], judging.options()),
        slices=_through_time(corpus, target, judging.voice, lens),
        turn=turn if turn and turn.is_sharp else None,
        corpus=corpus,
        target=target,
    )


@remembered
def _through_time(corpus: Corpus, target: Target, voice: str | None, lens: Lens) -> pl.DataFrame:
    line, uses = timeline(corpus), trace(corpus, target, lens)
    count, periods = len(line.slices), sources_of(corpus, line.slices, voice)
    sentences = np.array([len(each.select(target.sentences(corpus))) for each in periods])
    dated = uses.slices < count
    vectors, slices, sources = uses.vectors[dated], uses.slices[dated], periods[0].of(uses.sentences[dated])
    held = np.array([len(np.unique(sources[slices == number])) for number in range(count)])
    early = np.arange(count) <= np.argmax(
        np.cumsum(held) >= max(min(_EARLY_SOURCES, held.sum() / 4), FEW_SOURCES)
    )
    scored = ~early & (held >= [each.needed for each in periods])
    scored &= np.minimum(sentences, sentences[early].sum()) >= FEW_SENTENCES
    figures = np.full((3, count), np.nan)
    if scored.any():
        is_early = early[slices]
        first = Sample.of(vectors[is_early], np.zeros(is_early.sum(), int), sources[is_early], 1, lens.topic)
        spread = lens.spread(ordinary(corpus, line.ends(), voice).spread)
        found = contrast(
            first.repeated(count), Sample.of(vectors, slices, sources, count, lens.topic), spread
        )
        figures = np.where(scored, [found.estimate, found.low, found.high], np.nan)
    table = {
        "period": [each.label for each in line.slices],
        "sentences": sentences,
        "per_million": sentences * 1e6 / [counted_tokens(corpus, each) for each in line.slices],
        "baseline": early,
    }
    return pl.DataFrame(table | dict(zip(("score", "low", "high"), figures, strict=True)), nan_to_null=True)


def _turn(corpus: Corpus, target: Target, lens: Lens) -> Turn | None:
    line, uses = timeline(corpus), trace(corpus, target, lens)
    dated = uses.slices < len(line.slices)
    documents, starts, sizes = np.unique(
        corpus.sentence_documents[uses.sentences[dated]], return_index=True, return_counts=True
    )
    means = np.add.reduceat(uses.vectors[dated, lens.topic], starts) / sizes[:, None]
    return find_turn(means, source_weights(sizes), line.times[documents])


@remembered
def neighbour_history(corpus: Corpus, target: Target) -> pl.DataFrame:
    """The strongest neighbours of each slice, from early to late, with the sentences that they share in every slice."""
    slices = timeline(corpus).slices
    network = network_of(corpus, [target], slices)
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
