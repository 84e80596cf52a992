"""Which of a table's columns hold its text."""

from collections.abc import Sequence

from explorer.ingest.inputs.columns import TEXT_NAMES, find_column, plain_name
from explorer.ingest.inputs.readers.rows import Row

#: Columns that hold a part of the same text. Any other may be a translation or a copy of it.
_PARTS = {"title", "headline", "subject", "question", "answer", "reply", "selftext", "lead", "standfirst"}
_RUNNING_WORDS = 6


def text_columns(sample: Sequence[Row], wanted: str | None) -> tuple[list[str], list[str]]:
    """Those that are counted, with the main one last, and the others that hold running text."""
    cells: dict[str, list[str]] = {}
    for row in sample:
        for column, cell in row.cells.items():
            cells.setdefault(column, []).append(cell[:100_000])
    words = {column: sum(len(cell.split()) for cell in own) / len(sample) for column, own in cells.items()}
    running = [
        column
        for column, own in cells.items()
        if words[column] >= _RUNNING_WORDS and 2 * len(set(own)) > len(own)
    ]
    if wanted:
        parts = [wanted] if find_column(wanted, words) else wanted.split(",")
        found = [*filter(None, (find_column(part.strip(), words) for part in parts))]
        return found if len(found) == len(parts) else [], []
    if not (main := _main(words)):
        return [], []
    is_patchy = not all(map(str.strip, cells[main]))
    joined = [
        column
        for column in cells
        if column != main
        and plain_name(column) in _PARTS
        and (column in running or (is_patchy and words[column] >= 3))
    ]
    return [*joined, main], [column for column in running if column not in (*joined, main)]


def _main(words: dict[str, float]) -> str | None:
    """The column that is named so, unless another is far longer; or else the one with the longest running text."""
    longest = max(words, key=lambda column: words[column], default=None)
    named = next(filter(None, (find_column(name, words) for name in TEXT_NAMES)), None)
    if named and longest and 4 * words[named] >= words[longest]:
        return named
    return longest if longest and words[longest] >= 3 else None
