"""From sentences to tokens, each kept exactly as it was written."""

import polars as pl
import regex

from explorer.corpus.queries.tokens import UNSPACED, segmented
from explorer.errors import LexidriftError
from explorer.ingest.limits import MAX_SENTENCE_TOKENS, RUN_TOKENS
from explorer.ingest.text.annotated import NEXT, TOKENS


def _in_words(table: pl.DataFrame) -> pl.DataFrame:
    """With the clauses of such scripts cut into words, except in a document that has spaces between its own."""
    text = pl.col("text")
    wide = (
        table.select("document", "text", "annotated")
        .with_row_index()
        .filter(~pl.col("annotated"), text.str.len_bytes() > text.str.len_chars() + 3)
    )
    for script, length in UNSPACED.items():
        own = wide.filter(text.str.contains(script))
        letters, runs = (
            text.str.count_matches(each).sum().over("document") for each in (script, f"{script}+")
        )
        if len(rows := own.filter(letters > length * runs)["index"]):
            is_run = regex.compile(script).search
            words = [
                [word for token in tokens for word in (segmented(token) if is_run(token) else [token])]
                for tokens in table["tokens"].gather(rows).to_list()
            ]
            cut = pl.DataFrame({"index": rows, "words": pl.Series(words, dtype=pl.List(pl.String))})
            table = table.with_row_index().join(cut, "index", "left", maintain_order="left")
            table = table.with_columns(tokens=pl.coalesce("words", "tokens")).drop("index", "words")
    return table


def tokenise(sentences: pl.DataFrame, pattern: str | None) -> tuple[pl.DataFrame, int]:
    """Add `tokens` to a table with `text`, `name` and `annotated`; with no pattern, split at spaces.

    Sentences with no token are dropped. Also returns how many were cut for their length.
    """
    text, tokens = pl.col("text"), pl.col("tokens")
    if pattern is None:
        # Rust finds these literal runs far sooner than it finds each single space, or filters the tokens.
        split = text.str.replace_all(r"\t", " ").str.replace_all("  +", " ").str.split(" ")
    else:
        split = text.str.extract_all(pattern)
    if sentences["annotated"].any():
        halves = text.str.splitn(TOKENS, 2).struct
        sentences = sentences.with_columns(
            text=pl.when("annotated").then(halves[0]).otherwise(text), given=halves[1].str.split(NEXT)
        )
        split = pl.when("annotated").then("given").otherwise(split)

    def tokenised(table: pl.DataFrame) -> pl.DataFrame:
        table = (
            table.with_columns(text.str.strip_chars())
            .filter((text != "") | pl.col("annotated"))
            .with_columns(tokens=split)
        )
        return table if pattern is None else _in_words(table)

    table = tokenised(sentences)
    too_long = tokens.list.len() > MAX_SENTENCE_TOKENS
    if cut := table.select(too_long.sum()).item():
        runs = text.str.extract_all(rf"(?-u:[ \t\n])*(?:[^ \t\n]+[ \t\n]*){{1,{RUN_TOKENS}}}")
        table = table.with_columns(text=pl.when(too_long).then(runs).otherwise(pl.concat_list(text)))
        table = tokenised(table.explode("text"))
        if len(unspaced := table.filter(too_long)):
            raise LexidriftError(
                f"{unspaced['name'][0]} has over {MAX_SENTENCE_TOKENS:,} words in a row with hardly a space "
                "between them. Check that it is running text."
            )
    return table.filter(tokens.list.len() > 0), cut
