"""From sentences to tokens, each kept exactly as it was written."""

import polars as pl

from explorer.errors import LexidriftError
from explorer.ingest.limits import MAX_SENTENCE_TOKENS, RUN_TOKENS
from explorer.ingest.text.annotated import NEXT, TOKENS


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
        return (
            table.with_columns(text.str.strip_chars())
            .filter((text != "") | pl.col("annotated"))
            .with_columns(tokens=split)
        )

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
