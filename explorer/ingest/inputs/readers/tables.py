"""Tables with a text column. Each row is a document, and its other cells are its metadata."""

import html
from collections.abc import Iterator
from itertools import chain, groupby, islice

from explorer.errors import LexidriftError
from explorer.ingest.inputs.columns import find_column, no_such_column, plain_name
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.inputs.readers.rows import rows_of
from explorer.ingest.inputs.readers.text_columns import text_columns
from explorer.ingest.inputs.readers.uses import TARGET, use_tokens
from explorer.ingest.text.sentences import passage_lines

_ROWS_SAMPLED = 200
_LONGEST_FIELD = 1_000
_EXCEL_CELL = 32_767
_DELETED = {"[deleted]", "[removed]", "[deleted by user]", "[ Removed by Reddit ]"}


def read_table(file: File, context: Context) -> Iterator[Document]:
    columns: dict[str, None] = {}
    sheets: dict[str, tuple[str | None, list[Document]]] = {}
    deleted = 0
    for sheet, rows in groupby(rows_of(file), key=lambda row: row.sheet):
        sample = list(islice(rows, _ROWS_SAMPLED))
        columns |= dict.fromkeys(column for row in sample for column in row.cells)
        context.columns |= columns
        context.unnamed |= sample[0].unnamed
        counted, others = text_columns(sample, context.text_column)
        if is_marked := any(column.lower() == TARGET for column in columns):
            counted, others = counted[-1:], []
        sheets[sheet] = (counted[-1] if counted else None, [])
        context.text_columns |= dict.fromkeys(counted[:-1])
        context.notices += [
            f"The column “{column}” holds text that was not counted. To count it, "
            f"give “{','.join([*counted, column])}” as the text column."
            for column in others
        ]
        for row in chain(sample, rows) if counted else []:
            name, cells = (
                f"{file.name}, {row.where}",
                {key: cell for key, cell in row.cells.items() if cell not in _DELETED},
            )
            text = _text(name, cells, counted, context)
            if not text.strip() and any(row.cells.get(column) in _DELETED for column in counted):
                deleted += 1
            else:
                sheets[sheet][1].append((_use if is_marked else _document)(name, text, cells, context))
    if deleted:
        context.notices.append(f"Deleted posts that were left out of {file.name}: {deleted:,}.")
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


def _text(name: str, cells: dict[str, str], columns: list[str], context: Context) -> str:
    """The main column is taken out of `cells`. A title stays, to be a field too."""
    # In JSON, each record spells its own keys.
    keys = [find_column(column, cells) or "" for column in columns]
    texts = [*(cells.get(key, "") for key in keys[:-1]), cells.pop(keys[-1], "")]
    if len(texts[-1]) == _EXCEL_CELL:
        context.notices.append(
            f"{name} is exactly as long as an Excel cell can be, so its text was probably cut off."
        )
    text = "\n\n".join(filter(None, texts))
    return html.unescape(text) if "subreddit" in cells else text


def _document(name: str, text: str, cells: dict[str, str], context: Context) -> Document:
    return context.document(
        name, text, {key: cell for key, cell in cells.items() if len(cell) <= _LONGEST_FIELD}
    )


def _use(name: str, text: str, cells: dict[str, str], context: Context) -> Document:
    cells = {key.lower(): cell for key, cell in cells.items()}
    fields = {
        key: cell for key, cell in cells.items() if not plain_name(key).startswith(("context", "indexes"))
    }
    return context.document(name, passage_lines(text, use_tokens(name, text, cells)), fields, annotated=True)
