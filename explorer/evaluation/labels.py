"""Finding the scores and the gold labels in the files and folders that shared tasks hand out."""

from collections.abc import Iterable
from pathlib import Path, PurePath

import polars as pl

from explorer.errors import LexidriftError
from explorer.evaluation.wordlists import parse_values, read_list

_KINDS = {"binary": "changed", "task1": "changed", "graded": "score", "task2": "score"}
#: The name of a set of labels whose files do not give it one.
UNNAMED = "truth"


def label_sets(files: Iterable[tuple[PurePath, str]]) -> dict[str, pl.DataFrame]:
    """From (path, text) pairs to a table a language, with `word`, and `score`, `changed` or both."""
    sets: dict[str, pl.DataFrame] = {}
    for path, text in files:
        table = parse_values(text, str(path))
        if not {"score", "changed"} & set(table.columns):
            values = table[table.columns[1]]
            by_values = "changed" if values.drop_nulls().is_in([0.0, 1.0]).all() else "score"
            kind = _KINDS.get(path.stem.lower()) or _KINDS.get(path.parent.name.lower()) or by_values
            table = table.rename({values.name: kind})
        if "changed" in table and len(odd := table.filter(~pl.col("changed").is_in([0.0, 1.0]))):
            raise LexidriftError(
                f"{path} should hold 0 or 1 for each word, but “{odd['word'][0]}” has {odd['changed'][0]}."
            )
        name = path.stem if path.parent.name.lower() in _KINDS else UNNAMED
        if name in sets:
            if len(set(table.columns) & set(sets[name].columns)) > 1:
                raise LexidriftError(f"{path} is a second file of the same kind of label. Give only one.")
            table = sets[name].join(table, "word", "full", coalesce=True, maintain_order="left_right")
        sets[name] = table
    return sets


def read_labels(path: Path, inner: str) -> dict[str, pl.DataFrame]:
    """The label sets in a file, a folder, or that folder's `inner` folder (truth or answer)."""
    if not path.is_dir():
        return label_sets([(path, read_list(path))])
    folder = path / inner if (path / inner).is_dir() else path
    files = [
        file
        for file in sorted([*folder.glob("*"), *folder.glob("task[12]/*")])
        if file.suffix.lower() in (".txt", ".tsv", ".csv")
        and not file.name.startswith(".")
        and (file.stem.lower() in (*_KINDS, "gold", inner) or file.parent.name in _KINDS)
    ]
    if not files:
        raise LexidriftError(f"{path} holds no graded.txt, binary.txt, gold.txt, or task1 and task2 folders.")
    return label_sets((file, read_list(file)) for file in files)
