"""Tables with a text column. Each row is a document, and its other cells are its metadata."""

from collections.abc import Iterator
from itertools import chain, groupby, islice

from explorer.errors import LexidriftError
from explorer.ingest.inputs.columns import TEXT_NAMES, find_column, no_such_column, plain_name
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.inputs.readers.rows import Row, rows_of
from explorer.ingest.inputs.readers.uses import TARGET, use_tokens
from explorer.ingest.text.sentences import passage_lines

_ROWS_SAMPLED = 200
_LONGEST_FIELD = 1_000
_EXCEL_CELL = 32_767


def _text_column(sample: list[Row], wanted: str | None) -> str | None:
    """The column that is named so, unless another is far longer; or else the one with the longest running text."""
    words: dict[str, float] = {}
    for row in sample:
        for column, cell in row.cells.items():
            words[column] = words.get(column, 0) + len(cell[:100_000].split()) / len(sample)
    if wanted:
        return find_column(wanted, words)
    longest = max(words, key=lambda column: words[column], default=None)
    named = next(filter(None, (find_column(name, words) for name in TEXT_NAMES)), None)
    if named and longest and 4 * words[named] >= words[longest]:
        return named
    return longest if longest and words[longest] >= 3 else None


def read_table(file: File, context: Context) -> Iterator[Document]:
    columns: dict[str, None] = {}
    sheets: dict[str, tuple[str | None, list[Document]]] = {}
    for sheet, rows in groupby(rows_of(file), key=lambda row: row.sheet):
        sample = list(islice(rows, _ROWS_SAMPLED))
        columns |= dict.fromkeys(column for row in sample for column in row.cells)
        context.columns |= columns
        context.unnamed |= sample[0].unnamed
        sheets[sheet] = (column := _text_column(sample, context.text_column), [])
        for row in chain(sample, rows) if column else []:
            sheets[sheet][1].append(_document(f"{file.name}, {row.where}", row.cells, str(column), context))
    if not columns:
        raise LexidriftError(f"{file.name} has no rows. Check the file, or leave it out.")
    # Other sheets hold texts only if they are laid out like the fullest. The rest are notes.
    main, _ = max(sheets.values(), key=lambda found: sum(document.size for document in found[1]))
    if main is None:
        missing = f"column “{context.text_column}”" if context.text_column else "text column"
        raise no_such_column(file.name, missing, columns, "text_column")
    context.text_columns[main] = None
    for sheet, (column, documents) in sheets.items():
        if plain_name(column or "") == plain_name(main):
            yield from documents
        else:
            context.notices.append(f"{file.name}, sheet {sheet}, has no column “{main}”, and was left out.")


def _document(name: str, cells: dict[str, str], column: str, context: Context) -> Document:
    text = cells.pop(column, None)
    if text is None:  # In JSON, each record spells its own keys.
        text = cells.pop(find_column(column, cells) or "", "")
    if len(text) == _EXCEL_CELL:
        context.notices.append(
            f"{name} is exactly as long as an Excel cell can be, so its text was probably cut off."
        )
    if not any(key.lower() == TARGET for key in cells):
        return context.document(
            name, text, {key: cell for key, cell in cells.items() if len(cell) <= _LONGEST_FIELD}
        )
    cells = {key.lower(): cell for key, cell in cells.items()}
    fields = {
        key: cell for key, cell in cells.items() if not plain_name(key).startswith(("context", "indexes"))
    }
    return context.document(name, passage_lines(text, use_tokens(name, text, cells)), fields, annotated=True)
