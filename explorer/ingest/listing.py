"""A corpus's documents as the user sees and edits them."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.ingest.corrections import DATE, LEFT_OUT, Correction, checked, corrected, date_text, matched
from explorer.ingest.index.register import stored_register
from explorer.ingest.inputs.catalogue import fitting, ways_to_name
from explorer.ingest.inputs.columns import plain_name
from explorer.results import Command, Result

#: By a document's row in the list, the new text of any of its fields.
Edits = Mapping[int, Mapping[str, str]]
_OWN = ("document", DATE, "dated_by", "tokens", LEFT_OUT)
_APART = " (metadata)"
#: No field can have this name.
ROW = ""


@dataclass(frozen=True, kw_only=True)
class Documents(Result):
    rows: pl.DataFrame
    fields: list[str]

    def table(self) -> pl.DataFrame:
        return self.rows

    def matching(self, sought: str) -> pl.DataFrame:
        """Each `row` that has all these words. `undated` and `left out` find those that are."""
        state = (
            pl.when(pl.col(DATE).is_null()).then(pl.lit("undated")),
            pl.when(LEFT_OUT).then(pl.lit("left out")),
        )
        text = pl.concat_str(
            pl.selectors.string(), *state, separator=" ", ignore_nulls=True
        ).str.to_lowercase()
        found = (text.str.contains(word, literal=True) for word in sought.lower().split()[:10])
        return self.rows.with_row_index(ROW).filter(True, *found)


def documents_of(corpus: Corpus, corrections: Sequence[Correction]) -> Documents:
    register = stored_register(corpus)
    table = corrected(register, matched(register, corrections)[0], None)
    decoded = [json.loads(each) for each in table["metadata"]]
    fields = list(dict.fromkeys(name for each in decoded for name in each))
    rows = table.select(
        pl.col("name").alias("document"),
        pl.coalesce("date", pl.col("year").cast(pl.String)),
        pl.col("dated_by").replace("", None),
        corpus.documents["tokens"].gather(register["number"]),
        LEFT_OUT,
        *(pl.Series(column_of(name), [each.get(name) for each in decoded], pl.String) for name in fields),
    )
    return Documents(title="Documents", command=Command("documents", [], []), rows=rows, fields=fields)


def column_of(field: str) -> str:
    """A user's field may share its name with a column of ours."""
    return field + _APART if plain_name(field) in map(plain_name, _OWN) else field


def edits_in(listed: Documents, name: str, rows: Sequence[Mapping[str, str]]) -> Edits:
    """From a table in which one column names the documents, or their files. An empty cell changes nothing."""
    names = listed.rows["document"].to_list()
    files = [each.partition(", ")[0] for each in names]
    ways, places = ways_to_name({*names, *files}), dict[str, list[int]]()
    for place, own in enumerate(zip(names, files, strict=True)):
        for each in set(own):
            places.setdefault(each, []).append(place)

    def named(cell: str) -> set[str]:
        # “a.csv, line 2” looks like a.csv with another extension.
        found = {cell} if cell in places else fitting(cell, ways)
        return found - set(names) or found if len(found) > 1 else found

    columns = dict.fromkeys(column for row in rows for column in row)
    hits = {column: sum(bool(named(row.get(column, ""))) for row in rows[:500]) for column in columns}
    if not any(hits.values()):
        raise LexidriftError(
            f"No column of {name} names the documents. Add one with names such as {names[0]}."
        )
    key = max(hits, key=lambda column: (plain_name(column) == "document", hits[column]))
    edits: dict[int, dict[str, str]] = {}
    for row in rows:
        if len(found := named(cell := row.get(key, ""))) != 1:
            cause = (
                f"could be {' or '.join(sorted(found)[:2])}. Add its folder"
                if found
                else "is not in the corpus. Mend or remove that row"
            )
            raise LexidriftError(f"{name} lists “{cell[:100]}”, which {cause}.")
        values = {
            column: re.sub("^'(?=[-=+@])", "", value)  # How our own tables keep a value from being a formula.
            for column, value in row.items()
            if value.strip()
            and column not in (key, "dated_by", "tokens", "made with")
            and not column.endswith(_APART)
        }
        for place in places[found.pop()]:
            if edits.setdefault(place, values) != values:
                raise LexidriftError(f"{name} lists “{cell[:100]}” again with other values. Keep one row.")
    return edits


def with_edits(corpus: Corpus, corrections: Sequence[Correction], edits: Edits) -> list[Correction]:
    """All the corrections, once `edits` are among them. A value that is back as it was read needs none."""
    register = stored_register(corpus)
    applied, lost = matched(register, corrections)
    for row, values in checked(register, edits, corpus.metadata.columns).items():
        read = register.row(row, named=True)
        stated = json.loads(read["metadata"]) | {DATE: date_text(read["year"], read["date"])}
        values = (applied[row].values if row in applied else {}) | values
        changed = {key: value for key, value in values.items() if value != stated.get(key, "")}
        applied[row] = Correction(read["digest"], read["name"], changed)
    return [each for each in (*applied.values(), *lost) if each.values]
