"""What goes into a paper: the figure of a word's shares, and the paragraph that says how they were found."""

from importlib.metadata import version

import polars as pl

from explorer.corpus.store import Corpus
from explorer.drawing.intervals import interval_figure
from explorer.reading.senses.agreement import agreement_of
from explorer.reading.senses.sample import FEWEST_TAGS
from explorer.reading.senses.scheme import UNCLEAR
from explorer.reading.senses.shares import SAMPLE, Shares
from explorer.wording import counted


def _periods(shares: Shares) -> pl.DataFrame:
    """Each one's `period`, `uses`, `tagged` and `basis`."""
    place = pl.int_range(pl.len()) % len(shares.periods)
    return shares.rows.group_by(place.alias("place"), maintain_order=True).agg(
        pl.sum("uses"), pl.first("period", "tagged", "basis")
    )


def figure(corpus: Corpus, shares: Shares) -> str:
    rows, periods = shares.rows.drop_nulls("number"), _periods(shares)
    is_sampled = periods["basis"] == SAMPLE
    key = ["Bars are 95% intervals."] * is_sampled.any() + [
        "Grey marks are the model's guess, and no sample has checked them."
    ] * (not is_sampled.all())
    return interval_figure(
        f"Share of the uses of “{shares.senses.uses.target.label}”",
        [
            (period, f"{counted(uses, 'use')}, {tagged:,} tagged")
            for period, uses, tagged in periods.select("period", "uses", "tagged").rows()
        ],
        {
            name: own.select("share", "low", "high").rows()
            for (name,), own in rows.group_by("sense", maintain_order=True)
        },
        [" ".join(key), shares.command.making("svg").source(corpus)],
        is_series=not any(period.is_group for period in shares.periods),
    )


def methods(corpus: Corpus, shares: Shares) -> str:
    senses, periods, manifest = shares.senses, _periods(shares), corpus.manifest
    word, tags = senses.uses.target.label, senses.own_tags.values()
    listed = (
        f"“{name}”" + (f" ({sense.definition.rstrip('.')})" if sense.definition else "")
        for name, sense in zip(senses.names, senses.scheme.senses, strict=True)
    )
    counts = ", ".join(f"{uses:,} in {period}" for period, uses in periods.select("period", "uses").rows())
    taught, unclear = (
        sum(not tag.blind for tag in tags),
        sum(tag.blind and tag.sense == UNCLEAR for tag in tags),
    )
    size = f"{counted(manifest.documents, 'document')}, {counted(manifest.tokens, 'word')}"
    within = "".join(f", within {each}" for each in corpus.filters)
    sentences = [
        f"We studied “{word}” in {manifest.name} ({size}; fingerprint {manifest.fingerprint}){within},",
        f"with Lexidrift {version('lexidrift')}. With each reprinted passage counted once, its uses number",
        f"{counts}, in {sampling}." if (sampling := senses.uses.sampling) else f"{counts}.",
        f"We distinguished {counted(len(senses.names), 'sense')}: {'; '.join(listed)}.",
        f"A model predicted each use's sense from {shares.lens.words}, starting from automatic clusters"
        + (f" and corrected by {counted(taught, 'tag')}." if taught else "."),
    ]
    sampled = periods.filter(basis=SAMPLE)
    if len(sampled):
        sizes = ", ".join(
            f"{size:,} from {period}" for period, size in sampled.select("period", "tagged").rows()
        )
        sentences += [
            f"A reader tagged a simple random sample of uses ({sizes}) without seeing their dates or the predictions"
            + (f", and could not decide {unclear:,}, which count for no sense." if unclear else "."),
            "Shares were estimated by prediction-powered inference (Angelopoulos et al. 2023),",
            "from predictions that had not seen the sample,",
            f"with 95% Wilson intervals whose variance is clustered by {shares.unit}.",
        ]
    if len(sampled) < len(periods):
        unchecked = ", ".join(periods.filter(pl.col("basis") != SAMPLE)["period"])
        sentences.append(
            f"The shares for {unchecked} are the model's guess: under {FEWEST_TAGS} random uses were tagged."
        )
    if agreement := agreement_of(senses):
        sentences.append(f"{agreement.readers} readers tagged the sample independently. {agreement.words}")
    elif len(sampled):
        sentences.append("No second reader checked the tags.")
    return " ".join(sentences) + "\n"


FORMATS = {"svg": figure, "methods": methods}
