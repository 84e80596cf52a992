"""The scorer `context`: the encoder's vectors for a word's uses, joined with the company that it keeps."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace

import numpy as np
import polars as pl

from explorer.change.scorers.company import Company, figures_of, samples_of
from explorer.change.scorers.contrast import Contrast, Spread, contrast
from explorer.change.scorers.judge import judged
from explorer.change.scorers.task import Task
from explorer.change.uses.draws import drawn, drawn_from, is_rankable, uses_a_word
from explorer.change.uses.encoded import SENTENCE, reading_of
from explorer.change.uses.placed import Uses
from explorer.corpus.arrays import batches
from explorer.corpus.comparison import Judging
from explorer.corpus.periods import Period, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, singles, word_numbers
from explorer.errors import LexidriftError
from explorer.progress import part
from explorer.wording import counted

#: The least distance, by the encoder, of a change of meaning.
LEAST_DISTANCE = 0.02
#: In the score, beside the distance between the mean uses: that between single uses, and the company's score.
VARIETY_WEIGHT = 0.5
COMPANY_WEIGHT = 0.4
#: A word keeps this much of its score whatever its verdict, and all of it for a new sense at this distance.
_LEAST_SHARE, _LARGE_DISTANCE = 0.6, 0.1
#: A word's senses lie along few directions.
_NARROWNESS = 0.12
_STAGE_SENTENCES = 800


def encoder_spread(company: Spread) -> Spread:
    """Measuring it would mean reading other words, and a source's uses are about as alike by either method."""
    return Spread(company.kinship, _NARROWNESS)


class Context:
    def __init__(self, corpus: Corpus, periods: tuple[Period, Period], judging: Judging) -> None:
        self._corpus, self._periods, self._company = corpus, periods, Company(corpus, periods, judging)
        self.sources, self._reading = self._company.sources, reading_of(corpus, judging.model)
        # Every split shares one draw, so that moving it needs no more reading.
        self._strata = timeline(corpus).slices if timeline(corpus).is_split(judging.when) else periods

    @property
    def cut(self) -> float:
        knowledge = self._reading.knowledge
        return round(knowledge * LEAST_DISTANCE + (1 - knowledge) * self._company.cut, 3)

    @property
    def reads_meaning(self) -> bool:
        return self._reading.knows_the_language

    def stages(self, task: Task) -> Iterator[np.ndarray]:
        """Reads what the words need, the likeliest to have changed first."""
        targets, wanted = self._wanted(task)
        unread, count = self._reading.unread(targets, wanted), len(task.words)
        sentences, which = np.unique(unread & SENTENCE, return_inverse=True)
        self._check(len(sentences), task.most_read)
        order, turns = np.arange(len(targets)), np.full(len(sentences), len(targets))
        if len(sentences):
            self._reading.model.prepared(task.progress)
        if len(sentences) > _STAGE_SENTENCES and count:
            company = judged(self._company, task.words)
            order[:count] = np.argsort(-company["low"].fill_null(0).to_numpy(), kind="stable")
        # A sentence is read once, for all the words that want it, in the turn of the first.
        np.minimum.at(turns, which, np.argsort(order)[unread >> 32])
        costs = np.bincount(turns, minlength=len(targets))
        for stage in batches(costs, _STAGE_SENTENCES) or [slice(0, 0)]:
            done = np.array([costs[: stage.start].sum(), costs[: stage.stop].sum()]) / max(len(sentences), 1)
            is_due = (stage.start <= turns[which]) & (turns[which] < stage.stop)
            self._reading.read(targets, unread[is_due], part(task.progress, *done))
            yield order[stage][order[stage] < count]
        if task.targets is None and not task.scoring.periods and not self._corpus.filters:
            self._reading.finish()

    def _wanted(self, task: Task) -> tuple[list[Target], np.ndarray]:
        """A whole vocabulary also wants the words that another split would let in."""
        corpus, words = self._corpus, list(task.words)
        wanted = drawn_from(corpus, words, self._periods, self._strata)
        if task.targets is not None or self._strata is self._periods:
            return words, np.concatenate(wanted)
        rankable = np.flatnonzero(is_rankable(corpus) & corpus.vocabulary.is_context)
        others = singles(corpus, np.setdiff1d(rankable, word_numbers(words)))
        wanted.append(drawn(corpus, others, self._strata, uses_a_word(corpus)) + (len(words) << 32))
        return words + others, np.concatenate(wanted)

    def _check(self, sentences: int, most: int | None) -> None:
        if most is None:
            return
        if not self._reading.model.is_here:
            raise LexidriftError(
                f"This needs a language model, which then reads {counted(sentences, 'sentence')}."
            )
        if sentences > most:
            raise LexidriftError(f"For this, {counted(sentences, 'sentence')} must still be read in context.")

    def uses(self, words: Sequence[Target]) -> list[Uses]:
        parts = drawn_from(self._corpus, words, self._periods, self._strata)
        return [*self._company.uses(words), *(self._reading.uses(words, each) for each in parts)]

    def figures(self, uses: Sequence[Uses], words: int) -> pl.DataFrame:
        company, knowledge = self._company.contrast(uses[:2], words), self._reading.knowledge
        earlier, later = samples_of(uses[2:], self.sources, words, slice(None))
        encoder = contrast(earlier, later, encoder_spread(self._company.spread))
        scores = (
            np.sqrt(encoder.score) + VARIETY_WEIGHT * encoder.apart + COMPANY_WEIGHT * company.score,
            (company.unshared + company.score) / 2,
        )
        known, unknown = (
            replace(each, score=score) for each, score in zip((encoder, company), scores, strict=True)
        )
        joined = Contrast(
            *(
                knowledge * a + (1 - knowledge) * b
                for a, b in zip(astuple(known), astuple(unknown), strict=True)
            )
        )
        # Either test can rule chance out, at half the level.
        joined = replace(joined, p=np.minimum(2 * np.minimum(encoder.p, company.p), 1))
        return figures_of(joined, company.estimate > self._company.cut)

    def ordering(self, score: pl.Expr, has_changed: pl.Series, looks_like: pl.Expr) -> pl.Expr:
        """A word with many senses scores high even if little changed, so only a large change keeps all its score."""
        is_sense = has_changed & (looks_like.is_in(("gained", "lost")) | (not self.reads_meaning))
        earned = pl.when(is_sense).then((pl.col("estimate") / _LARGE_DISTANCE).clip(0, 1)).otherwise(0)
        return score * (_LEAST_SHARE + (1 - _LEAST_SHARE) * earned)
