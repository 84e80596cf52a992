"""From the forms of all shards to the corpus's tables of words and forms."""

from collections.abc import Sequence

import polars as pl

from explorer.ingest.shards import Shard

_MERGED_AT_ONCE = 16


def count_forms(shards: Sequence[Shard]) -> pl.DataFrame:
    """Every form with its counts, most frequent first. The order does not depend on the sharding."""
    merged: list[pl.DataFrame] = []
    for first in range(0, len(shards), _MERGED_AT_ONCE):
        tables = [shard.forms() for shard in shards[first : first + _MERGED_AT_ONCE]]
        merged = [pl.concat(merged + tables).group_by("form").sum()]
    return merged[0].sort("count", "form", descending=[True, False])


def word_tables(
    forms: pl.DataFrame, spelled: pl.Series, stop: pl.Expr, min_count: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The word table and the form table, given the word that each form is counted as."""
    count, capital = pl.col("count"), pl.col("form").str.contains(r"^\p{Lu}")
    forms = forms.with_columns(word=spelled, as_name=(count - pl.col("initial")) * capital)
    if forms["as_name"].sum() > forms["count"].sum() / 2:  # Text in capitals says nothing about names.
        forms = forms.with_columns(as_name=0)
    words = (
        forms.group_by("word")
        .agg(pl.col("count", "initial", "as_name").sum())
        .sort("count", "word", descending=[True, False])
        .select(
            "word",
            "count",
            name_share=(pl.col("as_name") / (count - pl.col("initial")).clip(1)).cast(pl.Float32),
            stop=stop,
            context=~stop & (count >= min_count),
        )
    )
    numbers = pl.int_range(len(words), dtype=pl.Int32, eager=True)
    return words, forms.select("form", pl.col("word").replace_strict(words["word"], numbers), "count")
