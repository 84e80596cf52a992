"""From the forms of all shards to the corpus's tables of words and forms."""

from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl

from explorer.corpus.parallel import ordered_map
from explorer.ingest.index.shards import Shard


def count_forms(shards: Iterable[Shard]) -> tuple[pl.DataFrame, list[np.ndarray]]:
    """Every form with its counts, most frequent first, and for each shard the rows of its own forms.

    The order does not depend on the sharding.
    """
    numbered = pl.Categorical(pl.Categories.random())  # Numbers each form when it is first met.
    met = pl.Series(dtype=numbered)  # Polars forgets the numbers when no series has them.
    counts, numbers = np.zeros((2, 0), np.int64), []
    for own in ordered_map(lambda shard: shard.forms().cast({"form": numbered}), shards):
        numbers.append(ids := own["form"].to_physical().to_numpy())
        if (needed := int(ids.max(initial=0)) + 1) > counts.shape[1]:
            counts = np.pad(counts, [(0, 0), (0, 2 * needed - counts.shape[1])])
        counts[0, ids] += own["count"].to_numpy()
        counts[1, ids] += own["initial"].to_numpy()
    ids = np.flatnonzero(counts[0])
    forms = pl.Series(ids, dtype=pl.UInt32).cat.to(met.dtype).cast(pl.String)
    table = pl.DataFrame({"form": forms, "count": counts[0, ids], "initial": counts[1, ids], "id": ids})
    table = table.sort("count", "form", descending=[True, False])
    rows = np.empty(counts.shape[1], np.int32)
    rows[table["id"].to_numpy()] = np.arange(len(table))
    return table.drop("id"), [rows[ids] for ids in numbers]


def merged_tables(
    forms: pl.DataFrame, spelled: pl.Series, merged: Mapping[str, str], stop: pl.Expr, min_count: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`word_tables` with spellings merged. A form keeps its former word too, so that this can be undone."""
    if not merged:
        return word_tables(forms, spelled, stop, min_count)
    words, table = word_tables(forms, spelled.replace(merged), stop, min_count)
    return words, table.with_columns(unmerged=pl.when(spelled.is_in(list(merged))).then(spelled))


def word_tables(
    forms: pl.DataFrame, spelled: pl.Series, stop: pl.Expr, min_count: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The word table and the form table, given the word that each form is counted as."""
    count, capital = pl.col("count"), pl.col("form").str.contains(r"^\p{Lu}")
    forms = forms.with_columns(word=spelled, as_name=(count - pl.col("initial")) * capital)
    if forms["as_name"].sum() > forms["count"].sum() / 2:  # Text in capitals says nothing about names.
        forms = forms.with_columns(as_name=0)
    words = (
        forms.lazy()  # So that what the stop rule repeats is worked out once.
        .group_by("word")
        .agg(pl.col("count", "initial", "as_name").sum())
        .sort("count", "word", descending=[True, False])
        .select(
            "word",
            "count",
            name_share=(pl.col("as_name") / (count - pl.col("initial")).clip(1)).cast(pl.Float32),
            stop=stop,
        )
        .with_columns(context=~pl.col("stop") & (count >= min_count))
        .collect()
    )
    numbers = pl.int_range(len(words), dtype=pl.Int32, eager=True)
    return words, forms.select("form", pl.col("word").replace_strict(words["word"], numbers), "count")
